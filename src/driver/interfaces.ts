// The parts that the driver is given: front ends, the optimizer, the reflector and back ends.
//
// The driver imports none of them. An entry module passes in those that it offers, so its bundle holds no others.

import type { Pipeline } from "../back/webgpu/pipeline.ts";
import type { Code } from "../core/source/codes.ts";
import type { Diagnostics, Severity } from "../core/source/diagnostics.ts";
import type { Language } from "../core/source/languages.ts";
import type { Position, Sources } from "../core/source/sources.ts";
import type { Stage } from "../core/source/stage.ts";
import type { Coordinates, Module } from "../core/tree/module.ts";
import type { GlslInput } from "../front/glsl/index.ts";
import type { HlslInput } from "../front/hlsl/index.ts";
import type { Preprocessor } from "../front/preprocess/preprocessor.ts";
import type { WgslInput } from "../front/wgsl/options.ts";
import type { DebugOptions } from "../middle/emit/state/options.ts";
import type { EmitParts } from "../middle/emit/state/parts.ts";
import type { IrModule } from "../middle/ir/module.ts";
import type { ProgramLayout } from "../middle/layout/model.ts";
import type { ParameterLayout } from "../middle/layout/parameters.ts";
import type { LayoutName } from "../middle/layout/rules.ts";
import type * as Link from "../middle/link/any-language.ts";
import type { Plan } from "../middle/opt/index.ts";
import type { Reflection } from "../middle/reflect/schema.ts";
import type { Additions } from "../middle/reflect/typescript/index.ts";
import type { Binary } from "../spirv/builder/positions.ts";

/** What the front end of each language is told. */
export interface FrontEndOptions {
  readonly glsl: GlslInput;
  readonly hlsl: HlslInput;
  readonly slang: HlslInput;
  readonly wgsl: WgslInput;
}

/** One source, and how to read it. */
export type Unit<Of extends Language = Language> = {
  [Each in Of]: {
    readonly language: Each;
    /** Empty for a source without a name. */
    readonly path: string;
    readonly content: string | Uint8Array;
    readonly options: FrontEndOptions[Each];
  };
}[Of];

export type HlslUnit = Unit<"hlsl" | "slang">;

/** HLSL and Slang have one front end, and the same options. */
export function isHlslUnit(unit: Unit): unit is HlslUnit {
  return unit.language === "hlsl" || unit.language === "slang";
}

export function hasSlangLayout(unit: Unit): boolean {
  return isHlslUnit(unit) && unit.options.hasSlangLayout === true;
}

type Reader<Options, Result> = (
  path: string,
  text: string,
  options: Options,
  sources: Sources,
  diagnostics: Diagnostics,
) => Result;

export interface FrontEnd<Options> {
  /**
   * Gives a module for each entry point, and at least one. They share variables and functions by identity.
   * It never throws: after an error the last module holds what could be made out.
   */
  readonly parse: Reader<Options, Module[]>;
  /** Finds the errors without making modules, where that is quicker and linking would find no more. */
  readonly check?: Reader<Options, void>;
  /** Sets up the preprocessor alone. A language that has none leaves it out. */
  readonly open?: Reader<Options, { readonly tokens: Preprocessor }>;
  /** In place of `open`, for a language whose preprocessed text must have no directive left, not even `#line`. */
  readonly expand?: Reader<Options, string | undefined>;
  /** Warns of code that is legal, and probably a mistake. */
  readonly lint?: (modules: readonly Module[], diagnostics: Diagnostics) => void;
  /** Its code is valid SPIR-V only once the optimizer has legalized it, and is tidied unless a goal is given. */
  readonly needsLegalizing: boolean;
}

/** A module as it was emitted or optimized. */
export interface Generated extends Binary {
  /** The graph that the optimizer wrote it from, which spares the verifier reading it again. */
  readonly ir?: IrModule;
}

export interface Optimizer {
  /** Reports what cannot be legalized, and then gives undefined. */
  optimize(plain: Binary, plan: Plan, diagnostics: Diagnostics): Generated | undefined;
}

/** Finds the compiler's own mistakes, and reports the first. */
export interface Verifier {
  verify(module: Generated, isForVulkan: boolean, diagnostics: Diagnostics): void;
  watchPasses(diagnostics: Diagnostics): Plan["afterPass"];
}

