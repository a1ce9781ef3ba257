// Makes a random compute shader from a seed, as GLSL or as HLSL that means the same.
//
// Every program is well defined, so its results are exact on any device. Divisors, shifts and indices are masked; floats
// hold small whole numbers; every loop is counted; and a call with effects is never an operand beside another.
//
// It reads `INPUTS` unsigned words at binding 0 and updates `OUTPUTS` at binding 1, both storage buffers of set 0. Run
// one group of it.

const INVOCATIONS = 4;
const SLOTS = 8;
export const INPUTS = 16;
export const OUTPUTS = INVOCATIONS * SLOTS;

/** About how many statements one call of a function may run. */
const MAX_COST = 1500;

const [INT, UINT, FLOAT, BOOL] = ["int", "uint", "float", "bool"].map((name) => ({ kind: "scalar", name }));
const SCALARS = [INT, INT, UINT, UINT, FLOAT, BOOL];
const VECTORS = [INT, UINT, FLOAT].flatMap((part) => [2, 3, 4].map((count) => ({ kind: "vector", part, count })));
const vectorOf = (part, count) => VECTORS.find((each) => each.part === part && each.count === count);
const MATRICES = [2, 3].map((count) => ({ kind: "matrix", part: vectorOf(FLOAT, count), count }));
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

function randomFrom(seed) {
  let state = seed;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return (bits ^ (bits >>> 15)) >>> 0;
  };
}

/** The source of a program. `language` is "glsl" or "hlsl". */
export function generate(seed, language = "glsl") {
  return new Generator(seed, language === "hlsl").program();
}

/** Its two buffers, as they start. */
export function buffersFor(seed) {
  const next = randomFrom(~seed);
  return [Uint32Array.from(times(INPUTS, () => next() >>> (next() % 32))), new Uint32Array(OUTPUTS)];
}

/** Types and expressions. */
class Expressions {
  aggregates = [];
  functions = [];
  /** Those in scope, as `{ name, type, isWritable }`. */
  variables = [];
  /** Of the function so far, and how often the code being written runs in it. */
  cost = 0;
  repeats = 1;

  constructor(seed, isHlsl) {
    this.next = randomFrom(seed);
    this.isHlsl = isHlsl;
  }

  below = (count) => this.next() % count;
  oneIn = (count) => this.below(count) === 0;
  pick = (items) => items[this.below(items.length)];
  either = (...makers) => this.pick(makers)();
  spell = (glsl, hlsl) => (this.isHlsl ? hlsl : glsl);

  anyType() {
    return this.pick(this.pick([SCALARS, SCALARS, SCALARS, VECTORS, VECTORS, MATRICES.concat(this.aggregates)]));
  }

  nameOf(type) {
    const { kind, part, count } = type;
    if (kind === "vector") return this.spell(`${part === FLOAT ? "" : part.name[0]}vec${count}`, part.name + count);
    return kind === "matrix" ? this.spell(`mat${count}`, `float${count}x${count}`) : type.name;
  }

  declare(type, name) {
    return type.kind === "array" ? `${this.nameOf(type.part)} ${name}[${type.count}]` : `${this.nameOf(type)} ${name}`;
  }

  /** The parts of a value, as pairs of an accessor and a type. */
  partsOf(type) {
    if (type.kind === "struct") return type.members.map((member, i) => [`.m${i}`, member]);
    return times(type.count ?? 0, (i) => [type.kind === "vector" ? `.${"xyzw"[i]}` : `[${i}]`, type.part]);
  }

  holds(type, wanted) {
    return type === wanted || this.partsOf(type).some(([, part]) => this.holds(part, wanted));
  }

  /** A variable, or a part of one, of that type. Undefined if there is none. */
  place(wanted, depth, among = this.variables) {
    const fitting = among.filter(({ type }) => this.holds(type, wanted));
    if (fitting.length === 0) return undefined;
    let { name, type } = this.pick(fitting);
    while (type !== wanted) {
      const [accessor, part] = this.pick(this.partsOf(type).filter(([, each]) => this.holds(each, wanted)));
      const isDynamic = type.kind !== "struct" && depth > 0 && this.oneIn(4);
      name += isDynamic ? `[${this.value(UINT, depth - 1)} % ${type.count}u]` : accessor;
      type = part;
    }
    return name;
  }

