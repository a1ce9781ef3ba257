// Bundles the library (an ES module), the command (CommonJS, which starts sooner) and its launcher into dist/.
import { createHash } from "node:crypto";
import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));
const shared = { absWorkingDir: root, bundle: true, target: "es2022", logLevel: "warning" };
const forNode = { ...shared, platform: "node", format: "cjs" };

/** The command loads the WGSL back end from a file of its own, and only when it is asked for WGSL. */
const wgslOnDemand = {
  name: "wgsl-on-demand",
  setup({ onLoad }) {
    const forward = (name) => `export const ${name} = (...args) => require("./wgsl.cjs").${name}(...args);`;
    onLoad({ filter: /webgpu[\\/]wgsl\.ts$/ }, () => ({ contents: ["wgsl", "spirvToWgsl"].map(forward).join("\n") }));
  },
};

try {
  await Promise.all([
    build({ ...shared, entryPoints: ["src/api/index.ts"], outfile: "dist/index.js", platform: "neutral" }),
    build({ ...shared, entryPoints: ["src/api/webgpu/wgsl.ts"], outfile: "dist/wgsl.js", platform: "neutral" }),
    // Engines import these by URL, so each is small and whole in itself.
    build({
      ...shared,
      entryPoints: { twgsl: "src/api/webgpu/twgsl.ts", "webgpu-glslang": "src/api/webgpu/glslang.ts" },
      outdir: "dist",
      minify: true,
      platform: "neutral",
    }),
    // The launcher reads this as Latin-1, the quickest way. Without comments it is all ASCII.
    build({
      ...forNode,
      entryPoints: ["src/cli/main.ts"],
      outfile: "dist/cli.cjs",
      minifyWhitespace: true,
      lineLimit: 200,
      plugins: [wgslOnDemand],
      external: ["./wgsl.cjs"],
    }),
    build({ ...forNode, entryPoints: ["src/api/webgpu/wgsl.ts"], outfile: "dist/wgsl.cjs", minifyWhitespace: true }),
  ]);
  const hash = createHash("sha256")
    .update(readFileSync(join(root, "dist/cli.cjs")))
    .digest("hex");
  // Each command has a launcher of its own, since on Windows a program is not told the name that it was called by.
  for (const dropIn of ["", "glslang", "glslc"]) {
    const outfile = `dist/${dropIn || "bin"}.cjs`;
    await build({
      ...forNode,
      entryPoints: ["src/cli/bin.ts"],
      outfile,
      banner: { js: "#!/usr/bin/env node" },
      define: { BUNDLE_HASH: JSON.stringify(hash), DROP_IN: JSON.stringify(dropIn) },
    });
    chmodSync(join(root, outfile), 0o755);
  }
} catch (error) {
  // esbuild has printed its own errors.
  if (error.errors === undefined) throw error;
  process.exitCode = 1;
}
