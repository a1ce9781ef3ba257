// The methods of structured and byte address buffers.

import { buildIndex } from "../../../../core/semantics/access.ts";
import { NOWHERE } from "../../../../core/source/sources.ts";
import {
  binaryNode,
  constructNode,
  loopNode,
  sequenceNode,
  unaryNode,
  variableNode,
} from "../../../../core/tree/build.ts";
import { type Expression, NodeKind } from "../../../../core/tree/nodes.ts";
import { Operator } from "../../../../core/tree/operators.ts";
import { Basic, isIntegral, traits } from "../../../../core/types/basic.ts";
import { measure } from "../../../../core/types/memory-layout.ts";
import { TEMPORARY } from "../../../../core/types/qualifier.ts";
import { FLOAT, INT, scalarOrVectorType, scalarType, type Type, UINT, VOID } from "../../../../core/types/type.ts";
import { asInteger, bufferElement } from "../values/access.ts";
import { assign } from "../values/assignments.ts";
import { type BufferTraits, withInnermost } from "../values/buffers.ts";
import { bitCast, callIntrinsic, element, field, implicitMember, int, Steps, store, uint } from "../values/build.ts";
import { toType } from "../values/conversions.ts";
import { counterOf } from "../values/counters.ts";
import type { Lowering } from "../values/state.ts";
import { lowerAtomic } from "./atomics.ts";
import { accessTyped } from "./bytes.ts";
import { apply, type MethodCall, operate } from "./calls.ts";

const WORD_BYTES = 4;

export function callBufferMethod(call: MethodCall, traits: BufferTraits): Expression {
  if (call.name === "GetDimensions") return queryLength(call, traits);
  return traits.buffer === "bytes" ? callByteMethod(call) : callStructuredMethod(call);
}

function callStructuredMethod({ context, position, name, object, args }: MethodCall): Expression {
  const add = (amount: number): Expression =>
    callIntrinsic(position, UINT, "atomicAdd", [
      { ...field(position, counterOf(context, position, object), 0), qualifier: TEMPORARY },
      uint(position, amount >>> 0),
    ]);
  // Incrementing gives the count from before, and decrementing the one after.
  const decrement = (): Expression => binaryNode(position, UINT, Operator.Add, add(-1), int(position, -1));
  switch (name) {
    case "Load":
      return bufferElement(position, object, asInteger(args[0]));
    case "IncrementCounter":
      return add(1);
    case "DecrementCounter":
      return decrement();
    case "Append":
      return assign(context, position, Operator.Assign, bufferElement(position, object, add(1)), args[0]);
    default:
      return bufferElement(position, object, decrement());
  }
}

/** A structured buffer gives its elements and their stride, and a byte address buffer its bytes. */
function queryLength({ context, position, object, args }: MethodCall, { buffer, packing }: BufferTraits): Expression {
  const data = implicitMember(position, object, 0);
  const length = unaryNode(position, UINT, Operator.ArrayLength, data);
  const { stride } = measure(
    data.type,
    packing ?? context.buffers.bufferLayout.packing ?? "std430",
    data.qualifier.layout.matrixOrder !== "column_major",
  );
  const values =
    buffer === "bytes"
      ? [binaryNode(position, UINT, Operator.Multiply, length, uint(position, WORD_BYTES))]
      : [length, uint(position, stride)];

  const steps = new Steps(position);
  for (const [i, output] of args.entries()) steps.add(assign(context, position, Operator.Assign, output, values[i]));
  return steps.finish();
}

/** An atomic of another type than `uint` needs a view of the buffer as an array of that type, at the same binding. */
function viewAs(call: MethodCall, type: Type): Expression {
  const { context, position, name } = call;
  const retype = (node: Expression): Expression => {
    if (node.kind === NodeKind.Index) return buildIndex(position, retype(node.base), node.index);
    if (node.kind !== NodeKind.Variable || !isGlobal(context, node))
      return context.diagnostics.fatal(
        position,
        "unsupported",
        `'${name}' needs a buffer that is a global, or an argument that is one`,
      );
    const own = node.variable;
    const key = `view ${context.numberOf(own)} ${type.basic}`;
    let view = context.keyed.get(key);
    if (view === undefined) {
      const block = context.buffers.typeOf({ buffer: "bytes", isWritable: true, packing: undefined }, type, undefined);
      view = { ...own, type: context.buffers.named(withInnermost(own.type, block), own.name) };
      context.keyed.set(key, view);
      context.globals.push(view);
    }
    return variableNode(position, view);
  };
  return retype(call.object);
}

/** Or an element of one. */
function isGlobal(context: Lowering, buffer: Expression): boolean {
  return buffer.kind === NodeKind.Index
    ? isGlobal(context, buffer.base)
    : buffer.kind === NodeKind.Variable && context.globals.includes(buffer.variable);
}

