// Finds an intrinsic by name. A family is built when a search first reaches it, so the commonest come first.

import { bitIntrinsics } from "./bits.ts";
import { cooperativeIntrinsics } from "./cooperative.ts";
import { extensionIntrinsics } from "./extensions.ts";
import { hitObjectIntrinsics } from "./hit-objects.ts";
import { hlslIntrinsics } from "./hlsl.ts";
import type { Intrinsic } from "./intrinsic.ts";
import { mathIntrinsics } from "./math.ts";
import { memoryIntrinsics } from "./memory.ts";
import { rayIntrinsics } from "./rays.ts";
import { stageIntrinsics } from "./stages.ts";
import { invocationIntrinsics, subgroupIntrinsics } from "./subgroups.ts";
import { extendedTextureIntrinsics, textureIntrinsics } from "./textures.ts";
import { vectorIntrinsics } from "./vectors.ts";

const unbuilt = [
  mathIntrinsics,
  vectorIntrinsics,
  textureIntrinsics,
  stageIntrinsics,
  bitIntrinsics,
  memoryIntrinsics,
  subgroupIntrinsics,
  extendedTextureIntrinsics,
  invocationIntrinsics,
  hlslIntrinsics,
  rayIntrinsics,
  extensionIntrinsics,
  cooperativeIntrinsics,
  hitObjectIntrinsics,
];
const built = new Map<string, Intrinsic>();

/** Always the same object for one name. Throws for a name that is not in the table. */
export function intrinsicNamed(name: string): Intrinsic {
  for (;;) {
    const intrinsic = built.get(name);
    if (intrinsic !== undefined) return intrinsic;
    const family = unbuilt.shift();
    if (family === undefined) throw new Error(`there is no intrinsic '${name}'`);
    for (const [key, { label = key, lowering, fold }] of Object.entries(family())) {
      built.set(key, { name: key, label, lowering, fold });
    }
  }
}
