// The manual stays true: its links lead somewhere, and its commands and examples work as they are written.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build, transformSync } from "esbuild";
import * as library from "shadewright";
import { esbuild as plugin } from "shadewright/plugin";
import { expect, test } from "vitest";
import { main } from "../../src/tools/cli/main.ts";
import { folderWith } from "../support.ts";
import { GLSL, HLSL, NAMED_FILES, STAGE_SOURCES, spirv, WGSL } from "./manual-files.ts";

const root = fileURLToPath(new URL("../..", import.meta.url));
const read = (page) => readFileSync(join(root, page), "utf8");
const pages = [".", "docs"].flatMap((folder) =>
  readdirSync(join(root, folder)).flatMap((name) => (name.endsWith(".md") ? join(folder, name) : [])),
);
const prose = (page) => read(page).replace(/```.*?```/gs, "");
const anchorsOf = (page) =>
  [...prose(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w\- ]/g, "")
      .replaceAll(" ", "-"),
  );

test.each(pages)("the links of %s lead somewhere", (page) => {
  const links = [
    ...prose(page)
      .replace(/`[^`\n]*`/g, "")
      .matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g),
  ];
  const broken = links.filter(([, path, anchor]) => {
    const target = path === "" ? page : join(dirname(page), path);
    return !existsSync(join(root, target)) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test("the README's index has every page", () => {
  const listed = [...read("README.md").matchAll(/^\| \[(\S+\.md)\]/gm)].map(([, page]) => page);
  expect(listed.sort()).toEqual(pages.filter((page) => page !== "README.md").sort());
});

const blocksOf = (page, languages) =>
  [...read(page).matchAll(/^```(\w*)\n(.*?)^```/gms)].flatMap(([, name, text]) => (languages.test(name) ? text : []));

/** The files that a page shows, each under a comment with its name. */
const filesOf = (page) =>
  Object.fromEntries(
    blocksOf(page, /./).flatMap((text) => {
      const [, name, body] = /^\/\/ (\S+\.\w+)\n(.*)/s.exec(text) ?? [];
      return name ? [[name, body]] : [];
    }),
  );

const commandsOf = (page) =>
  blocksOf(page, /^sh$/).flatMap((text) =>
    [...text.matchAll(/(?<=^(?:npm ci && )?(?:npx )?shadewright )[^#\n]+/gm)].map(([line]) => line.trim()),
  );

test.each(pages.filter((page) => commandsOf(page).length > 0))("each command of %s succeeds", async (page) => {
  // A tutorial shows all that it needs.
  const cwd = folderWith({ ...(page.includes("tutorial") ? {} : NAMED_FILES), ...filesOf(page) });
  for (const line of commandsOf(page)) {
    let said = "";
    const io = { cwd, stdout: { write() {} }, stderr: { write: (chunk) => (said += chunk) } };
    const status = await main(line.split(/ +/), io);
    // glslang names its file.
    expect.soft([status, said.replace(/^\S+\n$/, "")], line).toEqual([0, ""]);
  }
});

const OPERATION = /\b(compile|compileProgram|check|reflect|optimize)\(/;
const SOURCES = { "docs/hlsl.md": HLSL, "docs/reflection.md": HLSL, "docs/wgsl-source.md": WGSL };
const apiExamples = pages
  .filter((page) => /^(README|docs\/(?!architecture))/.test(page))
  .flatMap((page) => blocksOf(page, /^[jt]s$/).flatMap((text) => (OPERATION.test(text) ? [[page, text]] : [])));

test.each(apiExamples)("example %# of the library, in %s, runs and its shader compiles", async (page, text) => {
  const results = [];
  const watched = (module) =>
    Object.fromEntries(
      Object.entries(module).map(([name, call]) => [
        name,
        OPERATION.test(`${name}(`) ? (...args) => results[results.push(call(...args)) - 1] : call,
      ]),
    );
  const modules = {};
  for (const [, name] of text.matchAll(/from "(.*)"/g)) modules[name] = watched(await import(name));
  const takesText = (code) => expect(code).toMatch(/\S/);
  // What the page around an example has.
  const scope = {
    ...watched(library),
    ...STAGE_SOURCES,
    source: SOURCES[page] ?? GLSL,
    spirv,
    shader: {},
    device: { createShaderModule: ({ code }) => takesText(code) },
    gl: { shaderSource: (_, code) => takesText(code) },
    console: { log() {}, error() {} },
    require: (name) => modules[name],
  };
  const { code } = transformSync(text, { loader: "ts", format: "cjs" });
  new Function(...Object.keys(scope), `{ ${code} }`)(...Object.values(scope));
  expect(results).not.toEqual([]);
  expect(results.flatMap(({ diagnostics = [] }) => diagnostics)).toEqual([]);
});

test("the web tutorial's modules bundle, and its drawing fills the uniforms", async () => {
  const folder = folderWith(filesOf("docs/tutorial-web.md"));
  const contents = 'export * from "./main.ts"; export * from "./fallback.ts";';
  const options = { bundle: true, write: false, format: "iife", globalName: "page", plugins: [plugin()] };
  const { outputFiles } = await build({ ...options, absWorkingDir: folder, stdin: { contents, resolveDir: folder } });
  const page = new Function("GPUBufferUsage", `${outputFiles[0].text}; return page;`)({});
  expect(page.fragmentSource).toMatch(/^#version 300 es/);

  const written = [];
  const queue = {
    writeBuffer: (_buffer, _offset, data) => written.push(...new Float32Array(data.buffer ?? data, 0, 3)),
  };
  const anything = (own) => new Proxy(own, { get: (_, name) => own[name] ?? (() => anything({})) });
  page.draw(anything({ queue }), anything({}), "rgba8unorm");
  expect(written).toEqual([1, 0.6, 0.2].map(Math.fround));
});

const slangExamples = [...read("docs/slang.md").matchAll(/```slang\n(.*?)```/gs)].map(([, text]) => text);

test.each(slangExamples.map((text) => [text.split("\n")[0], text]))(
  "the example of Slang that starts %s compiles",
  (_, text) => {
    // An example without an entry point has its last function called.
    const [, name, parameters] = [...text.matchAll(/^float (\w+)\((.*?)\)/gm)].at(-1) ?? [];
    const main = `RWBuffer<float> given; [shader("compute")] [numthreads(1, 1, 1)]
    void main() { given[0] = ${name}(${parameters ? "given[1]" : ""}); }`;
    const specialize = text.includes("extern") ? { RADIUS: 3, F: "Tent" } : undefined;
    const { diagnostics } = library.compile(name ? text + main : text, { language: "slang", hlsl: { specialize } });
    expect(diagnostics).toEqual([]);
  },
);

const libraryExamples = [...read("docs/slang-library.md").matchAll(/```slang\n(.*?)```/gs)].map(([, text]) => text);

test.each(libraryExamples.map((text) => [text.split("\n")[0], text]))(
  "the example of Slang's library that starts %s compiles",
  (_, text) => {
    expect(library.compile(text, { language: "slang" }).diagnostics).toEqual([]);
  },
);
