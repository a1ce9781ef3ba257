// What `[shader("...")]` and `__stage_switch` call the stages.

import { Stage } from "../../../core/source/stage.ts";

export const STAGE_WORDS: ReadonlyMap<string, Stage> = new Map([
  ["vertex", Stage.Vertex],
  ["hull", Stage.TessControl],
  ["domain", Stage.TessEvaluation],
  ["geometry", Stage.Geometry],
  ["pixel", Stage.Fragment],
  ["fragment", Stage.Fragment],
  ["compute", Stage.Compute],
  ["raygeneration", Stage.RayGeneration],
  ["intersection", Stage.Intersection],
  ["anyhit", Stage.AnyHit],
  ["closesthit", Stage.ClosestHit],
  ["miss", Stage.Miss],
  ["callable", Stage.Callable],
  ["amplification", Stage.Task],
  ["task", Stage.Task],
  ["mesh", Stage.Mesh],
]);
