// The modules that the command loads when one of their functions or classes is first called.
//
// A module belongs here if many runs call nothing of it, and it is large or brings much with it. Its classes must not
// be extended or tested with `instanceof` outside it.

const BY_FOLDER = {
  api: "binaries reflect webgpu/wgsl",
  "driver/parts": "optimizer reflector",
  "tools/cli": "batch/index glslang/index glslang/processes glslang/validator glslc/index dispatch",
  compat: "listing preprocessed reflection/index tree",
  "middle/emit": "code/heaps code/side-effects debug/lines debug/symbols",
  "middle/emit/intrinsics": "atomics index special textures",
  "front/glsl": "index source",
  "front/glsl/builtins/functions": `bits cooperative encoded-floats extensions hit-objects image-processing images
    legacy-textures rays subgroups`,
  "front/glsl/builtins/variables": "cooperative invocations vertex",
  "front/glsl/check": "builtin-blocks generic-calls hints stage-layout",
  "front/hlsl": "index source record/recorder",
  "front/hlsl/check": "access calls constructors initializers operators pointers structs templates uniforms variables",
  "front/hlsl/intrinsics": "byte-buffers buffer-methods index math ray-queries rays stages texel-loads",
  "front/hlsl/lower": "counters patch-function texel-stores",
  "core/intrinsics": "index cooperative extensions hlsl rays subgroups",
  "middle/link": "compare gathered-blocks interfaces locations merge-units sampled-textures unify",
  "middle/lint": "index",
  "middle/opt": "fold/composites fold/constants fold/identities",
  "core/semantics": "fold precise",
  spirv: "disassemble",
};

export const ON_DEMAND = Object.entries(BY_FOLDER).flatMap(([folder, names]) =>
  names.split(/\s+/).map((name) => `src/${folder}/${name}.ts`),
);
