// Makes a random HLSL compute shader from a seed, and works out what it must give without any compiler.
//
// It has structs with methods, bases and bitfields, templates, `inout`, matrices, `groupshared` memory, several threads,
// and buffers that are held in locals, members and arrays. Every program is well defined: floats hold small whole
// numbers, a call with effects stands alone, and a thread sees another's memory only between barriers.

import { cell, fieldOf, place, slot, variable } from "./expressions.mjs";
import { note, noteText, runAll, Statements } from "./statements.mjs";
import { array, declarator, INT, struct, times, UINT, zero } from "./types.mjs";

const THREADS = 4;
const PHASES = 2;
const INPUTS = 8;

/** `buffers` are bindings 0 and up, as they start. One group must leave `expected` in the first. */
export function generate(seed) {
  return new Program(seed).finish();
}

const TEMPLATES = `template <typename T> T pick(bool c, T a, T b) { if (c) return a; return b; }
template <typename T> void exchange(inout T a, inout T b) { T kept = a; a = b; b = kept; }
template <int K, typename T> T scaled(T x) { return x * (T)K + (T)1; }
template <typename T, uint N> struct Ring {
  T items[N];
  T at(uint i) { return items[i % N]; }
  void put(uint i, T item) { items[i % N] = item; }
};
struct Tally {
  uint total;
  uint own[${THREADS}];
  void add(uint amount) { InterlockedAdd(total, amount); own[id] += amount; }
};`;

class Program extends Statements {
  declarations = [];

  ring() {
    const [item, count] = [(this.below(2) && this.pick(this.smallStructs())) || this.numericType(), 2];
    const name = `Ring<${item.name}, ${count}u>`;
    const known = this.structs.find((each) => each.name === name);
    if (known) return known;
    const type = struct(name, undefined, [{ name: "items", type: array(item, count) }]);
    const [index, value] = [UINT, item].map((each) => ({ type: each, passing: "in" }));
    const itemAt = (self, i) => slot(self.get()[0], i.get() % count);
    const common = { owner: type, size: 1 };
    type.methods.push(
      {
        ...common,
        name: "at",
        parameters: [index],
        result: item,
        isPure: true,
        call: (self, [i]) => structuredClone(itemAt(self, i).get()),
      },
      {
        ...common,
        name: "put",
        parameters: [index, value],
        call: (self, [i, given]) => itemAt(self, i).set(given.get()),
      },
    );
    this.functions.push(...type.methods);
    return this.addStruct(type);
  }

  struct() {
    const base = this.below(2) ? this.pick(this.smallStructs()) : undefined;
    const own = times(1 + this.below(3), () => {
      const name = this.name("f");
      if (this.below(5) === 0) return { name, type: this.pick([INT, UINT]), bits: 3 + this.below(14) };
      const type =
        this.below(4) === 0 && this.smallStructs().length > 0 ? this.pick(this.smallStructs()) : this.numericType();
      const prefix = type.kind === "matrix" ? this.pick(["", "row_major ", "column_major "]) : "";
      return { name, type: this.below(5) === 0 ? array(type, 2) : type, prefix };
    });
    const type = struct(this.name("S"), base, own);
    const methods = times(1 + this.below(2), (i) => this.function(type, this.below(3) ? this.name("m") : `common${i}`));
    const fields = own.map(
      ({ name, type: each, bits, prefix = "" }) => `${prefix}${declarator(each, name)}${bits ? ` : ${bits}` : ""};`,
    );
    this.declarations.push(
      `struct ${type.name}${base ? ` : ${base.name}` : ""} {\n${[...fields, ...methods].join("\n")}\n};`,
    );
    return this.addStruct(type);
  }

  smallStructs() {
    return this.structs.filter((each) => [zero(each)].flat(Infinity).length <= 8);
  }

  addStruct(type) {
    const notes = type.fields.map((field) => noteText(field.type, `value.${field.name}`));
    this.declarations.push(`void note(${type.name} value) { ${notes.join(" ")} }`);
    this.structs.push(type);
    return type;
  }

  /** Gives its text. A method has an `owner`. */
  function(owner, name) {
    const isPure = this.below(5) < 2;
    const result = isPure || this.below(2) ? this.pick([INT, this.valueType(), this.valueType()]) : undefined;
    const passings = isPure ? ["in"] : ["in", "inout", "inout", "out", ...(this.element ? ["buffer"] : [])];
    const parameters = times(this.below(3), () => ({
      name: this.name("p"),
      type: this.valueType(),
      passing: this.pick(passings),
    }));
    const outer = this.functions;
    // Within a struct, the name of a method that is yet to come would hide its base's.
    this.functions = outer.filter((each) => !owner || !each.name.startsWith("common"));
    Object.assign(this, { isPure, result, size: 0 });
    const body = this.scoped(() => this.body(owner, parameters));
    const call = (self, args, { thread }) => {
      const frame = { thread, this: self, ...Object.fromEntries(args.map((each, i) => [parameters[i].name, each])) };
      return runAll(body, frame)?.value;
    };
    const made = { name, owner, parameters, result, isPure, size: this.size, call };
    owner?.methods.push(made);
    this.functions = [...outer, made];
    const spell = ({ name: own, type, passing }) =>
      passing === "buffer" ? `RWStructuredBuffer<${this.element.name} > ${own}` : `${passing} ${type.name} ${own}`;
    return `${result?.name ?? "void"} ${name}(${parameters.map(spell).join(", ")}) {\n${body.map(({ text }) => text).join("\n")}\n}`;
  }

