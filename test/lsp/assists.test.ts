import { expect, test } from "vitest";
import { editorOn } from "./support.ts";

const SHADER = `#version 450
#define TWICE(x) (2.0 * (x))
const float gain = 1.5;
struct Light { vec3 color; };
layout(binding = 0) uniform sampler2DMS depth;
layout(location = 0) out vec4 result;
float lit(Light light) { return TWICE(light.color.r) * gain; }
void main() { result = smoothstep(0.0, 1.0, texelFetch(depth, ivec2(gl_FragCoord), 0)); }`;

test("built-ins have names for their parameters, and a sentence", async () => {
  const editor = await editorOn({
    "a.frag": SHADER,
    "b.hlsl": "float4 main(float4 c : C) : SV_Target { return lerp(c, c, 0.5); }",
    "c.wgsl": "fn f(x: f32) -> f32 { return fract(x); }",
  });
  for (const name of editor.texts.keys()) await editor.open(name);
  expect(await editor.hover("a.frag", "|smoothstep")).toMatch(
    /^vec4 smoothstep\(float low, float high, vec4 x\) \| Rises/,
  );
  expect(await editor.hover("a.frag", "|gl_FragCoord")).toContain("| The position of the fragment");
  expect((await editor.signature("a.frag", "), |0"))[1]).toBe("int sample");
  expect((await editor.signature("b.hlsl", "c, |0.5"))[1]).toMatch(/ t$/);
  expect(await editor.hover("c.wgsl", "|fract")).toContain("| x - floor(x)");
  const { items } = await editor.ask("completion", "a.frag", "= |smoothstep");
  expect(items.find(({ label }) => label === "cross")).toMatchObject({
    detail: "vec3 cross(vec3 a, vec3 b)",
    documentation: expect.stringContaining("right angles"),
  });
});

test("semantic tokens say what each name is", async () => {
  const editor = await editorOn({ "a.frag": SHADER });
  await editor.open("a.frag");
  expect(await editor.tokens("a.frag")).toEqual(
    expect.arrayContaining([
      "TWICE:macro:declaration",
      "TWICE:macro",
      "gain:variable:readonly",
      "Light:type",
      "light:parameter",
      "color:property",
      "lit:function:declaration",
      "smoothstep:function:defaultLibrary",
    ]),
  );
});

test("the names of included files are completed, folder by folder", async () => {
  const editor = await editorOn({
    "shadewright.json": '{ "include": ["lib"] }',
    "src/a.frag": '#version 450\n#include "no\n#include <noise/\nbool b = 1 < 2;',
    "src/near.h": "",
    "src/notes.txt": "",
    "lib/noise/value.glsl": "",
  });
  await editor.open("src/a.frag");
  expect(await editor.labels("src/a.frag", '"no|')).toEqual(["near.h", "noise/"]);
  expect(await editor.labels("src/a.frag", "<noise/|")).toEqual(["value.glsl"]);
  const context = { triggerKind: 2, triggerCharacter: "<" };
  expect((await editor.ask("completion", "src/a.frag", "1 <|", { context })).items).toEqual([]);
});

/** Each has one mistake, which the fix of that title mends. */
const MISTAKES = [
  ["a.frag", "#version 450\nout vec4 color; void main() { colr = vec4(1); }", "Change to 'color'"],
  ["b.frag", "#version 450\nout vec4 c; void main() { c = normalise(vec4(1)); }", "Change to 'normalize'"],
  [
    "c.frag",
    "#version 450\nstruct S { float size; }; out float c; void main() { S s = S(1); c = s.sise; }",
    "Change to 'size'",
  ],
  ["d.frag", "#version 450\nout int c; void main() { int a[2]; c = a.length; }", "Change to 'length()'"],
  [
    "e.comp",
    "#version 450\nshared uint s; void main() { s = gl_SubgroupSize; }",
    "Enable GL_KHR_shader_subgroup_basic",
  ],
  ["f.frag", "#version 310 es\nout vec4 c;\nvoid main() { c = vec4(1); }", "Add 'precision highp float;'"],
  ["g.frag", "#version 450\nout vec4 c; void main() {\n  c = vec4(1)\n}", "Insert ';'"],
  ["h.frag", "#version 450\n#define A 1\n#define A 2\nvoid main() {}", "Add '#undef A'"],
  ["i.wgsl", "// Half.\nconst x = 1h;", "Add 'enable f16;'"],
  ["j.wgsl", "fn f(i: u32) -> f32 { return i + 1; }", "Convert to 'f32'"],
  ["k.wgsl", "var x: f32;", "Change to 'var<private>'"],
  ["l.wgsl", "fn f(x: float) {}", "Change to 'f32'"],
  ["m.hlsl", "float4 main(float4 color : C) : SV_Target { return colr; }", "Change to 'color'"],
  ["n.comp", "#version 420\nvoid main() {}", "Use '#version 430'"],
];

test("a quick fix carries out the advice, and leaves a shader without errors", async () => {
  const editor = await editorOn({});
  for (const [name, text, title] of MISTAKES) {
    const diagnostics = await editor.open(name, text);
    const actions = await editor.ask("codeAction", name, undefined, {
      range: diagnostics[0].range,
      context: { diagnostics },
    });
    expect(
      actions.map((action) => action.title),
      diagnostics[0].message,
    ).toContain(title);
    editor.apply(actions.find((action) => action.title === title).edit);
    const after = await editor.open(`mended-${name}`, editor.texts.get(name));
    expect(
      after.filter(({ severity }) => severity === 1),
      editor.texts.get(name),
    ).toEqual([]);
  }
});

test("a file is formatted with the editor's indentation", async () => {
  const editor = await editorOn({ "a.wgsl": "fn f(){\nlet a=1;}" });
  await editor.open("a.wgsl");
  const edits = await editor.ask("formatting", "a.wgsl", undefined, { options: { tabSize: 4, insertSpaces: false } });
  editor.apply({ changes: { [editor.uri("a.wgsl")]: edits } });
  expect(editor.texts.get("a.wgsl")).toBe("fn f() {\n\tlet a = 1;\n}\n");
});

test("an editor that says nothing of itself gets the oldest forms", async () => {
  const editor = await editorOn({ "a.frag": SHADER }, {});
  await editor.open("a.frag");
  expect(editor.capabilities).toMatchObject({ renameProvider: true });
  expect(editor.capabilities.codeActionProvider).toBeUndefined();
  const { contents } = await editor.ask("hover", "a.frag", "|gain");
  expect(contents).toEqual({ kind: "plaintext", value: "const float gain = 1.5" });
  const symbols = await editor.ask("documentSymbol", "a.frag");
  expect(symbols.find(({ name }) => name === "color")).toMatchObject({ containerName: "Light", location: {} });
  const { signatures, activeSignature } = await editor.ask("signatureHelp", "a.frag", "(0.0, |1.0");
  expect(signatures[activeSignature].parameters[1].label).toBe("float high");
});
