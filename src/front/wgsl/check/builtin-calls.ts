// Checks calls of built-in functions: chooses the overload, and holds constant arguments to their ranges.

import { Stages } from "../../../core/source/stage.ts";
import { instantiate, match, overloadText, resultType } from "../builtins/patterns.ts";
import { foldOf } from "../evaluate/builtins.ts";
import { type BuiltIn, Collective, type Overload } from "../model/signatures.ts";
import { type Call, type Expression, Phase } from "../model/syntax.ts";
import { INVALID, Kind, Scalar, type Type } from "../model/types.ts";
import { componentsOf } from "../model/values.ts";
import type { Checker } from "./checker.ts";
import { materialize, settle } from "./constants.ts";
import { argumentTypes, latestPhase } from "./constructors.ts";
import { refuseTemplate } from "./names.ts";
import { someComponent } from "./operators.ts";
import { checkByOwnRule } from "./special-calls.ts";

/** The arguments are checked and valid. */
export function checkBuiltInCall(c: Checker, node: Call, builtIn: BuiltIn): Type {
  const { name, stages, extension, collective } = builtIn;
  if (extension !== undefined) c.requireExtension(extension, node.position, `'${name}'`);
  if (stages !== Stages.All) c.restrict(stages, node.position, `'${name}'`);
  const phase = foldOf(name) === undefined ? Phase.Runtime : latestPhase(node.args);
  const type = builtIn.hasOwnRule ? checkByOwnRule(c, node, builtIn) : resolveOverload(c, node, builtIn, phase);
  if (type === INVALID) return INVALID;
  if (collective !== Collective.None) {
    const rule = collective === Collective.Derivative ? "derivative_uniformity" : "subgroup_uniformity";
    c.program.collectiveCalls.set(node, collective === Collective.Barrier ? "error" : c.filters[rule]);
  }
  return settle(c, node, type, phase);
}

function resolveOverload(c: Checker, node: Call, builtIn: BuiltIn, phase: Phase): Type {
  const { args } = node;
  if (node.left.args.length > 0) return refuseTemplate(c, node.left);
  let texture: Type | undefined;
  for (let i = 0; i < args.length; i++) if (args[i].type.kind === Kind.Texture) texture ??= args[i].type;
  const overloads = builtIn.overloads(texture);
  for (let i = 0; i < overloads.length; i++) {
    const overload = overloads[i];
    const bindings = match(overload, args, phase === Phase.Const);
    if (bindings === undefined) continue;
    node.overload = overload;
    for (let j = 0; j < args.length; j++) {
      if (!materialize(c, args[j], instantiate(overload.parameters[j], bindings, args[j].type.scalar))) return INVALID;
    }
    return hasValidConstants(c, node, overload) ? resultType(overload, bindings) : INVALID;
  }
  return refuseArguments(c, node, overloads);
}

export function refuseArguments(c: Checker, node: Call, overloads: readonly Overload[]): Type {
  const forms = overloads.map((overload) => `'${overloadText(overload)}'`).join(" or ");
  const hint = overloads.length > 0 ? `it is declared as ${forms}` : "it takes a texture of another kind";
  return c.errorIn(node, "no-overload", `'${node.left.name.text}' cannot take (${argumentTypes(node)})`, hint);
}

/** What is wrong with the arguments that are constants, if anything. */
type ConstantRule = (c: Checker, args: readonly Expression[]) => string | undefined;

function pairwise(first: number, isWrong: (a: number, b: number) => boolean, message: string): ConstantRule {
  return (c, args) => {
    const other = args[first + 1].value;
    const fails =
      other !== undefined && someComponent(c, args[first], (a, i) => isWrong(a, Number(componentsOf(other)[i])));
    return fails ? message : undefined;
  };
}

const pastWord = (offset: number, count: number): boolean => offset + count > 32;
const PAST_WORD = "'offset' and 'count' add up to more than 32 bits";

const CONSTANT_RULES: ReadonlyMap<string, ConstantRule> = new Map([
  ["clamp", pairwise(1, (low, high) => low > high, "'low' is greater than 'high'")],
  ["smoothstep", pairwise(0, (low, high) => low === high, "its two edges are equal")],
  ["extractBits", pairwise(1, pastWord, PAST_WORD)],
  ["insertBits", pairwise(2, pastWord, PAST_WORD)],
  [
    "ldexp",
    (c, [{ type }, exponent]) => {
      const most = type.scalar === Scalar.F16 ? 16 : type.scalar === Scalar.F32 ? 128 : 1024;
      return someComponent(c, exponent, (x) => x > most) ? `the exponent is greater than ${most}` : undefined;
    },
  ],
]);

/** The range of a parameter, and whether it must be a constant. Undefined if any value will do. */
function rangeOf({ name, collective }: BuiltIn, parameter: string): readonly [number, number, boolean] | undefined {
  if (collective === Collective.Subgroup) {
    const isLane = parameter === "id" || parameter === "delta" || parameter === "mask";
    return isLane ? [0, name === "quadBroadcast" ? 3 : 127, name.endsWith("Broadcast")] : undefined;
  }
  if (parameter === "component") return [0, 3, true];
  return parameter === "offset" && name.startsWith("texture") ? [-8, 7, true] : undefined;
}

function hasValidConstants(c: Checker, node: Call, { builtIn, parameters }: Overload): boolean {
  const { args } = node;
  const fault = CONSTANT_RULES.get(builtIn.name)?.(c, args);
  if (fault !== undefined) c.errorIn(node, "bad-argument", `in this call of '${builtIn.name}', ${fault}`);
  for (let i = 0; i < args.length; i++) {
    const range = rangeOf(builtIn, parameters[i].name);
    if (range === undefined) continue;
    const [least, most, mustBeConstant] = range;
    const subject = `the argument for '${parameters[i].name}'`;
    if (mustBeConstant && args[i].phase !== Phase.Const) {
      c.errorIn(args[i], "not-constant", `${subject} must be a const-expression`);
    } else if (someComponent(c, args[i], (x) => x < least || x > most)) {
      c.errorIn(args[i], "bad-argument", `${subject} must be from ${least} to ${most}`);
    }
  }
  return fault === undefined;
}