  literal(type) {
    if (type === BOOL) return this.pick(["true", "false"]);
    if (type === FLOAT) return `(${this.below(9) - 3}.0)`;
    const magnitude = this.oneIn(5) ? this.next() >>> (type === INT ? 1 : 0) : this.below(this.pick([2, 5, 40]));
    return type === UINT ? `${magnitude}u` : `(${this.oneIn(4) ? -magnitude : magnitude})`;
  }

  /** May also be an aggregate, which HLSL can build only here. */
  initializer(type, depth) {
    if (type.kind !== "struct" && type.kind !== "array") return this.value(type, depth);
    const copied = this.oneIn(2) && this.place(type, depth);
    if (copied) return copied;
    const parts = this.partsOf(type).map(([, part]) => this.initializer(part, Math.min(depth, 1)));
    const name = type.kind === "array" ? `${this.nameOf(type.part)}[${type.count}]` : type.name;
    return this.spell(`${name}(${parts.join(", ")})`, `{ ${parts.join(", ")} }`);
  }

  /** Has no effects. An aggregate must be in scope. */
  value(type, depth) {
    if (type.kind === "struct" || type.kind === "array") return this.place(type, depth);
    if (depth <= 0 || this.oneIn(6)) {
      const found = !this.oneIn(4) && this.place(type, depth);
      return found || (type.kind === "scalar" ? this.literal(type) : this.construct(type, 0));
    }
    const inner = (of = type) => this.value(of, depth - 1);
    const callee = this.oneIn(4) && this.callable((each) => each.isPure && each.type === type);
    if (callee) return `${callee.name}(${callee.parameters.map((each) => inner(each.type)).join(", ")})`;
    if (type.kind !== "matrix" && this.oneIn(9)) return `(${inner(BOOL)} ? ${inner()} : ${inner()})`;
    if (type === BOOL) return this.condition(inner);
    if (type.kind === "matrix") return this.oneIn(2) ? `transpose(${inner()})` : this.construct(type, depth - 1);
    if (type.kind === "vector" && this.oneIn(4)) return this.construct(type, depth - 1);
    const scalar = type.part ?? type;
    if (this.oneIn(6)) {
      const count = 2 + this.below(3);
      return `${inner(vectorOf(scalar, count))}.${times(type.count ?? 1, () => "xyzw"[this.below(count)]).join("")}`;
    }
    const shaped = (part) => (type.kind === "vector" ? vectorOf(part, type.count) : part);
    return scalar === FLOAT ? this.float(type, inner, shaped) : this.integer(type, scalar, inner, shaped);
  }

  callable(isFit) {
    const isReady = ({ parameters, cost }) =>
      this.cost + cost * this.repeats < MAX_COST &&
      parameters.every(
        ({ type }) => !this.aggregates.includes(type) || this.variables.some((v) => this.holds(v.type, type)),
      );
    const callee = this.pick(this.functions.filter((each) => isFit(each) && isReady(each)));
    this.cost += (callee?.cost ?? 0) * this.repeats;
    return callee;
  }

  construct(type, depth) {
    const parts = this.partsOf(type).map(([, part]) => part);
    if (type.kind === "vector" && type.count > 2 && this.oneIn(2))
      parts.splice(this.below(2), 2, vectorOf(type.part, 2));
    return `${this.nameOf(type)}(${parts.map((part) => this.value(part, depth)).join(", ")})`;
  }

  condition(inner) {
    const [scalar, vector] = [this.pick([INT, UINT, FLOAT]), this.pick(VECTORS)];
    const compare = () => `(${inner(scalar)} ${this.pick(["<", "<=", ">", ">=", "==", "!="])} ${inner(scalar)})`;
    return this.either(
      compare,
      compare,
      () => `((${inner(UINT)} & ${1 << this.below(4)}u) == 0u)`,
      () => `(${inner()} ${this.pick(["&&", "||", "==", "!="])} ${inner()})`,
      () => `(!${inner()})`,
      () => {
        const [a, b] = [inner(vector), inner(vector)];
        return `${this.pick(["any", "all"])}(${this.spell(`lessThan(${a}, ${b})`, `${a} < ${b}`)})`;
      },
    );
  }

