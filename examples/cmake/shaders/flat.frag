#version 450
#extension GL_GOOGLE_include_directive : require
#include "palette.glsl"

layout(location = 0) out vec4 color;

void main() {
  color = vec4(BASE_COLOR, 1.0);
}
