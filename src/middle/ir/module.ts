// A SPIR-V module as a graph that can be edited: operands point at their definitions, and branches at their blocks.

import { NOWHERE, type Position } from "../../core/source/sources.ts";
import { type Decoration as DecorationKind, type ExecutionModel, Op } from "../../spirv/generated/enums.ts";

/** Whatever has an opcode: a type, a constant, a variable, a parameter, an operation or a block's exit. */
export interface Instruction {
  op: Op;
  /** Unique in the module and below its `bound`, so it can index a table. 0 where there is no result. */
  id: number;
  /** `NONE` where there is no result type. */
  type: Type;
  /**
   * The operands that are ids, in order, but for labels. An extended instruction has its set first and a call has
   * the callee's `definition` first. The array belongs to this instruction alone, unless it is `NO_ARGS`.
   */
  args: Instruction[];
  /** The other operand words, in order: numbers, enumerants, masks and packed strings. */
  literals: readonly number[];
  /** For each literal, how many `args` come before it. Empty if all of them do. */
  layout: readonly number[];
  /**
   * The operands that are labels. A phi has the predecessor for each of its `args`. A conditional branch has the
   * targets for true and false. A switch has its default and then its cases, whose values are its `literals`.
   */
  blocks: Block[];
  names: readonly Name[];
  decorations: readonly Decoration[];
  /** The `OpLine` in force. Instructions from one place share the object. */
  line: Line | undefined;
  /** Where it comes from, if the module was compiled here. */
  position: Position;
  /** Where it stands, as of the last `analyzeFlow` or `applyEdits`. Undefined for globals, parameters and variables. */
  block: Block | undefined;
  /** Set by a pass to retire this instruction: `applyEdits` then points its users at the replacement. */
  replacement: Instruction | undefined;
  /** Stands in for membership of a set: see `newMark`. */
  mark: number;
}

/** An `OpType...`. Equal types are one object, except that structs, arrays and pointers may be declared twice. */
export type Type = Instruction;

/** The `member` of a name or decoration that is about the whole. */
export const WHOLE = -1;

/** Its packed string is a run of `words`. Most are never looked at, so they are not copied out of the binary. */
export interface Name {
  readonly member: number;
  readonly words: ArrayLike<number>;
  readonly start: number;
  readonly end: number;
}

/** Decoration groups are dissolved into these. */
export interface Decoration {
  /** Which of the decorating instructions it is written with. */
  readonly op: Op;
  readonly member: number;
  readonly kind: DecorationKind;
  readonly literals: readonly number[];
  readonly args: readonly Instruction[];
}

export interface Line {
  /** An `OpString`. */
  readonly file: Instruction;
  readonly line: number;
  readonly column: number;
}

export interface Block {
  id: number;
  phis: Instruction[];
  /** Has no phi, variable, merge instruction or `OpLine`. */
  body: Instruction[];
  /** The branch, return or other terminator. */
  exit: Instruction;
  /** Set if the block heads a selection, a switch or a loop. */
  merge: Block | undefined;
  /** Set if it heads a loop. */
  continuing: Block | undefined;
  /** The merge instruction's control mask and its parameters. */
  control: readonly number[];
  /** See `newMark`. */
  mark: number;

  // The rest is worked out by `analyzeFlow`, and is stale once an edge has changed.

  /** Its place in the function's `blocks`. */
  index: number;
  /** Each once, in the order of `blocks`. */
  predecessors: Block[];
  /** False for a merge block or continue target that is there only because its header must name one. */
  isReachable: boolean;
  /** The immediate dominator. Undefined for the entry and for what is not reachable. */
  dominator: Block | undefined;
  /** The numbers, in a preorder walk of the dominator tree, of this block and of the last one that it dominates. */
  treeStart: number;
  treeEnd: number;
  /** The header of the innermost construct around it. A header and its merge block are outside their own construct. */
  construct: Block | undefined;
  /** The header of the innermost loop around it. */
  loop: Block | undefined;
  /** The header whose merge block this is. */
  mergeOf: Block | undefined;
  /** Whether it is in the continue construct of any loop. */
  isInContinuing: boolean;
}

export interface Func {
  /** The `OpFunction`. It has the name, and its `type` is the result's. */
  readonly definition: Instruction;
  readonly parameters: Instruction[];
  variables: Instruction[];
  /** The entry first, and each block after its dominator. Empty for an imported function. */
  blocks: Block[];
}

