// The pieces of a declaration, as the parser hands them to the checker.

import type { Position } from "../../../core/source/sources.ts";
import type { Expression } from "../../../core/tree/nodes.ts";
import { Precision, type Qualifier, TEMPORARY } from "../../../core/types/qualifier.ts";
import type { ArrayLength, Member, Type } from "../../../core/types/type.ts";
import type { Name } from "../../preprocess/tokens.ts";

/** A layout qualifier that speaks of the whole stage, and not of what is being declared. */
export interface StageSetting {
  readonly id: string;
  /** 0 for one that takes no value. */
  readonly value: number;
}

/** All that stands before a type, gathered as it is read. */
export interface Qualifiers {
  readonly position: Position;
  isEmpty: boolean;
  qualifier: Qualifier;
  precision: Precision;
  settings: readonly StageSetting[];
}

const NO_SETTINGS: readonly StageSetting[] = [];

export function noQualifiers(position: Position): Qualifiers {
  return { position, isEmpty: true, qualifier: TEMPORARY, precision: Precision.None, settings: NO_SETTINGS };
}

/** A type and its qualifiers, with the storage and the precision settled. */
export interface DeclaredType {
  readonly position: Position;
  readonly type: Type;
  readonly qualifier: Qualifier;
  readonly precision: Precision;
  readonly settings: readonly StageSetting[];
}

export interface Named {
  readonly position: Position;
  readonly name: Name;
}

export interface Declarator extends Named {
  /** Those after the name, outermost first. */
  readonly dimensions: readonly ArrayLength[];
}

/** An expression, or a list in braces. */
export type Initializer = Expression | Initializer[];

export interface MemberDeclaration {
  readonly name: Name;
  readonly member: Member;
}

export function membersIn(declarations: readonly MemberDeclaration[]): Member[] {
  const members: Member[] = [];
  for (let i = 0; i < declarations.length; i++) members.push(declarations[i].member);
  return members;
}

export interface BlockDeclaration extends Named {
  readonly qualifiers: Qualifiers;
  readonly members: readonly MemberDeclaration[];
  readonly instance: Declarator | undefined;
}
