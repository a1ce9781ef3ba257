// What the page asks of the worker, and what comes back.

import type { Diagnostic, Reflection, StageName, TargetName } from "../../src/api/index.ts";
import type { Wgsl } from "../../src/api/webgpu/wgsl.ts";
import type { Language } from "../../src/core/source/languages.ts";

export interface Job {
  readonly source: string;
  readonly language: Language;
  readonly stage: StageName;
  readonly target: TargetName;
  readonly optimize: boolean;
}

export interface Outcome {
  readonly diagnostics: readonly Diagnostic[];
  /** Of the compile to SPIR-V alone. */
  readonly milliseconds: number;
  /** Absent after an error. */
  readonly products?: Products;
}

export interface Products {
  readonly bytes: number;
  readonly spirv: string;
  readonly tree: string;
  readonly reflection: Reflection | undefined;
  /** Or why there is none. */
  readonly wgsl: Wgsl | string;
}
