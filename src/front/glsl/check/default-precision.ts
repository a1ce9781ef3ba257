// Default precisions: GLSL ES 3.20, 4.7.4.

import type { Position } from "../../../core/source/sources.ts";
import { Stage } from "../../../core/source/stage.ts";
import { Basic, carriesPrecision } from "../../../core/types/basic.ts";
import { Precision } from "../../../core/types/qualifier.ts";
import { innermost, typeName } from "../../../core/types/queries.ts";
import { ATOMIC_UINT, FLOAT, INT, type Type, TypeKind } from "../../../core/types/type.ts";
import type { Dialect } from "../language/dialect.ts";
import type { Context } from "./context.ts";

const LOW_BY_DEFAULT = ["sampler2D", "samplerCube", "samplerExternalOES", "__samplerExternal2DY2YEXT"];

export class DefaultPrecisions {
  /** By the type that a `precision` statement names. */
  private readonly declared = new Map<Type, Precision>();
  /** That of `float`, which most declarations take. */
  ofFloat: Precision;
  /** Desktop fragment shaders for Vulkan are told once that their defaults are not those of ES. */
  owesNotice: boolean;

  constructor(private readonly dialect: Dialect) {
    this.owesNotice = dialect.isVulkan && !dialect.isEs && dialect.stage === Stage.Fragment;
    this.ofFloat = this.#predeclared(FLOAT);
  }

  set(type: Type, precision: Precision): void {
    this.declared.set(type, precision);
    if (type === FLOAT) this.ofFloat = precision;
  }

  /** Whether there has been a statement for both `float` and `int`. */
  get areDeclared(): boolean {
    return this.declared.has(FLOAT) && this.declared.has(INT);
  }

  of(type: Type): Precision {
    const key = governingType(type);
    return this.declared.get(key) ?? this.#predeclared(key);
  }

  #predeclared(type: Type): Precision {
    const { isEs, stage } = this.dialect;
    if (!isEs || type === ATOMIC_UINT) return Precision.High;
    if (type.kind === TypeKind.Sampler) return LOW_BY_DEFAULT.includes(typeName(type)) ? Precision.Low : Precision.None;
    if (stage !== Stage.Fragment) return Precision.High;
    return type === INT ? Precision.Medium : Precision.None;
  }
}

/** The type whose default precision applies to this one. */
function governingType(type: Type): Type {
  if (type.basic === Basic.Float) return FLOAT;
  return carriesPrecision(type.basic) ? INT : innermost(type);
}

function takesPrecision(type: Type): boolean {
  return carriesPrecision(type.basic) || type.basic === Basic.Sampler || type.basic === Basic.AtomicUint;
}

/** The precision of a declaration: the one that it gives, or else the default. */
export function settlePrecision(context: Context, position: Position, type: Type, given: Precision): Precision {
  if (!context.obeysPrecision) return Precision.None;
  const usual = type.basic === Basic.Float ? given || context.precisions.ofFloat : Precision.None;
  return usual || checkPrecision(context, position, type, given);
}

function checkPrecision(context: Context, position: Position, type: Type, given: Precision): Precision {
  const { diagnostics, precisions } = context;
  if (!takesPrecision(type)) {
    if (given !== Precision.None) diagnostics.error(position, "precision", `'${typeName(type)}' takes no precision`);
    return given;
  }
  const precision = given || precisions.of(type);
  if (type.basic === Basic.AtomicUint && precision !== Precision.High) {
    diagnostics.error(position, "precision", "an atomic counter can only be 'highp'");
  }
  if (precision !== Precision.None) return precision;

  const key = governingType(type);
  const message = `'${typeName(type)}' has no default precision in this shader`;
  const hint = `give it one, or declare 'precision highp ${typeName(key)};'`;
  diagnostics[context.options.relaxedErrors ? "warn" : "error"](position, "precision", message, { hint });
  if (key.kind !== TypeKind.Sampler) declareDefault(context, key, Precision.Medium);
  return Precision.Medium;
}

/** A `precision` statement. */
export function setDefaultPrecision(context: Context, position: Position, type: Type, precision: Precision): void {
  const { diagnostics, precisions } = context;
  if (type === ATOMIC_UINT) {
    if (precision !== Precision.High) diagnostics.error(position, "precision", "an atomic counter can only be 'highp'");
  } else if (type === FLOAT || type === INT || type.kind === TypeKind.Sampler) {
    declareDefault(context, type, precision);
    if (precisions.areDeclared) precisions.owesNotice = false;
  } else {
    const message = `a default precision is for 'float', 'int' or a sampler type, not for '${typeName(type)}'`;
    diagnostics.error(position, "precision", message);
  }
}

function declareDefault({ precisions, scopes }: Context, type: Type, precision: Precision): void {
  const outer = precisions.of(type);
  scopes.onLeave(() => precisions.set(type, outer));
  precisions.set(type, precision);
}

/** To call where a declaration gives a precision. */
export function noticeDefaults({ precisions, diagnostics }: Context, position: Position): void {
  if (!precisions.owesNotice) return;
  precisions.owesNotice = false;
  const hint = "declare the default precisions of 'float' and 'int' to say that you know";
  diagnostics.warn(position, "default-precision", "in desktop GLSL, what has no precision is 'highp'", { hint });
}
