// Fits a small neural network to a picture by gradient descent. Each dispatch of `learn` takes one step.
//
// The network maps a point to a colour through one layer of sine waves. Nothing here spells out a derivative of it:
// `bwd_diff` works that out.

static const int WAVES = 32;
// Each wave has a direction, a phase and a colour.
static const int WEIGHTS = 6 * WAVES;
static const int SAMPLES = 256;
static const float RATE = 0.02;

// It starts as zeros.
struct Training {
  float loss;
  uint steps;
  float changes[WEIGHTS];
  float2 moments[WEIGHTS];
};

RWStructuredBuffer<Training> training;

// WebGPU has atomics only for integers, so the sums of all the samples are kept in fixed point.
static const float FIXED_POINT = 65536;
groupshared Atomic<int> gradient[WEIGHTS];
groupshared Atomic<int> totalLoss;

float3 picture(float2 at) {
  let sky = lerp(float3(0.2, 0.3, 0.7), float3(1.0, 0.6, 0.3), at.y);
  let sun = smoothstep(0.22, 0.18, distance(at, float2(0.6, 0.45)));
  let hill = smoothstep(-0.02, 0.02, at.y - 0.75 - 0.08 * sin(7 * at.x));
  return lerp(lerp(sky, float3(1.0, 0.95, 0.6), sun), float3(0.1, 0.3, 0.15), hill);
}

// Between 0 and 1.
float random(uint seed) {
  seed = (seed ^ seed >> 16) * 0x7feb352du;
  seed = (seed ^ seed >> 15) * 0x846ca68bu;
  return (seed >> 8) / 16777216.0;
}

// A buffer holds no derivatives, so this says where they go.
[BackwardDerivative(addToGradient)]
[PreferRecompute]
float weight(int index) {
  return 2 * random(index + 1) - 1 + training[0].changes[index];
}

void addToGradient(int index, float derivative) {
  gradient[index].add(int(derivative * FIXED_POINT));
}

[Differentiable]
float3 network(no_diff float2 at) {
  float3 colour = 0.5;
  for (int i = 0; i < WEIGHTS; i += 6) {
    let wave = sin(10 * dot(float2(weight(i), weight(i + 1)), at - 0.5) + 3 * weight(i + 2));
    colour += 0.1 * wave * float3(weight(i + 3), weight(i + 4), weight(i + 5));
  }
  return colour;
}

[Differentiable]
float loss(no_diff float2 at) {
  let error = network(at) - picture(at);
  return dot(error, error);
}

// Adam: each weight moves by the recent mean of its slope, over the recent size of that.
void descend(int index, float slope, float steps) {
  let decay = float2(0.9, 0.99);
  let moments = lerp(float2(slope, slope * slope), training[0].moments[index], decay);
  let unbiased = moments / (1 - pow(decay, steps));
  training[0].moments[index] = moments;
  training[0].changes[index] -= RATE * unbiased.x / (sqrt(unbiased.y) + 1e-6);
}

[shader("compute")]
[numthreads(SAMPLES, 1, 1)]
void learn(uint thread : SV_GroupIndex) {
  let steps = training[0].steps + 1;
  if (thread < WEIGHTS) gradient[thread].store(0);
  if (thread == 0) totalLoss.store(0);
  GroupMemoryBarrierWithGroupSync();

  let seed = 2 * (steps * SAMPLES + thread);
  let at = float2(random(seed), random(seed + 1));
  bwd_diff(loss)(at, 1.0);
  totalLoss.add(int(loss(at) * FIXED_POINT));
  AllMemoryBarrierWithGroupSync();

  if (thread < WEIGHTS) descend(thread, gradient[thread].load() / (FIXED_POINT * SAMPLES), steps);
  if (thread == 0) {
    training[0].loss = totalLoss.load() / (FIXED_POINT * SAMPLES);
    training[0].steps = steps;
  }
}

// The picture on the left, and what the network has made of it on the right.
[shader("fragment")]
float4 show(float2 uv) : SV_Target {
  let at = float2(frac(2 * uv.x), uv.y);
  return float4(uv.x < 0.5 ? picture(at) : network(at), 1);
}
