// The uniforms, buffers and specialization constants of a linked module.

import type { Declared, Shape } from "../../../core/tree/interface.ts";
import { defaultOf, innermostShape, inOrder } from "../../../core/tree/interface.ts";
import type { Module } from "../../../core/tree/module.ts";
import type { Variable } from "../../../core/tree/symbols.ts";
import { isAnonymous } from "../../../core/tree/symbols.ts";
import { Basic } from "../../../core/types/basic.ts";
import { UNSET } from "../../../core/types/layout.ts";
import { uniformLocationCount } from "../../../core/types/locations.ts";
import { measure } from "../../../core/types/memory-layout.ts";
import type { Qualifier } from "../../../core/types/qualifier.ts";
import { isUniformOrBuffer, Memory, Storage } from "../../../core/types/qualifier.ts";
import { innermost, isOpaque } from "../../../core/types/queries.ts";
import type { Type } from "../../../core/types/type.ts";
import { TypeKind, UNSIZED } from "../../../core/types/type.ts";
import type { BindingKind, Slot, TypeLayout, VariableLayout } from "../../layout/model.ts";
import { contentAfter, nameless, slot, taking } from "../../layout/model.ts";
import { interfaceName, isBuiltIn, isGathered } from "../../link/declarations.ts";
import { accessOf, arrayOf, ModuleTypes } from "./types.ts";

export function placeOf({ layout }: Qualifier): Slot {
  if (layout.isPushConstant) return slot("pushConstantBuffer");
  if (layout.isShaderRecord) return slot("shaderRecord");
  return slot("descriptorTableSlot", layout.binding, Math.max(layout.set, 0));
}

/** What the source declared for a variable, which has the names and attributes that the tree lacks. */
function declarationOf({ origin }: Variable): Declared | undefined {
  let declared = origin?.root;
  for (const name of origin?.fields ?? []) {
    const shape = declared && innermostShape(declared.shape);
    const content = shape && "element" in shape ? innermostShape(shape.element) : shape;
    declared = content?.kind === "struct" ? content.fields.find((field) => field.name === name) : undefined;
  }
  return declared;
}

export class GlobalReader {
  private readonly types: ModuleTypes;

  constructor(private readonly module: Module) {
    this.types = new ModuleTypes(module);
  }

  /** The parameter that it is or, for the block of loose uniforms, those that are its members. */
  read(variable: Variable): readonly VariableLayout[] {
    const { type, qualifier } = variable;
    const { constantId } = qualifier.layout;
    if (isBuiltIn(variable) || qualifier.layout.heap !== undefined) return [];
    if (constantId !== UNSET) {
      const own = taking(this.types.leafShape(type, false), ["specializationConstant"]);
      return [this.#parameter(variable, own, [slot("specializationConstant", constantId)])];
    }
    if (!isUniformOrBuffer(qualifier)) return [];
    if (isGathered(variable)) return this.#looseUniforms(variable);
    if (type.basic === Basic.Block || isOpaque(innermost(type))) return [this.#resource(variable)];
    const own = this.types.inLocations(type, "uniformLocation", uniformLocationCount);
    return [this.#parameter(variable, own, [slot("uniformLocation", qualifier.layout.location)])];
  }

  #parameter(variable: Variable, type: TypeLayout, slots: readonly Slot[]): VariableLayout {
    const name = isAnonymous(variable) ? interfaceName(variable) : variable.name;
    const hint = declarationOf(variable);
    const { layout } = variable.qualifier;
    const defaultValue = layout.constantId === UNSET ? undefined : defaultOf(variable);
    return { declared: { ...hint, name, shape: type.shape, layout, defaultValue }, type, slots };
  }

  #looseUniforms({ type, qualifier }: Variable): readonly VariableLayout[] {
    const { unit, entryPoint } = this.module.declared ?? {};
    const globals = inOrder(unit ? [unit] : []).flatMap(({ parameters }) => parameters);
    const fields = [...(entryPoint?.parameters ?? []), ...globals].map((each) => ({
      ...each,
      name: (each.prefix ?? "") + each.name,
    }));
    return this.#content(type, qualifier, { kind: "struct", name: "", fields }).fields ?? [];
  }

  #resource(variable: Variable): VariableLayout {
    const { qualifier } = variable;
    const { attachmentIndex, location, offset } = qualifier.layout;
    const slots = [placeOf(qualifier)];
    if (attachmentIndex !== UNSET) slots.push(slot("inputAttachmentIndex", attachmentIndex));
    if (location !== UNSET) slots.push(slot("uniformLocation", location));
    const hint = declarationOf(variable);
    const kinds = slots.map(({ kind }) => kind);
    const layOut = (type: Type): TypeLayout =>
      type.kind === TypeKind.Array
        ? arrayOf(layOut(type.element), type)
        : this.#single(type, qualifier, kinds, hint && innermostShape(hint.shape));
    const type = layOut(variable.type);
    if (variable.type.basic !== Basic.AtomicUint) return this.#parameter(variable, type, slots);
    const sizes = [...type.sizes, { kind: "uniform" as const, count: measure(variable.type, "std430", false).size }];
    return this.#parameter(variable, { ...type, sizes, alignment: 4 }, [
      ...slots,
      slot("uniform", Math.max(offset, 0)),
    ]);
  }

  #single(type: Type, qualifier: Qualifier, kinds: BindingKind[], hint: Shape | undefined): TypeLayout {
    const written = hint?.kind === "resource" ? hint : undefined;
    if (type.kind !== TypeKind.Struct) {
      const shape = this.types.leafShape(type, false, qualifier.memory);
      return taking(written && shape.kind === "resource" ? { ...written, flags: shape.flags } : shape, kinds);
    }

    if (written !== undefined) {
      const elements = written.result && { kind: "array" as const, count: UNSIZED, element: written.result };
      const data = elements && { ...nameless(elements), name: type.members[0].name };
      const element = data && this.#content(type, qualifier, { kind: "struct", name: "", fields: [data] });
      const first = element?.fields?.[0].type.element;
      return { ...taking(written, kinds), ...(first && { element: first }) };
    }
    const element = this.#content(type, qualifier, hint && "element" in hint ? hint.element : undefined);
    if (qualifier.storage === Storage.Buffer) {
      const memory = type.members.reduce((all, each) => all & each.qualifier.memory, ~Memory.None) | qualifier.memory;
      const shape = { kind: "shaderStorageBuffer", element: element.shape, access: accessOf(memory) } as const;
      return { ...taking(shape, kinds), element };
    }
    const container = [slot(kinds[0])];
    const shape = { kind: "constantBuffer", element: element.shape } as const;
    return { ...taking(shape, kinds), container, content: contentAfter(container, element) };
  }

  /** Only the driver knows where the members of a `shared` or `packed` block are. */
  #content(block: Type, { layout }: Qualifier, hint: Shape | undefined): TypeLayout {
    const { packing = "shared", matrixOrder } = layout;
    if (packing === "shared" || packing === "packed") return this.types.inLocations(block, undefined, () => 0);
    return this.types.inBuffer(block, { packing, isRowMajor: matrixOrder === "row_major" }, hint);
  }
}
