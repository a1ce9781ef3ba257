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
  // The encoded floats, which can be stored and converted but have no operators.
  BFloat16,
  FloatE5M2,
  FloatE4M3,
  FloatE2M1,
  FloatE2M3,
  FloatE3M2,
  FloatUE8M0,
  FloatMxInt8,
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
  Tensor,
  /** A value that has no parts, and is no resource: the layout of a tensor, or a type spelled out in SPIR-V. */
  Abstract,
  /** A function that is an argument. */
  Function,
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
  [Basic.BFloat16]: row("bfloat16_t", "bf16", Domain.Float, 16),
  [Basic.FloatE5M2]: row("floate5m2_t", "fe5m2", Domain.Float, 8),
  [Basic.FloatE4M3]: row("floate4m3_t", "fe4m3", Domain.Float, 8),
  [Basic.FloatE2M1]: row("floate2m1_t", "fe2m1", Domain.Float, 4),
  [Basic.FloatE2M3]: row("floate2m3_t", "fe2m3", Domain.Float, 6),
  [Basic.FloatE3M2]: row("floate3m2_t", "fe3m2", Domain.Float, 6),
  [Basic.FloatUE8M0]: row("floatue8m0_t", "fue8m0", Domain.Float, 8),
  [Basic.FloatMxInt8]: row("floatmxint8_t", "fmxint8", Domain.Float, 8),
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
  [Basic.Tensor]: row("tensorARM"),
  [Basic.Abstract]: row("spirv_type"),
  [Basic.Function]: row("function"),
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

/** An integer, or a float that has operators. */
export function isComputable(basic: Basic): boolean {
  return basic >= Basic.Int8 && basic <= Basic.Double;
}

export function isEncoded(basic: Basic): boolean {
  return basic >= Basic.BFloat16 && basic <= Basic.FloatMxInt8;
}

/** An encoded float that nothing but a constant can be converted to. */
export function isMicroscaling(basic: Basic): boolean {
  return basic >= Basic.FloatE2M1 && basic <= Basic.FloatMxInt8;
}
