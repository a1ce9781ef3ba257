// The decorations that variables, parameters and members have in common.

import { type BuiltInName, builtInVariables } from "../../../core/types/built-ins.ts";
import { type Layout, NO_LAYOUT, UNSET } from "../../../core/types/layout.ts";
import { Flag, Memory, type Qualifier } from "../../../core/types/qualifier.ts";
import type { Id } from "../../../spirv/builder/words.ts";
import { Capability, Decoration } from "../../../spirv/generated/enums.ts";
import type { Needs } from "../../../spirv/needs.ts";
import type { Emitter } from "../state/emitter.ts";

/** Decorates one id, or one member. */
export type Decorate = (decoration: Decoration, literal?: number) => void;

export function decorator({ builder }: Emitter, id: Id): Decorate {
  return (decoration, literal) => builder.annotations.decorate(id, decoration, literal);
}

/** Does nothing for a number that was not given. */
export function decorateGiven(decorate: Decorate, decoration: Decoration, literal: number): void {
  if (literal !== UNSET) decorate(decoration, literal);
}

const flagDecorations: readonly (readonly [Flag, Decoration])[] = [
  [Flag.Flat, Decoration.Flat],
  [Flag.NoPerspective, Decoration.NoPerspective],
  [Flag.Centroid, Decoration.Centroid],
  [Flag.Patch, Decoration.Patch],
  [Flag.Sample, Decoration.Sample],
];

const extensionDecorations: readonly (readonly [Flag, Decoration, Needs?])[] = [
  [Flag.ExplicitInterpolation, Decoration.ExplicitInterpAMD, { extension: "SPV_AMD_shader_explicit_vertex_parameter" }],
  [
    Flag.PerVertexEXT,
    Decoration.PerVertexKHR,
    { capabilities: [Capability.FragmentBarycentricKHR], extension: "SPV_KHR_fragment_shader_barycentric" },
  ],
  [
    Flag.PerVertexNV,
    Decoration.PerVertexKHR,
    { capabilities: [Capability.FragmentBarycentricKHR], extension: "SPV_NV_fragment_shader_barycentric" },
  ],
  [Flag.PerPrimitive, Decoration.PerPrimitiveEXT],
  [Flag.PerView, Decoration.PerViewNV],
  [Flag.PerTask, Decoration.PerTaskNV],
];

export function meshNeeds({ module }: Emitter): Needs {
  return module.extensions.has("GL_NV_mesh_shader")
    ? { capabilities: [Capability.MeshShadingNV], extension: "SPV_NV_mesh_shader" }
    : { capabilities: [Capability.MeshShadingEXT], extension: "SPV_EXT_mesh_shader" };
}

export function decorateInterpolation(e: Emitter, decorate: Decorate, { flags }: Qualifier): void {
  if (flags === Flag.None) return;
  for (const [flag, decoration] of flagDecorations) if (flags & flag) decorate(decoration);
  if (flags & Flag.Sample) e.builder.require(Capability.SampleRateShading);
  for (const [flag, decoration, needs] of extensionDecorations) {
    if (!(flags & flag)) continue;
    decorate(decoration);
    e.require(needs ?? meshNeeds(e));
  }
}

const memoryDecorations: readonly (readonly [Memory, Decoration])[] = [
  [Memory.Coherent | Memory.Volatile, Decoration.Coherent],
  [Memory.Volatile, Decoration.Volatile],
  [Memory.Restrict, Decoration.Restrict],
  [Memory.ReadOnly, Decoration.NonWritable],
  [Memory.WriteOnly, Decoration.NonReadable],
];

export function decorateMemory(e: Emitter, decorate: Decorate, memory: Memory): void {
  if (memory === Memory.None) return;
  const said = e.usesVulkanModel ? memory & ~(Memory.Coherent | Memory.Volatile) : memory;
  for (const [anyOf, decoration] of memoryDecorations) if (said & anyOf) decorate(decoration);
}

const vendorDecorations: readonly (readonly [keyof Layout, Decoration, Capability, extension: string])[] = [
  ["isPassthrough", Decoration.PassthroughNV, Capability.GeometryShaderPassthroughNV, "geometry_shader_passthrough"],
  [
    "overridesCoverage",
    Decoration.OverrideCoverageNV,
    Capability.SampleMaskOverrideCoverageNV,
    "sample_mask_override_coverage",
  ],
  ["isViewportRelative", Decoration.ViewportRelativeNV, Capability.ShaderViewportMaskNV, "viewport_array2"],
  [
    "secondaryViewOffset",
    Decoration.SecondaryViewportRelativeNV,
    Capability.ShaderStereoViewNV,
    "stereo_view_rendering",
  ],
  ["bank", Decoration.BankNV, Capability.PushConstantBanksNV, "push_constant_bank"],
  ["bankOffset", Decoration.MemberOffsetNV, Capability.PushConstantBanksNV, "push_constant_bank"],
];

/** The layout qualifiers of NVIDIA's extensions. */
export function decorateVendorLayout(e: Emitter, decorate: Decorate, layout: Layout): void {
  const { secondaryViewOffset, bank, bankOffset } = layout;
  const hasNumber = secondaryViewOffset !== UNSET || bank !== UNSET || bankOffset !== UNSET;
  if (!hasNumber && !layout.isPassthrough && !layout.overridesCoverage && !layout.isViewportRelative) return;
  for (const [field, decoration, capability, name] of vendorDecorations) {
    const value = layout[field];
    if (value === NO_LAYOUT[field]) continue;
    decorate(decoration, typeof value === "number" ? value : undefined);
    e.require({ capabilities: [capability], extension: `SPV_NV_${name}` });
  }
}

export function decorateBuiltIn(decorate: Decorate, name: BuiltInName): void {
  const spirv = builtInVariables[name]?.spirv;
  if (spirv !== undefined) decorate(Decoration.BuiltIn, spirv);
}

export function requireBuiltIn(e: Emitter, name: BuiltInName): void {
  const needs = builtInVariables[name]?.needs;
  e.require(typeof needs === "function" ? needs(e.module.stage, e.version) : needs);
}
