// Writes the instructions of one block.

import { NOWHERE } from "../../core/source/sources.ts";
import { isOfSet } from "../../middle/ir/annotations.ts";
import type { Block, Instruction } from "../../middle/ir/module.ts";
import { Op } from "../../spirv/generated/enums.ts";
import { aliasesTable, load, store } from "./places.ts";
import { hasOutput, isAtomic, isBarrier } from "./survey.ts";
import { DISCARD, type Expression, evaluation, Form, Region } from "./tree.ts";
import { define, defineNow, isUsedNext, settle, use } from "./values.ts";
import type { Writer } from "./writer.ts";

export function writeBody(w: Writer, block: Block): void {
  const { f, survey } = w;
  f.block = block;
  f.pending.length = 0;
  f.now = survey.starts[block.id];
  for (const each of block.body) {
    if (survey.isNeeded(each)) {
      // What was made up on the way has no place in the source.
      if (isPlaced(each) || !isPlaced(w.current)) w.current = each;
      writeInstruction(w, each);
    }
    f.now++;
  }
  if (isPlaced(block.exit)) w.current = block.exit;
}

function isPlaced({ line, position }: Instruction): boolean {
  return position !== NOWHERE || line !== undefined;
}

function writeInstruction(w: Writer, each: Instruction): void {
  const { op, args } = each;
  if (op === Op.Store) {
    if (!aliasesTable(w, each)) store(w, args[0], use(w, args[1]));
  } else if (op === Op.CopyMemory) store(w, args[0], load(w, args[1]));
  else if (op === Op.DemoteToHelperInvocation) w.add(DISCARD);
  else if (isOfSet(each, "NonSemantic.")) w.warn(`'debugPrintfEXT' is left out of the ${w.language}`);
  else if (w.staysInPlace(each)) writeEffect(w, each);
  else define(w, each, w.evaluate(each));
}

/** The regions that an instruction with effects may write. */
function regionsWrittenBy(each: Instruction): number {
  if (isAtomic(each) || isBarrier(each)) return Region.Shared;
  // A call may write through any of its pointers. The two that have an output see to it themselves.
  if (each.op === Op.FunctionCall && each.args.some(({ type }) => type.op === Op.TypePointer)) return -1;
  return hasOutput(each) ? 0 : Region.Globals;
}

function writeEffect(w: Writer, each: Instruction): void {
  settle(w, regionsWrittenBy(each));
  const value = w.evaluate(each);
  if (w.survey.uses[each.id] === 0) addForEffects(w, value);
  else if (isUsedNext(w, each)) w.values[each.id] = value;
  else defineNow(w, each, value);
}

/** Adds an expression whose value is not used, if it can have effects. */
export function addForEffects(w: Writer, value: Expression): void {
  if (value.form === Form.Call || value.form === Form.Method) w.add(evaluation(value));
}
