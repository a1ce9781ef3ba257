// The intrinsics of the shared tree that WGSL is lowered to.

import { bitIntrinsics } from "../../../core/intrinsics/bits.ts";
import { hlslIntrinsics } from "../../../core/intrinsics/hlsl.ts";
import { mathIntrinsics } from "../../../core/intrinsics/math.ts";
import { memoryIntrinsics } from "../../../core/intrinsics/memory.ts";
import { stageIntrinsics } from "../../../core/intrinsics/stages.ts";
import { subgroupIntrinsics } from "../../../core/intrinsics/subgroups.ts";
import { IntrinsicTable } from "../../../core/intrinsics/table.ts";
import { depthIntrinsics, textureIntrinsics } from "../../../core/intrinsics/textures.ts";
import { vectorIntrinsics } from "../../../core/intrinsics/vectors.ts";

export const INTRINSICS = new IntrinsicTable([
  mathIntrinsics,
  vectorIntrinsics,
  textureIntrinsics,
  stageIntrinsics,
  bitIntrinsics,
  memoryIntrinsics,
  hlslIntrinsics,
  depthIntrinsics,
  subgroupIntrinsics,
]);
