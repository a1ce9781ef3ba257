#pragma once

struct Light {
  vec3 direction;
  vec3 color;
};

// Lambert's diffuse term, and a Blinn-Phong highlight.
vec3 shade(Light light, vec3 albedo, vec3 normal, vec3 toEye) {
  float diffuse = max(dot(normal, -light.direction), 0.0);
  float highlight = pow(max(dot(normal, normalize(toEye - light.direction)), 0.0), 64.0);
  return light.color * diffuse * (albedo + highlight);
}
