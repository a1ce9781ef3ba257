// Turns the names and template lists of the source into types, and says which types each address space can hold.

import { Limit } from "../../../core/source/limits.ts";
import { Meaning, type Predeclared } from "../builtins/predeclared.ts";
import { withScalar } from "../model/conversions.ts";
import { Access, AddressSpace, addressSpaceNames, defaultAccess } from "../model/enumerants.ts";
import { sampledTextureType, storageTextureType } from "../model/handles.ts";
import { DeclarationKind, type Expression, ExpressionKind, type Identifier, Phase } from "../model/syntax.ts";
import {
  arrayType,
  atomicType,
  bufferType,
  F32,
  has,
  I32,
  INVALID,
  isFloat,
  isInteger,
  Kind,
  type OverrideCount,
  pointerType,
  Scalar,
  Trait,
  type Type,
  typeName,
  U32,
} from "../model/types.ts";
import { type Checker, plural } from "./checker.ts";
import { constantInteger } from "./constants.ts";
import { checkValue } from "./expressions.ts";
import { MEANINGS, refuseName, refuseTemplate } from "./names.ts";

export function resolveType(c: Checker, node: Expression): Type {
  if (node.kind !== ExpressionKind.Identifier) return c.errorIn(node, "bad-type", "expected a type, but found a value");
  node.type = namedType(c, node);
  return node.type;
}

function namedType(c: Checker, node: Identifier): Type {
  const { declaration, name, args } = node;
  if (declaration !== undefined) {
    const isType = declaration.kind === DeclarationKind.Alias || declaration.kind === DeclarationKind.Struct;
    return !isType ? refuseName(c, node, "a type") : args.length > 0 ? refuseTemplate(c, node) : declaration.type;
  }
  const predeclared = c.predeclared.get(name.text);
  if (predeclared === undefined || predeclared.meaning >= Meaning.Function) return refuseName(c, node, "a type");
  if (predeclared.meaning !== Meaning.Type) return generateType(c, node, predeclared);
  const type = predeclared.type as Type;
  if (type.scalar === Scalar.F16) c.requireExtension("f16", node.position, `'${name.text}'`);
  return args.length > 0 ? refuseTemplate(c, node) : type;
}

/** The least and the most arguments of each generator, and an example of them. */
const TEMPLATES: Readonly<Partial<Record<Meaning, readonly [number, number, string]>>> = {
  [Meaning.Shape]: [1, 1, "f32"],
  [Meaning.Array]: [1, 2, "f32, 4"],
  [Meaning.Atomic]: [1, 1, "u32"],
  [Meaning.Pointer]: [2, 3, "function, f32"],
  [Meaning.Buffer]: [0, 1, "64"],
  [Meaning.SampledTexture]: [1, 1, "f32"],
  [Meaning.StorageTexture]: [2, 2, "rgba8unorm, write"],
};

function generateType(c: Checker, node: Identifier, { meaning, type: shape }: Predeclared): Type {
  const { args, name } = node;
  const template = TEMPLATES[meaning] as readonly [number, number, string];
  if (args.length < template[0] || args.length > template[1]) {
    const [least, most, example] = template;
    const count = `${least < most ? `${least} or ` : ""}${plural(most, "template argument")}`;
    return c.errorIn(node, "bad-type", `'${name.text}' takes ${count}`, `for example '${name.text}<${example}>'`);
  }
  if (meaning === Meaning.Pointer) return resolvePointer(c, node);
  if (meaning === Meaning.Buffer) return resolveBuffer(c, args[0]);
  if (meaning === Meaning.StorageTexture) {
    const isFormat = resolveEnumerant(c, args[0], Meaning.TexelFormat) !== undefined;
    const access = resolveEnumerant(c, args[1], Meaning.AccessMode);
    return isFormat && access ? storageTextureType(name.text, (args[0] as Identifier).name.text, access) : INVALID;
  }
  const element = resolveType(c, args[0]);
  if (element === INVALID) return INVALID;
  if (meaning === Meaning.Array) return resolveArray(c, node, element);
  let allowed: string;
  if (meaning === Meaning.Atomic) {
    if (element === I32 || element === U32) return atomicType(element);
    allowed = "'i32' or 'u32'";
  } else if (shape === undefined) {
    if (element === F32 || element === I32 || element === U32) return sampledTextureType(name.text, element);
    allowed = "'f32', 'i32' or 'u32'";
  } else {
    const isVector = shape.kind === Kind.Vector;
    if (element.kind === Kind.Scalar && (isVector || isFloat(element.scalar))) return withScalar(shape, element.scalar);
    allowed = isVector ? "a scalar" : "'f32' or 'f16'";
  }
  return c.errorIn(args[0], "bad-type", `'${name.text}' must be of ${allowed}, and not of '${typeName(element)}'`);
}

