#version 450
// Counts the pixels of each brightness. Each workgroup counts in shared memory, and then adds its totals.

layout(local_size_x = 16, local_size_y = 16) in;

layout(binding = 0, rgba8) readonly uniform image2D image;
layout(binding = 1) buffer Histogram {
  uint bins[256];
};

shared uint counts[256];

void main() {
  counts[gl_LocalInvocationIndex] = 0u;
  barrier();

  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (all(lessThan(pixel, imageSize(image)))) {
    float brightness = dot(imageLoad(image, pixel).rgb, vec3(0.2126, 0.7152, 0.0722));
    atomicAdd(counts[uint(brightness * 255.0)], 1u);
  }
  barrier();

  atomicAdd(bins[gl_LocalInvocationIndex], counts[gl_LocalInvocationIndex]);
}
