// Inline assembly, which goes into the typed tree as one intrinsic.

import type { AssemblyOperand } from "../../../../core/intrinsics/assembly.ts";
import { intrinsicNode } from "../../../../core/tree/build.ts";
import type { Expression } from "../../../../core/tree/nodes.ts";
import { Op } from "../../../../spirv/generated/enums.ts";
import type { AssemblyExpr } from "../../program/code.ts";
import { uint } from "../values/build.ts";
import type { Lowering } from "../values/state.ts";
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
    operands: [mode, ...operands],
  } of instructions) {
    if (opcode !== Op.ExecutionMode) continue;
    context.whenReached(() =>
      context.module.modes.raw.push({ id: Number(mode), form: "literals", operands: operands.map(literal) }),
    );
  }
  const lowering = {
    form: "assembly",
    instructions: instructions.filter(({ opcode }) => opcode !== Op.ExecutionMode),
    types: types.map((each) => lowerType(context, each)),
  } as const;
  return intrinsicNode(
    position,
    lowerType(context, type),
    { name: "spirv_asm", label: "spirv_asm", lowering, fold: undefined },
    args,
  );
}
