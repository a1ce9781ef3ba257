#include "tone.hlsli"

Texture2D scene : register(t0);
SamplerState smooth : register(s1);

float4 PSMain(float2 uv : TEXCOORD0) : SV_Target {
  return float4(toneMapped(scene.Sample(smooth, uv).rgb), 1);
}
