// The manual stays true: its links lead somewhere, and the tutorial works as it is written.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { compile } from "../../src/api/index.ts";
import { main } from "../../src/tools/cli/main.ts";
import { folderWith } from "../support.ts";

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

test("each command of the tutorial succeeds on its files", async () => {
  const text = read("docs/tutorial.md");
  const files = Object.fromEntries(
    [...text.matchAll(/```\w+\n\/\/ (\S+)\n(.*?)```/gs)].map(([, name, body]) => [name, body]),
  );
  const lines = [...text.matchAll(/^npx shadewright (.*)/gm)].map(([, line]) => line);
  expect([Object.keys(files).length, lines.length]).toEqual([4, 4]);
  const cwd = folderWith(files);
  for (const line of lines) {
    let said = "";
    const stream = { write: (chunk) => (said += chunk) };
    expect([await main(line.split(" "), { cwd, stdout: stream, stderr: stream }), said], line).toEqual([0, ""]);
  }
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
    const { diagnostics } = compile(name ? text + main : text, { language: "slang", hlsl: { specialize } });
    expect(diagnostics).toEqual([]);
  },
);

const libraryExamples = [...read("docs/slang-library.md").matchAll(/```slang\n(.*?)```/gs)].map(([, text]) => text);

test.each(libraryExamples.map((text) => [text.split("\n")[0], text]))(
  "the example of Slang's library that starts %s compiles",
  (_, text) => {
    expect(compile(text, { language: "slang" }).diagnostics).toEqual([]);
  },
);
