// The entry point: its attributes, the semantics of its inputs and outputs, and the copying of them.

import type { Type } from "../../middle/ir/module.ts";
import { bitsIn, isSigned, partCount, scalarOf, widthOf } from "../../middle/ir/types.ts";
import { BuiltIn, Decoration, ExecutionMode, ExecutionModel, Op } from "../../spirv/generated/enums.ts";
import { workgroupSizeText } from "../c-family/constants.ts";
import { correctPosition } from "../c-family/functions.ts";
import { adapted, byLocation, hasMode, isFlat, type Port, refuseBuiltIn } from "../c-family/ports.ts";
import { INDENT, printBlock } from "../c-family/printer.ts";
import { numbersOf, workgroupSizeOf } from "../structure/constants.ts";
import { builtInSubject } from "../structure/locations.ts";
import { partOf } from "../structure/places.ts";
import { print } from "../structure/print.ts";
import {
  assignment,
  binary,
  call,
  type Expression,
  indexed,
  literal,
  member,
  NOTHING,
  named,
  range,
  returning,
  type Statement,
  swizzle,
} from "../structure/tree.ts";
import { resultAs } from "../structure/values.ts";
import { declareWorkgroupCount } from "./buffers.ts";
import type { ShaderModel } from "./result.ts";
import type { HlslWriter } from "./writer.ts";

/** A varying as the fragment shader declares it. */
export interface Varying {
  readonly semantic: string;
  readonly qualifiers: string;
  readonly scalar: Op;
  readonly isSigned: boolean;
  readonly width: number;
}

/** A member of the entry point's parameter or result. */
interface Member {
  readonly semantic: string;
  readonly qualifiers: string;
  readonly type: Type;
  readonly written: string;
  /** Fills the shader's variable from it, or it from the variable. */
  copy(code: Expression): Statement[];
}

/** A built-in's semantic, the number of its components if they are unsigned integers, and the model that it needs. */
type Row = readonly [semantic: string, integers?: number, since?: ShaderModel];

const LAYERS: Readonly<Partial<Record<BuiltIn, Row>>> = {
  [BuiltIn.Layer]: ["SV_RenderTargetArrayIndex", 1],
  [BuiltIn.ViewportIndex]: ["SV_ViewportArrayIndex", 1],
};

const INPUTS: Readonly<Partial<Record<BuiltIn, Row>>> = {
  ...LAYERS,
  [BuiltIn.VertexIndex]: ["SV_VertexID", 1],
  [BuiltIn.InstanceIndex]: ["SV_InstanceID", 1],
  [BuiltIn.BaseVertex]: ["SV_StartVertexLocation", 0, "6.8"],
  [BuiltIn.BaseInstance]: ["SV_StartInstanceLocation", 1, "6.8"],
  [BuiltIn.ViewIndex]: ["SV_ViewID", 1, "6.1"],
  [BuiltIn.FrontFacing]: ["SV_IsFrontFace"],
  [BuiltIn.SampleId]: ["SV_SampleIndex", 1],
  [BuiltIn.SampleMask]: ["SV_Coverage", 1],
  [BuiltIn.PrimitiveId]: ["SV_PrimitiveID", 1],
  [BuiltIn.BaryCoordKHR]: ["SV_Barycentrics", 0, "6.1"],
  [BuiltIn.LocalInvocationId]: ["SV_GroupThreadID", 3],
  [BuiltIn.LocalInvocationIndex]: ["SV_GroupIndex", 1],
  [BuiltIn.GlobalInvocationId]: ["SV_DispatchThreadID", 3],
  [BuiltIn.WorkgroupId]: ["SV_GroupID", 3],
};

const OUTPUTS: Readonly<Partial<Record<BuiltIn, Row>>> = {
  ...LAYERS,
  [BuiltIn.FragDepth]: ["SV_Depth"],
  [BuiltIn.SampleMask]: ["SV_Coverage", 1],
  [BuiltIn.FragStencilRefEXT]: ["SV_StencilRef", 1, "5.1"],
};

/** The built-ins that are the results of intrinsics. */
const CALLS: Readonly<Partial<Record<BuiltIn, readonly [string, ShaderModel]>>> = {
  [BuiltIn.SubgroupSize]: ["WaveGetLaneCount", "6.0"],
  [BuiltIn.SubgroupLocalInvocationId]: ["WaveGetLaneIndex", "6.0"],
  [BuiltIn.HelperInvocation]: ["IsHelperLane", "6.6"],
};

export const STAGE_NAMES: Readonly<Partial<Record<ExecutionModel, string>>> = {
  [ExecutionModel.Vertex]: "Vertex",
  [ExecutionModel.Fragment]: "Pixel",
  [ExecutionModel.GLCompute]: "Compute",
};

