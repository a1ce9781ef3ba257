// Finds an intrinsic by name.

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
import { IntrinsicTable } from "./table.ts";
import { extendedTextureIntrinsics, textureIntrinsics } from "./textures.ts";
import { vectorIntrinsics } from "./vectors.ts";

const TABLE = new IntrinsicTable([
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
]);

/** Always the same object for one name. Throws for a name that is not in the table. */
export function intrinsicNamed(name: string): Intrinsic {
  return TABLE.named(name);
}
