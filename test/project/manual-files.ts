// The files that the manual's commands name and do not show.

import { readdirSync, readFileSync } from "node:fs";
import { compile } from "shadewright";

const example = (name) => readFileSync(new URL(`../../examples/${name}`, import.meta.url), "utf8");
const examples = readdirSync(new URL("../../examples", import.meta.url), { recursive: true, encoding: "utf8" })
  .filter((name) => /\.(vert|frag|comp|glsl|hlsli?|slang)$/.test(name))
  .map((name) => [`examples/${name}`, example(name)]);

const VERTEX =
  "#version 450\nlayout(location = 0) out vec2 uv;\nvoid main() { uv = vec2(0); gl_Position = vec4(1); }\n";

export const GLSL = `#version 450
layout(binding = 0) uniform sampler2D image;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
void main() { color = texture(image, uv); }
`;

export const HLSL = `float4 tint;
float4 vs(float4 p : POSITION) : SV_Position { return p; }
float4 ps() : SV_Target { return tint; }
float4 PSMain() : SV_Target { return tint; }
float4 main() : SV_Target { return tint; }
`;

export const WGSL = `@vertex fn place() -> @builtin(position) vec4f { return vec4f(1); }
@fragment fn shade() -> @location(0) vec4f { return vec4f(1); }
`;

const SHAPES = `interface IShape { float area(); }
struct Circle : IShape { float r; float area() { return r * r; } }
struct Box : IShape { float side; float area() { return side; } }
StructuredBuffer<IShape> shapes;
RWBuffer<float> areas;
[shader("compute")] [numthreads(1, 1, 1)] void blur() { areas[0] = shapes[0].area(); }
`;

export const spirv = compile(GLSL, { stage: "fragment" }).spirv;
const module = new Uint8Array(spirv.buffer, spirv.byteOffset, spirv.byteLength);

export const NAMED_FILES = {
  ...Object.fromEntries(examples),
  "blur.frag": GLSL,
  "mesh.vert": VERTEX,
  "mesh.frag": GLSL,
  "extra/sky.frag": GLSL,
  "water.vert": "varying float depth;\nvoid main() { depth = 1.0; gl_Position = vec4(1); }\n",
  "water.frag": "varying mediump float depth;\nvoid main() { gl_FragColor = vec4(depth); }\n",
  "shadertoy.glsl": "void mainImage(out vec4 color, in vec2 at) { color = vec4(at, iTime, 1); }\n",
  "noise.glsl": "float noise(float x) { return fract(sin(x) * 999.0); }\n",
  "blur.hlsl": HLSL,
  "lit.hlsl": HLSL,
  "blur.slang": SHAPES,
  "shapes.slang": SHAPES,
  "sprite.wgsl": WGSL,
  "blur.spv": module,
  "sky.spv": module,
  "shader.spv": module,
  "shaders/lit.frag": GLSL,
};

export const STAGE_SOURCES = { vertexSource: VERTEX, fragmentSource: GLSL };