/** Which buffer a local holds is not known yet, so it has no view as floats. This tries until no other thread comes between. */
function addByExchanging(call: MethodCall, at: (buffer: Expression) => Expression): Expression {
  const { context, position, object, args } = call;
  const steps = new Steps(position);
  const word = steps.stablePlace(at(object));
  const amount = steps.save("@amount", toType(context, args[1], FLOAT));
  const [old, expected] = [steps.save("@old", word), steps.temporary("@expected", UINT)];
  const sum = bitCast(position, operate(call, bitCast(position, expected, FLOAT), Operator.Add, amount), UINT);
  const attempt = sequenceNode(position, [
    store(position, expected, old),
    store(position, old, apply(call, "atomicCompSwap", [word, expected, sum])),
  ]);
  steps.add(loopNode(position, operate(call, old, Operator.NotEqual, expected), attempt, undefined, false));
  if (args.length > 2) steps.add(assign(context, position, Operator.Assign, args[2], bitCast(position, old, FLOAT)));
  return steps.finish();
}

function callTypedAtomic(call: MethodCall, basic: Basic): Expression {
  const { context, position, name, object, args } = call;
  const address = toType(context, args[0], UINT);
  const shift = uint(position, Math.log2(traits[basic].bits / 8));
  const at = (buffer: Expression): Expression =>
    bufferElement(position, buffer, operate(call, address, Operator.ShiftRight, shift));
  if (name === "InterlockedAddF32" && !isGlobal(context, object)) return addByExchanging(call, at);
  if (basic !== Basic.Float || !/Compare|Exchange/.test(name))
    return lowerAtomic({ ...call, args: [at(viewAs(call, scalarType(basic))), ...args.slice(1)] });
  // These only move and compare bits.
  const count = name.includes("Compare") ? 2 : 1;
  const old = lowerAtomic({
    ...call,
    args: [
      at(object),
      ...args.slice(1, count + 1).map((each) => bitCast(position, toType(context, each, FLOAT), UINT)),
    ],
  });
  return args.length > count + 1
    ? assign(context, position, Operator.Assign, args[count + 1], bitCast(position, old, FLOAT))
    : old;
}

/** By the ending of the name, unless it is for floats. */
const ATOMIC_TYPES: Readonly<Record<string, Basic>> = {
  64: Basic.Uint64,
  I64: Basic.Int64,
  F64: Basic.Double,
  F16: Basic.Float16,
};

/** As in DXC, the value's type decides. A constant that is not negative leaves it to the variable for the old value. */
function comparesSigned({ context, name, args: [, value, original] }: MethodCall): boolean {
  if (!/M(in|ax)$/.test(name) || context.options.isSlang || context.quirks.narrowsIntrinsics) return false;
  const isOpen = value.kind === NodeKind.Constant && Number(value.value[0]) >= 0;
  return value.type.basic === Basic.Int && (!isOpen || original?.type.basic === Basic.Int);
}

function callByteMethod(call: MethodCall): Expression {
  const { context, position, name, object, args, source } = call;
  const [, verb, digit] = /^(Load|Store)([234]?)/.exec(name) ?? [];
  // glslang converts what is stored to a word, where DXC stores its bits.
  const isTyped =
    verb === "Store" && !context.quirks.convertsStoredWords && args[1].type !== INT && args[1].type !== UINT;
  if (digit === "" && (source.typeArgument || isTyped)) return accessTyped(call);
  const ending = /([IF]?64|F16|F32|Float|Bitwise)$/.exec(name)?.[0];
  if (ending !== undefined) return callTypedAtomic(call, ATOMIC_TYPES[ending] ?? Basic.Float);
  const address = isIntegral(args[0].type.basic) && args[0].type.size === 1 ? args[0] : toType(context, args[0], UINT);
  // glslang's tree has the index as an `int`, whatever the address is.
  const index = binaryNode(position, INT, Operator.ShiftRight, address, int(position, 2));
  if (verb === undefined)
    return lowerAtomic(
      { ...call, args: [bufferElement(position, object, index), ...args.slice(1)] },
      comparesSigned(call),
    );
  const count = Number(digit || 1);
  if (verb === "Load" && count === 1) return bufferElement(position, object, index);

  const type = scalarOrVectorType(Basic.Uint, count);
  const steps = new Steps(position);
  const first = steps.save("byteAddrTemp", index);
  const words = Array.from({ length: count }, (_, i) =>
    bufferElement(position, object, i === 0 ? first : binaryNode(position, INT, Operator.Add, first, int(position, i))),
  );
  if (verb === "Load")
    return steps.yielding(
      constructNode(
        NOWHERE,
        type,
        words.map((word) => ({ ...word, qualifier: TEMPORARY })),
      ),
      NOWHERE,
    );
  const value = steps.stable(toType(context, args[1], type));
  for (const [i, word] of words.entries())
    steps.add(assign(context, position, Operator.Assign, word, count > 1 ? element(position, value, i) : value));
  return steps.finish(VOID, NOWHERE);
}
