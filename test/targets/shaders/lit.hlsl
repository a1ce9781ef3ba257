// Lopsided on purpose: depth, facing, the position of a pixel and its derivatives all show in the colour.
cbuffer Scene { float4 tint; float gain; float3 direction; row_major float2x2 turn; };
Texture2D albedo;
SamplerState smooth;

struct Varyings { float4 position : SV_Position; float2 uv : TEXCOORD0; nointerpolation uint which : WHICH; float3 normal : NORMAL; };

[shader("vertex")]
Varyings vertexMain(float4 position : POSITION, float3 normal : NORMAL, uint id : SV_VertexID) {
  Varyings result = { position, mul(turn, position.xy), id / 3, normal };
  return result;
}

float stripes(float y) {
  for (int i = 0; i < 4; i++) {
    if (y < 16 * i) return 0.25 * i;
  }
  return 0;
}

[shader("pixel")]
float4 fragmentMain(Varyings input, bool isFront : SV_IsFrontFace) : SV_Target {
  float light = saturate(dot(normalize(input.normal), direction)) * gain;
  float3 colour = albedo.SampleLevel(smooth, input.uv, 0).rgb * tint.rgb * light;
  return float4(colour.r + stripes(input.position.y), isFront ? colour.g : input.position.z, colour.b + 8 * ddy(input.uv.x), 0.5 + 0.25 * input.which);
}
