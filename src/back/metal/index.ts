// Translates SPIR-V to the Metal Shading Language.

import { EMPTY } from "../../middle/ir/module.ts";
import { ExecutionModel } from "../../spirv/generated/enums.ts";
import { commonTransforms, translated, writeFunctions } from "../c-family/functions.ts";
import { checkModes } from "../c-family/ports.ts";
import { printSections } from "../c-family/printer.ts";
import type { Target } from "../structure/stage.ts";
import { EntryPointWriter, STAGE_NAMES } from "./entry-point.ts";
import type { Metal } from "./result.ts";
import { type MetalSettings, MetalWriter } from "./writer.ts";

export function metalTarget(settings: MetalSettings): Target<Metal> {
  return {
    language: "Metal",
    transforms: commonTransforms(settings),
    link() {
      const program = { widths: new Map() };
      return (survey) => writeModule(new MetalWriter(survey, settings, program));
    },
  };
}

function writeModule(w: MetalWriter): Metal {
  const { model } = w.entry;
  if (!(model in STAGE_NAMES)) w.omits("stages but vertex, fragment and compute shaders");
  checkModes(w, EMPTY);
  w.indices.reserve(w);
  const entryPoint = new EntryPointWriter(w);
  const main = entryPoint.text(writeFunctions(w, model !== ExecutionModel.GLCompute));
  const head = [
    "#include <metal_stdlib>\n",
    ...(w.isPrecise ? ["#pragma METAL fp contract(off)\n"] : []),
    "using namespace metal;\n",
  ];
  const code = printSections([head, w.structs, w.helpers, w.functions, [main]]);
  const version = w.settings.version ?? w.version;
  return {
    ...translated(w, code, entryPoint.name),
    version,
    bindings: w.bindings,
    bufferSizesIndex: w.indices.sizes?.[1],
  };
}
