import { describe, expect, test } from "vitest";
import { spirvOf } from "../support.ts";
import { fragment, linesOf, operandsOf, SPIRV_1_5, SPIRV_1_6 } from "./assembly.ts";

const EMPTY_MAIN = "void main() {}";

test("the smallest module", () => {
  expect([...spirvOf(EMPTY_MAIN, "vert").slice(0, 5)]).toEqual([0x07230203, 0x10000, 0x8000b, 6, 0]);
  expect(linesOf(EMPTY_MAIN, "vert")).toEqual([
    "OpCapability Shader",
    'OpExtInstImport "GLSL.std.450"',
    "OpMemoryModel Logical GLSL450",
    'OpEntryPoint Vertex %main "main"',
    "OpSource GLSL 450",
    'OpName %main "main"',
    "%void = OpTypeVoid",
    "OpTypeFunction %void",
    "%main = OpFunction %void None %_",
    "OpLabel",
    "OpReturn",
    "OpFunctionEnd",
  ]);
});

describe("the entry point", () => {
  test("lists inputs and outputs in order of use, and from SPIR-V 1.4 every global", () => {
    const source = fragment("o = v * g;", "float g;");
    expect(operandsOf("EntryPoint", source)).toEqual(['Fragment %main "main" %o %v %k']);
    expect(operandsOf("EntryPoint", source, "frag", SPIRV_1_5)).toEqual(['Fragment %main "main" %o %v %g %k']);
  });

  test.each([
    ["frag", "layout(early_fragment_tests) in;", ["OriginUpperLeft", "EarlyFragmentTests"]],
    ["comp", "layout(local_size_y = 4) in;", ["LocalSize 1 4 1"]],
    ["tesc", "layout(vertices = 3) out;", ["OutputVertices 3"]],
    ["tese", "layout(quads, cw, point_mode) in;", ["Quads", "SpacingEqual", "VertexOrderCw", "PointMode"]],
    [
      "geom",
      "layout(lines) in; layout(points, max_vertices = 2) out;",
      ["InputLines", "Invocations 1", "OutputPoints", "OutputVertices 2"],
    ],
  ])("has the modes of the %s stage", (stage, layout, modes) => {
    expect(operandsOf("ExecutionMode", layout + EMPTY_MAIN, stage)).toEqual(modes.map((mode) => `%main ${mode}`));
  });

  test("has its origin at the lower left in OpenGL", () => {
    expect(operandsOf("ExecutionMode", EMPTY_MAIN, "frag", { target: "opengl" })).toEqual(["%main OriginLowerLeft"]);
  });
});

describe("structs", () => {
  test("have a type for each packing, and an integer for a bool in a buffer", () => {
    const globals = "struct S { bool b; float a[2]; }; uniform U { S u; }; buffer B { S b; }; S g;";
    const source = globals + EMPTY_MAIN;
    expect(operandsOf("TypeStruct", source).filter((members) => members.includes("_arr_"))).toEqual([
      "%uint %_arr_float_uint_2",
      "%uint %_arr_float_uint_2_0",
      "%bool %_arr_float_uint_2_1",
    ]);
    expect(operandsOf("Decorate", source).filter((text) => text.includes("Stride"))).toEqual([
      "%_arr_float_uint_2 ArrayStride 16",
      "%_arr_float_uint_2_0 ArrayStride 4",
    ]);
  });

  test("take the matrix order of what holds them", () => {
    const source = `struct S { mat2x3 m; }; layout(row_major) buffer B { S s; }; ${EMPTY_MAIN}`;
    expect(operandsOf("MemberDecorate", source)).toEqual([
      "%S 0 RowMajor",
      "%S 0 MatrixStride 8",
      "%S 0 Offset 0",
      "%B 0 Offset 0",
    ]);
  });

  test("leave out the members that a redeclaration of gl_PerVertex drops", () => {
    const source = "out gl_PerVertex { float gl_PointSize; }; void main() { gl_PointSize = 1.0; }";
    expect(operandsOf("MemberDecorate", source, "vert")).toEqual(["%gl_PerVertex 0 BuiltIn PointSize"]);
    expect(operandsOf("AccessChain", source, "vert")).toEqual(["%_ptr_Output_float %_ %int_0"]);
  });
});

