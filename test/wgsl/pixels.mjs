// Draws a pair of WebGL shaders in Chromium, with WebGL 2 as they are and with WebGPU as WGSL, and compares the two.

import { readFileSync } from "node:fs";
import { SIZE } from "./pages/scene.mjs";

/** The two APIs round a little differently on the way to a byte. */
const TOLERANCE = 2;

/** The files that the page must serve. */
export function drawingFiles() {
  const entry = (name) => [`/${name}.mjs`, readFileSync(new URL(`pages/${name}.mjs`, import.meta.url))];
  return Object.fromEntries(["scene", "webgl", "webgpu"].map(entry));
}

/** The numbers of a loose uniform, by the names that WebGL has for them. */
function leavesOf(type, name, offset) {
  const { kind, fields, elementType, elementCount = 1, rowCount, columnCount = 1 } = type;
  if (kind === "struct") return fields.flatMap((field) => uniformsOf(field, `${name}.`, offset));
  if (kind === "array") {
    const element = (_, i) => leavesOf(elementType, `${name}[${i}]`, offset + i * type.uniformStride);
    return Array.from({ length: elementCount }, element).flat();
  }
  const scalar = { float32: "float", int32: "int" }[(elementType ?? type).scalarType] ?? "uint";
  return [{ name, offset, scalar, columns: columnCount, rows: rowCount ?? elementCount }];
}

function uniformsOf({ name, type, binding, bindings = [binding] }, prefix = "", start = 0) {
  const place = bindings.find((each) => each?.kind === "uniform");
  return place === undefined ? [] : leavesOf(type, prefix + name, start + place.offset);
}

function attributeOf({ name, shaderLocation, format }) {
  const [, whole, column = 0] = /^(\w+)(?:\[(\d)\])?$/.exec(name);
  const scalar = { f: "float", s: "int", u: "uint" }[format[0]];
  return { name: whole, column: Number(column), location: shaderLocation, scalar };
}

function textureOf({ name, type }) {
  const [, depth, shape, texel] = /^texture_(depth_)?(\w+)(?:<(\w+)>)?$/.exec(type);
  return { name, shape, texel: depth ? "depth" : texel };
}

/** All that the pages need to know of the program. */
function describe({ compileProgram, wgsl, minify }, sources, { optimize, flipY, minifies, values = {} }) {
  const shaders = sources.map((source, i) => ({ source, stage: ["vertex", "fragment"][i] }));
  const result = compileProgram(shaders, { optimize, output: wgsl({ flipY }), reflect: true });
  if (!result.ok) throw new Error(result.diagnostics.map(({ line, message }) => `${line}: ${message}`).join("\n"));
  const { pipeline, reflection, stages } = result;
  const bindings = [
    ...new Map(stages.flatMap((stage) => stage.wgsl.bindings.map((each) => [each.binding, each]))).values(),
  ];
  const smaller = (stage) => ({ ...stage, code: minifies ? minify(stage.code, { language: "wgsl" }) : stage.code });
  return {
    sources,
    stages: [pipeline.vertex, pipeline.fragment].map(smaller),
    layout: pipeline.bindGroupLayouts[0] ?? { entries: [] },
    flipY,
    bindings,
    uniforms: reflection.parameters
      .flatMap((each) => uniformsOf(each))
      .map((each) => ({ ...each, given: values[each.name] })),
    blocks: bindings.filter(({ kind, name }) => kind === "uniform" && !name.startsWith("gl_")).map(({ name }) => name),
    textures: bindings.filter(({ kind }) => kind === "texture").map(textureOf),
    attributes: pipeline.attributes.map(attributeOf),
  };
}

export function differing(expected, found) {
  let count = 0;
  for (let i = 0; i < expected.length; i += 4) {
    if ([0, 1, 2, 3].some((channel) => Math.abs(expected[i + channel] - found[i + channel]) > TOLERANCE)) count++;
  }
  return count;
}

/**
 * How many pixels differ from those that WebGL draws, upright and as `mirrored` has it, and how many colours
 * it drew. With `minifies`, WebGPU gets
 * minified WGSL, and WebGL draws minified GLSL too. `values` has numbers for uniforms that must not be arbitrary.
 */
export async function comparePixels(page, library, sources, options = {}) {
  const program = describe(library, sources, options);
  const draw = async (api, changes) =>
    Buffer.from(
      await page.evaluate(
        `import("/${api}.mjs").then((api) => api.draw(${JSON.stringify({ ...program, ...changes })}))`,
      ),
      "base64",
    );
  const expected = await draw("webgl");
  const small = options.minifies
    ? await draw("webgl", { sources: sources.map((text) => library.minify(text)) })
    : expected;
  const colours = new Set(new Uint32Array(Uint8Array.from(expected).buffer)).size;
  const found = await draw("webgpu");
  const inWebGpu = differing(expected, found);
  const fromMirror =
    inWebGpu === 0 ? 0 : differing(await draw("webgl", { sources: mirrored(sources), isMirrored: true }), found);
  return { inWebGpu, fromMirror, inMinifiedGlsl: differing(expected, small), colours };
}

/**
 * The same shaders, for WebGL to draw with its rows in WebGPU's order. That changes only what WebGL leaves open: which
 * row of a quad gives a derivative, and the last bit of a varying, which a hash makes a colour of.
 */
function mirrored([vertex, fragment]) {
  const upwards = `vec4(gl_FragCoord.x, ${SIZE}.0 - gl_FragCoord.y, gl_FragCoord.zw)`;
  return [
    `${vertex.replace(/\bmain\b/, "upright")}\nvoid main() { upright(); gl_Position.y = -gl_Position.y; }`,
    fragment.replaceAll("gl_FragCoord", upwards).replace(/\bdFdy\(/g, " -dFdy("),
  ];
}
