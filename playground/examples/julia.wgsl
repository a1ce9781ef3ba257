// The preview runs a compute shader for each texel of its image, and shows that.
struct Frame {
  time: f32,
  zoom: f32,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var image: texture_storage_2d<rgba8unorm, write>;

const STEPS = 64;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let place = vec2f(id.xy) / vec2f(textureDimensions(image)) - 0.5;
  let c = vec2f(-0.78, 0.16) + 0.03 * vec2f(cos(frame.time), sin(frame.time));
  var z = place * 3 * exp2(-4 * frame.zoom);
  var count = 0;
  for (; count < STEPS && dot(z, z) < 16; count++) {
    z = vec2f(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
  }
  let depth = sqrt(f32(count) / STEPS);
  textureStore(image, id.xy, vec4f(depth * (0.6 + 0.4 * cos(7 * depth + vec3f(2, 1.2, 0))), 1));
}
