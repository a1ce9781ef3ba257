// The ways to WGSL: the library, the command, and the replacements for @webgpu/glslang and twgsl.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { check, compile, disassemble } from "../../src/api/index.ts";
import glslang from "../../src/api/webgpu/glslang.ts";
import twgsl, { convertSpirV2WGSL } from "../../src/api/webgpu/twgsl.ts";
import { spirvToWgsl, wgsl } from "../../src/api/webgpu/wgsl.ts";
import { run } from "../support.ts";

const VERTEX = "attribute vec4 at; varying vec4 tint; void main() { gl_Position = tint = at; }";
const FRAGMENT = "varying lowp vec4 tint; void main() { gl_FragColor = tint; }";
const DOUBLES = "#version 450\nout vec4 c; in vec4 v;\nvoid main() { c = vec4(dvec4(v) * 2.0); }";

const spirvOf = (source, stage = "fragment") => compile(source, { stage }).spirv;
const built = (name) => new URL(`../../dist/${name}`, import.meta.url);

function thrownBy(action) {
  try {
    return action();
  } catch (error) {
    return error;
  }
}

describe("the library", () => {
  test("gives WGSL beside the SPIR-V, and only on request", () => {
    const result = compile(FRAGMENT, { stage: "fragment", output: wgsl() });
    expect(result.spirv).toEqual(spirvOf(FRAGMENT));
    expect(result.wgsl).toMatchObject({ entryPoint: "main", code: expect.stringContaining("@fragment") });
    expect(compile(FRAGMENT, { stage: "fragment" })).not.toHaveProperty("wgsl");
  });

  test("keeps the back end out of its main module", () => {
    expect(readFileSync(built("index.js"), "utf8")).not.toContain("WGSL has no barriers for subgroups");
    expect(readFileSync(built("wgsl.js"), "utf8")).toContain("WGSL has no barriers for subgroups");
  });

  test("translates a binary, as words or as bytes", () => {
    const expected = compile(VERTEX, { stage: "vertex", output: wgsl({ flipY: true }) }).wgsl;
    const words = spirvOf(VERTEX, "vertex");
    for (const binary of [words, new Uint8Array(words.buffer)]) {
      expect(spirvToWgsl(binary, { flipY: true })).toEqual({ ok: true, wgsl: expected, diagnostics: [] });
    }
  });

  test("reports what a binary has that WGSL lacks, and throws for one that it cannot read", () => {
    const { diagnostics } = spirvToWgsl(spirvOf(DOUBLES), { path: "a.spv" });
    expect(diagnostics).toMatchObject([{ code: "not-in-wgsl", severity: "error", file: "a.spv" }]);
    expect(spirvToWgsl(spirvOf(FRAGMENT), { entry: "other" }).diagnostics[0].hint).toContain("'main'");
    expect(() => spirvToWgsl(spirvOf(FRAGMENT).subarray(0, -3))).toThrow(/SPIR-V/);
  });

  test.each([
    [() => compile(FRAGMENT, { stage: "fragment", output: "wgsl" }), 'wgsl() from "shadewright/wgsl"'],
    [() => compile(FRAGMENT, { stage: "fragment", output: wgsl(), target: "opengl" }), "'opengl'"],
    [() => check(FRAGMENT, { stage: "fragment", output: wgsl() }), "no option 'output'"],
    [() => wgsl({ flipY: 1 }), "'flipY'"],
    [() => wgsl({ flip: true }), "no option 'flip'"],
    [() => spirvToWgsl([1, 2]), "'spirv'"],
  ])("throws a TypeError for a bad option: %#", (misuse, words) => {
    expect(thrownBy(misuse)).toBeInstanceOf(TypeError);
    expect(misuse).toThrow(words);
  });
});

