// What attributes say of branches, loops and functions.

import { integerValue } from "../../../core/semantics/constness.ts";
import type { Position } from "../../../core/source/sources.ts";
import {
  type BranchHint,
  type Expression,
  type LoopHints,
  NodeKind,
  type Statement,
} from "../../../core/tree/nodes.ts";
import type { UserFunction } from "../../../core/tree/symbols.ts";
import * as features from "../language/features.ts";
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
        facts: [
          name,
          fault,
          statement.kind === NodeKind.Loop ? "loop" : statement.kind === NodeKind.If ? "selection" : "switch",
        ],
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
  if (name === "multiple_wait_queuesQCOM" && statement.kind === NodeKind.Loop) {
    const waitQueues = args.length === 0 ? 0 : integerValue(args[0]);
    if (waitQueues === undefined || args.length > 1) return "takes one constant integer, or none";
    statement.hints = { ...statement.hints, waitQueues };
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

/** The attributes of functions that set the mode of their name. */
const stageAttributes = [
  ["subgroup_uniform_control_flow", "GL_EXT_subgroup_uniform_control_flow"],
  ["maximally_reconverges", "GL_EXT_maximal_reconvergence"],
] as const;

export function applyFunctionAttributes(
  { dialect, diagnostics, module }: Context,
  attributes: readonly Attribute[],
  signature: UserFunction,
  end: Position,
): void {
  for (const { position, name, args } of attributes) {
    const [mode, extension] = stageAttributes.find(([id]) => id === name) ?? [];
    const isInlining = name === "inline" || name === "noinline";
    if (args.length > 0 || !(isInlining || mode)) {
      const fault = args.length > 0 ? "takes no arguments" : "means nothing for a function";
      diagnostics.warn(position, "bad-attribute", `'${name}' ${fault}`, { facts: [name, fault, "function"] });
      continue;
    }
    dialect.require(position, { extensions: [extension ?? "GL_EXT_function_control_attributes"] }, `'${name}'`);
    if (mode !== undefined) module.modes.switches.add(mode);
    if (!isInlining) continue;
    if ((signature.inlining ?? name) !== name) {
      diagnostics.error(end, "bad-attribute", `'${signature.name}' cannot be both 'inline' and 'noinline'`);
    }
    signature.inlining = name;
  }
}
