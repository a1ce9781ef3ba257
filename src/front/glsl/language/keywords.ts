// The keywords. A word can be a keyword, reserved or an ordinary name, depending on the version and the extensions.

import { Stages } from "../../../core/source/stage.ts";
import { Jump } from "../../../core/tree/nodes.ts";
import type { Layout } from "../../../core/types/layout.ts";
import { Flag, Memory, Precision, Storage } from "../../../core/types/qualifier.ts";
import {
  ACCELERATION_STRUCTURE,
  HIT_OBJECT_EXT,
  HIT_OBJECT_NV,
  RAY_QUERY,
  type Type,
} from "../../../core/types/type.ts";
import { Char } from "../../preprocess/characters.ts";
import { EVERY_VERSION, type Feature } from "./dialect.ts";
import * as esPack from "./es-pack.ts";
import type { Extension } from "./extensions.ts";
import * as features from "./features.ts";
import { ES_300, mayNameType, typeKeyword } from "./type-keywords.ts";

export enum Word {
  /** Not a keyword. */
  Name,
  /** Kept for the future, and an error wherever it stands. */
  Reserved,
  Type,
  Struct,
  True,
  False,
  If,
  Else,
  Switch,
  Case,
  Default,
  While,
  Do,
  For,
  Break,
  Continue,
  Return,
  /** Ends or demotes the invocation, as `discard` does. */
  Jump,
  Precision,
  // From here on they are qualifiers.
  Layout,
  Subroutine,
  /** Of GL_EXT_spirv_intrinsics. */
  Spirv,
  Qualifier,
}

/** What a qualifier keyword says. */
export interface QualifierMeaning {
  /** `in` and `out` are parameters' until they are seen to be global. */
  readonly storage?: Storage | "varying";
  readonly flag?: Flag;
  readonly memory?: Memory;
  readonly precision?: Precision;
  readonly heap?: Layout["heap"];
  /** Only allowed at global scope. */
  readonly isGlobal?: boolean;
}

export interface Keyword {
  readonly word: Word;
  /** Where it is a keyword; everywhere, if left out. */
  readonly available?: Feature;
  /** Where, not being available, it is an error and not an ordinary name. */
  readonly reserved?: Feature;
  /** Demanded where it is used. */
  readonly needs?: Feature;
  readonly type?: Type;
  readonly meaning?: QualifierMeaning;
  readonly jump?: Jump;
}

type Gates = Pick<Keyword, "available" | "reserved" | "needs">;

function qualifies(meaning: QualifierMeaning, gates?: Gates): Keyword {
  return { word: Word.Qualifier, meaning, ...gates };
}

const MODERN: Feature = { desktop: 130, es: 300 };
const LEGACY_STORAGE: Feature = { ...EVERY_VERSION, deprecated: 130, removedFromCore: 420, removedFromEs: 300 };
const IMAGE_ACCESS: Feature = { desktop: 420, es: 310, desktopExtensions: ["GL_ARB_shader_image_load_store"] };

function memory(flag: Memory, reserved = ES_300): Keyword {
  return qualifies({ memory: flag }, { available: IMAGE_ACCESS, reserved });
}

function precision(level: Precision): Keyword {
  return qualifies({ precision: level }, { available: features.precision });
}

function scopedMemory(flag: Memory, extension: Extension = "GL_KHR_memory_scope_semantics"): Keyword {
  return { ...memory(flag), needs: { extensions: [extension] } };
}

/** A keyword only while the extension is on, and then allowed only in some stages. */
function from(extension: Extension, stages: Stages, keyword: Keyword): Keyword {
  return { ...keyword, available: { extensions: [extension] }, needs: { ...EVERY_VERSION, stages } };
}

function stored(extension: Extension, stages: Stages, storage: Storage): Keyword {
  return from(extension, stages, qualifies({ storage, isGlobal: true }));
}

function flagged(extension: Extension, stages: Stages, flag: Flag): Keyword {
  return from(extension, stages, qualifies({ flag, isGlobal: true }));
}

function jumps(extension: Extension, stages: Stages, jump: Jump): Keyword {
  return from(extension, stages, { word: Word.Jump, jump });
}

