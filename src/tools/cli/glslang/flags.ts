// glslang's flags: one row for each, from which the help is made too.

import { isOneOf, SPIRV_VERSION_NAMES, spirvVersionNamed, TARGET_NAMES, TARGETS } from "../../../api/names.ts";
import type { ReflectionSwitch } from "../../../compat/reflection/index.ts";
import type { ResourceKind } from "../../../compat/slots.ts";
import { GLSLANG_GENERATOR_VERSION, GLSLANG_VERSION } from "../../../compat/word-text.ts";
import { type Stage, stageNames } from "../../../core/source/stage.ts";
import { isKnownVersion } from "../../../front/glsl/directives/version.ts";
import { VERSION } from "../../shared/version.ts";
import { flagRows } from "../shared/flag-table.ts";
import { takeHlslFlags } from "../shared/hlsl-flags.ts";
import { type CommandLine, emptyCommandLine, type RegisterPlace, type Switch } from "./command-line.ts";
import { printResources } from "./resources.ts";
import { Words } from "./words.ts";

type Action = (line: CommandLine, words: Words) => unknown;

/** The spellings, then the operands if there are any; what it means; what it does. */
type Flag = readonly [usage: string, help: string, action: Action | Switch];

type TextField = "entryPoint" | "sourceEntryPoint" | "output" | "arrayName" | "depfile";

const FULL_VERSION = `${GLSLANG_GENERATOR_VERSION}:${GLSLANG_VERSION}`;

/** Build systems and editors parse these lines. */
const VERSION_TEXT = `Glslang Version: ${FULL_VERSION}
ESSL Version: OpenGL ES GLSL 3.20 glslang Khronos. ${GLSLANG_VERSION}
GLSL Version: 4.60 glslang Khronos. ${GLSLANG_VERSION}
SPIR-V Version 0x00010600, Revision 1
This is Shadewright ${VERSION}, standing in for glslang.
`;

const BLOCK_STORAGES = ["uniform", "buffer", "push_constant"] as const;

