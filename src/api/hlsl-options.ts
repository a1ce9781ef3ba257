// The option `hlsl`: what DXC and Slang are told by flags.

import type { RegisterShift } from "../core/tree/hlsl-layout.ts";
import type { HlslSettings, Slot } from "../front/hlsl/dialect/options.ts";
import { checkNames, classOf, mustBe, OptionError } from "./validate.ts";

export interface HlslCompileOptions {
  /** 2021 makes `&&`, `||` and `?:` skip what does not count. 2018 lets the variable of a `for` outlive its loop. */
  readonly version?: 2018 | 2021 | undefined;
  /** Of the matrices in buffers that do not say. "column_major" if left out. */
  readonly matrixOrder?: "row_major" | "column_major" | undefined;
  /** How the members of buffers are placed. If left out, "standard" in Slang and otherwise "hlsl". */
  readonly packing?: "hlsl" | "standard" | "scalar" | "direct3d" | undefined;
  /** Each is added to the numbers of the registers of one kind, in one space or in all. */
  readonly shifts?: readonly RegisterShift[] | undefined;
  /** Where the loose uniforms are bound. */
  readonly globals?: Slot | undefined;
  readonly resourceHeap?: Slot | undefined;
  readonly samplerHeap?: Slot | undefined;
  /** The descriptors of Slang's handles are in the first set from this one on that nothing else is in. */
  readonly bindlessSet?: number | undefined;
  /** Makes `half` and the `min16` types 16 bits wide. */
  readonly enable16BitTypes?: boolean | undefined;
  /** Negates the y of `SV_Position` where it is written. */
  readonly invertY?: boolean | undefined;
  /** Gives a pixel shader's `SV_Position` the w of Direct3D. */
  readonly directXPositionW?: boolean | undefined;
  /** In Slang, a type or a constant for each name that is `extern`, a `type_param`, or a generic parameter of the entry point. */
  readonly specialize?: Readonly<Record<string, string | number | boolean>> | undefined;
  /** In Slang, the types that a value of an interface may have, as in "Circle:IShape" or "Circle:IShape=3". */
  readonly conformances?: readonly string[] | undefined;
}

type Rule = readonly [wanted: string, (value: unknown) => boolean];

function isCount(value: unknown): boolean {
  return typeof value === "number" && Number.isInteger(value) && value >= 0 && value < 2 ** 31;
}

function oneOf(...choices: unknown[]): Rule {
  return [`one of ${choices.map((each) => JSON.stringify(each)).join(", ")}`, (value) => choices.includes(value)];
}

function isShift(value: unknown): boolean {
  const { register = "", by, space = 0 } = (value ?? {}) as Partial<RegisterShift>;
  return /^[btus]$/.test(register) && typeof by === "number" && isCount(Math.abs(by)) && isCount(space);
}

function rules(): Record<keyof HlslCompileOptions, Rule> {
  const slot: Rule = ["{ binding, set }", (value) => isCount((value as Slot)?.binding) && isCount((value as Slot).set)];
  const flag = oneOf(true, false);
  return {
    version: oneOf(2018, 2021),
    matrixOrder: oneOf("row_major", "column_major"),
    packing: oneOf("hlsl", "standard", "scalar", "direct3d"),
    shifts: ["an array of { register, by, space? }", (value) => Array.isArray(value) && value.every(isShift)],
    globals: slot,
    resourceHeap: slot,
    samplerHeap: slot,
    bindlessSet: ["a whole number", isCount],
    enable16BitTypes: flag,
    invertY: flag,
    directXPositionW: flag,
    specialize: [
      "an object of strings, numbers and booleans",
      (value) =>
        classOf(value) === "Object" &&
        Object.values(value as object).every((each) => ["string", "number", "boolean"].includes(typeof each)),
    ],
    conformances: [
      "an array of strings",
      (value) => Array.isArray(value) && value.every((each) => typeof each === "string"),
    ],
  };
}

/** Has only what was given. Throws a `TypeError` that names what is wrong. */
export function hlslSettingsFor(options: HlslCompileOptions | undefined): HlslSettings {
  if (options === undefined) return {};
  const known = Object.entries(rules());
  if (classOf(options) !== "Object") throw mustBe("the option 'hlsl'", "an object", options);
  checkNames(
    options,
    known.map(([name]) => name),
  );
  for (const [name, [wanted, accepts]] of known) {
    const value = options[name as keyof HlslCompileOptions];
    if (value !== undefined && !accepts(value)) throw mustBe(`the option 'hlsl.${name}'`, wanted, value);
  }
  const {
    enable16BitTypes: has16BitTypes,
    invertY: invertsY,
    directXPositionW: hasDirectXPositionW,
    specialize,
    ...same
  } = options;
  const specializations =
    specialize && Object.fromEntries(Object.entries(specialize).map(([name, value]) => [name, `${value}`]));
  const settings = { ...same, specializations, has16BitTypes, invertsY, hasDirectXPositionW };
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined));
}

/** Slang has its layout unless it is packed as HLSL. Throws a `TypeError` if both are asked for. */
export function hasSlangLayoutFor({ isSlang = false, packing }: HlslSettings, layout: "vulkan" | undefined): boolean {
  const isAtOdds = packing === "hlsl" || packing === "direct3d";
  if (isAtOdds && layout !== undefined)
    throw new OptionError(`the layout 'vulkan' cannot have the packing '${packing}'`);
  return layout !== undefined || (isSlang && !isAtOdds);
}
