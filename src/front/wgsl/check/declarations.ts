// Checks the declarations of values, variables and structs, and assertions.

import { Limit } from "../../../core/source/limits.ts";
import { roundUp } from "../../../core/types/packing.ts";
import { Meaning } from "../builtins/predeclared.ts";
import { Access, AddressSpace, addressSpaceNames, defaultAccess } from "../model/enumerants.ts";
import { rootOf } from "../model/memory.ts";
import {
  type Assertion,
  type Attribute,
  DeclarationKind,
  type MemberDeclaration,
  Phase,
  type StructDeclaration,
  type ValueDeclaration,
} from "../model/syntax.ts";
import {
  BOOL,
  has,
  INVALID,
  isHandle,
  Kind,
  type Member,
  structType,
  Trait,
  type Type,
  typeName,
} from "../model/types.ts";
import { checkIo, find, integerArgument, Site, validAttributes } from "./attributes.ts";
import type { Checker } from "./checker.ts";
import { concretize, convert } from "./constants.ts";
import { checkValue } from "./expressions.ts";
import { isElementType, resolveAccess, resolveEnumerant, resolveType, storeFault, withinLimits } from "./types.ts";

export function checkValueDeclaration(c: Checker, declaration: ValueDeclaration): void {
  if (declaration.isDamaged) return;
  const { kind, initializer, position } = declaration;
  const site =
    kind === DeclarationKind.Var ? Site.Variable : kind === DeclarationKind.Override ? Site.Override : Site.Other;
  const attributes = validAttributes(c, declaration.attributes, site);
  let type = effectiveType(c, declaration);
  if (type === INVALID) return;
  const isInitialized = initializer !== undefined && initializer.type !== INVALID;
  if (kind === DeclarationKind.Var) {
    type = checkVariable(c, declaration, attributes, type);
  } else if (kind === DeclarationKind.Override) {
    if (type.kind !== Kind.Scalar)
      type = c.error(position, "bad-type", `an 'override' must be a scalar, and not '${typeName(type)}'`);
    checkOverrideId(c, declaration, find(attributes, "id"));
  } else if (!isInitialized) {
    // Without its value or its root, a use of it could not be checked.
    if (kind === DeclarationKind.Const || type.kind >= Kind.Pointer) type = INVALID;
  } else if (kind === DeclarationKind.Let) {
    if (type.kind >= Kind.Pointer) declaration.root = rootOf(initializer);
  } else if (initializer.phase === Phase.Const) {
    declaration.value = initializer.value;
  } else {
    const hint = declaration.isGlobal ? undefined : "declare it with 'let'";
    type = c.errorIn(initializer, "not-constant", "the value of a 'const' must be a const-expression", hint);
  }
  if (isInitialized && declaration.isGlobal && type !== INVALID && initializer.phase === Phase.Runtime) {
    c.errorIn(initializer, "not-constant", "outside a function, a value must be made of constants and overrides");
  }
  declaration.type = type;
}

/** The type that is declared or else inferred. An initializer that does not convert to it becomes invalid. */
function effectiveType(c: Checker, { kind, name, position, declaredType, initializer }: ValueDeclaration): Type {
  const declared = declaredType && resolveType(c, declaredType);
  if (initializer === undefined) {
    return declared ?? c.error(position, "bad-type", `'${name.text}' needs a type or an initializer`);
  }
  const type = checkValue(c, initializer);
  if (declared === undefined) return kind === DeclarationKind.Const ? type : concretize(c, initializer);
  if (type !== declared && !convert(c, initializer, declared, `the value of '${name.text}'`))
    initializer.type = INVALID;
  return declared;
}

const MOST_OVERRIDE_ID = 65535;

function checkOverrideId(c: Checker, declaration: ValueDeclaration, attribute: Attribute | undefined): void {
  const id = integerArgument(c, attribute);
  if (attribute === undefined || id === undefined) return;
  const other = c.overrideIds.get(id);
  if (id > MOST_OVERRIDE_ID) c.error(attribute.position, "bad-attribute", `an id may be at most ${MOST_OVERRIDE_ID}`);
  else if (other) c.error(attribute.position, "bad-attribute", `'${other.name.text}' already has the id ${id}`);
  c.overrideIds.set(id, declaration);
  declaration.id = id;
}

function checkVariable(c: Checker, variable: ValueDeclaration, attributes: readonly Attribute[], type: Type): Type {
  const { template, position, initializer, name } = variable;
  const space = addressSpaceOf(c, variable, type);
  if (space === undefined) return INVALID;
  const access = template.length > 1 ? resolveAccess(c, space, template[1]) : defaultAccess(space);
  if (access === Access.None) return INVALID;
  variable.space = space;
  variable.access = access;
  if (space !== AddressSpace.Handle) {
    const fault = storeFault(type, space, access);
    if (fault !== undefined) return c.error(position, "bad-type", fault);
  }
  if (initializer !== undefined && space > AddressSpace.Private) {
    c.errorIn(initializer, "bad-initializer", `a variable in '${addressSpaceNames[space]}' cannot have an initializer`);
  }
  if (!variable.isGlobal) return type;
  const [group, binding] = [find(attributes, "group"), find(attributes, "binding")];
  const isResource = space === AddressSpace.Uniform || space === AddressSpace.Storage || space === AddressSpace.Handle;
  const either = group ?? binding;
  if (!isResource && either !== undefined) {
    c.error(either.position, "bad-attribute", `'@${either.text}' is only for buffers, textures and samplers`);
  } else if (isResource && !(group && binding) && attributes.length === variable.attributes.length) {
    c.error(position, "missing-layout", `'${name.text}' needs '@group' and '@binding'`);
  }
  variable.group = integerArgument(c, group);
  variable.binding = integerArgument(c, binding);
  return type;
}

