// What a host binds, under the names that generated code has for it.

import { roundUp } from "../../../core/types/packing.ts";
import { UNSIZED } from "../../../core/types/type.ts";
import {
  byteSize,
  inBytes,
  isDescriptor,
  type ProgramLayout,
  type ScopeLayout,
  type Slot,
  slotOf,
  type TypeLayout,
  type VariableLayout,
} from "../../layout/model.ts";
import { resourcesOf } from "../../layout/resources.ts";
import { distinctNames } from "./script.ts";

export interface Bound {
  /** Its path, as in `material.albedo`. Loose uniforms are `$globals`, or `$` and the name of their entry point. */
  readonly name: string;
  readonly slot: Slot;
  readonly count: number;
  /** The bytes of a buffer. */
  readonly content: TypeLayout | undefined;
}

export function boundIn(program: ProgramLayout): Bound[] {
  const distinct = distinctNames();
  const scopes = [
    { name: "$globals", scope: program },
    ...program.entryPoints.map((scope) => ({ name: `$${scope.name}`, scope })),
  ];
  return scopes.flatMap(({ name, scope }) => [
    ...(scope.buffer ? [{ name: distinct(name), slot: scope.buffer, count: 1, content: looseUniforms(scope) }] : []),
    ...resourcesOf([scope]).map(({ path, slot, count, type }) => {
      const isSamplerHalf = slot.kind === "samplerState" && type.shape.kind === "resource";
      const content = contentOf(type);
      const own = distinct(isSamplerHalf ? `${path}.sampler` : path);
      return { name: own, slot, count, content: content && byteSize(content) > 0 ? content : undefined };
    }),
  ]);
}

/** A block that ends in an array without a length has the size of what stands before that, and the array's stride. */
export function measure(content: TypeLayout): { size: number; stride: number | undefined } {
  if (Number.isFinite(byteSize(content)))
    return { size: roundUp(byteSize(content), content.alignment), stride: undefined };
  const last = content.fields?.at(-1);
  return { size: last ? offsetOf(last) : 0, stride: (last?.type ?? content).stride };
}

function contentOf({ shape, content, element }: TypeLayout): TypeLayout | undefined {
  if (shape.kind !== "resource" || element === undefined) return content?.type ?? element;
  const { alignment } = element;
  const extent = { size: Number.POSITIVE_INFINITY, alignment, stride: roundUp(byteSize(element), alignment) };
  return { ...inBytes({ kind: "array", count: UNSIZED, element: element.shape }, extent), element };
}

function looseUniforms({ parameters, buffer }: ScopeLayout): TypeLayout {
  const fields = parameters.filter((each) => slotOf(each, "uniform") !== undefined);
  const size = fields.reduce((end, each) => Math.max(end, offsetOf(each) + byteSize(each.type)), 0);
  const alignment = buffer !== undefined && isDescriptor(buffer.kind) ? 16 : 4;
  return { ...inBytes({ kind: "struct", name: "", fields: [] }, { size, alignment, stride: 0 }), fields };
}

function offsetOf(field: VariableLayout): number {
  return slotOf(field, "uniform")?.index ?? 0;
}
