// Declaring names, and using them as values.

import type { Position } from "../../../core/source/sources.ts";
import { isAmong, Stages } from "../../../core/source/stage.ts";
import { constantNode, memberNode, variableNode } from "../../../core/tree/build.ts";
import { type Expression, NodeKind } from "../../../core/tree/nodes.ts";
import {
  ANONYMOUS_PREFIX,
  isAnonymous,
  type NamedSymbol,
  SymbolKind,
  type Variable,
  variable,
} from "../../../core/tree/symbols.ts";
import { Basic } from "../../../core/types/basic.ts";
import {
  Flag,
  isSpecConstant,
  Memory,
  Precision,
  Storage,
  TEMPORARY,
  withFlags,
} from "../../../core/types/qualifier.ts";
import { contains, isUnsizedArray } from "../../../core/types/queries.ts";
import { FLOAT, type Member, structType, type Type, TypeKind } from "../../../core/types/type.ts";
import type { Name } from "../../preprocess/tokens.ts";
import { builtInFunctions } from "../builtins/functions/index.ts";
import type { Context } from "./context.ts";
import type { Named } from "./declared.ts";
import { nameFunction } from "./extended-calls.ts";
import { hintFor } from "./hints.ts";
import { trackPerVertexArray } from "./per-vertex-arrays.ts";
import { VULKAN_RENAMES } from "./relaxed-vulkan.ts";
import { errorValue } from "./values.ts";
import { checkWebGlBuiltIn, checkWebGlName } from "./webgl-restrictions.ts";

export function isBuiltInName(text: string): boolean {
  return text.startsWith("gl_");
}

export function lookUp(context: Context, name: Name): NamedSymbol | undefined {
  return name.binding?.symbol ?? context.builtIns.lookUp(name.text);
}

/** Complains of a name that the language keeps for itself. */
export function checkNotReserved(context: Context, position: Position, text: string): void {
  if (context.dialect.isForWebGl || text.startsWith("gl_") || text.includes("__"))
    checkUnusualName(context, position, text);
}

function checkUnusualName(context: Context, position: Position, text: string): void {
  const { diagnostics, dialect } = context;
  if (dialect.isOn("GL_EXT_spirv_intrinsics")) return;
  if (isBuiltInName(text)) {
    diagnostics.error(position, "reserved-name", `'${text}' is reserved, as are all names that start with 'gl_'`);
  }
  if (dialect.isForWebGl) checkWebGlName(context, position, text);
  else if (text.includes("__")) {
    const severity = dialect.isEs && dialect.version < 300 ? "error" : "warn";
    diagnostics[severity](position, "reserved-name", `'${text}' is reserved, as are all names with '__'`, {
      facts: [text],
    });
  }
}

export function isBuiltInFunction({ dialect }: Context, text: string): boolean {
  return builtInFunctions(text, dialect)?.some(({ needs }) => needs === undefined || dialect.has(needs)) ?? false;
}

/** In GLSL 1.10 a function and a variable may share a name. */
export function hasSeparateFunctionNames({ dialect }: Context): boolean {
  return dialect.version === 110;
}

/** Binds a name in the innermost scope, unless it is taken there. */
export function declare(context: Context, { position, name }: Named, symbol: NamedSymbol): boolean {
  const { scopes, dialect, diagnostics } = context;
  const earlier = name.binding && scopes.declaredHere(name);
  if (earlier !== undefined) {
    const coexists = earlier.kind === SymbolKind.Functions && hasSeparateFunctionNames(context);
    if (!coexists && !(diagnostics.dropsCascades && context.recovery.isStandIn(earlier))) {
      diagnostics.error(position, "redefinition", `'${name.text}' is already declared in this scope`);
      return false;
    }
  }
  // ES 3.00 forbids taking the name of a built-in function at global scope. WebGL does not.
  if (
    dialect.isEs &&
    scopes.isGlobal &&
    dialect.version >= 300 &&
    !dialect.isWebGl &&
    isBuiltInFunction(context, name.text)
  ) {
    diagnostics.error(position, "redefinition", `'${name.text}' is the name of a built-in function`);
    return false;
  }
  scopes.bind(name, symbol);
  context.options.observer?.declared(position, name.text, symbol);
  return true;
}

export function nextAnonymousName(context: Context): string {
  return ANONYMOUS_PREFIX + context.anonymousBlockCount++;
}

/**
 * Makes a built-in variable the unit's own, as it must be before the unit changes it. See `unlistedGlobals`.
 */
export function adoptBuiltIn(context: Context, builtIn: Variable, isListed = true): void {
  if (context.adopted.has(builtIn)) return;
  context.adopted.add(builtIn);
  if (isAnonymous(builtIn)) builtIn.name = nextAnonymousName(context);
  (isListed ? context.module.globals : context.module.unlistedGlobals).push(builtIn);
  trackPerVertexArray(context, builtIn);
}

export function membersOf({ type }: Variable): Member[] {
  return type.kind === TypeKind.Struct ? type.members : [];
}

