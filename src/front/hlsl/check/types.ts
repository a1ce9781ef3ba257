// From the syntax of a type to the type.

import { integerValue } from "../../../core/semantics/constness.ts";
import { convertBasic } from "../../../core/semantics/conversions.ts";
import { Limit } from "../../../core/source/limits.ts";
import { NodeKind } from "../../../core/tree/nodes.ts";
import { Basic } from "../../../core/types/basic.ts";
import { isSpecConstant, Memory, qualifier, withMemory } from "../../../core/types/qualifier.ts";
import { contains, innermost, isNumeric, isUnsizedArray } from "../../../core/types/queries.ts";
import { Dimension, type SamplerFlag, SamplerForm, samplerType } from "../../../core/types/sampler.ts";
import {
  ACCELERATION_STRUCTURE,
  type ArrayLength,
  arrayLength,
  arrayType,
  FLOAT,
  INT,
  matrixType,
  STRING,
  type Type,
  TypeKind,
  UINT,
  UNSIZED,
  VOID,
  vectorType,
  withBasic,
} from "../../../core/types/type.ts";
import { findInLibrary } from "../intrinsics/library.ts";
import { rayQueryType } from "../intrinsics/ray-queries.ts";
import { modifiers } from "../modifiers.ts";
import { refuseToCompile, resolveUncompiled } from "../record/uncompiled.ts";
import type { ExpressionSyntax, TypeSyntax } from "../syntax.ts";
import {
  commonTypeNames,
  isBuiltInTypeName,
  isRasterizerOrdered,
  numericTypeNamed,
  type ObjectRow,
  objectTypeNamed,
} from "../type-names.ts";
import { holdsResource } from "./buffers.ts";
import type { Context } from "./context.ts";
import { quotedType } from "./conversions.ts";
import { type DeclaredType, plainType, RASTER_ORDERED } from "./declared.ts";
import { applyLayout, checkCount } from "./decorations.ts";
import { defineEnum } from "./enums.ts";
import { checkExpression } from "./expressions.ts";
import { pointerTo } from "./pointers.ts";
import { doubt, hintFor, skipIfDoubtful } from "./recovery.ts";
import type { HlslSymbol, Scope } from "./scope.ts";
import { defineStruct, laidOut } from "./structs.ts";
import { asValueSyntax, instantiateType } from "./templates.ts";
import { resolveTexture } from "./texture-types.ts";

const FLOAT4 = vectorType(Basic.Float, 4);

export function resolveType(context: Context, syntax: TypeSyntax): DeclaredType {
  const declared = applyModifiers(context, resolveBareType(context, syntax), syntax);
  if (syntax.definition === undefined && context.interfaces.has(declared.type)) {
    refuseToCompile(context, syntax.position, "a value of an interface type");
  }
  return syntax.dimensions?.length
    ? { ...declared, type: withDimensions(context, declared.type, syntax.dimensions) }
    : declared;
}

/** Without its modifiers. */
export function resolveBareType(context: Context, syntax: TypeSyntax): DeclaredType {
  const { definition } = syntax;
  if (definition === undefined) return resolveName(context, syntax);
  return definition.kind === "enum" ? defineEnum(context, definition) : plainType(defineStruct(context, definition));
}

/** What a name for the type stands for. */
export function typeSymbol(context: Context, declared: DeclaredType): HlslSymbol {
  const { type } = declared;
  return {
    kind: "type",
    declared,
    scope: type.kind === TypeKind.Struct ? context.structs.get(type)?.scope : undefined,
  };
}

/** The scope of a struct that is named with arguments. */
export function scopeOfOwner(context: Context, owner: TypeSyntax): Scope {
  const { type } = resolveType(context, owner);
  const scope = type.kind === TypeKind.Struct ? context.structs.get(type)?.scope : undefined;
  return (
    scope ?? context.diagnostics.fatal(owner.position, "bad-type", `${quotedType({ type })} has no names within it`)
  );
}

