// Declares global variables as the entry point's locals and parameters, and chooses the index of each resource.

import { nameOf } from "../../middle/ir/annotations.ts";
import { type Instruction, NONE, type Type } from "../../middle/ir/module.ts";
import { elementCount, elementOf, partCount, pointeeOf, storageOf } from "../../middle/ir/types.ts";
import { Op, StorageClass } from "../../spirv/generated/enums.ts";
import { type Address, addressedPlace, type ByteMemory, elementsIn, inUnits } from "../c-family/addresses.ts";
import { halfCount, handleTypeOf } from "../c-family/handles.ts";
import { blockLayout, blocksAt, type Packing, structShape } from "../c-family/layouts.ts";
import { declarePorts } from "../c-family/ports.ts";
import {
  bindingOf,
  bufferKindOf,
  instanceName,
  isCoherent,
  resourceOf,
  Slots,
  usedResources,
} from "../c-family/resources.ts";
import type { ResourceKind } from "../c-family/result.ts";
import { type Place, place, variableNamed } from "../structure/places.ts";
import { print } from "../structure/print.ts";
import { Mark, originOf, resourceName } from "../structure/survey.ts";
import { assignment, binary, cast, type Expression, indexed, literal, named, range, unary } from "../structure/tree.ts";
import { use } from "../structure/values.ts";
import type { MetalBinding } from "./result.ts";
import type { MetalSettings, MetalWriter } from "./writer.ts";

type Table = MetalBinding["table"];

/** How many of each a stage can have. */
const LIMITS: Readonly<Record<Table, number>> = { buffer: 31, texture: 128, sampler: 16 };

/** A resource goes where the settings say, or else to the first index that is free, in order of set and binding. */
export class Indices {
  private readonly tables = { buffer: new Slots(), texture: new Slots(), sampler: new Slots() };
  private readonly given = new Map<string, number>();
  /** The name and the index of the buffer of sizes, once one is needed. */
  sizes: readonly [name: string, index: number] | undefined = undefined;

  constructor(private readonly settings: MetalSettings) {}

  /** Keeps the indices that have been given from going to anything else. */
  reserve(w: MetalWriter): void {
    const { bindings, pushConstantIndex } = this.settings;
    for (const variable of usedResources(w.survey)) {
      const [set, binding] = bindingOf(variable) ?? [];
      const placement = bindings.find((each) => each.set === set && each.binding === binding);
      const index = storageOf(variable.type) === StorageClass.PushConstant ? pushConstantIndex : placement?.index;
      if (index === undefined) continue;
      const { op } = handleTypeOf(variable);
      const first = op === Op.TypeStruct ? "buffer" : op === Op.TypeSampler ? "sampler" : "texture";
      const wanted: [Table, number][] = [[first, index]];
      if (halfCount(variable) === 2) wanted.push(["sampler", placement?.sampler ?? index]);
      for (const [table, at] of wanted) {
        w.current = variable;
        if (this.tables[table].take(at, elementCount(pointeeOf(variable.type))) !== at)
          w.refuse(`'${resourceName(variable)}' cannot have the ${table} index ${at}, which another resource has`);
        this.given.set(`${variable.id} ${table}`, at);
      }
    }
  }

  take(w: MetalWriter, variable: Instruction, table: Table, count: number): number {
    const index = this.given.get(`${variable.id} ${table}`) ?? this.tables[table].take(0, count);
    if (index + count > LIMITS[table]) w.refuse(`a stage of Metal has at most ${LIMITS[table]} ${table}s`);
    return index;
  }
}

/** Notes where a resource goes, and gives the index of its first element. */
export function bindResource(
  w: MetalWriter,
  variable: Instruction,
  name: string,
  kind: ResourceKind,
  table: Table,
): number {
  const resource = resourceOf(variable, name, kind);
  if (resource.count === 0) w.omits("arrays of resources without a length");
  const index = w.indices.take(w, variable, table, resource.count);
  w.bindings.push({ ...resource, table, index });
  return index;
}

export function declareGlobal(w: MetalWriter, variable: Instruction): Place {
  const type = pointeeOf(variable.type);
  const written = nameOf(variable) || "global";
  switch (storageOf(variable.type)) {
    case StorageClass.Input:
    case StorageClass.Output:
      return declarePorts(w, variable, (name, held) => declareLocal(w, "thread", variable, name, held));
    case StorageClass.Private:
      return declareLocal(w, "thread", variable, written, type);
    case StorageClass.Workgroup:
      return declareLocal(w, "threadgroup", variable, written, type);
    case StorageClass.Uniform:
    case StorageClass.StorageBuffer:
    case StorageClass.PushConstant:
      return declareBuffer(w, variable, type);
    default:
      return w.omits(`kind of memory for '${resourceName(variable)}'`);
  }
}

