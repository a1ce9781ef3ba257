// `precise` spreads backwards: whatever computes a value that reaches a precise object must not be contracted either.
// Objects are told apart down to struct members; the elements of an array or vector count as one. GLSL 4.60, 4.9.

import type { Module } from "../tree/module.ts";
import { type AssignNode, type Expression, Jump, NodeKind, type UnaryNode } from "../tree/nodes.ts";
import { isStep, Operator } from "../tree/operators.ts";
import type { Variable } from "../tree/symbols.ts";
import { childrenOf, walk } from "../tree/walk.ts";
import { Basic } from "../types/basic.ts";
import { Flag, hasFlag, withFlags } from "../types/qualifier.ts";
import { TypeKind } from "../types/type.ts";

/** Member indices, outermost first. */
type Path = readonly number[];

/** A variable, or a member of it at any depth. */
interface Part {
  readonly variable: Variable;
  readonly path: Path;
}

type Write = AssignNode | UnaryNode;

const WHOLE: Path = [];

/** Marks the nodes of a unit, once its last line has been checked. */
export function spreadPrecise(module: Module): void {
  if (module.hasPrecise) new PreciseSpreader().spread(module);
}

class PreciseSpreader {
  private readonly writes = new Map<Variable, Write[]>();
  private readonly known = new Map<Variable, Set<string>>();
  private readonly pending: Part[] = [];

  spread({ items }: Module): void {
    const results: Expression[] = [];
    for (const item of items) {
      const returnsPrecise = item.kind === NodeKind.Function && hasFlag(item.signature.returnQualifier, Flag.Precise);
      walk(item, (node) => {
        if (node.kind === NodeKind.Assign || (node.kind === NodeKind.Unary && isStep(node.operator))) this.note(node);
        else if (returnsPrecise && node.kind === NodeKind.Jump && node.jump === Jump.Return && node.value) {
          results.push(node.value);
        }
      });
    }
    for (const result of results) this.markSources(result, WHOLE);
    for (let part = this.pending.pop(); part !== undefined; part = this.pending.pop()) {
      for (const write of this.writes.get(part.variable) ?? []) this.follow(write, part.path);
    }
  }

  private note(write: Write): void {
    const target = targetOf(write);
    const part = partOf(target);
    if (part === undefined) return;
    const writes = this.writes.get(part.variable);
    if (writes === undefined) this.writes.set(part.variable, [write]);
    else writes.push(write);
    if (isPrecise(target)) this.add(part.variable, part.path);
  }

  private add(variable: Variable, path: Path): void {
    const paths = this.known.get(variable) ?? new Set();
    const key = path.join();
    if (paths.has(key)) return;
    this.known.set(variable, paths.add(key));
    this.pending.push({ variable, path });
  }

  /** Marks what `write` computes, if it writes to any of the precise part of its variable. */
  private follow(write: Write, precise: Path): void {
    const target = targetOf(write);
    const written = markTarget(target, precise);
    if (!isPrecise(target) && !startsWith(precise, written)) return;
    const value = write.kind === NodeKind.Assign ? write.right : write.operand;
    this.markSources(value, isPrecise(target) ? WHOLE : precise.slice(written.length));
    if (isArithmetic(write.operator)) mark(write);
  }

  /** `rootPath` is the part of the value that matters. */
  private markSources(root: Expression, rootPath: Path): void {
    const open: [Expression, Path][] = [[root, rootPath]];
    for (let next = open.pop(); next !== undefined; next = open.pop()) {
      const [node, path] = next;
      const part = partOf(node);
      if (part !== undefined) {
        if (path.length === 0) mark(node);
        this.add(part.variable, part.path.concat(path));
      } else if (path.length > 0 && node.kind === NodeKind.Construct && node.type.kind === TypeKind.Struct) {
        open.push([node.args[path[0]], path.slice(1)]);
      } else {
        const isAccess = baseOf(node) !== undefined;
        if (isAccess ? path.length === 0 : canContract(node)) mark(node);
        const inner = isAccess ? WHOLE : path;
        for (const child of childrenOf(node)) open.push([child as Expression, inner]);
      }
    }
  }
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
    (operator >= Operator.Add && operator <= Operator.Remainder) ||
    (operator >= Operator.VectorTimesScalar && operator <= Operator.MatrixTimesMatrix)
  );
}

function canContract(node: Expression): boolean {
  if (node.kind === NodeKind.Unary) return isArithmetic(node.operator);
  if (node.kind === NodeKind.Intrinsic) return ["dot", "mod", "matrixCompMult"].includes(node.intrinsic.name);
  if (node.kind !== NodeKind.Binary && node.kind !== NodeKind.Assign) return false;
  return isArithmetic(node.operator) && node.type.basic !== Basic.Int;
}

function isPrecise(node: Expression): boolean {
  return hasFlag(node.qualifier, Flag.Precise);
}

function mark(node: Expression): void {
  node.qualifier = withFlags(node.qualifier, node.qualifier.flags | Flag.Precise);
}
