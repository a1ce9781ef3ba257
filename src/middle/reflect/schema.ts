// The types of the JSON that reflection gives. They are public: docs/reflection.md is their manual.

import type { Access, BareShape, BaseShape } from "../../core/tree/interface.ts";
import type { BindingKind } from "../layout/model.ts";

export type { BindingKind };

export type Quantity = number | "unbounded";

export interface ByteBinding {
  readonly kind: "uniform";
  readonly offset: number;
  readonly size: Quantity;
  readonly elementStride: number;
}

export interface SlotBinding {
  readonly kind: Exclude<BindingKind, "uniform">;
  /** The register space or descriptor set; 0 if left out. */
  readonly space?: number;
  readonly index: number;
  /** 1 if left out. */
  readonly count?: Quantity;
  /** Only among the `bindings` of an entry point. */
  readonly used?: 0 | 1;
}

export type ReflectedBinding = ByteBinding | SlotBinding;

/** One kind of slot gives `binding`, and several give `bindings`. Each counts from the variable around it. */
export interface Placement {
  readonly stage?: SlangStage;
  readonly binding?: ReflectedBinding;
  readonly bindings?: readonly ReflectedBinding[];
  readonly semanticName?: string;
  readonly semanticIndex?: number;
  readonly format?: string;
  readonly component?: number;
}

export interface ReflectedAttribute {
  readonly name: string;
  readonly arguments: readonly (number | string)[];
}

export interface ReflectedVariable extends Placement {
  readonly name?: string;
  readonly shared?: true;
  readonly userAttribs?: readonly ReflectedAttribute[];
  /** Of a specialization constant. */
  readonly defaultValue?: number | boolean;
  /** Of a uniform. The shader does not use it: it is for the host to put in the buffer. */
  readonly initializer?: ReflectedValue;
  /** Of a field that is one word of bitfields. */
  readonly bitfields?: readonly ReflectedBitfield[];
  readonly type: ReflectedType;
}

/** A vector or a matrix is one list of its components, by rows. A number that JSON cannot hold exactly is a string. */
export type ReflectedValue =
  number | boolean | string | readonly ReflectedValue[] | { readonly [field: string]: ReflectedValue };

export interface ReflectedBitfield {
  readonly name: string;
  readonly scalarType: string;
  /** From the lowest bit of the word. */
  readonly bitOffset: number;
  readonly bitWidth: number;
}

export interface ReflectedSize {
  readonly kind: BindingKind;
  readonly value: Quantity;
  readonly alignment?: number;
}

interface Sized {
  readonly sizes?: readonly ReflectedSize[];
}

export interface ReflectedScalar extends Sized {
  readonly kind: "scalar";
  readonly scalarType: string;
}

export interface ReflectedVector extends Sized {
  readonly kind: "vector";
  readonly elementCount: number;
  readonly elementType: ReflectedScalar;
}

export interface ReflectedMatrix extends Sized {
  readonly kind: "matrix";
  readonly rowCount: number;
  readonly columnCount: number;
  readonly elementType: ReflectedScalar;
  readonly matrixStride?: number;
  readonly rowMajor?: boolean;
}

export interface ReflectedArray extends Sized {
  readonly kind: "array";
  /** 0 if it has no length. */
  readonly elementCount: number;
  readonly elementType: ReflectedType;
  readonly uniformStride?: number;
}

export interface ReflectedStruct extends Sized {
  readonly kind: "struct";
  readonly name?: string;
  readonly fields: readonly ReflectedVariable[];
  readonly userAttribs?: readonly ReflectedAttribute[];
}

export interface ReflectedResource extends Sized {
  readonly kind: "resource";
  readonly baseShape: BaseShape;
  readonly array?: true;
  readonly multisample?: true;
  readonly feedback?: true;
  readonly combined?: true;
  readonly shadow?: true;
  /** Left out for what can only be read. */
  readonly access?: Exclude<Access, "read">;
  readonly resultType?: ReflectedType;
}

export interface ReflectedBuffer extends Sized {
  readonly kind: "constantBuffer" | "parameterBlock" | "textureBuffer" | "outputStream";
  readonly elementType: ReflectedType;
  readonly containerVarLayout: Placement;
  readonly elementVarLayout: ReflectedVariable;
}

export interface ReflectedStorageBuffer extends Sized {
  readonly kind: "shaderStorageBuffer";
  readonly access?: Exclude<Access, "read">;
  readonly elementType: ReflectedType;
}

export interface ReflectedOther extends Sized {
  readonly kind: BareShape["kind"];
  readonly name?: string;
  readonly valueType?: string;
  readonly shadow?: true;
}

export type ReflectedType =
  | ReflectedScalar
  | ReflectedVector
  | ReflectedMatrix
  | ReflectedArray
  | ReflectedStruct
  | ReflectedResource
  | ReflectedBuffer
  | ReflectedStorageBuffer
  | ReflectedOther;

export interface ReflectedScope {
  /** "constantBuffer" if it has loose uniforms, which `binding` then places. */
  readonly kind: "constantBuffer" | "none";
  readonly binding?: ReflectedBinding;
  readonly parameters: readonly ReflectedVariable[];
}

export type SlangStage =
  | "vertex"
  | "hull"
  | "domain"
  | "geometry"
  | "fragment"
  | "compute"
  | "mesh"
  | "amplification"
  | "raygeneration"
  | "intersection"
  | "anyhit"
  | "closesthit"
  | "miss"
  | "callable";

export interface ReflectedEntryPoint {
  readonly name: string;
  readonly stage?: SlangStage;
  readonly scope: ReflectedScope;
  readonly parameters?: readonly ReflectedVariable[];
  readonly usesAnySampleRateInput?: true;
  readonly result?: ReflectedVariable;
  readonly threadGroupSize?: readonly number[];
  readonly threadGroupSizeIds?: readonly (number | null)[];
  /** Every global, and whether this entry point uses it. Only on request. */
  readonly bindings?: readonly (Placement & { readonly name: string })[];
  readonly userAttribs?: readonly ReflectedAttribute[];
}

export interface Reflection {
  readonly version: "1.1";
  readonly parameters: readonly ReflectedVariable[];
  readonly globalScope: ReflectedScope;
  readonly entryPoints?: readonly ReflectedEntryPoint[];
  readonly typeParams?: readonly { readonly name: string; readonly constraints: readonly ReflectedType[] }[];
  readonly hashedStrings?: Readonly<Record<string, number>>;
  readonly bindlessSpaceIndex?: number;
}

/** Slang's form of 2022. */
export type Reflection2022 = Readonly<Record<string, unknown>>;
