// Over generated structs and resources, the JSON says what the decorations of the SPIR-V say.

import fc from "fast-check";
import { expect, test } from "vitest";
import { compile, reflect } from "../../src/api/index.ts";
import { factsOfBinary, factsOfReflection } from "./binary.ts";

/** More runs bring new programs each time. */
const SETTINGS = process.env.SHADEWRIGHT_RUNS
  ? { numRuns: Number(process.env.SHADEWRIGHT_RUNS) }
  : { numRuns: 40, seed: 1 };

const upTo = (min, max) => fc.integer({ min, max });
const some = (item, maxLength, minLength = 1) => fc.array(item, { minLength, maxLength });
const length = fc.option(upTo(1, 3), { freq: 2 });

/** `struct` names one of the structs before it, if there is any. */
const field = fc.record({
  kind: fc.constantFrom("float", "float", "int", "uint", "bool", "double", "matrix", "matrix", "struct", "struct"),
  rows: upTo(2, 4),
  columns: upTo(1, 4),
  order: fc.constantFrom("", "", "row_major", "column_major"),
  length,
});

const program = (kinds) =>
  fc.record({
    structs: some(some(field, 4), 3),
    globals: some(
      fc.record({
        kind: fc.constantFrom(...kinds),
        fields: some(field, 4),
        set: fc.option(upTo(0, 2), { freq: 2 }),
        length,
      }),
      6,
    ),
    inputs: some(fc.record({ columns: upTo(1, 4), length }), 3),
  });

const brackets = ({ length }) => (length ? `[${length}]` : "");

function hlslFields(fields, structCount, prefix = "m") {
  const typeOf = ({ kind, rows, columns, order }) => {
    if (kind === "struct") return structCount > 0 ? `S${rows % structCount}` : "float";
    return kind === "matrix" ? `${order} float${rows}x${Math.max(columns, 2)}` : kind + (columns > 1 ? columns : "");
  };
  return fields
    .map(
      (each, i) => `${typeOf(each)} ${prefix}${i}${brackets(each)}; ${each.rows === 3 ? `Empty ${prefix}e${i};` : ""}`,
    )
    .join(" ");
}

const HLSL_GLOBALS = {
  loose: ({ members }) => members,
  cbuffer: ({ at, name, members }) => `${at} cbuffer ${name} { ${members} }`,
  constants: ({ at, name, struct, array }) => `${at} ConstantBuffer<${struct}> ${name}${array};`,
  structured: ({ at, name, struct }) => `${at} StructuredBuffer<${struct}> ${name};`,
  writable: ({ at, name, struct, array }) => `${at} RWStructuredBuffer<${struct}> ${name}${array};`,
  bytes: ({ at, name }) => `${at} ByteAddressBuffer ${name};`,
  texture: ({ at, name, array }) => `${at} Texture2D ${name}${array};`,
  sampler: ({ at, name }) => `${at} SamplerState ${name};`,
  block: ({ name, members }) =>
    `struct B${name} { Texture2D t; ${members} SamplerState s; }; ParameterBlock<B${name}> ${name};`,
  nested: ({ name, struct }) =>
    `struct B${name} { Texture2D t; ParameterBlock<${struct}> inner; ConstantBuffer<${struct}> c; }; ParameterBlock<B${name}> ${name};`,
  mixed: ({ name, members, array }) =>
    `struct M${name} { Texture2D t; ${members} SamplerState s; }; M${name} ${name}${array};`,
};

function hlslSource({ structs, globals, inputs }) {
  const declarations = globals.map((each, i) =>
    HLSL_GLOBALS[each.kind]({
      name: `g${i}`,
      at: each.set === null ? "" : `[[vk::binding(${3 * i + 20}, ${each.set})]]`,
      members: hlslFields(each.fields, structs.length, `g${i}m`),
      struct: `S${i % structs.length}`,
      array: brackets(each),
    }),
  );
  const members = inputs.map((each, i) => `float${each.columns} v${i} : V${i};`).join(" ");
  return `struct Empty {}; ${structs.map((fields, i) => `struct S${i} { ${hlslFields(fields, i)} };`).join("\n")}
    ${declarations.join("\n")}
    struct Vertex { ${members} };
    Vertex main(Vertex v, out float2 uv : UV, out float4 position : SV_Position, uniform float3 push) {
      uv = push.xy; position = 0; return v;
    }`;
}