function hitObjects(vendor: "EXT" | "NV", type: Type, storage: Storage): Record<string, Keyword> {
  const extension = `GL_${vendor}_shader_invocation_reorder` as const;
  return {
    [`hitObject${vendor}`]: from(extension, Stages.All, { word: Word.Type, type }),
    [`hitObjectAttribute${vendor}`]: stored(extension, Stages.RayGeneration | Stages.ClosestHit | Stages.Miss, storage),
  };
}

function heap(kind: Layout["heap"]): Keyword {
  return from(
    "GL_EXT_structured_descriptor_heap",
    Stages.All,
    qualifies({ storage: Storage.Buffer, isGlobal: true, heap: kind }),
  );
}

function rayStorage(vendor: "EXT" | "NV"): Record<string, Keyword> {
  const extension = `GL_${vendor}_ray_tracing` as const;
  // As in glslang, ray queries bring these words too.
  const extensions: Extension[] = vendor === "EXT" ? [extension, "GL_EXT_ray_query"] : [extension];
  const data = (stages: Stages, storage: Storage): Keyword => ({
    ...stored(extension, stages, storage),
    available: { extensions },
  });
  const hit = Stages.AnyHit | Stages.ClosestHit;
  const calling = Stages.RayGeneration | Stages.ClosestHit | Stages.Miss | Stages.Callable;
  return {
    [`rayPayload${vendor}`]: data(hit | Stages.Miss | Stages.RayGeneration, Storage.RayPayload),
    [`rayPayloadIn${vendor}`]: data(hit | Stages.Miss, Storage.IncomingRayPayload),
    [`hitAttribute${vendor}`]: data(hit | Stages.Intersection, Storage.HitAttribute),
    [`callableData${vendor}`]: data(calling, Storage.CallableData),
    [`callableDataIn${vendor}`]: data(Stages.Callable, Storage.IncomingCallableData),
  };
}

