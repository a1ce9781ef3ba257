// Deducing a template's arguments, by laying the types that it wrote over those that it is given.

import { NOWHERE } from "../../../core/source/sources.ts";
import { elementType, isNumeric } from "../../../core/types/queries.ts";
import type { Type } from "../../../core/types/type.ts";
import { scalarType, TypeKind } from "../../../core/types/type.ts";
import { texelType } from "../intrinsics/texel-loads.ts";
import { int } from "../lower/build.ts";
import type { ParameterSyntax, TemplateArgumentSyntax } from "../syntax.ts";
import type { Context } from "./context.ts";
import { plainType } from "./declared.ts";
import type { Template } from "./scope.ts";
import type { Bindings, TemplateArgument } from "./templates.ts";

export function deduceParameter(
  context: Context,
  template: Template,
  parameter: ParameterSyntax,
  given: Type,
  bindings: Bindings,
): void {
  let type = given;
  for (const length of parameter.declarator.dimensions) {
    if (type.kind !== TypeKind.Array) return;
    deduce(context, template, length, int(NOWHERE, type.length.count), bindings);
    type = type.element;
  }
  deduce(context, template, parameter.type, plainType(context.buffers.origins.get(type) ?? type), bindings);
}

/** The first deduction of a parameter stands. Overload resolution finds out whether the rest agree. */
export function deduce(
  context: Context,
  template: Template,
  pattern: TemplateArgumentSyntax | undefined,
  actual: TemplateArgument | undefined,
  bindings: Bindings,
): void {
  if (actual === undefined || (pattern?.kind !== "type" && pattern?.kind !== "name")) return;
  const parameter = template.syntax.parameters.find(({ name }) => name === pattern.name);
  if (parameter !== undefined) {
    const isValue = "value" in actual;
    if (!bindings.has(parameter.name) && isValue === (parameter.type !== undefined))
      bindings.set(parameter.name, actual);
  } else if (pattern.kind === "type" && !("value" in actual)) {
    const parts = argumentsOf(context, actual.type);
    for (const [i, part] of (pattern.args ?? []).entries()) deduce(context, template, part, parts[i], bindings);
  }
}

/** What stands in a type's angle brackets. */
function argumentsOf(context: Context, type: Type): readonly TemplateArgument[] {
  if (isNumeric(type)) {
    const counts = type.kind === TypeKind.Matrix ? [type.columns, type.size] : [type.size];
    return [plainType(scalarType(type.basic)), ...counts.map((count) => int(NOWHERE, count))];
  }
  if (type.kind === TypeKind.Sampler) return [plainType(texelType(type))];
  if (type.kind !== TypeKind.Struct) return [];
  if (context.buffers.traitsOf(type) !== undefined) return [plainType(elementType(type.members[0].type))];
  return context.structs.get(type)?.origin?.args ?? [];
}
