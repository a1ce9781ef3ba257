// WGSL's meaning, and its guarantees, hold in the SPIR-V: each shader is run, and its results are worked out by hand.

import { expect } from "vitest";
import { runEveryWay, testOnDevice } from "../run/harness.ts";
import { BOUND, WGSL } from "./support.ts";

const OPTIONS = { ...WGSL, target: "vulkan1.1", validatorFlags: ["--uniform-buffer-standard-layout"] } as const;
const MAIN = "@compute @workgroup_size(1) fn main()";
const MIN = -(2 ** 31);

/** `o` is an array of `i32` that starts as `given` and then zeros. */
function testValues(name: string, source: string, expected: number[], given: number[] = []) {
  testOnDevice(name, () => {
    const start = Int32Array.from(expected, (_, i) => given[i] ?? 0);
    const [out] = runEveryWay(`${source} ${BOUND} var<storage, read_write> o: array<i32>;`, OPTIONS, [start]);
    expect([...out]).toEqual(expected);
  });
}

testValues(
  "division, remainders and shifts are defined for all operands",
  `${MAIN} {
    let zero = o[0]; let least = o[1]; let seven = o[2]; let minus = o[3];
    o[0] = seven / zero; o[1] = seven % zero; o[2] = least / minus; o[3] = least % minus; o[4] = -seven % 4;
    o[5] = i32(u32(seven) / u32(zero)); o[6] = 1 << u32(seven + 26); o[7] = (vec2(seven) / vec2(zero, 2)).y;
    o[8] = i32(-7.5 % f32(seven - 5) * 2);
  }`,
  [7, 0, MIN, 0, -3, 7, 2, 3, -3],
  [0, MIN, 7, -1],
);

testValues(
  "a float that is out of range converts to the nearest integer",
  `${MAIN} { let big = f32(o[0]) * 1e10; o[0] = i32(big); o[1] = i32(-big); o[2] = i32(u32(-big)); o[3] = i32(u32(big)); }`,
  [2147483520, MIN, 0, -256],
  [1],
);

testValues(
  "indices stay in bounds, and past the end of a buffer nothing is read or written",
  `const TABLE = array(10, 20, 30);
  fn bump(p: ptr<storage, i32, read_write>) { *p += 1; }
  ${MAIN} {
    let far = o[0];
    var a = array(1, 2, 3);
    a[far] = 9;
    o[0] = a[2]; o[1] = TABLE[-far]; o[2] = vec2(4, 5)[far]; o[3] = o[far];
    o[far] = 77; bump(&o[far]); bump(&o[4]);
  }`,
  [9, 30, 5, 0, 2],
  [1000, 0, 0, 8, 1],
);

testValues(
  "variables start at zero, each time that they are declared",
  `struct S { a: array<vec2i, 100>, b: bool }
  var<private> p: S;
  ${MAIN} {
    for (var i = 0; i < 2; i++) { var x: i32; var s: S; o[i] = x + s.a[99].y + p.a[50].x + 1; x = 5; s.a[99].y = 6; }
  }`,
  [1, 1],
);

testOnDevice("workgroup memory starts at zero in every workgroup", () => {
  const source = `override size = 3u;
    struct S { count: atomic<u32>, rows: array<array<u32, 2>, 7>, last: u32 }
    var<workgroup> s: S;
    var<workgroup> sized: array<u32, size * 2>;
    ${BOUND} var<storage, read_write> o: array<u32>;
    @compute @workgroup_size(size + 1) fn main(@builtin(global_invocation_index) at: u32, @builtin(workgroup_index) group: u32) {
      let before = s.rows[6][1] + s.last + sized[5];
      workgroupBarrier();
      atomicAdd(&s.count, 1);
      s.rows[6][1] = 100; s.last = 100; sized[5] = 100;
      o[at] = before + workgroupUniformLoad(&s.count) + 10 * group;
    }`;
  const [out] = runEveryWay(source, { ...OPTIONS, groups: [2, 2] }, [new Uint32Array(16)]);
  expect([...out]).toEqual([4, 14, 24, 34].flatMap((x) => [x, x, x, x]));
});

testValues(
  "operands are evaluated from left to right, and once",
  `var<private> n = 0;
  fn next() -> i32 { n++; return n; }
  fn yes() -> bool { n += 10; return true; }
  fn pair(a: i32, b: i32) -> i32 { return a * 10 + b; }
  ${MAIN} {
    n += next(); o[0] = n;
    o[next()] += next();
    o[1] = pair(n, next());
    o[3] = n / next() + select(next(), next(), true);
    _ = (n < 0) & yes(); _ = n < 0 && yes(); _ = true || yes();
    o[4] = n;
  }`,
  [1, 34, 3, 7, 17],
);

