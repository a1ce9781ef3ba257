// Laying out the inputs and outputs of an entry point, and numbering their semantics.

import { mapped } from "../../core/lists.ts";
import { isAmong, Stage, Stages } from "../../core/source/stage.ts";
import type {
  ArrayShape,
  Declared,
  DeclaredEntryPoint,
  DeclaredParameter,
  Shape,
  StructShape,
} from "../../core/tree/interface.ts";
import { parseSemantic } from "../../core/tree/origin.ts";
import { NO_LAYOUT, UNSET } from "../../core/types/layout.ts";
import {
  type BindingKind,
  contentAfter,
  ofKind,
  type Slot,
  sizeOf,
  slot,
  typeLayout,
  type VariableLayout,
} from "./model.ts";
import type { LayoutRules } from "./rules.ts";
import { SlotPool } from "./slots.ts";

/** Where a compiled module has a part of a parameter or of the result. `UNSET` is a built-in. */
export type Locator = (root: Declared, fields: readonly string[], kind: BindingKind) => number;

export interface Varyings {
  /** Undefined in the place of a uniform. */
  readonly parameters: readonly (VariableLayout | undefined)[];
  readonly result: VariableLayout | undefined;
  readonly isPerSample: boolean;
  /** The numbers of the render targets that are written. */
  readonly targets: readonly number[];
}

/** What holds for all the parts of one variable. */
interface Flow {
  readonly root: Declared;
  readonly fields: readonly string[];
  readonly kinds: readonly BindingKind[];
  /** The semantic of an enclosing variable. It overrides those within, and its index counts the leaves. */
  readonly semantic: { readonly name: string; index: number } | undefined;
  /** The next location within an enclosing variable that was given one. */
  readonly location: { next: number } | undefined;
  /** Whether its outermost dimension counts vertices. */
  readonly isPerVertex: boolean;
}

/** Slots count from the start of the stage here, and from the enclosing variable once that is complete. */
type Placed = Pick<VariableLayout, "type" | "slots">;

export function layOutVaryings(entryPoint: DeclaredEntryPoint, rules: LayoutRules, locate?: Locator): Varyings {
  // A first run finds the locations that the source gives, so that the second chooses around them.
  const given = new VaryingPlacer(entryPoint.stage, rules, [], locate);
  const first = given.placeAll(entryPoint);
  return given.explicit.length === 0
    ? first
    : new VaryingPlacer(entryPoint.stage, rules, given.explicit, locate).placeAll(entryPoint);
}

class VaryingPlacer {
  readonly explicit: [Slot, number][] = [];
  private pools = new Map<BindingKind, SlotPool>();
  private readonly targets: number[] = [];
  private isPerSample = false;

  constructor(
    private readonly stage: Stage,
    private readonly rules: LayoutRules,
    taken: readonly [Slot, number][],
    private readonly locate: Locator | undefined,
  ) {
    for (const [{ kind, index }, count] of taken) this.#pool(kind).reserve(index, count);
  }

