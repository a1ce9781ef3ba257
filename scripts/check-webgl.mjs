// Translates the shaders of the `webgl` suite to GLSL ES 3.00, plain and optimized, and has Chromium link each pair.
// usage: node scripts/check-webgl.mjs   (after a build)
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { compileProgram } from "../dist/index.js";
import { glsl } from "../dist/to-glsl.js";
import { launchChromium } from "../test/browser.mjs";

const INPUTS = fileURLToPath(new URL("../../shared/conformance/sets/engines/inputs", import.meta.url));

/** A vertex shader is numbered right before its fragment shader. Some fragment shaders have none. */
function programsIn(folder) {
  const numberOf = (name) => Number(/\d+(?=\.\w+$)/.exec(name));
  const names = readdirSync(join(INPUTS, folder));
  const vertexOf = (name) => names.filter((each) => each.endsWith(".vert") && numberOf(each) === numberOf(name) - 1);
  return names
    .filter((name) => name.endsWith(".frag"))
    .map((name) => [...vertexOf(name), name].map((each) => join(folder, each)));
}

/** With a vertex shader that declares the fragment shader's inputs, if there is no other. */
function sourcesOf(stages) {
  const codes = stages.map((stage) => stage.glsl.code);
  const outputs = (codes[0].match(/^(\w+ )*in .*;$/gm) ?? []).map((line) => line.replace(/\bin /, "out "));
  return codes.length === 2
    ? codes
    : [`#version 300 es\n${outputs.join("\n")}\nvoid main() { gl_Position = vec4(0); }`, ...codes];
}

/** Runs in the page. Gives WebGL's complaint, if it has one. */
function link(sources) {
  globalThis.gl ??= new OffscreenCanvas(1, 1).getContext("webgl2");
  const program = gl.createProgram();
  const logs = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].map((kind, i) => {
    const shader = gl.createShader(kind);
    gl.shaderSource(shader, sources[i]);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return gl.getShaderInfoLog(shader);
  });
  gl.linkProgram(program);
  return gl.getProgramParameter(program, gl.LINK_STATUS) ? "" : logs.join("") + gl.getProgramInfoLog(program);
}

const browser = await launchChromium();
const page = await browser.newPage();
const programs = ["three", "paper"].flatMap(programsIn);
let wrong = 0;
for (const paths of programs) {
  const shaders = paths.map((path) => ({ path, source: readFileSync(join(INPUTS, path)) }));
  for (const optimize of [false, true]) {
    const { ok, stages, diagnostics } = compileProgram(shaders, { optimize, output: glsl({ version: "300es" }) });
    const complaint = ok ? await page.evaluate(link, sourcesOf(stages)) : diagnostics.at(-1).message;
    if (complaint === "") continue;
    wrong++;
    console.log(`${paths.at(-1)}${optimize ? ", optimized" : ""}: ${complaint.split("\n")[0]}`);
  }
}
await browser.close();
console.log(
  `${new Set(programs.flat()).size} shaders, plain and optimized: ${2 * programs.length - wrong} programs link, ${wrong} do not`,
);
process.exitCode = wrong > 0 ? 1 : 0;
