import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { inFolder, testWithTools } from "../support.ts";

const root = fileURLToPath(new URL("../../", import.meta.url));
const { bin } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const env = { ...process.env, SHADEWRIGHT_NO_CACHE: "1" };
const execute = (program, args, cwd) => execFileSync(program, args, { cwd, env, encoding: "utf8" });

test.skipIf(process.platform === "win32").each([
  ["glslang", "shadewright", /^Glslang Version/],
  ["glslangValidator", "shadewright", /^Glslang Version/],
  ["glslc", "shadewright", /^shaderc/],
  ["glslangValidator", "shadewright-glslang", /^Glslang Version/],
  ["any-name", "shadewright-glslang", /^Glslang Version/],
  ["any-name", "shadewright-glslc", /^shaderc/],
  ["dxc", "shadewright", /^dxc/],
  ["slangc", "shadewright", /^slangc/],
  ["any-name", "shadewright-dxc", /^dxc/],
  ["any-name", "shadewright-slangc", /^slangc/],
  ["any-name", "shadewright", /^shadewright/],
])("a link named %s to %s is the right compiler", (name, command, version) => {
  inFolder({}, (folder) => {
    symlinkSync(join(root, bin[command]), join(folder, name));
    expect(execute(join(folder, name), ["--version"], folder)).toMatch(version);
  });
});

testWithTools(["cmake", "ninja"], "CMake and Ninja rebuild exactly the shaders that include a changed file", () => {
  inFolder({}, (folder) => {
    const [source, build] = [join(folder, "my game"), join(folder, "build dir")];
    cpSync(join(root, "examples/cmake"), source, { recursive: true });
    mkdirSync(build);
    const compilers = [
      `-DVulkan_GLSLC_EXECUTABLE=${join(root, bin["shadewright-glslc"])}`,
      `-DVulkan_GLSLANG_VALIDATOR_EXECUTABLE=${join(root, bin["shadewright-glslang"])}`,
      `-DVulkan_dxc_EXECUTABLE=${join(root, bin["shadewright-dxc"])}`,
      `-DSLANGC_EXECUTABLE=${join(root, bin["shadewright-slangc"])}`,
    ];
    execute("cmake", ["-G", "Ninja", source, ...compilers], build);
    const rebuilt = () => [...execute("ninja", [], build).matchAll(/Generating (.*)/g)].map(([, name]) => name).sort();
    const touch = (name) => {
      // A coarse clock could give the file the very time of an output.
      const newest = Math.max(...readdirSync(build).map((each) => statSync(join(build, each)).mtimeMs));
      const time = new Date(Math.max(Date.now(), newest + 10));
      utimesSync(join(source, "shaders", name), time, time);
    };

    expect(rebuilt()).toEqual([
      "expose.spv",
      "flat.frag.h",
      "lit.frag.spv",
      "shade.comp.h",
      "tone.spv",
      "triangle.vert.spv",
    ]);
    expect(readFileSync(join(build, "lit.frag.spv")).readUInt32LE(0)).toBe(0x07230203);
    expect(readFileSync(join(build, "flat.frag.h"), "utf8")).toContain("const uint32_t flat_frag[] = {");
    expect(rebuilt()).toEqual([]);
    touch("common code/light.glsl");
    expect(rebuilt()).toEqual(["lit.frag.spv", "shade.comp.h"]);
    touch("common code/tone.hlsli");
    expect(rebuilt()).toEqual(["expose.spv", "tone.spv"]);
    touch("common code/palette.glsl");
    expect(rebuilt()).toEqual(["flat.frag.h", "lit.frag.spv", "shade.comp.h"]);
    expect(rebuilt()).toEqual([]);
  });
});
