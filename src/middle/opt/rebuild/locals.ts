// Keeps what the local variables hold while the code is rebuilt, so that their loads, stores and chains are never built.
// Where it cannot yet be told which store reaches a load, it leaves a stand-in for phis.ts to resolve.

import { Decoration, Op, StorageClass } from "../../../spirv/generated/enums.ts";
import { decorate, isDecorated } from "../../ir/annotations.ts";
import { type Factory, store } from "../../ir/factory.ts";
import { type Block, copyLocation, EMPTY, type Instruction, NONE, type Type } from "../../ir/module.ts";
import { elementOf, integerOf, isPointer, partCount } from "../../ir/types.ts";
import type { Builder } from "./builder.ts";
import { Fate, type Survey, type Usage } from "./survey.ts";

/** What one block does to a place. */
export interface Visit {
  readonly block: Block;
  /** The stand-in for what the place holds when the block starts, if that is needed. It is in no block's body. */
  readonly load: Instruction | undefined;
  /** What it holds when the block ends. Undefined if nothing has been stored. */
  value: Instruction | undefined;
  readonly earlier: Visit | undefined;
}

/** One copy of a variable, or a part of it. */
export class Place {
  /** The latest, in the order of the blocks. The first is where the variable is declared. */
  visit: Visit;
  hasStandIns = false;
  /** If it is split. */
  parts: Place[] | undefined = undefined;
  /** If it is in memory. */
  variable: Instruction | undefined = undefined;

  constructor(
    readonly usage: Usage,
    block: Block,
  ) {
    this.visit = { block, load: undefined, value: undefined, earlier: undefined };
  }
}

/** Where a pointer of the old code leads: to a place, or to a component of its vector or matrix. */
export interface Pointers {
  /** By id. Undefined for a pointer to memory, which stays a pointer. */
  readonly places: (Place | undefined)[];
  readonly paths: (readonly number[] | undefined)[];
}

export class Locals {
  /** Those of the new function. */
  readonly variables: Instruction[] = [];
  /** The places that have stand-ins. */
  readonly unresolved: Place[] = [];
  private readonly places: Pointers["places"];
  private readonly paths: Pointers["paths"];

  constructor(
    private readonly builder: Builder,
    private readonly survey: Survey,
    { places, paths }: Pointers,
    private readonly factory: Factory,
  ) {
    this.places = places;
    this.paths = paths;
  }

  /** Starts the life of a copy of the variable. `runsOnce` unless it is of an inlined function. */
  declare(variable: Instruction, runsOnce: boolean): void {
    const usage = variable.op === Op.Variable ? this.survey.usageOf(variable) : undefined;
    const { args } = variable;
    if (usage !== undefined && usage.fate !== Fate.Memory) {
      const place = new Place(usage, this.builder.block);
      this.places[variable.id] = place;
      if (args.length > 0) this.#store(place, args[0], variable);
      return;
    }
    const copy = this.factory.copy(variable);
    if (copy.literals[0] === StorageClass.Private && usage !== undefined) {
      copy.type = this.factory.pointerType(StorageClass.Function, usage.type);
      copy.literals = [StorageClass.Function];
    }
    // An initializer holds for each call.
    if (usage !== undefined && args.length > 0 && !runsOnce)
      this.builder.add(store(copy, copy.args.pop() as Instruction));
    this.places[variable.id] = undefined;
    variable.replacement = copy;
    this.variables.push(copy);
  }

  /** Makes a parameter stand for an argument. */
  bind(parameter: Instruction, argument: Instruction): void {
    parameter.replacement = argument.replacement ?? argument;
    if (parameter.type.op !== Op.TypePointer) return;
    const { places, paths } = this;
    places[parameter.id] = places[argument.id];
    paths[parameter.id] = paths[argument.id];
  }

  /** Does what a load, a store or an access chain of the old code does with a pointer to the place. */
  access(each: Instruction, place: Place): void {
    const { op, args } = each;
    const path = this.paths[args[0].id];
    if (op === Op.Load) {
      const value = this.#load(place, each);
      const keepsMark = each.decorations !== EMPTY && isDecorated(each, Decoration.NonUniform);
      if (path === undefined && !keepsMark) each.replacement = value;
      else {
        const made = this.#derive(each, path ? Op.CompositeExtract : Op.CopyObject, each.type, [value], path);
        made.decorations = each.decorations;
        each.replacement = this.builder.add(made);
      }
    } else if (op === Op.Store) {
      const value = args[1].replacement ?? args[1];
      this.#store(place, path === undefined ? value : this.#inserted(value, place, path, each), each);
    } else this.#follow(each, place, path);
  }

