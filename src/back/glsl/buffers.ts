// Declares global variables: private and shared ones, blocks, and uniforms that are in no block.

import { nameOf } from "../../middle/ir/annotations.ts";
import type { Instruction, Type } from "../../middle/ir/module.ts";
import { elementOf, isArray, pointeeOf, storageOf } from "../../middle/ir/types.ts";
import { Decoration, Op, StorageClass } from "../../spirv/generated/enums.ts";
import { addressedPlace, elementsIn, extentOf, wordMemory } from "../c-family/addresses.ts";
import { declareVariable } from "../c-family/functions.ts";
import {
  blockLayout,
  blocksAt,
  dimensionsOf,
  type Field,
  fieldText,
  type Packing,
  type StructLayout,
  structShape,
} from "../c-family/layouts.ts";
import { INDENT } from "../c-family/printer.ts";
import { bindingOf, bufferKindOf, instanceName, resourceOf, Slots } from "../c-family/resources.ts";
import type { ResourceKind } from "../c-family/result.ts";
import { type Place, partOf, place, placeOf, variableNamed } from "../structure/places.ts";
import { isQualified, isStorageBuffer, Mark, resourceName } from "../structure/survey.ts";
import { binary, type Expression, literal, member, method, NOTHING, named } from "../structure/tree.ts";
import { TARGET_SIZE_BLOCK } from "../transforms/lower-left-origin.ts";
import { booleanShape, findNumbers, mayBeBoolean } from "./booleans.ts";
import { declareVarying } from "./interface.ts";
import { type GlslWriter, NEVER } from "./writer.ts";

export function declareGlobal(w: GlslWriter, variable: Instruction): Place {
  const type = pointeeOf(variable.type);
  const written = nameOf(variable) || "global";
  switch (storageOf(variable.type)) {
    case StorageClass.Input:
    case StorageClass.Output:
      return declareVarying(w, variable);
    case StorageClass.Private:
      if (type.op === Op.TypeArray && variable.args.length > 0) w.needs("arrays as values", [330, 300]);
      return declareVariable(w, "", variable, written, type);
    case StorageClass.Workgroup:
      return declareVariable(w, "shared ", variable, written, type);
    case StorageClass.Uniform:
    case StorageClass.StorageBuffer:
    case StorageClass.PushConstant:
      return declareBuffer(w, variable);
    default:
      return w.omits(`kind of memory for '${resourceName(variable)}'`);
  }
}

export function layoutText(items: readonly string[]): string {
  return items.length === 0 ? "" : `layout(${items.join(", ")}) `;
}

export function coherenceOf(variable: Instruction): string {
  const has = (kind: Decoration): boolean =>
    [variable, elementOf(pointeeOf(variable.type))].some(({ decorations }) =>
      decorations.some((each) => each.kind === kind),
    );
  return has(Decoration.Volatile) ? "volatile " : has(Decoration.Coherent) ? "coherent " : "";
}

export function resourceDimensions(w: GlslWriter, variable: Instruction): string {
  const type = pointeeOf(variable.type);
  if (type.op === Op.TypeRuntimeArray)
    w.needsVulkan("arrays of resources without a length", "GL_EXT_nonuniform_qualifier");
  return dimensionsOf(w, type);
}

/** Notes where a resource goes, and gives what its layout says of that. In OpenGL it keeps its number if that is free. */
export function bindResource(
  w: GlslWriter,
  variable: Instruction,
  key: string,
  name: string,
  kind: ResourceKind,
): string[] {
  const resource = resourceOf(variable, name, kind);
  const { set = 0, binding = 0, count, isPushConstant } = resource;
  if (w.isVulkan) {
    w.bindings.push({ ...resource, slot: undefined, sampler: undefined });
    return isPushConstant ? ["push_constant"] : [`set = ${set}`, `binding = ${binding}`];
  }
  const { tables, slots } = w.program;
  const tableName = kind.replace("read-only-", "");
  const table = tables.get(tableName) ?? new Slots();
  const slot = slots.get(key) ?? table.take(binding, count || 1);
  tables.set(tableName, table);
  slots.set(key, slot);
  w.bindings.push({ ...resource, slot, sampler: undefined });
  return w.has([420, 310]) ? [`binding = ${slot}`] : [];
}

