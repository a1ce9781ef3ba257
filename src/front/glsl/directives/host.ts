// GLSL's answers to the preprocessor.

import type { Position } from "../../../core/source/sources.ts";
import { Stage } from "../../../core/source/stage.ts";
import { SpirvVersion } from "../../../core/source/target.ts";
import type { ModeSwitch } from "../../../core/tree/modes.ts";
import { Basic } from "../../../core/types/basic.ts";
import type { Construct, Host, LanguageDirective, PreprocessOptions } from "../../preprocess/host.ts";
import type { CurrentToken } from "../../preprocess/lexeme.ts";
import { PREAMBLE_PATH } from "../../preprocess/preprocessor.ts";
import type { Feature } from "../language/dialect.ts";
import type { GlslOptions } from "../language/options.ts";
import { carryOutExtension, type Unit } from "./extension.ts";
import { checkSuffix, limitRange } from "./literals.ts";
import { checkMacroName, predefinedValue } from "./macros.ts";
import { checkVersionDirective, type Version } from "./version.ts";

interface ConstructRule {
  readonly subject: string;
  readonly feature: Feature;
  /** `PreprocessOptions.followsC` allows it anywhere. */
  readonly isOfC?: true;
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
    isOfC: true,
  },
  "file-name": {
    subject: "the name of a file in '#line' or '__FILE__'",
    feature: { extensions: ["GL_GOOGLE_cpp_style_line_directive"] },
    isOfC: true,
  },
  "undefined-in-condition": { subject: "an undefined macro in a condition", feature: { desktop: 0 } },
};

export class GlslHost implements Host {
  readonly stopsAtError: boolean;
  readonly isRelaxed: boolean;
  readonly numbersNextLine: boolean;
  readonly takesLooseIncludes: boolean;
  /** Whatever its suffix and its size. */
  private readonly takesAnyFloat: boolean;

  constructor(
    private readonly unit: Unit,
    private readonly version: Version,
    private readonly options: GlslOptions & PreprocessOptions,
  ) {
    this.stopsAtError = options.onError === "stop";
    this.takesLooseIncludes = options.takesWebGl === true;
    this.isRelaxed = options.relaxedErrors;
    this.takesAnyFloat = version.profile !== "es" && version.version >= 120;
    this.numbersNextLine = version.profile === "es" || version.version >= 330;
  }

  predefined(name: string): number | undefined {
    return predefinedValue(name, this.unit.dialect);
  }

  has(construct: Construct): boolean {
    const { feature, isOfC } = CONSTRUCTS[construct];
    if (construct === "undefined-in-condition" && this.unit.dialect.isOpen) return true;
    return (isOfC && this.options.followsC) || this.unit.dialect.has(feature);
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
    if (token.basic === Basic.Int || (token.basic === Basic.Float && this.takesAnyFloat)) return;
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

/** The pragmas that turn on the mode of their name, each with the least SPIR-V version. */
const SPIRV_SWITCHES: readonly (readonly [ModeSwitch, SpirvVersion])[] = [
  ["use_storage_buffer", SpirvVersion.V1_0],
  ["use_vulkan_memory_model", SpirvVersion.V1_0],
  ["use_variable_pointers", SpirvVersion.V1_3],
  ["use_replicated_composites", SpirvVersion.V1_0],
  ["shader_64bit_indexing", SpirvVersion.V1_0],
  ["promote_uint32_indices", SpirvVersion.V1_0],
];

function carryOutPragma(unit: Unit, directive: LanguageDirective): void {
  const { module, dialect, diagnostics } = unit;
  const { position, end } = directive;
  const words = directive.operands.map(({ text }) => text);
  const [name] = words;
  const refuse = (message: string): void => diagnostics.error(position, "pragma", message, { start: position, end });

  if (name === "optimize" || name === "debug") {
    const isKnownValue = words[2] === "on" || words[2] === "off";
    if (words.length !== 4 || words[1] !== "(" || (isKnownValue && words[3] !== ")")) {
      refuse(`expected '#pragma ${name}(on)' or '#pragma ${name}(off)'`);
    } else if (!isKnownValue) dialect.refuseInWebGl(position, `any value of '#pragma ${name}' but 'on' and 'off'`);
  } else if (name === "once") {
    diagnostics.warn(position, "pragma", "'#pragma once' is ignored, as glslang ignores it", { facts: [name] });
  } else if (name === "glslang_binary_double_output") {
    module.modes.switches.add(name);
  } else if (name === "STDGL" && dialect.isForWebGl) {
    const isRefused = words[1] === "invariant" && dialect.version === 300 && dialect.stage === Stage.Fragment;
    if (isRefused) dialect.refuseInWebGl(position, "this pragma in a fragment shader");
  } else if (dialect.makesSpirv) {
    if (words.join(" ") === "STDGL invariant ( all )") module.modes.switches.add("invariant_all");
    for (const [mode, spirv] of SPIRV_SWITCHES) {
      if (mode !== name) continue;
      if (words.length > 1) refuse(`unexpected '${words[1]}' after '#pragma ${name}'`);
      if (dialect.target.spirv < spirv) refuse(`'#pragma ${name}' needs SPIR-V 1.${(spirv >> 8) & 0xff} or later`);
      module.modes.switches.add(mode);
    }
  }
}
