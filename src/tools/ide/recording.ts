// What a front end tells of the names in a shader while it checks it, and what it knows of its language.

import { NOWHERE, type Position } from "../../core/source/sources.ts";
import type { Entity } from "./entity.ts";

/** The position may be that of a macro which made the name, or of what qualifies it. */
export interface Mention {
  readonly position: Position;
  readonly entity: Entity;
  readonly isDeclaration: boolean;
}

export interface Selection {
  readonly position: Position;
  readonly name: string;
  /** What may follow this dot. `typed` is as much of it as has been written. */
  parts(typed: string): Entity[];
}

/** All that the queries of an editor need of a language. */
export interface Findings {
  readonly language: "glsl" | "hlsl" | "wgsl";
  readonly mentions: readonly Mention[];
  readonly selections: readonly Selection[];
  /** The directives before and after each run of lines that are left out. */
  readonly skipped: [start: Position, end: Position][];
  /** Completes the mentions and the selections, once the shader has been checked. */
  finish(): void;
  /** The keywords, types, variables and functions that this version and stage have. */
  builtIns(): Entity[];
  builtInOverloads(name: string): Entity[];
  /** The words that alone may follow the text, as the names of attributes do an `@`. Undefined in ordinary code. */
  wordsAfter?(before: string): Entity[] | undefined;
  isReserved(name: string): boolean;
}

/** For the front ends that tell an observer of their names. Each has a subclass. */
export abstract class Recording implements Findings {
  readonly mentions: Mention[] = [];
  readonly selections: Selection[] = [];
  readonly skipped: [start: Position, end: Position][] = [];

  /** By the position of its declaration and its name, which the copies that a front end makes of it share. */
  private readonly entities = new Map<string, Entity>();

  abstract readonly language: "glsl" | "hlsl";

  abstract builtIns(): Entity[];

  abstract builtInOverloads(name: string): Entity[];

  abstract isReserved(name: string): boolean;

  finish(): void {}

  protected mention(position: Position, entity: Entity | undefined, isDeclaration: boolean): void {
    if (entity !== undefined && position !== NOWHERE) this.mentions.push({ position, entity, isDeclaration });
  }

  protected entity(position: Position, name: string, make: () => Entity): Entity {
    if (position === NOWHERE) return make();
    const key = `${position} ${name}`;
    const entity = this.entities.get(key) ?? make();
    this.entities.set(key, entity);
    return entity;
  }
}

/** The components, the runs from the first, and what has been typed with each component more. */
export function swizzles(letters: string, typed: string): string[] {
  const usual = [...letters].flatMap((letter, i) => [letter, letters.slice(0, i + 1)]);
  const fits = typed !== "" && [...typed].every((letter) => letters.includes(letter));
  const longer = fits ? ["", ...letters].map((letter) => typed + letter) : [];
  return [...usual, ...longer.filter(({ length }) => length <= 4)];
}
