// From checked declarations to the shapes that reflection knows.

import { mapped } from "../../../core/lists.ts";
import {
  type Declared,
  type DeclaredBitfield,
  type GroupShape,
  numericShape,
  resourceShape,
  type Shape,
  samplerShape,
  type UserAttribute,
} from "../../../core/tree/interface.ts";
import { Basic } from "../../../core/types/basic.ts";
import { type ImageFormatName, imageFormats } from "../../../core/types/image-format.ts";
import { changeLayout, NO_LAYOUT, takesDescriptor } from "../../../core/types/layout.ts";
import { Dimension, SamplerFlag, SamplerForm, samplerType } from "../../../core/types/sampler.ts";
import { UNSIZED } from "../../../core/types/type.ts";
import { attributeValues } from "../check/annotations.ts";
import { evaluate, integerOf } from "../check/constants.ts";
import type { Checker } from "../check/context.ts";
import { fieldsOf, underlyingOf } from "../check/types.ts";
import { packBitfields } from "../program/bitfields.ts";
import { type Decl, type Field, Home, type VariableDecl } from "../program/declarations.ts";
import type { Program } from "../program/program.ts";
import { spell } from "../program/spelling.ts";
import {
  countOf,
  dataLayoutOf,
  innermostTy,
  isExistential,
  isParameterGroup,
  Kind,
  type ObjectTy,
  OPEN_LENGTH,
  type Term,
  type Ty,
} from "../program/terms.ts";
import { Modifier } from "../syntax/modifiers.ts";
import { hasAttribute, NONE } from "../syntax/nodes.ts";
import type { ObjectRow } from "../syntax/type-names.ts";

