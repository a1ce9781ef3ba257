// Two entry points in Slang, with a descriptor set for the scene and another for the material.
import sunlight;

struct Scene {
  float4x4 viewProjection;
  Sun sun;
};

struct Material {
  float4 tint;
  Sampler2D albedo;
};

ParameterBlock<Scene> scene;
ParameterBlock<Material> material;
[SpecializationConstant] const bool isLit = true;

struct Varyings {
  float4 position : SV_Position;
  float3 normal;
  float2 uv;
};

[shader("vertex")]
Varyings vertexMain(float3 position, float3 normal, float2 uv, uniform float4x4 model) {
  let world = mul(model, float4(position, 1));
  return { mul(scene.viewProjection, world), mul(float3x3(model), normal), uv };
}

[shader("fragment")]
float4 fragmentMain(Varyings input) {
  var colour = material.tint * material.albedo.Sample(input.uv);
  if (isLit) colour.rgb *= scene.sun.shine(input.normal);
  return colour;
}
