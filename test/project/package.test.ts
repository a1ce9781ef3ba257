import { execFileSync, execSync, spawnSync } from "node:child_process";
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { describePlugin } from "../plugin/bundlers.ts";
import { describePrograms } from "../plugin/programs.ts";
import { describeTextImports } from "../plugin/text.ts";

const SHADER = "#version 450\nlayout(location = 0) out vec4 color;\nvoid main() { color = vec4(1); }\n";
const MAGIC = 0x07230203;

const root = fileURLToPath(new URL("../..", import.meta.url));
const cwd = mkdtempSync(join(tmpdir(), "shadewright-package-"));
const node = (args, env = {}) =>
  execFileSync(process.execPath, args, { cwd, encoding: "utf8", env: { ...process.env, ...env } });

beforeAll(() => {
  execSync(`npm pack --pack-destination "${cwd}"`, { cwd: root, stdio: "pipe" });
  const [tarball] = readdirSync(cwd);
  writeFileSync(join(cwd, "package.json"), '{ "type": "module" }');
  writeFileSync(join(cwd, "a.frag"), SHADER);
  execSync(`npm install --offline --no-audit ./${tarball}`, { cwd, stdio: "pipe" });
}, 180_000);

afterAll(() => rmSync(cwd, { recursive: true, force: true }));

describe("the packed package, installed in an empty folder", () => {
  test("brings no other package", () => {
    expect(readdirSync(join(cwd, "node_modules")).filter((name) => !name.startsWith("."))).toEqual(["shadewright"]);
  });

  test("has a command that compiles", () => {
    const env = { ...process.env, SHADEWRIGHT_NO_CACHE: "1" };
    execSync(`${join("node_modules", ".bin", "shadewright")} compile a.frag -o a.spv`, { cwd, env });
    expect(readFileSync(join(cwd, "a.spv")).readUInt32LE(0)).toBe(MAGIC);
  });

  test("has a library that compiles, and no more than its public functions", () => {
    const program = `import * as library from "shadewright"; import { main } from "shadewright/cli";
      const { spirv } = library.compile(${JSON.stringify(SHADER)}, { stage: "fragment" });
      console.log(spirv[0], typeof main, ...Object.keys(library));`;
    expect(node(["--input-type=module", "-e", program])).toBe(
      `${MAGIC} function check compile compileProgram disassemble minify optimize preprocess reflect walk\n`,
    );
  });

  test("has WGSL, in the command and in three modules", () => {
    const program = `import { compile } from "shadewright"; import { wgsl } from "shadewright/wgsl";
      import glslang from "shadewright/webgpu-glslang"; import { convertSpirV2WGSL } from "shadewright/twgsl";
      const source = ${JSON.stringify(SHADER)};
      process.stdout.write(compile(source, { stage: "fragment", output: wgsl() }).wgsl.code);
      process.stdout.write(convertSpirV2WGSL(glslang().compileGLSL(source, "fragment")));`;
    const args = ["node_modules/shadewright/dist/bin.cjs", "compile", "a.frag", "--wgsl", "-o", "-"];
    const code = node(args, { SHADEWRIGHT_NO_CACHE: "1" });
    expect(code).toContain("@fragment");
    expect(node(["--input-type=module", "-e", program])).toBe(code + code);
  });

  test("has types that need neither Node's nor the DOM's", () => {
    const program = `import { compile, check, walk, type Tree } from "shadewright";
      const result = compile("", { stage: "fragment" });
      export const length: number = result.ok ? result.spirv.length : result.diagnostics[0].line;
      walk(check("", { path: "a.frag" }).tree, (node: Tree.Node) => node.kind === "call" && node.name);
      import { wgsl } from "shadewright/wgsl";
      import glslang from "shadewright/webgpu-glslang";
      import twgsl from "shadewright/twgsl";
      const translated = compile("", { stage: "fragment", output: wgsl() });
      export const code: string = translated.ok ? translated.wgsl.code : "";
      twgsl().convertSpirV2WGSL((await glslang()).compileGLSL("", "vertex", false));
      // @ts-expect-error
      compile("", { stage: "pixel" });`;
    writeFileSync(join(cwd, "use.ts"), program);
    const args = ["--noEmit", "--strict", "--module", "nodenext", "--lib", "es2022", "use.ts"];
    const { status, stdout } = spawnSync(process.execPath, [join(root, "node_modules/typescript/bin/tsc"), ...args], {
      cwd,
    });
    expect([status, String(stdout)]).toEqual([0, ""]);
  });
});

