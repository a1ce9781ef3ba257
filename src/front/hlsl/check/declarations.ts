// Checking a whole program: each declaration in the order of the text, and then whatever those have asked for.

import { Limit } from "../../../core/source/limits.ts";
import { isFloating } from "../../../core/types/basic.ts";
import {
  type AbstractTypeDecl,
  type AliasDecl,
  type BufferDecl,
  type Decl,
  DeclKind,
  type DirectiveDecl,
  definitionOf,
  dialectAt,
  emptyCode,
  type GenericParameterDecl,
  Home,
  isTypeDecl,
  type OwnerDecl,
  Progress,
  type StructDecl,
  type VariableDecl,
  written,
} from "../program/declarations.ts";
import { NOT_GENERIC, type Scope } from "../program/scope.ts";
import { spell } from "../program/spelling.ts";
import { ERROR_TY, innermostTy, Kind, type Ty, VOID_TY } from "../program/terms.ts";
import { Modifier } from "../syntax/modifiers.ts";
import { type ExpressionSyntax, NONE, pathOf, Syntax, type UnitSyntax } from "../syntax/nodes.ts";
import { annotationsOf } from "./annotations.ts";
import { checkConformances } from "./conformance.ts";
import { type Checker, Context } from "./context.ts";
import { isSameTy } from "./conversions.ts";
import { constraintsOf } from "./facets.ts";
import { checkFunction, defineOutOfLine } from "./functions.ts";
import { isInLibrary } from "./library.ts";
import { checkLinkedType, checkNamedConformances, declareSpecializations } from "./linking.ts";
import { checkUsing, exportFor, refuseRedefinition } from "./lookup.ts";
import { conjuncts } from "./names.ts";
import { checkAssertion } from "./statements.ts";
import { baseOf, fieldsOf, ownGenerics, resolveType, selfTypeOf, typeOfDecl, withDimensions } from "./types.ts";
import { checkVariable, defineStaticMembers, initializerOf } from "./variables.ts";

export function checkProgram(checker: Checker, root: UnitSyntax): Scope {
  const declarations: Decl[] = [];
  const { declarer, reader, options } = checker;
  const scope = declarer.declareUnit(root, declarations);
  for (const linked of (options.linkedFiles ?? NONE).map((each) => reader.link(each)))
    if (!declarer.units.has(linked)) declarer.declareUnit(linked, declarations);
  if (root.dialect.isSlang) declareSpecializations(checker, scope, declarations);

  // In Slang a `using` holds for what comes before it, too.
  const isEarly = (each: Decl): boolean =>
    each.kind === DeclKind.Directive && each.syntax.kind === Syntax.Using && dialectAt(each).looksAhead;
  for (const each of declarations) if (isEarly(each)) checkDeclaration(checker, each);
  for (const each of declarations) if (!isEarly(each)) checkDeclaration(checker, each);
  checker.conformances = checkNamedConformances(checker, scope);
  finishChecking(checker);
  return scope;
}

/** Checks the instances of templates and the parts of the library that have been named so far. */
export function finishChecking(checker: Checker): void {
  const { queue, deferred } = checker;
  while (queue.length + deferred.length > 0) {
    for (const each of queue) {
      if (each.kind === DeclKind.Function) checkFunction(checker, definitionOf(each));
      else if (each.kind === DeclKind.Variable) initializerOf(checker, each);
      else if (each.kind === DeclKind.Struct) checkFields(checker, each);
    }
    queue.length = 0;
    for (const rule of deferred.splice(0)) rule();
  }
}

export function checkDeclaration(checker: Checker, declared: Decl): void {
  const isListed = declared.scope.depth === 0 && declared.inner.generics === NOT_GENERIC;
  if (declared.kind !== DeclKind.Alias && !(declared.kind === DeclKind.Variable && declared.home === Home.Field))
    refuseRedefinition(checker, declared);
  switch (declared.kind) {
    case DeclKind.Variable:
      checkVariable(checker, declared);
      if (isListed && declared.home >= Home.Static && declared.home !== Home.Case) checker.declarations.push(declared);
      break;
    case DeclKind.Function:
      checkFunction(checker, declared);
      if (isListed && declared.body !== undefined) checker.declarations.push(declared);
      break;
    case DeclKind.Property:
      for (const each of [declared.getter, declared.setter]) if (each !== undefined) checkFunction(checker, each);
      break;
    case DeclKind.Struct:
    case DeclKind.Enum:
    case DeclKind.Extension:
      checkOwner(checker, declared);
      if (isListed && declared.kind === DeclKind.Struct && declared.syntax?.members !== undefined)
        checker.structs.push(declared);
      break;
    case DeclKind.Alias:
      checkAlias(checker, declared);
      break;
    case DeclKind.AbstractType:
      resolveAbstractType(checker, declared);
      checkLinkedType(checker, declared);
      if (declared.syntax.kind === Syntax.TypeParameter && exportFor(declared) === undefined)
        checker.declarations.push(declared);
      break;
    case DeclKind.Buffer:
      checkBuffer(checker, declared);
      break;
    case DeclKind.Template:
      if (declared.syntax.declaration.kind === Syntax.Variables && !declared.syntax.declaration.isAlias)
        checker.diagnostics.error(declared.position, "unsupported", "a variable cannot be a template");
      break;
    case DeclKind.Directive:
      carryOut(checker.contextOf(declared), declared.syntax);
  }
}

