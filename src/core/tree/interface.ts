// The interface of a shader as its source declares it. Lowering HLSL splits, flattens and gathers declarations, so its
// front end keeps this record when it is asked to. The words are those of Slang's reflection.

import type { Position } from "../source/sources.ts";
import { Stage } from "../source/stage.ts";
import { Basic, isFloating } from "../types/basic.ts";
import { type Constant, floatValue } from "../types/constant.ts";
import type { Layout } from "../types/layout.ts";
import type { Packing } from "../types/packing.ts";
import { Storage } from "../types/qualifier.ts";
import type { SamplerType } from "../types/sampler.ts";
import { Dimension, isShadow, SamplerFlag, SamplerForm } from "../types/sampler.ts";
import type { NumericType } from "../types/type.ts";
import { TypeKind, vectorType } from "../types/type.ts";
import type { Variable } from "./symbols.ts";

export type BaseShape =
  | "texture1D"
  | "texture2D"
  | "texture3D"
  | "textureCube"
  | "textureBuffer"
  | "structuredBuffer"
  | "byteAddressBuffer"
  | "accelerationStructure"
  | "subpassInput"
  | "unknown";

export type Access = "read" | "readWrite" | "write" | "rasterOrdered" | "append" | "consume" | "feedback";

/** Rows and columns are those of the source language, which in HLSL are not the tree's. */
export interface NumericShape {
  readonly kind: "scalar" | "vector" | "matrix";
  readonly basic: Basic;
  readonly rows: number;
  /** The components of a vector. */
  readonly columns: number;
  readonly isRowMajor: boolean;
}

export interface ArrayShape {
  readonly kind: "array";
  readonly count: number;
  readonly element: Shape;
}

export interface StructShape {
  readonly kind: "struct";
  /** Empty for the body of a `cbuffer`. */
  readonly name: string;
  readonly fields: readonly Declared[];
  readonly attributes?: readonly UserAttribute[];
}

export interface ResourceShape {
  readonly kind: "resource";
  readonly base: BaseShape;
  readonly access: Access;
  readonly flags: SamplerFlag;
  readonly isCombined: boolean;
  /** A texel, or an element of a structured buffer. */
  readonly result: Shape | undefined;
  /** Of a structured buffer that names its own, as in `StructuredBuffer<T, ScalarDataLayout>`. */
  readonly packing?: Packing | undefined;
}

export interface GroupShape {
  readonly kind: "constantBuffer" | "parameterBlock" | "textureBuffer" | "shaderStorageBuffer" | "outputStream";
  readonly element: Shape;
  readonly access?: Access;
  /** Of a buffer that names its own, as in `ConstantBuffer<T, Std430DataLayout>`. */
  readonly packing?: Packing | undefined;
}

/** What has no parts. */
export interface BareShape {
  readonly kind:
    | "samplerState"
    | "pointer"
    | "atomicCounter"
    | "GenericTypeParameter"
    | "Interface"
    | "Feedback"
    | "DynamicResource"
    | "MeshOutput"
    | "None";
  readonly name?: string;
  readonly isShadow?: boolean;
}

export type Shape = NumericShape | ArrayShape | StructShape | ResourceShape | GroupShape | BareShape;

export interface UserAttribute {
  readonly name: string;
  readonly arguments: readonly (number | string)[];
}

/** What `register(t3, space1)` says. A part that is left out is empty or `UNSET`. */
export interface Register {
  readonly letter: string;
  readonly index: number;
  readonly space: number;
}

/** Some bits of a field. */
export interface DeclaredBitfield {
  readonly name: string;
  readonly basic: Basic;
  /** In bits, from the lowest. */
  readonly offset: number;
  readonly width: number;
}

/** A global, a field, a parameter or a result. */
export interface Declared {
  readonly name: string;
  readonly shape: Shape;
  /** What was said for Vulkan alone, and the format of an image. */
  readonly layout: Layout;
  /** The namespaces of a global, as in `scene::`. */
  readonly prefix?: string;
  /** In bytes. */
  readonly packOffset?: number | undefined;
  readonly position?: Position;
  readonly register?: Register | undefined;
  readonly semantic?: string | undefined;
  readonly attributes?: readonly UserAttribute[];
  readonly isShared?: boolean;
  readonly isPerSample?: boolean;
  /** Of a specialization constant. */
  readonly defaultValue?: number | boolean | undefined;
  /** Of a uniform, or a member of a `cbuffer`, whose initializer is constant: its scalars in the order of a brace list. */
  readonly initializer?: Constant | undefined;
  /** Of a field that is one word of bitfields: those that have names. */
  readonly bitfields?: readonly DeclaredBitfield[] | undefined;
}

