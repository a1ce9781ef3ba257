// Specializing from outside the source: values for `extern` constants and types, for `type_param`s and for the
// parameters of a generic entry point, and the types that a value of an interface may have.

import { NOWHERE } from "../../../core/source/sources.ts";
import { variablesSyntax } from "../parse/declarations.ts";
import {
  type AbstractTypeDecl,
  type Decl,
  DeclKind,
  emptyCode,
  type FunctionDecl,
  type StructDecl,
} from "../program/declarations.ts";
import { moduleOf, type Scope } from "../program/scope.ts";
import { spell } from "../program/spelling.ts";
import { ERROR_TY, type Ty } from "../program/terms.ts";
import { Modifier } from "../syntax/modifiers.ts";
import {
  type ExpressionSyntax,
  type FunctionSyntax,
  hasAttribute,
  type Named,
  NO_GENERICS,
  NONE,
  plainDeclarator,
  type TypeSyntax,
  typeSyntax,
  type VariablesSyntax,
} from "../syntax/nodes.ts";
import { type Checker, Context } from "./context.ts";
import { conformsTo, unmetConstraint } from "./facets.ts";
import { exportFor } from "./lookup.ts";
import { resolveArgument, resolveType, typeOfDecl } from "./types.ts";

/** A type that has been named as an implementation, with the number that a host writes for it. */
export interface Conformance {
  readonly type: Ty;
  readonly bound: Ty;
  readonly tag: number | undefined;
}

/** Before anything is checked. Adds to `declarations` what the options give, as a module that exports it would. */
export function declareSpecializations(checker: Checker, root: Scope, declarations: Decl[]): void {
  const { declarer, reader, options } = checker;
  const given = Object.entries(options.specializations ?? {});
  const values = new Map(given.map(([name, text]) => [name, reader.readArgument(`<${name}>`, text)]));
  const unused = new Set(values.keys());
  for (const [name, value] of values) {
    const declared = declarer.globals.get(name)?.find(({ modifiers }) => modifiers & Modifier.Extern);
    if (declared === undefined) continue;
    unused.delete(name);
    declarer.declare(
      root,
      definitionSyntax(
        declared,
        declared.kind === DeclKind.Variable ? declared.typeSyntax : undefined,
        value,
        Modifier.Export,
      ),
      declarations,
    );
  }
  checker.genericEntryPoints = declarations.filter((each) => isGenericEntryPoint(checker, root, each));
  for (const generic of checker.genericEntryPoints) {
    const { parameters } = generic.syntax.generics;
    const keys = parameters.map(({ name }, i) => (values.has(name) ? name : `${i}`));
    for (const key of keys) unused.delete(key);
    const args = parameters.map(({ fallback }, i) => values.get(keys[i]) ?? fallback);
    if (!args.includes(undefined))
      declarations.push(instanceOfEntryPoint(checker, generic, args as ExpressionSyntax[]));
  }
  for (const name of unused)
    checker.diagnostics.error(NOWHERE, "undeclared", `there is nothing named '${name}' to specialize`, {
      hint: "it must be 'extern', a 'type_param', or a generic parameter of an entry point",
    });
}

/** `static const type name = value` or, without a type, `typealias name = value`. */
function definitionSyntax(
  { name }: Named,
  type: TypeSyntax | undefined,
  value: ExpressionSyntax,
  modifiers: Modifier,
): VariablesSyntax {
  const { position } = value;
  return type
    ? variablesSyntax(NONE, { ...type, modifiers: modifiers | Modifier.Static | Modifier.Const }, [
        plainDeclarator(position, name, value),
      ])
    : variablesSyntax(NONE, typeSyntax(value, modifiers), [plainDeclarator(position, name)], true);
}

export type GenericFunction = FunctionDecl & { readonly syntax: FunctionSyntax };

function isGenericEntryPoint({ options }: Checker, root: Scope, declared: Decl): declared is GenericFunction {
  if (declared.kind !== DeclKind.Function || declared.arity === 0 || moduleOf(declared.scope.unit) !== root.unit)
    return false;
  const { name, attributes, scope } = declared;
  const names = options.entryPoints?.map((each) => each.name) ?? [options.sourceEntryPoint];
  return hasAttribute(attributes, "shader") || names.includes(scope.prefix + name);
}

/** The same text, where the parameters are names for their arguments. */
function instanceOfEntryPoint(
  checker: Checker,
  generic: GenericFunction,
  args: readonly ExpressionSyntax[],
): FunctionDecl {
  const { declarer } = checker;
  const { syntax, inner, position, name } = generic;
  const scope = generic.scope.nested();
  for (const [i, each] of syntax.generics.parameters.entries())
    declarer.declare(scope, definitionSyntax(each, each.type, args[i], Modifier.None), []);
  checker.deferred.push(() => {
    const cx = checker.contextOf(generic, emptyCode(), generic.scope);
    const typeArgs = args.map((each) => resolveArgument(cx, each)[0]?.type ?? ERROR_TY);
    const unmet = unmetConstraint(cx, inner.generics, typeArgs);
    if (unmet !== undefined) cx.error(position, "unmet-constraint", `${unmet}, as '${name}' requires`);
  });
  return declarer.makeFunction(scope, { ...syntax, generics: NO_GENERICS });
}

/** What is exported for an `extern` type or a `type_param` must implement what that promised. */
export function checkLinkedType(checker: Checker, declared: StructDecl | AbstractTypeDecl): void {
  const exported = exportFor(declared);
  if (exported === undefined) return;
  const cx = checker.contextOf(declared);
  const { type } = typeOfDecl(cx, exported, NONE);
  for (const bound of declared.bases.filter((each) => !conformsTo(cx, type, each)))
    cx.error(
      exported.position,
      "unmet-constraint",
      `'${spell(type)}' does not implement '${spell(bound)}', as '${declared.name}' requires`,
    );
}

/** Each is written `Circle : IShape`, or `Circle : IShape = 3`. */
export function checkNamedConformances(checker: Checker, root: Scope): Conformance[] {
  const cx = new Context(checker, root, Infinity, emptyCode(), checker.diagnostics);
  return (checker.options.conformances ?? NONE).flatMap((text) => {
    const [, own, other, number] = /^(.+?)(?<!:):(?!:)(.+?)(?:=\s*(\d+)\s*)?$/.exec(text) ?? [];
    if (own === undefined) {
      cx.error(
        NOWHERE,
        "syntax",
        `the conformance '${text}' must be written as 'Type:Interface' or 'Type:Interface=3'`,
      );
      return NONE;
    }
    const [first, second] = [own, other].map((each) => checker.reader.readArgument("<conformance>", each));
    const [type, bound] = [first, second].map((each) => resolveType(cx, each).type);
    if (!conformsTo(cx, type, bound))
      cx.error(first.position, "unmet-constraint", `'${spell(type)}' does not implement '${spell(bound)}'`);
    return { type, bound, tag: number === undefined ? undefined : Number(number) };
  });
}
