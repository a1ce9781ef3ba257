// Declaring and defining functions and methods.

import { mangleFunction } from "../../../core/semantics/mangle.ts";
import { Limit } from "../../../core/source/limits.ts";
import { functionNode } from "../../../core/tree/build.ts";
import { type Expression, type FunctionNode, isExpression, NodeKind } from "../../../core/tree/nodes.ts";
import { type UserFunction, type Variable, variable } from "../../../core/tree/symbols.ts";
import { walk } from "../../../core/tree/walk.ts";
import { NO_LAYOUT } from "../../../core/types/layout.ts";
import {
  Flag,
  GLOBAL,
  Precision,
  type Qualifier,
  qualifier,
  Storage,
  TEMPORARY,
} from "../../../core/types/qualifier.ts";
import { isUnsizedArray } from "../../../core/types/queries.ts";
import type { Type } from "../../../core/types/type.ts";
import { type StructType, TypeKind, VOID } from "../../../core/types/type.ts";
import { wrapEntryPoint } from "../lower/entry-point.ts";
import type { BlockSyntax, FunctionSyntax, NameSyntax, ParameterSyntax } from "../syntax.ts";
import { type Context, onDetour, within } from "./context.ts";
import { isSameObject, quotedType } from "./conversions.ts";
import type { Declaration } from "./declared.ts";
import { declarationOf } from "./decorations.ts";
import { checkInitializer } from "./initializers.ts";
import { declare } from "./names.ts";
import type { HlslSymbol } from "./scope.ts";
import { type HlslFunction, Scope } from "./scope.ts";
import { asScope, checkStatements } from "./statements.ts";
import { resolveType } from "./types.ts";

/** A prototype or a definition outside any struct. `S::f` defines a method that `S` declared. */
export function checkFunction(context: Context, syntax: FunctionSyntax): void {
  const split = syntax.name.lastIndexOf("::");
  const path = syntax.name.slice(0, Math.max(split, 0));
  const scope = split < 0 ? context.scope : context.scope.findScope(path);
  if (scope === undefined)
    context.diagnostics.fatal(syntax.position, "undeclared", `'${path}' is not a struct or namespace`);
  const own = split < 0 ? syntax : { ...syntax, name: syntax.name.slice(split + 2) };
  within(context, scope ?? context.scope, () => defineFunction(context, own, declareFunction(context, own, undefined)));
}

/** An imported module has no entry point. */
function isEntryPoint({ options, scope, units }: Context, name: string): boolean {
  return scope.prefix + name === options.sourceEntryPoint && scope.findScope("") === units.values().next().value;
}

/** The functions of that name in the current scope. */
export function functionsNamed(context: Context, named: NameSyntax): HlslSymbol & { kind: "functions" } {
  const found = context.scope.symbols.get(named.name);
  if (found?.kind === "functions") return found;
  const symbol: HlslSymbol = { kind: "functions", overloads: [], templates: [] };
  declare(context, named, symbol);
  return symbol;
}

/** `owner` is the struct that a method is written in. */
export function declareFunction(context: Context, syntax: FunctionSyntax, owner: StructType | undefined): HlslFunction {
  const { name, position, attributes, suffixes } = syntax;
  const { diagnostics } = context;
  if (syntax.parameters.length > Limit.Parameters)
    diagnostics.fatal(position, "limit", `a function has more than ${Limit.Parameters} parameters`);
  const result = declarationOf(context, resolveType(context, syntax.returns), attributes, {
    name,
    position,
    suffixes,
    dimensions: [],
  });
  const parameters = syntax.parameters.map((each) =>
    declarationOf(context, resolveType(context, each.type), each.attributes, each.declarator),
  );
  const variables = parameters.map((parameter) => parameterVariable(context, parameter));
  const defaults = checkDefaults(context, syntax.parameters, parameters);

  const { overloads } = functionsNamed(context, syntax);
  const index = overloads.findIndex(
    (other) =>
      other.variables.length === variables.length &&
      other.variables.every(({ type }, i) => isSameObject(type, variables[i].type)),
  );
  const earlier: HlslFunction | undefined = overloads[index];
  if (earlier !== undefined && !isSameObject(earlier.result.type, result.type)) {
    diagnostics.error(
      position,
      "redeclaration",
      `'${name}' was declared before with the result ${quotedType(earlier.result)}`,
    );
  }
  const isMethod = earlier?.isMethod ?? (owner !== undefined && !result.words.includes("static"));
  const signature = earlier?.signature ?? signatureOf(context, result, variables, isMethod ? owner : undefined);
  const declared = {
    signature,
    parameters,
    variables,
    result,
    isMethod,
    defaults: defaults.map((value, i) => value ?? earlier?.defaults[i]),
  };
  overloads[index < 0 ? overloads.length : index] = declared;
  context.options.hlslObserver?.declaredFunction(position, name, declared);
  return declared;
}

