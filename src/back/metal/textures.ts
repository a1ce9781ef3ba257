// Textures, samplers and images: their declarations, and their member functions.

import { nameOf } from "../../middle/ir/annotations.ts";
import type { Instruction, Type } from "../../middle/ir/module.ts";
import { bitsIn, integerOf, isArray, partCount, pointeeOf, scalarOf, widthOf } from "../../middle/ir/types.ts";
import { Dim, Op } from "../../spirv/generated/enums.ts";
import {
  asTexel,
  comparesDepths,
  coordinatesOf,
  halfCount,
  halvesOf,
  handleTypeOf,
  leading,
  offsetAt,
  texelAs,
} from "../c-family/handles.ts";
import { derivative } from "../c-family/operations.ts";
import type { ResourceKind } from "../c-family/result.ts";
import { isZero } from "../structure/constants.ts";
import { accessOf, type Image, type ImageAccess, imageOf, splitCoordinates } from "../structure/images.ts";
import { Mark, originOf } from "../structure/survey.ts";
import {
  binary,
  call,
  type Expression,
  evaluation,
  literal,
  method,
  NOTHING,
  namedConstant,
  Region,
  range,
  swizzle,
  varying,
} from "../structure/tree.ts";
import { bind, repeatable, resultAs, use, useAs } from "../structure/values.ts";
import { bindResource } from "./buffers.ts";
import type { MetalWriter } from "./writer.ts";

/** Indexed by `Dim`. */
const DIMENSIONS = ["1d", "2d", "3d", "cube", "", "_buffer"];

function holdsDepths(w: MetalWriter, root: Instruction): boolean {
  const image = imageOf(handleTypeOf(root));
  return !image.isStorage && (image.isDepth || comparesDepths(w, root));
}

export function textureTypeName(w: MetalWriter, root: Instruction): string {
  const { scalar, dim, isArrayed, isMultisampled, isStorage } = imageOf(handleTypeOf(root));
  const shape = DIMENSIONS[dim] || w.omits(dim === Dim.SubpassData ? "subpass inputs" : "such textures");
  if (bitsIn(scalar) === 64) w.lacks("images of 64-bit integers");
  if (isStorage && isMultisampled) w.lacks("multisampled images");
  if (dim === Dim.Buffer) w.needs("texel buffers", "2.1");
  const isDepth = holdsDepths(w, root);
  if (isDepth && dim !== Dim._2D && dim !== Dim.Cube) w.refuse("Metal has depth textures only as 2D and cube textures");
  const [isRead, isWritten] = [w.survey.has(root, Mark.Read), w.survey.has(root, Mark.Written)];
  const access = isStorage ? `, access::${isWritten ? (isRead ? "read_write" : "write") : "read"}` : "";
  return `${isDepth ? "depth" : "texture"}${shape}${isMultisampled ? "_ms" : ""}${isArrayed ? "_array" : ""}<${w.typeName(scalar)}${access}>`;
}

export function declareHandle(w: MetalWriter, variable: Instruction): void {
  const whole = pointeeOf(variable.type);
  const type = handleTypeOf(variable);
  if (type.op === Op.TypeAccelerationStructureKHR) w.omits("ray queries");
  if (isArray(whole) && whole.args[0] !== type) w.lacks("arrays of arrays of textures or samplers");
  const declareHalf = (written: string, typeName: string, kind: ResourceKind): string => {
    const name = w.names.claim(written);
    const table = kind === "sampler" ? kind : "texture";
    const index = bindResource(w, variable, name, kind, table);
    const declared = whole === type ? typeName : `array<${typeName}, ${partCount(whole)}>`;
    w.entryParameters.push(`${declared} ${name} [[${table}(${index})]]`);
    w.pass(variable, name, whole === type ? `${declared} ${name}` : `thread const ${declared}& ${name}`);
    return name;
  };
  const written = nameOf(variable) || "resource";
  if (type.op === Op.TypeSampler) {
    w.handles.set(variable, { texture: "", sampler: declareHalf(written, "sampler", "sampler") });
    return;
  }
  const texture = declareHalf(
    written,
    textureTypeName(w, variable),
    imageOf(type).isStorage ? "storage-texture" : "texture",
  );
  w.handles.set(variable, {
    texture,
    sampler: halfCount(variable) === 2 ? declareHalf(`${written}_sampler`, "sampler", "sampler") : "",
  });
}

