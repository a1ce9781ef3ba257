// Finds a simpler form of one instruction.

import { Decoration, Op } from "../../../spirv/generated/enums.ts";
import { isDecorated } from "../../ir/annotations.ts";
import type { Instruction } from "../../ir/module.ts";
import { isConstant, isOpaque } from "../../ir/types.ts";
import type { Context } from "../analysis/context.ts";
import { simplifyConstruct, simplifyExtract, simplifyInsert } from "./composites.ts";
import { foldConstants } from "./constants.ts";
import { applyIdentity } from "./identities.ts";
import { fixOffset, isSampling } from "./images.ts";
import { simplifyVector } from "./vectors.ts";

/** Gives another value that equals it; or itself, if it has been rewritten; or undefined. */
export function simplify(each: Instruction, context: Context): Instruction | undefined {
  const simpler = findSimpler(each, context);
  if (simpler === undefined || simpler === each) return simpler;
  // An integer operation may give another signedness than its operands have. A handle keeps its first type.
  if (simpler.type !== each.type && !isOpaque(each.type)) return undefined;
  const losesMark = isDecorated(each, Decoration.NonUniform) && !isDecorated(simpler, Decoration.NonUniform);
  return losesMark && !isConstant(simpler) ? undefined : simpler;
}

function findSimpler(each: Instruction, context: Context): Instruction | undefined {
  const { factory } = context;
  switch (each.op) {
    case Op.Load:
    case Op.Store:
      return undefined;
    case Op.Undef:
      return factory.undefinedValue(each.type);
    case Op.CompositeExtract:
      return simplifyExtract(each, factory);
    case Op.CompositeConstruct:
      return each.type.op === Op.TypeVector ? simplifyVector(each, factory) : simplifyConstruct(each, factory);
    case Op.CompositeInsert:
      return (each.type.op === Op.TypeVector ? simplifyVector(each, factory) : undefined) ?? simplifyInsert(each);
    case Op.VectorShuffle:
      return simplifyVector(each, factory);
    default:
      return isSampling(each) ? fixOffset(each) : (foldConstants(each, context) ?? applyIdentity(each, context));
  }
}
