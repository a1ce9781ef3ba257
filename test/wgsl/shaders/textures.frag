#version 300 es
// Each band of the picture has another kind of texture.
precision highp float;
uniform highp sampler2D heights;
uniform highp sampler3D volume;
uniform highp sampler2DArray pages;
uniform highp sampler2DShadow shadow;
uniform highp samplerCubeShadow pointShadow;
uniform highp sampler2DArrayShadow cascades;
uniform highp usampler2D ids;
uniform highp isampler2DArray deltas;
centroid in vec3 at;
flat in ivec3 chosen;
layout(location = 0) out vec4 color;

float lit(highp sampler2DShadow map, vec3 p) { return texture(map, p) + textureLod(map, p * 0.5, 0.0); }

void main() {
  vec2 slope = vec2(dFdx(at.x), dFdy(at.y)) * 10.0;
  switch (int(gl_FragCoord.y) % 12) {
    case 0: color = texture(volume, at); break;
    case 1: color = textureLod(pages, vec3(at.xy, chosen.x), 0.0); break;
    case 2: color = textureOffset(heights, at.xy, ivec2(-3, 2)); break;
    case 3: color = textureGrad(heights, at.xy, slope, slope.yx); break;
    case 4: color = vec4(lit(shadow, at) * 0.5, textureProj(shadow, vec4(at, 2)), textureGrad(shadow, at, vec2(1), vec2(1)), 1); break;
    case 5: color = vec4(texture(pointShadow, at.xyzx), texture(cascades, vec4(at.xy, 1, at.y)), 0, 1); break;
    case 6: color = vec4(texelFetchOffset(ids, ivec2(gl_FragCoord.xy) % 6, 0, ivec2(1, 2))) / 255.0; break;
    case 7: color = vec4(texture(ids, gl_FragCoord.xy / 19.0 - 1.1)) / 255.0; break;
    case 8: color = vec4(textureOffset(deltas, vec3(gl_FragCoord.yx / 23.0, chosen.y), ivec2(1, -1))) / 255.0 + 0.5; break;
    case 9: color = vec4(textureSize(pages, 0), textureSize(shadow, 0).x) / 10.0; break;
    case 10: color = textureProjLod(heights, vec4(at, 1.5), 0.0); break;
    default: color = vec4(slope + 0.5, fwidth(at.z) * 10.0, 1);
  }
  gl_FragDepth = gl_FragCoord.z * gl_FragCoord.w;
}
