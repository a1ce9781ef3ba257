// Questions about global declarations, and which of them stand for the same thing.

import type { Stage } from "../../core/source/stage.ts";
import type { Module } from "../../core/tree/module.ts";
import type { Variable } from "../../core/tree/symbols.ts";
import { Basic } from "../../core/types/basic.ts";
import { takesDescriptor, UNSET } from "../../core/types/layout.ts";
import { isArrayedPerVertex } from "../../core/types/locations.ts";
import { LOOSE_UNIFORMS } from "../../core/types/memory-layout.ts";
import { Flag, hasFlag, isUniformOrBuffer, Storage } from "../../core/types/qualifier.ts";
import { innermost } from "../../core/types/queries.ts";
import { type Member, type Type, TypeKind } from "../../core/types/type.ts";

/** A global, with the stage that declares it. */
export interface Declaration {
  readonly variable: Variable;
  readonly stage: Stage;
}

const NO_MEMBERS: readonly Member[] = [];

export function isBlock({ type }: Variable): boolean {
  return type.basic === Basic.Block;
}

/** The members of a struct or block, or of an array of them. */
export function membersOf(type: Type): readonly Member[] {
  const inner = innermost(type);
  return inner.kind === TypeKind.Struct ? inner.members : NO_MEMBERS;
}

/** The name by which other units and stages know it: for a block, not that of the instance. */
export function interfaceName(variable: Variable): string {
  const inner = innermost(variable.type);
  return inner.kind === TypeKind.Struct && isBlock(variable) ? inner.name : variable.name;
}

export function isBuiltIn({ name, qualifier, type }: Variable): boolean {
  if (qualifier.builtIn !== undefined || name.startsWith("gl_")) return true;
  return membersOf(type)[0]?.qualifier.builtIn !== undefined;
}

/** Whether it takes a set and a binding. */
export function isBound({ qualifier }: Variable): boolean {
  return isUniformOrBuffer(qualifier) && takesDescriptor(qualifier.layout);
}

/** Whether it is the block that a front end made of loose uniforms. */
export function isGathered(variable: Variable): boolean {
  const { qualifier } = variable;
  return (
    qualifier.storage === Storage.Uniform &&
    (hasFlag(qualifier, Flag.Gathered) || interfaceName(variable) === LOOSE_UNIFORMS)
  );
}

/** Every global and every resource that no entry point reaches, in order and each once, with the first module that has it. */
export function distinctGlobals(modules: readonly Module[]): Map<Variable, Module> {
  const owners = new Map<Variable, Module>();
  const lists = new Set<readonly Variable[]>();
  for (const module of modules) {
    for (const list of [module.sharedResources ?? [], module.globals]) {
      if (lists.has(list)) continue;
      lists.add(list);
      for (const variable of list) if (!owners.has(variable)) owners.set(variable, module);
    }
  }
  return owners;
}

export function globalsIn({ globals }: Module, storage: Storage): Variable[] {
  return globals.filter(({ qualifier }) => qualifier.storage === storage);
}

/** The type without the dimension that counts vertices, if it has one. */
export function perVertexType({ variable: { type, qualifier }, stage }: Declaration): Type {
  return type.kind === TypeKind.Array && isArrayedPerVertex(qualifier, stage) ? type.element : type;
}

/** Equal for the declarations that the units of one stage share. Inputs, outputs and buffers name blocks apart. */
export function keyInStage(variable: Variable): string {
  if (!isBlock(variable)) return variable.name;
  const { storage } = variable.qualifier;
  return `${storage === Storage.Buffer ? Storage.Uniform : storage} ${interfaceName(variable)}`;
}

/** Equal for the uniforms and buffers that the stages of a program share. */
export function keyInProgram(variable: Variable): string {
  return isBlock(variable) ? `${variable.qualifier.storage} ${interfaceName(variable)}` : variable.name;
}

/** Equal for an output and the input of the same name in the next stage. */
export function keyBetweenStages(variable: Variable): string {
  return isBlock(variable) ? `block ${interfaceName(variable)}` : variable.name;
}

/** The order in which slots are given out. What the source binds goes first, so that the rest keep clear of it. */
export function byPrecedence(a: Variable, b: Variable): number {
  return precedence(b) - precedence(a);
}

function precedence({ qualifier: { layout } }: Variable): number {
  return (layout.binding === UNSET ? 0 : 2) + (layout.set === UNSET ? 0 : 1);
}
