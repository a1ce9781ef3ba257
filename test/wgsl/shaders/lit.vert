// WebGL 1: attributes, matrices, an array of varyings and a struct of uniforms.
attribute vec3 position;
attribute vec3 normal;
attribute vec2 uv;
attribute mat3 instance;
uniform mat4 modelView, projection;
uniform mat2 uvTransform;
uniform float sway[3];
varying vec3 vNormal, vView;
varying vec2 vUv[2];
varying mat2 vFrame;
varying float unwritten;

void main() {
  vec4 view = modelView * vec4(position, 1.0);
  for (int i = 0; i < 3; i++) view.x += 0.03 * sin(sway[i] * float(i) + position.y);
  vNormal = normalize(instance * normal);
  vView = view.xyz;
  vUv[0] = uvTransform * uv;
  vUv[1] = uv.yx * uvTransform;
  vFrame = mat2(normal.xy, uv);
  gl_PointSize = 1.0;
  gl_Position = projection * view;
}
