#version 450
// A skinned mesh: up to four bones move each vertex.

layout(constant_id = 0) const bool SKINNED = true;

layout(set = 0, binding = 0) uniform Camera {
  mat4 viewProjection;
  vec3 eye;
} camera;

layout(set = 1, binding = 0) readonly buffer Skeleton {
  mat4 bones[];
};

layout(push_constant) uniform Draw {
  mat4 model;
};

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in uvec4 joints;
layout(location = 4) in vec4 weights;

layout(location = 0) out vec3 worldNormal;
layout(location = 1) out vec3 toEye;
layout(location = 2) out vec2 surfaceUv;

mat4 skin() {
  mat4 blended = mat4(0.0);
  for (int i = 0; i < 4; i++) blended += weights[i] * bones[joints[i]];
  return blended;
}

void main() {
  mat4 toWorld = SKINNED ? model * skin() : model;
  vec4 world = toWorld * vec4(position, 1.0);
  worldNormal = mat3(toWorld) * normal;
  toEye = camera.eye - world.xyz;
  surfaceUv = uv;
  gl_Position = camera.viewProjection * world;
}
