// The command never loses an output, takes the wrong file or skips a shader.

import { spawnSync } from "node:child_process";
import { existsSync, lstatSync, readdirSync, readFileSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compile } from "../../src/api/index.ts";
import { toJson } from "../../src/tools/cli/commands/json.ts";
import { main } from "../../src/tools/cli/main.ts";
import { matcherFor } from "../../src/tools/project/project-file.ts";
import { folderWith, inFolder, run } from "../support.ts";

const BIN = fileURLToPath(new URL("../../dist/bin.cjs", import.meta.url));
const EMPTY = "#version 450\nvoid main() {}\n";
const posix = test.skipIf(process.platform === "win32");

/** Runs a script in which `sw` is the built command. */
function shell(cwd, script) {
  const env = { ...process.env, SHADEWRIGHT_NO_CACHE: "1", NODE: process.execPath, BIN };
  return spawnSync("sh", ["-c", `sw() { "$NODE" "$BIN" "$@"; }; ${script}`], { cwd, env, encoding: "utf8" });
}

function runIn(cwd, line) {
  const said = { stdout: "", stderr: "" };
  const stream = (name) => ({ write: (chunk) => (said[name] += Buffer.from(chunk)) });
  const status = main(line.split(" "), { cwd, stdout: stream("stdout"), stderr: stream("stderr") });
  return { status, ...said };
}

