// Atomic operations and barriers: GLSL 4.60, 8.10, 8.11, 8.16 and 8.17, and GL_KHR_memory_scope_semantics.

import { Stages } from "../../../../core/source/stage.ts";
import { Basic } from "../../../../core/types/basic.ts";
import type { Feature } from "../../language/dialect.ts";
import { ALWAYS, desktopCore, extension, onlyIn, since, WORKGROUP_STAGES } from "../versions.ts";
import { type Components, each, type Family, type Overloads } from "./family.ts";

export function memoryFunctions(): Family {
  return { ...atomicFunctions(), ...counterFunctions(), ...barriers() };
}

/** A scope, a storage class and an ordering; a comparison has the last two again for when it fails. */
export const SCOPE_OPERANDS = 3;
export const COMPARISON_SCOPE_OPERANDS = 5;

const SCOPE = ", int".repeat(SCOPE_OPERANDS);

function atomicFunctions(): Family {
  const needs = desktopCore(430, "GL_ARB_shader_storage_buffer_object");
  const where = since(400, 310);
  const scoped = since(430, 310);
  const integers: Components = [
    [ALWAYS, Basic.Int, Basic.Uint],
    [since(440), Basic.Int64, Basic.Uint64],
  ];
  const numbers: Components = [...integers, [since(440), Basic.Float16, Basic.Float, Basic.Double]];
  const modifying = (over: Components, operands = "T", scope = SCOPE): Overloads[] => [
    { signatures: `T(memory inout T, ${operands})`, over, where, needs },
    { signatures: `T(memory inout T, ${operands}${scope})`, over, where: scoped },
  ];
  const halves = "vec2<T>(memory inout vec2<T>, vec2<T>) | vec4<T>(memory inout vec4<T>, vec4<T>)";
  const arithmetic = [...modifying(numbers), { signatures: halves, over: each(Basic.Float16), where: since(430) }];
  const bitwise = modifying(integers);
  return {
    atomicAdd: arithmetic,
    atomicMin: arithmetic,
    atomicMax: arithmetic,
    atomicExchange: arithmetic,
    atomicAnd: bitwise,
    atomicOr: bitwise,
    atomicXor: bitwise,
    atomicCompSwap: modifying(integers, "T, T", ", int".repeat(COMPARISON_SCOPE_OPERANDS)),
    atomicLoad: { signatures: `T(memory T${SCOPE})`, over: numbers, where: scoped },
    atomicStore: { signatures: `void(memory out T, T${SCOPE})`, over: numbers, where: scoped },
  };
}

function counterFunctions(): Family {
  const counting: Overloads = {
    signatures: "uint(highp atomic_uint)",
    where: { desktop: 330, es: 310, target: "not-vulkan" },
    needs: desktopCore(420, "GL_ARB_shader_atomic_counters"),
  };
  const family: Family = {
    atomicCounter: counting,
    atomicCounterIncrement: counting,
    atomicCounterDecrement: counting,
  };
  const inCore: Feature = { desktop: 460, target: "not-vulkan" };
  const byExtension: Feature = { desktop: 450, target: "not-vulkan" };
  const needs = extension("GL_ARB_shader_atomic_counter_ops");
  for (const operation of ["Add", "Subtract", "Min", "Max", "And", "Or", "Xor", "Exchange", "CompSwap"]) {
    const intrinsic = `atomicCounter${operation}`;
    const signatures = operation === "CompSwap" ? "uint(atomic_uint, uint, uint)" : "uint(atomic_uint, uint)";
    family[intrinsic] = { signatures, where: inCore };
    family[`${intrinsic}ARB`] = { signatures, where: byExtension, needs, intrinsic };
  }
  return family;
}

function barriers(): Family {
  const signatures = "void()";
  const ofResources = { signatures, where: since(420, 310), needs: desktopCore(430, "GL_ARB_compute_shader") };
  const ofWorkgroup = WORKGROUP_STAGES.map((gate) => ({ signatures, ...gate }));
  const needs = desktopCore(420, "GL_ARB_shader_image_load_store");
  return {
    barrier: [...ofWorkgroup, { signatures, where: onlyIn(Stages.TessControl) }],
    memoryBarrier: [
      { signatures, where: since(130, 310), needs },
      { signatures: "void(int, int, int)", needs, intrinsic: "scopedMemoryBarrier" },
    ],
    memoryBarrierBuffer: ofResources,
    memoryBarrierImage: ofResources,
    memoryBarrierAtomicCounter: { ...ofResources, where: { ...ofResources.where, target: "not-vulkan" } },
    memoryBarrierShared: ofWorkgroup,
    groupMemoryBarrier: ofWorkgroup,
    controlBarrier: { signatures: "void(int, int, int, int)", needs: extension("GL_KHR_memory_scope_semantics") },
  };
}
