// The enumerations of cooperative matrices, cooperative vectors and tensors.

import {
  ComponentType,
  CooperativeMatrixLayout,
  CooperativeMatrixOperands,
  TensorOperands,
} from "../../../../spirv/generated/enums.ts";
import { since } from "../versions.ts";
import { constant } from "./constants.ts";
import type { Family } from "./family.ts";

export function cooperativeConstants(): Family {
  const family: Family = {
    TensorOperandsNonTemporalARM: constant("uint", TensorOperands.NontemporalARM, since(420, 310)),
    TensorOperandsOutOfBoundsValueARM: constant("uint", TensorOperands.OutOfBoundsValueARM, since(420, 310)),
  };
  /** The names take the place of `*`, and count up from `first`. */
  const add = (pattern: string, names: string, first = 0): void => {
    names.split(" ").forEach((name, i) => {
      family[pattern.replace("*", name)] = constant("int", first + i, since(450));
    });
  };
  add("MatrixUse*", "A B Accumulator");
  add("MatrixOperands*", "SaturatingAccumulation", CooperativeMatrixOperands.SaturatingAccumulationKHR);
  add("CooperativeMatrixLayout*Major", "Row Column");
  add("CooperativeMatrixLayout*BlockedInterleavedARM", "Row Column", CooperativeMatrixLayout.RowBlockedInterleavedARM);
  add("CooperativeMatrixClampMode*NV", "Undefined Constant ClampToEdge Repeat MirrorRepeat");
  for (const suffix of ["NV", "EXT"]) add(`CooperativeMatrixReduce*${suffix}`, "Row Column RowAndColumn 2x2", 1);
  add("CooperativeVectorMatrixLayout*NV", "RowMajor ColumnMajor InferencingOptimal TrainingOptimal");
  add("ComponentTypeFloat*NV", "16 32 64");
  add("ComponentTypeSignedInt*NV", "8 16 32 64", ComponentType.SignedInt8NV);
  add("ComponentTypeUnsignedInt*NV", "8 16 32 64", ComponentType.UnsignedInt8NV);
  add("ComponentType*NV", "SignedInt8Packed UnsignedInt8Packed FloatE4M3 FloatE5M2", ComponentType.SignedInt8PackedNV);
  return family;
}
