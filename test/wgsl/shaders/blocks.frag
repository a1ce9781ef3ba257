#version 300 es
// Layouts that WGSL has no types for, and the functions that it lacks.
precision highp float;
precision highp int;
struct Tint { vec3 rgb; float amount; };
struct Inner { float a; vec2 b[2]; mat3x2 c; };
layout(std140) uniform Frame { mat2 spin; float weights[5]; vec2 shift; };
layout(std140, row_major) uniform Odd { mat4x3 wide; mat2x4 tall[2]; Inner inner[2]; vec3 v; float f; } odd;
uniform mat3 basis;
uniform mat4 whole;
uniform bvec2 switches;
uniform uvec3 seed;
in Tint tint;
out vec4 color;

float total(float values[5]) { float sum = 0.0; for (int i = 0; i < values.length(); i++) sum += values[i]; return sum; }
uvec3 hash(uvec3 v) { v = v * 1664525u + 1013904223u; v.x += v.y * v.z; v ^= v >> 16u; v.y += v.z * v.x; return v; }

void main() {
  ivec2 p = ivec2(gl_FragCoord.xy);
  int i = p.x & 1, band = p.y % 8;
  Inner copy = odd.inner[i];
  float whole_, part = modf(gl_FragCoord.x / 7.0 - 3.0, whole_);
  if (band == 0) color = vec4(odd.wide * vec4(tint.rgb, 1) * 0.4, odd.wide[p.x % 4][p.x % 3]);
  else if (band == 1) color = odd.tall[i] * copy.b[1 - i] * 0.5;
  else if (band == 2) color = vec4(copy.c * odd.v * 0.4, copy.a, odd.f);
  else if (band == 3) color = vec4(total(weights) * 0.2, spin[i], tint.amount);
  else if (band == 4) color = vec4(inverse(basis) * tint.rgb, (inverse(whole) * vec4(1)).w * determinant(inverse(mat2(basis))) * 0.5);
  else if (band == 5) color = vec4(hash(seed + uvec3(p, 0)) & 255u, packUnorm2x16(vec2(0.25)) >> 24) / 255.0;
  else if (band == 6) color = vec4(isnan(uintBitsToFloat(0x7fc00000u * uint(i))), isinf(1.0 / float(i)), mix(vec2(0.2), shift, switches));
  else color = vec4(abs(part), whole_ * 0.1 + 0.4, outerProduct(shift, odd.v)[2] * matrixCompMult(spin, spin));
}
