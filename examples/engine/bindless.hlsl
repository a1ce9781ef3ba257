// A material whose every resource is found by its index in a descriptor heap.
#include "common.hlsli"

struct Draw {
  uint vertices;
  uint transform;
  uint material;
};

struct Vertex {
  float3 position;
  float u;
  float3 normal;
  float v;
};

struct Transform {
  float3x4 toWorld;
};

struct Material {
  float4 tint;
  uint albedo : 20;
  uint sampler : 11;
  uint isCutOut : 1;

  float4 colourAt(float2 uv) {
    Texture2D texture = ResourceDescriptorHeap[NonUniformResourceIndex(albedo)];
    SamplerState filter = SamplerDescriptorHeap[sampler];
    return tint * texture.Sample(filter, uv);
  }
};

struct Varyings {
  float4 position : SV_Position;
  float3 normal : NORMAL;
  float2 uv : TEXCOORD;
};

[[vk::push_constant]] Draw draw;
StructuredBuffer<Material> materials : register(t0);

[shader("vertex")]
Varyings place(uint index : SV_VertexID) {
  StructuredBuffer<Vertex> vertices = ResourceDescriptorHeap[draw.vertices];
  ConstantBuffer<Transform> transform = ResourceDescriptorHeap[draw.transform];
  Vertex vertex = vertices[index];
  Varyings result;
  result.position = mul(frame.viewProjection, float4(mul(transform.toWorld, float4(vertex.position, 1)), 1));
  result.normal = mul((float3x3)transform.toWorld, vertex.normal);
  result.uv = float2(vertex.u, vertex.v);
  return result;
}

[shader("pixel")]
float4 shade(Varyings input) : SV_Target {
  Material material = materials[draw.material];
  float4 colour = material.colourAt(input.uv);
  if (material.isCutOut) clip(colour.a - 0.5);
  return colour * saturate(dot(normalize(input.normal), frame.toSun));
}
