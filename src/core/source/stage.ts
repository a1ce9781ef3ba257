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

/** A set of stages, with the bit `1 << stage` for each. */
export enum Stages {
  None = 0,
  Vertex = 1 << 0,
  TessControl = 1 << 1,
  TessEvaluation = 1 << 2,
  Geometry = 1 << 3,
  Fragment = 1 << 4,
  Compute = 1 << 5,
  RayGeneration = 1 << 6,
  Intersection = 1 << 7,
  AnyHit = 1 << 8,
  ClosestHit = 1 << 9,
  Miss = 1 << 10,
  Callable = 1 << 11,
  Task = 1 << 12,
  Mesh = 1 << 13,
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
