// Turns a function's blocks back into `if`, `switch` and loops, by way of their merge blocks.

import type { Block, Instruction } from "../../../middle/ir/module.ts";
import { isSigned } from "../../../middle/ir/types.ts";
import { Op } from "../../../spirv/generated/enums.ts";
import { integerLiteral } from "../declare/constants.ts";
import { typeName } from "../declare/types.ts";
import { lacking } from "../lacking.ts";
import { atom, binary, type Code, isSimple, not, type Statement } from "../syntax.ts";
import type { Writer } from "../writer.ts";
import { writeBody } from "./statements.ts";
import { bind, hoist, setName, use } from "./values.ts";

/** What a branch means in one run of statements. */
interface Frame {
  /** Where running off the end leads. */
  readonly follow: Block | undefined;
  /** The index of the first block that is past the run. */
  readonly end: number;
  /** The header of the innermost loop. */
  readonly loop: Block | undefined;
  /** The innermost switch, if it is inside that loop. */
  readonly within: OpenSwitch | undefined;
}

interface OpenSwitch {
  readonly merge: Block;
  /** The variable that says to leave the loop around it, since WGSL's `break` only leaves the switch. */
  leavesLoop: string | undefined;
}

export function writeBlocks(w: Writer): void {
  const { blocks } = w.f.func;
  writeRun(w, blocks[0], { follow: undefined, end: blocks.length, loop: undefined, within: undefined });
}

/** `start` is entered as it is: if it heads the frame's loop, that is already open. */
function writeRun(w: Writer, start: Block, frame: Frame): void {
  const { f, survey } = w;
  const past = f.func.blocks[frame.end];
  f.scopeEnd = past === undefined ? Infinity : survey.starts[past.id];
  for (let block: Block | undefined = start; block !== undefined; ) {
    const from: Block = block;
    let next: Block | undefined;
    if (from.continuing !== undefined && from !== frame.loop) next = writeLoop(w, from);
    else {
      writeBody(w, from);
      next = writeExit(w, from, frame);
    }
    block = next === undefined ? undefined : arrive(w, from, next, frame);
  }
}

/** Returns the target if its code is to follow here, and otherwise writes the jump to it. */
function arrive(w: Writer, from: Block, target: Block, frame: Frame): Block | undefined {
  const { follow, loop, within } = frame;
  if (target === follow || !target.isReachable) return undefined;
  if (target === (within ?? loop)?.merge) w.add("break;");
  else if (target === loop?.continuing) w.add("continue;");
  else if (target === loop?.merge) leaveLoop(w, within);
  else {
    const isOnlyWay =
      target.mergeOf === from ||
      target.predecessors.every((each) => each === from || each === from.mergeOf || each.index >= target.index);
    if (target.index > from.index && target.index < frame.end && (isOnlyWay || startsCase(from, target))) return target;
    w.refuse("WGSL needs structured control flow, which this branch breaks");
  }
  return undefined;
}

function startsCase({ exit }: Block, target: Block): boolean {
  return exit.op === Op.Switch && exit.blocks.includes(target);
}

function leaveLoop(w: Writer, within: OpenSwitch | undefined): void {
  if (within !== undefined) {
    within.leavesLoop ??= w.f.names.claim("leaves_loop");
    w.add(`${within.leavesLoop} = true;`);
  }
  w.add("break;");
}

function isJump(target: Block, { follow, loop, within }: Frame): boolean {
  return target !== follow && (target === within?.merge || target === loop?.merge || target === loop?.continuing);
}

/** A phi is a variable that each way into its block sets. */
function setPhis(w: Writer, from: Block, { phis }: Block): void {
  const names: string[] = [];
  const values: Code[] = [];
  for (const phi of phis) {
    if (w.survey.uses[phi.id] === 0) continue;
    if (w.values[phi.id] === undefined) setName(w, phi, hoist(w, phi, phi.type));
    const given = phi.args[phi.blocks.indexOf(from)];
    if (given === phi || given.op === Op.Undef) continue;
    const value = use(w, given);
    // They all change at once, so a value must not see an earlier one's new state.
    values.push(names.some((name) => value.text.includes(name)) ? bind(w, value) : value);
    names.push(use(w, phi).text);
  }
  for (let i = 0; i < names.length; i++) w.add(`${names[i]} = ${values[i].text};`);
}

