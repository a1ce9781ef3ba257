// Checks attributes: where each may stand, its arguments, and what those for inputs and outputs say together.

import type { Position } from "../../../core/source/sources.ts";
import { didYouMean } from "../../../core/source/suggest.ts";
import { BUILT_IN_VALUES } from "../builtins/values.ts";
import type { Severity } from "../model/program.ts";
import type { Attribute, Word } from "../model/syntax.ts";
import { INVALID, type Io, isInteger, isScalarOrVector, Scalar, type Type, typeName } from "../model/types.ts";
import { type Checker, plural } from "./checker.ts";
import { constantInteger } from "./constants.ts";
import { checkValue } from "./expressions.ts";

/** What an attribute stands on. */
export enum Site {
  Other = 0,
  Function = 1 << 0,
  Parameter = 1 << 1,
  Member = 1 << 2,
  Variable = 1 << 3,
  Override = 1 << 4,
  Statement = 1 << 5,
  /** A parameter, a result or a member. */
  Io = Parameter | Member,
}

/** Where each may stand, and the least and the most arguments that it takes. */
export const ATTRIBUTES: ReadonlyMap<string, readonly [Site, number, number]> = new Map([
  ["align", [Site.Member, 1, 1]],
  ["size", [Site.Member, 1, 1]],
  ["binding", [Site.Variable, 1, 1]],
  ["group", [Site.Variable, 1, 1]],
  ["id", [Site.Override, 1, 1]],
  ["blend_src", [Site.Member, 1, 1]],
  ["builtin", [Site.Io, 1, 2]],
  ["interpolate", [Site.Io, 1, 2]],
  ["invariant", [Site.Io, 0, 0]],
  ["location", [Site.Io, 1, 1]],
  ["diagnostic", [Site.Function | Site.Statement, 2, 2]],
  ["must_use", [Site.Function, 0, 0]],
  ["vertex", [Site.Function, 0, 0]],
  ["fragment", [Site.Function, 0, 0]],
  ["compute", [Site.Function, 0, 0]],
  ["workgroup_size", [Site.Function, 1, 3]],
]);

/** Reports the attributes that are unknown, misplaced, repeated or have too few or many arguments, and gives the rest. */
export function validAttributes(c: Checker, attributes: readonly Attribute[], site: Site): readonly Attribute[] {
  if (attributes.length === 0) return attributes;
  const valid: Attribute[] = [];
  for (const attribute of attributes) {
    const { text, position } = attribute;
    const rule = ATTRIBUTES.get(text);
    const count = attribute.args.length + attribute.words.length;
    if (rule === undefined) {
      c.error(position, "bad-attribute", `there is no attribute '@${text}'`, didYouMean(text, ATTRIBUTES.keys()));
    } else if (!(rule[0] & site)) {
      c.error(position, "bad-attribute", `'@${text}' is not allowed here`);
    } else if (count < rule[1] || count > rule[2]) {
      const least = rule[1] < rule[2] ? `${rule[1]} to ` : "";
      c.error(position, "bad-attribute", `'@${text}' takes ${least}${plural(rule[2], "argument")}`);
    } else if (text !== "diagnostic" && find(valid, text) !== undefined) {
      c.error(position, "bad-attribute", `'@${text}' is given twice`);
    } else {
      valid.push(attribute);
    }
  }
  return valid;
}

export function find(attributes: readonly Attribute[], name: string): Attribute | undefined {
  for (let i = 0; i < attributes.length; i++) if (attributes[i].text === name) return attributes[i];
  return undefined;
}

/** The argument of such as `@group(1)`. Undefined if there is no such attribute, or after an error. */
export function integerArgument(c: Checker, attribute: Attribute | undefined, least = 0): number | undefined {
  if (attribute === undefined) return undefined;
  checkValue(c, attribute.args[0]);
  return constantInteger(c, attribute.args[0], `the argument of '@${attribute.text}'`, least);
}

/** The word, if it is one of the choices. */
export function oneOf<Choice extends string>(
  c: Checker,
  { text, position }: Word,
  choices: readonly Choice[],
  what: string,
): Choice | undefined {
  if (choices.includes(text as Choice)) return text as Choice;
  const hint = didYouMean(text, choices) ?? `choose from ${choices.map((choice) => `'${choice}'`).join(", ")}`;
  c.error(position, "bad-attribute", `'${text}' is not ${what}`, hint);
  return undefined;
}

const SEVERITIES: readonly Severity[] = ["error", "warning", "info", "off"];

