// The SPIR-V types of the tree's types.

import { Limit } from "../../../core/source/limits.ts";
import { isAmong, Stages } from "../../../core/source/stage.ts";
import { Basic, Domain, traits } from "../../../core/types/basic.ts";
import { withComponent } from "../../../core/types/extended.ts";
import { measure } from "../../../core/types/memory-layout.ts";
import type { Packing } from "../../../core/types/packing.ts";
import { Flag, isUniformOrBuffer, type Qualifier, Storage, TEMPORARY } from "../../../core/types/qualifier.ts";
import { typeName } from "../../../core/types/queries.ts";
import type { Operand, StructType } from "../../../core/types/type.ts";
import { type ArrayType, type NumericType, type Type, TypeKind, UNSIZED, withBasic } from "../../../core/types/type.ts";
import type { SpirvType } from "../../../spirv/builder/types.ts";
import type { Id } from "../../../spirv/builder/words.ts";
import { NO_WORDS } from "../../../spirv/builder/words.ts";
import { Capability, Decoration, Op } from "../../../spirv/generated/enums.ts";
import type { Needs } from "../../../spirv/needs.ts";
import type { Emitter } from "../state/emitter.ts";
import { requireDescriptorIndexing } from "../state/marks.ts";
import { encodedTypeOf, extendedTypeOf } from "./extended-types.ts";
import { referenceAhead, referentTypeOf } from "./references.ts";
import { samplerTypeOf } from "./sampler-types.ts";
import { storageClassOf } from "./storage.ts";
import { structTypeOf } from "./struct-types.ts";

/** The type of a value that is not in a buffer. */
export function valueType(e: Emitter, type: Type): SpirvType {
  let result = e.valueTypes.get(type);
  if (result === undefined) {
    result = laidOutType(e, type, TEMPORARY, undefined);
    // The length of an array may be computed anew each time.
    if (type.kind !== TypeKind.Array && type.kind !== TypeKind.Extended) e.valueTypes.set(type, result);
  }
  return result;
}

/** The type of a variable or parameter. */
export function declaredType(e: Emitter, type: Type, qualifier: Qualifier): SpirvType {
  return laidOutType(e, type, qualifier, type.basic === Basic.Block ? explicitPacking(qualifier) : undefined);
}

function explicitPacking({ storage, flags, layout: { packing } }: Qualifier): Packing | undefined {
  const isInMemory =
    storage === Storage.Uniform ||
    storage === Storage.Buffer ||
    storage === Storage.Shared ||
    (flags & Flag.PerTask) !== 0;
  return isInMemory && packing !== "shared" && packing !== "packed" ? packing : undefined;
}

/** With a packing, the type has offsets and strides. `endsBuffer` is for the last member of a buffer block. */
export function laidOutType(
  e: Emitter,
  type: Type,
  qualifier: Qualifier,
  packing: Packing | undefined,
  endsBuffer = false,
  isMember = false,
): SpirvType {
  e.debug?.usesType?.(type);
  switch (type.kind) {
    case TypeKind.Array:
      return arrayTypeOf(e, type, qualifier, packing, endsBuffer, isMember);
    case TypeKind.Struct:
      if (isBufferValue(e, type) && !isUniformOrBuffer(qualifier)) return bufferPointer(e, type, type.asBuffer);
      return structTypeOf(e, type, qualifier, packing);
    case TypeKind.Sampler: {
      const { format } = qualifier.layout;
      if (format !== undefined) return samplerTypeOf(e, type, format);
      const result = e.valueTypes.get(type) ?? samplerTypeOf(e, type, undefined);
      e.valueTypes.set(type, result);
      return result;
    }
    case TypeKind.Extended:
      return extendedTypeOf(e, packing && type.basic === Basic.Bool ? withComponent(type, Basic.Uint) : type);
    case TypeKind.Reference:
      if (!isMember) referentTypeOf(e, type);
      return referenceAhead(e, type).pointer;
    case TypeKind.Opaque:
      return opaqueTypeOf(e, type);
    default: {
      if (packing === undefined) return numericTypeOf(e, type);
      // A bool has no size, so memory holds an integer in its place.
      const stored = type.basic === Basic.Bool ? withBasic(type, packing === "c" ? Basic.Uint8 : Basic.Uint) : type;
      return e.parts.plainMatrices?.includes(e, stored, qualifier.flags)
        ? e.parts.plainMatrices.typeOf(e, stored, qualifier, packing)
        : numericTypeOf(e, stored);
    }
  }
}

/** HLSL can copy a buffer. What it copies is a pointer, which legalizing traces back to its global. */
export function isBufferValue({ module }: Emitter, type: Type): type is StructType & { asBuffer: Qualifier } {
  return type.kind === TypeKind.Struct && type.asBuffer !== undefined && module.conventions.copiesHandles;
}

function bufferPointer(e: Emitter, type: StructType, qualifier: Qualifier): SpirvType {
  return e.types.pointer(storageClassOf(e, type, qualifier), declaredType(e, type, qualifier));
}

