// The entry point: the attributes of its inputs and outputs, and the copying of them.

import type { Type } from "../../middle/ir/module.ts";
import { bitsIn, partCount, scalarOf, widthOf } from "../../middle/ir/types.ts";
import { BuiltIn, Decoration, ExecutionMode, ExecutionModel, Op } from "../../spirv/generated/enums.ts";
import { correctPosition, type Parameter } from "../c-family/functions.ts";
import { adapted, byLocation, hasMode, isFlat, type Port, refuseBuiltIn } from "../c-family/ports.ts";
import { INDENT, printBlock } from "../c-family/printer.ts";
import { builtInSubject } from "../structure/locations.ts";
import type { Scope } from "../structure/names.ts";
import { type Place, partOf } from "../structure/places.ts";
import { print } from "../structure/print.ts";
import {
  assignment,
  declaration,
  type Expression,
  Form,
  indexed,
  member,
  named,
  range,
  returning,
  type Statement,
} from "../structure/tree.ts";
import { isHelper } from "./operations.ts";
import type { MetalVersion } from "./result.ts";
import type { MetalWriter } from "./writer.ts";

/** A built-in's attribute, the number of its components if they are unsigned integers, and the version that it needs. */
type Row = readonly [attribute: string, integers?: number, since?: MetalVersion];

const LAYERS: Readonly<Partial<Record<BuiltIn, Row>>> = {
  [BuiltIn.Layer]: ["render_target_array_index", 1],
  [BuiltIn.ViewportIndex]: ["viewport_array_index", 1],
  [BuiltIn.SampleMask]: ["sample_mask", 1],
};

const INPUTS: Readonly<Partial<Record<BuiltIn, Row>>> = {
  ...LAYERS,
  [BuiltIn.VertexIndex]: ["vertex_id", 1],
  [BuiltIn.InstanceIndex]: ["instance_id", 1],
  [BuiltIn.BaseVertex]: ["base_vertex", 1],
  [BuiltIn.BaseInstance]: ["base_instance", 1],
  [BuiltIn.FragCoord]: ["position"],
  [BuiltIn.PointCoord]: ["point_coord"],
  [BuiltIn.FrontFacing]: ["front_facing"],
  [BuiltIn.SampleId]: ["sample_id", 1],
  [BuiltIn.PrimitiveId]: ["primitive_id", 1, "2.3"],
  [BuiltIn.BaryCoordKHR]: ["barycentric_coord", 0, "2.3"],
  [BuiltIn.LocalInvocationId]: ["thread_position_in_threadgroup", 3],
  [BuiltIn.LocalInvocationIndex]: ["thread_index_in_threadgroup", 1],
  [BuiltIn.GlobalInvocationId]: ["thread_position_in_grid", 3],
  [BuiltIn.WorkgroupId]: ["threadgroup_position_in_grid", 3],
  [BuiltIn.NumWorkgroups]: ["threadgroups_per_grid", 3],
  [BuiltIn.SubgroupSize]: ["threads_per_simdgroup", 1, "2.2"],
  [BuiltIn.SubgroupLocalInvocationId]: ["thread_index_in_simdgroup", 1, "2.2"],
  [BuiltIn.SubgroupId]: ["simdgroup_index_in_threadgroup", 1, "2.2"],
  [BuiltIn.NumSubgroups]: ["simdgroups_per_threadgroup", 1, "2.2"],
};

const OUTPUTS: Readonly<Partial<Record<BuiltIn, Row>>> = {
  ...LAYERS,
  [BuiltIn.Position]: ["position"],
  [BuiltIn.PointSize]: ["point_size"],
  [BuiltIn.FragDepth]: ["depth"],
  [BuiltIn.FragStencilRefEXT]: ["stencil", 1, "2.1"],
};

export const STAGE_NAMES: Readonly<Partial<Record<ExecutionModel, string>>> = {
  [ExecutionModel.Vertex]: "vertex",
  [ExecutionModel.Fragment]: "fragment",
  [ExecutionModel.GLCompute]: "kernel",
};

