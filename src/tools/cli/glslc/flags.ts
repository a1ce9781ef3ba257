// glslc's flags: one row for each, from which the help is made too.

import { isOneOf, SPIRV_VERSION_NAMES, spirvVersionNamed, TARGET_NAMES } from "../../../api/names.ts";
import type { ResourceKind } from "../../../compat/slots.ts";
import { sourceText } from "../../../core/source/decode.ts";
import type { Stage } from "../../../core/source/stage.ts";
import { isKnownVersion } from "../../../front/glsl/directives/version.ts";
import { VERSION } from "../../shared/version.ts";
import type { Switch } from "../glslang/command-line.ts";
import { definition, readRegisters } from "../glslang/flags.ts";
import { parseResources, printResources } from "../glslang/resources.ts";
import { Words } from "../glslang/words.ts";
import type { Files } from "../shared/files.ts";
import { flagRows } from "../shared/flag-table.ts";
import { takeHlslFlags } from "../shared/hlsl-flags.ts";
import { CommandError } from "../shared/io.ts";
import {
  emptyGlslcCommandLine,
  type GlslcCommandLine,
  glslcResources,
  PRODUCTS,
  type Product,
  WORD_FORMATS,
} from "./command-line.ts";
import { stageNamed } from "./stage.ts";

type Action = (line: GlslcCommandLine, words: Words, files: Files) => unknown;

/** The spellings, then the operands if there are any; what it means; what it does. */
type Flag = readonly [usage: string, help: string, action: Action | Switch];

/** The release of shaderc that the drop-in stands in for. */
const SHADERC_VERSION = "2026.3";

const VERSION_TEXT = `shaderc v${SHADERC_VERSION}
This is Shadewright ${VERSION}, standing in for glslc.

Target: SPIR-V 1.0
`;

const FLAGS: readonly Flag[] = [
  ["-c", "compile each file to NAME.spv; without it one file goes to a.spv", produce("objects")],
  ["-S", "write assembly, to NAME.spvasm", produce("assembly")],
  ["-E", "print the preprocessed source", produce("text")],
  ["-o FILE", "write here; - is standard output", text("output")],
  ["-mfmt=FORMAT", "bin, num (hexadecimal words) or c (the same in braces)", readFormat],
  ["-M -MM", "print the dependencies for Make, and compile nothing", produce("dependencies")],
  ["-MD", "compile, and write the dependencies to OUTPUT.d", turnOn("writesDepfile")],
  ["-MF FILE", "write the dependencies here", text("depfile")],
  ["-MT TARGET", "the target of their rule, as it is to be written", readDependencyTarget],
  ["-I DIR", "seek included files here", ({ common }, words) => common.includeFolders.push(words.take("a folder"))],
  ["-D NAME[=TEXT]", "define a macro, as nothing if no text is given", readDefinition],
  ["-x LANGUAGE", "glsl or hlsl, for the files that follow", readLanguage],
  ["-fshader-stage=STAGE", "the stage of the files that follow", readStage],
  ["-fentry-point=NAME", "the entry point of the HLSL files that follow", readEntryPoint],
  ["-std=VERSION", "use this version, such as 450core or 310es, whatever #version says", readStandard],
  ["--target-env=NAME", "vulkan (vulkan1.0) to vulkan1.4, or opengl (opengl4.5)", readEnvironment],
  ["--target-spv=VERSION", "spv1.0 to spv1.6", readSpirvVersion],
  ["-O", "optimize for performance and, without -g, remove names", optimize("optimize")],
  ["-Os", "the same, for size", optimize("optimize-size")],
  ["-O0", "do not optimize; HLSL is still legalized", optimize(undefined)],
  ["-fpreserve-bindings", "keep the resources that optimizing leaves unused", turnOn("preservesBindings")],
  ["-g", "keep the source, and the line of each instruction", keepLines],
  ["-w", "print no warnings", "no-warnings"],
  ["-Werror", "make each warning an error", turnOn("warningsAreErrors")],
  ["-fauto-bind-uniforms", "assign the missing bindings", "assign-bindings"],
  ["-fauto-map-locations", "assign the missing locations", "assign-locations"],
  ["-fauto-combined-image-sampler", "drop the samplers, and make each texture a combined one", "combine-textures"],
  base(["sampler"], "sampler"),
  base(["texture"], "texture"),
  base(["image"], "image"),
  base(["ubo", "cbuffer"], "uniform-buffer"),
  base(["ssbo"], "storage-buffer"),
  base(["uav"], "uav"),
  ["-fresource-set-binding [STAGE] REGISTER SET BINDING...", "the places of HLSL's registers, such as t0", readPlaces],
  ["-fhlsl-iomap", "shift bindings by HLSL's kinds of register", "hlsl-registers"],
  ["-fhlsl-offsets", "pack GLSL's blocks as HLSL packs its buffers", "hlsl-offsets"],
  ["-fhlsl-16bit-types", "make half and the min16 types 16 bits wide", "16-bit-types"],
  ["-fhlsl_functionality1 -fhlsl-functionality1", "record HLSL's semantics and counters", "hlsl-semantics"],
  ["-finvert-y", "negate the y of the position that HLSL writes", "invert-y"],
  ["-fnan-clamp", "make min, max and clamp prefer the operand that is not NaN", "nan-clamp"],
  ["-flimit=SETTINGS", "limits of the device: names and numbers, with spaces between", readLimits],
  ["-flimit-file FILE", "the same, from a file", readLimitFile],
  ["-fmax-id-bound=N", "accepted; it changes nothing here", (_, words) => words.take("a number")],
  ["--show-limits", "print the default limits", answer(() => printResources(glslcResources()))],
  ["--version", "print the version", answer(() => VERSION_TEXT)],
  ["-h --help", "print this text", answer(helpText)],
];

