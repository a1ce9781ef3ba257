// Where our built-ins differ from glslang's, and why. compare-builtins.mjs starts a line with "-" for what only glslang
// has, and with "+" for what only we have. `dialects` limits a reason to those whose names match.

export const DIFFERENCES = [
  {
    reason: "glslang declares an overload for long vectors. We derive it from the one for short vectors at each call.",
    lines: /^- .*\b(in|out)( \w+p)? vector\b/,
  },
  {
    reason: "GL_NV_displacement_micromap needs acceleration structures, which ES does not have.",
    lines: /^- fetchMicro/,
    dialects: / es /,
  },
  {
    reason: "glslang leaves it to the types' keywords to ask for these extensions, and we ask at the call too.",
    lines: /^(. coop\w+ needs |\+ \w+ needs GL_EXT_(bfloat16|float_))/,
  },
  {
    reason: "glslang declares these by accident: no specification has them, and they cannot be compiled.",
    lines: /^- ((sparseT|t)exel(Proj|Grad)|halhBits|gl_ClipVertex: layout)/,
  },
  {
    reason: "No shader can have arguments of these types here, so it does not matter who declares the overloads.",
    lines: /^(- .*[iu]64image2DMS|- .*(samplerExternal|Y2Y)|\+ matrixCompMult: \dX)/,
    dialects: /^(100|110|3.0 es) /,
  },
  {
    reason: "The specifications have these, and glslang leaves them out here.",
    lines: /^\+ (atomicCounter\w+ARB|halfBitsToInt16: int16_t3|textureQueryL(od|OD): .*float16_t)/,
  },
  {
    reason: "As for floats, we let an atomic load have a read-only integer image, and a store a write-only one.",
    lines: /^. imageAtomic(Load|Store): /,
  },
  {
    reason: "glslang treats the format as a special case, and declares no parameter.",
    lines: /^. (debugPrintfEXT|abortEXT): /,
  },
  {
    reason: "glslang asks for these extensions as it checks the call, so its table does not show them.",
    lines: /^\+ (fma|frexp|ldexp|mix|controlBarrier|textureGatherOffsets) needs /,
  },
  {
    reason: "The specifications ask for these extensions, and glslang forgets to in some stages and versions.",
    lines:
      /^\+ \w+ needs GL_(INTEL|QCOM|NV_shader_(texture_footprint|invocation_reorder)|AMD_shader_ballot|ARB_(fragment_shader_interlock|shader_ballot|sparse_texture_clamp)|EXT_(abort|debug_printf|expect_assume|fragment_shading_rate|integer_dot_product|split_barrier)|KHR_(compute_shader_derivatives|memory_scope_semantics))/,
  },
  {
    reason: "glslang asks for the extension at each member of these blocks, and we at the block.",
    lines: /^\+ gl_Mesh(Vertices|Primitives)\w+ needs /,
  },
];
