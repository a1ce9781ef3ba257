// Moves particles, and counts those in each cell of a grid.
struct Particle { position: vec2f, velocity: vec2f }
struct Settings { gravity: vec2f, step: f32, @align(16) walls: array<vec4f, 2> }
const CELLS = 4u;
override group_size = 16u;

@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var<storage, read_write> particles: array<Particle>;
@group(0) @binding(2) var<storage, read_write> totals: array<atomic<u32>, CELLS * CELLS>;
var<workgroup> counts: array<atomic<u32>, CELLS * CELLS>;
var<private> bounces: i32;

fn bounce(speed: ptr<function, vec2f>, at: vec2f, wall: vec4f) {
  if dot(at, wall.xy) > wall.z && length(*speed) > 0.01 {
    *speed = reflect(*speed, normalize(wall.xy)) * 0.9;
    bounces++;
  }
}

fn advance(particle: ptr<storage, Particle, read_write>) -> vec2f {
  var speed = particle.velocity + settings.gravity * settings.step;
  for (var i = 0; i < 2; i++) { bounce(&speed, particle.position, settings.walls[i]); }
  *particle = Particle(fma(speed, vec2(settings.step), particle.position), speed);
  return particle.position;
}

@compute @workgroup_size(group_size)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  if id.x < arrayLength(&particles) {
    let cell = vec2u(saturate(advance(&particles[id.x])) * f32(CELLS - 1));
    switch bounces % 3 {
      case 0, 1: { atomicAdd(&counts[cell.y * CELLS + cell.x], 1u << u32(bounces)); }
      default: { }
    }
  }
  workgroupBarrier();
  var i = lane;
  loop {
    atomicAdd(&totals[i], atomicLoad(&counts[i]));
    continuing {
      i += group_size;
      break if i >= CELLS * CELLS;
    }
  }
}
