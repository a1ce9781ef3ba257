// The checker's types, and the values that can be their arguments. Both are terms: a head, applied to other terms.
//
// `float3` is `Vector(float, 3)`, `Pair<T, 2>` is `Struct Pair(T, 2)`, and `T.Item` is `Associated Item(T)`. So one
// substitution and one unification serve for all of them. Terms are interned, and `===` compares them.

import type { Operator } from "../../../core/tree/operators.ts";
import { Basic } from "../../../core/types/basic.ts";
import type { Scalar } from "../../../core/types/constant.ts";
import type { Packing } from "../../../core/types/packing.ts";
import { matrixType, type NumericType, scalarType, TypeKind, vectorType } from "../../../core/types/type.ts";
import { NONE } from "../syntax/nodes.ts";
import { DATA_LAYOUTS, type ObjectRow, plainScalarRow, type ScalarRow } from "../syntax/type-names.ts";
import type { AbstractTypeDecl, EnumDecl, GenericParameterDecl, StructDecl, VariableDecl } from "./declarations.ts";

export enum Kind {
  Scalar,
  Vector,
  Matrix,
  Array,
  Struct,
  Tuple,
  /** The types or values of a variadic parameter. As the type of an expression, it is that of them all together. */
  Pack,
  Enum,
  Interface,
  Object,
  Void,
  String,
  /** The type of what had an error. It suits anything, so that one mistake is reported once. */
  Error,
  /** `IFoo & IBar` */
  Conjunction,
  /** A generic's type or value. Of a variadic one, the element that an `Expansion` is at. */
  Parameter,
  /** A type or constant that an interface leaves to its implementations. Its last argument is the implementation. */
  Associated,
  /** Its argument, once for each element of the packs in it. */
  Expansion,
  Constant,
  /** An operation on values that are not known yet. */
  Computation,
  /** A specialization constant. */
  Specialized,
}

export type Operation = Operator | "select" | "sizeof" | "alignof" | "countof";

interface Headed<Of extends Kind, Head> {
  readonly kind: Of;
  readonly head: Head;
  /** Those of a declaration start with the arguments of the generics around it. */
  readonly args: readonly Term[];
  readonly id: number;
  /** Whether a generic parameter is in it. */
  readonly isDependent: boolean;
  /** What a scalar, vector or matrix is in the typed tree, unless it is dependent. */
  readonly numeric: NumericType | undefined;
  /** That of its components, if it has `numeric`. */
  readonly scalar: ScalarRow | undefined;
}

export type Term =
  | Headed<Kind.Scalar, ScalarRow>
  | Headed<Kind.Struct, StructDecl>
  | Headed<Kind.Interface, StructDecl>
  | Headed<Kind.Enum, EnumDecl>
  | Headed<Kind.Object, ObjectRow>
  | Headed<Kind.Parameter, GenericParameterDecl>
  | Headed<Kind.Associated, AbstractTypeDecl | VariableDecl>
  | Headed<Kind.Constant, Scalar>
  | Headed<Kind.Computation, Operation>
  | Headed<Kind.Specialized, VariableDecl>
  | Headed<
      | Kind.Vector
      | Kind.Matrix
      | Kind.Array
      | Kind.Tuple
      | Kind.Pack
      | Kind.Void
      | Kind.String
      | Kind.Error
      | Kind.Conjunction
      | Kind.Expansion,
      undefined
    >;

/** A term that is a type. */
export type Ty = Term;
export type ObjectTy = Ty & { kind: Kind.Object };

/** The terms that all compiles share have the ids below this. */
const FIRST_OWN_ID = 1024;
let sharedCount = 0;

function sharedTerm(kind: Kind, head: Term["head"], args: readonly Term[] = NONE, numeric?: NumericType): Term {
  const scalar = numeric && (args[0]?.head ?? head);
  return { kind, head, args, id: sharedCount++, isDependent: false, numeric, scalar } as Term;
}

export const VOID_TY = sharedTerm(Kind.Void, undefined);
export const STRING_TY = sharedTerm(Kind.String, undefined);
export const ERROR_TY = sharedTerm(Kind.Error, undefined);
/** The length of `a[]`. */
export const OPEN_LENGTH = sharedTerm(Kind.Constant, -1);
/** The type of a list in braces, and of an element of a descriptor heap, until it is known what they are for. */
export const LIST_TY = sharedTerm(Kind.Object, { family: "marker", name: "list in braces" });
export const HEAP_TY = sharedTerm(Kind.Object, { family: "heap", name: "element of a heap" });

const SMALL_CONSTANTS = [0, 1, 2, 3, 4].map((value) => sharedTerm(Kind.Constant, value));
const numerics: (Ty | undefined)[] = new Array(32 * 25);

/** A vector has no rows, and a scalar no columns either. A row of HLSL is a column of the tree's matrix. */
export function numericTy(scalar: ScalarRow, rows: number, columns: number): Ty {
  const key = scalar.index * 25 + rows * 5 + columns;
  const known = numerics[key];
  if (known !== undefined) return known;
  const { basic } = scalar;
  if (columns === 0) numerics[key] = sharedTerm(Kind.Scalar, scalar, NONE, scalarType(basic));
  else if (rows === 0)
    numerics[key] = sharedTerm(
      Kind.Vector,
      undefined,
      [numericTy(scalar, 0, 0), SMALL_CONSTANTS[columns]],
      vectorType(basic, columns),
    );
  else
    numerics[key] = sharedTerm(
      Kind.Matrix,
      undefined,
      [numericTy(scalar, 0, 0), SMALL_CONSTANTS[rows], SMALL_CONSTANTS[columns]],
      matrixType(basic, rows, columns),
    );
  return numerics[key];
}

