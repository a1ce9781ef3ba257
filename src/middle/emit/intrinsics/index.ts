// Calls of built-in functions: by the form of their lowering or, for the special ones, by a rule of their own.

import type { CoreLowering, ExtendedLowering, RawLowering } from "../../../core/intrinsics/intrinsic.ts";
import { type IntrinsicNode, NodeKind } from "../../../core/tree/nodes.ts";
import { Basic } from "../../../core/types/basic.ts";
import { stringValue } from "../../../core/types/constant.ts";
import { STRING, VOID } from "../../../core/types/type.ts";
import { type Id, NO_ID } from "../../../spirv/builder/words.ts";
import { Op, Std450 } from "../../../spirv/generated/enums.ts";
import { widenTo } from "../code/composites.ts";
import { emitPlace, emitValue } from "../code/expressions.ts";
import { forDomain } from "../code/operators.ts";
import { pointerTo } from "../code/places.ts";
import { literalWords } from "../declare/raw.ts";
import { type Emitter, STANDARD_SET } from "../state/emitter.ts";
import { mark, marksOf } from "../state/marks.ts";
import { arithmeticRules, dotProductRules } from "./arithmetic.ts";
import { emitAtomic } from "./atomics.ts";
import { barrierRules } from "./barriers.ts";
import { imageRules } from "./images.ts";
import { queryRules } from "./queries.ts";
import { emitArguments, noInstruction, type Rule, resultType } from "./rule.ts";
import { scopeRules } from "./scopes.ts";
import { emitSubgroupOperation, subgroupRules } from "./subgroups.ts";
import { emitLookup } from "./textures.ts";
import { twoResultRules } from "./two-results.ts";

export function emitIntrinsic(e: Emitter, node: IntrinsicNode): Id {
  const { lowering, name } = node.intrinsic;
  e.code.position = node.position;
  switch (lowering.form) {
    case "core":
      return node.args[0]?.type.basic === Basic.RayQuery ? emitExtension(e, node) : emitCore(e, node, lowering);
    case "extended":
      return emitExtended(e, node, lowering);
    case "texture":
      return emitLookup(e, node, lowering.flags);
    case "atomic":
      return emitAtomic(e, node, lowering);
    case "subgroup":
      return emitSubgroupOperation(e, node, lowering);
    case "hit-object":
    case "assembly":
      return emitExtension(e, node);
    case "raw":
      return emitRawInstruction(e, node, lowering);
    case "special":
      return (specialRule(name) ?? emitExtension)(e, node);
  }
}

function emitExtension(e: Emitter, node: IntrinsicNode): Id {
  return (e.parts.extensionRule ?? noInstruction)(e, node);
}

function domainOf({ args, type }: IntrinsicNode): Basic {
  return args.length > 0 ? args[0].type.basic : type.basic;
}

function emitCore(e: Emitter, node: IntrinsicNode, lowering: CoreLowering): Id {
  const op = forDomain(lowering.opcode, domainOf(node)) ?? noInstruction(e, node);
  const args = emitArguments(e, node);
  e.require(lowering);
  if (node.type.basic === Basic.Float16 && op >= Op.DPdx && op <= Op.FwidthCoarse) {
    e.builder.requireExtension("SPV_AMD_gpu_shader_half_float");
  }
  if (node.type.basic !== Basic.Void) return mark(e, e.code.value(op, resultType(e, node), args), marksOf(node));
  e.code.effect(op, args);
  return NO_ID;
}

const nanClamps: Readonly<Partial<Record<number, Std450>>> = {
  [Std450.FMin]: Std450.NMin,
  [Std450.FMax]: Std450.NMax,
  [Std450.FClamp]: Std450.NClamp,
};

function emitExtended(e: Emitter, node: IntrinsicNode, lowering: ExtendedLowering): Id {
  const { set = STANDARD_SET } = lowering;
  let instruction = forDomain(lowering.instruction, domainOf(node)) ?? noInstruction(e, node);
  if (e.options.nanClamp && set === STANDARD_SET) instruction = nanClamps[instruction] ?? instruction;
  const args = emitArguments(e, node);
  const type = resultType(e, node);
  const marks = marksOf(node);
  e.require(lowering);
  if (lowering.widens) for (let i = 0; i < args.length; i++) args[i] = widenTo(e, args[i], type, marks);
  return mark(e, e.code.extended(set, instruction, type, args), marks);
}

function emitRawInstruction(e: Emitter, node: IntrinsicNode, { set, id, parameters }: RawLowering): Id {
  const { code } = e;
  const words = node.args.flatMap((arg, i) => {
    const passing = parameters[i]?.qualifier.layout.raw?.passing;
    if (passing === "literal") return literalWords(e, arg);
    if (arg.type === STRING && arg.kind === NodeKind.Constant) return e.builder.string(stringValue(arg.value));
    return passing === "reference" ? pointerTo(e, emitPlace(e, arg)) : emitValue(e, arg);
  });
  code.position = node.position;
  const type = resultType(e, node);
  if (set !== undefined)
    return mark(e, code.value(Op.ExtInst, type, [e.builder.importSet(set)], [id, ...words]), marksOf(node));
  if (node.type !== VOID) return mark(e, code.raw(id, type, words), marksOf(node));
  code.raw(id, undefined, words);
  return NO_ID;
}

/** Each family has a line here, the commonest first. */
function specialRule(name: string): Rule | undefined {
  return (
    arithmeticRules[name] ??
    queryRules[name] ??
    imageRules[name] ??
    barrierRules[name] ??
    twoResultRules[name] ??
    subgroupRules[name] ??
    scopeRules[name] ??
    dotProductRules[name]
  );
}
