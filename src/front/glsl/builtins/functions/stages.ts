// The functions of particular stages: GLSL 4.60, 8.13 and 8.14.

import { Stages } from "../../../../core/source/stage.ts";
import { Basic } from "../../../../core/types/basic.ts";
import type { Feature } from "../../language/dialect.ts";
import { ALWAYS, desktopCore, esCore, extension, onlyIn, since } from "../versions.ts";
import type { Components, Family, Overloads } from "./family.ts";

export function stageFunctions(): Family {
  const over: Components = [
    [ALWAYS, Basic.Float],
    [since(450), Basic.Float16, Basic.Double],
  ];
  const derivative = (inFragment: Feature, needs: Feature): Overloads[] => [
    { signatures: "gen<T>(gen<T>)", over, where: inFragment, needs },
    {
      signatures: "gen<T>(gen<T>)",
      over,
      where: since(450, 320, Stages.Compute),
      needs: extension("GL_NV_compute_shader_derivatives", "GL_KHR_compute_shader_derivatives"),
    },
    {
      signatures: "gen<T>(gen<T>)",
      over,
      where: since(450, 320, Stages.Task | Stages.Mesh),
      needs: extension("GL_KHR_compute_shader_derivatives"),
    },
  ];
  const plain = derivative(onlyIn(Stages.Fragment), esCore(300, "GL_OES_standard_derivatives"));
  const controlled = derivative(since(400, undefined, Stages.Fragment), desktopCore(450, "GL_ARB_derivative_control"));
  const shader5 = desktopCore(400, "GL_ARB_gpu_shader5", "GL_NV_gpu_shader5");
  const interpolation = (signatures: string): Overloads => ({
    signatures,
    over,
    where: { ...since(150, 310, Stages.Fragment), webGl: 300 },
    needs: { ...shader5, es: 320, esExtensions: ["GL_OES_shader_multisample_interpolation"] },
  });
  const emitting = { signatures: "void()", where: onlyIn(Stages.Geometry) };
  const streaming = { signatures: "void(int)", where: since(150, undefined, Stages.Geometry), needs: shader5 };
  return {
    dFdx: plain,
    dFdy: plain,
    fwidth: plain,
    dFdxFine: controlled,
    dFdyFine: controlled,
    fwidthFine: controlled,
    dFdxCoarse: controlled,
    dFdyCoarse: controlled,
    fwidthCoarse: controlled,
    interpolateAtCentroid: interpolation("gen<T>(gen<T>)"),
    interpolateAtSample: interpolation("gen<T>(gen<T>, int)"),
    interpolateAtOffset: interpolation("gen<T>(gen<T>, vec2<T>)"),

    EmitVertex: emitting,
    EndPrimitive: emitting,
    EmitStreamVertex: streaming,
    EndStreamPrimitive: streaming,

    ftransform: {
      signatures: "vec4()",
      where: { desktop: 110, removedFromCore: 150, stages: Stages.Vertex, target: "not-vulkan" },
    },
  };
}
