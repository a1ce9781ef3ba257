// Inputs and outputs. Each is a private variable, which a small entry point fills before the shader's own code and
// reads after it. Matrices, arrays and structs cross the boundary as one field for each location.

import { decorationValue, isDecorated, nameOf } from "../../middle/ir/annotations.ts";
import { type Instruction, type Type, WHOLE } from "../../middle/ir/module.ts";
import { pointeeOf, scalarOf, storageOf, widthOf } from "../../middle/ir/types.ts";
import { BuiltIn, Decoration, ExecutionModel, Op, StorageClass } from "../../spirv/generated/enums.ts";
import { numbersOf } from "../structure/constants.ts";
import { builtInSubject, type Located, locationsOf, type Qualifiers } from "../structure/locations.ts";
import { type Place, partOf, place } from "../structure/places.ts";
import { print } from "../structure/print.ts";
import { NOTHING, named } from "../structure/tree.ts";
import { vectorName } from "./types.ts";
import { isGroupId } from "./uniformity.ts";
import { declarePrivate } from "./variables.ts";
import type { WgslWriter } from "./writer.ts";

/** A field of the entry point's parameter or result. */
export interface Port {
  readonly isOutput: boolean;
  readonly attributes: string;
  /** The field's type, and the place behind it with its own. */
  readonly type: string;
  readonly text: string;
  readonly ownType: string;
  /** It has no variable, and is passed to the functions that read it. */
  readonly isPassed: boolean;
}

/** By direction and stage: a built-in's name and type in WGSL, and the extension that it needs. */
type BuiltIns = Readonly<Partial<Record<BuiltIn, string>>>;

const VERTEX_INPUTS: BuiltIns = {
  [BuiltIn.VertexIndex]: "vertex_index u32",
  [BuiltIn.InstanceIndex]: "instance_index u32",
};
const VERTEX_OUTPUTS: BuiltIns = {
  [BuiltIn.Position]: "position vec4f",
  [BuiltIn.ClipDistance]: "clip_distances array clip_distances",
};
const OTHER_INPUTS: BuiltIns = {
  [BuiltIn.FragCoord]: "position vec4f",
  [BuiltIn.FrontFacing]: "front_facing bool",
  [BuiltIn.SampleId]: "sample_index u32",
  [BuiltIn.SampleMask]: "sample_mask u32",
  [BuiltIn.PrimitiveId]: "primitive_index u32 primitive_index",
  [BuiltIn.LocalInvocationId]: "local_invocation_id vec3u",
  [BuiltIn.LocalInvocationIndex]: "local_invocation_index u32",
  [BuiltIn.GlobalInvocationId]: "global_invocation_id vec3u",
  [BuiltIn.WorkgroupId]: "workgroup_id vec3u",
  [BuiltIn.NumWorkgroups]: "num_workgroups vec3u",
  [BuiltIn.SubgroupSize]: "subgroup_size u32 subgroups",
  [BuiltIn.SubgroupLocalInvocationId]: "subgroup_invocation_id u32 subgroups",
  [BuiltIn.SubgroupId]: "subgroup_id u32 subgroups",
  [BuiltIn.NumSubgroups]: "num_subgroups u32 subgroups",
};
const FRAGMENT_OUTPUTS: BuiltIns = {
  [BuiltIn.FragDepth]: "frag_depth f32",
  [BuiltIn.SampleMask]: "sample_mask u32",
};

export function declarePort(w: WgslWriter, variable: Instruction): Place {
  const type = pointeeOf(variable.type);
  if (isDecorated(variable, Decoration.BuiltIn)) return declareBuiltIn(w, variable, variable, WHOLE);
  if (isDecorated(type, Decoration.BuiltIn, 0)) {
    const members: Place[] = [];
    return place(NOTHING, type, (i) => (members[i as number] ??= declareBuiltIn(w, variable, type, i as number)));
  }
  const declared = declarePrivate(
    w,
    variable,
    nameOf(variable) || nameOf(type)?.toLowerCase() || "varying",
    type,
    variable.args[0],
  );
  const isOutput = storageOf(variable.type) === StorageClass.Output;
  for (const located of locationsOf(w, variable, declared)) addPort(w, located, isOutput);
  return declared;
}

