// The built-in inputs and outputs of the stages: what `@builtin(...)` may name.

import { Stages } from "../../../core/source/stage.ts";
import type { Extension } from "../model/enumerants.ts";

export interface BuiltInValue {
  /** As `typeName` spells it. `N` is any count up to 8. */
  readonly type: string;
  /** The stages that it is an input of, and an output of. */
  readonly inputOf: Stages;
  readonly outputOf: Stages;
  readonly extension: Extension | undefined;
}

function row(type: string, inputOf: Stages, outputOf = Stages.None, extension?: Extension): BuiltInValue {
  return { type, inputOf, outputOf, extension };
}

const OF_SUBGROUP = row("u32", Stages.Compute | Stages.Fragment, Stages.None, "subgroups");
const OF_SUBGROUPS = row("u32", Stages.Compute, Stages.None, "subgroups");

export const BUILT_IN_VALUES: ReadonlyMap<string, BuiltInValue> = new Map([
  ["vertex_index", row("u32", Stages.Vertex)],
  ["instance_index", row("u32", Stages.Vertex)],
  ["position", row("vec4<f32>", Stages.Fragment, Stages.Vertex)],
  ["clip_distances", row("array<f32, N>", Stages.None, Stages.Vertex, "clip_distances")],
  ["front_facing", row("bool", Stages.Fragment)],
  ["frag_depth", row("f32", Stages.None, Stages.Fragment)],
  ["primitive_index", row("u32", Stages.Fragment, Stages.None, "primitive_index")],
  ["sample_index", row("u32", Stages.Fragment)],
  ["sample_mask", row("u32", Stages.Fragment, Stages.Fragment)],
  ["local_invocation_id", row("vec3<u32>", Stages.Compute)],
  ["local_invocation_index", row("u32", Stages.Compute)],
  ["global_invocation_id", row("vec3<u32>", Stages.Compute)],
  ["global_invocation_index", row("u32", Stages.Compute)],
  ["workgroup_id", row("vec3<u32>", Stages.Compute)],
  ["workgroup_index", row("u32", Stages.Compute)],
  ["num_workgroups", row("vec3<u32>", Stages.Compute)],
  ["subgroup_invocation_id", OF_SUBGROUP],
  ["subgroup_size", OF_SUBGROUP],
  ["subgroup_id", OF_SUBGROUPS],
  ["num_subgroups", OF_SUBGROUPS],
]);