export function applyModifiers(context: Context, base: DeclaredType, syntax: TypeSyntax): DeclaredType {
  let { type, primitive } = base;
  let { flags, memory, layout } = base.qualifier;
  for (const { name } of syntax.modifiers) {
    const { flag = 0, memory: access = 0, matrixOrder, inputPrimitive } = modifiers[name];
    flags |= flag;
    memory |= access;
    primitive = inputPrimitive ?? primitive;
    if (matrixOrder !== undefined) layout = { ...layout, matrixOrder };
    if (name === "unsigned" && isNumeric(type)) type = withBasic(type, Basic.Uint);
  }
  if (syntax.pragmaOrder && innermost(type).kind === TypeKind.Matrix && layout.matrixOrder === undefined) {
    layout = { ...layout, matrixOrder: syntax.pragmaOrder };
  }
  const words = [...base.words, ...syntax.modifiers.map(({ name }) => name)];
  const written = qualifier(base.qualifier.storage, flags, memory, undefined, layout);
  return { ...base, type, words, primitive, qualifier: applyLayout(context, written, syntax.layout) };
}

/** Whether a bare name stands for a type. */
export function namesType(context: Context, name: string): boolean {
  return isBuiltInTypeName(name) || (context.scope.findType(name) ?? findInLibrary(context, name))?.kind === "type";
}

function resolveName(context: Context, syntax: TypeSyntax): DeclaredType {
  const { name, position, args, owner } = syntax;
  const { isSlang = false, hasSlangLayout = false, has16BitTypes = false } = context.options;
  const symbol = owner ? scopeOfOwner(context, owner).findWithin(name) : context.scope.findType(name);
  if (symbol !== undefined) context.options.hlslObserver?.used(position, name, symbol);
  const origin =
    symbol?.kind === "type" && symbol.declared.type.kind === TypeKind.Struct
      ? context.structs.get(symbol.declared.type)?.origin
      : undefined;
  // Within an instance, its template's name is the instance itself unless it is given arguments.
  const template = symbol?.kind === "template" ? symbol.template : args && origin?.template;
  if (template !== undefined) return instantiateType(context, template, syntax);
  const numeric = numericTypeNamed(name, has16BitTypes, isSlang || hasSlangLayout);
  const row = objectTypeNamed(name);
  if (symbol === undefined && row !== undefined) {
    const declared = resolveObject(context, row, syntax);
    if (!isRasterizerOrdered(name)) return declared;
    context.stage.isOrdered = true;
    return { ...declared, words: [RASTER_ORDERED], qualifier: withMemory(declared.qualifier, Memory.Coherent) };
  }
  const found = symbol ?? findInLibrary(context, name);
  const known = found?.kind === "type" ? found.declared : numeric && plainType(numeric.type, numeric.precision);
  if (known === undefined) {
    const uncompiled = resolveUncompiled(context, syntax);
    if (uncompiled !== undefined) return uncompiled;
    skipIfDoubtful(context, name);
    doubt(context, [name]);
    return context.diagnostics.fatal(position, "undeclared", `'${name}' is not a type`, {
      hint: hintFor(context, name, commonTypeNames()),
    });
  }
  if (args !== undefined) context.diagnostics.error(position, "bad-type", `'${name}' takes no arguments`);
  return known;
}

