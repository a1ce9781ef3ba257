import { expect, test } from "vitest";
import { check, compile, reflect } from "../../src/api/index.ts";
import { run, testWithValidator, validationError } from "../support.ts";

const IMAGE = `void mainImage(out vec4 color, in vec2 at) {
  color = texture(iChannel1, at / iResolution.xy) * iTime + iMouse + float(iFrame);
}`;
const messages = (source, options) =>
  check(source, options).diagnostics.map(({ line, message }) => `${line}: ${message}`);
const forThree = (stage) => ({ stage, prelude: "three", target: "none" });

testWithValidator("a shader with mainImage compiles as it is, and needs no stage", () => {
  const { spirv, diagnostics } = compile(IMAGE, { path: "glow.glsl" });
  expect([diagnostics, validationError(spirv)]).toEqual([[], ""]);
  expect(run("compile glow.glsl", { "glow.glsl": IMAGE }).status).toBe(0);
  expect(check(IMAGE, { stage: "fragment", prelude: "none" }).ok).toBe(false);
});

test("a Shadertoy shader may declare uniforms and main itself", () => {
  const source = `uniform samplerCube iChannel0; uniform vec2 iResolution; out vec4 c;
    void mainImage(out vec4 color, vec2 at) { color = texture(iChannel0, vec3(iResolution, iTime)); }
    void main() { mainImage(c, vec2(0)); }`;
  expect(messages(source, { stage: "fragment", prelude: "shadertoy", target: "none" })).toEqual([]);
});

test("a mistake is on the shader's own line", () => {
  expect(messages(IMAGE.replace("iTime", "iTim"), {})).toEqual(["2: 'iTim' is not declared"]);
});

test("three.js's declarations, defines and chunks are no errors", () => {
  const vertex = `attribute float size; varying vec2 place; uniform vec3 bends[BENDS];
    void main() {
      place = uv * SCALE;
      #if LEVEL > 1
      #endif
      vec3 bent = (instanceMatrix * vec4(position + bends[2], 1.)).xyz;
      gl_Position = projectionMatrix * modelViewMatrix * vec4(bent, 1.);
    }`;
  const fragment = `#include <common>
    varying vec2 place;
    void main() {
      vec4 diffuseColor = vec4(1);
      #include <map_fragment>
      IncidentLight light = lightAt(place); vec3 lit = light.color * outgoingLight.zyx;
      gl_FragColor = vec4(lit, rand(place));
    }`;
  expect([messages(vertex, forThree("vertex")), messages(fragment, forThree("fragment"))]).toEqual([[], []]);
  expect(reflect(fragment, forThree("fragment")).ok).toBe(true);
});

test("other mistakes in a shader for three.js still are", () => {
  expect(messages("void main() { gl_Position = vec4(positon, 1); }", forThree("vertex"))).toEqual([
    "1: 'positon' is not declared",
  ]);
  expect(messages("#include <common>\nvoid main() { float a = cameraPosition; }", forThree("fragment"))[0]).toMatch(
    /^2: 'a' is/,
  );
  expect(compile("void main() { gl_Position = vec4(SCALE); }", { stage: "vertex", prelude: "three" }).ok).toBe(false);
});

test("a file of the user's is a prelude, and gives its version", () => {
  const files = {
    "shadewright.json": '{ "files": { "*.frag": { "prelude": "engine/head.glsl" } } }',
    "engine/head.glsl": "#version 300 es\nprecision highp float;\nuniform float fade;\nout vec4 color;",
    "a.frag": "void main() { color = vec4(fade + float(1u)); }",
  };
  expect(run("check a.frag --target none", files)).toMatchObject({ status: 0, stderr: "" });
  expect(run("check a.frag --prelude none", files).status).toBe(2);
  expect(run("check a.frag --prelude tree", files).stderr).toContain("the prelude 'tree' is no file");
});
