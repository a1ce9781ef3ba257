// Writes random differentiable programs, each in Slang and in JavaScript. The JavaScript runs in doubles, and gives the
// finite differences that the derivatives are compared with.
//
// A piece of code is a pair [slang, javascript]. In JavaScript a vector is an array, and an `inout` argument is returned.

export const INPUT_COUNT = 5;

/** Mulberry32. */
export function randomNumbers(seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** Fills in both texts. A plain string or number is the same in both. */
function code(strings, ...parts) {
  return [0, 1].map((side) => String.raw(strings, ...parts.map((each) => (Array.isArray(each) ? each[side] : each))));
}

const either = (slang, javascript) => [slang[0], javascript[1]];
const joined = (pieces) => [0, 1].map((side) => pieces.map((each) => each[side]).join("\n"));
const [FLOAT, INT] = [
  ["float", "let"],
  ["int", "let"],
];

const SLANG_PRELUDE = `
struct State : IDifferentiable {
  float p;
  int tag;
  float2 q;
  [Differentiable] [mutating] void blend(float t) { p = lerp(p, q.x, 0.5) * t; q.y += p; }
}
static int calls = 0;
[Differentiable] float counted(float x) { calls++; return x * (calls % 3 - 0.5); }
[ForwardDerivative(bumpForward)] [BackwardDerivative(bumpBackward)] float bump(float x) { return x / (1 + x * x); }
[Differentiable] float slope(float x) { return (1 - x * x) / ((1 + x * x) * (1 + x * x)); }
[Differentiable] DifferentialPair<float> bumpForward(DifferentialPair<float> x) { return diffPair(bump(x.p), slope(x.p) * x.d); }
void bumpBackward(inout DifferentialPair<float> x, float d) { x = diffPair(x.p, slope(x.p) * d); }`;

// `near` notes how close the run has come to a place where the function has a jump or a corner.
const JAVASCRIPT_PRELUDE = `
const { sin, cos, tanh, exp, sqrt, log, atan, pow } = Math;
let margin = Infinity, calls = 0;
const near = (a, b) => { margin = Math.min(margin, Math.abs(a - b)); };
const less = (a, b) => (near(a, b), a < b);
const max = (a, b) => (less(a, b) ? b : a), min = (a, b) => (less(a, b) ? a : b), abs = (a) => (less(a, 0) ? -a : a);
const clamp = (x, a, b) => min(max(x, a), b), lerp = (a, b, t) => a + (b - a) * t;
const smoothstep = (a, b, x) => { const t = clamp((x - a) / (b - a), 0, 1); return t * t * (3 - 2 * t); };
const float = (x) => x, float3 = (...all) => all;
const dot = (a, b) => a.reduce((sum, each, i) => sum + each * b[i], 0);
const length = (a) => (near(sqrt(dot(a, a)) / 30, 0), sqrt(dot(a, a)));
const scale = (a, t) => a.map((each) => each * t), normalize = (a) => scale(a, 1 / length(a));
const cross = (a, b) => [0, 1, 2].map((i) => a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]);
const bump = (x) => x / (1 + x * x), counted = (x) => x * ((++calls % 3) - 0.5);
const blend = (s, t) => { s.p = lerp(s.p, s.q[0], 0.5) * t; s.q[1] += s.p; };`;

class Writer {
  /** The functions that may be called so far. */
  helpers = 0;
  /** The counters of the loops around the statement. */
  counters = [];
  names = 0;

  constructor(seed) {
    this.random = randomNumbers(seed);
  }

  below(count) {
    return Math.floor(this.random() * count);
  }

  pick(...choices) {
    const choice = choices[this.below(choices.length)];
    return typeof choice === "function" ? choice() : choice;
  }

  integer() {
    return this.pick("n", "k", "s.tag", String(this.below(4)), ...this.counters, ...this.counters);
  }

  index() {
    return `(${this.integer()} + ${this.below(3)}) % 3`;
  }

  place() {
    const component = this.below(3);
    return this.pick(
      "a",
      "b",
      "c",
      "s.p",
      [`v.${"xyz"[component]}`, `v[${component}]`],
      [`s.q.${"xy"[component % 2]}`, `s.q[${component % 2}]`],
      () => `list[${this.index()}]`,
      () => `v[${this.index()}]`,
    );
  }

  scalar(depth) {
    if (depth === 0) return this.below(6) === 0 ? `(${(this.random() * 3 - 1.5).toFixed(2)})` : this.place();
    const [x, y] = [() => this.scalar(this.below(depth)), () => this.scalar(depth - 1)];
    const vector = () => this.vector(depth - 1);
    const positive = (z = x()) => code`(1.5 + sin(${z}))`;
    return this.pick(
      () => code`(${x()} ${this.pick("+", "-")} ${y()})`,
      () => code`(${x()} * ${y()})`,
      () => code`(${x()} * ${y()})`,
      () => code`(${y()} / ${positive()})`,
      () => code`(-${y()} * float(${this.integer()} % 3))`,
      () => code`${this.pick("sin", "cos", "atan", "abs", "bump")}(${y()})`,
      () => code`${this.pick("sqrt", "log", "exp")}(${positive()})`,
      () => code`pow(${positive()}, cos(${y()}))`,
      () => code`${this.pick("min", "max")}(${x()}, ${y()} + 0.137)`,
      () => code`${this.pick("clamp(", "lerp(")}${y()}, -0.63, 0.71)`,
      () => code`lerp(${x()}, ${x()}, smoothstep(-1.13, 1.21, ${y()}))`,
      () => code`(${this.condition(depth - 1)} ? ${x()} : ${y()})`,
      () => code`dot(${vector()}, ${vector()})`,
      () => code`length(${vector()})`,
    );
  }

  vector(depth) {
    if (depth === 0)
      return this.pick(["v", "[...v]"], ["v.zxy", "[v[2], v[0], v[1]]"], ["v.xxz", "[v[0], v[0], v[2]]"]);
    const [x, v] = [() => this.scalar(depth - 1), () => this.vector(depth - 1)];
    return this.pick(
      () => code`float3(${x()}, ${x()}, ${x()})`,
      (a = v(), t = x()) => either(code`(${a} * ${t})`, code`scale(${a}, ${t})`),
      (t = x()) => either(code`float3(s.q, ${t})`, code`[...s.q, ${t}]`),
      () => code`cross(${v()}, float3(${x()}, 0.5, ${x()}))`,
      () => code`normalize(${v()})`,
      (rows = [v(), v(), v()], a = v()) =>
        either(
          code`mul(float3x3(${rows[0]}, ${rows[1]}, ${rows[2]}), ${a})`,
          code`[${rows[0]}, ${rows[1]}, ${rows[2]}].map((row) => dot(row, ${a}))`,
        ),
    );
  }

  condition(depth) {
    const compared = (x = this.scalar(depth), y = this.scalar(0)) =>
      either(code`${x} < ${y} + 0.219`, code`less(${x}, ${y} + 0.219)`);
    const counted = () => `${this.integer()} % 2 == ${this.below(2)}`;
    return this.pick(compared, compared, counted, () => code`(${counted()} ${this.pick("&&", "||")} ${compared()})`);
  }

  /** Kept small, so that floats can follow doubles. */
  bounded() {
    return this.pick(
      () => code`sin(${this.scalar(2)})`,
      () => code`bump(${this.scalar(2)})`,
      () => code`0.7 * ${this.scalar(1)}`,
    );
  }

  assignment() {
    return this.pick(
      () => code`${this.place()} ${this.pick("=", "+=", "+=", "-=", "*=")} ${this.bounded()};`,
      () => code`${this.place()} ${this.pick("=", "+=", "+=", "-=", "*=")} ${this.bounded()};`,
      () => code`${this.place()} += 0.3 * counted(${this.scalar(1)});`,
      (v = this.vector(1 + this.below(2))) => either(code`v = sin(${v});`, code`v = ${v}.map(sin);`),
      (t = this.bounded()) => either(code`v.zx = s.q * ${t};`, code`[v[2], v[0]] = scale(s.q, ${t});`),
      (t = this.bounded()) => either(code`s.blend(${t});`, code`blend(s, ${t});`),
      () => `k = (k + ${this.integer()} + 1) % 5;`,
      () => (this.helpers === 0 ? "s.tag++;" : this.call()),
      () => (this.helpers === 0 ? "a = b;" : this.call()),
    );
  }

  call() {
    const [name, x, n] = [`f${this.below(this.helpers)}`, this.bounded(), this.integer()];
    return either(
      code`c = sin(${name}(${x}, b, v, ${n}));`,
      code`[c, b] = ${name}(${x}, b, [...v], ${n}); c = sin(c);`,
    );
  }

  block(depth, count = 1 + this.below(2)) {
    return joined(Array.from({ length: count }, () => code`${this.statement(depth)}`));
  }

  statement(depth) {
    return depth === 0 || this.below(5) < 2 ? this.assignment() : this.compound(depth);
  }

  compound(depth) {
    const inner = () => this.block(depth - 1);
    const jumps = this.counters.length > 0 ? ["break;", "continue;", "break;", "continue;"] : [];
    return this.pick(
      () => code`if (${this.condition(1)}) { ${inner()} }`,
      () => code`if (${this.condition(1)}) { ${inner()} } else { ${inner()} }`,
      () => code`if (${this.condition(0)}) { ${this.assignment()} ${this.pick(() => this.result(), ...jumps)} }`,
      () => code`switch (${this.integer()} % 4) {
        case 0: ${inner()} ${this.pick("break;", "break;", "")}
        ${this.pick("default:", "case 3:")} ${this.assignment()} ${this.pick("break;", () => this.result(), ...jumps)}
        case 1: case 2: ${inner()} }`,
      () => this.loop(depth),
      () => this.loop(depth),
    );
  }

  loop(depth) {
    const i = `i${this.names++}`;
    const [start, count] = [this.integer(), 2 + this.below(2)];
    const going = (x = this.place()) => either(code`(${x} *= 0.8) < 0.9`, code`less(${x} *= 0.8, 0.9)`);
    this.counters.push(i);
    const body = this.block(depth - 1);
    this.counters.pop();
    const most = [`[MaxIters(${count})]`, ""];
    return this.pick(
      () => code`for (${INT} ${i} = 0; ${i} < ${count}; ${i}++) { ${body} }`,
      () => code`${["[ForceUnroll]", ""]} for (${INT} ${i} = ${2 * count}; ${i} > 0; ${i} -= 2) { ${body} }`,
      () => code`${most} for (${INT} ${i} = ${start} % 2; ${i} < ${count} - k % 2; ++${i}) { ${body} }`,
      () => code`{ ${INT} ${i} = 0; ${most} while (${i}++ < ${count} && ${going()}) { ${body} } }`,
      () => code`{ ${INT} ${i} = 0; ${most} do { ${i}++; ${body} } while (${i} < ${count} - n % 2); }`,
    );
  }

  result() {
    const value = code`${this.scalar(1)} + 0.3 * (a + c + s.p + s.q[1] + list[k % 3] + dot(v, float3(1, -0.5, 0.7)))`;
    return either(code`return ${value};`, code`return [${value}, b];`);
  }

  function(isLast) {
    const name = `f${this.helpers}`;
    const preference = this.pick("", "", "[PreferRecompute]", "[PreferCheckpoint]");
    const text = code`${[`[Differentiable] ${preference} float ${name}(float a, inout float b, float3 v, int n)`, `function ${name}(a, b, v, n)`]} {
      ${FLOAT} c = a * b; ${INT} k = n;
      ${["float list[3] = { a, v.y, 0.4 }; State s = { b, 1, v.zx };", "const list = [a, v[1], 0.4], s = { p: b, tag: 1, q: [v[2], v[0]] };"]}
      ${isLast ? code`${this.assignment()} ${this.compound(this.below(8) === 0 ? 3 : 2)}` : this.block(1)}
      ${this.result()}
    }`;
    this.helpers++;
    return text;
  }
}

/**
 * The Slang declares `float f(float x[INPUT_COUNT], int n)`. `evaluate(x, n)` gives its `value`, and the `margin` by
 * which it has kept clear of the places where it has no derivative.
 */
export function generate(seed) {
  const writer = new Writer(seed);
  const count = writer.pick(1, 1, 2, 2, 2, 3);
  const [slang, javascript] = joined(Array.from({ length: count }, (_, i) => writer.function(i === count - 1)));
  const last = `f${count - 1}`;
  return {
    slang: `${SLANG_PRELUDE}\n${slang}
      [Differentiable] float f(float x[${INPUT_COUNT}], int n) {
        calls = 0;
        float b = x[1];
        float value = ${last}(x[0], b, float3(x[2], x[3], x[4]), n);
        return value + b;
      }`,
    evaluate: new Function(
      "x",
      "n",
      `${JAVASCRIPT_PRELUDE}\n${javascript}
      const [value, b] = ${last}(x[0], x[1], x.slice(2), n);
      return { value: value + b, margin };`,
    ),
  };
}
