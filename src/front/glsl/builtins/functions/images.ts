// Images: GLSL 4.60, 8.12, with the extensions for levels, sparse images and more atomic operations.

import type { Parameter } from "../../../../core/tree/symbols.ts";
import { Basic, isIntegral } from "../../../../core/types/basic.ts";
import { Flag, Memory, Precision, qualifier, Storage } from "../../../../core/types/qualifier.ts";
import { Dimension, isMultisample, SamplerForm, type SamplerType } from "../../../../core/types/sampler.ts";
import { INT, scalarType, type Type, VOID, vectorType } from "../../../../core/types/type.ts";
import type { Dialect, Feature } from "../../language/dialect.ts";
import { desktopCore, esCore, extension, since } from "../versions.ts";
import { precisionNamed } from "../words.ts";
import { type Family, type Overloads, type Prototype, WITH_INTEGERS } from "./family.ts";
import { COMPARISON_SCOPE_OPERANDS, SCOPE_OPERANDS } from "./memory.ts";
import {
  addressSize,
  extentType,
  hasLevels,
  highInEs,
  input,
  numbers,
  output,
  prototype,
  samplersIn,
  texelType,
} from "./samplers.ts";
import { ANY_MEMORY } from "./signatures.ts";

type Derivation = (image: SamplerType, dialect: Dialect) => Prototype[];

function forImages(derive: Derivation, where: Feature, needs?: Feature, intrinsic?: string): Overloads {
  const signatures = (dialect: Dialect): Prototype[] =>
    samplersIn(dialect, SamplerForm.Image).flatMap((image) => derive(image, dialect));
  return { signatures, where, needs, intrinsic };
}

/** `allowed` is the restrictions that the argument may have. */
function imageParameter(image: SamplerType, allowed: Memory): Parameter {
  const memory = ANY_MEMORY | allowed;
  return { type: image, qualifier: qualifier(Storage.ParameterIn, Flag.None, memory), precision: Precision.None };
}

/** The image, the coordinates and perhaps the sample. The faces of a cube array count as its layers. */
function texelAddress(image: SamplerType, allowed: Memory): Parameter[] {
  const address = [imageParameter(image, allowed), numbers(Basic.Int, Math.min(addressSize(image), 3))];
  return isMultisample(image) ? [...address, input(INT)] : address;
}

function canBeSparse({ dimension }: SamplerType): boolean {
  return dimension !== Dimension.D1 && dimension !== Dimension.Buffer;
}

export function imageFunctions(): Family {
  const untouched = Memory.ReadOnly | Memory.WriteOnly;
  const byLevel = extension("GL_AMD_shader_image_load_store_lod");
  const reading = (image: SamplerType, ...rest: Parameter[]): Parameter[] => [
    ...texelAddress(image, Memory.ReadOnly),
    ...rest,
  ];
  const store = (image: SamplerType, ...level: Parameter[]): Prototype[] => [
    prototype(VOID, [...texelAddress(image, Memory.WriteOnly), ...level, input(texelType(image))]),
  ];
  const sparseLoad = (image: SamplerType, ...level: Parameter[]): Prototype[] =>
    canBeSparse(image) ? [prototype(INT, reading(image, ...level, output(texelType(image))))] : [];
  const atLevel = (intrinsic: string, derive: (image: SamplerType, level: Parameter) => Prototype[]): Overloads =>
    forImages((image) => (hasLevels(image) ? derive(image, input(INT)) : []), since(450), byLevel, intrinsic);
  return {
    imageSize: forImages(
      (image, dialect) => [prototype(extentType(image), [imageParameter(image, untouched)], highInEs(dialect))],
      since(420, 310),
      desktopCore(430, "GL_ARB_shader_image_size"),
    ),
    imageSamples: forImages(
      (image) => (isMultisample(image) ? [prototype(INT, [imageParameter(image, untouched)])] : []),
      since(430),
    ),
    imageLoad: forImages(
      (image, dialect) => [prototype(texelType(image), reading(image), highInEs(dialect))],
      WITH_INTEGERS,
    ),
    imageStore: forImages((image) => store(image), WITH_INTEGERS),
    sparseImageLoadARB: forImages(
      (image) => sparseLoad(image),
      since(450),
      extension("GL_ARB_sparse_texture2"),
      "sparseImageLoad",
    ),
    imageLoadLodAMD: atLevel("imageLoadLod", (image, level) => [prototype(texelType(image), reading(image, level))]),
    imageStoreLodAMD: atLevel("imageStoreLod", store),
    sparseImageLoadLodAMD: atLevel("sparseImageLoadLod", sparseLoad),
    ...atomicFunctions(),
  };
}

function atomicFunctions(): Family {
  const where = since(130, 310);
  const needs = esCore(320, "GL_OES_shader_image_atomic");
  const floats = since(450);
  const modifying = (withFloats?: Feature, operands = 1, scope = SCOPE_OPERANDS): Overloads =>
    forImages(
      (image, dialect) =>
        atomicTypes(image, dialect, withFloats).flatMap((type) => {
          const parameters = [...texelAddress(image, Memory.None), ...new Array(operands).fill(datum(type, dialect))];
          const isScopable = type.size === 1 && (isIntegral(type.basic) || dialect.has(floats));
          const forms = isScopable ? [parameters, [...parameters, ...integers(scope)]] : [parameters];
          return forms.map((form) => prototype(type, form, datum(type, dialect).precision));
        }),
      where,
      needs,
    );
  const accessing = (derive: (image: SamplerType, type: Type, dialect: Dialect) => Prototype): Overloads =>
    forImages((image, dialect) => {
      const isAtomic = isIntegral(image.sampled) || dialect.has(floats);
      return isAtomic
        ? [derive(image, scalarType(isIntegral(image.sampled) ? image.sampled : Basic.Float), dialect)]
        : [];
    }, where);
  const scope = integers(SCOPE_OPERANDS);
  return {
    imageAtomicAdd: modifying(floats),
    imageAtomicMin: modifying(floats),
    imageAtomicMax: modifying(floats),
    imageAtomicExchange: modifying(since(450, 310)),
    imageAtomicAnd: modifying(),
    imageAtomicOr: modifying(),
    imageAtomicXor: modifying(),
    imageAtomicCompSwap: modifying(undefined, 2, COMPARISON_SCOPE_OPERANDS),
    imageAtomicLoad: accessing((image, type, dialect) =>
      prototype(type, [...texelAddress(image, Memory.ReadOnly), ...scope], datum(type, dialect).precision),
    ),
    imageAtomicStore: accessing((image, type, dialect) =>
      prototype(VOID, [...texelAddress(image, Memory.WriteOnly), datum(type, dialect), ...scope]),
    ),
  };
}

/** What an atomic operation on the image may work on. */
function atomicTypes({ sampled }: SamplerType, dialect: Dialect, withFloats: Feature | undefined): Type[] {
  if (isIntegral(sampled)) return [scalarType(sampled)];
  if (withFloats === undefined) return [];
  const halves = dialect.has(since(430)) ? [vectorType(Basic.Float16, 2), vectorType(Basic.Float16, 4)] : [];
  return dialect.has(withFloats) ? [scalarType(Basic.Float), ...halves] : halves;
}

function datum(type: Type, dialect: Dialect): Parameter {
  return input(type, precisionNamed(isIntegral(type.basic) ? "highp" : undefined, dialect));
}

function integers(count: number): Parameter[] {
  return new Array(count).fill(input(INT));
}
