// The built-in types that take arguments: vectors, textures, buffers, patches and pointers.

import type { Code } from "../../../core/source/codes.ts";
import type { Position } from "../../../core/source/sources.ts";
import { Basic, isArithmetic } from "../../../core/types/basic.ts";
import { isTypeDecl, type WrittenType, written } from "../program/declarations.ts";
import {
  countOf,
  ERROR_TY,
  FLOAT_TY,
  isOpenArray,
  Kind,
  OPEN_LENGTH,
  STRING_TY,
  type Term,
  type Ty,
  UINT_TY,
  VOID_TY,
  vectorTy,
} from "../program/terms.ts";
import { Modifier } from "../syntax/modifiers.ts";
import type { ObjectRow } from "../syntax/type-names.ts";
import type { Context } from "./context.ts";
import { pointerTy, slangPointerTy } from "./pointers.ts";
import { fieldsOf, underlyingOf } from "./types.ts";

/**
 * A buffer's arguments are its element, its data layout, and the order that its element was written with.  Where a layout
 * is not given, it is 0.
 */
export function objectType(
  cx: Context,
  position: Position,
  row: ObjectRow,
  given: readonly WrittenType[],
): WrittenType {
  const { terms, checker } = cx;
  const { name } = row;
  const fail = (message: string, code: Code = "bad-type"): Ty => cx.error(position, code, message).type;
  const element = (fallback?: Ty): Ty => {
    const type = given[0]?.type ?? fallback;
    return type === undefined || isValueTerm(type) ? fail(`'${name}' needs a type in angle brackets`) : type;
  };
  const count = (index: number, most: number, fallback?: number): Term => {
    const term = given[index]?.type ?? (fallback === undefined ? VOID_TY : terms.constant(fallback));
    const value = countOf(term) ?? 1;
    return isValueTerm(term) && value >= 1 && value <= most
      ? term
      : fail(`argument ${index + 1} of '${name}' must be a constant from 1 to ${most}`);
  };
  const object = (...args: Term[]): Ty => terms.make(Kind.Object, row, args);
  const order = terms.constant((given[0]?.modifiers ?? 0) & Modifier.MatrixOrder);
  const layout = given[1]?.type ?? terms.constant(0);

  switch (row.family) {
    case "void":
      return written(VOID_TY);
    case "string":
      return written(STRING_TY);
    case "vector":
    case "matrix": {
      const component = underlyingOf(checker, element(FLOAT_TY));
      if (component.kind !== Kind.Scalar && !component.isDependent && component !== ERROR_TY)
        return written(fail(`a ${name} is made of scalars`));
      const sizes = row.family === "vector" ? [count(1, 4, 4)] : [count(1, 4, 4), count(2, 4, 4)];
      return written(terms.make(row.family === "vector" ? Kind.Vector : Kind.Matrix, undefined, [component, ...sizes]));
    }
    case "array":
      return written(terms.array(element(), given[1]?.type ?? OPEN_LENGTH));
    case "tuple":
      return written(
        terms.make(
          Kind.Tuple,
          undefined,
          given.map(({ type }) => type),
        ),
      );
    case "texture":
      return written(object(checkTexel(cx, position, name, element(vectorTy(Basic.Float, 4)))));
    case "buffer":
      if (row.buffer === "bytes") return written(object(UINT_TY, terms.constant(0), order));
      if (given[0] && isOpenArray(given[0].type) && !cx.dialect.quirks.keepsIllegalForms)
        return written(fail("an array in the element of a buffer must be given a length", "bad-array"));
      return written(object(element(), layout, order));
    case "constant-buffer":
    case "parameter-block":
    case "texture-buffer":
      return written(object(element(), layout), (given[0]?.modifiers ?? 0) & Modifier.MatrixOrder);
    case "pointer":
      if (given.length === 0) return written(element());
      if (name.endsWith("Ptr")) return written(slangPointerTy(cx, position, name, given));
      return written(pointerTy(cx, position, given[0], given[1] && { alignment: count(1, 1 << 16) }));
    case "ray-query":
      return written(object(given[0]?.type ?? terms.constant(0)));
    case "mesh-output":
      return written(terms.array(element(), count(1, 1024)), Modifier.Out | row.modifier);
    case "input-patch":
    case "output-patch":
      return written(terms.array(element(), count(1, 32)), Modifier.None, row.family);
    case "stream":
      return written(object(element()));
    case "feedback": {
      const isKnown = given[0]?.type.kind === Kind.Object && given[0].type.head.name.startsWith("SAMPLER_FEEDBACK");
      return written(
        isKnown
          ? object(element())
          : fail(`'${name}' needs SAMPLER_FEEDBACK_MIN_MIP or SAMPLER_FEEDBACK_MIP_REGION_USED in angle brackets`),
      );
    }
    default:
      return written(object());
  }
}

export function isValueTerm(term: Term): boolean {
  if (term.kind === Kind.Parameter || term.kind === Kind.Associated) return !isTypeDecl(term.head);
  return term.kind === Kind.Expansion ? isValueTerm(term.args[0]) : term.kind >= Kind.Constant;
}

function checkTexel(cx: Context, position: Position, name: string, given: Ty): Ty {
  const { checker } = cx;
  const texel = underlyingOf(checker, given);
  if (texel.isDependent || texel === ERROR_TY) return texel;
  const parts = texel.kind === Kind.Struct ? fieldsOf(checker, texel).map(({ type }) => type.numeric) : [texel.numeric];
  const basic = parts[0]?.basic ?? Basic.Void;
  const count = parts.reduce(
    (sum, part) => sum + (part?.basic === basic && part.columns === 0 ? part.size : Infinity),
    0,
  );
  if (count > 4 || !isArithmetic(basic))
    return cx.error(
      position,
      "bad-type",
      `the texel of a '${name}' must have up to four components of one numeric type`,
    ).type;
  if (basic === Basic.Double && !cx.dialect.quirks.keepsIllegalForms)
    cx.error(position, "unsupported", "Vulkan has no texels of doubles");
  if (texel.kind === Kind.Struct && !checker.texelStructs.includes(texel)) checker.texelStructs.push(texel);
  return texel;
}
