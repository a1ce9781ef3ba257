// Uniforms that mix plain data with resources, and `ParameterBlock<T>`. Each resource becomes a variable of its own, and
// what is left of the struct goes into a buffer.

import { buildIndex } from "../../../../core/semantics/access.ts";
import { type Expression, NodeKind } from "../../../../core/tree/nodes.ts";
import { changeOrigin } from "../../../../core/tree/origin.ts";
import { variable } from "../../../../core/tree/symbols.ts";
import { Basic } from "../../../../core/types/basic.ts";
import { UNSET } from "../../../../core/types/layout.ts";
import { type Qualifier, qualifier, Storage, withLayout } from "../../../../core/types/qualifier.ts";
import { contains, innermost, isNumeric, isUnsizedArray, selectableMembers } from "../../../../core/types/queries.ts";
import { type ArrayLength, arrayType, structType, type Type, TypeKind } from "../../../../core/types/type.ts";
import { NONE } from "../../syntax/nodes.ts";
import { holdsResource, withInnermost } from "../values/buffers.ts";
import { element, field, loweredValue } from "../values/build.ts";
import type { Parts } from "../values/flattened.ts";
import { type Declaration, type Lowered, type Lowering, originOfPart } from "../values/state.ts";
import { laidOutMember } from "../values/types.ts";
import { splitElements } from "./arrays.ts";
import { declareUniform } from "./uniforms.ts";

/** One element of an array on the way to a resource. */
interface Element {
  readonly length: ArrayLength;
  readonly index: number;
  /** In its place, where the shader computes the index. */
  readonly computed?: Expression | undefined;
}

/** `given` is its data, where that is a member of a buffer already. */
export function declareMixedUniform(context: Lowering, whole: Declaration, given?: Expression): Lowered {
  const { name, position, type, precision, role, qualifier: written } = whole;
  const isSet = role === "parameter-block";
  if (isUnsizedArray(type) || (isSet && type.kind === TypeKind.Array))
    context.diagnostics.fatal(position, "unsupported", `an array such as '${name}' is not supported`);
  // The linker gives each block a set.
  const declaration =
    isSet && written.layout.set === UNSET
      ? { ...whole, origin: changeOrigin(whole.origin, { parameterBlock: context.parameterBlockCount++ }) }
      : whole;
  let { binding } = written.layout;
  // The parts take the bindings from that of the whole on.
  const nextSlot = (own: Qualifier): Qualifier =>
    withLayout(own, { set: written.layout.set, binding: binding === UNSET ? UNSET : binding++ });
  const declareLeaf = (leaf: Declaration): Expression => loweredValue(position, declareUniform(context, leaf));
  // In Slang's layout, each resource of an array of structs is an array itself.
  const arrays = new Map<string, Expression>();
  const elementOfArray = (part: Declaration, { length, index, computed }: Element): Expression => {
    const path = part.name.replace(`[${index}]`, "");
    const array =
      arrays.get(path) ??
      declareLeaf({
        ...part,
        name: path,
        type: arrayType(part.type, length),
        origin: part.origin && changeOrigin(part.origin, { elements: NONE }),
      });
    arrays.set(path, array);
    return computed ? buildIndex(position, array, computed) : element(position, array, index);
  };
  let singleCount = 0;

  const split = (part: Declaration, data: Expression | undefined, within: readonly Element[]): Parts => {
    const { type: own } = part;
    if (!isBound(context, part)) return data ?? [];
    if (part.role !== undefined || own.basic !== Basic.Struct) {
      const isSingle =
        own.kind !== TypeKind.Array &&
        (part.role === undefined || !holdsResource(context, own)) &&
        part.role !== "parameter-block";
      if (context.options.hasSlangLayout && within.length === 1 && isSingle) return elementOfArray(part, within[0]);
      singleCount++;
      const leaf = declareLeaf({
        ...part,
        qualifier: part.role === "parameter-block" ? part.qualifier : nextSlot(part.qualifier),
      });
      return (leaf.kind === NodeKind.Variable && context.flattened.get(leaf.variable)?.parts) || leaf;
    }
    return splitParts(part, data, within);
  };
  const splitParts = (whole: Declaration, data: Expression | undefined, within: readonly Element[]): Parts[] => {
    if (whole.type.kind === TypeKind.Array) {
      const { element: type, length } = whole.type;
      const at = (i: number, computed?: Expression): Parts =>
        split(
          { ...whole, type, name: `${whole.name}[${i}]`, origin: originOfPart(whole.origin, i) },
          data && element(position, data, computed ?? i),
          [...within, { length, index: i, computed }],
        );
      const before = singleCount;
      const parts = splitElements(context, position, length, at);
      if (singleCount === before) context.indexers.set(parts, (index) => at(0, index));
      return parts;
    }
    return selectableMembers(whole.type).map((each) => {
      const index = data ? selectableMembers(data.type).findIndex((other) => other.name === each.name) : -1;
      const part = {
        ...(context.members.get(each) ?? whole),
        name: `${whole.name}.${each.name}`,
        origin: originOfPart(whole.origin, each.name),
      };
      return split(part, data && index >= 0 ? field(position, data, index) : undefined, within);
    });
  };
  const dataType = withoutResources(context, type);
  const inBuffer = role && dataType ? { role: "constant-buffer" as const, qualifier: nextSlot(written) } : {};
  const data = given ?? (dataType && declareLeaf({ ...declaration, type: dataType, ...inBuffer }));
  if (type.basic !== Basic.Struct)
    return data ?? declareLeaf({ ...declaration, role: undefined, qualifier: nextSlot(written) });
  const made = variable(name, type, qualifier(Storage.Uniform), precision, position);
  context.flattened.set(made, { parts: splitParts({ ...declaration, role: undefined }, data, []), vertex: undefined });
  return made;
}

/** Whether any of it takes a binding of its own. */
export function isBound(context: Lowering, { type, role }: Pick<Declaration, "type" | "role">): boolean {
  const hasBlock = (part: Type): boolean =>
    selectableMembers(part).some((each) => context.members.get(each)?.role !== undefined);
  return role !== undefined || (!isNumeric(type) && (holdsResource(context, type) || contains(type, hasBlock)));
}

/** Undefined if nothing is left. */
export function withoutResources(context: Lowering, type: Type): Type | undefined {
  if (!isBound(context, { type, role: undefined })) return type;
  const content = innermost(type);
  if (content.kind !== TypeKind.Struct || content.basic !== Basic.Struct) return undefined;
  const members = content.members.flatMap((each) => {
    const rest = context.members.get(each)?.role === undefined ? withoutResources(context, each.type) : undefined;
    if (rest === undefined) return [];
    return rest === each.type ? laidOutMember(context, each) : { ...each, type: rest };
  });
  return members.length > 0 ? withInnermost(type, structType(content.name, members, Basic.Struct)) : undefined;
}
