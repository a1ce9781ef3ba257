// Pipeline stages, and sets of them.

export enum Stage {
  Vertex,
  TessControl,
  TessEvaluation,
  Geometry,
  Fragment,
  Compute,
  RayGeneration,
  Intersection,
  AnyHit,
  ClosestHit,
  Miss,
  Callable,
  Task,
  Mesh,
}

/** A set of stages, one bit for each. */
export enum Stages {
  Vertex = 1 << Stage.Vertex,
  TessControl = 1 << Stage.TessControl,
  TessEvaluation = 1 << Stage.TessEvaluation,
  Geometry = 1 << Stage.Geometry,
  Fragment = 1 << Stage.Fragment,
  Compute = 1 << Stage.Compute,
  RayGeneration = 1 << Stage.RayGeneration,
  Intersection = 1 << Stage.Intersection,
  AnyHit = 1 << Stage.AnyHit,
  ClosestHit = 1 << Stage.ClosestHit,
  Miss = 1 << Stage.Miss,
  Callable = 1 << Stage.Callable,
  Task = 1 << Stage.Task,
  Mesh = 1 << Stage.Mesh,
  Tessellation = TessControl | TessEvaluation,
  Workgroup = Compute | Task | Mesh,
  RayTracing = RayGeneration | Intersection | AnyHit | ClosestHit | Miss | Callable,
  All = Vertex | Tessellation | Geometry | Fragment | Workgroup | RayTracing,
}

export function isAmong(stage: Stage, stages: Stages): boolean {
  return (stages & (1 << stage)) !== 0;
}

interface StageNames {
  /** As messages name it. */
  readonly prose: string;
  /** The usual file suffix. */
  readonly suffix: string;
}

/** Indexed by `Stage`. */
export const stageNames: readonly StageNames[] = [
  { prose: "vertex", suffix: "vert" },
  { prose: "tessellation control", suffix: "tesc" },
  { prose: "tessellation evaluation", suffix: "tese" },
  { prose: "geometry", suffix: "geom" },
  { prose: "fragment", suffix: "frag" },
  { prose: "compute", suffix: "comp" },
  { prose: "ray-generation", suffix: "rgen" },
  { prose: "intersection", suffix: "rint" },
  { prose: "any-hit", suffix: "rahit" },
  { prose: "closest-hit", suffix: "rchit" },
  { prose: "miss", suffix: "rmiss" },
  { prose: "callable", suffix: "rcall" },
  { prose: "task", suffix: "task" },
  { prose: "mesh", suffix: "mesh" },
];
