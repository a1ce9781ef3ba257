// The option `output`. Its value brings a back end with it, so a program that never asks for text does not load one.

import type { Glsl } from "../back/glsl/result.ts";
import type { Hlsl } from "../back/hlsl/result.ts";
import type { Metal } from "../back/metal/result.ts";
import type { Wgsl } from "../back/wgsl/result.ts";
import type { BackEnd } from "../driver/interfaces.ts";
import { badOption, OptionError } from "./validate.ts";

/** What each back end adds to a result that is `ok`, by its language. */
export interface Texts {
  readonly wgsl: Wgsl;
  readonly glsl: Glsl;
  readonly hlsl: Hlsl;
  readonly metal: Metal;
}

/** A value for the option `output`. It is a `BackEnd`, of which only this much is public. */
export interface Output<Language extends keyof Texts = keyof Texts> {
  readonly language: Language;
}

/** What `wgsl()` of "shadewright/wgsl" returns. */
export type WgslOutput = Output<"wgsl">;

/** The back end that the options ask for, if any. Throws a `TypeError` that names what is wrong. */
export function backEndOf({
  output,
  target,
}: {
  output?: Output | undefined;
  target?: string | undefined;
}): BackEnd | undefined {
  if (output === undefined) return undefined;
  if (!isBackEnd(output)) throw badOption("output", `a back end, such as wgsl() from "shadewright/wgsl"`, output);
  if (target !== "opengl") return output;
  throw new OptionError(
    `${output.language === "metal" ? "Metal" : output.language.toUpperCase()} is made from SPIR-V for Vulkan, and not for the target 'opengl'`,
  );
}

function isBackEnd(value: unknown): value is BackEnd {
  return typeof (value as Partial<BackEnd> | undefined)?.translate === "function";
}
