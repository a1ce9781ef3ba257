// Over random structs, HLSL's buffers are packed as Direct3D and DXC pack them, and the shader reads what the generated
// writer wrote, on Vulkan and as WGSL.

import { transformSync } from "esbuild";
import fc from "fast-check";
import { expect, test } from "vitest";
import { compile, reflect } from "../../src/api/index.ts";
import { runWgsl, testOnDawn, wgslOf } from "../wgsl/support.ts";
import { run, testOnDevice } from "./harness.ts";

const RUNS = Number(process.env.SHADEWRIGHT_RUNS ?? 12);
const upTo = (min, max) => fc.integer({ min, max });
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const roundUp = (value, step) => Math.ceil(value / step) * step;

const { struct } = fc.letrec((tie) => ({
  struct: fc.record({ fields: fc.array(tie("field"), { minLength: 1, maxLength: 4 }) }),
  field: fc.oneof({ maxDepth: 2, depthIdentifier: "type" }, tie("leaf"), tie("leaf"), tie("array"), tie("struct")),
  array: fc.record({
    length: upTo(1, 2),
    element: fc.oneof({ maxDepth: 2, depthIdentifier: "type" }, tie("leaf"), tie("struct")),
  }),
  leaf: fc.oneof(
    { weight: 3, arbitrary: fc.record({ columns: upTo(1, 4) }) },
    { weight: 1, arbitrary: fc.record({ rows: upTo(2, 4), columns: upTo(2, 4), isRowMajor: fc.boolean() }) },
  ),
}));

/** Declares the structs that the fields need in `declarations`, and gives the fields' own text. */
function fieldsText({ fields }, declarations) {
  const nameOf = (type) => {
    if (type.rows) return `${type.isRowMajor ? "row" : "column"}_major float${type.rows}x${type.columns}`;
    if (type.columns) return type.columns > 1 ? `float${type.columns}` : "float";
    const body = fieldsText(type, declarations);
    return `S${declarations.push(`struct S${declarations.length + 1} { ${body} };`)}`;
  };
  return fields
    .map((each, i) => `${nameOf(each.element ?? each)} m${i}${each.element ? `[${each.length}]` : ""};`)
    .join(" ");
}

/** An expression for each scalar. `zero` is not known when compiling. */
function scalarsOf(type, path) {
  if (type.fields) return type.fields.flatMap((field, i) => scalarsOf(field, `${path}m${i}${field.fields ? "." : ""}`));
  if (type.element)
    return times(type.length, (i) =>
      scalarsOf(type.element, `${path}[${i ? `zero + ${i}` : 0}]${type.element.fields ? "." : ""}`),
    ).flat();
  if (type.rows) return times(type.rows, (r) => times(type.columns, (c) => `${path}[zero + ${r}][${c}]`)).flat();
  return type.columns > 1 ? times(type.columns, (c) => `${path}[${c === 1 ? "zero + 1" : c}]`) : [path];
}

/** The value whose scalars count from 1. */
function counting(type, next) {
  if (type.fields) return Object.fromEntries(type.fields.map((field, i) => [`m${i}`, counting(field, next)]));
  if (type.element) return times(type.length, () => counting(type.element, next));
  return type.columns > 1 ? times((type.rows ?? 1) * type.columns, next) : next();
}

const HOLDERS = {
  cbuffer: (fields) => [`cbuffer b : register(b1) { ${fields} };`, ""],
  loose: (fields) => [fields, ""],
  tbuffer: (fields) => [`tbuffer b : register(t1) { ${fields} };`, ""],
  structured: (fields) => [`struct T { ${fields} }; StructuredBuffer<T> b : register(t1);`, "b[zero + 1]."],
  pushed: (fields) => [`struct T { ${fields} }; [[vk::push_constant]] ConstantBuffer<T> b;`, "b."],
};

function sourceOf(type, holder) {
  const declarations = [];
  const [global, path] = HOLDERS[holder](fieldsText(type, declarations));
  const reads = scalarsOf(type, path).map((each, i) => `results[${i}] = ${each};`);
  const main = `[numthreads(1, 1, 1)] void main(uint zero : SV_GroupIndex) { ${reads.join(" ")} }`;
  return [
    `${declarations.join(" ")} RWStructuredBuffer<float> results : register(u0); ${global} ${main}`,
    reads.length,
  ] as const;
}

// Two models of the rules, written from Direct3D's and DXC's documents. Each gives the offsets of a struct's fields.

