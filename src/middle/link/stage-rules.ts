// What a whole stage must declare, and what it gets by default. No one unit can be held to these rules.

import type { Resources } from "../../core/source/resources.ts";
import { Stage } from "../../core/source/stage.ts";
import type { Modes } from "../../core/tree/modes.ts";
import type { Module } from "../../core/tree/module.ts";
import { NodeKind } from "../../core/tree/nodes.ts";
import type { Variable } from "../../core/tree/symbols.ts";
import { walk } from "../../core/tree/walk.ts";
import { Basic } from "../../core/types/basic.ts";
import { UNSET } from "../../core/types/layout.ts";
import { roundUp } from "../../core/types/packing.ts";
import { Flag, Storage, withStorage } from "../../core/types/qualifier.ts";
import { interfaceName, isBuiltIn } from "./declarations.ts";
import type { LinkReport } from "./report.ts";

const EXCLUSIVE_BUILT_INS = [
  ["gl_ClipDistance", "gl_ClipVertex"],
  ["gl_CullDistance", "gl_ClipVertex"],
  ["gl_FragColor", "gl_FragData"],
] as const;

export function applyStageRules(module: Module, resources: Resources, report: LinkReport): void {
  const { modes, accessedInterface, globals, stage } = module;
  if (accessedInterface.has("gl_ClipVertex") || accessedInterface.has("gl_FragData")) checkExclusive(module, report);
  if (globals.filter(singletonBits).length > 1) checkSingletons(module, report);
  if (globals.some(isLocal)) promoteSharedLocals(module);
  if (modes.xfbBuffers.size > 0) settleCaptureStrides(modes, resources, report);
  if (modes.invocations === UNSET) modes.invocations = 1;
  if (stage === Stage.Fragment && (module.profile === "es" || usesBuiltInColors(module)))
    checkFragmentOutputs(module, report);
  if (stage === Stage.Fragment ? modes.switches.has("post_depth_coverage") : stage !== Stage.Vertex)
    demandModes(module, report);
}

function checkExclusive({ accessedInterface }: Module, report: LinkReport): void {
  for (const [one, other] of EXCLUSIVE_BUILT_INS) {
    if (accessedInterface.has(one) && accessedInterface.has(other)) {
      report.error("bad-interface", `a stage cannot use both '${one}' and '${other}'`);
    }
  }
}

function demandModes(module: Module, report: LinkReport): void {
  const { modes, globals } = module;
  const demand = (isDeclared: boolean, what: string, example: string): void => {
    if (!isDeclared) report.error("missing-layout", `the stage does not declare ${what}`, `add '${example};'`);
  };
  switch (module.stage) {
    case Stage.TessControl:
      demand(modes.vertices !== UNSET, "the size of its output patch", "layout(vertices = N) out");
      break;
    case Stage.TessEvaluation:
      if (module.conventions.tessellatesInControlStage) break;
      demand(modes.inputPrimitive !== undefined, "its input primitive", "layout(triangles) in");
      modes.spacing ??= "equal_spacing";
      modes.winding ??= "ccw";
      break;
    case Stage.Geometry:
      demand(modes.inputPrimitive !== undefined, "its input primitive", "layout(triangles) in");
      demand(modes.outputPrimitive !== undefined, "its output primitive", "layout(triangle_strip) out");
      demand(modes.vertices !== UNSET, "how many vertices it can emit", "layout(max_vertices = N) out");
      break;
    case Stage.Fragment:
      demand(
        modes.switches.has("early_fragment_tests"),
        "the early tests that 'post_depth_coverage' needs",
        "layout(early_fragment_tests) in",
      );
      break;
    case Stage.Mesh:
      demand(modes.outputPrimitive !== undefined, "its output primitive", "layout(triangles) out");
      demand(modes.vertices !== UNSET, "how many vertices it can emit", "layout(max_vertices = N) out");
      demand(modes.primitives !== UNSET, "how many primitives it can emit", "layout(max_primitives = N) out");
      checkSharedMemory(globals, report);
      break;
    case Stage.Compute:
    case Stage.Task:
      checkSharedMemory(globals, report);
      break;
  }
}

/** What a stage can have only one of. Each has a bit in what `singletonBits` gives. */
const SINGLETONS = ["push constant block", "shader record", "'taskNV' block", "task payload"];

function singletonBits({ qualifier: { layout, flags, storage } }: Variable): number {
  const isPayload = storage === Storage.TaskPayload;
  return (
    (layout.isPushConstant ? 1 : 0) |
    (layout.isShaderRecord ? 2 : 0) |
    (flags & Flag.PerTask ? 4 : 0) |
    (isPayload ? 8 : 0)
  );
}

