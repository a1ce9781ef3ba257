import { expect, test } from "vitest";
import { DEFAULT_RESOURCES } from "../../src/core/source/resources.ts";
import { SymbolKind } from "../../src/core/tree/symbols.ts";
import { TypeKind } from "../../src/core/types/type.ts";
import { errorsIn, listingOf, treeOf } from "../support.ts";
import { shader, variablesOf } from "./support.ts";

function blockOf(name: string, version: string, stage: string) {
  const symbol = variablesOf(version, stage).lookUp(name);
  if (symbol?.kind !== SymbolKind.BlockMember || symbol.variable.type.kind !== TypeKind.Struct) return undefined;
  return symbol.variable.type.members.map((member) => member.name.slice(3)).join(" ");
}

test("gl_PerVertex has the members of its version and profile, in order", () => {
  expect(blockOf("gl_Position", "140", "vert")).toBeUndefined();
  expect(blockOf("gl_Position", "310 es", "vert")).toBe("Position PointSize");
  expect(blockOf("gl_Position", "440", "tese")).toBe("Position PointSize ClipDistance");
  expect(blockOf("gl_Position", "450 compatibility", "geom")).toBe(
    "Position PointSize ClipDistance ClipVertex FrontColor BackColor FrontSecondaryColor BackSecondaryColor " +
      "TexCoord FogFragCoord CullDistance",
  );
  expect(blockOf("gl_Color", "150 compatibility", "frag")).toBe("FogFragCoord TexCoord Color SecondaryColor");
});

test("a unit has its own variables, and the members of a block share one", () => {
  const variableOf = (builtIns: ReturnType<typeof variablesOf>, name: string) => {
    const symbol = builtIns.lookUp(name);
    return symbol !== undefined && "variable" in symbol && symbol.variable;
  };
  const [first, second] = [variablesOf("450", "vert"), variablesOf("450", "vert")];
  expect(variableOf(first, "gl_Position")).toBe(variableOf(first, "gl_PointSize"));
  expect(variableOf(first, "gl_Position")).not.toBe(variableOf(second, "gl_Position"));
});

test("gl_HitTEXT is another name for gl_RayTmaxEXT", () => {
  const builtIns = variablesOf("460", "rchit", "vulkan1.2");
  expect(builtIns.lookUp("gl_HitTEXT")).toBe(builtIns.lookUp("gl_RayTmaxEXT"));
  expect(builtIns.lookUp("gl_HitTEXT")?.kind).toBe(SymbolKind.Variable);
  expect(variablesOf("460", "rmiss", "vulkan1.2").lookUp("gl_HitTEXT")).toBeUndefined();
});

test.each([
  ["100", "frag", "gl_FragCoord", "( gl_FragCoord mediump 4-component vector of float FragCoord)"],
  ["300 es", "frag", "gl_FragCoord", "( gl_FragCoord highp 4-component vector of float FragCoord)"],
  ["450", "frag", "gl_PrimitiveID", "( flat in int PrimitiveID)"],
  ["450", "geom", "gl_Layer", "(layout( stream=0) out int Layer)"],
  ["450", "tesc", "gl_TessLevelInner", "( patch out 2-element array of float TessLevelInner)"],
  ["130", "frag", "gl_NumSamples", "( uniform int SampleMaskIn)"],
  ["450", "vert", "gl_CoreIDARM", "( in uint unknown built-in variable)"],
])("in %s %s the tree shows %s as glslang's does", (version, stage, name, text) => {
  const extensions = { gl_NumSamples: ["ARB_sample_shading"], gl_CoreIDARM: ["ARM_shader_core_builtins"] }[name] ?? [];
  expect(treeOf(shader(version, extensions, "", [name]), stage)).toContain(`'${name}' ${text}`);
});

test("constants and lengths come from the resources", () => {
  const resources = { ...DEFAULT_RESOURCES, MaxDrawBuffers: 3, MaxComputeWorkGroupSizeZ: 9 };
  const source = shader("450 compatibility", [], "int i;", ["i = gl_MaxComputeWorkGroupSize.z", "gl_FragData"]);
  const tree = treeOf(source, "frag", { resources });
  expect(tree).toContain("9 (const int)");
  expect(tree).toContain("fragColor 3-element array");
});

test("the vertex's number has one name for OpenGL and another for Vulkan", () => {
  const source = shader("450", [], "", ["gl_VertexID", "gl_VertexIndex"]);
  expect(errorsIn(source, "vert")).toEqual(["undeclared@2"]);
  expect(errorsIn(source, "vert", { target: "vulkan1.0" })).toEqual(["undeclared@1"]);
});

test("a member of a block can need an extension of its own", () => {
  const source = (extensions: string[]) =>
    shader("320 es", extensions, "layout(points) in;", ["gl_in[0].gl_Position", "gl_in[0].gl_PointSize"]);
  expect(errorsIn(source([]), "geom")).toEqual(["needs-extension@2"]);
  expect(errorsIn(source(["EXT_geometry_point_size"]), "geom")).toEqual([]);
});

test("what a variable needs of SPIR-V depends on the stage and the version", () => {
  const source = shader("450", ["ARB_shader_viewport_layer_array"], "", ["gl_Layer = 1"]);
  expect(listingOf(source, "vert")).toContain('"SPV_EXT_shader_viewport_index_layer"');
  expect(listingOf(source, "vert", { target: "vulkan1.2" })).toMatch(/Capability ShaderLayer\n/);
});
