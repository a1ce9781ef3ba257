// The rules on the arguments of atomic operations.

import { Basic, isFloating, isIntegral } from "../../../../core/types/basic.ts";
import type { ImageFormatName } from "../../../../core/types/image-format.ts";
import { Storage } from "../../../../core/types/qualifier.ts";
import { isMultisample, type SamplerType } from "../../../../core/types/sampler.ts";
import { type Type, TypeKind } from "../../../../core/types/type.ts";
import type { Feature } from "../../language/dialect.ts";
import { accessPath, type Call } from "./call.ts";
import { checkOrdering } from "./ordering.ts";

const WIDE_INTEGERS: Feature = { extensions: ["GL_NV_shader_atomic_int64", "GL_EXT_shader_atomic_int64"] };

export function checkAtomic(call: Call): void {
  const { type } = call.args[0];
  if (type.kind === TypeKind.Sampler) checkImageAtomic(call, type);
  else if (type.basic !== Basic.AtomicUint) checkMemoryAtomic(call, type);
}

function checkMemoryAtomic(call: Call, type: Type): void {
  const isScoped = call.args.length > 3;
  if (isScoped) checkOrdering(call);
  if (type.size > 1) call.requireExtension("GL_NV_shader_atomic_fp16_vector", "on a vector");
  else if (isFloating(type.basic)) requireFloats(call, type.basic);
  else if (!isScoped && (type.basic === Basic.Int64 || type.basic === Basic.Uint64)) {
    call.require(WIDE_INTEGERS, "on a 64-bit integer");
  }
  const isShared = accessPath(call.args[0]).some(
    ({ qualifier: { storage } }) =>
      storage === Storage.Buffer || storage === Storage.Shared || storage === Storage.TaskPayload,
  );
  if (!isShared) call.refuse("works only on a member of a buffer or on a 'shared' variable");
}

function requireFloats(call: Call, basic: Basic): void {
  const isLater = basic === Basic.Float16 || /(Min|Max)$/.test(call.operation);
  call.requireExtension(isLater ? "GL_EXT_shader_atomic_float2" : "GL_EXT_shader_atomic_float", "on a float");
}

function checkImageAtomic(call: Call, image: SamplerType): void {
  const { format } = call.args[0].qualifier.layout;
  const { returnType } = call.signature;
  const requireFormat = (...formats: ImageFormatName[]): void => {
    if (format === undefined || !formats.includes(format))
      call.refuse(`needs an image whose format is '${formats[0]}'`);
  };
  if (isIntegral(image.sampled)) {
    if (image.sampled === Basic.Int64) requireFormat("r64i");
    else if (image.sampled === Basic.Uint64) requireFormat("r64ui");
    else if (image.sampled === Basic.Int) requireFormat("r32i", "r64i");
    else requireFormat("r32ui", "r64ui");
  } else if (returnType.size > 1) {
    requireFormat(returnType.size === 2 ? "rg16f" : "rgba16f");
    call.requireExtension("GL_NV_shader_atomic_fp16_vector", "on a vector");
  } else if (image.sampled === Basic.Float) {
    if (call.operation !== "imageAtomicExchange") requireFloats(call, Basic.Float);
    if (call.context.dialect.isEs) requireFormat("r32f");
  } else {
    call.refuse("does not work on this type of image");
  }
  if (call.args.length > (isMultisample(image) ? 5 : 4)) checkOrdering(call);
}
