// Implicit conversions: whether there is one, what it costs when overloads compete, and making it.

import { Basic, isFloating, isIntegral, isSigned, traits } from "../../../core/types/basic.ts";
import { componentCount } from "../../../core/types/queries.ts";
import type { NumericType } from "../../../core/types/type.ts";
import { convertExpr, type Expr, errorExpr, Form } from "../program/code.ts";
import { CONSTRUCTOR, DeclKind, dialectAt } from "../program/declarations.ts";
import { canReshape } from "../program/numerics.ts";
import { quote, spell } from "../program/spelling.ts";
import {
  BOOL_TY,
  componentOf,
  ERROR_TY,
  familyOf,
  HEAP_TY,
  isExistential,
  isOpenArray,
  isParameterGroup,
  Kind,
  LIST_TY,
  type Ty,
  VOID_TY,
} from "../program/terms.ts";
import { NONE } from "../syntax/nodes.ts";
import { callFunctions } from "./calls.ts";
import { integerOf } from "./constants.ts";
import type { Context, Found } from "./context.ts";
import { isHandle, throughHandle } from "./descriptors.ts";
import { areEqual, canonical, conformsTo, constraintsOn, facetsOf, membersNamed } from "./facets.ts";
import { resolveFunction } from "./functions.ts";
import { isInLibrary } from "./library.ts";
import { fromList } from "./lists.ts";
import { functionsMeaning } from "./names.ts";
import { isNumber, StandIns } from "./numbers.ts";
import { isReadOnlyPointer } from "./pointers.ts";
import { substitute } from "./substitution.ts";
import { underlyingOf } from "./types.ts";

export const NO_CONVERSION = -1;

/** Roughly how much each kind of conversion changes a value. */
enum Cost {
  None = 0,
  Representation = 1,
  Spread = 2,
  Dereference = 10,
  Subtype = 50,
  FromEnum = 100,
  FromBool = 120,
  Promotion = 150,
  ToSigned = 200,
  ToUnsigned = 250,
  ToFloat = 400,
  ToHalf = 500,
  Constructor = 600,
  Loss = 900,
}

/** Whether two types are one once they are lowered, as `half` and `float` may be, or arrays of them. */
export function isSameTy(a: Ty, b: Ty): boolean {
  if (a === b) return true;
  if (a.kind !== b.kind) return false;
  if (a.numeric !== undefined) return a.numeric === b.numeric;
  if (a.kind === Kind.Array) return a.args[1] === b.args[1] && isSameTy(a.args[0], b.args[0]);
  if (a.kind !== Kind.Object || b.kind !== Kind.Object) return false;
  const [one, other] = [a.head, b.head];
  const isAlike = (count: number): boolean => a.args.slice(0, count).every((each, i) => isSameTy(each, b.args[i]));
  if (one.family === "texture" && other.family === "texture")
    return one.form === other.form && one.dimension === other.dimension && one.flags === other.flags && isAlike(1);
  if (one.family === "sampler" && other.family === "sampler") return one.flags === other.flags;
  if (one.family === "buffer" && other.family === "buffer")
    return one.buffer === other.buffer && one.isWritable === other.isWritable && isAlike(1);
  return one === other && one.family === "pointer" && isAlike(1) && a.args[3] === b.args[3] && a.args[4] === b.args[4];
}

function basicCost(from: Basic, to: Basic): number {
  if (from === to) return 0;
  if (from === Basic.Bool) return isIntegral(to) ? Cost.FromBool + Number(to !== Basic.Int) : Cost.Loss;
  if (isFloating(to) && !isFloating(from))
    return to === Basic.Float16 ? Cost.ToHalf : Cost.ToFloat + Number(to !== Basic.Float);
  const growth = traits[to].bits - traits[from].bits;
  if (to === Basic.Bool || isFloating(from) !== isFloating(to) || growth < 0) return Cost.Loss;
  if (traits[from].domain === traits[to].domain) return Cost.Promotion + growth / 8;
  return (isSigned(to) ? (growth > 0 ? Cost.ToSigned : Cost.Loss) : Cost.ToUnsigned) + growth / 8;
}

