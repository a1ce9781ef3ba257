// Turns a function's blocks back into `if`, `switch` and loops, by way of their merge blocks.

import { type Block, type Func, NONE } from "../../middle/ir/module.ts";
import { Op } from "../../spirv/generated/enums.ts";
import { declarePhis, setPhis, settleDerivatives } from "./phis.ts";
import { writeBody } from "./statements.ts";
import {
  assignment,
  BREAK,
  binary,
  CONTINUE,
  conditional,
  DISCARD,
  declaration,
  type Expression,
  Form,
  forLoop,
  ifThen,
  isSimple,
  literal,
  loop,
  mentions,
  named,
  not,
  Region,
  returning,
  type Statement,
  switchOn,
} from "./tree.ts";
import { bind, declare, MAX_SIZE, use } from "./values.ts";
import type { Body, Writer } from "./writer.ts";

/** What a branch means in one run of statements. */
interface Frame {
  /** Where running off the end leads. */
  readonly follow: Block | undefined;
  /** The index of the first block that is past the run. */
  readonly end: number;
  readonly loop: OpenLoop | undefined;
  /** The innermost switch, if it is inside that loop. */
  readonly within: OpenSwitch | undefined;
}

interface OpenLoop {
  readonly header: Block;
  /** The test at the end of a `do` loop. */
  until: Expression | undefined;
}

interface OpenSwitch {
  readonly merge: Block;
  /** The variables that say to leave the loop around it or to go on with it, where a `break` only leaves the switch. */
  readonly flags: Map<Statement, string>;
}

/** Starts on a function. Its parameters can then be named, and `writeBlocks` does the rest. */
export function beginFunction(w: Writer, func: Func): Body {
  const [entry] = func.blocks;
  w.current = entry.body[0] ?? entry.exit;
  w.body = {
    func,
    names: w.names.nested(),
    hoisted: [],
    out: [],
    block: entry,
    now: 0,
    scopeEnd: Infinity,
    pending: [],
    declared: undefined,
    lastHoisted: NONE,
    returnCount: 0,
  };
  // A function may be written more than once.
  for (const { id } of func.variables) w.places[id] = undefined;
  for (const { phis } of func.blocks) for (const { id } of phis) w.values[id] = undefined;
  return w.body;
}

/** Ends the function that was begun, and gives its statements. */
export function writeBlocks(w: Writer): Statement[] {
  const { func, hoisted, out } = w.f;
  writeRun(w, func.blocks[0], { follow: undefined, end: func.blocks.length, loop: undefined, within: undefined });
  const last = out.at(-1);
  if (last?.kind === "return" && last.value === undefined) out.pop();
  w.body = undefined;
  return hoisted.concat(out);
}

function enterScope({ f, survey }: Writer, end: number): void {
  const past = f.func.blocks[end];
  f.scopeEnd = past === undefined ? Infinity : survey.starts[past.id];
}

/** `start` is entered as it is: if it heads the frame's loop, that is already open. */
function writeRun(w: Writer, start: Block, frame: Frame, scopeEnd = frame.end): void {
  enterScope(w, scopeEnd);
  for (let block: Block | undefined = start; block !== undefined; ) {
    const from: Block = block;
    let next: Block | undefined;
    if (from.continuing !== undefined && from !== frame.loop?.header) next = writeLoop(w, from);
    else {
      writeBody(w, from);
      next = writeExit(w, from, frame);
    }
    block = next === undefined ? undefined : arrive(w, from, next, frame);
  }
}

/** Returns the target if its code is to follow here, and otherwise writes the jump to it. */
function arrive(w: Writer, from: Block, target: Block, frame: Frame): Block | undefined {
  const { follow, within } = frame;
  const header = frame.loop?.header;
  if (target === follow || !target.isReachable) return undefined;
  if (target === (within ?? header)?.merge) w.add(BREAK);
  else if (target === header?.continuing) jumpInLoop(w, CONTINUE, within);
  else if (target === header?.merge) jumpInLoop(w, BREAK, within);
  else {
    const isOnlyWay =
      target.mergeOf === from ||
      target.predecessors.every((each) => each === from || each === from.mergeOf || each.index >= target.index);
    if (target.index > from.index && target.index < frame.end && (isOnlyWay || startsCase(from, target))) return target;
    w.refuse(`${w.language} needs structured control flow, which this branch breaks`);
  }
  return undefined;
}

function startsCase({ exit }: Block, target: Block): boolean {
  return exit.op === Op.Switch && exit.blocks.includes(target);
}

