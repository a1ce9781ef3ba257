// The buffers, textures and samplers of a scene on WebGPU. Each is made when a pass first asks for its name.

import type { SampleType, ViewDimension, WgslBindingLayout } from "../../../src/back/wgsl/result.ts";
import type { Value } from "../project/project.ts";
import type { Block } from "../worker/blocks.ts";
import { bytesOf, type Moment } from "./inputs.ts";
import { PATTERN_SIZE, patternFor, texelsOf, VOLUME_SIZE } from "./patterns.ts";
import { ELEMENTS, IMAGE_SIZE } from "./renderer.ts";

const FORMATS: Readonly<Record<SampleType, GPUTextureFormat>> = {
  float: "rgba8unorm",
  "unfilterable-float": "rgba8unorm",
  depth: "depth16unorm",
  sint: "rgba8sint",
  uint: "rgba8uint",
};

/** No buffer is smaller, since the reflection does not tell of all, as of a counter. No more is read back. */
const LEAST_SIZE = 65_536;

export class Resources {
  private readonly buffers = new Map<unknown, readonly [GPUBuffer, Block | undefined]>();
  private readonly textures = new Map<string, GPUTexture>();
  private depth: GPUTexture | undefined;

  constructor(
    private readonly device: GPUDevice,
    private readonly values: Readonly<Record<string, Value>>,
  ) {}

  get(name: string, layout: WgslBindingLayout, block: Block | undefined): GPUBindingResource {
    if ("sampler" in layout) return this.sampler(layout.sampler.type);
    if ("buffer" in layout) {
      // Each entry point has its own uniforms, under one name.
      const key = block?.isUniform ? block : name;
      const made = this.buffers.get(key) ?? [this.buffer(block), block];
      this.buffers.set(key, made);
      return { buffer: made[0] };
    }
    const texture =
      this.textures.get(name) ??
      ("texture" in layout ? this.sampled(name, layout.texture) : this.stored(layout.storageTexture));
    this.textures.set(name, texture);
    return texture.createView({
      dimension: ("texture" in layout ? layout.texture : layout.storageTexture).viewDimension,
    });
  }

  depthFor({ width, height }: GPUTexture): GPUTextureView {
    if (this.depth?.width !== width || this.depth.height !== height) {
      this.depth?.destroy();
      const usage = GPUTextureUsage.RENDER_ATTACHMENT;
      this.depth = this.device.createTexture({ size: [width, height], format: "depth32float", usage });
    }
    return this.depth.createView();
  }

  fill(moment: Moment): void {
    for (const [buffer, block] of this.buffers.values()) {
      if (block?.isUniform) this.device.queue.writeBuffer(buffer, 0, bytesOf(block, moment));
    }
  }

  read(): Promise<(readonly [Block, ArrayBuffer])[]> {
    const written = [...this.buffers.values()].flatMap(([buffer, block]) =>
      block?.isUniform === false ? { buffer, block } : [],
    );
    return Promise.all(written.map(async ({ buffer, block }) => [block, await this.contentOf(buffer)] as const));
  }

  dispose(): void {
    for (const [buffer] of this.buffers.values()) buffer.destroy();
    for (const texture of [...this.textures.values(), this.depth]) texture?.destroy();
  }

  private async contentOf(buffer: GPUBuffer): Promise<ArrayBuffer> {
    const size = LEAST_SIZE;
    const copy = this.device.createBuffer({ size, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
    const encoder = this.device.createCommandEncoder();
    encoder.copyBufferToBuffer(buffer, 0, copy, 0, size);
    this.device.queue.submit([encoder.finish()]);
    await copy.mapAsync(GPUMapMode.READ);
    const bytes = copy.getMappedRange().slice(0);
    copy.destroy();
    return bytes;
  }

  private buffer(block: Block | undefined): GPUBuffer {
    const needed = block ? block.size + ELEMENTS * (block.stride ?? 0) : 0;
    const size = Math.max(Math.ceil(needed / 16) * 16, LEAST_SIZE);
    const { UNIFORM, STORAGE, COPY_SRC, COPY_DST } = GPUBufferUsage;
    return this.device.createBuffer({ size, usage: UNIFORM | STORAGE | COPY_SRC | COPY_DST });
  }

  private sampler(type: GPUSamplerBindingType): GPUSampler {
    const filter = type === "non-filtering" ? "nearest" : "linear";
    return this.device.createSampler({
      addressModeU: "repeat",
      addressModeV: "repeat",
      addressModeW: "repeat",
      magFilter: filter,
      minFilter: filter,
      ...(type === "comparison" && { compare: "less-equal" }),
    });
  }

  private sampled(
    name: string,
    layout: { sampleType: SampleType; viewDimension: ViewDimension; multisampled: boolean },
  ): GPUTexture {
    const { sampleType, viewDimension, multisampled } = layout;
    const shape = { ...shapeOf(viewDimension, PATTERN_SIZE), format: FORMATS[sampleType] };
    const { TEXTURE_BINDING, RENDER_ATTACHMENT, COPY_DST } = GPUTextureUsage;
    if (multisampled)
      return this.device.createTexture({ ...shape, sampleCount: 4, usage: TEXTURE_BINDING | RENDER_ATTACHMENT });
    const texture = this.device.createTexture({ ...shape, usage: TEXTURE_BINDING | COPY_DST });
    const colours = texelsOf(patternFor(name, this.values), shape.size);
    const depths = (): Uint16Array<ArrayBuffer> =>
      Uint16Array.from({ length: colours.length / 4 }, (_, i) => 257 * colours[4 * i]);
    const texels = sampleType === "depth" ? depths() : colours;
    const [, rowsPerImage, layers] = shape.size;
    const bytesPerRow = texels.byteLength / rowsPerImage / layers;
    this.device.queue.writeTexture({ texture }, texels, { bytesPerRow, rowsPerImage }, shape.size);
    return texture;
  }

  private stored({ viewDimension, format }: { viewDimension: ViewDimension; format: string }): GPUTexture {
    const usage = GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.TEXTURE_BINDING;
    return this.device.createTexture({
      ...shapeOf(viewDimension, IMAGE_SIZE),
      format: format as GPUTextureFormat,
      usage,
    });
  }
}

function shapeOf(view: ViewDimension, side: number): { dimension: GPUTextureDimension; size: number[] } {
  if (view === "1d") return { dimension: view, size: [side, 1, 1] };
  if (view === "3d") return { dimension: view, size: [VOLUME_SIZE, VOLUME_SIZE, VOLUME_SIZE] };
  return { dimension: "2d", size: [side, side, view.startsWith("cube") ? 6 : 1] };
}
