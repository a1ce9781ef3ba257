// The attributes that a shader defines for itself: `[Range(0, 1)]`, by a struct `RangeAttribute`.

import type { UserAttribute } from "../../../core/tree/interface.ts";
import { NodeKind } from "../../../core/tree/nodes.ts";
import { isFloating } from "../../../core/types/basic.ts";
import { floatValue } from "../../../core/types/constant.ts";
import type { StructType } from "../../../core/types/type.ts";
import { TypeKind } from "../../../core/types/type.ts";
import type { Context, StructInfo } from "../check/context.ts";
import { within } from "../check/context.ts";
import { checkExpression } from "../check/expressions.ts";
import type { Scope } from "../check/scope.ts";
import type { AttributeSyntax, ExpressionSyntax } from "../syntax.ts";

const SUFFIX = "Attribute";

export class UserAttributes {
  /** The name of each, by that name in lower case. */
  private readonly defined = new Map<string, string>();
  private readonly ofStructs = new Map<StructInfo | undefined, readonly AttributeSyntax[]>();

  constructor(private readonly context: Context) {}

  noteStruct(type: StructType, attributes: readonly AttributeSyntax[]): void {
    this.ofStructs.set(this.context.structs.get(type), attributes);
    if (!type.name.endsWith(SUFFIX) || !attributes.some(({ name }) => name === "__attributeusage")) return;
    const name = type.name.slice(0, -SUFFIX.length);
    this.defined.set(name.toLowerCase(), name);
  }

  ofStruct(info: StructInfo | undefined): UserAttribute[] {
    return info === undefined ? [] : this.among(this.ofStructs.get(info) ?? [], info.scope);
  }

  among(attributes: readonly AttributeSyntax[], scope: Scope): UserAttribute[] {
    return attributes.flatMap(({ name: written, args }) => {
      const name = this.defined.get(written.slice(written.lastIndexOf(":") + 1));
      if (name === undefined) return [];
      return { name, arguments: within(this.context, scope, () => args.map((each) => this.valueOf(each, name))) };
    });
  }

  private valueOf(syntax: ExpressionSyntax, attribute: string): number | string {
    if (syntax.kind === "string") return syntax.text;
    const node = checkExpression(this.context, syntax);
    if (node.kind === NodeKind.Constant && node.type.kind === TypeKind.Scalar) {
      return isFloating(node.type.basic) ? floatValue(node.value[0]) : Number(node.value[0]);
    }
    const message = `an argument of '${attribute}' must be a string or a constant number`;
    this.context.diagnostics.error(syntax.position, "bad-attribute", message);
    return 0;
  }
}