/** A `break` or `continue` of the innermost loop. */
function jumpInLoop(w: Writer, jump: Statement, within: OpenSwitch | undefined): void {
  if (within === undefined || (jump === CONTINUE && w.traits.continuesFromSwitch)) {
    w.add(jump);
    return;
  }
  const flag = within.flags.get(jump) ?? w.f.names.claim(jump === BREAK ? "leaves_loop" : "continues_loop");
  within.flags.set(jump, flag);
  w.add(assignment(named(flag), literal("true")));
  w.add(BREAK);
}

function isJump(target: Block, { follow, loop, within }: Frame): boolean {
  if (target === follow) return false;
  return target === within?.merge || target === loop?.header.merge || target === loop?.header.continuing;
}

/** Returns the block that comes after the exit and all that it heads, if any does. */
function writeExit(w: Writer, block: Block, frame: Frame): Block | undefined {
  const { op, args, blocks } = block.exit;
  if (op === Op.Switch) return writeSwitch(w, block, frame);
  if (op === Op.BranchConditional && blocks[0] !== blocks[1]) return writeIf(w, block, frame);
  if (blocks.length > 0) {
    const [target] = blocks;
    const isPlain = block.merge === undefined || block.continuing !== undefined;
    const entersLoop =
      target.continuing !== undefined && target.predecessors.length === 2 && target.index > block.index;
    if (isPlain && entersLoop && target.index < frame.end) declarePhis(w, target, block);
    else setPhis(w, block, target);
    if (isPlain || block.merge === undefined) return target;
    const { scopeEnd } = w.f;
    writeArm(w, block, target, { ...frame, follow: block.merge, end: block.merge.index });
    w.f.scopeEnd = scopeEnd;
    return block.merge;
  }
  if (op === Op.Kill || op === Op.TerminateInvocation) w.add(DISCARD);
  else if (op > Op.Unreachable) w.lacks(op);
  w.f.returnCount++;
  if (w.f.out.at(-1) === DISCARD && op !== Op.Return && op !== Op.ReturnValue && w.traits.discardEnds) return undefined;
  const { type } = w.f.func.definition;
  w.add(returning(type.op === Op.TypeVoid ? undefined : use(w, args[0] ?? w.factory.zero(type))));
  return undefined;
}

function writeArm(w: Writer, from: Block, target: Block, frame: Frame): void {
  const first = arrive(w, from, target, frame);
  if (first !== undefined) writeRun(w, first, frame);
}

function writeIf(w: Writer, block: Block, frame: Frame): Block | undefined {
  const { exit } = block;
  const [whenTrue, whenFalse] = exit.blocks;
  const merge = block.continuing === undefined ? block.merge : undefined;
  // Without an `else`, the phis after the `if` start with the values that skipping it gives them.
  if (merge !== undefined) declarePhis(w, merge, exit.blocks.includes(merge) ? block : undefined);
  else settleDerivatives(w, block);
  const condition = use(w, exit.args[0]);
  const arm = (target: Block, other: Block): Statement[] =>
    w.nested(() => {
      if (target === merge) return;
      const end = Math.min(merge?.index ?? frame.end, other.index > target.index ? other.index : Infinity);
      setPhis(w, block, target);
      writeArm(w, block, target, { follow: merge ?? frame.follow, end, loop: frame.loop, within: frame.within });
    });
  const open = frame.loop;
  if (merge === undefined && open !== undefined && isLatch(block, open.header, frame)) {
    writeLatch(w, block, whenTrue === open.header ? not(condition) : condition, open);
    return undefined;
  }
  // A branch that heads nothing leaves by one side, and what is on the other needs no `else`.
  const leaving = merge === undefined ? exit.blocks.findIndex((target) => isJump(target, frame)) : -1;
  if (leaving >= 0) {
    const staying = exit.blocks[1 - leaving];
    addIf(w, block, leaving === 0 ? condition : not(condition), arm(exit.blocks[leaving], staying), []);
    setPhis(w, block, staying);
    return staying;
  }
  const hoistedBefore = w.f.hoisted.length;
  const [body, otherwise] = [arm(whenTrue, whenFalse), arm(whenFalse, whenTrue)];
  if (!w.traits.hasConditional || !addChoice(w, condition, body, otherwise, hoistedBefore))
    addIf(w, block, condition, body, otherwise);
  return merge;
}

function addIf(w: Writer, { exit }: Block, condition: Expression, body: Statement[], otherwise: Statement[]): void {
  if (body.length > 0) w.add(ifThen(condition, body, otherwise, exit));
  else if (otherwise.length > 0) w.add(ifThen(not(condition), otherwise, body, exit));
}

