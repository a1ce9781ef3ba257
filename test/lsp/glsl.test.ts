import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { editorOn } from "./support.ts";

const LIGHT = `#pragma once
struct Light { vec3 direction; float power; };
// How much of the light falls on a surface.
float shade(Light light, vec3 normal) { return light.power * dot(normal, light.direction); }
`;
const LIT = `#version 450
#include <light.glsl>
#define TWICE(x) ((x) * SCALE)
const float SCALE = 0.1 * 2.0;
layout(set = 1, binding = 2) uniform Scene { vec3 ambient; Light lights[COUNT]; } scene;
uniform sampler2D albedo;
layout(location = 3) in vec3 normal;
out vec4 color;
float fade(float);
float fade(float amount) { return amount * SCALE; }
void main() {
  float total = 0.0;
  for (int i = 0; i < COUNT; i++) { float total = 1.0; color.a += total; }
  total += TWICE(shade(scene.lights[0], normal) + scene.lights[1].power);
#if COUNT > 9
  total = 0.0;

#endif
  color.rgb = mix(scene.ambient, texture(albedo, normal.xy).rgb, fade(total)); // here
}
`;
const FILES = {
  "shadewright.json": '{ "include": ["lib"], "defines": { "COUNT": 2 } }',
  "lib/light.glsl": LIGHT,
  "lit.frag": LIT,
  "other.vert":
    '#version 450\n#include "lib/light.glsl"\nvoid main() { gl_Position = vec4(Light(vec3(0), 1.0).power); }',
};

async function opened(files = FILES, capabilities?) {
  const editor = await editorOn(files, capabilities);
  const diagnostics = await editor.open("lit.frag");
  expect(diagnostics.filter(({ severity }) => severity < 3)).toEqual([]);
  return editor;
}

describe("diagnostics", () => {
  test("come and go with edits, at the stored line whatever #line says", async () => {
    const editor = await opened({ ...FILES, "lit.frag": LIT.replace("out vec4", "#line 900\nout vec4") });
    const diagnostics = await editor.edit("lit.frag", "fade(total)", "/* 😀 */ fade(totl)");
    expect(editor.marks("lit.frag", diagnostics)).toEqual(["lit.frag:20 totl"]);
    expect(diagnostics[0]).toMatchObject({ code: "undeclared", message: expect.stringContaining("mean 'total'") });
    expect(await editor.edit("lit.frag", "totl", "total")).toEqual([]);
  });

  test("follow an unsaved header into its includers, until it is closed", async () => {
    const editor = await opened();
    await editor.open("lib/light.glsl");
    await editor.ask("hover", "lit.frag", "|main");
    const own = await editor.edit("lib/light.glsl", "light.power", "light.powr");
    expect(editor.marks("lib/light.glsl", own)).toEqual(["lib/light.glsl:4 powr"]);
    const outer = await editor.diagnostics("lit.frag");
    expect(editor.marks("lit.frag", outer)).toEqual(["lit.frag:2 #include <light.glsl>"]);
    expect(editor.shown(outer[0].relatedInformation[0].location)).toBe("lib/light.glsl:4 powr");
    editor.connection.sendNotification("textDocument/didClose", {
      textDocument: { uri: editor.uri("lib/light.glsl") },
    });
    expect(await editor.diagnostics("lit.frag")).toEqual([]);
  });

  test.skipIf(process.platform === "win32")("follow an unsaved header that is included through a link", async () => {
    const editor = await editorOn({
      "a.comp": '#version 450\n#include "link/k.h"\nvoid main() { k; }',
      "lib/k.h": "int k;",
    });
    symlinkSync("lib", join(editor.root, "link"));
    expect(await editor.open("a.comp")).toEqual([]);
    const outer = editor.diagnostics("a.comp");
    await editor.open("lib/k.h", "int renamed;");
    expect(editor.marks("a.comp", await outer)).toEqual(["a.comp:3 k"]);
  });

  test("follow the project file, and tell of a broken one", async () => {
    const editor = await opened();
    editor.write("shadewright.json", '{ "includes": [] }');
    editor.connection.sendNotification("workspace/didChangeWatchedFiles", { changes: [] });
    expect((await editor.diagnostics("lit.frag"))[0].message).toContain("did you mean 'include'?");
  });

  test("of a header are those that it has within a shader, or else those of its own code", async () => {
    const editor = await editorOn({
      "part.glsl": "float scaled() { return gain * gl_FragCoord.x; }",
      "user.frag": '#version 450\nconst float gain = 2.0;\n#include "part.glsl"\nvoid main() { scaled(); }',
      "alone.glsl": "uint own() { return gl_LocalInvocationIndex; }\nfloat bad() { return vec2(1); }",
      "old.glsl": "uniform sampler2D map;\nvec4 read(vec2 at) { return texture2D(map, at); }",
    });
    expect(await editor.open("part.glsl")).toEqual([]);
    expect(await editor.definition("part.glsl", "|gain")).toEqual(["user.frag:2 gain"]);
    expect((await editor.open("alone.glsl")).map(({ range }) => range.start.line)).toEqual([1]);
    expect(await editor.open("old.glsl")).toEqual([]);
    expect(await editor.open("untitled:1", "#version 450\nvoid main() { gl_Position = 1; }")).toHaveLength(1);
  });
});