  integer(type, scalar, inner, shaped) {
    const number = (value) => (scalar === UINT ? `${value}u` : value);
    const arithmetic = () => `(${inner()} ${this.pick(["+", "-", "*", "&", "|", "^", "+", "^"])} ${inner()})`;
    const input = () => `inputs[${this.oneIn(2) ? this.below(INPUTS) : `${inner(UINT)} % ${INPUTS}u`}]`;
    const convert = (operand) => `${this.nameOf(type)}(${operand})`;
    return this.either(
      arithmetic,
      arithmetic,
      arithmetic,
      () => `(${inner()} ^ ${scalar.name}(${input()}))`,
      () =>
        `(${inner()} ${scalar === UINT ? this.pick(["/", "%"]) : "/"} ((${inner()} & ${number(15)}) + ${number(1)}))`,
      () => `(${inner()} ${this.pick(["<<", ">>"])} (${inner()} & ${number(31)}))`,
      () => `(${scalar === INT ? this.pick(["-", "~"]) : "~"}${inner()})`,
      () => `${this.pick(["min", "max"])}(${inner()}, ${inner()})`,
      () => convert(inner(shaped(scalar === INT ? this.pick([UINT, FLOAT]) : INT))),
      () => `(${inner()} + ${scalar.name}(${inner(BOOL)}))`,
    );
  }

  float(type, inner, shaped) {
    const bounded = (operand) => `clamp(${operand}, -99.0, 99.0)`;
    const product = () => {
      const matrix = MATRICES.find(({ part }) => part === type);
      const vector = vectorOf(FLOAT, 2 + this.below(3));
      if (matrix === undefined)
        return type === FLOAT ? `dot(${inner(vector)}, ${inner(vector)})` : `${inner()} * ${inner(FLOAT)}`;
      const [a, b] = this.oneIn(2) ? [inner(matrix), inner()] : [inner(), inner(matrix)];
      // What GLSL calls a column, HLSL calls a row.
      return this.spell(`${a} * ${b}`, `mul(${b}, ${a})`);
    };
    return this.either(
      () => bounded(`${inner()} ${this.pick(["+", "-", "*"])} ${inner()}`),
      () => bounded(product()),
      () => `${this.pick(["min", "max", "step"])}(${inner()}, ${inner()})`,
      () => `${this.pick(["floor", "ceil", "trunc"])}(${inner()} * 0.25)`,
      () => `${this.pick(["abs", ""])}(-${inner()})`,
      () => `${this.nameOf(type)}((${inner(shaped(INT))} & 63) - 32)`,
    );
  }
}

/** Statements, functions and the whole. */
class Generator extends Expressions {
  names = 0;
  /** The function being written. */
  current = undefined;

  fresh = (prefix) => `${prefix}${this.names++}`;

  program() {
    const structs = times(this.below(3), () => this.struct());
    const globals = times(this.below(3), () => this.global());
    const functions = times(this.below(5), () => this.function());
    this.current = { isPure: false, type: undefined };
    this.cost = 0;
    const locals = times(2, (i) =>
      this.bind([UINT, INT][i], (name) => `${name} = ${["", "int"][i]}(inputs[lane + ${4 * i}u]);`),
    );
    const body = times(3 + this.below(5), () => this.statement(3, {}));
    const results = this.variables.map(({ name, type }) => this.record(name, type));
    const opening = this.spell(
      `#version 430
#extension GL_EXT_control_flow_attributes : enable
layout(local_size_x = ${INVOCATIONS}) in;
layout(std430, binding = 0) readonly buffer Inputs { uint inputs[]; };
layout(std430, binding = 1) buffer Outputs { uint outputs[]; };
uint lane;`,
      `StructuredBuffer<uint> inputs : register(t0);
RWStructuredBuffer<uint> outputs : register(u1);
static uint lane;`,
    );
    const main = this.spell(
      "void main() {\nlane = gl_LocalInvocationIndex;",
      `[numthreads(${INVOCATIONS}, 1, 1)] void main(uint index : SV_GroupIndex) {\nlane = index;`,
    );
    return [opening, ...structs, ...globals, ...functions, main, ...locals, ...body, ...results, "}\n"].join("\n");
  }

  struct() {
    const array = { kind: "array", part: this.pick(SCALARS.concat(VECTORS)), count: 1 + this.below(4) };
    this.aggregates.push(array);
    const members = times(1 + this.below(3), () => (this.oneIn(3) ? this.pick(this.aggregates) : this.anyType()));
    const struct = { kind: "struct", name: this.fresh("S"), members };
    this.aggregates.push(struct, ...(this.oneIn(2) ? [{ kind: "array", part: struct, count: 2 }] : []));
    return `struct ${struct.name} { ${members.map((type, i) => `${this.declare(type, `m${i}`)}; `).join("")}};`;
  }

