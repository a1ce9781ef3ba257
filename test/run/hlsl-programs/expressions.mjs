// Random expressions without effects. Each is `{ type, text, run(frame) }`, so it is its own interpreter.
//
// A place has `root` and `find(frame)` too, which gives `{ get(), set(value) }`. A frame has a place for each name.

import {
  BOOL,
  byComponent,
  copy,
  derivesFrom,
  FLOAT,
  INT,
  isNumeric,
  matrix,
  partsOf,
  scalarOf,
  times,
  UINT,
  vector,
  wrap,
  wrapBits,
  zero,
} from "./types.mjs";

const FLOAT_LIMIT = 99;

export function cell(value) {
  return slot([value], 0);
}

export function slot(parts, i, narrow = copy) {
  return {
    get: () => parts[i],
    set: (value) => {
      parts[i] = narrow(value);
    },
  };
}

export function place(type, text, root, find, traits = {}) {
  return { type, text, root, find, run: (frame) => copy(find(frame).get()), ...traits };
}

export function variable(type, name, traits) {
  return place(type, name, name, (frame) => frame[name], traits);
}

export function fieldOf(whole, i, text = `${whole.text}.${whole.type.fields[i].name}`) {
  const { type, bits } = whole.type.fields[i];
  const narrow = bits ? (value) => wrapBits(type, bits, value) : copy;
  const find = (frame) => slot(whole.find(frame).get(), i, narrow);
  return place(type, text, whole.root, find, { isReadOnly: whole.isReadOnly, isBitfield: bits !== undefined });
}

export function applying(type, text, args, rule) {
  return { type, text, run: (frame) => rule(...args.map((each) => each.run(frame))) };
}

/** By operator: the rule, and what keeps its right operand in range. */
export const INTEGER_OPERATORS = {
  "+": [(a, b) => a + b],
  "-": [(a, b) => a - b],
  "*": [Math.imul],
  "&": [(a, b) => a & b],
  "|": [(a, b) => a | b],
  "^": [(a, b) => a ^ b],
  "<<": [(a, b) => a << b],
  ">>": [(a, b) => (a < 0 ? a >> b : a >>> b)],
  "/": [(a, b) => Math.trunc(a / ((b & 7) + 1)), (text) => `((${text} & 7) + 1)`],
  "%": [(a, b) => a % ((b & 7) + 1), (text) => `((${text} & 7) + 1)`],
};

const COMPARISONS = { "<": (a, b) => a < b, ">=": (a, b) => a >= b, "==": (a, b) => a === b, "!=": (a, b) => a !== b };

const dot = (a, b) => a.reduce((sum, each, i) => sum + each * b[i], 0);
const transposed = (rows) => rows[0].map((_, c) => rows.map((row) => row[c]));

export class Expressions {
  /** The places that are in scope. */
  scope = [];
  /** Those that may be called from here. Each is `{ name, parameters, result, isPure, size, call(self, args, frame) }`. */
  functions = [];
  /** About how many statements the function being made has, with its calls inlined. */
  size = 0;

  constructor(seed) {
    this.state = seed;
  }