export class EntryPointWriter {
  readonly name: string;
  private readonly input: string;
  private readonly output: string;
  private readonly inputNames: Scope;
  private readonly outputNames: Scope;
  /** The members of the two structs. */
  private readonly inputs: string[] = [];
  private readonly outputs: string[] = [];
  /** The built-in parameters, by their attributes, each of which may be there only once. */
  private readonly builtIns = new Map<string, Parameter>();
  private readonly before: Statement[] = [];
  private readonly after: Statement[] = [];

  /** It claims its names before the shader's own code can. */
  constructor(private readonly w: MetalWriter) {
    this.name = w.names.claim(w.entry.name === "main" ? "main0" : w.entry.name);
    this.input = w.names.claim("in");
    this.output = w.names.claim("out");
    this.inputNames = w.names.apart();
    this.outputNames = w.names.apart();
  }

  /** `body` is the shader's own code. */
  text(body: readonly Statement[]): string {
    const { w, input, output } = this;
    const { model } = w.entry;
    for (const port of w.ports.slice().sort(byLocation)) {
      w.current = port.user;
      if (port.builtIn === undefined) this.#addLocated(port);
      else if (port.isOutput) this.#addBuiltInOutput(port);
      else this.#addBuiltInInput(port);
    }
    if (w.lane !== undefined) this.#addLane(w.lane);
    if (
      model === ExecutionModel.Vertex &&
      this.outputs.length > 0 &&
      !w.ports.some(({ builtIn }) => builtIn === BuiltIn.Position)
    )
      this.outputs.unshift(`float4 ${this.outputNames.claim("position")} [[position]]`);

    const title = model === ExecutionModel.Vertex ? "Vertex" : "Fragment";
    const inputType = this.inputs.length > 0 ? w.declareStruct(`${title}Input`, this.inputs) : "";
    const outputType = this.outputs.length > 0 ? w.declareStruct(`${title}Output`, this.outputs) : "";
    const parameters = [
      ...(inputType ? [`${inputType} ${input} [[stage_in]]`] : []),
      ...w.entryParameters,
      ...[...this.builtIns].map(([attribute, { declaration }]) => `${declaration} [[${attribute}]]`),
    ];
    const locals = [...w.locals.values(), ...(outputType ? [`${outputType} ${output} = {};`] : [])];
    const statements = [...this.before, ...body, ...this.after, ...(outputType ? [returning(named(output))] : [])];
    const tests = hasMode(w, ExecutionMode.EarlyFragmentTests) ? "[[early_fragment_tests]]\n" : "";
    const list =
      parameters.length > 1 ? `\n${parameters.map((each) => INDENT + each).join(",\n")}\n` : parameters.join("");
    const head = `${tests}${STAGE_NAMES[model]} ${outputType || "void"} ${this.name}(${list})`;
    return `${head} {\n${locals.map((line) => `${INDENT}${line}\n`).join("")}${printBlock(w, statements).slice("{\n".length)}\n`;
  }

