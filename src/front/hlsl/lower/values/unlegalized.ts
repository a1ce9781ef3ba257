// The faults of glslang's that only `Quirks.keepsIllegalForms` repeats. Each makes a module that no validator accepts, so
// none can change what a valid one computes.

import { convertBasic } from "../../../../core/semantics/conversions.ts";
import { NOWHERE, type Position } from "../../../../core/source/sources.ts";
import { variableNode } from "../../../../core/tree/build.ts";
import { type Expression, NodeKind } from "../../../../core/tree/nodes.ts";
import { type Variable, variable } from "../../../../core/tree/symbols.ts";
import { Basic } from "../../../../core/types/basic.ts";
import { Precision, qualifier, Storage } from "../../../../core/types/qualifier.ts";
import { type ArrayLength, arrayType, FLOAT, TypeKind } from "../../../../core/types/type.ts";
import { element, store } from "./build.ts";
import type { Lowering } from "./state.ts";

/** A call is given a new variable of the counter's name and without its layout, and not the counter. */
export function strayCounter(context: Lowering, position: Position, counter: Expression): Expression {
  if (counter.kind !== NodeKind.Variable) return counter;
  const { name } = counter.variable;
  const type = context.buffers.counterType("");
  return variableNode(position, variable(name, type, qualifier(Storage.Buffer), Precision.None, position));
}

/** A component of a vector in a struct texel is stored as a float, whatever the vector is of. */
export function storeAsFloat(position: Position, target: Expression, value: Expression): Expression {
  return store(position, { ...target, type: FLOAT }, convertBasic(value, Basic.Float));
}

/** A system value in an array of structs is an array too, of which each struct takes its element. */
export function arrayedSystemValue(value: Variable, length: ArrayLength, index: number): Expression {
  if (value.type.kind !== TypeKind.Array || value.type.length !== length) value.type = arrayType(value.type, length);
  return element(NOWHERE, variableNode(NOWHERE, value), index);
}