function signatureOf(
  context: Context,
  result: Declaration,
  variables: readonly Variable[],
  owner: Type | undefined,
): UserFunction {
  const { position, type, precision, words } = result;
  // The wrapper takes the entry point's name.
  const name = isEntryPoint(context, result.name)
    ? `@${context.options.entryPoint}`
    : context.scope.prefix + result.name;
  const object = owner && variable("@this", owner, TEMPORARY, Precision.None, position);
  // Two modules may each have a function of one name, and two types may be spelt alike.
  let mangledName = mangleFunction(name, variables);
  while (context.functionNames.has(mangledName)) mangledName += "'";
  context.functionNames.add(mangledName);
  return {
    name,
    mangledName,
    position,
    parameters: withHiddenParameters(context, variables, object),
    returnType: type,
    returnQualifier: words.includes("static") ? GLOBAL : TEMPORARY,
    returnPrecision: precision,
    intrinsic: undefined,
    isPrototyped: false,
    isDefined: false,
  };
}

function withHiddenParameters(
  { buffers }: Context,
  variables: readonly Variable[],
  object: Variable | undefined,
): Variable[] {
  const listed = variables.flatMap((each) =>
    buffers.hasCounter(each.type) ? [each, buffers.addCounter(each, NO_LAYOUT)] : [each],
  );
  return object === undefined ? listed : [object, ...listed];
}

function parameterVariable(context: Context, declaration: Declaration): Variable {
  const { name, position, type, precision } = declaration;
  if (type === VOID) context.diagnostics.fatal(position, "bad-type", "a parameter cannot be 'void'");
  if (isUnsizedArray(type))
    context.diagnostics.error(position, "bad-array", "an array parameter must be given a length");
  return variable(name, type, parameterQualifier(context, declaration), precision, position);
}

function parameterQualifier(
  { buffers, module }: Context,
  { type, words, role, qualifier: written }: Declaration,
): Qualifier {
  const traits = buffers.traitsOf(type);
  if (traits !== undefined) return buffers.qualifierOf(traits, written);
  const [isIn, isOut] = ["in", "out"].map((word) => words.includes(word) || words.includes("inout"));
  let storage = Storage.ParameterIn;
  if (role === "stream") storage = Storage.ParameterOut;
  else if (isOut) storage = isIn ? Storage.ParameterInOut : Storage.ParameterOut;
  else if (words.includes("uniform")) storage = Storage.Uniform;
  else if (words.includes("const")) storage = Storage.ReadOnly;
  const flags = written.flags & Flag.Precise;
  if (flags !== Flag.None) module.hasPrecise = true;
  const { format } = written.layout;
  return qualifier(storage, flags, written.memory, undefined, format ? { ...NO_LAYOUT, format } : NO_LAYOUT);
}

function checkDefaults(
  context: Context,
  list: readonly ParameterSyntax[],
  parameters: readonly Declaration[],
): (Expression | undefined)[] {
  return list.map(({ declarator: { position, name, initializer } }, i) => {
    const value = initializer && checkInitializer(context, position, parameters[i].type, initializer);
    if (value !== undefined && value.kind !== NodeKind.Constant) {
      context.diagnostics.error(position, "not-constant", `the default of '${name}' must be constant`);
    } else if (initializer === undefined && list[i - 1]?.declarator.initializer !== undefined) {
      context.diagnostics.error(
        position,
        "bad-function",
        `'${name}' needs a default, since the parameter before it has one`,
      );
    }
    return value;
  });
}

