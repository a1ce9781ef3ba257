// Reads the names, decorations and extended sets of instructions.

import { stringWords } from "../../spirv/builder/words.ts";
import { stringOf } from "../../spirv/decode.ts";
import { type Capability, Decoration as DecorationKind, Op, type Std450 } from "../../spirv/generated/enums.ts";
import { type Decoration, EMPTY, type Instruction, type IrModule, type Name, type Type, WHOLE } from "./module.ts";

/** Of the instruction, or of a member of a struct. */
export function nameOf({ names }: Instruction, member = WHOLE): string | undefined {
  const name = names.find((each) => each.member === member);
  return name && textOfName(name);
}

/** Empty for a member that has none. */
export function memberNamesOf({ args, names }: Type): string[] {
  const found = args.map(() => "");
  for (const name of names) if (found[name.member] === "") found[name.member] = textOfName(name);
  return found;
}

function textOfName({ words, start, end }: Name): string {
  const own: number[] = [];
  for (let at = start; at < end; at++) own.push(words[at]);
  return stringOf({ words: own });
}

/** For the instruction, or for a member of a struct. */
export function makeName(text: string, member = WHOLE): Name {
  const words = stringWords(text);
  return { member, words, start: 0, end: words.length };
}

export interface MemberLayout {
  offset: number | undefined;
  matrixStride: number | undefined;
  isRowMajor: boolean;
}

const memberLayouts = /* @__PURE__ */ new WeakMap<readonly Decoration[], MemberLayout[]>();

/** Where each member of a struct is. It reads the decorations once, of which a large block has thousands. */
export function memberLayoutsOf({ args, decorations }: Type): readonly MemberLayout[] {
  const known = memberLayouts.get(decorations);
  if (known?.length === args.length) return known;
  const found: MemberLayout[] = [];
  for (let i = 0; i < args.length; i++) found.push({ offset: undefined, matrixStride: undefined, isRowMajor: false });
  for (let i = 0; i < decorations.length; i++) {
    const { member, kind, literals } = decorations[i];
    if (member === WHOLE || member >= found.length) continue;
    const layout = found[member];
    if (kind === DecorationKind.Offset) layout.offset = literals[0];
    else if (kind === DecorationKind.MatrixStride) layout.matrixStride = literals[0];
    else if (kind === DecorationKind.RowMajor) layout.isRowMajor = true;
  }
  memberLayouts.set(decorations, found);
  return found;
}

export function decorationOf(
  { decorations }: Instruction,
  kind: DecorationKind,
  member = WHOLE,
): Decoration | undefined {
  for (let i = 0; i < decorations.length; i++) {
    if (decorations[i].kind === kind && decorations[i].member === member) return decorations[i];
  }
  return undefined;
}

export function isDecorated(target: Instruction, kind: DecorationKind, member = WHOLE): boolean {
  return target.decorations !== EMPTY && decorationOf(target, kind, member) !== undefined;
}

/** The number that a decoration such as `Location`, `Offset` or `BuiltIn` gives. */
export function decorationValue(target: Instruction, kind: DecorationKind, member = WHOLE): number | undefined {
  return decorationOf(target, kind, member)?.literals[0];
}

/** Adds a decoration that has no operands, unless it is there. */
export function decorate(target: Instruction, kind: DecorationKind): void {
  if (isDecorated(target, kind)) return;
  target.decorations = [...target.decorations, { op: Op.Decorate, member: WHOLE, kind, literals: EMPTY, args: EMPTY }];
}

export function hasCapability({ preamble }: IrModule, capability: Capability): boolean {
  return preamble.some(({ op, literals }) => op === Op.Capability && literals[0] === capability);
}

/** The text of an `OpString`, an `OpExtension` or an `OpExtInstImport`. */
export function textOf({ literals }: Instruction): string {
  return stringOf({ words: literals });
}

/** Whether the instruction is of an extended set whose name starts so. The prefix is ASCII. */
export function isOfSet({ op, args }: Instruction, prefix: string): boolean {
  if (op !== Op.ExtInst && op !== Op.ExtInstWithForwardRefsKHR) return false;
  const { literals } = args[0];
  for (let i = 0; i < prefix.length; i++) {
    if (((literals[i >> 2] >>> (8 * (i & 3))) & 0xff) !== prefix.charCodeAt(i)) return false;
  }
  return true;
}

/** Which instruction of GLSL.std.450 it is, if any. Its operands are its `args` from the second on. */
export function std450Of(each: Instruction): Std450 | undefined {
  if (each.op !== Op.ExtInst) return undefined;
  const name = each.args[0].literals;
  return name[0] === STD450[0] && name[1] === STD450[1] && name[2] === STD450[2] ? each.literals[0] : undefined;
}

/** The words of "GLSL.std.450". Every pass asks this of most instructions. */
const STD450 = [0x4c534c47, 0x6474732e, 0x3035342e];
