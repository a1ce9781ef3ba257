// What the reader needs to know of each opcode. It is taken from the grammar's text when the opcode is first met.

import { InvalidSpirvError } from "../../spirv/decode.ts";
import { Op } from "../../spirv/generated/enums.ts";
import { instructionLine } from "../../spirv/grammar.ts";

/** What follows the ids that an instruction must start with. */
export enum Tail {
  Ids,
  Literals,
  /** An enumerant or a mask, and then any ids. */
  LiteralAndIds,
  /** Some of its ids are labels, as are perhaps the first. */
  Labels,
}

const MANY = 0xffff;

/** The tails that need no more of the grammar, by their text there, with the most words for which that holds. */
const TAILS: Readonly<Record<string, readonly [Tail, number] | undefined>> = {
  "I*": [Tail.Ids, MANY],
  "L*": [Tail.Literals, MANY],
  L: [Tail.Literals, 1],
  "L L": [Tail.Literals, 2],
  N: [Tail.Literals, MANY],
  S: [Tail.Literals, MANY],
  Capability: [Tail.Literals, 1],
  "AddressingModel MemoryModel": [Tail.Literals, 2],
  ExecutionMode: [Tail.Literals, MANY],
  "SourceLanguage L I? S?": [Tail.Literals, 2],
  "L FPEncoding?": [Tail.Literals, 2],
  "Dim L L L L ImageFormat AccessQualifier?": [Tail.Literals, 7],
  "StorageClass I": [Tail.LiteralAndIds, 2],
  "StorageClass I?": [Tail.LiteralAndIds, 2],
  "FunctionControl I": [Tail.LiteralAndIds, 2],
  "X I*": [Tail.LiteralAndIds, MANY],
  ImageOperands: [Tail.LiteralAndIds, MANY],
  "ImageOperands?": [Tail.LiteralAndIds, MANY],
};

export enum Role {
  /** It is one of a block's `body`, or of the module's `globals`. */
  Plain,
  /** A name or a decoration. */
  Annotation,
  Terminator,
  /** It has a place of its own, or none. */
  Special,
}

export interface Signature {
  readonly hasType: boolean;
  readonly hasResult: boolean;
  readonly idCount: number;
  readonly tail: Tail;
  /** The `layout` of an instruction that has ids after its literal. */
  readonly layout: readonly number[];
  readonly role: Role;
  /** How many words it must have, with its first. */
  readonly shortest: number;
  /** Past this many words, only the grammar's rules can tell what they are. */
  readonly longest: number;
}

/** By opcode. The opcodes of extensions are in the thousands, and too sparse for an array. */
export const commonSignatures: (Signature | undefined)[] = [];
const rareSignatures = /* @__PURE__ */ new Map<Op, Signature>();

export function signatureOf(op: Op): Signature {
  const isCommon = op <= Op.Unreachable;
  const signature = (isCommon ? commonSignatures[op] : rareSignatures.get(op)) ?? makeSignature(op);
  if (isCommon) commonSignatures[op] = signature;
  else rareSignatures.set(op, signature);
  return signature;
}

function makeSignature(op: Op): Signature {
  const operands = instructionLine(op)?.split(" ");
  if (operands === undefined) throw new InvalidSpirvError(`unsupported SPIR-V: the opcode ${op} is unknown`);
  // The name takes the place of the first word.
  let at = 1;
  const hasType = operands[at] === "T";
  if (hasType) at++;
  const hasResult = operands[at] === "R";
  if (hasResult) at++;
  const idsStart = at;
  while (operands[at] === "I") at++;
  let shortest = at;
  for (let i = at; i < operands.length; i++) if (!"?*".includes(operands[i].slice(-1))) shortest++;
  const known = op === Op.ExecutionModeId ? undefined : TAILS[operands.slice(at).join(" ")];
  const hasLabels = op >= Op.Phi && op <= Op.Switch;
  const tail = hasLabels ? Tail.Labels : (known?.[0] ?? Tail.Ids);
  const longest = hasLabels ? MANY : at + (known?.[1] ?? 0);
  const idCount = at - idsStart;
  return { hasType, hasResult, idCount, tail, layout: [idCount], role: roleOf(op), shortest, longest };
}

const ROLES: readonly (readonly [Role, readonly Op[]])[] = [
  [
    Role.Annotation,
    [
      Op.Name,
      Op.MemberName,
      Op.Decorate,
      Op.DecorateId,
      Op.DecorateString,
      Op.MemberDecorate,
      Op.MemberDecorateString,
      Op.MemberDecorateIdEXT,
      Op.GroupDecorate,
      Op.GroupMemberDecorate,
    ],
  ],
  [
    Role.Terminator,
    [Op.TerminateInvocation, Op.AbortKHR, Op.IgnoreIntersectionKHR, Op.TerminateRayKHR, Op.EmitMeshTasksEXT],
  ],
  [
    Role.Special,
    [
      Op.Function,
      Op.FunctionParameter,
      Op.FunctionEnd,
      Op.Variable,
      Op.UntypedVariableKHR,
      Op.DecorationGroup,
      Op.NoLine,
      Op.ModuleProcessed,
      Op.ExecutionModeId,
      Op.SamplerImageAddressingModeNV,
    ],
  ],
  [Role.Plain, [Op.Undef, Op.ExtInst]],
];

function roleOf(op: Op): Role {
  for (let i = 0; i < ROLES.length; i++) if (ROLES[i][1].includes(op)) return ROLES[i][0];
  if (op >= Op.Branch && op <= Op.Unreachable) return Role.Terminator;
  return op <= Op.Capability || (op >= Op.Phi && op <= Op.Label) ? Role.Special : Role.Plain;
}
