// The lines above glslang's tree: the version, the extensions and the modes of the stage.

import { Stage } from "../core/source/stage.ts";
import type { ModeSwitch, Modes } from "../core/tree/modes.ts";
import type { Module } from "../core/tree/module.ts";
import { UNSET } from "../core/types/layout.ts";

/** A line, or what stands for one that is left out. */
type Line = string | false | undefined;

const BLEND_EQUATIONS =
  "multiply screen overlay darken lighten colordodge colorburn hardlight softlight difference exclusion " +
  "hsl_hue hsl_saturation hsl_color hsl_luminosity all_equations";

const ENTRY_POINT_ATTRIBUTES = ["subgroup_uniform_control_flow", "maximally_reconverges"] as const;

export function headerLines({ version, extensions, stage, modes }: Module): string[] {
  const lines: Line[] = [
    `Shader version: ${version}`,
    ...[...extensions].sort().map((name) => `Requested ${name}`),
    modes.switches.has("transform_feedback") && "in xfb mode",
    ...ENTRY_POINT_ATTRIBUTES.filter((name) => modes.switches.has(name)),
    ...stageLines(stage, modes),
  ];
  return lines.filter((line) => typeof line === "string");
}

function stageLines(stage: Stage, modes: Modes): Line[] {
  switch (stage) {
    case Stage.TessControl:
      return [
        `vertices = ${modes.vertices}`,
        modes.inputPrimitive && `input primitive = ${modes.inputPrimitive}`,
        modes.spacing && `vertex spacing = ${modes.spacing}`,
        modes.winding && `triangle order = ${modes.winding}`,
      ];
    case Stage.TessEvaluation:
      return [
        `input primitive = ${modes.inputPrimitive ?? "none"}`,
        `vertex spacing = ${modes.spacing ?? "none"}`,
        `triangle order = ${modes.winding ?? "none"}`,
        modes.switches.has("point_mode") && "using point mode",
      ];
    case Stage.Geometry:
      return [
        `invocations = ${modes.invocations}`,
        `max_vertices = ${modes.vertices}`,
        `input primitive = ${modes.inputPrimitive ?? "none"}`,
        `output primitive = ${modes.outputPrimitive ?? "none"}`,
      ];
    case Stage.Fragment:
      return fragmentLines(modes);
    case Stage.Mesh:
      return [
        `max_vertices = ${modes.vertices}`,
        `max_primitives = ${modes.primitives}`,
        `output primitive = ${modes.outputPrimitive ?? "none"}`,
        ...workgroupLines(modes),
      ];
    case Stage.Compute:
    case Stage.Task:
      return workgroupLines(modes);
    default:
      return [];
  }
}

function fragmentLines({ switches, depth, blendEquations, interlock }: Modes): Line[] {
  const using = (name: ModeSwitch): Line => switches.has(name) && `using ${name}`;
  const equations = BLEND_EQUATIONS.split(" ")
    .map((name) => `blend_support_${name}`)
    .filter((name) => blendEquations.has(name));
  return [
    switches.has("pixel_center_integer") && "gl_FragCoord pixel center is integer",
    switches.has("origin_upper_left") && "gl_FragCoord origin is upper left",
    using("early_fragment_tests"),
    using("post_depth_coverage"),
    depth && `using ${depth}`,
    equations.length > 0 && `using ${equations.join(" ")}`,
    interlock && `interlock ordering = ${interlock}`,
  ];
}

function workgroupLines({ localSize, localSizeIds }: Modes): Line[] {
  return [
    `local_size = (${localSize.map((size) => (size === UNSET ? 1 : size)).join(", ")})`,
    localSizeIds.some((id) => id !== UNSET) && `local_size ids = (${localSizeIds.join(", ")})`,
  ];
}
