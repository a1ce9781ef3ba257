import { expect } from "vitest";
import { eventually, openTab, paste, pixels, pointAt, press, servePlayground, start, textOf } from "./support.ts";

const test = servePlayground();

const TOP = [0.9, 0.1];
const BOTTOM = [0.9, 0.9];
const POINTED = [0.25, 0.3];

/** Red above, blue below, and green at the pointer. */
const UPRIGHT = [
  `#version 300 es
   precision highp float; uniform vec2 u_resolution, u_mouse; out vec4 color;
   void main() {
     color = gl_FragCoord.y > u_resolution.y / 2.0 && dFdy(gl_FragCoord.y) > 0.0 ? vec4(1, 0, 0, 1) : vec4(0, 0, 1, 1);
     if (distance(gl_FragCoord.xy, u_mouse) < 4.0) color = vec4(0, 1, 0, 1);
   }`,
  `#version 450
   uniform F { vec2 resolution, mouse; }; in vec2 uv; out vec4 color;
   void main() {
     color = gl_FragCoord.y > resolution.y / 2 && uv.y > 0.5 ? vec4(1, 0, 0, 1) : vec4(0, 0, 1, 1);
     if (distance(gl_FragCoord.xy, mouse) < 4) color = vec4(0, 1, 0, 1);
   }`,
  `float2 resolution, mouse;
   float4 main(float4 at : SV_Position, float2 uv : UV) : SV_Target {
     if (distance(at.xy, mouse) < 4) return float4(0, 1, 0, 1);
     return at.y < resolution.y / 2 && uv.y > 0.5 ? float4(1, 0, 0, 1) : float4(0, 0, 1, 1);
   }`,
];

const glsl = (globals, body) => `#version 450\n${globals}\nvoid main() { ${body} }`;

/** Each is yellow once all its inputs are as they should be. */
const AWKWARD = [
  glsl("out vec3 c;", "c = vec3(1, 1, 0); gl_FragDepth = 0.5;"),
  glsl(
    "flat in int i; flat in vec2 f; in mat3 m; in vec2 a[2]; out vec4 c;",
    "c = vec4(1 + i + f.x, m[1].x > 0.4 && a[1].x > 0.4, 0, 1);",
  ),
  glsl(
    "uniform samplerCube s; uniform sampler2DShadow d; uniform usampler2D u; uniform sampler3D v; out vec4 c;",
    "c = vec4(texture(s, vec3(1)).a * texture(v, vec3(0)).a, texture(d, vec3(0)) * texelFetch(u, ivec2(0), 0).a, 0, 1);",
  ),
  glsl("uniform B { vec4 far[100]; float time; mat4 m; }; out vec4 c;", "c = m * vec4(time > 0, 1, 0, 1);"),
  `Texture2D t : register(t0); SamplerState s : register(s0); cbuffer C : register(b0) { float time; };
   float4 main() : SV_Target { return float4(time > 0, t.Sample(s, 0).a, 0, 1); }`,
  `struct M { float time; Texture2D t; }; ParameterBlock<M> m;
   [shader("fragment")] float4 f(uniform float time) : SV_Target { return float4(time > 0, m.time > 0, 0, m.t.Load(0).a); }`,
  `@group(1) @binding(3) var<uniform> time: f32;
   @fragment fn f() -> @location(0) vec4f { return vec4f(f32(time > 0), 1, 0, 1); }`,
];

/** So that what is seen next is not of the shader before. */
async function pasteAnew(page, source) {
  await paste(page, glsl("out vec4 c;", "c = vec4(0.2);"));
  await eventually(() => pixels(page)).toBe("333");
  await paste(page, source);
}

