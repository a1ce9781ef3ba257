import { expect, test } from "vitest";
import { editorOn } from "./support.ts";

const SCENE = `import shapes.round_things;
namespace tone { static const float GAMMA = 2.2; float3 encode(float3 color) { return pow(color, 1 / GAMMA); } }
struct Surface { float3 normal; float gloss; float shine(float by) { return gloss * by; } };
cbuffer Frame : register(b3, space1) { float2 size; float3 tint; Surface surface; };
Texture2D albedo : register(t5);
SamplerState linear_;
RWStructuredBuffer<Sphere> spheres;
[shader("fragment")]
float4 paint(float2 uv : TEXCOORD) : SV_Target {
  float3 color = albedo.Sample(linear_, uv).rgb * tint * surface.shine(2);
  color *= volume(spheres[0]) + spheres[1].radius + surface.gloss;
  return float4(tone::encode(lerp(color, tint, uv.x)), size.x);
}
[shader("vertex")]
float4 place(float3 at : POSITION) : SV_Position { return float4(at * tint, 1); }
`;
const MODULE = "shapes/round-things.slang";
const FILES = {
  "scene.hlsl": SCENE,
  [MODULE]: "struct Sphere { float3 centre; float radius; };\nfloat volume(Sphere s) { return 4.19 * s.radius; }\n",
};

async function opened() {
  const editor = await editorOn(FILES);
  expect(await editor.open("scene.hlsl")).toEqual([]);
  return editor;
}

test("diagnostics come through imports, and a file needs no entry point", async () => {
  const editor = await opened();
  expect(await editor.open(MODULE)).toEqual([]);
  expect(await editor.edit(MODULE, "s.radius", "s.radios")).toHaveLength(1);
  expect(editor.marks("scene.hlsl", await editor.diagnostics("scene.hlsl"))).toEqual([
    "scene.hlsl:1 import shapes.round_things",
  ]);
  const unmarked = "float4 main(float4 at : POSITION) : SV_Position { return att; }";
  expect(editor.marks("plain.hlsl", await editor.open("plain.hlsl", unmarked))).toEqual(["plain.hlsl:1 att"]);
});

test("hover shows HLSL's types, offsets and bindings", async () => {
  const { hover } = await opened();
  expect(await hover("scene.hlsl", "* |tint")).toBe("float3 tint | offset 16, size 12; set 1, binding 3");
  expect(await hover("scene.hlsl", "surface.|gloss")).toBe("float gloss | offset 12, size 4");
  expect(await hover("scene.hlsl", "= |albedo")).toBe("uniform Texture2D albedo | set 0, binding 5");
  expect(await hover("scene.hlsl", "(|spheres")).toContain("RWStructuredBuffer<Sphere> spheres | set 0, binding");
  expect(await hover("scene.hlsl", "/ |GAMMA")).toBe("const float GAMMA = 2.2");
  expect(await hover("scene.hlsl", "::|encode")).toBe("float3 encode(float3 color)");
  expect(await hover("scene.hlsl", "|lerp")).toMatch(/^float\d? lerp\(/);
});

test("definitions, references and rename cross modules, methods and entry points", async () => {
  const editor = await opened();
  expect(await editor.definition("scene.hlsl", "|volume")).toEqual([`${MODULE}:2 volume`]);
  expect(await editor.definition("scene.hlsl", "shapes.|round")).toEqual([`${MODULE}:1 `]);
  expect(await editor.definition("scene.hlsl", "surface.|shine")).toEqual(["scene.hlsl:3 shine"]);
  expect(await editor.definition("scene.hlsl", "|tone::")).toEqual(["scene.hlsl:2 tone"]);
  expect(await editor.references("scene.hlsl", "float |gloss")).toEqual([11, 3, 3].map((n) => `scene.hlsl:${n} gloss`));
  expect(await editor.references("scene.hlsl", "at * |tint")).toHaveLength(4);
  editor.apply(await editor.ask("rename", "scene.hlsl", "].|radius", { newName: "extent" }));
  for (const name of Object.keys(FILES))
    expect(editor.texts.get(name)).toBe(FILES[name].replaceAll("radius", "extent"));
});

test("completion and signature help work in unfinished statements", async () => {
  const editor = await opened();
  const typing = async (text, ask) => {
    await editor.edit("scene.hlsl", "  return float4(tone", `  ${text}\n  return float4(tone`);
    const answer = await ask("scene.hlsl", `${text}|\n`);
    await editor.edit("scene.hlsl", `  ${text}\n`, "");
    return answer;
  };
  expect(await typing("color += max(surface.", editor.labels)).toEqual(["normal", "gloss", "shine"]);
  expect(await typing("spheres[2].", editor.labels)).toEqual(["centre", "radius"]);
  expect(await typing("spheres.", editor.labels)).toContain("IncrementCounter");
  expect(await typing("float4 texel = albedo.Sa", editor.labels)).toContain("SampleLevel");
  expect(await typing("color = tone::", editor.labels)).toEqual(["GAMMA", "encode"]);
  const names = await typing("co", editor.labels);
  expect(names).toEqual(expect.arrayContaining(["color", "uv", "tint", "volume", "saturate", "float4x4"]));
  expect(["at", "GAMMA", "gloss"].filter((name) => names.includes(name))).toEqual([]);
  expect(await typing("albedo.SampleLevel(linear_, uv, ", editor.signature)).toEqual([
    "SampleLevel(sampler, location, level, offset, out status)",
    "level",
  ]);
  expect(await typing("surface.shine(", editor.signature)).toEqual(["float shine(float by)", "float by"]);
});

test("the outline nests namespaces, structs and constant buffers", async () => {
  const { outline } = await opened();
  expect(await outline("scene.hlsl")).toBe(
    "tone{GAMMA encode} Surface{normal gloss shine} Frame{size tint surface} albedo linear_ spheres paint place",
  );
});
