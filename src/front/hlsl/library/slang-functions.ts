// The functions of Slang's library that are written in terms of others. Most are templates of HLSL, so that one line
// serves for every shape of number.

import { functionsText, type LibraryText, overPeers } from "./texts.ts";

function templates(text: string): LibraryText {
  return functionsText(text.replace(/^\s*/gm, "template <typename T> "));
}

function mathTemplates(): LibraryText {
  return templates(`T fabs(T x) { return abs(x); }
    T fmin(T a, T b) { return min(a, b); }
    T fmax(T a, T b) { return max(a, b); }
    T min3(T a, T b, T c) { return min(min(a, b), c); }
    T max3(T a, T b, T c) { return max(max(a, b), c); }
    T median3(T a, T b, T c) { return max(min(a, b), min(max(a, b), c)); }
    T fmin3(T a, T b, T c) { return min3(a, b, c); }
    T fmax3(T a, T b, T c) { return max3(a, b, c); }
    T fmedian3(T a, T b, T c) { return median3(a, b, c); }
    T fdim(T a, T b) { return max(a - b, T(0)); }
    T rint(T x) { return round(x); }
    T divide(T a, T b) { return a / b; }
    T powr(T x, T y) { return pow(x, y); }
    T sinpi(T x) { return sin(x * 3.141592653589793); }
    T cospi(T x) { return cos(x * 3.141592653589793); }
    T tanpi(T x) { return tan(x * 3.141592653589793); }`);
}

/** By the end of the name: what a total starts from, given the type, and how it takes in one more value. */
const REDUCTIONS = {
  Sum: ["0", "total + other"],
  Product: ["1", "total * other"],
  BitAnd: ["-1", "total & other"],
  BitOr: ["0", "total | other"],
  BitXor: ["0", "total ^ other"],
  Min: ["__most(value)", "min(total, other)"],
  Max: ["__least(value)", "max(total, other)"],
};

/** By the start of the name, which of its peers a lane takes in. */
const SPANS = {
  WaveMulti: "true",
  WaveMultiPrefixInclusive: "lane <= WaveGetLaneIndex()",
  WaveMultiPrefixExclusive: "lane < WaveGetLaneIndex()",
};

function partitionedTemplates(): LibraryText[] {
  return Object.entries(SPANS).flatMap(([start, span]) =>
    Object.entries(REDUCTIONS).map(([end, [identity, step]]) => overPeers(start + end, identity, step, span)),
  );
}

/** Those of one word, from before there were waves of more than 32 lanes. The mask must be that of the active lanes. */
function maskTemplates(): LibraryText {
  const reductions = Object.keys(REDUCTIONS).map(
    (name) => `T WaveMask${name}(uint mask, T value) { return WaveActive${name}(value); }
    T WaveMaskPrefix${name}(uint mask, T value) { return WavePrefix${name}(value); }`,
  );
  return templates(`T WaveMaskShuffle(uint mask, T value, uint lane) { return WaveReadLaneAt(value, lane); }
    T WaveMaskReadLaneAt(uint mask, T value, uint lane) { return WaveReadLaneAt(value, lane); }
    T WaveMaskBroadcastLaneAt(uint mask, T value, uint lane) { return WaveReadLaneAt(value, lane); }
    T WaveMaskReadLaneFirst(uint mask, T value) { return WaveReadLaneFirst(value); }
    bool WaveMaskAllEqual(uint mask, T value) { return all(WaveActiveAllEqual(value)); }
    uint WaveMaskMatch(uint mask, T value) { return WaveMatch(value).x; }
    ${reductions.join("\n")}`);
}

export function slangTemplates(): LibraryText[] {
  return [
    mathTemplates(),
    templates(`T WaveShuffle(T value, uint lane) { return WaveReadLaneAt(value, lane); }
      T WaveBroadcastLaneAt(T value, uint lane) { return WaveReadLaneAt(value, lane); }
      T WaveRotate(T value, uint delta) { return WaveClusteredRotate(value, delta, WaveGetLaneCount()); }
      T WaveClusteredRotate(T value, uint delta, uint size) { uint own = WaveGetLaneIndex(); return WaveReadLaneAt(value, own & ~(size - 1) | own + delta & size - 1); }`),
    maskTemplates(),

    ...partitionedTemplates(),
  ];
}

function packing(): LibraryText {
  const formats = ["Half2x16", "Snorm2x16", "Unorm2x16", "Snorm4x8", "Unorm4x8"].map((name) => {
    const size = name.at(-4) === "2" ? 2 : 4;
    return `uint pack${name}(float${size} value) { return spirv_asm { result : $$uint = OpExtInst glsl450 Pack${name} $value }; }
      float${size} unpack${name}ToFloat(uint word) { return spirv_asm { result : $$float${size} = OpExtInst glsl450 Unpack${name} $word }; }
      half${size} unpack${name}ToHalf(uint word) { return half${size}(unpack${name}ToFloat(word)); }`;
  });
  return functionsText(`${formats.join("\n")}
    uint packUint4x8(uint4 value) { return pack_u8(value); }
    uint packInt4x8(int4 value) { return pack_s8(value); }
    uint packUint4x8Clamp(int4 value) { return pack_clamp_u8(value); }
    uint packInt4x8Clamp(int4 value) { return pack_clamp_s8(value); }
    uint4 unpackUint4x8ToUint32(uint word) { return unpack_u8u32(word); }
    int4 unpackInt4x8ToInt32(uint word) { return unpack_s8s32(word); }
    uint16_t4 unpackUint4x8ToUint16(uint word) { return unpack_u8u16(word); }
    int16_t4 unpackInt4x8ToInt16(uint word) { return unpack_s8s16(word); }`);
}

