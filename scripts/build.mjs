// Bundles the library's modules, the command and its launchers into dist/.
// usage: build.mjs [--readable]   which keeps the names, for debugging and profiling
import { createHash } from "node:crypto";
import { chmodSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { bundleCommand } from "./build/command.mjs";
import { insideFunction } from "./build/module-text.mjs";
import { privateNames } from "./build/private-names.mjs";
import { leavingOut } from "./build/replace.mjs";
import { buildTools } from "./build/tools.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));
const minify = !process.argv.includes("--readable");
const shared = { absWorkingDir: root, bundle: true, target: "es2022", logLevel: "warning", minify };

const mangleProps = minify ? privateNames(join(root, "src")) : undefined;

/** The library has no option that asks for this. */
const DEBUG_INFO = ["src/middle/emit/debug/index.ts"];

/** Each is whole in itself, so that a page can import it by its URL. */
async function buildModule(name, entryPoint, leftOut = []) {
  const plugins = [leavingOut(root, leftOut)];
  const { outputFiles } = await build({
    ...shared,
    entryPoints: [entryPoint],
    platform: "neutral",
    mangleProps,
    plugins,
    write: false,
  });
  const text = insideFunction(outputFiles[0].text);
  writeFileSync(join(root, `dist/${name}.js`), minify ? await minifiedAgain(text) : text);
}

/** Oxc's names compress 2% better than esbuild's. */
async function minifiedAgain(text) {
  const { minifySync } = await import("oxc-minify");
  return minifySync("module.js", text, { module: true, compress: { target: shared.target } }).code;
}

async function buildCommand() {
  const text = await bundleCommand(shared);
  writeFileSync(join(root, "dist/cli.cjs"), text);
  const hash = createHash("sha256").update(text).digest("hex");
  // Each command has a launcher of its own, since on Windows a program is not told the name that it was called by.
  for (const dropIn of ["", "glslang", "glslc"]) {
    const outfile = `dist/${dropIn || "bin"}.cjs`;
    await build({
      ...shared,
      platform: "node",
      entryPoints: ["src/tools/cli/bin.ts"],
      outfile,
      banner: { js: "#!/usr/bin/env node" },
      define: { BUNDLE_HASH: JSON.stringify(hash), DROP_IN: JSON.stringify(dropIn) },
    });
    chmodSync(join(root, outfile), 0o755);
  }
}

mkdirSync(join(root, "dist"), { recursive: true });
try {
  await Promise.all([
    buildModule("index", "src/api/index.ts", DEBUG_INFO),
    buildModule("glsl", "src/api/glsl.ts", DEBUG_INFO),
    buildModule("wgsl", "src/api/webgpu/wgsl.ts"),
    buildModule("twgsl", "src/api/webgpu/twgsl.ts"),
    buildModule("webgpu-glslang", "src/api/webgpu/glslang.ts"),
    buildCommand(),
    buildTools(shared),
  ]);
} catch (error) {
  // esbuild has printed its own errors.
  if (error.errors === undefined) throw error;
  process.exitCode = 1;
}
