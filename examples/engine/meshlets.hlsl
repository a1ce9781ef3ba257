// A mesh shader pipeline. The amplification shader culls meshlets, and the mesh shader unpacks those that are left.
#include "common.hlsli"

struct Meshlet {
  float4 sphere;
  uint firstVertex;
  uint firstTriangle;
  uint vertexCount : 16;
  uint triangleCount : 16;
};

struct Vertex {
  float3 position;
  float3 normal;
};

struct Visible {
  uint meshlets[32];
};

struct Corner {
  float4 position : SV_Position;
  float3 normal : NORMAL;
};

struct Face {
  uint id : SV_PrimitiveID;
  bool isCulled : SV_CullPrimitive;
};

StructuredBuffer<Meshlet> meshlets : register(t0);
ByteAddressBuffer vertexData : register(t1);
StructuredBuffer<uint> triangles : register(t2);

groupshared Visible visible;

[shader("amplification")]
[numthreads(32, 1, 1)]
void cull(uint index : SV_DispatchThreadID) {
  float4 sphere = meshlets[index].sphere;
  bool isSeen = true;
  for (int i = 0; i < 6; i++) isSeen &= dot(float4(sphere.xyz, 1), frame.planes[i]) > -sphere.w;
  if (isSeen) visible.meshlets[WavePrefixCountBits(isSeen)] = index;
  DispatchMesh(WaveActiveCountBits(isSeen), 1, 1, visible);
}

Corner cornerOf(uint index) {
  Vertex vertex = vertexData.Load<Vertex>(index * sizeof(Vertex));
  Corner corner = { mul(frame.viewProjection, float4(vertex.position, 1)), vertex.normal };
  return corner;
}

[shader("mesh")]
[numthreads(128, 1, 1)]
[outputtopology("triangle")]
void expand(
  uint thread : SV_GroupThreadID,
  uint group : SV_GroupID,
  in payload Visible chosen,
  out vertices Corner corners[64],
  out indices uint3 faces[126],
  out primitives Face attributes[126]
) {
  Meshlet meshlet = meshlets[chosen.meshlets[group]];
  SetMeshOutputCounts(meshlet.vertexCount, meshlet.triangleCount);
  if (thread < meshlet.vertexCount) corners[thread] = cornerOf(meshlet.firstVertex + thread);
  if (thread < meshlet.triangleCount) {
    uint3 face = unpack_u8u32(triangles[meshlet.firstTriangle + thread]).xyz;
    faces[thread] = face;
    attributes[thread].id = meshlet.firstTriangle + thread;
    attributes[thread].isCulled = face.x == face.y;
  }
}

[shader("pixel")]
float4 shade(Corner corner, uint id : SV_PrimitiveID) : SV_Target {
  float3 tint = (id >> uint3(0, 2, 4) & 3) / 3.0;
  return float4(tint * saturate(dot(normalize(corner.normal), frame.toSun)), 1);
}
