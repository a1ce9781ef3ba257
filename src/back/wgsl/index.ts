// Translates SPIR-V to WGSL: writes whatever the entry point reaches, and declares what that names.

import { hasCapability } from "../../middle/ir/annotations.ts";
import { NONE } from "../../middle/ir/module.ts";
import { Capability, ExecutionModel, Op } from "../../spirv/generated/enums.ts";
import { declareIdleOutputs } from "../structure/locations.ts";
import { refuse } from "../structure/problems.ts";
import type { Stage, Target } from "../structure/stage.ts";
import { passByValue } from "../transforms/arguments.ts";
import { dropDebugInfo } from "../transforms/debug-info.ts";
import type { Corrections } from "../transforms/lower-left-origin.ts";
import { flipFragCoord, negateVerticalDerivatives } from "../transforms/lower-left-origin.ts";
import { joinShortCircuits } from "../transforms/short-circuits.ts";
import { deferPartialOperations } from "../transforms/specialized-operations.ts";
import { gatherComponents } from "../transforms/vectors.ts";
import { planBindings } from "./bindings.ts";
import { declareIdleOverrides } from "./constants.ts";
import { checkModes, entryPointText } from "./entry-point.ts";
import { instanceOf, writeFunction } from "./functions.ts";
import { exportFunctions } from "./library.ts";
import type { Wgsl } from "./result.ts";
import { checkUniformity } from "./uniformity.ts";
import { type Program, WgslWriter } from "./writer.ts";

const MODELS = [ExecutionModel.Vertex, ExecutionModel.Fragment, ExecutionModel.GLCompute];

export function wgslTarget(corrections: Corrections): Target<Wgsl> {
  return {
    language: "WGSL",
    writesLibraries: true,
    transforms: [
      checkStage,
      dropDebugInfo,
      dropZeroInitializers,
      deferPartialOperations,
      ...(corrections.flipsFragCoord ? [flipFragCoord] : []),
      ...(corrections.flipsDerivatives ? [negateVerticalDerivatives] : []),
      gatherComponents,
      joinShortCircuits(false),
      passByValue,
    ],
    link(surveys) {
      const vertex = surveys.find(({ stage }) => stage.entry.model === ExecutionModel.Vertex);
      const program: Program = {
        plan: planBindings(surveys),
        hasVertexStage: vertex !== undefined,
        // There are at most eight, and four to a location.
        clipLocations: vertex && hasCapability(vertex.stage.module, Capability.ClipDistance) ? 2 : 0,
        varyings: undefined,
      };
      return (survey) => writeModule(new WgslWriter(survey, program), corrections);
    },
  };
}

function checkStage({ entry }: Stage): void {
  if (!MODELS.includes(entry.model)) refuse(NONE, "WGSL has only vertex, fragment and compute shaders");
}

/** WGSL starts every variable at zero. */
function dropZeroInitializers({ module }: Stage): void {
  for (const list of [module.globals, ...module.functions.map(({ variables }) => variables)]) {
    for (const { op, args } of list) if (op === Op.Variable && args[0]?.op === Op.ConstantNull) args.pop();
  }
}

function writeModule(w: WgslWriter, corrections: Corrections): Wgsl {
  const { entry, survey, module } = w;
  checkModes(w);
  if (survey.hasBarrier && entry.model === ExecutionModel.GLCompute) checkUniformity(w);
  const { isLibrary } = w.stage;
  const entryPoint = isLibrary ? exportFunctions(w)[0].name : w.names.claim(entry.name);
  if (!isLibrary) instanceOf(w, entry.func, []);
  // Writing a function adds those that it calls.
  for (const instance of w.instances.values()) writeFunction(w, instance);
  declareIdleOutputs(w);
  declareIdleOverrides(w);
  const entryText = isLibrary ? "" : entryPointText(w, entryPoint, corrections);

  const directives = [...w.enables].map((name) => `enable ${name};\n`);
  // GLSL and HLSL may sample under any condition, and leave it to the author whether the derivatives make sense.
  // A directive cannot stand in the middle of a module, where a library will.
  if (!isLibrary && w.usesDerivatives && (survey.hasBranch || w.switchesHandles))
    directives.push("diagnostic(off, derivative_uniformity);\n");
  if (w.enables.has("subgroups")) directives.push("diagnostic(off, subgroup_uniformity);\n");
  const order = new Map(module.functions.map((func, i) => [func, func === entry.func ? Infinity : i]));
  const functions = [...w.instances.values()].sort((a, b) => (order.get(a.func) ?? 0) - (order.get(b.func) ?? 0));
  const texts = functions.map(({ text }) => text);
  const declarations = [...w.structs, w.globals.join(""), ...w.helpers];
  // three.js takes the first function of a text for the one to call.
  const rest = isLibrary ? [...texts.reverse(), ...declarations] : [...declarations, ...texts, entryText];
  const sections = [directives.join(""), ...rest];
  const extensions = [...w.enables].map((name) => (name === "f16" ? "shader-f16" : name.replaceAll("_", "-")));
  return {
    code: sections.filter((text) => text !== "").join("\n"),
    entryPoint,
    bindings: w.bindings.sort((a, b) => a.group - b.group || a.binding - b.binding),
    features: [...extensions, ...w.features],
    overrides: w.overrides.sort((a, b) => a - b),
  };
}
