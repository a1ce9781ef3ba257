// Declaring and defining functions: GLSL 4.60, 6.1.

import { mangleFunction } from "../../../core/semantics/mangle.ts";
import { findExactOverload } from "../../../core/semantics/overloads.ts";
import { Limit } from "../../../core/source/limits.ts";
import type { Position } from "../../../core/source/sources.ts";
import { functionNode } from "../../../core/tree/build.ts";
import type { FunctionNode } from "../../../core/tree/nodes.ts";
import {
  type NamedSymbol,
  SymbolKind,
  type UserFunction,
  type Variable,
  variable,
} from "../../../core/tree/symbols.ts";
import { Basic } from "../../../core/types/basic.ts";
import { givenFields } from "../../../core/types/layout.ts";
import {
  Flag,
  hasFlag,
  isOutputParameter,
  PARAMETER_IN,
  type Qualifier,
  Storage,
  storageNames,
  withFlags,
  withStorage,
} from "../../../core/types/qualifier.ts";
import { containsArray, isRayState, sameType, typeName } from "../../../core/types/queries.ts";
import { type ArrayLength, type Type, TypeKind, VOID } from "../../../core/types/type.ts";
import type { Name } from "../../preprocess/tokens.ts";
import { builtInFunctions } from "../builtins/functions/index.ts";
import * as features from "../language/features.ts";
import { requireLengths, withDimensions } from "./arrays.ts";
import { type Attribute, applyFunctionAttributes } from "./attributes.ts";
import { userOverloads } from "./calls.ts";
import type { Context } from "./context.ts";
import type { DeclaredType, Named, Qualifiers } from "./declared.ts";
import { settlePrecision } from "./default-precision.ts";
import { checkNotReserved, declare, hasSeparateFunctionNames, isBuiltInFunction } from "./names.ts";
import { requireArithmetic } from "./narrow-types.ts";
import { rejectSettings } from "./qualifiers.ts";
import { holdsHandle } from "./values.ts";
import { checkWebGlName } from "./webgl-restrictions.ts";

export interface FunctionHeader extends Named {
  readonly returns: DeclaredType;
  readonly parameters: Variable[];
  readonly attributes: readonly Attribute[];
  /** The closing parenthesis, which is where glslang has the function. */
  readonly end: Position;
}

/** Checks the declaration of a parameter and gives it. One of type `void` is an error, and is dropped. */
export function checkParameter(
  context: Context,
  written: Qualifiers,
  base: Type,
  position: Position,
  name: Name | undefined,
  dimensions: readonly ArrayLength[],
): Variable | undefined {
  const { diagnostics } = context;
  if (base.basic === Basic.Void) {
    diagnostics.error(position, "bad-type", "a parameter cannot be 'void'");
    return undefined;
  }
  if (base.kind === TypeKind.Array && name !== undefined)
    context.dialect.require(position, features.lengthAfterType, "a length after the type");
  const type = withDimensions(context, position, base, dimensions);
  if (type.kind === TypeKind.Array) requireLengths(context, position, type);
  if (name !== undefined) checkNotReserved(context, position, name.text);
  const qualifier = written.isEmpty ? PARAMETER_IN : parameterQualifier(context, written);
  requireArithmetic(context, position, type, "a parameter");
  if (isOutputParameter(qualifier) && holdsHandle(context, type) && !isRayState(type)) {
    diagnostics.error(position, "opaque-use", `a '${typeName(type)}' cannot be an output parameter`);
  }
  const made = variable(
    name?.text ?? "",
    type,
    qualifier,
    settlePrecision(context, position, type, written.precision),
    position,
  );
  made.isUnassigned = qualifier.storage === Storage.ParameterIn && qualifier.flags === Flag.None;
  return made;
}

