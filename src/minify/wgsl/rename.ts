// Chooses short names: the shortest for what is named most often.

import {
  type Declaration,
  DeclarationKind,
  ExpressionKind,
  type FunctionDeclaration,
} from "../../front/wgsl/model/syntax.ts";
import { forEachExpression } from "../../front/wgsl/model/walk.ts";
import { classify, Token } from "../../front/wgsl/parse/tokens.ts";
import { shortNames } from "../short-names.ts";

/** After a dot, these may mean something else than a member of the user's. */
const PREDECLARED_MEMBER = /^([xyzw]{1,4}|[rgba]{1,4}|fract|exp|whole|old_value|exchanged)$/;

/**
 * Gives the new spellings by the positions of their words. Members are renamed by their spelling, whatever struct they
 * are of, and only if `keptMembers` is given.
 */
export function renamings(
  declarations: readonly Declaration[],
  keepsName: (global: Declaration) => boolean,
  keptMembers: readonly string[] | undefined,
): Map<number, string> {
  /** Where each declaration, or each spelling of a member, is named. */
  const places = new Map<Declaration | string, number[]>();
  const note = (named: Declaration | string, position: number): void => {
    places.get(named)?.push(position) ?? places.set(named, [position]);
  };
  const functions = declarations.filter((each): each is FunctionDeclaration => each.kind === DeclarationKind.Function);
  for (const each of [...declarations, ...functions.flatMap(({ locals }) => locals)]) note(each, each.position);
  for (const declaration of declarations) {
    if (declaration.kind === DeclarationKind.Struct)
      for (const { text, position } of declaration.members) note(text, position);
    forEachExpression(declaration, (node) => {
      if (node.kind === ExpressionKind.Member) note(node.name.text, node.position);
      else if (node.kind === ExpressionKind.Identifier && node.declaration) note(node.declaration, node.position);
    });
  }

  const spellings = new Map<number, string>();
  const rename = (group: readonly (Declaration | string)[], isTaken: (name: string) => boolean): void => {
    const lists = group.map((each) => places.get(each) as number[]);
    const counts = new Map(lists.map((positions) => [positions, positions.length]));
    for (const [positions, name] of shortNames(counts, (name) => classify(name) !== Token.Identifier || isTaken(name)))
      for (const position of positions) spellings.set(position, name);
  };
  const spelt = ({ position, name }: Pick<Declaration, "position" | "name">): string =>
    spellings.get(position) ?? name.text;

  const free = declarations.flatMap(({ uses }) => uses.filter((use) => use.declaration === undefined));
  const fixed = new Set([...free, ...declarations.filter(keepsName)].map(spelt));
  rename(
    declarations.filter((each) => !keepsName(each)),
    (name) => fixed.has(name),
  );
  for (const { locals, uses } of functions) {
    const outer = new Set(uses.map(spelt));
    rename(locals, (name) => outer.has(name));
  }
  if (keptMembers !== undefined) {
    const isFixed = (name: string): boolean => PREDECLARED_MEMBER.test(name) || keptMembers.includes(name);
    rename(
      [...places.keys()].filter((each) => typeof each === "string" && !isFixed(each)),
      isFixed,
    );
  }
  return spellings;
}
