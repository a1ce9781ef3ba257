// The methods of HLSL's textures and buffers, as an editor shows them. The compiler's own tables name no parameters.

import { Dimension, SamplerFlag, SamplerForm, type SamplerType } from "../../core/types/sampler.ts";
import type { BufferTraits } from "../../front/hlsl/check/buffers.ts";
import { callable, type Entity } from "./entity.ts";

const GATHERS = ["", "Red", "Green", "Blue", "Alpha"].map((channel) => `Gather${channel} sampler location offset`);
const SAMPLING = [
  "Sample sampler location offset clamp",
  "SampleBias sampler location bias offset clamp",
  "SampleLevel sampler location level offset",
  "SampleGrad sampler location ddx ddy offset clamp",
  "SampleCmp sampler location reference offset clamp",
  "SampleCmpLevel sampler location reference level offset",
  "SampleCmpLevelZero sampler location reference offset",
  "GatherCmp sampler location reference offset",
  "CalculateLevelOfDetail sampler location",
  "CalculateLevelOfDetailUnclamped sampler location",
];
const ATOMICS = ["Add", "And", "Or", "Xor", "Min", "Max", "Exchange"];
const WIDTHS = ["", "2", "3", "4"];

export function textureMethods({ form, dimension, flags }: SamplerType): Entity[] {
  if (form === SamplerForm.Sampler) return [];
  if (form === SamplerForm.Subpass) return methods(["SubpassLoad"]);
  if (flags & SamplerFlag.Multisample)
    return methods(["Load location sample", "GetDimensions …", "GetSamplePosition sample"]);
  const canSample = form !== SamplerForm.Image && dimension !== Dimension.Buffer;
  const rows = ["Load location", "GetDimensions …", ...(canSample ? [...SAMPLING, ...GATHERS] : [])];
  return methods(form === SamplerForm.Combined ? rows.map((row) => row.replace(" sampler", "")) : rows);
}

export function bufferMethods({ buffer, isWritable }: BufferTraits): Entity[] {
  if (buffer === "bytes") {
    const writing = [
      ...WIDTHS.map((width) => `Store${width} address value`),
      ...ATOMICS.map((name) => `Interlocked${name} address value original`),
      "InterlockedCompareExchange address expected value original",
    ];
    const reading = ["GetDimensions bytes", ...WIDTHS.map((width) => `Load${width} address`)];
    return methods(isWritable ? [...reading, ...writing] : reading);
  }
  const counting = isWritable ? ["IncrementCounter", "DecrementCounter"] : [];
  const own = { structured: ["Load index", ...counting], append: ["Append value"], consume: ["Consume"] };
  return methods(["GetDimensions count stride", ...own[buffer]]);
}

/** A row is a name and its parameters. */
function methods(rows: readonly string[]): Entity[] {
  return rows.map((row) => {
    const [name, ...parameters] = row.split(" ");
    return { name, kind: "function", describe: () => callable(name, parameters) };
  });
}
