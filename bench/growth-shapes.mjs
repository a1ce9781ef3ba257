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
  unrolled: (n) => glsl(each(n / 4, () => "[[unroll]] for (int i = 0; i < 4; i++) v = v * u + i;")),
  calls: (n) =>
    glsl(
      each(n, () => "v = f(v);"),
      "vec4 f(vec4 a) { if (a.x > 0.0) return a; return a * u; }",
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
  handles: (n) => `Texture2D a; SamplerState s; int k; struct S { Texture2D t; float f; };
    float4 f(S x, float4 v) { return x.t.Sample(s, v.xy) * x.f; }
    float4 main() : SV_Target { float4 v = 0; S x; x.f = k; x.t = a;
    ${each(n, (i) => `if (k > ${i}) { x.t = a; v += f(x, v); }`)} return v; }`,
};
