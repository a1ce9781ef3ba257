// Translates SPIR-V to GLSL, for OpenGL, OpenGL ES, WebGL or Vulkan.

import { decorationValue } from "../../middle/ir/annotations.ts";
import { Capability, Decoration, ExecutionMode, ExecutionModel, Op } from "../../spirv/generated/enums.ts";
import { workgroupSizeText } from "../c-family/constants.ts";
import { commonTransforms, translated, writeFunctions } from "../c-family/functions.ts";
import { checkModes, hasMode } from "../c-family/ports.ts";
import { printBlock, printSections } from "../c-family/printer.ts";
import { numberIn, workgroupSizeOf } from "../structure/constants.ts";
import type { Target } from "../structure/stage.ts";
import { layoutText } from "./buffers.ts";
import { positionCorrections } from "./interface.ts";
import type { Glsl } from "./result.ts";
import { type GlslSettings, GlslWriter, NEVER, type Since } from "./writer.ts";

/** Indexed by `ExecutionModel`. */
const STAGES: readonly (readonly [string, Since])[] = [
  ["vertex", [0, 0]],
  ["tessellation", [400, NEVER]],
  ["tessellation", [400, NEVER]],
  ["geometry", [330, NEVER]],
  ["fragment", [0, 0]],
  ["compute", [430, 310]],
];

/** These show only as decorations, which would otherwise be dropped. */
const OMITTED: Readonly<Partial<Record<Capability, string>>> = {
  [Capability.GeometryShaderPassthroughNV]: "'passthrough' inputs",
  [Capability.SampleMaskOverrideCoverageNV]: "'override_coverage'",
  [Capability.PushConstantBanksNV]: "banks of push constants",
};

export function glslTarget(settings: GlslSettings): Target<Glsl> {
  // Desktop GLSL can ask for `gl_FragCoord` from the upper left.
  const isEs = Number.parseInt(settings.version, 10) < 330;
  return {
    language: "GLSL",
    transforms: commonTransforms({ ...settings, flipsFragCoord: settings.flipsFragCoord && isEs }),
    link(surveys) {
      const program = { order: surveys, names: new Map(), slots: new Map(), qualifiers: new Map(), tables: new Map() };
      return (survey) => writeModule(new GlslWriter(survey, settings, program));
    },
  };
}

function writeModule(w: GlslWriter): Glsl {
  const { model } = w.entry;
  const [stage, since] = STAGES[model] ?? w.omits("ray tracing, task or mesh shaders");
  w.needs(`${stage} shaders`, since);
  for (const { op, literals } of w.module.preamble) {
    const feature = op === Op.Capability ? OMITTED[literals[0] as Capability] : undefined;
    if (feature !== undefined) w.omits(feature);
  }
  const layouts = stageLayouts(w);
  const epilogue = model === ExecutionModel.Geometry ? [] : positionCorrections(w);
  const statements = writeFunctions(w, epilogue.length > 0);
  const main = `void main() ${printBlock(w, [...w.prologue, ...statements, ...epilogue])}\n`;
  const extensions = [...w.extensions];
  const code = printSections([
    [
      `#version ${w.version}${w.isEs && w.version > 100 ? " es" : ""}\n`,
      ...extensions.map((name) => `#extension ${name} : require\n`),
    ],
    w.isEs ? ["precision highp float;\n", "precision highp int;\n"] : [],
    w.structs,
    layouts,
    w.globals,
    w.helpers,
    w.functions,
    [main],
  ]);
  return { ...translated(w, code, "main"), version: w.settings.version, bindings: w.bindings, extensions };
}

/** What GLSL calls a mode, in a layout of inputs or, with `>`, of outputs. `=` is followed by the mode's number. */
const MODES: Readonly<Partial<Record<ExecutionMode, string>>> = {
  [ExecutionMode.Invocations]: "invocations =",
  [ExecutionMode.SpacingEqual]: "equal_spacing",
  [ExecutionMode.SpacingFractionalEven]: "fractional_even_spacing",
  [ExecutionMode.SpacingFractionalOdd]: "fractional_odd_spacing",
  [ExecutionMode.VertexOrderCw]: "cw",
  [ExecutionMode.VertexOrderCcw]: "ccw",
  [ExecutionMode.PointMode]: "point_mode",
  [ExecutionMode.EarlyFragmentTests]: "early_fragment_tests",
  [ExecutionMode.InputPoints]: "points",
  [ExecutionMode.InputLines]: "lines",
  [ExecutionMode.InputLinesAdjacency]: "lines_adjacency",
  [ExecutionMode.Triangles]: "triangles",
  [ExecutionMode.InputTrianglesAdjacency]: "triangles_adjacency",
  [ExecutionMode.Quads]: "quads",
  [ExecutionMode.Isolines]: "isolines",
  [ExecutionMode.OutputVertices]: ">max_vertices =",
  [ExecutionMode.OutputPoints]: ">points",
  [ExecutionMode.OutputLineStrip]: ">line_strip",
  [ExecutionMode.OutputTriangleStrip]: ">triangle_strip",
  [ExecutionMode.DerivativeGroupQuadsKHR]: "derivative_group_quadsNV",
  [ExecutionMode.DerivativeGroupLinearKHR]: "derivative_group_linearNV",
};

