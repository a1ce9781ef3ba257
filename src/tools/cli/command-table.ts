// Shadewright's own commands.

import { basename } from "node:path";
import { disassemble, optimize } from "../../api/binaries.ts";
import { preprocess } from "../../api/index.ts";
import { DISASSEMBLY_FORMATS } from "../../api/options.ts";
import { GOALS } from "../../driver/request.ts";
import { runBatch } from "./batch/index.ts";
import type { OptionName } from "./commands/arguments.ts";
import { runCheck } from "./commands/check.ts";
import { refuseTerminal, runCompile } from "./commands/compile.ts";
import { runFormat } from "./commands/format.ts";
import { runMinify } from "./commands/minify.ts";
import { OUTPUT_FLAGS } from "./commands/outputs.ts";
import { runReflect } from "./commands/reflect.ts";
import { type Session, STANDARD_STREAM } from "./commands/session.ts";
import { runTree } from "./commands/tree.ts";
import { bytesOf } from "./shared/files.ts";
import { Status } from "./shared/io.ts";

export interface Command {
  readonly name: string;
  readonly operands: string;
  readonly summary: string;
  readonly options: readonly OptionName[];
  /** What follows the command's name. */
  readonly examples: readonly string[];
  run(session: Session): Status | Promise<Status>;
}

const SHADER_OPTIONS: readonly OptionName[] = [
  "include",
  "define",
  "project",
  "prelude",
  "language",
  "stage",
  "entry",
  "target",
  "spirv-version",
  "warn",
  "json",
  "help",
];

const BATCH_OPTIONS: readonly OptionName[] = ["out-dir", "permute", "jobs", "watch"];

export const COMMANDS: readonly Command[] = [
  {
    name: "compile",
    operands: "FILE...",
    summary: "compile a shader, or link several, to NAME.spv in this folder unless -o is given",
    options: [
      "output",
      "optimize",
      "validate",
      "no-validate",
      "debug",
      "debug-lines",
      "header",
      "to",
      "wgsl",
      ...OUTPUT_FLAGS,
      "minify",
      "emit",
      "layout",
      "reflect",
      "depfile",
      ...BATCH_OPTIONS,
      ...SHADER_OPTIONS,
    ],
    examples: [
      "blur.frag -O -o blur.spv",
      "blur.frag -I include -D TAPS=9 --target vulkan1.3",
      "- --stage compute -o -",
      "mesh.vert mesh.frag -o build",
      "blur.frag -o blur.wgsl",
      "mesh.vert mesh.frag --emit ts -o mesh.ts",
      "shaders --out-dir build --permute FOG --permute TAPS=3,9 --watch",
    ],
    run: (session) => (BATCH_OPTIONS.some((name) => session.args.has(name)) ? runBatch : runCompile)(session),
  },
  {
    name: "reflect",
    operands: "FILE...",
    summary: "tell where the parameters are, as Slang's JSON or as a TypeScript module",
    options: ["output", "layout", "usage", "schema", "emit", "depfile", ...SHADER_OPTIONS],
    examples: [
      "mesh.vert mesh.frag",
      "lit.hlsl --layout d3d12 --entry main:fragment --usage",
      "blur.frag --emit ts -o blur.ts",
    ],
    run: runReflect,
  },
  {
    name: "check",
    operands: "FILE...",
    summary: "report errors and write nothing; --target none is for OpenGL and WebGL source",
    options: SHADER_OPTIONS,
    examples: ["shaders/*.frag", "webgl.frag --target none --json"],
    run: runCheck,
  },
  {
    name: "tree",
    operands: "FILE",
    summary: "print the typed tree",
    options: ["output", ...SHADER_OPTIONS],
    examples: ["blur.frag --json"],
    run: runTree,
  },
  {
    name: "preprocess",
    operands: "FILE",
    summary: "print the source with its macros and includes expanded",
    options: ["output", "depfile", ...SHADER_OPTIONS],
    examples: ["blur.frag -D TAPS=9"],
    run: runPreprocess,
  },
  {
    name: "minify",
    operands: "FILE",
    summary: "print GLSL or WGSL with its includes in it, in the fewest bytes",
    options: ["output", "keep", "depfile", "include", "define", "project", "language", "help"],
    examples: ["blur.frag -o blur.min.frag"],
    run: runMinify,
  },
  {
    name: "format",
    operands: "FILE...",
    summary: "print a source with even indentation and spaces, or rewrite files and folders",
    options: ["write", "check", "indent", "project", "language", "help"],
    examples: ["blur.frag", "shaders --write --indent 2", "shaders --check"],
    run: runFormat,
  },
  {
    name: "opt",
    operands: "FILE",
    summary: "optimize a SPIR-V module from any compiler, into NAME.opt.spv in this folder unless -o is given",
    options: ["output", "optimize", "strip-debug", "help"],
    examples: ["blur.spv -Os --strip-debug -o small.spv"],
    run: runOptimize,
  },
  {
    name: "dis",
    operands: "FILE",
    summary: "print a SPIR-V module as text",
    options: ["output", "format", "help"],
    examples: ["blur.spv", "blur.spv --format glslang"],
    run: runDisassemble,
  },
];

function runPreprocess(session: Session): Status {
  const output = session.args.get("output") ?? STANDARD_STREAM;
  const result = session.apply(session.onlyPath, preprocess, false);
  if (session.args.has("json")) return session.report(result, { text: result.text }, output);
  if (result.ok) session.deliver(output, result.text);
  return session.report(result);
}

function runOptimize(session: Session): Status {
  const { args, onlyPath: path } = session;
  const output = args.get("output") ?? (path === STANDARD_STREAM ? path : `${basename(path, ".spv")}.opt.spv`);
  refuseTerminal(session, output);
  const options = { goal: args.choice("optimize", GOALS), stripDebug: args.has("strip-debug") };
  return convertSpirv(session, output, (binary) => bytesOf(optimize(binary, options)));
}

function runDisassemble(session: Session): Status {
  const format = session.args.choice("format", DISASSEMBLY_FORMATS);
  const output = session.args.get("output") ?? STANDARD_STREAM;
  return convertSpirv(session, output, (binary) => disassemble(binary, { format }));
}

function convertSpirv(session: Session, output: string, convert: (binary: Uint8Array) => string | Uint8Array): Status {
  return session.withSpirv(session.onlyPath, (binary) => {
    session.deliver(output, convert(binary));
    return Status.Success;
  });
}
