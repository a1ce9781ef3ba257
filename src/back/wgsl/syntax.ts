// Pieces of WGSL text: expressions that know when they need parentheses, and nested statements.

import type { Instruction } from "../../middle/ir/module.ts";

/** How tightly an expression binds. WGSL lets bitwise operators and shifts mix with no other. */
export enum Rank {
  Bitwise,
  Logical,
  Relation,
  Sum,
  Product,
  Unary,
  Primary,
}

export interface Code {
  readonly text: string;
  readonly rank: Rank;
  /** Of a binary operation; otherwise empty. */
  readonly left: string;
  readonly operator: string;
  /** Without the parentheses that it may have in `text`. */
  readonly right: string;
}

export type Statement = string | Compound;

export interface Compound {
  readonly head: string;
  readonly body: Statement[];
  /** The `else` of an `if`. */
  readonly otherwise?: Statement[];
  /** The opposite of an `if`'s condition, for a loop to take as its own. */
  readonly unless?: string;
  readonly origin?: Instruction;
}

const RANKS: Readonly<Record<string, Rank>> = {
  "&&": Rank.Logical,
  "||": Rank.Logical,
  "==": Rank.Relation,
  "!=": Rank.Relation,
  "<": Rank.Relation,
  "<=": Rank.Relation,
  ">": Rank.Relation,
  ">=": Rank.Relation,
  "+": Rank.Sum,
  "-": Rank.Sum,
  "*": Rank.Product,
  "/": Rank.Product,
  "%": Rank.Product,
};

export function atom(text: string, rank = Rank.Primary): Code {
  return { text, rank, left: "", operator: "", right: "" };
}

/** Its text, in parentheses if it binds less tightly than `least`. */
export function tight({ text, rank }: Code, least = Rank.Primary): string {
  return rank < least ? `(${text})` : text;
}

export function unary(operator: string, operand: Code): Code {
  return atom(operator + tight(operand), Rank.Unary);
}

export function not(operand: Code): Code {
  return operand.rank === Rank.Unary && operand.text[0] === "!" ? stripped(operand.text.slice(1)) : unary("!", operand);
}

/** What a unary operator was applied to is a primary expression, which starts with `(` only if it is all inside. */
function stripped(text: string): Code {
  return /^\([^()]*\)$/.test(text) ? atom(text.slice(1, -1), Rank.Bitwise) : atom(text);
}

export function binary(first: Code, operator: string, second: Code): Code {
  const rank = RANKS[operator] ?? Rank.Bitwise;
  const least = rank === Rank.Bitwise ? Rank.Unary : rank + 1;
  const chains = rank >= Rank.Sum ? first.rank === rank : rank === Rank.Logical && first.operator === operator;
  const left = chains ? first.text : tight(first, least);
  return { text: `${left} ${operator} ${tight(second, least)}`, rank, left, operator, right: second.text };
}

export function call(name: string, args: readonly Code[]): Code {
  let list = "";
  for (let i = 0; i < args.length - 1; i++) {
    // `f(a < b, c > d)` would be read as a template.
    const { text, rank } = args[i];
    list += rank <= Rank.Relation && text.includes(" < ") ? `(${text}), ` : `${text}, `;
  }
  return atom(`${name}(${list}${args.length > 0 ? args[args.length - 1].text : ""})`);
}

export function swizzle(vector: Code, components: readonly number[]): Code {
  return atom(`${tight(vector)}.${components.map((i) => "xyzw"[i]).join("")}`);
}

/** Whether it is only a name, a literal or a path of members, which costs nothing to repeat. */
export function isSimple({ text, rank }: Code): boolean {
  return rank >= Rank.Unary && /^-?[\w.]+$/.test(text);
}

const MAX_PARTS = 65536;

export function range(count: number, first = 0): number[] {
  // Only a damaged module asks for this, and running out of memory cannot be caught.
  if (count > MAX_PARTS) throw new RangeError(`no type has ${count} parts`);
  const numbers = [];
  for (let i = 0; i < count; i++) numbers.push(first + i);
  return numbers;
}

/** What WGSL asks every implementation to allow. A construct counts once, and its block once more. */
const MAX_DEPTH = 127;

export function render(
  statements: readonly Statement[],
  tooDeep: (at: Compound) => void,
  indent = "",
  depth = 0,
): string {
  let text = "";
  for (const statement of statements) {
    if (typeof statement === "string") {
      text += `${indent}${statement}\n`;
      continue;
    }
    const inner = `${indent}  `;
    text += indent;
    for (let link: Compound | undefined = statement, level = depth + 2; link !== undefined; level++) {
      if (level > MAX_DEPTH) tooDeep(link);
      const otherwise: Statement[] = link.otherwise ?? [];
      const [only] = otherwise;
      text += `${link.head} {\n${render(link.body, tooDeep, inner, level)}${indent}}`;
      link = otherwise.length === 1 && typeof only !== "string" && only.head.startsWith("if ") ? only : undefined;
      if (link !== undefined) text += " else ";
      else if (otherwise.length > 0) text += ` else {\n${render(otherwise, tooDeep, inner, level)}${indent}}`;
    }
    text += "\n";
  }
  return text;
}
