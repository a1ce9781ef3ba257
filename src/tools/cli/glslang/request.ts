// From a command line to the driver's request. glslc is a driver around glslang, so its drop-in shares most of this.

import { hlslSettingsFor } from "../../../api/hlsl-options.ts";
import { TARGETS } from "../../../api/names.ts";
import { slotsAsGlslang } from "../../../compat/slots.ts";
import { sourceText } from "../../../core/source/decode.ts";
import { type Language, languageOfPath, stageOfPath } from "../../../core/source/languages.ts";
import { DEFAULT_RESOURCES, type Resources } from "../../../core/source/resources.ts";
import type { Stage } from "../../../core/source/stage.ts";
import { NO_TARGET, type Target } from "../../../core/source/target.ts";
import type { Module } from "../../../core/tree/module.ts";
import { glslangQuirks } from "../../../core/tree/quirks.ts";
import type { Unit } from "../../../driver/interfaces.ts";
import type { Generation, Request } from "../../../driver/request.ts";
import type { HlslSettings } from "../../../front/hlsl/dialect/options.ts";
import type { Includer } from "../../../front/preprocess/host.ts";
import type { LinkOptions, SlotRule } from "../../../middle/link/options.ts";
import { combineTextures } from "../../../middle/link/sampled-textures.ts";
import { IncludeSearch } from "../../project/includes.ts";
import type { Files } from "../shared/files.ts";
import { CommandError } from "../shared/io.ts";
import type { CommandLine } from "./command-line.ts";
import { parseResources } from "./resources.ts";

/** What each input has of its own. */
export interface Source {
  readonly language: Language;
  readonly path: string;
  readonly content: string | Uint8Array;
  readonly stage: Stage;
  readonly entryPoint: string;
  readonly sourceEntryPoint: string;
  readonly preamble: string;
  readonly includer: Includer;
}

/** Which of the drop-ins is compiling, as a module tells it. */
export interface Tool {
  readonly generator: number;
  /** Its name and its arguments. */
  readonly command: readonly string[];
  processes(line: CommandLine, stage: Module, unitCount: number): string[];
}

/** Reads the inputs of `shadewright glslang`. `names` has that of each unit, whose own path is empty without linking. */
export function glslangRequest(line: CommandLine, files: Files, tool: Tool): { request: Request; names: string[] } {
  const { switches } = line;
  const makesSpirv = targetOf(line) !== NO_TARGET;
  const links = makesSpirv || switches.has("link");
  if (links && switches.has("preprocess")) throw new CommandError("-E cannot be used when linking");
  if (!links && switches.has("optimize-interfaces")) throw new CommandError("--lto needs -l, -V or -G");
  if (!links && switches.has("reflection")) throw new CommandError("-q needs linking, as with -l or -V");
  if (!makesSpirv && line.output !== undefined) throw new CommandError("-o needs -V or -G");

  const limits = line.paths.findLast((path) => path.endsWith(".conf"));
  const resources = limits === undefined ? DEFAULT_RESOURCES : parseResources(limits, sourceText(files.read(limits)));
  const names = switches.has("stdin") ? ["stdin"] : line.paths.filter((path) => !path.endsWith(".conf"));
  if (names.length === 0) throw new CommandError("there is no shader to compile");
  const isNamed = links || switches.has("preprocess") || switches.has("absolute-paths");
  const options: LinkOptions = {
    resources,
    keepUncalled: switches.has("keep-uncalled"),
    makesLibrary: switches.has("library"),
    validatesInterfaces: switches.has("validate-interfaces"),
    optimizesInterfaces: switches.has("optimize-interfaces"),
  };
  const request: Request = {
    units: names.map((name) => unitOf(line, readSource(line, name, isNamed ? name : "", files), resources)),
    isProgram: true,
    lints: false,
    transform: switches.has("combine-textures") ? combineTextures : undefined,
    linking: links ? { options, slots: makesSpirv ? slotRule(line) : undefined, isUnconditional: true } : undefined,
    generation: makesSpirv ? generationOf(line, tool) : undefined,
  };
  return { request, names };
}

function readSource(line: CommandLine, name: string, path: string, files: Files): Source {
  const bySuffix = languageOfPath(name);
  const language = line.switches.has("hlsl") && bySuffix !== "slang" ? "hlsl" : bySuffix;
  // For GLSL, glslang heeds -e only together with --sep.
  const entryPoint = (language !== "glsl" || line.sourceEntryPoint ? line.entryPoint : undefined) ?? "main";
  const stage = line.stage ?? stageOfPath(name);
  if (stage === undefined) throw new CommandError(`${name}: the name does not show a stage; give one with -S`);
  const search = new IncludeSearch(files, name, line.includeFolders, "as-written");
  return {
    language,
    path,
    content: line.switches.has("stdin") ? files.readStandardInput() : files.read(name),
    stage,
    entryPoint,
    sourceEntryPoint: line.sourceEntryPoint ?? entryPoint,
    preamble: line.preamble,
    includer: (header, from, isSystem) => search.find(header, from.path, isSystem),
  };
}

