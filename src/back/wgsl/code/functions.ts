// Functions and calls. A function is written once for each choice of texture and sampler types that it is called with,
// since WGSL tells depth textures, formats and comparing samplers apart where SPIR-V need not.

import { nameOf } from "../../../middle/ir/annotations.ts";
import type { Func, Instruction } from "../../../middle/ir/module.ts";
import { isPointer, pointeeOf, storageOf } from "../../../middle/ir/types.ts";
import { Op, StorageClass } from "../../../spirv/generated/enums.ts";
import { typeName } from "../declare/types.ts";
import { Scope } from "../names.ts";
import { holdsHandle, Mark, originOf } from "../prepare/survey.ts";
import { atom, type Code, type Compound, call, render } from "../syntax.ts";
import { type Body, type Instance, refuse, type Writer } from "../writer.ts";
import { writeBlocks } from "./control-flow.ts";
import { type Half, type Handle, halvesOf, handleOf } from "./handles.ts";
import { type Place, place, placeOf, Region, regionOf } from "./places.ts";
import { nameFor, setName, use } from "./values.ts";

/** What WGSL asks every implementation to allow. */
const MAX_PARAMETERS = 255;

export function instanceOf(w: Writer, func: Func, handles: readonly (Handle | undefined)[]): Instance {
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
export function groupIdsOf(w: Writer, { definition }: Func): Place[] {
  const { survey } = w;
  return survey.hasBarrier && survey.has(definition, Mark.ReadsGroupId)
    ? [...survey.groupIds].map((id) => placeOf(w, id))
    : [];
}

export function writeFunction(w: Writer, instance: Instance): void {
  const { func, name, handles } = instance;
  const { definition, blocks } = func;
  w.current = blocks[0].body[0] ?? blocks[0].exit;
  const f: Body = {
    func,
    names: new Scope(w.names),
    hoisted: [],
    out: [],
    block: blocks[0],
    now: 0,
    scopeEnd: Infinity,
    pending: [],
    declared: undefined,
    returnCount: 0,
  };
  w.body = f;
  // An earlier instance has left its own.
  for (const { id } of func.variables) w.places[id] = undefined;
  for (const { phis } of blocks) for (const { id } of phis) w.values[id] = undefined;
  const passed = groupIdsOf(w, func).map(({ text, type }) => `${text}: ${typeName(w, type)}`);
  const parameters = func.parameters
    .flatMap((parameter, i) => declareParameter(w, parameter, handles[i]))
    .concat(passed);
  if (parameters.length > MAX_PARAMETERS) w.refuse(`in WGSL a function has at most ${MAX_PARAMETERS} parameters`);
  const result = definition.type.op === Op.TypeVoid ? "" : ` -> ${typeName(w, definition.type)}`;
  writeBlocks(w);
  if (f.out.at(-1) === "return;") f.out.pop();
  w.body = undefined;
  const tooDeep = ({ origin }: Compound): never =>
    refuse(origin ?? w.current, "the code is nested more deeply than WGSL allows");
  instance.text = render(
    [{ head: `fn ${name}(${parameters.join(", ")})${result}`, body: f.hoisted.concat(f.out) }],
    tooDeep,
  );
}

function declareParameter(w: Writer, parameter: Instruction, handle: Handle | undefined): string[] {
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
    w.handles[id] = pairs;
    return halvesOf(pairs).map((half) => `${half.name()}: ${half.type}`);
  }
  const name = nameFor(w, parameter);
  if (!isPointer(type)) {
    setName(w, parameter, name);
    return [`${name}: ${typeName(w, type)}`];
  }
  const pointee = typeName(w, pointeeOf(type));
  const isByValue = w.survey.byValue.has(parameter);
  w.places[id] = place(isByValue ? name : `*${name}`, pointeeOf(type));
  if (!isByValue) return [`${name}: ptr<function, ${pointee}>`];
  if (w.survey.writes[id] === 0) return [`${name}: ${pointee}`];
  const given = w.f.names.claim(`${name}_in`);
  w.f.hoisted.push(`var ${name} = ${given};`);
  return [`${given}: ${pointee}`];
}

/** `w.reads` is left with all that the callee may read or write. */
export function callCode(w: Writer, site: Instruction): Code {
  const callee = w.survey.graph.calleeOf(site);
  if (callee === undefined || callee.blocks.length === 0)
    return w.refuse("WGSL cannot call a function that has no body");
  const operands = site.args.slice(1);
  const handles = operands.map((operand) => (holdsHandle(operand.type) ? handleOf(w, operand) : undefined));
  const args: Code[] = [];
  operands.forEach((operand, i) => {
    const handle = handles[i];
    if (handle !== undefined) for (const half of halvesOf(handle)) args.push(atom(half.name()));
    else args.push(isPointer(operand.type) ? reference(w, operand, operands.slice(0, i)) : use(w, operand));
  });
  for (const { text } of groupIdsOf(w, callee)) args.push(atom(text));
  w.reads |= Region.Globals | Region.Neighbours;
  w.isConstant = false;
  return call(instanceOf(w, callee, handles).name, args);
}

function reference(w: Writer, pointer: Instruction, earlier: readonly Instruction[]): Code {
  if (storageOf(pointer.type) !== StorageClass.Function)
    w.refuse("only a local variable can be passed by reference to a WGSL function");
  if (earlier.some((other) => originOf(other) === originOf(pointer)))
    w.refuse("WGSL cannot pass one variable by reference twice in a call");
  const { text } = placeOf(w, pointer);
  w.reads |= regionOf(w, pointer);
  return atom(text[0] === "*" ? text.slice(1) : `&${text}`);
}
