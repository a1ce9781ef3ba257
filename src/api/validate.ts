// Checks of what callers pass in, which may come from plain JavaScript. Each throws a `TypeError` that names the fault.

import { isOneOf } from "./names.ts";

/** A `TypeError` that a command can tell from a fault of our own. */
export class OptionError extends TypeError {}

export function checkNames(options: object, names: readonly string[]): void {
  if (!isRecord(options)) throw mustBe("'options'", "an object", options);
  for (const name of Object.keys(options)) {
    if (!names.includes(name)) throw new OptionError(`there is no option '${name}'; there are ${listed(names)}`);
  }
}

export function checkBinary(spirv: unknown): void {
  if (!["Uint32Array", "Uint8Array"].includes(classOf(spirv)))
    throw mustBe("'spirv'", "a Uint32Array or a Uint8Array", spirv);
}

/** An option that is true or false, and false if it is left out. */
export function flag(name: string, value: unknown): boolean {
  if (value !== undefined && typeof value !== "boolean") throw badOption(name, "true or false", value);
  return value === true;
}

export function isRecord(value: unknown): boolean {
  return classOf(value) === "Object";
}

/** As in "Uint8Array". It does without `instanceof`, which fails for a value from another frame. */
export function classOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

export function choice<Name extends string>(option: string, names: readonly Name[], value: unknown): Name {
  if (isOneOf(names, value)) return value;
  throw badOption(option, `one of ${listed(names)}`, value);
}

export function listed(names: readonly string[]): string {
  return names.map((name) => `'${name}'`).join(", ");
}

export function badOption(name: string, wanted: string, value: unknown): TypeError {
  return mustBe(`the option '${name}'`, wanted, value);
}

export function mustBe(subject: string, wanted: string, value: unknown): TypeError {
  const isObject = (typeof value === "object" && value !== null) || typeof value === "function";
  const shown = typeof value === "string" ? JSON.stringify(value) : isObject ? `[${classOf(value)}]` : String(value);
  return new OptionError(`${subject} must be ${wanted}, and not ${shown}`);
}

export function leftOut({ name }: { readonly name: string }, what: string): TypeError {
  return new OptionError(`${what} needs "shadewright", and is left out of "${name}"`);
}
