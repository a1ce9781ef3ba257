// Finds where each component of a vector comes from, and builds it from there in one instruction.
// A store to `v.xy` comes as two extractions and two insertions, and leaves as one shuffle.

import { Op } from "../../../spirv/generated/enums.ts";
import { rewrite } from "../../ir/edit.ts";
import type { Factory } from "../../ir/factory.ts";
import type { Instruction } from "../../ir/module.ts";
import { areEqual } from "../../ir/table.ts";
import { bitsIn, isConstant, partCount, scalarOf } from "../../ir/types.ts";
import { trace } from "./composites.ts";

interface Lane {
  /** The component as a value of its own, if there is one. */
  readonly scalar: Instruction | undefined;
  /** A vector that has it, and where. */
  readonly vector: Instruction | undefined;
  readonly index: number;
  readonly isUndefined: boolean;
}

export function simplifyVector(built: Instruction, factory: Factory): Instruction | undefined {
  const { type } = built;
  const component = scalarOf(type);
  // Narrow types may be allowed for storage alone, without constants or shuffles.
  if (component.op !== Op.TypeBool && bitsIn(component) < 32) return undefined;
  const lanes: Lane[] = [];
  for (let i = 0; i < partCount(type); i++) lanes.push(laneOf(built, i));
  if (lanes.every(({ isUndefined }) => isUndefined)) return factory.undefinedValue(type);

  const scalars = lanes.map(({ scalar }) => scalar).filter((scalar) => scalar !== undefined);
  const hasScalars = scalars.length === lanes.length;
  if (hasScalars && scalars.every(isConstant)) return factory.composite(type, scalars);
  const sources = sourcesOf(lanes, built);
  if (sources !== undefined) return shuffleOf(built, lanes, sources);
  if (!hasScalars || built.op === Op.CompositeConstruct) return undefined;
  rewrite(built, Op.CompositeConstruct, scalars);
  return built;
}

function laneOf(built: Instruction, index: number): Lane {
  const { whole, path } = trace(built, [index]);
  const isUndefined = whole.op === Op.Undef;
  const scalar = path.length === 0 ? whole : undefined;
  const isExtract = scalar?.op === Op.CompositeExtract;
  const source = isExtract ? whole.args[0] : whole;
  const indices = isExtract ? whole.literals : path;
  return { scalar, vector: source.type.op === Op.TypeVector ? source : undefined, index: indices[0], isUndefined };
}

/** The one or two vectors that have all the components. */
function sourcesOf(lanes: readonly Lane[], built: Instruction): Instruction[] | undefined {
  const sources: Instruction[] = [];
  for (const { vector, isUndefined } of lanes) {
    if (isUndefined) continue;
    if (vector === undefined || vector === built) return undefined;
    if (!sources.includes(vector)) sources.push(vector);
  }
  return sources.length <= 2 ? sources : undefined;
}

function shuffleOf(
  built: Instruction,
  lanes: readonly Lane[],
  [first, second = first]: Instruction[],
): Instruction | undefined {
  const width = partCount(first.type);
  const picks = lanes.map(({ vector, index, isUndefined }, i) =>
    isUndefined ? Math.min(i, width - 1) : vector === first ? index : width + index,
  );
  if (first.type === built.type && picks.every((pick, i) => pick === i)) return first;
  if (built.op === Op.VectorShuffle && areEqual(built.args, [first, second]) && areEqual(built.literals, picks))
    return undefined;
  rewrite(built, Op.VectorShuffle, [first, second], picks);
  return built;
}
