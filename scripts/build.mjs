// Bundles the library's modules, the command and its launchers into dist/.
// usage: build.mjs [--readable]   which keeps the names, for debugging and profiling
import { createHash } from "node:crypto";
import { chmodSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { bundleCommand } from "./build/command.mjs";
import { insideFunction } from "./build/module-text.mjs";
import { buildTools } from "./build/tools.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));
const minify = !process.argv.includes("--readable");
// The CommonJS of jsonc-parser loads its files in a way that no bundler can follow.
const mainFields = ["module", "main"];
const shared = { absWorkingDir: root, bundle: true, target: "es2022", logLevel: "warning", minify, mainFields };

/** The library's modules are the `.js` files of package.json's `exports`. Each one's types name its source. */
const modules = Object.values(JSON.parse(readFileSync(join(root, "package.json"), "utf8")).exports)
  .filter((each) => each.default?.endsWith(".js"))
  .map((each) => ({ source: each.types.replace("dist/types", "src").replace(".d.ts", ".ts"), file: each.default }));

/** Each is whole in itself, so that a page can import it by its URL. */
async function buildModule({ source, file }) {
  const { outputFiles } = await build({ ...shared, entryPoints: [source], platform: "neutral", write: false });
  const text = insideFunction(outputFiles[0].text);
  writeFileSync(join(root, file), minify ? await minifiedAgain(text) : text);
}

/** Oxc's names compress 2% better than esbuild's. */
async function minifiedAgain(text) {
  const { minifySync } = await import("oxc-minify");
  return minifySync("module.js", text, { module: true, compress: { target: shared.target } }).code;
}

async function buildCommand() {
  const { text, offsets } = await bundleCommand(shared);
  writeFileSync(join(root, "dist/cli.cjs"), text);
  const hash = createHash("sha256").update(text).digest("hex");
  // Each command has a launcher of its own, since on Windows a program is not told the name that it was called by.
  for (const dropIn of ["", "glslang", "glslc", "dxc", "slangc"]) {
    const outfile = `dist/${dropIn || "bin"}.cjs`;
    await build({
      ...shared,
      platform: "node",
      entryPoints: ["src/tools/cli/bin.ts"],
      outfile,
      banner: { js: "#!/usr/bin/env node" },
      define: {
        BUNDLE_HASH: JSON.stringify(hash),
        PART_OFFSETS: JSON.stringify(offsets),
        DROP_IN: JSON.stringify(dropIn),
      },
    });
    chmodSync(join(root, outfile), 0o755);
  }
}

mkdirSync(join(root, "dist"), { recursive: true });
try {
  await Promise.all([...modules.map(buildModule), buildCommand(), buildTools(shared)]);
} catch (error) {
  // esbuild has printed its own errors.
  if (error.errors === undefined) throw error;
  process.exitCode = 1;
}
