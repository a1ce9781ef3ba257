import { spawnSync } from "node:child_process";
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { compile } from "../../src/api/index.ts";
import { main } from "../../src/tools/cli/main.ts";

const BIN = fileURLToPath(new URL("../../dist/bin.cjs", import.meta.url));
const shader = (value = "1", head = "") =>
  `#version 450\n${head}\nout vec4 color;\nvoid main() { color = vec4(${value}); }\n`;
const KERNEL = "RWBuffer<uint> b; [numthreads(1, 1, 1)] void main() { b[0] = 1; }";
const spirv = (source, defines = {}) => Buffer.from(compile(source, { stage: "fragment", defines }).spirv.buffer);

/** A folder that lasts as long as the test. */
function project(files) {
  const cwd = mkdtempSync(join(tmpdir(), "shadewright-"));
  onTestFinished(() => rmSync(cwd, { recursive: true, force: true }));
  const save = (name, text) => {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), text);
  };
  for (const [name, text] of Object.entries(files)) save(name, text);
  const said = { stdout: "", stderr: "" };
  const stream = (name, isTTY) => ({ isTTY, write: (text) => (said[name] += text) });
  const run = (line, { isTTY = false, signal = undefined } = {}) =>
    main(["compile", ...line.split(" ")], {
      cwd,
      stdout: stream("stdout", false),
      stderr: stream("stderr", isTTY),
      signal,
    });
  const outputs = () => {
    mkdirSync(join(cwd, "out"), { recursive: true });
    const names = readdirSync(join(cwd, "out"), { recursive: true, encoding: "utf8" }).sort();
    const written = names.filter((name) => statSync(join(cwd, "out", name)).isFile());
    return Object.fromEntries(
      written.map((name) => [name.replaceAll("\\", "/"), readFileSync(join(cwd, "out", name))]),
    );
  };
  return { cwd, save, said, run, outputs };
}