for (const api of ["WebGPU", "WebGL 2"]) {
  test(`${api} draws what people paste, upright`, async (page, address) => {
    if (api !== "WebGPU") await page.addInitScript(() => delete Navigator.prototype.gpu);
    await start(page, address);
    await eventually(() => page.inputValue("#api")).toBe(api);
    await paste(page, glsl("uniform F { float time; }; out vec4 c;", "c = vec4(time > 0);"));
    await press(page, "Play");
    await eventually(() => pixels(page)).toBe("fff");
    await press(page, "Pause");
    for (const source of UPRIGHT) {
      await pasteAnew(page, source);
      await pointAt(page, POINTED);
      await eventually(() => pixels(page, TOP, BOTTOM, POINTED)).toBe("f00 00f 0f0");
    }
    for (const source of AWKWARD) {
      await pasteAnew(page, source);
      await eventually(
        async () => `${await pixels(page)} ${await page.locator("#notice, #reason").allInnerTexts()}`,
      ).toBe("ff0 ,");
    }

    await paste(
      page,
      `uniform float blue;
       void mainImage(out vec4 c, vec2 at) {
         c = vec4(at.y > iResolution.y / 2.0 && iFrame > 1, 0, blue * texture(iChannel2, vec2(0.5)).a, 1);
         if (distance(at, iMouse.xy) < 4.0) c = vec4(iMouse.z < 0.0 && iChannelResolution[2].x == 256.0, 1, 0, 1);
       }`,
    );
    await textOf(page, "#controls").toContain("iChannel2");
    await press(page, "Play");
    await pointAt(page, POINTED);
    await eventually(() => pixels(page, TOP, BOTTOM, POINTED)).toBe("f00 000 f00");
    await page.mouse.down();
    await eventually(() => pixels(page, POINTED)).toBe("0f0");
    await page.mouse.up();
    await eventually(() => pixels(page, POINTED)).toBe("ff0");
    await page.getByLabel("blue", { exact: true }).fill("0.4");
    await page.getByLabel("iChannel2").selectOption("gradient");
    await eventually(() => pixels(page, BOTTOM)).toBe("006");
    await page.reload();
    await eventually(() => pixels(page, BOTTOM)).toBe("006");
  });
}

test("all tabs have one set of bindings, compute shaders run, and a lost device is replaced", async (page, address) => {
  await page.addInitScript(() => {
    const { requestDevice } = GPUAdapter.prototype;
    GPUAdapter.prototype.requestDevice = async function (options) {
      window.device = await requestDevice.call(this, options);
      return window.device;
    };
  });
  await start(page, address);
  await paste(page, AWKWARD[4]);
  await textOf(page, "#problems").toContain("binding");
  await openTab(page, "Reflection");
  await textOf(page, "figcaption").toContain("binding");
  const [binding] = /(?<=binding )\d+/.exec(await page.locator("figcaption").innerText());
  await openTab(page, "WGSL");
  await textOf(page, "#code").toContain(`@binding(${binding}) var<uniform>`);
  await openTab(page, "Preview");

  const count = `RWStructuredBuffer<uint> counts; uint frame;
    [numthreads(64, 1, 1)] void count(uint id : SV_DispatchThreadID) { if (frame < 3) counts[id] += id; }\n`;
  await paste(page, count);
  await press(page, "Play");
  await textOf(page, "#contents").toContain("counts[2] = 6\n");
  await paste(page, `${count}float4 show() : SV_Target { return float4(counts[200] == 600, 0, 1, 1); }`);
  await eventually(() => pixels(page)).toBe("f0f");
  await press(page, "Pause");
  const image = "layout(local_size_x = 8, local_size_y = 8) in; layout(rgba8) writeonly uniform image2D o;";
  await paste(
    page,
    glsl(image, "ivec2 at = ivec2(gl_GlobalInvocationID); imageStore(o, at, vec4(at.y > 256, 1, 0, 1));"),
  );
  await eventually(() => pixels(page, [0.5, 0.2], [0.5, 0.8])).toBe("ff0 0f0");

  await page.evaluate(() => window.device.destroy());
  await textOf(page, "#notice").toContain("The graphics device was lost");
  await press(page, "Restart");
  await eventually(() => pixels(page, [0.5, 0.2])).toBe("ff0");
  await textOf(page, "#notice").toBe("");
});

test("every example compiles without a warning, and runs", async (page, address) => {
  await start(page, address);
  for (const name of await page.locator("#example option").allInnerTexts()) {
    await paste(page, "");
    await page.keyboard.press("Delete");
    await textOf(page, "#status").toContain("No entry point");
    await page.selectOption("#example", name);
    await textOf(page, "#status").toContain("bytes");
    expect([name, await page.locator("#problems").allInnerTexts()]).toEqual([name, [""]]);
    if (name.startsWith("Padding")) await textOf(page, "#reason").toContain("Only fragment and compute");
    else await eventually(() => page.locator("canvas:visible, #contents:visible").count()).toBe(1);
  }
});
