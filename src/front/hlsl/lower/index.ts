// Lowering: from a specialized program to a module of the typed tree for each entry point. All that makes HLSL fit
// Vulkan is here, and so is all that imitates glslang's HLSL.

import { spreadPrecise } from "../../../core/semantics/precise.ts";
import { NOWHERE, type Position, type Sources } from "../../../core/source/sources.ts";
import { Stage } from "../../../core/source/stage.ts";
import { variableNode } from "../../../core/tree/build.ts";
import { usesGlslangOffsets } from "../../../core/tree/hlsl-layout.ts";
import { emptyModule, type Module } from "../../../core/tree/module.ts";
import { NO_QUIRKS } from "../../../core/tree/quirks.ts";
import type { Variable } from "../../../core/tree/symbols.ts";
import { UNSET } from "../../../core/types/layout.ts";
import { isUniformOrBuffer, Storage } from "../../../core/types/qualifier.ts";
import { type HlslOptions, packingOf } from "../dialect/options.ts";
import {
  type Decl,
  DeclKind,
  dialectAt,
  Home,
  isGlobalVarying,
  isInput,
  isOutput,
  Usage,
  usageOf,
  type VariableDecl,
} from "../program/declarations.ts";
import type { EntryPoint, Program } from "../program/program.ts";
import { familyOf, innermostTy, isOpenArray } from "../program/terms.ts";
import { NONE } from "../syntax/nodes.ts";
import { lowerExpression } from "./code/expressions.ts";
import { instanceOf, newInstance } from "./code/functions.ts";
import { lowerGlobal, lowerVariable } from "./code/variables.ts";
import { Items } from "./items.ts";
import { blockOf } from "./resources/uniforms.ts";
import { beginWrapper, copy, finishWrapper, wrapEntryPoint } from "./stage/entry-point.ts";
import { callPatchFunction } from "./stage/patch-function.ts";
import { declareShared } from "./stage/shared-parameters.ts";
import { declareVarying } from "./stage/varyings.ts";
import { holdsResource } from "./values/buffers.ts";
import { type Frame, Lowering, type LoweringInput, newFrame, StageInterface } from "./values/state.ts";
import { declarationOf } from "./values/types.ts";

/** The shader model, as glslang numbers it. */
const VERSION = 500;

export function emptyStage(options: HlslOptions, stage: Stage, entryPointName: string, sources: Sources): Module {
  const module = emptyModule({
    language: "hlsl",
    stage,
    version: VERSION,
    profile: "core",
    target: options.target,
    sources,
    entryPointName,
  });
  module.quirks = options.quirks ?? NO_QUIRKS;
  module.hasHlslOffsets = usesGlslangOffsets(packingOf(options), module.quirks);
  if (stage === Stage.Fragment) module.modes.switches.add("origin_upper_left");
  return module;
}

interface LoweredStage extends EntryPoint {
  readonly module: Module;
  readonly interface: StageInterface;
  readonly frame: Frame;
}

export function lowerProgram(program: Program, input: LoweringInput): Module[] {
  const notes = input.options.recordsSemantics ? { semantics: new Map(), counters: new Map() } : undefined;
  const entryPoints = program.entryPoints.map((each): LoweredStage => {
    const module = emptyStage(input.options, each.stage, each.name, input.sources);
    module.shortCircuits = program.shortCircuits;
    module.hlslNotes = notes;
    return Object.assign({ module, interface: new StageInterface(), frame: newFrame() }, each);
  });
  const [first] = entryPoints;
  const isAlone = entryPoints.length === 1;
  const context: Lowering = new Lowering(program, input, first.module, isAlone ? first.module.globals : [], (length) =>
    lowerExpression(context, length),
  );
  const enter = ({ module, interface: own, frame }: LoweredStage): void => {
    context.module = module;
    context.stage = own;
    context.frame = frame;
  };

  const items = new Items(context);
  enter(first);
  for (const each of program.declarations) lowerInOrder(context, items, each, isAlone ? first : undefined);
  for (const each of entryPoints) {
    enter(each);
    if (each.interface.wrapper === undefined) lowerEntryPoint(context, items, each);
    finishEntryPoint(context, items, each);
  }
  for (const step of context.postponed) step();

  const { counters, usedCounters } = context.buffers;
  const unused = new Set([...counters.values()].filter((each) => !usedCounters.has(each)));
  const globals = context.globals.filter((each) => !unused.has(each));
  for (const [buffer, counter] of counters)
    if (usedCounters.has(counter) && counter.qualifier.layout.packing) notes?.counters.set(buffer, counter);
  const modules = entryPoints.map((each) => {
    enter(each);
    items.fill(each.module, each.frame, globals, isAlone);
    return each.module;
  });
  finishModules(context, modules, globals);
  return modules;
}

