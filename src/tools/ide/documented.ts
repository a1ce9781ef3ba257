// Describes an entity, with what the manual adds for a built-in.

import type { Analysis } from "./analysis.ts";
import { callable, type Description, type Entity } from "./entity.ts";
import { manualEntry } from "./manual/index.ts";

export interface Documented extends Description {
  /** The manual's sentence, or what the author wrote beside or above the declaration. */
  readonly comment: string;
}

export function documented({ names, recording }: Analysis, entity: Entity): Documented {
  const description = entity.describe();
  const declarations = names.declarationsOf(entity);
  if (declarations.length > 0) {
    const comments = declarations.map(({ path, start }) => names.textOf(path).commentFor(start));
    return { ...description, comment: (entity.kind !== "parameter" && comments.find(Boolean)) || "" };
  }
  const { name, kind } = entity;
  const entry = manualEntry(recording.language, name) ?? manualEntry(recording.language, `.${name}`);
  const { code, parameters } = description;
  if (entry === undefined || (kind !== "function" && !name.startsWith("gl_"))) return { ...description, comment: "" };
  const given = entry.parametersOf(code);
  // Some signatures come with names, and then no type.
  const areTypes =
    parameters?.every((text) => /^(?:(?:in|out|inout) )?[^\s…]+$/.test(text)) && !code.startsWith(`${name}(`);
  if (parameters === undefined || !areTypes || parameters.length > given.length)
    return { ...description, comment: entry.summary };
  const named = parameters.map((text, i) => text.replace(/(\[\d*\])?$/, ` ${given[i]}$1`));
  return { ...description, ...callable(code.slice(0, code.indexOf("(")), named), comment: entry.summary };
}
