// Random statements. Each is `{ text, run(frame) }`, and running it gives how it left, if not at its end.

import { applying, cell, Expressions, INTEGER_OPERATORS, place, slot, variable } from "./expressions.mjs";
import {
  array,
  BOOL,
  byComponent,
  declarator,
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
} from "./types.mjs";

const isWritable = (each) => !each.isReadOnly;
const isInteger = (type) => isNumeric(type) && [INT, UINT].includes(scalarOf(type));

/** Folds every scalar of the value into the thread's hash, as the program's `note` does. */
export function note({ thread }, value) {
  for (const scalar of [value].flat(Infinity)) thread.hash = (Math.imul(thread.hash, 31) + scalar) >>> 0;
}

/** The statements that do so. */
export function noteText(type, text) {
  if (type.kind === "scalar") return `note(uint(int(${text})));`;
  return type.kind === "struct"
    ? `note(${text});`
    : times(type.count, (i) => noteText(type.part, `${text}[${i}]`)).join(" ");
}

export function runAll(statements, frame) {
  for (const each of statements) {
    const exit = each.run(frame);
    if (exit) return exit;
  }
}

export class Statements extends Expressions {
  structs = [];
  /** The element of the buffers, and the buffers in scope: places that hold all their elements. */
  element = undefined;
  buffers = [];
  /** Of the function being made. */
  result = undefined;
  isPure = false;
  isInLoop = false;
  count = 0;

  name(prefix) {
    return `${prefix}${this.count++}`;
  }

  numericType() {
    if (this.below(5) === 0) return matrix(2 + this.below(2), 2 + this.below(2));
    return vector(this.pick([INT, INT, UINT, UINT, FLOAT, FLOAT, BOOL]), this.pick([1, 1, 1, 2, 3, 4]));
  }

  valueType() {
    return (this.below(3) === 0 && this.pick(this.structs)) || this.numericType();
  }

  anyType() {
    return this.below(6) === 0 ? array(this.valueType(), 2 + this.below(2)) : this.valueType();
  }

  buffer() {
    return this.pick(this.buffers);
  }

  /** Brings a buffer into scope, with the one element of it that belongs to the thread. */
  addBuffer(text, find) {
    this.buffers.push({ text, root: "memory", find });
    this.scope.push(place(this.element, `${text}[id]`, "memory", (frame) => slot(find(frame).get(), frame.thread.id)));
  }

  scoped(make) {
    const outer = { scope: this.scope, buffers: this.buffers, isInLoop: this.isInLoop };
    [this.scope, this.buffers] = [[...this.scope], [...this.buffers]];
    const made = make();
    Object.assign(this, outer);
    return made;
  }

  block(depth, prepare = () => {}) {
    const statements = this.scoped(() => {
      prepare();
      return times(1 + this.below(3), () => this.statement(depth));
    });
    return {
      text: `{\n${statements.map(({ text }) => text).join("\n")}\n}`,
      run: (frame) => runAll(statements, frame),
    };
  }

  statement(depth) {
    this.size++;
    const makers = [this.declaration, this.declaration, this.assignment, this.assignment, this.update, this.swap];
    if (!this.isPure) makers.push(this.effect, this.effect, this.effect, this.effect, this.noting, this.holding);
    if (depth > 0) makers.push(this.branch, this.loop, this.selection);
    if (this.isInLoop || this.result) makers.push(this.exit);
    return this.oneOf(makers.map((make) => () => make.call(this, depth - 1)));
  }

  /** A value, or a list in braces. */
  initializer(type, depth) {
    if (isNumeric(type) || (type.kind === "struct" && this.below(2))) return this.value(type, depth);
    const parts = partsOf(type).map((part) => this.initializer(part, Math.min(depth, 1)));
    const narrow = (value, i) =>
      type.fields?.[i].bits ? wrapBits(type.fields[i].type, type.fields[i].bits, value) : value;
    return applying(type, `{ ${parts.map(({ text }) => text).join(", ")} }`, parts, (...values) => values.map(narrow));
  }

  declare(value) {
    const name = this.name("v");
    this.scope.push(variable(value.type, name));
    return {
      text: `${declarator(value.type, name)} = ${value.text};`,
      run: (frame) => void Object.assign(frame, { [name]: cell(value.run(frame)) }),
    };
  }

  declaration() {
    return this.declare(this.initializer(this.anyType(), 2));
  }

  assignment() {
    const type = this.valueType();
    const left =
      (this.below(3) === 0 && this.swizzle(type, 1, isWritable)) || this.place((each) => each === type, 2, isWritable);
    return left && this.assign(left, this.value(type, 3));
  }

  assign(left, right) {
    return { text: `${left.text} = ${right.text};`, run: (frame) => left.find(frame).set(right.run(frame)) };
  }

