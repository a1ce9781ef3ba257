import { expect, test } from "vitest";
import { editorOn } from "./support.ts";

const VERTEX = `#version 300 es
in vec3 place;
out vec3 tint;
uniform Scene { mat4 view; } scene;
uniform float time;
void main() { tint = place * time; gl_Position = scene.view * vec4(place, 1); }`;
const FRAGMENT = `#version 300 es
precision highp float;
in vec3 tint;
out vec4 place;
uniform Scene { mat4 view; } scene;
uniform float time;
void main() { float own = time; place = scene.view * vec4(tint, own); }`;
const PAIR = { "mesh.vert": VERTEX, "mesh.frag": FRAGMENT };
const THREE = { "node_modules/three/package.json": "{}" };

const errors = (diagnostics) => diagnostics.filter(({ severity }) => severity === 1).map(({ code }) => code);

test("the stages of a program are checked together, and an edit to one marks the other", async () => {
  const editor = await editorOn(PAIR);
  expect(await editor.open("mesh.vert")).toEqual([]);
  expect(await editor.open("mesh.frag")).toEqual([]);
  const other = editor.diagnostics("mesh.frag");
  const own = await editor.edit("mesh.vert", "out vec3 tint;", "vec3 tint;");
  expect(own).toMatchObject([{ code: "link-mismatch", message: expect.stringMatching(/^in mesh.frag: /) }]);
  expect(editor.marks("mesh.frag", await other)).toEqual(["mesh.frag:3 tint"]);
});

test("stages in HLSL meet by their semantics", async () => {
  const editor = await editorOn({
    "a.vert.hlsl": "float4 main(out float2 uv : UV) : SV_Position { uv = 0; return 0; }",
    "a.frag.hlsl": "float4 main(float2 at : UV) : SV_Target { return at.xyxy; }",
  });
  expect(await editor.open("a.frag.hlsl")).toEqual([]);
  expect(errors(await editor.edit("a.frag.hlsl", ": UV", ": OTHER"))).toEqual(["link-mismatch"]);
});

test("a broken stage does not mark its partner, and a stage between them is taken in", async () => {
  const editor = await editorOn({
    "a.vert": "#version 450\nvoid main() { oops; }",
    "a.frag": "#version 450\nin float x; out float y; void main() { y = x; }",
    "b.vert": "#version 450\nout float early; void main() { early = 1; }",
    "b.geom":
      "#version 450\nlayout(points) in; layout(points, max_vertices = 1) out; in float early[]; out float x; void main() { x = early[0]; }",
    "b.frag": "#version 450\nin float x; out float y; void main() { y = x; }",
    "c.vert": "#version 450\nvoid main() {}",
    "c.frag": "#version 450\nin float x; out float y; void main() { y = x; }",
    "shadewright.json": '{ "files": { "c.frag": { "warnings": { "link-mismatch": "off" } } } }',
  });
  for (const name of ["a.frag", "b.frag", "c.frag", "c.vert"]) expect(await editor.open(name), name).toEqual([]);
});

test("renaming what stages share changes both, and renaming what only looks alike does not", async () => {
  const editor = await editorOn(PAIR);
  await editor.open("mesh.vert");
  const renamed = async (marked, name) => {
    for (const [each, text] of Object.entries(PAIR)) editor.texts.set(each, text);
    await editor.rename("mesh.vert", marked, name);
    return Object.keys(PAIR).map((each) => editor.texts.get(each).split(name).length - 1);
  };
  expect(await renamed("|tint =", "shade")).toEqual([2, 2]);
  expect(await renamed("|time;", "clock")).toEqual([2, 2]);
  expect(await renamed("|view;", "camera")).toEqual([2, 2]);
  expect(await renamed("|Scene", "World")).toEqual([1, 1]);
  expect(await renamed("|place;", "corner")).toEqual([3, 0]);
  await expect(renamed("|tint =", "own")).rejects.toThrow("already declared");
});