/** Declares a variable with `?:`, if all that an `if` does is to give it its first value. Says whether it did. */
function addChoice(
  w: Writer,
  condition: Expression,
  body: Statement[],
  otherwise: Statement[],
  hoistedBefore: number,
): boolean {
  const { hoisted, out, lastHoisted, scopeEnd } = w.f;
  const isNew = hoisted.length === hoistedBefore + 1 && w.survey.lastUse[lastHoisted.id] < scopeEnd;
  const list = isNew ? hoisted : out;
  const declared = list.at(-1);
  if (declared?.kind !== "declare" || declared.type.op > Op.TypeVector) return false;
  const names = new Set([declared.name]);
  const [whenTrue, whenFalse] = [body, otherwise].map(([first, second]) => {
    if (first === undefined) return declared.value;
    const isOnly = second === undefined && first.kind === "assign" && first.operator === "=";
    return isOnly && first.target.form === Form.Name && first.target.text === declared.name ? first.value : undefined;
  });
  if (whenTrue === undefined || whenFalse === undefined) return false;
  const value = conditional(condition, whenTrue, whenFalse);
  // Older HLSL computes both sides, so neither may be a call, and the first value must not be lost if it is one.
  const reads = whenTrue.reads | whenFalse.reads | (declared.value?.reads ?? 0);
  if (reads & (Region.Neighbours | Region.Shared) || value.size > MAX_SIZE || mentions(value, names)) return false;
  list.pop();
  w.add(declaration(declared.name, declared.type, value, true));
  return true;
}

function isLatch(block: Block, header: Block, { follow }: Frame): boolean {
  return follow === header && block !== header && block.isInContinuing && block.exit.blocks.includes(header);
}

function writeLatch(w: Writer, block: Block, test: Expression, open: OpenLoop): void {
  const { header } = open;
  const [leaving, staying] = [header.merge as Block, header].map((target) => w.nested(() => setPhis(w, block, target)));
  open.until = leaving.length + staying.length > 0 ? bind(w, test, w.factory.boolType()) : test;
  addIf(w, block, open.until, leaving, staying);
}

/** Whether the only way to the loop's step is off the end of its body, so that the two can be one scope. */
function runsIntoStep(header: Block): boolean {
  const { predecessors } = header.continuing as Block;
  if (predecessors.length !== 1) return false;
  const [{ construct, merge, exit }] = predecessors;
  const other = exit.blocks.find((target) => target !== header.continuing);
  const isOnTop = predecessors[0] === header || (construct === header && merge === undefined);
  return isOnTop && (other === undefined || other === header.merge);
}

function writeLoop(w: Writer, header: Block): Block {
  const { f, survey } = w;
  const merge = header.merge as Block;
  const continuing = header.continuing as Block;
  const counter = f.declared !== undefined && f.declared[1] === f.out.at(-1) ? f.declared : undefined;
  const ownsCounter = counter !== undefined && survey.lastUse[counter[0].id] < survey.starts[merge.id];
  // The counter's declaration is held back, to stand right before the loop or in it.
  if (counter !== undefined) f.out.pop();
  declarePhis(w, merge);

  const { returnCount } = f;
  const origin = w.current;
  const open: OpenLoop = { header, until: undefined };
  const hasStep = continuing !== header;
  const isOneScope = hasStep && runsIntoStep(header);
  const inBody = { follow: continuing, end: (hasStep ? continuing : merge).index, loop: open, within: undefined };
  const inStep = { follow: header, end: merge.index, loop: open, within: undefined };
  const body = w.nested(() => writeRun(w, header, inBody, isOneScope ? merge.index : inBody.end));
  const step = hasStep && continuing.isReachable ? w.nested(() => writeRun(w, continuing, inStep)) : [];
  if (!merge.isReachable && f.returnCount === returnCount && !w.traits.hasEndlessLoops)
    w.refuse(`${w.language} does not allow a loop that has no way out`);
  if (isOneScope) joinStep(body, step, open);

  const condition = open.until === undefined && isUpdate(step) ? conditionOf(body[0]) : undefined;
  const start = ownsCounter && condition !== undefined && step.length > 0 ? counter[1] : undefined;
  if (counter !== undefined && start === undefined) w.add(counter[1]);
  w.add(condition ? forLoop(start, condition, step, body.slice(1), origin) : loop(body, step, open.until, origin));
  return merge;
}

function isUpdate(step: readonly Statement[]): boolean {
  return step.length === 0 || (step.length === 1 && step[0].kind === "assign");
}

/** `c`, if the statement is `if (!c) break;`. */
function conditionOf(first: Statement | undefined): Expression | undefined {
  if (first?.kind !== "if" || first.otherwise.length > 0) return undefined;
  return first.body.length === 1 && first.body[0] === BREAK ? not(first.condition) : undefined;
}

