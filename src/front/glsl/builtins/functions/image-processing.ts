// Vendors' functions on textures that the flags of a lookup do not describe.

import { DEFAULT_RESOURCES } from "../../../../core/source/resources.ts";
import { Stages } from "../../../../core/source/stage.ts";
import { SymbolKind } from "../../../../core/tree/symbols.ts";
import { BOOL, FLOAT, INT } from "../../../../core/types/type.ts";
import type { Dialect, Feature } from "../../language/dialect.ts";
import { BuiltInVariables } from "../variables/index.ts";
import { extension, since } from "../versions.ts";
import { typeNamed } from "../words.ts";
import type { Family, Overloads, Prototype } from "./family.ts";
import { input, output, prototype } from "./samplers.ts";

export function imageProcessingFunctions(): Family {
  return { ...fragmentMasks(), ...filters(), ...patternGathers(), ...footprints() };
}

/** One signature for each type of texel, with `g` standing for its prefix. */
function forTexels(...signatures: string[]): string {
  return ["", "i", "u"].flatMap((prefix) => signatures.map((text) => text.replace(/\bg/g, prefix))).join(" | ");
}

function fragmentMasks(): Family {
  const needs = extension("GL_AMD_shader_fragment_mask");
  const inSubpass: Feature = { desktop: 450, stages: Stages.Fragment, target: "vulkan" };
  const overloads = (intrinsic: string, result: string, rest: string): Overloads[] => [
    {
      signatures: forTexels(`${result}(gsampler2DMS, ivec2${rest})`, `${result}(gsampler2DMSArray, ivec3${rest})`),
      where: since(450),
      needs,
      intrinsic,
    },
    { signatures: forTexels(`${result}(gsubpassInputMS${rest})`), where: inSubpass, needs, intrinsic },
  ];
  return {
    fragmentMaskFetchAMD: overloads("fragmentMaskFetch", "uint", ""),
    fragmentFetchAMD: overloads("fragmentFetch", "gvec4", ", uint"),
  };
}

function filters(): Family {
  const where = since(140, 310);
  const needs = extension("GL_QCOM_image_processing");
  const match = { signatures: "vec4(sampler2D, uvec2, sampler2D, uvec2, uvec2)", where, needs };
  const laterMatch = { ...match, needs: extension("GL_QCOM_image_processing2") };
  return {
    textureWeightedQCOM: {
      signatures: "vec4(sampler2D, vec2, sampler2DArray) | vec4(sampler2D, vec2, sampler1DArray)",
      where,
      needs,
    },
    textureBoxFilterQCOM: { signatures: "vec4(sampler2D, vec2, vec2)", where, needs },
    textureBlockMatchSADQCOM: match,
    textureBlockMatchSSDQCOM: match,
    textureBlockMatchWindowSADQCOM: laterMatch,
    textureBlockMatchWindowSSDQCOM: laterMatch,
    textureBlockMatchGatherSADQCOM: laterMatch,
    textureBlockMatchGatherSSDQCOM: laterMatch,
  };
}

function patternGathers(): Family {
  const gather = (offset: string): Overloads => ({
    signatures: forTexels(
      ...["gsampler2D, vec2", "gsampler2DArray, vec3"].flatMap((address) => [
        `gvec4(${address}${offset})`,
        `gvec4(${address}${offset}, int)`,
      ]),
    ),
    where: since(130, 310),
    needs: extension("GL_QCOM_image_processing3"),
  });
  const [plain, withOffset] = [gather(""), gather(", ivec2")];
  const family: Family = {};
  for (const pattern of ["4x1", "D", "H2", "V2"]) {
    family[`textureGather${pattern}QCOM`] = plain;
    family[`textureGather${pattern}OffsetQCOM`] = withOffset;
  }
  return family;
}

function footprints(): Family {
  /** `level` is the types of the arguments that choose the level of detail. */
  const query = (dimensions: number[], level: string[], takesBias: boolean): Overloads => ({
    signatures: (dialect) => dimensions.flatMap((count) => footprintPrototypes(dialect, count, level, takesBias)),
    where: since(450, 320),
    needs: extension("GL_NV_shader_texture_footprint"),
  });
  return {
    textureFootprintNV: query([2, 3], [], true),
    textureFootprintClampNV: query([2, 3], ["float"], true),
    textureFootprintLodNV: query([2, 3], ["float"], false),
    textureFootprintGradNV: query([2], ["vec2", "vec2"], false),
    textureFootprintGradClampNV: query([2], ["vec2", "vec2", "float"], false),
  };
}

function footprintPrototypes(dialect: Dialect, dimensions: number, level: string[], takesBias: boolean): Prototype[] {
  const struct = new BuiltInVariables(dialect, DEFAULT_RESOURCES).lookUp(`gl_TextureFootprint${dimensions}DNV`);
  if (struct?.kind !== SymbolKind.Type) return [];
  const place = [`sampler${dimensions}D`, `vec${dimensions}`, ...level].map((word) => input(typeNamed(word)));
  const parameters = [...place, input(INT), input(BOOL), output(struct.type)];
  return (takesBias ? [parameters, [...parameters, input(FLOAT)]] : [parameters]).map((form) => prototype(BOOL, form));
}