function declareBuiltIn(w: WgslWriter, variable: Instruction, owner: Instruction, member: number): Place {
  const builtIn = decorationValue(owner, Decoration.BuiltIn, member) as BuiltIn;
  const type = member === WHOLE ? pointeeOf(variable.type) : owner.args[member];
  const written = nameOf(owner, member);
  const isOutput = storageOf(variable.type) === StorageClass.Output;
  const isVertex = w.entry.model === ExecutionModel.Vertex;
  if (builtIn === BuiltIn.PointSize) {
    const { op, args } = w.current;
    if (op !== Op.Store || numbersOf(args[1])?.[0] !== 1)
      w.warn("WebGPU's points are one pixel wide, so the point size is ignored");
    return declarePrivate(w, variable, written || "point_size", type);
  }
  if (builtIn === BuiltIn.PointCoord) {
    w.warn("WebGPU's points are one pixel wide, so the point coordinates are always 0.5");
    const name = w.names.claim(written || "point_coord");
    w.globals.push(`var<private> ${name} = vec2f(0.5);\n`);
    return place(named(name), type);
  }
  const table = isVertex ? (isOutput ? VERTEX_OUTPUTS : VERTEX_INPUTS) : isOutput ? FRAGMENT_OUTPUTS : OTHER_INPUTS;
  const row =
    table[builtIn] ?? w.refuse(`WGSL has no counterpart of ${builtInSubject(written, builtIn)} in this stage`);
  const [name, wanted, extension] = row.split(" ");
  if (extension !== undefined) w.enables.add(extension);
  const isPassed = w.survey.hasBarrier && isGroupId(variable);
  const declared = isPassed
    ? place(named(w.names.claim(written || name)), type)
    : declarePrivate(w, variable, written || name, type);
  const held = builtIn === BuiltIn.SampleMask ? partOf(w, declared, 0) : declared;
  const ownType = w.typeName(held.type);
  const width = wanted.startsWith("vec") ? Number(wanted[3]) : 1;
  if (wanted !== "array" && (held.type.op > Op.TypeVector || widthOf(held.type) !== width))
    w.refuse(`in WGSL ${builtInSubject(written, builtIn)} is a ${wanted}`);
  const isInvariant = builtIn === BuiltIn.Position && isDecorated(owner, Decoration.Invariant, member);
  const attributes = `@builtin(${name})${isInvariant ? " @invariant" : ""}`;
  w.ports.push({
    isOutput,
    attributes,
    type: wanted === "array" ? ownType : wanted,
    text: print(held.code),
    ownType,
    isPassed,
  });
  return declared;
}

function addPort(w: WgslWriter, { place: at, location, has }: Located, isOutput: boolean): void {
  const { type } = at;
  const text = print(at.code);
  if (w.entry.model === ExecutionModel.GLCompute) w.refuse("in WGSL a compute shader has only built-in inputs");
  if (scalarOf(type).op === Op.TypeBool) w.refuse("WGSL has no boolean inputs or outputs");
  if (has(Decoration.Component)) w.refuse("WGSL cannot put an input or output in the later components of a location");
  if (has(Decoration.PerVertexKHR) !== undefined || has(Decoration.ExplicitInterpAMD) !== undefined)
    w.refuse("WGSL has no per-vertex inputs");
  const [ownType, scalar] = [w.typeName(type), w.typeName(scalarOf(type))];
  const isVarying = isOutput === (w.entry.model === ExecutionModel.Vertex);
  const attributes = `@location(${location})${isOutput && !isVarying ? blendSourceOf(w, has) : ""}`;
  const isTaken = isVarying
    ? w.varyings.some((each) => each.location === location)
    : w.ports.some((port) => port.isOutput === isOutput && port.attributes === attributes);
  if (isTaken) w.refuse(`in WGSL '${text}' cannot share location ${location} with another variable`);
  if (isVarying)
    w.varyings.push({ location, scalar, width: widthOf(type), interpolation: interpolationOf(type, has), text });
  // WebGPU takes a colour that is wider than its target, but none that is narrower.
  else
    w.ports.push({
      isOutput,
      attributes,
      type: isOutput ? vectorName(scalar, 4) : ownType,
      text,
      ownType,
      isPassed: false,
    });
}

function interpolationOf(type: Type, has: Qualifiers): string {
  const is = (kind: Decoration): boolean => has(kind) !== undefined;
  if (is(Decoration.Flat) || scalarOf(type).op === Op.TypeInt) return " @interpolate(flat)";
  const sampling = is(Decoration.Sample) ? ", sample" : is(Decoration.Centroid) ? ", centroid" : "";
  if (is(Decoration.NoPerspective)) return ` @interpolate(linear${sampling})`;
  return sampling && ` @interpolate(perspective${sampling})`;
}

function blendSourceOf(w: WgslWriter, has: Qualifiers): string {
  if (!w.entry.variables.some((variable) => decorationValue(variable, Decoration.Index) === 1)) return "";
  w.enables.add("dual_source_blending");
  return ` @blend_src(${has(Decoration.Index) ?? 0})`;
}
