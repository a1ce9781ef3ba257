// The functions that WGSL lacks, written out once for each type that they are used with.

import type { Expression } from "../structure/tree.ts";
import { vectorName } from "./types.ts";
import type { WgslWriter } from "./writer.ts";

/** `T` is the type, `U` and `B` are unsigned integers and booleans of its width, and `V` is a matrix's column. */
const HELPERS = {
  modulo: `(x: T, y: T) -> T {
  return x - y * floor(x / y);
}`,
  floored_remainder: `(x: T, y: T) -> T {
  let r = x % y;
  return select(r, r + y, (r != T()) & ((r ^ y) < T()));
}`,
  // By bits, since a compiler may take `x != x` to be false.
  is_nan: `(x: T) -> B {
  return (bitcast<U>(x) & U(0x7fffffff)) > U(0x7f800000);
}`,
  is_inf: `(x: T) -> B {
  return (bitcast<U>(x) & U(0x7fffffff)) == U(0x7f800000);
}`,
  high_product: `(x: T, y: T) -> T {
  let half = T(16);
  let low = T(0xffff);
  let middle = (x >> half) * (y & low) + (((x & low) * (y & low)) >> half);
  let other = (x & low) * (y >> half) + (middle & low);
  return (x >> half) * (y >> half) + (middle >> half) + (other >> half);
}`,
  inverse2: `(m: T) -> T {
  return T(m[1].y, -m[0].y, -m[1].x, m[0].x) * (1.0 / determinant(m));
}`,
  inverse3: `(m: T) -> T {
  return transpose(T(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]))) * (1.0 / determinant(m));
}`,
  inverse4: `(m: T) -> T {
  let s = cross(m[0].xyz, m[1].xyz);
  let t = cross(m[2].xyz, m[3].xyz);
  let u = m[0].xyz * m[1].w - m[1].xyz * m[0].w;
  let v = m[2].xyz * m[3].w - m[3].xyz * m[2].w;
  let rows = T(
    V(cross(m[1].xyz, v) + t * m[1].w, -dot(m[1].xyz, t)),
    V(cross(v, m[0].xyz) - t * m[0].w, dot(m[0].xyz, t)),
    V(cross(m[3].xyz, u) + s * m[3].w, -dot(m[3].xyz, s)),
    V(cross(u, m[2].xyz) - s * m[2].w, dot(m[2].xyz, s)),
  );
  return transpose(rows) * (1.0 / (dot(s, v) + dot(t, u)));
}`,
};

export type Helper = keyof typeof HELPERS;

export function callHelper(w: WgslWriter, helper: Helper, type: string, args: readonly Expression[]): Expression {
  const width = type.startsWith("vec") ? Number(type[3]) : 1;
  const types: Record<string, string> = {
    T: type,
    U: vectorName("u32", width),
    B: vectorName("bool", width),
    V: `vec4${type.at(-1)}`,
  };
  const text = HELPERS[helper].replace(/\b[TUBV]\b/g, (letter) => types[letter]);
  return w.callShared(`${helper.replace(/\d/, "")}_${type}`, text, args);
}
