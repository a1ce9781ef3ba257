// What the tests of all areas share: compiling a tiny shader, running the command, and validating SPIR-V.

import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished, test } from "vitest";
import { TARGETS } from "../src/api/names.ts";
import { printListing } from "../src/compat/listing.ts";
import { slotsAsGlslang } from "../src/compat/slots.ts";
import { printTree } from "../src/compat/tree.ts";
import { GLSLANG_GENERATOR } from "../src/compat/word-text.ts";
import { stageOfSuffix } from "../src/core/source/languages.ts";
import { DEFAULT_RESOURCES } from "../src/core/source/resources.ts";
import { NOWHERE } from "../src/core/source/sources.ts";
import { Compilation } from "../src/driver/compilation.ts";
import type { FrontEndOptions, Unit } from "../src/driver/interfaces.ts";
import { ALL_PARTS } from "../src/driver/parts/all.ts";
import { main } from "../src/tools/cli/main.ts";

/** Any option of the front end, but with the target by name: "none", "opengl", "vulkan1.0" and so on. */
export type Options = Partial<Omit<FrontEndOptions["glsl"], "stage" | "target">> & { target?: keyof typeof TARGETS };

/** A source without `#version` is read as 450, so that its first line is line 1. `stage` is a file suffix. */
export function unitOf(source: string, stage = "frag", { target = "none", ...options }: Options = {}): Unit<"glsl"> {
  const known = stageOfSuffix(stage);
  if (known === undefined) throw new Error(`no stage has the suffix ${stage}`);
  return {
    language: "glsl",
    path: `shader.${stage}`,
    content: source,
    options: {
      stage: known,
      target: TARGETS[target],
      resources: DEFAULT_RESOURCES,
      entryPoint: "main",
      sourceEntryPoint: "main",
      onError: "cascade",
      relaxedErrors: false,
      assignsLocations: true,
      assignsBindings: true,
      relaxedBindingLimits: false,
      defaultVersion: 450,
      ...options,
    },
  };
}

/** Each diagnostic of one severity as `code@line`, or as `code` if it has no place. */
export function reported({ diagnostics, sources }: Compilation, severity = "error") {
  return diagnostics.all
    .filter((diagnostic) => diagnostic.severity === severity)
    .map(({ code, position }) => (position === NOWHERE ? code : `${code}@${sources.locate(position).line}`));
}

/** Parses one unit, without linking: it needs no `main`. The target is "none" unless one is given. */
export function parse(source: string, stage?: string, options?: Options) {
  const compilation = new Compilation(ALL_PARTS);
  const [module] = compilation.parse(unitOf(source, stage, options));
  return { module, compilation, diagnostics: compilation.diagnostics.all };
}

/** As in `["undeclared@2"]`. */
export function errorsIn(source: string, stage?: string, options?: Options) {
  return reported(parse(source, stage, options).compilation);
}

export function warningsIn(source: string, stage?: string, options?: Options) {
  return reported(parse(source, stage, options).compilation, "warning");
}

function throwErrors({ diagnostics }: Compilation) {
  const errors = diagnostics.all.filter(({ severity }) => severity === "error");
  if (errors.length > 0) throw new Error(errors.map(({ code, message }) => `${code}: ${message}`).join("\n"));
}

/** The tree before linking, as `-i` prints it. Throws if the shader has an error. */
export function treeOf(source: string, stage?: string, options?: Options) {
  const { module, compilation } = parse(source, stage, options);
  throwErrors(compilation);
  return printTree(module);
}

/** Compiles as `glslang --aml --amb` does, for Vulkan 1.0 unless told otherwise. Throws if the shader has an error. */
export function spirvOf(source: string, stage?: string, options?: Options) {
  const { module, compilation } = parse(source, stage, { target: "vulkan1.0", ...options });
  throwErrors(compilation);
  const stages = compilation.link([module], { resources: DEFAULT_RESOURCES, keepUncalled: false });
  compilation.assignSlots(stages, slotsAsGlslang({ assignsBindings: true, assignsLocations: true }));
  const words = compilation.emit([stages[0]], { generator: GLSLANG_GENERATOR })?.words;
  throwErrors(compilation);
  return words as Uint32Array;
}

/** The SPIR-V as `-H` prints it. */
export function listingOf(source: string, stage?: string, options?: Options) {
  return printListing(spirvOf(source, stage, options));
}

export type FileContents = Record<string, string | Uint8Array>;

function newFolder(files: FileContents) {
  const folder = mkdtempSync(join(tmpdir(), "shadewright-"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** Calls `use` with a new folder that holds the files, and then removes it. */
export function inFolder<Result>(files: FileContents, use: (folder: string) => Result): Result {
  const folder = newFolder(files);
  try {
    return use(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** A new folder that holds the files, and lasts as long as the test. */
export function folderWith(files: FileContents) {
  const folder = newFolder(files);
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/**
 * Runs the command in a folder that holds the files. Arguments given as one string are split at spaces.
 * `written` has every file that is new or changed afterwards, and `output` the bytes of standard output.
 */
export function run(args: string | string[], files: FileContents = {}, stdin: string | Uint8Array = "") {
  return inFolder(files, (cwd) => {
    const [out, err]: Buffer[][] = [[], []];
    const stream = (chunks: Buffer[]) => ({ write: (chunk: string | Uint8Array) => chunks.push(Buffer.from(chunk)) });
    const words = typeof args === "string" ? args.split(" ").filter(Boolean) : args;
    const status = main(words, { cwd, stdout: stream(out), stderr: stream(err), stdin: () => stdin });
    const written: Record<string, Buffer> = {};
    for (const name of readdirSync(cwd, { recursive: true, encoding: "utf8" })) {
      if (!statSync(join(cwd, name)).isFile()) continue;
      const content = readFileSync(join(cwd, name));
      if (!(name in files) || !content.equals(Buffer.from(files[name]))) written[name] = content;
    }
    const output = Buffer.concat(out);
    return { status, stdout: String(output), stderr: String(Buffer.concat(err)), output, written };
  });
}

/** `run`, for the drop-in: `glslang("-V a.frag", { "a.frag": source })`. */
export function glslang(args: string | string[], files?: FileContents, stdin?: string) {
  return run(typeof args === "string" ? `glslang ${args}` : ["glslang", ...args], files, stdin);
}

/** A test that runs other programs. It skips without them, unless SHADEWRIGHT_REQUIRE_TOOLS is set. */
export function testWithTools(tools: string[], name: string, body: () => void) {
  test(name, ({ skip }) => {
    const missing = tools.find((tool) => !isOnPath(tool));
    if (missing !== undefined && !process.env.SHADEWRIGHT_REQUIRE_TOOLS) skip(`${missing} is not on the PATH`);
    return body();
  });
}

const toolsFound = new Map<string, boolean>();

function isOnPath(tool: string) {
  if (!toolsFound.has(tool)) toolsFound.set(tool, spawnSync(tool, ["--version"]).status === 0);
  return toolsFound.get(tool);
}

/** For a test that calls `validationError`. */
export function testWithValidator(name: string, body: () => void) {
  testWithTools(["spirv-val"], name, body);
}

/** What spirv-val holds against the module; empty if it is valid. */
export function validationError(words: Uint32Array, environment = "vulkan1.0", flags: string[] = []) {
  const input = new Uint8Array(words.buffer, words.byteOffset, words.byteLength);
  const result = spawnSync("spirv-val", ["--target-env", environment, ...flags, "-"], { input, encoding: "utf8" });
  if (result.error) throw result.error;
  return result.status === 0 ? "" : result.stderr || result.stdout || "spirv-val failed";
}
