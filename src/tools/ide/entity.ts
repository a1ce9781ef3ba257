// What an editor is told about: the things that names stand for, and places in files.

export type EntityKind =
  "variable" | "constant" | "parameter" | "member" | "function" | "type" | "block" | "namespace" | "macro" | "keyword";

/** Offsets are in UTF-16 code units of the file as it is stored, whatever `#line` says. */
export interface Span {
  readonly path: string;
  readonly start: number;
  readonly end: number;
}

export interface Description {
  /** A declaration, in the shader's language. */
  readonly code: string;
  /** Of what can be called. Each is a part of `code`. */
  readonly parameters?: readonly string[];
  /** Such as its binding. */
  readonly facts?: readonly string[];
}

export interface Entity {
  readonly name: string;
  readonly kind: EntityKind;
  /** Known throughout, and not only between the braces around its declaration. */
  readonly isGlobal?: boolean;
  /** The name of the struct or block that it is a member of. */
  readonly owner?: string;
  /** Asked late, since linking assigns bindings and sizes arrays. */
  describe(): Description;
}

/** A word that stands for an entity. */
export interface Occurrence extends Span {
  readonly entity: Entity;
  readonly isDeclaration: boolean;
}

export function plainEntity(name: string, kind: EntityKind, code = name): Entity {
  return { name, kind, describe: () => ({ code }) };
}

export function callable(head: string, parameters: readonly string[]): Description {
  return { code: `${head}(${parameters.join(", ")})`, parameters };
}
