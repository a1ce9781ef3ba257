// Building a `switch` from the statements and labels between its braces.

import type { Diagnostics } from "../source/diagnostics.ts";
import { Limit } from "../source/limits.ts";
import { NOWHERE, type Position } from "../source/sources.ts";
import { jumpNode, sequenceNode, switchNode } from "../tree/build.ts";
import { type CaseNode, type Expression, Jump, NodeKind, type Statement } from "../tree/nodes.ts";
import { integerValue } from "./constness.ts";

/** Without any statement, the selector is all that is left. */
export function buildSwitch(
  diagnostics: Diagnostics,
  position: Position,
  selector: Expression,
  statements: readonly Statement[],
): Statement {
  if (statements.length === 0) return selector;
  if (statements[0].kind !== NodeKind.Case) {
    diagnostics.error(statements[0].position, "bad-switch", "a switch must start with a label");
  }
  checkLabels(
    diagnostics,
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
  if (run === undefined) body.push(sequenceNode(position, [jumpNode(position, Jump.Break, undefined)]));
  return switchNode(position, selector, sequenceNode(position, body));
}

function checkLabels(diagnostics: Diagnostics, cases: readonly CaseNode[]): void {
  if (cases.length > Limit.Members)
    diagnostics.fatal(cases[0].position, "limit", `a switch has more than ${Limit.Members} cases`);
  const seen = new Set<number | "default">();
  for (const { position, label } of cases) {
    const value = label === undefined ? "default" : integerValue(label);
    if (value === undefined) {
      diagnostics.error(position, "not-constant", "a label must be an integer that is known when compiling");
      continue;
    }
    if (seen.has(value)) diagnostics.error(position, "bad-switch", `this switch already has the label '${value}'`);
    seen.add(value);
  }
}
