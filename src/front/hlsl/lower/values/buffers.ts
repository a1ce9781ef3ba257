// The blocks that HLSL does not spell out: structured buffers, their counters, and `$Global` for loose uniforms.

import { NOWHERE } from "../../../../core/source/sources.ts";
import { type BufferUse, defaultPacking } from "../../../../core/tree/hlsl-layout.ts";
import type { Quirks } from "../../../../core/tree/quirks.ts";
import { ANONYMOUS_PREFIX, type Variable, variable } from "../../../../core/tree/symbols.ts";
import { Basic } from "../../../../core/types/basic.ts";
import { changeLayout, type Layout, type MatrixOrder, NO_LAYOUT, overlay } from "../../../../core/types/layout.ts";
import { LOOSE_UNIFORMS } from "../../../../core/types/memory-layout.ts";
import type { Packing } from "../../../../core/types/packing.ts";
import {
  Flag,
  Memory,
  Precision,
  type Qualifier,
  qualifier,
  Storage,
  TEMPORARY,
  withLayout,
} from "../../../../core/types/qualifier.ts";
import { contains, innermost, isOpaque } from "../../../../core/types/queries.ts";
import {
  arrayLength,
  arrayType,
  changeType,
  type Member,
  member,
  type StructType,
  structType,
  type Type,
  TypeKind,
  UINT,
  UNSIZED,
} from "../../../../core/types/type.ts";
import { type HlslOptions, packingOf } from "../../dialect/options.ts";
import type { Program } from "../../program/program.ts";
import type { BufferKind } from "../../syntax/type-names.ts";
import type { Lowering } from "./state.ts";

export interface BufferTraits {
  readonly buffer: BufferKind;
  readonly isWritable: boolean;
  /** What its own layout argument asks for. */
  readonly packing: Packing | undefined;
}

export class Buffers {
  readonly uniformLayout: Layout;
  readonly bufferLayout: Layout;
  readonly textureBufferLayout: Layout;
  private readonly inBuffer: Qualifier;
  /** By the variable or parameter that has it. */
  readonly counters = new Map<Variable, Variable>();
  readonly usedCounters = new Set<Variable>();
  /** For the block of a `ConstantBuffer<T>`, the struct `T`. */
  readonly origins = new Map<Type, StructType>();
  private readonly traits = new Map<StructType, BufferTraits>();
  /** Buffers of the same content share their members, and so their type in SPIR-V: one can be passed for the other. */
  private readonly contents = new Map<Type, Map<string, Member[]>>();
  private readonly counterMembers: Member[];
  private globals: Variable | undefined;
  private readonly globalsLayout: Layout;
  private readonly countsStructured: boolean;
  private anonymousCount = 0;

  constructor(options: HlslOptions, quirks: Quirks, { globalsSlot = options.globals, usesCounters }: Program) {
    const packing = packingOf(options);
    this.countsStructured = usesCounters || quirks.passesStrayCounters === true;
    const layoutFor = (use: BufferUse): Layout => ({
      ...NO_LAYOUT,
      matrixOrder: "row_major",
      packing: defaultPacking(packing, use, quirks),
    });
    this.uniformLayout = layoutFor("constants");
    this.bufferLayout = layoutFor("structured");
    this.textureBufferLayout = layoutFor("texture-buffer");
    this.globalsLayout = { ...this.uniformLayout, ...globalsSlot };
    this.inBuffer = qualifier(Storage.Buffer, Flag.None, Memory.None, undefined, this.bufferLayout);
    this.counterMembers = [member("@count", UINT, this.inBuffer, Precision.None, NOWHERE)];
  }

