// What a translation to HLSL takes and gives. It is all plain data.

import type { Resource, Translated } from "../c-family/result.ts";

export const SHADER_MODELS = ["5.0", "5.1", "6.0", "6.1", "6.2", "6.3", "6.4", "6.5", "6.6", "6.7", "6.8"] as const;
export type ShaderModel = (typeof SHADER_MODELS)[number];

export interface Hlsl extends Translated {
  /** For FXC's `/T` or DXC's `-T`, such as "ps_5_1": the model that was asked for, or else the lowest that will do. */
  readonly profile: string;
  /** DXC must be given `-enable-16bit-types`. */
  readonly uses16BitTypes: boolean;
  /** The resources that the code uses. */
  readonly bindings: readonly HlslBinding[];
}

export interface HlslBinding extends Resource {
  /** Such as "t3". */
  readonly register: string;
  readonly space: number;
}
