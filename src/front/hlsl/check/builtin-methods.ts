// Checking calls of what is declared by a prototype: the methods of textures, buffers, ray queries and streams, and a few
// functions. Numbers keep their own types, since what SPIR-V wants of one is for lowering to say.

import type { Position } from "../../../core/source/sources.ts";
import { Basic } from "../../../core/types/basic.ts";
import { SamplerFlag } from "../../../core/types/sampler.ts";
import { methodsNamed, type Prototype } from "../library/prototypes.ts";
import { type Expr, errorExpr, intrinsicExpr, type Receiver } from "../program/code.ts";
import { isOutput, type WrittenType, written } from "../program/declarations.ts";
import { quote, spell } from "../program/spelling.ts";
import {
  componentOf,
  ERROR_TY,
  FLOAT_TY,
  familyOf,
  HEAP_TY,
  INT_TY,
  isOpenArray,
  Kind,
  LIST_TY,
  numericTy,
  type Ty,
  UINT_TY,
  VOID_TY,
  vectorTy,
} from "../program/terms.ts";
import { NONE, nameSyntax } from "../syntax/nodes.ts";
import { numericNamed, objectNamed, type TextureRow } from "../syntax/type-names.ts";
import { requireOutput } from "./builtin-calls.ts";
import { termValue } from "./constants.ts";
import { type Context, hasError } from "./context.ts";
import { asNumber, asOperand, contentOf, conversionCost, isSameTy, requireType } from "./conversions.ts";
import { throughHandle } from "./descriptors.ts";
import { type Functions, reportNoMember } from "./names.ts";
import { objectType } from "./object-types.ts";
import { containsTy, fieldsOf, hasResource, resolveType } from "./types.ts";

export interface BuiltInCall {
  readonly cx: Context;
  readonly position: Position;
  readonly name: string;
  readonly args: readonly Expr[];
  readonly typeArgs: readonly WrittenType[];
}

export function callBuiltInMethod(
  cx: Context,
  { position, name, object, typeArgs }: Functions,
  args: readonly Expr[],
): Expr {
  if (object === undefined) return cx.error(position, "no-such-member", `there is no function '${name}' here`);
  const { type } = object;
  // What a pointer's `Get()` gives is a place.
  if (familyOf(type) === "pointer" && /^[Gg]et$/.test(name) && args.length === 0) return contentOf(object);
  if (type.kind === Kind.Array && name === "getCount" && args.length === 0)
    return isOpenArray(type)
      ? intrinsicExpr(position, INT_TY, "@count", [object])
      : termValue(cx, position, INT_TY, type.args[1]);
  if (familyOf(type) === "dynamic-resource" && /^as(OpaqueDescriptor)?$/.test(name) && typeArgs?.length === 1)
    return requireType(cx, object, typeArgs[0].type);
  if (familyOf(type) === "feedback")
    return cx.unsupported(position, typeArgs?.[0]?.type ?? VOID_TY, `'${spell(type)}' is`);
  cx.checker.usesCounters ||= name.endsWith("crementCounter");
  const prototypes = type.kind === Kind.Object ? methodsNamed(type.head, name) : NONE;
  if (prototypes.length === 0) return reportNoMember(cx, position, type, name);
  if (/^GatherCmp(Green|Blue|Alpha)$/.test(name))
    return cx.error(position, "unsupported", `'${name}' is not supported: Vulkan compares only red`);
  if (familyOf(type) === "stream") cx.code.readsEntryPoint = true;
  return callPrototype({ cx, position, name, args, typeArgs: typeArgs ?? NONE }, prototypes, object);
}

