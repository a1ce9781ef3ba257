// Building constructors whose arguments are known to suit.

import type { Position } from "../source/sources.ts";
import { constantNode, constructNode } from "../tree/build.ts";
import { type Expression, NodeKind } from "../tree/nodes.ts";
import { Basic, carriesPrecision, isFloating } from "../types/basic.ts";
import { isNumeric } from "../types/queries.ts";
import { type NumericType, type Type, TypeKind, withBasic } from "../types/type.ts";
import { isConstant, isFolded, markSpecConstant } from "./constness.ts";
import { convertComponents } from "./conversions.ts";
import { foldConstructor } from "./fold.ts";
import { sharePrecisionAmong } from "./precision.ts";

/** A scalar, vector or matrix from numeric arguments of any basic types. */
export function constructNumeric(position: Position, type: NumericType, args: readonly Expression[]): Expression {
  const converted = args.slice();
  for (let i = 0; i < args.length; i++)
    if (args[i].type.basic !== type.basic) converted[i] = convertArgument(args[i], type);
  const first = converted[0];
  const isAlone = args.length === 1;
  if (isAlone && first !== args[0] && first.type === type) return first;
  // In glslang's tree, a constructor with one argument stands on that argument's line.
  const node = constructFromParts(isAlone ? first.position : position, type, converted);
  if (node.kind === NodeKind.Construct && args.every(isConstant) && canSpecialize(type)) {
    const keepsDomain = args.every((argument) => isFloating(argument.type.basic) === isFloating(type.basic));
    if (keepsDomain) markSpecConstant(node);
  }
  return node;
}

function convertArgument(argument: Expression, to: NumericType): Expression {
  // There are no matrices of integers or bools, so only as much of a matrix as is needed is converted to those.
  const isCut = argument.type.kind === TypeKind.Matrix && to.kind !== TypeKind.Matrix && !isFloating(to.basic);
  const source = isCut
    ? constructFromParts(argument.position, withBasic(to, argument.type.basic), [argument])
    : argument;
  const converted = convertComponents(source, to.basic);
  if (converted.kind !== NodeKind.Constant && carriesPrecision(to.basic)) converted.precision = source.precision;
  return converted;
}

/** Of the floating-point types, glslang specializes the constructors of `vec2` to `vec4` alone. */
function canSpecialize({ kind, basic }: NumericType): boolean {
  return isFloating(basic) ? kind === TypeKind.Vector && basic === Basic.Float : kind !== TypeKind.Matrix;
}

/** The parts are as `ConstructNode` describes them. */
export function constructFromParts(position: Position, type: Type, parts: Expression[]): Expression {
  if (parts.every(isFolded)) return constantNode(position, type, foldConstructor(type, parts));
  const node = constructNode(position, type, parts);
  if (parts.length > 1 && (isNumeric(type) || type.kind === TypeKind.Array)) sharePrecisionAmong(node, parts);
  return node;
}
