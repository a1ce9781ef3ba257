// Opens an HLSL source: HLSL's answers to the preprocessor.

import type { Host, LanguageDirective } from "../preprocess/host.ts";
import { Preprocessor } from "../preprocess/preprocessor.ts";
import type { Diagnostics } from "../source/diagnostics.ts";
import type { Sources } from "../source/sources.ts";
import type { MatrixOrder } from "../types/layout.ts";
import { readHlslLiteral } from "./literals.ts";
import { modifiers } from "./modifiers.ts";
import type { HlslOptions } from "./options.ts";

export interface HlslSource {
  /** Not yet started. Its `next` may throw `Abandoned`. */
  readonly tokens: Preprocessor;
  readonly host: HlslHost;
}

export function openHlsl(
  path: string,
  text: string,
  options: HlslOptions,
  sources: Sources,
  diagnostics: Diagnostics,
): HlslSource {
  const host = new HlslHost(options, diagnostics);
  return {
    host,
    tokens: new Preprocessor(sources.add(path, text), host, { ...options, extras: true }, sources, diagnostics),
  };
}

const PREDEFINED = new Map([
  ["GL_GOOGLE_cpp_style_line_directive", 1],
  ["GL_GOOGLE_include_directive", 1],
  ["__VERSION__", 500],
]);

export class HlslHost implements Host {
  readonly stopsAtError = false;
  readonly stopsAtMissingFile: boolean;
  readonly isRelaxed = true;
  readonly pastesExpanded: boolean;
  readonly nestsBraces: boolean;
  readonly numbersNextLine = true;
  readonly readLiteral = readHlslLiteral;
  /** What `#pragma pack_matrix` last said. */
  pragmaOrder: MatrixOrder | undefined = undefined;

  constructor(
    private readonly options: HlslOptions,
    private readonly diagnostics: Diagnostics,
  ) {
    this.pastesExpanded = !options.isSlang && options.version === undefined;
    this.nestsBraces = this.pastesExpanded;
    this.stopsAtMissingFile = options.onError === "stop";
    if (options.matrixOrder === "row_major") this.pragmaOrder = modifiers.row_major.matrixOrder;
  }

  predefined(name: string): number | undefined {
    const { client, semanticsVersion } = this.options.target;
    if (name === "__SLANG__") return this.options.isSlang ? 1 : undefined;
    if (name === "__HLSL_VERSION") return this.options.version;
    if (name === "__HLSL_ENABLE_16_BIT") return this.options.has16BitTypes ? 1 : undefined;
    return name === "VULKAN" && client === "vulkan" ? semanticsVersion : PREDEFINED.get(name);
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

  carryOut({ name, position, operands }: LanguageDirective): void {
    const [pragma, , order] = operands.map(({ text }) => text.toLowerCase());
    if (name === "version") this.diagnostics.error(position, "bad-directive", "HLSL has no '#version'");
    if (name !== "pragma" || pragma !== "pack_matrix") return;
    const isKnown = order === "row_major" || order === "column_major";
    if (!isKnown) {
      this.diagnostics.warn(position, "pragma", "'pack_matrix' takes 'row_major' or 'column_major'", {
        facts: [pragma, operands[2]?.text ?? " "],
      });
    }
    this.pragmaOrder = modifiers[isKnown ? order : "column_major"].matrixOrder;
  }
}