export interface DeclaredParameter extends Declared {
  readonly direction: "in" | "out" | "inout" | "uniform";
  /** Whether its outermost dimension counts vertices. */
  readonly isPerVertex: boolean;
}

export interface DeclaredEntryPoint {
  readonly name: string;
  readonly stage: Stage;
  readonly parameters: readonly DeclaredParameter[];
  readonly result: Declared | undefined;
  readonly attributes: readonly UserAttribute[];
  readonly groupSize: readonly number[];
}

export interface TypeParameter {
  readonly name: string;
  readonly constraints: readonly Shape[];
}

/** One file with all that it includes. */
export interface DeclaredUnit {
  readonly path: string;
  readonly imports: DeclaredUnit[];
  readonly parameters: Declared[];
  readonly typeParameters: TypeParameter[];
}

export interface DeclaredInterface {
  readonly unit: DeclaredUnit;
  readonly entryPoint: DeclaredEntryPoint | undefined;
  readonly hashedStrings: readonly string[];
  readonly canBeCompiled: boolean;
  /** Present if some code cannot be compiled, and was passed over: the names that the entry point may come to. */
  readonly mentions: ReadonlySet<string> | undefined;
}

const TEXTURE_SHAPES: Readonly<Record<Dimension, BaseShape>> = {
  [Dimension.None]: "subpassInput",
  [Dimension.D1]: "texture1D",
  [Dimension.D2]: "texture2D",
  [Dimension.D3]: "texture3D",
  [Dimension.Cube]: "textureCube",
  [Dimension.Rect]: "texture2D",
  [Dimension.Buffer]: "textureBuffer",
};

/** `isRowMajor` is in the tree's terms. A row of HLSL is a column of the tree, which `isTransposed` undoes. */
export function numericShape(type: NumericType, isRowMajor = false, isTransposed = false): NumericShape {
  const { kind, basic, size, columns } = type;
  if (kind !== TypeKind.Matrix) {
    return { kind: kind === TypeKind.Scalar ? "scalar" : "vector", basic, rows: 1, columns: size, isRowMajor: false };
  }
  if (isTransposed) return { kind: "matrix", basic, rows: columns, columns: size, isRowMajor: !isRowMajor };
  return { kind: "matrix", basic, rows: size, columns, isRowMajor };
}

export function resourceShape(base: BaseShape, access: Access, result?: Shape): ResourceShape {
  return { kind: "resource", base, access, flags: SamplerFlag.None, isCombined: false, result };
}

/** `access` counts only for an image. */
export function samplerShape(type: SamplerType, access: Access, texel?: Shape): Shape {
  const { form, dimension, sampled, flags } = type;
  if (form === SamplerForm.Sampler) return { kind: "samplerState", isShadow: isShadow(type) };
  const result = texel ?? numericShape(vectorType(sampled, 4));
  const bare = resourceShape(TEXTURE_SHAPES[dimension], form === SamplerForm.Image ? access : "read", result);
  return { ...bare, flags, isCombined: form === SamplerForm.Combined };
}

export function innermostShape(shape: Shape): Exclude<Shape, ArrayShape> {
  return shape.kind === "array" ? innermostShape(shape.element) : shape;
}

/** A specialization constant's default, as JSON can hold it. */
export function defaultOf({ type, value }: Variable): number | boolean | undefined {
  if (value === undefined) return undefined;
  if (type.basic === Basic.Bool) return Boolean(value[0]);
  return isFloating(type.basic) ? floatValue(value[0]) : Number(value[0]);
}

/** The files and then what they import, breadth first. A file that several import counts once. */
export function inOrder(files: readonly DeclaredUnit[]): DeclaredUnit[] {
  const units = [...files];
  const paths = new Set(files.map(({ path }) => path));
  for (const { imports } of units) {
    for (const each of imports) {
      if (!paths.has(each.path)) units.push(each);
      paths.add(each.path);
    }
  }
  return units;
}

/** Whether it is a `cbuffer` or `tbuffer`, whose members are globals themselves. */
export function isBufferBody(shape: Shape): shape is GroupShape & { element: StructShape } {
  const isBuffer = shape.kind === "constantBuffer" || shape.kind === "textureBuffer";
  return isBuffer && shape.element.kind === "struct" && shape.element.name === "";
}

/** The hash of `getStringHash`, as a signed number. */
export function stringHash(text: string): number {
  return new TextEncoder().encode(text).reduce((hash, byte) => (Math.imul(hash, 65599) + byte) | 0, 0);
}

/**
 * Whether SPIR-V that is compiled by Slang's layout has the locations that Slang reports. Elsewhere the report is not
 * fit for it: a render target goes where its number says, and the vertices of a primitive share their locations.
 */
export function hasReportedLocations(stage: Stage, storage: Storage): boolean {
  return stage === Stage.Vertex || (stage === Stage.Fragment && storage === Storage.In);
}