  /** Puts the place in memory, if it is not there yet. */
  variableFor(place: Place): Instruction {
    if (place.variable !== undefined) return place.variable;
    const { type, origin, isRelaxed } = place.usage;
    const variable = this.factory.variable(type);
    variable.names = origin.names;
    if (isRelaxed) decorate(variable, Decoration.RelaxedPrecision);
    // A variable that holds a buffer's address must say whether it may alias.
    if (isPointer(elementOf(type))) decorate(variable, Decoration.AliasedPointer);
    this.variables.push(variable);
    place.variable = variable;
    return variable;
  }

  #follow(chain: Instruction, base: Place, basePath: readonly number[] | undefined): void {
    const { args, id } = chain;
    let place = base;
    let next = 1;
    while (next < args.length && place.usage.fate === Fate.Split)
      place = this.#partOf(place, integerOf(args[next++]) as number);
    if (place.usage.fate !== Fate.Memory) {
      let path = basePath;
      for (; next < args.length; next++) {
        const index = integerOf(args[next]) as number;
        path = path === undefined ? [index] : [...path, index];
      }
      this.places[id] = place;
      this.paths[id] = path;
      return;
    }
    const copy = this.factory.copy(chain);
    copy.args = [this.variableFor(place)];
    for (let i = next; i < args.length; i++) copy.args.push(args[i].replacement ?? args[i]);
    copy.type = this.factory.pointerType(StorageClass.Function, chain.type.args[0]);
    this.places[id] = undefined;
    chain.replacement = next === args.length ? copy.args[0] : this.builder.add(copy);
  }

  #partOf(whole: Place, index: number): Place {
    whole.parts ??= [];
    whole.parts[index] ??= new Place(this.survey.partOf(whole.usage, index), whole.visit.block);
    return whole.parts[index];
  }

  #load(place: Place, source: Instruction): Instruction {
    const { builder } = this;
    const { fate, type } = place.usage;
    if (fate === Fate.Value) {
      const { visit } = place;
      const { block } = visit;
      // Any other store on the way here would have come later, but for one further on in a loop.
      if (block.mark === builder.dominating && block.index >= builder.loopStart)
        return visit.value ?? this.factory.undefinedValue(type);
      const load = this.#derive(source, Op.Load, type, [NONE], EMPTY);
      load.block = builder.block;
      place.visit = { block: builder.block, load, value: load, earlier: visit };
      if (!place.hasStandIns) this.unresolved.push(place);
      place.hasStandIns = true;
      return load;
    }
    if (fate === Fate.Memory) return builder.add(this.#derive(source, Op.Load, type, [this.variableFor(place)], EMPTY));
    const parts: Instruction[] = [];
    for (let i = 0, count = partCount(type); i < count; i++) parts.push(this.#load(this.#partOf(place, i), source));
    return builder.add(this.#derive(source, Op.CompositeConstruct, type, parts, EMPTY));
  }

  #store(place: Place, value: Instruction, source: Instruction): void {
    const { builder } = this;
    const { fate, type } = place.usage;
    if (fate === Fate.Value) {
      const { visit } = place;
      const { block } = builder;
      if (visit.block === block) visit.value = value;
      else place.visit = { block, load: undefined, value, earlier: visit };
    } else if (fate === Fate.Memory) {
      const made = store(this.variableFor(place), value);
      copyLocation(made, source);
      builder.add(made);
    } else {
      const { op, args } = value;
      const hasParts = op === Op.CompositeConstruct || op === Op.ConstantComposite;
      for (let i = 0, count = partCount(type); i < count; i++) {
        const part = this.#partOf(place, i);
        const piece = hasParts
          ? args[i]
          : builder.add(this.#derive(source, Op.CompositeExtract, part.usage.type, [value], [i]));
        this.#store(part, piece, source);
      }
    }
  }

  /** What the vector or the matrix in the place is with a new component. */
  #inserted(component: Instruction, place: Place, path: readonly number[], source: Instruction): Instruction {
    const { type, isRelaxed } = place.usage;
    const made = this.#derive(source, Op.CompositeInsert, type, [component, this.#load(place, source)], path);
    if (isRelaxed) decorate(made, Decoration.RelaxedPrecision);
    return this.builder.add(made);
  }

  #derive(
    source: Instruction,
    op: Op,
    type: Type,
    args: Instruction[],
    literals: readonly number[] | undefined,
  ): Instruction {
    const made = this.factory.value(op, type, args, literals);
    copyLocation(made, source);
    return made;
  }
}
