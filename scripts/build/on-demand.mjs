// The modules that the command loads when one of their functions or classes is first called.
//
// A module belongs here if many runs call nothing of it, and it is large or brings much with it. Its classes must not
// be extended or tested with `instanceof` outside it.

const BY_FOLDER = {
  api: "optimizer reflect reflection webgpu/wgsl",
  cli: "batch/index glslang/index glslang/processes glslang/validator glslc/index own",
  compat: "listing preprocessed reflection/index tree",
  emit: "code/heaps debug/index debug/lines",
  "emit/intrinsics": "atomics index rarer-rules textures",
  glsl: "index source parse/spirv",
  "glsl/builtins/functions": `bits cooperative encoded-floats extensions hit-objects image-processing images
    legacy-textures rays subgroups`,
  "glsl/builtins/variables": "cooperative invocations vertex",
  "glsl/check": "builtin-blocks builtin-rules/atomics generic-calls hints",
  hlsl: "index source record/recorder",
  "hlsl/check": "access calls constructors operators parameter-blocks structs templates uniforms variables",
  "hlsl/intrinsics": "byte-buffers buffer-methods index ray-queries rays",
  "hlsl/lower": "counters patch-function texel-stores",
  intrinsics: "index cooperative extensions hlsl rays subgroups",
  link: "compare gathered-blocks interfaces merge-units sampled-textures unify",
  lint: "index",
  opt: "join",
  semantics: "precise",
  spirv: "disassemble",
};

export const ON_DEMAND = Object.entries(BY_FOLDER).flatMap(([folder, names]) =>
  names.split(/\s+/).map((name) => `src/${folder}/${name}.ts`),
);
