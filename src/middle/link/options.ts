// What the linker is told.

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

/** The kinds of resource that can be numbered apart. "uav" is what HLSL binds to `u` registers. */
export type ResourceKind =
  | "sampler"
  | "texture"
  | "combined-sampler"
  | "image"
  | "uniform-buffer"
  | "storage-buffer"
  | "uav"
  | "acceleration-structure";

/** Is added to the bindings of one kind of resource, and is where the automatic ones start. */
export interface BindingShift {
  readonly kind: ResourceKind;
  readonly amount: number;
  /** Left out, it holds in every stage. */
  readonly stage?: Stage;
  /** Left out, it holds in every set that has no shift of its own. */
  readonly set?: number;
}

export interface SlotOptions {
  /** Gives a binding to each resource that has none. */
  readonly assignsBindings: boolean;
  /** Gives a location to each input, output and loose uniform that has none. */
  readonly assignsLocations: boolean;
  /** Of two that apply equally, the later wins. */
  readonly shifts?: readonly BindingShift[];
  /** The descriptor set of resources that name none, where it is not 0. */
  readonly defaultSets?: ReadonlyMap<Stage, number>;
  /** Sorts resources into kinds as HLSL's registers do. */
  readonly usesHlslRegisters?: boolean;
  /** Gives each element of an array of resources a binding of its own, as WGSL needs. */
  readonly bindsElements?: boolean;
  /** Counts the bindings of each kind of resource apart, as OpenGL does. */
  readonly bindsPerKind?: boolean;
  /** Leaves `t0`, `u0` and `b0` all at binding 0, as DXC does, and moves none. */
  readonly keepsCollisions?: boolean;
  /** Allows sets and bindings of any size. */
  readonly relaxedBindingLimits?: boolean;
  /** The first automatic location of a loose uniform. */
  readonly uniformBase?: number;
  /** The locations of loose uniforms, by name. */
  readonly uniformLocations?: ReadonlyMap<string, number>;
  /**
   * Gives one name the same slot in every stage, and lets nothing overlap. Without it slots are as in glslang: each stage
   * is numbered alone, locations count from 0 over those that the source gives, and unreached resources get no binding.
   */
  readonly acrossStages?: boolean;
}