function numericCost(from: NumericType, to: NumericType): number {
  if (!canReshape(from, to)) return NO_CONVERSION;
  const isKept = from.kind === to.kind && from.size === to.size && from.columns === to.columns;
  const shape = isKept ? 0 : componentCount(from) <= componentCount(to) ? Cost.Spread * to.kind + 1 : Cost.Loss;
  return basicCost(from.basic, to.basic) + shape || Cost.Representation;
}

/** `NO_CONVERSION` if there is none. */
export function conversionCost(cx: Context, from: Ty, to: Ty): number {
  if (from === to || from === ERROR_TY || to === ERROR_TY) return 0;
  if (from.numeric !== undefined && to.numeric !== undefined) return numericCost(from.numeric, to.numeric);
  const plus = (cost: Cost, rest: number): number => (rest < 0 ? rest : rest + cost);
  if (isSameTy(from, to) || areEqual(cx, from, to)) return Cost.Representation;
  if (from === LIST_TY) return to === VOID_TY ? NO_CONVERSION : Cost.Subtype;
  if (from === HEAP_TY || familyOf(from) === "dynamic-resource")
    return (to.kind === Kind.Object && familyOf(to) !== "pointer") ||
      to.kind === Kind.Struct ||
      to.kind === Kind.Parameter
      ? Cost.Subtype
      : NO_CONVERSION;
  if (isParameterGroup(from))
    return plus(Cost.Dereference, conversionCost(cx, from.args[0], isParameterGroup(to) ? to.args[0] : to));
  if (isExistential(to) && to.kind !== Kind.Associated) return conformsTo(cx, from, to) ? Cost.Subtype : NO_CONVERSION;
  if (isHandle(from) && to.kind !== Kind.Struct) return isSameTy(from.args[0], to) ? Cost.Dereference : NO_CONVERSION;
  if (
    isReadOnlyPointer(to) &&
    familyOf(from) === "pointer" &&
    isSameTy(from.args[0], to.args[0]) &&
    from.args[3] === to.args[3]
  )
    return Cost.Subtype;
  if (from.kind === Kind.Enum && to.kind !== Kind.Struct) {
    if (familyOf(to) === "pointer")
      return from.head.name === "" && isInLibrary(from.head) ? Cost.Subtype : NO_CONVERSION;
    return plus(
      to.kind === Kind.Enum ? Cost.Loss : Cost.FromEnum,
      conversionCost(cx, underlyingOf(cx.checker, from), underlyingOf(cx.checker, to)),
    );
  }
  if (to.kind === Kind.Enum && from.numeric !== undefined && (!isHandle(to) || from.numeric.size === 2))
    return plus(Cost.Loss, conversionCost(cx, from, underlyingOf(cx.checker, to)));
  if (to.kind === Kind.Vector && to.args[0] === from) return Cost.Spread;
  if (isNumber(cx, from) && isNumber(cx, to)) {
    const standIns = new StandIns(cx, [from, to]);
    return plus(
      componentOf(from) === componentOf(to) ? Cost.None : Cost.Loss,
      conversionCost(cx, standIns.known(from), standIns.known(to)),
    );
  }
  if (from.kind === Kind.Array && isOpenArray(to) && isSameTy(from.args[0], to.args[0])) return Cost.Subtype;
  if (familyOf(from) === "pointer" && (to === BOOL_TY || (familyOf(to) === "pointer" && to.args[0] === VOID_TY)))
    return Cost.Loss;
  if (to.kind === Kind.Struct && from.kind !== Kind.Scalar && conformsTo(cx, from, to))
    return Cost.Subtype + facetsOf(cx, from).findIndex(({ type }) => type === to);
  if (
    constraintsOn(cx, from.isDependent ? from : to).some(
      (each) => each.relation === "converts" && each.subject === from && each.bound === to,
    )
  )
    return Cost.Loss;
  return conversionOperator(cx, from, to) || implicitConstructors(cx, from, to).length > 0
    ? Cost.Constructor
    : NO_CONVERSION;
}