describePlugin(cwd);
describeTextImports(cwd);
describePrograms(cwd);

describe("the code cache", () => {
  const listing = (home, env = {}) =>
    node(["node_modules/shadewright/dist/bin.cjs", "glslang", "--quiet", "-H", "a.frag"], {
      XDG_CACHE_HOME: home,
      ...env,
    });
  const entriesIn = (home) => readdirSync(join(home, "shadewright")).map((name) => join(home, "shadewright", name));

  test("is one file for one kind of work, which settles after a few runs", () => {
    const home = join(cwd, "settles");
    const outputs = new Set(Array.from({ length: 6 }, () => listing(home)));
    const before = readFileSync(entriesIn(home)[0]);
    outputs.add(listing(home));
    expect([...outputs]).toEqual([expect.stringContaining("EntryPoint Fragment")]);
    expect(entriesIn(home)).toHaveLength(1);
    expect(readFileSync(entriesIn(home)[0]).equals(before)).toBe(true);
  });

  /** Whole, but with another hash and with bytecode that would crash. */
  function fromAnotherBuild(bytes) {
    const half = bytes
      .subarray(0, bytes.length / 2)
      .fill("0", 0, 8)
      .fill(0xa5, 2000, 60_000);
    return Buffer.concat([half, half]);
  }

  test.each([
    ["overwritten in part", (bytes) => bytes.fill(0xa5, 2000, 60_000)],
    ["wrong about its parts", (bytes) => bytes.fill(1, 129, 200)],
    ["cut short", (bytes) => bytes.subarray(0, 5000)],
    ["empty", () => ""],
    ["stale", fromAnotherBuild],
  ])("changes nothing when it is %s", (name, damage) => {
    const home = join(cwd, name);
    const expected = listing(home);
    // The first run notes the parts that it needs, and the second stores their bytecode.
    listing(home);
    const [entry] = entriesIn(home);
    writeFileSync(entry, damage(readFileSync(entry)));
    expect(listing(home)).toBe(expected);
  });

  test("serves a run that needs a part which it lacks", () => {
    const [home, bin] = [join(cwd, "lacking"), "node_modules/shadewright/dist/bin.cjs"];
    for (let i = 0; i < 6; i++) node([bin, "glslang", "--quiet", "-V", "a.frag"], { XDG_CACHE_HOME: home });
    expect(listing(home)).toBe(listing(home, { SHADEWRIGHT_NO_CACHE: "1" }));
    expect(entriesIn(home)).toHaveLength(1);
  });

  test("changes nothing when it is read-only", () => {
    const home = join(cwd, "read-only");
    const expected = listing(home);
    chmodSync(entriesIn(home)[0], 0o400);
    chmodSync(join(home, "shadewright"), 0o500);
    try {
      expect(listing(home)).toBe(expected);
    } finally {
      chmodSync(join(home, "shadewright"), 0o700);
    }
  });

  test("is done without when it cannot be made, or is turned off", () => {
    expect(listing(join(cwd, "a.frag"))).toBe(listing(join(cwd, "off"), { SHADEWRIGHT_NO_CACHE: "1" }));
    expect(existsSync(join(cwd, "off"))).toBe(false);
  });

  test.skipIf(process.platform === "win32")("is not kept in a folder that others can write to", () => {
    const home = join(cwd, "open");
    mkdirSync(join(home, "shadewright"), { recursive: true });
    chmodSync(join(home, "shadewright"), 0o777);
    listing(home);
    expect(entriesIn(home)).toEqual([]);
  });
});
