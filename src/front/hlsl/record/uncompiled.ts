// The types that can be reflected and not compiled. Each stands in the tree as an empty struct.

import type { Position } from "../../../core/source/sources.ts";
import type { Shape } from "../../../core/tree/interface.ts";
import { resourceShape } from "../../../core/tree/interface.ts";
import { Basic } from "../../../core/types/basic.ts";
import { SamplerFlag } from "../../../core/types/sampler.ts";
import { structType } from "../../../core/types/type.ts";
import type { Context } from "../check/context.ts";
import type { DeclaredType } from "../check/declared.ts";
import { plainType } from "../check/declared.ts";
import { declare } from "../check/names.ts";
import { resolveBareType } from "../check/types.ts";
import type { TypeParameterSyntax, TypeSyntax } from "../syntax.ts";

const FEEDBACK_TEXTURES = ["FeedbackTexture2D", "FeedbackTexture2DArray"];
const FEEDBACK_KINDS = ["SAMPLER_FEEDBACK_MIN_MIP", "SAMPLER_FEEDBACK_MIP_REGION_USED"];

/** Undefined for any other name. */
export function resolveUncompiled(context: Context, syntax: TypeSyntax): DeclaredType | undefined {
  const { name, position } = syntax;
  if (name === "__DynamicResource") return standIn(context, position, name, { kind: "DynamicResource" });
  return FEEDBACK_TEXTURES.includes(name)
    ? standIn(context, position, name, feedbackShape(context, syntax))
    : undefined;
}

/** `type_param T : I;` leaves a type to be chosen when the program is linked. */
export function declareTypeParameter(context: Context, syntax: TypeParameterSyntax): void {
  const { name, position } = syntax;
  const declared = standIn(context, position, "type_param", { kind: "GenericTypeParameter", name });
  const constraints = syntax.constraints.map((each) => resolveBareType(context, each).type);
  context.recorder?.noteTypeParameter(syntax, constraints);
  declare(context, syntax, { kind: "type", declared, scope: undefined });
}

/** Does nothing where the shader is only reflected. `subject` is singular. */
export function refuseToCompile({ options, diagnostics }: Context, position: Position, subject: string): void {
  if (options.reflection === "only") return;
  diagnostics.fatal(position, "unsupported", `${subject} can be reflected, but not compiled`, {
    hint: "reflect it with a layout: d3d11, d3d12 or vulkan",
  });
}

function standIn(context: Context, position: Position, word: string, shape: Shape): DeclaredType {
  refuseToCompile(context, position, `'${word}'`);
  const type = structType(word, [], Basic.Struct);
  context.recorder?.uncompiled.set(type, shape);
  return plainType(type);
}

function feedbackShape({ diagnostics }: Context, { name, position, args }: TypeSyntax): Shape {
  const kind = args?.[0]?.kind === "type" ? args[0].name : "";
  if (!FEEDBACK_KINDS.includes(kind)) {
    diagnostics.fatal(position, "bad-type", `'${name}' needs ${FEEDBACK_KINDS.join(" or ")} in angle brackets`);
  }
  const flags = name.endsWith("Array") ? SamplerFlag.Arrayed : SamplerFlag.None;
  return { ...resourceShape("texture2D", "feedback", { kind: "Feedback", name: kind }), flags };
}

/** Runs a step of checking. Undefined if it met what cannot be compiled, in a shader that is only reflected. */
export function tolerate<Result>({ recorder }: Context, step: () => Result): Result | undefined {
  return recorder === undefined ? step() : recorder.tolerate(step);
}
