// Inline assembly, which goes into the typed tree as one intrinsic.

import type { AssemblyOperand } from "../../../../core/intrinsics/assembly.ts";
import { intrinsicNode } from "../../../../core/tree/build.ts";
import type { Expression } from "../../../../core/tree/nodes.ts";
import { Capability, Op } from "../../../../spirv/generated/enums.ts";
import { SpirvVersion } from "../../../../spirv/version.ts";
import type { AssemblyExpr } from "../../program/code.ts";
import { uint } from "../values/build.ts";
import { type Lowering, requireSpirv } from "../values/state.ts";
import { lowerType } from "../values/types.ts";

export function lowerAssembly(
  context: Lowering,
  { position, type, instructions, types }: AssemblyExpr,
  args: Expression[],
): Expression {
  const literal = (operand: AssemblyOperand): Expression =>
    typeof operand === "object" && "index" in operand ? args[operand.index] : uint(position, Number(operand));
  for (const {
    opcode,
    operands: [first, ...operands],
  } of instructions) {
    const isOfWaves =
      opcode === Op.Capability &&
      Number(first) >= Capability.GroupNonUniform &&
      Number(first) <= Capability.GroupNonUniformQuad;
    if (isOfWaves) requireSpirv(context, position, "an operation on a wave", SpirvVersion.V1_3);
    if (opcode >= Op.CopyLogical && opcode <= Op.PtrDiff)
      requireSpirv(context, position, "this instruction", SpirvVersion.V1_4);
    if (opcode !== Op.ExecutionMode) continue;
    context.whenReached(() =>
      context.module.modes.raw.push({ id: Number(first), form: "literals", operands: operands.map(literal) }),
    );
  }
  const lowering = {
    form: "assembly",
    instructions: instructions.filter(({ opcode }) => opcode !== Op.ExecutionMode),
    types: types.map((each) => lowerType(context, each)),
  } as const;
  return intrinsicNode(position, lowerType(context, type), { name: "spirv_asm", lowering, fold: undefined }, args);
}
