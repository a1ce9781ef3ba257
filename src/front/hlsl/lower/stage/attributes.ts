// What the attributes and the parameters of an entry point say of its stage.

import type { Position } from "../../../../core/source/sources.ts";
import { Stage, stageNames } from "../../../../core/source/stage.ts";
import type { ModeSwitch, Modes, Primitive } from "../../../../core/tree/modes.ts";
import { type Variable, variable } from "../../../../core/tree/symbols.ts";
import { Basic, isIntegral } from "../../../../core/types/basic.ts";
import { UNSET } from "../../../../core/types/layout.ts";
import { Precision, SPEC_CONST } from "../../../../core/types/qualifier.ts";
import { vectorType } from "../../../../core/types/type.ts";
import { Capability, ExecutionMode } from "../../../../spirv/generated/enums.ts";
import { SpirvVersion } from "../../../../spirv/version.ts";
import type { Attribute } from "../../program/program.ts";
import { NONE } from "../../syntax/nodes.ts";
import { type Declaration, type Lowering, requireSpirv } from "../values/state.ts";

const DOMAINS: Readonly<Record<string, Primitive>> = { tri: "triangles", quad: "quads", isoline: "isolines" };

/** `pow2` is spaced as `integer` is. Rounding the factors is left to the shader, in Direct3D too. */
const SPACINGS: Readonly<Record<string, Modes["spacing"]>> = {
  integer: "equal_spacing",
  pow2: "equal_spacing",
  fractional_even: "fractional_even_spacing",
  fractional_odd: "fractional_odd_spacing",
};

const TOPOLOGIES: Readonly<Record<string, { readonly winding?: Modes["winding"]; readonly isPoints?: boolean }>> = {
  point: { isPoints: true },
  line: {},
  triangle_cw: { winding: "cw" },
  triangle_ccw: { winding: "ccw" },
};

const MESH_TOPOLOGIES: Readonly<Record<string, Primitive>> = { point: "points", line: "lines", triangle: "triangles" };

/** The attributes that only turn a mode on. */
const SWITCHES: ReadonlyMap<string, ModeSwitch> = new Map<string, ModeSwitch>([
  ["earlydepthstencil", "early_fragment_tests"],
  ["vk::post_depth_coverage", "post_depth_coverage"],
  ["vk::early_and_late_tests", "early_and_late_fragment_tests_amd"],
  ["maximallyreconverges", "maximally_reconverges"],
  ["quadderivatives", "quad_derivatives"],
  ["requirefullquads", "full_quads"],
]);

const STENCIL_MODES: ReadonlyMap<string, ExecutionMode> = new Map([
  ["vk::stencil_ref_unchanged_front", ExecutionMode.StencilRefUnchangedFrontAMD],
  ["vk::stencil_ref_greater_equal_front", ExecutionMode.StencilRefGreaterFrontAMD],
  ["vk::stencil_ref_less_equal_front", ExecutionMode.StencilRefLessFrontAMD],
  ["vk::stencil_ref_unchanged_back", ExecutionMode.StencilRefUnchangedBackAMD],
  ["vk::stencil_ref_greater_equal_back", ExecutionMode.StencilRefGreaterBackAMD],
  ["vk::stencil_ref_less_equal_back", ExecutionMode.StencilRefLessBackAMD],
]);

const OF_PIXELS =
  /^(earlydepthstencil|waveopsincludehelperlanes|vk::(post_depth|early_and|depth_unchanged|stencil_ref))/;

export function applyStageAttributes(
  context: Lowering,
  position: Position,
  parameters: readonly Declaration[],
  attributes: readonly Attribute[],
): void {
  const { modes, stage } = context.module;
  for (const { primitive, role } of stage === Stage.Geometry ? parameters : []) {
    if (primitive !== undefined) modes[role === "stream" ? "outputPrimitive" : "inputPrimitive"] = primitive;
  }
  const [, second] = parameters.filter(({ role }) => role === "stream");
  if (second !== undefined && !context.quirks.keepsIllegalForms)
    context.diagnostics.error(second.position, "unsupported", "a second output stream is not supported");
  for (const attribute of attributes) applyAttribute(context, attribute);
  if (stage > Stage.Compute) requireSpirv(context, position, `the ${stageNames[stage].prose} stage`, SpirvVersion.V1_4);
}