/** Those that are written in Slang itself. */
export function slangFunctions(): LibraryText[] {
  const [real, bounded] = ["T : __BuiltinFloatingPointType", "T : __BuiltinArithmeticType"];
  const bound = (name: string, ofFloats: string, ofIntegers: string): string =>
    `T ${name}<${bounded}>(T like) { return T(0.5) == T(0) ? T.${ofIntegers} : T(${ofFloats}); }
    vector<T, N> ${name}<${bounded}, let N : int>(vector<T, N> like) { return ${name}(like[0]); }
    matrix<T, R, C> ${name}<${bounded}, let R : int, let C : int>(matrix<T, R, C> like) { return ${name}(like[0][0]); }`;
  return [
    functionsText(`uint4 WaveGetActiveMulti() { return WaveActiveBallot(true); }
      uint4 WaveGetConvergedMulti() { return WaveActiveBallot(true); }
      uint WaveGetActiveMask() { return WaveActiveBallot(true).x; }
      uint WaveGetConvergedMask() { return WaveActiveBallot(true).x; }
      uint WaveMaskBallot(uint mask, bool condition) { return WaveActiveBallot(condition).x; }
      uint WaveMaskCountBits(uint mask, bool bit) { return WaveActiveCountBits(bit); }
      uint WaveMaskPrefixCountBits(uint mask, bool bit) { return WavePrefixCountBits(bit); }
      bool WaveMaskAllTrue(uint mask, bool condition) { return WaveActiveAllTrue(condition); }
      bool WaveMaskAnyTrue(uint mask, bool condition) { return WaveActiveAnyTrue(condition); }
      bool WaveMaskIsFirstLane(uint mask) { return WaveIsFirstLane(); }`),
    {
      names: "__most __least",
      text: `${bound("__most", "1.#INF", "maxValue")}\n${bound("__least", "-1.#INF", "minValue")}`,
    },
    {
      names: "nextafter",
      text: `T __nextAfter<${real}, Bits : __BuiltinIntegerType>(T from, T to) {
          if (isnan(from) || isnan(to)) return from + to;
          if (from == to) return to;
          if (from == T(0)) return bit_cast<T>(bit_cast<Bits>(copysign(from, to)) | Bits(1));
          return bit_cast<T>(bit_cast<Bits>(from) + ((from < to) == (from > T(0)) ? Bits(1) : Bits(-1)));
        }
        T nextafter<${real}>(T from, T to) {
          if (sizeof(T) == 2) return __nextAfter<T, uint16_t>(from, to);
          else if (sizeof(T) == 4) return __nextAfter<T, uint>(from, to);
          else return __nextAfter<T, uint64_t>(from, to);
        }
        vector<T, N> nextafter<${real}, let N : int>(vector<T, N> from, vector<T, N> to) {
          for (int i = 0; i < N; i++) from[i] = nextafter(from[i], to[i]);
          return from;
        }`,
    },
    packing(),
    functionsText(`T floatCast<${real}, U : __BuiltinFloatingPointType>(U value) { return T(value); }
      T __realCast<T : __BuiltinRealType, U : __BuiltinRealType>(U value) { return T(value); }
      T __intCast<T : __BuiltinType, U : __BuiltinType>(U value) { return T(value); }
      T __arithmetic_cast<${bounded}, U : __BuiltinArithmeticType>(U value) { return T(value); }
      T __slang_noop_cast<T, U>(U value) { return reinterpret<T>(value); }`),
    functionsText(`void unmodified<T>(inout T place) {}
      void unused<T>(inout T place) {}
      Array<T, N> makeArrayFromElement<T, let N : int>(T element) { T all[N]; for (int i = 0; i < N; i++) all[i] = element; return all; }`),
    functionsText(
      `T workgroupUniformLoad<T>(__ref T place) { GroupMemoryBarrierWithGroupSync(); T value = place; GroupMemoryBarrierWithGroupSync(); return value; }`,
    ),
    functionsText(
      `void debugBreak() { spirv_asm { OpExtension "SPV_KHR_non_semantic_info"; %set = OpExtInstImport "NonSemantic.DebugBreak"; result : $$void = OpExtInst %set 1 }; }`,
    ),
    functionsText(`T loadAligned<let alignment : int, T>(Ptr<T> from) { return *from; }
      void storeAligned<let alignment : int, T>(Ptr<T> to, T value) { *to = value; }`),
    functionsText(`uint2 __clock<let scope : uint>() { return spirv_asm { OpCapability ShaderClockKHR; OpExtension "SPV_KHR_shader_clock"; result : $$uint2 = OpReadClockKHR $scope }; }
      uint2 getRealtimeClock() { return __clock<1>(); }
      uint getRealtimeClockLow() { return __clock<1>().x; }
      uint2 clock2x32ARB() { return __clock<3>(); }
      uint64_t clockARB() { return vk::ReadClock(3); }`),
  ];
}
