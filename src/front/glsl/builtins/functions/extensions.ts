// The functions of the smaller extensions that work on numbers or steer execution.

import { Stages } from "../../../../core/source/stage.ts";
import { Basic } from "../../../../core/types/basic.ts";
import type { Feature } from "../../language/dialect.ts";
import { ALWAYS, extension, onlyIn, since } from "../versions.ts";
import { each, type Family, type Overloads, WITH_INTEGERS, WITH_SIZED_TYPES } from "./family.ts";

export function extensionFunctions(): Family {
  return { ...amdArithmetic(), ...intelIntegers(), ...dotProducts(), ...execution(), ...meshes(), ...tileImages() };
}

function row(signatures: string, where: Feature, needs: Feature | undefined, intrinsic?: string): Overloads {
  return { signatures, where, needs, intrinsic };
}

function amdArithmetic(): Family {
  const gcn = extension("GL_AMD_gcn_shader");
  const trinary = (name: string): Overloads => ({
    ...row("gen<T>(gen<T>, gen<T>, gen<T>)", since(430), extension("GL_AMD_shader_trinary_minmax"), name),
    over: each(Basic.Float, Basic.Int, Basic.Uint, Basic.Float16, Basic.Int16, Basic.Uint16),
  });
  return {
    min3: trinary("min3"),
    max3: trinary("max3"),
    mid3: trinary("mid3"),
    cubeFaceIndexAMD: row("float(vec3)", since(440), gcn, "cubeFaceIndex"),
    cubeFaceCoordAMD: row("vec2(vec3)", since(440), gcn, "cubeFaceCoord"),
    timeAMD: row("uint64_t()", since(440), gcn, "time"),
  };
}

function intelIntegers(): Family {
  const needs = extension("GL_INTEL_shader_integer_functions2");
  const over = (signatures: string, ...basics: Basic[]): Overloads => ({
    ...row(signatures, WITH_INTEGERS, needs),
    over: each(...basics),
  });
  const binary = "gen<T>(gen<T>, gen<T>)";
  const ofAnyWidth = over(binary, Basic.Int, Basic.Uint, Basic.Int16, Basic.Uint16, Basic.Int64, Basic.Uint64);
  return {
    countLeadingZeros: over("gen<T>(gen<T>)", Basic.Uint),
    countTrailingZeros: over("gen<T>(gen<T>)", Basic.Uint),
    absoluteDifference: [
      over("gen<uint>(gen<T>, gen<T>)", Basic.Int, Basic.Uint),
      over("gen<uint16_t>(gen<T>, gen<T>)", Basic.Int16, Basic.Uint16),
      over("gen<uint64_t>(gen<T>, gen<T>)", Basic.Int64, Basic.Uint64),
    ],
    addSaturate: ofAnyWidth,
    subtractSaturate: ofAnyWidth,
    average: ofAnyWidth,
    averageRounded: ofAnyWidth,
    multiply32x16: over(binary, Basic.Int, Basic.Uint),
  };
}

function dotProducts(): Family {
  /** The sum is unsigned if both factors are. */
  const products = (sum: string, signed: string, unsigned: string, accumulates: boolean): string =>
    [
      [sum, signed, signed],
      [sum, signed, unsigned],
      [sum, unsigned, signed],
      [`u${sum}`, unsigned, unsigned],
    ]
      .map(([result, a, b]) => `${result}(${a}, ${b}${accumulates ? `, ${result}` : ""})`)
      .join(" | ");
  const ofVectors = (accumulates: boolean): string =>
    ["int", "int8_t", "int16_t", "int64_t"]
      .map((type) => products(type === "int64_t" ? type : "int", `vec<${type}>`, `vec<u${type}>`, accumulates))
      .join(" | ");
  const where = since(450, 300);
  const needs = extension("GL_EXT_integer_dot_product");
  return {
    dotEXT: row(ofVectors(false), where, needs, "integerDot"),
    dotAccSatEXT: row(ofVectors(true), where, needs, "dotAccSat"),
    dotPacked4x8EXT: row(products("int", "int", "uint", false), where, needs, "dotPacked4x8"),
    dotPacked4x8AccSatEXT: row(products("int", "int", "uint", true), where, needs, "dotPacked4x8AccSat"),
  };
}

