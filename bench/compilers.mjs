// The compilers that are timed. Each function gives one or, if it is not installed, the reason as a string.
//
// A compiler has `accepts(shader)`, and for each way of timing that it allows, a function that gives milliseconds:
// `warm(shaders, rounds)` those of each round, `cold(shader)` those of a process, and `firstCall(shader)` those from
// loading to the first result.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { check, compile } from "shadewright";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

// Extra certificates slow every start of Node, and have nothing to do with compiling.
const { NODE_EXTRA_CA_CERTS, ...env } = process.env;

const succeeds = ([file, ...args]) => spawnSync(file, args, { env, stdio: "ignore" }).status === 0;

function asCommand(wordsFor) {
  return (shader) => {
    const start = performance.now();
    if (!succeeds(wordsFor(shader))) throw new Error(`${shader.name} does not compile`);
    return performance.now() - start;
  };
}

/** `compiles` says whether it succeeded. A comment makes each text new, so that no cache can answer. */
function asLibrary(compiles) {
  let serial = 0;
  const accepts = (shader) => compiles({ ...shader, source: `${shader.source}\n// ${serial++}\n` });
  const warm = async (shaders, rounds) => {
    const times = [];
    while (times.length < rounds) {
      const start = performance.now();
      const results = await Promise.all(shaders.map(accepts));
      times.push(performance.now() - start);
      if (!results.every(Boolean)) throw new Error("a shader does not compile");
    }
    return times;
  };
  return { accepts, warm };
}

function glslangFlags({ path, language, entry }, { scratch, optimizes }) {
  const reading = language === "hlsl" ? ["-D", "-e", entry] : [];
  return ["-V", ...reading, ...(optimizes ? ["-Os"] : []), path, "-o", join(scratch, "out.spv")];
}

const FIRST_CALL = `const [, module, path, stage] = process.argv, source = fs.readFileSync(path, "utf8");
const start = performance.now();
import(module).then(({ compile }) => console.log(compile(source, { stage }).ok ? performance.now() - start : NaN));`;

export function shadewright(settings) {
  const optionsFor = { glsl: { optimize: settings.optimizes }, hlsl: { optimize: "none" } };
  const library = new URL("../dist/glsl.js", import.meta.url).href;
  return {
    name: "Shadewright",
    // Tint only checks WGSL when a module is made.
    ...asLibrary(({ source, language, stage, entry }) =>
      language === "wgsl"
        ? check(source, { language }).ok
        : compile(source, { language, stage, entry, ...optionsFor[language] }).ok,
    ),
    cold: asCommand((shader) => [process.execPath, here("../dist/glslang.cjs"), ...glslangFlags(shader, settings)]),
    firstCall: ({ path, stage }) =>
      Number(execFileSync(process.execPath, ["-e", FIRST_CALL, library, path, stage], { env })),
  };
}

const GLSLANG_STAGES = { vertex: 0, fragment: 4, compute: 5 };

export function glslang(settings) {
  const executable = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, "glslang"))
    .find(existsSync);
  if (executable === undefined) return "glslang is not on the PATH";
  const words = (shader) => [executable, ...glslangFlags(shader, settings)];
  const cold = asCommand(words);
  const compiler = { name: "glslang", accepts: (shader) => succeeds(words(shader)), cold, firstCall: cold };
  if (settings.way !== "warm") return compiler;

  const [headers, libraries] = ["include", "lib"].map((folder) => join(realpathSync(executable), "../..", folder));
  const driver = join(settings.scratch, "native");
  const linking = [`-L${libraries}`, `-Wl,-rpath,${libraries}`, "-lglslang", "-lglslang-default-resource-limits"];
  if (!succeeds(["cc", "-O2", `-I${headers}`, here("native.c"), "-o", driver, ...linking]))
    return "glslang as a library needs cc, and its headers and library beside its command";
  const warm = (shaders, rounds) => {
    const { language, entry } = shaders[0];
    const files = shaders.flatMap(({ stage, path }) => [GLSLANG_STAGES[stage], path]);
    const args = [rounds, settings.optimizes ? 1 : 0, language === "hlsl" ? entry : "", ...files].map(String);
    return execFileSync(driver, args, { encoding: "utf8" }).trim().split("\n").map(Number);
  };
  return { ...compiler, warm };
}

export function glslangInWebAssembly({ scratch }) {
  // See wasm-command.cjs.
  globalThis.fetch = undefined;
  const module = createRequire(import.meta.url)("@webgpu/glslang")();
  const command = [process.execPath, here("wasm-command.cjs")];
  const words = ({ path, stage }) => [...command, stage, path, join(scratch, "out.spv")];
  return {
    name: "@webgpu/glslang",
    warm: asLibrary(({ source, stage }) => module.compileGLSL(source, stage, false)).warm,
    accepts: (shader) => succeeds(words(shader)),
    cold: asCommand(words),
  };
}

const SLANG_STAGES = { vertex: 1, fragment: 5, compute: 6 };

export async function slang() {
  const path = process.env.SHADEWRIGHT_SLANG_WASM;
  if (!path) return "SHADEWRIGHT_SLANG_WASM does not name the slang-wasm.js of a release of Slang";
  const module = await (await import(pathToFileURL(path).href)).default();
  const target = module.getCompileTargets().find(({ name }) => name === "SPIRV").value;
  const shared = module.createGlobalSession();
  const compiles = ({ source, stage, entry }) => {
    const session = shared.createSession(target);
    const file = session.loadModuleFromSource(source, "shader", "/shader.slang");
    const entryPoint = file?.findAndCheckEntryPoint(entry, SLANG_STAGES[stage]);
    const code = entryPoint && session.createCompositeComponentType([file, entryPoint])?.link()?.getTargetCodeBlob(0);
    session.delete();
    return Boolean(code);
  };
  return { name: "Slang", ...asLibrary(compiles) };
}

export async function tint() {
  const dawn = await import("webgpu").catch(() => undefined);
  // Dawn stops once this is collected.
  globalThis.gpu = dawn?.create(["backend=null"]);
  const device = await (await globalThis.gpu?.requestAdapter())?.requestDevice();
  if (device === undefined) return "the package webgpu, which has Tint, does not run here";
  const checks = async ({ source }) => {
    device.pushErrorScope("validation");
    device.createShaderModule({ code: source });
    return (await device.popErrorScope()) === null;
  };
  return { name: "Tint", ...asLibrary(checks) };
}