/** What must keep its place among the others: resources, which get their bindings in order, and initializers. */
function lowerInOrder(context: Lowering, items: Items, declared: Decl, entryPoint: LoweredStage | undefined): void {
  const { program, variables, input } = context;
  if (declared.kind === DeclKind.Buffer) blockOf(context, declared);
  else if (declared.kind === DeclKind.Variable && familyOf(innermostTy(declared.type)) !== "dynamic-resource") {
    if (!variables.has(declared) && (declared.home === Home.Uniform || program.isReached(declared)))
      lowerGlobal(context, declared);
    items.addInitializers(declared.typeSyntax);
  } else if (declared.kind === DeclKind.Function && input.keepsUnreached) {
    if (declared === entryPoint?.function) lowerEntryPoint(context, items, entryPoint);
    // One that takes an array of any length has code only for the lengths that it is given.
    else if (
      !program.entryPoints.some((each) => each.function === declared) &&
      !declared.parameters.some(({ type }) => isOpenArray(type) && dialectAt(declared).isSlang)
    )
      items.addFunction(instanceOf(context, declared.first ?? declared));
  }
}

function lowerEntryPoint(context: Lowering, items: Items, entryPoint: EntryPoint): void {
  const { function: declared, name } = entryPoint;
  if (declared === undefined) return;
  const { globals, module } = context;
  const count = globals.length;
  const parameters = declared.parameters.map((each) => declarationOf(context, each));
  const uniforms = beginWrapper(context, entryPoint, declared, parameters);
  // What its own parameters have declared is its own, whether it is used or not.
  if (globals !== module.globals)
    module.globals.push(...globals.slice(count).filter((each) => context.buffers.counters.get(each) !== each));
  const shared = declareShared(
    context,
    parameters.map((each, i) => (uniforms[i] ? undefined : each)),
  );
  const isPassed = (i: number): boolean =>
    uniforms[i] === undefined ||
    context.quirks.keepsIllegalForms ||
    !holdsResource(context, parameters[i].type) ||
    (usageOf(declared.parameters[i]) & Usage.Written) !== 0;
  const places = parameters.map((_, i) => {
    const own = shared[i];
    return own ? variableNode(own.position, own) : isPassed(i) ? undefined : uniforms[i];
  });
  // The wrapper takes the entry point's name.
  const instance = newInstance(context, declared, `@${name}`, [
    undefined,
    ...places.map((place) => place && { key: "", operands: NONE, at: () => place }),
  ]);
  const wrapper = wrapEntryPoint(
    context,
    instance.frame.node?.position ?? NOWHERE,
    instance.signature,
    parameters,
    instance.variables,
    declarationOf(context, declared.result),
    uniforms,
  );
  copyGlobalVaryings(context, wrapper.position, context.program.declarations.filter(isGlobalVarying));
  items.addFunction(instance);
  items.list.push(wrapper);
}

function copyGlobalVaryings(context: Lowering, position: Position, globals: readonly VariableDecl[]): void {
  const statements = context.stage.wrapper?.statements ?? [];
  for (const each of globals) {
    const [own, declaration] = [lowerVariable(context, position, each), declarationOf(context, each)];
    if (isInput(each))
      statements.unshift(...copy(context, position, own, declareVarying(context, declaration, Storage.In)));
    if (isOutput(each))
      statements.push(...copy(context, position, declareVarying(context, declaration, Storage.Out), own));
  }
}

/** What can be done only when all its functions are known. */
function finishEntryPoint(context: Lowering, items: Items, { patchFunction }: EntryPoint): void {
  const { wrapper } = context.stage;
  if (wrapper !== undefined && patchFunction !== undefined) {
    const { signature, definition } = instanceOf(context, patchFunction);
    callPatchFunction(
      context,
      wrapper,
      signature,
      definition.parameters.map((each) => declarationOf(context, each)),
      declarationOf(context, definition.result),
    );
  }
  const { waiting } = context.functions;
  for (const each of waiting) items.addFunction(each);
  waiting.length = 0;
  items.addInitializers(undefined);
  if (wrapper !== undefined) finishWrapper(context, wrapper);
}

function finishModules(
  { hasPrecise, needsLegalization, pointers }: Lowering,
  modules: readonly Module[],
  globals: readonly Variable[],
): void {
  // They may go into one binary, which has one version.
  const target = modules.map((each) => each.target).reduce((a, b) => (b.spirv > a.spirv ? b : a));
  const resources =
    modules.length === 1
      ? undefined
      : globals.filter(({ qualifier }) => isUniformOrBuffer(qualifier) || qualifier.layout.constantId !== UNSET);
  for (const module of modules) {
    module.target = target;
    module.sharedResources = resources;
    module.hasPrecise = hasPrecise;
    module.needsLegalization = needsLegalization;
    module.isComplete = true;
    if (pointers.size > 0) module.modes.switches.add("physical_addresses").add("use_storage_buffer");
  }
  spreadPrecise(modules);
}
