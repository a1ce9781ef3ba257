// The names that a declaration cannot have in Metal.

import { reserving } from "../structure/names.ts";

/** The keywords of C++ and Metal, and what `using namespace metal` brings or its headers define. */
const WORDS = `main alignas alignof and and_eq asm auto bitand bitor break case catch char16_t char32_t class compl const constexpr
const_cast continue decltype default delete do dynamic_cast else enum explicit export extern false for friend goto if inline
mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public register reinterpret_cast return
signed sizeof static static_assert static_cast struct switch template this thread_local throw true try typedef typeid typename
typeof union unsigned using virtual void volatile wchar_t while xor xor_eq metal std kernel vertex fragment compute mesh object
visible device constant thread threadgroup threadgroup_imageblock ray_data object_data coherent size_t ptrdiff_t array array_ref vec
packed_vec matrix sampler access component bias level min_lod_clamp gradient2d gradient3d gradientcube address filter coord
mip_filter mag_filter min_filter compare_func border_color uniform interpolant imageblock mem_flags as_type assert NULL NAN INFINITY
MAXFLOAT MAXHALF fast precise abs absdiff addsat all any atan2 ceil clamp clz copysign cospi cross ctz determinant dfdx dfdy
discard_fragment distance distance_squared divide dot exp exp10 exp2 extract_bits fabs faceforward fdim floor fma fmax fmax3 fmedian3
fmin fmin3 fmod fract frexp fwidth hadd ilogb insert_bits isfinite isinf isnan isnormal isordered isunordered ldexp length
length_squared log log10 log2 mad24 madhi madsat max max3 median3 min min3 mix modf mul24 mulhi nextafter normalize popcount pow
powr reflect refract reverse_bits rhadd rint rotate round rsqrt saturate select sign signbit sincos sinpi smoothstep sqrt step
subsat tanpi transpose trunc threadgroup_barrier is_function_constant_defined`;

const FAMILIES =
  /^((packed_)?(bool|u?char|u?short|u?int|u?long|half|float|bfloat|double)([234](x[234])?)?|u?int\d+_t|a?(sin|cos|tan)h?|(texture|depth)([123]d|cube|_buffer)(_ms)?(_array)?|(simd|simdgroup|quad|atomic|memory_order|thread_scope)(_\w+)?|(un)?pack_\w+_to_\w+|(M|FLT|HALF|DBL|U?INT|U?CHAR|U?SHRT|U?LONG|HUGE|FP|METAL|SPEC_CONSTANT)_[A-Z\d_]+)$/;

export const unreserve = /* @__PURE__ */ reserving(WORDS, FAMILIES);
