// The tables that `glslang -q` prints.

import type { Stages } from "../../core/source/stage.ts";
import type { Type } from "../../core/types/type.ts";
import { glTypeOf } from "./gl-types.ts";

export interface Row {
  readonly name: string;
  readonly offset: number;
  /** Undefined for a block. */
  readonly type: Type | undefined;
  size: number;
  /** The row of its block. */
  readonly index: number;
  readonly binding: number;
  stages: Stages;
  counter?: number | undefined;
  readonly numMembers?: number;
  readonly arrayStride?: number;
  readonly topLevelArrayStride?: number;
}

export class Table {
  readonly rows = new Map<string, Row>();

  constructor(private readonly title: string) {}

  /** Gives the row of that name, which is the first that was offered. */
  add(row: Row): Row {
    const known = this.rows.get(row.name) ?? row;
    this.rows.set(row.name, known);
    return known;
  }

  print(): string {
    return `${this.title} reflection:\n${[...this.rows.values()].map(printRow).join("")}\n`;
  }
}

function printRow({ name, offset, type, size, index, binding, stages, ...rest }: Row): string {
  const { counter, numMembers, arrayStride, topLevelArrayStride } = rest;
  const fields = {
    offset,
    type: type === undefined ? "ffffffff" : glTypeOf(type),
    size,
    index,
    binding,
    stages,
    counter,
    numMembers,
    arrayStride: arrayStride || undefined,
    topLevelArrayStride: topLevelArrayStride || undefined,
  };
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  return `${name}: ${given.map((field) => field.join(" ")).join(", ")}\n`;
}