test("hover shows types, values, offsets, bindings and comments", async () => {
  const { hover } = await opened();
  expect(await hover("lit.frag", "amount * |SCALE")).toBe("const float SCALE = 0.2");
  expect(await hover("lit.frag", "|scene.ambient")).toBe("uniform Scene scene | set 1, binding 2");
  expect(await hover("lit.frag", "scene.li|ghts")).toBe("Light lights[2] | offset 16, size 32, stride 16");
  expect(await hover("lit.frag", "Light |lights")).toContain("offset 16");
  expect(await hover("lib/light.glsl", "light.|power")).toBe("float power | offset 12, size 4");
  expect(await hover("lit.frag", "(|albedo")).toBe("uniform sampler2D albedo | set 0, binding 0");
  expect(await hover("lit.frag", "|normal.xy")).toBe("in vec3 normal | location 3");
  expect(await hover("lit.frag", "normal.|xy")).toBe("vec2 xy");
  expect(await hover("lit.frag", "|mix")).toContain("vec3 mix(vec3 a, vec3 b, float t) | Blends");
  expect(await hover("lit.frag", "+= |TWICE")).toBe("#define TWICE(x) ((x) * SCALE)");
  expect(await hover("lit.frag", "|shade")).toBe(
    "float shade(Light light, vec3 normal) | How much of the light falls on a surface.",
  );
  expect(await hover("lit.frag", "// |here")).toBeUndefined();
});

test("definitions are found in scopes, headers and macros", async () => {
  const { definition } = await opened();
  expect(await definition("lit.frag", "+= |total;")).toEqual(["lit.frag:13 total"]);
  expect(await definition("lit.frag", "fade(|total")).toEqual(["lit.frag:12 total"]);
  expect(await definition("lit.frag", "|fade(total")).toEqual(["lit.frag:10 fade"]);
  expect(await definition("lit.frag", "|Light")).toEqual(["lib/light.glsl:2 Light"]);
  expect(await definition("lit.frag", "].|power")).toEqual(["lib/light.glsl:2 power"]);
  expect(await definition("lit.frag", "+= |TWICE")).toEqual(["lit.frag:3 TWICE"]);
  expect(await definition("lit.frag", "<li|ght.glsl")).toEqual(["lib/light.glsl:1 "]);
});

test("references reach into closed files, macros and inactive lines", async () => {
  const { references } = await opened();
  expect(await references("lit.frag", "].|power")).toEqual([
    "lib/light.glsl:2 power",
    "lib/light.glsl:4 power",
    "lit.frag:14 power",
    "other.vert:3 power",
  ]);
  expect(await references("lit.frag", "float |SCALE")).toEqual(
    ["lit.frag:10 SCALE", "lit.frag:3 SCALE", "lit.frag:4 SCALE"].sort(),
  );
  expect(await references("lit.frag", "float |total")).toEqual(
    [12, 14, 16, 19].map((line) => `lit.frag:${line} total`),
  );
});

test("rename changes every file, and refuses what would change the meaning", async () => {
  const editor = await opened();
  const rename = (marked, newName) => editor.ask("rename", "lit.frag", marked, { newName });
  await expect(rename("float |total", "color")).rejects.toThrow("'color' is already declared");
  await expect(rename("float |total", "mix")).rejects.toThrow("'mix' is used where 'total' is in scope");
  await expect(rename("float |total", "vec3")).rejects.toThrow("'vec3' is reserved");
  await expect(rename("float |total", "a b")).rejects.toThrow("is not a name");
  await expect(editor.ask("prepareRename", "lit.frag", "|mix")).rejects.toThrow("'mix' is not declared");
  editor.apply(await rename("|Light", "Lamp"));
  for (const name of ["lit.frag", "other.vert", "lib/light.glsl"])
    expect(editor.texts.get(name)).toBe(FILES[name].replaceAll("Light", "Lamp"));
});