function direct3d(type, hasRegisters) {
  const count = type.element ? type.length : type.rows && (type.isRowMajor ? type.rows : type.columns);
  if (count) {
    const size = type.element
      ? direct3d(type.element, hasRegisters).size
      : 4 * (type.isRowMajor ? type.columns : type.rows);
    return { size: (hasRegisters ? roundUp(size, 16) : size) * (count - 1) + size, isAggregate: true };
  }
  if (!type.fields) return { size: 4 * type.columns };
  let size = 0;
  const offsets = type.fields.map((field) => {
    const own = direct3d(field, hasRegisters);
    const offset = hasRegisters && (own.isAggregate || (size % 16) + own.size > 16) ? roundUp(size, 16) : size;
    size = offset + own.size;
    return offset;
  });
  return { size, offsets, isAggregate: true };
}

function dxc(type, least) {
  if (type.element || type.rows) {
    const [count, width] = type.isRowMajor ? [type.rows, type.columns] : [type.columns, type.rows];
    const element = dxc(type.element ?? { columns: width }, least);
    const alignment = Math.max(element.alignment, least);
    return { size: roundUp(element.size, alignment) * (type.length ?? count), alignment };
  }
  if (!type.fields)
    return { size: 4 * type.columns, alignment: type.columns > 2 ? 16 : 4 * type.columns, isVector: true };
  let [end, alignment] = [0, least];
  const offsets = type.fields.map((field) => {
    const own = dxc(field, least);
    const offset = own.isVector ? ((end % 16) + own.size > 16 ? roundUp(end, 16) : end) : roundUp(end, own.alignment);
    [end, alignment] = [offset + own.size, Math.max(alignment, own.alignment)];
    return offset;
  });
  return { size: roundUp(end, alignment), alignment, offsets };
}

function reflectedOffsets(type, holder, packing) {
  const { parameters } = reflect(sourceOf(type, holder)[0], { language: "hlsl", hlsl: { packing } }).reflection;
  const { elementType, resultType } = parameters[1].type;
  const fields = holder === "loose" ? parameters.slice(1) : (resultType ?? elementType).fields;
  return fields.map(({ binding }) => binding.offset);
}

test.each([
  ["cbuffer", true],
  ["loose", true],
  ["structured", false],
  ["pushed", false],
])(
  "a %s struct is packed as Direct3D does when asked, and by default wherever DXC agrees with it",
  (holder, hasRegisters) => {
    const property = fc.property(struct, (type) => {
      const [theirs, vulkan] = [direct3d(type, hasRegisters).offsets, dxc(type, hasRegisters ? 16 : 1).offsets];
      expect(reflectedOffsets(type, holder, "direct3d")).toEqual(theirs);
      const ours = reflectedOffsets(type, holder, "hlsl");
      const agreed = (offsets) => offsets.filter((_, i) => theirs[i] === vulkan[i]);
      expect(agreed(ours)).toEqual(agreed(theirs));
      if (!hasRegisters) expect(ours).toEqual(vulkan);
    });
    fc.assert(property, { seed: 1, numRuns: 5 * RUNS });
  },
);

const cases = fc.sample(
  fc.tuple(
    struct,
    fc.constantFrom("cbuffer", "cbuffer", "loose", "tbuffer", "structured"),
    fc.constantFrom("hlsl", "hlsl", "direct3d", "standard", "scalar"),
  ),
  { seed: 2, numRuns: RUNS },
);

/** The shader, its options, its buffers as the generated writer has filled them, and what it must copy out. */
function prepared([type, holder, packing]) {
  const [source, count] = sourceOf(type, holder);
  const options = { language: "hlsl", stage: "compute", hlsl: { packing } } as const;
  const module = { exports: {} };
  const { typescript } = compile(source, { ...options, reflect: "ts" });
  new Function("module", transformSync(typescript, { loader: "ts", format: "cjs" }).code)(module);
  const { b, $globals } = module.exports.blocks;
  let last = 0;
  const value = counting(type, () => ++last);
  const data = new Float32Array(2048);
  (b ?? $globals).write(data.buffer, holder === "structured" ? [counting(type, () => 0), value] : value);
  return { source, options, buffers: [new Float32Array(count), data], expected: times(count, (i) => i + 1) };
}

testOnDevice("a shader reads what the generated writer wrote", () => {
  for (const { source, options, buffers, expected } of cases.map(prepared)) {
    const [results] = run(source, { ...options, validatorFlags: ["--scalar-block-layout"] }, buffers);
    expect([...results], source).toEqual(expected);
  }
});

testOnDawn("vulkan", "and so does its WGSL", async () => {
  for (const { source, options, buffers, expected } of cases.map(prepared)) {
    const [results] = await runWgsl(wgslOf(source, options), buffers);
    expect([...results], source).toEqual(expected);
  }
});