export interface EntryPoint {
  readonly model: ExecutionModel;
  readonly func: Func;
  readonly name: string;
  /** Inputs and outputs and, from SPIR-V 1.4 on, every global variable that it uses. */
  variables: Instruction[];
}

export interface IrModule {
  readonly version: number;
  readonly generator: number;
  /** The next free id. */
  bound: number;
  /** The last that `newMark` gave. */
  mark: number;
  /** Capabilities, extensions, imports and the memory model. */
  preamble: Instruction[];
  entryPoints: EntryPoint[];
  /** `OpExecutionMode` and `OpExecutionModeId`: the function's definition is the first of `args`, the mode of `literals`. */
  modes: Instruction[];
  /** `OpString`, `OpSource` and their kin, and `OpModuleProcessed`. */
  debug: Instruction[];
  /** Types, constants, undefined values and variables. Each follows what it uses, but for a forward pointer. */
  globals: Instruction[];
  functions: Func[];
  /** Non-semantic instructions that came between or after the functions. */
  trailer: Instruction[];
}

/** Shared by all that have no literals, names or decorations. */
export const EMPTY: readonly never[] = [];

/** Shared by all that have no such operands, so they are replaced and never added to. */
export const NO_ARGS: Instruction[] = /* @__PURE__ */ emptyListOfObjects();
const NO_BLOCKS: Block[] = /* @__PURE__ */ emptyListOfObjects();

/** To the engine `[]` is a list of integers, and code that meets two kinds of list is slower. */
function emptyListOfObjects(): never[] {
  const list = [{}];
  list.pop();
  return list as never[];
}

/** Stands for no type and no value. Its own type is itself. */
export const NONE: Instruction = /* @__PURE__ */ nothing();

function nothing(): Instruction {
  const none = instruction(Op.Nop, 0, undefined as never, NO_ARGS);
  none.type = none;
  return none;
}

export function instruction(
  op: Op,
  id: number,
  type: Type,
  args: Instruction[],
  literals: readonly number[] = EMPTY,
): Instruction {
  return {
    op,
    id,
    type,
    args,
    literals,
    layout: EMPTY,
    blocks: NO_BLOCKS,
    names: EMPTY,
    decorations: EMPTY,
    line: undefined,
    position: NOWHERE,
    block: undefined,
    replacement: undefined,
    mark: 0,
  };
}

/** Says that an instruction comes from the same place in the source as another. */
export function copyLocation(made: Instruction, { line, position }: Instruction): void {
  made.line = line;
  made.position = position;
}

/** An empty block. Whoever is sure to give it an exit may pass `NONE` for the time being. */
export function block(id: number, exit = instruction(Op.Unreachable, 0, NONE, NO_ARGS)): Block {
  return {
    id,
    phis: [],
    body: [],
    exit,
    merge: undefined,
    continuing: undefined,
    control: EMPTY,
    mark: 0,
    index: -1,
    predecessors: NO_BLOCKS,
    isReachable: false,
    dominator: undefined,
    treeStart: 0,
    treeEnd: 0,
    construct: undefined,
    loop: undefined,
    mergeOf: undefined,
    isInContinuing: false,
  };
}

/** A number that no instruction or block has as its `mark`. Those that are given it form a set, until the next is used. */
export function newMark(module: IrModule): number {
  return ++module.mark;
}

/**
 * Visits the phis, the body and the exit of each block, in order. Arithmetic is half of the code, and what looks for
 * pointers or handles can skip it.
 */
export function forEachInstruction(
  { blocks }: Func,
  visit: (each: Instruction, block: Block) => void,
  skipsArithmetic = false,
): void {
  for (const block of blocks) {
    const { phis, body } = block;
    for (let i = 0; i < phis.length; i++) visit(phis[i], block);
    for (let i = 0; i < body.length; i++) {
      const each = body[i];
      if (!skipsArithmetic || each.op < Op.SNegate || each.op > Op.BitCount || each.op === Op.Select)
        visit(each, block);
    }
    visit(block.exit, block);
  }
}

export function forEachButArithmetic(func: Func, visit: (each: Instruction, block: Block) => void): void {
  forEachInstruction(func, visit, true);
}

/** Finds a function from its `definition`, which is what a call has. */
export function functionsByDefinition(module: IrModule): Map<Instruction, Func> {
  return new Map(module.functions.map((func) => [func.definition, func]));
}