const GROUPS: Partial<Record<ObjectRow["family"], GroupShape["kind"]>> = {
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

export class Shapes {
  /** Whether a shape has been asked for that says less than compiling needs. */
  hasAbstract = false;
  /** By whether their matrices are stored by rows, in HLSL's terms. */
  private readonly known = [new Map<Ty, Shape>(), new Map<Ty, Shape>()];

  /** With `program`, a value of an interface has the shape that it is compiled to. */
  constructor(
    private readonly checker: Checker,
    private readonly program: Program | undefined,
  ) {}

  declared(variable: VariableDecl, type = variable.type, isByRows = false): Declared {
    const { name, position, modifiers, annotations } = variable;
    const { layout, register, packOffset, semantic } = annotations;
    const order =
      modifiers & Modifier.MatrixOrder
        ? (modifiers & Modifier.RowMajor) !== 0
        : layout.matrixOrder
          ? layout.matrixOrder === "column_major"
          : isByRows;
    const isPushed = !takesDescriptor(layout) && !isParameterGroup(innermostTy(type));
    const shape: Shape = isPushed ? { kind: "constantBuffer", element: this.of(type, order) } : this.of(type, order);
    const format = annotations.hasFormat ? undefined : inferredFormat(shape);
    return {
      name,
      position,
      shape,
      packOffset,
      register,
      layout: format === undefined ? layout : changeLayout(layout, { format }),
      semantic: semantic?.name,
      attributes: this.userAttributes(variable),
      isShared: (modifiers & Modifier.Shared) !== 0,
      isPerSample: (modifiers & Modifier.Sample) !== 0,
      initializer:
        variable.home === Home.Uniform && variable.initializer
          ? evaluate(this.checker.contextOf(variable), variable.initializer)
          : undefined,
    };
  }

  /** A word of bitfields is one field, under the name of the first. */
  fields(fields: readonly Field[], isByRows: boolean): Declared[] {
    const shaped = ({ name, type, declared }: Field): Declared =>
      declared ? this.declared(declared, type, isByRows) : { name, shape: this.of(type, isByRows), layout: NO_LAYOUT };
    if (!this.checker.hasBitfields) return mapped(fields, shaped);
    const integerOf = (type: Ty): Ty => underlyingOf(this.checker, type);
    const slots = packBitfields(fields, integerOf);
    const words = new Map<number, DeclaredBitfield[]>();
    for (const [i, { name, type }] of fields.entries()) {
      const { index, offset, width } = slots[i];
      if (width > 0 && name !== "")
        words.set(index, [
          ...(words.get(index) ?? NONE),
          { name, basic: integerOf(type).numeric?.basic ?? Basic.Uint, offset, width },
        ]);
    }
    return fields.flatMap((field, i) => {
      if (slots[i].offset > 0) return NONE;
      const own = shaped({ ...field, type: slots[i].member.type });
      return words.has(slots[i].index) ? { ...own, bitfields: words.get(slots[i].index) } : own;
    });
  }

  of(type: Ty, isByRows = false): Shape {
    const known = this.known[isByRows ? 1 : 0];
    let shape = known.get(type);
    if (shape === undefined) {
      shape = this.#make(type, isByRows);
      known.set(type, shape);
    }
    return shape;
  }

  #make(type: Ty, isByRows: boolean): Shape {
    const { numeric } = underlyingOf(this.checker, type);
    if (numeric !== undefined) return numericShape(numeric, !isByRows, true);
    if (type.kind === Kind.Object) return this.#object(type, isByRows);
    if (type.kind === Kind.Array) {
      const count =
        type.args[1] === OPEN_LENGTH ? UNSIZED : (countOf(type.args[1]) ?? this.#defaultLength(type.args[1]));
      return countOf(type.args[1]) === 0
        ? { kind: "struct", name: "", fields: NONE }
        : { kind: "array", count, element: this.of(type.args[0], isByRows) };
    }
    const isAbstract = isExistential(type) ? this.program === undefined : type.kind === Kind.Associated;
    this.hasAbstract ||= isAbstract;
    if (isAbstract)
      return {
        kind: type.kind === Kind.Associated ? "GenericTypeParameter" : "Interface",
        name: type.kind === Kind.Conjunction ? spell(type) : (type.head as Decl).name,
      };
    if ((type.kind < Kind.Struct || type.kind > Kind.Pack) && !isExistential(type)) return { kind: "None" };
    const declared = type.kind === Kind.Struct ? type.head : undefined;
    return {
      kind: "struct",
      name: declared?.origin?.template.name ?? declared?.name ?? spell(type),
      fields: this.fields(this.program?.fieldsOf(type) ?? fieldsOf(this.checker, type), isByRows),
      attributes: declared && this.userAttributes(declared),
    };
  }

  #defaultLength(length: Term): number {
    const initializer = length.kind === Kind.Specialized ? length.head.initializer : undefined;
    return (
      (initializer &&
        length.kind === Kind.Specialized &&
        integerOf(this.checker.contextOf(length.head), initializer)) ||
      1
    );
  }

  #object({ head: row, args }: ObjectTy, isByRows: boolean): Shape {
    const [content] = args;
    const writing = row.isOrdered ? "rasterOrdered" : "readWrite";
    const packing = dataLayoutOf(args[1]);
    const group = GROUPS[row.family];
    if (group !== undefined) return { kind: group, element: this.of(content, isByRows), packing };
    switch (row.family) {
      case "texture": {
        const channel = content.kind === Kind.Struct ? fieldsOf(this.checker, content)[0].type : content;
        return samplerShape(
          samplerType(row.form, channel.numeric?.basic ?? Basic.Float, row.dimension, row.flags),
          writing,
          this.of(content),
        );
      }
      case "sampler":
        if (this.checker.options.isDirectX9 && row.dimension !== Dimension.None)
          return samplerShape(samplerType(SamplerForm.Combined, Basic.Float, row.dimension, row.flags), writing);
        return { kind: "samplerState", isShadow: row.flags === SamplerFlag.Shadow };
      case "buffer": {
        const access =
          row.buffer === "append" || row.buffer === "consume" ? row.buffer : row.isWritable ? writing : "read";
        if (row.buffer === "bytes") return resourceShape("byteAddressBuffer", access);
        return {
          ...resourceShape("structuredBuffer", access, this.of(content, countOf(args[2]) === Modifier.RowMajor)),
          packing,
        };
      }
      case "pointer":
        return { kind: "pointer", name: spell(content) };
      case "scene":
        return resourceShape("accelerationStructure", "read");
      case "feedback": {
        const flags = row.name.endsWith("Array") ? SamplerFlag.Arrayed : SamplerFlag.None;
        return { ...resourceShape("texture2D", "feedback", { kind: "Feedback", name: spell(content) }), flags };
      }
      default:
        return { kind: row.family === "dynamic-resource" ? "DynamicResource" : "None" };
    }
  }

  /** Those that the shader defines for itself: `[Range(0, 1)]`, by a struct `RangeAttribute`. */
  userAttributes(declared: Decl): readonly UserAttribute[] {
    const { checker } = this;
    if (declared.attributes.length === 0) return NONE;
    return declared.attributes.flatMap((attribute) => {
      const name = attribute.spelling.slice(attribute.spelling.lastIndexOf(":") + 1);
      if (
        !checker.structs.some(
          (each) => each.name === `${name}Attribute` && hasAttribute(each.attributes, "__attributeusage"),
        )
      )
        return NONE;
      const values = attributeValues(checker, declared, attribute).map((value, i) => {
        if (typeof value === "string" || typeof value === "number") return value;
        checker.diagnostics.error(
          attribute.args[i].position,
          "bad-attribute",
          `an argument of '${name}' must be a string or a constant number`,
        );
        return 0;
      });
      return { name, arguments: values };
    });
  }
}

function inferredFormat(shape: Shape): ImageFormatName | undefined {
  const texel = shape.kind === "resource" && shape.base.startsWith("texture") ? shape.result : undefined;
  if (texel === undefined || !("basic" in texel)) return undefined;
  const name = `${"rgba".slice(0, texel.columns)}${FORMAT_ENDINGS[texel.basic]}`;
  return Object.hasOwn(imageFormats, name) ? (name as ImageFormatName) : undefined;
}