function glslFields(fields, structCount, prefix, isInBlock) {
  const typeOf = ({ kind, rows, columns }) => {
    if (kind === "struct") return structCount > 0 ? `S${rows % structCount}` : "float";
    if (kind === "matrix") return `mat${Math.max(columns, 2)}x${rows}`;
    return columns > 1 ? `${kind === "float" ? "" : kind[0]}vec${columns}` : kind;
  };
  const orderOf = ({ order }) => (order && isInBlock ? `layout(${order}) ` : "");
  return fields.map((each, i) => `${orderOf(each)}${typeOf(each)} ${prefix}${i}${brackets(each)};`);
}

const GLSL_GLOBALS = {
  loose: ({ loose }) => loose.map((each) => `uniform ${each}`).join(" "),
  std140: ({ at, name, members }) => `layout(std140${at}) uniform ${name} { ${members} };`,
  rows: ({ at, name, members, array }) => `layout(row_major${at}) uniform B${name} { ${members} } ${name}${array};`,
  std430: ({ at, name, members }) => `layout(std430${at}) buffer B${name} { ${members} S0 rest[]; } ${name};`,
  scalar: ({ at, name, members }) => `layout(scalar${at}) buffer B${name} { ${members} } ${name};`,
  sampler: ({ name, array }) => `uniform sampler2D ${name}${array};`,
  image: ({ at, name }) => `layout(rgba8${at}) uniform image2D ${name};`,
};

function glslSource({ structs, globals, inputs }) {
  const declarations = globals.map((each, i) =>
    GLSL_GLOBALS[each.kind]({
      name: `g${i}`,
      at: each.set === null ? "" : `, set = ${each.set}, binding = ${i + 2}`,
      members: glslFields(each.fields, structs.length, `g${i}m`, true).join(" "),
      loose: glslFields(each.fields, structs.length, `g${i}m`, false),
      array: brackets(each),
    }),
  );
  return `#version 450
    #extension GL_EXT_scalar_block_layout : require
    ${structs.map((fields, i) => `struct S${i} { ${glslFields(fields, i, "m", false).join(" ")} };`).join("\n")}
    ${declarations.join("\n")}
    layout(push_constant) uniform Push { S0 s; float last; } push;
    ${inputs.map((each, i) => `in mat${Math.max(each.columns, 2)} a${i}${brackets(each)}; out vec2 v${i}${brackets(each)};`).join("\n")}
    void main() {}`;
}

/** A matrix with another member in its padding is declared as an array of its columns, which has the same bytes. */
function withMatricesAsArrays(facts, binary) {
  const isArray = (path) => !binary.has(`${path} ColMajor`) && !binary.has(`${path} RowMajor`);
  const asArray = (fact) => {
    const [path, kind, stride] = fact.split(" ");
    if (!facts.has(`${path} ColMajor`) || !isArray(path)) return [fact];
    return kind === "ColMajor" ? [] : kind === "matrix" ? [`${path} stride ${stride}`] : [fact];
  };
  return new Set([...facts].flatMap(asArray));
}

function expectAgreement(source, options) {
  const { spirv, reflection, diagnostics } = compile(source, {
    ...options,
    stage: "vertex",
    optimize: false,
    reflect: true,
  });
  expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  // Slang's JSON does not tell how a matrix is stored, but the offset of what follows does.
  const isSlang = options.language === "slang" || options.layout !== undefined;
  const binary = [...factsOfBinary(spirv)].filter((fact) => !isSlang || !/ matrix |Major$/.test(fact));
  expect(binary.length, source).toBeGreaterThan(2);
  const reflected = factsOfReflection(reflection, options.language !== "glsl");
  const expected = options.language === "hlsl" ? withMatricesAsArrays(reflected, new Set(binary)) : reflected;
  expect([...expected].sort(), source).toEqual(binary.sort());
  if (options.layout === undefined)
    expect(reflect(source, { ...options, stage: "vertex" }).reflection).toEqual(reflection);
}

test("GLSL", () => {
  const property = fc.property(program(Object.keys(GLSL_GLOBALS)), (each) => {
    expectAgreement(glslSource(each), { language: "glsl" });
  });
  fc.assert(property, SETTINGS);
});

test.each([
  ["HLSL", { language: "hlsl" }],
  ["HLSL with matrices by rows", { language: "hlsl", hlsl: { matrixOrder: "row_major" } }],
  ["HLSL packed as in Direct3D", { language: "hlsl", hlsl: { packing: "direct3d" } }],
  ["HLSL in Slang's layout", { language: "hlsl", layout: "vulkan" }],
  ["Slang", { language: "slang" }],
  ["Slang packed by scalars", { language: "slang", hlsl: { packing: "scalar", globals: { binding: 9, set: 5 } } }],
])("%s", (_, options) => {
  const property = fc.property(program(Object.keys(HLSL_GLOBALS)), (each) =>
    expectAgreement(hlslSource(each), options),
  );
  fc.assert(property, SETTINGS);
});
