// The built-in declarations that are written in the languages themselves. Each text is read when it is first needed.

export interface LibraryText {
  /** What it declares, with spaces between. */
  readonly names: string;
  readonly text: string;
}

/** The names are those of the functions that the lines declare. */
export function functionsText(text: string): LibraryText {
  return {
    names: Array.from(
      text.matchAll(/^\s*(?:template <[^>]*> )?[\w<>, ]+? (\w+)(?:<[^(]*>)?\([^;]*?\) \{/gm),
      ([, name]) => name,
    ).join(" "),
    text,
  };
}

function enumeration(head: string, cases: string): LibraryText {
  return { names: `${head} ${cases.match(/\b[A-Za-z]\w+/g)?.join(" ")}`, text: `enum ${head} : uint { ${cases} };` };
}

/** A total over some lanes of the wave. SPIR-V has these only in an extension that few devices have. */
export function overPeers(
  name: string,
  identity: string,
  step: string,
  span = "lane < WaveGetLaneIndex()",
): LibraryText {
  const text = `template <typename T> T ${name}(T value, uint4 peers) {
    T total = ${identity};
    uint4 active = WaveActiveBallot(true);
    for (uint lane = 0; lane < WaveGetLaneCount(); lane++) {
      if ((active[lane / 32] >> lane % 32 & 1) == 0) continue;
      T other = WaveReadLaneAt(value, lane);
      if (${span} && (peers[lane / 32] >> lane % 32 & 1) != 0) total = ${step};
    }
    return total;
  }`;
  return { names: name, text };
}

export function hlslTexts(): LibraryText[] {
  const scopes = ["CrossDevice", "Device", "Workgroup", "Subgroup", "Invocation", "QueueFamily"].map(
    (name) => `${name}Scope`,
  );
  return [
    { names: "RayDesc", text: "struct RayDesc { float3 Origin; float TMin; float3 Direction; float TMax; };" },
    {
      names: "BuiltInTriangleIntersectionAttributes",
      text: "struct BuiltInTriangleIntersectionAttributes { float2 barycentrics; };",
    },
    enumeration(
      "RAY_FLAG",
      `RAY_FLAG_NONE = 0, RAY_FLAG_FORCE_OPAQUE = 1, RAY_FLAG_FORCE_NON_OPAQUE = 2, RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH = 4,
      RAY_FLAG_SKIP_CLOSEST_HIT_SHADER = 8, RAY_FLAG_CULL_BACK_FACING_TRIANGLES = 0x10, RAY_FLAG_CULL_FRONT_FACING_TRIANGLES = 0x20,
      RAY_FLAG_CULL_OPAQUE = 0x40, RAY_FLAG_CULL_NON_OPAQUE = 0x80, RAY_FLAG_SKIP_TRIANGLES = 0x100, RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES = 0x200`,
    ),
    enumeration("COMMITTED_STATUS", "COMMITTED_NOTHING, COMMITTED_TRIANGLE_HIT, COMMITTED_PROCEDURAL_PRIMITIVE_HIT"),
    enumeration("CANDIDATE_TYPE", "CANDIDATE_NON_OPAQUE_TRIANGLE, CANDIDATE_PROCEDURAL_PRIMITIVE"),
    enumeration("", "HIT_KIND_TRIANGLE_FRONT_FACE = 0xfe, HIT_KIND_TRIANGLE_BACK_FACE = 0xff"),
    { names: scopes.map((name) => `vk::${name}`).join(" "), text: `namespace vk { enum : uint { ${scopes} }; }` },
    { names: "nullptr", text: "enum : uint64_t { nullptr };" },
    functionsText(`template <typename T> T exp10(T power) { return exp2(power * 3.321928094887362); }
      template <typename T> T fract(T value) { return frac(value); }
      float dot2add(half2 a, half2 b, float sum) { return sum + float(a.x * b.x) + float(a.y * b.y); }`),
    functionsText(`uint4 unpack_u8u32(uint bytes) { return bytes >> uint4(0, 8, 16, 24) & 0xff; }
      int4 unpack_s8s32(uint bytes) { return int4(bytes << uint4(24, 16, 8, 0)) >> 24; }
      uint16_t4 unpack_u8u16(uint bytes) { return uint16_t4(unpack_u8u32(bytes)); }
      int16_t4 unpack_s8s16(uint bytes) { return int16_t4(unpack_s8s32(bytes)); }
      uint pack_u8(uint4 values) {
        uint4 placed = (values & 0xff) << uint4(0, 8, 16, 24);
        return placed.x | placed.y | placed.z | placed.w;
      }
      uint pack_s8(int4 values) { return pack_u8(values); }
      uint pack_clamp_u8(int4 values) { return pack_u8(clamp(values, 0, 255)); }
      uint pack_clamp_s8(int4 values) { return pack_u8(clamp(values, -128, 127)); }
      uint dot4add_u8packed(uint a, uint b, uint sum) { return sum + dot(unpack_u8u32(a), unpack_u8u32(b)); }
      int dot4add_i8packed(uint a, uint b, int sum) { return sum + dot(unpack_s8s32(a), unpack_s8s32(b)); }`),
    {
      names: "msad4",
      text: `uint4 msad4(uint reference, uint2 source, uint4 sums) {
        for (uint i = 0; i < 4; i++) {
          int wanted = reference >> 8 * i & 0xff;
          uint4 places = uint4(0, 1, 2, 3) + i;
          int4 found = select(places < 4, source.x, source.y) >> places % 4 * 8 & 0xff;
          if (wanted != 0) sums += abs(found - wanted);
        }
        return sums;
      }`,
    },
    functionsText(`uint2 AddUint64(uint2 a, uint2 b) { return a + b + uint2(0, a.x + b.x < a.x); }
      uint4 AddUint64(uint4 a, uint4 b) { return uint4(AddUint64(a.xy, b.xy), AddUint64(a.zw, b.zw)); }`),
    functionsText(`bool QuadAny(bool own) { bool row = own | QuadReadAcrossX(uint(own)); return row | QuadReadAcrossY(uint(row)); }
      bool QuadAll(bool own) { return !QuadAny(!own); }`),
    // In each turn of this loop, the lanes that are like the first leave together.
    {
      names: "WaveMatch",
      text: `template <typename T> uint4 WaveMatch(T value) {
        uint4 peers = 0;
        for (bool isDone = false; !isDone; ) {
          isDone = all(asuint(WaveReadLaneFirst(value)) == asuint(value));
          peers = WaveActiveBallot(isDone);
        }
        return peers;
      }`,
    },
    ...[
      ["Sum", "0", "+"],
      ["Product", "1", "*"],
      ["BitAnd", "-1", "&"],
      ["BitOr", "0", "|"],
      ["BitXor", "0", "^"],
    ].map(([name, identity, operator]) => overPeers(`WaveMultiPrefix${name}`, identity, `total ${operator} other`)),
    functionsText(
      "uint WaveMultiPrefixCountBits(bool bit, uint4 peers) { return WaveMultiPrefixSum(uint(bit), peers); }",
    ),
  ];
}