function addressSpaceOf(c: Checker, variable: ValueDeclaration, type: Type): AddressSpace | undefined {
  const { template, isGlobal, position } = variable;
  if (template.length === 0) {
    if (!isGlobal || isHandle(type)) return isGlobal ? AddressSpace.Handle : AddressSpace.Function;
    const hint = "write 'var<private>', 'var<uniform>', 'var<storage>' or 'var<workgroup>'";
    c.error(position, "bad-qualifier", "a variable outside a function needs an address space", hint);
    return undefined;
  }
  const space = resolveEnumerant(c, template[0], Meaning.AddressSpace);
  if (template.length > 2) {
    c.errorIn(template[2], "bad-qualifier", "'var' takes an address space and an access mode, and no more");
  } else if (space !== undefined && isGlobal === (space === AddressSpace.Function)) {
    const where = isGlobal ? "inside" : "outside";
    c.errorIn(template[0], "bad-qualifier", `a variable in '${addressSpaceNames[space]}' must be ${where} a function`);
  } else {
    return space;
  }
  return undefined;
}

export function checkAssertion(c: Checker, { condition, isDamaged }: Assertion): void {
  if (isDamaged || condition === undefined) return;
  checkValue(c, condition);
  if (!convert(c, condition, BOOL, "an assertion")) return;
  if (condition.phase !== Phase.Const) c.errorIn(condition, "not-constant", "an assertion must be a const-expression");
  else if (condition.value === 0) c.errorIn(condition, "error-directive", "this assertion is false");
}

export function checkStruct(c: Checker, declaration: StructDeclaration): void {
  if (declaration.isDamaged) return;
  const { name, position } = declaration;
  const members: Member[] = [];
  const names = new Set<string>();
  let [end, structAlignment] = [0, 1];
  for (const member of declaration.members) {
    const attributes = validAttributes(c, member.attributes, Site.Member);
    const type = memberType(c, member, member === declaration.members.at(-1));
    if (names.has(member.text)) c.error(member.position, "redefinition", `there is already a member '${member.text}'`);
    else if (type !== INVALID) {
      const alignment = memberAlignment(c, find(attributes, "align"), type);
      const offset = roundUp(end, alignment);
      const io = checkIo(c, attributes, type, member.position);
      members.push({ name: member.text, position: member.position, type, offset, io });
      end = offset + memberSize(c, find(attributes, "size"), type);
      structAlignment = Math.max(structAlignment, alignment);
    }
    names.add(member.text);
  }
  if (members.length > Limit.Members) c.error(position, "limit", `a struct may have at most ${Limit.Members} members`);
  else if (members.length === declaration.members.length) {
    checkLocations(c, members);
    declaration.type = withinLimits(c, declaration, structType(name.text, members, end, structAlignment));
  }
}

function memberType(c: Checker, { declaredType }: MemberDeclaration, isLast: boolean): Type {
  const type = resolveType(c, declaredType);
  const isRuntimeArray = type.kind === Kind.Array && has(type, Trait.RuntimeSized);
  if (isElementType(type) || (isRuntimeArray && isLast)) return type;
  if (isRuntimeArray) return c.errorIn(declaredType, "bad-array", "only the last member can be sized at run time");
  return c.errorIn(declaredType, "bad-type", `'${typeName(type)}' cannot be a member of a struct`);
}

function memberAlignment(c: Checker, attribute: Attribute | undefined, type: Type): number {
  const given = integerArgument(c, attribute, 1);
  if (attribute === undefined || given === undefined) return type.alignment;
  if (Number.isInteger(Math.log2(given)) && given >= type.alignment) return given;
  const message = `the alignment of '${typeName(type)}' must be a power of two, and at least ${type.alignment}`;
  c.errorIn(attribute.args[0], "bad-layout", message);
  return type.alignment;
}

function memberSize(c: Checker, attribute: Attribute | undefined, type: Type): number {
  const given = integerArgument(c, attribute, 1);
  if (attribute === undefined || given === undefined) return type.size;
  if (!has(type, Trait.FixedSize))
    c.error(attribute.position, "bad-layout", "'@size' is not for an array sized at run time");
  else if (given >= type.size) return given;
  else
    c.errorIn(
      attribute.args[0],
      "bad-layout",
      `'${typeName(type)}' takes ${type.size} bytes, so its size cannot be less`,
    );
  return type.size;
}

/** These hold of any struct, whether or not an entry point uses it. */
function checkLocations(c: Checker, members: readonly Member[]): void {
  const located = members.filter(({ io }) => io?.location !== undefined);
  const blended = located.find(({ io }) => io?.blendSource !== undefined);
  if (blended !== undefined) {
    const sources = located.map(({ io }) => (io?.location === 0 ? io.blendSource : undefined));
    if (located.length === 2 && sources.includes(0) && sources.includes(1) && located[0].type === located[1].type)
      return;
    const message = "blending takes just two outputs of one type, both at '@location(0)', with '@blend_src' 0 and 1";
    c.error(blended.position, "bad-interface", message);
    return;
  }
  const taken = new Map<number | undefined, string>();
  for (const { name, position, io } of located) {
    const other = taken.get(io?.location);
    if (other) c.error(position, "location-overlap", `'${name}' and '${other}' both have the location ${io?.location}`);
    taken.set(io?.location, name);
  }
}