test("a rename reaches includers through a .h file, in another case, and with a short suffix", async () => {
  const user = (name) => `#version 450\n#include "${name}"\nvoid main() { shade(); }`;
  const editor = await editorOn({
    "lib.glsl": "float shade() { return 1.0; }",
    "both.h": '#include "lib.glsl"',
    "a.frag": user("both.h"),
    "b.frag": user("Lib.glsl"),
    "c.cs": user("lib.glsl"),
  });
  await editor.open("lib.glsl");
  const files = (await editor.references("lib.glsl", "|shade")).map((place) => place.split(":")[0]);
  expect(files).toEqual(["a.frag", "b.frag", "c.cs", "lib.glsl"]);
});

test("shaders for three.js and Shadertoy have no false errors, and keep their true ones", async () => {
  const editor = await editorOn({
    ...THREE,
    "vertex.glsl":
      "varying vec2 vUv;\nvoid main() { vUv = uv; gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }",
    "fragment.glsl":
      "varying vec2 vUv;\nvoid main() { gl_FragColor = vec4(vUv, 0.0, 1.0);\n#include <colorspace_fragment>\n}",
    "package.json": "{}",
    "other/vert.glsl": '#include "/vertex.glsl"\n',
    "toy.glsl":
      "void mainImage(out vec4 color, in vec2 at) { color = texture(iChannel0, at / iResolution.xy) * iTime; }",
  });
  for (const name of ["vertex.glsl", "fragment.glsl", "other/vert.glsl", "toy.glsl"])
    expect(await editor.open(name), name).toEqual([]);
  expect(await editor.hover("vertex.glsl", "|projectionMatrix")).toBe("uniform mat4 projectionMatrix");
  expect(await editor.labels("toy.glsl", "* |iTime")).toContain("iMouse");
  expect(errors(await editor.edit("vertex.glsl", "= uv", "= normal"))).toEqual(["type-mismatch"]);
});

const SCRIPT = `// A \`glsl\` material.
const count = 3;
export const material = new THREE.ShaderMaterial({
  vertexShader: /* glsl */ \`
    varying vec2 vUv;
    void main() { vUv = uv; gl_Position = projectionMatrix * vec4(position, 1.0); }\`,
  fragmentShader: /* glsl */ \`
    varying vec2 vUv;
    void main() { gl_FragColor = vec4(vUv, 0.0, 1.0); }\`,
});
const code = /* wgsl */ \`
  \${common(\`\${"}"}\`)}
  const size = \${count};
  @compute @workgroup_size(size) fn run() {
    let half = fromCommon(\${count}.0);
    let whole: u32 = 1u;
  }\`;
const plain = \`not a shader\`;
`;

test("the marked template literals of a script are shaders", async () => {
  const editor = await editorOn({ "scene.ts": SCRIPT });
  expect(await editor.open("scene.ts", SCRIPT, "typescript")).toEqual([]);
  expect(await editor.hover("scene.ts", "vec4(|vUv")).toContain("vec2 vUv");
  expect(await editor.hover("scene.ts", "const |count")).toBeUndefined();
  expect(await editor.labels("scene.ts", "vec4(|position")).toContain("normalMatrix");
  expect(await editor.references("scene.ts", "vec4(|vUv")).toEqual([5, 6, 8, 9].map((line) => `scene.ts:${line} vUv`));
  expect(await editor.outline("scene.ts")).toBe("vUv main vUv main size run");
  expect(await editor.ask("formatting", "scene.ts", undefined, { options: { tabSize: 2 } })).toBeNull();

  expect(editor.marks("scene.ts", await editor.edit("scene.ts", "vUv, 0.0", "vUw, 0.0"))).toEqual(["scene.ts:9 vUw"]);
  await editor.edit("scene.ts", "vUw", "vUv");
  expect(errors(await editor.edit("scene.ts", "= 1u", "= 1f"))).toEqual(["type-mismatch"]);
});
