// Each family of extensions compiles to valid SPIR-V, and is refused without its directive.

import { describe, expect, test } from "vitest";
import { compile, disassemble } from "../../src/api/index.ts";
import { testWithValidator, validationError } from "../support.ts";

const SCENE = "layout(binding = 1) uniform accelerationStructureEXT scene;";
const MATRIX = "coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator>";
const POINTER = "layout(buffer_reference) buffer P { uint value; }; layout(push_constant) uniform C { P p; };";
const MESH = "layout(triangles, max_vertices = 3, max_primitives = 1) out;";
const RAY = "0u, 0xffu, vec3(0), 0.0, vec3(1), 9.0";

/** The stage, the extension and any that it builds on; declarations; statements; and what the module must have. */
const FAMILIES = [
  ["comp EXT_shader_explicit_arithmetic_types_int8", "", "u = uint(int8_t(u) * int8_t(3));", "Capability Int8"],
  ["comp EXT_shader_explicit_arithmetic_types_int16", "", "u = uint(uint16_t(u) + 3us);", "Capability Int16"],
  ["comp EXT_shader_explicit_arithmetic_types_int64", "", "u = uint((uint64_t(u) << 40) / 3ul);", "Capability Int64"],
  ["comp EXT_shader_explicit_arithmetic_types_float16", "", "f = sin(float16_t(f) * 2.0hf);", "Capability Float16"],
  ["comp AMD_gpu_shader_half_float", "", "f = f16vec2(f).y;", "TypeFloat 16"],
  ["comp EXT_shader_16bit_storage", "buffer H { float16_t h; };", "f = float(h);", "StorageBuffer16BitAccess"],
  ["comp EXT_shader_8bit_storage", "buffer H { uint8_t h; };", "u = uint(h);", "8BitAccess"],
  ["comp EXT_bfloat16", "", "f = float(bfloat16_t(f));", "BFloat16TypeKHR"],
  ["comp EXT_float_e4m3", "", "f = float(floate4m3_t(f));", "Float8EXT"],
  ["comp EXT_float_e5m2", "", "f = float(floate5m2_t(f));", "Float8E5M2EXT"],
  ["comp EXT_long_vector", "", "vector<float, 7> v = vector<float, 7>(f); f = (v + v)[6];", "LongVectorEXT"],
  ["comp EXT_scalar_block_layout", "layout(scalar) buffer S { float a; vec3 b; };", "b.x = a;", "1 Offset 4\n"],
  ["comp EXT_buffer_reference", POINTER, "u = p.value;", "PhysicalStorageBufferAddresses"],
  ["comp EXT_buffer_reference2 EXT_buffer_reference", POINTER, "u = p[2].value;", "OpConvertUToPtr"],
  ["comp EXT_buffer_reference_uvec2 EXT_buffer_reference", POINTER, "u = uvec2(p).x;", "OpBitcast"],
  ["comp EXT_shared_memory_block", "shared S { uint s; };", "s = u;", "WorkgroupMemoryExplicitLayoutKHR"],
  ["comp EXT_null_initializer", "shared uint s = {};", "u = s;", "OpConstantNull"],
  ["comp EXT_nonuniform_qualifier", "buffer M { uint m; } many[];", "u = many[nonuniformEXT(u)].m;", "NonUniform"],
  [
    "comp EXT_nontemporal_keyword",
    "\n#pragma use_vulkan_memory_model\nlayout(r32ui) nontemporal uniform uimage2D i;",
    "u = imageLoad(i, ivec2(0)).x;",
    "Nontemporal",
  ],
  [
    "comp EXT_shader_atomic_int64 ARB_gpu_shader_int64",
    "buffer L { uint64_t l; };",
    "atomicAdd(l, 1ul);",
    "Int64Atomics",
  ],
  ["comp EXT_shader_atomic_float", "", "atomicAdd(f, 1.0);", "OpAtomicFAddEXT"],
  ["comp EXT_shader_atomic_float2", "", "atomicMin(f, 1.0);", "OpAtomicFMinEXT"],
  ["comp KHR_memory_scope_semantics", "", "u = atomicLoad(u, gl_ScopeWorkgroup, 0, 0);", "OpAtomicLoad"],
  [
    "comp EXT_shader_image_int64 ARB_gpu_shader_int64",
    "layout(r64ui) uniform u64image2D i;",
    "u = uint(imageLoad(i, ivec2(0)).x);",
    "Int64ImageEXT",
  ],
  ["comp EXT_shader_image_load_formatted", "uniform image2D i;", "f = imageLoad(i, ivec2(0)).x;", "ReadWithoutFormat"],
  [
    "comp EXT_samplerless_texture_functions",
    "uniform texture2D t;",
    "f = texelFetch(t, ivec2(0), 0).x;",
    "OpImageFetch",
  ],
  ["comp KHR_shader_subgroup_basic", "", "u = gl_SubgroupSize;", "BuiltIn SubgroupSize"],
  ["comp KHR_shader_subgroup_vote", "", "u = uint(subgroupAllEqual(u));", "OpGroupNonUniformAllEqual"],
  ["comp KHR_shader_subgroup_ballot", "", "u = subgroupBallot(u > 0).x;", "OpGroupNonUniformBallot"],
  ["comp KHR_shader_subgroup_shuffle", "", "f = subgroupShuffleXor(f, u);", "OpGroupNonUniformShuffleXor"],
  ["comp KHR_shader_subgroup_shuffle_relative", "", "f = subgroupShuffleUp(f, u);", "OpGroupNonUniformShuffleUp"],
  ["comp KHR_shader_subgroup_rotate", "", "f = subgroupRotate(f, u);", "OpGroupNonUniformRotateKHR"],
  [
    "comp EXT_shader_subgroup_extended_types_int64 KHR_shader_subgroup_arithmetic ARB_gpu_shader_int64",
    "",
    "u = uint(subgroupAdd(uint64_t(u)));",
    "IAdd %ulong",
  ],
  ["comp ARB_shader_group_vote", "", "u = uint(anyInvocationARB(u > 0));", "OpSubgroupAnyKHR"],
  ["comp EXT_shader_realtime_clock", "", "u = clockRealtime2x32EXT().x;", "OpReadClockKHR"],
  ["comp NV_shader_sm_builtins", "", "u = gl_SMIDNV;", "ShaderSMBuiltinsNV"],
  ["comp ARM_shader_core_builtins", "", "u = gl_CoreIDARM;", "CoreBuiltinsARM"],
  [
    "comp KHR_compute_shader_derivatives",
    "layout(local_size_x = 4, derivative_group_linearKHR) in;",
    "f = dFdx(f);",
    "DerivativeGroupLinear",
  ],
  ["comp EXT_control_flow_attributes", "", "[[dont_unroll]] while (u > 9) u--;", "DontUnroll"],
  ["comp EXT_control_flow_attributes2", "", "[[max_iterations(4)]] while (u > 9) u--;", "MaxIterations 4"],
  [
    "comp EXT_subgroup_uniform_control_flow",
    "void g() [[subgroup_uniform_control_flow]] {}",
    "g();",
    "SubgroupUniformControlFlowKHR",
  ],
  ["comp EXT_maximal_reconvergence", "void g() [[maximally_reconverges]] {}", "g();", "MaximallyReconvergesKHR"],
  ["comp EXT_spirv_intrinsics", "spirv_instruction(id = 205) uint count(uint x);", "u = count(u);", "OpBitCount"],
  [
    "comp KHR_cooperative_matrix KHR_memory_scope_semantics",
    "",
    `${MATRIX} m = ${MATRIX}(f); f = (m + m)[0];`,
    "OpTypeCooperativeMatrixKHR",
  ],
  [
    "comp NV_cooperative_matrix KHR_memory_scope_semantics",
    "",
    "fcoopmatNV<32, gl_ScopeSubgroup, 8, 8> m; m[0] = f; u = m.length();",
    "OpTypeCooperativeMatrixNV",
  ],
  [
    "comp NV_cooperative_vector",
    "",
    "coopvecNV<float, 9> v = coopvecNV<float, 9>(f); f = max(v, v)[8];",
    "CooperativeVectorNV",
  ],
  ["comp ARM_tensors", "uniform tensorARM<float, 2> t;", "u = tensorSizeARM(t, 1);", "OpTensorQuerySizeARM"],
  [
    "comp EXT_ray_query",
    SCENE,
    `rayQueryEXT q; rayQueryInitializeEXT(q, scene, ${RAY}); while (rayQueryProceedEXT(q)) u++;`,
    "OpRayQueryProceedKHR",
  ],
  [
    "rgen EXT_ray_tracing",
    `${SCENE} layout(location = 0) rayPayloadEXT vec4 load;`,
    "traceRayEXT(scene, 0u, 0xffu, 0u, 0u, 0u, vec3(0), 0.0, vec3(1), 9.0, 0);",
    "OpTraceRayKHR",
  ],
  [
    "rint EXT_ray_tracing",
    "hitAttributeEXT vec2 hit;",
    "hit.x = f; reportIntersectionEXT(f, u);",
    "OpReportIntersectionKHR",
  ],
  ["rahit EXT_ray_tracing", "", "if (u > 0) ignoreIntersectionEXT;", "OpIgnoreIntersectionKHR"],
  ["rcall EXT_ray_tracing", "layout(location = 0) callableDataInEXT float data;", "data = f;", "IncomingCallableData"],
  ["rmiss NV_ray_tracing", "", "f = gl_RayTmaxNV;", "Capability RayTracingNV"],
  ["rmiss EXT_ray_cull_mask EXT_ray_tracing", "", "u = gl_CullMaskEXT;", "RayCullMaskKHR"],
  [
    "rchit EXT_ray_tracing_position_fetch EXT_ray_tracing",
    "",
    "f = gl_HitTriangleVertexPositionsEXT[1].x;",
    "PositionFetchKHR",
  ],
  ["rchit NV_ray_tracing_motion_blur EXT_ray_tracing", "", "f = gl_CurrentRayTimeNV;", "MotionBlurNV"],
  [
    "rgen NV_shader_invocation_reorder EXT_ray_tracing",
    "",
    "hitObjectNV h; hitObjectRecordEmptyNV(h); reorderThreadNV(h);",
    "OpReorderThreadWithHitObjectNV",
  ],
  [
    "rgen EXT_shader_invocation_reorder EXT_ray_tracing",
    "",
    "hitObjectEXT h; hitObjectRecordEmptyEXT(h); reorderThreadEXT(h);",
    "OpReorderThreadWithHitObjectEXT",
  ],
  [
    "mesh EXT_mesh_shader",
    MESH,
    "SetMeshOutputsEXT(3, 1); gl_PrimitiveTriangleIndicesEXT[0] = uvec3(u);",
    "OpSetMeshOutputsEXT",
  ],
  [
    "task EXT_mesh_shader",
    "taskPayloadSharedEXT uint load;",
    "load = u; EmitMeshTasksEXT(u, 1, 1);",
    "OpEmitMeshTasksEXT",
  ],
  ["mesh NV_mesh_shader", MESH, "gl_PrimitiveCountNV = u;", "MeshShadingNV"],
  ["vert EXT_multiview", "", "u = gl_ViewIndex;", "Capability MultiView"],
  ["vert EXT_device_group", "", "u = gl_DeviceIndex;", "Capability DeviceGroup"],
  ["vert ARB_shader_draw_parameters", "", "u = gl_DrawIDARB;", "DrawParameters"],
  ["vert ARB_shader_viewport_layer_array", "", "gl_Layer = 1;", "BuiltIn Layer"],
  ["vert EXT_fragment_shading_rate", "", "gl_PrimitiveShadingRateEXT = 1;", "FragmentShadingRateKHR"],
  ["vert NV_viewport_array2", "", "gl_ViewportMask[0] = 1;", "ViewportMaskNV"],
  [
    "frag EXT_fragment_shader_barycentric",
    "pervertexEXT in float v[];",
    "f = v[2] * gl_BaryCoordEXT.z;",
    "PerVertexKHR",
  ],
  [
    "frag AMD_shader_explicit_vertex_parameter",
    "__explicitInterpAMD in float v;",
    "f = interpolateAtVertexAMD(v, 1);",
    "ExplicitInterpAMD",
  ],
  ["frag EXT_fragment_invocation_density", "", "u = gl_FragSizeEXT.x;", "FragmentDensityEXT"],
  ["frag EXT_demote_to_helper_invocation", "", "if (u > 0) demote;", "OpDemoteToHelperInvocation"],
  ["frag EXT_terminate_invocation", "", "if (u > 0) terminateInvocation;", "OpTerminateInvocation"],
  ["frag EXT_shader_quad_control KHR_shader_subgroup_vote", "layout(full_quads) in;", "", "RequireFullQuadsKHR"],
  ["frag ARB_shader_stencil_export", "", "gl_FragStencilRefARB = 1;", "StencilRefReplacingEXT"],
  ["frag ARB_post_depth_coverage", "layout(post_depth_coverage) in;", "", "PostDepthCoverage"],
  [
    "frag EXT_shader_tile_image",
    "layout(location = 0) tileImageEXT attachmentEXT a;",
    "f = colorAttachmentReadEXT(a).x;",
    "OpColorAttachmentReadEXT",
  ],
  ["frag ARB_sparse_texture_clamp", "uniform sampler2D s;", "f = textureClampARB(s, vec2(f), 1.0).x;", "MinLod"],
  [
    "frag AMD_texture_gather_bias_lod",
    "uniform sampler2D s;",
    "f = textureGatherLodAMD(s, vec2(f), 1.0).x;",
    "ImageGatherBiasLodAMD",
  ],
  [
    "frag QCOM_image_processing",
    "uniform sampler2D s;",
    "f = textureBoxFilterQCOM(s, vec2(f), vec2(2)).x;",
    "OpImageBoxFilterQCOM",
  ],
];

