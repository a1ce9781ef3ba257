// A cube and a texture, in the place of files that an application would load.

const CORNERS = [-1, -1, 1, -1, 1, 1, -1, -1, 1, 1, -1, 1];

/** 36 vertices, each with a position, a normal and texture coordinates. */
export function cube(device: GPUDevice): GPUBuffer {
  const numbers: number[] = [];
  for (let face = 0; face < 6; face++) {
    const side = face < 3 ? 1 : -1;
    const turned = (vector: number[]): number[] => vector.map((_, i) => vector[(i + face) % 3]);
    for (let i = 0; i < CORNERS.length; i += 2) {
      const [x, y] = CORNERS.slice(i);
      numbers.push(...turned([x * side, y, side]), ...turned([0, 0, side]), (x + 1) / 2, (y + 1) / 2);
    }
  }
  const buffer = device.createBuffer({
    size: 4 * numbers.length,
    usage: GPUBufferUsage.VERTEX | GPUBufferUsage.COPY_DST,
  });
  device.queue.writeBuffer(buffer, 0, Float32Array.from(numbers));
  return buffer;
}

/** Orange and blue squares. */
export function checkerboard(device: GPUDevice): GPUTexture {
  const [orange, blue] = [
    [255, 128, 0, 255],
    [0, 64, 255, 255],
  ];
  const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST;
  const texture = device.createTexture({ size: [2, 2], format: "rgba8unorm", usage });
  device.queue.writeTexture(
    { texture },
    Uint8Array.from([orange, blue, blue, orange].flat()),
    { bytesPerRow: 8 },
    [2, 2],
  );
  return texture;
}
