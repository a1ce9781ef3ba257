// Declaring variables and type names.

import { isConstant } from "../../../core/semantics/constness.ts";
import { Stages } from "../../../core/source/stage.ts";
import { constantNode, ifNode, sequenceNode, variableNode } from "../../../core/tree/build.ts";
import { type Expression, NodeKind, type SequenceNode } from "../../../core/tree/nodes.ts";
import { Operator } from "../../../core/tree/operators.ts";
import { type Variable, variable } from "../../../core/tree/symbols.ts";
import { walk } from "../../../core/tree/walk.ts";
import { Basic } from "../../../core/types/basic.ts";
import { stringConstant } from "../../../core/types/constant.ts";
import { UNSET } from "../../../core/types/layout.ts";
import type { Qualifier } from "../../../core/types/qualifier.ts";
import {
  CONST,
  Flag,
  GLOBAL,
  Precision,
  qualifier,
  Storage,
  withFlags,
  withLayout,
  withStorage,
} from "../../../core/types/qualifier.ts";
import { contains, isUnsizedArray } from "../../../core/types/queries.ts";
import { BOOL, TypeKind, VOID } from "../../../core/types/type.ts";
import { store } from "../lower/build.ts";
import { gather, isFlattened } from "../lower/copies.ts";
import { tolerate } from "../record/uncompiled.ts";
import type { AttributeSyntax, DeclaratorSyntax, ExpressionSyntax, TypeSyntax, VariablesSyntax } from "../syntax.ts";
import { assign } from "./assignments.ts";
import { holdsResource } from "./buffers.ts";
import type { Context } from "./context.ts";
import { convertTo, isSameObject, reportMismatch, requireType } from "./conversions.ts";
import type { Declaration, DeclaredType } from "./declared.ts";
import { plainType } from "./declared.ts";
import { declarationOf } from "./decorations.ts";
import { checkExpression } from "./expressions.ts";
import { checkInitializer, hasDefaults, zeroValue } from "./initializers.ts";
import { declare } from "./names.ts";
import { requireStage } from "./reach.ts";
import { applyModifiers, namesType, resolveType, typeSymbol } from "./types.ts";
import { declareUniform } from "./uniforms.ts";

/** The words that leave a variable's type to its value. */
const INFERRED = ["let", "var", "auto"];

/** What describes a Direct3D 12 ray tracing pipeline, and means nothing in SPIR-V. */
const SUBOBJECTS =
  /^((Global|Local)RootSignature|(Triangle|ProceduralPrimitive)HitGroup|Raytracing(Shader|Pipeline)Config1?|SubobjectToExportsAssociation|StateObjectConfig)$/;

/** Gives the assignments that initialize locals. Those of globals and `static` locals go into the module. */
export function declareVariables(context: Context, syntax: VariablesSyntax): SequenceNode | undefined {
  if (syntax.attributes[0]?.name === "static_assert") checkAssertion(context, syntax.attributes[0]);
  if (SUBOBJECTS.test(syntax.type.name) && !namesType(context, syntax.type.name)) return undefined;
  const isInferred = INFERRED.includes(syntax.type.name) && !namesType(context, syntax.type.name);
  // `struct S;` only says that a definition will come.
  if (syntax.declarators.length === 0 && syntax.type.definition === undefined) return undefined;
  const declared = isInferred
    ? applyModifiers(context, plainType(VOID), syntax.type)
    : resolveType(context, syntax.type);
  if (syntax.type.definition && declared.type.kind === TypeKind.Struct) {
    context.recorder?.attributes.noteStruct(declared.type, syntax.attributes);
  }
  let sequence: SequenceNode | undefined;
  for (const declarator of syntax.declarators) {
    const { name, position, initializer } = declarator;
    if (isInferred && initializer === undefined)
      context.diagnostics.fatal(position, "bad-type", `'${name}' needs a type or a value`);
    const value = isInferred && initializer ? wholeValue(context, checkExpression(context, initializer)) : undefined;
    const declaration = declarationOf(
      context,
      value ? inferred(declared, syntax.type.name, value) : declared,
      syntax.attributes,
      declarator,
    );
    if (syntax.kind === "typedef") {
      declareAlias(context, syntax.type, declaration);
      continue;
    }
    const assignment = name.includes("::")
      ? defineStaticMember(context, declarator)
      : declareVariable(context, declaration, declarator, value);
    if (assignment === undefined) continue;
    sequence ??= sequenceNode(declarator.position, []);
    sequence.position = declarator.position;
    sequence.statements.push(assignment);
  }
  if (context.function !== undefined && !declared.words.includes("static")) return sequence;
  if (sequence === undefined) return undefined;
  if (readsLocals(context, sequence)) return runOnce(context, sequence);
  context.module.items.push(sequence);
  return undefined;
}