/** Moves the step to the end of the body, but for a last assignment or a test that names nothing declared in them. */
function joinStep(body: Statement[], step: Statement[], open: OpenLoop): void {
  const last = step.at(-1);
  for (const statement of step) body.push(statement);
  step.length = 0;
  const declared = new Set<string>();
  for (const statement of body) if (statement.kind === "declare") declared.add(statement.name);
  if (open.until !== undefined) {
    if (!mentions(open.until, declared)) return;
    body.push(ifThen(open.until, [BREAK]));
    open.until = undefined;
  } else if (last?.kind === "assign" && conditionOf(body[0]) !== undefined && isSimple(last.target)) {
    if (mentions(last.target, declared) || (last.value !== undefined && mentions(last.value, declared))) return;
    step.push(last);
    body.pop();
  }
}

interface Arm {
  readonly block: Block;
  readonly labels: Expression[];
  isDefault: boolean;
  end: number;
  /** The arm that it runs into. */
  next: Arm | undefined;
}

function armsOf(w: Writer, { exit, index }: Block, merge: Block): Arm[] {
  const { type } = exit.args[0];
  const words = exit.literals.length / (exit.blocks.length - 1);
  const byBlock = new Map<Block, Arm>();
  exit.blocks.forEach((block, i) => {
    const arm = byBlock.get(block) ?? { block, labels: [], isDefault: false, end: merge.index, next: undefined };
    if (i === 0) arm.isDefault = true;
    else
      arm.labels.push(use(w, w.factory.global(Op.Constant, type, [], exit.literals.slice((i - 1) * words, i * words))));
    byBlock.set(block, arm);
  });
  const arms = [...byBlock.values()].sort((a, b) => a.block.index - b.block.index);
  const inside = arms.filter(({ block }) => block.index > index && block.index < merge.index);
  inside.forEach((each, i) => {
    each.end = inside[i + 1]?.block.index ?? merge.index;
    const from = each.block.predecessors.find((block) => block.index > index && block.index < each.block.index);
    let before = i - 1;
    while (from !== undefined && before >= 0 && inside[before].block.index > from.index) before--;
    if (from !== undefined && before >= 0) inside[before].next = each;
  });
  return arms;
}

function writeSwitch(w: Writer, header: Block, frame: Frame): Block {
  const merge = header.merge ?? w.refuse(`${w.language} needs structured control flow, which this switch breaks`);
  const [operand] = header.exit.args;
  w.typeName(operand.type);
  const arms = armsOf(w, header, merge);
  const followers = new Set(arms.map(({ next }) => next));
  const value = use(w, operand);
  const isRepeatable = value.reads === 0 && !value.isConstant && isSimple(value);
  const selector = followers.size > 1 && !isRepeatable ? bind(w, value, operand.type) : value;
  declarePhis(w, merge, header.exit.blocks.includes(merge) ? header : undefined);
  for (const { block } of arms) if (block !== merge) setPhis(w, header, block);
  const within: OpenSwitch = { merge, flags: new Map() };

  const cases = arms
    .filter((each) => !followers.has(each))
    .map((first) => {
      // Few targets have fall-through, so cases that run into each other become one, whose parts are skipped as need be.
      const chain = [first];
      for (const { next } of chain) if (next !== undefined) chain.push(next);
      const body = chain.flatMap(({ block, end, next }, i): Statement[] => {
        const part = w.nested(() =>
          writeArm(w, header, block, { follow: next?.block ?? merge, end, loop: frame.loop, within }),
        );
        return next === undefined ? part : [ifThen(hasEntered(selector, chain, i), part)];
      });
      return { labels: chain.some(({ isDefault }) => isDefault) ? [] : chain.flatMap(({ labels }) => labels), body };
    });
  for (const flag of within.flags.values()) w.add(declare(w, flag, w.factory.boolType(), literal("false")));
  w.add(switchOn(selector, cases, header.exit));
  let untested = within.flags.size;
  for (const [jump, flag] of within.flags) {
    const leave = (): void => jumpInLoop(w, jump, frame.within);
    if (--untested === 0 && !merge.isReachable) leave();
    else w.add(ifThen(named(flag), w.nested(leave)));
  }
  return merge;
}

/** Whether the switch went to that part of the chain or an earlier one. */
function hasEntered(selector: Expression, chain: readonly Arm[], part: number): Expression {
  const early = chain.slice(0, part + 1);
  const isDefault = early.some((arm) => arm.isDefault);
  return (isDefault ? chain.slice(part + 1) : early)
    .flatMap(({ labels }) => labels.map((label) => binary(selector, isDefault ? "!=" : "==", label)))
    .reduce((all, next) => binary(all, isDefault ? "&&" : "||", next));
}
