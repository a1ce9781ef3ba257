// The built-in functions that the languages share, some under other names.
//
// A row is `names(parameters) sentence`. A function with fewer parameters takes the first names. In a further list,
// `(TEXT: parameters)` is for the signatures that have the text.

export const COMMON = `
abs(x) The magnitude of x, without its sign.
acos(x) The angle, from 0 to pi radians, whose cosine is x.
acosh(x) The number, zero or more, whose hyperbolic cosine is x.
all(x) Whether every component of x is true.
any(x) Whether at least one component of x is true.
asin(x) The angle, from -pi/2 to pi/2 radians, whose sine is x.
asinh(x) The number whose hyperbolic sine is x.
atan(x) The angle, from -pi/2 to pi/2 radians, whose tangent is x.
atan2(y x) The angle of the point (x, y), from -pi to pi radians.
atanh(x) The number whose hyperbolic tangent is x.
ceil(x) Rounds x up to a whole number.
clamp(x low high) Brings x into the range from low to high.
cos(angle) The cosine of an angle in radians.
cosh(x) The hyperbolic cosine of x.
cross(a b) The vector at right angles to a and b, as long as the area that they span.
degrees(radians) Turns radians into degrees.
determinant(m) The factor by which a square matrix scales volumes.
distance(a b) How far apart two points are.
dot(a b) The sum of the products of the components of a and b.
exp(x) e to the power of x.
exp2(x) 2 to the power of x.
faceforward faceForward(n incident reference) n if reference points against incident, and otherwise -n.
floor(x) Rounds x down to a whole number.
fma mad(a b c) a * b + c, which the device may work out with one rounding.
fract frac(x) x - floor(x), which is from 0 up to 1.
frexp(x exponent) Splits x into a fraction, from 0.5 up to 1, and a power of 2.
inversesqrt inverseSqrt rsqrt(x) 1 / sqrt(x).
isinf(x) Whether x is an infinity of either sign.
isnan(x) Whether x is not a number.
ldexp(x exponent) x times 2 to the power of exponent.
length(x) The length of a vector.
log(x) The natural logarithm of x.
log2(x) The logarithm of x to the base 2.
max(a b) The greater of a and b.
min(a b) The lesser of a and b.
mix lerp(a b t) Blends from a, where t is 0, to b, where t is 1.
modf(x whole) Splits x into a fraction and a whole number, both with the sign of x.
normalize(x) The vector of length 1 that points as x does.
pow(base exponent) Raises base, which must not be negative, to a power.
radians(degrees) Turns degrees into radians.
reflect(incident normal) The direction in which a ray bounces off a surface. The normal must have length 1.
refract(incident normal eta) The direction of a ray within a surface, or zero if none gets in. eta is the ratio of the indices of refraction.
round roundEven(x) The nearest whole number. A half goes to the even one.
saturate(x) Brings x into the range from 0 to 1.
sign(x) -1, 0 or 1, as x is negative, zero or positive.
sin(angle) The sine of an angle in radians.
sinh(x) The hyperbolic sine of x.
smoothstep(low high x) Rises from 0 to 1 along an S-shaped curve as x goes from low to high.
sqrt(x) The square root of x.
step(edge x) 0 where x is below edge, and otherwise 1.
tan(angle) The tangent of an angle in radians.
tanh(x) The hyperbolic tangent of x.
transpose(m) The matrix with its rows and columns swapped.
trunc(x) Rounds x toward zero.

bitCount countbits countOneBits(x) How many bits of x are set.
bitfieldReverse reversebits reverseBits(x) x with its bits in the opposite order.
bitfieldExtract extractBits(x offset count) A run of the bits of x, moved to the low end. A signed value keeps the sign of the run.
bitfieldInsert insertBits(x bits offset count) x with a run of its bits replaced by the lowest of bits.
findLSB firstbitlow firstTrailingBit(x) The index of the lowest bit that is set, or all ones if none is.
findMSB firstbithigh firstLeadingBit(x) The index of the highest bit that is set or, in a negative value, clear. All ones if there is none.

dFdx ddx dpdx(x) How much x changes from this pixel to the next along the row.
dFdy ddy dpdy(x) How much x changes from this row of pixels to the next.
dFdxCoarse ddx_coarse dpdxCoarse(x) The change of x along the row, which may be one value for four pixels.
dFdyCoarse ddy_coarse dpdyCoarse(x) The change of x between rows, which may be one value for four pixels.
dFdxFine ddx_fine dpdxFine(x) The change of x along the row, worked out for this pixel's own row.
dFdyFine ddy_fine dpdyFine(x) The change of x between rows, worked out for this pixel's own column.
fwidth(x) The sum of the magnitudes of the changes of x along the row and between rows.
fwidthCoarse(x) fwidth, from the coarse derivatives.
fwidthFine(x) fwidth, from the fine derivatives.
interpolateAtCentroid EvaluateAttributeAtCentroid EvaluateAttributeCentroid(input) The value of an input at a point of the pixel that the primitive covers.
interpolateAtSample EvaluateAttributeAtSample(input sample) The value of an input at one of the pixel's samples.

packUnorm4x8 pack4x8unorm(v) Packs four values from 0 to 1 into a byte each, the first lowest.
packSnorm4x8 pack4x8snorm(v) Packs four values from -1 to 1 into a byte each, the first lowest.
packUnorm2x16 pack2x16unorm(v) Packs two values from 0 to 1 into 16 bits each, the first lowest.
packSnorm2x16 pack2x16snorm(v) Packs two values from -1 to 1 into 16 bits each, the first lowest.
packHalf2x16 pack2x16float(v) Packs two values as floats of 16 bits, the first lowest.
unpackUnorm4x8 unpack4x8unorm(bits) Four values from 0 to 1, from the bytes of a word.
unpackSnorm4x8 unpack4x8snorm(bits) Four values from -1 to 1, from the bytes of a word.
unpackUnorm2x16 unpack2x16unorm(bits) Two values from 0 to 1, from the halves of a word.
unpackSnorm2x16 unpack2x16snorm(bits) Two values from -1 to 1, from the halves of a word.
unpackHalf2x16 unpack2x16float(bits) The two floats of 16 bits that are in a word.

atomicAdd InterlockedAdd(memory value original) Adds to a value in memory in one step, and gives what was there.
atomicMin InterlockedMin(memory value original) Keeps the lesser of two values in memory in one step, and gives what was there.
atomicMax InterlockedMax(memory value original) Keeps the greater of two values in memory in one step, and gives what was there.
atomicAnd InterlockedAnd(memory value original) Clears in one step the bits in memory that value lacks, and gives what was there.
atomicOr InterlockedOr(memory value original) Sets bits in memory in one step, and gives what was there.
atomicXor InterlockedXor(memory value original) Flips bits in memory in one step, and gives what was there.
atomicExchange InterlockedExchange(memory value original) Writes to memory in one step, and gives what was there.
atomicCompSwap InterlockedCompareExchange(memory expected value original) Writes value if memory holds expected, in one step, and gives what was there.
atomicLoad(memory scope storage semantics) Reads a value in one step.
atomicStore(memory value scope storage semantics) Writes a value in one step.
barrier workgroupBarrier GroupMemoryBarrierWithGroupSync() Waits for the whole workgroup, after which each invocation sees what the others wrote to shared memory.

subgroupElect WaveIsFirstLane() True in the first active invocation of the subgroup alone.
subgroupAll WaveActiveAllTrue(condition) Whether the condition holds in every active invocation of the subgroup.
subgroupAny WaveActiveAnyTrue(condition) Whether the condition holds in any active invocation of the subgroup.
subgroupAllEqual WaveActiveAllEqual(x) Whether x is the same in every active invocation of the subgroup.
subgroupBallot WaveActiveBallot(condition) A bit for each invocation of the subgroup, set where it is active and the condition holds.
subgroupBroadcast WaveReadLaneAt(x index) The value of x in one invocation of the subgroup.
subgroupBroadcastFirst WaveReadLaneFirst(x) The value of x in the first active invocation of the subgroup.
subgroupAdd WaveActiveSum(x) The sum of x over the active invocations of the subgroup.
subgroupMul WaveActiveProduct(x) The product of x over the active invocations of the subgroup.
subgroupMin WaveActiveMin(x) The least x among the active invocations of the subgroup.
subgroupMax WaveActiveMax(x) The greatest x among the active invocations of the subgroup.
subgroupAnd WaveActiveBitAnd(x) The bits that x has in every active invocation of the subgroup.
subgroupOr WaveActiveBitOr(x) The bits that x has in any active invocation of the subgroup.
subgroupXor WaveActiveBitXor(x) The bits that x has in an odd number of the active invocations of the subgroup.
subgroupInclusiveAdd(x) The sum of x over this invocation and the active ones before it.
subgroupInclusiveMul(x) The product of x over this invocation and the active ones before it.
subgroupExclusiveAdd WavePrefixSum(x) The sum of x over the active invocations before this one.
subgroupExclusiveMul WavePrefixProduct(x) The product of x over the active invocations before this one.
subgroupShuffle(x index) The value of x in the invocation of that index, which may differ for each.
subgroupShuffleXor(x mask) The value of x in the invocation whose index differs from this one's in the bits of mask.
subgroupShuffleUp(x delta) The value of x in the invocation that is delta before this one.
subgroupShuffleDown(x delta) The value of x in the invocation that is delta after this one.
subgroupQuadBroadcast quadBroadcast QuadReadLaneAt(x index) The value of x in one of the four invocations of the quad.
subgroupQuadSwapHorizontal quadSwapX QuadReadAcrossX(x) The value of x in the other invocation of this row of the quad.
subgroupQuadSwapVertical quadSwapY QuadReadAcrossY(x) The value of x in the other invocation of this column of the quad.
subgroupQuadSwapDiagonal quadSwapDiagonal QuadReadAcrossDiagonal(x) The value of x in the opposite corner of the quad.
`;
