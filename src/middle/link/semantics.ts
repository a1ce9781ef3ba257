// Stages of HLSL that are compiled together meet by semantic, as in Direct3D: each input takes the location of the
// output that has its semantic, whatever their order.

import type { Diagnostics } from "../../core/source/diagnostics.ts";
import { Stage } from "../../core/source/stage.ts";
import type { Module } from "../../core/tree/module.ts";
import type { Variable } from "../../core/tree/symbols.ts";
import { UNSET } from "../../core/types/layout.ts";
import { interfaceLocationCount } from "../../core/types/locations.ts";
import { Flag, hasFlag, Storage, withLayout } from "../../core/types/qualifier.ts";
import { SlotPool } from "../layout/slots.ts";
import { globalsIn } from "./declarations.ts";
import { LinkReport } from "./report.ts";

const PIPELINE = [Stage.Vertex, Stage.TessControl, Stage.TessEvaluation, Stage.Geometry, Stage.Mesh, Stage.Fragment];

/** Whether its name is nothing to the other stages. */
export function meetsBySemantic({ origin }: Variable, { quirks }: Module): boolean {
  return origin?.semantic !== undefined && !quirks.ignoresSemantics;
}

/**
 * The entry points of one file need not be a program. They are taken for one where no two are of one stage, and where
 * every input of a stage has its output.
 */
export function matchSemantics(modules: readonly Module[], isProgram: boolean, diagnostics: Diagnostics): void {
  const byStage = PIPELINE.map((stage) => modules.filter((module) => module.stage === stage)).filter(
    ({ length }) => length > 0,
  );
  for (let i = 1; i < byStage.length; i++) {
    const [[producer], [consumer]] = [byStage[i - 1], byStage[i]];
    const isPair = byStage[i - 1].length === 1 && byStage[i].length === 1 && consumer.stage !== Stage.Mesh;
    if (isPair) matchBoundary(producer, consumer, isProgram, diagnostics);
  }
}

function matchBoundary(producer: Module, consumer: Module, isProgram: boolean, diagnostics: Diagnostics): void {
  const outputs = locatedIn(producer, Storage.Out);
  const inputs = locatedIn(consumer, Storage.In);
  // Slang needs no semantics, and its stages then meet by order.
  if (
    !outputs.every((each) => meetsBySemantic(each, producer)) ||
    !inputs.every((each) => meetsBySemantic(each, consumer))
  )
    return;
  const locations = new Map<string, number>();
  const taken = new SlotPool();
  for (const output of outputs) {
    const keys = keysOf(output, producer);
    const first = taken.reserve(locationOf(output), keys.length);
    for (const [i, key] of keys.entries()) locations.set(key, first + i);
  }
  const matches = inputs.map((input) => {
    const keys = keysOf(input, consumer);
    const first = input.origin?.isLocationGiven ? locationOf(input) : locations.get(keys[0]);
    const isWhole = input.origin?.isLocationGiven || keys.every((key, i) => locations.get(key) === (first ?? 0) + i);
    return { input, count: keys.length, location: isWhole ? first : undefined };
  });
  const rivals = overlapAmong(matches);
  if (!isProgram && (rivals !== undefined || matches.some(({ location }) => location === undefined))) return;
  if (rivals !== undefined) {
    const report = new LinkReport(diagnostics, producer.stage, consumer.stage);
    report.error(
      "layout-conflict",
      "two inputs would share a location",
      `'${rivals[0].name}' and '${rivals[1].name}'`,
      rivals[1].position,
    );
  }
  for (const { location, count } of matches) if (location !== undefined) taken.reserve(location, count);
  // An input that nothing feeds must not get another's value.
  for (const { input, count, location = taken.take(0, count) } of matches)
    input.qualifier = withLayout(input.qualifier, { location });
}

interface Match {
  readonly input: Variable;
  readonly count: number;
  readonly location: number | undefined;
}

/** Inputs that the source has placed may share a location, each with components of its own. */
function overlapAmong(matches: readonly Match[]): [Variable, Variable] | undefined {
  const owners = new Map<number, Variable>();
  for (const { input, count, location } of matches) {
    for (let i = 0; location !== undefined && i < count; i++) {
      const owner = owners.get(location + i);
      if (owner !== undefined && !(owner.origin?.isLocationGiven && input.origin?.isLocationGiven))
        return [owner, input];
      owners.set(location + i, input);
    }
  }
  return undefined;
}

function locatedIn(module: Module, storage: Storage): Variable[] {
  return globalsIn(module, storage).filter((variable) => locationOf(variable) !== UNSET);
}

function locationOf({ qualifier }: Variable): number {
  return qualifier.layout.location;
}

/** One for each of its locations. A patch's constants have semantics of their own. */
function keysOf({ type, qualifier, origin }: Variable, { stage }: Module): string[] {
  const { name = "", index = 0 } = origin?.semantic ?? {};
  const length = interfaceLocationCount(type, qualifier, stage, true);
  return Array.from({ length }, (_, i) => `${hasFlag(qualifier, Flag.Patch)} ${name} ${index + i}`);
}
