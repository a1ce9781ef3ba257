// What a front end tells of the names in a shader while it checks it, and what it knows of its language.

import { NOWHERE, type Position } from "../../core/source/sources.ts";
import type { Variable } from "../../core/tree/symbols.ts";
import { Basic } from "../../core/types/basic.ts";
import { Storage } from "../../core/types/qualifier.ts";
import { innermost, selectableMembers } from "../../core/types/queries.ts";
import { type Member, scalarOrVectorType, type Type, TypeKind } from "../../core/types/type.ts";
import { declarationText, describeVariable, type Speller, slotFacts } from "./describe.ts";
import { type Entity, type EntityKind, plainEntity } from "./entity.ts";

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

/** For the front ends that check straight to the shared tree. Each has a subclass, which is its observer. */
export abstract class Recording implements Findings {
  readonly mentions: Mention[] = [];
  readonly selections: Selection[] = [];
  readonly skipped: [start: Position, end: Position][] = [];

  /** By the position of its declaration and its name, which the copies that a front end makes of it share. */
  private readonly entities = new Map<string, Entity>();

  abstract readonly language: "glsl" | "hlsl";
  /** False if the front end gave up before it began to check. */
  isOpened = false;

  protected abstract readonly spell: Speller;
  protected abstract readonly swizzleSets: readonly string[];

  abstract builtIns(): Entity[];

  abstract builtInOverloads(name: string): Entity[];

  abstract isReserved(name: string): boolean;

  finish(): void {}

  selected(position: Position, name: string, type: Type): void {
    this.selections.push({ position, name, parts: (typed) => this.partsOf(type, typed) });
  }

  /** What may follow a dot. `typed` is as much of it as has been written. */
  partsOf(type: Type, typed: string): Entity[] {
    if (type.kind > TypeKind.Vector) {
      const members = selectableMembers(type).filter(({ isHidden }) => !isHidden);
      return members.map((member) => this.member(type, member));
    }
    const names = this.swizzleSets.flatMap((set) => swizzles(set.slice(0, type.size), typed));
    return [...new Set(names)].map((name) =>
      plainEntity(name, "member", `${this.spell(scalarOrVectorType(type.basic, name.length))} ${name}`),
    );
  }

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

  protected variable(name: string, variable: Variable, isGlobal: boolean): Entity {
    const describe: Entity["describe"] = () => describeVariable(this.spell, name, variable);
    return this.entity(variable.position, name, () => ({ name, kind: kindOf(variable), isGlobal, describe }));
  }

  /** `block` is given if the member is a name by itself. */
  protected member(owner: Type, member: Member, block?: Variable): Entity {
    // For Vulkan, a sampler in a struct leaves a placeholder, whose name is its own within a comment.
    const name = member.name.replace(/^\/\*\s*|\s*\*\/$/g, "");
    return this.entity(member.position, name, () => ({
      name,
      kind: "member",
      isGlobal: block !== undefined,
      owner: this.spell(owner),
      describe: () => ({
        code: declarationText(this.spell, member.type, name),
        facts: [member, block].flatMap((each) => (each ? slotFacts(each.qualifier) : [])),
      }),
    }));
  }

  protected declareMembers(type: Type): void {
    const owner = innermost(type);
    for (const member of selectableMembers(owner)) this.mention(member.position, this.member(owner, member), true);
  }
}

/** Whether the type is declared along with its variable, and so has no symbol to tell of its members. */
export function isInlineType(type: Type): boolean {
  const inner = innermost(type);
  return inner.kind === TypeKind.Struct && (inner.basic === Basic.Block || inner.name === "");
}

function kindOf({ qualifier: { storage } }: Variable): EntityKind {
  if (storage === Storage.Const) return "constant";
  return storage >= Storage.ParameterIn && storage <= Storage.ParameterInOut ? "parameter" : "variable";
}

/** The components, the runs from the first, and what has been typed with each component more. */
export function swizzles(letters: string, typed: string): string[] {
  const usual = [...letters].flatMap((letter, i) => [letter, letters.slice(0, i + 1)]);
  const fits = typed !== "" && [...typed].every((letter) => letters.includes(letter));
  const longer = fits ? ["", ...letters].map((letter) => typed + letter) : [];
  return [...usual, ...longer.filter(({ length }) => length <= 4)];
}