function readsLocals({ function: current, module }: Context, sequence: SequenceNode): boolean {
  if (current === undefined || module.quirks.keepsIllegalForms) return false;
  const locals = [...current.parameters, ...current.locals.map((each) => each.variable)];
  let isFound = false;
  walk(sequence, (node) => {
    isFound ||=
      node.kind === NodeKind.Variable && node.qualifier.storage !== Storage.Global && locals.includes(node.variable);
  });
  return isFound;
}

/** What reads a local cannot run before the entry point. As in DXC, it runs when it is first reached. */
function runOnce({ module }: Context, sequence: SequenceNode): SequenceNode {
  const { position, statements } = sequence;
  const isDue = variable("@isDue", BOOL, GLOBAL, Precision.None, position);
  const set = (value: number): Expression =>
    store(position, variableNode(position, isDue), constantNode(position, BOOL, [value]));
  module.items.push(sequenceNode(position, [set(1)]));
  statements.push(set(0));
  return sequenceNode(position, [ifNode(position, variableNode(position, isDue), sequence, undefined)]);
}

function checkAssertion(context: Context, { position, args: [condition, message] }: AttributeSyntax): void {
  const value = condition && requireType(context, checkExpression(context, condition), BOOL);
  if (value?.kind !== NodeKind.Constant)
    context.diagnostics.error(position, "not-constant", "an assertion must be constant");
  else if (!value.value[0]) {
    context.diagnostics.error(
      position,
      "error-directive",
      `the assertion fails${message?.kind === "string" ? `: ${message.text}` : ""}`,
    );
  }
}

function wholeValue(context: Context, value: Expression): Expression {
  const type = context.buffers.origins.get(value.type) ?? value.type;
  return type !== value.type || isFlattened(context, value) ? gather(context, value, type) : value;
}

function inferred(declared: DeclaredType, word: string, { type, qualifier }: Expression): DeclaredType {
  const words = word === "let" ? [...declared.words, "const"] : declared.words;
  return { ...declared, type, words, qualifier: withLayout(declared.qualifier, { format: qualifier.layout.format }) };
}

/** An alias may be declared again for the same type, as shared headers do. */
function declareAlias(context: Context, written: TypeSyntax, declaration: Declaration): void {
  const earlier = context.scope.symbols.get(declaration.name);
  if (earlier?.kind === "type" && isSameObject(earlier.declared.type, declaration.type)) return;
  const symbol = typeSymbol(context, declaration);
  // That of an enumeration has its values.
  const scope = declaration.type.kind === TypeKind.Scalar ? context.scope.findScope(written.name) : undefined;
  declare(context, declaration, scope ? { kind: "type", declared: declaration, scope } : symbol);
}