const table: Readonly<Record<string, Keyword>> = {
  struct: { word: Word.Struct },
  true: { word: Word.True },
  false: { word: Word.False },
  if: { word: Word.If },
  else: { word: Word.Else },
  switch: { word: Word.Switch, available: MODERN, reserved: EVERY_VERSION },
  case: { word: Word.Case },
  default: { word: Word.Default, available: MODERN, reserved: EVERY_VERSION },
  while: { word: Word.While },
  do: { word: Word.Do },
  for: { word: Word.For },
  break: { word: Word.Break },
  continue: { word: Word.Continue },
  return: { word: Word.Return },
  discard: { word: Word.Jump, jump: Jump.Discard, needs: features.discard },
  precision: { word: Word.Precision, available: features.precision },
  layout: {
    word: Word.Layout,
    available: {
      desktop: 140,
      es: 300,
      desktopExtensions: ["GL_ARB_shading_language_420pack", "GL_ARB_explicit_attrib_location"],
    },
  },

  const: qualifies({ storage: Storage.Const }),
  in: qualifies({ storage: Storage.ParameterIn }),
  out: qualifies({ storage: Storage.ParameterOut }),
  inout: qualifies({ storage: Storage.ParameterInOut }),
  attribute: qualifies(
    { storage: Storage.In, isGlobal: true },
    { needs: { ...LEGACY_STORAGE, stages: Stages.Vertex } },
  ),
  varying: qualifies({ storage: "varying", isGlobal: true }, { needs: LEGACY_STORAGE }),
  uniform: qualifies({ storage: Storage.Uniform, isGlobal: true }),
  buffer: qualifies({ storage: Storage.Buffer, isGlobal: true }, { available: features.bufferBlocks }),
  shared: qualifies(
    { storage: Storage.Shared, isGlobal: true },
    {
      available: { desktop: 140, es: 300 },
      needs: { desktop: 430, es: 310, desktopExtensions: ["GL_ARB_compute_shader"], stages: Stages.Workgroup },
    },
  ),

  invariant: qualifies({ flag: Flag.Invariant, isGlobal: true }, { available: { desktop: 120, es: 100 } }),
  precise: qualifies(
    { flag: Flag.Precise },
    {
      available: {
        desktop: 400,
        es: 320,
        desktopExtensions: ["GL_ARB_gpu_shader5", "GL_NV_gpu_shader5"],
        esExtensions: esPack.gpuShader5,
      },
      reserved: { es: 310 },
    },
  ),
  centroid: qualifies({ flag: Flag.Centroid, isGlobal: true }, { available: { desktop: 120, es: 300 } }),
  sample: qualifies(
    { flag: Flag.Sample, isGlobal: true },
    {
      available: {
        desktop: 400,
        es: 320,
        desktopExtensions: ["GL_ARB_gpu_shader5", "GL_NV_gpu_shader5"],
        esExtensions: ["GL_OES_shader_multisample_interpolation"],
      },
      reserved: ES_300,
    },
  ),
  patch: qualifies(
    { flag: Flag.Patch, isGlobal: true },
    {
      available: {
        desktop: 400,
        es: 320,
        desktopExtensions: ["GL_ARB_tessellation_shader"],
        esExtensions: esPack.tessellation,
      },
      reserved: ES_300,
      needs: { ...EVERY_VERSION, stages: Stages.Tessellation },
    },
  ),
  smooth: qualifies({ flag: Flag.Smooth, isGlobal: true }, { available: MODERN }),
  flat: qualifies({ flag: Flag.Flat, isGlobal: true }, { available: MODERN, reserved: { es: 100 } }),
  noperspective: qualifies(
    { flag: Flag.NoPerspective, isGlobal: true },
    { available: { desktop: 130, esExtensions: ["GL_NV_shader_noperspective_interpolation"] }, reserved: ES_300 },
  ),

  coherent: memory(Memory.Coherent),
  volatile: memory(Memory.Volatile, EVERY_VERSION),
  restrict: memory(Memory.Restrict),
  readonly: memory(Memory.ReadOnly),
  writeonly: memory(Memory.WriteOnly),

  lowp: precision(Precision.Low),
  mediump: precision(Precision.Medium),
  highp: precision(Precision.High),

  subroutine: { word: Word.Subroutine, available: { desktop: 400 }, reserved: ES_300 },
  packed: { word: Word.Reserved, available: { ...EVERY_VERSION, removedFromCore: 140, removedFromEs: 300 } },
  resource: { word: Word.Reserved, available: { desktop: 420, es: 300 } },
  superp: { word: Word.Reserved, available: features.precision },

  devicecoherent: scopedMemory(Memory.DeviceCoherent),
  queuefamilycoherent: scopedMemory(Memory.QueueFamilyCoherent),
  workgroupcoherent: scopedMemory(Memory.WorkgroupCoherent),
  subgroupcoherent: scopedMemory(Memory.SubgroupCoherent),
  shadercallcoherent: scopedMemory(Memory.ShaderCallCoherent, "GL_EXT_ray_tracing"),
  nonprivate: scopedMemory(Memory.NonPrivate),
  nontemporal: from("GL_EXT_nontemporal_keyword", Stages.All, memory(Memory.Nontemporal)),
  nonuniformEXT: from("GL_EXT_nonuniform_qualifier", Stages.All, qualifies({ flag: Flag.NonUniform })),
  __explicitInterpAMD: flagged("GL_AMD_shader_explicit_vertex_parameter", Stages.All, Flag.ExplicitInterpolation),
  pervertexEXT: flagged("GL_EXT_fragment_shader_barycentric", Stages.All, Flag.PerVertexEXT),
  pervertexNV: flagged("GL_NV_fragment_shader_barycentric", Stages.All, Flag.PerVertexNV),
  perprimitiveEXT: flagged("GL_EXT_mesh_shader", Stages.Mesh | Stages.Fragment, Flag.PerPrimitive),
  perprimitiveNV: flagged("GL_NV_mesh_shader", Stages.Mesh | Stages.Fragment, Flag.PerPrimitive),
  perviewNV: flagged("GL_NV_mesh_shader", Stages.Mesh, Flag.PerView),
  taskNV: flagged("GL_NV_mesh_shader", Stages.Task | Stages.Mesh, Flag.PerTask),
  taskPayloadSharedEXT: stored("GL_EXT_mesh_shader", Stages.Task | Stages.Mesh, Storage.TaskPayload),
  tileImageEXT: stored("GL_EXT_shader_tile_image", Stages.Fragment, Storage.TileImage),
  ...hitObjects("EXT", HIT_OBJECT_EXT, Storage.HitObjectAttributeEXT),
  ...hitObjects("NV", HIT_OBJECT_NV, Storage.HitObjectAttributeNV),
  resourceheap: heap("resources"),
  samplerheap: heap("samplers"),
  ...rayStorage("EXT"),
  ...rayStorage("NV"),
  demote: jumps("GL_EXT_demote_to_helper_invocation", Stages.Fragment, Jump.Demote),
  terminateInvocation: jumps("GL_EXT_terminate_invocation", Stages.Fragment, Jump.TerminateInvocation),
  terminateRayEXT: jumps("GL_EXT_ray_tracing", Stages.AnyHit, Jump.TerminateRay),
  ignoreIntersectionEXT: jumps("GL_EXT_ray_tracing", Stages.AnyHit, Jump.IgnoreIntersection),
  accelerationStructureNV: from("GL_NV_ray_tracing", Stages.All, { word: Word.Type, type: ACCELERATION_STRUCTURE }),
  accelerationStructureEXT: {
    word: Word.Type,
    type: ACCELERATION_STRUCTURE,
    available: features.accelerationStructures,
  },
  rayQueryEXT: from("GL_EXT_ray_query", Stages.All, { word: Word.Type, type: RAY_QUERY }),
};

