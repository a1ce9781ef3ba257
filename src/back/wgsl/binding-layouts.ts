// What a host must say of each resource, and ask of the device, to make a pipeline.

import type { Access, SampleType, ViewDimension, WgslBinding, WgslBindingLayout } from "./result.ts";
import type { WgslWriter } from "./writer.ts";

const SAMPLE_TYPES: Readonly<Record<string, SampleType>> = { f32: "unfilterable-float", i32: "sint", u32: "uint" };
const ACCESSES: Readonly<Record<string, Access>> = { read: "read-only", write: "write-only", read_write: "read-write" };

/** A texture that is only fetched from is unfilterable, and so takes every format of floats. */
export function bindingLayoutOf(kind: WgslBinding["kind"], type: string, isFiltered: boolean): WgslBindingLayout {
  if (kind === "sampler") {
    return { sampler: { type: type === "sampler" ? (isFiltered ? "filtering" : "non-filtering") : "comparison" } };
  }
  if (kind !== "texture" && kind !== "storage-texture") return { buffer: { type: kind } };
  const [, shape = "", first, access] = /((?:\dd|cube)(?:_array)?)(?:<(\w+)(?:, (\w+))?>)?$/.exec(type) ?? [];
  const viewDimension = shape.replace("_", "-") as ViewDimension;
  if (kind === "storage-texture") return { storageTexture: { access: ACCESSES[access], format: first, viewDimension } };
  const sampleType = first === "f32" && isFiltered ? "float" : (SAMPLE_TYPES[first] ?? "depth");
  return { texture: { sampleType, viewDimension, multisampled: type.includes("multisampled") } };
}

// WebGPU, "Texture Format Capabilities".
const STORED_EVERYWHERE = /^(?:r(?:g|gba)?32|rgba8|rgba16(?:float|[us]int))/;
const READ_AND_WRITTEN_EVERYWHERE = /^r32/;
const READ_AND_WRITTEN_IN_TIER_2 = /^r(?:gba)?(?:8(?:unorm|[us]int)|(?:16|32)(?:float|[us]int))$/;

export function requireFormat(
  w: WgslWriter,
  variable: string,
  { access, format }: { access: Access; format: string },
): void {
  if (!STORED_EVERYWHERE.test(format)) w.features.add("texture-formats-tier1");
  if (access !== "read-write" || READ_AND_WRITTEN_EVERYWHERE.test(format)) return;
  if (READ_AND_WRITTEN_IN_TIER_2.test(format)) w.features.add("texture-formats-tier2");
  else w.warn(`no device can both read and write '${variable}', whose format is ${format}`, "use one or four channels");
}
