// Moves divisions and shifts of specialization constants into the functions that use them. As constant expressions
// they would be errors for some values, as `256 / LIGHTS` is for 0, even where the shader tests for that first.

import { forEachInstruction, type Instruction } from "../../middle/ir/module.ts";
import { Op } from "../../spirv/generated/enums.ts";
import type { Stage } from "../structure/stage.ts";

const PARTIAL = [
  Op.UDiv,
  Op.SDiv,
  Op.UMod,
  Op.SRem,
  Op.SMod,
  Op.ShiftLeftLogical,
  Op.ShiftRightLogical,
  Op.ShiftRightArithmetic,
];

export function deferPartialOperations({ module, factory }: Stage): void {
  /** With all that is computed from them, each after its operands. */
  const partial = new Set<Instruction>();
  for (const each of module.globals) {
    const { op, args, literals } = each;
    if (op !== Op.SpecConstantOp && op !== Op.SpecConstantComposite) continue;
    if ((op === Op.SpecConstantOp && PARTIAL.includes(literals[0])) || args.some((arg) => partial.has(arg)))
      partial.add(each);
  }
  if (partial.size === 0) return;

  for (const func of module.functions) {
    const [block] = func.blocks;
    if (block === undefined) continue;
    // Copies that nothing uses are never written.
    const copies = new Map<Instruction, Instruction>();
    const own = (value: Instruction): Instruction => copies.get(value) ?? value;
    for (const constant of partial) {
      const { type, args, literals, names } = constant;
      const op = constant.op === Op.SpecConstantOp ? literals[0] : Op.CompositeConstruct;
      copies.set(constant, Object.assign(factory.value(op, type, args.map(own), literals.slice(1)), { block, names }));
    }
    forEachInstruction(func, (each) => {
      each.args = each.args.map(own);
    });
    block.body = [...copies.values(), ...block.body];
  }
}
