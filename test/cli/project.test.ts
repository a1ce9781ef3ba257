import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { main } from "../../src/tools/cli/main.ts";

function project(files) {
  const cwd = mkdtempSync(join(tmpdir(), "shadewright-project-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  const run = (line, from = ".") => {
    let text = "";
    const stream = { write: (chunk) => (text += chunk) };
    return { status: main(line.split(" "), { cwd: join(cwd, from), stdout: stream, stderr: stream }), text };
  };
  return { cwd, run };
}

const FILES = {
  "shadewright.json": `\ufeff{ // Shared by all.
    "include": ["lib"], "defines": { "A": 1, "B": "2 /* , } */" }, "target": "vulkan1.2",
    "files": { "post/**/*.glsl": { "stage": "fragment", "defines": { "B": 3 } }, "*.vert": { "defines": { "A": 7 } }, },
  }`,
  "lib/c.glsl": "#define C 4\n",
  "post/deep/a.glsl": "#version 450\n#include <c.glsl>\nout vec3 o;\nvoid main() { o = vec3(A, B, C); }\n",
  "b.vert": "#version 450\nuniform U { vec4 v[A]; };\nvoid main() { gl_Position = v[B]; }\n",
};

test("the nearest project file gives folders, macros and the target, and patterns add to it", () => {
  const { run, cwd } = project(FILES);
  expect(run("preprocess a.glsl", "post/deep").text).toContain("vec3(1, 3, 4)");
  expect(run("preprocess b.vert").text).toContain("v[7]");
  expect(run("compile post/deep/a.glsl -o a.spv --depfile a.d")).toEqual({ status: 0, text: "" });
  expect(readFileSync(join(cwd, "a.spv")).readUInt32LE(4)).toBe(0x10500);
  expect(readFileSync(join(cwd, "a.d"), "utf8")).toContain("shadewright.json");
});

test("each shader of a program has its own settings", () => {
  const { run } = project(FILES);
  expect(run("compile post/deep/a.glsl b.vert").status).toBe(0);
  expect(run("reflect post/deep/a.glsl b.vert").text).toContain('"elementCount": 7');
});

test("flags win, and --project chooses another file or none", () => {
  const { run } = project({ ...FILES, "other.json": '{ "defines": { "A": 9 } }' });
  expect(run("preprocess post/deep/a.glsl -D B=5").text).toContain("vec3(1, 5, 4)");
  expect(run("preprocess b.vert --project other.json").text).toContain("v[9]");
  expect(run("preprocess b.vert --project none").text).toContain("v[A]");
});

test.each([
  ["{", "JSON"],
  ["[]", "its content must be an object"],
  ['{ "define": {} }', "did you mean 'defines'?"],
  ['{ "include": "lib" }', "'include' must be an array of folders"],
  ['{ "files": { "*.comp": { "target": "metal" } } }', "the option 'target' must be one of"],
])("a bad project file is named: %s", (text, message) => {
  const { status, text: said } = project({ ...FILES, "shadewright.json": text }).run("check b.vert");
  expect(status).toBe(1);
  expect(said).toMatch(/^shadewright: error: shadewright\.json: /);
  expect(said).toContain(message);
});
