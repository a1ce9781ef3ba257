// OpenGL counts rows from the bottom of the target, and the other APIs from the top. This gives a fragment shader
// OpenGL's `gl_FragCoord.y` and `dFdy` while the picture stays upright.

import { decorationValue, makeName, nameOf } from "../../middle/ir/annotations.ts";
import { rewrite } from "../../middle/ir/edit.ts";
import { EMPTY, forEachInstruction, type Instruction, instruction, NONE, WHOLE } from "../../middle/ir/module.ts";
import { integerOf, isAccessChain, pointeeOf, scalarOf } from "../../middle/ir/types.ts";
import { BuiltIn, Decoration, Op, StorageClass } from "../../spirv/generated/enums.ts";
import type { Stage } from "../structure/stage.ts";

/** What the stages must do to their coordinates, for a target whose own are not what the source expects. */
export interface Corrections {
  /** Between OpenGL's depths of -1 to 1 and the others' 0 to 1, in the direction that the target needs. */
  readonly correctDepth: boolean;
  readonly flipY: boolean;
  readonly flipsDerivatives: boolean;
  readonly flipsFragCoord: boolean;
}

/** The block that holds the width and height of the target. No shader can take a name with `gl_`. */
export const TARGET_SIZE_BLOCK = "gl_TargetSize";
const TARGET_SIZE_BINDING = 254;
const Y = 1;

export function negateVerticalDerivatives({ module, factory }: Stage): void {
  const isVertical = ({ op }: Instruction): boolean => op === Op.DPdy || op === Op.DPdyFine || op === Op.DPdyCoarse;
  for (const block of module.functions.flatMap(({ blocks }) => blocks)) {
    if (!block.body.some(isVertical)) continue;
    block.body = block.body.flatMap((each) => {
      if (!isVertical(each)) return each;
      const downwards = Object.assign(factory.copy(each), { block, names: EMPTY });
      rewrite(each, Op.FNegate, [downwards]);
      return [downwards, each];
    });
  }
}

/** A shader that never reads the row needs no size. */
export function flipFragCoord(stage: Stage): void {
  const { module, factory, entry } = stage;
  const input = entry.variables.find((each) => decorationValue(each, Decoration.BuiltIn) === BuiltIn.FragCoord);
  if (input === undefined || !readsRow(stage, input)) return;
  const vector = pointeeOf(input.type);
  const float = scalarOf(vector);
  const flipped = addVariable(stage, vector, StorageClass.Private, nameOf(input) ?? "frag_coord");
  input.names = [makeName("position")];
  for (const func of module.functions) {
    forEachInstruction(func, (each) => {
      if (each.args[0] !== input) return;
      each.args[0] = flipped;
      if (isAccessChain(each)) each.type = factory.pointerType(StorageClass.Private, pointeeOf(each.type));
    });
  }

  const [block] = entry.func.blocks;
  const start: Instruction[] = [];
  const add = (made: Instruction): Instruction => start[start.push(Object.assign(made, { block })) - 1];
  const row = (storage: StorageClass, variable: Instruction, ...path: number[]): Instruction => {
    const indices = path.map((index) => factory.integer(factory.intType(true), index));
    return add(factory.value(Op.AccessChain, factory.pointerType(storage, float), [variable, ...indices]));
  };
  add(instruction(Op.Store, 0, NONE, [flipped, add(factory.value(Op.Load, vector, [input]))]));
  const height = add(factory.value(Op.Load, float, [row(StorageClass.Uniform, addTargetSize(stage, float), 0, Y)]));
  const fromTop = add(factory.value(Op.Load, float, [row(StorageClass.Input, input, Y)]));
  const fromBottom = add(factory.value(Op.FSub, float, [height, fromTop]));
  add(instruction(Op.Store, 0, NONE, [row(StorageClass.Private, flipped, Y), fromBottom]));
  block.body = [...start, ...block.body];
}

function readsRow({ module }: Stage, input: Instruction): boolean {
  const isWhole = ({ op, args }: Instruction): boolean => op === Op.Load && args[0] === input;
  const mayRead = (each: Instruction): boolean => {
    const { op, args, literals } = each;
    if (args[0] === input) return op !== Op.Load && !(isAccessChain(each) && (integerOf(args[1]) ?? Y) !== Y);
    if (!args.some(isWhole)) return false;
    if (op === Op.CompositeExtract) return literals[0] === Y;
    return op !== Op.VectorShuffle || args[0] !== args[1] || literals.some((component) => component % 4 === Y);
  };
  let isRead = false;
  for (const func of module.functions) {
    forEachInstruction(func, (each) => {
      isRead ||= mayRead(each);
    });
  }
  return isRead;
}

function addTargetSize(stage: Stage, float: Instruction): Instruction {
  const block = stage.factory.value(Op.TypeStruct, NONE, [stage.factory.vectorType(float, 2)]);
  block.names = [makeName(TARGET_SIZE_BLOCK), makeName("size", 0)];
  block.decorations = [
    { op: Op.Decorate, member: WHOLE, kind: Decoration.Block, literals: EMPTY, args: EMPTY },
    { op: Op.MemberDecorate, member: 0, kind: Decoration.Offset, literals: [0], args: EMPTY },
  ];
  stage.module.globals.push(block);
  const variable = addVariable(stage, block, StorageClass.Uniform, "target_size");
  variable.decorations = [
    { op: Op.Decorate, member: WHOLE, kind: Decoration.Binding, literals: [TARGET_SIZE_BINDING], args: EMPTY },
  ];
  return variable;
}

function addVariable({ module, factory }: Stage, type: Instruction, storage: StorageClass, name: string): Instruction {
  const variable = factory.value(Op.Variable, factory.pointerType(storage, type), [], [storage]);
  variable.names = [makeName(name)];
  module.globals.push(variable);
  return variable;
}
