// slangc's flags: one row for each, from which the help is made too.

import { isOneOf, SPIRV_VERSION_NAMES, type SpirvVersionName, type StageName } from "../../../api/names.ts";
import type { WarningLevel } from "../../../core/source/diagnostics.ts";
import { suffixOf } from "../../../core/source/languages.ts";
import type { Goal } from "../../../driver/request.ts";
import type { HlslSettings } from "../../../front/hlsl/dialect/options.ts";
import type { DebugOptions } from "../../../middle/emit/state/options.ts";
import { VERSION } from "../../shared/version.ts";
import { formatNamed, type TextFormat } from "../commands/outputs.ts";
import { choiceIn, type Flag, flagRows, meaningless, readFlags, setting } from "../shared/flag-table.ts";
import { type HlslLine, hlslFlags } from "../shared/hlsl-flags.ts";
import { definitionIn, PROFILE_STAGES } from "../shared/hlsl-job.ts";
import { CommandError } from "../shared/io.ts";

export interface EntryPoint {
  readonly name: string;
  stage?: StageName | undefined;
}

export type Target = "spirv" | "spirv-asm" | TextFormat;

/** An output goes with the entry point and the target to its left. */
export interface Destination {
  readonly path: string;
  readonly entryPoint: EntryPoint | undefined;
  readonly target: Target | undefined;
}

export interface SlangcLine extends HlslLine {
  readonly inputs: string[];
  readonly folders: string[];
  readonly defines: Map<string, string>;
  readonly warnings: Record<string, WarningLevel>;
  readonly entryPoints: EntryPoint[];
  readonly targets: Target[];
  readonly destinations: Destination[];
  readonly settings: { -readonly [Name in keyof HlslSettings]: HlslSettings[Name] };
  /** A text to print in place of compiling. */
  answer?: string;
  /** One that was given before any entry point. */
  stage?: StageName | undefined;
  spirvVersion?: SpirvVersionName;
  goal?: Goal | undefined;
  debug?: DebugOptions["level"] | undefined;
  stripsDebug?: boolean;
  keepsBindings?: boolean;
  keepsNames?: boolean;
  skipsValidation?: boolean;
  preprocesses?: boolean;
  readsAnySuffix?: boolean;
  depfile?: string;
  reflection?: string;
  embedding?: "default" | "text" | "u8" | "u32" | undefined;
  embeddedName?: string;
}

const STAGES: Readonly<Record<string, StageName>> = {
  vertex: "vertex",
  hull: "tess-control",
  tesscontrol: "tess-control",
  domain: "tess-evaluation",
  tesseval: "tess-evaluation",
  geometry: "geometry",
  pixel: "fragment",
  fragment: "fragment",
  compute: "compute",
  raygeneration: "ray-generation",
  intersection: "intersection",
  anyhit: "any-hit",
  closesthit: "closest-hit",
  miss: "miss",
  callable: "callable",
  amplification: "task",
  task: "task",
  mesh: "mesh",
};

/** Slang's numbers for the warnings that we give too. Any other is of a warning that is never given. */
const WARNINGS: Readonly<Record<string, string>> = {
  39001: "layout-conflict",
  41010: "missing-return",
  41016: "uninitialized",
};

const set = setting<SlangcLine>;
const turnOn = (usage: string, help: string, settings: HlslSettings): Flag<SlangcLine> => [
  usage,
  help,
  (line) => Object.assign(line.settings, settings),
];
const text = (usage: string, help: string, field: "depfile" | "reflection" | "embeddedName"): Flag<SlangcLine> => [
  usage,
  help,
  (line, [value]) => Object.assign(line, { [field]: value }),
];
const warn = (usage: string, help: string, level: WarningLevel): Flag<SlangcLine> => [
  usage,
  help,
  (line, [ids]) => setWarnings(line, ids, level),
];

