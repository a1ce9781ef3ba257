// Barriers and atomics.

import { type Instruction, NONE } from "../../middle/ir/module.ts";
import { integerOf, isSigned, pointeeOf } from "../../middle/ir/types.ts";
import { ExecutionModel, Scope as MemoryScope, MemorySemantics, Op } from "../../spirv/generated/enums.ts";
import { placeOf } from "../structure/places.ts";
import { Mark } from "../structure/survey.ts";
import {
  assignment,
  BREAK,
  binary,
  call,
  type Expression,
  evaluation,
  ifThen,
  loop,
  member,
  NOTHING,
  named,
  unary,
} from "../structure/tree.ts";
import { bind, declare, use } from "../structure/values.ts";
import { integerLiteral } from "./constants.ts";
import type { WgslWriter } from "./writer.ts";

/** WGSL has no barrier that orders memory alone, so each also makes the workgroup wait. */
export function writeBarrier(w: WgslWriter, { op, args }: Instruction): Expression {
  const { survey, module, f } = w;
  if (w.entry.model !== ExecutionModel.GLCompute) w.refuse("WGSL has barriers only in compute shaders");
  const scope = integerOf(args[0]);
  if (scope === MemoryScope.Subgroup) w.refuse("WGSL has no barriers for subgroups");
  const semantics = integerOf(args[args.length - 1]) ?? -1;
  const hasMutableImage = module.globals.some((each) => survey.has(each, Mark.Read) && survey.has(each, Mark.Written));
  const barriers = [
    semantics & MemorySemantics.UniformMemory ? "storageBarrier" : [],
    semantics & MemorySemantics.ImageMemory && hasMutableImage ? "textureBarrier" : [],
    semantics & MemorySemantics.WorkgroupMemory || op === Op.ControlBarrier ? "workgroupBarrier" : [],
  ].flat();
  const isAlone = !f.block.body.some((each) => each.op === Op.ControlBarrier);
  if (
    isAlone &&
    scope !== MemoryScope.Workgroup &&
    semantics & (MemorySemantics.UniformMemory | MemorySemantics.ImageMemory)
  ) {
    w.warn("WGSL's barriers order memory only within a workgroup");
  }
  for (const barrier of barriers) {
    const last = f.out.at(-1);
    if (last?.kind !== "evaluate" || last.value.text !== barrier) w.add(evaluation(call(barrier, [])));
  }
  return NOTHING;
}

/** From `Op.AtomicLoad` on. */
const ATOMICS = "Load Store Exchange - - Add Sub Add Sub Min Min Max Max And Or Xor";

export function atomicCode(w: WgslWriter, { op, args }: Instruction): Expression {
  if (op > Op.AtomicXor) w.lacks(op);
  const at = placeOf(w, args[0]);
  if (!at.isAtomic) w.refuse("WGSL has atomics only on buffers and 'shared' variables");
  const signed = isSigned(pointeeOf(args[0].type));
  if (op >= Op.AtomicSMin && op <= Op.AtomicUMax && signed !== (op === Op.AtomicSMin || op === Op.AtomicSMax)) {
    w.refuse("in WGSL an atomic minimum or maximum has the signedness of its variable");
  }
  const pointer = unary("&", at.code);
  const name = ATOMICS.split(" ")[op - Op.AtomicLoad];
  if (name !== "-") {
    const isStep = op === Op.AtomicIIncrement || op === Op.AtomicIDecrement;
    return call(`atomic${name}`, [
      pointer,
      ...(isStep ? [integerLiteral(1, signed)] : args.slice(3).map((value) => use(w, value))),
    ]);
  }
  // WGSL's exchange may fail though the values are equal, and then has to be tried again.
  const [target, value, expected] = [pointer, use(w, args[4]), use(w, args[5])].map((code) => bind(w, code, NONE));
  const [old, outcome] = [named(w.f.names.claim("old")), named(w.f.names.claim("outcome"))];
  w.add(declare(w, old.text, at.type));
  w.add(
    loop([
      declare(w, outcome.text, NONE, call("atomicCompareExchangeWeak", [target, expected, value]), false),
      assignment(old, member(outcome, "old_value")),
      ifThen(binary(member(outcome, "exchanged"), "||", binary(old, "!=", expected)), [BREAK]),
    ]),
  );
  return old;
}
