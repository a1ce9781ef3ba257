// What a back end says of a shader that its language cannot express, or can only come near to.

import type { Position } from "../../core/source/sources.ts";
import { textOf } from "../../middle/ir/annotations.ts";
import type { Instruction } from "../../middle/ir/module.ts";
import type { Op } from "../../spirv/generated/enums.ts";
import { INSTRUCTIONS, nameIn } from "../../spirv/grammar.ts";

export interface Problem {
  readonly severity: "error" | "warning";
  readonly message: string;
  readonly hint: string | undefined;
  /** Of what it is about, in a module that was compiled here. */
  readonly position: Position;
  /** From its `OpLine`, in a module from elsewhere. */
  readonly place: { readonly file: string; readonly line: number; readonly column: number } | undefined;
}

/** Ends the translation of a stage. */
export class Refusal extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }
}

/** `culprit` is the instruction that it is about, or `NONE` for the whole module. */
export function problemAt(
  culprit: Instruction,
  severity: Problem["severity"],
  message: string,
  hint?: string,
): Problem {
  const { line, position } = culprit;
  return {
    severity,
    message,
    hint,
    position,
    place: line && { file: textOf(line.file), line: line.line, column: line.column },
  };
}

export function refuse(culprit: Instruction, message: string, hint?: string): never {
  throw new Refusal(problemAt(culprit, "error", message, hint));
}

const WORDS: readonly (readonly [RegExp, string])[] = [
  [/^ImageQueryLod/, "way to ask which level a sample would use"],
  [/^ImageSparse/, "sparse textures"],
  [/^ImageTexelPointer/, "atomics on images"],
  [/^AtomicF/, "atomics on floats"],
  [/RayQuery|Acceleration/, "ray queries"],
  [/Cooperative/, "cooperative matrices or vectors"],
  [/^Type(Image|Sampler|SampledImage)$/, "way to keep a texture or sampler in a variable or a struct"],
  [/^TypeRuntimeArray/, "arrays without a length, except at the end of a storage buffer"],
];

/** What an instruction does, in an author's words where there are any. They follow "WGSL has no". */
export function featureOf(op: Op): string {
  const name = nameIn(INSTRUCTIONS, op);
  return WORDS.find(([pattern]) => pattern.test(name))?.[1] ?? `counterpart of SPIR-V's Op${name}`;
}
