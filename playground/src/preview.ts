// Draws a fragment shader over a canvas with WebGPU, for as long as the canvas can be seen.

import type { Reflection } from "../../src/api/index.ts";
import type { Wgsl } from "../../src/api/webgpu/wgsl.ts";
import { type Block, blocksOf } from "./blocks.ts";
import type { Products } from "./job.ts";
import { checkerboard, uniformsFor, vertexShaderFor } from "./preview-inputs.ts";

interface Scene {
  readonly device: GPUDevice;
  readonly pipeline: GPURenderPipeline;
  readonly groups: ReadonlyMap<number, GPUBindGroup>;
  readonly buffers: readonly (readonly [GPUBuffer, Block | undefined])[];
}

/** The most that every device allows a uniform block. */
const BUFFER_SIZE = 65536;

export class Preview {
  private readonly device = this.open();
  private scene: Scene | undefined;
  private latest: Products | undefined;
  private mouse = [0, 0];

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly notice: HTMLElement,
  ) {
    canvas.addEventListener("pointermove", ({ offsetX, offsetY }) => {
      this.mouse = [offsetX, canvas.clientHeight - offsetY];
    });
    requestAnimationFrame((now) => this.animate(now));
  }

  async show(products: Products): Promise<void> {
    this.latest = products;
    const scene = await this.prepare(products).catch((error: Error) => `WebGPU cannot draw this: ${error.message}`);
    if (this.latest !== products) return;
    for (const [buffer] of this.scene?.buffers ?? []) buffer.destroy();
    this.scene = typeof scene === "string" ? undefined : scene;
    this.notice.textContent = typeof scene === "string" ? scene : "";
    this.canvas.hidden = this.scene === undefined;
  }

  private async open(): Promise<GPUDevice | undefined> {
    const adapter = await navigator.gpu?.requestAdapter();
    const device = await adapter?.requestDevice({ requiredFeatures: [...adapter.features] as GPUFeatureName[] });
    if (device !== undefined) this.context.configure({ device, format: navigator.gpu.getPreferredCanvasFormat() });
    return device;
  }

  private get context(): GPUCanvasContext {
    return this.canvas.getContext("webgpu") as GPUCanvasContext;
  }

  /** Or says why there is nothing to draw. */
  private async prepare({ wgsl, reflection }: Products): Promise<Scene | string> {
    if (reflection?.entryPoints?.[0]?.stage !== "fragment") return "Only a fragment shader has a preview.";
    if (typeof wgsl === "string") return wgsl;
    const device = await this.device;
    if (device === undefined) return "This browser has no WebGPU, which only the preview needs.";
    device.pushErrorScope("validation");
    const scene = sceneFor(device, wgsl, reflection);
    const fault = await device.popErrorScope();
    return fault ? `WebGPU cannot draw this: ${fault.message}` : scene;
  }

  private async animate(now: number): Promise<void> {
    const { scene, canvas } = this;
    if (scene !== undefined && canvas.clientWidth > 0 && canvas.clientHeight > 0) {
      this.draw(scene, now / 1000);
      // A slow shader must not pile frames up.
      await scene.device.queue.onSubmittedWorkDone();
    }
    requestAnimationFrame((next) => this.animate(next));
  }

  private draw({ device, pipeline, groups, buffers }: Scene, time: number): void {
    const { canvas, mouse } = this;
    const { clientWidth: width, clientHeight: height } = canvas;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const values = { time: [time], resolution: [width, height, 1], mouse };
    for (const [buffer, block] of buffers) device.queue.writeBuffer(buffer, 0, uniformsFor(block, values));
    const encoder = device.createCommandEncoder();
    const view = this.context.getCurrentTexture().createView();
    const pass = encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: "clear", storeOp: "store" }] });
    pass.setPipeline(pipeline);
    for (const [index, group] of groups) pass.setBindGroup(index, group);
    pass.draw(3);
    pass.end();
    device.queue.submit([encoder.finish()]);
  }
}

function sceneFor(device: GPUDevice, { code, entryPoint, bindings }: Wgsl, reflection: Reflection): Scene {
  const targets = [{ format: navigator.gpu.getPreferredCanvasFormat() }];
  const pipeline = device.createRenderPipeline({
    layout: "auto",
    vertex: { module: device.createShaderModule({ code: vertexShaderFor(reflection) }) },
    fragment: { module: device.createShaderModule({ code }), entryPoint, targets },
  });
  const blocks = blocksOf(reflection);
  const buffers: [GPUBuffer, Block | undefined][] = [];
  const resourceFor = ({ kind, group, binding, isPushConstant }: Wgsl["bindings"][number]): GPUBindingResource => {
    if (kind === "sampler") return device.createSampler({ addressModeU: "repeat", addressModeV: "repeat" });
    if (kind.endsWith("texture")) return checkerboard(device);
    const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST;
    const buffer = device.createBuffer({ size: BUFFER_SIZE, usage });
    const isIt = ({ slot }: Block): boolean => (slot ? slot.set === group && slot.binding === binding : isPushConstant);
    buffers.push([buffer, blocks.find(isIt)]);
    return { buffer };
  };
  const groups = [...new Set(bindings.map(({ group }) => group))].map((index): [number, GPUBindGroup] => {
    const own = bindings.filter(({ group }) => group === index);
    const entries = own.map((each) => ({ binding: each.binding, resource: resourceFor(each) }));
    return [index, device.createBindGroup({ layout: pipeline.getBindGroupLayout(index), entries })];
  });
  return { device, pipeline, groups: new Map(groups), buffers };
}