/** An address space or an access mode, or 0 for a texel format. Undefined after an error. */
export function resolveEnumerant(c: Checker, node: Expression, meaning: Meaning): number | undefined {
  const wanted = MEANINGS[meaning] as string;
  if (node.kind !== ExpressionKind.Identifier) {
    c.errorIn(node, "bad-type", `expected ${wanted}`);
    return undefined;
  }
  const predeclared = node.declaration === undefined ? c.predeclared.get(node.name.text) : undefined;
  if (predeclared?.meaning !== meaning) refuseName(c, node, wanted);
  else if (node.args.length > 0) refuseTemplate(c, node);
  else return predeclared.enumerant;
  return undefined;
}

/** The access mode of a variable or pointer, which only `storage` may spell out. `None` after an error. */
export function resolveAccess(c: Checker, space: AddressSpace, node: Expression | undefined): Access {
  if (node === undefined) return defaultAccess(space);
  const access = resolveEnumerant(c, node, Meaning.AccessMode);
  if (access === undefined) return Access.None;
  if (space !== AddressSpace.Storage) c.errorIn(node, "bad-type", "only 'storage' takes an access mode");
  else if (access === Access.Write) c.errorIn(node, "bad-type", "'storage' is 'read' or 'read_write', and not 'write'");
  else return access;
  return Access.None;
}

function resolvePointer(c: Checker, { args }: Identifier): Type {
  const space = resolveEnumerant(c, args[0], Meaning.AddressSpace);
  const stored = resolveType(c, args[1]);
  const access = space === undefined ? Access.None : resolveAccess(c, space, args.length > 2 ? args[2] : undefined);
  if (space === undefined || stored === INVALID || access === Access.None) return INVALID;
  // A view of a buffer may have the rest of it as an array, in any address space that a buffer can be in.
  const isView =
    has(stored, Trait.RuntimeSized) && (space === AddressSpace.Uniform || space === AddressSpace.Workgroup);
  const fault = storeFault(stored, space, access, isView);
  return fault === undefined ? pointerType(space, stored, access) : c.errorIn(args[1], "bad-type", fault);
}

/** Why memory of an address space cannot have the type, if it cannot. */
export function storeFault(type: Type, space: AddressSpace, access: Access, isView = false): string | undefined {
  const reason =
    storeFaultReason(type, space, access, isView) ?? (space === AddressSpace.Storage ? undefined : countFault(type));
  return reason && `'${typeName(type)}' cannot be in the address space '${addressSpaceNames[space]}': ${reason}`;
}

