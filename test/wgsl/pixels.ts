// Draws a pair of WebGL shaders in Chromium, with WebGL 2 as they are and with WebGPU as WGSL, and compares the two.

import { readFileSync } from "node:fs";
import { compileProgram } from "../../src/api/index.ts";
import { wgsl } from "../../src/api/webgpu/wgsl.ts";
import { decorationValue, isDecorated, nameOf } from "../../src/middle/ir/annotations.ts";
import { readModule } from "../../src/middle/ir/read.ts";
import { isSigned, partCount, pointeeOf, scalarOf, storageOf } from "../../src/middle/ir/types.ts";
import { Decoration, Op, StorageClass } from "../../src/spirv/generated/enums.ts";
import { openFiles } from "../chromium.ts";

const LOOSE_BLOCK = "gl_DefaultUniformBlock";
/** The two APIs round a little differently on the way to a byte. */
const TOLERANCE = 2;

export function openDrawingPage(page) {
  const entry = (name) => [`/${name}.mjs`, readFileSync(new URL(`pages/${name}.mjs`, import.meta.url))];
  return openFiles(page, Object.fromEntries(["scene", "webgl", "webgpu"].map(entry)));
}

function shapeOf(type) {
  const scalar = scalarOf(type).op === Op.TypeFloat ? "float" : isSigned(scalarOf(type)) ? "int" : "uint";
  const isMatrix = type.op === Op.TypeMatrix;
  return { scalar, columns: isMatrix ? partCount(type) : 1, rows: partCount(isMatrix ? type.args[0] : type) || 1 };
}

/** By the names that WebGL has for them. */
function leavesOf(type, name, offset) {
  if (type.op !== Op.TypeStruct && type.op !== Op.TypeArray) return [{ name, offset, ...shapeOf(type) }];
  return Array.from({ length: partCount(type) }, (_, i) =>
    type.op === Op.TypeArray
      ? leavesOf(type.args[0], `${name}[${i}]`, offset + i * decorationValue(type, Decoration.ArrayStride))
      : leavesOf(
          type.args[i],
          `${name}${name && "."}${nameOf(type, i)}`,
          offset + decorationValue(type, Decoration.Offset, i),
        ),
  ).flat();
}

function textureOf({ name, type }) {
  const [, depth, shape, texel] = /^texture_(depth_)?(\w+)(?:<(\w+)>)?$/.exec(type);
  return { name, shape, texel: depth ? "depth" : texel };
}

/** All that the pages need to know of the program. */
function describe(sources, optimize) {
  const shaders = sources.map((source, i) => ({ source, stage: ["vertex", "fragment"][i] }));
  const { ok, stages, diagnostics } = compileProgram(shaders, {
    optimize,
    output: wgsl({ flipY: true, correctDepth: true }),
  });
  if (!ok) throw new Error(diagnostics.map(({ line, message }) => `${line}: ${message}`).join("\n"));
  const globals = stages.map(({ spirv }) => readModule(spirv).globals);
  const byNumber = new Map();
  for (const [i, stage] of stages.entries()) {
    for (const each of stage.wgsl.bindings) {
      byNumber.set(each.binding, { ...each, visibility: (byNumber.get(each.binding)?.visibility ?? 0) | (1 << i) });
    }
  }
  const bindings = [...byNumber.values()];
  const loose = globals.flat().find((each) => each.op === Op.TypeStruct && nameOf(each) === LOOSE_BLOCK);
  const isAttribute = (each) => isDecorated(each, Decoration.Location) && storageOf(each.type) === StorageClass.Input;
  return {
    sources,
    stages: stages.map((stage) => stage.wgsl),
    bindings,
    uniforms: loose === undefined ? [] : leavesOf(loose, "", 0),
    blocks: bindings.filter(({ kind, name }) => kind === "uniform" && name !== LOOSE_BLOCK).map(({ name }) => name),
    textures: bindings.filter(({ kind }) => kind === "texture").map(textureOf),
    attributes: globals[0].filter(isAttribute).map((each) => ({
      name: nameOf(each),
      location: decorationValue(each, Decoration.Location),
      ...shapeOf(pointeeOf(each.type)),
    })),
  };
}

/** How many of the pixels differ, and how many colours WebGL drew. */
export async function comparePixels(page, sources, optimize = false) {
  const program = JSON.stringify(describe(sources, optimize));
  const [expected, found] = await page.evaluate(`Promise.all(
    ["webgl", "webgpu"].map(async (api) => (await import("/" + api + ".mjs")).draw(${program})))`);
  const colours = new Set();
  let differing = 0;
  for (let i = 0; i < expected.length; i += 4) {
    const pixel = expected.slice(i, i + 4);
    colours.add(pixel.join());
    if (pixel.some((value, channel) => Math.abs(value - found[i + channel]) > TOLERANCE)) differing++;
  }
  return { differing, colours: colours.size };
}
