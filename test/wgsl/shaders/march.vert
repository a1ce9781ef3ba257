#version 300 es
// A triangle that covers the screen, made from its vertex numbers.
const vec2 CORNERS[3] = vec2[](vec2(-1, -1), vec2(3, -1), vec2(-1, 3));
void main() { gl_Position = vec4(CORNERS[gl_VertexID % 3], gl_VertexID / 3, 2 - 1); }
