// Warning of resources that the source has put in one place.

import { addTo } from "../../core/lists.ts";
import type { Diagnostics } from "../../core/source/diagnostics.ts";
import { NOWHERE } from "../../core/source/sources.ts";
import type { Shape } from "../../core/tree/interface.ts";
import { isDescriptor } from "./model.ts";
import type { Resource } from "./resources.ts";
import type { Claim } from "./slots.ts";

/** A texture and a sampler may share a descriptor, which then holds both. */
export function warnOfOverlaps(all: readonly Resource[], hasDescriptorSets: boolean, diagnostics: Diagnostics): void {
  const series = new Map<string, Resource[]>();
  for (const resource of all.filter(({ slot }) => isDescriptor(slot.kind))) {
    const { kind, space } = resource.slot;
    addTo(series, `${hasDescriptorSets ? "" : kind} ${space}`, resource);
  }
  const endOf = ({ slot, count }: Resource): number =>
    slot.index + (hasDescriptorSets ? 1 : count || Number.POSITIVE_INFINITY);
  for (const resources of series.values()) {
    let furthest: Resource | undefined;
    for (const each of resources.sort((a, b) => a.slot.index - b.slot.index)) {
      if (furthest !== undefined && each.slot.index < endOf(furthest) && !areCombined(furthest, each)) {
        const place = hasDescriptorSets ? "a binding" : "a register";
        const position = each.root.declared.position ?? NOWHERE;
        diagnostics.warn(position, "layout-conflict", `'${each.path}' and '${furthest.path}' share ${place}`);
      }
      if (furthest === undefined || endOf(each) > endOf(furthest)) furthest = each;
    }
  }
}

function areCombined(...pair: Resource[]): boolean {
  const roles = pair.map(({ type }) => roleOf(type.shape));
  return roles.includes("sampler") && roles.includes("texture");
}

export function roleOf(shape: Shape): Claim["role"] {
  if (shape.kind === "samplerState") return "sampler";
  return shape.kind === "resource" && shape.access === "read" && /^texture[123C]/.test(shape.base)
    ? "texture"
    : "other";
}
