// The decorations that a node passes on to the results computed for it.

import { SpirvVersion } from "../../../core/source/target.ts";
import { type Expression, NodeKind } from "../../../core/tree/nodes.ts";
import { Precision } from "../../../core/types/qualifier.ts";
import type { Id } from "../../../spirv/builder/words.ts";
import { Capability, Decoration } from "../../../spirv/generated/enums.ts";
import type { Emitter } from "./emitter.ts";

export enum Marks {
  None = 0,
  Relaxed = 1 << 0,
  // These have the bits that they have in `Flag`, so that a mask takes them from a qualifier.
  Precise = 1 << 1,
  NonUniform = 1 << 9,
}

export function precisionMarks(precision: Precision): Marks {
  return precision === Precision.Low || precision === Precision.Medium ? Marks.Relaxed : Marks.None;
}

/** For the instructions that carry out a node's operation. */
export function marksOf(node: Expression): Marks {
  const precision = (node.kind === NodeKind.Intrinsic && node.operationPrecision) || node.precision;
  return precisionMarks(precision) | (node.qualifier.flags & (Marks.Precise | Marks.NonUniform));
}

/** For the instructions that only fetch a node's value. */
export function valueMarks({ precision, qualifier }: Expression): Marks {
  const isRelaxed = precision === Precision.Low || precision === Precision.Medium;
  return (qualifier.flags & Marks.NonUniform) | (isRelaxed ? Marks.Relaxed : Marks.None);
}

export function uniformityMarks({ qualifier }: Expression): Marks {
  return qualifier.flags & Marks.NonUniform;
}

/** Returns the id. */
export function mark(e: Emitter, id: Id, marks: Marks): Id {
  if (marks === Marks.None) return id;
  const { annotations } = e.builder;
  if (marks & Marks.Relaxed) annotations.decorate(id, Decoration.RelaxedPrecision);
  if (marks & Marks.Precise) annotations.decorate(id, Decoration.NoContraction);
  if (marks & Marks.NonUniform) {
    requireDescriptorIndexing(e, Capability.ShaderNonUniform);
    // With descriptor heaps, every access is taken to be non-uniform.
    if (!e.module.extensions.has("GL_EXT_descriptor_heap")) annotations.decorate(id, Decoration.NonUniform);
  }
  return id;
}

/** For a result that is only moved, sampled or converted, where there is no arithmetic to contract. */
export function markPrecision(e: Emitter, id: Id, marks: Marks): Id {
  return marks & Marks.Relaxed ? mark(e, id, Marks.Relaxed) : id;
}

export function requireDescriptorIndexing({ builder }: Emitter, capability: Capability): void {
  builder.requireExtension("SPV_EXT_descriptor_indexing", SpirvVersion.V1_5);
  builder.require(capability);
}
