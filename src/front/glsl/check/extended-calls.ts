// Choosing a built-in function for arguments of extended types, and making its signature fit them.

import type { Position } from "../../../core/source/sources.ts";
import { callNode } from "../../../core/tree/build.ts";
import type { Expression } from "../../../core/tree/nodes.ts";
import type { Parameter, UserFunction } from "../../../core/tree/symbols.ts";
import { Basic, isIntegral, isSigned, traits } from "../../../core/types/basic.ts";
import { type ExtendedType, isLongVector, sameShape, withComponent } from "../../../core/types/extended.ts";
import { Precision } from "../../../core/types/qualifier.ts";
import { sameType } from "../../../core/types/queries.ts";
import { FUNCTION, INT, type Type, TypeKind, UINT, vectorType } from "../../../core/types/type.ts";
import type { BuiltInSignature } from "../builtins/functions/family.ts";
import type { Feature } from "../language/dialect.ts";
import type { Context } from "./context.ts";
import { instantiate } from "./extended-types.ts";

/** Finds the overload with generic parameters that fits the arguments, and gives it their types. */
export function resolveExtended(
  context: Context,
  overloads: readonly BuiltInSignature[],
  args: readonly Expression[],
): BuiltInSignature | undefined {
  for (const overload of overloads) {
    const fitted = overload.isGeneric ? fit(context, overload, args) : undefined;
    if (fitted !== undefined) return fitted;
  }
  const long = args.find(({ type }) => isLongVector(type))?.type;
  return long && isLongVector(long) ? lengthen(context, overloads, args, long) : undefined;
}

/** The functions that take a buffer of any type, though they are declared for some. */
const UNTYPED_BUFFERS = /TensorNV$|^coopVec/;

function fit(context: Context, overload: BuiltInSignature, args: readonly Expression[]): BuiltInSignature | undefined {
  const { name, parameters: declared, isVariadic } = overload;
  if (args.length < declared.length - (overload.name.endsWith("ARM") && isVariadic ? 1 : 0)) return undefined;
  if (args.length > declared.length && !isVariadic) return undefined;
  const parameters: Parameter[] = [];
  let { returnType } = overload;
  for (const [i, parameter] of declared.slice(0, args.length).entries()) {
    const [wanted, { type }] = [parameter.type, args[i]];
    if (wanted.kind === TypeKind.Array) {
      if (type.kind !== TypeKind.Array || (type.element !== wanted.element && !UNTYPED_BUFFERS.test(name)))
        return undefined;
    } else if (wanted.kind === TypeKind.Extended && wanted.parameters.length === 0) {
      if (type.kind !== TypeKind.Extended || type.family !== wanted.family) return undefined;
      if (wanted.family === "coopmatNV" && traits[type.basic].domain !== traits[wanted.basic].domain) return undefined;
      // The result is of the last argument's type that is declared like it.
      if (wanted === overload.returnType) returnType = type;
    } else if (type !== wanted) {
      // The data of a tensor is not converted.
      if ((i === 2 && name.endsWith("ARM")) || !context.conversions.passes(type, wanted)) return undefined;
      if (!name.startsWith("create")) {
        parameters.push(parameter);
        continue;
      }
    }
    parameters.push({ ...parameter, type });
  }
  if (name.startsWith("create")) {
    returnType = instantiate(context, args[0].position, returnType, { component: undefined, values: args });
  } else if (/^[a-z]+$/.test(name) && args.some(({ type }) => !sameType(type, returnType))) {
    // `max` and its like take vectors of one type.
    return undefined;
  }
  return { ...overload, parameters, returnType };
}

/** A function takes long vectors if it takes ordinary ones of any size. It converts none of the arguments' components. */
function lengthen(
  { conversions }: Context,
  overloads: readonly BuiltInSignature[],
  args: readonly Expression[],
  long: ExtendedType,
): BuiltInSignature | undefined {
  if (args.some(({ type }) => type.kind === TypeKind.Extended && !sameShape(type, long))) return undefined;
  // These are declared for 32 bits alone, and take long vectors of any width.
  const isAnyWidth = /(Extended|Carry|Borrow|Extract|Insert)$/.test(overloads[0]?.name);
  const standIn = (basic: Basic): Basic =>
    isAnyWidth && basic === long.basic && isIntegral(basic) ? (isSigned(basic) ? Basic.Int : Basic.Uint) : basic;
  const [three, four] = [3, 4].map((size) => {
    const fits = ({ type: wanted }: Parameter, i: number): boolean => {
      const { type } = args[i];
      if (isLongVector(type)) return wanted === vectorType(standIn(type.basic), size);
      // A count or an index is converted.
      return (
        wanted === type ||
        ((wanted === UINT || wanted === INT) &&
          conversions.passes(type, wanted) &&
          !COMPONENT_SCALARS.test(overloads[0].name))
      );
    };
    return overloads.find(({ parameters }) => parameters.length === args.length && parameters.every(fits));
  });
  if (three === undefined || four === undefined) return undefined;
  const stretch = (type: Type, other: Type): Type =>
    type === other ? type : withComponent(long, isAnyWidth ? long.basic : type.basic);
  const parameters = four.parameters.map((each, i) => ({
    ...each,
    type: stretch(each.type, three.parameters[i].type),
    precision: Precision.None,
  }));
  return { ...four, parameters, returnType: stretch(four.returnType, three.returnType) };
}

const COMPONENT_SCALARS = /^(min|max|clamp)$/;

const CALLBACKS: Feature = { extensions: ["GL_NV_cooperative_matrix2", "GL_EXT_cooperative_matrix_maintenance1"] };

/** A function that is named as an argument. It is a call without arguments, so that linking keeps the function. */
export function nameFunction(
  context: Context,
  position: Position,
  overloads: readonly UserFunction[],
): Expression | undefined {
  if (!context.dialect.has(CALLBACKS)) return undefined;
  if (overloads.length > 1) {
    const message = `'${overloads[0].name}' is overloaded, and so cannot be an argument`;
    context.diagnostics.error(position, "ambiguous-call", message);
  }
  const node = callNode(position, overloads[0], []);
  node.type = FUNCTION;
  context.function?.calls.push(node);
  return node;
}
