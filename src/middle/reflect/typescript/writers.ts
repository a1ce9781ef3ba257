// The types and functions of a generated module that put values into buffers.

import type { DeclaredBitfield, NumericShape } from "../../../core/tree/interface.ts";
import { Basic, traits } from "../../../core/types/basic.ts";
import { UNSIZED } from "../../../core/types/type.ts";
import type { TypeLayout } from "../../layout/model.ts";
import { byteSize, slotOf } from "../../layout/model.ts";
import { scalarName } from "../json.ts";
import { initialValue, type Value } from "../values.ts";
import { access, propertyName } from "./script.ts";

/** By the name of a scalar in reflection: its type in TypeScript, and the method of `DataView` that stores it. */
const SCALARS: Readonly<Record<string, readonly [type: string, setter: string]>> = {
  bool: ["boolean", "setUint32"],
  int8: ["number", "setInt8"],
  uint8: ["number", "setUint8"],
  int16: ["number", "setInt16"],
  uint16: ["number", "setUint16"],
  int32: ["number", "setInt32"],
  uint32: ["number", "setUint32"],
  int64: ["bigint", "setBigInt64"],
  uint64: ["bigint", "setBigUint64"],
  float16: ["number", "setUint16"],
  float32: ["number", "setFloat32"],
  float64: ["number", "setFloat64"],
  bfloat16: ["number", "setUint16"],
};

/** The other encoded floats are given as their bits. */
const BITS = SCALARS.uint8;

const EACH = `function each«<Item>»(items«: ArrayLike<Item>», least«: number», most«: number», write«: (item: Item, i: number) => void»)«: void» {
  if (items.length < least || items.length > most) {
    throw new RangeError(\`expected \${least === most ? "" : "at most "}\${most} items, and got \${items.length}\`);
  }
  for (let i = 0; i < items.length; i++) write(items[i]« as Item», i);
}`;

const HALF_BITS = `function halfBits(value«: number»)«: number» {
  if (Number.isNaN(value)) return 0x7e00;
  const size = Math.abs(value);
  const exponent = Math.min(Math.max(Math.floor(Math.log2(size)), -14), 16);
  const scaled = Math.min(size * 2 ** (10 - exponent), 2048);
  const rounded = scaled % 2 === 0.5 ? Math.floor(scaled) : Math.round(scaled);
  return (value < 0 || Object.is(value, -0) ? 0x8000 : 0) | Math.min((exponent + 14) * 1024 + rounded, 0x7c00);
}`;

/** The names that a generated module uses for itself. */
const RESERVED = ["ArrayBufferLike", "ArrayLike", "DataView", "Item", "BindGroups", "Constants", "Omit", "Record"];

/** The type of a value, and the statement that stores one. */
export interface Writer {
  readonly type: string;
  store(offset: string, value: string): string;
}

export class Writers {
  readonly interfaces: string[] = [];
  readonly functions = new Set<string>();
  private readonly structs = new Map<TypeLayout, Writer>();
  /** The name of each interface and function, by its text. */
  private readonly names = new Map<string, string>();
  private readonly taken = new Set(RESERVED);

  /** A matrix is given as the arguments of its constructor: by rows in HLSL, and by columns in GLSL. */
  constructor(private readonly takesRows: boolean) {}

  /** `name` is for a struct that has none. `depth` keeps the variables of nested loops apart. */
  of(layout: TypeLayout, name: string, depth = 0): Writer {
    const { shape, element, stride } = layout;
    if (layout.fields !== undefined) return this.#struct(layout, (shape.kind === "struct" && shape.name) || name);
    if (shape.kind === "array" && element !== undefined) {
      const most = shape.count === UNSIZED ? "Infinity" : shape.count;
      return this.#list(this.of(element, name, depth + 1), `0, ${most}`, depth, (i) => `${stride} * ${i}`);
    }
    if ("basic" in shape) return this.#numeric(shape, stride, depth);
    return shape.kind === "pointer" ? this.#scalar(Basic.Uint64) : this.#bytes(byteSize(layout), depth);
  }

