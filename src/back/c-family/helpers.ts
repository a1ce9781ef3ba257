// The functions that a target lacks, written out once for each type that they are used with.
//
// A helper's text is its result's type and then all that follows its name, with HLSL's names for types. `T` is the type
// of its first operand, `S` the scalar of that, `I` and `U` the integers of its shape, and `V` a matrix's column.
// One that starts with `each` is for scalars, and is called for each component of a vector.

import type { Type } from "../../middle/ir/module.ts";
import { scalarOf, widthOf } from "../../middle/ir/types.ts";
import { Op } from "../../spirv/generated/enums.ts";
import { call, type Expression, isSplat, range, swizzle, varying } from "../structure/tree.ts";
import { repeatable, withSign } from "../structure/values.ts";
import type { CWriter } from "./writer.ts";

const HELPERS: Readonly<Record<string, string>> = {
  modulo: `T(T x, T y) {
  return x - y * floor(x / y);
}`,
  truncated_remainder: `T(T x, T y) {
  T quotient = x / y;
  return x - y * sign(quotient) * floor(abs(quotient));
}`,
  integer_remainder: `T(T x, T y) {
  return x - y * (x / y);
}`,
  floored_remainder: `each T(T x, T y) {
  T r = T(x % y);
  return r != T(0) && (r < T(0)) != (y < T(0)) ? T(r + y) : r;
}`,
  high_product: `T(T x, T y) {
  T middle = (x >> 16u) * (y & 0xffffu) + (((x & 0xffffu) * (y & 0xffffu)) >> 16u);
  T other = (x & 0xffffu) * (y >> 16u) + (middle & 0xffffu);
  return (x >> 16u) * (y >> 16u) + (middle >> 16u) + (other >> 16u);
}`,
  get_bits: `each T(T x, uint offset, uint count) {
  return count == 0u ? T(0) : (x << T(32u - offset - count)) >> T(32u - count);
}`,
  set_bits: `each T(T x, T bits, uint offset, uint count) {
  uint mask = count == 0u ? 0u : (0xffffffffu >> (32u - count)) << offset;
  return T((uint(x) & ~mask) | ((uint(bits) << offset) & mask));
}`,
  pack_unorm4x8: `uint(float4 v) {
  uint4 b = uint4(round(clamp(v, 0.0, 1.0) * 255.0));
  return b.x | (b.y << 8u) | (b.z << 16u) | (b.w << 24u);
}`,
  pack_snorm4x8: `uint(float4 v) {
  uint4 b = uint4(int4(round(clamp(v, -1.0, 1.0) * 127.0))) & 0xffu;
  return b.x | (b.y << 8u) | (b.z << 16u) | (b.w << 24u);
}`,
  pack_unorm2x16: `uint(float2 v) {
  uint2 b = uint2(round(clamp(v, 0.0, 1.0) * 65535.0));
  return b.x | (b.y << 16u);
}`,
  pack_snorm2x16: `uint(float2 v) {
  uint2 b = uint2(int2(round(clamp(v, -1.0, 1.0) * 32767.0))) & 0xffffu;
  return b.x | (b.y << 16u);
}`,
  unpack_unorm4x8: `float4(uint p) {
  return float4(uint4(p, p >> 8u, p >> 16u, p >> 24u) & 0xffu) / 255.0;
}`,
  unpack_snorm4x8: `float4(uint p) {
  return max(float4(int4(uint4(p << 24u, p << 16u, p << 8u, p)) >> 24) / 127.0, -1.0);
}`,
  unpack_unorm2x16: `float2(uint p) {
  return float2(uint2(p & 0xffffu, p >> 16u)) / 65535.0;
}`,
  unpack_snorm2x16: `float2(uint p) {
  return max(float2(int2(uint2(p << 16u, p)) >> 16) / 32767.0, -1.0);
}`,
  area_sinh: `T(T x) {
  return T(sign(x)) * log(abs(x) + sqrt(x * x + S(1)));
}`,
  area_cosh: `T(T x) {
  return log(x + sqrt(x * x - S(1)));
}`,
  area_tanh: `T(T x) {
  return S(0.5) * log((S(1) + x) / (S(1) - x));
}`,
  // These are for scalars, for which HLSL's and Metal's own are not.
  scalar_reflect: `T(T i, T n) {
  return i - T(2) * n * i * n;
}`,
  scalar_refract: `T(T i, T n, T eta) {
  T k = T(1) - eta * eta * (T(1) - n * i * n * i);
  return k < T(0) ? T(0) : eta * i - (eta * n * i + sqrt(k)) * n;
}`,
  scalar_faceforward: `T(T n, T i, T reference) {
  return reference * i < T(0) ? n : -n;
}`,
  scalar_distance: `T(T a, T b) {
  return abs(a - b);
}`,
  inverse2: `T(T m) {
  return T(V(m[1].y, -m[0].y), V(-m[1].x, m[0].x)) * (S(1) / (m[0].x * m[1].y - m[0].y * m[1].x));
}`,
  inverse3: `T(T m) {
  V a = cross(m[1], m[2]);
  V b = cross(m[2], m[0]);
  V c = cross(m[0], m[1]);
  return T(V(a.x, b.x, c.x), V(a.y, b.y, c.y), V(a.z, b.z, c.z)) * (S(1) / dot(m[0], a));
}`,
  inverse4: `T(T m) {
  S3 s = cross(m[0].xyz, m[1].xyz);
  S3 t = cross(m[2].xyz, m[3].xyz);
  S3 u = m[0].xyz * m[1].w - m[1].xyz * m[0].w;
  S3 v = m[2].xyz * m[3].w - m[3].xyz * m[2].w;
  V a = V(cross(m[1].xyz, v) + t * m[1].w, -dot(m[1].xyz, t));
  V b = V(cross(v, m[0].xyz) - t * m[0].w, dot(m[0].xyz, t));
  V c = V(cross(m[3].xyz, u) + s * m[3].w, -dot(m[3].xyz, s));
  V d = V(cross(u, m[2].xyz) - s * m[2].w, dot(m[2].xyz, s));
  T adjugate = T(V(a.x, b.x, c.x, d.x), V(a.y, b.y, c.y, d.y), V(a.z, b.z, c.z, d.z), V(a.w, b.w, c.w, d.w));
  return adjugate * (S(1) / (dot(s, v) + dot(t, u)));
}`,
  ballot_bit: `bool(uint4 ballot, uint lane) {
  return ((ballot[lane / 32u] >> (lane % 32u)) & 1u) != 0u;
}`,
  // The bits of the lanes before this one.
  lanes_below: `uint4(uint lane) {
  uint4 mask = uint4(0u, 0u, 0u, 0u);
  for (uint i = 0u; i < 4u; i++) {
    mask[i] = lane >= 32u * i + 32u ? 0xffffffffu : lane > 32u * i ? (1u << (lane - 32u * i)) - 1u : 0u;
  }
  return mask;
}`,
};

