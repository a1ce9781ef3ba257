// Gives each member of a local struct, and each element of a local array, a variable of its own.
// An array that is indexed at run time, or whose address is taken, stays whole.

import { Decoration, Op } from "../../../spirv/generated/enums.ts";
import { decorate, isDecorated } from "../../ir/annotations.ts";
import { applyEdits, remove, rewrite } from "../../ir/edit.ts";
import { store } from "../../ir/factory.ts";
import { copyLocation, type Func, forEachInstruction, type Instruction, type Type } from "../../ir/module.ts";
import { integerOf, isAccessChain, isPointer, partCount, partType, pointeeOf } from "../../ir/types.ts";
import type { Context } from "../analysis/context.ts";
import { isBuffer, isPlainAccess } from "../analysis/memory.ts";

/** Splitting turns a copy of the whole into a copy of each part, which is not worth it beyond this many. */
const MAX_COPIED_PARTS = 64;
const MAX_COPIED_HANDLES = 4096;

/** A variable, or a part of one at constant indices. */
interface Place {
  readonly type: Type;
  readonly origin: Instruction;
  readonly isRelaxed: boolean;
  readonly parts: Map<number, Place>;
  mustStayWhole: boolean;
  /** How often it is loaded or stored in one piece. */
  copies: number;
  isSplit: boolean;
  variable: Instruction | undefined;
}

export function splitAggregates(func: Func, context: Context): boolean {
  const candidates = func.variables.filter(({ op, type }) => op === Op.Variable && isAggregate(pointeeOf(type)));
  return candidates.length > 0 && new Splitter(func, context).run(candidates);
}

function isAggregate(type: Type): boolean {
  return (type.op === Op.TypeStruct || type.op === Op.TypeArray) && partCount(type) > 0;
}

function place(type: Type, origin: Instruction, isRelaxed: boolean): Place {
  const parts = new Map<number, Place>();
  return { type, origin, isRelaxed, parts, mustStayWhole: false, copies: 0, isSplit: false, variable: undefined };
}

function relaxedMembersOf({ decorations }: Type): Set<number> {
  return new Set(decorations.filter(({ kind }) => kind === Decoration.RelaxedPrecision).map(({ member }) => member));
}

class Splitter {
  private readonly places = new Map<Instruction, Place>();
  private readonly relaxedMembers = new Map<Type, Set<number>>();
  /** The new body of the block being rewritten. */
  private code: Instruction[] = [];

  constructor(
    private readonly func: Func,
    private readonly context: Context,
  ) {}

  run(candidates: readonly Instruction[]): boolean {
    const roots = candidates.map((each) =>
      place(pointeeOf(each.type), each, isDecorated(each, Decoration.RelaxedPrecision)),
    );
    for (const root of roots) this.places.set(root.origin, root);
    forEachInstruction(this.func, (each) => this.survey(each));
    // A phi may name a pointer that is defined further on.
    for (const { phis } of this.func.blocks) for (const phi of phis) this.survey(phi);
    const split = roots.filter((root) => this.decide(root, root.origin.args.length, MAX_COPIED_PARTS));
    if (split.length === 0) return false;

    this.places.clear();
    for (const root of split) {
      this.places.set(root.origin, root);
      if (root.origin.args.length > 0) this.storeParts(root, root.origin.args[0], root.origin);
      remove(root.origin);
    }
    for (const block of this.func.blocks) {
      for (const each of block.body) this.rewrite(each);
      block.body = this.code;
      this.code = [];
    }
    applyEdits(this.func);
    return true;
  }

  private partOf({ type, origin, isRelaxed, parts }: Place, index: number): Place {
    let part = parts.get(index);
    if (part === undefined) {
      const relaxed = this.relaxedMembers.get(type) ?? relaxedMembersOf(type);
      this.relaxedMembers.set(type, relaxed);
      part = place(partType(type, index), origin, isRelaxed || relaxed.has(index));
      parts.set(index, part);
    }
    return part;
  }

  private survey(user: Instruction): void {
    for (let i = 0; i < user.args.length; i++) {
      const used = isPointer(user.args[i].type) ? this.places.get(user.args[i]) : undefined;
      if (used === undefined) continue;
      if (i === 0 && isAccessChain(user)) this.surveyChain(user, used);
      else if (i === 0 && (user.op === Op.Load || user.op === Op.Store) && isPlainAccess(user)) used.copies++;
      else used.mustStayWhole = true;
    }
  }

