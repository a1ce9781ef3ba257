// What is left to do when the whole unit has been read.

import { spreadPrecise } from "../../../core/semantics/precise.ts";
import type { Position } from "../../../core/source/sources.ts";
import { isAmong, Stage, Stages, stageNames } from "../../../core/source/stage.ts";
import { type Modes, vertexCounts } from "../../../core/tree/modes.ts";
import { SymbolKind } from "../../../core/tree/symbols.ts";
import { UNSET } from "../../../core/types/layout.ts";
import type { Feature } from "../language/dialect.ts";
import * as esPack from "../language/es-pack.ts";
import * as features from "../language/features.ts";
import type { Context } from "./context.ts";
import { makeLibrary } from "./library.ts";
import { coordinatesOf } from "./opengl-source.ts";
import { VULKAN_RENAMES } from "./relaxed-vulkan.ts";
import { addWebGlGuarantees } from "./webgl-guarantees.ts";
import { checkWebGlRestrictions } from "./webgl-restrictions.ts";

/** The stages that an extension may have to bring, which cannot be known before the directives are read. */
const stageFeatures: Partial<Record<Stage, Feature>> = {
  [Stage.Geometry]: { desktop: 0, es: 320, esExtensions: esPack.geometry },
  [Stage.TessControl]: {
    desktop: 400,
    es: 320,
    desktopExtensions: ["GL_ARB_tessellation_shader"],
    esExtensions: esPack.tessellation,
  },
  [Stage.Compute]: { desktop: 430, es: 0, desktopExtensions: ["GL_ARB_compute_shader"] },
  [Stage.Task]: features.meshStages,
  [Stage.Mesh]: features.meshStages,
};

/** `end` is the end of the text. */
export function finishUnit(context: Context, end: Position): void {
  const { dialect, module } = context;
  const { stage } = dialect;
  const feature = stageFeatures[stage === Stage.TessEvaluation ? Stage.TessControl : stage];
  if (feature !== undefined && module.isComplete) dialect.require(end, feature, `a ${stageNames[stage].prose} shader`);
  if (dialect.takesOpenGl) module.coordinates = coordinatesOf(context);
  if (context.options.isLibrary) makeLibrary(module);
  if (stage === Stage.Fragment && dialect.isVulkan) module.modes.switches.add("origin_upper_left");
  // Vulkan asks for this mode even where the depth is only read.
  if (dialect.takesOpenGl && module.accessedInterface.has("gl_FragDepth")) module.modes.switches.add("depth_replacing");
  context.limits?.finish();
  if (dialect.isWebGl && !module.needsUnseenText && context.diagnostics.errorCount === 0) {
    (dialect.isForWebGl ? checkWebGlRestrictions : addWebGlGuarantees)(context);
  }
  if (isAmong(stage, Stages.Workgroup) && module.isComplete) checkDerivativeGroup(context, end);
  if (module.modes.switches.has("passthrough")) settlePassthrough(module.modes);
  if (module.hasPrecise) spreadPrecise(module);
  if (stage === Stage.Vertex && !dialect.takesOpenGl) listVertexIndices(context);
}

/** OpenGL counts these two as active whether they are used or not. */
function listVertexIndices({ dialect, module, builtIns, relaxed }: Context): void {
  for (const name of VULKAN_RENAMES[relaxed ? "values" : "keys"]()) {
    const symbol = builtIns.lookUp(name);
    const needs = builtIns.needs(name);
    if (symbol?.kind === SymbolKind.Variable && (needs === undefined || dialect.has(needs)))
      module.globals.push(symbol.variable);
  }
}

function checkDerivativeGroup({ dialect, module, diagnostics }: Context, end: Position): void {
  const { derivativeGroup, localSize, localSizeIds } = module.modes;
  const refuse = (message: string): void => diagnostics.error(end, "bad-layout", message);
  // What specializing may change gets the benefit of the doubt.
  const [x, y, z] = localSize.map((size, axis) => (localSizeIds[axis] === UNSET ? Math.max(size, 1) : 4));
  if (derivativeGroup === undefined) {
    if (
      dialect.behaviours.get("GL_KHR_compute_shader_derivatives") !== "warn" &&
      dialect.isOn("GL_KHR_compute_shader_derivatives")
    ) {
      refuse("'GL_KHR_compute_shader_derivatives' needs 'derivative_group_quadsKHR' or 'derivative_group_linearKHR'");
    }
  } else if (derivativeGroup.includes("quads")) {
    if (x % 2 !== 0 || y % 2 !== 0) refuse("derivatives over quads need a workgroup of even width and height");
  } else if ((x * y * z) % 4 !== 0) {
    refuse("linear derivatives need a workgroup whose size is a multiple of 4");
  }
}

/** A geometry shader that passes its primitive through emits what it is given. */
function settlePassthrough(modes: Modes): void {
  const { inputPrimitive } = modes;
  if (inputPrimitive === undefined || inputPrimitive.endsWith("adjacency")) return;
  modes.outputPrimitive ??=
    inputPrimitive === "points" ? "points" : inputPrimitive === "lines" ? "line_strip" : "triangle_strip";
  if (modes.vertices === UNSET) modes.vertices = vertexCounts[inputPrimitive] ?? UNSET;
}
