// The large parts that the command loads only when it first calls them.
//
// Each is a module that exports only functions. For its importers, the build puts in the place of each function one that
// loads the part and passes the call on. Whatever only that module imports is loaded with it.
import { readFileSync } from "node:fs";
import { relative, resolve, sep } from "node:path";

export const ON_DEMAND = [
  // Commands
  "tools/cli/glslang/index",
  "tools/cli/glslc/index",
  "tools/cli/dispatch",
  "tools/cli/batch/index",
  "tools/cli/dxc/index",
  "tools/cli/slangc/index",
  "tools/project/project-file",
  // Front ends
  "front/glsl/index",
  "front/glsl/source",
  "front/hlsl/index",
  "front/hlsl/differentiate/index",
  "front/wgsl/index",
  // The optimizer, reflection and debug information
  "api/binaries",
  "driver/parts/verifier",
  "api/reflect",
  "driver/parts/optimizer",
  "driver/parts/reflector",
  "driver/parts/minifier",
  "middle/emit/debug/index",
  // Back ends
  "api/webgpu/wgsl",
  "api/targets/glsl",
  "api/targets/hlsl",
  "api/targets/metal",
  // Printers
  "compat/listing",
  "compat/reflection/index",
  "compat/tree",
  "spirv/disassemble",
  "tools/format/index",
  // The names of all of SPIR-V
  "spirv/names",
  // What most runs do without
  "front/hlsl/check/assembly",
  "middle/emit/intrinsics/extensions",
  "middle/emit/intrinsics/hlsl",
  "middle/emit/shared-code",
  "middle/lint/index",
].map((name) => `src/${name}.ts`);

/**
 * What every compile needs. esbuild cuts a chunk for each set of parts that share a file, and a run pays for each name
 * that crosses between chunks. So every part is made to import these, which leaves them in one chunk.
 */
const CORE = ["driver/compilation", "driver/pipeline", "driver/parts/all"].map((name) => `src/${name}.ts`);

/** An esbuild plugin. `forward(module, name)` gives the expression that stands for an exported function. */
export function forwarding(root, modules, forward) {
  return {
    name: "forwarding",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /\.ts$/ }, ({ path, resolveDir, kind }) => {
        const module = relative(root, resolve(resolveDir, path)).replaceAll(sep, "/");
        return kind !== "entry-point" && modules.includes(module)
          ? { path: module, namespace: "forwarded" }
          : undefined;
      });
      onLoad({ filter: /\.ts$/, namespace: "file" }, ({ path }) => {
        if (!modules.includes(relative(root, path).replaceAll(sep, "/"))) return undefined;
        const imports = CORE.map((each) => `import {} from ${JSON.stringify(resolve(root, each))};`);
        return { contents: readFileSync(path, "utf8") + imports.join(""), loader: "ts" };
      });
      // To import anything else of the module then fails the build.
      onLoad({ filter: /./, namespace: "forwarded" }, ({ path }) => {
        const functions = readFileSync(resolve(root, path), "utf8").matchAll(/^export function (\w+)/gm);
        const names = [...new Set([...functions].map(([, name]) => name))];
        if (names.length === 0) throw new Error(`${path} is loaded on demand, and exports no function`);
        return { contents: names.map((name) => `export const ${name} = ${forward(path, name)};`).join("\n") };
      });
    },
  };
}
