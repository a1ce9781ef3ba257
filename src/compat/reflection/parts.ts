// Naming and placing the parts of uniforms as `glslang -q` does.
//
// Its numbers are kept, though they are not always those of the SPIR-V: it packs a struct within a struct as std430
// whatever the block says, knows nothing of HLSL's packing, and leaves some indices out of names and offsets.

import type { IndexNode, MemberNode } from "../../core/tree/nodes.ts";
import { NodeKind } from "../../core/tree/nodes.ts";
import type { Variable } from "../../core/tree/symbols.ts";
import { isAnonymous } from "../../core/tree/symbols.ts";
import { Basic } from "../../core/types/basic.ts";
import { UNSET } from "../../core/types/layout.ts";
import { measure } from "../../core/types/memory-layout.ts";
import { type Extent, roundUp } from "../../core/types/packing.ts";
import type { Qualifier } from "../../core/types/qualifier.ts";
import { Storage } from "../../core/types/qualifier.ts";
import { flatLength, innermost } from "../../core/types/queries.ts";
import type { ArrayType, Member, Type } from "../../core/types/type.ts";
import { TypeKind } from "../../core/types/type.ts";
import { interfaceName, isBlock, membersOf } from "../../middle/link/declarations.ts";

/** A variable, or what members and indices lead to from one. */
export interface Part {
  readonly name: string;
  readonly type: Type;
  readonly qualifier: Qualifier;
  /** `UNSET` outside a block. */
  readonly offset: number;
  /** That of the outermost array on the way; 0 while there is none. */
  readonly outerStride: number;
  /** The part whose layout is taken for the arrays below: the last one at which the ways parted. */
  readonly fork: Pick<Part, "type" | "qualifier">;
  /** Whether an array here is one at the top of a buffer, of which OpenGL lists only the first element. */
  readonly isAtTop: boolean;
  /** False for the members of a struct at the top of a buffer, which no stage is said to use when they are used whole. */
  readonly isCounted: boolean;
}

/** What gets a row: a value that is no struct, or a simple array of such. */
export interface Leaf extends Part {
  /** How many elements are in use; 0 for all. */
  readonly usedCount: number;
  readonly stride: number;
}

export type Step = IndexNode | MemberNode;

export function isLeafType(type: Type): boolean {
  return (type.kind === TypeKind.Array ? type.element : type).kind !== TypeKind.Array && !isAggregate(type);
}

function isAggregate({ basic }: Type): boolean {
  return basic === Basic.Struct || basic === Basic.Block;
}

export function rootPart(variable: Variable): Part {
  const { type, qualifier } = variable;
  const name = isAnonymous(variable) ? "" : interfaceName(variable);
  const offset = isBlock(variable) ? 0 : UNSET;
  return forked({ name, type, qualifier, offset, outerStride: 0, fork: variable, isAtTop: false, isCounted: true });
}

function forked(part: Part): Part {
  const isBuffer = part.type.basic === Basic.Block && part.qualifier.storage === Storage.Buffer;
  return { ...part, fork: part, isAtTop: isBuffer };
}

export function constantIndex({ index }: IndexNode): number | undefined {
  return index.kind === NodeKind.Constant ? Number(index.value[0]) : undefined;
}

function extentOf({ type, qualifier }: Pick<Part, "type" | "qualifier">, { layout }: Qualifier): Extent {
  const order = qualifier.layout.matrixOrder ?? layout.matrixOrder;
  return measure(type, layout.packing ?? "std430", order === "row_major");
}

function strideOf(array: Part): number {
  return array.type.basic === Basic.Block ? 0 : extentOf(array, array.fork.qualifier).stride;
}

/** A member without an offset of its own is placed as if none had one, unless its struct is listed whole. */
function offsetsOf({ type, qualifier }: Pick<Part, "type" | "qualifier">, isWhole = false): number[] {
  let end = 0;
  return membersOf(type).map((member) => {
    const { alignment, size } = extentOf(member, qualifier);
    const natural = roundUp(end, alignment);
    const given = member.qualifier.layout.offset;
    const offset = given === UNSET ? natural : given;
    end = (isWhole ? offset : natural) + size;
    return offset;
  });
}

/** Up to the end of its last member. */
export function blockSize(block: Variable): number {
  const members = membersOf(block.type);
  const last = members.length - 1;
  return last < 0 ? 0 : offsetsOf(block)[last] + extentOf(members[last], block.qualifier).size;
}

function moved(offset: number, by: number): number {
  return offset === UNSET ? UNSET : offset + by;
}

function memberPart(holder: Part, { name, type, qualifier }: Member, offset: number): Part {
  return { ...holder, name: holder.name === "" ? name : `${holder.name}.${name}`, type, qualifier, offset };
}

function indicesOf({ length }: ArrayType): number[] {
  return Array.from({ length: length.count || 1 }, (_, i) => i);
}

