// Calls of the user's functions.

import type { CallNode, Expression } from "../../../core/tree/nodes.ts";
import type { Variable } from "../../../core/tree/symbols.ts";
import { Flag, hasFlag, isOutputParameter, Storage } from "../../../core/types/qualifier.ts";
import { FUNCTION } from "../../../core/types/type.ts";
import type { SpirvType } from "../../../spirv/builder/types.ts";
import type { Id } from "../../../spirv/builder/words.ts";
import { Op, StorageClass } from "../../../spirv/generated/enums.ts";
import { Passing, passingOf } from "../declare/functions.ts";
import { isBufferValue } from "../declare/types.ts";
import type { DeclaredFunction, Emitter } from "../state/emitter.ts";
import { Marks, mark, precisionMarks, uniformityMarks } from "../state/marks.ts";
import { bufferAt, load, store, throughVariable } from "./copies.ts";
import { emitPlace, emitValue } from "./expressions.ts";
import { type Place, placeAt, placeHolding, pointerTo } from "./places.ts";
import { isOverwrittenLater } from "./side-effects.ts";

export function emitCall(e: Emitter, node: CallNode): Id {
  const { code } = e;
  const { args, callee } = node;
  code.position = node.position;
  if (node.type === FUNCTION) e.unsupported(`'${callee.name}' is a function, and not a value`);
  const { node: definition, spirv } = definitionOf(e, node);
  const { parameters } = definition;

  const places = args.map((_, i) => argumentPlace(e, args, i, parameters[i]));
  const operands = [spirv.id];
  code.position = node.position;
  for (let i = 0; i < args.length; i++) {
    operands.push(pass(e, args[i], places[i], parameters[i], e.typeOf(spirv.parameters[i])));
  }
  const result = mark(
    e,
    code.value(Op.FunctionCall, spirv.resultType, operands),
    precisionMarks(node.precision) | (hasFlag(callee.returnQualifier, Flag.NonUniform) ? Marks.NonUniform : Marks.None),
  );
  e.debug?.called?.();
  for (let i = 0; i < args.length; i++) {
    const isCopiedBack = isOutputParameter(parameters[i].qualifier) && passingOf(e, parameters[i]) === Passing.Copy;
    if (isCopiedBack) store(e, places[i], mark(e, code.load(operands[i + 1]), uniformityMarks(args[i])));
  }
  return result;
}

/**
 * glslang reads the variables among the arguments only after it has evaluated all the others. GLSL goes from left to
 * right, so where that can matter, as in `f(i, i++)`, the variable is read at once.
 */
function argumentPlace(e: Emitter, args: readonly Expression[], index: number, parameter: Variable): Place {
  const passing = passingOf(e, parameter);
  const isCopiedIn = passing === Passing.Copy && !isOutputParameter(parameter.qualifier);
  const isReadNow = passing === Passing.Value || (isCopiedIn && isOverwrittenLater(e, args, index));
  return isReadNow ? placeHolding(e, emitValue(e, args[index])) : emitPlace(e, args[index]);
}

/** The operand for one argument, whose parameter has the SPIR-V type `type`. */
function pass(e: Emitter, arg: Expression, place: Place, parameter: Variable, type: SpirvType): Id {
  const marks = precisionMarks(parameter.precision);
  switch (passingOf(e, parameter)) {
    case Passing.Reference:
      return pointerTo(e, isBufferValue(e, arg.type) ? bufferAt(e, place) : place);
    case Passing.Value: {
      const fits = place.type === type && precisionMarks(arg.precision) === marks;
      return fits ? place.base : throughVariable(e, place.base, type, marks, "arg");
    }
    case Passing.Copy: {
      const copy = mark(e, e.code.variable(StorageClass.Function, type.element, "param"), marks);

      if (parameter.qualifier.storage !== Storage.ParameterOut) store(e, placeAt(e, copy), load(e, place, arg));
      return copy;
    }
  }
}

export function definitionOf(e: Emitter, { callee }: CallNode): DeclaredFunction {
  return e.functions.get(callee.mangledName) ?? e.unsupported(`'${callee.name}' is called but has no body`);
}
