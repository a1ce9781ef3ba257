// What the WGSL front end is told.

import type { Stage } from "../../core/source/stage.ts";
import type { Target } from "../../core/source/target.ts";
import type { PreprocessOptions } from "../preprocess/host.ts";

export interface WgslInput extends PreprocessOptions {
  readonly target: Target;
  /** No target was asked for, so a shader that needs a later one than `target` gets it. */
  readonly raisesTarget: boolean;
  /** The entry points that are wanted. Without them, it is those of `stage` or, without that too, all. */
  readonly entryPoints: readonly string[] | undefined;
  readonly stage: Stage | undefined;
  /** False if the modules are only to be shown or reflected. They then need no entry point, and leave nothing out. */
  readonly makesCode: boolean;
}
