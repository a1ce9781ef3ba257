// A post-processing chain of three passes: a histogram, bloom, and tone mapping.
#include "common.hlsli"

enum class Curve : uint { Reinhard, Filmic };

cbuffer Pass : register(b0) {
  float2 texelSize;
  float threshold;
  Curve curve;
};

Texture2D<float3> scene : register(t1);
Texture2D<float3> bloom : register(t2);
[[vk::image_format("r11g11b10f")]] RWTexture2D<float3> target : register(u3);
RWByteAddressBuffer histogram : register(u4);

groupshared uint bins[64];

[RootSignature(ENGINE_ROOT_SIGNATURE)]
[shader("compute")]
[numthreads(8, 8, 1)]
void measure(uint2 pixel : SV_DispatchThreadID, uint thread : SV_GroupIndex) {
  bins[thread] = 0;
  GroupMemoryBarrierWithGroupSync();
  uint bin = clamp(log2(luminance(scene[pixel])) * 4 + 32, 0, 63);
  if (WaveActiveAllEqual(bin)) {
    uint count = WaveActiveCountBits(true);
    if (WaveIsFirstLane()) InterlockedAdd(bins[bin], count);
  } else {
    InterlockedAdd(bins[bin], 1);
  }
  GroupMemoryBarrierWithGroupSync();
  histogram.InterlockedAdd(thread * sizeof(uint), bins[thread]);
}

[shader("compute")]
[numthreads(8, 8, 1)]
void extractBloom(uint2 pixel : SV_DispatchThreadID) {
  static const int2 corners[] = { -1, -1, 1, -1, -1, 1, 1, 1 };
  float3 sum = 0.xxx;
  [unroll] for (int i = 0; i < 4; i++) {
    float3 colour = scene.SampleLevel(linearClamp, (pixel + 0.5) * texelSize, 0, corners[i]);
    sum += colour * max(luminance(colour) - threshold, 0) / (1 + luminance(colour));
  }
  target[pixel] = sum / 4;
}

[shader("pixel")]
float4 toneMap(float4 position : SV_Position, float2 uv : TEXCOORD) : SV_Target {
  float3 x = (scene[position.xy] + bloom.Sample(linearClamp, uv)) * frame.exposure;
  switch (curve) {
    case Curve::Reinhard: x /= 1 + x; break;
    case Curve::Filmic: x = (2.51 * square(x) + 0.03 * x) / (2.43 * square(x) + 0.59 * x + 0.14); break;
  }
  return float4(encodeSrgb(saturate(x)), 1);
}
