// What the names mean that no declaration of the shader has taken: types, type generators, enumerants and functions.

import { Access, AddressSpace, accessNames, addressSpaceNames, texelFormats } from "../model/enumerants.ts";
import { COMPARISON_SAMPLER, plainTextureType, SAMPLER, TEXTURE_NAMES, textureForm } from "../model/handles.ts";
import type { BuiltIn } from "../model/signatures.ts";
import { matrixType, Scalar, scalarNames, scalarType, type Type, vectorType } from "../model/types.ts";
import { builtInFunctions } from "./functions.ts";

export enum Meaning {
  Type,
  // The type generators, which take a template list.
  /** A vector or matrix. */
  Shape,
  Array,
  Atomic,
  Pointer,
  Buffer,
  SampledTexture,
  StorageTexture,
  // The rest are no types.
  Function,
  AddressSpace,
  AccessMode,
  TexelFormat,
}

export interface Predeclared {
  readonly meaning: Meaning;
  /** Of a type; for a shape, that shape in `f32`. */
  readonly type: Type | undefined;
  readonly builtIn: BuiltIn | undefined;
  /** Of an address space or an access mode. */
  readonly enumerant: number;
}

let table: Map<string, Predeclared> | undefined;

export function predeclaredNames(): ReadonlyMap<string, Predeclared> {
  table ??= buildTable();
  return table;
}

function buildTable(): Map<string, Predeclared> {
  const names = new Map<string, Predeclared>();
  const add = (name: string, meaning: Meaning, type?: Type, builtIn?: BuiltIn, enumerant = 0): void => {
    names.set(name, { meaning, type, builtIn, enumerant });
  };
  const floats = { f: Scalar.F32, h: Scalar.F16 };
  const addShape = (name: string, scalars: Record<string, Scalar>, of: (scalar: Scalar) => Type): void => {
    add(name, Meaning.Shape, of(Scalar.F32));
    for (const [suffix, scalar] of Object.entries(scalars)) add(name + suffix, Meaning.Type, of(scalar));
  };
  for (const scalar of [Scalar.Bool, Scalar.I32, Scalar.U32, Scalar.F32, Scalar.F16]) {
    add(scalarNames[scalar], Meaning.Type, scalarType(scalar));
  }
  for (const count of [2, 3, 4]) {
    addShape(`vec${count}`, { ...floats, i: Scalar.I32, u: Scalar.U32 }, (scalar) => vectorType(scalar, count));
    for (const rows of [2, 3, 4]) addShape(`mat${count}x${rows}`, floats, (scalar) => matrixType(scalar, count, rows));
  }
  add("array", Meaning.Array);
  add("atomic", Meaning.Atomic);
  add("ptr", Meaning.Pointer);
  add("buffer", Meaning.Buffer);
  for (const type of [SAMPLER, COMPARISON_SAMPLER]) add(type.name, Meaning.Type, type);
  for (const name of TEXTURE_NAMES) {
    const form = textureForm(name);
    if (form === "sampled" || form === "storage")
      add(name, form === "sampled" ? Meaning.SampledTexture : Meaning.StorageTexture);
    else add(name, Meaning.Type, plainTextureType(name));
  }
  for (const [name, builtIn] of builtInFunctions()) add(name, Meaning.Function, undefined, builtIn);
  for (let space = AddressSpace.Function; space < AddressSpace.Handle; space++) {
    add(addressSpaceNames[space], Meaning.AddressSpace, undefined, undefined, space);
  }
  for (const access of [Access.Read, Access.Write, Access.ReadWrite]) {
    add(accessNames[access], Meaning.AccessMode, undefined, undefined, access);
  }
  for (const format of texelFormats()) add(format, Meaning.TexelFormat);
  return names;
}
