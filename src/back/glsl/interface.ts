// Inputs and outputs. A block or a struct becomes a variable for each member, so that only names and locations match.

import { decorationValue, isDecorated, nameOf } from "../../middle/ir/annotations.ts";
import { type Instruction, type Type, WHOLE } from "../../middle/ir/module.ts";
import {
  bitsIn,
  elementOf,
  partCount,
  partType,
  pointeeOf,
  scalarOf,
  storageOf,
  widthOf,
} from "../../middle/ir/types.ts";
import { BuiltIn, Decoration, ExecutionModel, Op, StorageClass } from "../../spirv/generated/enums.ts";
import { correctPosition } from "../c-family/functions.ts";
import { builtInSubject, isBuiltIn, type Qualifiers, qualifiersOf } from "../structure/locations.ts";
import { type Index, type Place, partOfValue, place, regionOf, specialPlace } from "../structure/places.ts";
import {
  assignment,
  binary,
  type Expression,
  indexed,
  literal,
  member,
  NOTHING,
  named,
  range,
  type Statement,
  swizzle,
} from "../structure/tree.ts";
import { withSign } from "../structure/values.ts";
import { layoutText } from "./buffers.ts";
import { needsSubgroups } from "./operations.ts";
import { type GlslWriter, NEVER, type Since } from "./writer.ts";

/** A built-in's name after `gl_`, `s` or `u` if its integers have that signedness, and where it came in. */
type Row = readonly [name: string, sign?: string, since?: Since];

const SAMPLES: Since = [400, NEVER, "", "GL_OES_sample_variables"];
const DRAWS: Since = [460, NEVER];
const DISTANCES: Since = [330, NEVER, "", "GL_EXT_clip_cull_distance"];

const BUILT_INS: Readonly<Partial<Record<BuiltIn, Row>>> = {
  [BuiltIn.Position]: ["Position"],
  [BuiltIn.PointSize]: ["PointSize"],
  [BuiltIn.ClipDistance]: ["ClipDistance", "", DISTANCES],
  [BuiltIn.CullDistance]: ["CullDistance", "", [450, NEVER, "", DISTANCES[3]]],
  [BuiltIn.PrimitiveId]: ["PrimitiveID", "s", [330, NEVER]],
  [BuiltIn.InvocationId]: ["InvocationID", "s", [400, NEVER]],
  [BuiltIn.Layer]: ["Layer", "s", [430, NEVER]],
  [BuiltIn.ViewportIndex]: ["ViewportIndex", "s", [430, NEVER]],
  [BuiltIn.TessLevelOuter]: ["TessLevelOuter"],
  [BuiltIn.TessLevelInner]: ["TessLevelInner"],
  [BuiltIn.TessCoord]: ["TessCoord"],
  [BuiltIn.PatchVertices]: ["PatchVerticesIn", "s"],
  [BuiltIn.FragCoord]: ["FragCoord"],
  [BuiltIn.PointCoord]: ["PointCoord"],
  [BuiltIn.FrontFacing]: ["FrontFacing"],
  [BuiltIn.SampleId]: ["SampleID", "s", SAMPLES],
  [BuiltIn.SamplePosition]: ["SamplePosition", "", SAMPLES],
  [BuiltIn.SampleMask]: ["SampleMask", "s", SAMPLES],
  [BuiltIn.FragDepth]: ["FragDepth"],
  [BuiltIn.HelperInvocation]: ["HelperInvocation", "", [450, 310]],
  [BuiltIn.NumWorkgroups]: ["NumWorkGroups", "u"],
  [BuiltIn.WorkgroupId]: ["WorkGroupID", "u"],
  [BuiltIn.LocalInvocationId]: ["LocalInvocationID", "u"],
  [BuiltIn.GlobalInvocationId]: ["GlobalInvocationID", "u"],
  [BuiltIn.LocalInvocationIndex]: ["LocalInvocationIndex", "u"],
  [BuiltIn.SubgroupSize]: ["SubgroupSize", "u"],
  [BuiltIn.NumSubgroups]: ["NumSubgroups", "u"],
  [BuiltIn.SubgroupId]: ["SubgroupID", "u"],
  [BuiltIn.SubgroupLocalInvocationId]: ["SubgroupInvocationID", "u"],
  [BuiltIn.SubgroupEqMask]: ["SubgroupEqMask", "u"],
  [BuiltIn.SubgroupGeMask]: ["SubgroupGeMask", "u"],
  [BuiltIn.SubgroupGtMask]: ["SubgroupGtMask", "u"],
  [BuiltIn.SubgroupLeMask]: ["SubgroupLeMask", "u"],
  [BuiltIn.SubgroupLtMask]: ["SubgroupLtMask", "u"],
  [BuiltIn.VertexIndex]: ["VertexID", "s", [330, 300]],
  [BuiltIn.InstanceIndex]: ["InstanceID", "s", [330, 300]],
  [BuiltIn.BaseVertex]: ["BaseVertex", "s", DRAWS],
  [BuiltIn.BaseInstance]: ["BaseInstance", "s", DRAWS],
  [BuiltIn.DrawIndex]: ["DrawID", "s", DRAWS],
  [BuiltIn.ViewIndex]: ["ViewIndex", "s"],
  [BuiltIn.FragStencilRefEXT]: ["FragStencilRefARB", "s", [NEVER, NEVER, "GL_ARB_shader_stencil_export"]],
  [BuiltIn.BaryCoordKHR]: ["BaryCoordEXT", "", [NEVER, NEVER, "GL_EXT_fragment_shader_barycentric"]],
  [BuiltIn.BaryCoordNoPerspKHR]: ["BaryCoordNoPerspEXT", "", [NEVER, NEVER, "GL_EXT_fragment_shader_barycentric"]],
};

