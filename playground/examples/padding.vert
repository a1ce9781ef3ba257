#version 450

// See Reflection for what std140 and std430 make of these.
struct Light {
  vec3 direction;
  vec3 color;
  float power;
};

layout(std140, binding = 0) uniform Scene {
  float exposure;
  mat3 turn;
  float weights[3];
  Light sun;
} scene;

layout(std430, binding = 1) readonly buffer Skin {
  float weights[3];
  vec2 offsets[];
} skin;

layout(location = 0) in vec3 position;
layout(location = 0) out vec3 tint;

void main() {
  tint = scene.sun.color * scene.exposure * skin.weights[0];
  gl_Position = vec4(scene.turn * position, 1.0);
  gl_Position.xy += skin.offsets[gl_InstanceIndex];
}
