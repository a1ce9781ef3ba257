// DXC's flags: one row for each, from which the help is made too.

import type { SpirvVersionName, StageName, TargetName } from "../../../api/names.ts";
import { sourceText } from "../../../core/source/decode.ts";
import type { WarningLevel } from "../../../core/source/diagnostics.ts";
import type { ModeSwitch } from "../../../core/tree/modes.ts";
import type { HlslSettings, Slot } from "../../../front/hlsl/dialect/options.ts";
import type { DebugOptions } from "../../../middle/emit/state/options.ts";
import { VERSION } from "../../shared/version.ts";
import type { Files } from "../shared/files.ts";
import { choiceIn, countIn, type Flag, flagRows, meaningless, readFlags, setting } from "../shared/flag-table.ts";
import { type HlslLine, hlslFlags } from "../shared/hlsl-flags.ts";
import { definitionIn, PROFILE_STAGES } from "../shared/hlsl-job.ts";
import { CommandError } from "../shared/io.ts";

export interface DxcLine extends HlslLine {
  readonly inputs: string[];
  readonly folders: string[];
  readonly defines: Map<string, string>;
  readonly warnings: Record<string, WarningLevel>;
  /** By a register and its space, as in `t0 1`. */
  readonly registers: Map<string, Slot>;
  /** Those that the module may use. Empty for all. */
  readonly extensions: string[];
  readonly modes: ModeSwitch[];
  readonly settings: { -readonly [Name in keyof HlslSettings]: HlslSettings[Name] };
  /** By the flag that names each, such as `-Fo`. */
  readonly outputs: Map<string, string>;
  /** A text to print in place of compiling. */
  answer?: string;
  makesSpirv?: boolean;
  /** A library has no one stage. */
  profile?: { readonly stage: StageName | undefined };
  entryPoint?: string;
  entryPointName?: string;
  environment?: readonly [TargetName, SpirvVersionName?];
  optimizes: boolean;
  skipsLegalizing?: boolean;
  skipsValidation?: boolean;
  stripsDebug?: boolean;
  keepsBindings?: boolean;
  keepsInputs?: boolean;
  debug?: DebugOptions["level"];
  arrayName?: string;
  preprocesses?: boolean;
  dependencies?: "alone" | "too";
  hasNoWarnings?: boolean;
  hasFatalWarnings?: boolean;
  shiftsUnregistered?: boolean;
  sortsVaryings?: boolean;
  defaultSet?: number;
  counterHeap?: Slot;
  subtractsBaseVertex?: boolean;
  subtractsBaseInstance?: boolean;
}

const ENVIRONMENTS: Readonly<Record<string, DxcLine["environment"]>> = {
  "vulkan1.0": ["vulkan1.0"],
  "vulkan1.1": ["vulkan1.1"],
  "vulkan1.1spirv1.4": ["vulkan1.1", "1.4"],
  "vulkan1.2": ["vulkan1.2"],
  "vulkan1.3": ["vulkan1.3"],
  "vulkan1.4": ["vulkan1.4"],
  "universal1.5": ["vulkan1.2"],
};

const DEBUG_LEVELS: Readonly<Record<string, DebugOptions["level"]>> = {
  file: "lines",
  source: "lines",
  line: "lines",
  tool: "lines",
  vulkan: "symbols",
  "vulkan-with-source": "symbols-and-source",
};

/** Clang's names for the warnings that we give too. Any other name is of a warning that is never given. */
const WARNINGS: Readonly<Record<string, readonly string[]>> = {
  "unused-variable": ["unused-variable"],
  unused: ["unused-variable"],
  all: ["unused-variable"],
  uninitialized: ["uninitialized"],
  "return-type": ["missing-return"],
  comment: ["line-continuation"],
  "unknown-pragmas": ["pragma"],
  "ignored-attributes": ["bad-attribute"],
  "unknown-attributes": ["bad-attribute"],
  "vk-ignored-features": ["ignored"],
};

const set = setting<DxcLine>;
const output: Flag<DxcLine>[2] = (line, [path], flag) => line.outputs.set(flag, path);
const turnOn = (usage: string, help: string, settings: HlslSettings): Flag<DxcLine> => [
  usage,
  help,
  (line) => Object.assign(line.settings, settings),
];
const text = (usage: string, help: string, field: "entryPoint" | "entryPointName" | "arrayName"): Flag<DxcLine> => [
  usage,
  help,
  (line, [value]) => Object.assign(line, { [field]: value }),
];

