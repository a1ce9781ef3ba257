// What every shader of the engine shares.
#pragma once

#define ENGINE_ROOT_SIGNATURE \
  "RootFlags(0), CBV(b0), " \
  "DescriptorTable(SRV(t0, numDescriptors = 4)), DescriptorTable(UAV(u0, numDescriptors = 2))"

struct Frame {
  float4x4 viewProjection;
  float4x4 inverseViewProjection;
  float4 planes[6];
  float3 eye;
  float exposure;
  float3 toSun;
  uint number;
};

ConstantBuffer<Frame> frame : register(b0, space1);
SamplerState linearClamp : register(s1, space1);

template <typename T>
T square(T x) {
  return x * x;
}

float luminance(float3 colour) {
  return dot(colour, float3(0.2126, 0.7152, 0.0722));
}

float3 encodeSrgb(float3 x) {
  return select(x < 0.0031308, 12.92 * x, 1.055 * pow(x, 1.0 / 2.4) - 0.055);
}
