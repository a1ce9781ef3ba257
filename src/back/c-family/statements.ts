// Rewrites the structured tree into the statements that C has.

import type { Scope } from "../structure/names.ts";
import {
  assignment,
  BREAK,
  declaration,
  ifThen,
  literal,
  loop,
  named,
  not,
  returning,
  type Statement,
  switchOn,
} from "../structure/tree.ts";
import type { CWriter } from "./writer.ts";

/** Rebuilds each statement from the inside out. `rewrite` may give several in its place. */
export function mapStatements(
  statements: readonly Statement[],
  rewrite: (statement: Statement) => Statement | readonly Statement[],
): readonly Statement[] {
  if (!statements.some(isCompound)) return statements;
  const inner = (body: readonly Statement[]): readonly Statement[] => mapStatements(body, rewrite);
  return statements.flatMap((each) => {
    if (each.kind === "if")
      return rewrite(ifThen(each.condition, inner(each.body), inner(each.otherwise), each.origin));
    if (each.kind === "loop") return rewrite({ ...each, body: inner(each.body), step: inner(each.step) });
    if (each.kind !== "switch") return each;
    const cases = each.cases.map(({ labels, body }) => ({ labels, body: inner(body) }));
    return rewrite(switchOn(each.selector, cases, each.origin));
  });
}

function isCompound({ kind }: Statement): boolean {
  return kind === "if" || kind === "loop" || kind === "switch";
}

export function endsInJump(statements: readonly Statement[]): boolean {
  const kind = statements.at(-1)?.kind;
  return kind === "break" || kind === "continue" || kind === "return";
}

/** Whether the statements have such a jump that leads out of them. */
export function hasJump(statements: readonly Statement[], kind: "break" | "continue" | "return"): boolean {
  return statements.some((each) => {
    if (each.kind === "if") return hasJump(each.body, kind) || hasJump(each.otherwise, kind);
    if (each.kind === "switch") return kind !== "break" && each.cases.some(({ body }) => hasJump(body, kind));
    return each.kind === "loop" ? kind === "return" && hasJump(each.body, kind) : each.kind === kind;
  });
}

/** To leave a switch of one case that ends a function is to return. */
function withoutLastSwitch(statements: readonly Statement[]): readonly Statement[] {
  const last = statements.at(-1);
  if (last?.kind !== "switch" || last.cases.length > 1) return statements;
  const returningIn = (body: readonly Statement[]): Statement[] =>
    body.map((each) => {
      if (each.kind !== "if") return each === BREAK ? returning() : each;
      return ifThen(each.condition, returningIn(each.body), returningIn(each.otherwise), each.origin);
    });
  return [...statements.slice(0, -1), ...withoutLastSwitch(returningIn(last.cases[0].body))];
}

/** Leaves each loop a `for`, a `while` or a `do`. A switch that is only there to be left early becomes a `do` too. */
export function lowerLoops(w: CWriter, statements: readonly Statement[], names: Scope): readonly Statement[] {
  return mapStatements(withoutLastSwitch(statements), (each) => {
    if (each.kind === "switch" && each.cases.length === 1 && !hasJump(each.cases[0].body, "continue")) {
      return loop(each.cases[0].body, [], literal("true"), each.origin);
    }
    if (each.kind !== "loop") return each;
    const { body, step, until, origin } = each;
    if (until === undefined ? step.every(({ kind }) => kind === "assign") : step.length === 0) return each;
    const tail = until === undefined ? step : [...step, ifThen(until, [BREAK])];
    if (!hasJump(body, "continue")) return loop([...body, ...tail], [], undefined, origin);
    // The step goes to the top, where `continue` leads, and the first trip skips it.
    const isFirst = named(names.claim("is_first"));
    return [
      declaration(isFirst.text, w.factory.boolType(), literal("true"), true),
      loop([ifThen(not(isFirst), tail), assignment(isFirst, literal("false")), ...body], [], undefined, origin),
    ];
  });
}
