// Has Chromium draw each shader of two public collections with WebGL 2 and with WebGPU, as it is and minified.
// usage: compare-pictures.mjs FOLDER [NAME]...   after `npm install @paper-design/shaders gl-transitions` in FOLDER
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { compileProgram, minify } from "../dist/index.js";
import { wgsl } from "../dist/wgsl.js";
import { launchChromium, openFiles } from "../test/browser.mjs";
import { comparePixels, drawingFiles } from "../test/wgsl/pixels.mjs";

/** Of 4,096, on the edges of triangles. */
const MOST_DIFFERING = 8;

const [folder, ...wanted] = process.argv.slice(2);
const packages = join(resolve(folder), "node_modules");
const load = (path) => import(pathToFileURL(join(packages, path)));

async function paperShaders() {
  const { vertexShaderSource } = await load("@paper-design/shaders/dist/vertex-shader.js");
  const shaders = Object.entries(await load("@paper-design/shaders/dist/index.js"));
  // With any other number for these, some shader draws nothing.
  const numbers = { colorsCount: 4, pixelRatio: 1, fit: 1, scale: 0.5, stepsPerColor: 2, count: 6, size: 1, gap: 0.02 };
  const zeros = "worldWidth worldHeight offsetX offsetY imageX imageY lensCircle sizeRange"
    .split(" ")
    .map((name) => [name, 0]);
  const values = Object.fromEntries(
    [...Object.entries(numbers), ...zeros].map(([name, value]) => [`u_${name}`, [value]]),
  );
  return shaders
    .filter(([name]) => name.endsWith("FragmentShader"))
    .map(([name, source]) => ({
      name,
      sources: [vertexShaderSource, source],
      values,
    }));
}

/** In the frame that the collection's specification gives them. */
function transitions() {
  const vertex = `attribute vec2 position; varying vec2 _uv;
    void main() { gl_Position = vec4(position, 0.0, 1.0); _uv = 0.5 * (position + 1.0); }`;
  const head = `precision highp float; varying vec2 _uv; uniform sampler2D from, to; uniform float progress, ratio;
    vec4 getFromColor(vec2 uv) { return texture2D(from, uv); } vec4 getToColor(vec2 uv) { return texture2D(to, uv); }`;
  const all = JSON.parse(readFileSync(join(packages, "gl-transitions/gl-transitions.json"), "utf8"));
  return all.map(({ name, glsl, defaultParams }) => {
    const given = Object.entries({ ...defaultParams, progress: 0.37, ratio: 1 }).filter(([, value]) => value !== null);
    const values = Object.fromEntries(given.map(([key, value]) => [key, [value].flat().map(Number)]));
    return { name, sources: [vertex, `${head}\n${glsl}\nvoid main() { gl_FragColor = transition(_uv); }`], values };
  });
}

/** Each takes out of a fragment shader one more thing that no API defines. */
const UNDEFINED = {
  // A hash makes a colour of a varying's last bit.
  "rounded varyings": (text) =>
    text.replace(/\b(?:in|varying) (?:\w+p )?vec2 (\w+);/g, "$&\n#define $1 (floor($1 * 512.0 + 0.37) / 512.0)\n"),
  // Its lower bound would be above its upper one.
  "rounded varyings and the arguments of clamp in order": (text) =>
    text.replace(/clamp\(0\., 1\., (\w+)\)/g, "clamp($1, 0., 1.)"),
};

async function judge({ sources: [vertex, fragment], values }) {
  const compare = (text) =>
    comparePixels(page, { compileProgram, minify, wgsl }, [vertex, text], { values, minifies: true });
  const { inWebGpu, fromMirror, inMinifiedGlsl, colours } = await compare(fragment);
  if (colours < 2) return "draw one colour";
  if (inMinifiedGlsl > 0) return "differ once minified";
  if (inWebGpu <= MOST_DIFFERING) return "draw the same";
  if (fromMirror <= MOST_DIFFERING) return "draw the same as WebGL does with its rows reversed";
  let text = fragment;
  for (const [repair, change] of Object.entries(UNDEFINED)) {
    text = change(text);
    const repaired = await compare(text);
    if (Math.min(repaired.inWebGpu, repaired.fromMirror) <= MOST_DIFFERING) return `draw the same with ${repair}`;
  }
  return "differ";
}

const browser = await launchChromium();
const page = await browser.newPage();
await openFiles(page, drawingFiles());
for (const [title, cases] of [
  ["@paper-design/shaders", await paperShaders()],
  ["gl-transitions", transitions()],
]) {
  const chosen = cases.filter(({ name }) => wanted.length === 0 || wanted.includes(name));
  const verdicts = {};
  for (const each of chosen) {
    const verdict = await judge(each).catch(({ message }) => `fail: ${message}`);
    verdicts[verdict] ??= [];
    verdicts[verdict].push(each.name);
    if (!verdict.startsWith("draw the same")) process.exitCode = 1;
  }
  for (const [verdict, names] of Object.entries(verdicts)) {
    console.log(`${title}: ${names.length} ${verdict}${names.length < 20 ? `: ${names.join(", ")}` : ""}`);
  }
}
await browser.close();
