// The text of `glslang -q`: the uniforms, blocks, inputs and outputs that the code mentions, in order of first mention.

import { Stage, Stages } from "../../core/source/stage.ts";
import type { Module } from "../../core/tree/module.ts";
import type { Expression, Node } from "../../core/tree/nodes.ts";
import { NodeKind } from "../../core/tree/nodes.ts";
import type { Variable } from "../../core/tree/symbols.ts";
import { walk } from "../../core/tree/walk.ts";
import { UNSET } from "../../core/types/layout.ts";
import { isStageInterface, isUniformOrBuffer, Storage } from "../../core/types/qualifier.ts";
import { isNumeric } from "../../core/types/queries.ts";
import type { Type } from "../../core/types/type.ts";
import { arrayType, TypeKind, VOID } from "../../core/types/type.ts";
import { interfaceName, isBlock, membersOf } from "../../middle/link/declarations.ts";
import type { Leaf, Step } from "./parts.ts";
import { blockSize, constantIndex, isLeafType, PartWalker, rootPart } from "./parts.ts";
import { Table } from "./rows.ts";

/** Each is the rest of a flag that starts with `--reflect-`. */
export type ReflectionSwitch =
  | "strict-array-suffix"
  | "basic-array-suffix"
  | "intermediate-io"
  | "separate-buffers"
  | "all-block-variables"
  | "unwrap-io-blocks"
  | "all-io-variables"
  | "shared-std140-ubo"
  | "shared-std140-ssbo";

export function printReflection(stages: readonly Module[], has: (name: ReflectionSwitch) => boolean): string {
  const [first, last] = has("intermediate-io")
    ? [stages[0]?.stage, stages.at(-1)?.stage]
    : [Stage.Vertex, Stage.Fragment];
  const collector = new Collector(has, first, last);
  for (const module of stages) collector.addStage(module);
  return collector.print() + printLocalSize(stages.find(({ stage }) => stage === Stage.Compute));
}

/** glslang prints none of it when the first is 1. */
function printLocalSize(module: Module | undefined): string {
  const sizes = module?.modes.localSize ?? [1];
  if (sizes[0] <= 1) return "";
  return `${sizes.map((size, i) => (size > 1 ? `Local size ${"XYZ"[i]}: ${size}\n` : "")).join("")}\n`;
}

function outerCount(type: Type): number {
  return type.kind === TypeKind.Array ? type.length.count : 1;
}

/** glslang lists the members that a redeclared block has left out, as void. */
function withoutElements(type: Type): Type {
  return type.kind === TypeKind.Array ? arrayType(VOID, type.length) : VOID;
}

function isStep(node: Node): node is Step {
  return node.kind === NodeKind.Index || node.kind === NodeKind.Member;
}

class Collector {
  private readonly uniforms = new Table("Uniform");
  private readonly uniformBlocks = new Table("Uniform block");
  private readonly bufferVariables = new Table("Buffer variable");
  private readonly bufferBlocks = new Table("Buffer block");
  private readonly inputs = new Table("Pipeline input");
  private readonly outputs = new Table("Pipeline output");
  private readonly walker: PartWalker;
  /** The nodes that are part of an access that has been listed. */
  private readonly listed = new Set<Node>();
  private readonly wholeBlocks = new Set<Variable>();
  private stage = Stage.Vertex;
  /** Whether what is being listed stands in the code, and is not only declared. */
  private isInCode = true;

  constructor(
    private readonly has: (name: ReflectionSwitch) => boolean,
    private readonly first: Stage | undefined,
    private readonly last: Stage | undefined,
  ) {
    this.walker = new PartWalker(has("strict-array-suffix"));
  }

  addStage({ stage, items, globals }: Module): void {
    this.stage = stage;
    this.isInCode = true;
    for (const item of items) walk(item, (node) => this.#visit(node));
    this.isInCode = false;
    for (const global of globals) {
      if (this.#isAlwaysListed(global) || (this.has("all-io-variables") && isStageInterface(global.qualifier))) {
        this.#addVariable(global);
      }
    }
    if (this.has("all-block-variables")) return;
    // glslang counts a stage as using all that the stages before it use.
    for (const { rows } of [this.uniforms, this.bufferVariables])
      for (const row of rows.values()) row.stages |= 1 << stage;
  }

  print(): string {
    const { uniforms, uniformBlocks, bufferVariables, bufferBlocks, inputs, outputs } = this;
    for (const row of uniformBlocks.rows.values()) {
      const name = `${row.name}@count`;
      row.counter = (uniformBlocks.rows.get(name) ?? bufferBlocks.rows.get(name))?.index;
    }
    return [uniforms, uniformBlocks, bufferVariables, bufferBlocks, inputs, outputs]
      .map((each) => each.print())
      .join("");
  }

  #isAlwaysListed(variable: Variable): boolean {
    const { layout, storage } = variable.qualifier;
    const isStandard = layout.packing === "std140" || layout.packing === "shared";
    const isAsked = this.has(storage === Storage.Buffer ? "shared-std140-ssbo" : "shared-std140-ubo");
    return isBlock(variable) && isUniformOrBuffer(variable.qualifier) && isStandard && isAsked;
  }