/** Returns the block that comes after the exit and all that it heads, if any does. */
function writeExit(w: Writer, block: Block, frame: Frame): Block | undefined {
  const { op, args, blocks } = block.exit;
  if (op === Op.Switch) return writeSwitch(w, block, frame);
  if (op === Op.BranchConditional && blocks[0] !== blocks[1]) return writeIf(w, block, frame);
  if (blocks.length > 0) {
    setPhis(w, block, blocks[0]);
    if (block.merge === undefined || block.continuing !== undefined) return blocks[0];
    writeArm(w, block, blocks[0], { ...frame, follow: block.merge, end: block.merge.index });
    return block.merge;
  }
  if (op === Op.Kill || op === Op.TerminateInvocation) w.add("discard;");
  else if (op > Op.Unreachable) lacking(w, op);
  const { type } = w.f.func.definition;
  w.add(
    type.op === Op.TypeVoid
      ? "return;"
      : `return ${args.length > 0 ? use(w, args[0]).text : `${typeName(w, type)}()`};`,
  );
  w.f.returnCount++;
  return undefined;
}

function writeArm(w: Writer, from: Block, target: Block, frame: Frame): void {
  const { scopeEnd } = w.f;
  const first = arrive(w, from, target, frame);
  if (first !== undefined) writeRun(w, first, frame);
  w.f.scopeEnd = scopeEnd;
}

function writeIf(w: Writer, block: Block, frame: Frame): Block | undefined {
  const { exit } = block;
  const [whenTrue, whenFalse] = exit.blocks;
  const condition = use(w, exit.args[0]);
  const merge = block.continuing === undefined ? block.merge : undefined;
  const arm = (target: Block, other: Block): Statement[] =>
    w.nested(() => {
      const end = Math.min(merge?.index ?? frame.end, other.index > target.index ? other.index : Infinity);
      setPhis(w, block, target);
      writeArm(w, block, target, { follow: merge ?? frame.follow, end, loop: frame.loop, within: frame.within });
    });
  if (
    merge === undefined &&
    frame.follow === frame.loop &&
    block !== frame.loop &&
    block.isInContinuing &&
    exit.blocks.includes(frame.loop as Block)
  ) {
    return writeLatch(w, block, whenTrue === frame.loop ? not(condition) : condition, frame.loop as Block);
  }
  // A branch that heads nothing leaves by one side, and what is on the other needs no `else`.
  const leaving = merge === undefined ? exit.blocks.findIndex((target) => isJump(target, frame)) : -1;
  if (leaving >= 0) {
    const staying = exit.blocks[1 - leaving];
    addIf(
      w,
      exit,
      condition,
      leaving === 0 ? arm(whenTrue, whenFalse) : [],
      leaving === 1 ? arm(whenFalse, whenTrue) : [],
    );
    setPhis(w, block, staying);
    return staying;
  }
  addIf(w, exit, condition, arm(whenTrue, whenFalse), arm(whenFalse, whenTrue));
  return merge;
}

function addIf(w: Writer, origin: Instruction, condition: Code, body: Statement[], otherwise: Statement[]): void {
  if (body.length > 0)
    w.add({
      head: `if ${condition.text}`,
      body,
      otherwise,
      unless: otherwise.length > 0 ? undefined : not(condition).text,
      origin,
    });
  else if (otherwise.length > 0)
    w.add({ head: `if ${not(condition).text}`, body: otherwise, unless: condition.text, origin });
}

/** The test at the end of a `do` loop. */
function writeLatch(w: Writer, block: Block, test: Code, header: Block): undefined {
  const [leaving, staying] = [header.merge as Block, header].map((target) => w.nested(() => setPhis(w, block, target)));
  const isDone = leaving.length + staying.length > 0 ? bind(w, test) : test;
  addIf(w, block.exit, isDone, leaving, staying);
  w.add(`break if ${isDone.text};`);
  return undefined;
}

