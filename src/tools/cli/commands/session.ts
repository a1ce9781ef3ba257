// What Shadewright's own commands share: reading a shader with its options, and delivering a result.

import type { Diagnostic } from "../../../api/diagnostics.ts";
import type { CheckOptions, Source } from "../../../api/options.ts";
import { stageOf } from "../../../api/units.ts";
import { OptionError } from "../../../api/validate.ts";
import { LANGUAGE_TABLE, languageOfPath } from "../../../core/source/languages.ts";
import { InvalidSpirvError } from "../../../spirv/decode.ts";
import { IncludeSearch } from "../../project/includes.ts";
import {
  findProject,
  overlay,
  ProjectError,
  readPrelude,
  readSettings,
  type Settings,
} from "../../project/settings.ts";
import { printDiagnostics } from "../../shared/pretty.ts";
import { dependencyRule, Files, type Output } from "../shared/files.ts";
import { CommandError, type Io, Status } from "../shared/io.ts";
import type { Arguments } from "./arguments.ts";
import { toJson } from "./json.ts";

/** As a path, it stands for standard input or output. */
export const STANDARD_STREAM = "-";

export interface Outcome {
  readonly ok: boolean;
  readonly diagnostics: readonly Diagnostic[];
}

export class Session {
  /** If set, it is told how it went, and nothing is printed. */
  onReport?: (outcome: Outcome, more: object) => void;
  /** A pipe can be read only once. */
  private readonly sources = new Map<string, Source>();

  constructor(
    readonly args: Arguments,
    readonly io: Io,
    readonly files = new Files(io),
  ) {}

  /** The path of the input, for a command that takes one. */
  get onlyPath(): string {
    const { paths } = this.args;
    if (paths.length > 1) throw new CommandError(`this command takes one file, and was given ${paths.length}`);
    return paths[0];
  }

  read(path: string): Source {
    const source =
      this.sources.get(path) ?? (path === STANDARD_STREAM ? this.files.readStandardInput() : this.files.read(path));
    this.sources.set(path, source);
    return source;
  }

  /** The flags, over what the shader's project file says. */
  settingsFor(path: string): Settings {
    const { args, files } = this;
    const named = args.get("project");
    const project = named === "none" ? undefined : (named ?? findProject(path, files));
    const preludeName = args.get("prelude");
    const prelude =
      preludeName === undefined ? undefined : withOptionErrors(() => readPrelude(preludeName, ".", files));
    const flags = { folders: args.all("include"), options: { ...args.libraryOptions(), prelude } };
    if (project === undefined) return flags;
    return overlay(
      withOptionErrors(() => readSettings(project, path, files)),
      flags,
    );
  }

  /** Gives a shader to a function of the library. */
  apply<Result>(path: string, operation: (source: Source, options: CheckOptions) => Result, needsStage = true): Result {
    const { options, folders } = this.settingsFor(path);
    const name = path === STANDARD_STREAM ? "<stdin>" : path;

    const source = path === STANDARD_STREAM ? undefined : this.read(path);
    const { namesStages } = LANGUAGE_TABLE[options.language ?? languageOfPath(path)];
    if (needsStage && !namesStages && stageOf(source ?? "", { ...options, path }) === undefined) {
      throw new CommandError(`the name '${name}' does not show a stage; give one, as in --stage fragment`);
    }
    const include = new IncludeSearch(this.files, name, folders).resolve;
    return withOptionErrors(() => operation(source ?? this.read(path), { ...options, path: name, include }));
  }

  /** Gives a SPIR-V module to `use`, and reports it if the module proves not to be one. */
  withSpirv(path: string, use: (spirv: Uint8Array) => Status): Status {
    const content = this.read(path);
    try {
      return use(typeof content === "string" ? Buffer.from(content) : content);
    } catch (error) {
      if (!(error instanceof InvalidSpirvError)) throw error;
      this.io.stderr.write(`${path === STANDARD_STREAM ? "<stdin>" : path}: error: ${error.message}\n`);
      return Status.CompileError;
    }
  }

  /** Writes the product of a command, with the depfile if one was asked for. */
  deliver(path: string, content: string | Uint8Array, more: readonly Output[] = []): void {
    if (path !== STANDARD_STREAM) {
      this.deliverFiles([{ path, content }, ...more]);
      return;
    }
    if (this.args.has("depfile")) throw new CommandError("--depfile needs an output file; give one with -o");
    this.files.write(more);
    this.io.stdout.write(content);
  }

  deliverFiles(outputs: readonly Output[]): void {
    const path = this.args.get("depfile");
    const targets = outputs.map((output) => output.path);
    const depfile = path === undefined ? [] : [{ path, content: dependencyRule(targets, this.files.inputs) }];
    this.files.write([...outputs, ...depfile]);
  }

  /** Tells how it went: to people on standard error or, with `--json`, on standard output together with `more`. */
  report({ ok, diagnostics }: Outcome, more: object = {}, path = STANDARD_STREAM): Status {
    if (this.onReport) {
      this.onReport({ ok, diagnostics }, more);
    } else if (this.args.has("json")) {
      const text = `${toJson({ ok, diagnostics: diagnostics.map(({ sourceLine, ...rest }) => rest), ...more })}\n`;
      if (path === STANDARD_STREAM) this.io.stdout.write(text);
      else this.deliver(path, text);
    } else {
      printDiagnostics(diagnostics, this.io.stderr);
    }
    return ok ? Status.Success : Status.CompileError;
  }
}

/** Calls the library, whose bad options are bad flags here. */
export function withOptionErrors<Result>(call: () => Result): Result {
  try {
    return call();
  } catch (error) {
    throw error instanceof OptionError || error instanceof ProjectError ? new CommandError(error.message) : error;
  }
}
