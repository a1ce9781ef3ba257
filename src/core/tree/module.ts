// One compiled unit or, after linking, one whole stage.

import type { Sources } from "../source/sources.ts";
import { Stage } from "../source/stage.ts";
import type { Target } from "../source/target.ts";
import { Storage } from "../types/qualifier.ts";
import type { Member } from "../types/type.ts";
import { CONVENTIONS, type Conventions, type Language } from "./conventions.ts";
import type { DeclaredInterface } from "./interface.ts";
import { defaultModes, type Modes } from "./modes.ts";
import type { CallNode, FunctionNode, SequenceNode } from "./nodes.ts";
import { NO_QUIRKS, type Quirks } from "./quirks.ts";
import type { Variable } from "./symbols.ts";

/** "none" is desktop GLSL before 150. */
export type Profile = "none" | "core" | "compatibility" | "es";

/**
 * The coordinates that the source expects. OpenGL's depths run from -1 to 1, and its rows from the bottom, though a
 * fragment shader may ask for `gl_FragCoord` from the upper left. "vulkan" stands for all the other APIs.
 */
export type Coordinates = "vulkan" | "opengl" | "opengl-upper-left";

export interface ModuleHeader {
  readonly language: Language;
  readonly stage: Stage;
  readonly version: number;
  readonly profile: Profile;
  /** HLSL raises it to what the shader needs, unless it was given. */
  target: Target;
  /** Shared by all the units of one compile, so that positions stay apart when they are linked. */
  readonly sources: Sources;
  /** The name that the entry point has in the tree and in SPIR-V. */
  readonly entryPointName: string;
}

/** What HLSL's source says that only a host has use for. */
export interface HlslNotes {
  readonly semantics: Map<Variable | Member, string>;
  /** By buffer. */
  readonly counters: Map<Variable, Variable>;
}

export interface Module extends ModuleHeader {
  /** Function definitions and the initializers of globals, in source order. */
  items: (FunctionNode | SequenceNode)[];
  /** Every global variable in order of declaration, and the built-ins that were redeclared: the "linker objects". */
  globals: Variable[];
  /**
   * Present if the file has several entry points, and then one array for all their modules: every resource of the file,
   * in order of declaration. The modules share their variables, types, functions and initializers by identity, and
   * `items` and `globals` list only what the module's own entry point reaches, with its inputs and outputs.
   */
  sharedResources: readonly Variable[] | undefined;
  /** What glslang leaves out of its linker objects: some built-ins that the unit changed, and the blocks of references. */
  readonly unlistedGlobals: Variable[];
  /** The calls of user's functions in the initializers of globals. */
  readonly initializerCalls: CallNode[];
  /** The names of the inputs and outputs that the code mentions, built-in ones included. */
  readonly accessedInterface: Set<string>;
  /** The extensions that were ever turned on. */
  readonly extensions: Set<string>;
  readonly modes: Modes;
  /** Present if the module is to have them, for SPV_GOOGLE_hlsl_functionality1. */
  hlslNotes: HlslNotes | undefined;
  /** Whether anything is `precise`, so that linking need not look. */
  hasPrecise: boolean;
  /** A module without an entry point, whose functions are for other modules to call. Linking sets this, or a front end that found none. */
  isLibrary: boolean;
  coordinates: Coordinates;
  /** Whether `&&`, `||` and `?:` skip the operand that does not count. Before HLSL 2021 they do not. */
  shortCircuits: boolean;
  /** glslang's `--hlsl-offsets`: the members of `std140` and `std430` buffers are placed as HLSL does, where that is tighter. */
  hasHlslOffsets: boolean;
  readonly conventions: Conventions;
  quirks: Quirks;
  /** Whether it holds textures or samplers in ways that SPIR-V allows only once they are optimized away. */
  needsLegalization: boolean;
  /** What the source of HLSL declares, if reflection has asked for it. */
  declared?: DeclaredInterface;
  /** False if there was an error. The tree is then good for showing, and for nothing else. */
  isValid: boolean;
  /** False if an error ended the parse before the end of the text. */
  isComplete: boolean;
  /** It uses what an engine adds to its text, so the tree has gaps. */
  needsUnseenText: boolean;
}

export function emptyModule(header: ModuleHeader): Module {
  // After a spread, V8 would give each module a shape of its own, and every read of one would be slow.
  const { language, stage, version, profile, target, sources, entryPointName } = header;
  return {
    language,
    stage,
    version,
    profile,
    target,
    sources,
    entryPointName,
    items: [],
    globals: [],
    sharedResources: undefined,
    unlistedGlobals: [],
    initializerCalls: [],
    accessedInterface: new Set(),
    extensions: new Set(),
    modes: defaultModes(),
    hlslNotes: undefined,
    hasPrecise: false,
    shortCircuits: true,
    hasHlslOffsets: false,
    conventions: CONVENTIONS[language],
    quirks: NO_QUIRKS,
    needsLegalization: false,
    isLibrary: false,
    coordinates: "vulkan",
    isValid: true,
    isComplete: false,
    needsUnseenText: false,
  };
}

/** The ray payload or callable data at a location, whether it is the shader's own or the incoming one. */
export function payloadAt({ globals }: Module, own: Storage, location: number): Variable | undefined {
  const incoming = own === Storage.RayPayload ? Storage.IncomingRayPayload : Storage.IncomingCallableData;
  return globals.find(
    ({ qualifier: { storage, layout } }) => (storage === own || storage === incoming) && layout.location === location,
  );
}

/** Whether its invocations form quads, so that a lookup can choose its own level. */
export function hasQuads({ stage, modes }: Module): boolean {
  return stage === Stage.Fragment || modes.derivativeGroup !== undefined;
}
