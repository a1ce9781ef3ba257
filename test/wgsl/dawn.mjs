// Dawn, Chromium's WebGPU, as a judge of WGSL. The backend "null" only validates, and "vulkan" needs a driver.

/** By backend. Dawn crashes if the object that `create` returned is collected, so each is kept with its device. */
const opened = new Map();

/** Resolves to `{ device }`, or to `{ reason }` if there is none. */
export function openDawn(backend) {
  if (!opened.has(backend)) {
    const withReason = ({ message }) => ({ reason: `Dawn has no ${backend} device: ${message.split("\n")[0]}` });
    opened.set(backend, open(backend).catch(withReason));
  }
  return opened.get(backend);
}

async function open(backend) {
  const { create, globals } = await import("webgpu");
  Object.assign(globalThis, globals);
  const gpu = create([`backend=${backend}`]);
  const adapter = await gpu.requestAdapter();
  if (adapter === null) throw new Error("there is no adapter");
  return { gpu, device: await adapter.requestDevice({ requiredFeatures: [...adapter.features] }) };
}

/** What Dawn holds against the code; empty if it is valid. */
export async function complaintAbout(code) {
  const { device, reason } = await openDawn("null");
  if (device === undefined) throw new Error(reason);
  device.pushErrorScope("validation");
  device.createShaderModule({ code });
  return (await device.popErrorScope())?.message ?? "";
}
