// Sampling, fetching and gathering.

import { TextureFlag } from "../../../core/intrinsics/intrinsic.ts";
import { hasQuads } from "../../../core/tree/module.ts";
import type { IntrinsicNode } from "../../../core/tree/nodes.ts";
import { NodeKind } from "../../../core/tree/nodes.ts";
import { Basic } from "../../../core/types/basic.ts";
import {
  coordinateCount,
  Dimension,
  isArrayed,
  isMultisample,
  isShadow,
  SamplerFlag,
  type SamplerType,
} from "../../../core/types/sampler.ts";
import { type Id, NO_ID } from "../../../spirv/builder/words.ts";
import { Capability, ImageOperands, Op } from "../../../spirv/generated/enums.ts";
import { extract, narrow, widen } from "../code/composites.ts";
import type { Emitter } from "../state/emitter.ts";
import { markPrecision, precisionMarks } from "../state/marks.ts";
import { bareImage, OptionalOperands, samplerOf } from "./image-operands.ts";
import { emitArguments, resultType } from "./rule.ts";
import { emitOutput, type Output, unpair } from "./two-results.ts";

/** The arguments of a lookup, by what they mean. */
interface Lookup {
  readonly flags: TextureFlag;
  readonly sampler: SamplerType;
  image: Id;
  coordinates: Id;
  /** What a shadow lookup compares with. */
  reference: Id;
  /** What a gather without comparison collects. */
  component: Id;
  /** Where a sparse lookup puts the texel. */
  texel: Output | undefined;
  readonly optional: OptionalOperands;
}

export function emitLookup(e: Emitter, node: IntrinsicNode, flags: TextureFlag): Id {
  const { code } = e;
  const lookup = emitLookupArguments(e, node, flags);
  const { sampler, optional, texel } = lookup;
  if (flags & TextureFlag.Fetch) lookup.image = bareImage(e, lookup.image, node);
  if (isShadow(sampler) && lookup.reference === NO_ID) {
    const index = flags & TextureFlag.Projective ? 2 : e.typeOf(lookup.coordinates).count - 1;
    lookup.reference = extract(e, lookup.coordinates, index);
  }
  if (flags & TextureFlag.Gather && !isShadow(sampler)) lookup.component ||= e.constants.int(0);
  if (flags & TextureFlag.Projective) lookup.coordinates = withDivisorNext(e, lookup.coordinates, sampler);
  const wanted = resultType(e, node);
  if (needsBaseLevel(e, lookup)) optional.add(ImageOperands.Lod, e.constants.scalar(e.types.float(32), 0));

  const operands = [lookup.image, lookup.coordinates];
  if (lookup.reference || lookup.component) operands.push(lookup.reference || lookup.component);
  const op = opcodeOf(lookup);
  const marks = precisionMarks(node.precision);
  if (texel !== undefined) {
    e.builder.require(Capability.SparseResidency);
    const pair = e.types.pair(wanted, e.typeOf(texel.pointer).element);
    return unpair(
      e,
      markPrecision(e, code.imageValue(op, pair, operands, optional.literals, optional.ids), marks),
      texel,
      marks,
    );
  }
  // A comparison gives a scalar, which the functions of old GLSL return four times.
  const type = isShadow(sampler) && !(flags & TextureFlag.Gather) ? wanted.element : e.types.vector(wanted.element, 4);
  const result = markPrecision(e, code.imageValue(op, type, operands, optional.literals, optional.ids), marks);
  return type.count > 1 ? narrow(e, result, wanted) : widen(e, result, wanted.count, marks);
}

/** Every lookup has its arguments in this one order, and leaves out those that it has no use for. */
function emitLookupArguments(e: Emitter, node: IntrinsicNode, flags: TextureFlag): Lookup {
  const { args } = node;
  const given = samplerOf(e, node);
  // A texture that other lookups compare with can be fetched from too.
  const sampler =
    flags & (TextureFlag.Depth | TextureFlag.Fetch) ? { ...given, flags: given.flags & ~SamplerFlag.Shadow } : given;
  const optional = new OptionalOperands(e, sampler);
  optional.addMemory(e, node.args[0], ImageOperands.MakeTexelVisible);
  const texelIndex = flags & TextureFlag.Sparse ? texelArgument(node, sampler, flags) : args.length;
  const values = emitArguments(e, node, 0, texelIndex);
  const texel = texelIndex < args.length ? emitOutput(e, args[texelIndex]) : undefined;
  if (texel !== undefined) values.push(...emitArguments(e, node, texelIndex + 1));
  let at = 0;
  const next = (): Id => values[at++];
  const [image, coordinates] = [next(), next()];
  const reference = hasSeparateReference(node, sampler, flags) ? next() : NO_ID;
  if (flags & TextureFlag.Lod || (flags & TextureFlag.Fetch && hasLevels(sampler))) {
    optional.add(ImageOperands.Lod, next());
  }
  if (isMultisample(sampler)) optional.add(ImageOperands.Sample, next());
  if (flags & TextureFlag.Gradient) optional.add(ImageOperands.Grad, next(), next());
  if (flags & (TextureFlag.Offset | TextureFlag.Offsets)) addOffset(e, optional, flags, next());
  if (flags & TextureFlag.LodClamp) {
    e.builder.require(Capability.MinLod);
    optional.add(ImageOperands.MinLod, next());
  }
  const component = flags & TextureFlag.Gather && !isShadow(sampler) && at < values.length ? next() : NO_ID;
  // Without derivatives the level is 0, so a bias is the level. glslang gives both operands, which is invalid.
  const isBiased = hasDerivatives(e) || (flags & TextureFlag.Gather) !== 0;
  if (at < values.length && !omitsBias(node, sampler))
    optional.add(isBiased ? ImageOperands.Bias : ImageOperands.Lod, next());
  if (flags & TextureFlag.Gather && optional.has(ImageOperands.Bias | ImageOperands.Lod)) {
    e.require({ capabilities: [Capability.ImageGatherBiasLodAMD], extension: "SPV_AMD_texture_gather_bias_lod" });
  }
  return { flags, sampler, image, coordinates, reference, component, texel, optional };
}