const FLAGS: readonly Flag[] = [
  ["-V", "make SPIR-V for Vulkan; -V100 sets the macro VULKAN", (line) => chooseClient(line, "vulkan")],
  ["-G", "make SPIR-V for OpenGL; -G100 sets the macro GL_SPIRV", (line) => chooseClient(line, "opengl")],
  ["--client NAME", "vulkan100 or opengl100: the same as -V or -G", readClient],
  ["--target-env NAME", "vulkan1.0 to vulkan1.4, opengl, or spirv1.0 to spirv1.6", readEnvironment],
  ["-S STAGE", "the stage of every file, named by its suffix", readStage],
  ["-D", "the files are HLSL, as those that end in .hlsl are anyway", "hlsl"],
  ["--hlsl-enable-16bit-types", "make half and the min16 types 16 bits wide", "16-bit-types"],
  ["--hlsl-dx9-compatible", "read the samplers and semantics of DirectX 9", "directx9"],
  ["--hlsl-dx-position-w", "give SV_Position the w of Direct3D in a pixel shader", "directx-position-w"],
  ["--iy --invert-y", "negate the y of the position that HLSL writes", "invert-y"],
  [
    "--fua --flatten-uniform-array --flatten-uniform-arrays",
    "in HLSL, split arrays of textures and samplers",
    "flatten-arrays",
  ],
  ["--nsf --no-storage-format", "in HLSL, give storage images no format", "no-storage-format"],
  ["--hlsl-offsets", "pack GLSL's blocks as HLSL packs its buffers", "hlsl-offsets"],
  ["--hlsl-iomap --hlsl-iomapper --hlsl-iomapping", "shift bindings by HLSL's kinds of register", "hlsl-registers"],
  ["-fhlsl_functionality1", "record HLSL's semantics and counters in the module", "hlsl-semantics"],
  ["--auto-sampled-textures", "drop the samplers, and make each texture a combined one", "combine-textures"],
  ["-l", "link the files", "link"],
  ["-E", "print the preprocessed source", "preprocess"],
  ["-i", "print the typed tree", "tree"],
  ["-H", "print the SPIR-V; implies -V", "listing"],
  ["--spirv-dis", "print the SPIR-V as spirv-dis does", "assembly"],
  ["--spirv-val", "run spirv-val on the result, if it is on the PATH", "validate"],
  ["-q", "print the uniforms, blocks, inputs and outputs; needs linking", "reflection"],
  reflection("strict-array-suffix", "index arrays as OpenGL's interface query does"),
  reflection("basic-array-suffix", "end the names of simple arrays in [0]"),
  reflection("intermediate-io", "list the interfaces of the first and last stages, whichever they are"),
  reflection("separate-buffers", "list buffers apart from uniforms"),
  reflection("all-block-variables", "list the unused members of used blocks"),
  reflection("unwrap-io-blocks", "list the members of inputs and outputs"),
  reflection("all-io-variables", "list unused inputs and outputs"),
  reflection("shared-std140-ubo", "list unused uniform blocks that are shared or std140"),
  reflection("shared-std140-ssbo", "list unused buffers that are shared or std140"),
  ["-o FILE", "write here, and not to STAGE.spv", text("output")],
  ["-x", "write hexadecimal numbers", "hex"],
  ["--vn --variable-name NAME", "write a C header with an array of this name", text("arrayName")],
  ["--depfile FILE", "write the dependencies for Make or Ninja", text("depfile")],
  ["--stdin", "read standard input; needs -S", "stdin"],
  ["-I DIR", "seek included files here", (line, words) => line.includeFolders.push(words.take("a folder"))],
  ["--define-macro --d NAME[=TEXT]", "define a macro; -DNAME[=TEXT] for short", preamble("define-macro ", definition)],
  ["-U --undef-macro --u NAME", "undefine a macro", preamble("undef-macro ", (name) => `#undef ${name}`)],
  ["-P --preamble-text --p TEXT", "read this before the source", preamble("preamble-text", (text) => text)],
  ["-e --entry-point NAME", "the name of the entry point; in GLSL it needs --sep", text("entryPoint")],
  ["--sep --source-entrypoint NAME", "the name that it has in the source", text("sourceEntryPoint")],
  ["--glsl-version N", "use this version, whatever #version says", readVersion],
  ["-d", "without #version, assume 110 and not 100", "desktop"],
  ["-C", "go on after an error", "cascade"],
  ["-r --relaxed-errors", "make some errors warnings", "relaxed"],
  ["-R", "for Vulkan, allow loose uniforms, atomic counters, gl_VertexID and gl_InstanceID", "relaxed-vulkan"],
  ["--sdub --set-default-uniform-block NAME SET BINDING", "with -R, the block of loose uniforms", readUniformBlock],
  ["--sacb --set-atomic-counter-block NAME SET", "with -R, the blocks of atomic counters", readCounterBlock],
  [
    "--sbs --set-block-storage --set-block-backing NAME STORAGE",
    "with -R, make a block uniform, buffer or push_constant",
    readBlockStorage,
  ],
  ["-w --suppress-warnings", "print no warnings", "no-warnings"],
  ["-s", "print no log", "silent"],
  ["--quiet", "do not print the names of the files", "quiet"],
  ["--error-column", "give the column of each message", "columns"],
  ["--absolute-path", "give the absolute path of the file in each message", "absolute-paths"],
  ["--discard-is-terminate", "from SPIR-V 1.6 on, make discard end the invocation", "discard-terminates"],
  ["--ku --keep-uncalled", "keep the functions that are never called", "keep-uncalled"],
  ["--no-link", "make a library: no entry point, and every function exported", "library"],
  ["--nan-clamp", "make min, max and clamp prefer the operand that is not NaN", "nan-clamp"],
  ["--validate-io", "refuse an input that the stage before does not write", "validate-interfaces"],
  ["--lto", "drop the inputs and outputs that linked stages do not use", "optimize-interfaces"],
  ["--aml --auto-map-locations", "assign the missing locations", "assign-locations"],
  ["--amb --auto-map-bindings --auto-map-binding", "assign the missing bindings", "assign-bindings"],
  ["--bindings-per-resource-type", "number each kind of resource apart", "bind-per-kind"],
  ["--relax-set-binding-limits", "allow sets and bindings of any size", "relax-binding-limits"],
  ["-u NAME:N", "the location of one uniform", readUniformLocation],
  ["--uniform-base N", "the first location to assign to a uniform", readUniformBase],
  ["--rsb --resource-set-binding --resource-set-bindings [STAGE] SET", "the set of resources that name none", readSet],
  ["--rsb [STAGE] REGISTER SET BINDING...", "the places of HLSL's registers, such as t0", readSet],
  shift("--ssb", ["sampler"], "sampler"),
  shift("--stb", ["texture"], "texture"),
  shift("--scsb", ["combined-sampler"], "combined-sampler"),
  shift("--sib", ["image"], "image"),
  shift("--sub --scb", ["ubo", "cbuffer"], "uniform-buffer"),
  shift("--sbb", ["ssbo"], "storage-buffer"),
  shift("--suavb", ["uav"], "uav"),
  shift("--sab", ["as"], "acceleration-structure"),
  ["-O", "optimize for performance", "optimize"],
  ["-Os", "optimize for size", "optimize-size"],
  ["-Od", "do not optimize, nor legalize HLSL", "no-optimizer"],
  ["-g", "keep the source, and the line of each instruction", debug("lines")],
  ["-gV", "describe types, variables and scopes with NonSemantic.Shader.DebugInfo", debug("symbols")],
  ["-gVS", "the same, with the source", debug("symbols-and-source")],
  ["-g0", "remove names and other debug information", debug("stripped")],
  ["-t -m --enhanced-msgs", "accepted; they change nothing here", () => undefined],
  ["--dump-builtin-symbols", "accepted with a warning; there is no such table here", "built-ins"],
  ["-c", "print the default limits, as a .conf file", answer(printResources)],
  ["-v --version", "print the version", answer(() => VERSION_TEXT)],
  ["-dumpversion -dumpfullversion", "print the version alone", answer(() => `${FULL_VERSION}\n`)],
  ["-h --help", "print this text", answer(helpText)],
];

