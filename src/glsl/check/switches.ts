// Checking `switch`: GLSL 4.60, 6.2.

import { integerValue } from "../../semantics/constness.ts";
import { Limit } from "../../source/limits.ts";
import { NOWHERE, type Position } from "../../source/sources.ts";
import { jumpNode, sequenceNode, switchNode } from "../../tree/build.ts";
import { type CaseNode, type Expression, Jump, NodeKind, type Statement } from "../../tree/nodes.ts";
import { features } from "../features.ts";
import type { Context } from "./context.ts";
import { requireInteger } from "./values.ts";

/** `statements` are those between the braces, with the labels among them. Without any, the selector is all that is left. */
export function checkSwitch(
  context: Context,
  position: Position,
  selector: Expression,
  statements: readonly Statement[],
): Statement {
  const { diagnostics, dialect } = context;
  dialect.require(position, features.switchStatement, "'switch'");
  requireInteger(context, selector, "the selector of a switch");
  if (statements.length === 0) return selector;
  if (statements[0].kind !== NodeKind.Case) {
    diagnostics.error(statements[0].position, "bad-switch", "a switch must start with a label");
  }
  checkLabels(
    context,
    statements.filter((statement) => statement.kind === NodeKind.Case),
  );

  const body: Statement[] = [];
  let run: Statement[] | undefined;
  for (const statement of statements) {
    if (statement.kind === NodeKind.Case) {
      body.push(statement);
      run = undefined;
    } else if (run === undefined) {
      run = [statement];
      body.push(sequenceNode(NOWHERE, run));
    } else {
      run.push(statement);
    }
  }
  if (run === undefined) {
    diagnostics[mayEndWithLabel(context) ? "warn" : "error"](
      position,
      "empty-last-case",
      "the last label of this switch has no statement after it",
    );
    body.push(sequenceNode(position, [jumpNode(position, Jump.Break, undefined)]));
  }
  return switchNode(position, selector, sequenceNode(position, body));
}

/** The specifications dropped the rule for a few versions, and then took it up again. */
function mayEndWithLabel({ dialect: { isEs, version }, options }: Context): boolean {
  return isEs ? version === 310 || options.relaxedErrors : version === 440 || version === 450;
}

function checkLabels(context: Context, cases: readonly CaseNode[]): void {
  const { diagnostics } = context;
  if (cases.length > Limit.Members)
    diagnostics.fatal(cases[0].position, "limit", `a switch has more than ${Limit.Members} cases`);
  const seen = new Set<number | "default">();
  for (const { position, label } of cases) {
    if (label !== undefined && !requireInteger(context, label, "a label")) continue;
    const value = label === undefined ? "default" : integerValue(label);
    if (value === undefined) {
      diagnostics.error(position, "not-constant", "a label must be known when compiling");
      continue;
    }
    if (seen.has(value)) diagnostics.error(position, "bad-switch", `this switch already has the label '${value}'`);
    seen.add(value);
  }
}
