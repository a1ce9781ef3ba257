// What a command line of the drop-in asks for.

import type { HlslCompileOptions } from "../../../api/hlsl-options.ts";
import type { TargetName } from "../../../api/names.ts";
import type { ReflectionSwitch } from "../../../compat/reflection/index.ts";
import type { BindingShift } from "../../../compat/slots.ts";
import type { Stage } from "../../../core/source/stage.ts";
import type { SpirvVersion } from "../../../core/source/target.ts";
import type { BlockStorage, RelaxedVulkanOptions } from "../../../front/glsl/language/options.ts";
import type { DebugOptions } from "../../../middle/emit/state/options.ts";

/** The flags that take no value and only turn something on. */
export type Switch =
  | "cascade"
  | "no-optimizer"
  | "optimize"
  | "optimize-size"
  | "hlsl-offsets"
  | "hlsl-registers"
  | "hlsl-semantics"
  | "combine-textures"
  | "discard-terminates"
  | "absolute-paths"
  | "assembly"
  | "validate"
  | "built-ins"
  | "hlsl"
  | "16-bit-types"
  | "directx9"
  | "flatten-arrays"
  | "invert-y"
  | "directx-position-w"
  | "no-storage-format"
  | "preprocess"
  | "link"
  | "tree"
  | "reflection"
  | `reflect-${ReflectionSwitch}`
  | "listing"
  | "hex"
  | "silent"
  | "quiet"
  | "no-warnings"
  | "columns"
  | "relaxed"
  | "relaxed-vulkan"
  | "desktop"
  | "stdin"
  | "keep-uncalled"
  | "nan-clamp"
  | "library"
  | "assign-bindings"
  | "assign-locations"
  | "bind-per-kind"
  | "relax-binding-limits"
  | "validate-interfaces"
  | "optimize-interfaces";

/** The set and binding of the HLSL resource that has a register, such as `t0`. */
export interface RegisterPlace {
  /** Undefined for every stage. */
  readonly stage: Stage | undefined;
  readonly register: string;
  readonly set: number;
  readonly binding: number;
}

export interface CommandLine {
  /** What DXC's flags say, which glslang does not have. */
  hlsl?: HlslCompileOptions | undefined;
  readonly switches: Set<Switch>;
  readonly paths: string[];
  readonly includeFolders: string[];
  readonly shifts: BindingShift[];
  readonly defaultSets: Map<Stage, number>;
  readonly registers: RegisterPlace[];
  /** What the flags for macros and the preamble asked for, in the words of debug information. */
  readonly preambleProcesses: string[];
  readonly uniformLocations: Map<string, number>;
  readonly blockStorage: Map<string, BlockStorage>;
  preamble: string;
  /** A text to print in place of compiling. */
  answer?: string;
  debug?: DebugOptions["level"] | "stripped";
  stage?: Stage;
  client?: "vulkan" | "opengl";
  semanticsVersion?: number;
  environment?: TargetName;
  spirv?: SpirvVersion;
  forcedVersion?: number;
  entryPoint?: string;
  sourceEntryPoint?: string;
  uniformBlock?: RelaxedVulkanOptions["uniforms"];
  counterBlock?: RelaxedVulkanOptions["counters"];
  uniformBase?: number;
  output?: string;
  arrayName?: string;
  depfile?: string;
}

export function emptyCommandLine(): CommandLine {
  return {
    switches: new Set(),
    paths: [],
    includeFolders: [],
    shifts: [],
    defaultSets: new Map(),
    registers: [],
    preambleProcesses: [],
    uniformLocations: new Map(),
    blockStorage: new Map(),
    preamble: "",
  };
}
