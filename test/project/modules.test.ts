import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import * as whole from "shadewright";
import * as glsl from "shadewright/glsl";
import { describe, expect, test } from "vitest";

const SHADER = "#version 450\nlayout(location = 0) out vec4 c;\nvoid main() { c = vec4(sin(gl_FragCoord.x)); }";

const BUDGETS = {
  "from-wgsl.js": 120_000,
  "index.js": 450_000,
  "glsl.js": 175_000,
  "webgpu-glslang.js": 190_000,
};
/** For a module that is not named above. */
const BACK_END_BUDGET = 60_000;

const { exports } = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8"));
const modules = Object.values(exports).flatMap((each) => each.default?.match(/(?<=^\.\/dist\/).*\.js$/) ?? []);

test.each(modules.map((name) => [name, BUDGETS[name] ?? BACK_END_BUDGET]))(
  "%s is at most %i bytes gzipped",
  (name, most) => {
    expect(gzipSync(readFileSync(new URL(`../../dist/${name}`, import.meta.url))).length).toBeLessThanOrEqual(most);
  },
);

describe("shadewright/glsl", () => {
  test("gives what the whole library gives", () => {
    const options = { stage: "fragment" };
    expect(glsl.compile(SHADER, options)).toEqual(whole.compile(SHADER, options));
    expect(glsl.check("oops", options).diagnostics).toEqual(whole.check("oops", options).diagnostics);
    expect(glsl.compileProgram([{ source: SHADER, ...options }]).stages).toHaveLength(1);
    expect(glsl.preprocess("#define A 7\nA").text).toContain("7");
  });

  test.each([{ language: "hlsl" }, { path: "a.slang" }, { optimize: true }, { reflect: true }])(
    "refuses %o",
    (option) => {
      expect(() => glsl.compile(SHADER, { stage: "fragment", ...option })).toThrow(/left out of "shadewright\/glsl"/);
    },
  );

  test("refuses HLSL in a program", () => {
    expect(() => glsl.compileProgram([{ source: "", path: "a.frag.hlsl" }])).toThrow(TypeError);
  });
});
