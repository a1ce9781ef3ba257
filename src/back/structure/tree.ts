// The structured tree: the expressions and statements that every shading language has. Text is printed from it last.

import type { Instruction, Type } from "../../middle/ir/module.ts";

export enum Form {
  Name,
  /** Never negative: a minus sign is a `Unary`. */
  Literal,
  Unary,
  Binary,
  /** `a ? b : c` */
  Conditional,
  /** Of a function or a constructor. */
  Call,
  /** A vector with one scalar in every component, written as a call. */
  Splat,
  /** The same, written as a cast. */
  Broadcast,
  /** `a.text(b, c)` */
  Method,
  /** `a.text`, which may be a swizzle. */
  Member,
  Index,
  /** `(text)a` */
  Cast,
  /** `text{ a, b }` */
  List,
}

/** All forms have one shape, which keeps the code that walks them fast. Nodes never change, and may be shared. */
export interface Expression {
  readonly form: Form;
  /** The name, digits, operator, callee, member or type. */
  readonly text: string;
  readonly operands: readonly Expression[];
  /** A bit for each `Region` that it reads. */
  readonly reads: number;
  /** Whether the target's compiler can compute it, and so may make an error of an overflow or a division by zero. */
  readonly isConstant: boolean;
  /** About how many characters it takes. */
  readonly size: number;
}

/** The regions of memory are bits, so that one test tells whether a write can change a value. */
export enum Region {
  /** Buffers, images and workgroup memory. */
  Shared = 1,
  Globals = 0x7ff,
  Parameters = 0x800,
  /** The variables that stand for phis, which change only between blocks. */
  Phis = 1 << 28,
  /** The other fragments of the quad, which a derivative reads and nothing writes. */
  Neighbours = 1 << 29,
}

const NO_OPERANDS: readonly Expression[] = [];

function leaf(form: Form, text: string, reads: number, isConstant: boolean): Expression {
  return { form, text, operands: NO_OPERANDS, reads, isConstant, size: text.length };
}

function node(form: Form, text: string, operands: readonly Expression[]): Expression {
  let reads = 0;
  let isConstant = true;
  let size = text.length;
  for (let i = 0; i < operands.length; i++) {
    const operand = operands[i];
    reads |= operand.reads;
    isConstant &&= operand.isConstant;
    size += operand.size + 1;
  }
  return { form, text, operands, reads, isConstant, size };
}

/** The result of an operation that has none, or whose statements have been added already. */
export const NOTHING: Expression = /* @__PURE__ */ leaf(Form.Name, "", 0, false);

/** A variable or a parameter. `reads` is the region that it is in, if anything writes it. */
export function named(text: string, reads = 0): Expression {
  return leaf(Form.Name, text, reads, false);
}

export function namedConstant(text: string): Expression {
  return leaf(Form.Name, text, 0, true);
}

export function literal(text: string | number): Expression {
  const digits = `${text}`;
  return digits[0] === "-" ? unary("-", literal(digits.slice(1))) : leaf(Form.Literal, digits, 0, true);
}

export function unary(operator: string, operand: Expression): Expression {
  return node(Form.Unary, operator, [operand]);
}

export function not(operand: Expression): Expression {
  return operand.form === Form.Unary && operand.text === "!" ? operand.operands[0] : unary("!", operand);
}

export function binary(left: Expression, operator: string, right: Expression): Expression {
  return node(Form.Binary, operator, [left, right]);
}

export function conditional(condition: Expression, whenTrue: Expression, whenFalse: Expression): Expression {
  return node(Form.Conditional, "", [condition, whenTrue, whenFalse]);
}

export function call(name: string, args: readonly Expression[]): Expression {
  return node(Form.Call, name, args);
}

export function splat(type: string, scalar: Expression): Expression {
  return node(Form.Splat, type, [scalar]);
}

export function broadcast(type: string, scalar: Expression): Expression {
  return node(Form.Broadcast, type, [scalar]);
}

export function isSplat({ form }: Expression): boolean {
  return form === Form.Splat || form === Form.Broadcast;
}

export function method(object: Expression, name: string, args: readonly Expression[]): Expression {
  return node(Form.Method, name, [object, ...args]);
}

export function member(object: Expression, name: string): Expression {
  return node(Form.Member, name, [object]);
}

export function swizzle(vector: Expression, components: readonly number[]): Expression {
  let letters = "";
  for (let i = 0; i < components.length; i++) letters += "xyzw"[components[i]];
  return member(vector, letters);
}

export function indexed(array: Expression, index: Expression | number): Expression {
  return node(Form.Index, "", [array, typeof index === "number" ? literal(index) : index]);
}

export function cast(type: string, operand: Expression): Expression {
  return node(Form.Cast, type, [operand]);
}

export function list(type: string, items: readonly Expression[]): Expression {
  return node(Form.List, type, items);
}

/** The same expression, known to be computed as the shader runs, and to read these regions too. */
export function varying({ form, text, operands, reads, size }: Expression, regions = 0): Expression {
  return { form, text, operands, reads: reads | regions, isConstant: false, size };
}

