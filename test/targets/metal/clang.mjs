// Has clang check Metal text against include/metal_stdlib, and runs a kernel on the processor.

import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

const FLAGS = [
  ...["-x", "clcpp", "-cl-std=clc++2021", "-cl-no-stdinc", "-cl-single-precision-constant", "-fdeclspec"],
  ...["-O0", "-fwrapv", "-fno-omit-frame-pointer", "-w", "-I", here("include")],
];

/** In the order of `host_builtin` in runtime.c. */
const BUILT_INS =
  `thread_position_in_threadgroup thread_position_in_grid threadgroup_position_in_grid threadgroups_per_grid
thread_index_in_threadgroup thread_index_in_simdgroup threads_per_simdgroup simdgroup_index_in_threadgroup
simdgroups_per_threadgroup`.split(/\s/);

/** The specification's, which clang would pass over if they were misspelled. */
const ATTRIBUTES = new Set([
  ...BUILT_INS,
  ...`buffer texture sampler function_constant stage_in attribute user color index depth stencil position invariant point_size
  clip_distance point_coord front_facing sample_id sample_mask primitive_id barycentric_coord vertex_id instance_id base_vertex
  base_instance render_target_array_index viewport_array_index early_fragment_tests flat center_no_perspective
  centroid_perspective centroid_no_perspective sample_perspective sample_no_perspective`.split(/\s+/),
]);

export const hasClang = spawnSync("clang", ["--version"]).status === 0;

