// Warns of the numbers that a stage gets by itself, and that the other stage of its pipeline may not share.

import type { Diagnostics } from "../../core/source/diagnostics.ts";
import { Stage } from "../../core/source/stage.ts";
import type { Module } from "../../core/tree/module.ts";
import type { Variable } from "../../core/tree/symbols.ts";
import { UNSET } from "../../core/types/layout.ts";
import { Storage } from "../../core/types/qualifier.ts";
import { interfaceName, isBound, isBuiltIn, isGathered, membersOf } from "./declarations.ts";

/** Call it before slots are assigned. Bindings clash only if both stages guess, so a fragment shader may. */
export function warnOfGuesses({ stage, globals }: Module, diagnostics: Diagnostics): void {
  if (stage !== Stage.Vertex && stage !== Stage.Fragment) return;
  const between = stage === Stage.Vertex ? Storage.Out : Storage.In;
  const lacksLocation = (variable: Variable): boolean =>
    variable.qualifier.storage === between && !isBuiltIn(variable) && !hasLocation(variable);
  const lacksBinding = (variable: Variable): boolean =>
    stage === Stage.Vertex && isBound(variable) && variable.qualifier.layout.binding === UNSET;
  const guessed = globals.find((variable) => lacksLocation(variable) || lacksBinding(variable));
  if (guessed === undefined) return;
  const name = isGathered(guessed) ? membersOf(guessed.type)[0]?.name : interfaceName(guessed);
  const number = lacksLocation(guessed) ? "location" : "binding";
  diagnostics.warn(
    guessed.position,
    "guessed-number",
    `without the other stage, the ${number} of '${name}' is a guess`,
  );
}

/** HLSL's are numbered in order unless the source says otherwise. */
function hasLocation({ qualifier, type, origin }: Variable): boolean {
  if (origin?.semantic !== undefined) return origin.isLocationGiven === true;
  return [{ qualifier }, ...membersOf(type)].some((each) => each.qualifier.layout.location !== UNSET);
}
