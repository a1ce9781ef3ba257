// Checks identifiers, unary operators and accesses, and applies the load rule.

import { didYouMean } from "../../../core/source/suggest.ts";
import { Access, AddressSpace } from "../model/enumerants.ts";
import { isComponentAccess, isReference, rootOf } from "../model/memory.ts";
import {
  DeclarationKind,
  type Expression,
  ExpressionKind,
  type Identifier,
  type Index,
  isValueDeclaration,
  type MemberAccess,
  Operator,
  operatorText,
  Phase,
  type Unary,
} from "../model/syntax.ts";
import {
  has,
  INVALID,
  isHandle,
  isInteger,
  isScalarOrVector,
  Kind,
  pointerType,
  Scalar,
  Trait,
  type Type,
  typeName,
  VOID,
  vectorType,
} from "../model/types.ts";
import { checkCall } from "./calls.ts";
import type { Checker } from "./checker.ts";
import { concretize, settle } from "./constants.ts";
import { describe, refuseName, refuseTemplate } from "./names.ts";
import { checkChain } from "./operators.ts";

/** The result may be a reference, or the lack of a value that a call gives. */
export function checkExpression(c: Checker, node: Expression): Type {
  switch (node.kind) {
    case ExpressionKind.Literal:
      if (node.type.scalar === Scalar.F16) c.requireExtension("f16", node.position, "the suffix 'h'");
      break;
    case ExpressionKind.Identifier:
      node.type = checkIdentifier(c, node);
      break;
    case ExpressionKind.Call:
      node.type = checkCall(c, node);
      break;
    case ExpressionKind.Unary:
      node.type = checkUnary(c, node);
      break;
    case ExpressionKind.Binary:
      checkChain(c, node);
      break;
    case ExpressionKind.Index:
      node.type = checkIndex(c, node);
      break;
    case ExpressionKind.Member:
      node.type = checkMember(c, node);
      break;
  }
  return node.type;
}

/** Checks an expression whose value is wanted, so that a reference is loaded from. */
export function checkValue(c: Checker, node: Expression): Type {
  const type = checkExpression(c, node);
  if (type === VOID) {
    node.type = c.errorIn(node, "type-mismatch", "this function does not return a value");
  } else if (isReference(node) && type !== INVALID) {
    if (has(type, Trait.Constructible)) noteAccess(c, node, node.space, Access.Read);
    else if (!isHandle(type)) node.type = refuseLoad(c, node);
  }
  return node.type;
}

function refuseLoad(c: Checker, node: Expression): Type {
  const hint = node.type.kind === Kind.Atomic ? "use 'atomicLoad(&...)'" : "take its address with '&', or read a part";
  return c.errorIn(node, "not-readable", `'${typeName(node.type)}' cannot be read as a value`, hint);
}

/** Records, for the analyses of aliases and of uniformity, that the function reads or writes through a view. */
export function noteAccess(c: Checker, view: Expression, space: AddressSpace, access: Access): void {
  const owner = c.function;
  if (owner === undefined || space === AddressSpace.Uniform) return;
  const root = rootOf(view);
  if (root.kind === DeclarationKind.Parameter) root.accessed |= access;
  if (space === AddressSpace.Function) {
    if (access & Access.Write) owner.writes.push(root);
  } else if (root.isGlobal && root.access === Access.ReadWrite) {
    owner.globalAccesses.set(root, (owner.globalAccesses.get(root) ?? Access.None) | access);
  }
}

function checkIdentifier(c: Checker, node: Identifier): Type {
  const { declaration } = node;
  if (declaration === undefined || !isValueDeclaration(declaration)) return refuseName(c, node, "a value");
  if (node.args.length > 0) return refuseTemplate(c, node);
  if (declaration.kind === DeclarationKind.Const) {
    node.phase = Phase.Const;
    node.value = declaration.value;
  } else if (declaration.kind === DeclarationKind.Override) {
    node.phase = Phase.Override;
  } else if (c.function === undefined && declaration.type !== INVALID) {
    return c.errorIn(node, "not-constant", `the variable '${node.name.text}' can be used only in a function`);
  } else {
    node.space = declaration.space;
    node.access = declaration.access;
  }
  return declaration.type;
}

function checkUnary(c: Checker, node: Unary): Type {
  const { operator, left: operand } = node;
  if (operator === Operator.AddressOf) return checkAddressOf(c, node);
  const type = checkValue(c, operand);
  if (type === INVALID) return INVALID;
  if (operator === Operator.Dereference && type.kind === Kind.Pointer) {
    node.space = type.space;
    node.access = type.access;
    return type.element;
  }
  if (isScalarOrVector(type) && takes(operator, type.scalar)) return settle(c, node, type, operand.phase);
  return c.errorIn(node, "bad-operands", `'${operatorText(operator)}' cannot be applied to '${typeName(type)}'`);
}

