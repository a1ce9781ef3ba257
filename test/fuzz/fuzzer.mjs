// Gives mutants to the library. Nothing may throw or report an internal error, and whatever compiles must be valid.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compile, disassemble, optimize, preprocess } from "shadewright";
import { mutateBinary, mutateSource, randomBelow, tokensOf } from "./mutations.mjs";

const TARGETS = ["vulkan1.0", "vulkan1.3"];
/** These are features of a device, which a compiler cannot know that it lacks. */
const VALIDATOR_FLAGS = [
  "--scalar-block-layout",
  "--workgroup-scalar-block-layout",
  "--allow-offset-texture-operand",
  "--allow-vulkan-32-bit-bitwise",
];

/** What spirv-val holds against each module that it refuses, by the module's index. */
function complaints(modules, target) {
  const folder = mkdtempSync(join(tmpdir(), "shadewright-"));
  try {
    for (const [i, { spirv }] of modules.entries()) writeFileSync(join(folder, `${i}.spv`), spirv);
    const args = ["--target-env", target, ...VALIDATOR_FLAGS, folder];
    const { stderr, error } = spawnSync("spirv-val", args, { encoding: "utf8", maxBuffer: 1 << 28 });
    if (error) throw error;
    return new Map(
      [...stderr.matchAll(/^error: .*?(\d+)\.spv:(?:\d+:)? *(.*)/gm)].map(([, i, text]) => [Number(i), text]),
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export class Fuzzer {
  /** The modules that have not been validated yet. */
  compiled = [];

  constructor(shaders) {
    this.shaders = shaders.map(({ path, source }) => ({ path, tokens: tokensOf(source) }));
    this.tokenLists = this.shaders.map(({ tokens }) => tokens);
  }

  /** The same seed always gives the same input. */
  inputFor(seed) {
    const below = randomBelow(seed);
    const { path, tokens } = this.shaders[below(this.shaders.length)];
    const stage = /\.(hlsl|slang)$/.test(path) && !/\.\w+\.\w+$/.test(path) ? "fragment" : undefined;
    const language = /hlsl|slang/.test(path) ? "hlsl" : path.endsWith(".wgsl") ? "wgsl" : "glsl";
    const options = { path, language, stage, target: TARGETS[below(2)], optimize: below(4) === 0 ? true : undefined };
    return { seed, source: mutateSource(tokens, this.tokenLists, below), options, below };
  }

  /** Gives the findings, but for those that `validate` will give. */
  run(seed) {
    const input = this.inputFor(seed);
    const { source, options, below } = input;
    try {
      const { spirv, diagnostics } = compile(source, { ...options, validate: "passes" });
      const others = below(8) === 0 ? preprocess(source, { path: options.path }).diagnostics : [];
      const internal = [...diagnostics, ...others].find(({ code }) => code === "internal" || code === "invalid-spirv");
      if (internal !== undefined) return [{ ...input, fault: `${internal.message} ${internal.hint}` }];
      if (spirv === undefined) return [];
      this.compiled.push({ ...input, spirv });
      readDamaged(mutateBinary(spirv, below));
      return [];
    } catch (error) {
      return [{ ...input, fault: `throws ${error.stack.split("\n").slice(0, 2).join()}` }];
    }
  }

  validate() {
    const compiled = this.compiled.splice(0);
    return TARGETS.flatMap((target) => {
      const modules = compiled.filter(({ options }) => options.target === target);
      return [...complaints(modules, target)].map(([i, text]) => ({ ...modules[i], fault: `invalid: ${text}` }));
    });
  }
}

/** The only exception allowed is the one that says what is wrong with the module. */
function readDamaged(words) {
  for (const read of [disassemble, (binary) => disassemble(binary, { format: "glslang" }), optimize]) {
    try {
      read(words);
    } catch (error) {
      if (!/SPIR-V/.test(error.message)) throw error;
    }
  }
}
