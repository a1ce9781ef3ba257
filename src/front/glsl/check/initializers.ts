// Initializing variables.

import { isConstant } from "../../../core/semantics/constness.ts";
import { convertImplicitly } from "../../../core/semantics/conversions.ts";
import { convertScalar } from "../../../core/semantics/fold-scalars.ts";
import { buildAssignment } from "../../../core/semantics/operators.ts";
import { Limit } from "../../../core/source/limits.ts";
import type { Position } from "../../../core/source/sources.ts";
import { constantNode, variableNode } from "../../../core/tree/build.ts";
import { type Expression, NodeKind } from "../../../core/tree/nodes.ts";
import { Operator } from "../../../core/tree/operators.ts";
import type { Variable } from "../../../core/tree/symbols.ts";
import { Basic } from "../../../core/types/basic.ts";
import type { Scalar } from "../../../core/types/constant.ts";
import { UNSET } from "../../../core/types/layout.ts";
import {
  Flag,
  Storage,
  storageNames,
  TEMPORARY,
  withFlags,
  withLayout,
  withStorage,
} from "../../../core/types/qualifier.ts";
import {
  componentCount,
  contains,
  containsArray,
  containsBasic,
  containsOpaque,
  containsSpecializedLength,
  elementCount,
  elementType,
  isNumeric,
  isRayState,
  isUnsizedArray,
  typeName,
} from "../../../core/types/queries.ts";
import { arrayLength, arrayType, type Type, TypeKind, UNSIZED } from "../../../core/types/type.ts";
import * as features from "../language/features.ts";
import { adoptLengths, requireLengths } from "./arrays.ts";
import { tryConstructor } from "./constructors.ts";
import type { Context } from "./context.ts";
import type { Initializer } from "./declared.ts";
import { quotedType, requireReadable } from "./values.ts";
import { isWebGl1Initializer } from "./webgl-restrictions.ts";

/** Gives the assignment to run, unless the value is known without one. */
export function initialize(
  context: Context,
  position: Position,
  target: Variable,
  initializer: Initializer,
): Expression | undefined {
  const { storage } = target.qualifier;
  const isList = Array.isArray(initializer);
  if (isList && initializer.length === 0) return initializeToNull(context, position, target);
  if (isRayState(target.type)) {
    context.diagnostics.error(position, "bad-initializer", `${quotedType(target)} cannot be copied`);
    return undefined;
  }
  if (storage === Storage.Uniform) {
    if (!context.dialect.require(position, features.uniformInitializer, "the initializer of a uniform"))
      return undefined;
  } else if (storage > Storage.Const) {
    context.diagnostics.error(
      position,
      "bad-initializer",
      `'${storageNames[storage]}' variables cannot be initialized`,
    );
    return undefined;
  }
  const value = isList ? constructList(context, position, target.type, initializer) : initializer;
  if (value === undefined) return abandon(target);
  requireReadable(context, position, value);
  if (!isNumeric(target.type)) takeLengths(context, position, target, value);

  if (storage === Storage.Uniform || (storage === Storage.Const && (isConstant(value) || context.scopes.isGlobal))) {
    return initializeConstant(context, position, target, value);
  }
  if (storage === Storage.Const) {
    context.dialect.require(position, features.runTimeConstInitializer, "a 'const' whose initializer is not constant");
    target.qualifier = withStorage(target.qualifier, Storage.ReadOnly);
  } else if (storage === Storage.Global && !isConstant(value) && !takesAsGlobalInitializer(context, value)) {
    context.dialect.require(position, features.runTimeGlobalInitializer, "a global whose initializer is not constant");
  }
  if (!isNumeric(value.type) && containsSpecializedLength(value.type)) {
    context.diagnostics.error(
      position,
      "bad-initializer",
      "an array whose length is a specialization constant cannot be copied",
    );
  }
  const assignment = buildAssignment(
    context.conversions,
    position,
    Operator.Assign,
    variableNode(position, target),
    value,
  );
  if (assignment === undefined) reportMismatch(context, position, target, value);
  return assignment;
}

/** `= {}`, by GL_EXT_null_initializer. */
function initializeToNull(context: Context, position: Position, target: Variable): Expression | undefined {
  const { type, qualifier } = target;
  const refuse = (fault: string): undefined => {
    context.diagnostics.error(position, "bad-initializer", `'{}' cannot initialize ${fault}`);
    return abandon(target);
  };
  if (qualifier.storage > Storage.Const && qualifier.storage !== Storage.Shared)
    return refuse(`'${storageNames[qualifier.storage]}' variables`);
  if (contains(type, isUnsizedArray)) return refuse("an array without a length");
  if (containsOpaque(type)) return refuse(quotedType(target));
  // An initializer in SPIR-V runs once for each call, where a declaration in a loop runs each time round.
  if (context.loopDepth > 0 || qualifier.storage === Storage.Const) {
    if (containsSpecializedLength(type) || containsBasic(type, Basic.Reference))
      return refuse(`${quotedType(target)} here`);
    return initialize(context, position, target, constantNode(position, type, zerosOf(type)));
  }
  target.qualifier = withFlags(qualifier, qualifier.flags | Flag.NullInitialized);
  return undefined;
}

