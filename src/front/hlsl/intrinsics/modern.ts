// The intrinsics that came with shader model 6 and HLSL 2021, those of `vk::`, and Slang's.

import { integerValue } from "../../../core/semantics/constness.ts";
import { convertBasic } from "../../../core/semantics/conversions.ts";
import { Stage } from "../../../core/source/stage.ts";
import { constantNode } from "../../../core/tree/build.ts";
import type { Expression } from "../../../core/tree/nodes.ts";
import { NodeKind } from "../../../core/tree/nodes.ts";
import { Operator } from "../../../core/tree/operators.ts";
import { Basic, isFloating, isIntegral, traits } from "../../../core/types/basic.ts";
import { Flag, TEMPORARY, withFlags } from "../../../core/types/qualifier.ts";
import { isNumeric } from "../../../core/types/queries.ts";
import type { Type } from "../../../core/types/type.ts";
import { BOOL, scalarOrVectorType, scalarType, TypeKind, UINT, VOID } from "../../../core/types/type.ts";
import { Scope as SpirvScope } from "../../../spirv/generated/enums.ts";
import { checkAssignment } from "../check/assignments.ts";
import { errorValue, requireType } from "../check/conversions.ts";
import type { DeclaredType } from "../check/declared.ts";
import { plainType } from "../check/declared.ts";
import { checkConditional } from "../check/operators.ts";
import { convertPointer, dereference, pointerTo } from "../check/pointers.ts";
import { bitCast, Steps } from "../lower/build.ts";
import { byColumn } from "../lower/matrices.ts";
import type { Call, Row, Rows } from "./rows.ts";
import { apply, operate } from "./rows.ts";

export function modernFunctions(): Rows {
  const logical = (operator: Operator): Row => ({
    count: 2,
    lower: (call) => evaluatingAll(call, ([a, b]) => operate(call, a, operator, b)),
  });
  const as16 = (basic: Basic): Row => ({ count: 1, lower: (call) => asSixteenBits(call, basic) });
  return {
    select: { count: 3, lower: (call) => evaluatingAll(call, (args) => select(call, args)) },
    and: logical(Operator.LogicalAnd),
    or: logical(Operator.LogicalOr),
    NonUniformResourceIndex: { count: 1, lower: nonUniform },
    CheckAccessFullyMapped: {
      signature: "S U SB(T)",
      takes32Bits: true,
      lower: (call) => apply(call, "sparseTexelsResident", [convertBasic(call.args[0], Basic.Int)], BOOL),
    },
    IsHelperLane: { signature: "S B T()", lower: isHelperLane },
    asfloat16: as16(Basic.Float16),
    asint16: as16(Basic.Int16),
    asuint16: as16(Basic.Uint16),
    bit_cast: { count: 1, lower: castBits },
    "vk::RawBufferLoad": { lower: (call) => atAddress(call, 1, call.typeArgument ?? plainType(UINT)) },
    "vk::RawBufferStore": { lower: storeAtAddress },
    "vk::ReadClock": { count: 1, lower: readClock },
  };
}

/** Unlike the operators, these functions skip no operand. */
function evaluatingAll({ position, args }: Call, compute: (args: Expression[]) => Expression): Expression {
  const steps = new Steps(position);
  return steps.yielding(compute(args.map((each) => steps.stable(each))));
}

function select(call: Call, args: Expression[]): Expression {
  const { context, position } = call;
  const [condition, whenTrue, whenFalse] = args;
  if (condition.type.kind !== TypeKind.Matrix)
    return checkConditional(context, position, condition, whenTrue, whenFalse);
  return byColumn(position, args, (columns) => select(call, columns));
}

function nonUniform(call: Call): Expression {
  const { context, args } = call;
  const index =
    isIntegral(args[0].type.basic) && isNumeric(args[0].type) ? args[0] : requireType(context, args[0], UINT);
  if (index.kind === NodeKind.Constant) return index;
  return Object.assign(apply(call, "nonuniform", [index]), { qualifier: withFlags(TEMPORARY, Flag.NonUniform) });
}

function isHelperLane(call: Call): Expression {
  const isPixel = call.context.options.stage === Stage.Fragment;
  return isPixel ? apply(call, "helperInvocation", [], BOOL) : constantNode(call.position, BOOL, [0]);
}

function bitsOf(type: Type): number {
  return type.kind <= TypeKind.Vector && type.basic !== Basic.Bool ? type.size * traits[type.basic].bits : 0;
}

function castBits({ context, position, name, args: [value], typeArgument }: Call): Expression {
  const type = typeArgument?.type ?? VOID;
  if (bitsOf(type) > 0 && bitsOf(type) === bitsOf(value.type)) return bitCast(position, value, type);
  context.diagnostics.error(
    position,
    "no-overload",
    `'${name}' takes a scalar or vector with as many bits as its result`,
  );
  return errorValue(position);
}

/** Where `half` has 32 bits, it is narrowed first. */
function asSixteenBits(call: Call, basic: Basic): Expression {
  const [{ type }] = call.args;
  const value = convertBasic(call.args[0], isFloating(type.basic) ? Basic.Float16 : Basic.Uint16);
  return castBits({ ...call, args: [value], typeArgument: plainType(scalarOrVectorType(basic, type.size || 1)) });
}

/** The value at the address in the first argument. An alignment may follow the `count` that are needed. */
function atAddress({ context, position, name, args }: Call, count: number, target: DeclaredType): Expression {
  const alignment = args.length === count + 1 ? integerValue(args[count]) : args.length === count ? 4 : undefined;
  const isAligned = alignment !== undefined && alignment > 0 && (alignment & (alignment - 1)) === 0;
  const type = isAligned && target.type.kind <= TypeKind.Struct && pointerTo(context, target, alignment);
  const pointer = type && convertPointer(context, position, args[0], type);
  if (pointer) return dereference(context, position, pointer);
  const wanted = `an address, ${count > 1 ? "a value, " : ""}and perhaps a constant alignment`;
  return context.diagnostics.fatal(position, "no-overload", `'${name}' takes ${wanted}`);
}

function storeAtAddress(call: Call): Expression {
  const { context, position, args, typeArgument = plainType(args[1]?.type ?? UINT) } = call;
  return checkAssignment(context, position, Operator.Assign, atAddress(call, 2, typeArgument), args[1]);
}

function readClock(call: Call): Expression {
  const isOfDevice = integerValue(call.args[0]) === SpirvScope.Device;
  return apply(call, isOfDevice ? "clockRealtime" : "clock", [], scalarType(Basic.Uint64));
}
