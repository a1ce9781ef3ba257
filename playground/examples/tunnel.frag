#version 300 es
precision highp float;

// WebGL's shaders compile as they are: loose uniforms are gathered
// into a block, and a sampler is split for WGSL.
uniform float time;
uniform vec2 resolution;
uniform sampler2D walls;

out vec4 color;

void main() {
  vec2 p = (2.0 * gl_FragCoord.xy - resolution) / resolution.y;
  float depth = 0.4 / length(p);
  vec2 at = vec2(atan(p.y, p.x) / 3.14159265, depth + 0.2 * time);
  vec3 wall = textureLod(walls, at, 0.0).rgb;
  color = vec4(wall * vec3(1.0, 0.6, 0.3) / (0.6 + depth * depth), 1.0);
}
