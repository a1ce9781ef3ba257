// Declarations as the source has them, before lowering splits, flattens or gathers them.

import type { Position } from "../../../core/source/sources.ts";
import type { Primitive } from "../../../core/tree/modes.ts";
import type { Expression } from "../../../core/tree/nodes.ts";
import type { Layout } from "../../../core/types/layout.ts";
import { Precision, type Qualifier, TEMPORARY } from "../../../core/types/qualifier.ts";
import type { Type } from "../../../core/types/type.ts";
import type { AttributeSyntax, NameSyntax, RegisterSyntax } from "../syntax.ts";

/** What a templated type says of a declaration, beyond the type in its angle brackets. */
export type Role = "constant-buffer" | "parameter-block" | "texture-buffer" | "input-patch" | "output-patch" | "stream";

export interface DeclaredType {
  readonly type: Type;
  readonly precision: Precision;
  /** The modifiers that were written. */
  readonly words: readonly string[];
  /** Their flags and layout. The storage is settled by what is being declared. */
  readonly qualifier: Qualifier;
  readonly role: Role | undefined;
  /** Of a geometry shader's input or stream. */
  readonly primitive: Primitive | undefined;
}

export function plainType(type: Type, precision = Precision.None): DeclaredType {
  return { type, precision, words: [], qualifier: TEMPORARY, role: undefined, primitive: undefined };
}

/** A variable, member, parameter or result. The qualifier has what its attributes and its register say. */
export interface Declaration extends DeclaredType {
  readonly name: string;
  readonly position: Position;
  readonly semantic: NameSyntax | undefined;
  readonly register: RegisterSyntax | undefined;
  /** The layout without what its register and `packoffset` say. */
  readonly vulkanLayout?: Layout;
  readonly attributes?: readonly AttributeSyntax[];
  /** What a member of a Slang struct is unless it is given a value. */
  readonly fallback?: Expression;
}

/** Among the words of a type such as `RasterizerOrderedTexture2D`. */
export const RASTER_ORDERED = "rasterizer-ordered";