describe("--out-dir", () => {
  test("mirrors a folder, and leaves out what is no shader", async () => {
    const { cwd, run, outputs, said } = project({
      "s/a.frag": shader("1"),
      "s/deep/a.frag": shader("2"),
      "s/k.hlsl": KERNEL,
      "s/common.hlsl": "float f();",
      "s/common.glsl": "float f();",
      "s/.old/a.frag": "",
      "s/node_modules/a.frag": "",
      "other/b.frag": shader("3"),
    });
    symlinkSync(join(cwd, "s"), join(cwd, "s/deep/loop"), "junction");
    expect(await run("s other/b.frag s/a.frag --out-dir out")).toBe(0);
    expect(outputs()).toEqual({
      "a.frag.spv": spirv(shader("1")),
      "deep/a.frag.spv": spirv(shader("2")),
      "b.frag.spv": spirv(shader("3")),
      "k.hlsl.spv": expect.any(Buffer),
    });
    expect(said).toEqual({ stdout: "", stderr: "" });
  });

  test("compiles every combination of --permute", async () => {
    const source = shader("V * BASE * K", "#ifdef FOG\n#define K 2\n#else\n#define K 1\n#endif");
    const { run, outputs } = project({ "a.frag": source });
    expect(await run("a.frag --out-dir out -DBASE=3 --permute FOG --permute V=5,max(1,7)")).toBe(0);
    expect(outputs()).toEqual({
      "a.frag.V-5.spv": spirv(shader("15")),
      "a.frag.V-max_1_7_.spv": spirv(shader("21")),
      "a.frag.FOG.V-5.spv": spirv(shader("30")),
      "a.frag.FOG.V-max_1_7_.spv": spirv(shader("42")),
    });
  });

  test("numbers a permutation whose name would be too long", async () => {
    const { run, outputs } = project({ "a.frag": shader() });
    expect(await run(`a.frag --out-dir out --permute ${"N".repeat(250)}`)).toBe(0);
    expect(Object.keys(outputs())).toEqual(["a.frag.1.spv", "a.frag.spv"]);
  });

  test("goes on past a failure, and tells it once", async () => {
    const { run, outputs, said } = project({ "s/a.frag": shader("lost"), "s/b.frag": shader() });
    expect(await run("s --out-dir out --permute X")).toBe(2);
    expect(Object.keys(outputs())).toEqual(["b.frag.X.spv", "b.frag.spv"]);
    expect(said.stderr.match(/error: /g)).toHaveLength(1);
    expect(said.stderr).toContain("Compiled 2 of 4 shaders; 2 failed.");
  });

  test("names the permutation that failed", async () => {
    const { run, said } = project({ "a.frag": shader("V") });
    expect(await run("a.frag --out-dir out --permute V=1,lost")).toBe(2);
    expect(said.stderr).toMatch(/^In 'a.frag' with -D V=lost:\n/);
  });

  test("reports as JSON, with status 1 for a missing file", async () => {
    const { run, said } = project({ "a.frag": shader(), "b.frag": shader("lost") });
    expect(await run("gone.frag a.frag b.frag --out-dir out --json")).toBe(1);
    expect(JSON.parse(said.stdout)).toMatchObject({
      ok: false,
      shaders: [
        { path: "gone.frag", ok: false, error: expect.stringContaining("cannot read") },
        { path: "a.frag", ok: true, defines: [], output: join("out", "a.frag.spv") },
        { path: "b.frag", ok: false, diagnostics: [{ code: "undeclared" }] },
      ],
    });
  });

  test("writes WGSL, reflection and a depfile", async () => {
    const { run, outputs } = project({ "a.frag": shader("1", '#include "h.h"'), "h.h": "", "b.frag": shader() });
    expect(await run("a.frag b.frag --out-dir out --wgsl --reflect json --depfile out/all.d")).toBe(0);
    expect(String(outputs()["a.frag.wgsl"])).toContain("@fragment");
    expect(JSON.parse(String(outputs()["b.frag.json"])).entryPoints).toHaveLength(1);
    expect(String(outputs()["all.d"]).replaceAll("\\", "/")).toBe(
      "out/a.frag.wgsl: a.frag h.h\nout/a.frag.json: a.frag h.h\nout/b.frag.wgsl: b.frag\nout/b.frag.json: b.frag\n",
    );
  });

  test("shows progress on a terminal", async () => {
    vi.stubEnv("TERM", "xterm");
    onTestFinished(() => void vi.unstubAllEnvs());
    const { run, said } = project({ "a.frag": shader() });
    await run("a.frag --out-dir out --permute X", { isTTY: true });
    expect(said.stderr).toContain("[1/2]");
    expect(said.stderr.endsWith("\r\x1b[KCompiled 2 of 2 shaders.\n")).toBe(true);
  });

  test.each([
    ["x y --out-dir out", "would both be written"],
    ["x z --out-dir out", "would both be written"],
    ["x --out-dir out --permute V=1/2,1*2", "would both be written"],
    ["x --out-dir out --permute V --permute V=1", "twice"],
    ["x --out-dir out --permute 9", "NAME=A,B"],
    ["x --out-dir out --jobs 0", "--jobs must be"],
    ["x --out-dir out --target metal", "--target must be"],
    ["x --out-dir out -o a.spv", "not both"],
    ["x --out-dir out --stage none", "--stage must be"],
    ["x --out-dir y/a.frag", "cannot write"],
    ["empty --out-dir out", "has no file"],
    ["- --out-dir out", "neither"],
    ["x/a.frag --permute V", "--out-dir"],
    ["x --watch", "--out-dir"],
  ])("refuses %s", async (line, message) => {
    const files = { "x/a.frag": shader(), "y/a.frag": shader(), "z/A.frag": shader(), "empty/notes.txt": "" };
    const { run, outputs, said } = project(files);
    expect([await run(line), said.stderr, outputs()]).toEqual([1, expect.stringContaining(message), {}]);
  });

  test("never writes its depfile over a source", async () => {
    const { cwd, run } = project({ "a.frag": shader() });
    expect(await run("a.frag --out-dir out --depfile a.frag")).toBe(1);
    expect(readFileSync(join(cwd, "a.frag"), "utf8")).toBe(shader());
  });
});

