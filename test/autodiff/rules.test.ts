// Each derivative of a built-in function, in both modes, against finite differences of the function itself.

import { expect } from "vitest";
import { run, testOnDevice } from "../run/harness.ts";

const each = (names, call) => names.split(" ").map(call);

/** Of `float3 a, b, c`, whose components are between 0.2 and 0.9. Each gives a `float3`, or a scalar. */
const GROUPS = {
  "functions of one number": [
    ...each("sin cos tan asin acos atan sinh cosh tanh asinh atanh exp exp2 exp10", (name) => `${name}(a)`),
    ...each("log log2 log10 sqrt rsqrt rcp radians frac floor", (name) => `${name}(a)`),
    ...["acosh(a + 1)", "degrees(a) / 50", "abs(a - b)", "saturate(2 * a)", "sines(a)", "parts(3 * a)"],
  ],
  "functions of several": [
    ...each("pow atan2 fmod min max ldexp step", (name) => `${name}(a, b)`),
    ...each("lerp mad fma", (name) => `${name}(a, b, c)`),
    ...["a % b", "a / b.x", "a.x / b", "a.y - b", "lerp(a, b, c.x)", "clamp(a, b - 0.1, b + 0.1 * c)"],
    ...["smoothstep(a - 1, b + 1, c)", "select(a < b, a * c, b)", "copysign(a, b - 0.5)"],
  ],
  "functions of vectors": [
    ...each("dot cross distance reflect", (name) => `${name}(a, b)`),
    ...["length(a)", "normalize(a)", "refract(a, -b, c.x)", "faceforward(a, b, c)", "lit(a.x, a.y, b.x).xyz"],
    ...["dst(a.xyzz, b.xyzx).yzw", "a.xxy * b.zzz", "float3(a.z, b.yx)", "float3(float4(a.xy, b.yz).wzy)"],
  ],
  "functions of matrices": [
    ...["mul(float2x3(a, b), c).xyx", "mul(c.xy, float2x3(a, b))", "mul(a.x, b)", "mul(a, b)"],
    ...["mul(float3x2(a, b), float2x3(b, c))[1]", "transpose(float3x3(a, b, c))[2]", "determinant(float3x3(a, b, c))"],
    ...["determinant(float4x4(a, 1, b, a.x, c, 2, b.zy, c.zx))", "(float3x3(a, b, c) * c.x)._m01_m22_m10"],
    ...["float2x2(float3x3(a, b, c))[1].xyy", "max(float2x3(a, b), float2x3(c, a))[1]", "float2x3(a.y)[1] * b"],
  ],
};

const POINT = [0.31, 0.62, 0.83, 0.74, 0.27, 0.57, 0.43, 0.88, 0.36];
const DIRECTION = [0.5, -0.8, 0.3, 0.9, 0.4, -0.6, -0.2, 0.7, 1];
const STEP = 0.004;

for (const [group, calls] of Object.entries(GROUPS)) {
  testOnDevice(`the derivatives of ${group} are their finite differences`, () => {
    const source = `
      [[vk::binding(0)]] RWStructuredBuffer<float4> results;
      [[vk::binding(1)]] StructuredBuffer<float> given;
      float3 at(int i) { return float3(given[3 * i], given[3 * i + 1], given[3 * i + 2]); }
      [Differentiable] float3 sines(float3 x) { float3 s, c; sincos(x, s, c); return s + 2 * c; }
      [Differentiable] float3 parts(float3 x) { float3 whole; return modf(x, whole) * (whole + 1); }
      ${calls.map((call, i) => `[Differentiable] float f${i}(float3 a, float3 b, float3 c) { return dot(float3(${call}), float3(1, -2, 0.5)); }`).join("\n")}
      [numthreads(1, 1, 1)] void main() {
        let a = diffPair(at(0), at(3)), b = diffPair(at(1), at(4)), c = diffPair(at(2), at(5));
        ${calls
          .map(
            (_, i) => `{
              var x = a, y = b, z = c;
              bwd_diff(f${i})(x, y, z, 1.0);
              results[${i}] = float4(
                fwd_diff(f${i})(a, b, c).d, dot(x.d, a.d) + dot(y.d, b.d) + dot(z.d, c.d),
                f${i}(a.p + ${STEP} * a.d, b.p + ${STEP} * b.d, c.p + ${STEP} * c.d),
                f${i}(a.p - ${STEP} * a.d, b.p - ${STEP} * b.d, c.p - ${STEP} * c.d));
            }`,
          )
          .join("\n")}
      }`;
    const buffers = [new Float32Array(4 * calls.length), Float32Array.from([...POINT, ...DIRECTION])];
    const [results] = run(source, { language: "slang", optimize: "none" }, buffers);
    const wrong = calls.flatMap((call, i) => {
      const [forward, backward, after, before] = results.subarray(4 * i);
      const slope = (after - before) / (2 * STEP);
      const agrees = [forward, backward].every(
        (found) => Math.abs(found - slope) < 0.01 * Math.max(1, Math.abs(slope)),
      );
      return agrees ? [] : `${call}: ${forward} and ${backward} are not ${slope}`;
    });
    expect(wrong).toEqual([]);
  });
}
