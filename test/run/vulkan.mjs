// Runs a compute shader on the system's Vulkan driver, in this process. Only valid SPIR-V may be given to it.

import koffi from "koffi";

const LOADERS = { linux: "libvulkan.so.1", darwin: "libvulkan.1.dylib", win32: "vulkan-1.dll" };
const VULKAN_1_3 = (1 << 22) | (3 << 12);
const COMPUTE_STAGE = 0x20;
const COMPUTE_BIND_POINT = 1;
const COMPUTE_QUEUE = 2;
const HOST_VISIBLE_AND_COHERENT = 6;
/** Uniform and storage buffers, plain and of texels. */
const EVERY_USAGE = 0x3c;
const WHOLE_SIZE = 2n ** 64n - 1n;
/** Vulkan 1.1, 1.2 and 1.3 each have a struct of features. */
const FEATURE_STRUCTS = [49, 51, 53];
const FEATURES_2 = 1000059000;

export const DescriptorType = { UniformTexels: 4, StorageTexels: 5, Uniform: 6, Storage: 7 };

/** What the driver has been given the address of must outlive the call. */
let pinned = [];

/** Lays out a C struct: a number takes 32 bits, and a bigint or the address of a buffer 64. */
function struct(...fields) {
  const bytes = Buffer.alloc(8 * fields.length);
  let at = 0;
  for (const field of fields) {
    if (typeof field === "number") at = bytes.writeUInt32LE(field, at);
    else at = bytes.writeBigUInt64LE(typeof field === "bigint" ? field : BigInt(koffi.address(field)), (at + 7) & ~7);
  }
  pinned.push(bytes, fields);
  return bytes.subarray(0, (at + 7) & ~7);
}

/** A struct that starts with its `sType`, and has no `pNext`. */
const info = (type, ...fields) => struct(type, 0n, ...fields);
const list = (structs) => Buffer.concat([...structs, Buffer.alloc(8)]);

class Device {
  functions = new Map();
  /** What to destroy after a run, the latest first. */
  made = [];

  constructor() {
    this.library = koffi.load(LOADERS[process.platform]);
    const instance = this.fetch("CreateInstance", info(1, 0, info(0, 0n, 0, 0n, 0, VULKAN_1_3), 0, 0n, 0, 0n), 0n);
    const physical = this.enumerate("EnumeratePhysicalDevices", instance).readBigUInt64LE();
    if (physical === 0n) throw new Error("Vulkan has no device");
    const families = this.enumerate("GetPhysicalDeviceQueueFamilyProperties", physical);
    const family = [0, 1, 2, 3].find((i) => families.readUInt32LE(24 * i) & COMPUTE_QUEUE);
    this.memoryTypes = Buffer.alloc(1024);
    this.call("GetPhysicalDeviceMemoryProperties", physical, this.memoryTypes);

    // Every feature that the device has is turned on.
    const features = [...FEATURE_STRUCTS, FEATURES_2].reduce(
      (next, type) => struct(type, next, ...Array(64).fill(0)),
      0n,
    );
    this.call("GetPhysicalDeviceFeatures2", physical, features);
    const queue = info(2, 0, family, 1, Float32Array.of(1));
    this.device = this.fetch("CreateDevice", physical, struct(3, features, 0, 1, queue, 0, 0n, 0, 0n, 0n), 0n);
    this.queue = this.fetch("GetDeviceQueue", this.device, family, 0);
    this.family = family;
  }

  call(name, ...args) {
    if (!this.functions.has(name)) {
      const types = args.map((arg) => ({ number: "uint32", bigint: "uint64" })[typeof arg] ?? "void *");
      const isVoid = /^(Get|Cmd|Destroy|Free|Update)/.test(name);
      this.functions.set(name, this.library.func(`vk${name}`, isVoid ? "void" : "int", types));
    }
    const status = this.functions.get(name)(...args);
    if (status < 0) throw new Error(`vk${name} failed with ${status}`);
  }

  /** Calls a function whose last parameter receives a handle. */
  fetch(name, ...args) {
    const handle = Buffer.alloc(8);
    this.call(name, ...args, handle);
    return handle.readBigUInt64LE();
  }

  enumerate(name, owner) {
    const items = Buffer.alloc(1024);
    this.call(name, owner, Uint32Array.of(16), items);
    return items;
  }

  create(kind, description) {
    return this.own(`Destroy${kind}`, this.fetch(`Create${kind}`, this.device, description, 0n));
  }

  own(destroyer, handle) {
    this.made.unshift([destroyer, handle]);
    return handle;
  }