/** glslang loses any bias of a lookup in a shadow cube array. We follow it only where the bias is zero. */
function omitsBias({ args }: IntrinsicNode, sampler: SamplerType): boolean {
  const bias = args[args.length - 1];
  return isShadowCubeArray(sampler) && bias.kind === NodeKind.Constant && bias.value[0] === 0;
}

function isShadowCubeArray(sampler: SamplerType): boolean {
  return isShadow(sampler) && sampler.dimension === Dimension.Cube && isArrayed(sampler);
}

/** Which argument of a sparse lookup takes the texel: the first after those that the flags and the type call for. */
function texelArgument(node: IntrinsicNode, sampler: SamplerType, flags: TextureFlag): number {
  const present = [
    hasSeparateReference(node, sampler, flags),
    flags & (TextureFlag.Lod | TextureFlag.Fetch) && (hasLevels(sampler) || isMultisample(sampler)),
    flags & (TextureFlag.Offset | TextureFlag.Offsets),
    flags & TextureFlag.LodClamp,
  ];
  return (flags & TextureFlag.Gradient ? 4 : 2) + present.filter(Boolean).length;
}

/** Otherwise the reference of a shadow lookup is one of the coordinates. */
function hasSeparateReference(node: IntrinsicNode, sampler: SamplerType, flags: TextureFlag): boolean {
  if (!isShadow(sampler)) return false;
  return isShadowCubeArray(sampler) || (flags & TextureFlag.Gather) !== 0 || node.args[1].type.basic === Basic.Float16;
}

function hasLevels(sampler: SamplerType): boolean {
  return sampler.dimension !== Dimension.Rect && sampler.dimension !== Dimension.Buffer && !isMultisample(sampler);
}

function addOffset(e: Emitter, optional: OptionalOperands, flags: TextureFlag, offset: Id): void {
  const isConstant = e.constants.isConstant(offset);
  const isSingle = (flags & TextureFlag.Offset) !== 0;
  if (!isSingle || !isConstant) e.builder.require(Capability.ImageGatherExtended);
  if (isSingle) optional.add(isConstant ? ImageOperands.ConstOffset : ImageOperands.Offset, offset);
  else
    optional.add(
      isConstant || e.module.quirks.marksGatherOffsetsConstant ? ImageOperands.ConstOffsets : ImageOperands.Offsets,
      offset,
    );
}

/** GLSL has the divisor last, and SPIR-V straight after the coordinates that are used. */
function withDivisorNext(e: Emitter, coordinates: Id, sampler: SamplerType): Id {
  const type = e.typeOf(coordinates);
  const used = coordinateCount(sampler);
  if (used === type.count - 1) return coordinates;
  return e.code.value(Op.CompositeInsert, type, [extract(e, coordinates, type.count - 1), coordinates], [used]);
}

/** Only invocations that form quads have derivatives to choose a level by. */
function hasDerivatives(e: Emitter): boolean {
  e.dependsOnStage = true;
  return hasQuads(e.module);
}

function needsBaseLevel(e: Emitter, { flags, optional }: Lookup): boolean {
  if (hasDerivatives(e) || flags & (TextureFlag.Fetch | TextureFlag.Gather)) return false;
  return !optional.has(ImageOperands.Lod | ImageOperands.Grad);
}

function opcodeOf({ flags, reference, optional, texel }: Lookup): Op {
  const isSparse = texel !== undefined;
  const compares = reference !== NO_ID;
  if (flags & TextureFlag.Fetch) return isSparse ? Op.ImageSparseFetch : Op.ImageFetch;
  if (flags & TextureFlag.Gather) {
    if (isSparse) return compares ? Op.ImageSparseDrefGather : Op.ImageSparseGather;
    return compares ? Op.ImageDrefGather : Op.ImageGather;
  }
  // Each run of eight opcodes counts in binary: projective, comparing, explicit level.
  const isExplicit = optional.has(ImageOperands.Lod | ImageOperands.Grad);
  const variant = (flags & TextureFlag.Projective ? 4 : 0) + (compares ? 2 : 0) + (isExplicit ? 1 : 0);
  return (isSparse ? Op.ImageSparseSampleImplicitLod : Op.ImageSampleImplicitLod) + variant;
}