  /** A block whose one member, `@data`, is an array of the elements. */
  typeOf(traits: BufferTraits, element: Type, order: MatrixOrder | undefined): StructType {
    const family = traits.buffer === "consume" ? "append" : traits.buffer;
    const members = this.#share(element, `${traits.isWritable} ${family} ${order} ${traits.packing}`, () => {
      const stored = withLayout(qualifier(Storage.Buffer), { matrixOrder: order, packing: traits.packing });
      return [member("@data", arrayType(element, arrayLength(UNSIZED)), stored, Precision.None, NOWHERE)];
    });
    return this.#register(
      changeType(structType("", members, Basic.Block), { asBuffer: this.qualifierOf(traits, TEMPORARY) }),
      traits,
    );
  }

  /** Blocks of one struct and layout share their members too. */
  blockMembers(content: StructType, { storage, layout }: Qualifier, make: () => Member[]): Member[] {
    return this.#share(content, `${storage} ${layout.isPushConstant} ${layout.matrixOrder} ${layout.packing}`, make);
  }

  #share(content: Type, variant: string, make: () => Member[]): Member[] {
    const variants = this.contents.get(content) ?? new Map<string, Member[]>();
    const members = variants.get(variant) ?? make();
    this.contents.set(content, variants.set(variant, members));
    return members;
  }

  /** The same type, or array of it, under the name that SPIR-V shows. */
  named(type: Type, name: string): Type {
    if (type.kind === TypeKind.Array) return arrayType(this.named(type.element, name), type.length);
    const traits = this.traitsOf(type);
    if (type.kind !== TypeKind.Struct || traits === undefined) return type;
    // In glslang's tree the data has a layout only once a global has the type.
    const [data] = type.members;
    data.qualifier = withLayout(data.qualifier, overlay(this.bufferLayout, data.qualifier.layout));
    return this.#register(changeType(type, { name }), traits);
  }

  #register(type: StructType, traits: BufferTraits): StructType {
    this.traits.set(type, traits);
    return type;
  }

  /** Undefined for anything but a structured or byte address buffer, or an array of them. */
  traitsOf(type: Type): BufferTraits | undefined {
    const element = innermost(type);
    return element.kind === TypeKind.Struct ? this.traits.get(element) : undefined;
  }

  qualifierOf({ isWritable, packing = this.bufferLayout.packing }: BufferTraits, written: Qualifier): Qualifier {
    const { set, binding } = written.layout;
    const memory = written.memory | (isWritable ? Memory.None : Memory.ReadOnly);
    return qualifier(
      Storage.Buffer,
      Flag.None,
      memory,
      undefined,
      changeLayout(this.bufferLayout, { set, binding, packing }),
    );
  }

  hasCounter(type: Type): boolean {
    const traits = type.kind === TypeKind.Struct ? this.traits.get(type) : undefined;
    return (
      traits?.isWritable === true &&
      traits.buffer !== "bytes" &&
      (traits.buffer !== "structured" || this.countsStructured)
    );
  }

  /** An array of buffers has an array of counters. */
  addCounter(buffer: Variable, layout: Layout): Variable {
    const name = `${buffer.name}@count`;
    // glslang names the type of no parameter's counter.
    const type = withInnermost(buffer.type, this.counterType(layout === NO_LAYOUT ? "" : name));
    const counter = variable(name, type, withLayout(this.inBuffer, layout), Precision.None, buffer.position);
    this.counters.set(buffer, counter);
    return counter;
  }

  /** For a local or `static` buffer, which is given a counter whenever it is given a value. */
  addHeldCounter(buffer: Variable): void {
    this.addCounter(buffer, NO_LAYOUT).qualifier = buffer.qualifier;
  }

  counterType(name: string): StructType {
    return changeType(structType(name, this.counterMembers, Basic.Block), { asBuffer: this.inBuffer });
  }

  anonymousName(): string {
    return ANONYMOUS_PREFIX + this.anonymousCount++;
  }

  /** `$Global`, which joins the globals when it is first asked for. */
  globalBlock(globals: Variable[], matrixOrder: MatrixOrder = "row_major"): Variable {
    if (this.globals === undefined) {
      const inBlock = qualifier(Storage.Uniform, Flag.None, Memory.None, undefined, {
        ...this.globalsLayout,
        matrixOrder,
      });
      this.globals = variable(
        this.anonymousName(),
        structType(LOOSE_UNIFORMS, [], Basic.Block),
        inBlock,
        Precision.None,
        NOWHERE,
      );
      globals.push(this.globals);
    }
    return this.globals;
  }
}

/** The same arrays, of another element. */
export function withInnermost(type: Type, element: Type): Type {
  return type.kind === TypeKind.Array ? arrayType(withInnermost(type.element, element), type.length) : element;
}

/** Whether it is, or has within it, a texture, a sampler, a buffer or a ray query. */
export function holdsResource({ buffers }: Lowering, type: Type): boolean {
  return contains(type, (part) => isOpaque(part) || buffers.traitsOf(part) !== undefined);
}