  #numeric({ kind, basic, rows, columns, isRowMajor }: NumericShape, stride: number, depth: number): Writer {
    const scalar = this.#scalar(basic);
    if (kind === "scalar") return scalar;
    const bytes = traits[basic].bits / 8;
    const lengths = `${rows * columns}, ${rows * columns}`;
    if (kind === "vector") return this.#list(scalar, lengths, depth, (i) => `${bytes} * ${i}`);
    const run = this.takesRows ? columns : rows;
    const [outer, inner] = isRowMajor === this.takesRows ? [stride, bytes] : [bytes, stride];
    return this.#list(
      scalar,
      lengths,
      depth,
      (i) => `${outer} * Math.floor(${i} / ${run}) + ${inner} * (${i} % ${run})`,
    );
  }

  #scalar(basic: Basic): Writer {
    const [type, setter] = SCALARS[scalarName(basic)] ?? BITS;
    const order = setter.endsWith("8") ? "" : ", true";
    if (basic === Basic.Float16) this.functions.add(HALF_BITS);
    const bitsOf = (value: string): string => {
      if (basic === Basic.Float16) return `halfBits(${value})`;
      return basic === Basic.Bool ? `${value} ? 1 : 0` : value;
    };
    return { type, store: (offset, value) => `view.${setter}(${offset}, ${bitsOf(value)}${order})` };
  }

  #bytes(count: number, depth: number): Writer {
    return this.#list(this.#scalar(Basic.Uint8), `0, ${count}`, depth, (i) => i);
  }

  #list(element: Writer, lengths: string, depth: number, step: (index: string) => string): Writer {
    const [item, i] = depth === 0 ? ["item", "i"] : [`item${depth}`, `i${depth}`];
    this.functions.add(EACH);
    return {
      type: `ArrayLike<${element.type}>`,
      store: (offset, value) =>
        `each(${value}, ${lengths}, (${item}, ${i}) => ${element.store(`${offset} + ${step(i)}`, item)})`,
    };
  }

  #struct(layout: TypeLayout, name: string): Writer {
    const known = this.structs.get(layout);
    if (known !== undefined) return known;
    let [members, statements] = ["", ""];
    for (const field of layout.fields ?? []) {
      const offset = slotOf(field, "uniform")?.index;
      if (offset === undefined) continue;
      const { name: own, bitfields } = field.declared;
      const { type, store } = this.of(field.type, own);
      const initial = initialValue(field.declared);
      let value = initial === undefined ? access("value", own) : `(${access("value", own)} ?? ${literal(initial)})`;
      if (bitfields === undefined)
        members += `  readonly ${propertyName(own)}${initial === undefined ? "" : "?"}: ${type};\n`;
      else {
        for (const each of bitfields)
          members += `  readonly ${propertyName(each.name)}: ${this.#scalar(each.basic).type};\n`;
        value = wordOf(bitfields, type === "bigint");
      }
      statements += `  ${store(`at + ${offset}`, value)};\n`;
    }
    const type = this.#define(typeNameFor(name), members, (own) => {
      this.interfaces.push(`export interface ${own} {\n${members}}`);
    });
    const write = this.#define(`write${type}`, statements, (own) => {
      this.functions.add(`function ${own}(view«: DataView», at«: number», value«: ${type}»)«: void» {\n${statements}}`);
    });
    const writer: Writer = { type, store: (offset, value) => `${write}(view, ${offset}, ${value})` };
    this.structs.set(layout, writer);
    return writer;
  }

  /** One struct may be stored in several ways, and two may have one name. Each text is written once. */
  #define(wanted: string, text: string, add: (name: string) => void): string {
    const key = `${wanted} ${text}`;
    let name = this.names.get(key);
    if (name !== undefined) return name;
    name = wanted;
    for (let i = 2; this.taken.has(name); i++) name = `${wanted}${i}`;
    this.taken.add(name);
    this.names.set(key, name);
    add(name);
    return name;
  }
}

/** With a capital first, so that it is no keyword. */
function typeNameFor(name: string): string {
  const words = name.split(/[^A-Za-z0-9_]+/).filter((word) => word !== "");
  return words.map((word) => word[0].toUpperCase() + word.slice(1)).join("") || "Block";
}

/** As in `(value.kind & 15) << 0 | (value.layer & 15) << 4`. The setter takes the word whatever its sign. */
function wordOf(bitfields: readonly DeclaredBitfield[], isWide: boolean): string {
  const suffix = isWide ? "n" : "";
  const parts = bitfields.map(({ name, basic, offset, width }) => {
    const given = basic === Basic.Bool ? `(${access("value", name)} ? 1${suffix} : 0${suffix})` : access("value", name);
    return `((${given} & ${(1n << BigInt(width)) - 1n}${suffix}) << ${offset}${suffix})`;
  });
  return parts.join(" | ") || `0${suffix}`;
}

function literal(value: Value): string {
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value !== "object") return Object.is(value, -0) ? "-0" : `${value}`;
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  return `{ ${Object.entries(value)
    .map(([name, each]) => `${propertyName(name)}: ${literal(each)}`)
    .join(", ")} }`;
}