/** A flag, and its operand in the same word. */
const ATTACHED = /^(-[DIox]|-M[FT])(.+)$|^(-[\w-]+=)(.*)$/s;

export function parseGlslcCommandLine(args: readonly string[], files: Files): GlslcCommandLine {
  const line = emptyGlslcCommandLine();
  const { rest, hlsl } = takeHlslFlags(args);
  const words = new Words(rest);
  line.common.hlsl = hlsl;
  for (let word = words.next(); word !== undefined; word = words.next()) {
    if (/^-./.test(word)) readFlag(line, words, word, files);
    else line.inputs.push({ path: word, ...line.next });
  }
  return line;
}

function readFlag(line: GlslcCommandLine, words: Words, word: string, files: Files): void {
  words.flag = word;
  const [, name = word, operand] = ATTACHED.exec(word)?.filter((part) => part !== undefined) ?? [];
  if (operand !== undefined) words.putBack(operand);
  const action = FLAGS.find(([usage]) => usage.replace(/=.*/, "=").split(" ").includes(name))?.[2];
  if (action === undefined) throw new CommandError(`unknown argument: '${word}'`);
  if (typeof action === "string") line.common.switches.add(action);
  else action(line, words, files);
}

function helpText(): string {
  return `Usage: shadewright glslc [option]... file...

Takes the flags of glslc ${SHADERC_VERSION}, and gives its output. The file - is standard input.
A shader's stage is that of -fshader-stage, or else of '#pragma shader_stage(STAGE)', or else of its suffix.

${flagRows(FLAGS)}`;
}

function answer(make: () => string): Action {
  return ({ common }) => {
    common.answer = make();
  };
}

function text(field: "output" | "depfile"): Action {
  return ({ common }, words) => {
    common[field] = words.take("a name");
  };
}

function turnOn(field: "writesDepfile" | "warningsAreErrors" | "preservesBindings"): Action {
  return (line) => {
    line[field] = true;
  };
}

