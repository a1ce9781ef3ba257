// What every instruction on a texture or an image needs: its image, and its optional operands.

import { SpirvVersion } from "../../source/target.ts";
import { type Id, NO_WORDS } from "../../spirv/builder/words.ts";
import { ImageOperands, Op } from "../../spirv/generated/enums.ts";
import type { IntrinsicNode } from "../../tree/nodes.ts";
import { Basic } from "../../types/basic.ts";
import type { SamplerType } from "../../types/sampler.ts";
import { TypeKind } from "../../types/type.ts";
import type { Emitter } from "../emitter.ts";
import { noInstruction } from "./rule.ts";

/** The type of the first argument. */
export function samplerOf(e: Emitter, node: IntrinsicNode): SamplerType {
  const { type } = node.args[0];
  return type.kind === TypeKind.Sampler ? type : noInstruction(e, node);
}

/** The image without its sampler, if it has one. */
export function bareImage(e: Emitter, image: Id): Id {
  const type = e.typeOf(image);
  return type.op === Op.TypeSampledImage ? e.code.imageValue(Op.Image, type.element, [image]) : image;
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

  has(anyOf: ImageOperands): boolean {
    return (this.mask & anyOf) !== 0;
  }

  /** The mask, unless it is empty. */
  get literals(): readonly number[] {
    return this.mask === ImageOperands.None ? NO_WORDS : [this.mask];
  }

  /** In the order of their bits. */
  get ids(): readonly Id[] {
    return this.given.sort((a, b) => a[0] - b[0]).flatMap((entry) => entry[1]);
  }
}