testValues(
  "a pointer keeps the indices that it was made with, and may lead anywhere",
  `struct S { v: vec3i, a: array<i32, 2> }
  var<private> global: array<S, 2>;
  fn swap(a: ptr<function, i32>, b: ptr<function, i32>) { let t = *a; *a = *b; *b = t; }
  fn fill(s: ptr<private, S>, x: i32) { s.v.zx = vec2(x, x + 1); put(&s.a[1], x + 2); }
  fn put(p: ptr<private, i32>, x: i32) { *p = x; }
  fn length_of(p: ptr<storage, array<i32>, read_write>) -> i32 { return i32(arrayLength(p)); }
  ${MAIN} {
    var a = array(1, 2); var i = 0; var b = 7;
    let p = &a[i];
    i = 1;
    swap(p, &b);
    fill(&global[i], 4);
    o[0] = a[0]; o[1] = b; o[2] = global[1].v.x; o[3] = global[1].v.z; o[4] = global[1].a[1]; o[5] = length_of(&o);
  }`,
  [7, 1, 5, 4, 6, 6],
);

testValues(
  "loops, 'continuing' and 'switch'",
  `${MAIN} {
    var i = 0;
    loop {
      let twice = i * 2;
      switch i { case 0, 2: { continue; } case 3, default: { o[0] += 1; } case 4: { break; } }
      o[1] += i;
      continuing { o[2] += twice; i++; break if i == 5; }
    }
    while i > 3 { i--; } o[3] = i;
  }`,
  [2, 8, 20, 3],
);

testValues(
  "built-ins whose SPIR-V is undefined for some operands",
  `${MAIN} {
    let one = o[0]; let zero = u32(o[1]);
    o[0] = clamp(5, one * 9, one); o[1] = i32(smoothstep(f32(one), 0, 0.25) * 32);
    o[2] = extractBits(-one, 30 + zero, 9 + zero); o[3] = insertBits(0, one, 40 + zero, 1);
    o[4] = i32(countLeadingZeros(zero) + countTrailingZeros(zero)); o[5] = dot(vec2(one, 2), vec2(3, 4));
    o[6] = i32(pack4xI8Clamp(vec4(one * 300, -300, 1, 0))); o[7] = frexp(f32(one) * 12).exp;
  }`,
  [1, 27, -1, 0, 64, 11, 0x01807f, 4],
  [1],
);

testValues(
  "overrides have their defaults, and may depend on each other",
  `override a = 3; @id(0) override b = 0.5; override c = f32(a) * b; var<private> d = c * 2;
  ${MAIN} { o[0] = a; o[1] = i32(c * 10); o[2] = i32(d); }`,
  [3, 15, 3],
);

testOnDevice("buffers have WGSL's layout, with '@size' and '@align'", () => {
  const source = `struct Item { a: vec3f, b: f32, @size(24) m: mat2x2f, @align(32) c: f32 }
    struct Data { first: f32, items: array<Item, 2> }
    ${BOUND} var<storage, read_write> data: Data;
    @group(0) @binding(1) var<uniform> table: array<f32, 4>;
    ${MAIN} { var copy = data; copy.items[1] = Item(vec3(1, 2, 3), 4, mat2x2(5, 6, 7, 8), table[3]); data = copy; }`;
  const [data] = runEveryWay(source, OPTIONS, [new Float32Array(56).fill(-1), Float32Array.of(0, 0, 0, 9)]);
  // An item is aligned to 32 bytes and takes 96, so the second starts at word 32.
  const expected = new Array(56).fill(-1);
  expected.splice(32, 8, 1, 2, 3, 4, 5, 6, 7, 8);
  expected[48] = 9;
  expect([...data]).toEqual(expected);
});

testOnDevice("a buffer is read and written through views", () => {
  const source = `enable f16;
    struct Header { count: u32, scale: vec2h, items: array<vec2u> }
    ${BOUND} var<storage, read_write> bytes: buffer;
    fn size_of(p: ptr<storage, buffer, read_write>) -> u32 { return bufferLength(p); }
    ${MAIN} {
      let header = bufferView<Header>(&bytes, 8);
      header.count = arrayLength(&header.items);
      header.scale.y = header.scale.x * 2;
      header.items[1].yx = *bufferView<vec2u>(&bytes, 0);
      let words = bufferArrayView<array<u32>>(&bytes, 16, 8);
      words[header.count * 100] = size_of(&bytes);
    }`;
  const [words] = runEveryWay(source, OPTIONS, [Uint32Array.of(5, 6, 0, 0x3c00, 0, 0, 0, 0)]);
  expect([...words]).toEqual([5, 6, 2, 0x40003c00, 0, 32, 6, 5]);
});

testOnDevice("atomics", () => {
  const source = `${BOUND} var<storage, read_write> a: array<atomic<i32>>;
    ${MAIN} {
      let won = atomicCompareExchangeWeak(&a[0], 5, 6);
      let lost = atomicCompareExchangeWeak(&a[0], 5, 7);
      atomicStore(&a[1], i32(won.exchanged) + 2 * i32(lost.exchanged) + 10 * lost.old_value);
      atomicSub(&a[2], atomicMin(&a[3], -4)); atomicAdd(&a[won.old_value], 1);
    }`;
  expect([...runEveryWay(source, OPTIONS, [Int32Array.of(5, 0, 10, 3)])[0]]).toEqual([6, 61, 7, -4]);
});
