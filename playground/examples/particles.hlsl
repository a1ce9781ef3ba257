struct Particle {
  float3 position;
  float age;
  float3 velocity;
};

cbuffer Step : register(b0) {
  float2 bounds;
  float3 gravity;
  float seconds;
};

RWStructuredBuffer<Particle> particles : register(u1);

[numthreads(64, 1, 1)]
void main(uint3 thread : SV_DispatchThreadID) {
  Particle each = particles[thread.x];
  each.velocity += gravity * seconds;
  each.position += each.velocity * seconds;
  each.position.y = clamp(each.position.y, bounds.x, bounds.y);
  each.age += seconds;
  particles[thread.x] = each;
}