  below(count) {
    this.state = (this.state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.state ^ (this.state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) % count;
  }

  pick(items) {
    return items.length === 0 ? undefined : items[this.below(items.length)];
  }

  shuffled(items) {
    const rest = [...items];
    return times(rest.length, () => rest.splice(this.below(rest.length), 1)[0]);
  }

  /** What the first of the makers gives that gives anything, in a random order. */
  oneOf(makers) {
    for (const make of this.shuffled(makers)) {
      const made = make();
      if (made) return made;
    }
  }

  /** A place whose type fits, and that `accepts` takes. */
  place(fits, depth, accepts = () => true) {
    const holds = (type) => fits(type) || (type.kind !== "scalar" && partsOf(type).some(holds));
    let whole = this.pick(this.scope.filter((each) => holds(each.type) && accepts(each)));
    while (
      whole &&
      !(fits(whole.type) && (whole.type.kind === "scalar" || this.below(2) || !partsOf(whole.type).some(holds)))
    ) {
      whole = this.partOf(whole, holds, depth);
    }
    return whole && accepts(whole) ? whole : undefined;
  }

  partOf(whole, holds, depth) {
    const { type, text, root, isReadOnly } = whole;
    if (type.kind === "struct")
      return fieldOf(whole, this.pick([...type.fields.keys()].filter((i) => holds(type.fields[i].type))));
    const fixed = this.below(type.count);
    const index = depth > 0 && this.below(2) ? this.value(UINT, depth - 1) : undefined;
    const step = index
      ? `[${index.text} % ${type.count}u]`
      : type.kind === "vector"
        ? `.${"xyzw"[fixed]}`
        : `[${fixed}]`;
    const find = (frame) => slot(whole.find(frame).get(), index ? index.run(frame) % type.count : fixed);
    return place(type.part, text + step, root, find, { isReadOnly });
  }

  /** Some components of a vector or a matrix, each once. */
  swizzle(type, depth, accepts) {
    const isSource = (each) =>
      each.kind === "matrix"
        ? scalarOf(type) === FLOAT
        : each.kind === "vector" && each.part === scalarOf(type) && each.count >= (type.count ?? 1);
    const whole = type.kind === "vector" || type === FLOAT ? this.place(isSource, depth, accepts) : undefined;
    if (!whole) return undefined;
    const { kind, count, part } = whole.type;
    const all =
      kind === "vector" ? times(count, (i) => [i]) : times(count, (r) => times(part.count, (c) => [r, c])).flat();
    const chosen = this.shuffled(all).slice(0, type.count ?? 1);
    const letters = chosen.map(([r, c]) => (c === undefined ? "xyzw"[r] : `_m${r}${c}`)).join("");
    const find = (frame) => {
      const parts = whole.find(frame).get();
      const slots = chosen.map(([r, c]) => (c === undefined ? slot(parts, r) : slot(parts[r], c)));
      const set = (value) => {
        for (const [i, each] of slots.entries()) each.set(value[i]);
      };
      return type.kind === "scalar" ? slots[0] : { get: () => slots.map((each) => each.get()), set, isScattered: true };
    };
    return place(type, `${whole.text}.${letters}`, whole.root, find);
  }

  value(type, depth) {
    const stored = () => this.place((each) => each === type, depth);
    if (depth <= 0) return (this.below(5) > 0 && stored()) || this.constant(type);
    const makers = [
      stored,
      stored,
      () => this.call(type, depth - 1),
      () => this.call(type, depth - 1),
      () => this.choice(type, depth - 1),
    ];
    if (type.kind === "struct") makers.push(() => this.slice(type, depth));
    if (isNumeric(type)) makers.push(() => this.swizzle(type, depth - 1), ...this.computations(type, depth - 1));
    return this.oneOf(makers);
  }

  constant(type) {
    if (type.kind === "struct") return { type, text: `((${type.name})0)`, run: () => zero(type) };
    if (type.kind !== "scalar") return this.construct(type, 0);
    const number = type === BOOL ? this.below(2) : this.below(10) - (type === UINT ? 0 : 3);
    const text = { int: `int(${number})`, uint: `${number}u`, float: `(${number}.0f)`, bool: `${number === 1}` }[
      type.name
    ];
    return { type, text, run: () => number };
  }

  construct(type, depth) {
    const parts = partsOf(type).map((part) => this.value(part, depth));
    return applying(type, `${type.name}(${parts.map(({ text }) => text).join(", ")})`, parts, (...values) => values);
  }

  /** The base's part of a derived struct. */
  slice(type, depth) {
    const whole = this.place((each) => each !== type && derivesFrom(each, type), depth);
    return (
      whole && applying(type, `((${type.name})${whole.text})`, [whole], (value) => value.slice(0, type.fields.length))
    );
  }

  choice(type, depth) {
    const args = [BOOL, type, type].map((each) => this.value(each, depth));
    const [condition, a, b] = args.map(({ text }) => text);
    const template = `pick${this.below(2) ? `<${type.name} >` : ""}(${condition}, ${a}, ${b})`;
    return applying(
      type,
      isNumeric(type) && this.below(2) ? `(${condition} ? ${a} : ${b})` : template,
      args,
      (c, x, y) => (c ? x : y),
    );
  }

  computations(type, depth) {
    const scalar = scalarOf(type);
    const like = (part) => (type.kind === "scalar" ? part : vector(part, type.count));
    const operation =
      (types, spell, rule, isWhole = false) =>
      () => {
        const args = types.map((each) => this.value(each, depth));
        const apply = (...values) =>
          byComponent((each) => wrap(scalar, each), isWhole ? rule(...values) : byComponent(rule, ...values));
        return applying(type, spell(...args.map(({ text }) => text)), args, apply);
      };
    const bounded = (types, spell, rule, isWhole) => () => {
      const inner = operation(types, spell, rule, isWhole)();
      const clamp = (value) => byComponent((x) => Math.min(Math.max(x, -FLOAT_LIMIT), FLOAT_LIMIT), value);
      return applying(type, `clamp(${inner.text}, -${FLOAT_LIMIT}.0f, ${FLOAT_LIMIT}.0f)`, [inner], clamp);
    };
    const other = this.below(3) ? type : scalar;
    const count = 2 + this.below(2);
    const makers =
      type.kind === "scalar"
        ? []
        : [
            () => this.construct(type, depth),
            operation(
              [scalar],
              (a) => `((${type.name})${a})`,
              (a) => byComponent(() => a, zero(type)),
              true,
            ),
          ];
    if (scalar !== BOOL)
      makers.push(
        operation([type, type], (a, b) => `min(${a}, ${b})`, Math.min),
        operation([type, type], (a, b) => `max(${a}, ${b})`, Math.max),
      );
    if (scalar === FLOAT) {
      makers.push(
        bounded(
          [type, other],
          (a, b) => `${a} - ${b}`,
          (a, b) => a - b,
        ),
        bounded(
          [other, type],
          (a, b) => `${a} * ${b}`,
          (a, b) => a * b,
        ),
      );
    }
    if (type.kind === "matrix") {
      const [rows, columns] = [type.count, type.part.count];
      const product = (a, b) => a.map((row) => transposed(b).map((column) => dot(row, column)));
      return [
        ...makers,
        operation([matrix(columns, rows)], (a) => `transpose(${a})`, transposed, true),
        bounded([matrix(rows, count), matrix(count, columns)], (a, b) => `mul(${a}, ${b})`, product, true),
      ];
    }
    if (scalar === BOOL) {
      const [operator, rule] = this.pick(Object.entries(COMPARISONS));
      const compared = like(this.pick([INT, UINT, FLOAT]));
      const comparison = operation([compared, compared], (a, b) => `(${a} ${operator} ${b})`, rule);
      makers.push(
        comparison,
        comparison,
        operation(
          [type],
          (a) => `(!${a})`,
          (a) => !a,
        ),
      );
      if (type.kind === "vector")
        return [
          ...makers,
          operation(
            [type, type],
            (a, b) => `and(${a}, ${b})`,
            (a, b) => a & b,
          ),
        ];
      return [
        ...makers,
        operation(
          [BOOL, BOOL],
          (a, b) => `(${a} || ${b})`,
          (a, b) => a | b,
        ),
        operation(
          [vector(BOOL, count)],
          (a) => `any(${a})`,
          (a) => a.some(Boolean),
          true,
        ),
      ];
    }
    makers.push(
      operation(
        [like(BOOL), type, type],
        (c, a, b) => `select(${c}, ${a}, ${b})`,
        (c, a, b) => (c ? a : b),
      ),
    );
    if (scalar === FLOAT) {
      makers.push(
        operation(
          [like(INT)],
          (a) => `${type.name}(${a} & 31)`,
          (a) => a & 31,
        ),
      );
      const factor = vector(FLOAT, count);
      if (type === FLOAT) return [...makers, bounded([factor, factor], (a, b) => `dot(${a}, ${b})`, dot, true)];
      return [
        ...makers,
        bounded(
          [matrix(type.count, count), factor],
          (m, v) => `mul(${m}, ${v})`,
          (m, v) => m.map((row) => dot(row, v)),
          true,
        ),
        bounded(
          [factor, matrix(count, type.count)],
          (v, m) => `mul(${v}, ${m})`,
          (v, m) => transposed(m).map((column) => dot(column, v)),
          true,
        ),
      ];
    }
    const arithmetic = () => {
      const [operator, [rule, guard = (text) => text]] = this.pick(Object.entries(INTEGER_OPERATORS));
      return operation([type, other], (a, b) => `(${a} ${operator} ${guard(b)})`, rule)();
    };
    const source = like(this.pick(scalar === INT ? [UINT, FLOAT, BOOL] : [INT, BOOL]));
    const factor = this.below(5);
    const scaled = operation(
      [type],
      (a) => `scaled<${factor}>(${a})`,
      (a) => Math.imul(a, factor) + 1,
    );
    return [
      ...makers,
      arithmetic,
      arithmetic,
      arithmetic,
      scaled,
      operation(
        [source],
        (a) => `${type.name}(${a})`,
        (a) => a,
      ),
    ];
  }

  /** A call of a function or a method. Without a `type` it is one that may have effects. */
  call(type, depth) {
    const fits = (each) => (type ? each.isPure && each.result === type : !each.isPure) && this.size + each.size < 60;
    const callee = this.pick(this.functions.filter(fits));
    if (!callee) return undefined;
    // No two arguments that can be written are parts of one variable, so it does not matter whether they are copied.
    const roots = new Set();
    const claim = (found) => {
      if (found) roots.add(found.root);
      return found;
    };
    const isFree = (each) => !each.isReadOnly && !each.isBitfield && !roots.has(each.root);
    const isObject = (each) => derivesFrom(each, callee.owner) && this.methodOf(each, callee.name) === callee;
    const self = callee.owner && claim(this.place(isObject, depth, (each) => callee.isPure || isFree(each)));
    const args = callee.parameters.map(({ type: own, passing }) => {
      if (passing === "buffer") return roots.has("memory") ? undefined : claim(this.buffer());
      if (passing === "in")
        return own.kind === "array" ? this.place((each) => each === own, depth) : this.value(own, depth);
      return claim(
        (this.below(4) === 0 && this.swizzle(own, depth, isFree)) || this.place((each) => each === own, depth, isFree),
      );
    });
    if ((callee.owner && !self) || args.includes(undefined)) return undefined;
    this.size += callee.size;
    const object = self && (self.text !== "this" || this.below(2)) ? `${self.text}.` : "";
    const run = (frame) => {
      const given = args.map((each, i) =>
        callee.parameters[i].passing === "in" ? cell(each.run(frame)) : each.find(frame),
      );
      // What is written to a part of a swizzle must find its way back.
      const passed = given.map((each) => (each.isScattered ? cell(each.get()) : each));
      const result = callee.call(self?.find(frame), passed, frame);
      for (const [i, each] of given.entries()) if (each.isScattered) each.set(passed[i].get());
      return result;
    };
    return { type: callee.result, text: `${object}${callee.name}(${args.map(({ text }) => text).join(", ")})`, run };
  }

  /** A struct's own method hides its base's. */
  methodOf(type, name) {
    return type.methods.find((each) => each.name === name) ?? (type.base && this.methodOf(type.base, name));
  }
}
