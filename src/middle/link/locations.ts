// Locations for the inputs, outputs and loose uniforms that have none.

import { DEFAULT_RESOURCES } from "../../core/source/resources.ts";
import type { Stage } from "../../core/source/stage.ts";
import type { Module } from "../../core/tree/module.ts";
import type { Variable } from "../../core/tree/symbols.ts";
import { Basic } from "../../core/types/basic.ts";
import { UNSET } from "../../core/types/layout.ts";
import { interfaceLocationCount, locationCount, uniformLocationCount } from "../../core/types/locations.ts";
import { isStageInterface, Storage, withLayout } from "../../core/types/qualifier.ts";
import { containsOpaque } from "../../core/types/queries.ts";
import { SlotPool } from "../layout/slots.ts";
import { type Declaration, globalsIn, isBlock, isBuiltIn, keyBetweenStages, membersOf } from "./declarations.ts";

export function lacksLocations(module: Module): boolean {
  return module.globals.some((each) => {
    if (locationOf(each) !== UNSET) return false;
    return isStageInterface(each.qualifier) ? !needsNone(each) : isLooseUniform(each, module);
  });
}

/** An output and the input that it feeds get the same location, and none overlaps another. */
export function matchLocations(stages: readonly Module[]): void {
  const declared = (module: Module | undefined, storage: Storage): Declaration[] =>
    module === undefined ? [] : globalsIn(module, storage).map((variable) => ({ variable, stage: module.stage }));
  for (let i = 0; i <= stages.length; i++) {
    const writer = i > 0 ? stages[i - 1] : undefined;
    const boundary = [...declared(writer, Storage.Out), ...declared(stages.at(i), Storage.In)];
    placeTogether(boundary, firstFreeOutput(writer), ({ variable, stage }) =>
      interfaceSize(variable, stage, stages[0]),
    );
  }
  const uniforms: Declaration[] = [];
  for (const module of stages)
    for (const variable of looseUniforms(module)) uniforms.push({ variable, stage: module.stage });
  placeTogether(uniforms, 0, ({ variable }) => uniformLocationCount(variable.type));
}

/** The built-in colours take locations, and a shader may declare outputs beside them that it does not use. */
function firstFreeOutput(module: Module | undefined): number {
  if (module?.accessedInterface.has("gl_FragData")) return DEFAULT_RESOURCES.MaxDrawBuffers;
  return module?.accessedInterface.has("gl_FragColor") ? 1 : 0;
}

function placeTogether(declarations: Declaration[], lowest: number, sizeOf: (each: Declaration) => number): void {
  if (declarations.length === 0) return;
  const pool = new SlotPool();
  const chosen = new Map<string, number>();
  const unplaced: Declaration[] = [];
  for (const each of declarations) {
    const { variable } = each;
    if (needsNone(variable)) continue;
    const placedMembers = membersOf(variable.type).filter(({ qualifier }) => qualifier.layout.location !== UNSET);
    for (const { type, qualifier } of placedMembers)
      pool.reserve(qualifier.layout.location, locationCount(type, false));
    const location = locationOf(variable);
    if (location !== UNSET) chosen.set(keyBetweenStages(variable), pool.reserve(location, sizeOf(each)));
    else if (placedMembers.length === 0) unplaced.push(each);
  }
  for (const each of unplaced) {
    const key = keyBetweenStages(each.variable);
    const location = chosen.get(key) ?? pool.take(lowest, sizeOf(each));
    chosen.set(key, location);
    place(each.variable, location);
  }
}

/** Only OpenGL gives locations to handles. */
function isLooseUniform(variable: Variable, { target }: Module): boolean {
  const { type, qualifier } = variable;
  if (qualifier.storage !== Storage.Uniform || isBlock(variable) || type.basic === Basic.Abstract) return false;
  const isAllowed = target.client === "opengl" ? type.basic !== Basic.AtomicUint : !containsOpaque(type);
  return isAllowed && !needsNone(variable);
}

export function looseUniforms(module: Module): Variable[] {
  return module.globals.filter((each) => isLooseUniform(each, module));
}

export function interfaceSize({ type, qualifier }: Variable, stage: Stage, { target }: Module): number {
  return interfaceLocationCount(type, qualifier, stage, target.client === "vulkan");
}

/** A variable that is decorated in SPIR-V's own numbers may be a built-in. */
export function needsNone(variable: Variable): boolean {
  return isBuiltIn(variable) || variable.qualifier.layout.raw?.decorations !== undefined;
}

export function locationOf({ qualifier }: Variable): number {
  return qualifier.layout.location;
}

export function place(variable: Variable, location: number): void {
  variable.qualifier = withLayout(variable.qualifier, { location });
}
