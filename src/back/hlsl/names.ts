// The names that a declaration cannot have in HLSL.

import { reserving } from "../structure/names.ts";

/** The keywords of FXC and DXC, the words of C++ and of effects that they reserve, and the intrinsics. */
const WORDS = `main AppendStructuredBuffer BlendState Buffer ByteAddressBuffer CompileShader ComputeShader ConstantBuffer
ConsumeStructuredBuffer DepthStencilState DepthStencilView DomainShader GeometryShader HullShader Hullshader InputPatch LineStream
NULL NonUniformResourceIndex OutputPatch PixelShader PointStream RasterizerState RayDesc RayQuery RaytracingAccelerationStructure
RenderTargetView SamplerComparisonState SamplerState StructuredBuffer TextureBuffer This TriangleStream VertexShader abort abs all
and any asm asm_fragment auto break case catch cbuffer ceil centroid char clamp class clip column_major compile compile_fragment
const const_cast continue countbits cross default degrees delete determinant discard distance do dot dst dynamic_cast else enum
errorf exp exp2 explicit export extern f16tof32 f32tof16 faceforward false firstbithigh firstbitlow floor fma fmod for frac frexp
friend fwidth fxgroup globallycoherent goto groupshared if in indices inline inout interface isfinite isinf isnan ldexp length lerp
let line lineadj linear lit log log10 log2 long mad matrix max min modf mul mutable namespace new no_diff noise nointerpolation
noperspective normalize operator or out packoffset pass payload pixelfragment pixelshader point pow precise primitives printf
private protected public radians rcp reflect refract register reinterpret_cast return reversebits round row_major rsqrt sample
sampler sampler_state saturate select shared short sign signed sincos sizeof smoothstep snorm sqrt stateblock stateblock_state
static static_cast step string struct switch tbuffer technique technique10 technique11 template texture this throw transpose
triangle triangleadj true trunc try typedef typename uniform union unorm unsigned using var vector vertexfragment vertexshader
vertices virtual void volatile while atan2`;

const FAMILIES =
  /^((bool|int|uint|dword|half|float|double|min1[026](float|u?int)|(u?int|float)(8|16|32|64)_t)([1-4](x[1-4])?)?|a?(sin|cos|tan)h?|as(float|u?int|double)(16)?|dd[xy](_\w+)?|(RW|RasterizerOrdered)(Texture\w+|\w*Buffer)|[Tt]exture([123]D|Cube|CUBE)(MS)?(Array)?|(sampler|tex)([123]D|CUBE)\w*|(Wave|Quad|Interlocked)[A-Z]\w+|\w+MemoryBarrier\w*|SPEC_CONSTANT_\d+)$/;

export const unreserve = /* @__PURE__ */ reserving(WORDS, FAMILIES);