export function scalarTypeOf(e: Emitter, basic: Basic): SpirvType {
  const { types } = e;
  const { domain, bits } = traits[basic];
  if (domain === Domain.Bool) return types.bool();
  return domain === Domain.Float
    ? (encodedTypeOf(e, basic) ?? types.float(bits))
    : types.integer(bits, domain === Domain.Signed);
}

/** A vector of `count` scalars, or for one the scalar itself. */
export function shaped(e: Emitter, scalar: SpirvType, count: number): SpirvType {
  return count === 1 ? scalar : e.types.vector(scalar, count);
}

function numericTypeOf(e: Emitter, type: NumericType): SpirvType {
  let result = e.valueTypes.get(type);
  if (result === undefined) {
    const scalar = scalarTypeOf(e, type.basic);
    if (type.kind !== TypeKind.Matrix) result = shaped(e, scalar, type.size);
    else if (e.parts.plainMatrices?.includes(e, type))
      result = e.parts.plainMatrices.typeOf(e, type, TEMPORARY, undefined);
    else result = e.types.matrix(e.types.vector(scalar, type.size), type.columns);
    e.valueTypes.set(type, result);
  }
  return result;
}

const RAY_QUERIES: Needs = { capabilities: [Capability.RayQueryKHR], extension: "SPV_KHR_ray_query" };

export function requireReordering(e: Emitter, isNv: boolean): void {
  e.builder.requireExtension(`SPV_${isNv ? "NV" : "EXT"}_shader_invocation_reorder`);
  e.builder.require(isNv ? Capability.ShaderInvocationReorderNV : Capability.ShaderInvocationReorderEXT);
}

function opaqueTypeOf(e: Emitter, type: Type): SpirvType {
  switch (type.basic) {
    case Basic.Void:
      return e.types.void();
    case Basic.AtomicUint:
      e.builder.require(Capability.AtomicStorage);
      return e.types.integer(32, false);
    case Basic.AccelerationStructure:
      if (
        !isAmong(e.module.stage, Stages.RayTracing) &&
        (!e.module.conventions.asksForExtensions || e.module.extensions.has("GL_EXT_ray_query"))
      )
        e.require(RAY_QUERIES);
      return e.types.other(Op.TypeAccelerationStructureKHR, NO_WORDS);
    case Basic.HitObjectNV:
    case Basic.HitObjectEXT:
      requireReordering(e, type.basic === Basic.HitObjectNV);
      return e.types.other(type.basic === Basic.HitObjectNV ? Op.TypeHitObjectNV : Op.TypeHitObjectEXT, NO_WORDS);
    case Basic.RayQuery:
      e.require(RAY_QUERIES);
      return e.types.other(Op.TypeRayQueryKHR, NO_WORDS);
    default:
      return e.unsupported(`SPIR-V has no type for '${typeName(type)}'`);
  }
}

function arrayTypeOf(
  e: Emitter,
  type: ArrayType,
  qualifier: Qualifier,
  packing: Packing | undefined,
  endsBuffer: boolean,
  isMember: boolean,
): SpirvType {
  const element = laidOutType(e, type.element, qualifier, packing, false, isMember);
  // Linking has sized the global arrays that were declared without a size, but not the local ones.
  const count =
    type.length.count ||
    (qualifier.storage === Storage.Temporary && packing === undefined ? type.length.implicitCount || 1 : UNSIZED);
  // The blocks of an array are separate buffers.
  const hasStride = packing !== undefined && type.basic !== Basic.Block;
  let result: SpirvType;
  if (count === UNSIZED) {
    if (!endsBuffer && !hasStride) requireDescriptorIndexing(e, Capability.RuntimeDescriptorArray);
    result = e.types.runtimeArray(element);
  } else {
    const length = lengthConstant(e, count, type.length.specialized);
    result = hasStride ? e.types.distinctArray(element, length, count) : e.types.array(element, length, count);
    result.isSpecialized = type.length.specialized !== undefined;
  }
  if (hasStride) {
    const { stride, size } = measure(type, packing, qualifier.layout.matrixOrder === "row_major");
    checkByteCount(e, size);
    result.steps = [stride];
    e.builder.annotations.decorate(result.id, Decoration.ArrayStride, stride);
  }
  return result;
}

export function lengthConstant(e: Emitter, count: number, specialized: Operand | undefined): Id {
  if (specialized === undefined) return e.constants.uint(count);
  // glslang computes it anew for each type, which makes two arrays of one length differ.
  const isShared = e.module.conventions.sharesSpecializedLengths;
  const length = (isShared && e.lengths.get(specialized)) || e.specialized(specialized);
  e.lengths.set(specialized, length);
  if (e.constants.isConstant(length)) return length;
  e.code.position = specialized.position;
  return e.unsupported("SPIR-V cannot compute this array length when it specializes the shader");
}

export function checkByteCount(e: Emitter, bytes: number): void {
  if (bytes >= Limit.TypeBytes) e.exceed("a type in a buffer must be smaller than 4 GiB");
}