  body(owner, parameters) {
    if (owner) {
      const self = variable(owner, "this", { isReadOnly: this.isPure });
      this.scope.push(self, ...owner.fields.map((field, i) => fieldOf(self, i, field.name)));
    }
    const statements = [];
    for (const { name, type, passing } of parameters) {
      if (passing === "out") statements.push(this.assign(variable(type, name), this.value(type, 1)));
      if (passing === "buffer") this.addBuffer(name, (frame) => frame[name]);
      else this.scope.push(variable(type, name));
    }
    statements.push(...times(1 + this.below(3), () => this.statement(1)));
    return this.result ? [...statements, this.returning()] : statements;
  }

  /** What a thread does between two barriers: its own work, and then a look at what the others have done. */
  phase(number, shared, memory) {
    this.size = 0;
    const work = times(4 + this.below(3), () => this.statement(2));
    const [amount, where] = [this.value(UINT, 1), this.pick(["tallies[0]", "sharedTally"])];
    const add = (frame) => {
      const [tally, given] = [memory[where], amount.run(frame)];
      tally[0] = (tally[0] + given) >>> 0;
      tally[1][frame.thread.id] = (tally[1][frame.thread.id] + given) >>> 0;
    };
    work.push({ text: `${where}.add(${amount.text});`, run: add });

    const step = 1 + this.below(THREADS - 1);
    const theirs = (type, name) =>
      place(type, `${name}[(id + ${step}u) % ${THREADS}u]`, name, ({ thread }) =>
        slot(memory[name], (thread.id + step) % THREADS),
      );
    const seen = [theirs(shared, "board"), theirs(this.element, "one"), theirs(this.element, "other")];
    const last = number === PHASES - 1 ? this.scope.filter(({ root }) => /^v\d/.test(root)) : [];
    const look = [
      ...[...seen, ...last].map((each) => this.noteOf(each)),
      {
        text: `note(${where}.total); ${times(THREADS, (i) => `note(${where}.own[${i}]);`).join(" ")}`,
        run: (frame) => note(frame, memory[where]),
      },
      {
        text: `results[id * ${PHASES}u + ${number}u] = hash;`,
        run: ({ thread }) =>
          void memory.results.fill(thread.hash, thread.id * PHASES + number, thread.id * PHASES + number + 1),
      },
    ];
    return [work, look];
  }

  finish() {
    const input = Uint32Array.from(times(INPUTS, (i) => (i % 2 ? this.below(2 ** 32) : this.below(20))));
    const isReadOnly = true;
    this.scope.push(
      place(UINT, "id", "id", ({ thread }) => cell(thread.id), { isReadOnly }),
      ...times(3, (i) =>
        place(UINT, `input[id + ${2 * i}u]`, "input", ({ thread }) => cell(input[thread.id + 2 * i]), { isReadOnly }),
      ),
    );
    for (let i = 2 + this.below(2); i > 0; i--) this.below(4) === 0 ? this.ring() : this.struct();
    this.element = this.pick(this.structs);
    const buffer = `RWStructuredBuffer<${this.element.name} >`;
    this.declarations.push(
      `${buffer} same(${buffer} given) { return given; }`,
      `struct Holder { ${buffer} first; int spare; ${buffer} second; void keep(${buffer} given) { second = given; } ${buffer} kept() { return second; } };`,
    );
    for (let i = 2 + this.below(3); i > 0; i--) this.declarations.push(this.function(undefined, this.name("g")));

    const shared = this.pick(this.structs);
    const tally = () => [0, times(THREADS, () => 0)];
    const [board, one, other] = [shared, this.element, this.element].map((type) => times(THREADS, () => zero(type)));
    const memory = {
      board,
      one,
      other,
      "tallies[0]": tally(),
      sharedTally: tally(),
      results: new Uint32Array(THREADS * PHASES),
    };
    Object.assign(this, { isPure: false, result: undefined });
    for (const name of ["one", "other"]) this.addBuffer(name, () => cell(memory[name]));
    this.scope.push(place(shared, "board[id]", "board", ({ thread }) => slot(board, thread.id)));
    const locals = this.structs.map((type) => this.declare(this.initializer(type, 1)));
    const steps = [locals, ...times(PHASES, (i) => this.phase(i, shared, memory)).flat()];

    const frames = times(THREADS, (id) => ({ thread: { id, hash: 0 } }));
    for (const step of steps) for (const frame of frames) runAll(step, frame);

    const source = `static uint id;
static uint hash;
[[vk::binding(0)]] RWStructuredBuffer<uint> results;
[[vk::binding(1)]] StructuredBuffer<uint> input;
void note(uint value) { hash = hash * 31u + value; }
${TEMPLATES}
${this.declarations.join("\n")}
[[vk::binding(2)]] ${buffer} one;
[[vk::binding(3)]] ${buffer} other;
[[vk::binding(4)]] RWStructuredBuffer<Tally> tallies;
groupshared ${shared.name} board[${THREADS}];
groupshared Tally sharedTally;
[numthreads(${THREADS}, 1, 1)] void main(uint thread : SV_GroupIndex) {
id = thread;
board[id] = (${shared.name})0;
sharedTally.own[id] = 0u;
if (id == 0u) sharedTally.total = 0u;
${steps.map((step) => step.map(({ text }) => text).join("\n")).join("\nAllMemoryBarrierWithGroupSync();\n")}
}
`;
    const buffers = [new Uint32Array(THREADS * PHASES), input, ...times(3, () => new Uint32Array(8192))];
    return { source, buffers, expected: [...memory.results] };
  }
}