function writeLoop(w: Writer, header: Block): Block {
  const { f, survey } = w;
  const [merge, continuing] = [header.merge as Block, header.continuing as Block];
  const { declared, returnCount } = f;
  const origin = w.current;
  const inside = { loop: header, within: undefined };
  const hasStep = continuing !== header;
  const body = w.nested(() =>
    writeRun(w, header, { ...inside, follow: continuing, end: (hasStep ? continuing : merge).index }),
  );
  const step =
    hasStep && continuing.isReachable
      ? w.nested(() => writeRun(w, continuing, { ...inside, follow: header, end: merge.index }))
      : [];
  if (!merge.isReachable && f.returnCount === returnCount) w.refuse("WGSL does not allow a loop that has no way out");

  const [test] = body;
  const condition =
    typeof test === "object" && test.body.length === 1 && test.body[0] === "break;" ? test.unless : undefined;
  const [update = ""] = step;
  if (condition === undefined || step.length > 1 || typeof update !== "string" || /^(let|var|break) /.test(update)) {
    w.add({ head: "loop", body: step.length > 0 ? [...body, { head: "continuing", body: step }] : body, origin });
    return merge;
  }
  const ownsCounter =
    update !== "" &&
    declared !== undefined &&
    declared[1] === f.out.at(-1) &&
    survey.lastUse[declared[0].id] < survey.starts[merge.id];
  const head =
    update === ""
      ? `while ${condition}`
      : `for (${ownsCounter ? f.out.pop() : ";"} ${condition}; ${update.slice(0, -1)})`;
  w.add({ head, body: body.slice(1), origin });
  return merge;
}

interface Case {
  readonly block: Block;
  /** As they are written. */
  readonly labels: string[];
  end: number;
  next: Case | undefined;
}

function casesOf({ exit, index }: Block, merge: Block): Case[] {
  const signed = isSigned(exit.args[0].type);
  const byBlock = new Map<Block, Case>();
  exit.blocks.forEach((block, i) => {
    const found = byBlock.get(block) ?? { block, labels: [], end: merge.index, next: undefined };
    found.labels.push(i === 0 ? "default" : integerLiteral(exit.literals[i - 1], signed).text);
    byBlock.set(block, found);
  });
  const cases = [...byBlock.values()].sort((a, b) => a.block.index - b.block.index);
  const inside = cases.filter(({ block }) => block.index > index && block.index < merge.index);
  inside.forEach((each, i) => {
    each.end = inside[i + 1]?.block.index ?? merge.index;
    const from = each.block.predecessors.find((block) => block.index > index && block.index < each.block.index);
    const before = from && inside.findLast(({ block }) => block.index <= from.index);
    if (before !== undefined) before.next = each;
  });
  return cases;
}

function writeSwitch(w: Writer, header: Block, frame: Frame): Block {
  const merge = header.merge ?? w.refuse("WGSL needs structured control flow, which this switch breaks");
  const [operand] = header.exit.args;
  typeName(w, operand.type);
  const cases = casesOf(header, merge);
  const followers = new Set(cases.map(({ next }) => next));
  const value = use(w, operand);
  const selector =
    followers.size > 1 && (value.reads !== 0 || value.isConstant || !isSimple(value)) ? bind(w, value) : value;
  for (const { block } of cases) setPhis(w, header, block);
  const within: OpenSwitch = { merge, leavesLoop: undefined };

  const body = cases
    .filter((each) => !followers.has(each))
    .map((first) => {
      // WGSL has no fall-through, so cases that run into each other become one, whose parts are skipped as need be.
      const chain = [first];
      for (const { next } of chain) if (next !== undefined) chain.push(next);
      const statements = chain.flatMap(({ block, end, next }, i): Statement[] => {
        const part = w.nested(() =>
          writeArm(w, header, block, { follow: next?.block ?? merge, end, loop: frame.loop, within }),
        );
        return next === undefined ? part : [{ head: `if ${hasEntered(selector, chain, i).text}`, body: part }];
      });
      const labels = chain.flatMap((each) => each.labels);
      const head = labels.includes("default") ? "default:" : `case ${labels.join(", ")}:`;
      return { head, body: statements };
    });
  if (within.leavesLoop !== undefined) w.add(`var ${within.leavesLoop} = false;`);
  w.add({ head: `switch ${selector.text}`, body, origin: header.exit });
  if (within.leavesLoop !== undefined && !merge.isReachable) leaveLoop(w, frame.within);
  else if (within.leavesLoop !== undefined)
    w.add({ head: `if ${within.leavesLoop}`, body: w.nested(() => leaveLoop(w, frame.within)) });
  return merge;
}

/** Whether the switch went to that part of the chain or an earlier one. */
function hasEntered(selector: Code, chain: readonly Case[], part: number): Code {
  const [early, late] = [chain.slice(0, part + 1), chain.slice(part + 1)].map((cases) =>
    cases.flatMap(({ labels }) => labels),
  );
  const [labels, test, joint] = early.includes("default") ? [late, "!=", "&&"] : [early, "==", "||"];
  return labels.map((label) => binary(selector, test, atom(label))).reduce((all, next) => binary(all, joint, next));
}
