// Uniforms that mix plain data with resources, and `ParameterBlock<T>`. Each resource becomes a variable of its own, and
// what is left of the struct goes into a buffer.

import type { Expression } from "../../../core/tree/nodes.ts";
import { NodeKind } from "../../../core/tree/nodes.ts";
import type { Variable } from "../../../core/tree/symbols.ts";
import { variable } from "../../../core/tree/symbols.ts";
import { Basic } from "../../../core/types/basic.ts";
import { UNSET } from "../../../core/types/layout.ts";
import type { Qualifier } from "../../../core/types/qualifier.ts";
import { qualifier, Storage, withLayout } from "../../../core/types/qualifier.ts";
import { contains, innermost, isUnsizedArray, selectableMembers } from "../../../core/types/queries.ts";
import type { ArrayLength, Type } from "../../../core/types/type.ts";
import { arrayType, structType, TypeKind } from "../../../core/types/type.ts";
import { element, field } from "../lower/build.ts";
import type { Parts } from "../lower/flatten.ts";
import { splitElements } from "../lower/flatten.ts";
import { holdsResource, withInnermost } from "./buffers.ts";
import type { Context } from "./context.ts";
import { errorValue } from "./conversions.ts";
import type { Declaration } from "./declared.ts";
import { symbolValue } from "./names.ts";
import type { HlslSymbol } from "./scope.ts";
import { laidOutMember } from "./structs.ts";
import { declareUniform } from "./uniforms.ts";

/** One element of an array on the way to a resource. */
interface Element {
  readonly length: ArrayLength;
  readonly index: number;
}

export function declareMixedUniform(context: Context, declaration: Declaration): HlslSymbol {
  const { name, position, type, precision, role, qualifier: written } = declaration;
  const { globals } = context.module;
  const isSet = role === "parameter-block";
  if (isUnsizedArray(type) || (isSet && type.kind === TypeKind.Array)) {
    context.diagnostics.fatal(position, "unsupported", `an array such as '${name}' is not supported`);
  }
  const start = globals.length;
  const set: Variable[] = [];
  if (isSet && written.layout.set === UNSET) context.parameterBlocks.push(set);
  let { binding } = written.layout;
  // The parts take the bindings from that of the whole on.
  const nextSlot = (own: Qualifier): Qualifier =>
    withLayout(own, { set: written.layout.set, binding: binding === UNSET ? UNSET : binding++ });
  const declareLeaf = (leaf: Declaration): Expression =>
    symbolValue(position, declareUniform(context, leaf)) ?? errorValue(position);
  // In Slang's layout, each resource of an array of structs is an array itself.
  const arrays = new Map<string, Expression>();
  const elementOfArray = (part: Declaration, { length, index }: Element): Expression => {
    const path = part.name.replace(`[${index}]`, "");
    const array = arrays.get(path) ?? declareLeaf({ ...part, name: path, type: arrayType(part.type, length) });
    arrays.set(path, array);
    return element(position, array, index);
  };

  const split = (part: Declaration, data: Expression | undefined, within: readonly Element[]): Parts => {
    const { type: own } = part;
    if (!isBound(context, part)) return data ?? [];
    if (part.role !== undefined || own.basic !== Basic.Struct) {
      const isSingle =
        own.kind !== TypeKind.Array &&
        (part.role === undefined || !holdsResource(context, own)) &&
        part.role !== "parameter-block";
      if (context.options.hasSlangLayout && within.length === 1 && isSingle) return elementOfArray(part, within[0]);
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
      return splitElements(context, position, length, (i) =>
        split({ ...whole, type, name: `${whole.name}[${i}]` }, data && element(position, data, i), [
          ...within,
          { length, index: i },
        ]),
      );
    }
    return selectableMembers(whole.type).map((each) => {
      const index = data ? selectableMembers(data.type).findIndex((other) => other.name === each.name) : -1;
      const part = { ...(context.members.get(each) ?? whole), name: `${whole.name}.${each.name}` };
      return split(part, data && index >= 0 ? field(position, data, index) : undefined, within);
    });
  };
  const dataType = withoutResources(context, type);
  const inBuffer = role && dataType ? { role: "constant-buffer" as const, qualifier: nextSlot(written) } : {};
  const data = dataType && declareLeaf({ ...declaration, type: dataType, ...inBuffer });
  const parts = type.basic === Basic.Struct ? splitParts({ ...declaration, role: undefined }, data, []) : undefined;
  const nested = context.parameterBlocks.flat();
  if (isSet) set.push(...globals.slice(start).filter((each) => !nested.includes(each)));
  if (parts === undefined)
    return context.diagnostics.fatal(position, "bad-type", `the content of '${name}' must be a struct`);
  const whole = variable(name, type, qualifier(Storage.Uniform), precision, position);
  context.flattened.set(whole, { parts, vertex: undefined });
  return { kind: "variable", variable: whole };
}

/** Whether any of it takes a binding of its own. */
export function isBound(context: Context, { type, role }: Pick<Declaration, "type" | "role">): boolean {
  const hasBlock = (part: Type): boolean =>
    selectableMembers(part).some((each) => context.members.get(each)?.role !== undefined);
  return role !== undefined || holdsResource(context, type) || contains(type, hasBlock);
}

/** Undefined if nothing is left. */
function withoutResources(context: Context, type: Type): Type | undefined {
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

/** The linker gives each block a set. */
export function finishParameterBlocks({ parameterBlocks, textureModes }: Context): void {
  for (const [parameterBlock, block] of parameterBlocks.entries()) {
    const variants = block.flatMap((each) => [
      each,
      ...(textureModes.get(each) ?? []).filter((mode) => mode !== undefined),
    ]);
    for (const each of variants) each.origin = { ...each.origin, parameterBlock };
  }
}
