// WGSL's own built-in functions, in the rows of common.ts. Its signatures already name their parameters.

export const WGSL = `
arrayLength() How many elements of a runtime-sized array fit in its binding.
bufferLength() The size of a buffer in bytes.
bufferView() A pointer to what is in a buffer from an offset in bytes, taken as a given type.
bufferArrayView() A pointer to a range of a buffer's bytes, taken as a type that ends in a runtime-sized array.
bitcast() The value of another type that has the same bits.
select() The second value where the condition is true, and otherwise the first.
quantizeToF16() The value after a trip through a float of 16 bits.
countLeadingZeros() How many bits are clear above the highest that is set.
countTrailingZeros() How many bits are clear below the lowest that is set.
dot4U8Packed dot4I8Packed() The dot product of two vectors of four bytes, each in one word.
pack4xI8 pack4xU8() Packs the low bytes of four integers, the first lowest.
pack4xI8Clamp pack4xU8Clamp() Brings four integers into the range of a byte and packs them, the first lowest.
unpack4xI8 unpack4xU8() The four bytes of a word, as integers.
atomicSub() Subtracts from a value in memory in one step, and gives what was there.
atomicCompareExchangeWeak() Writes a value if memory holds the expected one. It may fail even then, and tells whether it wrote.
storageBarrier() Waits for the whole workgroup, after which each invocation sees what the others wrote to storage buffers.
textureBarrier() Waits for the whole workgroup, after which each invocation sees what the others wrote to storage textures.
workgroupUniformLoad() Waits for the whole workgroup and reads a shared value, which then counts as uniform.
textureSample() Reads a filtered texel, at the level of detail that suits the pixel.
textureSampleBias() textureSample, with a bias added to the level of detail.
textureSampleLevel() Reads a filtered texel at a given level of detail.
textureSampleGrad() Reads a filtered texel, at the level of detail that the given derivatives call for.
textureSampleCompare() Compares depths with a reference, and filters the results.
textureSampleCompareLevel() textureSampleCompare in the most detailed level, which any stage may call.
textureSampleBaseClampToEdge() Reads a filtered texel of the most detailed level, half a texel or more from the edges.
textureGather() One component of each of the four texels that filtering would blend.
textureGatherCompare() Compares a reference with each of the four texels that filtering would blend.
textureLoad() Reads one texel by its integer coordinates, with no filtering.
textureStore() Writes one texel of a storage texture.
textureDimensions() The size of a level in texels.
textureNumLayers() How many layers an array of textures has.
textureNumLevels() How many levels of detail a texture has.
textureNumSamples() How many samples each texel has.
`;
