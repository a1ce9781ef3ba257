import { expect, test } from "vitest";
import { format } from "../../src/tools/format/index.ts";
import { Kind, tokensOf } from "../../src/tools/format/tokens.ts";
import { run } from "../support.ts";

const formatted = (text, language = "glsl") => format(text, { language, indent: "  " });

/** Each is as it should be, and must come back from a copy without indentation and with every space doubled. */
const MODELS = {
  glsl: `#version 450
layout(set = 0, binding = 1) uniform Scene {
  mat4 view;
  float gains[2];
} scene;
const int table[] = { 1, -2 };

float half_of(float x) { return x / 2.0; }
void main()
{
  for (int i = 0; i < 4; ++i)
    if (i > 1 && !done)
      total -= -table[i--];
    else if (i == 0)
      total = i < 2 ? a.x : -b;
    else
    {
      continue;
    }
  switch (total) {
    case 0: total = 1; break;
    default:
      discard;
  }
  do {
    color = mix(a,
                b, 0.5e-3) +
      c;
  } while (again);
#if FAST
  if (near) {
#else
  if (far) {
#endif
    call(
      1, 2
    );
  }
}
`,
  hlsl: `cbuffer Frame : register(b0) {
  float4x4 view : packoffset(c0);
}
RWStructuredBuffer<vector<float, 3>> places;
enum Mode { A, B = 2 };
template<typename T> T square(T x) { return x * x; }
[numthreads(8, 8, 1)]
void main([[vk::builtin("X")]] uint id : SV_GroupIndex) {
  Light light = (Light)0;
  FOG_COORDS(1)
  [unroll] while (id < n) x = (float)-id + (a) - b;
  x = map.Sample(s, uv)
    .r;
}
`,
  slang: `import lights.point;
struct Node<T : IFloat> : IShape {
  Node<T>* next;
  property size: int {
    get { return 1; }
  }
}
`,
  wgsl: `struct Cell {
  @align(16) sums: array<vec2<f32>, 4>,
  count: atomic<u32>,
}
@group(0) @binding(0) var<storage, read_write> cell: Cell;
@fragment
fn shade(p: ptr<function, i32>) -> @location(0) vec4f {
  *p = -*p << 1;
  if *p < 2 && -a > b { discard; }
  switch atomicLoad(&cell.count) {
    case 1, 2: {
      _ = f((a < b), c > d);
    }
    default {}
  }
}
`,
};

test.each(Object.keys(MODELS))("%s is indented and spaced", (language) => {
  const model = MODELS[language];
  const untidy = model.replace(/^ +/gm, "").replace(/^(?!#).+/gm, (line) => `\t${line.replaceAll(" ", "  ")} `);
  expect(formatted(untidy, language)).toBe(model);
});

test("crowded code gets a line for each statement, and comments stay beside theirs", () => {
  expect(
    formatted("\n\nvoid f(){\n\nint a=1;// one\nint bcd=a- -2;// two\n\n\n\nif(a>1){a++;f();}else a--;/* c */f();}"),
  ).toBe(`void f() {
  int a = 1;        // one
  int bcd = a - -2; // two

  if (a > 1) {
    a++;
    f();
  } else a--;
  /* c */f();
}
`);
});

test.each([
  ["directives", "  #  define  A( x )  x+1 \\\n     +2\n"],
  ["what #if 0 leaves out", "#if 0\n  it's  {  prose\n#if 1\n#endif\n#endif\n"],
  ["a region that is switched off", "// format off\nm = mat2(1,  0,\n         0, -1);\n// format on\n"],
  ["what a macro makes a string of", "#define S(x) #x\nS(a+b  ,c);\n"],
  ["lines where __LINE__ counts them", "\n\n\nint a; int b = __LINE__;\n"],
  ["a token that is cut by a backslash", "flo\\\nat a;\n"],
  ["a comment that would be continued", "// a \\ \nint a;\n"],
  ["signs that would join", "a = - -b + + +c;\n"],
  ["line ends and a byte order mark", "\uFEFFint a;\r\nint b;\r\n\x1a"],
])("it keeps %s", (_, text) => expect(formatted(text)).toBe(text));

test("any run of tokens comes back the same, and formatting again changes nothing", () => {
  const words =
    `a if else for do while case default struct enum return operator vec2 float 1 1. .5 0x1e " ' \\ # ## ( ) [ ] { }
    { } ; ; , . : :: ? < > >> = + - ++ * & / @ -> /*c*/ /* */ //c\n #if_A\n #else\n #endif\n`.split(/ +/);
  let seed = 1;
  const pick = (list) => {
    seed = (seed * 48271) % 0x7fffffff;
    return list[seed % list.length];
  };
  const spelt = (text, language) =>
    tokensOf(text, language).map(({ kind, text }) => (kind >= Kind.Comment ? text.replace(/\s/g, "") : text));
  for (let i = 0; i < 3000; i++) {
    const language = pick(Object.keys(MODELS));
    const text = Array.from({ length: 14 }, () => pick(words) + pick(["", " ", " ", "  ", "\n"])).join("");
    const once = formatted(text, language);
    expect(spelt(once, language), JSON.stringify(text)).toEqual(spelt(text, language));
    expect(formatted(once, language), JSON.stringify(text)).toBe(once);
  }
});

test("the result of deep nesting is in proportion to it", () => {
  expect(formatted("{".repeat(20_000)).length).toBeLessThan(20_000 * 200);
});

test("the command prints, checks and rewrites", () => {
  const files = { "s/a.frag": "int a=1;", "s/b.wgsl": "const b = 1;\n", "s/c.txt": "c=1" };
  expect(run("format s/a.frag", files)).toMatchObject({ status: 0, stdout: "int a = 1;\n", written: {} });
  expect(run("format - --language wgsl --indent tab", {}, "struct S{a:f32,b:f32}").stdout).toBe(
    "struct S {\n\ta: f32,\n\tb: f32\n}\n",
  );
  expect(run("format s --check", files)).toMatchObject({ status: 2, stdout: "s/a.frag\n" });
  expect(run("format s --write", files).written).toEqual({ "s/a.frag": Buffer.from("int a = 1;\n") });
  expect(run("format s/a.frag lost.frag --write", files).written).toEqual({});
  expect(run("format s", files).stderr).toContain("--write or --check");
});

test("a file keeps its encoding", () => {
  const encodings = [(text) => Buffer.from(text, "latin1"), (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16()];
  for (const encode of encodings)
    expect(run("format a.hlsl", { "a.hlsl": encode("int a=1;// à") }).output).toEqual(encode("int a = 1; // à\n"));
});
