// The methods of structured and byte address buffers.

import { NOWHERE, type Position } from "../../../core/source/sources.ts";
import { binaryNode, constructNode, unaryNode } from "../../../core/tree/build.ts";
import type { Expression } from "../../../core/tree/nodes.ts";
import { Operator } from "../../../core/tree/operators.ts";
import { Basic, isIntegral } from "../../../core/types/basic.ts";
import { measure } from "../../../core/types/memory-layout.ts";
import { TEMPORARY } from "../../../core/types/qualifier.ts";
import { INT, scalarOrVectorType, UINT, VOID } from "../../../core/types/type.ts";
import { asInteger } from "../check/access.ts";
import { checkAssignment } from "../check/assignments.ts";
import type { BufferTraits } from "../check/buffers.ts";
import type { MethodCall } from "../check/calls.ts";
import { errorValue, requireType } from "../check/conversions.ts";
import { callIntrinsic, element, field, implicitMember, int, Steps, uint } from "../lower/build.ts";
import { counterOf } from "../lower/counters.ts";
import { callAtomic, isAtomic } from "./atomics.ts";
import { accessTyped } from "./byte-buffers.ts";

const WORD_BYTES = 4;

export function bufferElement(position: Position, buffer: Expression, index: Expression): Expression {
  return element(position, implicitMember(position, buffer, 0), index);
}

export function callBufferMethod(call: MethodCall, traits: BufferTraits): Expression | undefined {
  if (call.name === "GetDimensions") return queryLength(call, traits);
  return traits.buffer === "bytes" ? callByteMethod(call, traits) : callStructuredMethod(call, traits);
}

function callStructuredMethod(
  { context, position, name, object, args }: MethodCall,
  { buffer, isWritable }: BufferTraits,
): Expression | undefined {
  const add = (amount: number): Expression =>
    callIntrinsic(position, UINT, "atomicAdd", [
      { ...field(position, counterOf(context, position, object), 0), qualifier: TEMPORARY },
      uint(position, amount >>> 0),
    ]);
  // Incrementing gives the count from before, and decrementing the one after.
  const decrement = (): Expression => binaryNode(position, UINT, Operator.Add, add(-1), int(position, -1));
  switch (`${isWritable ? buffer : "read-only"} ${name} ${args.length}`) {
    case "read-only Load 1":
    case "structured Load 1":
      return bufferElement(position, object, asInteger(args[0]));
    case "structured IncrementCounter 0":
      return add(1);
    case "structured DecrementCounter 0":
      return decrement();
    case "append Append 1":
      return checkAssignment(context, position, Operator.Assign, bufferElement(position, object, add(1)), args[0]);
    case "consume Consume 0":
      return bufferElement(position, object, decrement());
    default:
      return undefined;
  }
}

/** A structured buffer gives its elements and their stride, and a byte address buffer its bytes. */
function queryLength(
  { context, position, object, args }: MethodCall,
  { buffer }: BufferTraits,
): Expression | undefined {
  if (args.length !== 2 && args.length !== 1) return undefined;
  const data = implicitMember(position, object, 0);
  const length = unaryNode(position, UINT, Operator.ArrayLength, data);
  const { stride } = measure(
    data.type,
    context.buffers.bufferLayout.packing ?? "std430",
    data.qualifier.layout.matrixOrder !== "column_major",
  );
  const values =
    buffer === "bytes"
      ? [binaryNode(position, UINT, Operator.Multiply, length, uint(position, WORD_BYTES))]
      : [length, uint(position, stride)];
  if (args.length > values.length) return undefined;
  const steps = new Steps(position);
  for (const [i, output] of args.entries())
    steps.add(checkAssignment(context, position, Operator.Assign, output, values[i]));
  return steps.finish();
}

function callByteMethod(call: MethodCall, { isWritable }: BufferTraits): Expression | undefined {
  const { context, position, name, object, args } = call;
  const [, verb, digit] = /^(Load|Store)([234]?)$/.exec(name) ?? [];
  if (args.length === 0 || (verb !== "Load" && !isWritable)) return undefined;
  // glslang converts what is stored to a word, where DXC stores its bits.
  const stored = name === "Store" ? args[1]?.type : undefined;
  const isTyped = stored !== undefined && !context.module.quirks.keepsIllegalForms && stored !== INT && stored !== UINT;
  if (digit === "" && (call.typeArgument || isTyped))
    return args.length === (verb === "Load" ? 1 : 2) ? accessTyped(call) : undefined;
  if (/^Interlocked.*(64|Float|FloatBitwise)$/.test(name)) {
    context.diagnostics.error(position, "unsupported", `'${name}' is not supported on a byte address buffer`, {
      hint: "use a structured buffer of that type",
    });
    return errorValue(position);
  }
  const address =
    isIntegral(args[0].type.basic) && args[0].type.size === 1 ? args[0] : requireType(context, args[0], UINT);
  // glslang's tree has the index as an `int`, whatever the address is.
  const index = binaryNode(position, INT, Operator.ShiftRight, address, int(position, 2));
  if (isAtomic(name))
    return callAtomic({ ...call, args: [bufferElement(position, object, index), ...args.slice(1)], result: VOID });
  if (verb === undefined || args.length !== (verb === "Load" ? 1 : 2)) return undefined;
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
  const value = steps.stable(requireType(context, args[1], type));
  for (const [i, word] of words.entries())
    steps.add(
      checkAssignment(context, position, Operator.Assign, word, count > 1 ? element(position, value, i) : value),
    );
  return steps.finish(VOID, NOWHERE);
}
