// Checking `return` and `switch`: GLSL 4.60, 6.2 and 6.4.

import { convertImplicitly } from "../../../core/semantics/conversions.ts";
import { propagatePrecision } from "../../../core/semantics/precision.ts";
import { buildSwitch } from "../../../core/semantics/switches.ts";
import type { Position } from "../../../core/source/sources.ts";
import { jumpNode } from "../../../core/tree/build.ts";
import { type Expression, Jump, type JumpNode, NodeKind, type Statement } from "../../../core/tree/nodes.ts";
import type { UserFunction } from "../../../core/tree/symbols.ts";
import { isNumeric, isOpaque, typeName } from "../../../core/types/queries.ts";
import { VOID } from "../../../core/types/type.ts";
import * as features from "../language/features.ts";
import type { Context } from "./context.ts";
import { isEntryPoint } from "./functions.ts";
import { requireArithmetic } from "./narrow-types.ts";
import { quotedType, requireInteger, requireReadable } from "./values.ts";

export function checkReturn(context: Context, position: Position, value: Expression | undefined): JumpNode {
  const signature = context.function?.signature;
  if (signature === undefined) return jumpNode(position, Jump.Return, value);
  context.recovery.noteType(signature.returnType);
  if (isEntryPoint(context, signature)) context.entryPointHasReturned = true;
  if (value !== undefined) return jumpNode(position, Jump.Return, checkResult(context, position, signature, value));
  if (signature.returnType !== VOID) {
    // glslang goes on to say that the function never returns a value, which is the same mistake.
    if (context.options.onError === "recover") context.hasReturnedValue = true;
    context.diagnostics.error(
      position,
      "bad-return",
      `'${signature.name}' must return a '${typeName(signature.returnType)}'`,
    );
  }
  return jumpNode(position, Jump.Return, undefined);
}

function checkResult(
  context: Context,
  position: Position,
  { name, returnType, returnPrecision }: UserFunction,
  value: Expression,
): Expression {
  const { diagnostics, dialect } = context;
  context.hasReturnedValue = true;
  requireReadable(context, position, value);
  if (!isNumeric(value.type)) requireArithmetic(context, position, value.type, "returning an array or struct");
  const result = returnType === VOID ? undefined : convertImplicitly(context.conversions, value, returnType);
  if (result === undefined) {
    diagnostics.error(
      position,
      "bad-return",
      `'${name}' returns '${typeName(returnType)}', and cannot return ${quotedType(value)}`,
    );
    return value;
  }
  if (isOpaque(returnType) && !dialect.isOn("GL_ARB_bindless_texture")) {
    diagnostics.error(position, "opaque-use", `a '${typeName(returnType)}' cannot be returned`);
  }
  if (result !== value && dialect.version < 420) {
    diagnostics.warn(
      position,
      "return-conversion",
      "before GLSL 4.20, a driver may refuse to convert a returned value",
    );
  }
  propagatePrecision(result, returnPrecision);
  return result;
}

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
