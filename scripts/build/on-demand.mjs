// The modules that the command loads when one of their functions or classes is first called.
//
// A module belongs here if many runs call nothing of it, and it is large or brings much with it. Its classes must not
// be extended or tested with `instanceof` outside it.

const BY_FOLDER = {
  api: "optimizer reflect reflection webgpu/wgsl",
  cli: "batch/index glslang/index glslang/processes glslang/validator glslc/index own",
  compat: "listing preprocessed reflection/index tree",
  emit: "code/heaps code/side-effects debug/index debug/lines",
  "emit/intrinsics": "atomics index rarer-rules textures",
  glsl: "index source",
  "glsl/builtins/functions": `bits cooperative encoded-floats extensions hit-objects image-processing images
    legacy-textures rays subgroups`,
  "glsl/builtins/variables": "cooperative invocations vertex",
  "glsl/check": "builtin-blocks builtin-rules/atomics generic-calls hints stage-layout",
  hlsl: "index source record/recorder",
  "hlsl/check": "access calls constructors initializers operators pointers structs templates uniforms variables",
  "hlsl/intrinsics": "byte-buffers buffer-methods index math ray-queries rays stages texel-loads",
  "hlsl/lower": "counters patch-function texel-stores",
  intrinsics: "index cooperative extensions hlsl rays subgroups",
  link: "compare gathered-blocks interfaces locations merge-units sampled-textures unify",
  lint: "index",
  opt: "fold/composites fold/constants fold/identities join",
  semantics: "fold precise",
  spirv: "disassemble",
};

export const ON_DEMAND = Object.entries(BY_FOLDER).flatMap(([folder, names]) =>
  names.split(/\s+/).map((name) => `src/${folder}/${name}.ts`),
);