export function imageCode(w: MetalWriter, each: Instruction): Expression {
  const { op, args, type } = each;
  const access = accessOf(each);
  const { image, level, sample, offset } = access;
  const root = originOf(args[0]);
  const [texture, sampler] = halvesOf(w, w.handles, args[0]);
  if (op === Op.ImageFetch || op === Op.ImageRead || op === Op.ImageWrite) {
    const operands = texelOperands(w, image, args[1], offset);
    // A 1D texture has only one level.
    const which = sample ?? (image.dim === Dim._1D ? undefined : level);
    if (which !== undefined) operands.push(useAs(w, which, false));
    if (op !== Op.ImageWrite) {
      const texel = method(texture, "read", operands);
      return fromTexel(w, op === Op.ImageRead ? varying(texel, Region.Shared) : texel, root, type);
    }
    w.add(evaluation(method(texture, "write", [asTexel(w, args[2], image.scalar, 4), ...operands])));
    // Without it even this invocation may not read what it wrote.
    return w.survey.has(root, Mark.Read) ? method(texture, "fence", []) : NOTHING;
  }
  if (op <= Op.ImageDrefGather) return sampleCode(w, access, texture, sampler);
  if (op === Op.ImageQueryLod) {
    w.needs("way to ask which level a sample would use", "2.2");
    if (image.dim === Dim._1D) return use(w, w.factory.zero(type));
    const operands = [sampler, repeatable(w, leading(w, args[1], image.width), w.float(image.width))];
    const levels = ["clamped", "unclamped"].map((form) => method(texture, `calculate_${form}_lod`, operands));
    return derivative(w, w.construct(type, levels));
  }
  if (op < Op.ImageQuerySizeLod) w.lacks(op);
  if (op > Op.ImageQuerySize)
    return resultAs(
      w,
      method(texture, op === Op.ImageQueryLevels ? "get_num_mip_levels" : "get_num_samples", []),
      false,
      type,
    );
  const atLevel =
    op === Op.ImageQuerySizeLod && image.dim !== Dim._1D ? [repeatable(w, useAs(w, args[1], false), w.uint())] : [];
  const sizes = ["width", "height", "depth"]
    .slice(0, image.dim === Dim.Cube ? 2 : image.width)
    .map((name) => method(texture, `get_${name}`, atLevel));
  if (image.isArrayed) sizes.push(method(texture, "get_array_size", []));
  return sizes.length === 1
    ? resultAs(w, sizes[0], false, type)
    : resultAs(w, w.construct(w.uint(sizes.length), sizes), false, type);
}

/** A depth comes as a scalar. */
function fromTexel(w: MetalWriter, texel: Expression, root: Instruction, type: Type): Expression {
  const { scalar } = imageOf(handleTypeOf(root));
  if (!holdsDepths(w, root)) return texelAs(w, texel, scalar, type);
  const rest = ["0.0", "0.0", "1.0"].slice(0, widthOf(type) - 1).map(literal);
  return rest.length === 0 ? texel : w.construct(type, [texel, ...rest]);
}

/** The position, any face and any layer, as unsigned integers. */
function texelOperands(
  w: MetalWriter,
  image: Image,
  coordinates: Instruction,
  offset: Instruction | undefined,
): Expression[] {
  const isCube = image.dim === Dim.Cube;
  const width = isCube ? 2 : image.width;
  const type = w.uint(widthOf(coordinates.type));
  const given = scalarOf(coordinates.type) === w.uint() ? use(w, coordinates) : w.convert(type, use(w, coordinates));
  const [plain, last] = splitCoordinates(w, given, type, width);
  const position = offset ? binary(plain, "+", useAs(w, offset, false)) : plain;
  if (isCube && image.isArrayed) return [position, binary(last, "%", literal("6u")), binary(last, "/", literal("6u"))];
  return isCube || image.isArrayed ? [position, last] : [position];
}

