#version 300 es
in vec3 position;
in vec3 normal;
in vec2 uv;
uniform float turn;
out vec3 facing;
out vec2 place;

void main() {
  float c = cos(turn), s = sin(turn);
  mat3 tilt = mat3(1.0, 0.0, 0.0, 0.0, 0.8, 0.6, 0.0, -0.6, 0.8);
  mat3 model = tilt * mat3(c, 0.0, -s, 0.0, 1.0, 0.0, s, 0.0, c);
  facing = model * normal;
  place = uv;
  gl_Position = vec4(model * position * vec3(0.5, 0.5, -0.5), 1.0);
}
