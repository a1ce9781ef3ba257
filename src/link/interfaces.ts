// What the stages of a program share: uniforms and buffers, and the outputs of each that are the inputs of the next.

import type { Diagnostics } from "../source/diagnostics.ts";
import { stageNames } from "../source/stage.ts";
import type { Module } from "../tree/module.ts";
import type { Variable } from "../tree/symbols.ts";
import { UNSET } from "../types/layout.ts";
import { GLOBAL, isUniformOrBuffer, Storage } from "../types/qualifier.ts";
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
    if (output === undefined) continue;
    const [from, to] = [
      { variable: output, stage: producer.stage },
      { variable: input, stage: consumer.stage },
    ];
    reconcile(from, to, "output-to-input", report);
  }
}

/** The names and locations by which an output and an input can meet. */
function meetingPoints(variable: Variable): (string | number)[] {
  const placed = [variable, ...(isBlock(variable) ? membersOf(variable.type) : [])];
  const locations = placed.map(({ qualifier }) => qualifier.layout.location).filter((each) => each !== UNSET);
  return [keyBetweenStages(variable), ...locations];
}

function userGlobalsIn(module: Module, storage: Storage): Variable[] {
  return globalsIn(module, storage).filter((variable) => !isBuiltIn(variable));
}

export function checkInputsAreFed(producer: Module, consumer: Module, diagnostics: Diagnostics): void {
  const report = new LinkReport(diagnostics, producer.stage, consumer.stage);
  const offered = new Set(userGlobalsIn(producer, Storage.Out).flatMap(meetingPoints));
  for (const input of userGlobalsIn(consumer, Storage.In)) {
    if (meetingPoints(input).some((point) => offered.has(point))) continue;
    const rule = `the ${stageNames[producer.stage].prose} stage has no output for the input '${interfaceName(input)}'`;
    report.error("link-mismatch", rule, "", input.position);
  }
}

/** Makes plain globals of the inputs that are never read, and of the outputs that then feed nothing. */
export function demoteUnusedInterface(producer: Module, consumer: Module): void {
  const live = liveGlobals(consumer);
  const inputs = userGlobalsIn(consumer, Storage.In);
  const wanted = new Set(inputs.filter((input) => live.has(input)).flatMap(meetingPoints));
  for (const input of inputs) if (!live.has(input)) input.qualifier = GLOBAL;
  for (const output of userGlobalsIn(producer, Storage.Out)) {
    if (!meetingPoints(output).some((point) => wanted.has(point))) output.qualifier = GLOBAL;
  }
}
