// Declaring names, and using them as values.

import type { Position } from "../../../core/source/sources.ts";
import { NOWHERE } from "../../../core/source/sources.ts";
import { Stages } from "../../../core/source/stage.ts";
import { constantNode, variableNode } from "../../../core/tree/build.ts";
import type { Expression } from "../../../core/tree/nodes.ts";
import { variable } from "../../../core/tree/symbols.ts";
import type { Constant } from "../../../core/types/constant.ts";
import { CONST, isSpecConstant, Precision, Storage, TEMPORARY } from "../../../core/types/qualifier.ts";
import type { Type } from "../../../core/types/type.ts";
import { FLOAT } from "../../../core/types/type.ts";
import { findInLibrary } from "../intrinsics/library.ts";
import { implicitMember } from "../lower/build.ts";
import type { NameSyntax, UsingSyntax } from "../syntax.ts";
import { readBitfield } from "./bitfields.ts";
import type { Context } from "./context.ts";
import { requireStage } from "./reach.ts";
import { doubt, hintFor, skipIfDoubtful } from "./recovery.ts";
import type { HlslSymbol, Scope } from "./scope.ts";

/** Binds a name in the current scope, unless it is taken there. */
export function declare(
  { scope, diagnostics, options }: Context,
  { name, position }: NameSyntax,
  symbol: HlslSymbol,
): void {
  const earlier = scope.symbols.get(name);
  if (earlier?.kind === "type" && symbol.kind !== "type") scope.hiddenTypes.set(name, earlier);
  else if (earlier !== undefined && !scope.leaked.delete(name)) {
    diagnostics.error(position, "redefinition", `'${name}' is already declared in this scope`);
    return;
  }
  scope.symbols.set(name, symbol);
  options.hlslObserver?.declared(position, name, symbol);
}

export function checkUsing(context: Context, { name, position, isNamespace }: UsingSyntax): void {
  const symbol = context.scope.find(name);
  if (symbol?.kind === "namespace") context.scope.uses.push(symbol.scope);
  else if (symbol === undefined || isNamespace) {
    context.diagnostics.error(position, "undeclared", `'${name}' is not ${isNamespace ? "a namespace" : "declared"}`);
  } else declare(context, { position, name: name.slice(name.lastIndexOf(":") + 1) }, symbol);
}

/** Binds a name to a constant. */
export function declareConstant(context: Context, named: NameSyntax, type: Type, value: Constant): void {
  const constant = variable(named.name, type, CONST, Precision.None, named.position);
  constant.value = value;
  declare(context, named, { kind: "variable", variable: constant });
}

/** `scope` is where to look, if not from the current one. */
export function checkName(context: Context, { name, position }: NameSyntax, scope?: Scope): Expression {
  const symbol = scope ? scope.findWithin(name) : (context.scope.find(name) ?? findInLibrary(context, name));
  if (symbol !== undefined) context.options.hlslObserver?.used(position, name, symbol);
  if (symbol?.kind === "bitfield")
    return readBitfield(context, position, variableNode(position, symbol.variable), symbol.field);
  const value = symbol && symbolValue(position, symbol);
  if (value?.qualifier.storage === Storage.Shared) requireStage(context, position, name, Stages.Workgroup);
  if (value !== undefined) return value;
  skipIfDoubtful(context, name);
  context.diagnostics.error(position, "undeclared", `'${name}' is not ${symbol ? "a value" : "declared"}`, {
    hint: symbol ? undefined : hintFor(context, name),
  });
  doubt(context, [name]);
  // The name becomes a float for the rest of the scope, so that it is reported once.
  const standIn = variable(name, FLOAT, TEMPORARY, Precision.None, position);
  if (symbol === undefined && !context.doubtful.has(name))
    context.scope.symbols.set(name, { kind: "variable", variable: standIn });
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
  if (symbol.place !== undefined) return { ...symbol.place, position };
  symbol.variable.isNamed = true;
  const { type, qualifier, precision, value } = symbol.variable;
  if (qualifier.storage !== Storage.Const || value === undefined || isSpecConstant(qualifier)) {
    return variableNode(position, symbol.variable);
  }
  const constant = constantNode(position, type, value);
  constant.precision = precision;
  return constant;
}
