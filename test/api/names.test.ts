// No name or path means anything to us, or to the format that it is written in.

import { transformSync } from "esbuild";
import { describe, expect, test } from "vitest";
import { check, compile, disassemble, preprocess, reflect } from "../../src/api/index.ts";
import { wgsl } from "../../src/api/webgpu/wgsl.ts";
import { glslang, run } from "../support.ts";

function load(typescript) {
  const module = { exports: {} };
  new Function("module", transformSync(typescript, { loader: "ts", format: "cjs" }).code)(module);
  return module.exports;
}

/** Each key and string at any depth. A key that went to a prototype is not among them. */
function textsIn(value) {
  if (typeof value === "string") return [value];
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => [key, ...textsIn(inner)]);
}

const glsl = (globals, value) => ["glsl", `#version 450\n${globals}\nout vec4 o; void main() { o = vec4(${value}); }`];
const hlsl = (globals, value, input = "") => [
  "hlsl",
  `${globals}\nfloat4 main(${input}) : SV_Target { return ${value}; }`,
];

/** `@` stands for the name. */
const USES = [
  glsl("#define @(a) a\n#ifndef @\n#error\n#endif", "@(1)"),
  glsl("#ifdef @\n#error\n#endif\n#define F(@) @\n#pragma @", "F(1)"),
  glsl("float @(float @) { return @; }", "@(1.0)"),
  glsl("struct @ { float @; }; uniform B { @ s; };", "s.@"),
  glsl("uniform @ { float a; };", "a"),
  glsl("buffer B { float @; } @;", "@.@"),
  glsl("uniform sampler2D @;", "texture(@, vec2(0))"),
  glsl("in float @;", "@"),
  glsl("layout(constant_id = 0) const int @ = 1;", "@"),
  glsl("uniform float @;", "@"),
  hlsl("float @;", "@"),
  hlsl("cbuffer @ { float a; };", "a"),
  hlsl("struct @ { float @; }; StructuredBuffer<@> s;", "s[0].@"),
  hlsl("struct S { float @() { return 1; } }; static S s;", "s.@()"),
  hlsl("namespace @ { template <typename T> T @(T a) { return a; } }", "@::@(1.0)"),
  hlsl("Texture2D @;", "@.Load(0)"),
  hlsl("", "a", "float a : @"),
];

describe.each(["__proto__", "constructor", "toString", "hasOwnProperty"])("%s", (name) => {
  test.each(USES)("is as any other name in %s: %s", (language, text) => {
    const outputsWith = (word) => {
      const options = { language, stage: "fragment", reflect: "ts", output: wgsl() };
      const { ok, spirv, reflection, typescript } = compile(text.replaceAll("@", word), options);
      expect(ok).toBe(true);
      // WGSL has rules of its own for names, such as no two underscores in front.
      const texts = textsIn(load(typescript)).filter((each) => !each.includes("@fragment"));
      const all = [disassemble(spirv), JSON.stringify(reflection), ...texts.sort()];
      return all.map((output) => output.replace(new RegExp(word, "gi"), "@").replace(/ +/g, " ")).sort();
    };
    expect(outputsWith(name)).toEqual(outputsWith(`${name.slice(0, 4)}Q${name.slice(4)}`));
  });

  test.each([
    glsl("", "@"),
    glsl("", "@(1)"),
    glsl("", "o.@"),
    glsl("layout(@) in;", "1"),
    glsl("layout(@ = 1) in float a;", "1"),
    glsl("#extension @ : require", "1"),
    glsl("#@", "1"),
    hlsl("", "@(1)"),
    hlsl("@ a;", "1"),
    hlsl("Texture2D t;", "t.@()"),
    hlsl("RWByteAddressBuffer t;", "t.@(0)"),
    hlsl("", "vk::@"),
  ])("is unknown until it is declared, in %s: %s", (language, text) => {
    const codesWith = (word) =>
      check(text.replaceAll("@", word), { language, stage: "fragment" }).diagnostics.map(({ code }) => code);
    expect(codesWith(name)).toEqual(codesWith(`${name}Q`));
    expect(codesWith(name)).not.toEqual([]);
  });

  test("can be defined from outside", () => {
    expect(preprocess(name, { defines: { [name]: 7 } }).text.trim()).toBe("7");
    const files = { "a.frag": name, "shadewright.json": `{ "defines": { "${name}": 8 } }` };
    expect(run(`preprocess a.frag -D${name}=7 --project none`, files).stdout.trim()).toBe("7");
    expect(run("preprocess a.frag", files).stdout.trim()).toBe("8");
  });

  test.each([
    "@",
    "compile a.frag --@",
    "compile a.frag --stage @",
    "compile a.frag --target @",
    "compile a.frag -W@",
    "compile a.@",
    "glslang -V a.frag @",
    "glslang --target-env @ a.frag",
    "glslc -fshader-stage=@ a.frag",
  ])("is a mistake in the command line %s", (line) => {
    const { status, stdout, stderr } = run(line.replace("@", name), { "a.frag": glsl("", "1")[1], [`a.${name}`]: "" });
    expect(status).not.toBe(0);
    expect(stdout + stderr).not.toMatch(/internal|native code/);
  });
});

describe.skipIf(process.platform === "win32")("an awkward path or string", () => {
  const SOURCE = glsl("uniform B { float a; };", "a")[1];
  const path = "a \"b' `c` $d #e *\u2028é.frag";

  test("stays text in JSON", () => {
    const { stdout } = run(["check", path, "--json"], { [path]: `${SOURCE} lost` });
    expect(JSON.parse(stdout).diagnostics[0].file).toBe(path);
  });

  test("stays text in TypeScript", () => {
    const text = "*/ throw 1; /* ` \\\" '";
    const source = `[__AttributeUsage(_AttributeTargets.Var)] struct NoteAttribute { string text; }; [Note("${text}")] float a;`;
    const { ok, typescript } = reflect(source, { language: "slang", path: "*/ throw 1;\nthrow 2; /*", emit: "ts" });
    expect(ok).toBe(true);
    expect(textsIn(load(typescript))).toContain("a");
  });

  test("stays one name in a depfile, or is refused", () => {
    const { written } = run(["compile", "a b#c$d:e.frag", "-o", "o ut.spv", "--depfile", "d"], {
      "a b#c$d:e.frag": SOURCE,
    });
    expect(String(written.d)).toBe("o\\ ut.spv: a\\ b\\#c$$d\\:e.frag\n");
    expect(run(["compile", "a\nb.frag", "--depfile", "d"], { "a\nb.frag": SOURCE })).toMatchObject({
      status: 1,
      written: {},
    });
  });

  test("is no code in a C header", () => {
    const header = (file, name) => glslang(["-V", file, "--vn", name, "-o", "a.h"], { [file]: SOURCE });
    expect(header("a\nint b;.frag", "words").written["a.h"]).toEqual(header("a.frag", "words").written["a.h"]);
    expect(header("a.frag", "a[1]; int b").written).toEqual({});
  });
});