describe("completion", () => {
  test("has the names in scope, and the built-ins of the version and stage", async () => {
    const editor = await opened();
    const labels = await editor.labels("lit.frag", "|color.rgb");
    expect(labels[0]).toBe("total");
    const wanted = [
      "scene",
      "shade",
      "Light",
      "TWICE",
      "COUNT",
      "gl_FragCoord",
      "dFdx",
      "textureGather",
      "dvec3",
      "for",
    ];
    expect(wanted.filter((name) => !labels.includes(name))).toEqual([]);
    const unwanted = ["i", "amount", "power", "ambient", "gl_Position", "EmitVertex", "subgroupAdd", "f16vec2"];
    expect(unwanted.filter((name) => labels.includes(name))).toEqual([]);
    expect(await editor.labels("lit.frag", "// he|re")).toEqual([]);

    await editor.open("old.vert", "#version 300 es\nvoid main() {  }");
    const older = await editor.labels("old.vert", "{ | }");
    expect(["gl_Position", "dFdx", "textureGather", "dvec3"].filter((name) => older.includes(name))).toEqual([
      "gl_Position",
    ]);
  });

  test("has members and swizzles in a statement that is not finished", async () => {
    const editor = await opened();
    await editor.edit("lit.frag", "#if COUNT", "  if (max(scene.lights[1 + 0].\n  normal.zx\n#if COUNT");
    expect(await editor.labels("lit.frag", "0].|\n")).toEqual(["direction", "power"]);
    await editor.edit("lit.frag", "  if (max(scene.lights[1 + 0].\n", "");
    const swizzles = await editor.labels("lit.frag", "normal.zx|");
    expect(swizzles).toEqual(expect.arrayContaining(["x", "xyz", "rgb", "zxy"]));
    expect(swizzles).not.toContain("w");
    expect(await editor.hover("lit.frag", "scene.|ambient")).toBe("vec3 ambient | offset 0, size 12");
  });
});

test("signature help marks the argument, in a call that is whole or not", async () => {
  const editor = await opened();
  expect(await editor.signature("lit.frag", ".rgb, |fade")).toEqual(["vec3 mix(vec3 a, vec3 b, float t)", "float t"]);
  await editor.edit("lit.frag", "#if COUNT", "  shade(Light(vec3(1, 2, 3), 1.0), \n#if COUNT");
  expect(await editor.signature("lit.frag", "1.0), |\n")).toEqual([
    "float shade(Light light, vec3 normal)",
    "vec3 normal",
  ]);
  expect(await editor.signature("lit.frag", "3), |1.0")).toEqual(["Light(vec3 direction, float power)", "float power"]);
});

test("the outline has what is declared outside functions", async () => {
  const { outline } = await opened();
  expect(await outline("lit.frag")).toBe("TWICE SCALE Scene{ambient lights} scene albedo normal color fade fade main");
});

test("inactive lines are semantic tokens, or hints for an editor without them", async () => {
  const editor = await opened();
  expect((await editor.tokens("lit.frag")).filter((token) => token.endsWith(":comment"))).toHaveLength(1);
  const plain = await editorOn(FILES, {});
  expect(await plain.open("lit.frag")).toMatchObject([
    { tags: [1], range: { start: { line: 15 }, end: { line: 16 } } },
  ]);
});

test("loose uniforms and CRLF are understood", async () => {
  const editor = await editorOn({});
  const lines = ["#version 300 es", "precision highp float;", "uniform vec2 size;", "uniform float time; // Seconds."];
  await editor.open("a.frag", [...lines, "out vec2 o;", "void main() { o = size * time; }"].join("\r\n"));
  expect(await editor.hover("a.frag", "* |time")).toMatch(/^uniform float time \| offset 8, size 4.* \| Seconds\.$/);
  expect(await editor.references("a.frag", "* |time")).toEqual(["a.frag:4 time", "a.frag:6 time"]);
});

test("a macro with parameters is not named without them, and an include is found in any case", async () => {
  const editor = await editorOn({ "Maps.glsl": "#define texture2D(map) (map)\n" });
  const text = '#version 450\n#include "maps.glsl"\nuniform texture2D map;\nvoid main() { texture2D(1); }';
  expect(await editor.open("a.frag", text)).toMatchObject([{ code: "include", severity: 2 }]);
  expect(await editor.references("a.frag", "|texture2D(1")).toEqual(["Maps.glsl:1 texture2D", "a.frag:4 texture2D"]);
});

test("a local that a macro names is renamed in the macro too, unless another local shares it", async () => {
  const editor = await editorOn({});
  const head = "#version 450\n#define BUMP sum += 1\nvoid main() { int sum = 0; BUMP; }\n";
  await editor.open("a.frag", head);
  expect(await editor.references("a.frag", "int |sum")).toEqual(["a.frag:2 sum", "a.frag:3 sum"]);
  await editor.open("b.frag", `${head}void other() { int sum = 1; BUMP; }`);
  await expect(editor.ask("rename", "b.frag", "int |sum", { newName: "all" })).rejects.toThrow("a macro uses 'sum'");
});

test("the members of a reference, and a sampler in a struct, have definitions", async () => {
  const editor = await editorOn({});
  const text = `#version 450
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Node { int weight; };
struct Skin { sampler2D map; };
uniform Skin skin;
float read(Node node) { return node.weight * texture(skin.map, vec2(0)).x; }
void main() {}`;
  await editor.open("a.frag", text);
  expect(await editor.definition("a.frag", "node.|weight")).toEqual(["a.frag:3 weight"]);
  expect(await editor.definition("a.frag", "skin.|map")).toEqual(["a.frag:4 map"]);
});