const ALWAYS_RESERVED =
  `active asm cast class common enum extern external filter fixed fvec2 fvec3 fvec4 goto half hvec2 hvec3 hvec4 inline
  input interface long namespace noinline output partition public sampler3DRect short sizeof static template this
  typedef union unsigned using`.split(/\s+/);

/** The rows of the keywords met so far, all of one shape. A name keeps its index here; that of any other name is 0. */
export const keywords: Keyword[] = [uniformShape({ word: Word.Name })];
const indices = new Map<string, number>();

/** By first character, a bit for each length that a listed word has. It spares most names the cost of being hashed. */
let listedLengths: Int32Array | undefined;

/** All but the names of types. */
export function keywordNames(): string[] {
  return Object.keys(table);
}

export function classify(text: string): number {
  const first = text.charCodeAt(0);
  if (first < Char.Underscore) return 0;
  listedLengths ??= listWords();
  const mayBeListed = (listedLengths[first] & (1 << text.length)) !== 0;
  if (!mayBeListed && !mayNameType(text) && !text.startsWith("spirv_")) return 0;
  const known = indices.get(text);
  if (known !== undefined && known !== UNNUMBERED) return known;
  const row = known === undefined ? otherKeyword(text) : (table[text] ?? { word: Word.Reserved });
  if (row === undefined) return 0;
  indices.set(text, keywords.length);
  return keywords.push(uniformShape(row)) - 1;
}

const UNNUMBERED = 0;

function listWords(): Int32Array {
  const lengths = new Int32Array(Char.FirstNonAscii);
  for (const word of [...keywordNames(), ...ALWAYS_RESERVED]) {
    indices.set(word, UNNUMBERED);
    lengths[word.charCodeAt(0)] |= 1 << word.length;
  }
  return lengths;
}

const SPIRV_WORDS =
  /^spirv_(instruction|execution_mode(_id)?|decorate(_id|_string)?|storage_class|by_reference|literal)$/;

function otherKeyword(text: string): Keyword | undefined {
  if (text.startsWith("spirv_") && SPIRV_WORDS.test(text))
    return { word: Word.Spirv, available: { extensions: ["GL_EXT_spirv_intrinsics"] } };
  const row = typeKeyword(text);
  return row && { word: Word.Type, ...row };
}

function uniformShape({ jump, word, available, reserved, needs, type, meaning }: Keyword): Keyword {
  return { jump, word, available, reserved, needs, type, meaning };
}