const PLACEHOLDER = /\b(?:[TSIUV]|S3)\b/g;

/** `types` are those of the operands, and `result` is that of what the helper gives for them. */
export function callHelper(
  w: CWriter,
  name: string,
  result: Type,
  types: readonly Type[],
  operands: readonly Expression[],
): Expression {
  const text = w.library.helpers[name] ?? HELPERS[name];
  if (!text.startsWith("each ")) return varying(call(declareHelper(w, name, text, types[0]), operands));
  const declared = declareHelper(w, name, text.slice("each ".length), scalarOf(types[0]));
  return byComponent(w, result, types, operands, (parts) => varying(call(declared, parts)));
}

function declareHelper(w: CWriter, name: string, text: string, type: Type): string {
  const typeFor = (letter: string): Type => {
    if (letter === "T") return type;
    if (letter === "I" || letter === "U") return withSign(w, type, letter === "I");
    return letter === "V" ? type.args[0] : w.vectorOf(scalarOf(type), letter === "S" ? 1 : 3);
  };
  const spelled = w
    .localize(text)
    .replace(PLACEHOLDER, (letter) => w.typeName(typeFor(letter)))
    .replace(/^ +/gm, (spaces) => spaces + spaces);
  const at = spelled.indexOf("(");
  const suffix = /\bT\b/.test(text) ? `_${w.typeName(type)}` : "";
  return w.share(
    w.helpers,
    `${spelled.slice(0, at)} `,
    name.replace(/^inverse\d/, "inverse") + suffix,
    spelled.slice(at),
  );
}

/** Applies an operation on scalars to each component. An operand that is a scalar goes to all of them. */
export function byComponent(
  w: CWriter,
  result: Type,
  types: readonly Type[],
  operands: readonly Expression[],
  apply: (parts: Expression[]) => Expression,
): Expression {
  if (result.op !== Op.TypeVector) return apply(operands.slice());
  const held = operands.map((operand, i) => (isSplat(operand) ? operand : repeatable(w, operand, types[i])));
  const partOfEach = (component: number): Expression[] =>
    held.map((operand, i) => {
      if (isSplat(operand)) return operand.operands[0];
      return types[i].op === Op.TypeVector ? swizzle(operand, [component]) : operand;
    });
  return w.construct(result, range(widthOf(result)).map(partOfEach).map(apply));
}
