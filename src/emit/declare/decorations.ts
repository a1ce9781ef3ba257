// The decorations that variables, parameters and members have in common.

import { type BuiltInName, builtInVariables } from "../../intrinsics/variables.ts";
import type { Id } from "../../spirv/builder/words.ts";
import { Capability, Decoration } from "../../spirv/generated/enums.ts";
import { UNSET } from "../../types/layout.ts";
import { Flag, Memory, type Qualifier } from "../../types/qualifier.ts";
import type { Emitter } from "../emitter.ts";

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

export function decorateInterpolation(e: Emitter, decorate: Decorate, { flags }: Qualifier): void {
  if (flags === Flag.None) return;
  for (const [flag, decoration] of flagDecorations) if (flags & flag) decorate(decoration);
  if (flags & Flag.Sample) e.builder.require(Capability.SampleRateShading);
}

const memoryDecorations: readonly (readonly [Memory, Decoration])[] = [
  [Memory.Coherent | Memory.Volatile, Decoration.Coherent],
  [Memory.Volatile, Decoration.Volatile],
  [Memory.Restrict, Decoration.Restrict],
  [Memory.ReadOnly, Decoration.NonWritable],
  [Memory.WriteOnly, Decoration.NonReadable],
];

export function decorateMemory(decorate: Decorate, memory: Memory): void {
  if (memory === Memory.None) return;
  for (const [anyOf, decoration] of memoryDecorations) if (memory & anyOf) decorate(decoration);
}

export function decorateBuiltIn(decorate: Decorate, name: BuiltInName): void {
  const { spirv } = builtInVariables[name];
  if (spirv !== undefined) decorate(Decoration.BuiltIn, spirv);
}

export function requireBuiltIn(e: Emitter, name: BuiltInName): void {
  const { needs } = builtInVariables[name];
  e.require(typeof needs === "function" ? needs(e.module.stage, e.version) : needs);
}