/** Whether the variable has an element for each vertex of a primitive or a patch. */
function isPerVertex({ entry: { model } }: GlslWriter, variable: Instruction, isOutput: boolean): boolean {
  const type = pointeeOf(variable.type);
  if (
    type.op !== Op.TypeArray ||
    isDecorated(variable, Decoration.Patch) ||
    isDecorated(type.args[0], Decoration.Patch, 0)
  )
    return false;
  if ((decorationValue(variable, Decoration.BuiltIn) ?? 0) > BuiltIn.CullDistance) return false;
  if (model === ExecutionModel.TessellationControl) return true;
  return !isOutput && (model === ExecutionModel.TessellationEvaluation || model === ExecutionModel.Geometry);
}

export function declareVarying(w: GlslWriter, variable: Instruction): Place {
  const whole = pointeeOf(variable.type);
  const isOutput = storageOf(variable.type) === StorageClass.Output;
  const isArrayed = isPerVertex(w, variable, isOutput);
  const type = isArrayed ? whole.args[0] : whole;
  const region = regionOf(w, variable);
  let at: (vertex: Index | undefined) => Place;
  if (isBuiltIn(variable)) {
    const owner = isDecorated(variable, Decoration.BuiltIn) ? variable : type;
    const holder = named(isOutput ? "gl_out" : "gl_in", region);
    const one = (vertex: Index | undefined, index: number, held: Type): Place => {
      const name = builtInName(w, owner, index, held, isOutput, isArrayed);
      return builtInPlace(
        w,
        vertex === undefined ? named(name, region) : member(indexed(holder, vertex), name),
        held,
        owner,
        index,
      );
    };
    at = (vertex) =>
      owner === variable
        ? one(vertex, WHOLE, type)
        : place(NOTHING, type, (i) => one(vertex, i as number, type.args[i as number]));
  } else {
    const cursor = { location: decorationValue(variable, Decoration.Location), isOutput, isArrayed, region };
    at = declareParts(w, type, nameOf(variable) || nameOf(type) || "varying", qualifiersOf(variable), cursor);
  }
  // An invocation can only write its own vertex, and GLSL wants that said in just these words.
  const atVertex = (vertex: Index): Place =>
    at(isOutput && w.current.op === Op.Store ? named("gl_InvocationID") : vertex);
  const declared = isArrayed ? place(NOTHING, whole, atVertex) : at(undefined);
  if (variable.args.length > 0) w.omits("initializers of outputs");
  return declared;
}

