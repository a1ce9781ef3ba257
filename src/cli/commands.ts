// Shadewright's own commands.

import { basename } from "node:path";
import { check, checkModule, compile, disassemble, preprocess } from "../api/operations.ts";
import { DISASSEMBLY_FORMATS } from "../api/options.ts";
import { printTree } from "../compat/tree.ts";
import { InvalidSpirvError } from "../spirv/decode.ts";
import type { OptionName } from "./arguments.ts";
import { bytesOf } from "./files.ts";
import { CommandError, Status } from "./io.ts";
import { type Session, STANDARD_STREAM } from "./session.ts";

export interface Command {
  readonly name: string;
  readonly operands: string;
  readonly summary: string;
  readonly options: readonly OptionName[];
  /** What follows the command's name. */
  readonly examples: readonly string[];
  run(session: Session): Status;
}

const SHADER_OPTIONS: readonly OptionName[] = [
  "include",
  "define",
  "language",
  "stage",
  "entry",
  "target",
  "spirv-version",
  "json",
  "help",
];

export const COMMANDS: readonly Command[] = [
  {
    name: "compile",
    operands: "FILE",
    summary: "compile a shader to SPIR-V, in NAME.spv in this folder unless -o is given",
    options: ["output", "depfile", ...SHADER_OPTIONS],
    examples: ["blur.frag -o blur.spv", "blur.frag -I include -D TAPS=9 --target vulkan1.3", "- --stage compute -o -"],
    run: runCompile,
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
    name: "dis",
    operands: "FILE",
    summary: "print a SPIR-V module as text",
    options: ["output", "format", "help"],
    examples: ["blur.spv", "blur.spv --format glslang"],
    run: runDisassemble,
  },
];

function runCompile(session: Session): Status {
  const { args, io, onlyPath: path } = session;
  const output = args.get("output") ?? (path === STANDARD_STREAM ? path : `${basename(path)}.spv`);
  if (output === STANDARD_STREAM && args.has("json")) {
    throw new CommandError("--json and SPIR-V cannot share standard output; give a file with -o");
  }
  if (output === STANDARD_STREAM && io.stdout.isTTY) {
    throw new CommandError("SPIR-V is binary, and standard output is a terminal; give a file with -o");
  }
  const result = session.apply(path, (source, { target, ...options }) => {
    if (target === "none") throw new CommandError("the target 'none' has no SPIR-V; use 'shadewright check'");
    return compile(source, { ...options, target });
  });
  if (result.ok) session.deliver(output, bytesOf(result.spirv));
  return session.report(result, result.ok ? { output } : {});
}

function runCheck(session: Session): Status {
  const results = session.args.paths.map((path) => session.apply(path, check));
  return session.report({
    ok: results.every(({ ok }) => ok),
    diagnostics: results.flatMap((each) => each.diagnostics),
  });
}

function runTree(session: Session): Status {
  const output = session.args.get("output") ?? STANDARD_STREAM;
  if (session.args.has("json")) {
    const result = session.apply(session.onlyPath, check);
    return session.report(result, { tree: result.tree }, output);
  }
  const result = session.apply(session.onlyPath, checkModule);
  if (result.ok) session.deliver(output, printTree(result.module));
  return session.report(result);
}

function runPreprocess(session: Session): Status {
  const output = session.args.get("output") ?? STANDARD_STREAM;
  const result = session.apply(session.onlyPath, preprocess, false);
  if (session.args.has("json")) return session.report(result, { text: result.text }, output);
  if (result.ok) session.deliver(output, result.text);
  return session.report(result);
}

function runDisassemble(session: Session): Status {
  const path = session.onlyPath;
  const format = session.args.choice("format", DISASSEMBLY_FORMATS);
  const binary = session.read(path);
  try {
    const listing = disassemble(typeof binary === "string" ? Buffer.from(binary) : binary, { format });
    session.deliver(session.args.get("output") ?? STANDARD_STREAM, listing);
    return Status.Success;
  } catch (error) {
    if (!(error instanceof InvalidSpirvError)) throw error;
    session.io.stderr.write(`${path === STANDARD_STREAM ? "<stdin>" : path}: error: ${error.message}\n`);
    return Status.CompileError;
  }
}
