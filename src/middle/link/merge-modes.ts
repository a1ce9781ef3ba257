// Joins what the units of a stage declare about the stage as a whole. Any may say it, and those that do must agree.

import type { Modes } from "../../core/tree/modes.ts";
import type { Module } from "../../core/tree/module.ts";
import { UNSET } from "../../core/types/layout.ts";
import type { LinkReport } from "./report.ts";

/** The modes with one value, and what messages call them. */
const SETTINGS = {
  vertices: "the number of vertices",
  invocations: "'invocations'",
  inputPrimitive: "the input primitive",
  outputPrimitive: "the output primitive",
  spacing: "the spacing of vertices",
  winding: "the order of vertices",
  depth: "the depth layout",
  interlock: "the interlock",
  primitives: "the number of primitives",
  views: "the number of views",
  stencil: "the stencil layout",
  derivativeGroup: "the derivative group",
} as const satisfies Partial<Record<keyof Modes, string>>;

export function mergeModes(modes: Modes, unit: Modes, report: LinkReport): void {
  const agreed = <Value>(known: Value, given: Value, what: string): Value => {
    if (known === undefined || known === UNSET) return given;
    if (given !== undefined && given !== UNSET && given !== known) {
      report.error("layout-conflict", `units disagree on ${what}`, `${known} and ${given}`);
    }
    return known;
  };
  const mergeSetting = <Key extends keyof typeof SETTINGS>(key: Key): void => {
    modes[key] = agreed(modes[key], unit[key], SETTINGS[key]);
  };
  for (const key of Object.keys(SETTINGS)) mergeSetting(key as keyof typeof SETTINGS);
  for (let axis = 0; axis < modes.localSize.length; axis++) {
    modes.localSize[axis] = agreed(modes.localSize[axis], unit.localSize[axis], "the local size");
    modes.tileRate[axis] = agreed(modes.tileRate[axis], unit.tileRate[axis], "the shading rate of tiles");
    modes.localSizeIds[axis] = agreed(modes.localSizeIds[axis], unit.localSizeIds[axis], "the ids of the local size");
  }
  for (const [index, given] of unit.xfbBuffers) {
    const known = modes.xfbBuffers.get(index) ?? given;
    modes.xfbBuffers.set(index, {
      stride: agreed(known.stride, given.stride, "'xfb_stride'"),
      usedBytes: Math.max(known.usedBytes, given.usedBytes),
      alignment: Math.max(known.alignment, given.alignment),
    });
  }
  for (const declaration of unit.raw) modes.raw.push(declaration);
  for (const name of unit.switches) modes.switches.add(name);
  for (const name of unit.blendEquations) modes.blendEquations.add(name);
}

/** The units that use or redeclare `gl_FragCoord` must all lay it out alike. */
export function checkFragCoord(units: readonly Module[], report: LinkReport): void {
  const users = units.filter(
    ({ modes, accessedInterface }) =>
      modes.switches.has("frag_coord_redeclared") || accessedInterface.has("gl_FragCoord"),
  );
  for (const name of ["origin_upper_left", "pixel_center_integer"] as const) {
    if (new Set(users.map(({ modes }) => modes.switches.has(name))).size > 1) {
      report.error("layout-conflict", "units disagree on the layout of 'gl_FragCoord'", `not all have '${name}'`);
    }
  }
}
