// The hints that attributes give to branches and loops: GL_EXT_control_flow_attributes.

import { integerValue } from "../../semantics/constness.ts";
import type { Position } from "../../source/sources.ts";
import { type BranchHint, type Expression, type LoopHints, NodeKind, type Statement } from "../../tree/nodes.ts";
import { features } from "../features.ts";
import type { Context } from "./context.ts";

export interface Attribute {
  readonly position: Position;
  readonly name: string;
  readonly args: Expression[];
}

const branchHints = new Map<string, BranchHint>([
  ["flatten", "flatten"],
  ["dont_flatten", "dont-flatten"],
  ["branch", "dont-flatten"],
]);

const loopHints = new Map<string, LoopHints>([
  ["unroll", { unroll: true }],
  ["dont_unroll", { unroll: false }],
  ["loop", { unroll: false }],
  ["dependency_infinite", { dependencyLength: Infinity }],
]);

/** The hints that take a count, and the least that it may be. */
const loopCounts = new Map<string, readonly [keyof LoopHints, number]>([
  ["dependency_length", ["dependencyLength", 1]],
  ["min_iterations", ["minIterations", 0]],
  ["max_iterations", ["maxIterations", 0]],
  ["iteration_multiple", ["iterationMultiple", 1]],
  ["peel_count", ["peelCount", 0]],
  ["partial_count", ["partialCount", 0]],
]);

/** A hint changes no result, so one that is not understood is skipped with a warning. */
export function applyAttributes(context: Context, attributes: readonly Attribute[], statement: Statement): void {
  context.dialect.require(attributes[0].position, features.controlFlowAttributes, "an attribute");
  for (const attribute of attributes) {
    const fault = applyAttribute(context, attribute, statement);
    const { name } = attribute;
    if (fault !== undefined)
      context.diagnostics.warn(statement.position, "bad-attribute", `'${name}' ${fault}`, {
        start: attribute.position,
        facts: [name, fault],
      });
  }
}

/** Gives why the attribute was skipped, if it was. */
function applyAttribute(
  { diagnostics }: Context,
  { position, name, args }: Attribute,
  statement: Statement,
): string | undefined {
  const isBranch = statement.kind === NodeKind.If || statement.kind === NodeKind.Switch;
  if (isBranch && branchHints.has(name)) {
    if (args.length > 0) return "takes no arguments";
    statement.hint = branchHints.get(name);
    return undefined;
  }
  const count = loopCounts.get(name);
  if (statement.kind !== NodeKind.Loop || !(count || loopHints.has(name))) return "means nothing for this statement";
  if (count === undefined) {
    if (args.length > 0) return "takes no arguments";
    statement.hints = { ...statement.hints, ...loopHints.get(name) };
    return undefined;
  }
  const [field, least] = count;
  const value = args.length === 1 ? integerValue(args[0]) : undefined;
  if (value === undefined) return "takes one constant integer";
  if (value < least) diagnostics.error(position, "bad-attribute", `'${name}' must be at least ${least}`);
  else statement.hints = { ...statement.hints, [field]: value };
  return undefined;
}
