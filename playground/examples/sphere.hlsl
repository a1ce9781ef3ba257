cbuffer Frame : register(b0) {
  float time;
  float2 resolution;
};

struct Sphere {
  float3 centre;
  float radius;

  // How far along a ray from the origin it is met, or -1.
  float meet(float3 ray) {
    float along = dot(centre, ray);
    float square = radius * radius - dot(centre, centre) + along * along;
    return square < 0 ? -1 : along - sqrt(square);
  }
};

float4 main(float2 uv : TEXCOORD) : SV_Target {
  float3 ray = normalize(float3((uv - 0.5) * resolution / resolution.y, 1));
  Sphere ball = { float3(0, 0, 3), 1 };
  float reach = ball.meet(ray);
  if (reach < 0) return float4(lerp(0.05, float3(0.1, 0.2, 0.4), uv.y), 1);

  float3 normal = normalize(ray * reach - ball.centre);
  float3 sun = normalize(float3(sin(time), 0.7, -0.8));
  float shine = pow(saturate(dot(reflect(ray, normal), sun)), 40);
  return float4(float3(1, 0.45, 0.2) * (0.1 + saturate(dot(normal, sun))) + shine, 1);
}