/** Puts diagnostic filters in force, each given as its severity and its rule. The caller restores `c.filters`. */
export function applyFilters(c: Checker, controls: readonly (readonly Word[])[], areDirectives = false): void {
  const given = new Map<string, Severity>();
  for (const [word, { text: rule, position }] of controls) {
    const severity = oneOf(c, word, SEVERITIES, "a severity");
    if (severity === undefined) continue;
    if (given.has(rule) && (!areDirectives || given.get(rule) !== severity)) {
      c.error(position, "bad-attribute", `there is already a filter for '${rule}' here`);
    }
    given.set(rule, severity);
    if (Object.hasOwn(c.filters, rule)) {
      c.filters = { ...c.filters, [rule]: severity };
    } else if (!rule.includes(".")) {
      const hint = didYouMean(rule, Object.keys(c.filters));
      c.diagnostics.warn(position, "ignored", `there is no diagnostic rule '${rule}'`, { hint });
    }
  }
}

/** The same, for the `@diagnostic` among valid attributes. */
export function applyFilterAttributes(c: Checker, attributes: readonly Attribute[]): void {
  const controls = attributes.filter(({ text }) => text === "diagnostic").map(({ words }) => words);
  if (controls.length > 0) applyFilters(c, controls);
}

const IO_ATTRIBUTES = ["builtin", "location", "blend_src", "interpolate", "invariant"];
const BUILT_IN_NAMES = [...BUILT_IN_VALUES.keys()];

/** Undefined if none of the valid attributes is about inputs and outputs. */
export function checkIo(c: Checker, attributes: readonly Attribute[], type: Type, position: Position): Io | undefined {
  if (!attributes.some(({ text }) => IO_ATTRIBUTES.includes(text))) return undefined;
  const [builtIn, location, blendSource, interpolate, invariant] = IO_ATTRIBUTES.map((name) => find(attributes, name));
  const io: Io = {
    position,
    builtIn: builtIn && oneOf(c, builtIn.words[0], BUILT_IN_NAMES, "a built-in value"),
    depthMode: undefined,
    location: integerArgument(c, location),
    blendSource: integerArgument(c, blendSource),
    interpolation: undefined,
    sampling: undefined,
    isInvariant: invariant !== undefined,
  };
  const refuse = (attribute: Attribute, message: string): void =>
    void c.error(attribute.position, "bad-attribute", `'@${attribute.text}' ${message}`);
  if (builtIn !== undefined) checkBuiltInValue(c, builtIn, io, type);
  if (location !== undefined) {
    if (builtIn !== undefined) refuse(location, "cannot be given with '@builtin'");
    else if (type !== INVALID && (!isScalarOrVector(type) || type.scalar === Scalar.Bool)) {
      refuse(location, `is for numbers and vectors of them, and not for '${typeName(type)}'`);
    }
  }
  for (const attribute of [blendSource, interpolate]) {
    if (attribute !== undefined && location === undefined) refuse(attribute, "needs '@location'");
  }
  if (blendSource !== undefined) {
    c.requireExtension("dual_source_blending", blendSource.position, "'@blend_src'");
    if ((io.blendSource ?? 0) > 1) refuse(blendSource, "must be 0 or 1");
  }
  if (interpolate !== undefined) checkInterpolation(c, interpolate, io);
  if (interpolate !== undefined && isInteger(type.scalar) && (io.interpolation ?? "flat") !== "flat") {
    refuse(interpolate, "must be 'flat' for integers");
  }
  if (invariant !== undefined && builtIn?.words[0].text !== "position") refuse(invariant, "needs '@builtin(position)'");
  return io;
}

function checkBuiltInValue(c: Checker, { words: [word, mode] }: Attribute, io: Io, type: Type): void {
  const value = BUILT_IN_VALUES.get(word.text);
  if (value === undefined) return;
  if (value.extension !== undefined) c.requireExtension(value.extension, word.position, `'${word.text}'`);
  if (type !== INVALID && typeName(type).replace(/, [1-8]>$/, ", N>") !== value.type) {
    const wanted = `'${value.type}'${value.type.includes("N") ? " with N at most 8" : ""}`;
    c.error(word.position, "type-mismatch", `'${word.text}' must be of type ${wanted}, and not '${typeName(type)}'`);
  }
  if (mode === undefined) return;
  if (word.text === "frag_depth") io.depthMode = oneOf(c, mode, ["less", "greater"], "a depth mode");
  else c.error(mode.position, "bad-attribute", "only 'frag_depth' takes a second argument");
}

function checkInterpolation(c: Checker, { words: [kind, sampling] }: Attribute, io: Io): void {
  io.interpolation = oneOf(c, kind, ["perspective", "linear", "flat"], "an interpolation type");
  if (sampling === undefined || io.interpolation === undefined) return;
  const choices =
    io.interpolation === "flat" ? (["first", "either"] as const) : (["center", "centroid", "sample"] as const);
  io.sampling = oneOf(c, sampling, choices, `a sampling that goes with '${io.interpolation}'`);
}
