// Qualifiers: where a value lives, how it is interpolated and accessed, and how it is laid out.
// They are immutable and freely shared. Precision is not among them, since it changes from node to node.

import type { BuiltInName } from "./built-ins.ts";
import { changeLayout, type Layout, NO_LAYOUT } from "./layout.ts";

export enum Precision {
  None,
  Low,
  Medium,
  High,
}

export enum Storage {
  Temporary,
  Global,
  /** Known when compiling or, with `Flag.SpecConstant`, when specializing. */
  Const,
  /** An input of the stage. */
  In,
  /** An output of the stage. */
  Out,
  Uniform,
  Buffer,
  Shared,
  /** What a task shader hands to the mesh shaders that it starts. */
  TaskPayload,
  RayPayload,
  IncomingRayPayload,
  CallableData,
  IncomingCallableData,
  HitAttribute,
  HitObjectAttributeNV,
  HitObjectAttributeEXT,
  /** A colour attachment that a fragment shader reads where it is. */
  TileImage,
  ParameterIn,
  ParameterOut,
  ParameterInOut,
  /** A `const` parameter, or a `const` local whose value is not known until it runs. */
  ReadOnly,
}

export enum Flag {
  None = 0,
  Invariant = 1 << 0,
  Precise = 1 << 1,
  Centroid = 1 << 2,
  Sample = 1 << 3,
  Patch = 1 << 4,
  Smooth = 1 << 5,
  Flat = 1 << 6,
  NoPerspective = 1 << 7,
  SpecConstant = 1 << 8,
  NonUniform = 1 << 9,
  /** glslang's tree shows this built-in's storage under a name of its own: `gl_Position` in place of `out`. */
  OwnStorageName = 1 << 10,
  /** A block that the front end made of loose uniforms. Linking gives it the members that other units gathered. */
  Gathered = 1 << 11,
  /** Of the outputs of the mesh stage. */
  PerPrimitive = 1 << 12,
  PerView = 1 << 13,
  /** The block that GL_NV_mesh_shader passes from the task stage to the mesh stage. */
  PerTask = 1 << 14,
  /** Inputs of the fragment stage that keep the value of each vertex. */
  PerVertexEXT = 1 << 15,
  PerVertexNV = 1 << 16,
  ExplicitInterpolation = 1 << 17,
  /** Declared with the initializer `{}`. */
  NullInitialized = 1 << 18,
  /** For the emitter: another member lies in the padding after the matrix that ends this one. */
  Unpadded = 1 << 19,
  PerVertex = PerVertexEXT | PerVertexNV,
  Auxiliary = Centroid | Sample | Patch,
  Interpolation = Smooth | Flat | NoPerspective | ExplicitInterpolation,
}

export enum Memory {
  None = 0,
  Coherent = 1 << 0,
  Volatile = 1 << 1,
  Restrict = 1 << 2,
  ReadOnly = 1 << 3,
  WriteOnly = 1 << 4,
  DeviceCoherent = 1 << 5,
  QueueFamilyCoherent = 1 << 6,
  WorkgroupCoherent = 1 << 7,
  SubgroupCoherent = 1 << 8,
  ShaderCallCoherent = 1 << 9,
  NonPrivate = 1 << 10,
  Nontemporal = 1 << 11,
  AnyCoherent = Coherent |
    DeviceCoherent |
    QueueFamilyCoherent |
    WorkgroupCoherent |
    SubgroupCoherent |
    ShaderCallCoherent,
}

export interface Qualifier {
  readonly storage: Storage;
  readonly flags: Flag;
  readonly memory: Memory;
  readonly builtIn: BuiltInName | undefined;
  readonly layout: Layout;
}

export function qualifier(
  storage: Storage,
  flags: Flag = Flag.None,
  memory: Memory = Memory.None,
  builtIn: BuiltInName | undefined = undefined,
  layout: Layout = NO_LAYOUT,
): Qualifier {
  return { storage, flags, memory, builtIn, layout };
}

export const TEMPORARY = qualifier(Storage.Temporary);
export const GLOBAL = qualifier(Storage.Global);
export const CONST = qualifier(Storage.Const);
export const SPEC_CONST = qualifier(Storage.Const, Flag.SpecConstant);
export const PARAMETER_IN = qualifier(Storage.ParameterIn);

export function withStorage(base: Qualifier, storage: Storage): Qualifier {
  return storage === base.storage ? base : qualifier(storage, base.flags, base.memory, base.builtIn, base.layout);
}

/** Replaces the flags. */
export function withFlags(base: Qualifier, flags: Flag): Qualifier {
  return flags === base.flags ? base : qualifier(base.storage, flags, base.memory, base.builtIn, base.layout);
}

/** Replaces the memory qualifiers. */
export function withMemory(base: Qualifier, memory: Memory): Qualifier {
  return memory === base.memory ? base : qualifier(base.storage, base.flags, memory, base.builtIn, base.layout);
}

/** Replaces the given fields of the layout. */
export function withLayout(base: Qualifier, changes: Partial<Layout>): Qualifier {
  return replaceLayout(base, changeLayout(base.layout, changes));
}

export function replaceLayout(base: Qualifier, layout: Layout): Qualifier {
  return layout === base.layout ? base : qualifier(base.storage, base.flags, base.memory, base.builtIn, layout);
}

export function hasFlag({ flags }: Qualifier, anyOf: Flag): boolean {
  return (flags & anyOf) !== 0;
}

export function isSpecConstant({ flags }: Qualifier): boolean {
  return (flags & Flag.SpecConstant) !== 0;
}

export function isStageInterface({ storage }: Qualifier): boolean {
  return storage === Storage.In || storage === Storage.Out;
}

export function isUniformOrBuffer({ storage }: Qualifier): boolean {
  return storage === Storage.Uniform || storage === Storage.Buffer;
}

/** Whether it is data that the ray tracing stages pass to one another. */
export function isRayData({ storage }: Qualifier): boolean {
  return storage >= Storage.RayPayload && storage <= Storage.HitObjectAttributeEXT;
}

export function isOutputParameter({ storage }: Qualifier): boolean {
  return storage === Storage.ParameterOut || storage === Storage.ParameterInOut;
}

/** The storage as GLSL spells it. */
export const storageNames: Readonly<Record<Storage, string>> = {
  [Storage.Temporary]: "local",
  [Storage.Global]: "global",
  [Storage.Const]: "const",
  [Storage.In]: "in",
  [Storage.Out]: "out",
  [Storage.Uniform]: "uniform",
  [Storage.Buffer]: "buffer",
  [Storage.Shared]: "shared",
  [Storage.TaskPayload]: "taskPayloadSharedEXT",
  [Storage.RayPayload]: "rayPayloadEXT",
  [Storage.IncomingRayPayload]: "rayPayloadInEXT",
  [Storage.CallableData]: "callableDataEXT",
  [Storage.IncomingCallableData]: "callableDataInEXT",
  [Storage.HitAttribute]: "hitAttributeEXT",
  [Storage.HitObjectAttributeNV]: "hitObjectAttributeNV",
  [Storage.HitObjectAttributeEXT]: "hitObjectAttributeEXT",
  [Storage.TileImage]: "tileImageEXT",
  [Storage.ParameterIn]: "in",
  [Storage.ParameterOut]: "out",
  [Storage.ParameterInOut]: "inout",
  [Storage.ReadOnly]: "const",
};
