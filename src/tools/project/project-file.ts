// Reads the text of `shadewright.json`: JSON with comments, whose sections apply to the shaders that match a pattern.

import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import picomatch from "picomatch/posix.js";
import { preprocess } from "../../api/index.ts";
import { type CheckOptions, optionNames } from "../../api/options.ts";
import { isRecord } from "../../api/validate.ts";
import { didYouMean } from "../../core/source/suggest.ts";

export interface Section {
  /** Left out of the section that is for every shader. */
  readonly pattern?: string;
  /** As they are written. */
  readonly include: readonly string[];
  readonly prelude: string | undefined;
  readonly options: Omit<CheckOptions, "path" | "include">;
}

const KEYS = optionNames("shader", "source").filter((name) => name !== "path");

type Matcher = (name: string) => boolean;

/** A build asks about every file of a folder, and nearly always of one project. */
let latest: { readonly text: string; readonly sections: readonly (readonly [Section, Matcher])[] } | undefined;

/** The sections that apply to a path from the project's folder, in order. Throws an `Error` for a fault in any. */
export function sectionsFor(text: string, name: string): Section[] {
  if (latest?.text !== text) latest = { text, sections: readSections(text) };
  return latest.sections.flatMap(([section, matches]) => (matches(name) ? section : []));
}

function readSections(text: string): [Section, Matcher][] {
  const { $schema, files = {}, ...common } = objectOf(parse(text), "its content");
  const first = sectionOf(common, [...KEYS, "files"]);
  const rest = Object.entries(objectOf(files, "'files'")).map(([pattern, written]) => ({
    pattern,
    ...sectionOf(objectOf(written, `the value of '${pattern}'`), KEYS),
  }));
  return [[first, () => true], ...rest.map((section): [Section, Matcher] => [section, matcherFor(section.pattern)])];
}

function parse(text: string): unknown {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  if (root !== undefined && errors.length === 0) return dataOf(root, text, false);
  const [{ error, offset }] = errors;
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  const words = printParseErrorCode(error)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase();
  throw new Error(`it is not JSON: ${words} at line ${lines.length}, column ${lines[lines.length - 1].length + 1}`);
}

/** A macro's number keeps its spelling, since `1.0` and `1` are not the same in a shader. */
function dataOf(node: Node, text: string, isDefines: boolean): unknown {
  if (node.type === "number" && isDefines) return text.slice(node.offset, node.offset + node.length);
  if (node.type !== "object") return getNodeValue(node);
  const entries = (node.children ?? []).map(({ children: [key, value] = [] }) => [
    key.value,
    dataOf(value, text, isDefines || (key.value === "defines" && value.type === "object")),
  ]);
  return Object.fromEntries(entries);
}

function objectOf(value: unknown, subject: string): Record<string, unknown> {
  if (!isRecord(value)) throw new Error(`${subject} must be an object`);
  return value as Record<string, unknown>;
}

function sectionOf(written: Record<string, unknown>, keys: readonly string[]): Section {
  const unknown = Object.keys(written).find((key) => !keys.includes(key));
  if (unknown !== undefined) {
    throw new Error(`there is no setting '${unknown}'; ${didYouMean(unknown, keys) ?? `there are ${keys.join(", ")}`}`);
  }
  const { include = [], prelude, ...options } = written;
  if (prelude !== undefined && typeof prelude !== "string") throw new Error("'prelude' must be a name or a path");
  if (!Array.isArray(include) || include.some((each) => typeof each !== "string")) {
    throw new Error("'include' must be an array of folders");
  }
  // The library checks its own options.
  preprocess("", options);
  return { include, prelude, options };
}

/** Only `*`, `?`, brackets and braces are special, and a name that really has brackets or braces matches too. */
export function matcherFor(pattern: string): Matcher {
  const slashed = pattern.replaceAll("\\", "/");
  const whole = slashed.includes("/") ? slashed.replace(/^\.?\//, "").replace(/(^|\/)$/, "$1**") : `**/${slashed}`;
  const globs = [/[()|!+@^$"]/g, /[()|!+@^$"[\]{}]/g].flatMap((plain) => spreadStars(whole.replace(plain, "\\$&")));
  const matches = picomatch(globs.map(withoutParents), { dot: true });
  return (name) => matches(withoutParents(name));
}

/** `**` crosses folders even within a name, where other tools take it for `*`: `a**b` is `a*b` or a path from a to b. */
function spreadStars(glob: string): string[] {
  const found = /(?<=[^/*])\*{2,}\/?|\*{2,}(?=[^/*])/.exec(glob);
  if (found === null) return [glob];
  const head = glob.slice(0, found.index);
  const spellings = found[0].endsWith("/") ? ["", "*/**/"] : ["*", "*/**/*"];
  return spreadStars(glob.slice(found.index + found[0].length)).flatMap((rest) =>
    spellings.map((each) => head + each + rest),
  );
}

/** No wildcard would match the `..` in the path of a shader outside the project's folder. */
function withoutParents(path: string): string {
  return path.replace(/(?<=^|\/)\.\.(?=\/)/g, "\u2025");
}
