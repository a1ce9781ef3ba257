// Shaders that grow with n, each in the way that would hurt some pass most.

const each = (n, line) => Array.from({ length: n }, (_, i) => line(i)).join("\n");

const glsl = (body, declarations = "") => `#version 450
#extension GL_EXT_control_flow_attributes : enable
layout(binding = 0) uniform U { int k; vec4 u; };
layout(location = 0) out vec4 color;
${declarations}
void main() { vec4 v = u; ${body}
color = v; }`;

export const SHAPES = {
  straight: (n) => glsl(each(n, (i) => `v.${"xyzw"[i % 4]} += u.x * ${i}.0 + v.y;`)),
  constants: (n) => glsl(`int c = 0; ${each(n, (i) => `if (c == ${i}) c++; else v *= u;`)} v += c;`),
  branches: (n) => glsl(each(n, (i) => `float f${i} = v.x; if (k > ${i}) f${i} = u.y; v.x += f${i};`)),
  chain: (n) => glsl(`${each(n / 4, (i) => `if (k == ${i}) v += ${i}.0; else`)} v = -v;`),
  cases: (n) => glsl(`switch (k) { ${each(n, (i) => `case ${i}: v += ${i}.0; break;`)} }`),
  loops: (n) => glsl(each(n, (i) => `for (int i = 0; i < k; i++) v += u * ${i}.0;`)),
  breaks: (n) =>
    glsl(`for (int i = 0; i < k; i++) { ${each(n, (i) => `float f${i} = v.x; if (f${i} > ${i}.0) break; v *= u;`)} }`),
  exits: (n) =>
    glsl(`switch (k) { case 0: ${each(n, (i) => `if (v.x > ${i}.0) break; v *= u;`)} break; case 1: v = -v; }`),
  nests: (n) => glsl(`${each(n / 8, (i) => `while (v.x < ${i}.0) { v *= u;`)} ${"}".repeat(n / 8)}`),
  repeats: (n) => glsl(`${"do { v *= u;".repeat(n / 8)} ${each(n / 8, (i) => `} while (v.x < ${i}.0);`)}`),
  continues: (n) =>
    glsl(`[[unroll]] for (int i = 0; i < 2; i++) { ${each(n / 4, (i) => `if (k == ${i}) continue; else`)} v *= u; }`),
  members: (n) =>
    glsl(
      `S s; s.m0 = u.x; ${each(n - 1, (i) => `s.m${i + 1} = s.m${i} * u.y;`)} v.x = s.m${n - 1};`,
      `struct S { ${each(n, (i) => `mediump float m${i};`)} };`,
    ),
  // These two would grow as their square, and are large enough to meet the budget against that at both sizes.
  joins: (n) =>
    glsl(`${each(2.5 * n, (i) => `float f${i} = 0.0;`)}
    switch (k) { ${each(2.5 * n, (i) => `case ${i}: f${i} = u.x; break;`)} }
    ${each(2.5 * n, (i) => `v.x += f${i};`)}`),
  copies: (n) =>
    glsl(
      `S s, t; ${each(2 * n, (i) => `s.m${i} = v.x; t = s; v *= t.m${i};`)}`,
      `struct S { ${each(2 * n, (i) => `float m${i};`)} };`,
    ),
  unrolled: (n) => glsl(each(n / 4, () => "[[unroll]] for (int i = 0; i < 4; i++) v = v * u + i;")),
  calls: (n) =>
    glsl(
      each(n, () => "v = f(v);"),
      "vec4 f(vec4 a) { if (a.x > 0.0) return a; return a * u; }",
    ),
  functions: (n) =>
    glsl(
      each(n, (i) => `v = f${i}(v);`),
      each(n, (i) => `vec4 f${i}(vec4 a) { vec4 b = a * u; return b + ${i}.0; }`),
    ),
  depth: (n) =>
    glsl(
      `v = f${n}(v);`,
      `vec4 f0(vec4 a) { return a; } ${each(n, (i) => `vec4 f${i + 1}(vec4 a) { return f${i}(a) * u; }`)}`,
    ),
  returns: (n) =>
    glsl("v = f(v);", `vec4 f(vec4 a) { ${each(n, (i) => `if (k == ${i}) return a; a *= u;`)} return a; }`),
  elements: (n) => glsl(`vec4 a[${n + 1}]; a[0] = v; ${each(n, (i) => `a[${i + 1}] = a[${i}] * u;`)} v = a[${n}];`),
  globals: (n) =>
    glsl(
      each(n, (i) => `if (k > ${i}) g${i} = v; v += g${i};`),
      each(n, (i) => `vec4 g${i} = vec4(${i});`),
    ),
  choices: (n) => `Texture2D a[2]; SamplerState s; int k;
    float4 main() : SV_Target { float4 v = 0; for (int i = 0; i < 2; i++) { Texture2D t = a[i];
    ${each(n / 2, (i) => `if (k > ${i}) t = a[i]; v += t.Sample(s, v.xy);`)} } return v; }`,
  handles: (n) => `Texture2D a; SamplerState s; int k; struct S { Texture2D t; float f; };
    float4 f(S x, float4 v) { return x.t.Sample(s, v.xy) * x.f; }
    float4 main() : SV_Target { float4 v = 0; S x; x.f = k; x.t = a;
    ${each(n, (i) => `if (k > ${i}) { x.t = a; v += f(x, v); }`)} return v; }`,
};