/** Whether it is only a name, a literal or a fixed part of one, which costs nothing to repeat. */
export function isSimple({ form, text, operands }: Expression): boolean {
  if (form === Form.Member) return isSimple(operands[0]);
  if (form === Form.Index) return operands[1].form === Form.Literal && isSimple(operands[0]);
  return form <= Form.Literal || (form === Form.Unary && text === "-" && operands[0].form === Form.Literal);
}

export function areSame(a: Expression, b: Expression): boolean {
  if (a === b) return true;
  if (a.size !== b.size || a.form !== b.form || a.text !== b.text) return false;
  return a.operands.length === b.operands.length && a.operands.every((each, i) => areSame(each, b.operands[i]));
}

/** Whether any node of it passes the test. */
export function contains(expression: Expression, test: (each: Expression) => boolean): boolean {
  return test(expression) || expression.operands.some((operand) => contains(operand, test));
}

export function mentions(expression: Expression, names: { has(name: string): boolean }): boolean {
  return contains(expression, ({ form, text }) => form === Form.Name && names.has(text));
}

export type Statement = Declaration | Assignment | Evaluation | If | Loop | Switch | Return | Jump;

export interface Declaration {
  readonly kind: "declare";
  readonly name: string;
  /** It may be `NONE` for a target that infers it from the value. */
  readonly type: Type;
  readonly value: Expression | undefined;
  readonly isMutable: boolean;
  /** Its value must be computed as it is written, with no fused operations. */
  readonly isPrecise: boolean;
}

export interface Assignment {
  readonly kind: "assign";
  readonly target: Expression;
  /** `=`, `+=` and the like, or `++` and `--`, which have no value. */
  readonly operator: string;
  readonly value: Expression | undefined;
}

/** A call that is made for its effects. */
export interface Evaluation {
  readonly kind: "evaluate";
  readonly value: Expression;
}

export interface If {
  readonly kind: "if";
  readonly condition: Expression;
  readonly body: readonly Statement[];
  readonly otherwise: readonly Statement[];
  /** What a complaint about the statement points at. */
  readonly origin: Instruction | undefined;
}

/**
 * `start; while (condition) { body; step; if (until) break; }`, where `continue` goes to the step. Neither the step nor
 * `until` names what the body declares. A loop with a condition has no `until`, and at most one assignment for a step.
 */
export interface Loop {
  readonly kind: "loop";
  readonly start: Declaration | undefined;
  readonly condition: Expression | undefined;
  readonly body: readonly Statement[];
  readonly step: readonly Statement[];
  readonly until: Expression | undefined;
  readonly origin: Instruction | undefined;
}

/** No case runs into the next, and one is the default. */
export interface Switch {
  readonly kind: "switch";
  readonly selector: Expression;
  readonly cases: readonly Case[];
  readonly origin: Instruction | undefined;
}

export interface Case {
  /** Empty for the default. */
  readonly labels: readonly Expression[];
  readonly body: readonly Statement[];
}

export interface Return {
  readonly kind: "return";
  readonly value: Expression | undefined;
}

export interface Jump {
  readonly kind: "break" | "continue" | "discard";
}

export const BREAK: Jump = { kind: "break" };
export const CONTINUE: Jump = { kind: "continue" };
export const DISCARD: Jump = { kind: "discard" };

export function declaration(name: string, type: Type, value: Expression | undefined, isMutable: boolean): Declaration {
  return { kind: "declare", name, type, value, isMutable, isPrecise: false };
}

export function assignment(target: Expression, value: Expression | undefined, operator = "="): Assignment {
  return { kind: "assign", target, operator, value };
}

export function evaluation(value: Expression): Evaluation {
  return { kind: "evaluate", value };
}

export function returning(value?: Expression): Return {
  return { kind: "return", value };
}

export function ifThen(
  condition: Expression,
  body: readonly Statement[],
  otherwise: readonly Statement[] = [],
  origin?: Instruction,
): If {
  return { kind: "if", condition, body, otherwise, origin };
}

export function loop(
  body: readonly Statement[],
  step: readonly Statement[] = [],
  until?: Expression,
  origin?: Instruction,
): Loop {
  return { kind: "loop", start: undefined, condition: undefined, body, step, until, origin };
}

export function forLoop(
  start: Declaration | undefined,
  condition: Expression,
  step: readonly Statement[],
  body: readonly Statement[],
  origin?: Instruction,
): Loop {
  return { kind: "loop", start, condition, body, step, until: undefined, origin };
}

/** `for (int name = 0; name < count; name++)` */
export function countedLoop(name: string, int: Type, count: Expression, body: readonly Statement[]): Loop {
  const counter = named(name);
  const step = assignment(counter, undefined, "++");
  return forLoop(declaration(name, int, literal(0), true), binary(counter, "<", count), [step], body);
}

export function switchOn(selector: Expression, cases: readonly Case[], origin?: Instruction): Switch {
  return { kind: "switch", selector, cases, origin };
}

const MAX_PARTS = 65536;

/** The numbers of a composite's parts. */
export function range(count: number, first = 0): number[] {
  // Only a damaged module asks for this, and running out of memory cannot be caught.
  if (count > MAX_PARTS) throw new RangeError(`no type has ${count} parts`);
  const numbers = [];
  for (let i = 0; i < count; i++) numbers.push(first + i);
  return numbers;
}