/** An atomic operation on an `OpImageTexelPointer`. */
export function texelAtomic(
  w: MetalWriter,
  { args, type }: Instruction,
  name: string,
  value: Expression | undefined,
  hasResult: boolean,
): Expression {
  w.needs("atomics on images", "3.1");
  const [texture] = halvesOf(w, w.handles, args[0]);
  const operands = texelOperands(w, imageOf(handleTypeOf(args[0])), args[1], undefined);
  const result = varying(
    method(texture, name, value ? [...operands, w.splat(w.vectorOf(pointeeOf(type), 4), value)] : operands),
  );
  return hasResult ? swizzle(bind(w, result, w.vectorOf(pointeeOf(type), 4)), [0]) : result;
}

function sampleCode(w: MetalWriter, access: ImageAccess, texture: Expression, sampler: Expression): Expression {
  const { each, image, compares, gathers, bias, level, gradients, offset, minLevel } = access;
  const root = originOf(each.args[0]);
  const { position, layer, reference } = coordinatesOf(w, access);
  const operands = [sampler, position];
  if (layer !== undefined) operands.push(w.convert(w.uint(), call("max", [call("rint", [layer]), literal("0.0")])));
  if (reference !== undefined) operands.push(reference);
  if (gathers) return gatherCode(w, access, texture, operands, holdsDepths(w, root));
  // A 1D texture has only one level.
  if (image.dim === Dim._1D && offset !== undefined) w.refuse("Metal cannot sample a 1D texture with an offset");
  if (image.dim !== Dim._1D) {
    const isLevelZero = compares && (level ? isZero(level) : gradients.length > 0 && gradients.every(isZero));
    if (compares && !isLevelZero && (bias ?? level ?? gradients[0]))
      w.needs("way to choose the level of a comparison", "2.3");
    if (isLevelZero) operands.push(call("level", [literal(0)]));
    else if (gradients.length > 0)
      operands.push(
        call(
          `gradient${DIMENSIONS[image.dim]}`,
          gradients.map((operand) => use(w, operand)),
        ),
      );
    else if (bias ?? level) operands.push(call(bias ? "bias" : "level", [use(w, (bias ?? level) as Instruction)]));
    if (minLevel !== undefined) {
      w.needs("way to clamp the level of a sample", "2.2");
      operands.push(call("min_lod_clamp", [use(w, minLevel)]));
    }
    if (offset !== undefined) operands.push(useAs(w, offset, true));
  }
  const value = method(texture, compares ? "sample_compare" : "sample", operands);
  const texel = level === undefined && gradients.length === 0 ? derivative(w, value) : value;
  return compares ? texel : fromTexel(w, texel, root, each.type);
}

function gatherCode(
  w: MetalWriter,
  access: ImageAccess,
  texture: Expression,
  operands: Expression[],
  isDepth: boolean,
): Expression {
  const { each, image, compares, bias, level, offset, offsets } = access;
  if (bias !== undefined || level !== undefined) w.refuse("Metal can only gather from level 0");
  const index = isDepth ? 0 : (integerOf(each.args[2]) ?? w.refuse("Metal can only gather a constant component"));
  const component = index === 0 ? [] : [namedConstant(`component::${"xyzw"[index]}`)];
  const gather = (shift: Expression | undefined): Expression => {
    const shifts = shift ? [shift] : index > 0 && image.dim !== Dim.Cube ? [call("int2", [literal(0)])] : [];
    return method(texture, compares ? "gather_compare" : "gather", [...operands, ...shifts, ...component]);
  };
  if (offsets === undefined) return texelAs(w, gather(offset && useAs(w, offset, true)), image.scalar, each.type);
  // Each of four gathers has the texel at its offset last.
  const texels = range(4).map((i) => swizzle(gather(offsetAt(w, offsets, i)), [3]));
  return w.construct(each.type, texels);
}
