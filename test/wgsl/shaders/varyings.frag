#version 300 es
precision highp float;
in float singles[9];
centroid in vec2 inner;
in vec2 pairs[7];
in vec3 wide[3];
out vec4 color;

void main() {
  color = vec4(0.5);
  for (int i = 0; i < 3; i++) color.rgb += 0.05 * wide[i] * float(i + 1);
  for (int i = 0; i < 7; i++) color.ga += 0.02 * pairs[i] * float(i - 2);
  for (int i = 0; i < 9; i++) color.b += 0.001 * singles[i] * float(i);
  color.ra += 0.1 * inner;
}
