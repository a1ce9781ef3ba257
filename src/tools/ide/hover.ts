// What is shown for the word under the pointer.

import { byteSize, type ProgramLayout, slotOf, type TypeLayout } from "../../middle/layout/model.ts";
import type { Analysis } from "./analysis.ts";
import { documented } from "./documented.ts";
import type { Entity, Span } from "./entity.ts";

export interface Hover extends Span {
  readonly code: string;
  readonly facts: readonly string[];
  readonly comment: string;
}

export function hover(analysis: Analysis, path: string, offset: number): Hover | undefined {
  const found = analysis.names.at(path, offset);
  if (found === undefined) return undefined;
  const { entity, start, end } = found;
  const { code, facts = [], comment } = documented(analysis, entity);
  const program = entity.owner === undefined ? undefined : analysis.layOut();
  const offsets = program ? offsetFacts(program, entity) : [];
  return { path, start, end, code, facts: [...offsets, ...facts], comment };
}

/** A struct that is in buffers of different packings has an offset for each. */
function offsetFacts({ parameters, entryPoints }: ProgramLayout, { name, owner, isGlobal }: Entity): string[] {
  const facts = new Set<string>();
  const visit = ({ shape, fields = [], element, content }: TypeLayout, depth: number): void => {
    // A member that is a name by itself is in a block whose name the layout may not have.
    const isOwner = (shape.kind === "struct" && shape.name === owner) || (isGlobal && depth === 0);
    for (const field of fields) {
      const bytes = slotOf(field, "uniform");
      if (isOwner && bytes && field.declared.name === name) facts.add(factOf(bytes.index, field.type));
      visit(field.type, depth + 1);
    }
    const inner = content?.type ?? element;
    if (inner !== undefined) visit(inner, depth);
  };
  for (const parameter of [...parameters, ...entryPoints.flatMap((each) => each.parameters)]) {
    const bytes = slotOf(parameter, "uniform");
    if (isGlobal && bytes && parameter.declared.name === name) facts.add(factOf(bytes.index, parameter.type));
    visit(parameter.type, 0);
  }
  return [...facts];
}

function factOf(offset: number, type: TypeLayout): string {
  const size = byteSize(type);
  const hasSize = size > 0 && Number.isFinite(size);
  return `offset ${offset}${hasSize ? `, size ${size}` : ""}${type.stride > 0 ? `, stride ${type.stride}` : ""}`;
}