const kernel = (declarations, body) => `RWStructuredBuffer<float> o; ${declarations}
[numthreads(1, 1, 1)] void main() { float v = o[1]; ${body} o[0] = v; }`;
const HLSL = "compile - --language hlsl -HV 2021 -o -";
const SLANG = "compile - --language slang --stage compute -o -";
const WGSL = "compile - --language wgsl -o -";

const wgsl = (declarations, body) => `@group(0) @binding(0) var<storage, read_write> o: array<f32>; ${declarations}
@compute @workgroup_size(1) fn main() { var v = o[1]; ${body} o[0] = v; }`;

const implementations = (n) => `interface I { float f(float x); }
${each(n, (i) => `struct S${i} : I { float a; float f(float x) { return x * a + ${i}; } }`)}`;

/** Both derivatives of a function with that body. */
const derivatives = (declarations, body) =>
  kernel(
    `${declarations} [Differentiable] float f(float x) { float y = x; ${body} return y; }`,
    "var p = diffPair(o[1]); bwd_diff(f)(p, 1.0); v = p.d + fwd_diff(f)(diffPair(o[2], 1.0)).d;",
  );

/** Each back end gets a long block, many blocks, many ways out of a loop, many functions and a wide struct. */
const BACK_END_SHAPES = Object.fromEntries(
  ["wgsl", "glsl", "hlsl", "metal"].flatMap((language) =>
    ["straight", "branches", "breaks", "functions", "members"].map((shape) => [
      `${language}:${shape}`,
      (n) => [`compile - --stage fragment --to ${language} -o -`, SHAPES[shape](n)],
    ]),
  ),
);

