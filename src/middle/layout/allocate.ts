// Giving uniforms their registers or descriptors: first those that the source names, then the lowest that are free.

import { mapped } from "../../core/lists.ts";
import type { Diagnostics } from "../../core/source/diagnostics.ts";
import { NOWHERE } from "../../core/source/sources.ts";
import { type Declared, innermostShape, type Register } from "../../core/tree/interface.ts";
import { UNSET } from "../../core/types/layout.ts";
import { MemberPlacer, PACKINGS, type Packing } from "../../core/types/packing.ts";
import {
  type BindingKind,
  byteSize,
  extentOf,
  isDescriptor,
  ofKind,
  REGISTER_KINDS,
  type RegisterLetter,
  type ScopeLayout,
  type Slot,
  SPACES,
  sizeOf,
  slot,
  type TypeLayout,
  type VariableLayout,
} from "./model.ts";
import { roleOf } from "./overlaps.ts";
import { givenOffset, kindFor, type LayoutRules, shiftOf } from "./rules.ts";
import { type Claim, collidingClaims, SlotAllocator, type SlotPool, warnOfMove } from "./slots.ts";
import { TypeLayouts } from "./types.ts";

interface Request {
  readonly declared: Declared;
  readonly type: TypeLayout;
  /** The slots that are settled so far. */
  readonly slots: readonly Slot[];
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
  const claims: RequestClaim[] = [];
  const requests = mapped(scopes, ({ parameters, packing }) =>
    mapped(parameters, (declared) => {
      const request = allocator.request(declared, types.ofParameter(declared, packing));
      const given = ofKind(request.slots, DESCRIPTOR);
      if (given !== undefined) claims.push(claimOf(request, given));
      return request;
    }),
  );
  const moves = collidingClaims(claims, ({ request }) => isUsed(request.declared));
  for (let i = 0; i < scopes.length; i++) allocator.prepare(scopes[i], requests[i]);
  const layouts = mapped(scopes, (scope, i) => allocator.complete(scope, requests[i]));
  if (moves.size === 0) return layouts;

  // What makes way takes what is left, so that nothing else has to move.
  const moved = new Map<Declared, Slot>();
  for (const [claim, rival] of moves) {
    const { declared, type } = claim.request;
    const own = allocator.take(DESCRIPTOR, sizeOf(type, DESCRIPTOR) ?? 1, claim.set);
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

type RequestClaim = Claim & { readonly request: Request };

function claimOf(request: Request, given: Slot): RequestClaim {
  const { name, position = NOWHERE, layout, shape } = request.declared;
  const register = layout.binding === UNSET ? request.declared.register : undefined;
  return {
    request,
    name,
    position,
    set: given.space,
    binding: given.index,
    register,
    role: roleOf(innermostShape(shape)),
  };
}

class Allocator {
  private readonly slots = new SlotAllocator();
  private readonly spaces = this.slots.spaces;

  constructor(private readonly rules: LayoutRules) {}

  request(declared: Declared, type: TypeLayout): Request {
    const slots: Slot[] = [];
    for (const given of this.#givenSlots(declared, type)) {
      const count = sizeOf(type, given.kind);
      if (count !== undefined && !ofKind(slots, given.kind)) slots.push(this.reserve(given, count));
    }
    return { declared, type, slots };
  }

  /** Keeps whole spaces from being handed out where something will need room. */
  prepare({ bufferKind, givenBuffer }: UniformScope, requests: readonly Request[]): void {
    if (hasBytes(requests) && isDescriptor(bufferKind))
      this.reserve(givenBuffer ?? slot(bufferKind), givenBuffer ? 1 : 0);
    for (const { declared, type, slots } of requests) {
      const needsRoom = type.sizes.some(
        ({ kind, count }) => !ofKind(slots, kind) && isDescriptor(kind) && Number.isFinite(count),
      );
      if (needsRoom) this.spaces.reserve(this.#spaceOf(declared) ?? 0, 1);
    }
  }

  complete({ bufferKind, givenBuffer, packing }: UniformScope, requests: readonly Request[]): ScopeLayout {
    const buffer = hasBytes(requests) ? (givenBuffer ?? this.#shifted(this.take(bufferKind, 1, undefined))) : undefined;
    const bytes = new MemberPlacer(PACKINGS[packing]);
    const parameters = mapped(requests, ({ declared, type, slots: settled }) => {
      const slots = mapped(type.sizes, ({ kind, count }) => {
        if (kind === "uniform") return slot(kind, bytes.place(extentOf(type), givenOffset(this.rules, declared)));
        const given = ofKind(settled, kind);
        if (given !== undefined && declared.layout.binding !== UNSET) return given;
        return this.#shifted(given ?? this.take(kind, count, this.#spaceOf(declared)));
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
    const descriptor = type.sizes.find(({ kind }) => isDescriptor(kind));
    const space = this.#spaceOf(declared);
    const given = descriptor === undefined && space !== undefined ? [slot(SPACES, space)] : [];
    if (constantId !== UNSET) given.push(slot("specializationConstant", constantId));
    if (attachmentIndex !== UNSET) given.push(slot("inputAttachmentIndex", attachmentIndex));
    const register = this.#registerOf(declared);
    if (this.rules.name === "vulkan" && binding !== UNSET) {
      if (descriptor !== undefined) given.push(slot(descriptor.kind, binding, space));
    } else if (register !== undefined && register.index !== UNSET && isRegisterLetter(register.letter))
      given.push(slot(kindFor(this.rules, register.letter), register.index, space));
    return given;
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
