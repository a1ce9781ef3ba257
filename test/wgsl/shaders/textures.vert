#version 300 es
in vec4 position;
in vec3 coordinates;
in ivec2 tags;
in uint flags;
uniform highp sampler2D heights;
centroid out vec3 at;
flat out ivec3 chosen;
invariant gl_Position;

void main() {
  at = coordinates * 3.0 - 1.0;
  chosen = ivec3(2, 1, 0) + (tags.xyx + int(flags)) / 100;
  gl_Position = position + 0.125 * vec4(texture(heights, coordinates.xy).xy, texelFetch(heights, tags, 0).z, 0);
}
