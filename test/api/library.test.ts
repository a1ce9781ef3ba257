import { describe, expect, test } from "vitest";
import { check, compile, disassemble, preprocess } from "../../src/api/index.ts";
import { glslang, testWithValidator, validationError } from "../support.ts";

const shader = (body = "", globals = "") => `#version 450\n${globals}\nout vec4 color;\nvoid main() { ${body} }\n`;
const stage = "fragment";
const listing = (source, options = {}) => disassemble(compile(source, { stage, ...options }).spirv);

describe("compile", () => {
  test("gives the drop-in's words, but for the generator", () => {
    const source = "#version 450\nlayout(location = 0) out vec4 color;\nvoid main() { color = vec4(0.5); }";
    const { ok, spirv, diagnostics } = compile(source, { stage });
    const theirs = new Uint32Array(
      Uint8Array.from(glslang("-V a.frag", { "a.frag": source }).written["frag.spv"]).buffer,
    );
    expect([ok, diagnostics, spirv[2], theirs[2]]).toEqual([true, [], 0, 0x8000b]);
    expect(spirv).toEqual(theirs.with(2, 0));
  });

  test.each([
    ["a.vert", "Vertex"],
    ["dir.vert/a.comp.glsl", "GLCompute"],
    ["A.FS", "Fragment"],
  ])("takes the stage from the path %s", (path, model) => {
    expect(disassemble(compile("#version 450\nvoid main() {}", { path }).spirv)).toContain(`EntryPoint ${model} `);
  });

  test.each([
    [{}, 0x10000],
    [{ target: "vulkan1.1" }, 0x10300],
    [{ target: "vulkan1.4" }, 0x10600],
    [{ target: "vulkan1.1", spirvVersion: "1.4" }, 0x10400],
    [{ target: "opengl" }, 0x10000],
  ])("with %j makes its version of SPIR-V", (options, version) => {
    expect(compile(shader(), { stage, ...options }).spirv[1]).toBe(version);
  });

  test("names the entry point, which in the source is main or has that name", () => {
    expect(listing(shader(), { entry: "paint" })).toMatch(/EntryPoint Fragment %paint "paint"/);
    expect(listing("#version 450\nvoid paint() {}", { entry: "paint" })).toMatch(/EntryPoint Fragment %paint "paint"/);
  });

  testWithValidator("assigns the locations and bindings that are missing, clear of those given", () => {
    const globals =
      "in vec2 a; layout(location = 0) in vec2 b; uniform sampler2D s; layout(binding = 0) uniform sampler2D t;";
    const { spirv } = compile(shader("color = texture(s, a) + texture(t, b);", globals), { stage });
    expect(disassemble(spirv)).toMatch(/%s Binding 1.*%a Location 1/s);
    expect(validationError(spirv)).toBe("");
  });

  test("takes bytes in the encodings that files are saved in", () => {
    const text = `\ufeff${shader("color = vec4(1); /* é */").replaceAll("\n", "\r\n")}`;
    const little = Buffer.from(text, "utf16le");
    const forms = [
      text,
      Buffer.from(text),
      little,
      Buffer.from(little).swap16(),
      Buffer.from(`${text.slice(1)}\x1a`, "latin1"),
    ];
    expect(new Set(forms.map((form) => listing(form)))).toEqual(new Set([listing(shader("color = vec4(1);"))]));
  });
});

describe("diagnostics", () => {
  test("say what is wrong and where", () => {
    expect(compile(shader("color = vec4(lost);"), { path: "a.frag" })).toEqual({
      ok: false,
      spirv: undefined,
      diagnostics: [
        {
          code: "undeclared",
          severity: "error",
          message: expect.stringContaining("'lost'"),
          file: "a.frag",
          line: 4,
          column: 28,
          end: { line: 4, column: 32 },
          sourceLine: "void main() { color = vec4(lost); }",
          includedFrom: [],
        },
      ],
    });
  });

  test("go on after a syntax error", () => {
    const { diagnostics } = check(shader("int a = ;\nint b = 1 1;\nlost;"), { stage });
    expect(diagnostics.map(({ code, line }) => `${code}@${line}`)).toEqual(["syntax@4", "syntax@5", "undeclared@6"]);
  });

  test("that concern the whole shader stand at its start", () => {
    expect(check("#version 450\n", { stage }).diagnostics).toMatchObject([{ code: "entry-point", line: 1, column: 1 }]);
  });

  test("may be warnings, which do not stop a compile", () => {
    const result = compile(shader("", "#extension GL_none : enable"), { stage });
    expect(result).toMatchObject({ ok: true, diagnostics: [{ severity: "warning", line: 2 }] });
  });
});

