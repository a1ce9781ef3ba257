// Refuses an instruction that WGSL has nothing for, in the author's words where there are any.

import type { Op } from "../../spirv/generated/enums.ts";
import { coreTable, INSTRUCTIONS } from "../../spirv/grammar.ts";
import type { Writer } from "./writer.ts";

const WORDS: readonly (readonly [RegExp, string])[] = [
  [/^ImageQueryLod/, "way to ask which level a sample would use"],
  [/^ImageSparse/, "sparse textures"],
  [/^ImageTexelPointer/, "atomics on images"],
  [/^AtomicF/, "atomics on floats"],
  [/RayQuery|Acceleration/, "ray queries"],
  [/^Type(Image|Sampler|SampledImage)$/, "way to keep a texture or sampler in a variable or a struct"],
  [/^TypeRuntimeArray/, "arrays without a length, except at the end of a storage buffer"],
];

export function lacking(w: Writer, op: Op): never {
  const name = nameIn(INSTRUCTIONS, op);
  return w.refuse(
    `WGSL has no ${WORDS.find(([pattern]) => pattern.test(name))?.[1] ?? `counterpart of SPIR-V's Op${name}`}`,
  );
}

/** What SPIR-V calls an opcode or an enumerant. */
export function nameIn(table: string, value: number): string {
  return coreTable(table).rows.get(value)?.name ?? `${value}`;
}
