#version 450

// The preview fills in `time`, `resolution` and `mouse`.
layout(binding = 0) uniform Frame {
  float time;
  vec2 resolution;
  vec2 mouse;
};

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

const int WAVES = 5;

float height(vec2 p) {
  float sum = 0.0;
  for (int i = 1; i <= WAVES; i++) {
    p += 0.45 / i * sin(i * 1.7 * p.yx + 0.3 * time + i);
    sum += sin(p.x + p.y) / i;
  }
  return 0.5 + 0.22 * sum;
}

void main() {
  vec2 p = (uv - 0.5) * resolution / resolution.y;
  float h = height(4.0 * p + mouse / resolution);
  vec3 ground = 0.5 + 0.45 * cos(5.0 * h + vec3(3.6, 2.7, 1.9));
  float line = abs(fract(14.0 * h) - 0.5) / fwidth(14.0 * h);
  color = vec4(ground * mix(0.55, 1.0, min(line, 1.0)), 1.0);
}
