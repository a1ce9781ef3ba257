// Operations that give one of their operands, or that have a plainer spelling.
// Of floats only what is exact for NaN, infinity and signed zero too: x * 1, but neither x * 0 nor x + 0.

import { Decoration, Op } from "../../../spirv/generated/enums.ts";
import { isDecorated } from "../../ir/annotations.ts";
import { rewrite } from "../../ir/edit.ts";
import type { Factory } from "../../ir/factory.ts";
import type { Instruction } from "../../ir/module.ts";
import { booleanOf, floatOf, integerOf, isAccessChain, isConstant, isSigned, partCount } from "../../ir/types.ts";
import type { Context } from "../analysis/context.ts";

interface Identity {
  /** As the right operand, this leaves the left one as it is. A boolean is 0 or 1. */
  readonly neutral: number;
  /** As an operand, this is the result. */
  readonly absorbing?: number;
  readonly commutes?: boolean;
  readonly isFloat?: boolean;
}

const IDENTITIES: Readonly<Partial<Record<Op, Identity>>> = {
  [Op.IAdd]: { neutral: 0, commutes: true },
  [Op.ISub]: { neutral: 0 },
  [Op.IMul]: { neutral: 1, absorbing: 0, commutes: true },
  [Op.UDiv]: { neutral: 1 },
  [Op.SDiv]: { neutral: 1 },
  [Op.ShiftLeftLogical]: { neutral: 0 },
  [Op.ShiftRightLogical]: { neutral: 0 },
  [Op.ShiftRightArithmetic]: { neutral: 0 },
  [Op.BitwiseOr]: { neutral: 0, commutes: true },
  [Op.BitwiseXor]: { neutral: 0, commutes: true },
  [Op.BitwiseAnd]: { neutral: -1, absorbing: 0, commutes: true },
  [Op.LogicalAnd]: { neutral: 1, absorbing: 0, commutes: true },
  [Op.LogicalOr]: { neutral: 0, absorbing: 1, commutes: true },
  [Op.LogicalEqual]: { neutral: 1, commutes: true },
  [Op.LogicalNotEqual]: { neutral: 0, commutes: true },
  [Op.FSub]: { neutral: 0, isFloat: true },
  [Op.FMul]: { neutral: 1, commutes: true, isFloat: true },
  [Op.FDiv]: { neutral: 1, isFloat: true },
  [Op.VectorTimesScalar]: { neutral: 1, isFloat: true },
  [Op.MatrixTimesScalar]: { neutral: 1, isFloat: true },
};

export function applyIdentity(each: Instruction, { factory, mayFoldFloats }: Context): Instruction | undefined {
  const identity = IDENTITIES[each.op];
  if (identity === undefined) return respell(each, factory);
  if (identity.isFloat && (!mayFoldFloats || isDecorated(each, Decoration.NoContraction))) return undefined;
  const left = each.args[0];
  const right = each.args[1];
  const simpler = isConstant(right) ? withConstant(identity, left, right) : undefined;
  return simpler ?? (identity.commutes && isConstant(left) ? withConstant(identity, right, left) : undefined);
}

function withConstant(
  { neutral, absorbing }: Identity,
  other: Instruction,
  constant: Instruction,
): Instruction | undefined {
  const value = uniformValue(constant);
  if (value === undefined) return undefined;
  return Object.is(value, neutral) ? other : value === absorbing ? constant : undefined;
}

/** The value of a scalar constant, or of a vector whose components are all the same. */
function uniformValue(constant: Instruction): number | undefined {
  const { op, args } = constant;
  const scalar = op === Op.ConstantComposite ? args[0] : constant;
  for (let i = 1; i < args.length; i++) if (args[i] !== scalar) return undefined;
  const kind = scalar.type.op;
  if (kind !== Op.TypeBool) return kind === Op.TypeFloat ? floatOf(scalar) : integerOf(scalar);
  const truth = booleanOf(scalar);
  return truth === undefined ? undefined : Number(truth);
}

/** For an instruction that has no neutral operand. */
export function respell(each: Instruction, factory: Factory): Instruction | undefined {
  const { op, args } = each;
  switch (op) {
    case Op.CopyObject:
      return args[0];
    case Op.LogicalNot:
    case Op.Not:
    case Op.SNegate:
    case Op.Transpose:
    case Op.CopyLogical:
      return args[0].op === op ? args[0].args[0] : undefined;
    case Op.Select:
      return simplifySelect(args[0], args[1], args[2]);
    case Op.AccessChain:
    case Op.InBoundsAccessChain:
      return args.length === 1 ? args[0] : simplifyChain(each, factory);
    case Op.VectorExtractDynamic:
    case Op.VectorInsertDynamic:
      return fixIndex(each);
    default:
      return undefined;
  }
}

function simplifySelect(
  condition: Instruction,
  whenTrue: Instruction,
  whenFalse: Instruction,
): Instruction | undefined {
  if (whenTrue === whenFalse || whenFalse.op === Op.Undef) return whenTrue;
  if (whenTrue.op === Op.Undef) return whenFalse;
  if (booleanOf(whenTrue) === true && booleanOf(whenFalse) === false) return condition;
  const truth = isConstant(condition) ? uniformValue(condition) : undefined;
  return truth === undefined ? undefined : truth ? whenTrue : whenFalse;
}

function simplifyChain(chain: Instruction, factory: Factory): Instruction | undefined {
  const { args } = chain;
  let hasChanged = false;
  // An index may turn out negative, as in a branch that is never taken. A constant one is valid only as unsigned.
  for (let i = 1; i < args.length; i++) {
    if (!isNegative(args[i])) continue;
    args[i] = factory.integer(factory.intType(false), args[i].literals[0] | (1 << 31));
    hasChanged = true;
  }
  const base = args[0];
  if (!isAccessChain(base) || base.decorations.length > 0) return hasChanged ? chain : undefined;
  rewrite(chain, Op.AccessChain, base.args.concat(args.slice(1)));
  return chain;
}

function isNegative({ op, type, literals }: Instruction): boolean {
  return op === Op.Constant && (literals[literals.length - 1] | 0) < 0 && isSigned(type);
}

function fixIndex(each: Instruction): Instruction | undefined {
  const { op, args } = each;
  const index = integerOf(args[args.length - 1]);
  if (index === undefined || index < 0 || index >= partCount(args[0].type)) return undefined;
  if (op === Op.VectorExtractDynamic) rewrite(each, Op.CompositeExtract, [args[0]], [index]);
  else rewrite(each, Op.CompositeInsert, [args[1], args[0]], [index]);
  return each;
}