/** The header's own macros, which are in capitals. */
const UNDEFINES = [
  ...readFileSync(here("include/metal_stdlib"), "utf8").matchAll(/^#define (?!NAN|INFINITY)([A-Z]\w*)/gm),
]
  .map(([, name]) => `#undef ${name}\n`)
  .join("");

/** The text as clang takes it. Function constants get their values, by id, and the lines keep their numbers. */
function unitOf(code, constants = {}) {
  const names = new Set(code.match(/(?<=\.)([xyzw]{2,4}|[rgba]{2,4})\b/g));
  const indicesOf = (name) => [...name].map((letter) => "xyzwrgba".indexOf(letter) % 4);
  const swizzles = [...names].map((name) => `SWIZZLE(${name}, ${name.length}, ${indicesOf(name)})`);
  const specialized = code.replace(
    /constant (\w+) (\w+) \[\[function_constant\((\d+)\)\]\];/g,
    (_, type, name, id) =>
      `constant ${type} ${name} = ${constants[id] ?? 0}; constant bool ${name}_is_defined = ${id in constants};`,
  );
  const withValues = specialized.replace(/^.* \? .*$/gm, (line) => line.replace(/ [?:] /g, "$&as_value{} = "));
  return `#define SWIZZLES ${swizzles.join(" ")}\n#include <metal_stdlib>\n${UNDEFINES}#line 1 "shader"\n${withValues}`;
}

/** Has the lanes of a SIMD-group meet at the end of each trip of a loop, as on a device. */
function withReconvergence(code) {
  if (!/\b(simd|quad)_/.test(code)) return code;
  const open = [];
  return code.replace(/^( *)(for \(|while \(|do\b|\})/gm, (whole, indent, word) => {
    if (word !== "}") open.push(indent);
    else if (open.at(-1) === indent) return `${open.pop()}host_meet(nullptr, 0, nullptr); }`;
    return whole;
  });
}

/** What the specification asks, and clang does not check. */
function breachOf(code) {
  const attributes = [...code.matchAll(/\[\[(.*?)\]\]/g)].flatMap(([, list]) =>
    list.replace(/\(.*?\)/g, "").split(/, */),
  );
  const unknown = attributes.find((name) => !ATTRIBUTES.has(name));
  if (unknown !== undefined) return `error: there is no attribute '${unknown}'`;
  if (/\bdouble\b/.test(code)) return "error: Metal has no 'double'";
  const bare =
    /(?:^|[(,])\s*(?:const )?(?!device|constant|thread)\w+(?:<[\w<>:]*(?:, [\w<>:]+)*>)?[&*] \w+(?=[,)]| \[\[)/m.exec(
      code,
    );
  return bare ? `error: '${bare[0].slice(1).trim()}' has no address space` : "";
}

/** Empty if the text is valid. */
export function complaintAbout(code) {
  const { stderr } = spawnSync("clang", [...FLAGS, "-fsyntax-only", "-"], { input: unitOf(code), encoding: "utf8" });
  return breachOf(code) || stderr;
}

/** The object file of runtime.c, which is compiled once in a process. */
let runtime;

/** Builds a program around the kernel, and gives what it prints. */
function buildAndRun(unit, input) {
  runtime ??= execFileSync("clang", ["-O0", "-fno-omit-frame-pointer", "-c", here("runtime.c"), "-o", "-"]);
  const folder = mkdtempSync(join(tmpdir(), "shadewright-"));
  try {
    const [object, program] = ["runtime.o", "kernel"].map((name) => join(folder, name));
    writeFileSync(object, runtime);
    const link = ["-x", "none", object, "-lm", "-no-pie", "-o", program];
    const { status, stderr } = spawnSync("clang", [...FLAGS, "-", ...link], { input: unit, encoding: "utf8" });
    if (status !== 0) throw new Error(stderr);
    return execFileSync(program, { input, maxBuffer: 1 << 28, timeout: 20_000 });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The kernel's name, and each parameter's type, name, attribute and the attribute's number. */
export function kernelOf(code) {
  const [, name, list] = /kernel void (\w+)\(([^{]*)\)\s*\{/.exec(code);
  const pattern = /\s*(.+?)\s*\b(\w+) ?\[\[(\w+)(?:\((\d+)\))?\]\],?/gs;
  const parameters = [...list.matchAll(pattern)].map(([, type, name, attribute, index]) => ({
    type,
    name,
    attribute,
    index: Number(index),
  }));
  return { name, parameters };
}

function argumentFor({ type, attribute, index }, memoryAt) {
  if (attribute === "buffer") {
    const pointer = `(${type.replace(/&$/, "*")})host_memory(${memoryAt("buffer", index)})`;
    return type.endsWith("&") ? `*${pointer}` : pointer;
  }
  if (attribute === "texture") {
    const length = Number(/^array<.*, (\d+)>$/.exec(type)?.[1] ?? 1);
    return `${type}{${Array.from({ length }, (_, i) => memoryAt("texture", index + i))}}`;
  }
  const axes = Array.from({ length: Number(/\d$/.exec(type)?.[0] ?? 1) }, (_, axis) => axis);
  return `${type}(${axes.map((axis) => `host_builtin(${BUILT_INS.indexOf(attribute)}, ${axis})`)})`;
}

/**
 * `memories` are `{ table, index, data, components }`, and their bytes after the run are returned. What the kernel takes
 * and is not among them is zeros. Throws with clang's complaint if the text is not valid.
 */
export function runKernel(code, { groups, workgroupSize, memories, constants }) {
  const all = [...memories];
  const memoryAt = (table, index) => {
    const found = all.findIndex((each) => [each.index].flat().includes(index) && each.table === table);
    return found >= 0 ? found : all.push({ data: new Uint8Array(4096) }) - 1;
  };
  const { name, parameters } = kernelOf(code);
  const args = parameters.map((parameter) => argumentFor(parameter, memoryAt));
  const unit = `${unitOf(withReconvergence(code), constants)}\nextern "C" void run_kernel() { ${name}(${args.join(", ")}); }\n`;
  if (breachOf(code)) throw new Error(breachOf(code));
  const words = (...numbers) => new Uint8Array(Uint32Array.from(numbers).buffer);
  const bytesOf = ({ buffer, byteOffset, byteLength }) => new Uint8Array(buffer, byteOffset, byteLength);
  const request = [
    words(groups[0], groups[1] ?? 1, groups[2] ?? 1, ...workgroupSize, all.length),
    ...all.flatMap(({ data, components = 1 }) => [words(data.byteLength, components), bytesOf(data)]),
  ];
  const output = buildAndRun(unit, Buffer.concat(request));
  let end = 0;
  return memories.map(({ data }) => {
    end += data.byteLength;
    return Uint8Array.from(output.subarray(end - data.byteLength, end));
  });
}

/** Runs what the back end gave. `slots` are `{ set, binding, element, isPushConstant, data, components }`. */
export function runMetal({ code, bindings, workgroupSize, bufferSizesIndex }, slots, groups = [1], constants = {}) {
  const memories = slots.map(({ set, binding, element = 0, isPushConstant, data, components }) => {
    const own = bindings.filter((each) =>
      isPushConstant ? each.isPushConstant : each.set === set && each.binding === binding,
    );
    return { table: own[0]?.table, index: own.map(({ index }) => index + element), data, components };
  });
  const sizes = new Uint32Array(32);
  for (const { table, index, data } of memories)
    if (table === "buffer") for (const at of index) sizes[at] = data.byteLength;
  const withSizes = [...memories, { table: "buffer", index: bufferSizesIndex, data: sizes }];
  return runKernel(code, { groups, workgroupSize, memories: withSizes, constants }).slice(0, -1);
}
