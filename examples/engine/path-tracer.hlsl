// A ray tracing library with a shader for each of the six stages.
#include "common.hlsli"

struct [raypayload] Path {
  float3 colour : read(caller) : write(closesthit, miss);
  uint depth : read(closesthit) : write(caller);
};

struct SphereHit {
  float3 normal;
};

struct Tint {
  float3 value;
};

struct Material {
  float3 albedo;
  float cutoff;
  uint pattern;
};

RaytracingAccelerationStructure world : register(t0);
RWTexture2D<float4> image : register(u1);
StructuredBuffer<float4> spheres : register(t2);
Texture2D masks[] : register(t0, space2);
[[vk::shader_record_ext]] ConstantBuffer<Material> material;

float3 trace(float3 origin, float3 direction, uint depth) {
  RayDesc ray = { origin, 0.001, direction, 1e4 };
  Path path = { 0, 0, 0, depth };
  if (depth < 3) TraceRay(world, RAY_FLAG_CULL_BACK_FACING_TRIANGLES, ~0, 0, 1, 0, ray, path);
  return path.colour;
}

bool seesSun(float3 origin) {
  RayQuery<RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH | RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES> query;
  RayDesc ray = { origin, 0.001, frame.toSun, 1e4 };
  query.TraceRayInline(world, RAY_FLAG_NONE, 0xff, ray);
  while (query.Proceed()) query.CommitNonOpaqueTriangleHit();
  return query.CommittedStatus() == COMMITTED_NOTHING;
}

[shader("raygeneration")]
void camera() {
  float2 screen = (DispatchRaysIndex().xy + 0.5) / DispatchRaysDimensions().xy * 2 - 1;
  float4 far = mul(frame.inverseViewProjection, float4(screen, 1, 1));
  image[DispatchRaysIndex().xy] = float4(trace(frame.eye, normalize(far.xyz / far.w - frame.eye), 0), 1);
}

[shader("intersection")]
void intersectSphere() {
  float4 sphere = spheres[PrimitiveIndex()];
  float3 offset = ObjectRayOrigin() - sphere.xyz;
  float along = dot(offset, ObjectRayDirection());
  float gap = square(along) - dot(offset, offset) + square(sphere.w);
  if (gap < 0) return;
  float distance = -along - sqrt(gap);
  SphereHit hit = { (offset + distance * ObjectRayDirection()) / sphere.w };
  ReportHit(distance, 0, hit);
}

[shader("anyhit")]
void cutOut(inout Path path, BuiltInTriangleIntersectionAttributes hit) {
  Texture2D mask = masks[NonUniformResourceIndex(InstanceID())];
  if (mask.SampleLevel(linearClamp, hit.barycentrics, 0).a < material.cutoff) IgnoreHit();
}

[shader("closesthit")]
void shadeSphere(inout Path path, in SphereHit hit) {
  float3 place = WorldRayOrigin() + RayTCurrent() * WorldRayDirection();
  float3 normal = normalize(mul((float3x3)ObjectToWorld3x4(), hit.normal));
  Tint tint = { material.albedo };
  CallShader(material.pattern, tint);
  float3 mirrored = trace(place, reflect(WorldRayDirection(), normal), path.depth + 1);
  path.colour = tint.value * (seesSun(place) * saturate(dot(normal, frame.toSun)) + 0.2 * mirrored);
}

[shader("miss")]
void sky(inout Path path) {
  path.colour = lerp(1.xxx, float3(0.4, 0.6, 1), saturate(WorldRayDirection().y));
}

[shader("callable")]
void stripes(inout Tint tint) {
  tint.value *= DispatchRaysIndex().x / 16 % 2;
}
