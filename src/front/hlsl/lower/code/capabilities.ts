// Slang's `[require(...)]`: the stages and targets that a function is meant for.
//
// Each attribute is one alternative. Of its atoms only stages and targets count, as in `glsl_spirv` or `compute_fragment`:
// a module gets the capabilities and extensions that its code needs, whatever is said here.

import { Stages } from "../../../../core/source/stage.ts";
import type { FunctionDecl } from "../../program/declarations.ts";
import { type AttributeSyntax, pathOf } from "../../syntax/nodes.ts";
import { STAGE_WORDS } from "../../syntax/stages.ts";
import { type Lowering, requireStage } from "../values/state.ts";

const OTHER_TARGET = /^(hlsl|glsl|metal|wgsl|cuda|cpp)(_|$)/;

function atomsOf({ args }: AttributeSyntax): string[] {
  return args.map((each) => pathOf(each).replace("raygen_", "raygeneration_").replace(/_hit$/, "hit"));
}

function stagesOf(alternative: AttributeSyntax): Stages {
  const named = atomsOf(alternative)
    .map((atom) => atom.split("_").map((word) => STAGE_WORDS.get(word)))
    .filter((stages) => stages.every((each) => each !== undefined));
  return named.flat().reduce((all: Stages, stage) => all | (1 << stage), Stages.None) || Stages.All;
}

/** A method has the alternatives of its type, unless it has its own. */
export function checkRequirements(context: Lowering, { attributes, scope, name, position }: FunctionDecl): void {
  const isRequire = (each: AttributeSyntax): boolean => each.name === "require";
  const all = (attributes.some(isRequire) ? attributes : (scope.owner?.attributes ?? attributes)).filter(isRequire);
  if (all.length === 0) return;
  const forSpirv = all.filter((each) =>
    atomsOf(each).every((atom) => atom.includes("spirv") || !OTHER_TARGET.test(atom)),
  );
  const stages = (forSpirv.length > 0 ? forSpirv : all).reduce(
    (sum: Stages, each) => sum | stagesOf(each),
    Stages.None,
  );
  requireStage(context, position, name, stages);
  if (forSpirv.length > 0) return;
  // Its code may serve all the same, and the other languages are written from SPIR-V.
  const message = `'${name}' requires another target, and is compiled as for SPIR-V`;
  context.whenReached(() => context.diagnostics.warn(position, "wrong-target", message));
}
