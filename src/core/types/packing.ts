// The one engine that places bytes in buffers. Each packing is a row of rules. memory-layout.ts applies them to the
// tree's types, and middle/layout to the shapes that the source declares.

/** Only the driver knows where the members of a "shared" or "packed" block are. */
export type Packing = keyof typeof PACKINGS;

export interface PackingRule {
  /** Whether a vector is aligned as a whole, and not as its components are. */
  readonly alignsVectors: boolean;
  /** The least alignment of a struct, an array or a matrix. */
  readonly aggregateAlignment: number;
  /** Whether their sizes are multiples of their alignments. */
  readonly padsEnds: boolean;
  /** What goes wherever it does not cross from one 16-byte register into the next. */
  readonly packsInRegisters: "nothing" | "vectors" | "everything";
  /** Whether a member may lie in the padding at the end of an array or a matrix. */
  readonly fillsPadding: boolean;
  /** Whether an offset that the source gives is only the least that a member may have. */
  readonly alignsGivenOffsets: boolean;
  /** Whether a bool takes one byte, and not four. */
  readonly hasByteBools?: boolean;
  /** The rule that gives a struct its size, if that is another than the one that places its members. */
  readonly sizedAs: PackingRule | undefined;
}

export const REGISTER_BYTES = 16;

const SCALAR: PackingRule = {
  alignsVectors: false,
  aggregateAlignment: 1,
  padsEnds: false,
  packsInRegisters: "nothing",
  fillsPadding: false,
  alignsGivenOffsets: false,
  sizedAs: undefined,
};
const STD430: PackingRule = { ...SCALAR, alignsVectors: true, padsEnds: true };
const STD140: PackingRule = { ...STD430, aggregateAlignment: REGISTER_BYTES };
const RELAXED430: PackingRule = { ...STD430, packsInRegisters: "vectors" };
const RELAXED140: PackingRule = { ...STD140, packsInRegisters: "vectors" };

export const PACKINGS = {
  shared: STD430,
  packed: STD430,
  // OpenGL 4.6, 7.6.2.2.
  std140: STD140,
  std430: STD430,
  scalar: SCALAR,
  /** As a C compiler would. */
  c: { ...SCALAR, padsEnds: true, hasByteBools: true },
  /** Direct3D's constant buffers. */
  direct3d: { ...SCALAR, aggregateAlignment: REGISTER_BYTES, packsInRegisters: "everything" },
  // HLSL's default for Vulkan. Every offset and size on which Direct3D and DXC's Vulkan output agree is theirs.
  relaxed140: { ...RELAXED140, fillsPadding: true, sizedAs: RELAXED140 },
  relaxed430: RELAXED430,
  /** DXC's own for constant buffers, in which no member lies in the padding of another. */
  dxc140: RELAXED140,
} as const satisfies Record<string, PackingRule>;

// What `Module.hasHlslOffsets` makes of std140 and std430.
export const GLSLANG_140: PackingRule = {
  ...RELAXED140,
  fillsPadding: true,
  alignsGivenOffsets: true,
  sizedAs: STD140,
};
export const GLSLANG_430: PackingRule = { ...RELAXED430, alignsGivenOffsets: true, sizedAs: STD430 };

/** In bytes. */
export interface Extent {
  readonly alignment: number;
  readonly size: number;
  /** From one element of an array, or one vector of a matrix, to the next; otherwise 0. */
  readonly stride: number;
  /** How much of the size follows the last scalar of an array or a matrix. */
  readonly padding: number;
  /** The size of a component, if it is no more than one vector; otherwise 0. */
  readonly componentSize: number;
}

export function extent(alignment: number, size: number, stride = 0, padding = 0, componentSize = 0): Extent {
  return { alignment, size, stride, padding, componentSize };
}

/** The infinite size of an array without a length stays infinite. */
export function roundUp(value: number, multiple: number): number {
  // Dividing would make V8 keep every offset as a float.
  const excess = value % multiple;
  return excess > 0 ? value - excess + multiple : value;
}

export function vectorExtent(componentSize: number, components: number, rule: PackingRule): Extent {
  const alignment = rule.alignsVectors ? componentSize * (components > 2 ? 4 : components) : componentSize;
  return extent(alignment, componentSize * components, 0, 0, componentSize);
}

export function arrayExtent(element: Extent, count: number, rule: PackingRule): Extent {
  const alignment = Math.max(element.alignment, rule.aggregateAlignment);
  const stride = roundUp(element.size, alignment);
  if (!rule.padsEnds) return extent(alignment, stride * (count - 1) + element.size, stride);
  return extent(alignment, stride * count, stride, stride - element.size + element.padding);
}

/** A matrix that is stored as `count` vectors. */
export function matrixExtent(vector: Extent, count: number, rule: PackingRule): Extent {
  if (count > 1) return arrayExtent(vector, count, rule);
  // Direct3D takes a matrix of one vector for that vector.
  const { alignment, size, stride, padding } =
    rule.packsInRegisters === "everything"
      ? extent(vector.alignment, vector.size, vector.alignment)
      : arrayExtent(vector, 1, rule);
  return extent(alignment, size, stride, padding, vector.componentSize);
}

/** Places the members of one struct in turn. */
export class MemberPlacer {
  private alignment: number;
  /** Where the last member ends, and where the furthest does. They differ only if given offsets are out of order. */
  private next = 0;
  private end = 0;

  constructor(private readonly rule: PackingRule) {
    this.alignment = rule.aggregateAlignment;
  }

  /** Of the struct, once all its members are placed. */
  get extent(): Extent {
    const { alignment, end } = this;
    return extent(alignment, this.rule.padsEnds ? roundUp(end, alignment) : end);
  }

  /** Gives the member's offset. `given` is the one that the source asks for, or is negative. */
  place(member: Extent, given: number): number {
    const { rule } = this;
    const size = rule.fillsPadding ? member.size - member.padding : member.size;
    const isSettled = given >= 0 && !rule.alignsGivenOffsets;
    const offset = isSettled ? given : this.#firstFit(given >= 0 ? given : this.next, member, size);
    this.next = offset + size;
    this.end = Math.max(this.end, this.next);
    this.alignment = Math.max(this.alignment, member.alignment);
    return offset;
  }

  #firstFit(from: number, { alignment, componentSize }: Extent, size: number): number {
    const { packsInRegisters } = this.rule;
    const isRelaxed = packsInRegisters === "vectors" && componentSize > 0 && componentSize <= 4;
    const offset = roundUp(from, isRelaxed ? componentSize : alignment);
    const mayNotCross = isRelaxed || packsInRegisters === "everything";
    return mayNotCross && (offset % REGISTER_BYTES) + size > REGISTER_BYTES ? roundUp(offset, REGISTER_BYTES) : offset;
  }
}