/** A flag of one letter, and its operand in the same word. */
const ATTACHED = /^(-[IUPu]|-D(?=.))(.+)$/s;

export function parseCommandLine(args: readonly string[]): CommandLine {
  const line = emptyCommandLine();
  const { rest, hlsl } = takeHlslFlags(args);
  const words = new Words(rest);
  line.hlsl = hlsl;
  for (let word = words.next(); word !== undefined; word = words.next()) {
    if (word.startsWith("-")) readFlag(line, words, word);
    else line.paths.push(word);
  }
  return line;
}

function readFlag(line: CommandLine, words: Words, word: string): void {
  words.flag = word;
  let name = word.startsWith("--") ? word.toLowerCase() : word;
  const mayHaveOperand = word.length > 2 && word[1] !== "-";
  const attached = mayHaveOperand ? ATTACHED.exec(word) : null;
  if (attached !== null) {
    name = attached[1] === "-D" ? "--define-macro" : attached[1];
    words.putBack(attached[2]);
  } else if (mayHaveOperand && /^-[VG]\d+$/.test(word)) {
    name = word.slice(0, 2);
    line.semanticsVersion = Number(word.slice(2));
  }
  const action = FLAGS.find(([usage]) => usage.includes(name) && usage.split(" ").includes(name))?.[2];
  if (typeof action === "string") line.switches.add(action);
  else if (action !== undefined) action(line, words);
  else words.refuse("this option is not supported");
}

export function helpText(): string {
  return `Usage: shadewright glslang [option]... [file]...

Takes the flags of glslang ${GLSLANG_VERSION} that are listed here, and gives its output.
A file's suffix gives its stage, and may be followed by .glsl:
  ${stageNames.map(({ suffix }) => suffix).join(" ")}
A .conf file gives the limits of the device.

${flagRows(FLAGS)}`;
}

function text(field: TextField): Action {
  return (line, words) => {
    line[field] = words.take("a name");
  };
}

function reflection(name: ReflectionSwitch, help: string): Flag {
  return [`--reflect-${name}`, `with -q, ${help}`, `reflect-${name}`];
}

function answer(make: () => string): Action {
  return (line) => {
    line.answer = make();
  };
}

function debug(level: CommandLine["debug"]): Action {
  return (line) => {
    // -g adds nothing to -gV.
    if (level !== "lines" || line.debug === undefined || line.debug === "stripped") line.debug = level;
  };
}

function preamble(process: string, textOf: (operand: string) => string): Action {
  return (line, words) => {
    const operand = words.take("some text");
    line.preamble += `${textOf(operand)}\n`;
    line.preambleProcesses.push(process + operand.replace(/\n.*/s, ""));
  };
}

