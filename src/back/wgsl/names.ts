// The names that a declaration cannot have in WGSL.

import { reserving } from "../structure/names.ts";

/** Keywords and reserved words, and the predeclared names that the output may need and so must not hide. */
const WORDS = `alias break case const const_assert continue continuing default diagnostic discard else enable false fn for
if let loop override requires return struct switch true var while NULL Self abstract active alignas alignof as asm
asm_fragment async attribute auto await become binding_array cast catch class co_await co_return co_yield coherent
column_major common compile compile_fragment concept const_cast consteval constexpr constinit crate debugger decltype
delete demote demote_to_helper do dynamic_cast enum explicit export extends extern external fallthrough filter final
finally friend from fxgroup get goto groupshared highp impl implements import inline instanceof interface layout lowp
macro macro_rules match mediump meta mod module move mut mutable namespace new nil noexcept noinline nointerpolation
non_coherent noncoherent noperspective null nullptr of operator package packoffset partition pass patch pixelfragment
precise precision premerge priv protected pub public readonly ref regardless register reinterpret_cast require resource
restrict self set shared sizeof smooth snorm static static_assert static_cast std subroutine super target template this
thread_local throw trait try type typedef typeid typename typeof union unless unorm unsafe unsized use using varying
virtual volatile wgsl where with writeonly yield bool f16 f32 i32 u32 array atomic ptr sampler sampler_comparison
function private workgroup uniform storage read write read_write bitcast all any select arrayLength abs acos acosh asin
asinh atan atanh atan2 ceil clamp cos cosh countOneBits cross degrees determinant distance dot exp exp2 extractBits
faceForward firstLeadingBit firstTrailingBit floor fma fract frexp insertBits inverseSqrt ldexp length log log2 max min
mix modf normalize pow quantizeToF16 radians reflect refract reverseBits round sign sin sinh smoothstep sqrt step tan
tanh transpose trunc workgroupUniformLoad`;

const FAMILIES =
  /^(vec[234][fhiu]?|mat[234]x[234][fh]?|(dpd[xy]|fwidth)(Fine|Coarse)?|\w+Barrier|(un)?pack[24]x\w+|r(g|gba?)?(8|1[016]|32)\w*(norm|int|float)|texture_(storage_|depth_|multisampled_)*([123]d|cube)(_array)?|texture(Dimensions|Load|Store|Num[A-Z]\w+|(Sample|Gather)(Bias|Compare|Grad|Level)*)|atomic(Load|Store|Add|Sub|Max|Min|And|Or|Xor|Exchange|CompareExchangeWeak)|(subgroup|quad)(Add|All|And|Any|Ballot|Broadcast|Elect|Exclusive|First|Inclusive|Max|Min|Mul|Or|Shuffle|Swap|Xor|X|Y|Diagonal|Up|Down)+)$/;

export const unreserve = /* @__PURE__ */ reserving(WORDS, FAMILIES);
