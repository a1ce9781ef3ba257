// Turns a request into what the pipeline takes: the sources, read, and the options of each step.

import type { Compilation, Unit } from "../../../api/compilation.ts";
import { hlslSettingsFor } from "../../../api/hlsl-options.ts";
import { languageOfPath, stageOfPath, TARGETS } from "../../../api/names.ts";
import type { Plan } from "../../../api/optimizer.ts";
import { sourceText } from "../../../core/source/decode.ts";
import { DEFAULT_RESOURCES, type Resources } from "../../../core/source/resources.ts";
import type { Stage } from "../../../core/source/stage.ts";
import { NO_TARGET, type Target } from "../../../core/source/target.ts";
import type { Module } from "../../../core/tree/module.ts";
import type { EmitOptions } from "../../../middle/emit/options.ts";
import type { LinkOptions, SlotOptions } from "../../../middle/link/index.ts";
import { combineTextures } from "../../../middle/link/sampled-textures.ts";
import { IncludeSearch } from "../../project/includes.ts";
import type { Files } from "../files.ts";
import { CommandError } from "../io.ts";
import type { Request } from "./request.ts";
import { parseResources } from "./resources.ts";

export interface NamedUnit extends Unit {
  /** As the command line gives it. Without linking, the unit's own path is empty. */
  readonly name: string;
}

export interface Job {
  readonly links: boolean;
  readonly makesSpirv: boolean;
  readonly units: readonly NamedUnit[];
  readonly linkOptions: LinkOptions;
  readonly slotOptions: SlotOptions;
}

export function prepareJob(request: Request, files: Files): Job {
  const { switches } = request;
  const target = targetOf(request);
  const makesSpirv = target !== NO_TARGET;
  const links = makesSpirv || switches.has("link");
  if (links && switches.has("preprocess")) throw new CommandError("-E cannot be used when linking");
  if (!links && switches.has("optimize-interfaces")) throw new CommandError("--lto needs -l, -V or -G");
  if (!links && switches.has("reflection")) throw new CommandError("-q needs linking, as with -l or -V");
  if (!makesSpirv && request.output !== undefined) throw new CommandError("-o needs -V or -G");

  const limits = request.paths.findLast((path) => path.endsWith(".conf"));
  const resources = limits === undefined ? DEFAULT_RESOURCES : parseResources(limits, sourceText(files.read(limits)));
  const names = switches.has("stdin") ? ["stdin"] : request.paths.filter((path) => !path.endsWith(".conf"));
  if (names.length === 0) throw new CommandError("there is no shader to compile");
  const units = names.map((name) => {
    const options = unitOptions(request, name, target, resources, files);
    const content = switches.has("stdin") ? files.readStandardInput() : files.read(name);
    return {
      name,
      path: links || switches.has("preprocess") || switches.has("absolute-paths") ? name : "",
      content,
      options,
      hlsl: isHlsl(request, name) ? hlslSettings(request, name, options.stage) : undefined,
    };
  });
  const linkOptions: LinkOptions = {
    resources,
    keepUncalled: switches.has("keep-uncalled"),
    makesLibrary: switches.has("library"),
    validatesInterfaces: switches.has("validate-interfaces"),
    optimizesInterfaces: switches.has("optimize-interfaces"),
  };
  return { links, makesSpirv, units, linkOptions, slotOptions: slotOptions(request) };
}

/** As in glslang, -Od wins over the other flags, and leaves even illegal code as it is. */
export function planFor({ switches, debug }: Request, units: readonly Unit[], { stage }: Module): Plan | undefined {
  const stripDebug = debug === "stripped";
  const legalize = units.some(({ hlsl, options }) => hlsl !== undefined && options.stage === stage);
  const asked = switches.has("optimize-size") ? "size" : switches.has("optimize") ? "performance" : undefined;
  if ((legalize || asked) && !switches.has("no-optimizer")) {
    // For a debugger, HLSL is changed no more than it must be.
    const keepsVariables = asked === undefined && hasSymbols(debug);
    return { goal: asked ?? (keepsVariables ? "none" : "tidy"), legalize, stripDebug, keepsVariables };
  }
  return stripDebug ? { goal: "none", legalize: false, stripDebug } : undefined;
}

/** Parses a unit, and makes the changes to its tree that flags ask for. */
export function parseUnit(compilation: Compilation, unit: Unit, { switches }: Request): Module {
  const module = compilation.parse(unit);
  if (switches.has("combine-textures") && module.isValid) combineTextures(module);
  return module;
}