  global() {
    const [type, { variables }] = [this.anyType(), this];
    this.variables = [];
    const initializer = this.initializer(type, 0);
    this.variables = variables;
    return this.spell("", "static ") + this.bind(type, (declared) => `${declared} = ${initializer};`, true);
  }

  /** Brings a variable into scope once `write` has written its declaration. */
  bind(type, write, isGlobal = false) {
    const name = this.fresh("v");
    const text = write(this.declare(type, name), name);
    this.variables = [...this.variables, { name, type, isWritable: true, isGlobal }];
    return text;
  }

  function() {
    const { variables } = this;
    const isPure = this.oneIn(2);
    const type = !isPure && this.oneIn(3) ? undefined : this.anyType();
    const parameters = times(this.below(4), () => ({
      name: this.fresh("p"),
      type: this.anyType(),
      isWritable: true,
      mode: isPure ? "in" : this.pick(["in", "inout", "out"]),
    }));
    this.current = { name: this.fresh("f"), isPure, type: type?.kind === "array" ? INT : type, parameters };
    this.cost = 1;
    this.variables = variables.map((each) => ({ ...each, isWritable: !isPure }));
    this.variables.push(...parameters.filter(({ mode }) => mode !== "out"));
    const outs = parameters.filter(({ mode }) => mode === "out");
    const body = outs.map((each) => this.assignWhole(each.name, each.type));
    this.variables.push(...outs);
    body.push(...times(1 + this.below(4), () => this.statement(2, {})), this.return());
    this.variables = variables;
    this.functions.push({ ...this.current, cost: this.cost });
    const list = parameters.map((each) => `${each.mode} ${this.declare(each.type, each.name)}`).join(", ");
    return `${type ? this.nameOf(this.current.type) : "void"} ${this.current.name}(${list}) {\n${body.join("\n")}\n}`;
  }

  /** Gives a value to what has none yet, at once or part by part. */
  assignWhole(name, type) {
    const parts = this.partsOf(type);
    if (parts.length === 0 || (!this.aggregates.includes(type) && this.oneIn(2)))
      return `${name} = ${this.value(type, 1)};`;
    return parts.map(([accessor, part]) => this.assignWhole(name + accessor, part)).join(" ");
  }

  record(name, type) {
    const words = (text, of) =>
      of.kind === "scalar"
        ? [`uint(${of === FLOAT ? `int(${text})` : text})`]
        : this.partsOf(of).flatMap(([accessor, part]) => words(text + accessor, part));
    const slot = `outputs[lane * ${SLOTS}u + ${this.below(SLOTS)}u]`;
    const some = words(name, type).filter((_, i) => i < 4 || this.oneIn(3));
    return `${slot} = ${some.slice(0, 12).reduce((hash, word) => `(${hash} * 31u + ${word})`, slot)};`;
  }

  return() {
    const { type } = this.current;
    if (type === undefined) return "return;";
    if (type.kind !== "struct") return `return ${this.value(type, 2)};`;
    return `{ ${this.declare(type, "result")} = ${this.initializer(type, 1)}; return result; }`;
  }

  /** `exits` says whether `break` and `continue` may be used. */
  block(depth, exits, mayLeave = true) {
    const { variables } = this;
    const statements = times(1 + this.below(3), () => this.statement(depth - 1, exits));
    const ways = [exits.break && "break;", exits.continue && "continue;"].filter(Boolean);
    if (mayLeave && this.oneIn(3) && ways.length > 0) statements.push(this.pick(ways));
    else if (mayLeave && this.oneIn(this.current.name ? 3 : 30)) statements.push(this.return());
    this.variables = variables;
    return `{\n${statements.join("\n")}\n}`;
  }

  statement(depth, exits) {
    this.cost += this.repeats;
    if (depth > 0 && this.oneIn(2)) {
      const choice = () => {
        const opening = `if (${this.test()}) ${this.block(depth, exits)}`;
        return this.oneIn(2) ? opening : `${opening} else ${this.block(depth, exits)}`;
      };
      return this.either(
        choice,
        choice,
        () => this.switch(depth, exits),
        () => this.loop(depth),
        () => this.loop(depth),
      );
    }
    const type = this.anyType();
    const declaration = () =>
      this.bind(type, (declared, name) =>
        this.oneIn(4) ? `${declared}; ${this.assignWhole(name, type)}` : `${declared} = ${this.initializer(type, 2)};`,
      );
    const observe = () => {
      const seen = this.pick(this.variables);
      return seen && !this.current.isPure ? this.record(seen.name, seen.type) : undefined;
    };
    const assign = () => this.assignment(type);
    return this.either(declaration, assign, assign, assign, observe, () => this.callStatement()) ?? declaration();
  }