/** What the option `reflect` adds to a result that is `ok`. */
export interface Reflected {
  readonly reflection?: Reflection;
  readonly typescript?: string;
  /** The same module for a program that has no step to take types away, and its types. */
  readonly javascript?: string;
  readonly declarations?: string;
  /** If the output is WGSL. */
  readonly pipeline?: Pipeline;
}

/** The module for the host that is to be written beside the reflection, if any. */
export type ReflectForm = true | "ts" | "js";

/** What a back end tells the host of a program, beyond the reflection. */
export interface HostFacts {
  readonly pipeline: Pipeline;
  /** For the generated module. */
  additions(): Additions;
}

export interface Reflector {
  /** Before linking: places the parameters of units that all ask for Slang's rules. */
  layOut(modules: readonly Module[], units: readonly Unit[], diagnostics: Diagnostics): ParameterLayout | undefined;
  /** After linking: tells where the parameters are. */
  describe(modules: readonly Module[], layout: ParameterLayout | undefined): ProgramLayout;
  write(program: ProgramLayout, form: ReflectForm, host: HostFacts | undefined, diagnostics: Diagnostics): Reflected;
  /** In place of linking: lays out what HLSL declares by the named rules. Undefined if linking is to do it. */
  describeDeclared?(
    modules: readonly Module[],
    unit: Unit,
    layout: LayoutName | undefined,
    isOf2022: boolean,
    diagnostics: Diagnostics,
  ): ProgramLayout | undefined;
}

export interface Linker {
  readonly linkProgram: typeof Link.linkAnyProgram;
  /** Left out, the entry points of one file need no linking. */
  readonly linkEntryPoints?: typeof Link.linkEntryPoints;
  readonly assignSlots: typeof Link.assignAnySlots;
}

export interface Parts {
  /** Of the module that offers them, for a message about what it lacks. */
  readonly name: string;
  readonly frontEnds: { readonly [Each in Language]?: FrontEnd<FrontEndOptions[Each]> };
  /** A front end whose every module is a whole stage with all its slots, as WGSL's are, can do without. */
  readonly linker?: Linker;
  readonly emitter: EmitParts;
  readonly optimizer?: Optimizer;
  readonly verifier?: Verifier;
  readonly reflector?: Reflector;
  readonly minifier?: (text: string, language: "glsl" | "wgsl", kept: readonly string[]) => string;
  readonly debugWriter?: DebugOptions["writer"];
}

/** Something that a back end cannot say in its language, or can say only roughly. */
export interface Problem {
  readonly severity: Severity;
  readonly message: string;
  readonly hint: string | undefined;
  /** Of what it is about, in a module that was compiled here. */
  readonly position: Position;
  /** From its `OpLine`, in a module from elsewhere. */
  readonly place: { readonly file: string; readonly line: number; readonly column: number } | undefined;
}

/** Each back end adds what a host must know of the text, such as its bindings. */
export interface Text {
  readonly code: string;
}

export interface Translation<Output extends Text = Text> {
  /** Undefined if a problem is an error. */
  readonly output: Output | undefined;
  readonly problems: readonly Problem[];
}

/** Turns SPIR-V for Vulkan into text. It may be bundled apart from the driver, so only plain data crosses. */
export interface BackEnd<Name extends string = string, Output extends Text = Text> {
  /** Also the field of a result that holds the output. */
  readonly language: Name;
  /** Its problems are reported with this code. */
  readonly code: Code;
  /** Whether the language can ask where a draw starts, which Slang takes from `SV_VertexID` and `SV_InstanceID`. */
  readonly knowsDrawStart: boolean;
  /** Unused specialization constants stay: a host may set any that is reflected, and its API refuses an unknown one. */
  readonly keepsConstants?: boolean;
  /** The same back end, for source that expects other coordinates than Vulkan's. */
  adaptedTo?(coordinates: Coordinates): BackEnd<Name, Output>;
  /** Takes the stages of one program together, so that they agree on where their resources go. */
  translate(stages: readonly Binary[]): Translation<Output>[];
  /** Takes the text of each entry point. */
  describe?(program: ProgramLayout, texts: readonly (readonly [Stage, Output])[]): HostFacts;
}