export function scalarTy(basic: Basic): Ty {
  return numericTy(plainScalarRow(basic), 0, 0);
}

/** A scalar for a size of 1. */
export function vectorTy(basic: Basic, size: number): Ty {
  return numericTy(plainScalarRow(basic), 0, size === 1 ? 0 : size);
}

/** The shape of a type of the tree, with these components. */
export function shapedLike({ kind, size, columns }: NumericType, scalar = plainScalarRow(Basic.Float)): Ty {
  return numericTy(scalar, columns, kind === TypeKind.Scalar ? 0 : size);
}

export function tyOfNumeric(type: NumericType): Ty {
  return shapedLike(type, plainScalarRow(type.basic));
}

export const BOOL_TY = scalarTy(Basic.Bool);
export const INT_TY = scalarTy(Basic.Int);
export const UINT_TY = scalarTy(Basic.Uint);
export const FLOAT_TY = scalarTy(Basic.Float);

/** The type of the components of a vector or matrix. Any other type is its own. */
export function componentOf(type: Ty): Ty {
  return type.kind === Kind.Vector || type.kind === Kind.Matrix ? type.args[0] : type;
}

/** Of a type that has `numeric`. */
export function scalarRowOf(type: Ty): ScalarRow {
  return type.scalar as ScalarRow;
}

/** The number, if it is known. */
export function countOf(term: Term): number | undefined {
  return term.kind === Kind.Constant && term !== OPEN_LENGTH ? Number(term.head) : undefined;
}

export function isOpenArray(type: Ty): boolean {
  return type.kind === Kind.Array && type.args[1] === OPEN_LENGTH;
}

/** The type under all array dimensions. */
export function innermostTy(type: Ty): Ty {
  let inner = type;
  while (inner.kind === Kind.Array) inner = inner.args[0];
  return inner;
}

export function familyOf(type: Ty): ObjectRow["family"] | undefined {
  return type.kind === Kind.Object ? type.head.family : undefined;
}

/** Whether it is a `ConstantBuffer<T>` or one of its kin, which can be used as a `T`. */
export function isParameterGroup(type: Ty): boolean {
  const family = familyOf(type);
  return family === "constant-buffer" || family === "parameter-block" || family === "texture-buffer";
}

/** The packing that a buffer's layout argument asks for, if it asks for one. */
export function dataLayoutOf(layout: Term | undefined): Packing | undefined {
  return layout?.kind === Kind.Object ? DATA_LAYOUTS[layout.head.name] : undefined;
}

/** Whether its values can be of several types at run time: it is an interface, or what such a value's type associates. */
export function isExistential(type: Ty): boolean {
  if (type.kind === Kind.Associated) return type.args.length > 0 && isExistential(type.args[type.args.length - 1]);
  return type.kind === Kind.Interface || type.kind === Kind.Conjunction;
}

/** The terms of one compile. */
export class TermTable {
  /** Whether any has been an interface. Until then, no code has a value whose type is left open. */
  hasInterfaces = false;
  private readonly known = new Map<unknown, Map<string | number, Term>>();
  private nextId = FIRST_OWN_ID;

  make(kind: Kind, head: Term["head"], args: readonly Term[]): Term {
    if (kind === Kind.Vector || kind === Kind.Matrix) {
      const [component] = args;
      const rows = kind === Kind.Matrix ? SMALL_CONSTANTS.indexOf(args[1]) : 0;
      const columns = SMALL_CONSTANTS.indexOf(args[args.length - 1]);
      if (component.kind === Kind.Scalar && columns > 0 && (rows > 0 || kind === Kind.Vector))
        return numericTy(component.head, rows, columns);
    }
    if (args.includes(ERROR_TY)) return ERROR_TY;
    const isObject = typeof head === "object";
    let ofHead = this.known.get(isObject ? head : kind);
    if (ofHead === undefined) {
      ofHead = new Map();
      this.known.set(isObject ? head : kind, ofHead);
    }
    const key = isObject || head === undefined ? keyOfTerms(args) : `${head} ${keyOfTerms(args)}`;
    let term = ofHead.get(key);
    if (term === undefined) {
      const isDependent = kind === Kind.Parameter || args.some((each) => each.isDependent);
      term = { kind, head, args, id: this.nextId++, isDependent, numeric: undefined, scalar: undefined } as Term;
      this.hasInterfaces ||= kind === Kind.Interface;
      ofHead.set(key, term);
    }
    return term;
  }

  constant(value: Scalar): Term {
    // A literal may be held as a double, and would turn every size and offset that comes of it into one.
    const exact = Number.isSafeInteger(Number(value)) ? Math.trunc(Number(value)) : value;
    return SMALL_CONSTANTS[Number(exact)] ?? this.make(Kind.Constant, exact, NONE);
  }

  array(element: Ty, length: Term): Ty {
    return this.make(Kind.Array, undefined, [element, length]);
  }

  pack(elements: readonly Term[]): Term {
    return this.make(Kind.Pack, undefined, elements);
  }

  /** The same scalar, vector or matrix, of other components. */
  withComponent(type: Ty, component: Ty): Ty {
    return type === componentOf(type) ? component : this.make(type.kind, undefined, type.args.with(0, component));
  }
}

/** Equal for equal lists, and for no others. */
export function keyOfTerms(terms: readonly Term[]): string | number {
  return terms.length < 2 ? (terms[0]?.id ?? -1) : terms.map(({ id }) => id).join();
}
