// Functions that give a second result through an `out` argument, where SPIR-V returns a struct of both.

import type { Expression, IntrinsicNode } from "../../../core/tree/nodes.ts";
import { Contents } from "../../../spirv/builder/types.ts";
import { type Id, NO_ID } from "../../../spirv/builder/words.ts";
import { Op, Std450, StorageClass } from "../../../spirv/generated/enums.ts";
import { extract } from "../code/composites.ts";
import { store } from "../code/copies.ts";
import { emitPlace } from "../code/expressions.ts";
import { isAddressable, type Place, pointerTo, typeAt } from "../code/places.ts";
import { shaped } from "../declare/types.ts";
import { type Emitter, STANDARD_SET } from "../state/emitter.ts";
import { type Marks, markPrecision, marksOf } from "../state/marks.ts";
import { emitArguments, type Rules } from "./rule.ts";

export const twoResultRules: Rules = {
  modf: (e, node) => split(e, node, Std450.ModfStruct),
  frexp: (e, node) => split(e, node, Std450.FrexpStruct),
  uaddCarry: (e, node) => withCarry(e, node, Op.IAddCarry),
  usubBorrow: (e, node) => withCarry(e, node, Op.ISubBorrow),
  umulExtended: (e, node) => multiplyExtended(e, node, Op.UMulExtended),
  imulExtended: (e, node) => multiplyExtended(e, node, Op.SMulExtended),
};

export interface Output {
  readonly pointer: Id;
  /** Where what is stored through `pointer` must then go, if that is a swizzle, which has no pointer. */
  readonly swizzled: Place | undefined;
}

export function emitOutput(e: Emitter, arg: Expression): Output {
  const place = emitPlace(e, arg);
  if (isAddressable(place)) return { pointer: pointerTo(e, place), swizzled: undefined };
  return { pointer: e.code.variable(StorageClass.Function, typeAt(e, place), "swizzleTemp"), swizzled: place };
}

function finishOutput(e: Emitter, { pointer, swizzled }: Output): void {
  if (swizzled !== undefined) store(e, swizzled, e.code.load(pointer));
}

/** Stores the second of a pair and gives the first. */
export function unpair(e: Emitter, pair: Id, output: Output, marks: Marks): Id {
  const second = extract(e, pair, 1);
  const wanted = e.typeOf(output.pointer).element;
  e.code.store(output.pointer, e.typeOf(second) === wanted ? second : e.code.unary(Op.ConvertSToF, wanted, second));
  const result = markPrecision(e, extract(e, pair, 0), marks);
  finishOutput(e, output);
  return result;
}

function split(e: Emitter, node: IntrinsicNode, instruction: Std450): Id {
  const args = emitArguments(e, node, 0, 1);
  const output = emitOutput(e, node.args[1]);
  e.code.position = node.position;
  const second = e.typeOf(output.pointer).element;
  // HLSL's exponent is a float.
  const converts = instruction === Std450.FrexpStruct && second.element.op === Op.TypeFloat;
  const type = e.types.pair(e.typeOf(args[0]), converts ? shaped(e, e.types.integer(32, true), second.count) : second);
  if (type.contents & Contents.Int16) e.builder.requireExtension("SPV_AMD_gpu_shader_int16");
  return unpair(e, e.code.extended(STANDARD_SET, instruction, type, args), output, marksOf(node));
}

function withCarry(e: Emitter, node: IntrinsicNode, op: Op): Id {
  const args = emitArguments(e, node, 0, 2);
  const output = emitOutput(e, node.args[2]);
  e.code.position = node.position;
  return unpair(e, pairOperation(e, op, args), output, marksOf(node));
}

function multiplyExtended(e: Emitter, node: IntrinsicNode, op: Op): Id {
  const args = emitArguments(e, node, 0, 2);
  const [high, low] = [emitOutput(e, node.args[2]), emitOutput(e, node.args[3])];
  e.code.position = node.position;
  const pair = pairOperation(e, op, args);
  e.code.store(low.pointer, extract(e, pair, 0));
  e.code.store(high.pointer, extract(e, pair, 1));
  finishOutput(e, high);
  finishOutput(e, low);
  return NO_ID;
}

function pairOperation(e: Emitter, op: Op, args: readonly Id[]): Id {
  const half = e.typeOf(args[0]);
  return e.code.value(op, e.types.pair(half, half), args);
}
