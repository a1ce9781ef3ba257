precision highp float;
struct Light { vec3 position; float range; vec3 color; bool isOn; };
struct Material { sampler2D map; vec2 scale; };
uniform Light lights[3];
uniform Material material;
uniform sampler2D layers[2];
uniform samplerCube sky;
uniform int mode;
varying vec3 vNormal, vView;
varying vec2 vUv[2];
varying mat2 vFrame;

float average(vec3 v) { return dot(v, vec3(1.0 / 3.0)); }
vec4 blurred(sampler2D source, vec2 at) { return 0.5 * (texture2D(source, at) + texture2D(source, at + 0.1, 1.0)); }
vec4 albedo(Material m) { return blurred(m.map, vUv[0] * m.scale); }

void shade(const in Light light, inout vec3 total, out float fade) {
  vec3 toLight = light.position - vView;
  fade = smoothstep(3.0 + light.range, 0.0, length(toLight));
  if (!light.isOn) return;
  total += light.color * fade * max(dot(vNormal, normalize(toLight)), 0.1);
}

void main() {
  if (mod(gl_FragCoord.x - gl_FragCoord.y * 2.0, 17.0) < 1.0) discard;
  vec3 total = vec3(0.1);
  float fade;
  for (int i = 0; i < 3; i++) shade(lights[i], total, fade);
  vec4 base = gl_FrontFacing ? albedo(material) : blurred(layers[1], vFrame * vUv[1]);
  if (mode > 0 && average(base.rgb) > 0.0) base *= texture2DProj(layers[0], vec3(vUv[1], 2.0));
  gl_FragColor.rgb = base.rgb * total + 0.3 * textureCube(sky, reflect(vView, vNormal)).rgb;
  gl_FragColor.a = fade;
}
