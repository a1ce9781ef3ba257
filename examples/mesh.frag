#version 450
// Lights the output of mesh.vert. It needs no #extension to include a file, and its binding numbers are assigned.

#include "include/lighting.glsl"

uniform sampler2D albedoMap;
uniform Lights {
  Light lights[4];
  int lightCount;
};

layout(location = 0) in vec3 worldNormal;
layout(location = 1) in vec3 toEye;
layout(location = 2) in vec2 surfaceUv;
out vec4 color;

void main() {
  vec4 albedo = texture(albedoMap, surfaceUv);
  if (albedo.a < 0.5) discard;
  vec3 lit = vec3(0.0);
  for (int i = 0; i < lightCount; i++) lit += shade(lights[i], albedo.rgb, normalize(worldNormal), normalize(toEye));
  color = vec4(lit, 1.0);
}