const FLAGS: readonly Flag<DxcLine>[] = [
  set("-spirv", "make SPIR-V, which is all that is made", { makesSpirv: true }),
  ["-T PROFILE", "the stage and the shader model, as in ps_6_0; lib_6_3 takes each [shader] function", readProfile],
  text("-E NAME", "the entry point (main)", "entryPoint"),
  [
    "-D NAME[=TEXT]",
    "define a macro, as 1 if no text is given",
    (line, [operand]) => line.defines.set(...definitionIn(operand, "1")),
  ],
  ["-U NAME", "take back an earlier -D", (line, [name]) => line.defines.delete(name)],
  ["-I DIR", "seek included files here", (line, [folder]) => line.folders.push(folder)],
  ["-Fo FILE", "write the module here", output],
  ["-Fc FILE", "write its assembly here; with no output it is printed", output],
  ["-Fh FILE", "write it here as a C header", output],
  text("-Vn NAME", "the name of the header's array (g_ and the entry point)", "arrayName"),
  ["-Fe FILE", "write the errors and warnings here", output],
  set("-P", "only preprocess, to -Fi or to the name before the source; else to NAME.i", { preprocesses: true }),
  ["-Fi FILE", "write the preprocessed source here", output],
  set("-M", "print the dependencies for Make, and compile nothing", { dependencies: "alone" }),
  set("-MD", "write the dependencies to NAME.d; compile too if there is an output", { dependencies: "too" }),
  ["-MF FILE", "the same, to this file", output],
  set("-Od -O0", "only legalize", { optimizes: false }),
  set("-O -O1 -O2 -O3", "optimize for performance (the default)", { optimizes: true }),
  set("-fcgl", "neither optimize nor legalize", { optimizes: false, skipsLegalizing: true, skipsValidation: true }),
  set("-Vd", "do not verify the module", { skipsValidation: true }),
  ["-Zi", "keep the source, and the line of each instruction", (line) => keepDebug(line, "lines")],
  [
    "-fspv-debug=KIND",
    "file, source, line and tool are -Zi; vulkan and vulkan-with-source are for RenderDoc",
    (line, [kind], flag) => keepDebug(line, choiceIn(flag, kind, DEBUG_LEVELS)),
  ],
  set("-Qstrip_debug", "remove names and lines", { stripsDebug: true }),
  set("-WX -Werror", "make each warning an error", { hasFatalWarnings: true }),
  set("-no-warnings -w", "print no warnings", { hasNoWarnings: true }),
  ["-W*", "-WNAME, -Wno-NAME, -Werror=NAME and -Wno-error=NAME, by Clang's names", readWarning],
  ...hlslFlags(),
  turnOn("-flegacy-macro-expansion", "expand an argument before pasting it", { hasFxcMacroRules: true }),
  [
    "-fspv-target-env=NAME",
    "vulkan1.0 to vulkan1.4, or vulkan1.1spirv1.4; if left out, what the shader needs",
    (line, [name], flag) => Object.assign(line, { environment: choiceIn(flag, name, ENVIRONMENTS) }),
  ],
  [
    "-fspv-extension=NAME",
    "allow only the extensions that are named; KHR names all of Khronos's",
    (line, [name]) => line.extensions.push(name),
  ],
  text("-fspv-entrypoint-name=NAME", "the entry point's name in the module", "entryPointName"),
  turnOn("-fspv-reflect", "record the semantics and the counters", { recordsSemantics: true }),
  turnOn("-fspv-flatten-resource-arrays", "make a resource of each element of an array", {
    flattensUniformArrays: true,
  }),
  turnOn("-fspv-use-unknown-image-format", "give RW textures and buffers no format", { omitsImageFormats: true }),
  set("-fspv-preserve-bindings", "keep the resources that are not used", { keepsBindings: true }),
  set("-fspv-preserve-interface", "keep the inputs that are not used", { keepsInputs: true }),
  ["-fspv-use-vulkan-memory-model", "use Vulkan's memory model", (line) => line.modes.push("use_vulkan_memory_model")],
  [
    "-fspv-enable-maximal-reconvergence",
    "ask for maximal reconvergence",
    (line) => line.modes.push("maximally_reconverges"),
  ],
  set("-fvk-auto-shift-bindings", "shift the resources that have no register too", { shiftsUnregistered: true }),
  [
    "-fvk-bind-register -vkbr REGISTER SPACE BINDING SET",
    "bind the resource that has this register here",
    readRegister,
  ],
  [
    "-fvk-bind-counter-heap BINDING SET",
    "bind the counters of ResourceDescriptorHeap here",
    (line, operands, flag) => Object.assign(line, { counterHeap: slotIn(flag, operands) }),
  ],
  [
    "-auto-binding-space SET",
    "the set of the resources that name none",
    (line, [word], flag) => Object.assign(line, { defaultSet: countIn(flag, word) }),
  ],
  [
    "-fvk-stage-io-order=ORDER",
    "number inputs and outputs by decl (the default) or by alpha",
    (line, [order], flag) =>
      Object.assign(line, { sortsVaryings: choiceIn(flag, order, { decl: false, alpha: true }) }),
  ],
  set("-fvk-support-nonzero-base-vertex", "count SV_VertexID from the start of the draw", {
    subtractsBaseVertex: true,
  }),
  set("-fvk-support-nonzero-base-instance", "count SV_InstanceID likewise", { subtractsBaseInstance: true }),
  meaningless(
    "-Qembed_debug -Qstrip_reflect -Qstrip_priv -Qstrip_rootsignature -Zss -Zsb",
    "they are for DXIL's container",
  ),
  meaningless(
    "-all-resources-bound -all_resources_bound -res-may-alias -Gfa -Gfp -enable-payload-qualifiers -disable-payload-qualifiers",
    "they are hints for DXIL",
  ),
  meaningless("-Ges -Gis -ffinite-math-only -fno-finite-math-only", "the language and its arithmetic stay as they are"),
  meaningless("-fspv-reduce-load-size -fspv-fix-func-call-arguments", "the optimizer does what is needed"),
  meaningless("-nologo -Cc -No -Ni -Lx -fdiagnostics-show-option -fno-diagnostics-show-option", "text is always plain"),
  set("--version", "print the version", { answer: `dxc: this is Shadewright ${VERSION}, standing in for DXC.\n` }),
  ["-help --help -? -h", "print this text", (line) => Object.assign(line, { answer: helpText() })],
];

