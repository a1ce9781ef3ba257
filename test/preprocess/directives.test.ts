import { describe, expect, test } from "vitest";
import { expand, read } from "./read.ts";

describe("conditionals", () => {
  test.each([
    "1 + 2 * 3 == 7",
    "(1 | 2 ^ 3 & 1) == 3",
    "-7 / 2 == -3 && -7 % 2 == -1",
    "1 << 31 < 0 && ~0 == -1",
    "8 - 4 - 2 == 2",
    "!UNDEFINED",
    "defined __VERSION__ && !defined(OTHER)",
    "1 || 1 / 0",
  ])("%s holds", (condition) => {
    expect(expand(`#if ${condition}\nyes\n#else\nno\n#endif`)).toBe("yes");
  });

  test("the first true group is taken, and later conditions are not evaluated", () => {
    expect(expand("#if 0\na\n#elif 1\nb\n#elif 1 / 0\nc\n#else\nd\n#endif")).toBe("b");
  });

  test("a skipped group may hold anything, but comments still hide directives", () => {
    const skipped = "$ 08 ' \"/*\n#bogus\n#if 1\n#else\nno\n#endif\nx /*\n#endif\n*/";
    expect(expand(`#ifdef A\n${skipped}\n /**/ # else\nyes\n#endif`)).toBe("yes");
  });

  test.each([
    ["#if 1 +\n#endif", "bad-condition@1"],
    ["#if (1\n#endif", "bad-condition@1"],
    ["#if 1.0\n#endif", "bad-condition@1"],
    ["#if 1 / 0\n#endif", "bad-condition@1"],
    ["#if 1 2\n#endif", "bad-directive@1"],
    ["#if 0\n#else\n#else\n#endif", "bad-directive@3"],
    ["#endif", "bad-directive@1"],
    ["#if 1\na", "unterminated@2"],
    ["#version 300 es\n#if A\n#endif", "bad-condition@2"],
    ["a # b", "bad-directive@1"],
    ["#bogus", "bad-directive@1"],
    [`#if ${"(".repeat(2000)}`, "limit@1"],
    ["#if 1\n".repeat(2000), "limit@1025"],
  ])("mistake %# is reported once", (source, error) => {
    expect(read(source).errors).toEqual([error]);
  });

  test("an unfinished call is reported on the next line too, but only as in glslang", () => {
    const source = "#define F(a) a\n#if F(1\n\n#endif";
    expect(read(source).errors).toEqual(["unterminated@2", "bad-condition@3"]);
    expect(read(source, { followsC: true }).errors).toEqual(["unterminated@2"]);
  });
});

test("#error gives its text, and can end the source", () => {
  expect(read("#error no  way\na")).toMatchObject({ text: "a", messages: ["#error no way"] });
  expect(read("#error\na", { onError: "stop" }).text).toBe("");
});

test("#line numbers the next line, or before 330 the one after", () => {
  expect(expand("#line 10 + 10 3\n__LINE__ __FILE__\n#line 5\n__LINE__ __FILE__")).toBe("20 3 5 3");
  expect(expand("#version 150\n#line 20\n__LINE__")).toBe("21");
  expect(read('#line 7 "c:\\new.h"\na', { followsC: true }).places()[0]).toMatchObject({ line: 7, label: "c:\\new.h" });
});

describe("#include", () => {
  const files = { a: '#include "b"\na', b: "#pragma once\nb __LINE__", self: '#include "self"' };
  const includer = (path) => (path in files ? { path, text: files[path] } : undefined);

  test("reads the file in place, and once if it says so", () => {
    expect(expand('x\n#include "a"\n#include <b>\n__LINE__', { includer, followsC: true })).toBe("x b 2 a 4");
  });

  test("needs an extension without the followsC", () => {
    expect(read("#include <b>", { includer }).errors).toEqual(["needs-extension@1"]);
    expect(expand("#extension GL_GOOGLE_include_directive : enable\n#include <b>", { includer })).toBe("b 2");
  });

  test("reports a missing file, a missing name and endless nesting", () => {
    const errors = (source) => read(source, { includer, followsC: true }).errors;
    expect(errors('#include "none"\n#include 1')).toEqual(["include@1", "include@2"]);
    expect(errors(files.self)).toEqual(["limit@1"]);
  });
});

describe("#version", () => {
  test.each([
    ["#version 100", 100, "es"],
    ["// a comment\n  # version 140", 140, "none"],
    ["/* #version 110 */\n#version 330", 330, "core"],
    ["#version 450 compatibility", 450, "compatibility"],
    ["#version 320 es", 320, "es"],
  ])("%j is settled", (source, version, profile) => {
    expect(read(source)).toMatchObject({ module: { version, profile }, errors: [] });
  });

  test.each([
    ["#version 333", ["version"]],
    ["#version 300", ["version"]],
    ["#version 450 bogus", ["version@1"]],
    ["a\n#version 450", ["version@2"]],
    ["\n#version 300 es", ["version", "version@2"]],
  ])("%j is refused", (source, errors) => {
    expect(read(source).errors).toEqual(errors);
  });

  test("is raised, with an error, to what the stage and the target need", () => {
    expect(read("#version 330", {}, "comp")).toMatchObject({ module: { version: 420 }, errors: ["version"] });
    expect(read("#version 300 es", { target: "vulkan1.0" })).toMatchObject({
      module: { version: 310 },
      errors: ["version"],
    });
  });

  test("decides the predefined macros", () => {
    const names = "\n__VERSION__ GL_ES GL_FRAGMENT_SHADER GL_OES_texture_3D GL_ARB_gpu_shader5 VULKAN";
    expect(expand(`#version 310 es${names}`)).toBe("310 1 GL_FRAGMENT_SHADER 1 GL_ARB_gpu_shader5 VULKAN");
    expect(expand(`#version 450${names}`, { target: "vulkan1.1" })).toBe("450 GL_ES 1 GL_OES_texture_3D 1 100");
  });
});

describe("#extension", () => {
  test("brings the extensions that it implies, and remembers those that were ever on", () => {
    const name = "GL_KHR_shader_subgroup_vote";
    expect([...read(`#extension ${name} : warn`).dialect.behaviours.values()]).toEqual(["warn", "warn"]);
    const { module, dialect } = read(`#extension ${name} : enable\n#extension all : disable`);
    expect([[...module.extensions], dialect.behaviours.size]).toEqual([[name, "GL_KHR_shader_subgroup_basic"], 0]);
  });

  test("an unknown one is an error only if it is required", () => {
    const { errors, warnings } = read("#extension GL_none : require\n#extension GL_none : enable");
    expect([errors, warnings]).toEqual([["unknown-extension@1"], ["unknown-extension@2"]]);
  });

  test("may need a stage or a version of SPIR-V", () => {
    const source = "#extension GL_EXT_mesh_shader : enable";
    expect(read(source, { target: "vulkan1.0" }, "vert").errors).toEqual(["wrong-stage@1", "wrong-target@1"]);
    expect(read(source, { target: "vulkan1.2" }).errors).toEqual([]);
  });
});

test("#pragma sets modes, checks the forms that it knows, and ignores the rest", () => {
  const source = "#pragma use_storage_buffer\n#pragma STDGL invariant(all)\n#pragma mine(1)\n#pragma debug(on";
  const { module, errors } = read(source, { target: "vulkan1.0" });
  expect([[...module.modes.switches], errors]).toEqual([["use_storage_buffer", "invariant_all"], ["pragma@4"]]);
});
