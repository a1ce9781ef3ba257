#version 300 es
// What WebGL defines: the origin, facing, `out` parameters, fetches outside a texture, and a colour without alpha.
precision highp float;
uniform sampler2D cells;
uniform highp sampler2DArray layers;
uniform float weights[3];
in vec2 place;
out vec3 color;

void gather(out float light) { light += 0.1; }

void main() {
  float total = 0.0;
  for (int pass = 0; pass < 3; pass++) {
    float light;
    gather(light);
    total += light;
  }
  ivec2 texel = ivec2(gl_FragCoord.xy) / 4 - 3;
  vec4 fetched = texelFetch(cells, texel, 0) + texelFetchOffset(layers, ivec3(texel, texel.x / 2), 0, ivec2(1, -2));
  float slope = dFdy(place.y * place.y + place.x) * 6.0;
  color.r = total + 0.3 * fetched.r + slope;
  color.g = weights[texel.y - 4] * gl_FragCoord.y / 64.0 + 0.2 * fetched.a;
  color.b = (gl_FrontFacing ? 0.5 : 0.1) + 0.5 * gl_FragCoord.z;
}