const JOINING = ["-T", "-E", "-D", "-U", "-I", "-Fo", "-Fc", "-Fh", "-Fe", "-Fi", "-Vn", "-MF", "-HV"];

export function parseDxcLine(args: readonly string[], files: Files): DxcLine {
  const line: DxcLine = {
    inputs: [],
    folders: [],
    defines: new Map(),
    // Clang gives this one only when asked.
    warnings: { "unused-variable": "off" },
    registers: new Map(),
    extensions: [],
    modes: [],
    settings: {},
    outputs: new Map(),
    hlsl: undefined,
    optimizes: true,
  };
  // `/Fo` is a flag, and `/Effects/blur.hlsl` a file.
  const flagIn = (word: string): string | undefined =>
    /^-./.test(word) ? word : /^\/[^/]*$|^\/[A-Z]/.test(word) && !files.isFile(word) ? `-${word.slice(1)}` : undefined;
  const words = args.flatMap((word) => (word.startsWith("@") ? wordsOf(sourceText(files.read(word.slice(1)))) : word));
  return readFlags(
    { flags: FLAGS, joining: JOINING, flagIn, readInput: ({ inputs }, path) => inputs.push(path) },
    words,
    line,
  );
}

/** Of a response file. Quotes keep spaces, and a backslash is itself, as in a Windows path, unless a quote follows. */
function wordsOf(content: string): string[] {
  const words = content.match(/(?:\\"|"(?:\\"|[^"])*"|[^\s"])+/g) ?? [];
  return words.map((word) => word.replace(/\\(")|"/g, "$1"));
}

function helpText(): string {
  return `Usage: shadewright dxc -spirv -T PROFILE [option]... FILE

Takes the flags of DXC, and gives its bindings, locations, offsets and names. A flag may begin with /, and @FILE reads more
from a file. Any flag that is not listed is refused.

${flagRows(FLAGS)}`;
}

function readProfile(line: DxcLine, [profile]: string[]): void {
  const [, kind = "", major, minor] = /^([a-z]+)_([4-6])_(\d+|x)$/.exec(profile) ?? [];
  if (!Object.hasOwn(PROFILE_STAGES, kind)) throw new CommandError(`invalid profile '${profile}'; one is ps_6_0`);
  line.profile = { stage: PROFILE_STAGES[kind] };
  // DXC takes an older model for 6.0, and numbers the offline library 15.
  line.settings.shaderModel = { major: 6, minor: major !== "6" ? 0 : minor === "x" ? 15 : Number(minor) };
}

function keepDebug(line: DxcLine, level: DebugOptions["level"]): void {
  if (line.debug === undefined || line.debug === "lines") line.debug = level;
}

function readWarning({ warnings }: DxcLine, [operand]: string[]): void {
  const [, prefix = "", name] = /^(error=|no-error=|no-)?(.*)$/s.exec(operand) ?? [];
  for (const code of Object.hasOwn(WARNINGS, name) ? WARNINGS[name] : []) {
    // A warning that is merely turned on follows -WX.
    if (prefix === "") delete warnings[code];
    else warnings[code] = prefix === "no-" ? "off" : prefix === "error=" ? "error" : "warning";
  }
}

function readRegister({ registers }: DxcLine, [register, space, ...slot]: string[], flag: string): void {
  if (!/^[btus]\d+$/i.test(register))
    throw new CommandError(`${flag} takes a register such as t0, and not '${register}'`);
  registers.set(`${register[0].toLowerCase()}${Number(register.slice(1))} ${countIn(flag, space)}`, slotIn(flag, slot));
}

function slotIn(flag: string, [binding, space]: string[]): Slot {
  return { binding: countIn(flag, binding), set: countIn(flag, space) };
}