function storeFaultReason(type: Type, space: AddressSpace, access: Access, isView: boolean): string | undefined {
  if (type.kind >= Kind.Pointer) return "it is not plain data";
  const isWorkgroup = space === AddressSpace.Workgroup;
  if (space > AddressSpace.Workgroup && !has(type, Trait.HostShareable)) return "a 'bool' has no layout for the host";
  if (has(type, Trait.HasAtomic) && !isWorkgroup && (space !== AddressSpace.Storage || access !== Access.ReadWrite)) {
    return "an atomic must be in 'workgroup', or in 'storage' with 'read_write'";
  }
  if (type.overrideCount !== undefined && !isWorkgroup) return "only in 'workgroup' can an override give its size";
  if (has(type, Trait.RuntimeSized) && space !== AddressSpace.Storage && !isView) {
    return "only in 'storage' can its size be left to run time";
  }
  if (type.kind === Kind.Buffer && (space < AddressSpace.Workgroup || space > AddressSpace.Storage)) {
    return "a buffer must be in 'storage', 'uniform' or 'workgroup'";
  }
  return space === AddressSpace.Immediate && has(type, Trait.HasArray) ? "immediate data has no arrays" : undefined;
}

/** Whether it can be an element of an array, or any member of a struct. */
export function isElementType(type: Type): boolean {
  return has(type, Trait.FixedSize) && type.kind !== Kind.Buffer;
}

function resolveArray(c: Checker, node: Identifier, element: Type): Type {
  const { args } = node;
  if (!isElementType(element)) {
    return c.errorIn(args[0], "bad-array", `'${typeName(element)}' cannot be the element of an array`);
  }
  const count = args.length > 1 ? resolveCount(c, args[1], "the count of an array") : 0;
  if (count === undefined) return INVALID;
  return withinLimits(c, node, typeof count === "number" ? arrayType(element, count) : arrayType(element, 0, count));
}

export const MOST_ELEMENTS = 65535;

/** Outside `storage`, WebGPU bounds the count of an array. */
export function countFault(type: Type): string | undefined {
  if (!has(type, Trait.HasArray) || type.size <= MOST_ELEMENTS) return undefined;
  if (type.kind === Kind.Array && type.count > MOST_ELEMENTS) {
    return `only in 'storage' can an array have more than ${MOST_ELEMENTS} elements`;
  }
  if (type.kind === Kind.Array) return countFault(type.element);
  for (const member of type.members) {
    const fault = countFault(member.type);
    if (fault !== undefined) return fault;
  }
  return undefined;
}

export function withinLimits(c: Checker, { position }: { readonly position: number }, type: Type): Type {
  if (type.size >= Limit.TypeBytes) return c.error(position, "limit", "a type must be smaller than 4 GiB");
  if (type.depth <= Limit.StructDepth) return type;
  return c.error(position, "limit", `types may be nested at most ${Limit.StructDepth} deep`);
}

function resolveBuffer(c: Checker, size: Expression | undefined): Type {
  const bytes = size === undefined ? 0 : resolveCount(c, size, "the size of a buffer");
  if (typeof bytes !== "number") return bytes === undefined ? INVALID : bufferType(0, bytes);
  const unit = c.program.extensions.has("f16") ? 2 : 4;
  if (size === undefined || bytes % unit === 0) return bufferType(bytes);
  return c.errorIn(size, "bad-type", `the size of a buffer must be a multiple of ${unit}`);
}

function resolveCount(c: Checker, node: Expression, subject: string): number | OverrideCount | undefined {
  // A type is evaluated wherever it stands.
  const { isSkipped } = c;
  c.isSkipped = false;
  const type = checkValue(c, node);
  const isOverridden = node.phase === Phase.Override && type.kind === Kind.Scalar && isInteger(type.scalar);
  const constant = isOverridden ? undefined : constantInteger(c, node, subject, 1);
  c.isSkipped = isSkipped;
  if (!isOverridden) return constant;
  const named = node.kind === ExpressionKind.Identifier ? node.declaration : undefined;
  const count = (named && c.namedCounts.get(named)) ?? { text: named?.name.text ?? "(an override-expression)" };
  if (named !== undefined) c.namedCounts.set(named, count);
  c.program.overrideCounts.set(count, node);
  return count;
}
