// Follows textures and samplers back to their variables and parameters. A combined sampler is a pair of them, and an
// array is a list of pairs.

import type { Instruction } from "../../middle/ir/module.ts";
import {
  elementCount,
  integerOf,
  isAccessChain,
  isPointer,
  partCount,
  pointeeOf,
  storageOf,
} from "../../middle/ir/types.ts";
import { Op, StorageClass } from "../../spirv/generated/enums.ts";
import { addForEffects } from "../structure/statements.ts";
import { holdsHandle, isPath } from "../structure/survey.ts";
import { assignment, type Expression, literal, NOTHING, range, switchOn } from "../structure/tree.ts";
import { scratch, use } from "../structure/values.ts";
import { MAX_ELEMENTS } from "./bindings.ts";
import { evaluate } from "./operations.ts";
import { declareHandles } from "./variables.ts";
import type { WgslWriter } from "./writer.ts";

export interface Half {
  readonly type: string;
  name(): string;
}

export interface Pair {
  readonly texture: Half | undefined;
  readonly sampler: Half | undefined;
}

export type Handle = readonly Pair[];

export function handleOf(w: WgslWriter, value: Instruction): Handle {
  const known = w.handles.get(value);
  if (known !== undefined) return known;
  const { op, args } = value;
  if (op === Op.Variable && storageOf(value.type) === StorageClass.UniformConstant) {
    const declared = declareHandles(w, value);
    w.handles.set(value, declared);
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
export function openChoice(
  w: WgslWriter,
  operands: readonly Instruction[],
): readonly [Instruction, number] | undefined {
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

/** WGSL has no arrays of textures, so an index that is not constant gets a case for each element. */
export function switchOnHandles(w: WgslWriter, each: Instruction): Expression {
  const result = w.survey.uses[each.id] > 0 ? scratch(w, each.type) : NOTHING;
  w.switchesHandles = true;
  const writeCases = (): void => {
    const choice = openChoice(w, each.args);
    if (choice === undefined) {
      const code = evaluate(w, each);
      if (result === NOTHING) addForEffects(w, code);
      else w.add(assignment(result, code));
      return;
    }
    const [index, count] = choice;
    const cases = range(count).map((i) => {
      w.chosen.set(index, i);
      return { labels: i < count - 1 ? [literal(i)] : [], body: w.nested(writeCases) };
    });
    w.chosen.delete(index);
    w.add(switchOn(use(w, index), cases));
  };
  writeCases();
  return result;
}

export function halvesOf(handle: Handle): Half[] {
  return handle.flatMap(({ texture, sampler }) => [texture ?? [], sampler ?? []].flat());
}