function carryOut(cx: Context, syntax: DirectiveDecl["syntax"]): void {
  if (syntax.kind === Syntax.Using) checkUsing(cx, syntax);
  else if (syntax.kind === Syntax.Assertion) checkAssertion(cx, syntax);
  else if (syntax.kind === Syntax.Variables) defineStaticMembers(cx, syntax);
  else if (syntax.kind === Syntax.Template)
    cx.error(syntax.position, "unsupported", "a template's method must be defined in its struct");
  else {
    const defined = defineOutOfLine(cx, syntax);
    if (defined !== undefined) checkDeclaration(cx.checker, defined);
  }
}

/** Gives a type or an extension its bases, and its target or its underlying type. */
export function resolveOwner(checker: Checker, owner: OwnerDecl): void {
  if (owner.progress !== Progress.Declared || owner.syntax === undefined) return;
  const { syntax } = owner;
  owner.progress = Progress.Resolving;
  checker.openHeaders++;
  checker.nest(owner.position, () => {
    const cx = checker.contextOf(owner, emptyCode(), owner.inner.parent);
    if (owner.kind === DeclKind.Extension) owner.target = resolveType(cx, owner.syntax.target).type;
    const bases: Ty[] = [];
    owner.bases = bases;
    for (const each of syntax.bases) {
      const { type } = resolveType(
        cx,
        each.kind === Syntax.Type && pathOf(each) === "This" ? (each.base as ExpressionSyntax) : each,
      );
      const fault = type === ERROR_TY ? "" : faultOfBase(cx, owner, type);
      if (fault === undefined) bases.push(...conjuncts(type));
      else if (fault !== "") cx.error(each.position, "bad-type", fault);
    }
  });
  checker.openHeaders--;
  owner.progress = Progress.Resolved;
}

/** Undefined if it is a base. Empty if it is the type of an enumeration's values, which this notes. */
function faultOfBase(cx: Context, owner: OwnerDecl, base: Ty): string | undefined {
  if (base.kind === Kind.Interface || base.kind === Kind.Struct) {
    resolveOwner(cx.checker, base.head);
    if (base.head.progress === Progress.Resolving) return `'${owner.name}' cannot derive from itself`;
  }
  if (base.kind === Kind.Interface || base.kind === Kind.Conjunction) return undefined;
  if (owner.kind === DeclKind.Enum) {
    if ((base.kind !== Kind.Scalar || isFloating(base.head.basic)) && !isInLibrary(owner))
      return "an enumeration must be of an integer type";
    owner.underlying = base;
    return "";
  }
  if (owner.kind !== DeclKind.Struct || owner.isInterface) return `'${spell(base)}' is not an interface`;
  if (base.kind !== Kind.Struct || owner.bases.some(({ kind }) => kind === Kind.Struct))
    return "a struct can have one base, which must be another struct";
  let depth = 0;
  for (let each: Ty | undefined = base; each !== undefined; each = baseOf(cx, each)) depth++;
  if (depth > Limit.StructDepth)
    cx.diagnostics.fatal(owner.position, "limit", `structs derive from each other more than ${Limit.StructDepth} deep`);
  return undefined;
}

function checkOwner(checker: Checker, owner: OwnerDecl): void {
  resolveOwner(checker, owner);
  constraintsOf(checker, ownGenerics(owner));
  if (owner.kind === DeclKind.Struct) {
    checkFields(checker, owner);
    checkLinkedType(checker, owner);
  }
  // In glslang's tree the static members come before the methods.
  for (const each of owner.members) if (each.kind !== DeclKind.Function) checkDeclaration(checker, each);
  for (const each of owner.members) if (each.kind === DeclKind.Function) checkDeclaration(checker, each);
  checkConformances(checker, owner);
}

interface Nesting {
  readonly depth: number;
  readonly count: number;
}

const nestings = new WeakMap<Ty, Nesting>();
const NOT_NESTED: Nesting = { depth: 0, count: 0 };

/** How deep its structs lie, and how many fields it has at all depths. An array counts as one element. */
function nestingOf(checker: Checker, type: Ty, level: number): Nesting {
  const known = type.kind === Kind.Struct ? nestings.get(type) : NOT_NESTED;
  if (known !== undefined) return known;
  nestings.set(type, { depth: Infinity, count: 0 });
  const fields = fieldsOf(checker, type);
  const nesting = { depth: 1, count: fields.length };
  for (const field of level > Limit.StructDepth ? NONE : fields) {
    const part = nestingOf(checker, innermostTy(field.type), level + 1);
    nesting.depth = Math.max(nesting.depth, 1 + part.depth);
    nesting.count += part.count;
  }
  nestings.set(type, nesting);
  return nesting;
}

