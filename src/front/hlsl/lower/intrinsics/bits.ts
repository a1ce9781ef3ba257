// The intrinsics that look at the bits of a number. Vulkan has most of them only for 32 bits.

import { convertBasic } from "../../../../core/semantics/conversions.ts";
import { constantNode, constructNode } from "../../../../core/tree/build.ts";
import type { Expression } from "../../../../core/tree/nodes.ts";
import { Operator } from "../../../../core/tree/operators.ts";
import { Basic, isSigned, traits } from "../../../../core/types/basic.ts";
import { wrapInteger } from "../../../../core/types/constant.ts";
import { componentCount } from "../../../../core/types/queries.ts";
import { scalarOrVectorType, scalarType, TypeKind, vectorType } from "../../../../core/types/type.ts";
import { assign } from "../values/assignments.ts";
import { bitCast, callIntrinsic, element, Steps, uint } from "../values/build.ts";
import { applyConditional } from "../values/operators.ts";
import { apply, byComponent, type Call, operate, perColumn } from "./calls.ts";

/** In glslang's tree a function of one argument stands on that argument's line. */
function applyToArgument({ args, result }: Call, name: string): Expression {
  return callIntrinsic(args[0].position, result, name, args);
}

/** `asuint(double, low, high)` splits one. */
export function asUint(call: Call): Expression {
  const { context, position, args } = call;
  if (args.length === 1) return perColumn((column) => applyToArgument(column, "asUint"))(call);
  const steps = new Steps(position);
  const [value, ...outputs] = [steps.stable(args[0]), steps.stablePlace(args[1]), steps.stablePlace(args[2])];
  const at = (node: Expression, i: number): Expression => {
    const { kind, size } = node.type;
    if (kind === TypeKind.Matrix) return at(element(position, node, Math.floor(i / size)), i % size);
    return kind === TypeKind.Scalar ? node : element(position, node, i);
  };
  for (let i = 0; i < componentCount(value.type); i++) {
    const halves = steps.save("@halves", bitCast(position, at(value, i), vectorType(Basic.Uint, 2)));
    for (const [half, output] of outputs.entries())
      steps.add(assign(context, position, Operator.Assign, at(output, i), element(position, halves, half)));
  }
  return steps.finish();
}

export function onBits(call: Call, name: string): Expression {
  const { position, args, result } = call;
  const [{ type }] = args;
  const { bits } = traits[type.basic];
  if (bits === 32) return convertBasic(applyToArgument({ ...call, result: type }, name), result.basic);
  if (bits === 64) return byComponent(call, ([value]) => onHalves(call, name, value));
  const isExtended = name === "findMSB" && isSigned(type.basic);
  const wide = isExtended
    ? convertBasic(args[0], Basic.Int)
    : convertBasic(convertBasic(args[0], bits === 8 ? Basic.Uint8 : Basic.Uint16), Basic.Uint);
  const answer = apply(call, name, [wide]);
  if (name !== "bitfieldReverse") return convertBasic(answer, result.basic);
  return convertBasic(operate(call, answer, Operator.ShiftRight, uint(position, 32 - bits)), result.basic);
}

function onHalves(call: Call, name: string, given: Expression): Expression {
  const { position } = call;
  const pair = vectorType(Basic.Uint, 2);
  const steps = new Steps(position);
  // The highest bit of a negative number is the highest that is clear.
  const isFlipped = name === "findMSB" && isSigned(given.type.basic);
  const value = isFlipped
    ? operate(call, given, Operator.BitXor, operate(call, given, Operator.ShiftRight, uint(position, 63)))
    : given;
  const answers = steps.save("@halves", apply(call, name, [bitCast(position, value, pair)]));
  const [low, high] = [0, 1].map((i) => element(position, answers, i));
  if (name === "bitCount") return steps.yielding(operate(call, low, Operator.Add, high));
  if (name === "bitfieldReverse")
    return steps.yielding(bitCast(position, constructNode(position, pair, [high, low]), given.type));
  // Setting a bit leaves the answer for "none", which is all ones, as it is.
  const raised = operate(call, high, Operator.BitOr, uint(position, 32));
  const [first, second] = name === "findLSB" ? [low, raised] : [raised, low];
  const isNone = operate(call, first, Operator.Equal, uint(position, 0xffff_ffff));
  return steps.yielding(applyConditional(position, isNone, second, first));
}

const UNSIGNED: Readonly<Record<number, Basic>> = { 16: Basic.Uint16, 32: Basic.Uint, 64: Basic.Uint64 };

export function copySign(call: Call): Expression {
  const { position, args, result } = call;
  const { bits } = traits[result.basic];
  const type = scalarOrVectorType(UNSIGNED[bits], result.size);
  const sign = 1n << BigInt(bits - 1);
  const [magnitude, kept] = [sign - 1n, sign].map((mask, i) =>
    operate(
      call,
      bitCast(position, args[i], type),
      Operator.BitAnd,
      constantNode(position, scalarType(type.basic), [wrapInteger(mask, type.basic)]),
    ),
  );
  return bitCast(position, operate(call, magnitude, Operator.BitOr, kept), result);
}

/** `bitfieldExtract` and `bitfieldInsert`, whose last arguments are an offset and a count. */
export function onBitfield(call: Call): Expression {
  const { position, name, args, result } = call;
  if (traits[result.basic].bits < 64) {
    const wide = args.map((each, i) =>
      convertBasic(each, i < args.length - 2 && isSigned(result.basic) ? Basic.Int : Basic.Uint),
    );
    return convertBasic(apply(call, name, wide), result.basic);
  }
  const steps = new Steps(position);
  const [value, ...rest] = args.map((each) => steps.stable(each));
  const [offset, count] = rest.slice(-2);
  const unused = operate(call, uint(position, 64), Operator.Subtract, count);
  const isEmpty = operate(call, count, Operator.Equal, uint(position, 0));
  if (name === "bitfieldExtract") {
    const raised = operate(call, value, Operator.ShiftLeft, operate(call, unused, Operator.Subtract, offset));
    const zero = constantNode(position, result, new Array(result.size).fill(0n));
    return steps.yielding(
      applyConditional(position, isEmpty, zero, operate(call, raised, Operator.ShiftRight, unused)),
    );
  }
  const ones = operate(
    call,
    constantNode(position, scalarType(Basic.Uint64), [2n ** 64n - 1n]),
    Operator.ShiftRight,
    unused,
  );
  const mask = convertBasic(operate(call, ones, Operator.ShiftLeft, offset), result.basic);
  const changes = operate(
    call,
    operate(call, value, Operator.BitXor, operate(call, rest[0], Operator.ShiftLeft, offset)),
    Operator.BitAnd,
    mask,
  );
  return steps.yielding(applyConditional(position, isEmpty, value, operate(call, value, Operator.BitXor, changes)));
}