/** For a whole run of the command: its arguments, and the source that it reads. */
export const COMMAND_SHAPES = {
  "tree-reads": (n) => [
    "tree - --stage fragment --json",
    glsl(`S s; ${each(n, (i) => `s.m${i} = v.x;`)}`, `struct S { ${each(n, (i) => `float m${i};`)} };`),
  ],
  "tree-sum": (n) => ["tree - --stage fragment --json", glsl(`v = v${" + u * v".repeat(3 * n)};`)],
  // A struct that is doubled has a field more for each n.
  doubled: (n) => {
    const levels = Math.round(Math.log2(n / 4));
    const structs = each(levels, (i) => `struct S${i + 1} { S${i} a; S${i} b; };`);
    return [
      "reflect - --stage fragment --json",
      glsl("", `struct S0 { float x; }; ${structs} buffer B { S${levels} s; };`),
    ];
  },
  usings: (n) => [
    HLSL,
    kernel(
      each(n, (i) => `namespace N${i} { float f${i}() { return ${i}; } } using namespace N${i};`),
      each(n, (i) => `v += f${i}();`),
    ),
  ],
  specializations: (n) => [
    HLSL,
    kernel(
      `template <int I> struct S { float a; }; ${each(n, (i) => `template <> struct S<${i}> { float a, b; };`)}`,
      each(n, (i) => `S<${i}> s${i} = { v, ${i} }; v += s${i}.b;`),
    ),
  ],
  entries: (n) => [
    HLSL,
    `static float sum; float add(float x) { if (x > 3) return sum; sum += x; return 2 * sum; }
    ${each(n / 4, (i) => `RWStructuredBuffer<float> b${i}; [shader("compute")] [numthreads(1, 1, 1)] void e${i}() { b${i}[0] = add(b${i}[1]); }`)}`,
  ],
  // In chains of 100, since their depth has a limit.
  bases: (n) => [
    HLSL,
    kernel(
      each(n, (i) => `struct B${i} ${i % 100 === 0 ? "" : `: B${i - 1}`} { float m${i}; };`),
      each(n, (i) => `B${i} b${i}; b${i}.m${i} = v; v += b${i}.m${i};`),
    ),
  ],
  generics: (n) => [
    SLANG,
    kernel(
      `${implementations(n)} float g<T : I>(T t, float x) { return t.f(x); }`,
      each(n, (i) => `v = g(S${i}(v), v);`),
    ),
  ],
  "generic-values": (n) => [
    SLANG,
    kernel(
      "struct S<let N : int> { float a; float f() { return a + N; } }",
      each(n, (i) => `v = S<${i}>(v).f();`),
    ),
  ],
  extensions: (n) => [
    SLANG,
    kernel(
      each(n, (i) => `struct S${i} { float a; } extension S${i} { float f() { return a + ${i}; } }`),
      each(n, (i) => `v = S${i}(v).f();`),
    ),
  ],
  dispatch: (n) => [SLANG, kernel(`${implementations(n)} StructuredBuffer<I> all;`, "v = all[0].f(o[1]);")],
  "diff-straight": (n) => [
    SLANG,
    derivatives(
      "",
      each(n, (i) => `y = sin(y) * x + ${i};`),
    ),
  ],
  "diff-branches": (n) => [
    SLANG,
    derivatives(
      "",
      each(n, (i) => `if (y > ${i}) y *= x;`),
    ),
  ],
  "diff-loops": (n) => [
    SLANG,
    derivatives(
      "",
      each(n / 4, () => "[MaxIters(4)] for (int i = 0; i < 4; i++) y *= x;"),
    ),
  ],
  "diff-calls": (n) => [
    SLANG,
    derivatives(
      each(n / 2, (i) => `[Differentiable] float g${i}(float x) { return x * x + ${i}; }`),
      each(n / 2, (i) => `y = g${i}(y);`),
    ),
  ],
  "wgsl-lets": (n) => [
    WGSL,
    wgsl(
      "",
      each(n, (i) => `let a${i} = v * ${i}; v += a${i};`),
    ),
  ],
  // The analysis of uniformity follows each variable through each branch.
  "wgsl-branches": (n) => [
    WGSL,
    wgsl("", `workgroupBarrier(); ${each(n, (i) => `var a${i} = v; if v > ${i} { a${i} = 1; } v += a${i};`)}`),
  ],
  "wgsl-functions": (n) => [
    WGSL,
    wgsl(
      each(
        n,
        (i) =>
          `fn add${i}(p: ptr<function, f32>) { *p += g${i} + c${i}; } var<private> g${i}: f32; const c${i} = ${i};`,
      ),
      each(n, (i) => `add${i}(&v);`),
    ),
  ],
  ...BACK_END_SHAPES,
};