const FLAGS: readonly Flag<SlangcLine>[] = [
  [
    "-target NAME",
    "spirv, spirv-asm, or a language that 'compile --to' takes; else the suffix of -o tells",
    (line, [name]) => line.targets.push(targetNamed(name)),
  ],
  [
    "-o FILE",
    "write here, for the entry point and the target to its left; else text is printed",
    (line, [path]) =>
      line.destinations.push({ path, entryPoint: line.entryPoints.at(-1), target: line.targets.at(-1) }),
  ],
  [
    "-entry NAME",
    "an entry point; if none is given, each [shader] function",
    (line, [name]) => line.entryPoints.push({ name }),
  ],
  [
    "-stage STAGE",
    "the stage of the entry point to its left",
    (line, [name], flag) => setStage(line, choiceIn(flag, name, STAGES)),
  ],
  ["-profile NAME[+CAPABILITY]", "spirv_1_N is the least version; ps_6_0 and its kin give a stage", readProfile],
  [
    "-capability NAME[+NAME]",
    "spirv_1_N likewise; any other is there if the shader uses it",
    (line, [names]) => readCapabilities(line, names.split("+")),
  ],
  [
    "-lang LANGUAGE",
    "slang or hlsl, whatever the suffix of the file",
    (line, [name], flag) => Object.assign(line, { readsAnySuffix: choiceIn(flag, name, { slang: true, hlsl: true }) }),
  ],
  [
    "-D NAME[=TEXT]",
    "define a macro, as nothing if no text is given",
    (line, [operand]) => line.defines.set(...definitionIn(operand, "")),
  ],
  ["-I DIR", "seek included files and modules here", (line, [folder]) => line.folders.push(folder)],
  set("-E -output-preprocessor", "print the preprocessed source", { preprocesses: true }),
  text("-depfile FILE", "write the dependencies for Make or Ninja", "depfile"),
  text("-reflection-json FILE", "write the reflection too", "reflection"),
  [
    "-source-embed-style STYLE",
    "write C: none, default, text, u8 or u32",
    (line, [style], flag) =>
      Object.assign(line, {
        embedding: choiceIn(flag, style, {
          none: undefined,
          default: "default",
          text: "text",
          "binary-text": "u8",
          u8: "u8",
          u32: "u32",
        }),
      }),
  ],
  text("-source-embed-name NAME", "the name of the array (data)", "embeddedName"),
  [
    "-source-embed-language LANGUAGE",
    "c or cpp, which are written alike",
    (_, [name], flag) => choiceIn(flag, name, { c: 0, cpp: 0, "c++": 0 }),
  ],
  set("-O0 -Onone", "only legalize", { goal: "none" }),
  set("-O -O1 -Odefault", "tidy the code (the default)", { goal: undefined }),
  set("-O2 -O3 -Ohigh -Omaximal", "optimize for performance", { goal: "performance" }),
  set("-g0 -gnone", "no debug information (the default)", { debug: undefined }),
  set("-g1 -gminimal", "keep the source, and the line of each instruction", { debug: "lines" }),
  set("-g -g2 -g3 -gstandard -gmaximal", "describe types, variables and scopes too, for RenderDoc", {
    debug: "symbols-and-source",
  }),
  set("-obfuscate", "remove names and lines", { stripsDebug: true }),
  set("-preserve-params", "keep the resources that are not used", { keepsBindings: true }),
  set("-fvk-use-entrypoint-name", "keep the name of a sole entry point, which is otherwise main", { keepsNames: true }),
  set("-skip-spirv-validation", "do not verify the module", { skipsValidation: true }),
  ...hlslFlags().filter(([usage]) => !/^-(HV|enable|fvk-bind-\w+-heap)/.test(usage)),
  [
    "-force-glsl-scalar-layout",
    "the same as -fvk-use-scalar-layout",
    (line) => Object.assign(line, { hlsl: { ...line.hlsl, packing: "scalar" } }),
  ],
  turnOn("-default-image-format-unknown", "give RW textures and buffers no format", { omitsImageFormats: true }),
  turnOn("-fspv-reflect", "record the semantics and the counters", { recordsSemantics: true }),
  warn("-warnings-as-errors IDS", "all, or numbers with commas between", "error"),
  warn("-warnings-disable IDS", "drop these warnings", "off"),
  warn("-Wno-*", "the same, for one", "off"),
  warn("-W*", "keep one", "warning"),
  meaningless("-emit-spirv-directly -emit-spirv-via-glsl", "there is one way to SPIR-V"),
  meaningless("-ignore-capabilities -restrictive-capability-check", "a module has the capabilities that it uses"),
  meaningless("-minimum-slang-optimization -disable-non-essential-validations", "they only save Slang time"),
  meaningless("-fp-mode -floating-point-mode MODE", "arithmetic is never made less exact"),
  meaningless("-line-directive-mode MODE", "text has no #line"),
  meaningless("-module-name NAME", "it names only a precompiled module"),
  set("-v -version --version", "print the version", {
    answer: `slangc: this is Shadewright ${VERSION}, standing in for Slang.\n`,
  }),
  ["-h -help --help", "print this text", (line) => Object.assign(line, { answer: helpText() })],
];

