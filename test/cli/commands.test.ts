import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { compile } from "../../src/api/index.ts";
import { stringLiterals } from "../../src/compat/embedding.ts";
import { main } from "../../src/tools/cli/main.ts";
import { inFolder, run } from "../support.ts";

const GOOD = "#version 450\nout vec4 color;\nvoid main() { color = vec4(1); }\n";
const BAD = "#version 450\nvoid main() {\n\tint a = lost;\n}\n";
const including = (name) => GOOD.replace("\n", `\n#include ${name}\n`);
const SPIRV = Buffer.from(compile(GOOD, { stage: "fragment" }).spirv.buffer);

/** Runs the command with both streams on a terminal, and gives all that it printed. */
function onTerminal(args, cwd) {
  let text = "";
  const terminal = { isTTY: true, write: (chunk) => (text += chunk) };
  main(args, { cwd, stdout: terminal, stderr: terminal });
  return text;
}

beforeEach(() => {
  for (const name of ["NO_COLOR", "FORCE_COLOR", "TERM"]) vi.stubEnv(name, "");
});
afterEach(() => vi.unstubAllEnvs());

describe("compile", () => {
  test("writes what the library gives, and prints nothing", () => {
    expect(run("compile src/a.frag", { "src/a.frag": GOOD })).toMatchObject({
      status: 0,
      stdout: "",
      stderr: "",
      written: { "a.frag.spv": SPIRV },
    });
  });

  test("reads standard input and writes standard output", () => {
    expect(run("compile - --stage frag -o -", {}, GOOD).output).toEqual(SPIRV);
  });

  test("seeks includes beside the file and then in -I, and lists them in a depfile", () => {
    const files = {
      "my shaders/a.frag": including('"sub\\one.h"'),
      "my shaders/sub/one.h": '#include "two.h"\n#include <two.h>\n#if N != 2 || !ON\n#error\n#endif',
      "my shaders/sub/two.h": "",
      "lib$/two.h": "",
    };
    const { written } = run(
      ["compile", "my shaders/a.frag", "-Ilib$", "-DN=2", "-D", "ON", "-o", "a.spv", "--depfile", "a.d"],
      files,
    );
    expect(String(written["a.d"])).toBe(
      "a.spv: my\\ shaders/a.frag my\\ shaders/sub/one.h my\\ shaders/sub/two.h lib$$/two.h\n",
    );
  });

  test("leaves an older output alone after an error", () => {
    const { status, written } = run("compile a.frag -o a.spv", { "a.frag": BAD, "a.spv": "old" });
    expect([status, written]).toEqual([2, {}]);
  });

  test("writes all of its outputs or none", () => {
    const { status, written } = run("compile a.frag -o a.spv --depfile none/a.d", { "a.frag": GOOD });
    expect([status, written]).toEqual([1, {}]);
  });

  test.each(["-o ./a.frag", "-o a.h", "-o a.spv --depfile a.frag"])(
    "refuses %s, which would overwrite an input",
    (flags) => {
      const { status, stderr, written } = run(`compile a.frag ${flags}`, { "a.frag": including('"a.h"'), "a.h": "" });
      expect([status, stderr, written]).toEqual([1, expect.stringContaining("would overwrite the input"), {}]);
    },
  );

  test.skipIf(process.platform === "win32")("sees through symbolic links", () => {
    inFolder({ "a.frag": GOOD, "real.spv": "" }, (cwd) => {
      symlinkSync("a.frag", join(cwd, "source"));
      symlinkSync("real.spv", join(cwd, "link"));
      expect(onTerminal(["compile", "a.frag", "-o", "source"], cwd)).toContain("would overwrite");
      onTerminal(["compile", "a.frag", "-o", "link"], cwd);
      expect(readFileSync(join(cwd, "real.spv"))).toEqual(SPIRV);
    });
  });

  test("keeps binary off a terminal", () => {
    expect(inFolder({ "a.frag": GOOD }, (cwd) => onTerminal(["compile", "a.frag", "-o", "-"], cwd))).toContain(
      "is a terminal",
    );
  });
});

describe("errors", () => {
  test("show the include chain, the line, the span and the hint", () => {
    const { stderr } = run("check a.frag", { "a.frag": including('"a.h"'), "a.h": "#define AB 1\n#define\tAB 2" });
    expect(stderr.split("\n")).toEqual([
      "In the file included from a.frag:2:1:",
      "a.h:2:9: error: the macro 'AB' is already defined differently",
      "    2 | #define    AB 2",
      "      |            ^~",
      "  hint: write '#undef AB' first",
      "1 error.",
      "",
    ]);
  });

  test("are coloured on a terminal, unless NO_COLOR is set", () => {
    const printed = () => inFolder({ "a.frag": BAD }, (cwd) => onTerminal(["check", "a.frag"], cwd));
    expect(printed()).toContain("\x1b[1;31merror:");
    vi.stubEnv("NO_COLOR", "1");
    expect(printed()).not.toContain("\x1b");
  });

  test("stop at 100, show only part of a long line, and carry no control characters", () => {
    const { stderr } = run("check a.frag", { "a.frag": `${GOOD}${"\x1b         ".repeat(150)}` });
    expect(stderr.match(/: error: /g)).toHaveLength(100);
    expect(stderr).toMatch(/150 errors, of which 50 are not shown.\n$/);
    expect(stderr.split("\n").filter((line) => line.length > 180 || line.includes("\x1b"))).toEqual([]);
  });

  test("of several files come as one JSON value", () => {
    const { status, stdout, stderr } = run("check --json a.frag b.frag c.frag", {
      "a.frag": BAD,
      "b.frag": GOOD,
      "c.frag": BAD,
    });
    const diagnostics = ["a.frag", "c.frag"].map((file) => ({ file, code: "undeclared", line: 3, column: 10 }));
    expect([status, stderr]).toEqual([2, ""]);
    expect(JSON.parse(stdout).diagnostics.filter(({ code }) => code === "undeclared")).toMatchObject(diagnostics);
  });
});

