// Checking `switch`: GLSL 4.60, 6.2.

import { buildSwitch } from "../../../core/semantics/switches.ts";
import type { Position } from "../../../core/source/sources.ts";
import { type Expression, NodeKind, type Statement } from "../../../core/tree/nodes.ts";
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
  if (statements.at(-1)?.kind === NodeKind.Case) {
    const severity = mayEndWithLabel(context) ? "warn" : "error";
    diagnostics[severity](position, "empty-last-case", "the last label of this switch has no statement after it");
  }
  return buildSwitch(diagnostics, position, selector, statements);
}

/** The specifications dropped the rule for a few versions, and then took it up again. */
function mayEndWithLabel({ dialect: { isEs, version }, options }: Context): boolean {
  return isEs ? version === 310 || options.relaxedErrors : version === 440 || version === 450;
}
