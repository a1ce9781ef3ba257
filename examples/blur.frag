#version 450
// One direction of a Gaussian blur. Try -D TAPS=15.

#ifndef TAPS
#define TAPS 9
#endif

layout(binding = 0) uniform sampler2D image;
layout(push_constant) uniform Pass {
  vec2 direction;
  float sigma;
};

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
  vec2 stride = direction / vec2(textureSize(image, 0));
  vec4 sum = vec4(0.0);
  float total = 0.0;
  for (int i = -TAPS / 2; i <= TAPS / 2; i++) {
    float weight = exp(-0.5 * float(i * i) / (sigma * sigma));
    sum += weight * texture(image, uv + float(i) * stride);
    total += weight;
  }
  color = sum / total;
}