function parameterQualifier(context: Context, { position, qualifier, settings }: Qualifiers): Qualifier {
  const refuse = (what: string): void =>
    context.diagnostics.error(position, "bad-qualifier", `a parameter cannot ${what}`);
  rejectSettings(context, position, settings);
  if (hasFlag(qualifier, Flag.Interpolation | Flag.Auxiliary | Flag.Invariant)) refuse("be interpolated or invariant");
  if (givenFields(qualifier.layout).length > 0) refuse("have a layout");
  let { storage } = qualifier;
  if (storage === Storage.Const) storage = Storage.ReadOnly;
  else if (storage < Storage.ParameterIn) {
    if (storage !== Storage.Temporary) refuse(`be '${storageNames[storage]}'`);
    storage = Storage.ParameterIn;
  }
  const settled = withStorage(qualifier, storage);
  if (!hasFlag(settled, Flag.Precise) || isOutputParameter(settled)) return settled;
  context.diagnostics.warn(position, "bad-qualifier", "'precise' has no effect on a parameter that is not an output");
  return withFlags(settled, settled.flags & ~Flag.Precise);
}

export function declarePrototype(context: Context, header: FunctionHeader): void {
  const { dialect } = context;
  if (!context.scopes.isGlobal) dialect.require(header.end, features.localPrototype, "a prototype inside a function");
  const signature = declareFunction(context, header);
  if (signature.isPrototyped) dialect.require(header.end, features.repeatedPrototype, "a second prototype");
  signature.isPrototyped = true;
}

/** Declares the function and its parameters, and leaves their scope open for the body. */
export function beginFunction(context: Context, header: FunctionHeader): FunctionNode {
  const { diagnostics, scopes } = context;
  const { parameters, end } = header;
  const signature = declareFunction(context, header);
  if (signature.isDefined)
    diagnostics.error(end, "redefinition", `'${header.name.text}' already has a body`, { start: header.position });
  signature.isDefined = true;
  if (isEntryPoint(context, signature) && (parameters.length > 0 || signature.returnType !== VOID)) {
    diagnostics.error(end, "entry-point", "the entry point must return 'void' and take no parameters", {
      start: header.position,
    });
  }
  scopes.enter();
  for (let i = 0; i < parameters.length; i++) {
    const parameter = parameters[i];
    if (parameter.name === "") continue;
    declare(
      context,
      { position: parameter.position, name: context.intern(parameter.name) },
      { kind: SymbolKind.Variable, variable: parameter },
    );
  }
  context.function = functionNode(end, signature, parameters);
  context.hasReturnedValue = false;
  context.module.items.push(context.function);
  return context.function;
}

/** In ES 1.00 the body may hide a parameter, but not in WebGL. */
export function leaveBodyScope(context: Context, { parameters }: FunctionHeader): void {
  const { dialect, scopes, recovery } = context;
  for (const { name } of dialect.isForWebGl ? parameters : []) {
    const again = scopes.declaredHere(context.intern(name));
    if (again?.kind === SymbolKind.Variable && !recovery.isStandIn(again)) {
      dialect.refuseInWebGl(again.variable.position, `a second '${name}' beside the parameter`);
    }
  }
  scopes.leave();
}

export function endFunction(context: Context, definition: FunctionNode): void {
  const { name, returnType, position } = definition.signature;
  context.diagnostics.clearPoison();
  context.recovery.noteType(returnType);
  if (returnType !== VOID && !context.hasReturnedValue) {
    const message = `'${name}' never returns its '${typeName(returnType)}'`;
    context.diagnostics.error(definition.position, "bad-return", message, { start: position });
  }
  context.scopes.leave();
  context.function = undefined;
}

export function isEntryPoint({ options }: Context, { name }: UserFunction): boolean {
  return name === options.entryPoint;
}

