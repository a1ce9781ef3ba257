// Declaring variables and type names.

import { isConstant } from "../../semantics/constness.ts";
import { sequenceNode, variableNode } from "../../tree/build.ts";
import { type Expression, NodeKind, type SequenceNode } from "../../tree/nodes.ts";
import { Operator } from "../../tree/operators.ts";
import { type Variable, variable } from "../../tree/symbols.ts";
import { Basic } from "../../types/basic.ts";
import { stringConstant } from "../../types/constant.ts";
import { UNSET } from "../../types/layout.ts";
import { CONST, Flag, qualifier, Storage, withFlags, withLayout, withStorage } from "../../types/qualifier.ts";
import { containsOpaque, isUnsizedArray } from "../../types/queries.ts";
import type { DeclaratorSyntax, ExpressionSyntax, VariablesSyntax } from "../syntax.ts";
import { assign } from "./assignments.ts";
import type { Context } from "./context.ts";
import { convertTo, reportMismatch } from "./conversions.ts";
import type { Declaration } from "./declared.ts";
import { declarationOf } from "./decorations.ts";
import { checkInitializer, zeroValue } from "./initializers.ts";
import { declare } from "./names.ts";
import { resolveType } from "./types.ts";
import { declareUniform } from "./uniforms.ts";

/** Gives the assignments that initialize locals. Those of globals and `static` locals go into the module. */
export function declareVariables(context: Context, syntax: VariablesSyntax): SequenceNode | undefined {
  const declared = resolveType(context, syntax.type);
  let sequence: SequenceNode | undefined;
  for (const declarator of syntax.declarators) {
    const declaration = declarationOf(context, declared, syntax.attributes, declarator);
    if (syntax.kind === "typedef") {
      declare(context, declarator, { kind: "type", declared: declaration, scope: undefined });
      continue;
    }
    const assignment = declareVariable(context, declaration, declarator);
    if (assignment === undefined) continue;
    sequence ??= sequenceNode(declarator.position, []);
    sequence.position = declarator.position;
    sequence.statements.push(assignment);
  }
  if (context.function !== undefined && !declared.words.includes("static")) return sequence;
  if (sequence !== undefined) context.module.items.push(sequence);
  return undefined;
}

function storageOf(context: Context, { words, type }: Declaration, hasInitializer: boolean): Storage {
  const isGlobal = context.function === undefined;
  if (words.includes("groupshared")) return Storage.Shared;
  // Direct3D takes any `const` global for a uniform. glslang takes one with an initializer for a constant.
  const isConstUniform = isGlobal && !words.includes("static") && (!hasInitializer || words.includes("uniform"));
  if (words.includes("const") && !isConstUniform && !containsOpaque(type)) return Storage.Const;
  if (words.includes("static")) return Storage.Global;
  return isGlobal ? Storage.Uniform : Storage.Temporary;
}

function declareVariable(
  context: Context,
  declaration: Declaration,
  { initializer, stateBlock }: DeclaratorSyntax,
): Expression | undefined {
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
  if (storage === Storage.Uniform) {
    const length =
      initializer && isUnsizedArray(type) ? checkInitializer(context, position, type, initializer)?.type : undefined;
    declare(
      context,
      declaration,
      declareUniform(context, { ...declaration, name: scope.prefix + name, type: length ?? type }),
    );
    return undefined;
  }
  if (type.basic === Basic.Block)
    diagnostics.error(position, "unsupported", "a buffer can only be a global or a parameter");
  const flags = declaration.qualifier.flags & Flag.Precise;
  if (flags !== Flag.None) module.hasPrecise = true;
  const declared = variable(scope.prefix + name, type, qualifier(storage, flags), precision, position);
  let value = initializer && checkInitializer(context, position, type, initializer);
  if (storage === Storage.Const && initializer === undefined) {
    diagnostics.warn(position, "bad-initializer", `the constant '${name}' has no initializer, and is zero`, {
      facts: [name],
    });
    value = zeroValue(context, position, type);
  }
  declare(context, declaration, { kind: "variable", variable: declared });
  if (context.function === undefined) module.globals.push(declared);
  if (value !== undefined && isUnsizedArray(type)) declared.type = value.type;
  if (isUnsizedArray(declared.type)) diagnostics.error(position, "bad-array", `'${name}' must be given a length`);
  if (value === undefined || type.basic === Basic.Block) return undefined;
  if (storage === Storage.Const && takesConstant(context, declared, declaration, value)) return undefined;
  return assign(context, position, Operator.Assign, variableNode(position, declared), value);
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
