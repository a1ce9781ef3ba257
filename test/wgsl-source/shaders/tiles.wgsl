// Two textured triangles in perspective, with holes. Each colour depends on something that APIs might disagree on.
struct Scene { transform: mat4x4f, tint: vec3f, gain: f32, weights: array<vec4f, 2>, twist: mat2x2f }
struct Varyings {
  @builtin(position) clip: vec4f,
  @location(0) uv: vec2f,
  @location(2) @interpolate(flat, either) triangle: u32,
}
override stripes = 5;

@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var picture: texture_2d<f32>;
@group(0) @binding(2) var blended: sampler;

@vertex
fn place(@location(0) corner: vec2f, @builtin(vertex_index) index: u32) -> Varyings {
  return Varyings(scene.transform * vec4(corner, 0.25, 1.0), corner * 0.5 + 0.5, index / 3);
}

fn darken(color: ptr<function, vec3f>, amount: f32) { *color *= 1 - amount; }

fn lookup(t: texture_2d<f32>, s: sampler, uv: vec2f) -> vec3f { return textureSample(t, s, scene.twist * uv).rgb; }

@fragment
fn shade(in: Varyings, @builtin(front_facing) isFront: bool) -> @location(0) vec4f {
  let pixel = vec2i(in.clip.xy);
  var color = lookup(picture, blended, in.uv) * scene.tint;
  if pixel.x % 16 < 2 && pixel.y < 20 { discard; }
  color += textureLoad(picture, pixel / 8 - 1, 0).bgr * scene.weights[in.triangle].x;
  darken(&color, f32((pixel.y - 32) % stripes + 4) / 20);
  var unset: f32;
  let slope = dpdy(in.clip.y) * 0.25 + unset;
  return vec4(color * scene.gain, select(0.5, 0.25, isFront) + slope + in.clip.z * 0.25 + f32(pixel.x / i32(unset)) / 512);
}
