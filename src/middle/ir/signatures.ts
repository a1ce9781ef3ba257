// Each opcode's row of the grammar, in the form that reads fastest. A row is made when its opcode is first met.

import { InvalidSpirvError } from "../../spirv/decode.ts";
import { Op } from "../../spirv/generated/enums.ts";
import { abridgedInstruction, OperandKind, type OperandRule } from "../../spirv/grammar.ts";

/** What follows the ids that an instruction must start with. */
export enum Tail {
  None,
  Ids,
  Literals,
  /** An enumerant that has no parameters, and then any ids. */
  LiteralAndIds,
  /** Only the grammar's rules can tell. */
  Mixed,
}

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
  /** The rules for all that follows those ids. */
  readonly rest: readonly OperandRule[];
  readonly tail: Tail;
  readonly role: Role;
  /** How many words it can have, with its first. */
  readonly shortest: number;
  readonly longest: number;
}

/** By opcode. The opcodes of extensions are in the thousands, and too sparse for an array. */
export const commonSignatures: (Signature | undefined)[] = [];
const rareSignatures = /* @__PURE__ */ new Map<Op, Signature>();

const MAX_WORDS = 0xffff;

export function signatureOf(op: Op): Signature {
  const isCommon = op <= Op.Unreachable;
  const signature = (isCommon ? commonSignatures[op] : rareSignatures.get(op)) ?? makeSignature(op);
  if (isCommon) commonSignatures[op] = signature;
  else rareSignatures.set(op, signature);
  return signature;
}

function makeSignature(op: Op): Signature {
  const operands = abridgedInstruction(op)?.operands;
  if (operands === undefined) throw new InvalidSpirvError(`unsupported SPIR-V: the opcode ${op} is unknown`);
  const hasType = isRequired(operands[0], OperandKind.ResultType);
  const hasResult = isRequired(operands[Number(hasType)], OperandKind.Result);
  const idsStart = Number(hasType) + Number(hasResult);
  let restStart = idsStart;
  while (isRequired(operands[restStart], OperandKind.Id)) restStart++;
  const rest = operands.slice(restStart);
  let shortest = 1 + restStart;
  let longest = shortest + rest.length;
  for (let i = 0; i < rest.length; i++) {
    if (!rest[i].isOptional) shortest++;
    if (rest[i].isRepeated || rest[i].parts[0] === OperandKind.Number) longest = MAX_WORDS;
  }
  const tail = tailOf(op, rest);
  return { hasType, hasResult, idCount: restStart - idsStart, rest, tail, role: roleOf(op), shortest, longest };
}

function isRequired(rule: OperandRule | undefined, kind: OperandKind): boolean {
  return rule !== undefined && !rule.isOptional && rule.parts[0] === kind;
}

function tailOf(op: Op, rest: readonly OperandRule[]): Tail {
  // Some of their ids are labels.
  if (op >= Op.Phi && op <= Op.Switch) return Tail.Mixed;
  if (op === Op.Variable || op === Op.TypePointer || op === Op.Function || op === Op.ExtInst) return Tail.LiteralAndIds;
  if (rest.length === 0) return Tail.None;
  const kind = rest[0].parts[0];
  for (let i = 0; i < rest.length; i++) if (rest[i].parts.length > 1 || rest[i].parts[0] !== kind) return Tail.Mixed;
  if (kind === OperandKind.Id) return Tail.Ids;
  return kind === OperandKind.Integer || kind === OperandKind.Number ? Tail.Literals : Tail.Mixed;
}

function roleOf(op: Op): Role {
  switch (op) {
    case Op.Name:
    case Op.MemberName:
    case Op.Decorate:
    case Op.DecorateId:
    case Op.DecorateString:
    case Op.MemberDecorate:
    case Op.MemberDecorateString:
    case Op.MemberDecorateIdEXT:
    case Op.GroupDecorate:
    case Op.GroupMemberDecorate:
      return Role.Annotation;
    case Op.TerminateInvocation:
    case Op.AbortKHR:
    case Op.IgnoreIntersectionKHR:
    case Op.TerminateRayKHR:
    case Op.EmitMeshTasksEXT:
      return Role.Terminator;
    case Op.Function:
    case Op.FunctionParameter:
    case Op.FunctionEnd:
    case Op.Variable:
    case Op.UntypedVariableKHR:
    case Op.DecorationGroup:
    case Op.NoLine:
    case Op.ModuleProcessed:
    case Op.ExecutionModeId:
    case Op.SamplerImageAddressingModeNV:
      return Role.Special;
    case Op.Undef:
    case Op.ExtInst:
      return Role.Plain;
    default:
      if (op >= Op.Branch && op <= Op.Unreachable) return Role.Terminator;
      return op <= Op.Capability || (op >= Op.Phi && op <= Op.Label) ? Role.Special : Role.Plain;
  }
}
