// Follows textures and samplers back to their variables and parameters. A combined sampler is a pair of them, and an
// array is a list of pairs.

import type { Instruction } from "../../../middle/ir/module.ts";
import { integerOf, isAccessChain, isPointer, partCount, pointeeOf, storageOf } from "../../../middle/ir/types.ts";
import { Op, StorageClass } from "../../../spirv/generated/enums.ts";
import { elementCount, MAX_ELEMENTS } from "../bindings.ts";
import { declareHandles } from "../declare/variables.ts";
import { holdsHandle, isPath } from "../prepare/survey.ts";
import type { Writer } from "../writer.ts";

export interface Half {
  readonly type: string;
  name(): string;
}

export interface Pair {
  readonly texture: Half | undefined;
  readonly sampler: Half | undefined;
}

export type Handle = readonly Pair[];

export function handleOf(w: Writer, value: Instruction): Handle {
  const known = w.handles[value.id];
  if (known !== undefined) return known;
  const { op, args } = value;
  if (op === Op.Variable && storageOf(value.type) === StorageClass.UniformConstant) {
    const declared = declareHandles(w, value);
    w.handles[value.id] = declared;
    return declared;
  }
  if (!isPath(value) || !holdsHandle(args[0].type))
    w.refuse("WGSL cannot keep a texture or sampler in a variable or a struct, or choose one with '?:'");
  let handle = handleOf(w, args[0]);
  if (op === Op.SampledImage) return [{ texture: handle[0].texture, sampler: handleOf(w, args[1])[0].sampler }];
  const indices =
    op === Op.CompositeExtract
      ? value.literals
      : isAccessChain(value)
        ? args.slice(1).map((index) => integerOf(index) ?? w.chosen.get(index) ?? 0)
        : [];
  let type = isPointer(args[0].type) ? pointeeOf(args[0].type) : args[0].type;
  for (const index of indices) {
    const at = Math.max(0, Math.min(index, partCount(type) - 1));
    [type] = type.args;
    handle = handle.slice(at * elementCount(type), (at + 1) * elementCount(type));
  }
  return handle;
}

/** An index that chooses among these handles as the shader runs and has no case yet, with its array's length. */
export function openChoice(w: Writer, operands: readonly Instruction[]): readonly [Instruction, number] | undefined {
  for (const path of operands) {
    if (!isPath(path) || !holdsHandle(path.type)) continue;
    if (isAccessChain(path)) {
      let type = pointeeOf(path.args[0].type);
      for (const index of path.args.slice(1)) {
        if (integerOf(index) === undefined && !w.chosen.has(index))
          return [index, elementCount(type) > MAX_ELEMENTS ? 1 : partCount(type) || 1];
        [type] = type.args;
      }
    }
    const inner = openChoice(w, path.args);
    if (inner !== undefined) return inner;
  }
  return undefined;
}

export function halvesOf(handle: Handle): Half[] {
  return handle.flatMap(({ texture, sampler }) => [texture ?? [], sampler ?? []].flat());
}