export function parseSlangcLine(args: readonly string[]): SlangcLine {
  const line: SlangcLine = {
    inputs: [],
    folders: [],
    defines: new Map(),
    // Slang has no such warning.
    warnings: { "unused-variable": "off" },
    entryPoints: [],
    targets: [],
    destinations: [],
    settings: {},
    hlsl: undefined,
  };
  const flagIn = (word: string): string | undefined => (/^-./.test(word) ? word : undefined);
  return readFlags(
    { flags: FLAGS, joining: ["-D", "-I"], flagIn, readInput: ({ inputs }, path) => inputs.push(path) },
    args,
    line,
  );
}

/** The target that the suffix of an output shows. */
export function targetOfPath(path: string): Target | undefined {
  const suffix = suffixOf(path);
  return suffix === "spv" ? "spirv" : suffix === "spv-asm" ? "spirv-asm" : formatNamed(suffix);
}

function helpText(): string {
  return `Usage: shadewright slangc [option]... FILE

Takes the flags of slangc, and gives its bindings, locations and offsets. Any flag that is not listed is refused.

${flagRows(FLAGS)}`;
}

function targetNamed(name: string): Target {
  const target = name === "spirv" ? name : /^spirv-as(m|sembly)$/.test(name) ? "spirv-asm" : formatNamed(name);
  if (target !== undefined) return target;
  throw new CommandError(`the target '${name}' is not made; 'slangc -h' tells which are`);
}

function setStage(line: SlangcLine, stage: StageName): void {
  (line.entryPoints.at(-1) ?? line).stage = stage;
}

function readProfile(line: SlangcLine, [operand]: string[]): void {
  const [profile, ...capabilities] = operand.split("+");
  const [, kind] = /^([a-z]+)_\d+(_\d+)?$/.exec(profile) ?? [];
  const stage = kind !== undefined && Object.hasOwn(PROFILE_STAGES, kind) ? PROFILE_STAGES[kind] : undefined;
  if (stage !== undefined) setStage(line, stage);
  else if (!["sm", "lib", "glsl", "spirv", "metallib"].includes(kind))
    throw new CommandError(`there is no profile '${profile}'`);
  readCapabilities(line, [profile, ...capabilities]);
}

function readCapabilities(line: SlangcLine, names: readonly string[]): void {
  for (const name of names) {
    // It changes what DescriptorHandle means, so it cannot be left to what the shader uses.
    if (name === "spvDescriptorHeapEXT") throw new CommandError(`the capability '${name}' is not supported`);
    if (!name.startsWith("spirv_")) continue;
    const version = name === "spirv_latest" ? "1.6" : name.slice("spirv_".length).replace("_", ".");
    if (!isOneOf(SPIRV_VERSION_NAMES, version)) throw new CommandError(`there is no version '${name}'`);
    if (version > (line.spirvVersion ?? "")) line.spirvVersion = version;
  }
}

function setWarnings({ warnings }: SlangcLine, ids: string, level: WarningLevel): void {
  for (const id of ids.split(",")) {
    if (id === "all") warnings.all = level;
    else if (Object.hasOwn(WARNINGS, id)) warnings[WARNINGS[id]] = level;
  }
}