  #visit(node: Node): void {
    if (this.listed.has(node)) return;
    if (node.kind === NodeKind.Variable) this.#addVariable({ ...node.variable, type: node.type });
    else if (isStep(node) && !isNumeric(node.base.type)) this.#addAccess(node);
  }

  #addVariable(variable: Variable): void {
    const { storage } = variable.qualifier;
    if (storage === Storage.In && this.stage === this.first) this.#addVarying(this.inputs, variable);
    if (storage === Storage.Out && this.stage === this.last) this.#addVarying(this.outputs, variable);
    const isUniform = storage === Storage.Uniform && (!isBlock(variable) || this.has("shared-std140-ubo"));
    if (isUniform || this.#isAlwaysListed(variable)) {
      this.#addLeaves(variable, this.walker.reach(rootPart(variable), [], 0), this.isInCode);
    }
  }

  #addAccess(top: Step): void {
    const chain: Step[] = [];
    let base: Expression = top;
    for (; isStep(base); base = base.base) chain.push(base);
    if (base.kind !== NodeKind.Variable || !isUniformOrBuffer(base.variable.qualifier)) return;

    const { variable } = base;
    const steps = chain.filter((step) => !isLeafType(step.base.type)).reverse();
    for (const node of [base, ...steps]) this.listed.add(node);
    const root = rootPart(variable);
    if (this.has("all-block-variables") && isBlock(variable) && !this.wholeBlocks.has(variable)) {
      this.wholeBlocks.add(variable);
      this.#addLeaves(variable, this.walker.reach(root, [], 0), false);
    }
    const index = top.kind === NodeKind.Index && isLeafType(top.base.type) ? constantIndex(top) : undefined;
    this.#addLeaves(variable, this.walker.reach(root, steps, index === undefined ? 0 : index + 1), true);
  }

  #addLeaves(variable: Variable, leaves: readonly Leaf[], isUsed: boolean): void {
    const isApart = this.has("separate-buffers") && variable.qualifier.storage === Storage.Buffer;
    const blocks = isApart ? this.bufferBlocks : this.uniformBlocks;
    const index = isBlock(variable) ? this.#addBlock(blocks, variable, interfaceName(variable), variable.type) : UNSET;
    for (const { name, type, qualifier, offset, usedCount, stride, outerStride, isCounted } of leaves) {
      const size = usedCount || outerCount(type);
      const row = (isApart ? this.bufferVariables : this.uniforms).add({
        name: type.kind === TypeKind.Array && this.has("basic-array-suffix") ? `${name}[0]` : name,
        offset,
        type,
        size,
        index,
        binding: qualifier.layout.binding,
        stages: Stages.None,
        arrayStride: stride,
        topLevelArrayStride: outerStride,
      });
      if (size > 1) row.size = Math.max(row.size, size);
      if (isUsed && isCounted) row.stages |= 1 << this.stage;
    }
  }

  /** An array has a row for each element. Gives the index of the first. */
  #addBlock(table: Table, block: Variable, name: string, type: Type): number {
    if (type.kind === TypeKind.Array) {
      const add = (_: unknown, i: number): number => this.#addBlock(table, block, `${name}[${i}]`, type.element);
      return Array.from({ length: type.length.count }, add)[0] ?? 0;
    }
    const row =
      table.rows.get(name) ??
      table.add({
        name,
        offset: UNSET,
        type: undefined,
        size: blockSize(block),
        index: table.rows.size,
        binding: block.qualifier.layout.binding,
        stages: Stages.None,
        numMembers: this.walker.countLeaves(block),
      });
    if (this.isInCode) row.stages |= 1 << this.stage;
    return row.index;
  }

  #addVarying(table: Table, variable: Variable): void {
    const { name, type } = variable;
    const single = isBlock(variable) && type.kind === TypeKind.Array ? type.element : type;
    const parts = this.has("unwrap-io-blocks") ? this.#unwrap(rootPart(variable).name, single) : [{ name, type }];
    for (const part of parts) {
      const row = table.add({ ...part, offset: 0, size: outerCount(part.type), index: 0, binding: UNSET, stages: 0 });
      row.stages |= 1 << this.stage;
    }
  }

  #unwrap(name: string, type: Type): { name: string; type: Type }[] {
    const isArray = type.kind === TypeKind.Array;
    if (isLeafType(type)) return [{ name: isArray && this.has("basic-array-suffix") ? `${name}[0]` : name, type }];
    if (isArray) {
      return Array.from({ length: type.length.count || 1 }, (_, i) =>
        this.#unwrap(`${name}[${i}]`, type.element),
      ).flat();
    }
    return membersOf(type).flatMap((member) => {
      const parts = this.#unwrap(name === "" ? member.name : `${name}.${member.name}`, member.type);
      return member.isHidden ? parts.map((part) => ({ ...part, type: withoutElements(part.type) })) : parts;
    });
  }
}
