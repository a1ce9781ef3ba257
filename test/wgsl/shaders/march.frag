#version 300 es
// In the manner of Shadertoy: terse, with globals, swizzled arguments, commas and words that WGSL reserves.
precision highp float;
uniform vec3 iResolution;
uniform float iTime;
out vec4 outColor;
#define R(a) mat2(cos(a + vec4(0, 33, 11, 0)))

float glow = 0., ref;
struct Hit { float d; int type; };
Hit nearer(Hit a, Hit b) { if (a.d < b.d) return a; return b; }
void fold(inout vec2 p, float a) { p = abs(p * R(a)) - .2; }
float box(vec3 p, vec3 b) { return length(max(p = abs(p) - b, 0.)) + min(max(p.x, max(p.y, p.z)), 0.); }
float box(vec3 p, float b) { return box(p, vec3(b)); }

Hit map(vec3 p) {
  vec3 mod_ = p;
  mod_.xz *= R(ref);
  for (int i; i++ < 2;) { fold(mod_.zy, ref); mod_ = mod_.yzx, p.z += .01; }
  float self = box(mod_, .3) - .05;
  glow += .002 / (.1 + self * self);
  return nearer(Hit(self, 1), Hit(p.y + 1. + .1 * sin(mod(p.x, -2.) * 3.1416), 2));
}

void mainImage(out vec4 O, vec2 U) {
  vec3 target = normalize(vec3((U + U - iResolution.xy) / iResolution.y, 1.5)), from = vec3(0, 0, -2.5);
  float t = 0.;
  ref = iTime * .5;
  Hit h;
  int loop = 0;
  do h = map(from + target * t); while (t += h.d, ++loop < 24 && t < 6.);
  vec2 e = vec2(.02, 0);
  vec3 p = from + target * min(t, 6.), n = normalize(map(p).d - vec3(map(p - e.xyy).d, map(p - e.yxy).d, map(p - e.yyx).d));
  O = vec4(glow);
  switch (h.type) {
    case 1: O.r += .3;
    default: O.gb += .2 + .2 * n.yx; if (t > 6.) break;
    case 7: O.a = exp(-t * .2);
  }
  O = tanh(sqrt(abs(O)));
}

void main() { mainImage(outColor, gl_FragCoord.xy); }
