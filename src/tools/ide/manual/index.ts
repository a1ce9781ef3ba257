// A sentence about each common built-in, and names for its parameters.

import { COMMON } from "./common.ts";
import { GLSL } from "./glsl.ts";
import { HLSL } from "./hlsl.ts";
import { WGSL } from "./wgsl.ts";

export interface Entry {
  readonly summary: string;
  /** The names for one signature, given as its text. They may be too few. */
  parametersOf(signature: string): readonly string[];
}

const ROWS = { glsl: GLSL, hlsl: HLSL, wgsl: WGSL };
const FUNCTION_ROW = /^([\w .]+)\(([\w ]*)\)(?:\(([^:]+): ([\w ]+)\))? (.*)/;
const VARIABLE_ROW = /^((?:gl_\w+ )+?)()()()(?=[A-Z])(.*)/;

const manuals = new Map<string, Map<string, Entry>>();

/** A method's name has a dot before it. */
export function manualEntry(language: keyof typeof ROWS, name: string): Entry | undefined {
  const manual = manuals.get(language) ?? new Map((COMMON + ROWS[language]).split("\n").flatMap(entriesOf));
  manuals.set(language, manual);
  return manual.get(name);
}

function entriesOf(row: string): [string, Entry][] {
  const [, names, usual, pattern, special, summary] =
    (row.startsWith("gl_") ? VARIABLE_ROW : FUNCTION_ROW).exec(row) ?? [];
  const parametersOf = (signature: string): string[] =>
    (pattern && signature.includes(pattern) ? special : usual).split(" ").filter(Boolean);
  return (
    names
      ?.trim()
      .split(" ")
      .map((name) => [name, { summary, parametersOf }]) ?? []
  );
}
