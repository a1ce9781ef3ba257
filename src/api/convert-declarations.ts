// Copies types, variables and constants into their public form. Each type and variable is copied once.

import { NOWHERE, type Position, type Sources } from "../core/source/sources.ts";
import { isAnonymous, type Variable } from "../core/tree/symbols.ts";
import { Basic, traits } from "../core/types/basic.ts";
import type { Constant, Scalar } from "../core/types/constant.ts";
import { type Layout, UNSET } from "../core/types/layout.ts";
import { Precision, Storage } from "../core/types/qualifier.ts";
import { isNumeric, typeName } from "../core/types/queries.ts";
import { type Member, type Type, TypeKind } from "../core/types/type.ts";
import { type Place, placeOf } from "./diagnostics.ts";
import type * as Tree from "./tree.ts";

export const PRECISIONS: Readonly<Record<Precision, Tree.Precision | null>> = {
  [Precision.None]: null,
  [Precision.Low]: "lowp",
  [Precision.Medium]: "mediump",
  [Precision.High]: "highp",
};

const STORAGES: Readonly<Record<Storage, Tree.Storage>> = {
  [Storage.Temporary]: "local",
  [Storage.Global]: "global",
  [Storage.Const]: "const",
  [Storage.In]: "in",
  [Storage.Out]: "out",
  [Storage.Uniform]: "uniform",
  [Storage.Buffer]: "buffer",
  [Storage.Shared]: "shared",
  [Storage.TaskPayload]: "taskPayload",
  [Storage.RayPayload]: "rayPayload",
  [Storage.IncomingRayPayload]: "rayPayloadIn",
  [Storage.CallableData]: "callableData",
  [Storage.IncomingCallableData]: "callableDataIn",
  [Storage.HitAttribute]: "hitAttribute",
  [Storage.HitObjectAttributeNV]: "hitObjectAttribute",
  [Storage.HitObjectAttributeEXT]: "hitObjectAttribute",
  [Storage.TileImage]: "tileImage",
  [Storage.ParameterIn]: "in",
  [Storage.ParameterOut]: "out",
  [Storage.ParameterInOut]: "inout",
  [Storage.ReadOnly]: "const",
};

const LAYOUT_NUMBERS = ["location", "component", "set", "binding", "offset", "constantId"] as const;

export class Declarations {
  private readonly types = new Map<Type, Tree.Type>();
  private readonly variables = new Map<Variable, Tree.Variable>();
  private readonly constants = new Map<Constant, { type: Type; values: Tree.Constant["values"] }>();

  constructor(private readonly sources: Sources) {}

  place(position: Position): Place | null {
    return position === NOWHERE ? null : placeOf(this.sources.locate(position));
  }

  type(type: Type): Tree.Type {
    const copy = this.types.get(type) ?? this.#newType(type);
    this.types.set(type, copy);
    return copy;
  }

  variable(variable: Variable): Tree.Variable {
    const copy = this.variables.get(variable) ?? {
      id: this.variables.size,
      ...this.#member(variable),
      name: isAnonymous(variable) ? "" : variable.name,
      storage: STORAGES[variable.qualifier.storage],
      isBuiltIn: variable.name.startsWith("gl_") || typeName(variable.type).startsWith("gl_"),
      at: this.place(variable.position),
    };
    this.variables.set(variable, copy);
    return copy;
  }

  /** A constant array may be large, and is copied once for all its uses. */
  values(type: Type, constant: Constant): Tree.Constant["values"] {
    const known = this.constants.get(constant);
    if (known?.type === type) return known.values;
    const values = constantValues(type, constant);
    this.constants.set(constant, { type, values });
    return values;
  }

  #member({ name, type, precision, qualifier }: Member | Variable): Tree.Member {
    return { name, type: this.type(type), precision: PRECISIONS[precision], layout: layoutOf(qualifier.layout) };
  }

  #newType(type: Type): Tree.Type {
    const name = typeName(type);
    const scalar = traits[type.basic].name;
    switch (type.kind) {
      case TypeKind.Scalar:
        return { kind: "scalar", name };
      case TypeKind.Vector:
        return { kind: "vector", name, scalar, size: type.size };
      case TypeKind.Matrix:
        return { kind: "matrix", name, scalar, columns: type.columns, rows: type.size };
      case TypeKind.Array: {
        const { count, specialized } = type.length;
        return { kind: "array", name, element: this.type(type.element), length: (!specialized && count) || null };
      }
      case TypeKind.Struct: {
        const members = type.members.filter(({ isHidden }) => !isHidden).map((member) => this.#member(member));
        return { kind: type.basic === Basic.Block ? "block" : "struct", name, members };
      }
      case TypeKind.Reference:
        return { kind: "reference", name };
      default:
        return { kind: type.basic === Basic.Void ? "void" : "opaque", name };
    }
  }
}

function layoutOf(layout: Layout): Tree.Layout {
  const given = LAYOUT_NUMBERS.filter((field) => layout[field] !== UNSET).map((field) => [field, layout[field]]);
  return Object.fromEntries(layout.isPushConstant ? [...given, ["pushConstant", true]] : given);
}

function constantValues(type: Type, constant: Constant): Tree.Constant["values"] {
  const values: (number | boolean | string)[] = [];
  const append = (part: Type): void => {
    if (part.kind === TypeKind.Struct) {
      for (const member of part.members) if (values.length < constant.length) append(member.type);
    } else if (part.kind === TypeKind.Array) {
      for (let i = 0; i < part.length.count && values.length < constant.length; i++) append(part.element);
    } else {
      const end = Math.min(values.length + (isNumeric(part) ? part.size * (part.columns || 1) : 1), constant.length);
      while (values.length < end) values.push(scalarValue(part.basic, constant[values.length]));
    }
  };
  append(type);
  return values;
}

function scalarValue(basic: Basic, scalar: Scalar): number | boolean | string {
  if (basic === Basic.Bool) return scalar !== 0;
  if (typeof scalar === "number") return Number.isFinite(scalar) ? scalar : String(scalar);
  return basic === Basic.Int64 || basic === Basic.Uint64 ? String(scalar) : "NaN";
}
