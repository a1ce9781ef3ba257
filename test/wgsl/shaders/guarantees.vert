#version 300 es
// Half of the depths are below zero.
in vec3 position;
out vec2 place;

void main() {
  place = position.xy;
  gl_Position = vec4(position, 1.0);
}
