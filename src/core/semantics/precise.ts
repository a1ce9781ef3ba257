// `precise` spreads backwards: whatever computes a value that reaches a precise object must not be contracted either.
// Objects are told apart down to struct members; the elements of an array or vector count as one. GLSL 4.60, 4.9.

import { addTo } from "../lists.ts";
import type { Module } from "../tree/module.ts";
import {
  type AssignNode,
  type CallNode,
  type Expression,
  type FunctionNode,
  isExpression,
  NodeKind,
  type SequenceNode,
  type UnaryNode,
} from "../tree/nodes.ts";
import { isStep, Operator } from "../tree/operators.ts";
import type { UserFunction, Variable } from "../tree/symbols.ts";
import { childrenOf, walk } from "../tree/walk.ts";
import { Basic } from "../types/basic.ts";
import { Flag, hasFlag, Storage, withFlags } from "../types/qualifier.ts";
import { innermost } from "../types/queries.ts";
import { type Type, TypeKind } from "../types/type.ts";

/** Member indices, outermost first. */
type Path = readonly number[];

/** A variable, or a member of it at any depth. */
interface Part {
  readonly variable: Variable;
  readonly path: Path;
}

type Write = AssignNode | UnaryNode;

const WHOLE: Path = [];

/** Marks the nodes of a unit, or of the modules of a file's entry points, once they are complete. */
export function spreadPrecise(units: Module | readonly Module[]): void {
  const modules = "items" in units ? [units] : units;
  if (!modules.some(({ hasPrecise }) => hasPrecise)) return;
  const { conventions, quirks } = modules[0];
  const spreader = new PreciseSpreader(conventions.spreadsPreciseThroughCalls && !quirks.stopsPreciseAtCalls);
  spreader.spread(new Set(modules.flatMap(({ items }) => items)));
}

class PreciseSpreader {
  private readonly writes = new Map<Variable, Write[]>();
  private readonly known = new Map<Variable, Set<string>>();
  private readonly pending: Part[] = [];

  // What following calls needs.
  private readonly definitions = new Map<UserFunction, FunctionNode>();
  private readonly results = new Map<UserFunction, Expression[]>();
  /** The parts of each function's result that are precise. */
  private readonly knownResults = new Map<UserFunction, Set<string>>();
  /** By a parameter, the arguments that it is given. */
  private readonly inputs = new Map<Variable, Expression[]>();
  /** By a variable, the parameters that write to it, each with the part that it writes. */
  private readonly outputs = new Map<Variable, { parameter: Variable; target: Expression }[]>();

  constructor(private readonly followsCalls: boolean) {}

  spread(items: ReadonlySet<FunctionNode | SequenceNode>): void {
    for (const item of items) if (item.kind === NodeKind.Function) this.definitions.set(item.signature, item);
    for (const item of items) {
      walk(item, (node) => {
        if (node.kind === NodeKind.Assign || (node.kind === NodeKind.Unary && isStep(node.operator))) this.#note(node);
        else if (node.kind === NodeKind.Call && this.followsCalls) this.#noteCall(node);
        else if (node.kind === NodeKind.Jump && node.value !== undefined && item.kind === NodeKind.Function) {
          addTo(this.results, item.signature, node.value);
        }
      });
    }
    for (const [{ returnQualifier }, results] of this.results) {
      if (hasFlag(returnQualifier, Flag.Precise)) for (const result of results) this.#markSources(result, WHOLE);
    }
    for (let part = this.pending.pop(); part !== undefined; part = this.pending.pop()) {
      const { variable, path } = part;
      for (const write of this.writes.get(variable) ?? []) this.#follow(write, path);
      for (const argument of this.inputs.get(variable) ?? []) this.#markSources(argument, path);
      for (const { parameter, target } of this.outputs.get(variable) ?? []) {
        const written = partOf(target)?.path ?? WHOLE;
        if (startsWith(path, written)) this.#add(parameter, path.slice(written.length));
        else if (startsWith(written, path)) this.#add(parameter, WHOLE);
      }
    }
  }

