// Runs a scene with WebGPU.

import type { Pass, Resource } from "../worker/scene.ts";
import { type Drawing, ELEMENTS, IMAGE_SIZE, type Opener } from "./renderer.ts";
import { Resources } from "./webgpu-resources.ts";

type Step = (encoder: GPUCommandEncoder) => void;

export const openWebGpu: Opener = async (canvas, onLost) => {
  const adapter = await navigator.gpu?.requestAdapter();
  const device = await adapter?.requestDevice(allOf(adapter));
  const context = canvas.getContext("webgpu") as GPUCanvasContext | null;
  if (device === undefined || context === null) return undefined;
  context.configure({ device, format: navigator.gpu.getPreferredCanvasFormat() });
  device.lost.then(onLost);
  return {
    api: "WebGPU",
    async load({ passes }, values) {
      const lacked = passes.flatMap(({ features = [] }) => features).find((name) => !device.features.has(name));
      if (lacked !== undefined) throw new Error(`this device lacks the feature '${lacked}'`);
      const resources = new Resources(device, values);
      device.pushErrorScope("validation");
      const steps = Promise.all(passes.map((pass) => stepFor(device, context, pass, resources)));
      const [fault, made] = await Promise.all([device.popErrorScope(), Promise.allSettled([steps])]);
      if (fault === null && made[0].status === "fulfilled") return drawingOf(device, made[0].value, resources);
      resources.dispose();
      throw fault ?? (await steps);
    },
    close: () => device.destroy(),
  };
};

/** All that the adapter can give. */
function allOf({ features, limits }: GPUAdapter): GPUDeviceDescriptor {
  const requiredLimits: Record<string, number> = {};
  for (const name in limits) requiredLimits[name] = Reflect.get(limits, name);
  return { requiredFeatures: [...features] as GPUFeatureName[], requiredLimits };
}

function drawingOf(device: GPUDevice, steps: readonly Step[], resources: Resources): Drawing {
  return {
    async draw(moment) {
      device.pushErrorScope("validation");
      resources.fill(moment);
      const encoder = device.createCommandEncoder();
      for (const step of steps) step(encoder);
      device.queue.submit([encoder.finish()]);
      const [fault] = await Promise.all([device.popErrorScope(), device.queue.onSubmittedWorkDone()]);
      if (fault !== null) throw fault;
    },
    read: () => resources.read(),
    dispose: () => resources.dispose(),
  };
}

async function stepFor(device: GPUDevice, context: GPUCanvasContext, pass: Pass, resources: Resources): Promise<Step> {
  const visibility = "workgroupSize" in pass ? GPUShaderStage.COMPUTE : GPUShaderStage.FRAGMENT;
  const { layout, groups } = bind(device, pass.resources, visibility, resources);
  const stage = { module: device.createShaderModule({ code: pass.code }), entryPoint: pass.entryPoint };
  const setGroups = (encoder: GPUBindingCommandsMixin): void => {
    for (const [index, group] of groups.entries()) encoder.setBindGroup(index, group);
  };
  if ("workgroupSize" in pass) {
    const pipeline = await device.createComputePipelineAsync({ layout, compute: stage });
    const [width, height, depth] = pass.workgroupSize;
    const hasImage = pass.resources.some(({ entry }) => entry && "storageTexture" in entry.layout);
    const [x, y] = hasImage ? [IMAGE_SIZE / width, IMAGE_SIZE / height] : [ELEMENTS / (width * height * depth), 1];
    return (encoder) => {
      const compute = encoder.beginComputePass();
      compute.setPipeline(pipeline);
      setGroups(compute);
      compute.dispatchWorkgroups(Math.ceil(x), Math.ceil(y));
      compute.end();
    };
  }
  const before: null[] = Array(pass.location).fill(null);
  const pipeline = await device.createRenderPipelineAsync({
    layout,
    vertex: { module: device.createShaderModule({ code: pass.vertexCode }) },
    fragment: { ...stage, targets: [...before, { format: navigator.gpu.getPreferredCanvasFormat() }] },
    ...(pass.writesDepth && {
      depthStencil: { format: "depth32float", depthWriteEnabled: true, depthCompare: "always" },
    }),
  });
  return (encoder) => {
    const target = context.getCurrentTexture();
    const depth = pass.writesDepth && resources.depthFor(target);
    const render = encoder.beginRenderPass({
      colorAttachments: [...before, { view: target.createView(), loadOp: "clear", storeOp: "store" }],
      ...(depth && {
        depthStencilAttachment: { view: depth, depthLoadOp: "clear", depthClearValue: 1, depthStoreOp: "discard" },
      }),
    });
    render.setPipeline(pipeline);
    setGroups(render);
    render.draw(3);
    render.end();
  };
}

function bind(
  device: GPUDevice,
  wanted: readonly Resource[],
  visibility: number,
  resources: Resources,
): { layout: GPUPipelineLayout; groups: GPUBindGroup[] } {
  const all = wanted.flatMap(({ entry, ...resource }) => (entry ? { ...resource, ...entry } : []));
  const count = Math.max(0, ...all.map(({ group }) => group + 1));
  const byGroup = Array.from({ length: count }, (_, index) => all.filter(({ group }) => group === index));
  const layouts = byGroup.map((own) => {
    const entries = own.map(({ binding, layout }) => ({ binding, visibility, ...layout }) as GPUBindGroupLayoutEntry);
    return device.createBindGroupLayout({ entries });
  });
  const groups = byGroup.map((own, index) => {
    const entries = own.map(({ name, block, binding, layout }) => ({
      binding,
      resource: resources.get(name, layout, block),
    }));
    return device.createBindGroup({ layout: layouts[index], entries });
  });
  return { layout: device.createPipelineLayout({ bindGroupLayouts: layouts }), groups };
}