function resolveObject(context: Context, row: ObjectRow, syntax: TypeSyntax): DeclaredType {
  const element = (fallback?: Type): DeclaredType => typeArgument(context, syntax, fallback);
  switch (row.kind) {
    case "void":
      return plainType(VOID);
    case "string":
      return plainType(STRING);
    case "vector":
    case "matrix": {
      const { type, precision } = element(FLOAT);
      const [first, second] = [1, 2].map((index) => countArgument(context, syntax, index, 4, 4));
      if (type.kind !== TypeKind.Scalar)
        context.diagnostics.fatal(syntax.position, "bad-type", `a ${row.kind} is made of scalars`);
      return plainType(
        row.kind === "vector" ? vectorType(type.basic, first) : matrixType(type.basic, first, second),
        precision,
      );
    }
    case "sampler":
      return plainType(samplerOf(context, row.dimension, row.flags));
    case "texture":
      return resolveTexture(context, row, syntax, element(FLOAT4));
    case "buffer": {
      const content = row.buffer === "bytes" ? plainType(UINT) : element();
      if (contains(content.type, isUnsizedArray) && !context.module.quirks.keepsIllegalForms) {
        context.diagnostics.error(
          syntax.position,
          "bad-array",
          "an array in the element of a buffer must be given a length",
        );
      }
      return plainType(
        context.buffers.typeOf(row, laidOut(context, content.type), content.qualifier.layout.matrixOrder),
      );
    }
    case "scene":
      return plainType(ACCELERATION_STRUCTURE);
    case "ray-query":
      return plainType(
        rayQueryType(
          syntax.args?.[0] ? checkCount(context, syntax.position, syntax.name, asValueSyntax(syntax.args[0])) : 0,
        ),
      );
    case "pointer": {
      const target = element();
      if (target.type === VOID || holdsResource(context, target.type)) {
        context.diagnostics.fatal(syntax.position, "bad-type", `nothing can point to ${quotedType(target)}`);
      }
      const isAligned = syntax.name !== "Ptr" && syntax.args?.[1] !== undefined;
      return plainType(pointerTo(context, target, isAligned ? countArgument(context, syntax, 1, 1 << 16) : undefined));
    }
    case "mesh-output":
      return {
        ...plainType(arrayType(element().type, arrayLength(countArgument(context, syntax, 1, 1024)))),
        words: ["out", row.word],
      };
    case "stream":
      return { ...element(), role: row.kind, primitive: row.primitive };
    case "input-patch":
    case "output-patch":
      return {
        ...plainType(arrayType(element().type, arrayLength(countArgument(context, syntax, 1, 32)))),
        role: row.kind,
      };
    default:
      return { ...element(), role: row.kind };
  }
}

function samplerOf({ options }: Context, dimension: Dimension, flags: SamplerFlag): Type {
  if (options.isDirectX9 && dimension !== Dimension.None)
    return samplerType(SamplerForm.Combined, Basic.Float, dimension, flags);
  return samplerType(SamplerForm.Sampler, Basic.Void, Dimension.None, flags);
}

function typeArgument(
  context: Context,
  { name, position, args }: TypeSyntax,
  fallback: Type | undefined,
): DeclaredType {
  const argument = args?.[0];
  if (argument?.kind === "type") return resolveType(context, argument);
  if (argument === undefined && fallback !== undefined) return plainType(fallback);
  return context.diagnostics.fatal(position, "bad-type", `'${name}' needs a type in angle brackets`);
}

function countArgument(
  context: Context,
  { name, position, args }: TypeSyntax,
  index: number,
  most: number,
  fallback?: number,
): number {
  const argument = args?.[index];
  const syntax = argument && asValueSyntax(argument);
  const count = syntax === undefined ? fallback : integerValue(checkExpression(context, syntax));
  if (count !== undefined && count >= 1 && count <= most) return count;
  return context.diagnostics.fatal(
    position,
    "bad-type",
    `argument ${index + 1} of '${name}' must be a constant from 1 to ${most}`,
  );
}

export function withDimensions(
  context: Context,
  element: Type,
  dimensions: readonly (ExpressionSyntax | undefined)[],
): Type {
  const excess = dimensions.length > Limit.StructDepth ? dimensions.findLast((size) => size !== undefined) : undefined;
  if (excess)
    context.diagnostics.fatal(excess.position, "limit", `an array has more than ${Limit.StructDepth} dimensions`);
  return dimensions.reduceRight(
    (type: Type, size) => arrayType(type, size ? checkLength(context, size) : arrayLength(UNSIZED)),
    element,
  );
}

function checkLength(context: Context, syntax: ExpressionSyntax): ArrayLength {
  const size = checkExpression(context, syntax);
  if (isSpecConstant(size.qualifier) && (size.type === INT || size.type === UINT)) {
    return arrayLength(size.kind === NodeKind.Variable ? Number(size.variable.value?.[0] ?? 1) : 1, size);
  }
  const count = integerValue(size.type.basic === Basic.Bool ? convertBasic(size, Basic.Int) : size);
  if (count !== undefined && count > 0 && count < 2 ** 31) return arrayLength(count);
  context.diagnostics.error(size.position, "bad-array", "the length of an array must be a positive constant integer");
  return arrayLength(1);
}