function applyAttribute(context: Lowering, attribute: Attribute): void {
  const { modes, stage } = context.module;
  const { name, position, values: args } = attribute;
  const count = (index: number): number => countAt(context, attribute, index);
  if (stage !== Stage.Fragment && OF_PIXELS.test(name) && !context.quirks.ignoresUnknownAttributes) {
    context.diagnostics.warn(position, "ignored", `'${name}' is ignored outside a pixel shader`);
    return;
  }
  const stencil = STENCIL_MODES.get(name);
  if (stencil !== undefined) {
    const extensions = ["SPV_AMD_shader_early_and_late_fragment_tests", "SPV_EXT_shader_stencil_export"];
    modes.raw.push(...extensions, Capability.StencilExportEXT, { id: stencil, form: "literals", operands: NONE });
  }
  const mode = SWITCHES.get(name);
  if (mode !== undefined) modes.switches.add(mode);
  switch (name) {
    case "numthreads":
      for (let axis = 0; axis < Math.min(args.length, 3); axis++) setGroupSize(context, attribute, axis);
      if (args.some((_, axis) => modes.localSize[axis] === 0) && context.diagnostics.errorCount === 0) {
        context.diagnostics.error(position, "bad-attribute", "'numthreads' needs at least one thread along each axis");
      }
      break;
    case "maxvertexcount":
    case "outputcontrolpoints":
      modes.vertices = count(0);
      break;
    case "instance":
      modes.invocations = count(0);
      break;
    case "waveopsincludehelperlanes":
      modes.switches.add("maximally_reconverges").add("full_quads");
      break;
    case "vk::depth_unchanged":
      modes.depth = "depth_unchanged";
      break;
    case "derivativegrouplinear":
    case "derivativegroupquad":
      modes.derivativeGroup = name.endsWith("quad") ? "derivative_group_quadskhr" : "derivative_group_linearkhr";
      break;
    case "domain":
      modes[stage === Stage.TessEvaluation ? "inputPrimitive" : "outputPrimitive"] = choose(
        context,
        attribute,
        DOMAINS,
      );
      break;
    case "partitioning":
      modes.spacing = choose(context, attribute, SPACINGS);
      break;
    case "outputtopology": {
      if (stage === Stage.Mesh) {
        modes.outputPrimitive = choose(context, attribute, MESH_TOPOLOGIES);
        break;
      }
      const topology = choose(context, attribute, TOPOLOGIES);
      modes.winding = topology?.winding;
      if (topology?.isPoints) modes.switches.add("point_mode");
      break;
    }
  }
}

function choose<Choice>(
  { diagnostics }: Lowering,
  { name, position, values }: Attribute,
  choices: Readonly<Record<string, Choice>>,
): Choice | undefined {
  const word = String(values[0]).toLowerCase();
  if (Object.hasOwn(choices, word)) return choices[word];
  diagnostics.error(position, "bad-attribute", `'${name}' takes one of "${Object.keys(choices).join('", "')}"`);
  return undefined;
}

/** A specialization constant may give it. */
function setGroupSize(context: Lowering, attribute: Attribute, axis: number): void {
  const { modes, globals } = context.module;
  const { position, values } = attribute;
  const size = values[axis];
  const constant = typeof size === "object" ? (context.variables.get(size) as Variable | undefined) : undefined;
  if (constant?.value === undefined || !isIntegral(constant.type.basic)) {
    modes.localSize[axis] = countAt(context, attribute, axis);
    return;
  }
  globals.push(...(globals.includes(constant) ? NONE : [constant]));
  if (modes.localSizeIds.every((id) => id === UNSET)) {
    const whole = { ...SPEC_CONST, builtIn: "WorkGroupSize" } as const;
    globals.push(variable("@groupSize", vectorType(Basic.Uint, 3), whole, Precision.None, position));
  }
  modes.localSize[axis] = Number(constant.value[0]);
  modes.localSizeIds[axis] = constant.qualifier.layout.constantId;
}

/** 0, after an error, for anything but a constant integer that is not negative. */
function countAt({ diagnostics }: Lowering, { name, position, values }: Attribute, index: number): number {
  const value = values[index];
  if (typeof value === "number" && Number.isInteger(value) && value >= 0) return value;
  diagnostics.error(position, "bad-attribute", `'${name}' needs a constant integer that is not negative`);
  return 0;
}
