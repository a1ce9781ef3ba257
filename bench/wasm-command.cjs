// @webgpu/glslang as a command, to time its cold start. usage: wasm-command.cjs STAGE SOURCE OUTPUT
const { readFileSync, writeFileSync } = require("node:fs");

// Where there is a `fetch`, the package tries to fetch its WebAssembly from a file's path.
globalThis.fetch = undefined;
const [stage, source, output] = process.argv.slice(2);
const glslang = require("@webgpu/glslang")();
writeFileSync(output, glslang.compileGLSL(readFileSync(source, "utf8"), stage, false));