/** `input` and `output` have been claimed, and `body` is the shader's own code. */
export function entryPointText(w: HlslWriter, input: string, output: string, body: readonly Statement[]): string {
  const prologue: Statement[] = [];
  const [inputs, outputs] = [false, true].map((isOutput) => membersOf(w, isOutput, prologue));
  const declareSide = (members: readonly Member[], side: string, holder: string): [string, Statement[]] => {
    const scope = w.names.apart();
    const names = members.map(({ written }) => scope.claim(written));
    const lines = members.map(
      ({ qualifiers, type, semantic }, i) => `${qualifiers}${w.typeName(type)} ${names[i]} : ${semantic}`,
    );
    const struct = members.length > 0 ? w.declareStruct(STAGE_NAMES[w.entry.model] + side, lines) : "";
    return [struct, members.flatMap((each, i) => each.copy(member(named(holder), names[i])))];
  };
  const [inputType, copiesIn] = declareSide(inputs, "Input", input);
  const [outputType, copiesOut] = declareSide(outputs, "Output", output);
  const statements = [
    ...copiesIn,
    ...prologue,
    ...body,
    ...copiesOut,
    ...(outputType ? [returning(named(output))] : []),
  ];
  const start = outputType && `${INDENT}${outputType} ${output} = (${outputType})0;\n`;
  const head = `${attributesOf(w)}${outputType || "void"} main(${inputType && `${inputType} ${input}`})`;
  return `${head} {\n${start}${printBlock(w, statements).slice("{\n".length)}\n`;
}

function attributesOf(w: HlslWriter): string {
  if (w.entry.model !== ExecutionModel.GLCompute)
    return hasMode(w, ExecutionMode.EarlyFragmentTests) ? "[earlydepthstencil]\n" : "";
  const sizes = workgroupSizeOf(w.stage) ?? w.refuse("the compute shader has no workgroup size");
  return `[numthreads(${sizes.map((size) => workgroupSizeText(w, size)).join(", ")})]\n`;
}

/** In the order that makes two stages' signatures match: the position, the varyings, and then the other built-ins. */
function membersOf(w: HlslWriter, isOutput: boolean, prologue: Statement[]): Member[] {
  const ports = w.ports.filter((port) => port.isOutput === isOutput);
  const isBetween = w.entry.model === (isOutput ? ExecutionModel.Vertex : ExecutionModel.Fragment);
  const isPosition = ({ builtIn }: Port): boolean => builtIn === (isOutput ? BuiltIn.Position : BuiltIn.FragCoord);
  const located = ports.filter(({ builtIn }) => builtIn === undefined).sort(byLocation);
  const members = located.map((port) => locatedMember(w, port, isBetween));
  const builtIns = ports
    .filter((port) => port.builtIn !== undefined && !isPosition(port))
    .flatMap((port) => builtInMembers(w, port, prologue));
  if (!isBetween) return [...members, ...builtIns];
  if (!isOutput) {
    w.program.varyings = members.map(({ semantic, qualifiers, type }) => {
      const scalar = scalarOf(type);
      return { semantic, qualifiers, scalar: scalar.op, isSigned: isSigned(scalar), width: widthOf(type) };
    });
  }
  const varyings = isOutput ? inOrderOfInputs(w, located, members) : members;
  return [positionMember(w, ports.filter(isPosition), isOutput), ...varyings, ...builtIns];
}

function copier(w: HlslWriter, { isOutput, place: at }: Pick<Port, "isOutput" | "place">, type: Type): Member["copy"] {
  return (code) => [
    isOutput
      ? assignment(code, adapted(w, at.code, at.type, type))
      : assignment(at.code, adapted(w, code, type, at.type)),
  ];
}

function locatedMember(w: HlslWriter, port: Port, isBetween: boolean): Member {
  const { place: at, location, has, isOutput } = port;
  const component = has(Decoration.Component);
  w.current = port.user;
  if (component && !isBetween) w.refuse("in HLSL only varyings can share a location");
  if (bitsIn(scalarOf(at.type)) === 64) w.lacks("inputs or outputs of 64 bits");
  const written = print(at.code);
  if (!isBetween && !isOutput) w.inputs.push({ name: `TEXCOORD${location}`, location });
  const own = component ? `LOCATION${location}_${component}` : `TEXCOORD${location}`;
  const semantic = isOutput && !isBetween ? `SV_Target${location + (has(Decoration.Index) ?? 0)}` : own;
  const sampling =
    has(Decoration.Sample) !== undefined ? "sample " : has(Decoration.Centroid) !== undefined ? "centroid " : "";
  const interpolation = isFlat(port)
    ? "nointerpolation "
    : (has(Decoration.NoPerspective) === undefined ? "" : "noperspective ") + sampling;
  return {
    semantic,
    qualifiers: isBetween ? interpolation : "",
    type: at.type,
    written,
    copy: copier(w, port, at.type),
  };
}

