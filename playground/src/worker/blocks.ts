// The bytes of each buffer, from the reflection: which field has them, and which are padding.

import type { ReflectedBinding, ReflectedType, ReflectedVariable, Reflection } from "../../../src/api/index.ts";

/** A scalar, a vector, one vector of a matrix, or the rest of a long array. */
export interface Run {
  readonly path: string;
  readonly offset: number;
  readonly size: number;
  /** Empty for the rest of an array. */
  readonly scalarType: string;
  /** Counts the block's own fields. */
  readonly field: number;
  /** What it holds until something else is given. A matrix is the identity. */
  readonly initial: readonly number[];
  readonly isInMatrix?: boolean;
  /** From an attribute such as `[Range(0, 10)]`. */
  readonly range?: readonly number[] | undefined;
}

export interface Block {
  readonly name: string;
  /** Undefined for push constants. */
  readonly slot: Slot | undefined;
  readonly isUniform: boolean;
  /** Without an array that has no length. */
  readonly size: number;
  /** Of that array. */
  readonly stride: number | undefined;
  /** In order of offset. */
  readonly runs: readonly Run[];
}

interface Slot {
  readonly set: number;
  readonly binding: number;
}

/** The sums that a variable's own numbers count from. */
interface Base extends Slot {
  readonly space: number;
}

/** An array's elements are told apart while they start within this many bytes, and at least two are. */
const BYTES_OF_ARRAY = 128;

export function blocksOf({ globalScope, entryPoints = [] }: Reflection): Block[] {
  const start = { set: 0, binding: 0, space: 0 };
  const scopes = [{ name: "loose uniforms", scope: globalScope }, ...entryPoints];
  return scopes.flatMap(({ name, scope }) => {
    const fields = scope.parameters.filter((each) => bindingOf(each, "uniform") !== undefined);
    const slot = scope.binding?.kind === "descriptorTableSlot" ? placed(scope, start) : undefined;
    const loose = fields.length > 0 ? [blockOf(name, slot, true, { kind: "struct", fields })] : [];
    return [...loose, ...scope.parameters.flatMap((each) => blocksIn(each, "", start))];
  });
}

function blocksIn(variable: ReflectedVariable, prefix: string, around: Base): Block[] {
  let { type } = variable;
  while (type.kind === "array") type = type.elementType;
  const name = prefix + (variable.name ?? "");
  const own = placed(variable, around);
  const inFields = (content: ReflectedType, base: Base): Block[] =>
    content.kind === "struct" ? content.fields.flatMap((each) => blocksIn(each, `${name}.`, base)) : [];
  if (type.kind === "shaderStorageBuffer") return [blockOf(name, own, false, type.elementType)];
  if (type.kind === "resource") return type.baseShape.endsWith("Buffer") ? inResource(name, own, type) : [];
  if (!("containerVarLayout" in type)) return inFields(type, own);
  const base = bindingOf(type.containerVarLayout, "subElementRegisterSpace")
    ? { ...own, set: own.space, binding: 0 }
    : own;
  const slot = bindingOf(variable, "pushConstantBuffer") ? undefined : base;
  const block = blockOf(name, slot, true, type.elementType);
  return [...(block.runs.length > 0 ? [block] : []), ...inFields(type.elementType, base)];
}

function inResource(
  name: string,
  slot: Slot,
  { baseShape, resultType }: ReflectedType & { kind: "resource" },
): Block[] {
  if (baseShape === "textureBuffer") return [];
  const elementType = resultType ?? { kind: "scalar", scalarType: "uint32" };
  const alignment = elementType.sizes?.find(({ kind }) => kind === "uniform")?.alignment ?? 4;
  const uniformStride = Math.ceil((sizeOf(elementType) ?? 4) / alignment) * alignment;
  return [blockOf(name, slot, false, { kind: "array", elementCount: 0, elementType, uniformStride })];
}

function placed(variable: Placement, around: Base): Base {
  const [table, spaces] = [bindingOf(variable, "descriptorTableSlot"), bindingOf(variable, "subElementRegisterSpace")];
  const { space = 0, index = 0 } = table?.kind === "descriptorTableSlot" ? table : {};
  const firstSpace = spaces?.kind === "subElementRegisterSpace" ? spaces.index : 0;
  return { set: around.set + space, binding: around.binding + index, space: around.space + firstSpace };
}

