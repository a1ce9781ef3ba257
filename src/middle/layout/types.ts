// Laying out the type of a uniform: its bytes, and the registers or descriptors of the resources in it.

import type { BufferUse } from "../../core/tree/hlsl-layout.ts";
import {
  type ArrayShape,
  type Declared,
  type GroupShape,
  innermostShape,
  type NumericShape,
  type ResourceShape,
  type Shape,
  type StructShape,
} from "../../core/tree/interface.ts";
import { Basic, traits } from "../../core/types/basic.ts";
import { takesDescriptor, UNSET } from "../../core/types/layout.ts";
import {
  arrayExtent,
  type Extent,
  extent,
  MemberPlacer,
  matrixExtent,
  PACKINGS,
  type Packing,
  vectorExtent,
} from "../../core/types/packing.ts";
import { UNSIZED } from "../../core/types/type.ts";
import {
  addSize,
  type BindingKind,
  byteSize,
  contentAfter,
  extentOf,
  inBytes,
  isDescriptor,
  isRegister,
  type Size,
  type Slot,
  SPACES,
  slot,
  type TypeLayout,
  taking,
  typeLayout,
  type VariableLayout,
} from "./model.ts";
import { givenOffset, kindFor, type LayoutRules, packingFor } from "./rules.ts";

const POINTER_BYTES = 8;

/** A value of an interface type is two words that name its type and its methods, and room for its data. */
const EXISTENTIAL_BYTES = 32;

export class TypeLayouts {
  /** A type may be used any number of times, and by structs that are too. */
  private readonly known = new Map<Packing, Map<Shape, TypeLayout>>();

  constructor(readonly rules: LayoutRules) {}

  /** What Vulkan alone is told of a declaration may change the kind of slot that it takes. */
  ofParameter({ shape, layout }: Declared, packing: Packing): TypeLayout {
    if (this.rules.name !== "vulkan") return this.#of(shape, packing);
    if (layout.constantId !== UNSET) return taking(shape, ["specializationConstant"]);
    if (shape.kind !== "constantBuffer" || takesDescriptor(layout)) return this.#of(shape, packing);
    return this.#group(shape, layout.isPushConstant ? "pushConstantBuffer" : "shaderRecord", "pushed");
  }

