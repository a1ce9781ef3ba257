// Templates. One is kept as syntax, and checked anew for each list of arguments, with its parameters bound in a scope.

import { convertBasic } from "../../../core/semantics/conversions.ts";
import type { Position } from "../../../core/source/sources.ts";
import type { ConstantNode, Expression } from "../../../core/tree/nodes.ts";
import { NodeKind } from "../../../core/tree/nodes.ts";
import type { StructType } from "../../../core/types/type.ts";
import { TypeKind } from "../../../core/types/type.ts";
import type {
  ExpressionSyntax,
  TemplateArgumentSyntax,
  TemplateParameterSyntax,
  TemplateSyntax,
  TypeSyntax,
} from "../syntax.ts";
import { spellType } from "../type-text.ts";
import type { Context } from "./context.ts";
import { onDetour, within } from "./context.ts";
import { isSingle } from "./conversions.ts";
import type { DeclaredType } from "./declared.ts";
import { plainType } from "./declared.ts";
import { declarationOf } from "./decorations.ts";
import { deduce, deduceParameter } from "./deduction.ts";
import { checkExpression } from "./expressions.ts";
import { declareFunction, defineFunction, functionsNamed } from "./functions.ts";
import { declare, declareConstant } from "./names.ts";
import type { HlslFunction, HlslSymbol, Template } from "./scope.ts";
import { Scope } from "./scope.ts";
import { defineStruct, laidOut } from "./structs.ts";
import { resolveType, typeSymbol } from "./types.ts";

export type TemplateArgument = DeclaredType | ConstantNode;

/** By the name of the parameter. */
export type Bindings = Map<string, TemplateArgument>;

export function declareTemplate(context: Context, syntax: TemplateSyntax, owner: StructType | undefined): void {
  const { scope, diagnostics } = context;
  const { name, position, declaration } = syntax;
  const template: Template = { syntax, scope, owner, specializations: [], instances: new Map() };
  const earlier = scope.symbols.get(name);
  if (declaration.kind === "function") {
    if (name.includes("::"))
      diagnostics.fatal(position, "unsupported", "a template's method must be defined in its struct");
    const { templates } = functionsNamed(context, syntax);
    // A definition takes the place of its prototype.
    const declared = templates.findIndex((other) => declaresAhead(other.syntax, syntax));
    if (syntax.parameters.length > 0) templates[declared < 0 ? templates.length : declared] = template;
    else if (declaration.args === undefined)
      defineFunction(context, declaration, declareFunction(context, declaration, owner));
    else for (const primary of templates) primary.specializations.push(template);
  } else if (declaration.kind === "variables" && declaration.declarators.length > 0) {
    diagnostics.fatal(position, "unsupported", "a variable cannot be a template");
  } else if (earlier?.kind === "template" && declaration.type.args !== undefined && declaration.kind === "variables") {
    earlier.template.specializations.push(template);
  } else {
    if (earlier?.kind === "template" && !isDefinition(earlier.template.syntax)) scope.symbols.delete(name);
    declare(context, syntax, { kind: "template", template });
  }
}

function isDefinition({ declaration }: TemplateSyntax): boolean {
  if (declaration.kind === "function") return declaration.body !== undefined;
  return declaration.kind === "typedef" || declaration.type.definition !== undefined;
}

function declaresAhead(earlier: TemplateSyntax, later: TemplateSyntax): boolean {
  const counts = ({ parameters, declaration }: TemplateSyntax): string =>
    `${parameters.length} ${declaration.kind === "function" && declaration.parameters.length}`;
  return !isDefinition(earlier) && counts(earlier) === counts(later);
}

/** The expression that an argument is, where a value is wanted. */
export function asValueSyntax(argument: TemplateArgumentSyntax): ExpressionSyntax {
  if (argument.kind !== "type") return argument;
  const { position, name, owner } = argument;
  const member = { kind: "name", position, name } as const;
  return owner === undefined ? member : { kind: "scoped", position, owner, member };
}

function checkArgument(
  context: Context,
  { name, type }: TemplateParameterSyntax,
  syntax: TemplateArgumentSyntax,
): TemplateArgument {
  if (type === undefined && syntax.kind === "type") return resolveType(context, syntax);
  const value = type && checkExpression(context, asValueSyntax(syntax));
  if (value?.kind === NodeKind.Constant && isSingle(value.type)) return value;
  return context.diagnostics.fatal(
    syntax.position,
    "bad-type",
    `'${name}' must be given ${type ? "a constant" : "a type"}`,
  );
}

function givenBindings(
  context: Context,
  { syntax }: Template,
  given: readonly TemplateArgumentSyntax[],
): Bindings | undefined {
  if (given.length > syntax.parameters.length) return undefined;
  return new Map(
    given.map((each, i) => [syntax.parameters[i].name, checkArgument(context, syntax.parameters[i], each)]),
  );
}

/** Gives the rest of the parameters their defaults. Undefined if one has none. */
function bind(context: Context, { syntax, scope: home }: Template, bindings: Bindings): Scope | undefined {
  const scope = new Scope(home, home.prefix);
  const isWhole = within(context, scope, () =>
    syntax.parameters.every((parameter) => {
      const { name, type, fallback } = parameter;
      let argument = bindings.get(name) ?? (fallback && checkArgument(context, parameter, fallback));
      if (argument === undefined) return false;
      if (!("value" in argument)) declare(context, parameter, typeSymbol(context, argument));
      else if (type !== undefined) {
        const converted = convertBasic(argument, resolveType(context, type).type.basic);
        argument = converted.kind === NodeKind.Constant ? converted : argument;
        declareConstant(context, parameter, argument.type, argument.value);
      }
      bindings.set(name, argument);
      return true;
    }),
  );
  return isWhole ? scope : undefined;
}