  assignment(type) {
    const target = this.place(
      type,
      2,
      this.variables.filter(({ isWritable }) => isWritable),
    );
    if (target === undefined) return undefined;
    if (type.kind === "vector" && this.oneIn(3)) {
      const first = this.below(type.count);
      const second = (first + 1 + this.below(type.count - 1)) % type.count;
      return `${target}.${"xyzw"[first]}${"xyzw"[second]} = ${this.value(vectorOf(type.part, 2), 2)};`;
    }
    const isInteger = type.kind !== "array" && [INT, UINT].includes(type.part ?? type);
    if (isInteger && this.oneIn(8)) return `${target}${this.pick(["++", "--"])};`;
    return `${target} ${isInteger ? this.pick(["=", "+=", "^=", "*=", "-="]) : "="} ${this.value(type, 3)};`;
  }

  /** A call that may have effects. What it writes through its parameters are parts of different locals. */
  call(isFit) {
    const callee = this.callable((each) => (each.isPure || !this.current.isPure) && isFit(each));
    if (callee === undefined) return undefined;
    let free = this.variables.filter(({ isWritable, isGlobal }) => isWritable && !isGlobal);
    const args = callee.parameters.map(({ type, mode }) => {
      if (mode === "in") return this.value(type, 1);
      const target = this.place(type, 0, free);
      free = free.filter(({ name }) => name !== target?.match(/\w+/)[0]);
      return target;
    });
    return args.includes(undefined) ? undefined : { text: `${callee.name}(${args.join(", ")})`, type: callee.type };
  }

  callStatement() {
    const call = this.call(() => true);
    return call && (call.type ? this.bind(call.type, (declared) => `${declared} = ${call.text};`) : `${call.text};`);
  }

  test() {
    const call = this.oneIn(4) && this.call(({ type }) => type?.kind === "scalar");
    return call ? `(int(${call.text}) & 3) != 0` : this.value(BOOL, 2);
  }

  switch(depth, exits) {
    const selector = this.value(INT, 2);
    const labels = times(1 + this.below(3), (i) => `case ${i}:`);
    if (!this.oneIn(3)) labels.splice(this.below(labels.length + 1), 0, "default:");
    const arm = (label) => `${label} ${this.block(depth, { ...exits, break: true })}${this.oneIn(3) ? "" : " break;"}`;
    return `switch (${selector} & 3) {\n${labels.map(arm).join("\n")}\n}`;
  }

  loop(depth) {
    const { variables, repeats } = this;
    const [i, count, form] = [this.fresh("i"), this.below(5), this.below(5)];
    const limit = this.oneIn(3) ? `min(${this.value(INT, 1)} & 7, ${count})` : count;
    const hint = this.oneIn(2) ? this.spell("[[unroll]] ", "[unroll] ") : "";
    this.variables = [...variables, { name: i, type: INT, isWritable: false }];
    this.repeats *= count + 1;
    const step = this.oneIn(3) && this.call(() => true);
    const test = this.oneIn(4) ? this.test() : undefined;
    const body = this.block(depth, { break: true, continue: true }, this.oneIn(4));
    this.variables = variables;
    this.repeats = repeats;
    // HLSL evaluates both sides of &&, so the other test is not joined with it.
    const tested = test === undefined ? body : `{ if (${test}) break; ${body} }`;
    if (form === 0) return `{ int ${i} = 0; ${hint}while (${i}++ < ${limit}) ${tested} }`;
    if (form === 1)
      return `{ int ${i} = 0; ${hint}do ${tested} while (${count === 0 ? "false" : `++${i} < ${limit}`}); }`;
    if (form === 2) return `${hint}for (int ${i} = 0; ; ${i}++) { if (${i} >= ${limit}) break; ${tested} }`;
    return `${hint}for (int ${i} = 0; ${i} < ${limit}; ${step ? `${step.text}, ` : ""}${i}++) ${tested}`;
  }
}
