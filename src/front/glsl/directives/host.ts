// GLSL's answers to the preprocessor.

import type { Position } from "../../../core/source/sources.ts";
import type { Construct, Host, LanguageDirective, PreprocessOptions } from "../../preprocess/host.ts";
import type { CurrentToken } from "../../preprocess/lexeme.ts";
import { PREAMBLE_PATH } from "../../preprocess/preprocessor.ts";
import type { Feature } from "../dialect.ts";
import type { GlslOptions } from "../options.ts";
import { carryOutExtension, type Unit } from "./extension.ts";
import { checkSuffix, limitRange } from "./literals.ts";
import { checkMacroName, predefinedValue } from "./macros.ts";
import { carryOutPragma } from "./pragma.ts";
import { checkVersionDirective, type Version } from "./version.ts";

interface ConstructRule {
  readonly subject: string;
  readonly feature: Feature;
  /** `PreprocessOptions.extras` allows it anywhere. */
  readonly isExtra?: true;
  /** Preprocessed text is free of it, so any version may have it when that is all that is made. */
  readonly leavesNoTrace?: true;
}

const CONSTRUCTS: Readonly<Record<Construct, ConstructRule>> = {
  "line-continuation": {
    subject: "continuing a line with a backslash",
    feature: { desktop: 420, es: 300, webGl: 100, desktopExtensions: ["GL_ARB_shading_language_420pack"] },
    leavesNoTrace: true,
  },
  pasting: { subject: "pasting with '##'", feature: { desktop: 130, webGl: 100 }, leavesNoTrace: true },
  stringizing: { subject: "making a string with '#'", feature: { desktop: 130, webGl: 100 }, leavesNoTrace: true },
  string: {
    subject: "a string",
    feature: { extensions: ["GL_EXT_debug_printf", "GL_EXT_spirv_intrinsics", "GL_EXT_abort"] },
  },
  include: {
    subject: "'#include'",
    feature: { extensions: ["GL_GOOGLE_include_directive", "GL_ARB_shading_language_include"] },
    isExtra: true,
  },
  "file-name": {
    subject: "the name of a file in '#line' or '__FILE__'",
    feature: { extensions: ["GL_GOOGLE_cpp_style_line_directive"] },
    isExtra: true,
  },
  "undefined-in-condition": { subject: "an undefined macro in a condition", feature: { desktop: 0 } },
};

export class GlslHost implements Host {
  readonly stopsAtError: boolean;
  readonly isRelaxed: boolean;
  readonly numbersNextLine: boolean;

  constructor(
    private readonly unit: Unit,
    private readonly version: Version,
    private readonly options: GlslOptions & PreprocessOptions,
  ) {
    this.stopsAtError = options.onError === "stop";
    this.isRelaxed = options.relaxedErrors;
    this.numbersNextLine = version.profile === "es" || version.version >= 330;
  }

  predefined(name: string): number | undefined {
    return predefinedValue(name, this.unit.dialect);
  }

  has(construct: Construct): boolean {
    const { feature, isExtra } = CONSTRUCTS[construct];
    return (isExtra && this.options.extras) || this.unit.dialect.has(feature);
  }

  require(position: Position, construct: Construct, name?: string): boolean {
    if (construct === "file-name") this.noteUse(position, "the name of a file in '#line'");
    if (this.has(construct)) return true;
    const { dialect, diagnostics } = this.unit;
    const { feature, subject, leavesNoTrace } = CONSTRUCTS[construct];
    if (leavesNoTrace && this.options.listener !== undefined) return true;
    if (construct !== "undefined-in-condition") return dialect.require(position, feature, subject);
    const message = `the macro '${name}' is not defined, and GLSL ES does not take it to be 0`;
    diagnostics[this.isRelaxed ? "warn" : "error"](position, "bad-condition", message, {
      hint: `test it with 'defined(${name})'`,
    });
    return this.isRelaxed;
  }

  checkMacroName(position: Position, name: string): void {
    // The caller may define what the source may not.
    if (this.options.preamble && this.unit.module.sources.fileAt(position).path === PREAMBLE_PATH) return;
    checkMacroName(this.unit, position, name);
  }

  noteUse(position: Position, subject: string): void {
    this.unit.dialect.refuseInWebGl(position, subject);
  }

  checkNumber(token: CurrentToken): void {
    if (this.options.listener === undefined) checkSuffix(this.unit.dialect, token);
    limitRange(this.unit.dialect, token);
  }

  carryOut(directive: LanguageDirective): void {
    const { unit } = this;
    if (directive.name === "version") checkVersionDirective(directive, this.version, unit.diagnostics);
    else if (directive.name === "pragma") carryOutPragma(unit, directive);
    else carryOutExtension(unit, directive, this.options.listener !== undefined);
  }
}
