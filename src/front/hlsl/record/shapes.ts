// From checked declarations to the shapes that reflection knows.

import type { Declared, GroupShape, Register, Shape } from "../../../core/tree/interface.ts";
import { numericShape, resourceShape, samplerShape } from "../../../core/tree/interface.ts";
import { Basic } from "../../../core/types/basic.ts";
import type { ImageFormatName } from "../../../core/types/image-format.ts";
import { imageFormats } from "../../../core/types/image-format.ts";
import type { MatrixOrder } from "../../../core/types/layout.ts";
import { NO_LAYOUT, takesDescriptor, UNSET } from "../../../core/types/layout.ts";
import { Flag, hasFlag } from "../../../core/types/qualifier.ts";
import { elementType, isNumeric } from "../../../core/types/queries.ts";
import type { Member, StructType, Type } from "../../../core/types/type.ts";
import { TypeKind } from "../../../core/types/type.ts";
import type { Context } from "../check/context.ts";
import type { Declaration, Role } from "../check/declared.ts";
import { RASTER_ORDERED } from "../check/declared.ts";
import type { Scope } from "../check/scope.ts";
import type { RegisterSyntax } from "../syntax.ts";
import { spellType } from "../type-text.ts";
import type { UserAttributes } from "./attributes.ts";

const GROUPS: Readonly<Partial<Record<Role, GroupShape["kind"]>>> = {
  "constant-buffer": "constantBuffer",
  "parameter-block": "parameterBlock",
  "texture-buffer": "textureBuffer",
  stream: "outputStream",
};

/** What ends the name of the format that Slang infers for a texel. It infers none for `float`. */
const FORMAT_ENDINGS: Readonly<Partial<Record<Basic, string>>> = {
  [Basic.Int8]: "8i",
  [Basic.Uint8]: "8ui",
  [Basic.Int16]: "16i",
  [Basic.Uint16]: "16ui",
  [Basic.Int]: "32i",
  [Basic.Uint]: "32ui",
  [Basic.Int64]: "64i",
  [Basic.Uint64]: "64ui",
  [Basic.Float16]: "16f",
};

const FORMAT_ATTRIBUTE = /^(format|vk::image_format|spv::format_\w+)$/;

/** In the tree's terms, and so HLSL's `column_major`. */
const USUAL_ORDER = "row_major";

export class Shapes {
  private readonly structs = { row_major: new Map<Type, Shape>(), column_major: new Map<Type, Shape>() };

  constructor(
    private readonly context: Context,
    private readonly attributes: UserAttributes,
  ) {}

  /** `scope` is where the arguments of its attributes were written. */
  declared(declaration: Declaration, scope: Scope, inherited: MatrixOrder = USUAL_ORDER): Declared {
    const { name, position, type, qualifier, role, words, semantic, register, attributes = [] } = declaration;
    const { vulkanLayout = qualifier.layout } = declaration;
    const { matrixOrder = inherited, offset } = qualifier.layout;
    const group = (role && GROUPS[role]) ?? (takesDescriptor(vulkanLayout) ? undefined : "constantBuffer");
    const shape = this.arrayed(type, (element) => {
      const content = this.single(element, matrixOrder, words.includes(RASTER_ORDERED));
      return group === undefined ? content : { kind: group, element: content };
    });
    const isFormatGiven = attributes.some((attribute) => FORMAT_ATTRIBUTE.test(attribute.name));
    return {
      name,
      position,
      shape,
      layout: { ...vulkanLayout, format: isFormatGiven ? qualifier.layout.format : inferredFormat(shape) },
      packOffset: offset === vulkanLayout.offset ? undefined : offset,
      register: register && registerOf(register),
      semantic: semantic?.name,
      attributes: this.attributes.among(attributes, scope),
      isShared: words.includes("shared"),
      isPerSample: hasFlag(qualifier, Flag.Sample),
    };
  }

  fields(members: readonly Member[], scope: Scope, order: MatrixOrder = USUAL_ORDER): Declared[] {
    return members.map((member) => {
      const declaration = this.context.members.get(member);
      if (declaration !== undefined) return this.declared(declaration, scope, order);
      return { name: member.name, shape: this.of(member.type, order), layout: NO_LAYOUT };
    });
  }

  of(type: Type, order: MatrixOrder = USUAL_ORDER): Shape {
    return this.arrayed(type, (element) => this.single(element, order, false));
  }

  private arrayed(type: Type, shapeOf: (element: Type) => Shape): Shape {
    if (type.kind !== TypeKind.Array) return shapeOf(type);
    return { kind: "array", count: type.length.count, element: this.arrayed(type.element, shapeOf) };
  }

  private single(type: Type, order: MatrixOrder, isOrdered: boolean): Shape {
    const writing = isOrdered ? "rasterOrdered" : "readWrite";
    if (isNumeric(type)) return numericShape(type, order === "row_major", true);
    if (type.kind === TypeKind.Sampler) return samplerShape(type, writing, type.texel && this.of(type.texel));
    if (type.kind === TypeKind.Reference) return { kind: "pointer", name: spellType(type.referent.members[0].type) };
    if (type.basic === Basic.AccelerationStructure) return resourceShape("accelerationStructure", "read");
    if (type.kind !== TypeKind.Struct) return { kind: "None" };

    const traits = this.context.buffers.traitsOf(type);
    if (traits === undefined) return this.struct(type, order);
    const { buffer, isWritable } = traits;
    const access = buffer === "append" || buffer === "consume" ? buffer : isWritable ? writing : "read";
    if (buffer === "bytes") return resourceShape("byteAddressBuffer", access);
    const [data] = type.members;
    return resourceShape(
      "structuredBuffer",
      access,
      this.of(elementType(data.type), data.qualifier.layout.matrixOrder),
    );
  }

  private struct(type: StructType, order: MatrixOrder): Shape {
    const { structs, interfaces, recorder, scope } = this.context;
    const known = recorder?.uncompiled.get(type) ?? this.structs[order].get(type);
    if (known !== undefined) return known;
    if (interfaces.has(type)) return { kind: "Interface", name: type.name };
    const info = structs.get(type);
    const fields = this.fields(type.members, info?.scope ?? scope, order);
    const name = info?.origin?.template.syntax.name ?? type.name;
    const shape: Shape = { kind: "struct", name, fields, attributes: this.attributes.ofStruct(info) };
    this.structs[order].set(type, shape);
    return shape;
  }
}

export function registerOf({ name, subscript, space }: RegisterSyntax): Register {
  const digits = name.slice(1);
  return {
    letter: name.charAt(0).toLowerCase(),
    index: digits === "" ? UNSET : Number(digits) + subscript,
    space: space === undefined ? UNSET : Number(space.slice("space".length)),
  };
}

function inferredFormat(shape: Shape): ImageFormatName | undefined {
  const texel = shape.kind === "resource" && shape.base.startsWith("texture") ? shape.result : undefined;
  if (texel === undefined || !("basic" in texel)) return undefined;
  const name = `${"rgba".slice(0, texel.columns)}${FORMAT_ENDINGS[texel.basic]}`;
  return Object.hasOwn(imageFormats, name) ? (name as ImageFormatName) : undefined;
}
