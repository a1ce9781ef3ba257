// What is left to do when the whole unit has been read.

import { spreadPrecise } from "../../semantics/precise.ts";
import type { Position } from "../../source/sources.ts";
import { Stage, stageNames } from "../../source/stage.ts";
import { SymbolKind } from "../../tree/symbols.ts";
import type { Feature } from "../dialect.ts";
import { esPack } from "../features.ts";
import type { Context } from "./context.ts";
import { VULKAN_RENAMES } from "./relaxed-vulkan.ts";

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
};

/** `end` is the end of the text. */
export function finishUnit(context: Context, end: Position): void {
  const { dialect, module, builtIns } = context;
  const { stage } = dialect;
  const feature = stageFeatures[stage === Stage.TessEvaluation ? Stage.TessControl : stage];
  if (feature !== undefined && module.isComplete) dialect.require(end, feature, `a ${stageNames[stage].prose} shader`);
  if (stage === Stage.Fragment && dialect.isVulkan) module.modes.switches.add("origin_upper_left");
  spreadPrecise(module);

  // OpenGL counts these two as active whether they are used or not.
  for (const name of stage === Stage.Vertex && !dialect.takesOpenGl
    ? VULKAN_RENAMES[context.relaxed ? "values" : "keys"]()
    : []) {
    const symbol = builtIns.lookUp(name);
    const needs = builtIns.needs(name);
    if (symbol?.kind === SymbolKind.Variable && (needs === undefined || dialect.has(needs)))
      module.globals.push(symbol.variable);
  }
}
