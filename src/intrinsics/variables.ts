// What the built-in variables mean, whichever language named them.

import type { Stage } from "../source/stage.ts";
import type { SpirvVersion } from "../source/target.ts";
import { BuiltIn } from "../spirv/generated/enums.ts";
import type { Needs } from "./intrinsic.ts";

export interface BuiltInVariable {
  /** Undefined for what SPIR-V has no decoration for, such as `gl_FragColor`. */
  readonly spirv: BuiltIn | undefined;
  readonly needs?: Needs | ((stage: Stage, version: SpirvVersion) => Needs | undefined);
  /** As a member of a block, it has its needs only if it is accessed. */
  readonly needsOnlyWhenUsed?: boolean;
}

/** Keyed by what glslang's tree calls them. */
const table = {
  Position: { spirv: BuiltIn.Position },
  WorkGroupSize: { spirv: BuiltIn.WorkgroupSize },
} satisfies Record<string, BuiltInVariable>;

export type BuiltInName = keyof typeof table;

export const builtInVariables: Readonly<Record<BuiltInName, BuiltInVariable>> = table;