function takesAsGlobalInitializer({ dialect }: Context, value: Expression): boolean {
  return dialect.isWebGl && (dialect.makesSpirv || (dialect.version === 100 && isWebGl1Initializer(value)));
}

/** WebGL starts a variable that has no initializer at zero, and its shaders count on that. */
export function initializeAsWebGl(context: Context, position: Position, target: Variable): Expression | undefined {
  const { type, qualifier } = target;
  if (context.dialect.isForWebGl || qualifier.storage > Storage.Global) return undefined;
  if (contains(type, isUnsizedArray) || containsOpaque(type) || containsSpecializedLength(type)) return undefined;
  if (context.loopDepth === 0) return initializeToNull(context, position, target);
  const zero = zeroValue(context, target);
  return buildAssignment(context.conversions, position, Operator.Assign, variableNode(position, target), zero);
}

export function zeroValue({ diagnostics }: Context, { name, type, position }: Variable): Expression {
  if (componentCount(type) > Limit.FilledComponents) {
    diagnostics.fatal(position, "limit", `'${name}' has more than ${Limit.FilledComponents} components to fill`);
  }
  return constantNode(position, type, zerosOf(type));
}

function zerosOf(type: Type): Scalar[] {
  if (type.kind === TypeKind.Struct) return type.members.flatMap((member) => zerosOf(member.type));
  if (type.kind === TypeKind.Array) return new Array<Scalar[]>(type.length.count).fill(zerosOf(type.element)).flat();
  return new Array<Scalar>(componentCount(type)).fill(convertScalar(0, Basic.Int, type.basic));
}

function takeLengths(context: Context, position: Position, target: Variable, value: Expression): void {
  if (containsArray(target.type)) {
    context.dialect.require(position, features.arrayObjects, "the initializer of an array");
  }
  requireLengths(context, position, value.type);
  target.type = adoptLengths(target.type, value.type);
}

function initializeConstant(context: Context, position: Position, target: Variable, given: Expression): undefined {
  const { qualifier } = target;
  // A default stands in the module, so it must be a plain number.
  const mustFold = qualifier.storage === Storage.Uniform;
  if (mustFold ? given.kind !== NodeKind.Constant : !isConstant(given)) {
    const kind = isConstant(given) ? "known before specialization" : "constant";
    context.diagnostics.error(position, "not-constant", `the initializer of '${target.name}' must be ${kind}`);
    return abandon(target);
  }
  const value = convertImplicitly(context.conversions, given, target.type);
  if (value === undefined || !isConstant(value)) {
    reportMismatch(context, position, target, given);
    return abandon(target);
  }
  if (value.kind === NodeKind.Constant) {
    target.value = value.value;
  } else {
    if (qualifier.layout.constantId !== UNSET) {
      const message = `'${target.name}' is computed from other specialization constants, and cannot have a 'constant_id'`;
      context.diagnostics.error(position, "bad-layout", message, { hint: "without one it follows those constants" });
    }
    target.qualifier = withFlags(withLayout(qualifier, { constantId: UNSET }), qualifier.flags | Flag.SpecConstant);
    target.specialization = value;
  }
  return undefined;
}

/** A constant that got no value goes on as an ordinary variable. */
function abandon(target: Variable): undefined {
  if (target.qualifier.storage >= Storage.Const) target.qualifier = TEMPORARY;
  return undefined;
}

function reportMismatch({ diagnostics }: Context, position: Position, target: Variable, value: Expression): void {
  diagnostics.error(
    position,
    "type-mismatch",
    `'${target.name}' is ${quotedType(target)}, and cannot be initialized with ${quotedType(value)}`,
  );
}

/** Braces mean the constructor of the type, with one item for each part: GLSL 4.60, 4.1.11. */
function constructList(
  context: Context,
  position: Position,
  declared: Type,
  list: Initializer[],
): Expression | undefined {
  const refuse = (fault: string): undefined => {
    context.diagnostics.error(position, "bad-initializer", `'${typeName(declared)}' ${fault}`);
    return undefined;
  };
  if (declared.kind === TypeKind.Scalar || declared.kind > TypeKind.Struct)
    return refuse("cannot be initialized with a list");
  const isOpen = declared.kind === TypeKind.Array && declared.length.count === UNSIZED;
  const type = isOpen ? arrayType(elementType(declared), arrayLength(list.length)) : declared;
  const count = type.kind === TypeKind.Struct ? type.members.length : elementCount(type);
  if (list.length !== count) return refuse(`has ${count} parts, but the list has ${list.length}`);

  const parts: Expression[] = [];
  for (const [i, item] of list.entries()) {
    const partType = type.kind === TypeKind.Struct ? type.members[i].type : elementType(type);
    const part = Array.isArray(item) ? constructList(context, position, partType, item) : item;
    if (part === undefined) return undefined;
    if (isNumeric(type) && !context.conversions.passes(part.type, partType)) {
      return refuse(`cannot have ${quotedType(part)} as a part`);
    }
    parts.push(part);
  }
  return tryConstructor(context, position, type, parts);
}
