// Checks an entry point's inputs and outputs, and that all that it reaches is fit for its stage.

import type { Position } from "../../../core/source/sources.ts";
import { Stages } from "../../../core/source/stage.ts";
import { BUILT_IN_VALUES } from "../builtins/values.ts";
import { reachedFrom } from "../index/order.ts";
import { Access, AddressSpace } from "../model/enumerants.ts";
import { type Declaration, DeclarationKind, type FunctionDeclaration, type ValueDeclaration } from "../model/syntax.ts";
import { INVALID, type Io, isInteger, Kind, type Type, VOID } from "../model/types.ts";
import type { Checker } from "./checker.ts";
import { STAGE_ATTRIBUTES } from "./functions.ts";

/** One input or output: a parameter, a result, or a member of either. */
interface Varying {
  readonly name: string;
  readonly position: Position;
  readonly type: Type;
  readonly io: Io | undefined;
}

export function checkEntryPoint(c: Checker, entry: FunctionDeclaration): void {
  const { parameters, declaredType, type, resultIo, stage, position, name } = entry;
  const inputs = parameters.flatMap((each) => varyingsOf(c, each.name.text, each.position, each.type, each.io));
  const outputs = type === VOID ? [] : varyingsOf(c, "the result", declaredType?.position ?? position, type, resultIo);
  checkVaryings(c, stage, inputs, false);
  checkVaryings(c, stage, outputs, true);
  const hasPosition = outputs.some(({ io }) => io?.builtIn === "position");
  if (stage === Stages.Vertex && !hasPosition && type !== INVALID && outputs.every(isPlaced)) {
    c.error(position, "bad-interface", `the vertex shader '${name.text}' must return '@builtin(position)'`);
  }
  checkReach(c, entry);
}

function varyingsOf(c: Checker, name: string, position: Position, type: Type, io: Io | undefined): readonly Varying[] {
  if (type.kind !== Kind.Struct || io !== undefined) return type === INVALID ? [] : [{ name, position, type, io }];
  const nested = type.members.find((member) => member.type.kind === Kind.Struct);
  if (nested === undefined) return type.members;
  c.error(nested.position, "bad-interface", `an input or output cannot hold a struct, as '${nested.name}' is`);
  return [];
}

function isPlaced({ io }: Varying): boolean {
  return io?.builtIn !== undefined || io?.location !== undefined;
}

function stageName(stage: Stages): string {
  return [...STAGE_ATTRIBUTES].find(([, each]) => each === stage)?.[0] ?? "";
}

function checkVaryings(c: Checker, stage: Stages, varyings: readonly Varying[], areOutputs: boolean): void {
  const role = (): string => `an ${areOutputs ? "output" : "input"} of a ${stageName(stage)} shader`;
  const taken = new Map<string | number, string>();
  for (const { name, position, type, io } of varyings) {
    const subject = name.includes(" ") ? name : `'${name}'`;
    const refuse = (message: string, hint?: string): void => void c.error(position, "bad-interface", message, hint);
    if (io === undefined) {
      refuse(`${subject} is ${role()}, and so needs '@location' or '@builtin'`);
      continue;
    }
    const { builtIn, location, blendSource } = io;
    const slot = builtIn ?? (location === undefined || blendSource !== undefined ? undefined : location);
    const other = slot === undefined ? undefined : taken.get(slot);
    if (slot !== undefined) taken.set(slot, subject);
    const value = builtIn === undefined ? undefined : BUILT_IN_VALUES.get(builtIn);
    const isInterpolated = stage === (areOutputs ? Stages.Vertex : Stages.Fragment);
    if (other !== undefined) {
      // The members of one struct have been compared already.
      if (builtIn !== undefined) refuse(`${subject} and ${other} are both '${builtIn}'`);
      else if (!areOutputs)
        c.error(position, "location-overlap", `${subject} and ${other} both have the location ${slot}`);
    } else if (value !== undefined) {
      if (!((areOutputs ? value.outputOf : value.inputOf) & stage)) refuse(`'${builtIn}' cannot be ${role()}`);
    } else if (location !== undefined && stage === Stages.Compute) {
      refuse(`'@location' is not for ${role()}`);
    } else if (blendSource !== undefined && (stage !== Stages.Fragment || !areOutputs)) {
      refuse(`'@blend_src' is not for ${role()}`);
    } else if (location !== undefined && isInterpolated && isInteger(type.scalar) && !io.interpolation) {
      refuse(`${subject} is of integers, which cannot be interpolated`, "give it '@interpolate(flat)'");
    }
  }
}

function checkReach(c: Checker, entry: FunctionDeclaration): void {
  const reached = reachedFrom([entry]);
  const shader = (): string => `the ${stageName(entry.stage)} shader '${entry.name.text}'`;
  const bound = new Map<number, ValueDeclaration>();
  let uses: ReturnType<typeof usesIn> | undefined;
  let immediate: ValueDeclaration | undefined;
  for (const declaration of reached) {
    if (declaration.kind === DeclarationKind.Function) {
      for (const { stages, position, subject } of declaration.restrictions) {
        if (!(stages & entry.stage)) c.error(position, "wrong-stage", `${subject} cannot be used by ${shader()}`);
      }
    }
    if (declaration.kind !== DeclarationKind.Var) continue;
    const { space, group, binding, name, position } = declaration;
    if (!(stagesOf(declaration) & entry.stage)) {
      uses ??= usesIn(reached);
      const what = space === AddressSpace.Workgroup ? "is in 'workgroup'" : "can be written to";
      c.error(uses.get(declaration) ?? position, "wrong-stage", `'${name.text}' ${what}, so ${shader()} cannot use it`);
    }
    if (space === AddressSpace.Immediate) {
      if (immediate)
        c.error(position, "bad-interface", `${shader()} already has the immediate data '${immediate.name.text}'`);
      immediate = declaration;
    }
    if (group === undefined || binding === undefined) continue;
    const other = bound.get(group * 2 ** 32 + binding);
    bound.set(group * 2 ** 32 + binding, declaration);
    if (other === undefined) continue;
    const message = `${shader()} uses '${other.name.text}' and '${name.text}', which have the same group and binding`;
    c.error(position, "layout-conflict", message);
  }
}

function stagesOf({ space, access, type }: ValueDeclaration): Stages {
  if (space === AddressSpace.Workgroup) return Stages.Compute;
  const isWritable = (space === AddressSpace.Handle ? type.access : access) !== Access.Read;
  return isWritable && space !== AddressSpace.Private ? Stages.Fragment | Stages.Compute : Stages.All;
}

/** A place where each declaration is named. */
function usesIn(users: readonly Declaration[]): Map<Declaration | undefined, Position> {
  return new Map(users.flatMap(({ uses }) => uses.map((use) => [use.declaration, use.position] as const)).reverse());
}