/** Equal for equal arguments, and for no others. */
export function keyOf(context: Context, argument: TemplateArgument): string {
  if ("value" in argument) return `=${argument.value[0]}`;
  const { typeNumbers } = context;
  const { type } = argument;
  if (type.kind === TypeKind.Array) return `${keyOf(context, plainType(type.element))}[${type.length.count}]`;
  // A struct in a buffer is a copy, with the same members' declarations.
  const identity =
    type.kind === TypeKind.Struct ? (context.structs.get(type)?.laidOut ?? laidOut(context, type)) : type;
  if (!typeNumbers.has(identity)) typeNumbers.set(identity, typeNumbers.size);
  return `${typeNumbers.get(identity)}`;
}

/** Checks the declaration that suits the arguments best, unless that has been done. */
function instantiate(
  context: Context,
  position: Position,
  template: Template,
  bindings: Bindings,
  check: (declaration: TemplateSyntax["declaration"], name: string, args: TemplateArgument[]) => HlslSymbol,
): HlslSymbol | undefined {
  const primary = bind(context, template, bindings);
  if (primary === undefined) return undefined;
  const args = template.syntax.parameters.flatMap(({ name }) => bindings.get(name) ?? []);
  const key = args.map((each) => keyOf(context, each)).join();
  const known = template.instances.get(key);
  if (known !== undefined) return known;
  const [{ syntax }, scope] = specializationFor(context, template, args) ?? [template, primary];
  const name = `${syntax.name}<${args.map((each) => ("value" in each ? each.value[0] : spellType(each.type))).join(", ")}>`;
  const instance = onDetour(context, position, scope, "when called", () => check(syntax.declaration, name, args));
  template.instances.set(key, instance);
  return instance;
}

/** Of those that match, the one with the fewest parameters of its own. */
function specializationFor(
  context: Context,
  template: Template,
  args: readonly TemplateArgument[],
): [Template, Scope] | undefined {
  const byGenerality = template.specializations.toSorted(
    (a, b) => a.syntax.parameters.length - b.syntax.parameters.length,
  );
  for (const candidate of byGenerality) {
    const { declaration } = candidate.syntax;
    const pattern = (declaration.kind === "function" ? declaration.args : declaration.type.args) ?? [];
    const bindings: Bindings = new Map();
    for (const [i, each] of pattern.entries()) deduce(context, candidate, each, args[i], bindings);
    const scope = bind(context, candidate, bindings);
    const written = scope && within(context, scope, () => givenBindings(context, template, pattern));
    const isMatch =
      written && [...written.values()].every((each, i) => keyOf(context, each) === keyOf(context, args[i]));
    if (isMatch) return [candidate, scope];
  }
  return undefined;
}

export function instantiateType(
  context: Context,
  template: Template,
  { name, position, args = [] }: TypeSyntax,
): DeclaredType {
  const bindings = givenBindings(context, template, args);
  const instance =
    bindings &&
    instantiate(context, position, template, bindings, (declaration, fullName, all) => {
      if (declaration.kind === "typedef") {
        return typeSymbol(
          context,
          declarationOf(context, resolveType(context, declaration.type), [], declaration.declarators[0]),
        );
      }
      const definition = declaration.kind === "variables" ? declaration.type.definition : undefined;
      if (definition?.kind !== "struct")
        return context.diagnostics.fatal(position, "bad-type", `'${fullName}' has no definition`);
      // Its methods may name it with its arguments, before it is done.
      const remember = (type: StructType): void => {
        template.instances.set(all.map((each) => keyOf(context, each)).join(), typeSymbol(context, plainType(type)));
      };
      return typeSymbol(
        context,
        plainType(defineStruct(context, definition, { name: fullName, origin: { template, args: all }, remember })),
      );
    });
  if (instance?.kind === "type") return instance.declared;
  const count = template.syntax.parameters.length;
  return context.diagnostics.fatal(
    position,
    "bad-type",
    `'${name}' takes ${count} argument${count === 1 ? "" : "s"} in angle brackets`,
  );
}

/** What a template is for a call; nothing, if its parameters cannot be deduced. */
export function instantiateFunction(
  context: Context,
  position: Position,
  template: Template,
  given: readonly TemplateArgumentSyntax[],
  args: readonly Expression[],
): HlslFunction[] {
  const { declaration: general } = template.syntax;
  const bindings = givenBindings(context, template, given);
  if (bindings === undefined || general.kind !== "function" || args.length > general.parameters.length) return [];
  // A constant may be a literal, which gives way to the type of a variable.
  const order = [...args.keys()].sort(
    (a, b) => Number(args[a].kind === NodeKind.Constant) - Number(args[b].kind === NodeKind.Constant),
  );
  for (const i of order) deduceParameter(context, template, general.parameters[i], args[i].type, bindings);
  const instance = instantiate(context, position, template, bindings, (declaration, name) => {
    if (declaration.kind !== "function") return { kind: "functions", overloads: [], templates: [] };
    const syntax = { ...declaration, name };
    const declared = declareFunction(context, syntax, template.owner);
    defineFunction(context, syntax, declared);
    return { kind: "functions", overloads: [declared], templates: [] };
  });
  return instance?.kind === "functions" ? instance.overloads : [];
}