/** The outputs that the fragment shader reads come first, just as it declares them. */
function inOrderOfInputs(w: HlslWriter, ports: readonly Port[], members: readonly Member[]): Member[] {
  const read = w.program.varyings.map(({ semantic, qualifiers, scalar, isSigned: signed, width }): Member => {
    const at = members.findIndex((each) => each.semantic === semantic);
    const fallback = scalar === Op.TypeFloat ? w.float() : signed ? w.int() : w.uint();
    const type = w.vectorOf(at < 0 ? fallback : scalarOf(members[at].type), width);
    return {
      semantic,
      qualifiers,
      type,
      written: members[at]?.written ?? "unused",
      copy: at < 0 ? () => [] : copier(w, ports[at], type),
    };
  });
  return [...read, ...members.filter(({ semantic }) => read.every((each) => each.semantic !== semantic))];
}

function positionMember(w: HlslWriter, ports: readonly Port[], isOutput: boolean): Member {
  const copy = (code: Expression): Statement[] =>
    ports.flatMap(({ place: at }) => {
      if (isOutput) return [assignment(code, at.code), ...correctPosition(code, w.settings, false)];
      // SPIR-V has the reciprocal of Direct3D's `w`.
      const depth = swizzle(at.code, [3]);
      return [assignment(at.code, code), assignment(depth, binary(literal("1.0f"), "/", depth))];
    });
  const isInvariant = ports.some(({ has }) => has(Decoration.Invariant) !== undefined);
  // A depth that is bounded by the rasterizer's must be compared with the one at the same spot.
  const isBounded = hasMode(w, ExecutionMode.DepthGreater) || hasMode(w, ExecutionMode.DepthLess);
  const qualifiers = isInvariant ? "precise " : isBounded ? "noperspective centroid " : "";
  return { semantic: "SV_Position", qualifiers, type: w.float(4), written: "position", copy };
}

function builtInMembers(w: HlslWriter, port: Port, prologue: Statement[]): Member[] {
  const { isOutput, place: at } = port;
  const builtIn = port.builtIn as BuiltIn;
  const written = at.code.text;
  w.current = port.user;
  if (builtIn === BuiltIn.ClipDistance || builtIn === BuiltIn.CullDistance) return distanceMembers(w, port);
  const value = computedValue(w, port);
  if (value !== undefined) {
    if (value !== NOTHING) prologue.push(assignment(at.code, value));
    return [];
  }
  const [name, integers, since = "5.0"] = (isOutput ? OUTPUTS : INPUTS)[builtIn] ?? refuseBuiltIn(w, port);
  w.needs(builtInSubject(written, builtIn).replace("the built-in", "built-in"), since);
  const held = at.type.op === Op.TypeArray ? partOf(w, at, 0) : at;
  const type = integers ? w.uint(integers) : held.type;
  const bound = hasMode(w, ExecutionMode.DepthGreater)
    ? "GreaterEqual"
    : hasMode(w, ExecutionMode.DepthLess)
      ? "LessEqual"
      : "";
  const semantic = builtIn === BuiltIn.FragDepth ? name + bound : name;
  const qualifiers = builtIn in LAYERS ? "nointerpolation " : "";
  return [{ semantic, qualifiers, type, written, copy: copier(w, { isOutput, place: held }, type) }];
}

/** Of a built-in that has no semantic. `NOTHING` for an output that goes nowhere. */
function computedValue(w: HlslWriter, { builtIn, place: { type }, user }: Port): Expression | undefined {
  if (builtIn === BuiltIn.PointSize) {
    if (user.op !== Op.Store || numbersOf(user.args[1])?.[0] !== 1)
      w.warn("Direct3D's points are one pixel wide, so the point size is ignored");
    return NOTHING;
  }
  if (builtIn === BuiltIn.PointCoord) {
    w.warn("Direct3D's points are one pixel wide, so the point coordinates are always 0.5");
    return w.splat(type, literal("0.5f"));
  }
  if (builtIn === BuiltIn.NumWorkgroups) return adapted(w, declareWorkgroupCount(w), w.uint(3), type);
  const [name, since] = CALLS[builtIn as BuiltIn] ?? [];
  if (name === undefined || since === undefined) return undefined;
  w.needs(`'${name}'`, since);
  return resultAs(w, call(name, []), false, type);
}

/** Four distances go in each semantic. */
function distanceMembers(w: HlslWriter, { isOutput, place: at, builtIn }: Port): Member[] {
  const count = partCount(at.type);
  return range(Math.ceil(count / 4)).map((group) => {
    const width = Math.min(4, count - 4 * group);
    const copy = (code: Expression): Statement[] =>
      range(width).map((i) => {
        const [own, passed] = [indexed(at.code, 4 * group + i), width === 1 ? code : swizzle(code, [i])];
        return isOutput ? assignment(passed, own) : assignment(own, passed);
      });
    const semantic = `SV_${builtIn === BuiltIn.ClipDistance ? "Clip" : "Cull"}Distance${group}`;
    return { semantic, qualifiers: "", type: w.float(width), written: at.code.text, copy };
  });
}
