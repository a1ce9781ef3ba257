// The derivatives of the spellings and the built-in functions, in Slang.
//
// `x`, `y` and `z` are the operands, and `r` is the result. A rule has a text for each operand, or an empty one where
// the derivative is zero. In `forward`, `d` is the derivative of that operand, and the text gives its share of the
// result's. In `backward` it is the other way round. Where an operation works by component, the two are the same.

import { Operator, spellings } from "../../../core/tree/operators.ts";
import { isInLibrary } from "../check/library.ts";
import { type Expr, Form } from "../program/code.ts";
import { countOf, Kind, type Ty } from "../program/terms.ts";
import { NONE } from "../syntax/nodes.ts";
import { operandsIn } from "./operands.ts";

export interface DerivativeRule {
  readonly forward: readonly string[];
  readonly backward: readonly string[];
}

const LN2 = Math.LN2;
const LN10 = Math.LN10;
const DEGREE = Math.PI / 180;

/** At a tie, each operand has half. */
function choice(wins: string): string[] {
  return [`select(x ${wins} y, d, select(x == y, 0.5 * d, 0))`, `select(y ${wins} x, d, select(x == y, 0.5 * d, 0))`];
}

const SYMMETRIC: Readonly<Record<string, readonly string[]>> = {
  negate: ["-d"],
  "+": ["d", "d"],
  "-": ["d", "-d"],
  "*": ["d * y", "x * d"],
  "/": ["d / y", "-(d / y) * r"],
  "%": ["d", "-d * trunc(x / y)"],
  select: ["", "select(x, d, 0)", "select(x, 0, d)"],
  fmod: ["d", "-d * trunc(x / y)"],
  mad: ["d * y", "x * d", "d"],
  fma: ["d * y", "x * d", "d"],
  lerp: ["d * (1 - z)", "d * z", "d * (y - x)"],
  rcp: ["-d * r * r"],
  abs: ["select(x > 0, d, select(x < 0, -d, 0))"],
  copysign: ["d * sign(x) * sign(y)", ""],
  min: choice("<"),
  max: choice(">"),
  clamp: ["select(x == r, d, 0)", "select(x < y, d, 0)", "select(x > z, d, 0)"],
  saturate: ["select(x == r, d, 0)"],
  frac: ["d"],
  floor: [""],
  ceil: [""],
  round: [""],
  trunc: [""],
  step: ["", ""],
  // The slope at zero is infinite, and would turn even a derivative of zero into NaN.
  sqrt: ["select(r > 0, 0.5 * d / r, 0)"],
  rsqrt: ["-0.5 * d * r / x"],
  exp: ["d * r"],
  exp2: [`d * r * ${LN2}`],
  log: ["d / x"],
  log2: [`d / (x * ${LN2})`],
  log10: [`d / (x * ${LN10})`],
  pow: ["d * select(y == 0 | y == 1, y, y * pow(x, y - 1))", "select(x > 0, d * r * log(x), 0)"],
  ldexp: ["ldexp(d, y)", `d * r * ${LN2}`],
  radians: [`d * ${DEGREE}`],
  degrees: [`d / ${DEGREE}`],
  sin: ["d * cos(x)"],
  cos: ["-d * sin(x)"],
  tan: ["d * (1 + r * r)"],
  asin: ["d * rsqrt(1 - x * x)"],
  acos: ["-d * rsqrt(1 - x * x)"],
  atan: ["d / (1 + x * x)"],
  atan2: ["d * y / (x * x + y * y)", "-d * x / (x * x + y * y)"],
  sinh: ["d * cosh(x)"],
  cosh: ["d * sinh(x)"],
  tanh: ["d * (1 - r * r)"],
  asinh: ["d * rsqrt(x * x + 1)"],
  acosh: ["d * rsqrt(x * x - 1)"],
  atanh: ["d / (1 - x * x)"],
  normalize: ["(d - r * dot(r, d)) / length(x)"],
  transpose: ["transpose(d)"],
};

const ASYMMETRIC: Readonly<Record<string, DerivativeRule>> = {
  dot: { forward: ["dot(d, y)", "dot(x, d)"], backward: ["d * y", "x * d"] },
  cross: { forward: ["cross(d, y)", "cross(x, d)"], backward: ["cross(y, d)", "cross(d, x)"] },
  length: { forward: ["select(r > 0, dot(x, d) / r, 0)"], backward: ["x * select(r > 0, d / r, 0)"] },
};