export function callPrototype(call: BuiltInCall, prototypes: readonly Prototype[], object: Expr | undefined): Expr {
  const { cx, position, name, args, typeArgs } = call;
  // With three more arguments, a gather has four offsets and not a status.
  const prototype = prototypes.find(
    ({ parameters, required }) => args.length >= required && args.length <= parameters.length,
  );
  if (prototype === undefined) {
    const hint = `it takes (${prototypes[0].parameters.map((each) => each.name).join(", ")})`;
    if (object === undefined)
      return cx.error(
        position,
        "no-overload",
        `'${name}' takes ${prototypes[0].required} arguments, and not ${args.length}`,
        { hint },
      );
    return cx.error(
      position,
      "no-such-member",
      `${quote(object)} has no method '${name}' that takes ${args.length} arguments`,
      { hint },
    );
  }
  const given =
    typeArgs[0] ?? (name.startsWith("Store") && args.length > 1 ? written(asOperand(cx, args[1]).type) : undefined);
  const typeOf = (word: string): Ty =>
    word === "given" ? (given?.type ?? UINT_TY) : typeNamed(cx, position, word, object?.type);
  const outputs: (Ty | undefined)[] = object ? [undefined] : [];
  const passed = args.map((each, i) => {
    const parameter = prototype.parameters[i];
    const argument = /^[A-Z]/.test(parameter.type) ? throughHandle(cx, each) : each;
    const wanted = parameter.type === "data" ? asOperand(cx, argument).type : typeOf(parameter.type);
    outputs.push(isOutput(parameter) ? (argument.type.numeric ? argument.type : wanted) : undefined);
    if (parameter.type === "data" || parameter.type === "given") {
      if (wanted === VOID_TY || hasResource(cx.checker, wanted))
        return cx.error(position, "bad-argument", `'${name}' takes plain data, and not '${spell(wanted)}'`);
    }
    if (isOutput(parameter))
      return conversionCost(cx, wanted, argument.type) < 0
        ? requireType(cx, argument, wanted)
        : requireOutput(cx, argument);
    return passToPrototype(call, parameter.type, argument, wanted);
  });
  const result = typeOf(prototype.result);
  if (
    prototype.result === "given" &&
    containsTy(
      cx.checker,
      result,
      (part) => isOpenArray(part) || (part.kind === Kind.Object && familyOf(part) !== "pointer"),
    )
  ) {
    return cx.error(position, "bad-type", `'${spell(result)}' cannot be kept in a byte address buffer`);
  }
  if (hasError(passed)) return errorExpr(position);
  return intrinsicExpr(
    position,
    result,
    name,
    object ? [object, ...passed] : passed,
    outputs,
    typeArgs[0],
    object ? (familyOf(object.type) as Receiver) : "none",
  );
}

function passToPrototype({ cx, position, name }: BuiltInCall, word: string, argument: Expr, wanted: Ty): Expr {
  const { type } = argument;
  if (wanted.numeric !== undefined && type !== LIST_TY && word !== "given" && word !== "element") {
    const operand = asNumber(cx, argument);
    // glslang takes coordinates that are too few.
    const fits =
      conversionCost(cx, operand.type, wanted) >= 0 ||
      (operand.type.numeric !== undefined && cx.dialect.quirks.keepsIllegalForms);
    return fits ? operand : requireType(cx, operand, wanted);
  }
  if (familyOf(wanted) !== "sampler" || type === HEAP_TY || type === ERROR_TY || familyOf(type) === "dynamic-resource")
    return requireType(cx, argument, wanted);
  // A sampler that compares can serve for one that does not.
  const isSampler = type.kind === Kind.Object && type.head.family === "sampler";
  if (
    word.startsWith("sampler") &&
    !(
      cx.checker.options.isDirectX9 &&
      isSampler &&
      spell(type).toLowerCase().replace(/r$/, "r2d") === word.toLowerCase()
    )
  ) {
    const hint = cx.checker.options.isDirectX9
      ? undefined
      : "it needs the samplers of DirectX 9, which an option turns on";
    return cx.error(position, "no-overload", `these are not the arguments of '${name}'`, { hint });
  }
  if (isSampler && (word !== "SamplerComparisonState" || isSameTy(type, wanted))) return argument;
  return cx.error(position, "bad-argument", `the first argument of '${name}' must be a '${word}'`);
}

/** How many coordinates address a texel within one layer. By `Dimension`. */
const COORDINATES = [0, 1, 2, 3, 3, 2, 1];

/** The type of a texture's coordinates, with the layer if it has layers. */
export function locationTy({ dimension, flags }: TextureRow, basic: Basic, extra = 0): Ty {
  return vectorTy(basic, Math.min(COORDINATES[dimension] + Number((flags & SamplerFlag.Arrayed) !== 0) + extra, 4));
}

/** What a word of a prototype is, for an object of the type. */
function typeNamed(cx: Context, position: Position, word: string, object: Ty | undefined): Ty {
  const { terms, checker } = cx;
  const content = object?.args[0] ?? ERROR_TY;
  if (word === "element" || word === "texel") return content;
  if (word === "corners") return terms.array(vectorTy(Basic.Float, 3), terms.constant(3));
  if (object?.kind === Kind.Object && object.head.family === "texture") {
    const row = object.head;
    const channel = (): Ty => componentOf(content.kind === Kind.Struct ? fieldsOf(checker, content)[0].type : content);
    switch (word) {
      case "point":
        return locationTy(row, Basic.Float);
      case "address":
      case "leveled":
        return locationTy(row, Basic.Int, Number(word === "leveled"));
      case "gradient":
      case "offset":
        return vectorTy(word === "offset" ? Basic.Int : Basic.Float, COORDINATES[row.dimension]);
      case "channel":
        return cx.dialect.quirks.keepsIllegalForms ? FLOAT_TY : channel();
      case "texels":
        return terms.make(Kind.Vector, undefined, [channel(), terms.constant(4)]);
    }
  }
  const numeric = numericNamed(word);
  if (numeric !== undefined) return numericTy(numeric.widths[0], numeric.rows, numeric.columns);
  const row = objectNamed(word);
  // A shader may declare `RayDesc` for itself.
  return row ? objectType(cx, position, row, NONE).type : resolveType(cx, nameSyntax(position, word)).type;
}