  #noteCall({ callee, args }: CallNode): void {
    for (const [i, parameter] of this.definitions.get(callee)?.parameters.entries() ?? []) {
      const { storage } = parameter.qualifier;
      if (storage !== Storage.ParameterOut) addTo(this.inputs, parameter, args[i]);
      const target = storage === Storage.ParameterIn || storage === Storage.ReadOnly ? undefined : partOf(args[i]);
      if (target === undefined) continue;
      addTo(this.outputs, target.variable, { parameter, target: args[i] });
      if (isPrecise(args[i])) this.#add(target.variable, target.path);
    }
  }

  #note(write: Write): void {
    const target = targetOf(write);
    const part = partOf(target);
    if (part === undefined) return;
    addTo(this.writes, part.variable, write);
    if (isPrecise(target)) this.#add(part.variable, part.path);
    else if (this.followsCalls)
      for (const path of preciseMembers(target.type)) this.#add(part.variable, part.path.concat(path));
  }

  #add(variable: Variable, path: Path): void {
    if (isNews(this.known, variable, path)) this.pending.push({ variable, path });
  }

  /** Marks what `write` computes, if it writes to any of the precise part of its variable. */
  #follow(write: Write, precise: Path): void {
    const target = targetOf(write);
    const written = markTarget(target, precise);
    if (!isPrecise(target) && !startsWith(precise, written)) return;
    const value = write.kind === NodeKind.Assign ? write.right : write.operand;
    this.#markSources(value, isPrecise(target) ? WHOLE : precise.slice(written.length));
    if (isArithmetic(write.operator)) mark(write);
  }

  /** `rootPath` is the part of the value that matters. */
  #markSources(root: Expression, rootPath: Path): void {
    const open: [Expression, Path][] = [[root, rootPath]];
    for (let next = open.pop(); next !== undefined; next = open.pop()) {
      const [node, path] = next;
      const part = partOf(node);
      if (part !== undefined) {
        if (path.length === 0) mark(node);
        this.#add(part.variable, part.path.concat(path));
      } else if (path.length > 0 && node.kind === NodeKind.Construct && node.type.kind === TypeKind.Struct) {
        open.push([node.args[path[0]], path.slice(1)]);
      } else if (this.followsCalls && node.kind === NodeKind.Call && this.definitions.has(node.callee)) {
        // The arguments that count are found from the parameters that the result is made of.
        if (!isNews(this.knownResults, node.callee, path)) continue;
        for (const result of this.results.get(node.callee) ?? []) open.push([result, path]);
      } else if (this.followsCalls && node.kind === NodeKind.Compound) {
        // The earlier steps write to variables, and are followed from those.
        const last = node.steps.at(-1);
        if (last !== undefined && isExpression(last)) open.push([last, path]);
      } else {
        const isAccess = baseOf(node) !== undefined;
        if (isAccess ? path.length === 0 : canContract(node, this.followsCalls)) mark(node);
        const inner = isAccess ? WHOLE : path;
        for (const child of childrenOf(node)) open.push([child as Expression, inner]);
      }
    }
  }
}

/** Adds the path to those of the key. False if it was there. */
function isNews<Key>(known: Map<Key, Set<string>>, key: Key, path: Path): boolean {
  const paths = known.get(key) ?? new Set();
  const text = path.join();
  if (paths.has(text)) return false;
  known.set(key, paths.add(text));
  return true;
}

/** The paths to the members that are declared `precise`, at any depth. */
function preciseMembers(type: Type): Path[] {
  const inner = innermost(type);
  if (inner.kind !== TypeKind.Struct) return [];
  return inner.members.flatMap((member, i) =>
    hasFlag(member.qualifier, Flag.Precise) ? [[i]] : preciseMembers(member.type).map((path) => [i, ...path]),
  );
}

function targetOf(write: Write): Expression {
  return write.kind === NodeKind.Assign ? write.left : write.operand;
}

function baseOf(node: Expression): Expression | undefined {
  const isAccess = node.kind === NodeKind.Index || node.kind === NodeKind.Member || node.kind === NodeKind.Swizzle;
  return isAccess ? node.base : undefined;
}

/** From the innermost base to the node itself. */
function accessSteps(node: Expression): Expression[] {
  const steps = [];
  for (let step: Expression | undefined = node; step !== undefined; step = baseOf(step)) steps.push(step);
  return steps.reverse();
}

function partOf(node: Expression): Part | undefined {
  const steps = accessSteps(node);
  if (steps[0].kind !== NodeKind.Variable) return undefined;
  const path = steps.flatMap((step) => (step.kind === NodeKind.Member ? [step.index] : []));
  return { variable: steps[0].variable, path };
}

/** Marks the steps of an access from where it enters the precise part, and returns the path that it takes. */
function markTarget(target: Expression, precise: Path): Path {
  const path: number[] = [];
  let isInside = false;
  for (const step of accessSteps(target)) {
    if (step.kind === NodeKind.Member) path.push(step.index);
    isInside ||= isPrecise(step) || (path.length === precise.length && startsWith(precise, path));
    if (isInside) mark(step);
  }
  return path;
}

function startsWith(path: Path, prefix: Path): boolean {
  return prefix.every((index, i) => path[i] === index);
}

function isArithmetic(operator: Operator): boolean {
  return (
    operator === Operator.Negate ||
    isStep(operator) ||
    (operator >= Operator.Add && operator <= Operator.Modulo) ||
    (operator >= Operator.VectorTimesScalar && operator <= Operator.MatrixTimesMatrix)
  );
}

function canContract(node: Expression, coversFma: boolean): boolean {
  if (node.kind === NodeKind.Unary) return isArithmetic(node.operator);
  if (node.kind === NodeKind.Intrinsic) {
    const { name } = node.intrinsic;
    return ["dot", "mod", "matrixCompMult"].includes(name) || (name === "fma" && coversFma);
  }
  if (node.kind !== NodeKind.Binary && node.kind !== NodeKind.Assign) return false;
  return isArithmetic(node.operator) && node.type.basic !== Basic.Int;
}

function isPrecise(node: Expression): boolean {
  return hasFlag(node.qualifier, Flag.Precise);
}

function mark(node: Expression): void {
  node.qualifier = withFlags(node.qualifier, node.qualifier.flags | Flag.Precise);
}
