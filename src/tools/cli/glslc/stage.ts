// glslc's names of stages, and `#pragma shader_stage`.

import { Diagnostics } from "../../../core/source/diagnostics.ts";
import { stageOfSuffix } from "../../../core/source/languages.ts";
import { Stage } from "../../../core/source/stage.ts";
import type { Compilation } from "../../../driver/compilation.ts";
import type { Unit } from "../../../driver/interfaces.ts";
import type { LanguageDirective } from "../../../front/preprocess/host.ts";
import { Token } from "../../../front/preprocess/tokens.ts";

const LONG_NAMES: ReadonlyMap<string, Stage> = new Map([
  ["vertex", Stage.Vertex],
  ["tesscontrol", Stage.TessControl],
  ["tesseval", Stage.TessEvaluation],
  ["geometry", Stage.Geometry],
  ["fragment", Stage.Fragment],
  ["compute", Stage.Compute],
  ["raygen", Stage.RayGeneration],
  ["intersect", Stage.Intersection],
  ["anyhit", Stage.AnyHit],
  ["closest", Stage.ClosestHit],
  ["miss", Stage.Miss],
  ["callable", Stage.Callable],
]);

export function stageNamed(name: string): Stage | undefined {
  return LONG_NAMES.get(name) ?? stageOfSuffix(name);
}

/** The stage that the unit's `#pragma shader_stage` names, if it has one. A fault in one is reported to the compilation. */
export function stageOfPragma(unit: Unit, compilation: Compilation): Stage | undefined {
  let first: string | undefined;
  let hasCode = false;
  const directive = ({ name, position, operands }: LanguageDirective): void => {
    if (name !== "pragma" || operands[0]?.text !== "shader_stage") return;
    const word = operands
      .slice(1)
      .map(({ text }) => text)
      .join("")
      .replace(/^\((.*)\)$/, "$1");
    const fault = faultOf(word, first, hasCode);
    if (fault !== undefined) compilation.diagnostics.error(position, "pragma", fault);
    first ??= word;
  };
  const listener = { directive, line() {}, enterFile() {}, leaveFile() {} };
  // The compile that follows reports all else that is wrong.
  const unheard = new Diagnostics();
  const tokens = compilation.open(unit, listener, unheard);
  unheard.attempt(() => {
    while (tokens && tokens.next() !== Token.End) hasCode = true;
  });
  return stageNamed(first ?? "");
}

function faultOf(word: string, first: string | undefined, hasCode: boolean): string | undefined {
  if (stageNamed(word) === undefined) return `'#pragma shader_stage' names '${word}', which is not a stage`;
  if (first === undefined) return hasCode ? "'#pragma shader_stage' must come before any code" : undefined;
  return word === first ? undefined : `'#pragma shader_stage' names '${word}', and an earlier one named '${first}'`;
}