function builtInName(
  w: GlslWriter,
  owner: Instruction,
  index: number,
  type: Type,
  isOutput: boolean,
  isArrayed: boolean,
): string {
  const builtIn = decorationValue(owner, Decoration.BuiltIn, index) as BuiltIn;
  const { model } = w.entry;
  const subject = builtInSubject(nameOf(owner, index), builtIn);
  const [name, , since] = BUILT_INS[builtIn] ?? w.omits(`counterpart of ${subject}`);
  if (since !== undefined)
    w.needs(subject.replace("the built-in", "built-in"), since[3] && w.version === 100 ? [330, 300] : since);
  const redeclare = (text: string): void => {
    if (!w.globals.includes(text)) w.globals.push(text);
  };
  if (name.includes("Subgroup")) needsSubgroups(w, name.endsWith("Mask") ? "ballot" : "basic");
  if (builtIn === BuiltIn.ViewIndex) w.needsVulkan("index of a view", "GL_EXT_multiview");
  if (builtIn === BuiltIn.Position && isOutput && !isArrayed && isDecorated(owner, Decoration.Invariant, index))
    redeclare("invariant gl_Position;\n");
  if (name.endsWith("Distance") && !isArrayed)
    redeclare(`${isOutput ? "out" : "in"} float gl_${name}[${partCount(type)}];\n`);
  if (builtIn === BuiltIn.FragCoord && w.settings.flipsFragCoord && !w.isEs)
    redeclare("layout(origin_upper_left) in vec4 gl_FragCoord;\n");
  if ((builtIn === BuiltIn.Layer || builtIn === BuiltIn.ViewportIndex) && model < ExecutionModel.Geometry)
    w.extensions.add("GL_ARB_shader_viewport_layer_array");
  if (builtIn === BuiltIn.FragDepth && w.version === 100) {
    w.extensions.add("GL_EXT_frag_depth");
    return "gl_FragDepthEXT";
  }
  if (w.isVulkan && (builtIn === BuiltIn.VertexIndex || builtIn === BuiltIn.InstanceIndex))
    return `gl_${name.replace("ID", "Index")}`;
  const hasTwin =
    builtIn === BuiltIn.SampleMask || (builtIn === BuiltIn.PrimitiveId && model === ExecutionModel.Geometry);
  return `gl_${name}${hasTwin && !isOutput ? "In" : ""}`;
}

/** HLSL's built-ins may be of another signedness than GLSL's, and an array of GLSL's has no length to copy it by. */
function builtInPlace(w: GlslWriter, code: Expression, type: Type, owner: Instruction, index: number): Place {
  if (type.op === Op.TypeArray)
    return place(code, type, (i) => builtInPlace(w, indexed(code, i), type.args[0], owner, index));
  const builtIn = decorationValue(owner, Decoration.BuiltIn, index) as BuiltIn;
  const sign = BUILT_INS[builtIn]?.[1];
  const own = sign && scalarOf(type).op === Op.TypeInt ? withSign(w, type, sign === "s") : type;
  // Vulkan counts instances from the first that is drawn.
  const countsFromZero = builtIn === BuiltIn.InstanceIndex && !w.isVulkan && !w.settings.matchesByName && w.has(DRAWS);
  if (own === type && !countsFromZero) return place(code, type);
  const value = countsFromZero ? binary(code, "+", named("gl_BaseInstance")) : code;
  return specialPlace(code, type, {
    part:
      type.op === Op.TypeVector
        ? (i) => builtInPlace(w, partOfValue(w, code, type, i), type.args[0], owner, index)
        : undefined,
    read: () => (own === type ? value : w.convert(type, value)),
    write: (given) => w.add(assignment(code, w.convert(own, given))),
  });
}

interface Cursor {
  /** The next that is free. */
  location: number | undefined;
  readonly isOutput: boolean;
  readonly isArrayed: boolean;
  readonly region: number;
}

function locationCount(type: Type): number {
  if (type.op === Op.TypeArray || type.op === Op.TypeMatrix) return partCount(type) * locationCount(type.args[0]);
  return bitsIn(scalarOf(type)) === 64 && widthOf(type) > 2 ? 2 : 1;
}