/** `float S::x = 1` gives a value to what the struct declared. */
function defineStaticMember(
  context: Context,
  { name, position, initializer }: DeclaratorSyntax,
): Expression | undefined {
  const symbol = context.scope.find(name);
  if (symbol?.kind !== "variable")
    return context.diagnostics.fatal(position, "undeclared", `'${name}' is not a static member`);
  const target = symbol.variable;
  const given = initializer && checkInitializer(context, position, target.type, initializer);
  const value = given && (convertTo(context, given, target) ?? given);
  if (value === undefined) return undefined;
  if (
    target.qualifier.storage === Storage.Const &&
    value.kind === NodeKind.Constant &&
    isSameObject(value.type, target.type)
  ) {
    target.value = value.value;
    return undefined;
  }
  target.qualifier = GLOBAL;
  return assign(context, position, Operator.Assign, variableNode(position, target), value);
}

function storageOf(
  context: Context,
  { words, type, qualifier: written }: Declaration,
  hasInitializer: boolean,
): Storage {
  const isGlobal = context.function === undefined;
  if (words.includes("groupshared")) return Storage.Shared;
  if (written.layout.constantId !== UNSET) return Storage.Const;
  // Direct3D takes any `const` global for a uniform. glslang takes one with an initializer for a constant.
  const isConstUniform = isGlobal && !words.includes("static") && (!hasInitializer || words.includes("uniform"));
  if (words.includes("const") && !isConstUniform && !holdsResource(context, type)) return Storage.Const;
  if (words.includes("static")) return Storage.Global;
  return isGlobal ? Storage.Uniform : Storage.Temporary;
}

function declareVariable(
  context: Context,
  declaration: Declaration,
  declarator: DeclaratorSyntax,
  known: Expression | undefined,
): Expression | undefined {
  const { initializer, stateBlock } = declarator;
  const { diagnostics, scope, module } = context;
  const { name, position, type, words, precision } = declaration;
  if (words.some((word) => word === "in" || word === "out" || word === "inout")) {
    diagnostics.error(position, "bad-qualifier", `'${name}' is not a parameter, and cannot be 'in' or 'out'`);
  }
  if (type.basic === Basic.Void) diagnostics.fatal(position, "bad-type", `'${name}' cannot be 'void'`);
  if (stateBlock !== undefined)
    diagnostics.warn(stateBlock, "ignored", "the state of a sampler is ignored", {
      facts: ["immediate sampler state"],
    });
  if (type.basic === Basic.String) return declareString(context, declaration, initializer);

  const storage = storageOf(context, declaration, initializer !== undefined);
  if (storage === Storage.Shared && holdsResource(context, declaration.type)) {
    context.diagnostics.error(position, "opaque-use", "a 'groupshared' variable cannot hold a resource");
  }
  if (storage === Storage.Shared && initializer !== undefined) requireStage(context, position, name, Stages.Workgroup);
  if (storage === Storage.Uniform) {
    const length =
      initializer && isUnsizedArray(type) ? checkInitializer(context, position, type, initializer)?.type : undefined;
    const uniform = { ...declaration, name: scope.prefix + name, type: length ?? type };
    context.recorder?.noteGlobal(declarator, { ...uniform, name });
    const symbol = tolerate(context, () => declareUniform(context, uniform));
    declare(
      context,
      declaration,
      symbol ?? { kind: "variable", variable: variable(name, type, GLOBAL, precision, position) },
    );
    return undefined;
  }
  if (type.basic === Basic.Block && module.quirks.keepsIllegalForms) {
    diagnostics.error(position, "unsupported", "a buffer can be a variable only in code that is legalized");
  }
  const flags = declaration.qualifier.flags & Flag.Precise;
  if (flags !== Flag.None) module.hasPrecise = true;
  const declared = variable(
    scope.prefix + name,
    type,
    withFormatOf(qualifier(storage, flags), declaration),
    precision,
    position,
  );
  if (context.buffers.hasCounter(type)) context.buffers.addHeldCounter(declared);
  let value = known ?? (initializer && checkInitializer(context, position, type, initializer));
  if (initializer === undefined && context.options.isSlang && hasDefaults(context, type))
    value = zeroValue(context, position, type);
  if (storage === Storage.Const && initializer === undefined && scope.prefix !== "" && words.includes("static")) {
    // Its value may follow the struct.
    value = zeroValue(context, position, type);
  } else if (storage === Storage.Const && initializer === undefined) {
    diagnostics.warn(position, "bad-initializer", `the constant '${name}' has no initializer, and is zero`, {
      facts: [name],
    });
    value = zeroValue(context, position, type);
  }
  // A `static` starts at zero. glslang leaves it undefined.
  const startsAtZero = storage === Storage.Global && value === undefined && !module.quirks.keepsIllegalForms;
  if (startsAtZero && !contains(type, (part) => part.kind > TypeKind.Struct || part.basic === Basic.Block)) {
    declared.qualifier = withFlags(declared.qualifier, flags | Flag.NullInitialized);
  }
  declare(context, declaration, { kind: "variable", variable: declared });
  if (context.function === undefined) module.globals.push(declared);
  // Methods, bitfields and payloads read a struct in order to fill it, so no read of one is certain to be a mistake.
  const isInitialized = value !== undefined || storage !== Storage.Temporary || type.basic === Basic.Struct;
  context.function?.locals.push({ variable: declared, isInitialized });
  if (declaration.qualifier.layout.constantId !== UNSET)
    context.recorder?.noteGlobal(declarator, declaration, declared);
  if (value !== undefined && isUnsizedArray(type)) declared.type = value.type;
  if (isUnsizedArray(declared.type)) diagnostics.error(position, "bad-array", `'${name}' must be given a length`);
  if (value === undefined || (type.basic === Basic.Block && module.quirks.keepsIllegalForms))
    return mention(context, declared);
  if (storage === Storage.Const && takesConstant(context, declared, declaration, value))
    return mention(context, declared);
  return assign(context, position, Operator.Assign, variableNode(position, declared), value);
}

