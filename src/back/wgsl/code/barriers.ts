// Barriers and atomics.

import type { Instruction } from "../../../middle/ir/module.ts";
import { integerOf, isSigned, pointeeOf } from "../../../middle/ir/types.ts";
import { ExecutionModel, MemorySemantics, Op, Scope } from "../../../spirv/generated/enums.ts";
import { integerLiteral } from "../declare/constants.ts";
import { typeName } from "../declare/types.ts";
import { Mark } from "../prepare/survey.ts";
import { atom, type Code, call } from "../syntax.ts";
import type { Writer } from "../writer.ts";
import { placeOf, Region } from "./places.ts";
import { bind, settle, use } from "./values.ts";

/** WGSL has no barrier that orders memory alone, so each also makes the workgroup wait. */
export function writeBarrier(w: Writer, { op, args }: Instruction): void {
  const { survey, module, f } = w;
  if (w.entry.model !== ExecutionModel.GLCompute) w.refuse("WGSL has barriers only in compute shaders");
  const scope = integerOf(args[0]);
  if (scope === Scope.Subgroup) w.refuse("WGSL has no barriers for subgroups");
  const semantics = integerOf(args[args.length - 1]) ?? -1;
  const hasMutableImage = module.globals.some((each) => survey.has(each, Mark.Read) && survey.has(each, Mark.Written));
  const barriers = [
    semantics & MemorySemantics.UniformMemory ? "storageBarrier();" : [],
    semantics & MemorySemantics.ImageMemory && hasMutableImage ? "textureBarrier();" : [],
    semantics & MemorySemantics.WorkgroupMemory || op === Op.ControlBarrier ? "workgroupBarrier();" : [],
  ].flat();
  const isAlone = !f.block.body.some((each) => each.op === Op.ControlBarrier);
  if (
    isAlone &&
    scope !== Scope.Workgroup &&
    semantics & (MemorySemantics.UniformMemory | MemorySemantics.ImageMemory)
  ) {
    w.warn("WGSL's barriers order memory only within a workgroup");
  }
  settle(w, Region.Shared);
  for (const barrier of barriers) if (f.out.at(-1) !== barrier) w.add(barrier);
}

/** From `Op.AtomicLoad` on. */
const ATOMICS = "Load Store Exchange - - Add Sub Add Sub Min Min Max Max And Or Xor";

export function atomicCode(w: Writer, { op, args }: Instruction): Code {
  const at = placeOf(w, args[0]);
  if (!at.isAtomic) w.refuse("WGSL has atomics only on buffers and 'shared' variables");
  const signed = isSigned(pointeeOf(args[0].type));
  if (op >= Op.AtomicSMin && op <= Op.AtomicUMax && signed !== (op === Op.AtomicSMin || op === Op.AtomicSMax)) {
    w.refuse("in WGSL an atomic minimum or maximum has the signedness of its variable");
  }
  const pointer = atom(`&${at.text}`);
  const name = ATOMICS.split(" ")[op - Op.AtomicLoad];
  if (name !== "-") {
    const isStep = op === Op.AtomicIIncrement || op === Op.AtomicIDecrement;
    return call(`atomic${name}`, [
      pointer,
      ...(isStep ? [integerLiteral(1, signed)] : args.slice(3).map((value) => use(w, value))),
    ]);
  }
  // WGSL's exchange may fail though the values are equal, and then has to be tried again.
  const type = typeName(w, at.type);
  const [target, value, expected] = [pointer, use(w, args[4]), use(w, args[5])].map((code) => bind(w, code).text);
  const [old, outcome] = [w.f.names.claim("old"), w.f.names.claim("outcome")];
  w.add(`var ${old}: ${type};`);
  w.add({
    head: "loop",
    body: [
      `let ${outcome} = atomicCompareExchangeWeak(${target}, ${expected}, ${value});`,
      `${old} = ${outcome}.old_value;`,
      { head: `if ${outcome}.exchanged || ${old} != ${expected}`, body: ["break;"] },
    ],
  });
  return atom(old);
}
