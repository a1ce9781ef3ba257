// Giving uniforms their registers or descriptors: first those that the source names, then the lowest that are free.

import type { Diagnostics } from "../../core/source/diagnostics.ts";
import { NOWHERE } from "../../core/source/sources.ts";
import type { Declared, Register } from "../../core/tree/interface.ts";
import { innermostShape } from "../../core/tree/interface.ts";
import { UNSET } from "../../core/types/layout.ts";
import { MemberPlacer, PACKINGS, type Packing } from "../../core/types/packing.ts";
import {
  type BindingKind,
  byteSize,
  extentOf,
  isDescriptor,
  REGISTER_KINDS,
  type RegisterLetter,
  type ScopeLayout,
  type Slot,
  SPACES,
  slot,
  type TypeLayout,
  type VariableLayout,
} from "./model.ts";
import { roleOf } from "./overlaps.ts";
import type { LayoutRules } from "./rules.ts";
import { givenOffset, kindFor, shiftOf } from "./rules.ts";
import { type Claim, collidingClaims, SlotAllocator, type SlotPool, warnOfMove } from "./slots.ts";
import { TypeLayouts } from "./types.ts";

interface Request {
  readonly declared: Declared;
  readonly type: TypeLayout;
  /** The slots that are settled so far. */
  readonly slots: Map<BindingKind, Slot>;
}

/** The globals, or the uniform parameters of an entry point. */
export interface UniformScope {
  readonly parameters: readonly Declared[];
  /** The kind of slot that the buffer of its loose uniforms takes, and how that is packed. */
  readonly bufferKind: BindingKind;
  readonly packing: Packing;
  readonly givenBuffer?: Slot | undefined;
}

export interface Surroundings {
  /** Slots that no uniform may choose. */
  readonly reserved: readonly Slot[];
  readonly isUsed: (declared: Declared) => boolean;
  readonly diagnostics: Diagnostics;
}

export function allocate(
  rules: LayoutRules,
  scopes: readonly UniformScope[],
  { reserved, isUsed, diagnostics }: Surroundings,
): ScopeLayout[] {
  const allocator = new Allocator(rules);
  const types = new TypeLayouts(rules);
  for (const each of reserved) allocator.reserve(each, 1);
  const requests = scopes.map(({ parameters, packing }) =>
    parameters.map((declared) => allocator.request(declared, types.ofParameter(declared, packing))),
  );
  const moves = collidingClaims(requests.flat().flatMap(claimOf), ({ request }) => isUsed(request.declared));
  for (const [i, scope] of scopes.entries()) allocator.prepare(scope, requests[i]);
  const layouts = scopes.map((scope, i) => allocator.complete(scope, requests[i]));
  if (moves.size === 0) return layouts;

  // What makes way takes what is left, so that nothing else has to move.
  const moved = new Map<Declared, Slot>();
  for (const [claim, rival] of moves) {
    const { declared, type } = claim.request;
    const own = allocator.take(DESCRIPTOR, type.sizes.get(DESCRIPTOR) ?? 1, claim.set);
    moved.set(declared, own);
    warnOfMove(diagnostics, claim, rival, own.index);
  }
  const relocated = (each: VariableLayout): VariableLayout => ({
    ...each,
    slots: each.slots.map((own) => (own.kind === DESCRIPTOR && moved.get(each.declared)) || own),
  });
  return layouts.map(({ parameters, buffer }) => ({ parameters: parameters.map(relocated), buffer }));
}

const DESCRIPTOR = "descriptorTableSlot";

function claimOf(request: Request): (Claim & { request: Request })[] {
  const given = request.slots.get(DESCRIPTOR);
  if (given === undefined) return [];
  const { name, position = NOWHERE, layout, shape } = request.declared;
  const register = layout.binding === UNSET ? request.declared.register : undefined;
  return [
    { request, name, position, set: given.space, binding: given.index, register, role: roleOf(innermostShape(shape)) },
  ];
}

class Allocator {
  private readonly slots = new SlotAllocator();
  private readonly spaces = this.slots.spaces;

  constructor(private readonly rules: LayoutRules) {}

  request(declared: Declared, type: TypeLayout): Request {
    const slots = new Map<BindingKind, Slot>();
    for (const given of this.#givenSlots(declared, type)) {
      const count = type.sizes.get(given.kind);
      if (count !== undefined && !slots.has(given.kind)) slots.set(given.kind, this.reserve(given, count));
    }
    return { declared, type, slots };
  }