  placeAll({ parameters, result }: DeclaredEntryPoint): Varyings {
    const start = (declared: Declared, kinds: BindingKind[], isPerVertex: boolean): VariableLayout =>
      this.#variable(declared, {
        root: declared,
        fields: [],
        kinds,
        semantic: undefined,
        location: undefined,
        isPerVertex,
      });
    return {
      parameters: parameters.map((each) =>
        each.direction === "uniform" ? undefined : start(each, this.#kindsOf(each), each.isPerVertex),
      ),
      result: result && start(result, ["varyingOutput"], false),
      isPerSample: this.isPerSample,
      targets: this.targets,
    };
  }

  #kindsOf({ direction, shape }: DeclaredParameter): BindingKind[] {
    if (isAmong(this.stage, Stages.RayTracing)) {
      if (direction === "in") return ["hitAttributes"];
      return [this.stage === Stage.Callable ? "callablePayload" : "rayPayload"];
    }
    if (direction === "out" || shape.kind === "outputStream") return ["varyingOutput"];
    return direction === "in" ? ["varyingInput"] : ["varyingInput", "varyingOutput"];
  }

  #variable(declared: Declared, outer: Flow, fields = outer.fields): VariableLayout {
    const { location, index } = this.rules.name === "vulkan" ? declared.layout : NO_LAYOUT;
    const flow: Flow = {
      root: outer.root,
      fields,
      kinds: outer.kinds,
      semantic: outer.semantic ?? (declared.semantic === undefined ? undefined : parseSemantic(declared.semantic)),
      location: location === UNSET ? outer.location : { next: location },
      isPerVertex: outer.isPerVertex,
    };
    const semantic = flow.semantic && { name: flow.semantic.name, index: flow.semantic.index };
    if (this.stage === Stage.Fragment && flow.kinds.includes("varyingInput")) {
      this.isPerSample ||= declared.isPerSample === true || semantic?.name === "SV_SAMPLEINDEX";
    }
    const { type, slots } = this.#shape(declared.shape, flow);
    const isVarying = slots.some(({ kind }) => kind === "varyingInput" || kind === "varyingOutput");
    const own = index === UNSET ? slots : slots.map((each) => slot(each.kind, each.index, index));
    return { declared, type, slots: own, semantic, stage: isVarying ? this.stage : undefined };
  }

  #shape(shape: Shape, flow: Flow): Placed {
    switch (shape.kind) {
      case "scalar":
      case "vector":
        return this.#leaf(shape, 1, flow);
      case "matrix":
        // A row of HLSL takes a location in SPIR-V, however the matrix is stored.
        return this.#leaf(shape, shape.isRowMajor || this.rules.name === "vulkan" ? shape.rows : shape.columns, flow);
      case "array":
        return this.#array(shape, flow);
      case "struct":
        return this.#struct(shape, flow);
      case "outputStream": {
        const { type, slots } = this.#shape(shape.element, flow);
        const content = { ...contentAfter([], type), stage: slots.length > 0 ? this.stage : undefined };
        return { type: { ...typeLayout(shape, type.sizes), container: [], content }, slots };
      }
      default:
        return { type: typeLayout(shape, []), slots: [] };
    }
  }

  #leaf(shape: Shape, count: number, flow: Flow): Placed {
    const { semantic } = flow;
    const isTarget = semantic?.name === "SV_TARGET" && this.stage === Stage.Fragment;
    // In a module, a system value that the stage lacks is an input or output like any other.
    const isSystemValue = this.locate === undefined && semantic?.name.startsWith("SV_") === true;
    if (isTarget) this.targets.push(semantic.index);
    if (semantic !== undefined) semantic.index += count;

    const slots: Slot[] = [];
    for (const kind of flow.kinds) {
      const own =
        !isSystemValue || (isTarget && kind === "varyingOutput") ? this.#choose(kind, count, flow) : undefined;
      if (own !== undefined) slots.push(own);
    }
    if (flow.location !== undefined && slots.length > 0) flow.location.next += count;
    return {
      type: typeLayout(
        shape,
        mapped(slots, ({ kind }) => ({ kind, count })),
      ),
      slots,
    };
  }

  #choose(kind: BindingKind, count: number, { root, fields, location }: Flow): Slot | undefined {
    const found = kind.startsWith("varying") ? this.locate?.(root, fields, kind) : undefined;
    if (found !== undefined) return found === UNSET ? undefined : slot(kind, found);
    if (location === undefined) return slot(kind, this.#pool(kind).take(0, count));
    this.explicit.push([slot(kind, location.next), count]);
    return slot(kind, location.next);
  }

  #array(shape: ArrayShape, flow: Flow): Placed {
    // Slang counts the vertices of a primitive as if each had locations of its own. SPIR-V does not.
    const count = flow.isPerVertex && this.locate !== undefined ? 1 : shape.count || 1;
    const { semantic, location } = flow;
    const { pools, explicit } = this;
    const [firstIndex, firstLocation, givenBefore] = [semantic?.index ?? 0, location?.next ?? 0, explicit.length];
    // One element is placed by itself, and room is then found for all.
    this.pools = new Map();
    const first = this.#shape(shape.element, { ...flow, isPerVertex: false });
    this.pools = pools;
    if (semantic !== undefined) semantic.index += (semantic.index - firstIndex) * (count - 1);
    if (location !== undefined) location.next += (location.next - firstLocation) * (count - 1);

    const type = typeLayout(
      shape,
      mapped(first.type.sizes, (each) => ({ kind: each.kind, count: each.count * count })),
    );
    type.element = first.type;
    const isGiven = this.locate !== undefined || explicit.length > givenBefore;
    const slots = first.slots.map((own) => {
      const total = sizeOf(type, own.kind) ?? 0;
      if (isGiven) explicit.push([own, total]);
      return isGiven ? own : slot(own.kind, this.#pool(own.kind).take(0, total));
    });
    return { type, slots };
  }

  #struct(shape: StructShape, flow: Flow): Placed {
    const placed = mapped(shape.fields, (field) => this.#variable(field, flow, [...flow.fields, field.name]));
    // By kind, from the lowest slot of a field to the end of the highest.
    const spans: { readonly kind: BindingKind; start: number; end: number }[] = [];
    for (const field of placed) {
      for (const { kind, index } of field.slots) {
        const end = index + (sizeOf(field.type, kind) ?? 0);
        const span = ofKind(spans, kind);
        if (span === undefined) spans.push({ kind, start: index, end });
        else [span.start, span.end] = [Math.min(span.start, index), Math.max(span.end, end)];
      }
    }
    const relative = ({ kind, index, space }: Slot): Slot =>
      slot(kind, index - (ofKind(spans, kind)?.start ?? 0), space);
    const type = typeLayout(
      shape,
      mapped(spans, ({ kind, start, end }) => ({ kind, count: end - start })),
    );
    type.fields = mapped(placed, ({ declared, type, slots, semantic, stage }) => ({
      declared,
      type,
      slots: mapped(slots, relative),
      semantic,
      stage,
    }));
    return { type, slots: mapped(spans, ({ kind, start }) => slot(kind, start)) };
  }

  #pool(kind: BindingKind): SlotPool {
    const pool = this.pools.get(kind) ?? new SlotPool();
    this.pools.set(kind, pool);
    return pool;
  }
}
