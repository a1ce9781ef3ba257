// What only some languages need of the emitter. Each is passed in, so that the bundles of the others need not have it.

import type { FunctionNode, IntrinsicNode, Node } from "../../../core/tree/nodes.ts";
import type { Operator } from "../../../core/tree/operators.ts";
import type { Packing } from "../../../core/types/packing.ts";
import type { Flag, Qualifier } from "../../../core/types/qualifier.ts";
import type { Member, NumericType, Type } from "../../../core/types/type.ts";
import type { SpirvType } from "../../../spirv/builder/types.ts";
import type { Id } from "../../../spirv/builder/words.ts";
import type { DeclaredFunction, Emitter } from "./emitter.ts";
import type { Marks } from "./marks.ts";

export interface EmitParts {
  /** For the built-in functions that WGSL has no counterpart of. */
  readonly extensionRule?: (e: Emitter, node: IntrinsicNode) => Id;
  /** For a file with several entry points. */
  readonly sharedCode?: (e: Emitter) => SharedCode;
  readonly plainMatrices?: PlainMatrices;
}

/** The functions that earlier entry points have had written. */
export interface SharedCode {
  /** Takes the function for the current entry point, if it has been written for such a stage. */
  reuse(node: FunctionNode): boolean;
  /** Code that is written a second time needs new locals. */
  prepare(root: Node): void;
  noteMentions(declared: DeclaredFunction): void;
  /** Takes the functions that the current entry point has had written. */
  add(functions: readonly DeclaredFunction[]): void;
  /** Ends the current entry point, and gives the variables that it lists, in order of id. */
  finishEntryPoint(): Id[];
}

/** The matrices that HLSL has and SPIR-V lacks. */
export interface PlainMatrices {
  includes(e: Emitter, type: Type, flags?: Flag): boolean;
  typeOf(e: Emitter, type: NumericType, qualifier: Qualifier, packing: Packing | undefined): SpirvType;
  /** Direct3D fills the rest of a matrix's last register with the next member, even from outside the matrix's struct. */
  markUnpadded(
    members: readonly Member[],
    qualifiers: Qualifier[],
    offsets: number[],
    packing: Packing,
    outer: Qualifier,
  ): void;
  /** `left * right`, where one of them or the result is such a matrix. */
  product(e: Emitter, operator: Operator, type: SpirvType, left: Id, right: Id, marks: Marks): Id;
  transpose(e: Emitter, type: SpirvType, matrix: Id, marks: Marks): Id;
  /** The same value in a type that keeps it the other way round. */
  transposeInto(e: Emitter, matrix: Id, target: SpirvType): Id;
}