function blockOf(name: string, slot: Slot | undefined, isUniform: boolean, content: ReflectedType): Block {
  const fields = content.kind === "struct" ? content.fields : [{ name, type: content }];
  const runs = fields
    .flatMap((each, field) => runsOfField(each, "", 0).map((run) => ({ ...run, field })))
    .sort((a, b) => a.offset - b.offset);
  const last = fields.at(-1);
  const stride = last?.type.kind === "array" && last.type.elementCount === 0 ? last.type.uniformStride : undefined;
  const end = runs.reduce((most, { offset, size }) => Math.max(most, offset + size), sizeOf(content) ?? 0);
  return { name, slot, isUniform, runs, stride, size: last && stride ? offsetOf(last) : end };
}

type Part = Omit<Run, "field">;

function runsOfField(variable: ReflectedVariable, prefix: string, start: number): Part[] {
  const { type, name = "", initializer, userAttribs } = variable;
  const runs = runsOf(type, prefix + name, start + offsetOf(variable));
  if (type.kind !== "scalar" && type.kind !== "vector") return runs;
  const range = userAttribs?.find((each) => each.name === "Range")?.arguments.map(Number);
  return runs.map((run) => ({ ...run, range, initial: initializer ? [initializer].flat().map(Number) : run.initial }));
}

function runsOf(type: ReflectedType, path: string, offset: number): Part[] {
  const numbers = (scalarType: string, count: number, one = -1): Part => {
    const initial = Array.from({ length: count }, (_, i) => (i === one ? 1 : 0));
    return { path, offset, size: count * widthOf(scalarType), scalarType, initial };
  };
  switch (type.kind) {
    case "scalar":
      return [numbers(type.scalarType, 1)];
    case "vector":
      return [numbers(type.elementType.scalarType, type.elementCount)];
    case "matrix": {
      const { rowCount, columnCount, elementType, rowMajor, matrixStride = 16 } = type;
      const [length, width] = rowMajor ? [rowCount, columnCount] : [columnCount, rowCount];
      return Array.from({ length }, (_, i) => ({
        ...numbers(elementType.scalarType, width, i),
        path: `${path}[${i}]`,
        offset: offset + i * matrixStride,
        isInMatrix: true,
      }));
    }
    case "array": {
      const { elementCount: count, elementType, uniformStride: stride = 0 } = type;
      const most = Math.max(Math.ceil(BYTES_OF_ARRAY / stride), 2);
      const length = stride === 0 ? 0 : count === 0 || count > most + 1 ? most : count;
      const first = Array.from({ length }, (_, i) => runsOf(elementType, `${path}[${i}]`, offset + i * stride)).flat();
      if (length >= count || stride === 0) return first;
      const size = (count - length - 1) * stride + (sizeOf(elementType) ?? stride);
      const rest = { path: `${path}[${length}…${count - 1}]`, offset: offset + length * stride, size };
      return [...first, { ...rest, scalarType: "", initial: [] }];
    }
    case "struct":
      return type.fields.flatMap((each) => runsOfField(each, `${path}.`, offset));
    default:
      return [];
  }
}

type Placement = Pick<ReflectedVariable, "binding" | "bindings">;

function bindingOf(
  { binding, bindings = [] }: Placement,
  kind: ReflectedBinding["kind"],
): ReflectedBinding | undefined {
  return [binding, ...bindings].find((each) => each?.kind === kind);
}

function offsetOf(variable: ReflectedVariable): number {
  const binding = bindingOf(variable, "uniform");
  return binding?.kind === "uniform" ? binding.offset : 0;
}

function sizeOf({ sizes }: ReflectedType): number | undefined {
  const size = sizes?.find(({ kind }) => kind === "uniform")?.value;
  return typeof size === "number" ? size : undefined;
}

/** A `bool` has no number in its name, and takes 32 bits. */
function widthOf(scalarType: string): number {
  return Number(/\d+/.exec(scalarType)?.[0] ?? 32) / 8;
}
