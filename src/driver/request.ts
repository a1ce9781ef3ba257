// What the driver is asked to do. The library and every command fill in this one form.

import type { Module } from "../core/tree/module.ts";
import type { DebugOptions, EmitOptions } from "../middle/emit/state/options.ts";
import type { LinkObserver, LinkOptions, SlotOptions, SlotRule } from "../middle/link/options.ts";
import type { BackEnd, ReflectForm, Unit } from "./interfaces.ts";

export interface Request {
  readonly units: readonly Unit[];
  /**
   * A program's units are linked with each other, and give a binary for each stage. Otherwise there is one unit, and
   * its entry points are linked apart and share one binary.
   */
  readonly isProgram: boolean;
  /** Warns of code that is legal, and probably a mistake. */
  readonly lints: boolean;
  /** Changes each module that has parsed without an error. */
  readonly transform?: ((module: Module) => void) | undefined;
  /** Left out, the work ends with parsing. */
  readonly linking?: Linking | undefined;
  /** Left out, the work ends with linking. */
  readonly generation?: Generation | undefined;
  /** Describes the parameters and, with "ts" or "js", writes a module for the host too. */
  readonly reflect?: ReflectForm | false | undefined;
  readonly observer?: Observer | undefined;
}

export interface Linking {
  readonly options: LinkOptions;
  /** Left out, no binding or location is assigned. */
  readonly slots: SlotOptions | SlotRule | undefined;
  /** Links even units that have errors. What the linker then reports may be no more than their consequence. */
  readonly isUnconditional?: boolean;
}

export interface Generation {
  readonly emit: Omit<EmitOptions, "debug">;
  readonly debug?: Debugging | undefined;
  readonly optimization: Optimization;
  /**
   * "all" mends whatever needs it, and refuses a module that its target does not allow. "by-language" legalizes only
   * the languages that always need it, as glslang does, and with "none" even those stay as they are emitted.
   */
  readonly legalizes: "all" | "by-language" | "none";
  /**
   * Whether the verifier checks the finished module and, with "passes", what each pass of the optimizer leaves too.
   * "by-language" checks the languages that are always legalized, whose graph is at hand.
   */
  readonly validates?: boolean | "passes" | "by-language" | undefined;
  readonly backEnd?: BackEnd | undefined;
  /** The language of the back end, if its text is to be minified. */
  readonly minifies?: "glsl" | "wgsl" | undefined;
}

export interface Debugging extends Pick<DebugOptions, "level" | "command"> {
  /** How a stage of so many units was compiled, as in "client vulkan100". */
  processes(stage: Module, unitCount: number): string[];
}

export const GOALS = ["performance", "size", "none"] as const;
export type Goal = (typeof GOALS)[number];

export interface Optimization {
  /** Left out, what must be legalized is tidied too, and other code is left alone. */
  readonly goal?: Goal | undefined;
  readonly stripDebug?: boolean | undefined;
  /** Keeps the resources that no code uses. */
  readonly keepsBindings?: boolean | undefined;
  /** Likewise the inputs of a stage. */
  readonly keepsInputs?: boolean | undefined;
}

/** For a command that prints, or adds to the work, as it goes. */
export interface Observer {
  parsed?(unit: Unit, modules: readonly Module[]): void;
  readonly linker?: LinkObserver;
  /** The stages have their slots. */
  linked?(stages: readonly Module[]): void;
}