export function unitOf(line: CommandLine, { language, path, content, ...own }: Source, resources: Resources): Unit {
  const { switches, debug } = line;
  const common = Object.assign(own, {
    target: targetOf(line),
    onError: switches.has("cascade") ? ("cascade" as const) : ("stop" as const),
    keepsDeclarations: debug === "symbols" || debug === "symbols-and-source",
  });
  if (language === "hlsl" || language === "slang") {
    return { language, path, content, options: Object.assign(common, hlslSettings(line, language, own.stage)) };
  }
  const options = Object.assign(common, {
    resources,
    relaxedErrors: switches.has("relaxed"),
    assignsLocations: switches.has("assign-locations"),
    assignsBindings: switches.has("assign-bindings"),
    relaxedBindingLimits: switches.has("relax-binding-limits"),
    relaxedVulkan: switches.has("relaxed-vulkan")
      ? { uniforms: line.uniformBlock, counters: line.counterBlock, blockStorage: line.blockStorage }
      : undefined,
    hasHlslOffsets: switches.has("hlsl-offsets"),
    defaultVersion: switches.has("desktop") ? 110 : 100,
    forcedVersion: line.forcedVersion,
  });
  return { language: "glsl", path, content, options };
}

function hlslSettings(line: CommandLine, language: Language, stage: Stage): HlslSettings {
  const { switches, environment, spirv, registers, hlsl } = line;
  const places = registers.filter((each) => (each.stage ?? stage) === stage);
  const given = hlslSettingsFor(hlsl);
  return {
    isSlang: language === "slang",
    hasFxcMacroRules: given.version === undefined,
    registerSlots: new Map(places.map(({ register, set, binding }) => [register, { set, binding }])),
    recordsSemantics: switches.has("hlsl-semantics"),
    raisesTarget: environment === undefined && spirv === undefined && !switches.has("no-optimizer"),
    quirks: glslangQuirks(switches.has("no-optimizer")),
    has16BitTypes: switches.has("16-bit-types"),
    isDirectX9: switches.has("directx9"),
    flattensUniformArrays: switches.has("flatten-arrays"),
    invertsY: switches.has("invert-y"),
    hasDirectXPositionW: switches.has("directx-position-w"),
    omitsImageFormats: switches.has("no-storage-format"),
    ...given,
  };
}

/** As in glslang, -Od wins over the other flags, and leaves even illegal code as it is. */
export function generationOf(line: CommandLine, { generator, command, processes }: Tool): Generation {
  const { switches, debug: level } = line;
  const asked = switches.has("optimize-size") ? "size" : switches.has("optimize") ? "performance" : undefined;
  const isDebugging = level !== undefined && level !== "stripped";
  return {
    emit: { generator, nanClamp: switches.has("nan-clamp"), discardTerminates: switches.has("discard-terminates") },
    debug: isDebugging ? { level, command, processes: (stage, count) => processes(line, stage, count) } : undefined,
    optimization: { goal: switches.has("no-optimizer") ? "none" : asked, stripDebug: level === "stripped" },
    legalizes: switches.has("no-optimizer") ? "none" : "by-language",
  };
}

function targetOf(line: CommandLine): Target {
  const client = line.client ?? (line.switches.has("listing") ? "vulkan" : undefined);
  if (client === undefined) {
    if (line.spirv !== undefined) throw new CommandError("a version of SPIR-V needs -V or -G");
    return NO_TARGET;
  }
  const usual = TARGETS[line.environment ?? (client === "vulkan" ? "vulkan1.0" : client)];
  const { spirv = usual.spirv, semanticsVersion = usual.semanticsVersion } = line;
  return { ...usual, spirv, semanticsVersion };
}

export function slotRule({ switches, shifts, defaultSets, uniformBase, uniformLocations }: CommandLine): SlotRule {
  return slotsAsGlslang({
    assignsBindings: switches.has("assign-bindings"),
    assignsLocations: switches.has("assign-locations"),
    bindsPerKind: switches.has("bind-per-kind"),
    relaxedBindingLimits: switches.has("relax-binding-limits"),
    usesHlslRegisters: switches.has("hlsl-registers"),
    shifts,
    defaultSets,
    uniformBase,
    uniformLocations,
  });
}
