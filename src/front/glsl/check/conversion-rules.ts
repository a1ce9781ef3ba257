// Which conversions are implicit, and which of two is better: GLSL 4.60, 4.1.10 and 6.1.

import { type ConversionRules, isConvertible } from "../../../core/semantics/conversions.ts";
import type { OverloadRules } from "../../../core/semantics/overloads.ts";
import {
  Basic,
  isArithmetic,
  isEncoded,
  isFloating,
  isIntegral,
  isMicroscaling,
  isSigned,
  traits,
} from "../../../core/types/basic.ts";
import { sameType } from "../../../core/types/queries.ts";
import type { Type } from "../../../core/types/type.ts";
import type { Dialect, Feature } from "../language/dialect.ts";
import * as features from "../language/features.ts";

const EXPLICIT_TYPES: Feature = {
  extensions: [
    "GL_EXT_shader_explicit_arithmetic_types",
    "GL_EXT_shader_explicit_arithmetic_types_int8",
    "GL_EXT_shader_explicit_arithmetic_types_int16",
    "GL_EXT_shader_explicit_arithmetic_types_int32",
    "GL_EXT_shader_explicit_arithmetic_types_int64",
    "GL_EXT_shader_explicit_arithmetic_types_float16",
    "GL_EXT_shader_explicit_arithmetic_types_float32",
    "GL_EXT_shader_explicit_arithmetic_types_float64",
    "GL_NV_gpu_shader5",
  ],
};
const ANY_CONVERSION: Feature = { desktop: 120, es: 310 };
const TO_DOUBLE: Feature = { desktop: 400, desktopExtensions: ["GL_ARB_gpu_shader_fp64"] };
const INT_TO_UINT: Feature = { desktop: 400, desktopExtensions: ["GL_ARB_gpu_shader5"] };
const RANKED_OVERLOADS: Feature = { desktop: 400, desktopExtensions: ["GL_ARB_gpu_shader5", "GL_ARB_gpu_shader_fp64"] };

export class GlslConversions implements ConversionRules, OverloadRules {
  constructor(private readonly dialect: Dialect) {}

  converts(from: Basic, to: Basic): boolean {
    const { dialect } = this;
    if (isEncoded(from) || isEncoded(to)) return decodes(from, to);
    if (!widens(from, to) || !dialect.has(ANY_CONVERSION)) return false;
    if (dialect.has(EXPLICIT_TYPES)) return true;
    if (dialect.isEs) {
      return traits[from].bits === 32 && traits[to].bits === 32 && dialect.has(features.implicitEsConversions);
    }
    if (to === Basic.Double && !dialect.has(TO_DOUBLE)) return false;
    if (traits[from].bits === 16) {
      return dialect.isOn(isFloating(from) ? "GL_AMD_gpu_shader_half_float" : "GL_AMD_gpu_shader_int16");
    }
    if (from === Basic.Uint && to === Basic.Int64) return false;
    return traits[from].bits > 16 && (to !== Basic.Uint || dialect.has(INT_TO_UINT));
  }

  passes(from: Type, to: Type): boolean {
    return isConvertible(this, from, to);
  }

  prefers(from: Type, to: Type, other: Type): boolean {
    if (to === other) return false;
    // Before 4.00, any two overloads that need conversions are as good as each other.
    const hasExplicitTypes = this.dialect.has(EXPLICIT_TYPES);
    if (!hasExplicitTypes && !this.dialect.has(RANKED_OVERLOADS)) return false;
    if (sameType(from, other)) return false;
    if (sameType(from, to)) return true;
    if (this.dialect.isOn("GL_NV_gpu_shader5"))
      return distance(from.basic, to.basic) < distance(from.basic, other.basic);
    if (hasExplicitTypes) return isPromotion(from.basic, to.basic) && !isPromotion(from.basic, other.basic);
    if (from.basic === Basic.Float) return to.basic === Basic.Double && other.basic !== Basic.Double;
    return to.basic === Basic.Float && other.basic === Basic.Double;
  }
}

/** Every conversion that some version or extension makes implicit. */
function widens(from: Basic, to: Basic): boolean {
  if (!isArithmetic(from) || !isArithmetic(to)) return false;
  const growth = traits[to].bits - traits[from].bits;
  if (isFloating(from)) return isFloating(to) && growth > 0;
  return growth > 0 || (growth === 0 && (isFloating(to) || isSigned(from)));
}

function isPromotion(from: Basic, to: Basic): boolean {
  return isIntegral(from) ? to === Basic.Int && traits[from].bits < 32 : to === Basic.Double;
}

/** An encoded float converts to the floats that hold all its values. One that is only a scale converts to none. */
function decodes(from: Basic, to: Basic): boolean {
  if (!isEncoded(from) || from === Basic.FloatUE8M0 || !isFloating(to) || isMicroscaling(to)) return false;
  return traits[to].bits >= 2 * traits[from].bits;
}

/** GL_NV_gpu_shader5 prefers the narrowest type of the same kind, and then a `float` to a `double`. */
function distance(from: Basic, to: Basic): number {
  if (traits[from].domain === traits[to].domain) return traits[to].bits;
  return to === Basic.Double ? 200 : 100;
}