function checkSingletons({ globals, extensions }: Module, report: LinkReport): void {
  for (const [bit, what] of SINGLETONS.entries()) {
    const [first, second] = globals.filter((each) => singletonBits(each) & (1 << bit));
    if (second === undefined || (second.qualifier.layout.isPushConstant && extensions.has("GL_NV_push_constant_bank")))
      continue;
    const particulars = `'${interfaceName(first)}' and '${interfaceName(second)}'`;
    report.error("bad-block", `a stage can have only one ${what}`, particulars, second.position);
  }
}

function isLocal({ qualifier }: Variable): boolean {
  return qualifier.storage === Storage.Temporary;
}

/** The front end leaves a few globals as locals of the entry point, as glslang does. That holds only if no other function sees them. */
function promoteSharedLocals({ globals, items, entryPointName, sharedResources }: Module): void {
  const locals = globals.filter(isLocal);
  if (sharedResources !== undefined) {
    // Other entry points may see them too.
    for (const local of locals) local.qualifier = withStorage(local.qualifier, Storage.Global);
    return;
  }
  for (const item of items) {
    if (item.kind !== NodeKind.Function || item.signature.name === entryPointName) continue;
    walk(item, (node) => {
      if (node.kind !== NodeKind.Variable || node.variable.qualifier.storage !== Storage.Temporary) return;
      if (locals.includes(node.variable))
        node.variable.qualifier = withStorage(node.variable.qualifier, Storage.Global);
    });
  }
}

function usesBuiltInColors({ accessedInterface }: Module): boolean {
  return accessedInterface.has("gl_FragColor") || accessedInterface.has("gl_FragData");
}

function checkFragmentOutputs(module: Module, report: LinkReport): void {
  const { globals, profile, accessedInterface } = module;
  const outputs = globals.filter((each) => each.qualifier.storage === Storage.Out && !isBuiltIn(each));
  const unplaced = outputs.find(({ qualifier: { layout } }) => layout.location === UNSET && layout.index === UNSET);
  if (profile === "es" && outputs.length > 1 && unplaced !== undefined) {
    const rule = "where there are several fragment outputs, each needs a location";
    report.error("missing-layout", rule, `'${unplaced.name}' has none`, unplaced.position);
  }
  if (!usesBuiltInColors(module)) return;
  const used = outputs.find(({ name }) => accessedInterface.has(name));
  if (used !== undefined) {
    const rule = "a stage that uses 'gl_FragColor' or 'gl_FragData' cannot use outputs of its own";
    report.error("bad-interface", rule, `'${used.name}'`, used.position);
  }
}

/** Shared blocks all alias one another, which leaves no place for a variable outside them. */
function checkSharedMemory(globals: readonly Variable[], report: LinkReport): void {
  const shared = globals.filter(({ qualifier }) => qualifier.storage === Storage.Shared);
  const loose = shared.find(({ type }) => type.basic !== Basic.Block);
  if (loose !== undefined && shared.some(({ type }) => type.basic === Basic.Block)) {
    const rule = "a stage with shared blocks cannot have shared variables outside them";
    report.error("bad-block", rule, `'${loose.name}'`, loose.position);
  }
}

/** GLSL 4.60, 4.4.2.1. */
function settleCaptureStrides({ xfbBuffers }: Modes, resources: Resources, report: LinkReport): void {
  const largest = 4 * resources.MaxTransformFeedbackInterleavedComponents;
  for (const [index, buffer] of xfbBuffers) {
    const alignment = Math.max(buffer.alignment, 1);
    buffer.usedBytes = roundUp(buffer.usedBytes, alignment);
    if (buffer.stride === UNSET) buffer.stride = buffer.usedBytes;
    const refuse = (rule: string, bound: string): void =>
      report.error("bad-layout", rule, `buffer ${index} has a stride of ${buffer.stride}, and ${bound}`);
    if (buffer.stride < buffer.usedBytes) {
      refuse("'xfb_stride' is too small for what is captured", `needs ${buffer.usedBytes}`);
    }
    if (buffer.stride % alignment !== 0) {
      refuse(`'xfb_stride' must be a multiple of ${alignment}`, `holds ${8 * alignment}-bit values`);
    }
    if (buffer.stride > largest) refuse("'xfb_stride' is too large", `the limit is ${largest}`);
  }
}