describe("outputs", () => {
  test.each([
    "compile a.comp -o a.spv --reflect a.spv",
    "compile a.comp -o a.spv --depfile ./A.spv",
    "glslang -V a.comp -o a.spv --depfile a.spv",
  ])("two with one name are refused, and nothing is written: %s", (line) => {
    const { status, stderr, written } = run(line, { "a.comp": EMPTY });
    expect([status, written]).toEqual([1, {}]);
    expect(stderr).toContain("two outputs");
  });

  test("glslc does not write one input's module over another's", () => {
    const files = { "x/a.comp": EMPTY, "y/a.comp": EMPTY.replace("{}", "{ barrier(); }") };
    const { status, written } = run("glslc -c x/a.comp y/a.comp", files);
    expect([status, written]).toEqual([1, run("glslc -c x/a.comp", files).written]);
  });

  test("a program's folder is made", () => {
    const { written } = run("compile a.vert a.frag -o build/web", { "a.vert": EMPTY, "a.frag": EMPTY });
    expect(Object.keys(written).sort()).toEqual(["a.frag.spv", "a.vert.spv"].map((name) => join("build/web", name)));
  });

  posix("a link to a missing file is written through, and a circle of links is an error", () =>
    inFolder({ "a.comp": EMPTY, "assets/keep": "" }, (cwd) => {
      symlinkSync("assets/a.spv", join(cwd, "a.spv"));
      symlinkSync("loop", join(cwd, "loop"));
      expect(runIn(cwd, "compile a.comp -o a.spv").status).toBe(0);
      expect([lstatSync(join(cwd, "a.spv")).isSymbolicLink(), existsSync(join(cwd, "assets/a.spv"))]).toEqual([
        true,
        true,
      ]);
      expect(runIn(cwd, "compile a.comp -o loop").stderr).toContain("circle");
    }),
  );

  posix.each([
    ["/dev/stdout", "{ $ ; echo last; } >>log"],
    ["/dev/stderr", "{ $ ; echo last >&2; } 2>>log"],
    ["/dev/fd/3", "{ $ ; echo last >&3; } 3>>log"],
  ])("%s adds to the file that it is redirected to", (device, script) =>
    inFolder({ "a.comp": EMPTY, log: "first\n" }, (cwd) => {
      shell(cwd, script.replace("$", `sw preprocess a.comp -o ${device}`));
      expect(readFileSync(join(cwd, "log"), "utf8")).toMatch(/^first\n#version 450.*last\n$/s);
    }),
  );

  posix("a source on standard input is not overwritten", () =>
    inFolder({ "a.comp": EMPTY }, (cwd) => {
      expect(shell(cwd, "sw compile - --stage compute -o a.comp <a.comp").stderr).toContain("would overwrite");
      expect(readFileSync(join(cwd, "a.comp"), "utf8")).toBe(EMPTY);
    }),
  );
});

describe("paths", () => {
  const INCLUDING = "#version 450\n#extension GL_GOOGLE_include_directive : require\n";

  posix.each(["preprocess", "glslang -E", "glslc -E"])(
    "'..' from a linked folder leads where the system says, in %s",
    (command) =>
      inFolder(
        { "engine/k.h": "int right;", "game/k.h": "int wrong;", "engine/sh/a.comp": `${INCLUDING}#include "../k.h"` },
        (cwd) => {
          symlinkSync("../engine/sh", join(cwd, "game/sh"));
          expect(runIn(cwd, `${command} game/sh/a.comp`).stdout).toContain("right");
        },
      ),
  );

  posix("a depfile names that file in a way that Ninja, which cuts out '..', can follow", () =>
    inFolder({ "engine/k.h": "", "game/k.h": "", "engine/sh/a.comp": `${EMPTY}#include "../k.h"` }, (cwd) => {
      symlinkSync("../engine/sh", join(cwd, "game/sh"));
      runIn(cwd, "compile game/sh/a.comp -o a.spv --depfile a.d");
      expect(readFileSync(join(cwd, "a.d"), "utf8")).toBe("a.spv: game/sh/a.comp engine/k.h\n");
    }),
  );

  posix.each([
    ["a.comp", "preprocess"],
    ["a.comp.hlsl", "glslang -E"],
    ["a.comp.hlsl", "glslc -E"],
  ])("#pragma once knows a file under any name, in %s by %s", (name, command) => {
    const includes = ["lib/k.h", "./lib/../lib/k.h", "link/k.h", "other.h", `./${name}`].map(
      (path) => `#include "${path}"\n`,
    );
    return inFolder({ "lib/k.h": "#pragma once\nint k;\n", [name]: `#pragma once\n${includes.join("")}` }, (cwd) => {
      symlinkSync("lib", join(cwd, "link"));
      symlinkSync("lib/k.h", join(cwd, "other.h"));
      expect(runIn(cwd, `${command} ${name}`).stdout.match(/int k/g)).toHaveLength(1);
    });
  });

  posix("a working folder that is gone is a plain error", () =>
    inFolder({}, (cwd) => {
      const { status, stderr } = shell(cwd, "mkdir gone && cd gone && rmdir ../gone && sw check a.comp");
      expect([status, stderr]).toEqual([1, "shadewright: error: the working folder no longer exists\n"]);
    }),
  );

  posix("standard input that does not block is read to its end", () =>
    inFolder({}, (cwd) => {
      // Node makes its standard input non-blocking when a script touches it.
      const touching = `"$NODE" -r ./touch.cjs "$BIN" preprocess -`;
      const script = `echo 'process.stdin' >touch.cjs; { echo 'int a;'; sleep 1; echo 'int b;'; } | ${touching}`;
      expect(shell(cwd, script).stdout).toMatch(/int a;\s+int b;/);
    }),
  );
});

describe("the project file", () => {
  test("keeps the spelling of a macro's number", () => {
    const project = '{ "defines": { "A": 1.0, "B": 2, "C": 1e3 }, "files": { "*": { "defines": { "D": -0.50 } } } }';
    const { stdout } = run("preprocess a.comp", { "a.comp": "A B C D", "shadewright.json": project });
    expect(stdout.replace(/\s/g, "")).toBe("1.021e3-0.50");
  });

  test("says where it is not JSON", () => {
    expect(run("check a.comp", { "a.comp": EMPTY, "shadewright.json": '{\n  "a" 1 }' }).stderr).toContain(
      "line 2, column 7",
    );
  });

  test.each([
    ["*.{comp,frag}", "sh/a.frag", "a.vert"],
    ["sh/", "sh/x/a.frag", "shh/a.frag"],
    ["/sh/*", "sh/a.frag", "x/sh/a.frag"],
    ["/a.frag", "a.frag", "x/a.frag"],
    ["sh\\*.frag", "sh/a.frag", "a.frag"],
    ["[ab].frag", "b.frag", "c.frag"],
    ["[old]/*", "[old]/a.frag", "x/a.frag"],
    ["{a,b}/*", "{a,b}/a.frag", "c/a.frag"],
    ["fx (v2)/+*", "fx (v2)/+a.frag", "fx v2/+a.frag"],
    ["*.frag", "../.x/a.frag", "a.frag/b"],
  ])("the pattern %s matches %s and not %s", (pattern, yes, no) => {
    expect([matcherFor(pattern)(yes), matcherFor(pattern)(no)]).toEqual([true, false]);
  });

  test("a pattern of names and wildcards means what docs/project.md says", () => {
    const WILDCARDS = { "**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]" };
    const meaning = (pattern) =>
      new RegExp(
        `^${(pattern.includes("/") ? pattern : `**/${pattern}`).replace(/\*\*\/?|[^\w/]/g, (part) => WILDCARDS[part] ?? `\\${part}`)}$`,
      );
    const path = (...parts) =>
      fc
        .array(fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 3 })
        .map((names) => names.map((name) => name.join("")).join("/"));
    const patterns = path("a", ".b", "(", "!", "*", "**", "?").filter((pattern) => !pattern.includes("***"));
    const agrees = (pattern, names) => names.every((name) => matcherFor(pattern)(name) === meaning(pattern).test(name));
    fc.assert(fc.property(patterns, fc.array(path("a", ".b", "(", "!"), { minLength: 10 }), agrees), {
      seed: 1,
      numRuns: 500,
    });
  });
});