describe("the command", () => {
  const files = { "a.vert": VERTEX, "a.frag": FRAGMENT, "b.frag": DOUBLES };
  const { code } = compile(FRAGMENT, { stage: "fragment", output: wgsl() }).wgsl;

  test("writes WGSL to a .wgsl file, or with --wgsl", () => {
    expect(String(run("compile a.frag -o x.wgsl", files).written["x.wgsl"])).toBe(code);
    expect(String(run("compile a.frag --wgsl", files).written["a.frag.wgsl"])).toBe(code);
    expect(run("compile a.frag --wgsl -o -", files).stdout).toBe(code);
  });

  test("takes a SPIR-V binary", () => {
    const binary = { "a.spv": new Uint8Array(spirvOf(FRAGMENT).buffer), "bad.spv": "text" };
    expect(String(run("compile a.spv --wgsl", binary).written["a.spv.wgsl"])).toBe(code);
    expect(run("compile bad.spv --wgsl", binary)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/^bad.spv/),
    });
  });

  test("writes each stage of a program, and describes it with --json", () => {
    const { stdout, written } = run("compile a.vert a.frag --wgsl --flip-y --json", files);
    expect(String(written["a.vert.wgsl"])).toContain(".y = -");
    expect(JSON.parse(stdout)).toMatchObject({ outputs: ["a.vert.wgsl", "a.frag.wgsl"], wgsl: [{}, { bindings: [] }] });
  });

  test("shows the line that WGSL cannot express, and writes nothing", () => {
    const { status, stderr, written } = run("compile b.frag -o b.wgsl", files);
    expect([status, written]).toEqual([2, {}]);
    expect(stderr).toMatch(/^b.frag:3:\d+: error: WGSL has no 64-bit floats/);
  });

  test.each(["a.vert --flip-y", "a.vert a.frag -o x.wgsl", "a.spv"])("refuses %s", (words) => {
    expect(run(`compile ${words}`, files)).toMatchObject({ status: 1, stderr: expect.stringContaining("--to wgsl") });
  });
});

describe("the replacements", () => {
  test("work awaited or not", async () => {
    for (const [compiler, translator] of [[glslang(), twgsl()], await Promise.all([glslang(), twgsl("twgsl.wasm")])]) {
      const { data, free } = compiler.compileGLSLZeroCopy(FRAGMENT, "fragment", false);
      expect(compiler.compileGLSL(FRAGMENT, "fragment", false)).toEqual(data);
      expect(translator.convertSpirV2WGSL(data)).toContain("fn main(");
      free();
    }
  });

  test("take a version of SPIR-V", () => {
    expect(disassemble(glslang().compileGLSL(FRAGMENT, "fragment", false, "1.3"))).toContain("Version: 1.3");
  });

  test("give the words that the library does, or with debugging the lines that twgsl's errors then have", () => {
    expect(glslang().compileGLSL(FRAGMENT, "fragment", false)).toEqual(spirvOf(FRAGMENT));
    const withLines = glslang().compileGLSL(DOUBLES, "fragment", true);
    expect(thrownBy(() => convertSpirV2WGSL(withLines)).diagnostics).toMatchObject([{ line: 3 }]);
  });

  test("turn the uniformity analysis off on request", () => {
    expect(convertSpirV2WGSL(spirvOf(FRAGMENT), true)).toMatch(/^diagnostic\(off, derivative_uniformity\);/);
  });

  test("throw errors that carry the diagnostics", () => {
    expect(thrownBy(() => glslang().compileGLSL("void main() {\n  x; }", "vertex"))).toMatchObject({
      message: expect.stringMatching(/^GLSL compilation failed\n.*:2:3: error: 'x'/),
      diagnostics: [{ code: "undeclared", line: 2 }],
    });
    expect(thrownBy(() => convertSpirV2WGSL(spirvOf(DOUBLES))).diagnostics).toMatchObject([{ code: "not-in-wgsl" }]);
  });

  test("load by URL, as PlayCanvas has it", () => {
    const program = `const translator = await import("${built("twgsl.js")}").then(() => twgsl("twgsl.wasm"));
      const compiler = await import("${built("webgpu-glslang.js")}").then((module) => module.default());
      console.log(translator.convertSpirV2WGSL(compiler.compileGLSL("${FRAGMENT}", "fragment")));`;
    expect(String(execFileSync(process.execPath, ["--input-type=module", "-e", program]))).toContain("@fragment");
  });
});