  update() {
    const left = this.place(isInteger, 1, isWritable);
    if (!left) return undefined;
    const [operator, [rule, guard = (text) => text]] = this.pick(Object.entries(INTEGER_OPERATORS));
    const isStep = (operator === "+" || operator === "-") && this.below(2);
    const right = isStep ? { run: () => 1 } : this.value(left.type, 2);
    const run = (frame) =>
      left
        .find(frame)
        .set(byComponent((a, b) => wrap(scalarOf(left.type), rule(a, b)), left.run(frame), right.run(frame)));
    return {
      text: isStep ? `${left.text}${operator}${operator};` : `${left.text} ${operator}= ${guard(right.text)};`,
      run,
    };
  }

  swap() {
    const type = this.valueType();
    const isFree = (each) => isWritable(each) && !each.isBitfield;
    const a = this.place((each) => each === type, 1, isFree);
    const b =
      a &&
      this.place(
        (each) => each === type,
        1,
        (each) => isFree(each) && each.root !== a.root,
      );
    const run = (frame) => {
      const [[one, first], [other, second]] = [a, b].map((each) => [each.find(frame), each.run(frame)]);
      one.set(second);
      other.set(first);
    };
    return b && { text: `exchange(${a.text}, ${b.text});`, run };
  }

  effect() {
    const call = this.call(undefined, 1);
    if (call?.type === INT && this.below(2)) {
      const guard = this.value(BOOL, 1);
      return this.declare({
        type: BOOL,
        text: `${guard.text} && ${call.text} > 0`,
        run: (frame) => Number(guard.run(frame) && call.run(frame) > 0),
      });
    }
    return call && (call.type ? this.declare(call) : { text: `${call.text};`, run: (frame) => void call.run(frame) });
  }

  noting() {
    // A struct has its `note` only once it is complete.
    const value = this.place(
      () => true,
      0,
      ({ text }) => text !== "this",
    );
    return value && this.noteOf(value);
  }

  noteOf(value) {
    return { text: noteText(value.type, value.text), run: (frame) => note(frame, value.run(frame)) };
  }

  /** Puts buffers in a local, a struct or an array. */
  holding() {
    const held = [this.buffer(), this.buffer()];
    if (!held[0]) return undefined;
    const [name, type] = [this.name("h"), `RWStructuredBuffer<${this.element.name} >`];
    const [a, b] = held.map(({ text }) => text);
    const [text, ...paths] = this.pick([
      [`${type} ${name} = ${a};`, name],
      [`${type} ${name} = same(${a});`, name],
      [`${type} ${name}[2] = { ${a}, ${b} };`, `${name}[0]`, `${name}[1]`],
      [`Holder ${name}; ${name}.first = ${a}; ${name}.keep(${b});`, `${name}.first`, `${name}.second`],
      [`Holder ${name} = { ${a}, 1, ${b} };`, `${name}.first`, `${name}.kept()`],
    ]);
    for (const [i, path] of paths.entries()) this.addBuffer(path, held[i].find);
    return { text, run: () => undefined };
  }

  branch(depth) {
    const [condition, a, b] = [this.value(BOOL, 2), this.block(depth), this.below(2) ? this.block(depth) : undefined];
    return {
      text: `if (${condition.text}) ${a.text}${b ? ` else ${b.text}` : ""}`,
      run: (frame) => (condition.run(frame) ? a : b)?.run(frame),
    };
  }

  loop(depth) {
    const [name, count] = [this.name("i"), this.value(UINT, 1)];
    const body = this.block(depth, () => {
      this.scope.push(variable(UINT, name, { isReadOnly: true }));
      this.isInLoop = true;
    });
    const run = (frame) => {
      for (let i = count.run(frame) % 4; i > 0; i--) {
        frame[name] = cell(i);
        const exit = body.run(frame);
        if (exit === "break") break;
        if (exit && exit !== "continue") return exit;
      }
    };
    return { text: `for (uint ${name} = ${count.text} % 4u; ${name} > 0u; ${name}--) ${body.text}`, run };
  }

  selection(depth) {
    const selector = this.value(UINT, 1);
    const [a, b, c] = times(3, () => this.block(depth));
    const text = `switch (${selector.text} & 3u) {\ncase 0: ${a.text}\ncase 2: ${b.text} break;\ndefault: ${c.text}\n}`;
    const run = (frame) => {
      const exit = runAll([[a, b], [c], [b], [c]][selector.run(frame) & 3], frame);
      return exit === "break" ? undefined : exit;
    };
    return { text, run };
  }

  exit() {
    const condition = this.value(BOOL, 1);
    const word = this.isInLoop ? this.pick(["break", "continue"]) : undefined;
    const leave = word ? { text: `${word};`, run: () => word } : this.returning();
    return {
      text: `if (${condition.text}) ${leave.text}`,
      run: (frame) => (condition.run(frame) ? leave.run(frame) : undefined),
    };
  }

  returning() {
    const value = this.value(this.result, 2);
    return { text: `return ${value.text};`, run: (frame) => ({ value: value.run(frame) }) };
  }
}
