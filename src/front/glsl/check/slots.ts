// The numbered places that declarations have taken, so that two cannot take the same.

import { Basic, traits } from "../../../core/types/basic.ts";
import { UNSET } from "../../../core/types/layout.ts";
import { Flag, type Qualifier, Storage } from "../../../core/types/qualifier.ts";
import { innermost } from "../../../core/types/queries.ts";
import { type Type, TypeKind } from "../../../core/types/type.ts";

/** From `start` up to, and not including, `end`. */
interface Range {
  readonly start: number;
  readonly end: number;
}

interface LocationClaim {
  readonly locations: Range;
  readonly components: Range;
  readonly qualifier: Qualifier;
  readonly basic: Basic;
}

export interface Collision {
  readonly location: number;
  /** The components are apart, but what shares a location must agree in type and interpolation. */
  readonly isMismatch: boolean;
}

/** The first number in both ranges. */
function overlap(a: Range, b: Range): number | undefined {
  return a.start < b.end && b.start < a.end ? Math.max(a.start, b.start) : undefined;
}

/** Byte ranges within numbered buffers. */
class BufferRanges {
  private readonly byBuffer = new Map<number, Range[]>();

  /** Gives the first offset that is taken already, if any is. */
  claim(buffer: number, start: number, size: number): number | undefined {
    const range = { start, end: start + size };
    const taken = this.byBuffer.get(buffer) ?? [];
    const collision = taken.map((other) => overlap(range, other)).find((offset) => offset !== undefined);
    if (collision === undefined) this.byBuffer.set(buffer, [...taken, range]);
    return collision;
  }
}

export class Slots {
  readonly captured = new BufferRanges();
  readonly atomicCounters = new BufferRanges();
  /** By binding, where a counter without an offset goes. */
  readonly nextCounterOffsets = new Map<number, number>();
  readonly constantIds = new Set<number>();
  private readonly claims: LocationClaim[] = [];

  /** Takes `count` locations from the one that the qualifier gives. */
  claimLocations(type: Type, qualifier: Qualifier, count: number): Collision | undefined {
    const claims = claimsOf(type, qualifier, count);
    for (const claim of claims) {
      for (const other of this.claims) {
        const collision = collide(claim, other);
        if (collision !== undefined) return collision;
      }
    }
    this.claims.push(...claims);
    return undefined;
  }
}

function claimsOf(type: Type, qualifier: Qualifier, count: number): LocationClaim[] {
  const { location, component } = qualifier.layout;
  const element = innermost(type);
  const claim = (start: number, end: number, first: number, width: number): LocationClaim => ({
    locations: { start, end },
    components: { start: first, end: first + width },
    qualifier,
    basic: element.kind === TypeKind.Sampler ? element.sampled : type.basic,
  });
  const isVector = element.kind <= TypeKind.Vector;
  const width = isVector ? element.size * (traits[type.basic].bits === 64 ? 2 : 1) : 4;
  // Each dvec3 leaves half of its second location free. A longer array than any device has is claimed whole.
  if (width === 6 && count % 2 === 0 && count <= 128)
    return Array.from({ length: count }, (_, i) => claim(location + i, location + i + 1, 0, i % 2 === 0 ? 4 : 2));
  return [claim(location, location + count, component === UNSET ? 0 : component, width)];
}

/** The storages whose locations are counted together. */
function poolOf({ qualifier: { storage } }: LocationClaim): Storage {
  if (storage === Storage.IncomingRayPayload) return Storage.RayPayload;
  return storage === Storage.IncomingCallableData ? Storage.CallableData : storage;
}

function collide(a: LocationClaim, b: LocationClaim): Collision | undefined {
  const location = overlap(a.locations, b.locations);
  if (location === undefined) return undefined;
  if (poolOf(a) !== poolOf(b)) {
    // A tile image reads the attachment that the output at its location writes.
    const isPair = [Storage.TileImage, Storage.Out].every((storage) => poolOf(a) === storage || poolOf(b) === storage);
    return isPair && a.basic !== b.basic ? { location, isMismatch: true } : undefined;
  }
  const indexOf = ({ qualifier }: LocationClaim): number => Math.max(qualifier.layout.index, 0);
  if (indexOf(a) === indexOf(b) && overlap(a.components, b.components) !== undefined)
    return { location, isMismatch: false };
  const differences = (a.qualifier.flags ^ b.qualifier.flags) & (Flag.Interpolation | Flag.Auxiliary);
  return numericClass(a.basic) !== numericClass(b.basic) || differences !== 0
    ? { location, isMismatch: true }
    : undefined;
}

function numericClass(basic: Basic): Basic {
  return basic === Basic.Uint ? Basic.Int : basic;
}
