// Calls of the user's functions.

import type { CallNode, Expression } from "../../../core/tree/nodes.ts";
import type { Variable } from "../../../core/tree/symbols.ts";
import { isOutputParameter, Storage } from "../../../core/types/qualifier.ts";
import { FUNCTION } from "../../../core/types/type.ts";
import type { SpirvType } from "../../../spirv/builder/types.ts";
import type { Id } from "../../../spirv/builder/words.ts";
import { Op, StorageClass } from "../../../spirv/generated/enums.ts";
import { isBufferValue } from "../declare/types.ts";
import type { DeclaredFunction, Emitter } from "../state/emitter.ts";
import { Passing } from "../state/emitter.ts";
import { Marks, mark, precisionMarks, uniformityMarks } from "../state/marks.ts";
import { bufferAt, load, store, storeTo, throughVariable } from "./copies.ts";
import { emitPlace, emitValue } from "./expressions.ts";
import { type Place, placeHolding, pointerTo } from "./places.ts";
import { isOverwrittenLater, mayWrite } from "./side-effects.ts";

export function emitCall(e: Emitter, node: CallNode): Id {
  const { code } = e;
  const { args, callee } = node;
  code.position = node.position;
  if (node.type === FUNCTION) e.unsupported(`'${callee.name}' is a function, and not a value`);
  const { node: definition, spirv, passings } = definitionOf(e, node);
  const { parameters } = definition;
  const lastWriter = passings.includes(Passing.Copy) ? args.findLastIndex(mayWrite) : -1;
  // glslang reads the variables among the arguments only after it has evaluated all the others. GLSL goes from left to
  // right, so where that can matter, as in `f(i, i++)`, the variable is read at once.
  const places: Place[] = [];
  for (let i = 0; i < args.length; i++) {
    const mayGoStale = i < lastWriter && passings[i] === Passing.Copy && !isOutputParameter(parameters[i].qualifier);
    const isReadNow = passings[i] === Passing.Value || (mayGoStale && isOverwrittenLater(e, args, i));
    places.push(isReadNow ? placeHolding(e, emitValue(e, args[i])) : emitPlace(e, args[i]));
  }
  code.position = node.position;
  const operands = [spirv.id];
  for (let i = 0; i < args.length; i++)
    operands.push(pass(e, args[i], places[i], parameters[i], passings[i], e.typeOf(spirv.parameters[i])));
  const result = code.value(Op.FunctionCall, spirv.resultType, operands);
  mark(e, result, precisionMarks(node.precision) | (callee.returnQualifier.flags & Marks.NonUniform));
  e.debug?.called?.();
  for (let i = 0; i < args.length; i++) {
    const isCopiedBack = isOutputParameter(parameters[i].qualifier) && passings[i] === Passing.Copy;
    if (isCopiedBack) store(e, places[i], mark(e, code.load(operands[i + 1]), uniformityMarks(args[i])));
  }
  return result;
}

/** The operand for one argument, whose parameter has the SPIR-V type `type`. */
function pass(e: Emitter, arg: Expression, place: Place, parameter: Variable, passing: Passing, type: SpirvType): Id {
  const marks = precisionMarks(parameter.precision);
  switch (passing) {
    case Passing.Reference:
      return pointerTo(e, isBufferValue(e, arg.type) ? bufferAt(e, place) : place);
    case Passing.Value: {
      const fits = place.type === type && precisionMarks(arg.precision) === marks;
      return fits ? place.base : throughVariable(e, place.base, type, marks, "arg");
    }
    case Passing.Copy: {
      const copy = mark(e, e.code.variable(StorageClass.Function, type.element, "param"), marks);

      if (parameter.qualifier.storage !== Storage.ParameterOut) storeTo(e, copy, load(e, place, arg));
      return copy;
    }
  }
}

export function definitionOf(e: Emitter, { callee }: CallNode): DeclaredFunction {
  return e.functions.get(callee.mangledName) ?? e.unsupported(`'${callee.name}' is called but has no body`);
}
