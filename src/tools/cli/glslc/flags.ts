// glslc's flags: one row for each, from which the help is made too.

import { isOneOf, SPIRV_VERSION_NAMES, spirvVersionNamed, TARGET_NAMES } from "../../../api/names.ts";
import { sourceText } from "../../../core/source/decode.ts";
import type { Stage } from "../../../core/source/stage.ts";
import { isKnownVersion } from "../../../front/glsl/directives/version.ts";
import type { ResourceKind } from "../../../middle/link/options.ts";
import type { Files } from "../files.ts";
import { definition, flagRows, readRegisters } from "../glslang/flags.ts";
import type { Switch } from "../glslang/request.ts";
import { parseResources, printResources } from "../glslang/resources.ts";
import { Words } from "../glslang/words.ts";
import { takeHlslFlags } from "../hlsl-flags.ts";
import { CommandError } from "../io.ts";
import { VERSION } from "../version.ts";
import {
  emptyGlslcRequest,
  type GlslcRequest,
  glslcResources,
  PRODUCTS,
  type Product,
  WORD_FORMATS,
} from "./request.ts";
import { stageNamed } from "./stage.ts";

type Action = (request: GlslcRequest, words: Words, files: Files) => unknown;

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
  ["-I DIR", "seek included files here", ({ compiler }, words) => compiler.includeFolders.push(words.take("a folder"))],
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

export function parseGlslcRequest(args: readonly string[], files: Files): GlslcRequest {
  const request = emptyGlslcRequest();
  const { rest, hlsl } = takeHlslFlags(args);
  const words = new Words(rest);
  request.compiler.hlsl = hlsl;
  for (let word = words.next(); word !== undefined; word = words.next()) {
    if (/^-./.test(word)) readFlag(request, words, word, files);
    else request.inputs.push({ path: word, ...request.next });
  }
  return request;
}

function readFlag(request: GlslcRequest, words: Words, word: string, files: Files): void {
  words.flag = word;
  const [, name = word, operand] = ATTACHED.exec(word)?.filter((part) => part !== undefined) ?? [];
  if (operand !== undefined) words.putBack(operand);
  const action = FLAGS.find(([usage]) => usage.replace(/=.*/, "=").split(" ").includes(name))?.[2];
  if (action === undefined) throw new CommandError(`unknown argument: '${word}'`);
  if (typeof action === "string") request.compiler.switches.add(action);
  else action(request, words, files);
}

function helpText(): string {
  return `Usage: shadewright glslc [option]... file...

Takes the flags of glslc ${SHADERC_VERSION}, and gives its output. The file - is standard input.
A shader's stage is that of -fshader-stage, or else of '#pragma shader_stage(STAGE)', or else of its suffix.

${flagRows(FLAGS)}`;
}

function answer(make: () => string): Action {
  return ({ compiler }) => {
    compiler.answer = make();
  };
}

function text(field: "output" | "depfile"): Action {
  return ({ compiler }, words) => {
    compiler[field] = words.take("a name");
  };
}

function turnOn(field: "writesDepfile" | "warningsAreErrors" | "preservesBindings"): Action {
  return (request) => {
    request[field] = true;
  };
}

function produce(product: Product): Action {
  return (request) => {
    if (PRODUCTS.indexOf(product) < PRODUCTS.indexOf(request.product)) request.product = product;
  };
}

function optimize(goal: Switch | undefined): Action {
  return ({ compiler: { switches } }) => {
    switches.delete("optimize");
    switches.delete("optimize-size");
    if (goal !== undefined) switches.add(goal);
  };
}

function base(nouns: readonly string[], kind: ResourceKind): Flag {
  const action: Action = ({ compiler }, words) =>
    compiler.shifts.push({ kind, stage: takeStage(words), amount: words.takeNumber() });
  const spellings = nouns.map((noun) => `-f${noun}-binding-base`).join(" ");
  return [`${spellings} [STAGE] N`, `add N to each ${kind} binding`, action];
}

/** Undefined, with nothing taken, if the next word names no stage. */
function takeStage(words: Words): Stage | undefined {
  const word = words.take("a number");
  const stage = stageNamed(word);
  if (stage === undefined) words.putBack(word);
  return stage;
}

function choose<Name extends string>(words: Words, names: readonly Name[], word = words.take("a name")): Name {
  return isOneOf(names, word) ? word : words.refuse(`'${word}' is not one of ${names.join(", ")}`);
}

function readFormat(request: GlslcRequest, words: Words): void {
  request.format = choose(words, WORD_FORMATS);
}

function readDependencyTarget(request: GlslcRequest, words: Words): void {
  request.dependencyTarget = words.take("a target");
}

function readDefinition({ compiler }: GlslcRequest, words: Words): void {
  const operand = words.take("the name of a macro");
  if (operand.startsWith("GL_")) words.refuse("names that begin with 'GL_' cannot be defined");
  compiler.preamble += `${definition(operand)}\n`;
}

function readLanguage({ next }: GlslcRequest, words: Words): void {
  next.language = choose(words, ["glsl", "hlsl"]);
}

function readStage({ next }: GlslcRequest, words: Words): void {
  next.stage = stageNamed(words.take("a stage")) ?? words.refuse("there is no such stage");
}

function readEntryPoint({ next }: GlslcRequest, words: Words): void {
  next.entryPoint = words.take("a name");
}

function readStandard(request: GlslcRequest, words: Words): void {
  const [, version, profile = "none"] = /^(\d+)(es|core|compatibility)?$/.exec(words.take("a version")) ?? [];
  if (!isKnownVersion(Number(version))) words.refuse("must name a version, such as 450core or 310es");
  request.compiler.forcedVersion = Number(version);
  request.forcedProfile = profile;
}

function readEnvironment({ compiler }: GlslcRequest, words: Words): void {
  const word = words.take("an environment");
  const name = word === "vulkan" ? "vulkan1.0" : word === "opengl4.5" ? "opengl" : word;
  compiler.environment = choose(words, TARGET_NAMES, name);
  compiler.client = name === "opengl" ? name : "vulkan";
}

function readSpirvVersion({ compiler }: GlslcRequest, words: Words): void {
  const version = /^spv(.*)$/.exec(words.take("a version"))?.[1];
  if (!isOneOf(SPIRV_VERSION_NAMES, version)) words.refuse("must name a version from spv1.0 to spv1.6");
  compiler.spirv = spirvVersionNamed(version);
}

function readPlaces({ compiler }: GlslcRequest, words: Words): void {
  compiler.registers.push(...readRegisters(words, takeStage(words)));
}

function readLimits(request: GlslcRequest, words: Words): void {
  request.resources = parseResources("-flimit", words.take("limits"), request.resources);
}

function readLimitFile(request: GlslcRequest, words: Words, files: Files): void {
  const path = words.take("a file");
  request.resources = parseResources(path, sourceText(files.read(path)), request.resources);
}

function keepLines({ compiler }: GlslcRequest): void {
  compiler.debug = "lines";
}
