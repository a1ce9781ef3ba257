// Finds a simpler form of one instruction.

import { Decoration, Op } from "../../../spirv/generated/enums.ts";
import { isDecorated } from "../../ir/annotations.ts";
import type { Factory } from "../../ir/factory.ts";
import type { Instruction } from "../../ir/module.ts";
import { isConstant, isOpaque } from "../../ir/types.ts";
import type { Context } from "../analysis/context.ts";
import { simplifyConstruct, simplifyExtract, simplifyInsert } from "./composites.ts";
import { foldConstants } from "./constants.ts";
import { applyIdentity, respell } from "./identities.ts";
import { fixOffset, isSampling } from "./images.ts";
import { simplifyVector } from "./vectors.ts";

/** Gives another value that equals it; or itself, if it has been rewritten; or undefined. */
export function simplify(each: Instruction, context: Context): Instruction | undefined {
  const { op, args } = each;
  let simpler: Instruction | undefined;
  if (op >= Op.ConvertFToU || op === Op.ExtInst) {
    // Most instructions are arithmetic, and most of those have no constant operand.
    let constants = 0;
    for (let i = args.length - 1; i >= 0; i--) {
      const kind = args[i].op;
      if (kind <= Op.ConstantNull && kind >= Op.ConstantTrue) constants++;
    }
    if (constants > 0) simpler = simplifyWithConstants(each, constants, context);
    else if (op === Op.Select || args[0]?.op === op) simpler = respell(each, context.factory);
  } else simpler = simplifyStructure(each, context.factory);
  if (simpler === undefined || simpler === each) return simpler;
  // An integer operation may give another signedness than its operands have. A handle keeps its first type.
  if (simpler.type !== each.type && !isOpaque(each.type)) return undefined;
  const losesMark = isDecorated(each, Decoration.NonUniform) && !isDecorated(simpler, Decoration.NonUniform);
  return losesMark && !isConstant(simpler) ? undefined : simpler;
}

function simplifyWithConstants(each: Instruction, constants: number, context: Context): Instruction | undefined {
  const { op, args } = each;
  if (op === Op.ExtInst) return constants === args.length - 1 ? foldConstants(each, context) : undefined;
  if (op > Op.BitCount) return isSampling(each) ? fixOffset(each) : undefined;
  return (constants === args.length ? foldConstants(each, context) : undefined) ?? applyIdentity(each, context);
}

/** For the instructions on memory, composites and images. */
function simplifyStructure(each: Instruction, factory: Factory): Instruction | undefined {
  const { op } = each;
  switch (op) {
    case Op.CompositeExtract:
      return simplifyExtract(each, factory);
    case Op.Load:
      return undefined;
    case Op.CompositeConstruct:
      return each.type.op === Op.TypeVector ? simplifyVector(each, factory) : simplifyConstruct(each, factory);
    case Op.CompositeInsert:
      return (each.type.op === Op.TypeVector ? simplifyVector(each, factory) : undefined) ?? simplifyInsert(each);
    case Op.VectorShuffle:
      return simplifyVector(each, factory);
    case Op.Undef:
      return factory.undefinedValue(each.type);
    default: {
      if (isSampling(each)) return fixOffset(each);
      const simpler = respell(each, factory);
      return simpler === each && each.op !== op ? (simplifyStructure(each, factory) ?? each) : simpler;
    }
  }
}
