// A shader from Shadertoy compiles as it is. Drag to move the sun.
#include "noise.glsl"

// Any other uniform gets a control.
uniform float cover;

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  vec2 p = fragCoord / iResolution.y;
  vec2 sun = iMouse.x > 0.0 ? iMouse.xy / iResolution.y : vec2(0.3, 0.75);
  vec3 color = mix(vec3(1.0, 0.75, 0.55), vec3(0.15, 0.35, 0.75), sqrt(p.y));
  color += vec3(1.0, 0.8, 0.5) * 0.04 / distance(p, sun);

  vec2 at = p * vec2(2.0, 4.0) + vec2(0.05 * iTime, 0.0);
  float here = layers(at);
  float light = 0.85 + 2.0 * (here - layers(at + 0.15 * (sun - p)));
  float cloud = smoothstep(0.45, 0.7, here + 0.4 * cover);
  fragColor = vec4(mix(color, light * vec3(1.0, 0.96, 0.94), cloud), 1.0);
}