/** As in glslang, and unlike a C compiler, a name alone is defined as nothing. */
export function definition(operand: string): string {
  return `#define ${operand.replace(/\n.*/s, "").replace("=", " ")}`;
}

function chooseClient(line: CommandLine, client: CommandLine["client"]): void {
  line.client = client;
  if (line.environment !== undefined && TARGETS[line.environment].client !== client) {
    line.environment = undefined;
  }
}

function readClient(line: CommandLine, words: Words): void {
  const name = words.take("vulkan100 or opengl100");
  if (name !== "vulkan100" && name !== "opengl100") words.refuse("must be followed by vulkan100 or opengl100");
  chooseClient(line, name === "vulkan100" ? "vulkan" : "opengl");
}

function readEnvironment(line: CommandLine, words: Words): void {
  const name = words.take("the name of an environment");
  const version = name.startsWith("spirv") ? name.slice("spirv".length) : undefined;
  if (isOneOf(SPIRV_VERSION_NAMES, version)) {
    line.spirv = spirvVersionNamed(version);
  } else if (isOneOf(TARGET_NAMES, name)) {
    line.client = name === "opengl" ? name : "vulkan";
    line.environment = name;
  } else {
    words.refuse(`there is no environment '${name}'`);
  }
}

function readStage(line: CommandLine, words: Words): void {
  line.stage = words.takeStage() ?? words.refuse("must be followed by a stage, such as vert or frag");
}

function readVersion(line: CommandLine, words: Words): void {
  line.forcedVersion = Number(words.take("a version").replace(/es$/, ""));
  if (!isKnownVersion(line.forcedVersion)) words.refuse("must be followed by a version, such as 450 or 310es");
}

function readUniformBlock(line: CommandLine, words: Words): void {
  line.uniformBlock = { name: words.take("a name"), set: words.takeNumber(), binding: words.takeNumber() };
}

function readCounterBlock(line: CommandLine, words: Words): void {
  line.counterBlock = { name: words.take("a name"), set: words.takeNumber() };
}

function readBlockStorage(line: CommandLine, words: Words): void {
  const [name, storage] = [words.take("the name of a block"), words.take("a kind of storage")];
  if (!isOneOf(BLOCK_STORAGES, storage)) words.refuse(`'${storage}' is not one of ${BLOCK_STORAGES.join(", ")}`);
  line.blockStorage.set(name, storage);
}

function readUniformBase(line: CommandLine, words: Words): void {
  line.uniformBase = words.takeNumber();
}

function readUniformLocation(line: CommandLine, words: Words): void {
  const [, name, location] = /^(.+):(\d+)$/.exec(words.take("NAME:N")) ?? words.refuse("must be followed by NAME:N");
  line.uniformLocations.set(name, Number(location));
}

function readSet(line: CommandLine, words: Words): void {
  const stage = words.takeStage();
  if (words.isAtNumber) {
    const set = words.takeNumber();
    for (const each of stage === undefined ? stageNames.keys() : [stage]) line.defaultSets.set(each, set);
  } else {
    line.registers.push(...readRegisters(words, stage));
  }
}

export function readRegisters(words: Words, stage: Stage | undefined): RegisterPlace[] {
  const places: RegisterPlace[] = [];
  do {
    const register = words.take("a set, or a register with its set and binding");
    places.push({ stage, register, set: words.takeNumber(), binding: words.takeNumber() });
  } while (words.isAt(/^[a-z]\d+$/i));
  return places;
}

function shift(short: string, nouns: readonly string[], kind: ResourceKind): Flag {
  const long = nouns.map((noun) => `--shift-${noun}-binding --shift-${noun}-bindings`).join(" ");
  const action: Action = (line, words) => {
    const stage = words.takeStage();
    let amount = words.takeNumber();
    if (!words.isAtNumber) line.shifts.push({ kind, amount, stage });
    while (words.isAtNumber) {
      line.shifts.push({ kind, amount, stage, set: words.takeNumber() });
      if (words.isAtNumber) amount = words.takeNumber();
    }
  };
  return [`${short} ${long} [STAGE] N [SET]...`, `add N to each ${kind} binding`, action];
}