describe("include", () => {
  test("is asked for each file, and errors carry the chain", () => {
    const asked = [];
    const include = (name, from, isSystem) => {
      asked.push([name, from, isSystem]);
      return name === "a.h" ? { path: "lib/a.h", source: "\n#include <b.h>" } : "float f() { return lost; }";
    };
    const { diagnostics } = check(shader("", '#include "a.h"'), { path: "main.frag", include });
    expect(asked).toEqual([
      ["a.h", "main.frag", false],
      ["b.h", "lib/a.h", true],
    ]);
    const includedFrom = [
      { file: "lib/a.h", line: 2 },
      { file: "main.frag", line: 2 },
    ];
    expect(diagnostics).toMatchObject([{ file: "b.h", line: 1, includedFrom }]);
  });

  test("that finds nothing, throws, or is not given makes a diagnostic", () => {
    const refuse = () => {
      throw new Error("not today");
    };
    const found = [() => null, refuse, undefined].map((include) =>
      check(shader("", '#include "a.h"'), { stage, include }),
    );
    expect(found.map(({ diagnostics }) => diagnostics.map(({ code }) => code))).toEqual([
      ["include"],
      ["include"],
      ["include"],
    ]);
    expect(found[1].diagnostics[0].message).toBe("cannot include 'a.h': not today");
  });
});

test("check takes WebGL's source with the target none", () => {
  const source = "precision mediump float; uniform vec4 tint; void main() { gl_FragColor = tint; }";
  expect(check(source, { stage, target: "none" })).toMatchObject({ ok: true, diagnostics: [] });
  expect(check(source, { stage, target: "opengl" }).diagnostics[0]).toMatchObject({
    code: "version",
    hint: expect.stringContaining("'none'"),
  });
});

test("preprocess needs no stage or version, and takes defines", () => {
  const defines = { A: 2, B: true, C: false, "F(x)": "[x]" };
  expect(preprocess("x A B C F(1) GL_VERTEX_SHADER", { defines }).text).toBe("x 2 1 C[1] GL_VERTEX_SHADER\n");
  expect(preprocess("#error no")).toMatchObject({
    ok: false,
    text: undefined,
    diagnostics: [{ code: "error-directive" }],
  });
});

test("disassemble takes bytes too, and refuses what is not SPIR-V", () => {
  const { spirv } = compile(shader(), { stage });
  expect(disassemble(new Uint8Array(spirv.buffer))).toBe(disassemble(spirv));
  expect(disassemble(spirv, { format: "glslang" })).toMatch(/^\/\/ Module Version 10000\n/);
  expect(() => disassemble(Uint8Array.of(1, 2, 3, 4))).toThrow(/not SPIR-V/);
  expect(() => disassemble("text")).toThrow(TypeError);
});

test.each([
  ["stage", {}],
  ["stage", { stage: "pixel" }],
  ["stge", { stge: stage }],
  ["path", { stage, path: 3 }],
  ["target", { stage, target: "none" }],
  ["spirvVersion", { stage, spirvVersion: 1.3 }],
  ["entry", { stage, entry: "" }],
  ["defines", { stage, defines: ["A"] }],
  ["defines", { stage, defines: { A: "1\n#error" } }],
  ["include", { stage, include: {} }],
  ["include", { stage, include: async () => "" }],
])("a bad '%s' throws a TypeError that names it", (name, options) => {
  const attempt = () => compile(shader("", '#include "a.h"'), options);
  expect(attempt).toThrow(TypeError);
  expect(attempt).toThrow(`'${name}'`);
});

test("a module of Slang is checked without an entry point, unless one is asked for", () => {
  const library = "interface I { float f(); }\npublic float g<T : I>(T t) { return t.f(); }\n";
  const lines = (source) => check(source, { language: "slang" }).diagnostics.map(({ line }) => line);
  expect(lines(library)).toEqual([]);
  expect(lines(library.replace("t.f", "t.h"))).toEqual([2]);
  expect(check(library, { language: "slang", entry: "shade" }).ok).toBe(false);
  expect(compile(library, { language: "slang" }).ok).toBe(false);
});
