// Generics are checked once, and cost nothing when they run.
import shapes;

uniform float time;
uniform float2 resolution;
uniform float softness;
uniform float3 color;

// Any two shapes, melted together, are a shape.
struct Blend<A : IShape, B : IShape> : IShape {
  A first;
  B second;

  float distanceTo(float2 p) {
    float a = first.distanceTo(p), b = second.distanceTo(p);
    float near = max(softness - abs(a - b), 0);
    return min(a, b) - near * near / (4 * softness + 1e-6);
  }
}

float3 paint<S : IShape>(S shape, float2 p) {
  float d = shape.distanceTo(p);
  float3 ground = d < 0 ? color : float3(0.15, 0.3, 0.5);
  ground *= 0.85 + 0.15 * cos(150 * d);
  return lerp(1, ground, smoothstep(0.002, 0.006, abs(d)));
}

[shader("fragment")]
float4 draw(float2 uv : TEXCOORD) : SV_Target {
  Circle ball = { 0.28 * float2(cos(time + 1), sin(time + 1)), 0.1 };
  Box box = { float2(0.2, 0.1) };
  Blend<Circle, Box> both = { ball, box };
  return float4(paint(both, (uv - 0.5) * resolution / resolution.y), 1);
}