  /** Keeps whole spaces from being handed out where something will need room. */
  prepare({ bufferKind, givenBuffer }: UniformScope, requests: readonly Request[]): void {
    if (hasBytes(requests) && isDescriptor(bufferKind))
      this.reserve(givenBuffer ?? slot(bufferKind), givenBuffer ? 1 : 0);
    for (const { declared, type, slots } of requests) {
      const needsRoom = [...type.sizes].some(
        ([kind, n]) => isDescriptor(kind) && !slots.has(kind) && Number.isFinite(n),
      );
      if (needsRoom) this.spaces.reserve(this.#spaceOf(declared) ?? 0, 1);
    }
  }

  complete({ bufferKind, givenBuffer, packing }: UniformScope, requests: readonly Request[]): ScopeLayout {
    const buffer = hasBytes(requests) ? (givenBuffer ?? this.#shifted(this.take(bufferKind, 1, undefined))) : undefined;
    const bytes = new MemberPlacer(PACKINGS[packing]);
    const parameters = requests.map(({ declared, type, slots: given }) => {
      const slots = [...type.sizes].map(([kind, count]) => {
        if (kind === "uniform") return slot(kind, bytes.place(extentOf(type), givenOffset(this.rules, declared)));
        const own = given.get(kind) ?? this.take(kind, count, this.#spaceOf(declared));
        return given.has(kind) && declared.layout.binding !== UNSET ? own : this.#shifted(own);
      });
      return { declared, type, slots };
    });
    return { parameters, buffer };
  }

  reserve(given: Slot, count: number): Slot {
    if (isDescriptor(given.kind)) this.spaces.reserve(given.space, 1);
    if (count > 0) this.#pool(given.kind, given.space).reserve(given.index, count);
    return given;
  }

  /** An array without a length needs a space to itself. */
  take(kind: BindingKind, count: number, named: number | undefined): Slot {
    if (kind === "generic") return slot(kind);
    const space = isDescriptor(kind) ? (named ?? (Number.isFinite(count) ? 0 : this.spaces.take(0, 1))) : 0;
    return slot(kind, this.#pool(kind, space).take(0, count), space);
  }

  #shifted(own: Slot): Slot {
    return slot(own.kind, own.index + shiftOf(this.rules, own), own.space);
  }

  #pool(kind: BindingKind, space: number): SlotPool {
    return kind === SPACES ? this.spaces : this.slots.pool(kind, space);
  }

  /** What the source says, with what counts most first. Kinds that the type does not take are dropped later. */
  #givenSlots(declared: Declared, type: TypeLayout): Slot[] {
    const { binding, constantId, attachmentIndex } = declared.layout;
    const descriptors = [...type.sizes.keys()].filter(isDescriptor);
    const space = this.#spaceOf(declared);
    const given = descriptors.length === 0 && space !== undefined ? [slot(SPACES, space)] : [];
    if (constantId !== UNSET) given.push(slot("specializationConstant", constantId));
    if (attachmentIndex !== UNSET) given.push(slot("inputAttachmentIndex", attachmentIndex));
    if (this.rules.name === "vulkan" && binding !== UNSET) {
      return [...given, ...descriptors.slice(0, 1).map((kind) => slot(kind, binding, space))];
    }
    const register = this.#registerOf(declared);
    if (register === undefined || register.index === UNSET || !isRegisterLetter(register.letter)) return given;
    return [...given, slot(kindFor(this.rules, register.letter), register.index, space)];
  }

  #spaceOf(declared: Declared): number | undefined {
    const { set } = declared.layout;
    const space = this.rules.name === "vulkan" && set !== UNSET ? set : this.#registerOf(declared)?.space;
    return space === UNSET ? undefined : space;
  }

  /** A texture with its sampler has two registers, so neither is taken for its descriptor. */
  #registerOf({ register, shape }: Declared): Register | undefined {
    if (this.rules.name !== "vulkan") return register;
    const element = innermostShape(shape);
    return this.rules.ignoresRegisters || (element.kind === "resource" && element.isCombined) ? undefined : register;
  }
}

function isRegisterLetter(letter: string): letter is RegisterLetter {
  return Object.hasOwn(REGISTER_KINDS, letter);
}

function hasBytes(requests: readonly Request[]): boolean {
  return requests.some(({ type }) => byteSize(type) > 0);
}