/** Declares the variables for a value, and gives what finds its place, for a vertex if it is arrayed. */
function declareParts(
  w: GlslWriter,
  type: Type,
  written: string,
  has: Qualifiers,
  cursor: Cursor,
): (vertex: Index | undefined) => Place {
  const isAttribute = w.entry.model === ExecutionModel.Vertex && !cursor.isOutput;
  if (
    elementOf(type).op === Op.TypeStruct ||
    (type.op === Op.TypeArray && (isAttribute || (cursor.isArrayed && !w.has([430, NEVER]))))
  ) {
    const parts = range(partCount(type)).map((i) => {
      cursor.location = decorationValue(type, Decoration.Location, i) ?? cursor.location;
      const name = `${written}_${type.op === Op.TypeStruct ? w.memberNames(type)[i] : i}`;
      return declareParts(w, partType(type, i), name, qualifiersOf(type, i, has), cursor);
    });
    const refusal = "in GLSL this array of inputs or outputs takes only constant indices";
    return (vertex) => place(NOTHING, type, (i) => (typeof i === "number" ? parts[i](vertex) : w.refuse(refusal)));
  }
  const location = cursor.location ?? w.refuse(`'${written}' has no location`);
  cursor.location = location + locationCount(type);
  if (has(Decoration.PerVertexKHR) !== undefined || has(Decoration.ExplicitInterpAMD) !== undefined)
    w.omits("per-vertex inputs");
  const isColor = w.entry.model === ExecutionModel.Fragment && cursor.isOutput;
  if (w.version === 100 && scalarOf(elementOf(type)).op !== Op.TypeFloat)
    w.needs("inputs or outputs that are integers", [330, 300]);
  if (isColor && w.version === 100) return () => es100Color(w, type, location, has, cursor.region);
  const name =
    isAttribute || isColor
      ? declareEnd(w, type, written, has, location, isColor)
      : declareBetween(w, type, written, has, location, cursor);
  const code = named(name, cursor.region);
  if (isColor && w.isEs && type.op === Op.TypeArray) {
    const refusal = "in GLSL ES an array of colors takes only constant indices";
    return () =>
      place(code, type, (i) => (typeof i === "number" ? place(indexed(code, i), type.args[0]) : w.refuse(refusal)));
  }
  return (vertex) => place(vertex === undefined ? code : indexed(code, vertex), type);
}

function locationLayout(w: GlslWriter, location: number, has: Qualifiers): string[] {
  const [component, index] = [has(Decoration.Component), has(Decoration.Index)];
  if (component) w.needs("way to share a location", [440, NEVER]);
  if (index) w.needs("second source for blending", [330, NEVER, "", "GL_EXT_blend_func_extended"]);
  return [
    `location = ${location}`,
    ...(component ? [`component = ${component}`] : []),
    ...(index ? [`index = ${index}`] : []),
  ];
}

/** An attribute or a color. */
function declareEnd(
  w: GlslWriter,
  type: Type,
  written: string,
  has: Qualifiers,
  location: number,
  isColor: boolean,
): string {
  const name = w.names.claim(written);
  if (!isColor) w.inputs.push({ name, location });
  const head =
    w.version === 100 ? "attribute" : layoutText(locationLayout(w, location, has)) + (isColor ? "out" : "in");
  w.globals.push(`${head} ${w.declarator(w.typeName(type), name)};\n`);
  return name;
}

function es100Color(w: GlslWriter, type: Type, location: number, has: Qualifiers, region: number): Place {
  if (has(Decoration.Index)) w.needs("second source for blending", [330, 300]);
  if (type.op === Op.TypeArray) {
    const at = (i: Index): Index =>
      typeof i === "number" ? location + i : location === 0 ? i : binary(i, "+", literal(location));
    return place(NOTHING, type, (i) => colorPlace(w, at(i), type.args[0], region));
  }
  return colorPlace(w, location, type, region);
}