  private surveyChain(chain: Instruction, base: Place): void {
    let reached = base;
    for (let i = 1; i < chain.args.length; i++) {
      const index = integerOf(chain.args[i]) ?? -1;
      if (!isAggregate(reached.type) || index < 0 || index >= partCount(reached.type)) {
        reached.mustStayWhole = true;
        return;
      }
      reached = this.partOf(reached, index);
    }
    this.places.set(chain, reached);
  }

  /** `allowance` is how many elements of arrays a copy of this place may come to. */
  private decide(whole: Place, outerCopies: number, allowance: number): boolean {
    if (whole.mustStayWhole || !isAggregate(whole.type)) return false;
    const { context } = this;
    const count = partCount(whole.type);
    const copies = outerCopies + whole.copies;
    const isCopiedArray = copies > 0 && whole.type.op === Op.TypeArray;
    const isTooCostly = (isCopiedArray && count > allowance) || (copies > 0 && copies * count > context.partsLeft);
    if (context.memory.holdsHandle(whole.type)) {
      if (count > MAX_COPIED_HANDLES || isBuffer(whole.type)) return false;
      for (let i = 0; i < count; i++) this.partOf(whole, i);
    } else if (whole.parts.size === 0 || isTooCostly) return false;
    context.partsLeft -= copies * count;
    whole.isSplit = true;
    for (const part of whole.parts.values()) this.decide(part, copies, isCopiedArray ? allowance / count : allowance);
    return true;
  }

  private rewrite(each: Instruction): void {
    const target = each.args.length > 0 ? this.places.get(each.args[0]) : undefined;
    if (target === undefined) this.code.push(each);
    else if (each.op === Op.Load) each.replacement = this.loadParts(target, each);
    else if (each.op === Op.Store) this.storeParts(target, each.args[1], each);
    else this.rewriteChain(each, target);
  }

  private rewriteChain(chain: Instruction, base: Place): void {
    let reached = base;
    let next = 1;
    while (reached.isSplit && next < chain.args.length)
      reached = this.partOf(reached, integerOf(chain.args[next++]) ?? 0);
    if (reached.isSplit) this.places.set(chain, reached);
    else if (next === chain.args.length) chain.replacement = this.variableFor(reached);
    else {
      rewrite(chain, chain.op, [this.variableFor(reached), ...chain.args.slice(next)]);
      this.code.push(chain);
    }
  }

  private loadParts(from: Place, source: Instruction): Instruction {
    const { factory } = this.context;
    if (!from.isSplit) return this.add(factory.value(Op.Load, from.type, [this.variableFor(from)]), source);
    const parts = Array.from({ length: partCount(from.type) }, (_, i) => this.loadParts(this.partOf(from, i), source));
    return this.add(factory.value(Op.CompositeConstruct, from.type, parts), source);
  }

  private storeParts(to: Place, value: Instruction, source: Instruction): void {
    if (!to.isSplit) {
      this.add(store(this.variableFor(to), value), source);
      return;
    }
    for (let i = 0; i < partCount(to.type); i++) {
      const part = this.partOf(to, i);
      const extract = this.context.factory.value(Op.CompositeExtract, part.type, [value], [i]);
      this.storeParts(part, this.add(extract, source), source);
    }
  }

  private add(made: Instruction, source: Instruction): Instruction {
    copyLocation(made, source);
    this.code.push(made);
    return made;
  }

  private variableFor(part: Place): Instruction {
    if (part.variable !== undefined) return part.variable;
    const variable = this.context.factory.variable(part.type);
    variable.names = part.origin.names;
    if (part.isRelaxed) decorate(variable, Decoration.RelaxedPrecision);
    let element = part.type;
    while (element.op === Op.TypeArray) element = element.args[0];
    // A variable that holds a buffer's address must say whether it may alias.
    if (isPointer(element)) decorate(variable, Decoration.AliasedPointer);
    this.func.variables.push(variable);
    part.variable = variable;
    return variable;
  }
}
