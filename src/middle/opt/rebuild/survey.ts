// Finds how each local or private variable is used, and so whether it can become a value, be split, or must stay in memory.
// It looks at each function once, however often that is inlined: what a callee does with a pointer is added to each argument.

import { Decoration, Op, StorageClass } from "../../../spirv/generated/enums.ts";
import { isDecorated } from "../../ir/annotations.ts";
import { EMPTY, type Instruction, type Type } from "../../ir/module.ts";
import { integerOf, partCount, partType, pointeeOf } from "../../ir/types.ts";
import type { Context } from "../analysis/context.ts";
import { isBuffer, isPlainAccess } from "../analysis/memory.ts";
import type { Routine } from "./routines.ts";

/** Splitting turns a copy of the whole into a copy of each part, which is not worth it beyond this many. */
const MAX_COPIED_PARTS = 64;
const MAX_COPIED_HANDLES = 4096;

export enum Fate {
  /** It becomes SSA values. A component of a vector or a matrix is read by extracting it, and written by inserting it. */
  Value,
  /** Each member or element has a fate of its own. */
  Split,
  /** It is indexed at run time, or its address is taken. */
  Memory,
}

/** Of a variable or a parameter that is a pointer, or of a member or an element of one at constant indices. */
export class Usage {
  /** That of the variable or the parameter. */
  readonly root: Usage;
  fate = Fate.Value;
  /** How often it is loaded or stored in one piece, in all copies of the code. */
  copies = 0;
  /** By index, and in the order in which they were met. */
  parts: Usage[] | undefined = undefined;
  met: Usage[] | undefined = undefined;
  /** Of a root: something depends on the pointer's type, so it cannot change its storage class. */
  isPinned = false;
  /** Of a private variable: the last function that was seen to name it. */
  user: Routine | undefined = undefined;

  constructor(
    readonly type: Type,
    readonly origin: Instruction,
    readonly isRelaxed: boolean,
    readonly index: number,
    root: Usage | undefined,
  ) {
    this.root = root ?? this;
  }
}

function isAggregate({ op }: Type): boolean {
  return op === Op.TypeStruct || op === Op.TypeArray;
}

export class Survey {
  /** By the id of a pointer. */
  readonly usages: (Usage | undefined)[] = [];
  private readonly relaxedMembers = new Map<Type, Set<number>>();

  constructor(private readonly context: Context) {}

  /** The variable has been surveyed. */
  usageOf(variable: Instruction): Usage {
    return this.usages[variable.id] as Usage;
  }

  /**
   * Surveys all the functions, of which each comes after its callees. Gives the private variables that only entry points
   * use, once calls are inlined. Each of those entry points can have its own, as a local one.
   */
  surveyModule(routines: readonly Routine[]): Set<Instruction> {
    const { globals } = this.context.module;
    const privates: Usage[] = [];
    for (let i = 0; i < globals.length; i++) {
      const global = globals[i];
      const { op } = global;
      if (op === Op.Variable && global.literals[0] === StorageClass.Private) privates.push(this.#declare(global));
      if (op === Op.Variable || op === Op.ExtInst || op > Op.ConstantNull) this.#pinOperands(global);
    }
    for (const routine of routines) this.surveyFunction(routine);
    const localized = new Set<Instruction>();
    for (const usage of privates) {
      if (usage.isPinned || usage.user === undefined) continue;
      this.#decideVariable(usage, 1);
      localized.add(usage.origin);
    }
    return localized;
  }

  surveyFunction(routine: Routine): void {
    const { usages } = this;
    const { parameters, variables, blocks } = routine.func;
    for (let i = 0; i < parameters.length; i++)
      if (parameters[i].type.op === Op.TypePointer) this.#declare(parameters[i]);
    for (let i = 0; i < variables.length; i++) {
      if (variables[i].op === Op.Variable) this.#declare(variables[i]);
      this.#pinOperands(variables[i]);
    }
    for (let i = 0; i < blocks.length; i++) {
      const { body, exit } = blocks[i];
      for (let j = 0, count = body.length; j < count; j++) {
        const user = body[j];
        const { args } = user;
        for (let k = args.length - 1; k >= 0; k--) {
          const usage = usages[args[k].id];
          if (usage !== undefined) this.#noteUse(user, k, usage, routine);
        }
      }
      this.#pinOperands(exit);
    }
    // A phi may name a pointer that is defined further on.
    for (let i = 1; i < blocks.length; i++) {
      const { phis } = blocks[i];
      for (let j = 0; j < phis.length; j++) this.#pinOperands(phis[j]);
    }
    for (let i = 0; i < variables.length; i++) {
      const usage = usages[variables[i].id];
      if (usage !== undefined) this.#decideVariable(usage, routine.copies);
    }
  }

  /** The type of `whole` is a struct or an array. */
  partOf(whole: Usage, index: number): Usage {
    whole.parts ??= [];
    const known = whole.parts[index];
    if (known !== undefined) return known;
    const { type } = whole;
    const isRelaxed = whole.isRelaxed || (type.decorations.length > 0 && this.#relaxedMembersOf(type).has(index));
    const part = new Usage(partType(type, index), whole.origin, isRelaxed, index, whole.root);
    whole.parts[index] = part;
    if (whole.met === undefined) whole.met = [part];
    else whole.met.push(part);
    return part;
  }

  #declare(pointer: Instruction): Usage {
    const isAnnotated = pointer.decorations.length > 0;
    const isRelaxed = isAnnotated && isDecorated(pointer, Decoration.RelaxedPrecision);
    const usage = new Usage(pointeeOf(pointer.type), pointer, isRelaxed, 0, undefined);
    if (isAnnotated && isDecorated(pointer, Decoration.Volatile)) usage.fate = Fate.Memory;
    this.usages[pointer.id] = usage;
    return usage;
  }

  #noteUse(user: Instruction, operand: number, usage: Usage, routine: Routine): void {
    const { op } = user;
    const { root } = usage;
    if (root.user !== routine) {
      root.user = routine;
      const { origin } = root;
      if (origin.op === Op.Variable && origin.literals[0] === StorageClass.Private) {
        routine.privates.push(origin);
        root.isPinned ||= routine.isBeyondEntries;
      }
    }
    if (operand === 0 && (op === Op.Load || op === Op.Store)) {
      usage.copies += routine.copies;
      if (user.literals !== EMPTY && !isPlainAccess(user)) usage.fate = Fate.Memory;
    } else if (operand === 0 && (op === Op.AccessChain || op === Op.InBoundsAccessChain)) {
      this.usages[user.id] = this.#follow(user, usage);
    } else {
      const callee = op === Op.FunctionCall ? routine.inlined?.get(user) : undefined;
      const inner = callee && this.usages[callee.func.parameters[operand - 1].id];
      if (callee === undefined || inner === undefined) pin(usage);
      else {
        root.isPinned ||= inner.isPinned;
        this.#add(inner, usage, routine.copies / callee.copies);
      }
    }
  }