/** A name in an expression. */
export function checkNameUse(context: Context, position: Position, name: Name): Expression {
  const symbol = name.binding?.symbol ?? useBuiltIn(context, position, name);
  if (symbol === undefined) return useUndeclared(context, position, name);
  context.options.observer?.used(position, name.text, symbol);
  switch (symbol.kind) {
    case SymbolKind.Variable:
      return useVariable(context, position, symbol.variable);
    case SymbolKind.BlockMember:
      return useBlockMember(context, position, symbol.variable, symbol.index);
    case SymbolKind.BlockName:
      context.diagnostics.error(position, "undeclared", `'${name.text}' is the name of a block, not of a value`, {
        hint: "use its instance name or, if it has none, the names of its members",
      });
      return errorValue(position);
    case SymbolKind.Functions:
      return nameFunction(context, position, symbol.overloads) ?? useUndeclared(context, position, name);

    case SymbolKind.Type:
      return useUndeclared(context, position, name);
  }
}

function useBuiltIn(context: Context, position: Position, name: Name): NamedSymbol | undefined {
  const text = (context.relaxed && VULKAN_RENAMES.get(name.text)) ?? name.text;
  const symbol = context.builtIns.lookUp(text);
  if (symbol?.kind !== SymbolKind.Variable && symbol?.kind !== SymbolKind.BlockMember) return symbol;
  context.spelledBuiltIns.add(name.text);
  const needs = context.builtIns.needs(text);
  if (needs !== undefined) context.dialect.require(position, needs, `'${text}'`);
  if (context.dialect.isForWebGl) checkWebGlBuiltIn(context, position, text);
  if (context.module.modes.switches.has("invariant_all")) makeOutputInvariant(symbol.variable);
  // Its use may give it a size.
  const isPatch = text === "gl_in" && isAmong(context.dialect.stage, Stages.Tessellation);
  if (contains(symbol.variable.type, isUnsizedArray)) adoptBuiltIn(context, symbol.variable, !isPatch);
  return symbol;
}

function makeOutputInvariant(builtIn: Variable): void {
  const { type, qualifier } = builtIn;
  if (qualifier.storage !== Storage.Out) return;
  for (const output of type.kind === TypeKind.Struct ? type.members : [builtIn]) {
    output.qualifier = withFlags(output.qualifier, output.qualifier.flags | Flag.Invariant);
  }
}

function useVariable(context: Context, position: Position, used: Variable): Expression {
  const { qualifier } = used;
  const { storage } = qualifier;
  used.isNamed = true;
  if (storage === Storage.Const && used.value !== undefined && !isSpecConstant(qualifier)) {
    const constant = constantNode(position, used.type, used.value);
    constant.qualifier = qualifier;
    constant.precision = used.precision;
    return constant;
  }
  // Coherence through a reference cannot be said by a decoration.
  if (qualifier.memory & (Memory.AnyCoherent | Memory.NonPrivate) && used.type.kind === TypeKind.Reference)
    context.module.modes.switches.add("use_vulkan_memory_model");
  if (storage >= Storage.In && storage <= Storage.Buffer) context.module.accessedInterface.add(used.name);
  return variableNode(position, used);
}

function useBlockMember(context: Context, position: Position, block: Variable, index: number): Expression {
  const member = membersOf(block)[index];
  if (member.isHidden) {
    context.diagnostics.error(position, "undeclared", `'${member.name}' was left out when its block was redeclared`);
  }
  context.module.accessedInterface.add(member.name);
  const node = memberNode(position, member.type, variableNode(position, block), index);
  node.isImplicit = true;
  node.qualifier = member.qualifier;
  node.precision = member.precision;
  return node;
}

/** The name becomes a float for the rest of the scope, so that it is reported once. */
function useUndeclared(context: Context, position: Position, name: Name): Expression {
  const standIn = variable(name.text, FLOAT, TEMPORARY, Precision.None, position);
  context.recovery.addStandIn(standIn);
  if (name.binding === undefined) {
    const renamed = context.dialect.isVulkan ? VULKAN_RENAMES.get(name.text) : undefined;
    if (!context.recovery.excuses(name.text)) {
      const hint = renamed ? `Vulkan has '${renamed}' in its place` : hintFor(context, name.text, "value");
      context.diagnostics.error(position, "undeclared", `'${name.text}' is not declared`, { hint });
    }
    context.scopes.bind(name, { kind: SymbolKind.Variable, variable: standIn });
  } else {
    context.diagnostics.error(position, "undeclared", `'${name.text}' is a function, not a value`);
  }
  return variableNode(position, standIn);
}

export function isUndeclared(context: Context, node: Expression): boolean {
  return node.kind === NodeKind.Variable && context.recovery.standIns.has(node.variable);
}

/** `noticedAt` is the token that showed a type to be meant, where that is a later one. */
export function reportUnknownType(context: Context, position: Position, { text }: Name, noticedAt = position): void {
  if (context.recovery.excuses(text)) return;
  const details = { start: position, end: position + text.length, hint: hintFor(context, text, "type") };
  context.diagnostics.error(noticedAt, "undeclared", `'${text}' is not a type`, details);
}

/** The name becomes a struct without members for the rest of the scope, so that it is reported once. */
export function useUnknownType(context: Context, position: Position, name: Name, noticedAt = position): Type {
  reportUnknownType(context, position, name, noticedAt);
  const type = structType(name.text, [], Basic.Struct);
  context.recovery.addStandIn(type);
  if (name.binding === undefined) context.scopes.bind(name, { kind: SymbolKind.Type, type });
  return type;
}