test("tree prints text or JSON", () => {
  expect(run("tree a.frag", { "a.frag": GOOD }).stdout).toContain("Function Definition: main(");
  expect(JSON.parse(run("tree a.frag --json", { "a.frag": GOOD }).stdout).tree.body).toMatchObject([{ name: "main" }]);
});

test("preprocess needs no stage", () => {
  expect(run("preprocess a.glsl -DN=3", { "a.glsl": "int a[N];" }).stdout).toBe("int a[3];\n");
});

test("dis lists a module, and says what is wrong with another file", () => {
  expect(run("dis -", {}, SPIRV).stdout).toContain('OpEntryPoint Fragment %main "main"');
  expect(run("dis - --format glslang", {}, SPIRV).stdout).toContain('EntryPoint Fragment 4  "main"');
  expect(run("dis a.frag", { "a.frag": GOOD })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^a.frag: error: not SPIR-V/),
  });
});

test("--help has examples, and --version the package's version", () => {
  expect(run("--help").stdout).toMatch(/Examples:\n {2}shadewright compile/);
  expect(run("dis --help").stdout).toMatch(/^Usage: shadewright dis/);
  expect(run("--version").stdout).toMatch(/^shadewright \d+\.\d+\.\d+\n$/);
});

test.each([
  ["build a.frag", "'build' is not a command"],
  ["compile", "needs a file"],
  ["tree a.frag a.frag", "takes one file"],
  ["compile none.frag", "cannot read 'none.frag': there is no such file"],
  ["compile a.txt", "--stage"],
  ["compile a.frag --stage pixel", "--stage must be one of"],
  ["compile a.frag --target none", "shadewright check"],
  ["compile a.frag -o --json", "-o must be followed by FILE"],
  ["compile a.frag -o - --json", "cannot share"],
  ["compile a.frag -D1", "'1' is not the name of a macro"],
  ["check a.frag -o a.spv", "'check' has no option -o"],
])("'%s' is a usage error", (args, message) => {
  const { status, stderr, written } = run(args, { "a.frag": GOOD, "a.txt": GOOD });
  expect([status, stderr, written]).toEqual([1, expect.stringContaining(message), {}]);
});

test.each([
  ["a.frag", "#version 450\nout vec4 c; in vec4 v; void main() { vec4 doubled = 2. * v; c = doubled; }"],
  ["a.hlsl", "float4 main(float4 v : V) : SV_Target { float4 doubled = 2 * v; return doubled; }"],
  ["a.slang", "float4 main(float4 v : V) : SV_Target { let doubled = 2 * v; return doubled; }"],
])("-g describes the variables of %s, and --debug-lines only its lines", (name, source) => {
  const listing = (flag) => run("dis -", {}, run(`compile ${name} ${flag} -o -`, { [name]: source }).output).stdout;
  const text = listing("-g");
  const [, id] = /(%\w+) = OpString "doubled"/.exec(text);
  expect(text).toContain(`DebugLocalVariable ${id} `);
  expect(text).toContain(source.split("\n").at(-1));
  expect(listing("--debug-lines").match(/OpLine|DebugLocalVariable/g)).toEqual(
    expect.not.arrayContaining(["DebugLocalVariable"]),
  );
  expect(listing("--debug-lines")).toContain("OpLine");
});

test("a header has the module's words, or the text with nothing that C would change", () => {
  const { "a.frag.spv": module } = run("compile a.frag", { "a.frag": GOOD }).written;
  const header = String(run("compile a.frag -o 2d-blur.h", { "a.frag": GOOD }).written["2d-blur.h"]);
  expect(header).toContain("static const uint32_t _2d_blur[] = {");
  expect(Buffer.from(Uint32Array.from(header.match(/0x\w+/g), Number).buffer)).toEqual(module);
  expect(Object.keys(run("compile a.frag --to wgsl --header", { "a.frag": GOOD }).written)).toEqual(["a.frag.wgsl.h"]);
  expect(stringLiterals('a"??/\\é\n1')).toBe('  "a\\"\\077\\077/\\\\\\303\\251\\n"\n  "1"');
});

test("check takes the stages of one name together", () => {
  const files = {
    "a.vert": "#version 450\nout vec2 uv; void main() { uv = vec2(0); }",
    "a.frag": "#version 450\nin vec3 uv; out vec3 color; void main() { color = uv; }",
    "b.frag": "#version 450\nin vec3 other; out vec3 color; void main() { color = other; }",
  };
  const { status, stderr } = run("check b.frag a.frag ./a.vert", files);
  expect([status, stderr.match(/: error/g).length]).toEqual([2, 1]);
  expect(stderr).toContain("'uv' is both 'vec2' and 'vec3'");
  for (const args of ["a.vert b.frag", "a.frag", "a.vert a.frag -Wno-link-mismatch"])
    expect(run(`check ${args}`, files).status, args).toBe(0);
});
