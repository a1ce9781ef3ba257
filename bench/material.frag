// A forward material, for permutations.mjs. A is the number of lights, B that of shadow taps, and C picks features.
#version 450

#define HAS_NORMAL_MAP ((C & 1) != 0)
#define HAS_EMISSION ((C & 2) != 0)
#define HAS_FOG ((C & 4) != 0)
#define HAS_CUTOUT ((C & 8) != 0)

struct Light {
  vec4 positionAndRange;
  vec4 colorAndPower;
  mat4 toShadow;
};

layout(set = 0, binding = 0) uniform Scene {
  vec3 eye;
  float exposure;
  vec4 fog;
  Light lights[A + 1];
} scene;
layout(set = 0, binding = 1) uniform sampler2DArrayShadow shadows;
layout(set = 0, binding = 2) uniform samplerCube sky;
layout(set = 1, binding = 0) uniform sampler2D albedoMap;
layout(set = 1, binding = 1) uniform sampler2D surfaceMap;
layout(set = 1, binding = 2) uniform sampler2D normalMap;
layout(set = 1, binding = 3) uniform sampler2D emissionMap;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 tangent;
layout(location = 3) in vec2 uv;
layout(location = 0) out vec4 color;

const float PI = 3.14159265;

vec3 surfaceNormal() {
  vec3 n = normalize(normal);
#if HAS_NORMAL_MAP
  vec3 t = normalize(tangent.xyz - n * dot(n, tangent.xyz));
  n = normalize(mat3(t, cross(n, t) * tangent.w, n) * (texture(normalMap, uv).xyz * 2.0 - 1.0));
#endif
  return n;
}

float lit(int light) {
  vec4 place = scene.lights[light].toShadow * vec4(position, 1.0);
  place.xyz /= place.w;
  vec2 texel = 1.0 / vec2(textureSize(shadows, 0).xy);
  float sum = 0.0;
  for (int tap = 0; tap <= B; tap++) {
    float angle = 2.4 * float(tap);
    vec2 offset = vec2(cos(angle), sin(angle)) * sqrt(float(tap)) * texel;
    sum += texture(shadows, vec4(place.xy + offset, float(light), place.z));
  }
  return sum / float(B + 1);
}

vec3 fresnel(vec3 base, float cosine) {
  return base + (1.0 - base) * pow(1.0 - cosine, 5.0);
}

vec3 reflected(vec3 n, vec3 v, vec3 l, vec3 albedo, float metal, float rough) {
  vec3 h = normalize(v + l);
  float nl = max(dot(n, l), 0.0), nv = max(dot(n, v), 1e-4), nh = max(dot(n, h), 0.0);
  float a2 = rough * rough * rough * rough;
  float spread = nh * nh * (a2 - 1.0) + 1.0;
  float visible = 0.5 / (nl * sqrt(nv * nv * (1.0 - a2) + a2) + nv * sqrt(nl * nl * (1.0 - a2) + a2));
  vec3 f = fresnel(mix(vec3(0.04), albedo, metal), max(dot(v, h), 0.0));
  return ((1.0 - f) * (1.0 - metal) * albedo / PI + f * visible * a2 / (PI * spread * spread)) * nl;
}

void main() {
  vec4 albedo = texture(albedoMap, uv);
#if HAS_CUTOUT
  if (albedo.a < 0.5) discard;
#endif
  vec3 surface = texture(surfaceMap, uv).rgb;
  vec3 n = surfaceNormal();
  vec3 v = normalize(scene.eye - position);
  vec3 sum = textureLod(sky, reflect(-v, n), surface.g * 8.0).rgb * albedo.rgb * surface.r;
  for (int i = 0; i < A; i++) {
    vec3 toLight = scene.lights[i].positionAndRange.xyz - position;
    float fade = clamp(1.0 - length(toLight) / scene.lights[i].positionAndRange.w, 0.0, 1.0);
    vec3 power = scene.lights[i].colorAndPower.rgb * scene.lights[i].colorAndPower.a * fade * fade;
    sum += reflected(n, v, normalize(toLight), albedo.rgb, surface.b, surface.g) * power * lit(i);
  }
#if HAS_EMISSION
  sum += texture(emissionMap, uv).rgb;
#endif
#if HAS_FOG
  sum = mix(scene.fog.rgb, sum, exp(-scene.fog.a * distance(scene.eye, position)));
#endif
  color = vec4(1.0 - exp(-sum * scene.exposure), albedo.a);
}
