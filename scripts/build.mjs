// Bundles the library's modules, the command and its launchers into dist/.
// usage: build.mjs [--readable]   which keeps the names, for debugging and profiling
import { createHash } from "node:crypto";
import { chmodSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { bundleCommand } from "./build/command.mjs";
import { libraryModules, moduleText, TARGET } from "./build/library.mjs";
import { buildTools } from "./build/tools.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));
const minify = !process.argv.includes("--readable");
// The CommonJS of jsonc-parser loads its files in a way that no bundler can follow.
const mainFields = ["module", "main"];
const shared = { absWorkingDir: root, bundle: true, target: TARGET, logLevel: "warning", minify, mainFields };

const modules = libraryModules(JSON.parse(readFileSync(join(root, "package.json"), "utf8")));

async function buildModule(module) {
  writeFileSync(join(root, module.file), await moduleText(root, module, minify));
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
