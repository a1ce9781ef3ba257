import { describe, expect, test } from "vitest";
import { glslang } from "../support.ts";

const EMPTY = "#version 450\nvoid main() {}\n";
const files = {
  "a.vert": EMPTY,
  "a.frag": EMPTY,
  "bad.vert": "#version 450\nvoid main() { x = 1;\ny = 2; }\n",
  "warns.vert": "#version 450\n#extension GL_none : enable\nvoid main() {}\n",
  "part.vert": "#version 450\nvoid part() {}\n",
  "sampled.frag": "#version 450\nuniform sampler2D s;\nout vec4 c;\nvoid main() { c = max(c, texture(s, vec2(0))); }\n",
};
const WARNING = "2: '#extension' : extension not supported: GL_none\n\n";
const NOT_GENERATED = "SPIR-V is not generated for failed compile or link\n";
const places = (log) => log.match(/^ERROR: \S+:\d+:/gm);

describe("the log", () => {
  test("goes to standard output without linking, where a source is called 0", () => {
    expect(glslang("a.vert warns.vert", files)).toMatchObject({
      status: 0,
      stdout: `warns.vert\nWARNING: 0:${WARNING}`,
      stderr: "",
    });
  });

  test("goes to standard error with linking, and names every file", () => {
    const stderr = `warns.vert\nWARNING: warns.vert:${WARNING}a.frag\n`;
    expect(glslang("-l warns.vert a.frag", files)).toMatchObject({ status: 0, stdout: "", stderr });
  });

  test("ends at the first error unless -C is given", () => {
    const { status, stdout, stderr, written } = glslang("-V bad.vert", files);
    expect([status, stdout, written]).toEqual([2, NOT_GENERATED, {}]);
    expect(stderr).toMatch(
      /bad.vert:2: '' : compilation terminated \nERROR: 2 compilation errors. {2}No code generated.\n\n\n$/,
    );
    expect(places(glslang("-C bad.vert", files).stdout)).toEqual(["ERROR: 0:2:", "ERROR: 0:3:"]);
  });

  test("has link errors, with their own status", () => {
    expect(glslang("-V part.vert", files)).toMatchObject({
      status: 3,
      stderr: expect.stringMatching(/^part.vert\nERROR: Linking vertex stage: /),
    });
  });

  test("has each unit's tree, and then each stage's", () => {
    const outline = glslang("-i -l a.frag a.vert part.vert", files).stderr.match(/^[a-zL].*|^Shader/gm);
    expect(outline.join("|")).toBe(
      "a.frag|Shader|a.vert|Shader|part.vert|Shader|Linked vertex stage:|Linked fragment stage:|Shader|Shader",
    );
  });

  test.each([
    ["-w", "warns.vert\n"],
    ["-s", ""],
    ["--quiet", `WARNING: warns.vert:${WARNING}`],
  ])("is cut down by %s", (flag, stderr) => {
    expect(glslang(`-V ${flag} warns.vert`, files).stderr).toBe(stderr);
  });

  test("calls the compatibility profile an error, and compiles it", () => {
    const result = glslang("-G a.vert", { "a.vert": EMPTY.replace("450", "450 compatibility") });
    expect(result).toMatchObject({
      status: 0,
      stderr: expect.stringContaining("ERROR: #version: compilation for SPIR-V"),
    });
  });
});

describe("SPIR-V", () => {
  test("goes to a file for each stage, or to -o", () => {
    expect(Object.keys(glslang("-V a.vert a.frag", files).written).sort()).toEqual(["frag.spv", "vert.spv"]);
    const { written } = glslang("-V a.vert -o out.spv --depfile out.d", files);
    expect([written["out.spv"].readUInt32LE(8), String(written["out.d"])]).toEqual([0x8000b, "out.spv: a.vert\n"]);
  });

  test("can be a C header", () => {
    expect(String(glslang("-V a.vert --vn code -o a.h", files).written["a.h"])).toMatch(
      /^\t\/\/ 1116.6.0\n\t #pragma once\nconst uint32_t code\[\] = \{\n\t0x07230203,0x00010000,.*0x00010038\n\};\n$/s,
    );
  });

  test.each([
    ["--target-env vulkan1.2", "Module Version 10500"],
    ["--target-env spirv1.3", "Module Version 10300"],
    ["-G", "OriginLowerLeft"],
    ["--nan-clamp", "NMax"],
    ["-e paint --sep main", '"paint"'],
    ["-e paint", '4  "main"'],
    ["--glsl-version 460", "Source GLSL 460"],
    ["--scsb frag 5", "(s) Binding 5"],
    ["--shift-combined-sampler-binding vert 5", "(s) Binding 0"],
    ["--rsb frag 3", "(s) DescriptorSet 3"],
  ])("follows %s", (flags, expected) => {
    expect(glslang(`-H --aml --amb ${flags} sampled.frag`, files).stdout).toContain(expected);
  });
});

test("-E keeps lines and directives, and spaces tokens as glslang does", () => {
  const source =
    '#version 450\n#extension GL_GOOGLE_include_directive:enable\n#include "a.h"\n\n  if(a [N]){ f (x . y,U) ;}\n';
  expect(glslang("-E -DN=1 -DU -UU -Iinc a.vert", { "a.vert": source, "inc/a.h": "int b;\n" }).stdout).toBe(
    '#version 450\n#extension GL_GOOGLE_include_directive : enable\n#line 1 "inc/a.h"\nint b;\n#line 4 "a.vert"\n\n  if (a[1]) { f(x.y, U); }\n\n',
  );
});

test("-E carries out pasting and continued lines in any version", () => {
  const source = "#version 100\n#define G(a, b) \\\n a##b\nx((G(y, z)))";
  expect(glslang("-E a.vert", { "a.vert": source }).stdout).toBe("#version 100\n\n\nx( (yz))\n\n");
});

test("--stdin reads standard input", () => {
  expect(glslang("-l --stdin -S vert", {}, EMPTY)).toMatchObject({ status: 0, stderr: "stdin\n" });
});

test("a .conf file changes the limits that -c prints", () => {
  const limits = glslang("-c").stdout.replace("MaxDrawBuffers 32", "MaxDrawBuffers 7");
  const source = "#version 450\nint a[gl_MaxDrawBuffers];";
  expect(glslang("-i a.vert my.conf", { "a.vert": source, "my.conf": limits }).stdout).toContain("7-element array");
});

test("--version has the line that builds parse", () => {
  expect(glslang("--version").stdout).toMatch(/^Glslang Version: 11:16.6.0\n.*Shadewright/s);
});

test.each([
  ["--bogus a.vert", "--bogus"],
  ["-o a.spv a.vert", "-o needs"],
  ["-V a.vert -o a.vert", "would overwrite"],
  ["-E -l a.vert", "-E cannot"],
  ["-S pixel a.vert", "-S: must be followed by a stage"],
  ["none.vert", "cannot read"],
])("'%s' is a usage error", (args, message) => {
  const { status, stderr, written } = glslang(args, files);
  expect([status, stderr, written]).toEqual([1, expect.stringContaining(message), {}]);
});