/** The functions that are differentiated as what they are made of. */
const DEFINITIONS: Readonly<Record<string, string>> = {
  distance: "length(x - y)",
  reflect: "x - 2 * dot(y, x) * y",
  refract: `select(z * z * (1 - dot(y, x) * dot(y, x)) > 1, 0,
    z * x - (z * dot(y, x) + sqrt(max(1 - z * z * (1 - dot(y, x) * dot(y, x)), 0))) * y)`,
  faceforward: "select(dot(z, y) < 0, x, -x)",
  smoothstep: "saturate((z - x) / (y - x)) * saturate((z - x) / (y - x)) * (3 - 2 * saturate((z - x) / (y - x)))",
  sincos: "(y = sin(x), z = cos(x))",
  modf: "(y = trunc(x), x - trunc(x))",
  dst: "{ 1, x.y * y.y, x.z, y.w }",
  lit: "{ 1, max(x, 0), x < 0 | y < 0 ? 0 : pow(y, z), 1 }",
};

function range(count: number): number[] {
  return Array.from({ length: count }, (_, i) => i);
}

/** Laplace's expansion, of the last rows and these columns. */
function determinant(size: number, columns: readonly number[]): string {
  const entry = (column: number): string => `x[${size - columns.length}][${column}]`;
  if (columns.length === 1) return entry(columns[0]);
  const terms = columns.map(
    (column, i) => `${i === 0 ? "" : "+-"[i % 2]} ${entry(column)} * ${determinant(size, columns.toSpliced(i, 1))}`,
  );
  return `(${terms.join(" ")})`;
}

function product([x, y]: readonly Ty[]): DerivativeRule | undefined {
  if (x.kind === Kind.Scalar || y.kind === Kind.Scalar) return ruleNamed("*", NONE);
  if (x.kind === Kind.Vector && y.kind === Kind.Vector) return ASYMMETRIC.dot;
  const outer = ({ args }: Ty, column: string, row: string): string =>
    `{ ${range(countOf(args[1]) ?? 0).map((i) => `${column}[${i}] * ${row}`)} }`;
  const forward = ["mul(d, y)", "mul(x, d)"];
  if (x.kind === Kind.Vector) return { forward, backward: ["mul(y, d)", outer(y, "x", "d")] };
  if (y.kind === Kind.Vector) return { forward, backward: [outer(x, "d", "y"), "mul(d, x)"] };
  return { forward, backward: ["mul(d, transpose(y))", "mul(transpose(x), d)"] };
}

export function ruleNamed(name: string, operands: readonly Ty[]): DerivativeRule | undefined {
  if (name === "mul") return product(operands);
  if (Object.hasOwn(SYMMETRIC, name)) return { forward: SYMMETRIC[name], backward: SYMMETRIC[name] };
  return Object.hasOwn(ASYMMETRIC, name) ? ASYMMETRIC[name] : undefined;
}

export function definitionNamed(name: string, [first]: readonly Ty[]): string | undefined {
  const size = name === "determinant" ? countOf(first.args[1]) : undefined;
  if (size !== undefined) return determinant(size, range(size));
  return Object.hasOwn(DEFINITIONS, name) ? DEFINITIONS[name] : undefined;
}

/** The name that an operation has in the tables. */
export function operationName(node: Expr): string {
  switch (node.kind) {
    case Form.Unary:
      return node.operator === Operator.Negate ? "negate" : "";
    case Form.Binary:
      return spellings[node.operator];
    case Form.Conditional:
      return "select";
    case Form.Intrinsic:
      return node.receiver === "none" ? node.name : "";
    case Form.Call: {
      const { function: callee } = node.callee;
      const isBuiltIn = isInLibrary(callee) && callee.self === undefined && node.type.numeric !== undefined;
      return isBuiltIn ? callee.name.replace(/<.*/, "") : "";
    }
    default:
      return "";
  }
}

export function ruleOf(node: Expr): DerivativeRule | undefined {
  return ruleNamed(
    operationName(node),
    operandsIn(node).map(({ type }) => type),
  );
}
