// The one model of a program's interface: each parameter with its type, and the slots that it takes.
//
// A slot is a place in one series of numbers, such as bytes, `t` registers or descriptors. The slots of a field count
// from those of the variable that holds it, so a type is laid out once wherever it is used.

import { mapped } from "../../core/lists.ts";
import type { Stage } from "../../core/source/stage.ts";
import type { Declared, Shape, TypeParameter, UserAttribute } from "../../core/tree/interface.ts";
import type { Semantic } from "../../core/tree/origin.ts";
import { NO_LAYOUT } from "../../core/types/layout.ts";
import { type Extent, extent } from "../../core/types/packing.ts";

export type BindingKind =
  | "uniform"
  | "constantBuffer"
  | "shaderResource"
  | "unorderedAccess"
  | "samplerState"
  | "descriptorTableSlot"
  | "pushConstantBuffer"
  | "specializationConstant"
  | "inputAttachmentIndex"
  | "varyingInput"
  | "varyingOutput"
  | "subElementRegisterSpace"
  | "generic"
  | "rayPayload"
  | "hitAttributes"
  | "callablePayload"
  | "shaderRecord"
  | "existentialTypeParam"
  | "existentialObjectParam"
  | "uniformLocation";

export interface Slot {
  readonly kind: BindingKind;
  /** In bytes for "uniform". `UNSET` where the choice is left to OpenGL. */
  readonly index: number;
  readonly space: number;
}

/** How many slots of a kind. `Infinity` is unbounded. */
export interface Size {
  readonly kind: BindingKind;
  readonly count: number;
}

export interface TypeLayout {
  readonly shape: Shape;
  /** One for each kind that it takes, in the order that JSON lists them. */
  readonly sizes: readonly Size[];
  readonly alignment: number;
  /** In bytes, from one element of an array, or one vector of a matrix, to the next; otherwise 0. */
  readonly stride: number;
  readonly fields: readonly VariableLayout[] | undefined;
  /** Of an array, or of a buffer whose content takes no slots. */
  readonly element: TypeLayout | undefined;
  /** What a constant buffer or parameter block takes for itself. */
  readonly container: readonly Slot[] | undefined;
  /** What it holds, which starts after that. */
  readonly content: VariableLayout | undefined;
}

type TypeDraft = { -readonly [Field in keyof TypeLayout]: TypeLayout[Field] };

/** The caller gives it whatever parts it has. */
export function typeLayout(shape: Shape, sizes: readonly Size[], alignment = 1, stride = 0): TypeDraft {
  return {
    shape,
    sizes,
    alignment,
    stride,
    fields: undefined,
    element: undefined,
    container: undefined,
    content: undefined,
  };
}

export interface VariableLayout {
  readonly declared: Declared;
  readonly type: TypeLayout;
  readonly slots: readonly Slot[];
  readonly stage?: Stage | undefined;
  readonly semantic?: Semantic | undefined;
}

/** The globals, or the parameters of an entry point. */
export interface ScopeLayout {
  readonly parameters: readonly VariableLayout[];
  /** Where the buffer of its loose uniforms is, if it has any. */
  readonly buffer: Slot | undefined;
}

export interface EntryPointLayout extends ScopeLayout {
  readonly name: string;
  readonly stage: Stage;
  readonly result: VariableLayout | undefined;
  readonly attributes: readonly UserAttribute[];
  readonly isPerSample: boolean;
  readonly groupSize: readonly number[];
  /** The specialization constants that replace the parts of `groupSize`, or `UNSET`. */
  readonly groupSizeIds?: readonly number[];
  /** Whether its code needs a slot of a global. It is worked out when first asked. */
  uses(parameter: VariableLayout, kind: BindingKind): boolean;
}

export interface ProgramLayout extends ScopeLayout {
  /** See `Conventions.transposesMatrices`. */
  readonly transposesMatrices: boolean;
  readonly hasDescriptorSets: boolean;
  /** See `LayoutRules`. */
  readonly bindlessSet?: number | undefined;
  /** Slang's rules alone, SPIR-V that was compiled by them, or any other SPIR-V. */
  readonly origin: "rules" | "applied rules" | "module";
  readonly entryPoints: readonly EntryPointLayout[];
  readonly typeParameters: readonly TypeParameter[];
  readonly hashedStrings: readonly string[];
}

export const REGISTER_KINDS = {
  b: "constantBuffer",
  t: "shaderResource",
  u: "unorderedAccess",
  s: "samplerState",
} as const satisfies Record<string, BindingKind>;

export type RegisterLetter = keyof typeof REGISTER_KINDS;

const REGISTER_LETTERS: readonly RegisterLetter[] = ["b", "t", "u", "s"];

export const SPACES = "subElementRegisterSpace";

export function registerLetterOf(kind: BindingKind): RegisterLetter | undefined {
  return REGISTER_LETTERS.find((letter) => REGISTER_KINDS[letter] === kind);
}

export function isRegister(kind: BindingKind): boolean {
  return registerLetterOf(kind) !== undefined;
}

/** Whether such a slot lies in a register space or descriptor set. */
export function isDescriptor(kind: BindingKind): boolean {
  return kind === "descriptorTableSlot" || isRegister(kind);
}

export function slot(kind: BindingKind, index = 0, space = 0): Slot {
  return { kind, index, space };
}

export function ofKind<Each extends { readonly kind: BindingKind }>(
  list: readonly Each[],
  kind: BindingKind,
): Each | undefined {
  for (let i = 0; i < list.length; i++) if (list[i].kind === kind) return list[i];
  return undefined;
}

export function slotOf({ slots }: VariableLayout, kind: BindingKind): Slot | undefined {
  return ofKind(slots, kind);
}

export function sizeOf({ sizes }: TypeLayout, kind: BindingKind): number | undefined {
  return ofKind(sizes, kind)?.count;
}

export function byteSize(type: TypeLayout): number {
  return sizeOf(type, "uniform") ?? 0;
}

export function isAllBytes({ sizes }: TypeLayout): boolean {
  return sizes.length === 1 && sizes[0].kind === "uniform";
}

/** Gives how many there were before. */
export function addSize(sizes: Size[], kind: BindingKind, count: number): number {
  const earlier = ofKind(sizes, kind);
  sizes[earlier ? sizes.indexOf(earlier) : sizes.length] = { kind, count: (earlier?.count ?? 0) + count };
  return earlier?.count ?? 0;
}

/** A type that takes one slot of each of the kinds. */
export function taking(shape: Shape, kinds: readonly BindingKind[]): TypeDraft {
  return typeLayout(
    shape,
    mapped(kinds, (kind) => ({ kind, count: 1 })),
  );
}

export function inBytes(
  shape: Shape,
  { size, alignment, stride }: Pick<Extent, "size" | "alignment" | "stride">,
): TypeDraft {
  return typeLayout(shape, size > 0 ? [{ kind: "uniform", count: size }] : [], alignment, stride);
}

export function extentOf(type: TypeLayout): Extent {
  return extent(type.alignment, byteSize(type), type.stride);
}

export function nameless(shape: Shape): Declared {
  return { name: "", shape, layout: NO_LAYOUT };
}

/** The content of a buffer, each of whose slots comes after those that the buffer takes itself. */
export function contentAfter(container: readonly Slot[], type: TypeLayout): VariableLayout {
  const slots = mapped(type.sizes, ({ kind }) => slot(kind, container.filter((own) => own.kind === kind).length));
  return { declared: nameless(type.shape), type, slots };
}
