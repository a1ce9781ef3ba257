// Writes the instructions of one block.

import { isOfSet } from "../../../middle/ir/annotations.ts";
import type { Block, Instruction } from "../../../middle/ir/module.ts";
import { Op } from "../../../spirv/generated/enums.ts";
import { typeName } from "../declare/types.ts";
import { hasOutput, isAtomic } from "../prepare/survey.ts";
import { atom, type Code, range } from "../syntax.ts";
import type { Writer } from "../writer.ts";
import { writeBarrier } from "./barriers.ts";
import { openChoice } from "./handles.ts";
import { evaluate } from "./operations.ts";
import { aliasesTable, load, Region, store } from "./places.ts";
import { define, defineNow, isUsedNext, setName, settle, use } from "./values.ts";

export function writeBody(w: Writer, block: Block): void {
  const { f, survey } = w;
  f.block = block;
  f.pending.length = 0;
  f.now = survey.starts[block.id];
  for (const each of block.body) {
    if (survey.isNeeded(each)) {
      // What was made up on the way has no line.
      if (each.line !== undefined || w.current.line === undefined) w.current = each;
      w.reads = 0;
      w.isConstant = true;
      writeInstruction(w, each);
    }
    f.now++;
  }
  if (block.exit.line !== undefined) w.current = block.exit;
}

function writeInstruction(w: Writer, each: Instruction): void {
  const { op, args } = each;
  const { survey } = w;
  if (op === Op.Store) {
    if (!aliasesTable(w, each)) store(w, args[0], use(w, args[1]));
  } else if (op === Op.CopyMemory) store(w, args[0], load(w, args[1]));
  else if (op === Op.ControlBarrier || op === Op.MemoryBarrier) writeBarrier(w, each);
  else if (op === Op.DemoteToHelperInvocation) w.add("discard;");
  else if (isOfSet(each, "NonSemantic.")) w.warn("WGSL has no 'debugPrintfEXT', so it is left out");
  else if (survey.hasEffects(each) || survey.uniformLoads.has(each) || openChoice(w, args) !== undefined)
    writeEffect(w, each);
  else define(w, each, evaluate(w, each));
}

function writeEffect(w: Writer, each: Instruction): void {
  const { survey } = w;
  const isUsed = survey.uses[each.id] > 0;
  // A call may write through any of its pointers. The two that have an output see to it themselves.
  const mayWriteLocals = each.op === Op.FunctionCall && each.args.some(({ type }) => type.op === Op.TypePointer);
  if (!hasOutput(each)) settle(w, mayWriteLocals ? -1 : isAtomic(each) ? Region.Shared : Region.Globals);
  const code = openChoice(w, each.args) === undefined ? evaluate(w, each) : switchOnHandles(w, each, isUsed);
  if (isUsed && isUsedNext(w, each) && !survey.uniformLoads.has(each)) setName(w, each, code.text);
  else if (isUsed) defineNow(w, each, code);
  else addUnused(w, code);
}

function addUnused(w: Writer, { text }: Code): void {
  if (text.endsWith(")")) w.add(`${text};`);
}

/** WGSL has no arrays of textures, so an index that is not constant gets a case for each element. */
function switchOnHandles(w: Writer, each: Instruction, isUsed: boolean): Code {
  const result = isUsed ? w.f.names.temporary() : "";
  if (isUsed) w.add(`var ${result}: ${typeName(w, each.type)};`);
  w.switchesHandles = true;
  const writeCases = (): void => {
    const choice = openChoice(w, each.args);
    if (choice === undefined) {
      const code = evaluate(w, each);
      if (isUsed) w.add(`${result} = ${code.text};`);
      else addUnused(w, code);
      return;
    }
    const [index, count] = choice;
    const body = range(count).map((i) => {
      w.chosen.set(index, i);
      return { head: i < count - 1 ? `case ${i}:` : "default:", body: w.nested(writeCases) };
    });
    w.chosen.delete(index);
    w.add({ head: `switch ${use(w, index).text}`, body });
  };
  writeCases();
  return atom(result);
}
