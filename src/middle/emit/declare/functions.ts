// The user's functions: their headers, which all come first, and their bodies.

import { Limit } from "../../../core/source/limits.ts";
import { NOWHERE } from "../../../core/source/sources.ts";
import type { FunctionNode } from "../../../core/tree/nodes.ts";
import type { Parameter } from "../../../core/tree/symbols.ts";
import { Basic } from "../../../core/types/basic.ts";
import { Storage } from "../../../core/types/qualifier.ts";
import { containsOpaque, isNumeric, isRayState } from "../../../core/types/queries.ts";
import { setControl } from "../../../spirv/builder/blocks.ts";
import type { SpirvType } from "../../../spirv/builder/types.ts";
import { NO_WORDS } from "../../../spirv/builder/words.ts";
import { FunctionControl, Op, StorageClass } from "../../../spirv/generated/enums.ts";
import { emitStatement } from "../code/statements.ts";
import type { DeclaredFunction, Emitter } from "../emitter.ts";
import { mark, precisionMarks } from "../marks.ts";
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

export function passingOf({ module }: Emitter, { type, qualifier }: Parameter): Passing {
  // The object of a method is not copied.
  const isShared = module.copiesHandles
    ? type.basic === Basic.Block || isRayState(type) || qualifier.storage === Storage.Temporary
    : !isNumeric(type) && containsOpaque(type);
  if (isShared) return Passing.Reference;
  return qualifier.storage === Storage.ReadOnly ? Passing.Value : Passing.Copy;
}

export function declareFunction(e: Emitter, node: FunctionNode): void {
  const { signature, parameters } = node;
  e.code.position = node.position;
  if (signature.mangledName === `${e.module.entryPointName}(`) {
    e.functions.set(signature.mangledName, { node, spirv: e.entryPoint });
    return;
  }
  if (parameters.length > Limit.Parameters) e.exceed(`a function may have at most ${Limit.Parameters} parameters`);
  const parameterTypes = parameters.map((parameter) => parameterType(e, parameter));
  const spirv = e.code.declareFunction(valueType(e, signature.returnType), parameterTypes);
  e.functions.set(signature.mangledName, { node, spirv });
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
}

function parameterType(e: Emitter, parameter: Parameter): SpirvType {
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

export function defineFunction(e: Emitter, declared: DeclaredFunction): void {
  const { node, spirv } = declared;
  const { code } = e;
  code.function = spirv;
  code.position = node.position;
  e.debug?.enterFunction?.(declared);
  e.returnPrecision = node.signature.returnPrecision;
  if (node.body !== undefined) emitStatement(e, node.body);
  if (node.end !== NOWHERE && node.body !== undefined) code.position = node.end;
  if (spirv.resultType === e.types.void()) code.effect(Op.Return);
  else code.effect(Op.ReturnValue, [code.value(Op.Undef, spirv.resultType, NO_WORDS)]);
}
