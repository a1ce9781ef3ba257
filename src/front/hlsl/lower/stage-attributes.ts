// What the attributes and the parameters of an entry point say of its stage.

import { Stage, stageNames } from "../../../core/source/stage.ts";
import { SpirvVersion } from "../../../core/source/target.ts";
import type { Modes, Primitive } from "../../../core/tree/modes.ts";
import { variable } from "../../../core/tree/symbols.ts";
import { Basic, isIntegral } from "../../../core/types/basic.ts";
import { UNSET } from "../../../core/types/layout.ts";
import { Precision, SPEC_CONST } from "../../../core/types/qualifier.ts";
import { vectorType } from "../../../core/types/type.ts";
import type { Context } from "../check/context.ts";
import { checkCount } from "../check/decorations.ts";
import { requireSpirv } from "../check/reach.ts";
import type { HlslFunction } from "../check/scope.ts";
import type { AttributeSyntax, NameSyntax } from "../syntax.ts";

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

/** Gives the name of a hull shader's patch constant function. */
export function applyStageAttributes(
  context: Context,
  { parameters, result }: HlslFunction,
  attributes: readonly AttributeSyntax[],
): NameSyntax | undefined {
  const { modes, stage } = context.module;
  for (const { primitive, role } of stage === Stage.Geometry ? parameters : []) {
    if (primitive !== undefined) modes[role === "stream" ? "outputPrimitive" : "inputPrimitive"] = primitive;
  }
  for (const attribute of attributes) applyAttribute(context, attribute);
  if (stage > Stage.Compute)
    requireSpirv(context, result.position, `the ${stageNames[stage].prose} stage`, SpirvVersion.V1_4);
  const argument = attributes.find(({ name }) => name === "patchconstantfunc")?.args[0];
  return stage === Stage.TessControl && argument?.kind === "string"
    ? { name: argument.text, position: argument.position }
    : undefined;
}

function applyAttribute(context: Context, attribute: AttributeSyntax): void {
  const { modes, stage } = context.module;
  const { name, position, args } = attribute;
  const count = (index: number): number => checkCount(context, position, name, args[index]);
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
    case "earlydepthstencil":
      modes.switches.add("early_fragment_tests");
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
  { diagnostics }: Context,
  { name, position, args }: AttributeSyntax,
  choices: Readonly<Record<string, Choice>>,
): Choice | undefined {
  const word = args[0]?.kind === "string" ? args[0].text.toLowerCase() : "";
  if (Object.hasOwn(choices, word)) return choices[word];
  diagnostics.error(position, "bad-attribute", `'${name}' takes one of "${Object.keys(choices).join('", "')}"`);
  return undefined;
}

/** A specialization constant may give it. */
function setGroupSize(context: Context, { name, position, args }: AttributeSyntax, axis: number): void {
  const { modes, globals } = context.module;
  const size = args[axis];
  const symbol = size.kind === "name" ? context.scope.find(size.name) : undefined;
  const constant = symbol?.kind === "variable" ? symbol.variable : undefined;
  if (
    constant?.value === undefined ||
    constant.qualifier.layout.constantId === UNSET ||
    !isIntegral(constant.type.basic)
  ) {
    modes.localSize[axis] = checkCount(context, position, name, size);
    return;
  }
  if (modes.localSizeIds.every((id) => id === UNSET)) {
    const whole = { ...SPEC_CONST, builtIn: "WorkGroupSize" } as const;
    globals.push(variable("@groupSize", vectorType(Basic.Uint, 3), whole, Precision.None, position));
  }
  modes.localSize[axis] = Number(constant.value[0]);
  modes.localSizeIds[axis] = constant.qualifier.layout.constantId;
}
