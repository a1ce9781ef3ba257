#version 450
#extension GL_GOOGLE_include_directive : require
#include "light.glsl"

layout(local_size_x = 64) in;
layout(binding = 0) buffer Points { vec4 points[]; };

void main() {
  points[gl_GlobalInvocationID.x].xyz = shade(points[gl_GlobalInvocationID.x].xyz);
}
