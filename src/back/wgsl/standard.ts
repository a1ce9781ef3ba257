// The functions of GLSL.std.450.

import { type Instruction, NONE } from "../../middle/ir/module.ts";
import { isScalar, isSigned, pointeeOf, scalarOf, widthOf } from "../../middle/ir/types.ts";
import { Std450 } from "../../spirv/generated/enums.ts";
import { store } from "../structure/places.ts";
import { call, type Expression, literal, member, swizzle } from "../structure/tree.ts";
import { bind, resultAs } from "../structure/values.ts";
import { callHelper, type Helper } from "./helpers.ts";
import { guard, operandsOf } from "./operations.ts";
import { vectorName } from "./types.ts";
import type { WgslWriter } from "./writer.ts";

/** Indexed by `Std450`. `s:` marks those whose integers are signed, and `-` those that WGSL lacks. */
const NAMES = `- round round trunc abs s:abs sign s:sign floor ceil fract radians degrees sin cos tan asin acos atan sinh
cosh tanh asinh acosh atanh atan2 pow exp log exp2 log2 sqrt inverseSqrt determinant inverse modf modf min min s:min max
max s:max clamp clamp s:clamp mix - step smoothstep fma frexp frexp s:ldexp pack4x8snorm pack4x8unorm pack2x16snorm
pack2x16unorm pack2x16float - unpack2x16snorm unpack2x16unorm unpack2x16float unpack4x8snorm unpack4x8unorm - length
distance cross normalize faceForward reflect refract firstTrailingBit s:firstLeadingBit firstLeadingBit - - - min max clamp`;

let names: string[] | undefined;

export function standardCode(w: WgslWriter, each: Instruction, which: Std450): Expression {
  const { type } = each;
  names ??= NAMES.split(/\s/);
  const rule = names[which] ?? "-";
  if (rule === "-")
    w.refuse(
      which >= Std450.InterpolateAtCentroid
        ? "WGSL cannot interpolate an input at another place"
        : "WGSL has no 64-bit floats",
    );
  if (rule === "modf" || rule === "frexp") return twoResults(w, each, rule);
  const args = each.args.slice(1);
  const signed = rule[1] === ":" || (which === Std450.FindILsb && isSigned(scalarOf(type)));
  const name = rule[1] === ":" ? rule.slice(2) : rule;
  const operands = operandsOf(w, args, signed);
  if (name === "inverse") return callHelper(w, `inverse${widthOf(type)}` as Helper, w.typeName(type), operands);
  if (name === "clamp") guard(w, args, operands, 2, (low, high) => low <= high);
  else if (name === "ldexp") guard(w, args, operands, 1, (exponent) => exponent <= 15);
  else if (name === "smoothstep") {
    // Of this one it is the first two that are checked.
    const edges = operands.slice(0, 2);
    guard(w, args.slice(0, 2), edges, 2, (low, high) => low < high);
    operands[1] = edges[1];
  } else if (which >= Std450.Normalize && which <= Std450.Refract && isScalar(type)) {
    // WGSL has these for vectors only.
    const pair = vectorName(w.typeName(type), 2);
    const widened = operands.map((operand, i) =>
      name === "refract" && i === 2 ? operand : call(pair, [operand, literal("0.0")]),
    );
    return swizzle(call(name, widened), [0]);
  }
  return resultAs(w, call(name, operands), signed, type);
}

/** The second result is a member of the first, or goes through a pointer. */
function twoResults(w: WgslWriter, { type, args: [, value, pointer] }: Instruction, name: string): Expression {
  const both = bind(w, call(name, operandsOf(w, [value], true)), NONE);
  const first = member(both, "fract");
  const second = resultAs(
    w,
    member(both, name === "modf" ? "whole" : "exp"),
    true,
    pointer ? pointeeOf(pointer.type) : type.args[1],
  );
  if (pointer === undefined) return call(w.typeName(type), [first, second]);
  store(w, pointer, second);
  return first;
}
