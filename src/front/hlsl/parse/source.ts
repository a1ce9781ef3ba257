// Opens an HLSL source: HLSL's answers to the preprocessor.

import type { Diagnostics } from "../../../core/source/diagnostics.ts";
import type { Position, Sources } from "../../../core/source/sources.ts";
import { Stage } from "../../../core/source/stage.ts";
import type { Host, LanguageDirective } from "../../preprocess/host.ts";
import { Preprocessor } from "../../preprocess/preprocessor.ts";
import type { Dialect } from "../dialect/dialect.ts";
import type { HlslOptions } from "../dialect/options.ts";
import { Modifier } from "../syntax/modifiers.ts";
import { NONE } from "../syntax/nodes.ts";
import { readHlslLiteral } from "./literals.ts";

export interface HlslSource {
  /** Not yet started. Its `next` may throw `Abandoned`. */
  readonly tokens: Preprocessor;
  readonly host: HlslHost;
}

export function openSource(
  path: string,
  text: string,
  options: HlslOptions,
  dialect: Dialect,
  sources: Sources,
  diagnostics: Diagnostics,
): HlslSource {
  const host = new HlslHost(options, dialect, diagnostics);
  return {
    host,
    tokens: new Preprocessor(sources.add(path, text), host, { ...options, followsC: true }, sources, diagnostics),
  };
}

const PREDEFINED = new Map([
  ["GL_GOOGLE_cpp_style_line_directive", 1],
  ["GL_GOOGLE_include_directive", 1],
  ["__VERSION__", 500],
]);

/** DXC's numbers. A file whose stage is left open, or is one of ray tracing, is a library. */
const DXC_STAGES: Readonly<Record<string, readonly [number, Stage?]>> = {
  __SHADER_STAGE_PIXEL: [0, Stage.Fragment],
  __SHADER_STAGE_VERTEX: [1, Stage.Vertex],
  __SHADER_STAGE_GEOMETRY: [2, Stage.Geometry],
  __SHADER_STAGE_HULL: [3, Stage.TessControl],
  __SHADER_STAGE_DOMAIN: [4, Stage.TessEvaluation],
  __SHADER_STAGE_COMPUTE: [5, Stage.Compute],
  __SHADER_STAGE_LIBRARY: [6],
  __SHADER_STAGE_MESH: [13, Stage.Mesh],
  __SHADER_STAGE_AMPLIFICATION: [14, Stage.Task],
};

function dxcMacro(name: string, { stage, infersStage, shaderModel, target }: HlslOptions): number | undefined {
  switch (name) {
    case "__hlsl_dx_compiler":
    case "__spirv__":
      return 1;
    case "__HLSL_VERSION":
      return 2021;
    case "__SPIRV_MAJOR_VERSION__":
      return 1;
    case "__SPIRV_MINOR_VERSION__":
      return (target.spirv >> 8) & 0xff;
    case "__SHADER_TARGET_MAJOR":
      return shaderModel?.major ?? 6;
    case "__SHADER_TARGET_MINOR":
      return shaderModel?.minor ?? 6;
    case "__SHADER_TARGET_STAGE": {
      const row = infersStage ? undefined : Object.values(DXC_STAGES).find(([, own]) => own === stage);
      return (row ?? DXC_STAGES.__SHADER_STAGE_LIBRARY)[0];
    }
    default:
      return DXC_STAGES[name]?.[0];
  }
}

/** Slang's names may be in any script. `$` and `$$` quote a value and a type in `spirv_asm`. It is slow to make. */
const slangWord = (): RegExp => /\$\$?|[\p{ID_Start}_]\p{ID_Continue}*/uy;

export class HlslHost implements Host {
  readonly stopsAtError = false;
  readonly stopsAtMissingFile: boolean;
  readonly isRelaxed = true;
  readonly pastesExpanded: boolean;
  readonly nestsBraces: boolean;
  readonly numbersNextLine = true;
  readonly readLiteral = readHlslLiteral;
  readonly wordPattern: RegExp | undefined;
  /** What `#pragma pack_matrix` last said. */
  pragmaOrder = Modifier.None;
  /** Whether a file of Slang says `#version`. */
  hasVersion = false;
  /** The year in `#language slang 2026`. */
  edition = 0;
  readonly directives: readonly string[];

  constructor(
    private readonly options: HlslOptions,
    private readonly dialect: Dialect,
    private readonly diagnostics: Diagnostics,
  ) {
    this.pastesExpanded = !dialect.isSlang && options.hasFxcMacroRules === true;
    this.nestsBraces = this.pastesExpanded;
    this.directives = dialect.isSlang ? ["language", "lang"] : NONE;
    this.wordPattern = dialect.isSlang ? slangWord() : undefined;
    this.stopsAtMissingFile = options.onError === "stop";
    if (options.matrixOrder === "row_major") this.pragmaOrder = Modifier.RowMajor;
  }

  predefined(name: string): number | undefined {
    const { isSlang } = this.dialect;
    const { target, version, has16BitTypes, definesDxcMacros } = this.options;
    if (name === "__SLANG__" || name === "__SLANG_COMPILER__") return isSlang ? 1 : undefined;
    if (name === "__HLSL_VERSION" && version !== undefined) return version;
    if (name === "__HLSL_ENABLE_16_BIT") return has16BitTypes ? 1 : undefined;
    if (name === "VULKAN" && target.client === "vulkan") return target.semanticsVersion;
    const isDxc = definesDxcMacros && !isSlang && name.startsWith("__");
    return PREDEFINED.get(name) ?? (isDxc ? dxcMacro(name, this.options) : undefined);
  }

  // HLSL's preprocessor is C's, whole: it refuses no construct, name or number.
  has(): boolean {
    return true;
  }

  require(): boolean {
    return true;
  }

  checkMacroName(): void {}

  checkNumber(): void {}

  #chooseEdition(position: Position, words: readonly string[]): void {
    const year = /^(?:slang )?(legacy|latest|2018|202[56])$/i.exec(words.join(" "))?.[1].toLowerCase();
    if (words[0]?.toLowerCase() === "glsl") this.hasVersion = true;
    else if (year === undefined)
      this.diagnostics.error(
        position,
        "bad-directive",
        "'#language' takes 'slang' and 2025, 2026, 'latest' or 'legacy'",
      );
    else this.edition = year === "latest" ? 2026 : Number(year) || 0;
  }

  carryOut({ name, position, operands }: LanguageDirective): void {
    const [pragma, , order] = operands.map(({ text }) => text.toLowerCase());
    if (this.directives.includes(name))
      this.#chooseEdition(
        position,
        operands.map(({ text }) => text),
      );
    this.hasVersion ||= name === "version";
    if (name === "version" && !this.dialect.isSlang)
      this.diagnostics.error(position, "bad-directive", "HLSL has no '#version'");
    if (name !== "pragma" || pragma !== "pack_matrix") return;
    const isKnown = order === "row_major" || order === "column_major";
    if (!isKnown) {
      this.diagnostics.warn(position, "pragma", "'pack_matrix' takes 'row_major' or 'column_major'", {
        facts: [pragma, operands[2]?.text ?? " "],
      });
    }
    this.pragmaOrder = order === "row_major" ? Modifier.RowMajor : Modifier.ColumnMajor;
  }
}