  #addLocated(port: Port): void {
    const { w } = this;
    const { isOutput, place: at, location, has } = port;
    const isBetween = w.entry.model === (isOutput ? ExecutionModel.Vertex : ExecutionModel.Fragment);
    const component = has(Decoration.Component);
    if (component && !isBetween) w.refuse("in Metal only varyings can share a location");
    if (bitsIn(scalarOf(at.type)) === 64) w.lacks("inputs or outputs of 64 bits");
    const user = `user(locn${location}${component ? `_${component}` : ""})`;
    const index = has(Decoration.Index);
    const end = isOutput ? `color(${location})${index ? `, index(${index})` : ""}` : `attribute(${location})`;
    const name = (isOutput ? this.outputNames : this.inputNames).claim(print(at.code));
    if (isOutput) {
      const type = w.vectorOf(scalarOf(at.type), (isBetween && w.program.widths.get(user)) || widthOf(at.type));
      this.outputs.push(`${w.typeName(type)} ${name} [[${isBetween ? user : end}]]`);
      this.after.push(assignment(member(named(this.output), name), adapted(w, at.code, at.type, type)));
      return;
    }
    if (isBetween) w.program.widths.set(user, widthOf(at.type));
    else w.inputs.push({ name, location });
    this.inputs.push(`${w.typeName(at.type)} ${name} [[${isBetween ? user + interpolationOf(port) : end}]]`);
    this.#fill(at, member(named(this.input), name));
  }

  /** Gives an input its value, where it is declared if it is a whole variable. */
  #fill({ code, type }: Place, value: Expression): void {
    if (code.form === Form.Name && this.w.locals.delete(code.text))
      this.before.push(declaration(code.text, type, value, true));
    else this.before.push(assignment(code, value));
  }

  #rowOf(port: Port, rows: Readonly<Partial<Record<BuiltIn, Row>>>): [attribute: string, held: Place, type: Type] {
    const { w } = this;
    const { place: at } = port;
    const builtIn = port.builtIn as BuiltIn;
    const [attribute, integers, since = "2.0"] = rows[builtIn] ?? refuseBuiltIn(w, port);
    w.needs(builtInSubject(at.code.text, builtIn).replace("the built-in", "built-in"), since);
    const held = at.type.op === Op.TypeArray ? partOf(w, at, 0) : at;
    return [attribute, held, integers ? w.uint(integers) : held.type];
  }

  #addBuiltInInput(port: Port): void {
    const { w } = this;
    if (port.builtIn === BuiltIn.HelperInvocation) {
      this.#fill(port.place, isHelper(w));
      return;
    }
    const [attribute, held, type] = this.#rowOf(port, INPUTS);
    const own = port.place.code.text;
    const isItself = type === port.place.type && !this.builtIns.has(attribute);
    const name = isItself ? own : (this.builtIns.get(attribute)?.name ?? w.names.claim(attribute));
    this.builtIns.set(attribute, { name, declaration: `${w.typeName(type)} ${name}` });
    if (isItself) w.locals.delete(own);
    else this.#fill(held, adapted(w, named(name), type, held.type));
  }

  #addLane(lane: Parameter): void {
    const given = this.builtIns.get("thread_index_in_simdgroup");
    if (given === undefined) this.builtIns.set("thread_index_in_simdgroup", lane);
    else this.before.push(declaration(lane.name, this.w.uint(), named(given.name), false));
  }

  #addBuiltInOutput(port: Port): void {
    const { w } = this;
    const { builtIn, place: at, has } = port;
    const name = this.outputNames.claim(at.code.text);
    const target = member(named(this.output), name);
    if (builtIn === BuiltIn.ClipDistance) {
      this.outputs.push(`float ${name} [[clip_distance]] [${partCount(at.type)}]`);
      for (const i of range(partCount(at.type))) this.after.push(assignment(indexed(target, i), indexed(at.code, i)));
      return;
    }
    const [attribute, held, type] = this.#rowOf(port, OUTPUTS);
    const isInvariant = builtIn === BuiltIn.Position && has(Decoration.Invariant) !== undefined;
    if (isInvariant) w.needs("'invariant'", "2.1");
    const bound = hasMode(w, ExecutionMode.DepthGreater)
      ? "greater"
      : hasMode(w, ExecutionMode.DepthLess)
        ? "less"
        : "any";
    const more = builtIn === BuiltIn.FragDepth ? `(${bound})` : isInvariant ? ", invariant" : "";
    this.outputs.push(`${w.typeName(type)} ${name} [[${attribute}${more}]]`);
    this.after.push(assignment(target, adapted(w, held.code, held.type, type)));
    if (builtIn === BuiltIn.Position) this.after.push(...correctPosition(target, w.settings, false));
  }
}

function interpolationOf(port: Port): string {
  const is = (kind: Decoration): boolean => port.has(kind) !== undefined;
  if (isFlat(port)) return ", flat";
  const spot = is(Decoration.Sample) ? "sample" : is(Decoration.Centroid) ? "centroid" : "center";
  if (is(Decoration.NoPerspective)) return `, ${spot}_no_perspective`;
  return spot === "center" ? "" : `, ${spot}_perspective`;
}