export class PartWalker {
  private readonly offsets = new Map<readonly Member[], Map<Qualifier, number[]>>();

  /** `isStrict` names arrays as OpenGL's program interface query does. */
  constructor(private readonly isStrict: boolean) {}

  /** The leaves that an access can reach. A variable index may be any. */
  reach(part: Part, steps: readonly Step[], usedCount: number): Leaf[] {
    const [step, ...rest] = steps;
    if (step === undefined) return this.#expand(part, usedCount);
    if (step.kind === NodeKind.Member) return this.reach(this.#member(part, step.index), rest, usedCount);
    const { type } = part;
    if (type.kind !== TypeKind.Array) return [];
    const index = constantIndex(step);
    if (index !== undefined) return this.reach(this.#element(part, type, index, false), rest, usedCount);
    return indicesOf(type).flatMap((i) => this.reach(forked(this.#element(part, type, i, true)), rest, usedCount));
  }

  /** The number of rows that a block would have if all of it were used. */
  countLeaves({ type, qualifier }: Pick<Part, "type" | "qualifier">): number {
    if (!isAggregate(type)) return 1;
    const listsFirstOnly = this.isStrict && type.basic === Basic.Block && qualifier.storage === Storage.Buffer;
    const countOf = (member: Member): number =>
      this.countLeaves(member) * (isAggregate(member.type) && !listsFirstOnly ? flatLength(member.type) || 1 : 1);
    return membersOf(type).reduce((sum, member) => sum + countOf(member), 0);
  }

  #offsetsOf(holder: Part): number[] {
    const members = membersOf(holder.type);
    const known = this.offsets.get(members) ?? new Map<Qualifier, number[]>();
    const offsets = known.get(holder.qualifier) ?? offsetsOf(holder);
    this.offsets.set(members, known.set(holder.qualifier, offsets));
    return offsets;
  }

  #member(holder: Part, index: number): Part {
    const member = membersOf(holder.type)[index];
    const part = memberPart(holder, member, moved(holder.offset, this.#offsetsOf(holder)[index]));
    const isInnerArray = holder.type.basic !== Basic.Block && member.type.kind === TypeKind.Array;
    return isInnerArray ? { ...part, isAtTop: false } : part;
  }

  #element(array: Part, { element: type }: ArrayType, index: number, isAnyIndex: boolean): Part {
    const stride = strideOf(array);
    const isCollapsed = this.isStrict && array.isAtTop;
    const isNamed = type.basic !== Basic.Block && (this.isStrict || array.fork.type.basic !== Basic.Block);
    const outerStride = array.outerStride || stride;
    return {
      ...array,
      type,
      name: isNamed ? `${array.name}[${isCollapsed ? 0 : index}]` : array.name,
      offset: isAnyIndex || (isNamed && !isCollapsed) ? moved(array.offset, stride * index) : array.offset,
      outerStride,
      isAtTop: array.isAtTop && outerStride === 0,
    };
  }

  #expand(part: Part, usedCount = 0): Leaf[] {
    const { type } = part;
    if (!isLeafType(type)) return type.kind === TypeKind.Array ? this.#elements(part, type) : this.#members(part);
    const stride = type.kind === TypeKind.Array ? strideOf(part) : 0;
    return [{ ...part, usedCount, stride, outerStride: part.outerStride || stride }];
  }

  #elements(array: Part, type: ArrayType): Leaf[] {
    if (type.basic === Basic.Block) return this.#expand({ ...array, type: innermost(type) });
    const stride = array.offset === UNSET ? 0 : strideOf(array);
    const outerStride = array.outerStride || stride;
    return (this.isStrict && array.isAtTop ? [0] : indicesOf(type)).flatMap((i) => {
      const offset = moved(array.offset, stride * i);
      return this.#expand(forked({ ...array, name: `${array.name}[${i}]`, type: type.element, offset, outerStride }));
    });
  }

  #members(holder: Part): Leaf[] {
    const offsets = offsetsOf(holder, true);
    const isBuffer = holder.type.basic === Basic.Block && holder.qualifier.storage === Storage.Buffer;
    const isCollapsed = this.isStrict && holder.isAtTop;
    const outer = { ...holder, isCounted: holder.isCounted && !isCollapsed };
    return membersOf(holder.type).flatMap((member, i) => {
      const part = memberPart(outer, member, moved(holder.offset, offsets[i]));
      const { type } = part;
      if (type.kind !== TypeKind.Array) return this.#expand(forked(isCollapsed ? { ...part, outerStride: 0 } : part));
      const array = isBuffer ? { ...part, outerStride: strideOf(part) } : part;
      if (!isCollapsed || isLeafType(type)) return this.#expand(forked(array));
      return this.#expand(forked({ ...array, name: `${array.name}[0]`, type: type.element }));
    });
  }
}
