// HLSL's templates. One is kept as syntax, and declared anew for each list of arguments, in a scope that binds them.

import { Diagnostics } from "../../../core/source/diagnostics.ts";
import { Limit } from "../../../core/source/limits.ts";
import type { Position } from "../../../core/source/sources.ts";
import { type Expr, Form } from "../program/code.ts";
import {
  commonFields,
  type Decl,
  DeclKind,
  emptyCode,
  Home,
  madeVariable,
  Progress,
  type TemplateDecl,
  type WrittenType,
  written,
} from "../program/declarations.ts";
import type { Scope } from "../program/scope.ts";
import { applied } from "../program/spelling.ts";
import { ERROR_TY, isParameterGroup, Kind, keyOfTerms, LIST_TY, numericTy, type Term } from "../program/terms.ts";
import { Modifier } from "../syntax/modifiers.ts";
import { type ExpressionSyntax, NONE, Syntax, type TemplateSyntax, type TypeSyntax } from "../syntax/nodes.ts";
import { termValue } from "./constants.ts";
import { type Checker, Context } from "./context.ts";
import { isLiteral } from "./numbers.ts";
import { isValueTerm } from "./object-types.ts";
import { identityArguments } from "./substitution.ts";
import { resolveArgument, resolveType, typeOfDecl } from "./types.ts";

/** By parameter. */
type Arguments = (Term | undefined)[];

export function instantiateType(
  cx: Context,
  position: Position,
  template: TemplateDecl,
  given: readonly WrittenType[],
): WrittenType {
  const instance = instantiate(
    cx,
    position,
    template,
    given.map(({ type }) => type),
  );
  if (instance !== undefined) return typeOfDecl(cx, instance, identityArguments(cx.terms, instance.scope.generics));
  const count = template.syntax.parameters.length;
  return written(
    cx.error(
      position,
      "bad-type",
      `'${template.name}' takes ${count} argument${count === 1 ? "" : "s"} in angle brackets`,
    ).type,
  );
}

/** What a template is for a call. Undefined if its parameters cannot be deduced. */
export function instantiateFunction(
  cx: Context,
  position: Position,
  template: TemplateDecl,
  given: readonly WrittenType[],
  args: readonly Expr[],
): Decl | undefined {
  const { declaration } = template.syntax;
  if (declaration.kind !== Syntax.Function || args.length > declaration.parameters.length) return undefined;
  const deduced: Arguments = given.map(({ type }) => type);
  // A literal gives way to the type of a variable.
  for (const wantsLiteral of [false, true]) {
    for (const [i, argument] of args.entries()) {
      if (isLiteral(argument) !== wantsLiteral || argument.type === LIST_TY) continue;
      const { type: pattern, declarator } = declaration.parameters[i];
      let type =
        isParameterGroup(argument.type) && pattern.base.kind === Syntax.Name ? argument.type.args[0] : argument.type;
      for (const length of declarator.dimensions) {
        if (type.kind !== Kind.Array) return undefined;
        if (length !== undefined) deduce(template, length, type.args[1], deduced);
        type = type.args[0];
      }
      deduce(template, pattern, type, deduced);
    }
  }
  return instantiate(cx, position, template, deduced);
}

/** The first deduction of a parameter stands. Overload resolution finds out whether the rest agree. */
function deduce(
  template: TemplateDecl,
  pattern: TypeSyntax["base"],
  actual: Term | undefined,
  deduced: Arguments,
): void {
  if (actual === undefined) return;
  if (pattern.kind === Syntax.Type) deduce(template, pattern.base, actual, deduced);
  else if (pattern.kind === Syntax.Name) {
    const index = template.syntax.parameters.findIndex(({ name }) => name === pattern.name);
    if (index >= 0) deduced[index] ??= actual;
  } else if (pattern.kind === Syntax.Apply || (pattern.kind === Syntax.Index && actual.kind === Kind.Array)) {
    // A scalar is a vector of one.
    const parts =
      (actual.kind === Kind.Struct && actual.head.origin?.args) ||
      (actual.kind === Kind.Scalar ? numericTy(actual.head, 0, 1) : actual).args;
    for (const [i, part] of (pattern.kind === Syntax.Index ? [pattern.base, ...pattern.args] : pattern.args).entries())
      deduce(template, part, parts[i], deduced);
  }
}

/** A scope in which the parameters have their arguments, which it completes with the defaults. Undefined if one has none. */
function bind(
  cx: Context,
  template: TemplateDecl,
  args: Arguments,
  diagnostics = cx.checker.diagnostics,
): Context | undefined {
  const { checker, terms } = cx;
  const { parameters } = template.syntax;
  if (args.length > parameters.length) return undefined;
  const scope = template.scope.nested();
  scope.depth = Math.max(cx.scope.depth, template.scope.depth) + 1;
  // An instance for the types of a generic is a part of that generic.
  if (args.some((each) => each?.isDependent)) scope.generics = cx.scope.generics;
  const own = new Context(checker, scope, Infinity, emptyCode(), diagnostics);
  for (const [i, parameter] of parameters.entries()) {
    let term = args[i] ?? (parameter.fallback && resolveArgument(own, parameter.fallback)[0].type);
    if (term === undefined || (isValueTerm(term) === (parameter.type === undefined) && term !== ERROR_TY))
      return undefined;
    if (parameter.type === undefined) {
      checker.declarer.add(scope, {
        ...commonFields(DeclKind.Alias, scope, scope, 0, parameter, undefined),
        progress: Progress.Checked,
        target: written(term),
      });
    } else {
      const constant = madeVariable(
        scope,
        parameter.position,
        parameter.name,
        resolveType(own, parameter.type).type,
        Home.Case,
        Modifier.Const,
      );
      constant.initializer = termValue(own, parameter.position, constant.type, term);
      term =
        term.kind === Kind.Constant && constant.initializer.kind === Form.Constant
          ? terms.constant(constant.initializer.value[0])
          : term;
      scope.add(parameter.name, constant);
    }
    args[i] = term;
  }
  return own;
}

