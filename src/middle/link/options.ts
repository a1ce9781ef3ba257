// What the linker is told.

import type { Diagnostics } from "../../core/source/diagnostics.ts";
import type { Resources } from "../../core/source/resources.ts";
import type { Stage } from "../../core/source/stage.ts";
import type { Module } from "../../core/tree/module.ts";

export interface LinkOptions {
  readonly resources: Resources;
  /** Keeps the functions that the entry point cannot reach. */
  readonly keepUncalled: boolean;
  /** Makes libraries: modules without an entry point, which export all their functions. */
  readonly makesLibrary?: boolean;
  /** Makes it an error to read an input that the stage before does not declare. */
  readonly validatesInterfaces?: boolean;
  /** Turns the inputs that are never read, and the outputs that feed nothing else, into plain globals. */
  readonly optimizesInterfaces?: boolean;
}

/** For a caller that shows the steps of linking. */
export interface LinkObserver {
  /** The diagnostics from here on concern this stage, until the next call. */
  beginStage(stage: Stage): void;
  /** Everything is checked and sized, and each unit's nodes still name that unit's own declarations. */
  checked(stages: readonly Module[]): void;
}

export interface SlotOptions {
  /** Gives a binding to each resource that has none. */
  readonly assignsBindings: boolean;
  /** Gives a location to each input, output and loose uniform that has none. */
  readonly assignsLocations: boolean;
  /** Leaves `t0`, `u0` and `b0` all at binding 0, as DXC does, and moves none. */
  readonly keepsCollisions?: boolean;
  /** Allows sets and bindings of any size. */
  readonly relaxedBindingLimits?: boolean;
}

/** Another compiler's way to give linked stages their slots. */
export type SlotRule = (stages: readonly Module[], diagnostics: Diagnostics) => void;