/** A struct's `operator T()`. */
function conversionOperator(cx: Context, from: Ty, to: Ty): Found | undefined {
  if (from.kind !== Kind.Struct) return undefined;
  const gives = ({ declared }: Found): boolean =>
    declared.kind === DeclKind.Function && isSameTy(resolveFunction(cx.checker, declared).result.type, to);
  return membersNamed(cx, from, "operator").find(gives);
}

/** The constructors that are marked as conversions, and take the type. */
function implicitConstructors(cx: Context, from: Ty, to: Ty): readonly Found[] {
  if (to.kind !== Kind.Struct || !dialectAt(to.head).hasConstructors) return NONE;
  return membersNamed(cx, to, CONSTRUCTOR).filter(({ declared, typeArgs }) => {
    if (declared.kind !== DeclKind.Function || !declared.attributes.some(({ name }) => name.startsWith("__implicit")))
      return false;
    const [parameter] = resolveFunction(cx.checker, declared).parameters;
    const wanted = parameter && substitute(cx, parameter.type, declared.inner.generics, typeArgs);
    return wanted !== undefined && wanted !== to && conversionCost(cx, from, wanted) >= 0;
  });
}

/** Undefined if there is no such conversion. */
export function convert(cx: Context, node: Expr, to: Ty): Expr | undefined {
  const { type: from, position } = node;
  if (from === to) return node;
  if (from === ERROR_TY || to === ERROR_TY) return errorExpr(position);
  if (from.numeric !== undefined && to.numeric !== undefined)
    return canReshape(from.numeric, to.numeric) ? convertExpr(node, to) : undefined;
  if (node.kind === Form.List) return fromList(cx, position, to, node.args);
  if (familyOf(to) === "pointer" && from.numeric !== undefined)
    return integerOf(cx, node) === 0 ? convertExpr(node, to) : undefined;
  const cost = conversionCost(cx, from, to);
  if (cost < 0) return undefined;
  if (isHandle(from) && cost === Cost.Dereference) return convert(cx, throughHandle(cx, node), to);
  if (isParameterGroup(from) && !isParameterGroup(to)) return convert(cx, contentOf(node), to);
  if (cost === Cost.Constructor && (from.kind === Kind.Struct || to.kind === Kind.Struct)) {
    const operator = conversionOperator(cx, from, to);
    if (operator !== undefined)
      return callFunctions(cx, functionsMeaning(position, "operator", [operator], node, false), NONE);
    return callFunctions(
      cx,
      functionsMeaning(position, spell(to), implicitConstructors(cx, from, to), undefined, false),
      [node],
    );
  }
  if (isExistential(to) || isOpenArray(to)) cx.code.needsSpecializing = true;
  return convertExpr(node, to);
}

export function requireType(cx: Context, node: Expr, to: Ty, position = node.position): Expr {
  return (
    convert(cx, node, to) ?? cx.error(position, "type-mismatch", `cannot convert ${quote(node)} to '${spell(to)}'`)
  );
}

/** What a constant buffer or a pointer holds. Any other value is its own. */
export function contentOf(node: Expr): Expr {
  const { type, position } = node;
  return isParameterGroup(type) || familyOf(type) === "pointer"
    ? { kind: Form.Dereference, position, type: type.args[0], base: node }
    : node;
}

/** An operand of a built-in operation: an enumeration is its integer, and a constant buffer its content. */
export function asOperand(cx: Context, node: Expr): Expr {
  const { type } = node;
  if (type.numeric !== undefined) return node;
  if (isParameterGroup(type)) return asOperand(cx, contentOf(node));
  return convertExpr(node, type.isDependent ? canonical(cx, type) : underlyingOf(cx.checker, type));
}

/** The same, and a struct that has one conversion to a number is that number. */
export function asNumber(cx: Context, node: Expr): Expr {
  const operand = asOperand(cx, node);
  if (operand.type.kind !== Kind.Struct) return operand;
  const results = membersNamed(cx, operand.type, "operator").flatMap(({ declared }) =>
    declared.kind === DeclKind.Function ? resolveFunction(cx.checker, declared).result.type : NONE,
  );
  const numbers = results.filter(({ numeric }) => numeric !== undefined);
  return (numbers.length === 1 && convert(cx, operand, numbers[0])) || operand;
}
