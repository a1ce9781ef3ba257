// Functions and calls. A function is written once for each choice of texture and sampler types that it is called with,
// since WGSL tells depth textures, formats and comparing samplers apart where SPIR-V need not.

import { nameOf } from "../../middle/ir/annotations.ts";
import { type Func, type Instruction, NONE } from "../../middle/ir/module.ts";
import { isPointer, pointeeOf, storageOf } from "../../middle/ir/types.ts";
import { Op, StorageClass } from "../../spirv/generated/enums.ts";
import { beginFunction, writeBlocks } from "../structure/control-flow.ts";
import { type Place, place, placeOf, variableNamed } from "../structure/places.ts";
import { holdsHandle, originOf } from "../structure/survey.ts";
import { call, type Expression, Form, named, Region, unary, varying } from "../structure/tree.ts";
import { declare, nameFor, use } from "../structure/values.ts";
import { type Half, type Handle, halvesOf, handleOf } from "./handles.ts";
import { printFunction } from "./printer.ts";
import type { Instance, WgslWriter } from "./writer.ts";

/** What WGSL asks every implementation to allow. */
const MAX_PARAMETERS = 255;

export function instanceOf(w: WgslWriter, func: Func, handles: readonly (Handle | undefined)[]): Instance {
  let key = `${func.definition.id}`;
  for (const handle of handles) if (handle !== undefined) key += ` ${halvesOf(handle).map(({ type }) => type)}`;
  let instance = w.instances.get(key);
  if (instance === undefined) {
    const name = w.names.claim(func === w.entry.func ? `${w.entry.name}_body` : nameOf(func.definition) || "func");
    instance = { func, name, handles, text: "" };
    w.instances.set(key, instance);
  }
  return instance;
}

/** The built-in inputs that the function takes after its own parameters. */
export function groupIdsOf(w: WgslWriter, func: Func): Place[] {
  return w.groupIds?.get(func)?.map((id) => placeOf(w, id)) ?? [];
}

export function writeFunction(w: WgslWriter, instance: Instance): void {
  const { func, name, handles } = instance;
  const { definition } = func;
  beginFunction(w, func);
  const passed = groupIdsOf(w, func).map(({ code, type }) => `${code.text}: ${w.typeName(type)}`);
  const parameters = func.parameters
    .flatMap((parameter, i) => declareParameter(w, parameter, handles[i]))
    .concat(passed);
  if (parameters.length > MAX_PARAMETERS) w.refuse(`in WGSL a function has at most ${MAX_PARAMETERS} parameters`);
  const result = definition.type.op === Op.TypeVoid ? "" : ` -> ${w.typeName(definition.type)}`;
  instance.text = printFunction(w, `fn ${name}(${parameters.join(", ")})${result}`, writeBlocks(w));
}

function declareParameter(w: WgslWriter, parameter: Instruction, handle: Handle | undefined): string[] {
  const { id, type } = parameter;
  if (handle !== undefined) {
    const written = nameOf(parameter) || "handle";
    const own = (half: Half | undefined, suffix: string): Half | undefined => {
      const name = half && w.f.names.claim(written + suffix);
      return half && { type: half.type, name: () => name as string };
    };
    const pairs = handle.map(({ texture, sampler }, i) => {
      const element = handle.length > 1 ? `_${i}` : "";
      return { texture: own(texture, element), sampler: own(sampler, texture ? `${element}_sampler` : element) };
    });
    w.handles.set(parameter, pairs);
    return halvesOf(pairs).map((half) => `${half.name()}: ${half.type}`);
  }
  const name = nameFor(w, parameter);
  if (!isPointer(type)) {
    w.values[id] = named(name);
    return [`${name}: ${w.typeName(type)}`];
  }
  const pointee = w.typeName(pointeeOf(type));
  const variable = variableNamed(w, parameter, name);
  const isByValue = w.stage.byValue.has(parameter);
  w.places[id] = place(isByValue ? variable : unary("*", variable), pointeeOf(type));
  if (!isByValue) return [`${name}: ptr<function, ${pointee}>`];
  if (w.survey.writes[id] === 0) return [`${name}: ${pointee}`];
  const given = w.f.names.claim(`${name}_in`);
  w.f.hoisted.push(declare(w, name, NONE, named(given)));
  return [`${given}: ${pointee}`];
}

export function callCode(w: WgslWriter, site: Instruction): Expression {
  const callee = w.stage.graph.calleeOf(site);
  if (callee === undefined || callee.blocks.length === 0)
    return w.refuse("WGSL cannot call a function that has no body");
  const operands = site.args.slice(1);
  const handles = operands.map((operand) => (holdsHandle(operand.type) ? handleOf(w, operand) : undefined));
  const args: Expression[] = [];
  operands.forEach((operand, i) => {
    const handle = handles[i];
    if (handle !== undefined) for (const half of halvesOf(handle)) args.push(named(half.name()));
    else args.push(isPointer(operand.type) ? reference(w, operand, operands.slice(0, i)) : use(w, operand));
  });
  for (const { code } of groupIdsOf(w, callee)) args.push(code);
  return varying(call(instanceOf(w, callee, handles).name, args), Region.Globals | Region.Neighbours);
}

function reference(w: WgslWriter, pointer: Instruction, earlier: readonly Instruction[]): Expression {
  if (storageOf(pointer.type) !== StorageClass.Function)
    w.refuse("only a local variable can be passed by reference to a WGSL function");
  if (earlier.some((other) => originOf(other) === originOf(pointer)))
    w.refuse("WGSL cannot pass one variable by reference twice in a call");
  const { code } = placeOf(w, pointer);
  return code.form === Form.Unary ? code.operands[0] : unary("&", code);
}
