#include "tone.hlsli"

RWStructuredBuffer<float4> pixels;

[shader("compute")]
[numthreads(64, 1, 1)]
void expose(uint3 id : SV_DispatchThreadID) {
  pixels[id.x].rgb = toneMapped(pixels[id.x].rgb);
}