/** As in C++, a function whose head makes no sense for the arguments gives way to its overloads. `enable_if` works by this. */
function isRuledOut(cx: Context, template: TemplateDecl, given: Arguments): boolean {
  const { name, declaration } = template.syntax;
  if (declaration.kind !== Syntax.Function || (template.scope.symbols?.get(name)?.length ?? 0) < 2) return false;
  const diagnostics = new Diagnostics();
  const trial = bind(cx, template, [...given], diagnostics);
  for (const type of [declaration.result, ...declaration.parameters.map((each) => each.type)])
    if (trial !== undefined && type !== undefined) resolveType(trial, type);
  return diagnostics.errorCount > 0;
}

function instantiate(cx: Context, position: Position, primary: TemplateDecl, given: Arguments): Decl | undefined {
  const { checker } = cx;
  const isWhole = given.length === primary.syntax.parameters.length && given.every((each) => each !== undefined);
  const known =
    isWhole && Object.keys(given).length === given.length
      ? primary.instances.get(keyOfTerms(given as Term[]))
      : undefined;
  if (known !== undefined) return known;
  if (cx.scope.depth >= Limit.Instantiations)
    cx.diagnostics.fatal(position, "limit", `declarations depend on each other more than ${Limit.Instantiations} deep`);
  if (isRuledOut(cx, primary, given)) return undefined;
  const general = bind(cx, primary, given);
  if (general === undefined) return undefined;
  const args = given as Term[];
  const key = keyOfTerms(args);
  if (primary.instances.has(key)) return primary.instances.get(key);
  countInstance(checker, position);

  const defined = primary.definition && bind(cx, primary.definition, args);
  const [template, { scope }] = specializationFor(cx, primary, args) ?? [
    primary.definition ?? primary,
    defined ?? general,
  ];
  const instance = declareInstance(checker, scope, template.syntax.declaration, applied(primary.name, args));
  if (instance === undefined) cx.error(position, "bad-type", `'${applied(primary.name, args)}' has no definition`);
  else primary.instances.set(key, instance);
  if (instance?.kind === DeclKind.Struct) {
    instance.origin = { template: primary, args };
    scope.add(primary.name, instance);
    checker.queue.push(instance);
  }
  return instance;
}

export function countInstance(checker: Checker, position: Position): void {
  if (++checker.instanceCount <= Limit.Instances) return;
  checker.diagnostics.fatal(position, "limit", `templates and generics have more than ${Limit.Instances} instances`);
}

function declareInstance(
  { declarer }: Checker,
  scope: Scope,
  syntax: TemplateSyntax["declaration"],
  name: string,
): Decl | undefined {
  if (syntax.kind === Syntax.Function) return declarer.makeFunction(scope, syntax, name);
  if (syntax.kind === Syntax.Struct) return syntax.members && declarer.makeStruct(scope, syntax, name);
  const made: Decl[] = [];
  declarer.declare(scope.nested(), syntax, made);
  return made.at(-1);
}

/** The whole specializations of each template, by the key of their arguments. There may be thousands. */
const wholeSpecializations = new WeakMap<TemplateDecl, Map<string | number, TemplateDecl>>();

/** Of those that match, the one with the fewest parameters of its own. */
function specializationFor(
  cx: Context,
  primary: TemplateDecl,
  args: readonly Term[],
): [TemplateDecl, Context] | undefined {
  const patternOf = ({ syntax: { declaration } }: TemplateDecl): readonly ExpressionSyntax[] =>
    (declaration.kind !== Syntax.Variables && declaration.specializes) || NONE;
  const keyIn = (own: Context, candidate: TemplateDecl): string | number => {
    const terms: Arguments = patternOf(candidate).map((each) => resolveArgument(own, each)[0].type);
    const { declaration } = candidate.syntax;
    // `template <> float f<>(float)` leaves them to be deduced.
    if (declaration.kind === Syntax.Function && primary.syntax.declaration.kind === Syntax.Function) {
      for (const [i, { type }] of primary.syntax.declaration.parameters.entries()) {
        if (declaration.parameters[i])
          deduce(primary, type, resolveType(own, declaration.parameters[i].type).type, terms);
      }
    }
    return bind(own, primary, terms) ? keyOfTerms(terms as Term[]) : "";
  };

  let whole = wholeSpecializations.get(primary);
  if (whole === undefined) {
    whole = new Map();
    wholeSpecializations.set(primary, whole);
    for (const each of primary.specializations.filter(({ syntax }) => syntax.parameters.length === 0))
      whole.set(keyIn(cx.checker.contextOf(each), each), each);
    const partial = primary.specializations.filter(({ syntax }) => syntax.parameters.length > 0);
    primary.specializations.splice(
      0,
      Infinity,
      ...partial.sort((a, b) => a.syntax.parameters.length - b.syntax.parameters.length),
    );
  }
  const key = keyOfTerms(args);
  const exact = whole.get(key);
  for (const candidate of exact ? [exact] : primary.specializations) {
    const deduced: Arguments = [];
    for (const [i, each] of patternOf(candidate).entries()) deduce(candidate, each, args[i], deduced);
    const own = bind(cx, candidate, deduced);
    if (own !== undefined && (exact || keyIn(own.fork(new Diagnostics()), candidate) === key)) return [candidate, own];
  }
  return undefined;
}