  #of(shape: Shape, packing: Packing): TypeLayout {
    const known = this.known.get(packing) ?? new Map<Shape, TypeLayout>();
    let layout = known.get(shape);
    if (layout === undefined) {
      this.known.set(packing, known);
      layout = this.#make(shape, packing);
      known.set(shape, layout);
    }
    return layout;
  }

  #make(shape: Shape, packing: Packing): TypeLayout {
    const { rules } = this;
    switch (shape.kind) {
      case "scalar":
      case "vector":
      case "matrix":
        return inBytes(shape, measureNumeric(shape, packing));
      case "array":
        return this.#array(shape, packing);
      case "struct":
        return this.#struct(shape, packing);
      case "resource":
        return this.#resource(shape);
      case "constantBuffer":
      case "parameterBlock":
        return this.#group(shape, kindFor(rules, "b"), "constants");
      case "textureBuffer":
        return this.#group(shape, kindFor(rules, "t"), "texture-buffer");
      case "samplerState":
        return taking(shape, [kindFor(rules, "s")]);
      case "DynamicResource":
        return taking(shape, [rules.name === "vulkan" ? "descriptorTableSlot" : "shaderResource"]);
      case "GenericTypeParameter":
        return taking(shape, ["generic"]);
      case "pointer":
        return inBytes(shape, { size: POINTER_BYTES, alignment: POINTER_BYTES, stride: 0 });
      case "Interface": {
        const { sizes } = taking(shape, ["existentialTypeParam", "existentialObjectParam"]);
        const alignment = Math.max(PACKINGS[packing].aggregateAlignment, POINTER_BYTES);
        return typeLayout(shape, [{ kind: "uniform", count: EXISTENTIAL_BYTES }, ...sizes], alignment);
      }
      default:
        return taking(shape, []);
    }
  }

  #resource(shape: ResourceShape): TypeLayout {
    const { rules } = this;
    const isVulkan = rules.name === "vulkan";
    if (shape.isCombined) return taking(shape, isVulkan ? ["descriptorTableSlot"] : ["shaderResource", "samplerState"]);
    const kind = kindFor(rules, shape.access === "read" ? "t" : "u");
    const own = taking(shape, isVulkan && shape.base === "subpassInput" ? [kind, "inputAttachmentIndex"] : [kind]);
    if (shape.base === "structuredBuffer" && shape.result !== undefined)
      own.element = this.#of(shape.result, shape.packing ?? packingFor(rules, "structured"));
    return own;
  }

  /** A buffer without bytes takes no slot. A parameter block with a space of its own hides what it takes in there. */
  #group(shape: GroupShape, kind: BindingKind, use: BufferUse): TypeLayout {
    const element = this.#of(shape.element, shape.packing ?? packingFor(this.rules, use));
    const container = byteSize(element) > 0 ? [slot(kind)] : [];
    const needsRoom = container.length > 0 || element.sizes.some((each) => isDescriptor(each.kind));
    const hasSpace = shape.kind === "parameterBlock" && this.rules.name !== "d3d11" && needsRoom;
    if (hasSpace) container.push(slot(SPACES));

    const sizes: Size[] = [];
    const shows = (each: BindingKind): boolean => each !== "uniform" && !(hasSpace && isDescriptor(each));
    for (const own of container) if (shows(own.kind)) addSize(sizes, own.kind, 1);
    for (const size of element.sizes) if (shows(size.kind)) addSize(sizes, size.kind, size.count);
    const group = typeLayout(shape, sizes);
    group.container = container;
    group.content = contentAfter(container, element);
    return group;
  }

  #struct(shape: StructShape, packing: Packing): TypeLayout {
    const bytes = new MemberPlacer(PACKINGS[packing]);
    const sizes: Size[] = [];
    const fields = new Array<VariableLayout>(shape.fields.length);
    for (let i = 0; i < fields.length; i++) {
      const declared = shape.fields[i];
      const type = this.#of(declared.shape, packing);
      const slots = new Array<Slot>(type.sizes.length);
      for (let k = 0; k < slots.length; k++) {
        const { kind, count } = type.sizes[k];
        const isBytes = kind === "uniform";
        slots[k] = slot(
          kind,
          isBytes ? bytes.place(extentOf(type), givenOffset(this.rules, declared)) : addSize(sizes, kind, count),
        );
      }
      fields[i] = { declared, type, slots };
    }
    const { size, alignment } = bytes.extent;
    if (size > 0) addSize(sizes, "uniform", size);
    const struct = typeLayout(shape, sizes, alignment);
    struct.fields = fields;
    return struct;
  }

  #array(shape: ArrayShape, packing: Packing): TypeLayout {
    const count = shape.count === UNSIZED ? Number.POSITIVE_INFINITY : shape.count;
    const single = this.#of(shape.element, packing);
    const array = inBytes(
      shape,
      byteSize(single) > 0 ? arrayExtent(extentOf(single), count, PACKINGS[packing]) : extent(1, 0),
    );
    const sizes = array.sizes.slice();
    // In Vulkan an array of resources is one descriptor. In Direct3D each resource of a struct becomes an array.
    const isVulkan = this.rules.name === "vulkan";
    const takesSpaces = !isVulkan && shape.count === UNSIZED && innermostShape(shape).kind === "struct";
    for (const { kind, count: each } of single.sizes) {
      if (kind === "uniform" || (takesSpaces && isRegister(kind))) continue;
      addSize(sizes, kind, isVulkan && isDescriptor(kind) ? each : each * count);
    }
    const [element, spaces] = takesSpaces
      ? spreadOverSpaces(single)
      : [isVulkan ? single : spreadRegisters(single, count), 0];
    if (spaces > 0) addSize(sizes, SPACES, spaces);
    array.sizes = sizes;
    array.element = element;
    return array;
  }
}

function measureNumeric({ kind, basic, rows, columns, isRowMajor }: NumericShape, packing: Packing): Extent {
  const [vectors, components] = kind === "matrix" && !isRowMajor ? [columns, rows] : [rows, columns];
  const vector = vectorExtent(
    basic === Basic.Bool && packing === "c" ? 1 : traits[basic].bits / 8,
    components,
    PACKINGS[packing],
  );
  return kind === "matrix" ? matrixExtent(vector, vectors, PACKINGS[packing]) : vector;
}

function takesRegisters({ sizes }: TypeLayout): boolean {
  return sizes.some(({ kind }) => isRegister(kind));
}

/** The element of an array, whose fields leave room for the registers of the other elements. */
function spreadRegisters(type: TypeLayout, count: number): TypeLayout {
  if (!takesRegisters(type) || !Number.isFinite(count)) return type;
  const spread = (variable: VariableLayout): VariableLayout => ({
    ...variable,
    type: spreadRegisters(variable.type, count),
    slots: variable.slots.map((each) => (isRegister(each.kind) ? slot(each.kind, each.index * count) : each)),
  });
  if (type.fields !== undefined) return { ...type, fields: type.fields.map(spread) };
  if (type.content !== undefined) return { ...type, content: spread(type.content) };
  return type.shape.kind === "array" && type.element
    ? { ...type, element: spreadRegisters(type.element, count) }
    : type;
}

/** The element of an array without a length, with a space for each of its resources; and how many those are. */
function spreadOverSpaces(type: TypeLayout): [TypeLayout, number] {
  if (!takesRegisters(type)) return [type, 0];
  if (type.shape.kind === "array" && type.element !== undefined) {
    const [element, spaces] = spreadOverSpaces(type.element);
    return [{ ...type, element }, spaces];
  }
  if (type.fields === undefined) return [type, 1];
  let total = 0;
  const fields = type.fields.map((field) => {
    const [own, spaces] = spreadOverSpaces(field.type);
    const slots = field.slots.map((each) => (isRegister(each.kind) ? slot(each.kind, 0, total) : each));
    total += spaces;
    return { ...field, type: own, slots };
  });
  return [{ ...type, fields }, total];
}
