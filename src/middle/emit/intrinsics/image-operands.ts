// What every instruction on a texture or an image needs: its image, and its optional operands.

import { SpirvVersion } from "../../../core/source/target.ts";
import type { Expression, IntrinsicNode } from "../../../core/tree/nodes.ts";
import { Basic } from "../../../core/types/basic.ts";
import { Memory } from "../../../core/types/qualifier.ts";
import type { SamplerType } from "../../../core/types/sampler.ts";
import { TypeKind } from "../../../core/types/type.ts";
import { type Id, NO_WORDS } from "../../../spirv/builder/words.ts";
import { ImageOperands, Op } from "../../../spirv/generated/enums.ts";
import { accessedMemory, coherenceScope } from "../code/memory-access.ts";
import type { Emitter } from "../state/emitter.ts";
import { mark, uniformityMarks } from "../state/marks.ts";
import { noInstruction } from "./rule.ts";

/** The type of the first argument. */
export function samplerOf(e: Emitter, node: IntrinsicNode): SamplerType {
  const { type } = node.args[0];
  return type.kind === TypeKind.Sampler ? type : noInstruction(e, node);
}

/** The image without its sampler, if it has one. */
export function bareImage(e: Emitter, image: Id, { args }: IntrinsicNode): Id {
  const type = e.typeOf(image);
  return type.op === Op.TypeSampledImage
    ? mark(e, e.code.imageValue(Op.Image, type.element, [image]), uniformityMarks(args[0]))
    : image;
}

export class OptionalOperands {
  private mask = ImageOperands.None;
  private readonly given: (readonly [ImageOperands, readonly Id[]])[] = [];

  /** From SPIR-V 1.4 on, an access says how integer texels are extended. */
  constructor({ version }: Emitter, { sampled }: SamplerType) {
    if (version < SpirvVersion.V1_4) return;
    if (sampled === Basic.Int) this.mask = ImageOperands.SignExtend;
    if (sampled === Basic.Uint) this.mask = ImageOperands.ZeroExtend;
  }

  /** In any order. */
  add(operand: ImageOperands, ...ids: Id[]): void {
    this.mask |= operand;
    this.given.push([operand, ids]);
  }

  /** What the memory qualifiers of the image say. `publish` is the operand that a coherent read or write has. */
  addMemory(e: Emitter, { qualifier }: Expression, publish: ImageOperands): void {
    const memory = accessedMemory(e, qualifier);
    const scope = coherenceScope(e, memory);
    if (scope !== undefined) this.add(publish, e.constants.uint(scope));
    if (scope !== undefined || memory & Memory.NonPrivate) this.add(ImageOperands.NonPrivateTexel);
    if (memory & Memory.Volatile) this.add(ImageOperands.VolatileTexel);
    if (memory & Memory.Nontemporal && e.version >= SpirvVersion.V1_6) this.add(ImageOperands.Nontemporal);
  }

  has(anyOf: ImageOperands): boolean {
    return (this.mask & anyOf) !== 0;
  }

  /** The mask, unless it is empty. */
  get literals(): readonly number[] {
    return this.mask === ImageOperands.None ? NO_WORDS : [this.mask];
  }

  /** In the order of their bits. */
  get ids(): readonly Id[] {
    const all: Id[] = [];
    for (const [, ids] of this.given.sort((a, b) => a[0] - b[0])) all.push(...ids);
    return all;
  }
}