/** Checks the body now or later, as the context has it. Does nothing for a prototype. */
export function defineFunction(context: Context, syntax: FunctionSyntax, declared: HlslFunction): void {
  const { body, position } = syntax;
  const { scope, timing, recorder } = context;
  if (body === undefined) return;
  const define = (): void => {
    declared.define = undefined;
    const check = (): FunctionNode => checkBody(context, syntax, body, declared);
    onDetour(context, position, scope, "at once", () => (recorder ? recorder.checkBody(syntax, check) : check()));
  };
  let instances = 0;
  declared.instantiate = (places): HlslFunction | undefined =>
    instances++ < Limit.Instantiations
      ? onDetour(context, position, scope, "at once", () => instanceOf(context, syntax, body, declared, places))
      : undefined;
  declared.define = define;
  if (timing === "at once") define();
  else if (timing === "at the end") context.postponed.push(() => declared.define?.());
}

function instanceOf(
  context: Context,
  syntax: FunctionSyntax,
  body: BlockSyntax,
  declared: HlslFunction,
  places: readonly (Expression | undefined)[],
): HlslFunction | undefined {
  const { result, isMethod, signature: original } = declared;
  const all = declared.parameters.map((each) => parameterVariable(context, each));
  const variables = all.filter((_, i) => places[i] === undefined);
  const signature = signatureOf(context, result, variables, isMethod ? original.parameters[0].type : undefined);
  const { locals } = checkBody(context, syntax, body, { ...declared, signature, variables: all }, places);
  // Each instance would have statics of its own.
  if (locals.some(({ variable }) => variable.qualifier.storage === Storage.Global)) return undefined;
  return { ...declared, signature, variables };
}

function checkBody(
  context: Context,
  syntax: FunctionSyntax,
  body: BlockSyntax,
  declared: HlslFunction,
  places: readonly (Expression | undefined)[] = [],
): FunctionNode {
  const { name, position } = syntax;
  const { signature, variables, isMethod } = declared;
  if (signature.isDefined) context.diagnostics.error(position, "redefinition", `'${name}' already has a body`);
  signature.isDefined = true;

  const object = isMethod
    ? variable("@this", signature.parameters[0].type, TEMPORARY, Precision.None, position)
    : undefined;
  const wrapper = isEntryPoint(context, name)
    ? wrapEntryPoint(context, declared, syntax.attributes, body.position)
    : undefined;
  const aliases = (wrapper && context.stage.entryPoint?.aliases) ?? [];
  const passed = variables.filter((_, i) => (aliases[i] ?? places[i]) === undefined);
  const definition = functionNode(body.position, signature, withHiddenParameters(context, passed, object));
  const { skipped } = context;
  context.function = definition;
  within(context, new Scope(object ? scopeOfObject(context, object) : context.scope), () => {
    for (const [i, each] of variables.entries()) {
      if (each.name !== "")
        declare(context, each, { kind: "variable", variable: aliases[i] ?? each, place: places[i] });
    }
    // The parameters have a scope of their own, so a local may take the name of one.
    const statements = within(context, new Scope(context.scope), () => checkStatements(context, body.statements));
    definition.body = asScope(body.position, statements);
  });
  context.module.items.push(definition, ...(wrapper ? [wrapper] : []));
  if (signature.returnType !== VOID && context.skipped === skipped && !returnsValue(definition)) {
    context.diagnostics.error(
      body.position,
      "bad-return",
      `'${name}' never returns its ${quotedType(declared.result)}`,
      { start: position },
    );
  }
  return definition;
}

function returnsValue(definition: FunctionNode): boolean {
  let isFound = false;
  walk(definition, (node) => {
    isFound ||= node.kind === NodeKind.Jump && node.value !== undefined;
    return !isFound && !isExpression(node);
  });
  return isFound;
}

/** In a method, the members of its object are names by themselves. */
function scopeOfObject(context: Context, object: Variable): Scope {
  const scope = new Scope(context.scope);
  scope.symbols.set("this", { kind: "variable", variable: object });
  const members = object.type.kind === TypeKind.Struct ? object.type.members : [];
  for (const [index, { name }] of members.entries())
    scope.symbols.set(name, { kind: "member", variable: object, index });
  const bitfields = object.type.kind === TypeKind.Struct ? context.structs.get(object.type)?.bitfields : undefined;
  for (const [name, field] of bitfields ?? []) scope.symbols.set(name, { kind: "bitfield", variable: object, field });
  return scope;
}
