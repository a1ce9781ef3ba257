// Each frame the preview runs `move`, and then draws with `show`.
// Choose `move` as the entry point to see the buffer's numbers.
struct Particle {
  float2 position;
  float2 velocity;
};

cbuffer Frame : register(b0) {
  float timeDelta;
  float2 resolution;
  float wind;
};

RWStructuredBuffer<Particle> particles : register(u1);

static const uint COUNT = 64;

[numthreads(COUNT, 1, 1)]
void move(uint id : SV_DispatchThreadID) {
  Particle each = particles[id];
  if (each.position.y <= 0) {
    float2 chance = frac(id * float2(0.754878, 0.56984));
    each.position = 0;
    each.velocity = float2(0.5 * chance.x - 0.25, 0.6 + 0.7 * chance.y);
  }
  float step = clamp(timeDelta, 0.001, 0.05);
  each.velocity += float2(wind, -1) * step;
  each.position += each.velocity * step;
  particles[id] = each;
}

float4 show(float2 uv : TEXCOORD) : SV_Target {
  float2 p = (uv - float2(0.5, 0.05)) * resolution / resolution.y;
  float glow = 0;
  for (uint i = 0; i < COUNT; i++) {
    float2 away = p - particles[i].position;
    glow += 0.00006 / dot(away, away);
  }
  return float4(glow * float3(1, 0.55, 0.25), 1);
}
