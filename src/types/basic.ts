// The basic types: what is left of a type once arrays, matrices and vectors are taken away.

export enum Basic {
  Void,
  Bool,
  Int8,
  Uint8,
  Int16,
  Uint16,
  Int,
  Uint,
  Int64,
  Uint64,
  Float16,
  Float,
  Double,
  Sampler,
  AtomicUint,
  String,
  Struct,
  Block,
  /** The address of a buffer. */
  Reference,
  AccelerationStructure,
  RayQuery,
  HitObjectNV,
  HitObjectEXT,
}

export enum Domain {
  None,
  Bool,
  Signed,
  Unsigned,
  Float,
}

interface BasicTraits {
  /** As GLSL spells it, where it has a word. */
  readonly name: string;
  /** What stands before `vec` and `mat`. */
  readonly prefix: string;
  readonly domain: Domain;
  /** The width in memory; 0 for what is not a scalar. */
  readonly bits: number;
}

function row(name: string, prefix = "", domain = Domain.None, bits = 0): BasicTraits {
  return { name, prefix, domain, bits };
}

export const traits: Readonly<Record<Basic, BasicTraits>> = {
  [Basic.Void]: row("void"),
  [Basic.Bool]: row("bool", "b", Domain.Bool, 32),
  [Basic.Int8]: row("int8_t", "i8", Domain.Signed, 8),
  [Basic.Uint8]: row("uint8_t", "u8", Domain.Unsigned, 8),
  [Basic.Int16]: row("int16_t", "i16", Domain.Signed, 16),
  [Basic.Uint16]: row("uint16_t", "u16", Domain.Unsigned, 16),
  [Basic.Int]: row("int", "i", Domain.Signed, 32),
  [Basic.Uint]: row("uint", "u", Domain.Unsigned, 32),
  [Basic.Int64]: row("int64_t", "i64", Domain.Signed, 64),
  [Basic.Uint64]: row("uint64_t", "u64", Domain.Unsigned, 64),
  [Basic.Float16]: row("float16_t", "f16", Domain.Float, 16),
  [Basic.Float]: row("float", "", Domain.Float, 32),
  [Basic.Double]: row("double", "d", Domain.Float, 64),
  [Basic.Sampler]: row("sampler"),
  [Basic.AtomicUint]: row("atomic_uint"),
  [Basic.String]: row("string"),
  [Basic.Struct]: row("structure"),
  [Basic.Block]: row("block"),
  [Basic.Reference]: row("reference", "", Domain.None, 64),
  [Basic.AccelerationStructure]: row("accelerationStructureEXT"),
  [Basic.RayQuery]: row("rayQueryEXT"),
  [Basic.HitObjectNV]: row("hitObjectNV"),
  [Basic.HitObjectEXT]: row("hitObjectEXT"),
};

export function isFloating(basic: Basic): boolean {
  return traits[basic].domain === Domain.Float;
}

export function isSigned(basic: Basic): boolean {
  return traits[basic].domain === Domain.Signed;
}

export function isUnsigned(basic: Basic): boolean {
  return traits[basic].domain === Domain.Unsigned;
}

export function isIntegral(basic: Basic): boolean {
  return basic >= Basic.Int8 && basic <= Basic.Uint64;
}

/** An integer or a float. */
export function isArithmetic(basic: Basic): boolean {
  return traits[basic].domain > Domain.Bool;
}

/** Whether precision qualifiers flow through operations on it. */
export function carriesPrecision(basic: Basic): boolean {
  return basic === Basic.Float || basic === Basic.Int || basic === Basic.Uint;
}