function colorPlace(w: GlslWriter, location: Index, type: Type, region: number): Place {
  const isPastFirst = (each: Instruction): boolean =>
    storageOf(each.type) === StorageClass.Output &&
    !isBuiltIn(each) &&
    (decorationValue(each, Decoration.Location) !== 0 || locationCount(pointeeOf(each.type)) > 1);
  const hasSeveral = w.entry.variables.some(isPastFirst);
  if (hasSeveral) w.extensions.add("GL_EXT_draw_buffers");
  const color = hasSeveral ? indexed(named("gl_FragData", region), location) : named("gl_FragColor", region);
  return place(widthOf(type) === 4 ? color : swizzle(color, range(widthOf(type))), type);
}

/**
 * A varying. Where GLSL has no locations for it, the stages of a program give it one name. A stage that is translated
 * by itself names it for its location, unless the source itself goes by names.
 */
function declareBetween(
  w: GlslWriter,
  type: Type,
  written: string,
  has: Qualifiers,
  location: number,
  { isOutput, isArrayed }: Cursor,
): string {
  const { program, settings, entry } = w;
  const hasLocations = w.has([410, 310]);
  // A stage's outputs meet the inputs of the one that was written before it.
  const key = `varying ${program.order.indexOf(w.survey) + (isOutput ? 1 : 0)} ${location} ${has(Decoration.Component) ?? 0}`;
  const isFree = hasLocations || settings.matchesByName || program.order.length > 1;
  const prefix = entry.model === ExecutionModel.Geometry && isOutput && program.order.length === 1 ? "fragment_" : "";
  const name = hasLocations
    ? w.names.claim(written)
    : w.sharedName(key, isFree ? written : `${prefix}varying${location}`);
  const qualifiers = program.qualifiers.get(key) ?? interpolationOf(w, type, has, isOutput);
  if (!isOutput && entry.model === ExecutionModel.Fragment) program.qualifiers.set(key, qualifiers);
  const layout = hasLocations || has(Decoration.Component) ? locationLayout(w, location, has) : [];
  const isInvariant = isOutput && has(Decoration.Invariant) !== undefined && w.version > 100;
  const storage = w.version === 100 ? "varying" : isOutput ? "out" : "in";
  const declared = w.declarator(isArrayed ? w.arrayName(w.typeName(type), "") : w.typeName(type), name);
  w.globals.push(`${layoutText(layout)}${isInvariant ? "invariant " : ""}${qualifiers}${storage} ${declared};\n`);
  return name;
}

function interpolationOf(w: GlslWriter, type: Type, has: Qualifiers, isOutput: boolean): string {
  const is = (kind: Decoration): boolean => has(kind) !== undefined;
  if (is(Decoration.Patch)) return "patch ";
  const scalar = scalarOf(elementOf(type));
  const reachesFragments =
    w.entry.model === ExecutionModel.Fragment || (isOutput && w.entry.model !== ExecutionModel.TessellationControl);
  const isFlat = is(Decoration.Flat) || (reachesFragments && (scalar.op === Op.TypeInt || bitsIn(scalar) === 64));
  if (isFlat || is(Decoration.Centroid) || is(Decoration.NoPerspective) || is(Decoration.Sample))
    w.needs("choice of interpolation", [330, 300]);
  if (isFlat) return "flat ";
  if (is(Decoration.NoPerspective))
    w.needs("'noperspective'", [330, NEVER, "", "GL_NV_shader_noperspective_interpolation"]);
  if (is(Decoration.Sample)) w.needs("'sample'", [400, NEVER, "", "GL_OES_shader_multisample_interpolation"]);
  return (
    (is(Decoration.NoPerspective) ? "noperspective " : "") +
    (is(Decoration.Sample) ? "sample " : is(Decoration.Centroid) ? "centroid " : "")
  );
}

/** What the stage does to its position when it is done with a vertex. */
export function positionCorrections(w: GlslWriter): Statement[] {
  const { order } = w.program;
  const isLast = order.findLast(({ stage }) => stage.entry.model < ExecutionModel.Fragment) === w.survey;
  const givesPosition = w.entry.model !== ExecutionModel.TessellationControl && isLast;
  return givesPosition ? correctPosition(named("gl_Position"), w.settings, !w.isVulkan) : [];
}
