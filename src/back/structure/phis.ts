// A phi is a variable that each way into its block sets.

import type { Block, Instruction } from "../../middle/ir/module.ts";
import { bitsIn } from "../../middle/ir/types.ts";
import { Op } from "../../spirv/generated/enums.ts";
import { assign } from "./places.ts";
import { binary, contains, type Expression, Form, named, Region } from "./tree.ts";
import { bind, declare, defineNow, hoist, nameFor, use } from "./values.ts";
import type { Writer } from "./writer.ts";

interface Copy {
  readonly phi: Instruction;
  readonly target: Expression;
  value: Expression;
  /** The other copies whose targets the value names, and how many name this one's. */
  sources: Copy[];
  readers: number;
}

function incoming(phi: Instruction, from: Block): Instruction {
  return phi.args[phi.blocks.indexOf(from)];
}

/** Whether it steps by a constant on each trip of its loop. */
function isCounter(phi: Instruction): boolean {
  const { op, args } = phi.args[phi.args.length - 1];
  return op >= Op.IAdd && op <= Op.FSub && args[0] === phi && args[1].op === Op.Constant;
}

/** A counter goes last, where a `for` can take it. */
function countersLast(phis: readonly Instruction[]): readonly Instruction[] {
  return phis.length < 2 ? phis : [...phis.filter((phi) => !isCounter(phi)), ...phis.filter(isCounter)];
}

/**
 * Declares here the phis of a block that is about to follow, or to end the construct that is about to, unless they are
 * used outside this scope. `from` is given if control is now on the edge from it, whose values they then get.
 */
export function declarePhis(w: Writer, target: Block, from?: Block): void {
  if (target.phis.length === 0) return;
  const { f, survey } = w;
  for (const phi of countersLast(target.phis)) {
    if (survey.uses[phi.id] === 0) continue;
    const given = from && incoming(phi, from);
    const value = given && given.op !== Op.Undef ? use(w, given) : undefined;
    if (w.values[phi.id] === undefined && survey.lastUse[phi.id] < f.scopeEnd) {
      const statement = declare(w, nameFor(w, phi), phi.type, value);
      w.values[phi.id] = named(statement.name, Region.Phis);
      w.add(statement);
      f.declared = value && [phi, statement];
    } else if (value !== undefined) assign(w, variableOf(w, phi), phi.type, value);
  }
}

function variableOf(w: Writer, phi: Instruction): Expression {
  const variable = w.values[phi.id] ?? named(hoist(w, phi, phi.type), Region.Phis);
  w.values[phi.id] = variable;
  return variable;
}

/** Computes the derivatives that the phis after a branch take, since they cannot wait until the quad has parted. */
export function settleDerivatives(w: Writer, from: Block): void {
  for (const { phis } of from.exit.blocks) {
    for (const phi of phis) {
      const given = incoming(phi, from);
      const value = w.values[given.id];
      if (value !== undefined && value.reads & Region.Neighbours) defineNow(w, given, value);
    }
  }
}

/** The phis change at once, so each is set only after those that need its old value. */
export function setPhis(w: Writer, from: Block, { phis }: Block): void {
  if (phis.length === 0) return;
  const copies = new Map<string, Copy>();
  for (const phi of countersLast(phis)) {
    if (w.survey.uses[phi.id] === 0) continue;
    const target = variableOf(w, phi);
    const given = incoming(phi, from);
    if (given !== phi && given.op !== Op.Undef)
      copies.set(target.text, { phi, target, value: valueOn(w, phi, given, target), sources: [], readers: 0 });
  }
  for (const copy of copies.values()) findSources(copy, copies);

  const ready: Copy[] = [];
  const release = (copy: Copy): void => {
    for (const source of copy.sources) if (--source.readers === 0) ready.push(source);
    copy.sources = [];
  };
  let next = 0;
  const flush = (): void => {
    for (; next < ready.length; next++) {
      const copy = ready[next];
      if (!isCounter(copy.phi) || copy.sources.length > 0) assign(w, copy.target, copy.phi.type, copy.value);
      else counters.push(copy);
      release(copy);
    }
  };
  const counters: Copy[] = [];
  for (const copy of copies.values()) if (copy.readers === 0) ready.push(copy);
  flush();
  // What is left forms cycles, as in a swap.
  for (const copy of copies.values()) {
    if (copy.sources.length === 0) continue;
    copy.value = bind(w, copy.value, copy.phi.type);
    release(copy);
    flush();
  }
  for (const { target, phi, value } of counters) assign(w, target, phi.type, value);
}

/** A counter's next value may have a name because others use it too. Stepping the counter itself keeps the loop a `for`. */
function valueOn(w: Writer, phi: Instruction, given: Instruction, counter: Expression): Expression {
  const value = use(w, given);
  const isStep =
    value.form === Form.Name && given === phi.args.at(-1) && isCounter(phi) && given.args[1].type === phi.type;
  if (!isStep || given.decorations.length > 0 || bitsIn(phi.type) !== 32) return value;
  return binary(counter, given.op <= Op.FAdd ? "+" : "-", use(w, given.args[1]));
}

function findSources(copy: Copy, copies: ReadonlyMap<string, Copy>): void {
  if ((copy.value.reads & Region.Phis) === 0) return;
  contains(copy.value, ({ form, text }) => {
    const source = form === Form.Name ? copies.get(text) : undefined;
    if (source !== undefined && source !== copy) {
      copy.sources.push(source);
      source.readers++;
    }
    return false;
  });
}
