#version 300 es
// More varyings than WebGPU has locations.
in vec3 position;
out vec3 wide[3];
out vec2 pairs[7];
out float singles[9];
centroid out vec2 inner;
out vec4 unread;

void main() {
  for (int i = 0; i < 3; i++) wide[i] = sin(position * float(i + 1));
  for (int i = 0; i < 7; i++) pairs[i] = cos(position.xy + float(i));
  for (int i = 0; i < 9; i++) singles[i] = position.x * float(i) - position.y;
  inner = position.yx;
  gl_Position = vec4(position, 1.0);
}
