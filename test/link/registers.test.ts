// Direct3D counts each kind of register apart, and Vulkan has one range of bindings for all.

import { describe, expect, test } from "vitest";
import { compile, compileProgram, disassemble, reflect } from "../../src/api/index.ts";
import { slotsIn } from "../hlsl/support.ts";
import { runEveryWay, testOnDevice } from "../run/harness.ts";
import { glslang } from "../support.ts";

const pixel = (globals, value) => `${globals}\nfloat4 main() : SV_Target { return ${value}; }`;
const WRITABLE = "RWBuffer<float4> c : register(u0);";
const TEXTURE = "Texture2D t : register(t0); SamplerState s : register(s0);";

describe.each(["hlsl", "slang"] as const)("%s", (language) => {
  /** The bindings of the module, which its reflection must have too, and the warnings. */
  function placed(source, hlsl = {}) {
    const { spirv, reflection, diagnostics } = compile(source, { language, hlsl, reflect: true });
    const slots = slotsIn(disassemble(spirv).replace(/ +/g, " "));
    const reflected = reflection.parameters.map(({ name, binding }) => [
      name,
      `${binding.space ?? 0}.${binding.index}`,
    ]);
    expect(Object.fromEntries(reflected)).toMatchObject(slots);
    expect(reflect(source, { language, hlsl }).reflection).toEqual(reflection);
    return [slots, diagnostics.map(({ message }) => message).filter((message) => message.includes("since"))];
  }

  test("of two that are used, the later moves past all others, with a warning", () => {
    const source = pixel(`${WRITABLE} Buffer<float4> b : register(t0); Buffer<float4> free;`, "c[0] + b[0] + free[0]");
    expect(placed(source)).toEqual([
      { c: "0.0", b: "0.2", free: "0.1" },
      ["'b' is at binding 2, since 'c' has binding 0 of set 0"],
    ]);
  });

  test("one that is not used is in nobody's way", () => {
    expect(placed(pixel(`${WRITABLE} Buffer<float4> b : register(t0);`, "b[0]"))).toEqual([{ b: "0.0" }, []]);
  });

  test("a texture and a sampler share a binding, which a buffer then leaves to them", () => {
    expect(placed(pixel(TEXTURE, "t.Sample(s, 0)"))).toEqual([{ t: "0.0", s: "0.0" }, []]);
    expect(placed(pixel(TEXTURE + WRITABLE, "t.Sample(s, 0) + c[0]"))[0]).toEqual({ t: "0.0", s: "0.0", c: "0.1" });
  });

  test("bindings that are given for Vulkan stay, and a register makes way for them", () => {
    const given = "[[vk::binding(0)]] Buffer<float4> a; [[vk::binding(0)]] Buffer<float4> b;";
    expect(placed(pixel(WRITABLE + given, "c[0] + a[0] + b[0]"))[0]).toEqual({ a: "0.0", b: "0.0", c: "0.1" });
  });

  test("a shift for one space comes before a later one for all", () => {
    const shifts = [
      { register: "t", by: 10, space: 0 },
      { register: "t", by: 20 },
    ];
    const source = pixel("Buffer<float4> a : register(t1); Buffer<float4> b : register(t1, space1);", "a[0] + b[0]");
    expect(placed(source, { shifts })[0]).toEqual({ a: "0.11", b: "1.21" });
  });
});

test("the stages of a program agree on what has moved", () => {
  const globals = `${WRITABLE} Buffer<float4> b : register(t0);`;
  const { stages } = compileProgram(
    [
      { source: `${globals} float4 main() : SV_Position { return c[0]; }`, stage: "vertex" },
      { source: pixel(globals, "b[0]"), stage: "fragment" },
    ],
    { language: "hlsl" },
  );
  expect(stages.map(({ spirv }) => slotsIn(disassemble(spirv).replace(/ +/g, " ")))).toEqual([
    { c: "0.0" },
    { b: "0.1" },
  ]);
});

const COPY = `StructuredBuffer<int> source : register(t0); RWStructuredBuffer<int> result : register(u0);
  [numthreads(1, 1, 1)] void main() { result[0] = source[0] + 1; }`;

testOnDevice("t0 and u0 are two buffers", () => {
  const [source, result] = runEveryWay(COPY, { language: "hlsl" }, [Int32Array.of(41), Int32Array.of(0)]);
  expect([source[0], result[0]]).toEqual([41, 42]);
});

test("the glslang drop-in keeps glslang's numbers", () => {
  const { stdout } = glslang("-D -V -H -S comp -e main a.hlsl", { "a.hlsl": COPY });
  expect(stdout.match(/Binding \d+/g)).toEqual(["Binding 0", "Binding 0"]);
});
