#version 300 es
layout(location = 3) in vec3 position;
layout(std140) uniform Frame { mat2 spin; float weights[5]; vec2 shift; };
struct Tint { vec3 rgb; float amount; };
out Tint tint;
void main() {
  tint = Tint(position * 0.25 + 0.5, weights[gl_VertexID % 5]);
  gl_Position = vec4(position.xy + 0.1 * (spin * shift), position.z, 1);
}
