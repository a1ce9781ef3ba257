// Going on after an error, without reporting what only follows from it.

import { Abandoned } from "../../../core/source/diagnostics.ts";
import { didYouMean } from "../../../core/source/suggest.ts";
import type { SequenceNode } from "../../../core/tree/nodes.ts";
import { selectableMembers } from "../../../core/types/queries.ts";
import type { Type } from "../../../core/types/type.ts";
import { TypeKind } from "../../../core/types/type.ts";
import { lookups } from "../intrinsics/texture-methods.ts";
import { isRecoverable } from "../parse/recovery.ts";
import type { VariablesSyntax } from "../syntax.ts";
import type { Context } from "./context.ts";
import { namesOf } from "./declarations.ts";
import type { Scope } from "./scope.ts";
import { declareVariables } from "./variables.ts";

/** Undefined if the check was abandoned, and the context recovers. */
export function recovering<Result>(context: Context, check: () => Result): Result | undefined {
  if (context.options.onError !== "recover") return check();
  const { scope, function: enclosing, controlFlowDepth, loopDepth, switchDepth, detours, timing } = context;
  try {
    return check();
  } catch (thrown) {
    if (!isRecoverable(context.diagnostics, thrown)) throw thrown;
    Object.assign(context, { scope, function: enclosing, controlFlowDepth, loopDepth, switchDepth, detours, timing });
    context.skipped++;
    return undefined;
  }
}

/** `recovering`, for what has no statements in it. After its first error, most others are only echoes. */
export function withOneError<Result>(context: Context, check: () => Result): Result | undefined {
  const { diagnostics, options } = context;
  const { dropsCascades } = diagnostics;
  diagnostics.dropsCascades = options.onError === "recover";
  try {
    return recovering(context, check);
  } finally {
    diagnostics.clearPoison();
    diagnostics.dropsCascades = dropsCascades;
  }
}

/** Abandons the statement without a word if an earlier error may be why the name is unknown. */
export function skipIfDoubtful({ doubtful }: Context, name: string): void {
  if (doubtful.has(name.slice(name.lastIndexOf(":") + 1))) throw new Abandoned(name);
}

/** Says that a declaration has failed, or that a name has been reported. */
export function doubt({ doubtful, options }: Context, names: readonly string[]): void {
  if (options.onError === "recover") for (const name of names) doubtful.add(name);
}

/** `declareVariables`. If it fails, the names are declared without values or, failing that, become doubtful. */
export function declareOrDoubt(context: Context, syntax: VariablesSyntax): SequenceNode | undefined {
  const { skipped, scope, diagnostics } = context;
  const assignments = withOneError(context, () => declareVariables(context, syntax));
  if (context.skipped === skipped) return assignments;
  const lost = syntax.declarators.filter(({ name }) => !scope.symbols.has(name));
  doubt(context, namesOf({ ...syntax, declarators: lost }));
  const isPlain = syntax.type.definition === undefined && syntax.type.modifiers.length === 0;
  if (!isPlain || lost.some(({ dimensions }) => dimensions.length > 0)) return undefined;
  const [{ length }, { errorCount }] = [diagnostics.all, diagnostics];
  const declarators = lost.map((each) => ({ ...each, initializer: undefined }));
  recovering(context, () => declareVariables(context, { ...syntax, declarators }));
  diagnostics.all.length = length;
  diagnostics.errorCount = errorCount;
  return undefined;
}

/** Habits from GLSL. */
const GLSL_NAMES: Readonly<Record<string, string>> = {
  mix: "lerp",
  mod: "fmod",
  inversesqrt: "rsqrt",
  dFdx: "ddx",
  dFdy: "ddy",
  vec2: "float2",
  vec3: "float3",
  vec4: "float4",
  mat3: "float3x3",
  mat4: "float4x4",
};

/** What an unknown name may have been meant to be. The shader's own names come first. */
export function hintFor({ options, scope }: Context, name: string, builtIn: Iterable<string> = []): string | undefined {
  if (options.onError !== "recover") return undefined;
  if (Object.hasOwn(GLSL_NAMES, name)) return `HLSL calls it '${GLSL_NAMES[name]}'`;
  const scopes: Scope[] = [];
  for (let each: Scope | undefined = scope; each !== undefined; each = each.parent) scopes.push(each, ...each.uses);
  return didYouMean(name, [...scopes.flatMap((each) => [...each.symbols.keys()]), ...builtIn]);
}

/** What may follow a value of the type and a dot. */
export function namesWithin({ structs, buffers }: Context, type: Type): string[] {
  const own = buffers.origins.get(type) ?? type;
  const info = own.kind === TypeKind.Struct ? structs.get(own) : undefined;
  if (info === undefined) return [];
  const members = selectableMembers(own).map(({ name }) => name);
  return [...members, ...info.bitfields.keys(), ...info.scope.symbols.keys()];
}

const COMMON_METHODS = "Load Store GetDimensions Append Consume IncrementCounter DecrementCounter RestartStrip";

/** Undefined for a name that is spelt right, and so has the wrong arguments or object. */
export function methodHint(context: Context, type: Type, name: string): string | undefined {
  const names = [...namesWithin(context, type), ...lookups.keys(), ...COMMON_METHODS.split(" ")];
  return names.includes(name.replace(/[234]$/, "")) ? undefined : didYouMean(name, names);
}