describe("variables", () => {
  test("a buffer has a storage class of its own from SPIR-V 1.3 on", () => {
    const source = `readonly buffer B { float x; } b; ${EMPTY_MAIN}`;
    expect(linesOf(source)).toContain("OpDecorate %B BufferBlock");
    expect(linesOf(source)).toContain("OpMemberDecorate %B 0 NonWritable");
    expect(operandsOf("Variable", source, "frag", SPIRV_1_5)).toEqual(["%_ptr_StorageBuffer_B StorageBuffer"]);
  });

  test("a member of gl_PerVertex needs its capability only if it is used", () => {
    expect(operandsOf("Capability", "void main() { gl_Position.x = 1.0; }", "vert")).toEqual(["Shader"]);
    expect(operandsOf("Capability", "void main() { gl_ClipDistance[0] = 1.0; }", "vert")).toContain("ClipDistance");
  });

  test("a local array without a size takes one from its indices", () => {
    expect(operandsOf("TypeArray", fragment("float a[]; a[4] = 1.0;"))).toEqual(["%float %uint_5"]);
  });

  test("the pragma that makes all outputs invariant reaches the built-in ones", () => {
    const source = "#pragma STDGL invariant(all)\nvoid main() { gl_Position = vec4(1); }";
    expect(linesOf(source, "vert")).toContain("OpMemberDecorate %gl_PerVertex 0 Invariant");
  });

  test("a uniform of OpenGL keeps its initializer", () => {
    expect(operandsOf("Variable", `uniform float u = 2.0; ${EMPTY_MAIN}`, "frag", { target: "opengl" })).toEqual([
      "%_ptr_UniformConstant_float UniformConstant %float_2",
    ]);
  });

  test("a captured output has its buffer, stride and offset", () => {
    const source = `layout(location = 0, xfb_buffer = 1, xfb_offset = 8) out vec2 c; ${EMPTY_MAIN}`;
    expect(operandsOf("Decorate", source, "vert")).toEqual([
      "%c Location 0",
      "%c Offset 8",
      "%c XfbBuffer 1",
      "%c XfbStride 16",
    ]);
  });

  test("a texture first met with a comparing sampler is a depth texture, as in glslang", () => {
    const source = fragment(
      "o.x = texture(sampler2DShadow(t, s), v.xyz);",
      "uniform texture2D t; uniform samplerShadow s;",
    );
    expect(operandsOf("TypeImage", source)).toEqual(["%float 2D 1 0 0 1 Unknown"]);
  });

  test("a 16-bit type that is only stored and converted needs no arithmetic", () => {
    const globals = "#extension GL_EXT_shader_explicit_arithmetic_types : require\nbuffer B { float16_t h; };";
    expect(operandsOf("Capability", fragment("o.x = float(h);", globals))).toEqual([
      "Shader",
      "StorageBuffer16BitAccess",
    ]);
    expect(operandsOf("Capability", fragment("h += h;", globals))).toContain("Float16");
  });
});

describe("specialization constants", () => {
  const N = "layout(constant_id = 3) const int n = 4;";

  test("are computed outside functions", () => {
    const source = fragment("float a[m]; a[k] = 1.0;", `${N} const uint m = uint(n * 2);`);
    expect(linesOf(source)).toContain("OpDecorate %n SpecId 3");
    expect(operandsOf("SpecConstantOp", source)).toEqual(["%int IMul %n %int_2", "%uint IAdd %_ %uint_0"]);
    expect(operandsOf("TypeArray", source)).toEqual(["%float %m"]);
  });

  test("need no branch for ||", () => {
    const source = `${N} const bool b = n == 1 || n + 1 > 5; ${EMPTY_MAIN}`;
    expect(linesOf(source)).toContain("%b = OpSpecConstantOp %bool LogicalOr %_ %_");
  });

  test("size a workgroup through a built-in, and in SPIR-V 1.6 through a mode", () => {
    const source = `layout(local_size_x_id = 7) in; ${EMPTY_MAIN}`;
    expect(operandsOf("Decorate", source, "comp")).toEqual(["%_ SpecId 7", "%gl_WorkGroupSize BuiltIn WorkgroupSize"]);
    expect(operandsOf("ExecutionModeId", source, "comp", SPIRV_1_6)).toEqual(["%main LocalSizeId %_ %uint_1 %uint_1"]);
  });
});