/** The signature that an earlier declaration made, or a new one. */
function declareFunction(context: Context, header: FunctionHeader): UserFunction {
  const { options } = context;
  const { position, returns, parameters } = header;
  checkReturnType(context, returns);
  if (parameters.length > Limit.Parameters) {
    context.diagnostics.fatal(position, "limit", `a function has more than ${Limit.Parameters} parameters`);
  }
  if (context.dialect.isForWebGl) checkWebGlName(context, position, header.name.text);
  const name = header.name.text === options.sourceEntryPoint ? options.entryPoint : header.name.text;
  const visible = userOverloads(context, header.name) ?? [];
  const earlier = findExactOverload(visible, parameters);
  if (earlier !== undefined) checkAgreement(context, header, earlier);
  else if (context.dialect.isEs && !returns.qualifier.layout.raw) checkNotBuiltIn(context, header);
  const signature: UserFunction = earlier ?? {
    name,
    parameters,
    returnType: returns.type,
    returnQualifier: returns.qualifier,
    returnPrecision: returns.precision,
    intrinsic: undefined,
    mangledName: mangleFunction(name, context.relaxed?.parametersAsWritten(parameters) ?? parameters),
    position,
    isPrototyped: false,
    isDefined: false,
  };
  if (header.attributes.length > 0) applyFunctionAttributes(context, header.attributes, signature, header.end);
  addOverload(context, { position, name: header.name }, visible, signature);
  options.observer?.declaredFunction(position, header.name.text, signature, parameters);
  return signature;
}

/** A prototype in an inner scope adds to the overloads that are visible there. */
function addOverload(context: Context, named: Named, visible: readonly UserFunction[], signature: UserFunction): void {
  const { scopes } = context;
  const here = scopes.declaredHere(named.name);
  if (here?.kind === SymbolKind.Functions) {
    if (!here.overloads.includes(signature)) here.overloads.push(signature);
    return;
  }
  const overloads = visible.includes(signature) ? visible.slice() : visible.concat([signature]);
  const symbol: NamedSymbol = { kind: SymbolKind.Functions, overloads };
  if (here === undefined || !hasSeparateFunctionNames(context)) {
    declare(context, named, symbol);
  } else {
    // The variable of this name stays the innermost binding. A call looks past it.
    scopes.bind(named.name, symbol);
    scopes.bind(named.name, here);
  }
}

function checkReturnType(context: Context, { position, type, qualifier, settings }: DeclaredType): void {
  rejectSettings(context, position, settings);
  requireLengths(context, position, type);
  if (qualifier.storage > Storage.Global) {
    context.diagnostics.error(
      position,
      "bad-qualifier",
      `a function's result cannot be '${storageNames[qualifier.storage]}'`,
    );
  }
  if (containsArray(type)) {
    context.dialect.require(position, features.arrayObjects, "an array in a function's result");
  }
}

function checkAgreement(
  { diagnostics, dialect }: Context,
  { position, end, returns, parameters }: FunctionHeader,
  earlier: UserFunction,
): void {
  const refuse = (what: string): void =>
    diagnostics.error(end, "redeclaration", `'${earlier.name}' was declared before with ${what}`, { start: position });
  if (!sameType(returns.type, earlier.returnType)) refuse(`the result '${typeName(earlier.returnType)}'`);
  parameters.forEach(({ qualifier, precision }, i) => {
    const other = earlier.parameters[i];
    if (qualifier.storage !== other.qualifier.storage || (precision !== other.precision && !dialect.isWebGl)) {
      refuse(`other qualifiers on parameter ${i + 1}`);
    }
  });
}

/** Chromium lets WebGL 2 have functions of its own by these names. */
const REDEFINABLE_IN_WEBGL = /^(?:mix|texelFetch(?:Offset)?|texture(?!Proj)\w*)$/;

function checkNotBuiltIn(context: Context, { name, position, end, parameters }: FunctionHeader): void {
  const { dialect, diagnostics } = context;
  if (dialect.isWebGl && dialect.version === 300) {
    if (REDEFINABLE_IN_WEBGL.test(name.text)) return;
    if (isBuiltInFunction(context, name.text))
      dialect.refuseInWebGl(position, `a function named like the built-in '${name.text}'`);
    return;
  }
  const builtIn = findExactOverload(builtInFunctions(name.text, dialect) ?? [], parameters);
  if (builtIn !== undefined && (builtIn.needs === undefined || dialect.has(builtIn.needs))) {
    diagnostics.error(end, "redefinition", `GLSL ES does not let the built-in '${name.text}' be redefined`, {
      start: position,
    });
  }
}