function execution(): Family {
  const clock = extension("GL_ARB_shader_clock");
  const realtime = extension("GL_EXT_shader_realtime_clock");
  const hints = extension("GL_EXT_expect_assume");
  const aborts = extension("GL_EXT_abort");
  const split = extension("GL_EXT_split_barrier");
  const splitBarrier = [row("void(int, int, int, int)", ALWAYS, split), row("void()", onlyIn(Stages.Compute), split)];
  const fragment = onlyIn(Stages.Fragment);
  const interlock = extension("GL_ARB_fragment_shader_interlock");
  return {
    clockARB: row("uint64_t()", since(450), clock, "clock"),
    clock2x32ARB: row("uvec2()", since(450), clock, "clock"),
    clockRealtimeEXT: row("uint64_t()", since(450), realtime, "clockRealtime"),
    clockRealtime2x32EXT: row("uvec2()", since(450), realtime, "clockRealtime"),
    assumeEXT: row("void(bool)", since(140, 310), hints, "assume"),
    expectEXT: {
      ...row("gen<T>(gen<T>, gen<T>)", since(140, 310), hints, "expect"),
      over: [
        [ALWAYS, Basic.Bool, Basic.Int, Basic.Uint],
        [WITH_SIZED_TYPES, Basic.Int8, Basic.Uint8, Basic.Int16, Basic.Uint16, Basic.Int64, Basic.Uint64],
      ],
    },
    debugPrintfEXT: {
      ...row("void(string)", ALWAYS, extension("GL_EXT_debug_printf"), "debugPrintf"),
      isVariadic: true,
    },
    abortEXT: [
      { ...row("void(string)", ALWAYS, aborts, "abort"), isVariadic: true },
      row("void()", ALWAYS, aborts, "abort"),
    ],
    controlBarrierArrive: splitBarrier,
    controlBarrierWait: splitBarrier,
    helperInvocationEXT: row("bool()", fragment, extension("GL_EXT_demote_to_helper_invocation"), "helperInvocation"),
    beginInvocationInterlockARB: row("void()", fragment, interlock, "beginInvocationInterlock"),
    endInvocationInterlockARB: row("void()", fragment, interlock, "endInvocationInterlock"),
    interpolateAtVertexAMD: {
      signatures: "gen<T>(gen<T>, uint)",
      over: each(Basic.Float, Basic.Int, Basic.Uint, Basic.Float16),
      where: { desktop: 450, stages: Stages.Fragment },
      needs: extension("GL_AMD_shader_explicit_vertex_parameter"),
      intrinsic: "interpolateAtVertex",
    },
  };
}

function meshes(): Family {
  const mesh = extension("GL_EXT_mesh_shader");
  return {
    SetMeshOutputsEXT: row("void(uint, uint)", onlyIn(Stages.Mesh), mesh),
    EmitMeshTasksEXT: row("void(uint, uint, uint)", onlyIn(Stages.Task), mesh),
    writePackedPrimitiveIndices4x8NV: row("void(uint, uint)", onlyIn(Stages.Mesh), extension("GL_NV_mesh_shader")),
  };
}

function tileImages(): Family {
  const read = (signatures: string): Overloads =>
    row(signatures, { ...onlyIn(Stages.Fragment), target: "vulkan" }, extension("GL_EXT_shader_tile_image"));
  return {
    colorAttachmentReadEXT: ["", "i", "u"].map((p) =>
      read(`${p}vec4(${p}attachmentEXT) | ${p}vec4(${p}attachmentEXT, int)`),
    ),
    depthAttachmentReadEXT: read("highp float() | highp float(int)"),
    stencilAttachmentReadEXT: read("lowp uint() | lowp uint(int)"),
  };
}
