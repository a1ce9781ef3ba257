// The uniforms that show OpenGL's state, GLSL 4.60, 7.4, and the built-in structs.

import type { Feature } from "../../language/dialect.ts";
import { declared, type Family, FIXED_FUNCTION } from "./family.ts";

const DEPTH_RANGE: Feature = { desktop: 0, es: 0, target: "not-spirv" };
const FOOTPRINTS: Feature = { desktop: 450, es: 320 };

interface StructDeclaration {
  readonly where: Feature;
  /** Runs of members with one type, in order. */
  readonly members: string;
}

const where = FIXED_FUNCTION;

export const STRUCTS: Readonly<Record<string, StructDeclaration>> = {
  DepthRangeParameters: { where: DEPTH_RANGE, members: "highp float: near far diff" },
  PointParameters: {
    where,
    members:
      "float: size sizeMin sizeMax fadeThresholdSize; " +
      "float: distanceConstantAttenuation distanceLinearAttenuation distanceQuadraticAttenuation",
  },
  MaterialParameters: { where, members: "vec4: emission ambient diffuse specular; float: shininess" },
  LightSourceParameters: {
    where,
    members:
      "vec4: ambient diffuse specular position halfVector; vec3: spotDirection; " +
      "float: spotExponent spotCutoff spotCosCutoff constantAttenuation linearAttenuation quadraticAttenuation",
  },
  LightModelParameters: { where, members: "vec4: ambient" },
  LightModelProducts: { where, members: "vec4: sceneColor" },
  LightProducts: { where, members: "vec4: ambient diffuse specular" },
  TextureFootprint2DNV: { where: FOOTPRINTS, members: "uvec2: anchor offset mask; uint: lod granularity" },
  TextureFootprint3DNV: { where: FOOTPRINTS, members: "uvec3: anchor offset; uvec2: mask; uint: lod granularity" },
  FogParameters: { where, members: "vec4: color; float: density start end scale" },
};

export function stateVariables(): Family {
  const family: Family = {
    DepthRange: [
      declared("uniform DepthRangeParameters", undefined, DEPTH_RANGE),
      // What it is unless the host changes it, which a shader for Vulkan cannot find out.
      { text: "const DepthRangeParameters", where: { webGl: 100 }, value: () => [0, 1, 1] },
    ],
  };
  const add = (type: string, ...names: string[]): void => {
    for (const name of names) family[name] = declared(`uniform ${type}`, undefined, where);
  };
  for (const form of ["", "Inverse", "Transpose", "InverseTranspose"]) {
    add("mat4", `ModelViewMatrix${form}`, `ProjectionMatrix${form}`, `ModelViewProjectionMatrix${form}`);
    add("mat4[MaxTextureCoords]", `TextureMatrix${form}`);
  }
  for (const axis of "STRQ") add("vec4[MaxTextureCoords]", `EyePlane${axis}`, `ObjectPlane${axis}`);
  for (const side of ["Front", "Back"]) {
    add("MaterialParameters", `${side}Material`);
    add("LightModelProducts", `${side}LightModelProduct`);
    add("LightProducts[MaxLights]", `${side}LightProduct`);
  }
  add("mat3", "NormalMatrix");
  add("float", "NormalScale");
  add("vec4[MaxClipPlanes]", "ClipPlane");
  add("vec4[MaxTextureImageUnits]", "TextureEnvColor");
  add("PointParameters", "Point");
  add("LightSourceParameters[MaxLights]", "LightSource");
  add("LightModelParameters", "LightModel");
  add("FogParameters", "Fog");
  return family;
}
