// The user's functions: their headers, which all come before any body.

import { Limit } from "../../../core/source/limits.ts";
import type { FunctionNode } from "../../../core/tree/nodes.ts";
import type { Variable } from "../../../core/tree/symbols.ts";
import { Basic } from "../../../core/types/basic.ts";
import { isOutputParameter, Storage } from "../../../core/types/qualifier.ts";
import { containsOpaque, isNumeric, isRayState } from "../../../core/types/queries.ts";
import { type SpirvFunction, setControl } from "../../../spirv/builder/blocks.ts";
import type { SpirvType } from "../../../spirv/builder/types.ts";
import { stringWords } from "../../../spirv/builder/words.ts";
import {
  Capability,
  Decoration,
  FunctionControl,
  LinkageType,
  Op,
  StorageClass,
} from "../../../spirv/generated/enums.ts";
import type { DeclaredFunction, Emitter } from "../state/emitter.ts";
import { mark, precisionMarks } from "../state/marks.ts";
import { decorateMemory, decorator } from "./decorations.ts";
import { decorateAliasing } from "./references.ts";
import { storageClassOf } from "./storage.ts";
import { declaredType, valueType } from "./types.ts";

export enum Passing {
  /** A pointer to a copy that the caller makes. */
  Copy,
  /** A pointer to the argument itself, for what cannot be copied. */
  Reference,
  Value,
}

export function passingOf({ module }: Emitter, { type, qualifier, isValue }: Variable): Passing {
  // The object of a method is not copied.
  const isShared = module.conventions.copiesHandles
    ? (type.basic === Basic.Block && !isOutputParameter(qualifier)) ||
      isRayState(type) ||
      qualifier.storage === Storage.Temporary
    : !isNumeric(type) && containsOpaque(type);
  if (isShared) return Passing.Reference;
  return isValue || qualifier.storage === Storage.ReadOnly ? Passing.Value : Passing.Copy;
}

export function declareFunction(e: Emitter, node: FunctionNode): DeclaredFunction {
  const { signature, parameters } = node;
  e.code.position = node.position;
  if (signature.mangledName === `${e.module.entryPointName}(` && !e.module.isLibrary)
    return declaredFunction(node, e.entryPoint);
  if (parameters.length > Limit.Parameters) e.exceed(`a function may have at most ${Limit.Parameters} parameters`);
  const parameterTypes = parameters.map((parameter) => parameterType(e, parameter));
  const spirv = e.code.declareFunction(valueType(e, signature.returnType), parameterTypes);
  e.builder.annotations.name(spirv.id, signature.mangledName);
  if (signature.inlining)
    setControl(spirv, signature.inlining === "inline" ? FunctionControl.Inline : FunctionControl.DontInline);
  mark(e, spirv.id, precisionMarks(signature.returnPrecision));
  parameters.forEach((parameter, i) => {
    const id = spirv.parameters[i];
    e.variables.set(parameter, id);
    e.builder.annotations.name(id, parameter.name);
    mark(e, id, precisionMarks(parameter.precision));
    decorateMemory(e, decorator(e, id), parameter.qualifier.memory);
    if (parameter.type.basic === Basic.Reference)
      decorateAliasing(decorator(e, id), parameter.qualifier, passingOf(e, parameter) !== Passing.Value);
  });
  return declaredFunction(node, spirv);
}

function declaredFunction(node: FunctionNode, spirv: SpirvFunction): DeclaredFunction {
  return { node, spirv, globalWrites: undefined, globals: undefined, dependsOnStage: false };
}

function parameterType(e: Emitter, parameter: Variable): SpirvType {
  const type = declaredType(e, parameter.type, parameter.qualifier);
  e.builder.narrowTypes.requireArithmetic(type.contents);
  switch (passingOf(e, parameter)) {
    case Passing.Copy:
      return e.types.pointer(StorageClass.Function, type);
    case Passing.Reference:
      return e.types.pointer(storageClassOf(e, parameter.type, parameter.qualifier), type);
    case Passing.Value:
      return type;
  }
}

/** A library has no entry point, and exports every function for a linker of SPIR-V to use. */
export function declareExports({ builder, functions }: Emitter): void {
  builder.require(Capability.Shader);
  builder.require(Capability.Linkage);
  for (const { node, spirv } of functions.values()) {
    const name = stringWords(node.signature.name);
    builder.annotations.add([Op.Decorate, spirv.id, Decoration.LinkageAttributes, ...name, LinkageType.Export]);
  }
}
