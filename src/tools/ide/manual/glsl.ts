// GLSL's own built-ins, in the rows of common.ts. A row without parameters is a variable's.

export const GLSL = `
atan(x)(,: y x) The angle whose tangent is x or, given two values, that of the point (x, y). In radians.
round(x) The nearest whole number. A half may go either way.
mod(x y) x - y * floor(x / y), which has the sign of y.
mix(a b t) Blends from a, where t is 0, to b, where t is 1. A boolean t picks b where it is true.
inverse(m) The matrix that undoes m.
outerProduct(column row) The matrix that is a column times a row.
matrixCompMult(a b) Multiplies two matrices component by component.
lessThan(a b) a < b, for each component.
lessThanEqual(a b) a <= b, for each component.
greaterThan(a b) a > b, for each component.
greaterThanEqual(a b) a >= b, for each component.
equal(a b) a == b, for each component.
notEqual(a b) a != b, for each component.
not(x) !x, for each component.
floatBitsToInt floatBitsToUint(x) The bits of a float, as an integer.
intBitsToFloat uintBitsToFloat(bits) The float that has these bits.
packDouble2x32(v) The double whose bits are two words, the first lowest.
unpackDouble2x32(x) The bits of a double as two words, the lowest first.
uaddCarry(a b carry) a + b, and 1 in carry if the sum overflowed.
usubBorrow(a b borrow) a - b, and 1 in borrow if b is the greater.
umulExtended imulExtended(a b high low) Multiplies two words to a result of 64 bits.
interpolateAtOffset(input offset) The value of an input at an offset, in pixels, from the pixel's centre.

texture(sampler coord bias)(CubeArrayShadow: sampler coord reference bias) Reads a filtered texel, at the level of detail that suits the pixel.
texture1D texture2D texture3D textureCube shadow1D shadow2D(sampler coord bias) Reads a filtered texel. Later versions call it texture.
textureProj texture1DProj texture2DProj texture3DProj shadow1DProj shadow2DProj(sampler coord bias) Reads a filtered texel, after dividing the coordinates by their last component.
textureLod texture2DLod textureCubeLod texture2DLodEXT textureCubeLodEXT(sampler coord lod)(CubeArrayShadow: sampler coord reference lod) Reads a filtered texel at a given level of detail.
textureOffset(sampler coord offset bias) Reads a filtered texel, moved by a constant number of texels.
textureGrad texture2DGradEXT textureCubeGradEXT(sampler coord dPdx dPdy) Reads a filtered texel, at the level of detail that the given derivatives call for.
textureProjOffset(sampler coord offset bias) textureProj, moved by a constant number of texels.
textureLodOffset(sampler coord lod offset) textureLod, moved by a constant number of texels.
textureGradOffset(sampler coord dPdx dPdy offset) textureGrad, moved by a constant number of texels.
textureProjLod texture2DProjLod(sampler coord lod) textureProj at a given level of detail.
textureProjLodOffset(sampler coord lod offset) textureProjLod, moved by a constant number of texels.
textureProjGrad(sampler coord dPdx dPdy) textureProj with given derivatives.
textureProjGradOffset(sampler coord dPdx dPdy offset) textureProjGrad, moved by a constant number of texels.
texelFetch(sampler coord lod)(MS: sampler coord sample) Reads one texel by its integer coordinates, with no filtering.
texelFetchOffset(sampler coord lod offset)(Rect: sampler coord offset) texelFetch, moved by a constant number of texels.
textureGather(sampler coord component)(Shadow: sampler coord reference) One component of each of the four texels that filtering would blend.
textureGatherOffset(sampler coord offset component)(Shadow: sampler coord reference offset) textureGather, moved by a number of texels.
textureGatherOffsets(sampler coord offsets component)(Shadow: sampler coord reference offsets) textureGather, with an offset for each of the four texels.
textureSize(sampler lod) The size of a level in texels, followed by the number of layers of an array.
textureQueryLod textureQueryLOD(sampler coord) The level that texture would read, and the level of detail before it is clamped.
textureQueryLevels(sampler) How many levels of detail a texture has.
textureSamples(sampler) How many samples each texel has.
subpassLoad(input sample) Reads this pixel of an input attachment.
imageLoad(image coord sample) Reads one texel of an image.
imageStore(image coord value)(MS: image coord sample value) Writes one texel of an image.
imageSize(image) The size of an image in texels, followed by the number of layers of an array.
imageSamples(image) How many samples each texel has.
imageAtomicAdd imageAtomicMin imageAtomicMax imageAtomicAnd imageAtomicOr imageAtomicXor imageAtomicExchange(image coord value)(MS: image coord sample value) Changes a texel in one step, and gives what was there.
imageAtomicCompSwap(image coord expected value)(MS: image coord sample expected value) Writes value if the texel holds expected, in one step, and gives what was there.
atomicAdd atomicMin atomicMax atomicAnd atomicOr atomicXor atomicExchange(memory value scope storage semantics) Changes a value in memory in one step, and gives what was there.
atomicCounter(counter) The value of an atomic counter.
atomicCounterIncrement(counter) Adds 1 to a counter, and gives its value before.
atomicCounterDecrement(counter) Takes 1 from a counter, and gives its value after.

memoryBarrier(scope storage semantics) Keeps this invocation's accesses to memory on their side of the call, as others see them.
memoryBarrierBuffer() memoryBarrier, for buffers alone.
memoryBarrierImage() memoryBarrier, for images alone.
memoryBarrierShared() memoryBarrier, for shared variables alone.
memoryBarrierAtomicCounter() memoryBarrier, for atomic counters alone.
groupMemoryBarrier() memoryBarrier, as the invocations of this workgroup see it.
subgroupBarrier() Waits for the active invocations of the subgroup, and orders their accesses to memory.
EmitVertex() Adds a vertex with the present values of the outputs, which are then undefined.
EndPrimitive() Ends the strip that is being made.
EmitStreamVertex(stream) EmitVertex, to one of several streams.
EndStreamPrimitive(stream) EndPrimitive, for one of several streams.
SetMeshOutputsEXT(vertexCount primitiveCount) Says how many vertices and primitives this workgroup makes.
EmitMeshTasksEXT(x y z payload) Ends the task shader, and starts a grid of mesh workgroups.
traceRayEXT(scene flags cullMask recordOffset recordStride missIndex origin tMin direction tMax payload) Follows a ray, and runs the shaders of what it hits.
reportIntersectionEXT(t kind) Offers a hit at a distance along the ray, and tells whether it was taken.
executeCallableEXT(record data) Runs a callable shader.
rayQueryInitializeEXT(query scene flags cullMask origin tMin direction tMax) Starts a search along a ray.
rayQueryProceedEXT(query) Goes on with the search. True while there is a candidate to judge.

gl_Position The position of the vertex in clip space, before the division by w.
gl_PointSize The width of a point in pixels.
gl_ClipDistance The signed distance to each clipping plane. What is negative is cut off.
gl_CullDistance The signed distance to each culling plane. A primitive that is negative at every vertex is dropped.
gl_VertexIndex gl_VertexID The index of this vertex, the draw's base vertex included.
gl_InstanceIndex The index of this instance, the draw's first instance included.
gl_InstanceID The index of this instance, counted from 0 in each draw.
gl_BaseVertex gl_BaseInstance gl_DrawID A parameter of the draw that this vertex is from.
gl_FragCoord The position of the fragment: x and y in pixels, z its depth, and w the inverse of the clip space's w.
gl_FrontFacing Whether the primitive faces the viewer.
gl_PointCoord Where the fragment is within a point, from 0 to 1.
gl_FragColor The colour of the fragment.
gl_FragData The colour of the fragment for each target.
gl_FragDepth The depth to test and store, in the place of gl_FragCoord.z.
gl_HelperInvocation Whether this invocation runs only to give its neighbours their derivatives.
gl_SampleID The index of the sample. Reading it makes the shader run for each one.
gl_SamplePosition Where the sample is within the pixel, from 0 to 1.
gl_SampleMaskIn A bit for each sample that the fragment covers.
gl_SampleMask A bit for each sample that may be written.
gl_PrimitiveID gl_PrimitiveIDIn The index of the primitive within the draw.
gl_Layer The layer of the target that the primitive is drawn to.
gl_ViewportIndex The viewport that the primitive is drawn to.
gl_ViewIndex The view that is being drawn, of several at once.
gl_InvocationID Which of the invocations for one patch or primitive this is.
gl_TessCoord Where the new vertex is within the patch.
gl_TessLevelOuter Into how many pieces each edge of the patch is cut.
gl_TessLevelInner Into how many pieces the inside of the patch is cut.
gl_PatchVerticesIn How many vertices the incoming patch has.
gl_NumWorkGroups How many workgroups were dispatched along each axis.
gl_WorkGroupSize How many invocations a workgroup has along each axis.
gl_WorkGroupID The place of this workgroup in the dispatch.
gl_LocalInvocationID The place of this invocation in its workgroup.
gl_GlobalInvocationID The place of this invocation in the whole dispatch.
gl_LocalInvocationIndex The place of this invocation in its workgroup as one number, with x running fastest.
gl_SubgroupSize How many invocations a subgroup has.
gl_SubgroupInvocationID The index of this invocation in its subgroup.
`;
