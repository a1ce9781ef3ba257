// The built-in functions and methods of HLSL and Slang, in the rows of common.ts.

export const HLSL = `
mul(a b) The product of matrices and vectors. A vector is a row on the left, and a column on the right.
fmod(x y) What is left of x after taking out whole multiples of y. It has the sign of x.
rcp(x) 1 / x, perhaps roughly.
log10(x) The logarithm of x to the base 10.
sincos(angle sine cosine) Gives both the sine and the cosine of an angle in radians.
isfinite(x) Whether x is neither an infinity nor not a number.
clip(x) Discards the pixel if any component of x is negative.
lit(nDotL nDotH shininess) The ambient, diffuse and specular factors of Blinn's lighting, and 1.
dst(a b) The vector (1, a.y * b.y, a.z, b.w), for fading light with distance.
select(condition ifTrue ifFalse) Picks one of two values, for each component.
and(a b) a && b, for each component.
or(a b) a || b, for each component.
asfloat(x) The float that has the bits of x.
asint(x) The signed integer that has the bits of x.
asuint(x low high) The unsigned integer that has the bits of x, or the two words of a double.
asdouble(low high) The double whose bits are two words.
f16tof32(bits) The float of 16 bits that is in the low half of a word.
f32tof16(x) x as a float of 16 bits, in the low half of a word.
D3DCOLORtoUBYTE4(color) A colour as integers from 0 to 255, with red and blue swapped.
NonUniformResourceIndex(index) Says that an index into an array of resources may differ between invocations.
InterlockedCompareStore(memory expected value) Writes value if memory holds expected, in one step.
GroupMemoryBarrier() Finishes this invocation's accesses to shared memory.
DeviceMemoryBarrier() Finishes this invocation's accesses to buffers and textures.
AllMemoryBarrier() Finishes all of this invocation's accesses to memory.
DeviceMemoryBarrierWithGroupSync() Finishes the accesses to buffers and textures, and waits for the whole workgroup.
AllMemoryBarrierWithGroupSync() Finishes all accesses to memory, and waits for the whole workgroup.
WaveGetLaneCount() How many lanes a wave has.
WaveGetLaneIndex() The index of this lane in its wave.
WaveActiveCountBits(condition) In how many active lanes the condition holds.
WavePrefixCountBits(condition) In how many active lanes before this one the condition holds.
SetMeshOutputCounts(vertexCount primitiveCount) Says how many vertices and primitives this workgroup makes.
DispatchMesh(x y z payload) Ends the amplification shader, and starts a grid of mesh workgroups.
TraceRay(scene flags cullMask recordOffset recordStride missIndex ray payload) Follows a ray, and runs the shaders of what it hits.
tex1D tex2D tex3D texCUBE(sampler coord ddx ddy) Reads a filtered texel through a sampler of Direct3D 9.
tex1Dlod tex2Dlod tex3Dlod texCUBElod(sampler coord) Reads a filtered texel at the level of detail in coord.w.
tex1Dbias tex2Dbias tex3Dbias texCUBEbias(sampler coord) Reads a filtered texel, with coord.w added to the level of detail.
tex1Dproj tex2Dproj tex3Dproj texCUBEproj(sampler coord) Reads a filtered texel, after dividing the coordinates by coord.w.
tex1Dgrad tex2Dgrad tex3Dgrad texCUBEgrad(sampler coord ddx ddy) Reads a filtered texel, at the level of detail that the given derivatives call for.
asfloat16 asint16 asuint16(x) The value of another type of 16 bits that has the bits of x.
bit_cast(x) The value of another type that has the bits of x.
printf(format) Writes a message for the validation layers or a debugger to show.
IsHelperLane() Whether this lane runs only to give its neighbours their derivatives.
CheckAccessFullyMapped(status) Whether all that a read of a sparse resource touched was in memory.
EvaluateAttributeSnapped(input offset) The value of an input at an offset, in sixteenths of a pixel, from the pixel's centre.
GetAttributeAtVertex(input vertex) The value of an input at one corner of the triangle.
DispatchRaysIndex() The place of this invocation in the grid of rays.
DispatchRaysDimensions() The size of the grid of rays.
WorldRayOrigin ObjectRayOrigin() Where the ray starts, in the space that the name says.
WorldRayDirection ObjectRayDirection() Which way the ray goes, in the space that the name says.
RayTMin() The distance along the ray from which hits count.
RayTCurrent() The distance along the ray to the present hit.
RayFlags() The flags that the ray was traced with.
InstanceIndex() The index of the instance that was hit, in the scene.
InstanceID() The number that the host gave to the instance that was hit.
GeometryIndex() The index of the geometry that was hit, in its instance.
PrimitiveIndex() The index of the primitive that was hit, in its geometry.
HitKind() Which face of a triangle was hit, or the number that was given to ReportHit.
ObjectToWorld ObjectToWorld3x4 ObjectToWorld4x3() The matrix from the space of the instance that was hit to the world's.
WorldToObject WorldToObject3x4 WorldToObject4x3() The matrix from the world's space to that of the instance that was hit.
IgnoreHit() Refuses this hit, and ends the shader.
AcceptHitAndEndSearch() Takes this hit, and looks for no nearer one.
ReportHit(t kind attributes) Offers a hit at a distance along the ray, and tells whether it was taken.
CallShader(record data) Runs a callable shader.

.Sample(sampler coord offset clamp status) Reads a filtered texel, at the level of detail that suits the pixel.
.SampleBias(sampler coord bias offset clamp status) Sample, with bias added to the level of detail.
.SampleLevel(sampler coord lod offset status) Reads a filtered texel at a given level of detail.
.SampleGrad(sampler coord ddx ddy offset clamp status) Reads a filtered texel, at the level of detail that the given derivatives call for.
.SampleCmp(sampler coord reference offset clamp status) Compares depths with reference, and filters the results.
.SampleCmpLevelZero(sampler coord reference offset status) SampleCmp, in the most detailed level.
.Gather .GatherRed .GatherGreen .GatherBlue .GatherAlpha(sampler coord offset) One component of each of the four texels that filtering would blend.
.GatherCmp .GatherCmpRed(sampler coord reference offset) Compares reference with each of the four texels that filtering would blend.
.CalculateLevelOfDetail .CalculateLevelOfDetailUnclamped(sampler coord) The level of detail that Sample would use.
.Load(location) Reads one texel, element or word, with no filtering.
.Load2 .Load3 .Load4(address) Reads several words, from an address in bytes.
.Store .Store2 .Store3 .Store4(address value) Writes words, at an address in bytes.
.GetDimensions() Gives the size of the resource.
.Append(value) Adds a value to the end of a buffer or a stream.
.Consume() Takes the last value off a buffer.
.IncrementCounter() Adds 1 to the buffer's counter, and gives its value before.
.DecrementCounter() Takes 1 from the buffer's counter, and gives its value after.
.RestartStrip() Ends the strip that is being made.
`;
