// Declares global variables: static and shared ones, constant buffers, and byte address buffers.

import { nameOf } from "../../middle/ir/annotations.ts";
import type { Instruction, Type } from "../../middle/ir/module.ts";
import { bitsIn, elementOf, pointeeOf, scalarOf, storageOf, widthOf } from "../../middle/ir/types.ts";
import { Decoration, StorageClass } from "../../spirv/generated/enums.ts";
import { addressedPlace, type ByteMemory, extentOf, inUnits, wordMemory } from "../c-family/addresses.ts";
import { declareVariable } from "../c-family/functions.ts";
import { blockLayout, blocksAt, fieldText, type Packing, structShape } from "../c-family/layouts.ts";
import { bitcast } from "../c-family/operations.ts";
import { declarePorts } from "../c-family/ports.ts";
import { INDENT } from "../c-family/printer.ts";
import { bufferKindOf, instanceName, isCoherent, resourceOf } from "../c-family/resources.ts";
import { type Place, variableNamed } from "../structure/places.ts";
import { isStorageBuffer, resourceName } from "../structure/survey.ts";
import { type Expression, evaluation, member, method, named } from "../structure/tree.ts";
import { bindResource, declareResource, WORKGROUP_COUNT } from "./registers.ts";
import type { HlslWriter } from "./writer.ts";

export function declareGlobal(w: HlslWriter, variable: Instruction): Place {
  const type = pointeeOf(variable.type);
  const written = nameOf(variable) || "global";
  switch (storageOf(variable.type)) {
    case StorageClass.Input:
    case StorageClass.Output:
      return declarePorts(w, variable, (name, held) => declareVariable(w, "static ", variable, name, held));
    case StorageClass.Private:
      return declareVariable(w, "static ", variable, written, type);
    case StorageClass.Workgroup:
      return declareVariable(w, "groupshared ", variable, written, type);
    case StorageClass.Uniform:
    case StorageClass.StorageBuffer:
    case StorageClass.PushConstant:
      return isStorageBuffer(variable) ? declareByteBuffer(w, variable, type) : declareConstants(w, variable, type);
    default:
      return w.omits(`kind of memory for '${resourceName(variable)}'`);
  }
}

function declareByteBuffer(w: HlslWriter, variable: Instruction, type: Type): Place {
  const kind = bufferKindOf(variable);
  const isWritable = kind === "storage";
  const typeName = isWritable
    ? `${isCoherent(variable) ? "globallycoherent " : ""}RWByteAddressBuffer`
    : "ByteAddressBuffer";
  const name = declareResource(w, variable, instanceName(variable), typeName, kind, isWritable ? "u" : "t");
  return blocksAt(w, variableNamed(w, variable, name), type, (buffer) =>
    addressedPlace(w, byteMemory(w, buffer), elementOf(type)),
  );
}

/** Only 16-bit numbers need the templates of later models. The rest goes as words. */
function byteMemory(w: HlslWriter, buffer: Expression): ByteMemory {
  const wordsOf = (type: Type): Type =>
    bitsIn(scalarOf(type)) === 16 ? type : w.uint((widthOf(type) * bitsIn(scalarOf(type))) / 32);
  const suffixOf = (words: Type): string =>
    bitsIn(scalarOf(words)) === 16 ? `<${w.typeName(words)}>` : widthOf(words) > 1 ? `${widthOf(words)}` : "";
  return {
    buffer,
    takesWhole: (vector) => bitsIn(vector.args[0]) < 64,
    index: (value) => value,
    load(type, address) {
      w.typeName(type);
      const words = wordsOf(type);
      return bitcast(w, type, words, method(buffer, `Load${suffixOf(words)}`, [inUnits(address, 1)]));
    },
    store(type, address, value) {
      w.typeName(type);
      const words = wordsOf(type);
      w.add(
        evaluation(method(buffer, `Store${suffixOf(words)}`, [inUnits(address, 1), bitcast(w, words, type, value)])),
      );
    },
  };
}

function packingOf(hasOffsets: boolean): Packing {
  return {
    vector: (bytes, count) => ({ size: bytes * count, alignment: bytes }),
    aggregateAlignment: 16,
    padsEnd: false,
    keepsRows: true,
    // What SPIR-V calls a column is a row here.
    matrixOrder: (isRowMajor) => (isRowMajor ? "column_major " : "row_major "),
    hasOffsets,
  };
}

function declareConstants(w: HlslWriter, variable: Instruction, type: Type): Place {
  const block = elementOf(type);
  const words = `${w.typeName(w.uint(4))}[${Math.max(1, Math.ceil(extentOf(block) / 16))}]`;
  if (type !== block) {
    w.needs("arrays of constant buffers", "5.1");
    const layout = blockLayout(w, block, packingOf(false));
    const shape = layout && structShape(w, block, layout);
    const struct = shape?.name() ?? w.declareStruct(nameOf(block), [w.declarator(words, "words")]);
    const name = declareResource(w, variable, instanceName(variable), `ConstantBuffer<${struct}>`, "uniform", "b");
    const byWords = (code: Expression): Place =>
      addressedPlace(w, wordMemory(w, member(code, "words"), w.uint(4)), block);
    return blocksAt(w, named(name), type, shape?.at ?? byWords);
  }
  // An offset can be given only in whole words.
  const isPacked = block.decorations.every(({ kind, literals }) => kind !== Decoration.Offset || literals[0] % 4 === 0);
  const layout = blockLayout(w, block, packingOf(isPacked));
  const prefix = nameOf(variable) ? `${nameOf(variable)}_` : "";
  const names = new Map(layout?.fields.map((field) => [field, w.names.claim(prefix + field.name)]));
  const whole = layout ? "" : w.names.claim(`${instanceName(variable)}_words`);
  const lines = layout?.fields.map((field) => {
    const { offset } = field;
    const place = ` : packoffset(c${offset >> 4}${["", ".y", ".z", ".w"][(offset >> 2) & 3]})`;
    return fieldText(w, field, names.get(field)) + (isPacked ? place : "");
  }) ?? [w.declarator(words, whole)];
  const name = w.names.claim(resourceName(variable).replace(/^gl_/, ""));
  const annotation = bindResource(w, resourceOf(variable, name, "uniform"), "b", w.program.registers.of(variable, "b"));
  addConstantBuffer(w, name, annotation, lines);
  if (layout === undefined) return addressedPlace(w, wordMemory(w, named(whole), w.uint(4)), block);
  return layout.at((field) => named(names.get(field) as string));
}

function addConstantBuffer(w: HlslWriter, name: string, annotation: string, lines: readonly string[]): void {
  w.globals.push(`cbuffer ${name} : ${annotation} {\n${lines.map((line) => `${INDENT}${line};\n`).join("")}};\n`);
}

/** Direct3D does not tell a shader how many workgroups there are, so the host does, in a buffer of three integers. */
export function declareWorkgroupCount(w: HlslWriter): Expression {
  const [variable, count] = [w.names.claim(WORKGROUP_COUNT), w.names.claim("workgroup_count")];
  const resource = {
    name: WORKGROUP_COUNT,
    variable,
    kind: "uniform" as const,
    set: undefined,
    binding: undefined,
    count: 1,
    isPushConstant: false,
  };
  addConstantBuffer(w, variable, bindResource(w, resource, "b", w.program.registers.added(WORKGROUP_COUNT)), [
    `uint3 ${count}`,
  ]);
  return named(count);
}
