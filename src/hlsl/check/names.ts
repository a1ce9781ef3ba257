// Declaring names, and using them as values.

import type { Position } from "../../source/sources.ts";
import { NOWHERE } from "../../source/sources.ts";
import { constantNode, variableNode } from "../../tree/build.ts";
import type { Expression } from "../../tree/nodes.ts";
import { variable } from "../../tree/symbols.ts";
import { isSpecConstant, Precision, Storage, TEMPORARY } from "../../types/qualifier.ts";
import { FLOAT } from "../../types/type.ts";
import { implicitMember } from "../lower/build.ts";
import type { NameSyntax } from "../syntax.ts";
import type { Context } from "./context.ts";
import type { HlslSymbol } from "./scope.ts";

/** Binds a name in the current scope, unless it is taken there. */
export function declare({ scope, diagnostics }: Context, { name, position }: NameSyntax, symbol: HlslSymbol): void {
  if (scope.symbols.has(name))
    diagnostics.error(position, "redefinition", `'${name}' is already declared in this scope`);
  else scope.symbols.set(name, symbol);
}

export function checkName(context: Context, { name, position }: NameSyntax): Expression {
  const symbol = context.scope.find(name);
  const value = symbol && symbolValue(position, symbol);
  if (value !== undefined) return value;
  context.diagnostics.error(position, "undeclared", `'${name}' is not ${symbol ? "a value" : "declared"}`);
  // The name becomes a float for the rest of the scope, so that it is reported once.
  const standIn = variable(name, FLOAT, TEMPORARY, Precision.None, position);
  if (symbol === undefined) context.scope.symbols.set(name, { kind: "variable", variable: standIn });
  return variableNode(position, standIn);
}

/** Undefined for a symbol that is no value. */
export function symbolValue(position: Position, symbol: HlslSymbol): Expression | undefined {
  if (symbol.kind === "member")
    return implicitMember(
      position,
      variableNode(symbol.variable.name === "@this" ? NOWHERE : position, symbol.variable),
      symbol.index,
    );
  if (symbol.kind !== "variable") return undefined;
  const { type, qualifier, precision, value } = symbol.variable;
  if (qualifier.storage !== Storage.Const || value === undefined || isSpecConstant(qualifier)) {
    return variableNode(position, symbol.variable);
  }
  const constant = constantNode(position, type, value);
  constant.precision = precision;
  return constant;
}