/** Indexed by `ExecutionMode` from `DepthGreater` on. */
const DEPTHS = ["greater", "less", "unchanged"];

function stageLayouts(w: GlslWriter): string[] {
  checkModes(w, Object.keys(MODES).map(Number));
  const { model } = w.entry;
  const lines: string[] = [];
  for (const { literals } of w.module.modes) {
    const [mode, number] = literals as readonly [ExecutionMode, number];
    const depth = DEPTHS[mode - ExecutionMode.DepthGreater];
    if (depth !== undefined && w.has([420, NEVER])) lines.push(`layout(depth_${depth}) out float gl_FragDepth;\n`);
    const rule = MODES[mode];
    if (rule === undefined || (mode === ExecutionMode.Invocations && number === 1)) continue;
    const isCount = mode === ExecutionMode.OutputVertices;
    if (model === ExecutionModel.TessellationControl || model === ExecutionModel.TessellationEvaluation) {
      // HLSL says on the hull shader what GLSL says on the stage after it.
      if (isCount && model === ExecutionModel.TessellationControl) lines.push(`layout(vertices = ${number}) out;\n`);
      else if (model === ExecutionModel.TessellationControl) noteTessellation(w, rule);
      if (isCount || model === ExecutionModel.TessellationControl) continue;
    }
    if (mode === ExecutionMode.Invocations) w.needs("instances of a geometry shader", [400, NEVER]);
    if (mode === ExecutionMode.EarlyFragmentTests) w.needs("early fragment tests", [420, 310]);
    if (rule.startsWith("derivative")) w.needsQuads();
    lines.push(
      `layout(${rule.replace(">", "")}${rule.endsWith("=") ? ` ${number}` : ""}) ${rule[0] === ">" ? "out" : "in"};\n`,
    );
  }
  if (model === ExecutionModel.TessellationEvaluation) {
    const control = w.program.order.find(({ stage }) => stage.entry.model === ExecutionModel.TessellationControl);
    for (const { literals } of control?.stage.module.modes ?? []) {
      const line = `layout(${MODES[literals[0] as ExecutionMode]}) in;\n`;
      if (/\(\w+\)/.test(line) && literals[0] in MODES && !lines.includes(line)) lines.push(line);
    }
  }
  if (model === ExecutionModel.GLCompute) lines.push(`${layoutText(workgroupLayout(w))}in;\n`);
  return lines;
}

function noteTessellation(w: GlslWriter, layout: string): void {
  if (w.program.order.some(({ stage }) => stage.entry.model === ExecutionModel.TessellationEvaluation)) return;
  w.warn(`in GLSL '${layout}' belongs to the evaluation shader`, "translate the two stages together");
}

function workgroupLayout(w: GlslWriter): string[] {
  const sizes = workgroupSizeOf(w.stage) ?? w.refuse("the compute shader has no workgroup size");
  // A macro stands for a specialization constant, so the text is judged by its default, if that is known.
  const [x, y, z] = sizes.map((size) => (size.op === Op.SpecConstantOp ? 4 : numberIn(size)));
  const splitsQuads = hasMode(w, ExecutionMode.DerivativeGroupQuadsKHR)
    ? x % 2 > 0 || y % 2 > 0
    : hasMode(w, ExecutionMode.DerivativeGroupLinearKHR) && (x * y * z) % 4 > 0;
  if (splitsQuads && !w.isVulkan)
    w.refuse("derivatives need a workgroup of whole quads", "give its size such a default");
  return sizes.flatMap((size, i) => {
    const name = `local_size_${"xyz"[i]}`;
    const id = decorationValue(size, Decoration.SpecId);
    if (size.op === Op.SpecConstantOp && (w.isVulkan || !w.has([440, NEVER])))
      w.refuse(`${w.title} cannot compute the size of a workgroup`);
    if (id === undefined || !w.isVulkan) return `${name} = ${workgroupSizeText(w, size)}`;
    return [`${name} = ${numberIn(size)}`, `${name}_id = ${id}`];
  });
}