function declareLocal(w: MetalWriter, space: string, variable: Instruction, written: string, type: Type): Place {
  const typeName = w.typeName(type);
  const name = w.names.claim(written);
  const [initial] = variable.args;
  const isOutput = storageOf(variable.type) === StorageClass.Output;
  const value = initial && type === pointeeOf(variable.type) ? ` = ${print(use(w, initial))}` : isOutput ? " = {}" : "";
  w.locals.set(name, `${space === "thread" ? "" : `${space} `}${typeName} ${name}${value};`);
  w.pass(variable, name, `${space} ${typeName}& ${name}`);
  return place(variableNamed(w, variable, name), type);
}

function packingOf(w: MetalWriter): Packing {
  return {
    vector(bytes, count) {
      const size = bytes * (count === 3 ? 4 : count);
      return { size, alignment: size };
    },
    aggregateAlignment: 1,
    padsEnd: true,
    packedName: (vector) => `packed_${w.typeName(vector)}`,
    matrixOrder: (isRowMajor) => (isRowMajor ? undefined : ""),
    hasOffsets: false,
  };
}

function spaceOf(w: MetalWriter, variable: Instruction, kind: ResourceKind): string {
  if (kind !== "storage") return kind === "uniform" ? "constant" : "const device";
  if (!isCoherent(variable)) return "device";
  if (w.settings.version === "3.2") return "coherent(device) device";
  w.warn(
    "before Metal 3.2, what a workgroup writes to a coherent buffer need not reach the others",
    "choose the version 3.2",
  );
  return "device";
}

function declareBuffer(w: MetalWriter, variable: Instruction, type: Type): Place {
  const block = elementOf(type);
  const kind = bufferKindOf(variable);
  const space = spaceOf(w, variable, kind);
  const layout = blockLayout(w, block, packingOf(w));
  const shape = layout && structShape(w, block, layout);
  const struct = shape?.name() ?? "uchar";
  const name = w.names.claim(instanceName(variable));
  const index = bindResource(w, variable, name, kind, "buffer");
  const code = variableNamed(w, variable, name);
  const atPointer = (pointer: Expression): Place =>
    shape?.at(unary("*", pointer)) ?? addressedPlace(w, byteMemory(w, space, pointer), block);
  if (w.survey.has(variable, Mark.Measured)) passSizes(w, variable);
  if (type === block) {
    const declaration = `${space} ${struct}${shape ? "&" : "*"} ${name}`;
    w.entryParameters.push(`${declaration} [[buffer(${index})]]`);
    w.pass(variable, name, declaration);
    return shape?.at(code) ?? atPointer(code);
  }
  // Each element is a parameter, and they are indexed through an array of pointers.
  if (type.args[0] !== block) w.lacks("arrays of arrays of buffers");
  const elements = range(partCount(type)).map((i) => w.names.claim(`${name}_${i}`));
  elements.forEach(
    (element, i) => void w.entryParameters.push(`${space} ${struct}* ${element} [[buffer(${index + i})]]`),
  );
  w.locals.set(name, `${space} ${struct}* ${name}[] = { ${elements.join(", ")} };`);
  w.pass(variable, name, `${space} ${struct}* thread* ${name}`);
  return blocksAt(w, code, type, atPointer);
}

/** A buffer that no struct fits is read through a pointer to each scalar. */
function byteMemory(w: MetalWriter, space: string, buffer: Expression): ByteMemory {
  const at = (type: Type, address: Address): Expression =>
    unary("*", cast(`${space} ${w.typeName(type)}*`, binary(buffer, "+", inUnits(address, 1))));
  return {
    buffer,
    takesWhole: () => false,
    index: (value) => value,
    load: at,
    store: (type, address, value) => w.add(assignment(at(type, address), value)),
  };
}

/** Metal does not tell a shader how long its buffers are, so the host does. */
function passSizes(w: MetalWriter, variable: Instruction): void {
  const { indices } = w;
  if (indices.sizes === undefined) {
    indices.sizes = [w.names.claim("buffer_sizes"), indices.take(w, NONE, "buffer", 1)];
    w.entryParameters.push(`constant uint* ${indices.sizes[0]} [[buffer(${indices.sizes[1]})]]`);
  }
  w.pass(variable, indices.sizes[0], `constant uint* ${indices.sizes[0]}`);
}

export function lengthCode(w: MetalWriter, { args: [pointer] }: Instruction): Expression {
  const root = originOf(pointer);
  const name = w.passed.get(root)?.at(-1)?.name;
  const first = w.bindings.find(({ variable }) => variable === name)?.index ?? 0;
  const index = root === pointer ? literal(first) : binary(literal(first), "+", use(w, pointer.args[1]));
  const block = pointeeOf(pointer.type);
  return elementsIn(indexed(named(w.indices.sizes?.[0] ?? ""), index), block, block.args[block.args.length - 1]);
}
