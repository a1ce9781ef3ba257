// Translates SPIR-V to HLSL, as both FXC and DXC take it, in any of their language versions.

import { ExecutionMode, ExecutionModel } from "../../spirv/generated/enums.ts";
import { commonTransforms, translated, writeFunctions } from "../c-family/functions.ts";
import { checkModes } from "../c-family/ports.ts";
import { printSections } from "../c-family/printer.ts";
import type { Target } from "../structure/stage.ts";
import { entryPointText, STAGE_NAMES } from "./entry-point.ts";
import { Registers } from "./registers.ts";
import type { Hlsl } from "./result.ts";
import { type HlslSettings, HlslWriter } from "./writer.ts";

export function hlslTarget(settings: HlslSettings): Target<Hlsl> {
  return {
    language: "HLSL",
    transforms: commonTransforms(settings),
    link(surveys) {
      const program = { registers: new Registers(surveys, settings.shaderModel !== "5.0"), varyings: [] };
      return (survey) => writeModule(new HlslWriter(survey, settings, program));
    },
  };
}

function writeModule(w: HlslWriter): Hlsl {
  const stage = STAGE_NAMES[w.entry.model] ?? w.omits("stages but vertex, fragment and compute shaders");
  checkModes(w, [ExecutionMode.DerivativeGroupQuadsKHR, ExecutionMode.DerivativeGroupLinearKHR]);
  const [input, output] = [w.names.claim("input"), w.names.claim("output")];
  const body = writeFunctions(w, w.entry.model !== ExecutionModel.GLCompute);
  const main = entryPointText(w, input, output, body);
  const code = printSections([w.structs, w.globals, w.helpers, w.functions, [main]]);
  const profile = `${stage[0].toLowerCase()}s_${(w.settings.shaderModel ?? w.shaderModel).replace(".", "_")}`;
  return { ...translated(w, code, "main"), profile, uses16BitTypes: w.uses16BitTypes, bindings: w.bindings };
}
