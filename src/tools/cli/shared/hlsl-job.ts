// One source of dxc or slangc on its way through the driver. It is read by the library's rules, but for what each changes.

import { type Diagnostic, publicDiagnostics } from "../../../api/diagnostics.ts";
import type { StageName } from "../../../api/names.ts";
import { checkRequest, GENERATOR } from "../../../api/operations.ts";
import { type UnitOptions, unitFor } from "../../../api/units.ts";
import { OptionError } from "../../../api/validate.ts";
import { WHOLE } from "../../../api/whole.ts";
import type { WarningLevels } from "../../../core/source/diagnostics.ts";
import { Compilation } from "../../../driver/compilation.ts";
import { type HlslUnit, isHlslUnit } from "../../../driver/interfaces.ts";
import { ALL_PARTS } from "../../../driver/parts/all.ts";
import { type Outcome, run } from "../../../driver/pipeline.ts";
import type { Generation, Request } from "../../../driver/request.ts";
import type { HlslOptions } from "../../../front/hlsl/dialect/options.ts";
import type { DebugOptions } from "../../../middle/emit/state/options.ts";
import { IncludeSearch } from "../../project/includes.ts";
import type { Files } from "./files.ts";
import { CommandError } from "./io.ts";

/** By how a profile begins, as `ps_6_0` does. A library has no one stage. */
export const PROFILE_STAGES: Readonly<Record<string, StageName | undefined>> = {
  vs: "vertex",
  hs: "tess-control",
  ds: "tess-evaluation",
  gs: "geometry",
  ps: "fragment",
  cs: "compute",
  as: "task",
  ms: "mesh",
  lib: undefined,
};

export interface HlslSource {
  readonly path: string;
  readonly content: string | Uint8Array;
  readonly folders: readonly string[];
  readonly options: UnitOptions & { readonly language: "hlsl" | "slang" };
  /** What the library has no option for. */
  readonly settings: Partial<HlslOptions>;
  readonly warnings: WarningLevels;
}

export class HlslJob {
  readonly compilation: Compilation;
  private readonly unit: HlslUnit;

  constructor({ path, content, folders, options, settings, warnings }: HlslSource, files: Files) {
    const include = new IncludeSearch(files, path, folders).resolve;
    this.compilation = new Compilation(ALL_PARTS, warnings);
    try {
      const unit = unitFor("compile", content, { ...options, path, include }, { library: WHOLE });
      if (!isHlslUnit(unit)) throw new Error(`${path} was to be read as HLSL`);
      this.unit = { ...unit, options: { ...unit.options, ...settings } };
    } catch (error) {
      throw error instanceof OptionError ? new CommandError(error.message) : error;
    }
  }

  get diagnostics(): Diagnostic[] {
    return publicDiagnostics(this.compilation.diagnostics.all, this.compilation.sources);
  }

  preprocess(): string | undefined {
    return this.compilation.preprocess(this.unit);
  }

  /** `adapt` is given the library's request. */
  compile(generation: Partial<Generation>, adapt: (request: Request) => Request): Outcome {
    const usual: Generation = { emit: { generator: GENERATOR }, optimization: {}, legalizes: "all", validates: true };
    return run(
      this.compilation,
      adapt({ ...checkRequest([this.unit], false), generation: { ...usual, ...generation } }),
    );
  }
}

export function debuggingAt(level: DebugOptions["level"] | undefined, command: readonly string[]): Generation["debug"] {
  return level && { level, command, processes: () => [] };
}

/** What follows `-D`, as a name and a text. */
export function definitionIn(operand: string, whenBare: string): [string, string] {
  const equals = operand.indexOf("=");
  return equals < 0 ? [operand, whenBare] : [operand.slice(0, equals), operand.slice(equals + 1)];
}