/** For a debugger, of a local that takes no code. The type of a texture is not settled until it is used. */
function mention(context: Context, declared: Variable): Expression | undefined {
  const { type, qualifier, position } = declared;
  const isLocal = context.function !== undefined && qualifier.storage !== Storage.Global;
  const isWanted = context.options.keepsDeclarations && isLocal && !holdsResource(context, type);
  return isWanted ? variableNode(position, declared) : undefined;
}

/** The format is part of an image's type in SPIR-V. */
function withFormatOf(base: Qualifier, { qualifier: { layout } }: Declaration): Qualifier {
  return layout.format === undefined ? base : withLayout(base, { format: layout.format });
}

/** Gives a constant its value. If the value is not constant, the variable becomes one that is assigned. */
function takesConstant(
  context: Context,
  target: Variable,
  { qualifier: written, words }: Declaration,
  given: Expression,
): boolean {
  const value = convertTo(context, given, target);
  const { constantId } = written.layout;
  if (value === undefined) reportMismatch(context, target.position, target, given);
  if (value?.kind === NodeKind.Constant) {
    target.value = value.value;
    if (constantId !== UNSET) target.qualifier = withLayout(withFlags(CONST, Flag.SpecConstant), { constantId });
  } else if (value !== undefined && isConstant(value)) {
    target.specialization = value;
    target.qualifier = withFlags(CONST, Flag.SpecConstant);
  } else {
    const isGlobal = context.function === undefined || words.includes("static");
    target.qualifier = withStorage(target.qualifier, isGlobal ? Storage.Global : Storage.ReadOnly);
    return value === undefined;
  }
  return true;
}

/** A string has no storage. It can only be the format of `printf`. */
function declareString(
  context: Context,
  declaration: Declaration,
  initializer: ExpressionSyntax | undefined,
): undefined {
  const { name, type, precision, position } = declaration;
  const declared = variable(name, type, CONST, precision, position);
  declared.value = stringConstant(initializer?.kind === "string" ? initializer.text : "");
  declare(context, declaration, { kind: "variable", variable: declared });
  if (declaration.words.includes("const") && context.function === undefined) context.module.globals.push(declared);
  return undefined;
}