function produce(product: Product): Action {
  return (line) => {
    if (PRODUCTS.indexOf(product) < PRODUCTS.indexOf(line.product)) line.product = product;
  };
}

function optimize(goal: Switch | undefined): Action {
  return ({ common: { switches } }) => {
    switches.delete("optimize");
    switches.delete("optimize-size");
    if (goal !== undefined) switches.add(goal);
  };
}

function base(nouns: readonly string[], kind: ResourceKind): Flag {
  const action: Action = ({ common }, words) =>
    common.shifts.push({ kind, stage: takeStage(words), amount: words.takeNumber() });
  const spellings = nouns.map((noun) => `-f${noun}-binding-base`).join(" ");
  return [`${spellings} [STAGE] N`, `add N to each ${kind} binding`, action];
}

/** Takes the next word if it names a stage, and otherwise leaves it. */
function takeStage(words: Words): Stage | undefined {
  const word = words.take("a number");
  const stage = stageNamed(word);
  if (stage === undefined) words.putBack(word);
  return stage;
}

function choose<Name extends string>(words: Words, names: readonly Name[], word = words.take("a name")): Name {
  return isOneOf(names, word) ? word : words.refuse(`'${word}' is not one of ${names.join(", ")}`);
}

function readFormat(line: GlslcCommandLine, words: Words): void {
  line.format = choose(words, WORD_FORMATS);
}

function readDependencyTarget(line: GlslcCommandLine, words: Words): void {
  line.dependencyTarget = words.take("a target");
}

function readDefinition({ common }: GlslcCommandLine, words: Words): void {
  const operand = words.take("the name of a macro");
  if (operand.startsWith("GL_")) words.refuse("names that begin with 'GL_' cannot be defined");
  common.preamble += `${definition(operand)}\n`;
}

function readLanguage({ next }: GlslcCommandLine, words: Words): void {
  next.language = choose(words, ["glsl", "hlsl"]);
}

function readStage({ next }: GlslcCommandLine, words: Words): void {
  next.stage = stageNamed(words.take("a stage")) ?? words.refuse("there is no such stage");
}

function readEntryPoint({ next }: GlslcCommandLine, words: Words): void {
  next.entryPoint = words.take("a name");
}

function readStandard(line: GlslcCommandLine, words: Words): void {
  const [, version, profile = "none"] = /^(\d+)(es|core|compatibility)?$/.exec(words.take("a version")) ?? [];
  if (!isKnownVersion(Number(version))) words.refuse("must name a version, such as 450core or 310es");
  line.common.forcedVersion = Number(version);
  line.forcedProfile = profile;
}

function readEnvironment({ common }: GlslcCommandLine, words: Words): void {
  const word = words.take("an environment");
  const name = word === "vulkan" ? "vulkan1.0" : word === "opengl4.5" ? "opengl" : word;
  common.environment = choose(words, TARGET_NAMES, name);
  common.client = name === "opengl" ? name : "vulkan";
}

function readSpirvVersion({ common }: GlslcCommandLine, words: Words): void {
  const version = /^spv(.*)$/.exec(words.take("a version"))?.[1];
  if (!isOneOf(SPIRV_VERSION_NAMES, version)) words.refuse("must name a version from spv1.0 to spv1.6");
  common.spirv = spirvVersionNamed(version);
}

function readPlaces({ common }: GlslcCommandLine, words: Words): void {
  common.registers.push(...readRegisters(words, takeStage(words)));
}

function readLimits(line: GlslcCommandLine, words: Words): void {
  line.resources = parseResources("-flimit", words.take("limits"), line.resources);
}

function readLimitFile(line: GlslcCommandLine, words: Words, files: Files): void {
  const path = words.take("a file");
  line.resources = parseResources(path, sourceText(files.read(path)), line.resources);
}

function keepLines({ common }: GlslcCommandLine): void {
  common.debug = "lines";
}