type PackingName = "std140" | "std430" | "scalar";

function packingOf(name: PackingName, hasOffsets: boolean): Packing {
  return {
    vector: (bytes, count) => ({
      size: bytes * count,
      alignment: name === "scalar" ? bytes : bytes * (count === 3 ? 4 : count),
    }),
    aggregateAlignment: name === "std140" ? 16 : 1,
    padsEnd: name !== "scalar",
    // A struct's members take no layout.
    matrixOrder: (isRowMajor, isInBlock) => (isRowMajor ? (isInBlock ? "layout(row_major) " : undefined) : ""),
    hasOffsets,
  };
}

/** A host sets a row-major matrix by its rows, as it would fill a buffer. */
const LOOSE: Packing = {
  .../* @__PURE__ */ packingOf("std140", false),
  matrixOrder: (isRowMajor) => (isRowMajor ? undefined : ""),
  isLoose: true,
};

/** The rules under which the members have their own types or, failing that, any that fit. */
function chooseLayout(
  w: GlslWriter,
  variable: Instruction,
  block: Type,
): readonly [PackingName, StructLayout] | undefined {
  const isTight = isStorageBuffer(variable) || (w.isVulkan && storageOf(variable.type) === StorageClass.PushConstant);
  const names: PackingName[] = isTight ? ["std430", "std140"] : ["std140"];
  let fitting: readonly [PackingName, StructLayout] | undefined;
  for (const name of w.isVulkan ? [...names, "scalar" as const] : names) {
    const layout = blockLayout(w, block, packingOf(name, w.has([440, NEVER])));
    if (layout === undefined || (name === "scalar" && fitting !== undefined)) continue;
    if (layout.fields.length === block.args.length && layout.fields.every(({ shape }) => shape.isPlain))
      return [name, layout];
    fitting ??= [name, layout];
  }
  return fitting;
}

function declareBuffer(w: GlslWriter, variable: Instruction): Place {
  const type = pointeeOf(variable.type);
  const block = elementOf(type);
  const kind = bufferKindOf(variable);
  if (kind !== "uniform") w.needs("storage buffers", [430, 310]);
  else if (!w.isVulkan && nameOf(block)?.startsWith("gl_")) return declareLoose(w, variable, block);
  else if (w.settings.flattensBlocks) return declareFlattened(w, variable, type);
  else if (w.version === 100) return declareLoose(w, variable, block);

  const [packing, layout] = chooseLayout(w, variable, block) ?? [kind === "uniform" ? "std140" : "std430"];
  if (packing === "scalar") w.extensions.add("GL_EXT_scalar_block_layout");
  const isAnonymous = !nameOf(variable) && type === block && layout !== undefined;
  // A block's name is no type, but it must differ from every other name, and from that of an alias in this stage.
  const key = w.isVulkan
    ? ""
    : `block ${resourceName(variable)} ${bindingOf(variable)} ${layout?.fields.map((field) => fieldText(w, field))}`;
  const known = w.program.names.get(key);
  const isAlias = w.bindings.some((each) => each.variable === known);
  const name = isAlias ? w.names.claim(resourceName(variable)) : w.sharedName(key, resourceName(variable));
  const names = new Map<Field, string>();
  for (const field of layout?.fields ?? [])
    names.set(field, isAnonymous ? w.sharedName(`${name}.${field.name}`, field.name) : field.name);
  const word = kind === "uniform" ? w.uint(4) : w.uint();
  const lines = layout?.fields.map((field) => {
    const text = fieldText(w, field, names.get(field));
    return field.isMoved ? `layout(offset = ${field.offset}) ${text}` : text;
  }) ?? [`${w.typeName(word)} words[${kind === "uniform" ? Math.ceil(extentOf(block) / 16) : ""}]`];
  const instance = isAnonymous ? "" : w.sharedName(`instance of ${name}`, instanceName(variable));
  const access =
    kind === "read-only-storage"
      ? "readonly "
      : kind === "storage" && isQualified(variable, Decoration.NonReadable) && !w.survey.has(variable, Mark.Atomic)
        ? "writeonly "
        : "";
  const head = layoutText([
    packing,
    ...bindResource(w, variable, `${kind === "uniform"} ${bindingOf(variable)}`, name, kind),
  ]);
  const body = (lines.length > 0 ? lines : ["int unused"]).map((line) => `${INDENT}${line};\n`).join("");
  const storage = kind === "uniform" ? "uniform" : `${coherenceOf(variable)}${access}buffer`;
  w.globals.push(
    `${head}${storage} ${name} {\n${body}}${instance && ` ${instance}${resourceDimensions(w, variable)}`};\n`,
  );

  if (isAnonymous) return layout.at((field) => variableNamed(w, variable, names.get(field) as string));
  return blocksAt(w, variableNamed(w, variable, instance), type, (code) =>
    layout
      ? layout.at((field) => member(code, field.name))
      : addressedPlace(w, wordMemory(w, member(code, "words"), word), block),
  );
}

