// Checking constructors and casts.

import { constructFromParts, constructNumeric } from "../../../core/semantics/construct.ts";
import { convertBasic } from "../../../core/semantics/conversions.ts";
import type { Position } from "../../../core/source/sources.ts";
import { type Expression, NodeKind } from "../../../core/tree/nodes.ts";
import { componentCount, containsOpaque, elementType, isNumeric } from "../../../core/types/queries.ts";
import type { Type } from "../../../core/types/type.ts";
import { type NumericType, scalarOrVectorType, TypeKind } from "../../../core/types/type.ts";
import { Steps } from "../lower/build.ts";
import { foldedPart } from "../lower/copies.ts";
import { spellType } from "../type-text.ts";
import { callConversion, callFunction, candidatesOf, methodsOf } from "./calls.ts";
import type { Context } from "./context.ts";
import { canReshape, convertTo, errorValue, isSingle, loneComponent, quotedType, reshape } from "./conversions.ts";
import type { DeclaredType } from "./declared.ts";
import {
  assemble,
  componentsOf,
  filledWith,
  hasBitfields,
  partTypesOf,
  requireFillable,
  scalarCount,
  zeroValue,
} from "./initializers.ts";
import { convertPointer } from "./pointers.ts";

export function checkConstructor(
  context: Context,
  position: Position,
  declared: DeclaredType,
  args: Expression[],
  isCast = false,
): Expression {
  const { type, precision } = declared;
  if (args.length === 1 && args[0].type === type) return args[0];
  const special = isCast ? undefined : callInitializer(context, position, type, args);
  if (special !== undefined) return special;
  const converted = args.length === 1 ? callConversion(context, args[0], type) : undefined;
  if (converted !== undefined) return converted;
  const pointer = args.length === 1 ? convertPointer(context, position, args[0], type) : undefined;
  if (pointer !== undefined) return pointer;
  if (args.length === 0 && context.options.isSlang && type.kind <= TypeKind.Struct)
    return zeroValue(context, position, type);
  const areNumeric = args.length > 0 && args.every((argument) => isNumeric(argument.type));
  const node =
    isNumeric(type) && areNumeric
      ? fromNumbers(
          position,
          type,
          args.map((each) => loneComponent(each, declared)),
        )
      : fromAnything(context, position, declared, args);
  if (node === undefined) {
    const given = args.length === 0 ? "nothing" : args.map(quotedType).join(", ");
    context.diagnostics.error(position, "bad-constructor", `cannot make ${quotedType(declared)} from ${given}`);
  }
  if (node?.kind === NodeKind.Construct && precision) node.precision = precision;
  return node ?? errorValue(position);
}

/** Undefined unless the struct has a Slang constructor. */
function callInitializer(context: Context, position: Position, type: Type, args: Expression[]): Expression | undefined {
  const symbol = methodsOf(context, type, "__init");
  if (symbol === undefined) return undefined;
  const steps = new Steps(position);
  const object = steps.save("@object", zeroValue(context, position, type));
  steps.add(
    callFunction(
      context,
      position,
      spellType(type),
      candidatesOf(context, position, symbol, undefined, args),
      args,
      object,
    ),
  );
  return steps.yielding(object);
}

function fromNumbers(position: Position, type: NumericType, args: Expression[]): Expression | undefined {
  const [first] = args;
  const wanted = componentCount(type);
  if (args.length === 1 && isNumeric(first.type) && type.kind === TypeKind.Matrix) {
    if (isSingle(first.type)) return reshape(convertBasic(first, type.basic), { type });
    if (first.type.kind === TypeKind.Matrix && !canReshape(first.type, type)) return undefined;
  }
  const given = args.reduce((sum, argument) => sum + componentCount(argument.type), 0);
  const isEnough = given >= wanted || given === 1;
  return isEnough && given - componentCount(args[args.length - 1].type) < wanted
    ? constructNumeric(position, type, args)
    : undefined;
}

/** Where the type or an argument is an array or a struct. */
function fromAnything(
  context: Context,
  position: Position,
  declared: DeclaredType,
  args: Expression[],
): Expression | undefined {
  const { type } = declared;
  const [first] = args;
  const converted = args.length === 1 ? convertTo(context, first, declared) : undefined;
  if (converted !== undefined || args.length === 0 || type.kind > TypeKind.Struct) return converted;
  requireFillable(context, position, type);
  const steps = new Steps(position);
  if (args.length === 1 && isSingle(first.type)) {
    return steps.joinedByCommas(filledWith(context, position, type, steps.named("scalarCopy", first)));
  }
  const partTypes = partTypesOf(type);
  const parts = args.map((argument, i) =>
    partTypes[i] && args.length > 1 ? convertTo(context, argument, { type: partTypes[i] }) : undefined,
  );
  if (args.length === partTypes.length && !hasBitfields(context, type) && parts.every((part) => part !== undefined))
    return constructFromParts(position, type, parts);

  if (containsOpaque(type)) return undefined;
  if (
    args.length === 1 &&
    isVectorArray(type) &&
    isVectorArray(first.type) &&
    componentCount(first.type) >= componentCount(type)
  ) {
    return steps.yielding(castArray(context, position, type, steps.stable(first)));
  }
  const components = args.flatMap((argument) => componentsOf(context, position, steps.stable(argument)));
  return components.length < scalarCount(context, type)
    ? undefined
    : steps.yielding(assemble(context, position, type, components.values()));
}

function isVectorArray(type: Type): boolean {
  return type.kind === TypeKind.Array && type.element.kind <= TypeKind.Vector;
}

/** Elements that have the right shape are taken whole. */
function castArray(context: Context, position: Position, type: Type, source: Expression): Expression {
  const { basic } = type;
  const shape = elementType(type);
  const components = componentsOf(context, position, source).values();
  const parts = partTypesOf(type).map((_, i) =>
    shape.size === elementType(source.type).size
      ? foldedPart(context, position, source, i)
      : assemble(context, position, scalarOrVectorType(source.type.basic, shape.size), components),
  );
  const node = constructFromParts(
    position,
    type,
    parts.map((part) => convertBasic(part, basic)),
  );
  if (node.kind === NodeKind.Construct) node.isCast = true;
  return node;
}