/** Which of the drop-ins is compiling, as a module tells it. */
export interface Tool {
  readonly generator: number;
  /** Its name and its arguments. */
  readonly command: readonly string[];
  processes(request: Request, stage: Module, unitCount: number): string[];
}

export function emitOptions(compilation: Compilation, request: Request, stage: Module, tool: Tool): EmitOptions {
  const { switches, debug: level } = request;
  const { generator, command } = tool;
  const units = compilation.filesOf(stage.stage);
  const isDebugging = level !== undefined && level !== "stripped";
  return {
    generator,
    nanClamp: switches.has("nan-clamp"),
    discardTerminates: switches.has("discard-terminates"),
    debug: isDebugging ? { level, units, processes: tool.processes(request, stage, units.length), command } : undefined,
  };
}

function hasSymbols(debug: Request["debug"]): boolean {
  return debug === "symbols" || debug === "symbols-and-source";
}

function isHlsl({ switches }: Request, name: string): boolean {
  return switches.has("hlsl") || languageOfPath(name) !== "glsl";
}

export function hlslSettings(
  { switches, environment, spirv, registers, hlsl }: Request,
  name: string,
  stage: Stage,
): Unit["hlsl"] {
  const places = registers.filter((each) => (each.stage ?? stage) === stage);
  return {
    registerSlots: new Map(places.map(({ register, set, binding }) => [register, { set, binding }])),
    takesNotes: switches.has("hlsl-semantics"),
    isSlang: languageOfPath(name) === "slang",
    raisesTarget: environment === undefined && spirv === undefined && !switches.has("no-optimizer"),
    mimicsGlslang: switches.has("no-optimizer"),
    has16BitTypes: switches.has("16-bit-types"),
    isDirectX9: switches.has("directx9"),
    flattensUniformArrays: switches.has("flatten-arrays"),
    invertsY: switches.has("invert-y"),
    hasDirectXPositionW: switches.has("directx-position-w"),
    omitsImageFormats: switches.has("no-storage-format"),
    ...hlslSettingsFor(hlsl),
  };
}

export function targetOf(request: Request): Target {
  const client = request.client ?? (request.switches.has("listing") ? "vulkan" : undefined);
  if (client === undefined) {
    if (request.spirv !== undefined) throw new CommandError("a version of SPIR-V needs -V or -G");
    return NO_TARGET;
  }
  const usual = TARGETS[request.environment ?? (client === "vulkan" ? "vulkan1.0" : client)];
  const { spirv = usual.spirv, semanticsVersion = usual.semanticsVersion } = request;
  return { ...usual, spirv, semanticsVersion };
}

export function unitOptions(
  request: Request,
  name: string,
  target: Target,
  resources: Resources,
  files: Files,
): Unit["options"] {
  const { switches } = request;
  // For GLSL, glslang heeds -e only together with --sep.
  const entryPoint = (isHlsl(request, name) || request.sourceEntryPoint ? request.entryPoint : undefined) ?? "main";
  const sourceEntryPoint = request.sourceEntryPoint ?? entryPoint;

  const stage = request.stage ?? stageOfPath(name);
  if (stage === undefined) throw new CommandError(`${name}: the name does not show a stage; give one with -S`);
  const search = new IncludeSearch(files, name, request.includeFolders);
  return {
    stage,
    target,
    resources,
    entryPoint,
    sourceEntryPoint,
    onError: switches.has("cascade") ? "cascade" : "stop",
    relaxedErrors: switches.has("relaxed"),
    assignsLocations: switches.has("assign-locations"),
    assignsBindings: switches.has("assign-bindings"),
    relaxedBindingLimits: switches.has("relax-binding-limits"),
    relaxedVulkan: switches.has("relaxed-vulkan")
      ? { uniforms: request.uniformBlock, counters: request.counterBlock, blockStorage: request.blockStorage }
      : undefined,
    hasHlslOffsets: switches.has("hlsl-offsets"),
    keepsDeclarations: hasSymbols(request.debug),
    defaultVersion: switches.has("desktop") ? 110 : 100,
    forcedVersion: request.forcedVersion,
    preamble: request.preamble,
    includer: (header, from, isSystem) => search.find(header, from.path, isSystem),
  };
}

export function slotOptions({ switches, shifts, defaultSets, uniformBase, uniformLocations }: Request): SlotOptions {
  return {
    assignsBindings: switches.has("assign-bindings"),
    assignsLocations: switches.has("assign-locations"),
    bindsPerKind: switches.has("bind-per-kind"),
    relaxedBindingLimits: switches.has("relax-binding-limits"),
    usesHlslRegisters: switches.has("hlsl-registers"),
    shifts,
    defaultSets,
    uniformBase,
    uniformLocations,
  };
}
