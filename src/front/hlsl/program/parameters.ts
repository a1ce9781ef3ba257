// Which parameters of an entry point are given by the application, and not by the stage before.

import { Stage } from "../../../core/source/stage.ts";
import type { HlslOptions } from "../dialect/options.ts";
import { Modifier } from "../syntax/modifiers.ts";
import { type Field, isOutput, type VariableDecl } from "./declarations.ts";
import { familyOf, innermostTy, type Ty } from "./terms.ts";

/** Any resource is, and whatever says `uniform`. With Slang's layout, so is what a compute shader takes without a semantic. */
export function isUniformParameter(
  parameter: VariableDecl,
  stage: Stage,
  { isSlang, hasSlangLayout }: HlslOptions,
  fieldsOf: (type: Ty) => readonly Field[],
): boolean {
  const holds = (type: Ty, test: (part: Pick<Field, "type" | "declared">) => boolean): boolean =>
    fieldsOf(innermostTy(type)).some((field) => test(field) || holds(field.type, test));
  const isResource = ({ type }: { type: Ty }): boolean => {
    const family = familyOf(innermostTy(type));
    return family !== undefined && family !== "pointer" && family !== "stream";
  };
  const hasSemantic = ({ declared }: Pick<Field, "declared">): boolean =>
    (declared?.annotations.semantic ?? declared?.annotations.builtIn) !== undefined;
  if (isResource(parameter) || holds(parameter.type, isResource)) return true;
  if (isOutput(parameter)) return false;
  if (parameter.modifiers & Modifier.Uniform) return true;
  return (
    stage === Stage.Compute &&
    Boolean(isSlang || hasSlangLayout) &&
    !hasSemantic({ declared: parameter }) &&
    !holds(parameter.type, hasSemantic)
  );
}