  upload({ data, format }) {
    const size = BigInt(data.byteLength);
    const buffer = this.create("Buffer", info(12, 0, size, EVERY_USAGE, 0, 0, 0n));
    const needs = Buffer.alloc(24);
    this.call("GetBufferMemoryRequirements", this.device, buffer, needs);
    const fits = (i) =>
      (needs.readUInt32LE(16) >> i) & 1 &&
      (~this.memoryTypes.readUInt32LE(4 + 8 * i) & HOST_VISIBLE_AND_COHERENT) === 0;
    const allocation = info(5, needs.readBigUInt64LE(), [...Array(32).keys()].find(fits));
    const memory = this.own("FreeMemory", this.fetch("AllocateMemory", this.device, allocation, 0n));
    this.call("BindBufferMemory", this.device, buffer, memory, 0n);
    const address = this.fetch("MapMemory", this.device, memory, 0n, WHOLE_SIZE, 0);
    const mapped = new Uint8Array(koffi.view(address, data.byteLength));
    mapped.set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
    const view = format ? this.create("BufferView", info(13, 0, buffer, format, 0n, WHOLE_SIZE)) : 0n;
    return { buffer, view, mapped };
  }

  describe(bindings, uploads) {
    const slots = bindings.map(({ binding, type }) => struct(binding, type, 1, COMPUTE_STAGE, 0n));
    const layout = this.create("DescriptorSetLayout", info(32, 0, slots.length, list(slots)));
    const sizes = Object.values(DescriptorType).map((type) => struct(type, bindings.length + 1));
    const pool = this.create("DescriptorPool", info(33, 0, 1, sizes.length, list(sizes)));
    const set = this.fetch("AllocateDescriptorSets", this.device, info(34, pool, 1, struct(layout)));
    const writes = bindings.map(({ binding, type }, i) =>
      info(35, set, binding, 0, 1, type, 0n, struct(uploads[i].buffer, 0n, WHOLE_SIZE), struct(uploads[i].view)),
    );
    this.call("UpdateDescriptorSets", this.device, writes.length, list(writes), 0, 0n);
    return { set, layout: this.create("PipelineLayout", info(30, 0, 1, struct(layout), 0, 0n)) };
  }

  /** `bindings` are `{ binding, type, data, format? }` in set 0. Gives the bytes of each afterwards. */
  dispatch(words, entry, bindings, [x = 1, y = 1, z = 1]) {
    const { device } = this;
    try {
      const uploads = bindings.map((each) => this.upload(each));
      const { set, layout } = this.describe(bindings, uploads);
      const module = this.create("ShaderModule", info(16, 0, BigInt(words.byteLength), words));
      // The stage is a struct within this one, and so starts at a multiple of 8.
      const description = info(29, 0n, 18, 0n, 0, COMPUTE_STAGE, module, Buffer.from(`${entry}\0`), 0n, layout, 0n, 0);
      const pipeline = this.own(
        "DestroyPipeline",
        this.fetch("CreateComputePipelines", device, 0n, 1, description, 0n),
      );

      const pool = this.create("CommandPool", info(39, 0, this.family));
      const commands = this.fetch("AllocateCommandBuffers", device, info(40, pool, 0, 1));
      this.call("BeginCommandBuffer", commands, info(42, 0, 0n));
      this.call("CmdBindPipeline", commands, COMPUTE_BIND_POINT, pipeline);
      this.call("CmdBindDescriptorSets", commands, COMPUTE_BIND_POINT, layout, 0, 1, struct(set), 0, 0n);
      this.call("CmdDispatch", commands, x, y, z);
      // From the shader's writes to the host's reads.
      this.call("CmdPipelineBarrier", commands, 0x800, 0x4000, 0, 1, info(46, 0x40, 0x2000), 0, 0n, 0, 0n);
      this.call("EndCommandBuffer", commands);
      this.call("QueueSubmit", this.queue, 1, info(4, 0, 0n, 0n, 1, struct(commands), 0, 0n), 0n);
      this.call("QueueWaitIdle", this.queue);
      return uploads.map(({ mapped }) => mapped.slice());
    } finally {
      for (const [destroyer, handle] of this.made.splice(0)) this.call(destroyer, device, handle, 0n);
      pinned = [];
    }
  }
}

let opened;

/** `{ device }`, or `{ reason }` why there is none. */
export function openDevice() {
  try {
    opened ??= { device: new Device() };
  } catch (error) {
    opened = { reason: `there is no Vulkan driver (${error.message}); see docs/development.md` };
  }
  return opened;
}
