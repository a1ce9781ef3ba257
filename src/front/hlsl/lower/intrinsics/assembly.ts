// Inline assembly, which goes into the typed tree as one intrinsic.

import type { AssemblyInstruction, AssemblyOperand } from "../../../../core/intrinsics/assembly.ts";
import type { Position } from "../../../../core/source/sources.ts";
import { intrinsicNode } from "../../../../core/tree/build.ts";
import type { Expression } from "../../../../core/tree/nodes.ts";
import type { Type } from "../../../../core/types/type.ts";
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
  return assemblyNode(
    position,
    lowerType(context, type),
    instructions.filter(({ opcode }) => opcode !== Op.ExecutionMode),
    args,
    types.map((each) => lowerType(context, each)),
  );
}

export function assemblyNode(
  position: Position,
  type: Type,
  instructions: readonly AssemblyInstruction[],
  args: Expression[],
  types: readonly Type[],
): Expression {
  const lowering = { form: "assembly", instructions, types } as const;
  return intrinsicNode(position, type, { name: "spirv_asm", label: "spirv_asm", lowering, fold: undefined }, args);
}
