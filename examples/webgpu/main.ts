import { checkerboard, cube } from "./assets.ts";
import mesh from "./mesh.vert?program&AMBIENT=0.25";

const device = await (await navigator.gpu.requestAdapter())?.requestDevice({ requiredFeatures: mesh.features });
if (device === undefined) throw new Error("This browser has no WebGPU");
const context = document.querySelector("canvas")?.getContext("webgpu") as GPUCanvasContext;
const format = navigator.gpu.getPreferredCanvasFormat();
context.configure({ device, format });

const buffers = [mesh.vertexBuffer(["position", "normal", "uv"])];
const pipeline = mesh.createPipeline(device, { buffers, targets: [{ format }], primitive: { cullMode: "back" } });
const $globals = mesh.upload.$globals(device, { turn: 0.5, sun: [0, 0.6, 0.8] });
const resources = { $globals, albedo: checkerboard(device), "albedo.sampler": device.createSampler() };

const encoder = device.createCommandEncoder();
const view = context.getCurrentTexture().createView();
const pass = encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: "clear", storeOp: "store" }] });
pass.setPipeline(pipeline);
pass.setBindGroup(0, mesh.createBindGroup(device, pipeline, 0, resources));
pass.setVertexBuffer(0, cube(device));
pass.draw(36);
pass.end();
device.queue.submit([encoder.finish()]);
