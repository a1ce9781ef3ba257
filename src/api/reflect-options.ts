// The options of `reflect`.

import type { LayoutName } from "../middle/reflect/slang/rules.ts";
import { LAYOUT_NAMES } from "../middle/reflect/slang/rules.ts";
import type { Unit } from "./compilation.ts";
import { hasSlangLayoutFor } from "./hlsl-options.ts";
import type { StageName } from "./names.ts";
import { STAGE_NAMES } from "./names.ts";
import type { CheckOptions } from "./options.ts";
import { badOption, checkNames, choice, OPTION_NAMES, OptionError } from "./options.ts";

export const SCHEMAS = ["slang", "slang-2022"] as const;

export interface EntryPointName {
  readonly name: string;
  /** May be left out if the function shows it, as by `[shader("…")]`. */
  readonly stage?: StageName | undefined;
}

export interface ReflectOptions extends CheckOptions {
  /** Places the parameters of HLSL as Slang does for that API. If left out, they are where `compile` puts them. */
  readonly layout?: LayoutName | undefined;
  /** In the place of `entry` and `stage`. Each is sought in all the sources of HLSL; GLSL ignores them. */
  readonly entryPoints?: readonly EntryPointName[] | undefined;
  /** Tells of each entry point which globals it uses. */
  readonly usage?: boolean | undefined;
  /** "slang", if left out, is Slang's present form. */
  readonly schema?: (typeof SCHEMAS)[number] | undefined;
  /** "ts" adds the text of a TypeScript module to the result. */
  readonly emit?: "ts" | undefined;
}

/** What `reflect` takes beside the options of each source. */
export const OWN_OPTION_NAMES = ["layout", "entryPoints", "usage", "schema", "emit"];

/** Throws a `TypeError` that names what is wrong. */
export function checkReflectOptions(options: ReflectOptions): void {
  checkNames(options, [...OPTION_NAMES, ...OWN_OPTION_NAMES]);
  const { layout, entryPoints, usage = false, schema = "slang", emit = "ts" } = options;
  if (layout !== undefined) choice("layout", LAYOUT_NAMES, layout);
  choice("schema", SCHEMAS, schema);
  choice("emit", ["ts"], emit);
  if (typeof usage !== "boolean") throw badOption("usage", "true or false", usage);
  if (entryPoints === undefined) return;
  if (!Array.isArray(entryPoints)) throw badOption("entryPoints", "an array of { name, stage }", entryPoints);
  for (const each of entryPoints) {
    if (typeof each?.name !== "string" || each.name === "")
      throw badOption("entryPoints", "an array of { name, stage }", each);
    checkNames(each, ["name", "stage"]);
    if (each.stage !== undefined) choice("stage", STAGE_NAMES, each.stage);
  }
}

/** The unit as `reflect` reads it. Throws a `TypeError` that names what is wrong. */
export function reflectedUnit(unit: Unit, { layout, entryPoints, stage: common }: ReflectOptions): Unit {
  const { hlsl, path } = unit;
  if (hlsl === undefined) {
    if (layout?.startsWith("d3d")) throw new OptionError(`the layout '${layout}' is for HLSL, and '${path}' is GLSL`);
    return unit;
  }
  if (layout === "vulkan") hasSlangLayoutFor(hlsl, layout);
  const hasSlangLayout = layout !== undefined || hlsl.hasSlangLayout === true;
  const sought = entryPoints?.map(({ name, stage = common }) => ({ name, stage: stage && STAGE_NAMES.indexOf(stage) }));
  return {
    ...unit,
    hlsl: { ...hlsl, hasSlangLayout, reflection: hasSlangLayout ? "only" : "too", sought, needsNoEntryPoint: true },
  };
}
