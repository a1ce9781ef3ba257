// Soft blobs learn a picture by gradient descent.
// The compiler writes the derivative: see `bwd_diff`.
// Press Restart to watch it again.
uniform uint frame;

struct Blob : IDifferentiable {
  float2 centre;
  float sharpness;
  float3 color;
}

static const uint BLOBS = 64;
static const uint SAMPLES = 256;
RWStructuredBuffer<Blob> blobs;

// What is to be learnt: a sun behind hills.
float3 picture(float2 p) {
  if (p.y < 0.3 + 0.08 * sin(7 * p.x)) return float3(0.1, 0.45, 0.25);
  if (distance(p, float2(0.6, 0.55)) < 0.2) return float3(1, 0.8, 0.2);
  return lerp(float3(1, 0.4, 0.3), float3(0.1, 0.2, 0.6), p.y);
}

[Differentiable]
float3 glow(Blob blob, no_diff float2 p) {
  float2 away = (p - blob.centre) * exp(blob.sharpness);
  return blob.color * exp(-dot(away, away));
}

float3 model(float2 p) {
  float3 sum = 0;
  for (uint i = 0; i < BLOBS; i++) sum += glow(blobs[i], p);
  return sum;
}

// Points that are spread evenly, and are others in each frame.
float2 pointAt(uint i) {
  return frac((frame % 256 * SAMPLES + i) * float2(0.754878, 0.56984));
}

groupshared float3 errors[SAMPLES];

[shader("compute")]
[numthreads(SAMPLES, 1, 1)]
void learn(uint id : SV_GroupIndex) {
  errors[id] = model(pointAt(id)) - picture(pointAt(id));
  AllMemoryBarrierWithGroupSync();
  if (id >= BLOBS) return;

  Blob blob = blobs[id];
  if (frame == 0) blob = Blob((float2(id % 8, id / 8) + 0.5) / 8, 2.2, 0);
  Blob next = blob;
  for (uint i = 0; i < SAMPLES; i++) {
    var pair = diffPair(blob);
    bwd_diff(glow)(pair, pointAt(i), errors[i]);
    next.centre -= 0.0003 * pair.d.centre;
    next.sharpness -= 0.03 * pair.d.sharpness;
    next.color -= 0.02 * pair.d.color;
  }
  blobs[id] = next;
}

// The model, with the picture in its corner.
[shader("fragment")]
float4 show(float2 uv : TEXCOORD) : SV_Target {
  return float4(all(uv < 0.25) ? picture(4 * uv) : model(uv), 1);
}
