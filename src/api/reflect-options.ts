// The options of `reflect`.

import { LANGUAGE_TABLE } from "../core/source/languages.ts";
import { isHlslUnit, type Unit } from "../driver/interfaces.ts";
import { LAYOUT_NAMES, type LayoutName } from "../middle/layout/rules.ts";
import { hasSlangLayoutFor } from "./hlsl-options.ts";
import { STAGE_NAMES, type StageName } from "./names.ts";
import { type CheckOptions, optionNames } from "./options.ts";
import { badOption, checkNames, choice, OptionError } from "./validate.ts";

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
  checkNames(options, [...optionNames("shader", "source"), ...OWN_OPTION_NAMES]);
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
  if (!isHlslUnit(unit)) {
    const names = entryPoints?.map(({ name }) => name);
    const chosen =
      unit.language === "wgsl" && names ? { ...unit, options: { ...unit.options, entryPoints: names } } : unit;
    if (!layout?.startsWith("d3d")) return chosen;
    const { title } = LANGUAGE_TABLE[unit.language];
    throw new OptionError(`the layout '${layout}' is for HLSL, and '${unit.path}' is ${title}`);
  }
  const hlsl = unit.options;
  if (layout === "vulkan") hasSlangLayoutFor(hlsl, layout);
  const hasSlangLayout = layout !== undefined || hlsl.hasSlangLayout === true;
  const sought = entryPoints?.map(({ name, stage = common }) => ({ name, stage: stage && STAGE_NAMES.indexOf(stage) }));
  return {
    ...unit,
    options: {
      ...hlsl,
      hasSlangLayout,
      keepsInterface: true,
      needsNoCode: hasSlangLayout,
      entryPoints: sought,
      needsNoEntryPoint: true,
    },
  };
}
