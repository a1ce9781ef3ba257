import { expect, test } from "vitest";
import { compile } from "../../src/api/index.ts";
import { errorsOf } from "./support.ts";

test("five mistakes give five errors", () => {
  const source = `struct Light { flaot3 direction; float power; };
    float shine(Light light, float3 normal) {
      float facing = dot(normal, light.direction) * ;
      return facing * light.power;
    }
    float4 main(float3 normal : NORMAL) : SV_Target {
      Light light = (Light)0
      float3 colour = tint.rgb * shine(light, normal);
      if (colour.x > tint.a) colour.q = 1;
      return float4(colour.zyx, 1);
    }`;
  expect(errorsOf(source).sort()).toEqual(["bad-swizzle@9", "syntax@3", "syntax@7", "undeclared@1", "undeclared@8"]);
});

test.each([
  ["a broken header", "float f(float a,, float b) { return a; }\nfloat4 main() : SV_Target { return f(1, 2); }", 1],
  ["a missing brace", "float f() {\n  if (true) { return 1;\n}\nfloat4 main() : SV_Target { return f(); }", 4],
  ["a broken loop", "float4 main() : SV_Target {\n for (int i = 0; i < ; i++) { i++; }\n return 0; }", 2],
  ["a broken condition", "float4 main() : SV_Target {\n if (1 +) { return 1; } else { return 2; } }", 2],
  ["an unknown type", "Texture2d t;\nfloat4 main() : SV_Target { return t.Load(0); }", 1],
  ["an unknown function", "float4 main() : SV_Target {\n float3 a = mix(1, 2, 3).xyz;\n return a.xyzz; }", 2],
  ["a file cut short", "float4 main() : SV_Target {\n if (true) { return float4(1,", 2],
])("%s is one error", (_, source, line) => {
  expect(errorsOf(source).map((error) => Number(error.split("@")[1]))).toEqual([line]);
});

test("an unknown name gets a suggestion", () => {
  const hintFor = (body) =>
    compile(`float4 main(float4 colour : C) : SV_Target { ${body} }`, { language: "hlsl" }).diagnostics[0].hint;
  expect(hintFor("return color;")).toContain("'colour'");
  expect(hintFor("return saturat(colour);")).toContain("'saturate'");
  expect(hintFor("vec4 a; return colour;")).toBe("HLSL calls it 'float4'");
});