describe("a folder's build", () => {
  async function build(files, line, prepare = () => {}) {
    const cwd = folderWith(files);
    prepare(cwd);
    let stderr = "";
    const io = { cwd, stdout: { write() {} }, stderr: { write: (text) => (stderr += text) } };
    const status = await main(`compile ${line}`.split(" "), io);
    return { status, stderr, outputs: existsSync(join(cwd, "out")) ? readdirSync(join(cwd, "out")).sort() : [] };
  }

  test("takes the shaders that the project file names, and not their headers", async () => {
    const pixel = "float4 PS() : SV_Target { return 1; }";
    const sections = {
      "*.hlsl": { stage: "fragment", entry: "PS" },
      "*.shader": { stage: "compute" },
      "s/**": { stage: "fragment" },
    };
    const files = {
      "shadewright.json": JSON.stringify({ files: sections }),
      "s/lit.hlsl": pixel,
      "s/variant.hlsl": '#define FOG\n#include "lit.hlsl"',
      "s/common.hlsl": "float half_of(float x) { return x / 2; }",
      "s/b.shader": EMPTY,
      "s/notes.txt": "main()",
    };
    expect(await build(files, "s --out-dir out")).toEqual({
      status: 0,
      stderr: "",
      outputs: ["b.shader.spv", "lit.hlsl.spv", "variant.hlsl.spv"],
    });
  });

  test("goes on after a file that is too large", async () => {
    const files = { "s/a.comp": EMPTY, "s/m.comp": "", "s/n.hlsl": "", "s/z.comp": EMPTY };
    const grow = (cwd) => ["s/m.comp", "s/n.hlsl"].map((name) => truncateSync(join(cwd, name), 2 ** 29));
    const { status, stderr, outputs } = await build(files, "s --out-dir out -j 1", grow);
    expect([status, stderr.match(/larger than 256 MiB/g)?.length, outputs]).toEqual([
      1,
      2,
      ["a.comp.spv", "z.comp.spv"],
    ]);
  });

  posix("reports a shader whose link is broken", async () => {
    const link = (cwd) => symlinkSync("gone", join(cwd, "s/b.comp"));
    expect(await build({ "s/a.comp": EMPTY }, "s --out-dir out", link)).toMatchObject({
      status: 1,
      outputs: ["a.comp.spv"],
    });
  });

  test("does not take what an earlier build wrote for a shader", async () => {
    const files = { "out/a.comp": EMPTY, "out/a.comp.wgsl": "earlier" };
    expect(await build(files, "out --out-dir out --wgsl")).toMatchObject({
      status: 0,
      outputs: ["a.comp", "a.comp.wgsl"],
    });
  });

  test("does not write its depfile over a module", async () => {
    const { status, outputs } = await build({ "a.comp": EMPTY }, "a.comp --out-dir out --depfile out/a.comp.spv");
    expect([status, outputs]).toEqual([1, []]);
  });
});

describe("limits", () => {
  const each = (n, line) => Array.from({ length: n }, (_, i) => line(i)).join("\n");
  const sum = (n) => ({ "a.comp": `#version 450\nvoid main() { float x = 1.0; x = x${" + x".repeat(n)}; }` });

  test("the tree's JSON lists each struct once, however often it is used", () => {
    const source = (n) => `#version 450
      struct In { float f; }; struct S { In inner[2]; ${each(n, (i) => `float m${i};`)} };
      buffer B { S s; }; void main() { ${each(n, (i) => `s.m${i} = 1.0;`)} }`;
    const [small, large] = [10, 100].map((n) => run("tree a.comp --json", { "a.comp": source(n) }).stdout);
    expect(large.length).toBeLessThan(11 * small.length);
    const { globals, structs } = JSON.parse(large).tree;
    const outer = structs[globals[0].type.members[0].type.id];
    expect([outer.name, outer.members.length]).toEqual(["S", 101]);
    expect(structs[outer.members[0].type.element.id].members).toMatchObject([{ name: "f" }]);
  });

  test("the tree of a long sum is written as JSON, and refused as indented text", () => {
    expect(run("tree a.comp --json", sum(10_000)).stdout.match(/"operator":"\+"/g)).toHaveLength(10_000);
    expect(run("tree a.comp", sum(14_000))).toMatchObject({ status: 2, stderr: expect.stringContaining("128 MiB") });
  });

  test("reflection whose text would fill the memory is refused", () => {
    const structs = each(14, (i) => `struct S${i + 1} { S${i} a; S${i} b; };`);
    const source = `#version 450\nstruct S0 { float x; }; ${structs} buffer B { S14 s; }; void main() {}`;
    expect(run("reflect a.comp", { "a.comp": source })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("128 MiB"),
    });
  });

  test("the library refuses a source that is too large, with one error", () => {
    const { diagnostics } = compile(new Uint8Array(2 ** 28 + 1), { stage: "compute" });
    expect(diagnostics.map(({ code }) => code)).toEqual(["limit"]);
  });

  test("the command's JSON is JSON.stringify's", () => {
    const agrees = (value, indent) => toJson({ value }, indent) === JSON.stringify({ value }, undefined, indent);
    fc.assert(fc.property(fc.jsonValue(), fc.constantFrom(0, 4), agrees), { seed: 1 });
  });
});
