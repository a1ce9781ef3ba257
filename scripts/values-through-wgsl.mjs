// A route for ../shared/values: each case is compiled to WGSL, and that WGSL to SPIR-V, which runs on Vulkan.
// usage: node ../shared/values/run.mjs --via scripts/values-through-wgsl.mjs
import { compile } from "shadewright";
import { routeNamed } from "../../shared/values/lib/routes.mjs";

const onVulkan = await routeNamed("spirv");
const BUFFER = /@group\((\d+)\)\s*@binding\((\d+)\)\s*var<(uniform|storage)[^>]*>\s*(\w+)/g;
/** Where WGSL has the push constants. */
const PUSH_PLACE = [0, 255];

let spirv;

/** The slot, at the place that the WGSL gives it. Undefined if the WGSL has no use for it. */
function placed(slot, declared) {
  const [group, index] = slot.kind === "push" ? PUSH_PLACE : [slot.set, slot.binding];
  const element = slot.isArray && `${slot.variable.replace(/\W+/g, "_")}_${slot.element}`;
  const found = [...declared].find(([, set, binding, , name]) =>
    element ? name === element : +set === group && +binding === index,
  );
  declared.delete(found);
  return found && { set: +found[1], binding: +found[2], kind: found[3], data: slot.data };
}

export default {
  flags: ["--wgsl"],
  validate(wgsl) {
    const result = compile(wgsl, { language: "wgsl", target: "vulkan1.1" });
    spirv = result.spirv && Buffer.from(result.spirv.buffer, result.spirv.byteOffset, result.spirv.byteLength);
    return result.ok ? onVulkan.validate(spirv) : result.diagnostics.map(({ message }) => message).join("\n");
  },
  async execute(wgsl, slots, testCase) {
    const declared = new Set(String(wgsl).matchAll(BUFFER));
    const places = slots.map((slot) => placed(slot, declared));
    const used = places.filter(Boolean);
    const [, entry] = /@compute[^{]*?\bfn\s+(\w+)/.exec(wgsl);
    const after = await onVulkan.execute(spirv, used, { ...testCase, entry });
    return places.map((place, i) => (place ? after[used.indexOf(place)] : slots[i].data));
  },
};
