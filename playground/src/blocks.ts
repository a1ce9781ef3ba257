// The bytes of each buffer, from the reflection: which field has them, and which are padding.

import type { ReflectedBinding, ReflectedType, ReflectedVariable, Reflection } from "../../src/api/index.ts";

/** A scalar, a vector, or one vector of a matrix. */
export interface Run {
  readonly path: string;
  readonly offset: number;
  readonly size: number;
  readonly scalarType: string;
  /** Counts the block's own fields. */
  readonly field: number;
}

export interface Block {
  readonly name: string;
  readonly slot: { readonly set: number; readonly binding: number } | undefined;
  readonly size: number;
  /** In order of offset, up to `BYTES_SHOWN`. */
  readonly runs: readonly Run[];
}

export const BYTES_SHOWN = 1024;
/** Of an array without a length. */
const ELEMENTS_SHOWN = 2;

export function blocksOf({ parameters, globalScope }: Reflection): Block[] {
  const loose = parameters.filter((each) => bindingOf(each, "uniform") !== undefined);
  const buffers = parameters.flatMap((parameter) => {
    const content = contentOf(parameter.type);
    const name = parameter.name || (content?.kind === "struct" && content.name) || "block";
    return content ? blockOf(name, bindingOf(parameter, "descriptorTableSlot"), content) : [];
  });
  if (loose.length === 0) return buffers;
  return [blockOf("loose uniforms", globalScope.binding, { kind: "struct", fields: loose }), ...buffers];
}

function contentOf(type: ReflectedType): ReflectedType | undefined {
  if (type.kind === "resource") return type.baseShape === "structuredBuffer" ? type.resultType : undefined;
  if (type.kind === "array") return contentOf(type.elementType);
  return type.kind === "shaderStorageBuffer" || "containerVarLayout" in type ? type.elementType : undefined;
}

function blockOf(name: string, binding: ReflectedBinding | undefined, content: ReflectedType): Block {
  const fields = content.kind === "struct" ? content.fields : [{ name: "element", type: content }];
  const runs = fields
    .flatMap((each, field) => runsOf(each.type, each.name ?? "", offsetOf(each)).map((run) => ({ ...run, field })))
    .sort((a, b) => a.offset - b.offset);
  const slot =
    binding?.kind === "descriptorTableSlot" ? { set: binding.space ?? 0, binding: binding.index } : undefined;
  return { name, slot, runs, size: Math.max(sizeOf(content), ...runs.map(({ offset, size }) => offset + size)) };
}

function runsOf(type: ReflectedType, path: string, offset: number): Omit<Run, "field">[] {
  if (offset >= BYTES_SHOWN) return [];
  const repeat = (count: number, stride: number, element: ReflectedType): Omit<Run, "field">[] =>
    Array.from({ length: Math.min(count, BYTES_SHOWN) }, (_, i) =>
      runsOf(element, `${path}[${i}]`, offset + i * stride),
    ).flat();
  switch (type.kind) {
    case "scalar":
      return [{ path, offset, size: widthOf(type.scalarType), scalarType: type.scalarType }];
    case "vector": {
      const { scalarType } = type.elementType;
      return [{ path, offset, size: type.elementCount * widthOf(scalarType), scalarType }];
    }
    case "matrix": {
      const { rowCount, columnCount, elementType, rowMajor, matrixStride = 16 } = type;
      const [count, elementCount] = rowMajor ? [rowCount, columnCount] : [columnCount, rowCount];
      return repeat(count, matrixStride, { kind: "vector", elementCount, elementType });
    }
    case "array":
      return repeat(type.elementCount || ELEMENTS_SHOWN, type.uniformStride ?? 0, type.elementType);
    case "struct":
      return type.fields.flatMap((each) => runsOf(each.type, `${path}.${each.name}`, offset + offsetOf(each)));
    default:
      return [];
  }
}

export function bindingOf(
  { binding, bindings = [] }: ReflectedVariable,
  kind: ReflectedBinding["kind"],
): ReflectedBinding | undefined {
  return [binding, ...bindings].find((each) => each?.kind === kind);
}

function offsetOf(variable: ReflectedVariable): number {
  const binding = bindingOf(variable, "uniform");
  return binding?.kind === "uniform" ? binding.offset : 0;
}

function sizeOf({ sizes }: ReflectedType): number {
  const size = sizes?.find(({ kind }) => kind === "uniform")?.value;
  return typeof size === "number" ? size : 0;
}

/** A `bool` has no number in its name, and takes 32 bits. */
function widthOf(scalarType: string): number {
  return Number(/\d+/.exec(scalarType)?.[0] ?? 32) / 8;
}