describe.each(FAMILIES)("%s", (setting, declarations, statements, mark) => {
  const [stage, ...extensions] = setting.split(" ");
  const compileWith = (names) =>
    compile(
      `#version 460\n${names.map((name) => `#extension GL_${name} : require\n`).join("")}
      layout(binding = 0) buffer Data { uint u; float f; }; ${declarations} void main() { ${statements} }`,
      { path: `a.${stage}`, target: "vulkan1.3" },
    );

  test("gives its SPIR-V", () => {
    const { spirv, diagnostics } = compileWith(extensions);
    expect(diagnostics.filter(({ severity }) => severity === "error").map(({ message }) => message)).toEqual([]);
    expect(disassemble(spirv)).toContain(mark);
  });

  testWithValidator("is valid", () => {
    const flags = setting.includes("scalar_block") ? ["--scalar-block-layout"] : [];
    expect(validationError(compileWith(extensions).spirv, "vulkan1.3", flags)).toBe("");
  });

  test("is refused without the directive, which the error names", () => {
    const { ok, diagnostics } = compileWith(extensions.slice(1));
    expect(ok).toBe(false);
    expect(diagnostics.map(({ message, hint }) => `${message} ${hint}`).join("\n")).toMatch(/GL_[A-Z]+_/);
  });
});
