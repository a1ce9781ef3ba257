#version 300 es
precision highp float;
uniform sampler2D albedo;
uniform vec3 sun;
in vec3 facing;
in vec2 place;
out vec4 color;

void main() {
  float light = AMBIENT + (1.0 - AMBIENT) * max(dot(normalize(facing), sun), 0.0);
  color = vec4(texture(albedo, place).rgb * light, 1.0);
}