function checkFields(checker: Checker, struct: StructDecl): void {
  const { diagnostics } = checker;
  const { position, name } = struct;
  const type = selfTypeOf(checker, struct);
  const fields = fieldsOf(checker, type);
  const { depth, count } = nestingOf(checker, type, 0);
  if (depth === Infinity)
    diagnostics.fatal(
      fields.find((each) => nestingOf(checker, innermostTy(each.type), 0).depth === Infinity)?.declared?.position ??
        position,
      "bad-type",
      `'${name}' cannot hold itself`,
    );
  if (fields.length > Limit.Members)
    diagnostics.fatal(position, "limit", `a struct or block has more than ${Limit.Members} members`);
  if (count > Limit.NestedMembers)
    diagnostics.fatal(
      position,
      "limit",
      `a struct or block has more than ${Limit.NestedMembers} members at all depths`,
    );
  if (depth > Limit.StructDepth)
    diagnostics.fatal(position, "limit", `structs are nested more than ${Limit.StructDepth} deep`);
  for (const { declared } of fields)
    if (declared?.scope === struct.inner && !isKnownBySemantic(declared)) refuseRedefinition(checker, declared);
}

/** As in glslang, two system values may share a name, since the stage tells them apart. The name then cannot be used. */
function isKnownBySemantic(field: VariableDecl): boolean {
  const first = field.scope.symbols?.get(field.name)?.[0] ?? field;
  if (first === field || first.kind !== DeclKind.Variable) return false;
  const [own, other] = [field, first].map(({ annotations }) => annotations.semantic?.name.toUpperCase() ?? "");
  return own !== other && own.startsWith("SV_") && other.startsWith("SV_");
}

export function resolveAlias(checker: Checker, alias: AliasDecl): void {
  const { syntax } = alias;
  if (alias.progress === Progress.Resolving)
    checker.diagnostics.error(alias.position, "bad-type", `'${alias.name}' is defined by itself`);
  if (alias.progress !== Progress.Declared || syntax === undefined) return;
  alias.progress = Progress.Resolving;
  checker.nest(alias.position, () => {
    const cx = alias.scope.function
      ? new Context(checker, alias.inner, Infinity, emptyCode(), checker.diagnostics)
      : checker.contextOf(alias);
    const target = resolveType(cx, syntax.type);
    alias.target = {
      ...target,
      type: withDimensions(cx, target.type, syntax.declarator.dimensions),
      modifiers: target.modifiers & ~(Modifier.Visibility | Modifier.Export | Modifier.Extern),
    };
  });
  alias.progress = Progress.Checked;
}

/** An alias may be declared again for the same type, as shared headers do. */
function checkAlias(checker: Checker, alias: AliasDecl): void {
  resolveAlias(checker, alias);
  const [first] = alias.scope.symbols?.get(alias.name) ?? NONE;
  const isRepeated =
    first !== alias &&
    isTypeDecl(first) &&
    isSameTy(typeOfDecl(checker.contextOf(alias), first, NONE).type, alias.target.type);
  if (!isRepeated) refuseRedefinition(checker, alias);
}

export function resolveAbstractType(checker: Checker, declared: AbstractTypeDecl): void {
  if (declared.progress !== Progress.Declared) return;
  declared.progress = Progress.Resolving;
  const cx = checker.contextOf(declared, emptyCode(), declared.scope);
  checker.openHeaders++;
  declared.bases = declared.syntax.bases.flatMap((each) => conjuncts(resolveType(cx, each).type));
  checker.openHeaders--;
  declared.progress = Progress.Checked;
}

/** The type of the value that a generic parameter takes. */
export function valueTypeOf(checker: Checker, parameter: GenericParameterDecl): Ty {
  const type = parameter.syntax?.type;
  return type
    ? resolveType(new Context(checker, parameter.scope, Infinity, emptyCode(), checker.diagnostics), type).type
    : ERROR_TY;
}

function checkBuffer(checker: Checker, buffer: BufferDecl): void {
  const { syntax, attributes, members, position } = buffer;
  buffer.annotations = annotationsOf(
    checker.contextOf(buffer),
    Object.assign(written(VOID_TY), { layout: syntax.layout }),
    attributes,
    syntax.suffixes,
  );
  if (members.length > Limit.Members)
    checker.diagnostics.fatal(position, "limit", `a struct or block has more than ${Limit.Members} members`);
  for (const each of members) {
    refuseRedefinition(checker, each);
    checkVariable(checker, each);
  }
  checker.declarations.push(buffer);
}