function takes(operator: Operator, scalar: Scalar): boolean {
  if (operator === Operator.Negate) return scalar !== Scalar.Bool && scalar !== Scalar.U32;
  return operator === Operator.Not ? scalar === Scalar.Bool : operator === Operator.Complement && isInteger(scalar);
}

function checkAddressOf(c: Checker, node: Unary): Type {
  const operand = node.left;
  const type = checkExpression(c, operand);
  if (type === INVALID) return INVALID;
  let subject: string;
  if (!isReference(operand)) subject = describeValue(c, operand);
  else if (operand.space === AddressSpace.Handle) subject = "a texture or sampler";
  else if (isComponentAccess(operand)) subject = "a component of a vector";
  else return pointerType(operand.space, type, operand.access);
  return c.errorIn(node, "bad-operands", `${subject} has no address`);
}

/** Such as "'x', which is a 'let',". */
export function describeValue(c: Checker, node: Expression): string {
  let base = node;
  while (base.kind === ExpressionKind.Member || base.kind === ExpressionKind.Index) base = base.left;
  if (base.kind !== ExpressionKind.Identifier) return "this value";
  return `${base === node ? "" : "a part of "}'${base.name.text}', which is ${describe(c, base)},`;
}

/** The type that a part is taken from. A part of a reference, or of what a pointer leads to, is a reference. */
function checkBase(c: Checker, node: Index | MemberAccess): Type {
  const base = node.left;
  const type = checkExpression(c, base);
  const view = type.kind === Kind.Pointer ? type : base;
  node.space = view.space;
  node.access = view.access;
  return type.kind === Kind.Pointer ? type.element : type;
}

function checkIndex(c: Checker, node: Index): Type {
  const { left: base, right: index } = node;
  let type = checkBase(c, node);
  checkValue(c, index);
  const indexType = concretize(c, index);
  if (type === INVALID || indexType === INVALID) return INVALID;
  if (type.kind < Kind.Vector || type.kind > Kind.Array) {
    return c.errorIn(base, "bad-index", `'${typeName(type)}' cannot be indexed`);
  }
  if (indexType.kind !== Kind.Scalar || !isInteger(indexType.scalar)) {
    return c.errorIn(index, "bad-index", `an index must be 'i32' or 'u32', and not '${typeName(indexType)}'`);
  }
  if (index.phase !== Phase.Const) {
    if (base.phase === Phase.Const) type = concretize(c, base);
    if (type === INVALID) return INVALID;
  } else if (!c.isSkipped) {
    const at = index.value as number;
    if (at < 0 || (type.count > 0 && at >= type.count)) {
      return c.errorIn(index, "bad-index", `the index ${at} is out of range for '${typeName(type)}'`);
    }
  }
  return settle(c, node, type.element, Math.max(base.phase, index.phase));
}

function checkMember(c: Checker, node: MemberAccess): Type {
  const type = checkBase(c, node);
  if (type === INVALID) return INVALID;
  const { text } = node.name;
  if (type.kind === Kind.Vector) return checkSwizzle(c, node, type);
  const { members } = type;
  const index = type.memberIndices?.get(text);
  if (index !== undefined) {
    node.parts = onePart(index);
    return settle(c, node, members[index].type, node.left.phase);
  }
  const names = members.map(({ name }) => name);
  return c.error(
    node.position,
    "no-such-member",
    `'${typeName(type)}' has no member '${text}'`,
    didYouMean(text, names),
  );
}

const ONE_PART = Array.from({ length: 16 }, (_, index) => [index]);

function onePart(index: number): readonly number[] {
  return index < ONE_PART.length ? ONE_PART[index] : [index];
}

function checkSwizzle(c: Checker, node: MemberAccess, vector: Type): Type {
  const { text } = node.name;
  const letters = "xyzw".includes(text[0]) ? "xyzw" : "rgba";
  const parts: number[] = [];
  for (let i = 0; i < text.length; i++) {
    const component = letters.indexOf(text[i]);
    if (component < 0 || i === 4) {
      const hint = "a swizzle is up to four letters of 'xyzw', or of 'rgba'";
      return c.error(node.position, "bad-swizzle", `'${text}' is not a swizzle`, hint);
    }
    if (component >= vector.count) {
      return c.error(node.position, "bad-swizzle", `'${typeName(vector)}' has no component '${text[i]}'`);
    }
    parts.push(component);
  }
  node.parts = parts;
  return settle(c, node, vectorType(vector.scalar, parts.length), node.left.phase);
}
