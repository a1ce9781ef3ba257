// The user's functions: their headers, which all come before any body.

import { Limit } from "../../../core/source/limits.ts";
import type { FunctionNode } from "../../../core/tree/nodes.ts";
import type { Variable } from "../../../core/tree/symbols.ts";
import { Basic } from "../../../core/types/basic.ts";
import { isOutputParameter, Memory, Storage } from "../../../core/types/qualifier.ts";
import { containsOpaque, isNumeric, isRayState } from "../../../core/types/queries.ts";
import { TypeKind } from "../../../core/types/type.ts";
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
import { type DeclaredFunction, type Emitter, Passing } from "../state/emitter.ts";
import { mark, precisionMarks } from "../state/marks.ts";
import { decorateMemory, decorator } from "./decorations.ts";
import { decorateAliasing } from "./references.ts";
import { storageClassOf } from "./storage.ts";
import { declaredType, valueType } from "./types.ts";

function passingOf({ module, options }: Emitter, { type, qualifier, isValue, isUnassigned }: Variable): Passing {
  // The object of a method is not copied.
  const isShared = module.conventions.copiesHandles
    ? (type.basic === Basic.Block && !isOutputParameter(qualifier)) ||
      isRayState(type) ||
      qualifier.storage === Storage.Temporary
    : !isNumeric(type) && containsOpaque(type);
  if (isShared) return Passing.Reference;
  // An array or a matrix would have to be copied wherever it is indexed at run time.
  const isSimple = isUnassigned && (type.kind === TypeKind.Scalar || type.kind === TypeKind.Vector);
  if (isSimple && options.isOptimized && options.debug === undefined && !module.isLibrary) return Passing.Value;
  return isValue || qualifier.storage === Storage.ReadOnly ? Passing.Value : Passing.Copy;
}

export function declareFunction(e: Emitter, node: FunctionNode): DeclaredFunction {
  const { signature, parameters } = node;
  e.code.position = node.position;
  const passings: Passing[] = [];
  for (let i = 0; i < parameters.length; i++) passings.push(passingOf(e, parameters[i]));
  const isMain =
    parameters.length === 0 && signature.mangledName === `${e.module.entryPointName}(` && !e.module.isLibrary;
  const spirv = isMain ? e.entryPoint : declareHeader(e, node, passings);
  return { node, spirv, passings, globalWrites: undefined, globals: undefined, dependsOnStage: false };
}

function declareHeader(
  e: Emitter,
  { signature, parameters }: FunctionNode,
  passings: readonly Passing[],
): SpirvFunction {
  if (parameters.length > Limit.Parameters) e.exceed(`a function may have at most ${Limit.Parameters} parameters`);
  const parameterTypes: SpirvType[] = [];
  for (let i = 0; i < parameters.length; i++) parameterTypes.push(parameterType(e, parameters[i], passings[i]));
  const spirv = e.code.declareFunction(valueType(e, signature.returnType), parameterTypes);
  e.builder.annotations.name(spirv.id, signature.mangledName);
  if (signature.inlining)
    setControl(spirv, signature.inlining === "inline" ? FunctionControl.Inline : FunctionControl.DontInline);
  mark(e, spirv.id, precisionMarks(signature.returnPrecision));
  for (let i = 0; i < parameters.length; i++) {
    const parameter = parameters[i];
    const { qualifier } = parameter;
    const id = spirv.parameters[i];
    e.setId(parameter, id);
    e.builder.annotations.name(id, parameter.name);
    mark(e, id, precisionMarks(parameter.precision));
    if (qualifier.memory !== Memory.None) decorateMemory(e, decorator(e, id), qualifier.memory);
    if (parameter.type.basic === Basic.Reference)
      decorateAliasing(decorator(e, id), qualifier, passings[i] !== Passing.Value);
  }
  return spirv;
}

function parameterType(e: Emitter, parameter: Variable, passing: Passing): SpirvType {
  const type = declaredType(e, parameter.type, parameter.qualifier);
  if (type.contents) e.builder.narrowTypes.requireArithmetic(type.contents);
  switch (passing) {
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
