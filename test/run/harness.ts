// Compiles a compute shader and runs it on Vulkan. Buffers are typed arrays, and their places in a list are their
// bindings in set 0.

import { expect, test } from "vitest";
import { type CompileOptions, compile } from "../../src/api/index.ts";
import { decorationValue, isDecorated } from "../../src/middle/ir/annotations.ts";
import { readModule } from "../../src/middle/ir/read.ts";
import { isSigned, pointeeOf, storageOf } from "../../src/middle/ir/types.ts";
import { Decoration, ImageFormat, Op, StorageClass } from "../../src/spirv/generated/enums.ts";
import { testWithValidator, validationError } from "../support.ts";
import { DescriptorType, openDevice } from "./vulkan.mjs";

export type Buffers = readonly (ArrayBufferView | undefined)[];
export type RunOptions = CompileOptions & { groups?: number[]; validatorFlags?: string[] };

/** A test that runs shaders. It skips without a driver, unless SHADEWRIGHT_REQUIRE_TOOLS is set. */
export function testOnDevice(name: string, body: () => void) {
  const { reason } = openDevice();
  if (reason === undefined) testWithValidator(name, body);
  else test(name, ({ skip }) => (process.env.SHADEWRIGHT_REQUIRE_TOOLS ? expect.fail(reason) : skip(reason)));
}

/** Gives copies of the buffers as the shader left them. The source is GLSL unless `options.language` says otherwise. */
export function run<Given extends Buffers>(
  source: string,
  { groups, validatorFlags, ...options }: RunOptions,
  buffers: [...Given],
) {
  const { spirv, diagnostics } = compile(source, { stage: "compute", validate: "passes", ...options });
  if (spirv === undefined) throw new Error(diagnostics.map(({ line, message }) => `${line}: ${message}`).join("\n"));
  const complaint = validationError(spirv, options.target, validatorFlags);
  if (complaint !== "") throw new Error(complaint);
  return runSpirv(spirv, buffers, groups);
}

/** `run`, without optimizing and with each goal. They must all agree. */
export function runEveryWay<Given extends Buffers>(source: string, options: RunOptions, buffers: [...Given]) {
  const plain = run(source, { ...options, optimize: "none" }, buffers);
  for (const optimize of ["performance", "size"] as const) {
    expect(run(source, { ...options, optimize }, buffers), `optimized for ${optimize}`).toEqual(plain);
  }
  return plain;
}

/** The module must be valid. */
export function runSpirv<Given extends Buffers>(spirv: Uint32Array, buffers: [...Given], groups = [1]) {
  const { device, reason } = openDevice();
  if (device === undefined) throw new Error(reason);
  const { globals, entryPoints } = readModule(spirv);
  const bindings = globals
    .filter((each) => isDecorated(each, Decoration.Binding))
    .map((variable) => {
      const binding = decorationValue(variable, Decoration.Binding);
      if (buffers[binding] === undefined) throw new Error(`there is no buffer for binding ${binding}`);
      return { binding, data: buffers[binding], ...descriptorOf(variable.type) };
    });
  const results = device.dispatch(spirv, entryPoints[0].name, bindings, groups);
  return buffers.map((given, i) => {
    const bytes = results[bindings.findIndex(({ binding }) => binding === i)];
    return bytes === undefined ? given : new given.constructor(bytes.buffer);
  }) as unknown as Given;
}

/** `VK_FORMAT_R32_UINT` and `VK_FORMAT_R32G32B32A32_UINT`. The signed and the float format follow each. */
const [ONE_COMPONENT, FOUR_COMPONENTS] = [98, 107];

function descriptorOf(pointer) {
  const type = pointeeOf(pointer);
  if (type.op !== Op.TypeImage) {
    const isStorage = storageOf(pointer) === StorageClass.StorageBuffer || isDecorated(type, Decoration.BufferBlock);
    return { type: isStorage ? DescriptorType.Storage : DescriptorType.Uniform };
  }
  const [scalar] = type.args;
  const [sampled, format] = type.literals.slice(4);
  const isScalar = [ImageFormat.R32f, ImageFormat.R32i, ImageFormat.R32ui].includes(format);
  return {
    type: sampled === 1 ? DescriptorType.UniformTexels : DescriptorType.StorageTexels,
    format: (isScalar ? ONE_COMPONENT : FOUR_COMPONENTS) + (scalar.op === Op.TypeFloat ? 2 : Number(isSigned(scalar))),
  };
}
