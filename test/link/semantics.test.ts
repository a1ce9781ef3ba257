// Stages of HLSL that are compiled together meet by semantic.

import { expect, test } from "vitest";
import { compile, compileProgram, disassemble } from "../../src/api/index.ts";

const OUTPUTS =
  "struct V { float4 at : SV_Position; float4 color : COLOR0; float2x4 turn : TEXCOORD1; float2 uv : TEXCOORD; };";
const vertex = (name = "main") => `${OUTPUTS} V ${name}() { return (V)0; }`;
const pixel = (inputs, value, name = "main") => `float4 ${name}(${inputs}) : SV_Target { return ${value}; }`;

/** Of the variables whose names start with `in`. */
function inputLocations(spirv) {
  const found = disassemble(spirv).matchAll(/OpDecorate %(in\w+) Location (\d+)/g);
  return Object.fromEntries([...found].map(([, name, location]) => [name, Number(location)]));
}

function program(inputs, value, options = {}) {
  const shaders = [
    { source: vertex(), stage: "vertex" },
    { source: pixel(inputs, value), stage: "fragment" },
  ] as const;
  return compileProgram(shaders, { language: "hlsl", reflect: true, ...options });
}

test.each([{}, { language: "slang" }])("an input takes the location of the output with its semantic: %o", (options) => {
  const { stages, reflection } = program(
    "float2 inUv : texcoord0, float4 inColor : COLOR",
    "inUv.x + inColor",
    options,
  );
  expect(inputLocations(stages[1].spirv)).toEqual({ inUv: 3, inColor: 0 });
  expect(reflection.entryPoints[1].parameters.map(({ binding }) => binding.index)).toEqual([3, 0]);
});

test("the rows of a matrix have semantics in a row", () => {
  expect(inputLocations(program("float4 inRow : TEXCOORD2", "inRow").stages[1].spirv)).toEqual({ inRow: 2 });
});

test("a location that is given stays, and no other input may come to it", () => {
  const given = "[[vk::location(0)]] float4 inGiven : OTHER";
  expect(inputLocations(program(given, "inGiven").stages[1].spirv)).toEqual({ inGiven: 0 });
  const { diagnostics } = program(`${given}, float4 inColor : COLOR`, "inGiven + inColor");
  expect(diagnostics.map(({ code }) => code)).toEqual(["layout-conflict"]);
});

test("an input whose semantic the stage before lacks is an error, as in Direct3D", () => {
  const inputs = "float4 inNormal : NORMAL, float4 inColor : COLOR";
  expect(program(inputs, "inNormal").diagnostics.map(({ message }) => message)).toEqual([
    "an input is read that the stage before does not declare: 'inNormal', which is NORMAL0",
  ]);
});

test("the entry points of one file meet too, if they are one pipeline", () => {
  const marked = (name) => `[shader("pixel")] ${pixel(`float2 in${name} : TEXCOORD`, `in${name}.x`, name)}`;
  const start = `${OUTPUTS} [shader("vertex")] V vs() { return (V)0; }`;
  const locationsOf = (source) => inputLocations(compile(source, { language: "hlsl" }).spirv);
  expect(locationsOf(start + marked("A"))).toEqual({ inA: 3 });
  expect(locationsOf(start + marked("A") + marked("B"))).toEqual({ inA: 0, inB: 0 });
});