  /** What an access chain reaches. A component counts as its vector or matrix. */
  #follow({ args }: Instruction, base: Usage): Usage {
    let reached = base;
    let type = pointeeOf(args[0].type);
    for (let i = 1; i < args.length && reached.fate !== Fate.Memory; i++) {
      const index = integerOf(args[i]) ?? -1;
      if (index < 0 || index >= partCount(type)) reached.fate = Fate.Memory;
      else if (isAggregate(type)) {
        reached = this.partOf(reached, index);
        type = reached.type;
      } else type = type.args[0];
    }
    return reached;
  }

  /** Adds the use of a parameter to that of its argument, which has a `share` of the calls. */
  #add({ fate, copies, met }: Usage, argument: Usage, share: number): void {
    if (fate === Fate.Memory) argument.fate = fate;
    argument.copies += Math.ceil(copies * share);
    if (met === undefined || argument.fate === Fate.Memory) return;
    for (const part of met) this.#add(part, this.partOf(argument, part.index), share);
  }

  #pinOperands({ args }: Instruction): void {
    for (let i = 0; i < args.length; i++) {
      const usage = this.usages[args[i].id];
      if (usage !== undefined) pin(usage);
    }
  }

  #decideVariable(usage: Usage, copies: number): void {
    if (isAggregate(usage.type)) this.#decide(usage, usage.origin.args.length * copies, MAX_COPIED_PARTS);
  }

  /** For a struct or an array. `allowance` is how many elements of arrays a copy of it may come to. */
  #decide(whole: Usage, outerCopies: number, allowance: number): void {
    if (whole.fate === Fate.Memory) return;
    const { context } = this;
    const { type } = whole;
    const count = partCount(type);
    const copies = outerCopies + whole.copies;
    const isCopiedArray = copies > 0 && type.op === Op.TypeArray;
    const holdsHandle = context.memory.holdsHandle(type);
    if (holdsHandle && isBuffer(type)) whole.fate = Fate.Memory;
    else if (holdsHandle && count <= MAX_COPIED_HANDLES) for (let i = 0; i < count; i++) this.partOf(whole, i);
    else if (whole.met === undefined) return;
    else if (holdsHandle || (isCopiedArray && count > allowance) || (copies > 0 && copies * count > context.partsLeft))
      whole.fate = Fate.Memory;
    const { met } = whole;
    if (met === undefined || whole.fate === Fate.Memory) return;
    context.partsLeft -= copies * count;
    whole.fate = Fate.Split;
    for (const part of met) {
      if (isAggregate(part.type)) this.#decide(part, copies, isCopiedArray ? allowance / count : allowance);
    }
  }

  #relaxedMembersOf(type: Type): Set<number> {
    let members = this.relaxedMembers.get(type);
    if (members === undefined) {
      const relaxed = type.decorations.filter(({ kind }) => kind === Decoration.RelaxedPrecision);
      members = new Set(relaxed.map(({ member }) => member));
      this.relaxedMembers.set(type, members);
    }
    return members;
  }
}

function pin(usage: Usage): void {
  usage.fate = Fate.Memory;
  usage.root.isPinned = true;
}