function noteLoose(w: GlslWriter, variable: Instruction, name: string): void {
  w.uniformNames.add(name);
  w.bindings.push({ ...resourceOf(variable, name, "uniform"), slot: undefined, sampler: undefined });
}

/** Uniforms that the host sets one by one: a struct if the block has a name of its own, and otherwise its members. */
function declareLoose(w: GlslWriter, variable: Instruction, block: Type): Place {
  const layout = blockLayout(w, block, LOOSE) as StructLayout;
  const type = pointeeOf(variable.type);
  const declareUniform = (text: (name: string) => string, written: string): Expression => {
    const name = w.sharedName(`uniform ${text(written)}`, written);
    w.globals.push(`uniform ${text(name)};\n`);
    noteLoose(w, variable, name);
    return named(name);
  };
  const isSize = nameOf(block) === TARGET_SIZE_BLOCK;
  if (isSize || (!nameOf(variable) && type === block)) {
    const declared = new Map<Field, Expression>();
    const codeOf = (field: Field): Expression => {
      const code =
        declared.get(field) ?? declareUniform((name) => fieldText(w, field, name), isSize ? "target_size" : field.name);
      declared.set(field, code);
      return code;
    };
    const whole = layout.at(codeOf);
    const booleans: Field[] = [];
    return place(NOTHING, block, (index) => {
      const i = index as number;
      if (!isBoolean(w, block, i)) return partOf(w, whole, i);
      booleans[i] ??= {
        name: w.memberNames(block)[i],
        offset: 0,
        shape: booleanShape(w, block.args[i]),
        qualifier: "",
        isMoved: false,
      };
      return booleans[i].shape.at(codeOf(booleans[i]));
    });
  }
  const shape = structShape(w, block, layout);
  const code = declareUniform((name) => `${shape.name()} ${name}${dimensionsOf(w, type)}`, instanceName(variable));
  return blocksAt(w, code, type, shape.at);
}

function isBoolean(w: GlslWriter, block: Type, index: number): boolean {
  if (!mayBeBoolean(block.args[index])) return false;
  w.program.numbers ??= findNumbers(w.program.order);
  return !w.program.numbers.has(nameOf(block, index) ?? "");
}

/** An array of `vec4` with the block's bytes, which the host sets in one call. */
function declareFlattened(w: GlslWriter, variable: Instruction, type: Type): Place {
  if (isArray(type)) w.refuse("an array of blocks cannot be flattened");
  const length = Math.max(1, Math.ceil(extentOf(type) / 16));
  const name = w.sharedName(`flat ${resourceName(variable)} ${bindingOf(variable)} ${length}`, resourceName(variable));
  w.globals.push(`uniform vec4 ${name}[${length}];\n`);
  noteLoose(w, variable, name);
  return addressedPlace(w, wordMemory(w, named(name), w.float(4)), type);
}

/** The number of elements in the last array of a buffer, as an `int`. */
export function lengthCode(w: GlslWriter, { args: [pointer], literals: [index] }: Instruction): Expression {
  const { code, buffer, type } = partOf(w, placeOf(w, pointer), index);
  if (buffer === undefined) return method(code, "length", []);
  const bytes = binary(method(buffer, "length", []), "*", literal(4));
  return elementsIn(bytes, pointeeOf(pointer.type), type);
}
