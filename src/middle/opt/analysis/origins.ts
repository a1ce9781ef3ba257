// Traces a value back to the memory that it was loaded from.

import { Op } from "../../../spirv/generated/enums.ts";
import { resolve } from "../../ir/edit.ts";
import type { Factory } from "../../ir/factory.ts";
import { copyLocation, type Instruction } from "../../ir/module.ts";
import { isPointer, pointeeOf, storageOf } from "../../ir/types.ts";

/** The load that the value is, or is a fixed part of. */
export function loadBehind(value: Instruction): Instruction | undefined {
  let whole = value;
  while (whole.op === Op.CompositeExtract || whole.op === Op.CopyObject) whole = whole.args[0];
  return whole.op === Op.Load && isPointer(whole.args[0].type) ? whole : undefined;
}

/** A pointer to a value that has a `loadBehind`. What is needed to compute it is added to `code`. */
export function addressOf(value: Instruction, code: Instruction[], factory: Factory): Instruction {
  let path: readonly number[] = [];
  let whole = value;
  for (; whole.op !== Op.Load; whole = whole.args[0]) path = whole.literals.concat(path);
  const base = resolve(whole.args[0]);
  if (path.length === 0) return base;
  const indices = path.map((index) => factory.integer(factory.intType(true), index));
  const chain = factory.value(Op.AccessChain, factory.pointerType(storageOf(base.type), value.type), [
    base,
    ...indices,
  ]);
  copyLocation(chain, value);
  chain.decorations = base.op === Op.Variable ? chain.decorations : base.decorations;
  code.push(chain);
  return chain;
}

/** Gives an access chain the storage class of its base, which has been replaced. */
export function followStorage(chain: Instruction, factory: Factory): void {
  const base = resolve(chain.args[0]).type;
  if (isPointer(base) && storageOf(base) !== storageOf(chain.type)) {
    chain.type = factory.pointerType(storageOf(base), pointeeOf(chain.type));
  }
}