describe("the built command", () => {
  const execute = (cwd, line, env = {}, flags = []) =>
    spawnSync(process.execPath, [...flags, BIN, "compile", ...line.split(" ")], {
      cwd,
      encoding: "utf8",
      env: { ...process.env, SHADEWRIGHT_NO_CACHE: "1", ...env },
    });

  test("gives the same bytes and messages in any folder, locale and number of threads", () => {
    const files = {
      "s/a.frag": shader("sin(float(N)) * f()", '#include "h.h"\n#if N % 50 == 7\n#error seven\n#endif'),
      "s/h.h": "layout(binding = 0) uniform I { float i, j; }; float f() { return i > 0. ? i : j; }",
      "s/k.hlsl": KERNEL.replace("= 1", "= N"),
    };
    const line = `s --out-dir out -O --reflect json --permute N=${[...Array(150).keys()]} --depfile out/all.d --json`;
    const [alone, together] = [project(files), project(files)];
    const first = execute(alone.cwd, `${line} --jobs 1`);
    const second = execute(together.cwd, `${line} --jobs 3`, { LC_ALL: "tr_TR.UTF-8", TZ: "Asia/Kathmandu" });
    expect([first.status, Object.keys(alone.outputs()).length]).toEqual([2, 2 * 297 + 1]);
    expect([second.status, second.stdout]).toEqual([2, first.stdout]);
    const asText = (outputs) => Object.entries(outputs).map(([name, bytes]) => `${name} ${bytes.toString("hex")}`);
    expect(asText(together.outputs())).toEqual(asText(alone.outputs()));
  });

  test("has workers that do jobs, and loads none for one shader", () => {
    const spy = `const load = require("node:module").prototype.require;
      const seen = new Set();
      require("node:module").prototype.require = function (name) { seen.add(name); return load.call(this, name); };
      process.on("worker", (worker) => worker.once("message", () => seen.add("a result")));
      process.on("exit", () => console.log([...seen].join()));`;
    const { cwd } = project({ "a.frag": shader("N", "float f(float x) { return sin(x); }"), "spy.cjs": spy });
    const spied = (line) => execute(cwd, line, {}, ["-r", "./spy.cjs"]).stdout;
    expect(spied("a.frag -DN=1")).not.toMatch(/worker_threads|child_process/);
    expect(spied(`a.frag --out-dir out -O -j 2 --permute N=${[...Array(2000).keys()]}`)).toContain("a result");
  });
});

describe("--watch", () => {
  const soon = (check) => vi.waitFor(check, { timeout: 20_000, interval: 30 });

  async function watching(files, line, use) {
    const made = project(files);
    const controller = new AbortController();
    const status = made.run(`${line} --watch`, { signal: controller.signal });
    try {
      await soon(() => expect(made.said.stderr).toContain("Watching"));
      await use(made, (name, value) => soon(() => expect(made.outputs()[name]).toEqual(spirv(shader(value)))));
    } finally {
      controller.abort();
    }
    expect(await status).toBe(0);
  }

  test("compiles only what includes a changed file, however that is saved", () => {
    const files = { "s/a.frag": shader("V", '#include "v.h"'), "s/b.frag": shader(), "lib/v.h": "#define V 1" };
    return watching(files, "s -I lib --out-dir out", async ({ cwd, save, said }, becomes) => {
      save("lib/new.h", "#define V 2");
      renameSync(join(cwd, "lib/new.h"), join(cwd, "lib/v.h"));
      await becomes("a.frag.spv", "2");
      save("s/v.h", "#define V 3");
      await becomes("a.frag.spv", "3");
      expect(said.stderr.match(/of \d/g)).toEqual(["of 2", "of 1", "of 1"]);
    });
  });

  test("takes in a new shader, and recovers when a missing header comes", () =>
    watching({ "s/a.frag": shader("V", '#include "v.h"') }, "s --out-dir out", async ({ save }, becomes) => {
      save("s/new/b.frag", shader("4"));
      await becomes("new/b.frag.spv", "4");
      save("s/v.h", "#define V 5");
      await becomes("a.frag.spv", "5");
    }));

  test("notices a header that comes under a name in another case", () =>
    watching(
      { "a.frag": shader("V", '#include "V.h"'), "out/keep": "" },
      "a.frag -o out/a.spv",
      async ({ save }, becomes) => {
        save("v.h", "#define V 7");
        await becomes("a.spv", "7");
      },
    ));

  test.each(["a.frag -o out/a.frag.spv", "a.frag --out-dir out"])(
    "restores a deleted output and depfile, with %s",
    (line) =>
      watching(
        { "a.frag": shader(), "out/keep": "" },
        `${line} --depfile out/a.d`,
        async ({ cwd, outputs }, becomes) => {
          rmSync(join(cwd, "out/a.frag.spv"));
          await becomes("a.frag.spv", "1");
          rmSync(join(cwd, "out/a.d"));
          await soon(() => expect(outputs()).toHaveProperty(["a.d"]));
        },
      ),
  );

  test("follows one shader with -o, even while it is gone", () =>
    watching({ "a.frag": shader(), "out/keep": "" }, "a.frag -o out/a.spv", async ({ cwd, save, said }, becomes) => {
      rmSync(join(cwd, "a.frag"));
      await soon(() => expect(said.stderr).toContain("cannot read"));
      save("a.frag", shader("6"));
      await becomes("a.spv", "6");
    }));
});
