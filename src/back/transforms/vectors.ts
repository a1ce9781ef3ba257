// Builds vectors from runs of other vectors: `vec4(v.x, v.y, 0, 1)` becomes `vec4(v.xy, 0, 1)`.

import { rewrite } from "../../middle/ir/edit.ts";
import type { Factory } from "../../middle/ir/factory.ts";
import type { Block, Instruction } from "../../middle/ir/module.ts";
import { areEqual } from "../../middle/ir/table.ts";
import { partCount, partType } from "../../middle/ir/types.ts";
import { Op } from "../../spirv/generated/enums.ts";
import type { Stage } from "../structure/stage.ts";

export function gatherComponents({ module, factory }: Stage): void {
  for (const { blocks } of module.functions) for (const block of blocks) gatherIn(block, factory);
}

function gatherIn(block: Block, factory: Factory): void {
  if (!block.body.some(hasRun)) return;
  const body: Instruction[] = [];
  for (const each of block.body) {
    if (hasRun(each)) {
      const parts = gathered(each.args, body, factory);
      rewrite(each, parts.length === 1 ? Op.CopyObject : Op.CompositeConstruct, parts);
    }
    body.push(each);
  }
  block.body = body;
}

function hasRun({ op, type, args }: Instruction): boolean {
  if (op !== Op.CompositeConstruct || type.op !== Op.TypeVector || args.every((each) => each === args[0])) return false;
  return args.some((each, i) => i > 0 && areOfOneValue(args[i - 1], each));
}

/** What it makes is added to `body`. */
function gathered(args: Instruction[], body: Instruction[], factory: Factory): Instruction[] {
  const add = (op: Op, type: Instruction, operands: Instruction[], literals: number[]): Instruction =>
    body[body.push(factory.value(op, type, operands, literals)) - 1];
  const result: Instruction[] = [];
  for (let i = 0, end = 1; i < args.length; i = end++) {
    const first = args[i];
    while (end < args.length && areOfOneValue(first, args[end])) end++;
    const path = end - i > 1 ? first.literals.slice(0, -1) : undefined;
    const type = path?.reduce(partType, first.args[0].type);
    if (path === undefined || type?.op !== Op.TypeVector) {
      result.push(...args.slice(i, end));
      continue;
    }
    const vector = path.length === 0 ? first.args[0] : add(Op.CompositeExtract, type, [first.args[0]], path);
    const components = args.slice(i, end).map(({ literals }) => literals[path.length]);
    const isWhole = components.length === partCount(type) && components.every((component, at) => component === at);
    const shorter = factory.vectorType(first.type, end - i);
    result.push(isWhole ? vector : add(Op.VectorShuffle, shorter, [vector, vector], components));
  }
  return result;
}

function areOfOneValue(a: Instruction, b: Instruction): boolean {
  if (a.op !== Op.CompositeExtract || b.op !== Op.CompositeExtract || a.args[0] !== b.args[0]) return false;
  return areEqual(a.literals.slice(0, -1), b.literals.slice(0, -1));
}
