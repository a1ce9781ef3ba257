// Enumerations. One is its underlying integer type, with a scope of constants.

import { NodeKind } from "../../../core/tree/nodes.ts";
import { isFloating, isIntegral } from "../../../core/types/basic.ts";
import { wrapInteger } from "../../../core/types/constant.ts";
import { INT, TypeKind } from "../../../core/types/type.ts";
import type { EnumSyntax } from "../syntax.ts";
import type { Context } from "./context.ts";
import { within } from "./context.ts";
import { isSingle } from "./conversions.ts";
import type { DeclaredType } from "./declared.ts";
import { plainType } from "./declared.ts";
import { checkExpression } from "./expressions.ts";
import { declare, declareConstant } from "./names.ts";
import { Scope } from "./scope.ts";
import { resolveType } from "./types.ts";

export function defineEnum(context: Context, syntax: EnumSyntax): DeclaredType {
  const { name, position, underlying, values } = syntax;
  const declared = underlying ? resolveType(context, underlying) : plainType(INT);
  const { type } = declared;
  if (type.kind !== TypeKind.Scalar || !isIntegral(type.basic)) {
    context.diagnostics.fatal(position, "bad-type", "an enumeration must be of an integer type");
  }
  const outer = context.scope;
  const scope = new Scope(outer);
  let next = 0n;
  for (const each of values) {
    within(context, scope, () => {
      const given = each.value && checkExpression(context, each.value);
      if (given?.kind === NodeKind.Constant && isSingle(given.type) && !isFloating(given.type.basic))
        next = BigInt(given.value[0]);
      else if (given !== undefined)
        context.diagnostics.error(each.position, "not-constant", `'${each.name}' must be a constant integer`);
      declareConstant(context, each, type, [wrapInteger(next++, type.basic)]);
    });
    const symbol = scope.symbols.get(each.name);
    // In Slang every enumeration is scoped, so its values may clash with other names.
    const yields = context.timing === "at the end" && outer.symbols.has(each.name);
    if (symbol !== undefined && !syntax.isScoped && !yields) declare(context, each, symbol);
  }
  if (name !== "") declare(context, syntax, { kind: "type", declared, scope });
  return declared;
}
