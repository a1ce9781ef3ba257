// What the stages of a program share: uniforms and buffers, and the outputs of each that are the inputs of the next.

import type { Diagnostics } from "../../core/source/diagnostics.ts";
import { Stage } from "../../core/source/stage.ts";
import type { Module } from "../../core/tree/module.ts";
import type { Variable } from "../../core/tree/symbols.ts";
import { UNSET } from "../../core/types/layout.ts";
import { interfaceLocationCount, locationCount } from "../../core/types/locations.ts";
import { GLOBAL, isUniformOrBuffer, Storage } from "../../core/types/qualifier.ts";
import { learnSizes } from "./array-sizes.ts";
import { reconcile } from "./compare.ts";
import {
  type Declaration,
  globalsIn,
  interfaceName,
  isBlock,
  isBuiltIn,
  keyBetweenStages,
  keyInProgram,
  membersOf,
} from "./declarations.ts";
import { liveGlobals } from "./live.ts";
import { LinkReport } from "./report.ts";
import { meetsBySemantic } from "./semantics.ts";

/** No location can be given from here on, so there is no need to list those of a huge array. */
const LOCATION_END = 4095;

export function linkUniforms(stages: readonly Module[], diagnostics: Diagnostics): void {
  const firsts = new Map<string, Declaration>();
  const repeats: [Variable, Variable][] = [];
  for (const { globals, stage } of stages) {
    for (const variable of globals) {
      if (!isUniformOrBuffer(variable.qualifier)) continue;
      const first = firsts.get(keyInProgram(variable));
      if (first === undefined) firsts.set(keyInProgram(variable), { variable, stage });
      else if (first.stage !== stage) {
        reconcile(first, { variable, stage }, "stages", new LinkReport(diagnostics, stage));
        repeats.push([variable, first.variable]);
      }
    }
  }
  for (const [variable, first] of repeats) learnSizes(variable.type, first.type);
}

export function linkBoundary(producer: Module, consumer: Module, diagnostics: Diagnostics): void {
  const report = new LinkReport(diagnostics, producer.stage, consumer.stage);
  const outputs = new Map(globalsIn(producer, Storage.Out).map((output) => [keyBetweenStages(output), output]));
  for (const input of globalsIn(consumer, Storage.In)) {
    const output = outputs.get(keyBetweenStages(input));
    if (output === undefined || meetsBySemantic(input, consumer)) continue;
    const [from, to] = [
      { variable: output, stage: producer.stage },
      { variable: input, stage: consumer.stage },
    ];
    reconcile(from, to, "output-to-input", report);
  }
}

/** The names and locations by which an output and an input can meet. */
function meetingPoints(variable: Variable, module: Module): (string | number)[] {
  const { stage } = module;
  const members = isBlock(variable) ? membersOf(variable.type) : [];
  const points: (string | number)[] = meetsBySemantic(variable, module)
    ? []
    : [keyBetweenStages(variable), ...members.map(({ name }) => name)];
  for (const { type, qualifier } of [variable, ...members]) {
    const { location } = qualifier.layout;
    if (location === UNSET) continue;
    const count = type === variable.type ? interfaceLocationCount(type, qualifier, stage) : locationCount(type, false);
    for (let i = 0; i < Math.min(count, LOCATION_END); i++) points.push(location + i);
  }
  return points;
}

function userGlobalsIn(module: Module, storage: Storage): Variable[] {
  return globalsIn(module, storage).filter((variable) => !isBuiltIn(variable));
}

/** The `variables` that meet none of `others`. */
function unmatched(variables: Variable[], stage: Module, others: Variable[], otherStage: Module): Variable[] {
  const points = new Set(others.flatMap((other) => meetingPoints(other, otherStage)));
  return variables.filter((variable) => !meetingPoints(variable, stage).some((point) => points.has(point)));
}

function liveInputs(module: Module): Variable[] {
  const live = liveGlobals(module);
  return userGlobalsIn(module, Storage.In).filter((input) => live.has(input));
}

export function checkInputsAreFed(producer: Module, consumer: Module, diagnostics: Diagnostics): void {
  const report = new LinkReport(diagnostics, consumer.stage, producer.stage);
  const outputs = userGlobalsIn(producer, Storage.Out);
  for (const input of unmatched(liveInputs(consumer), consumer, outputs, producer)) {
    const rule = "an input is read that the stage before does not declare";
    const semantic = meetsBySemantic(input, consumer) ? input.origin?.semantic : undefined;
    const particulars = `'${interfaceName(input)}'${semantic ? `, which is ${semantic.name}${semantic.index}` : ""}`;
    report.error("link-mismatch", rule, particulars, input.position);
  }
}

/** Makes plain globals of the inputs that are never read, and of the outputs that then feed nothing. */
export function demoteUnusedInterface(producer: Module, consumer: Module): void {
  const read = new Set(liveInputs(consumer));
  for (const input of userGlobalsIn(consumer, Storage.In)) if (!read.has(input)) input.qualifier = GLOBAL;
  // The invocations of a tessellation control shader read one another's outputs, which globals would not allow.
  if (producer.stage === Stage.TessControl) return;
  for (const output of unmatched(userGlobalsIn(producer, Storage.Out), producer, [...read], consumer)) {
    if (output.qualifier.layout.xfbOffset === UNSET) output.qualifier = GLOBAL;
  }
}
