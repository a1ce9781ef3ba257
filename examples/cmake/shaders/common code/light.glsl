#include "palette.glsl"

vec3 shade(vec3 normal) {
  return BASE_COLOR * max(dot(normalize(normal), vec3(0.0, 0.6, 0.8)), 0.0);
}
