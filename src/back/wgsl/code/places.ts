// Pointers as WGSL's references, and reading and writing through them.

import { nameOf } from "../../../middle/ir/annotations.ts";
import type { Instruction, Type } from "../../../middle/ir/module.ts";
import { integerOf, isAccessChain, partCount, partType, pointeeOf, storageOf } from "../../../middle/ir/types.ts";
import { Op, StorageClass } from "../../../spirv/generated/enums.ts";
import { lengthOf, memberNames, typeName } from "../declare/types.ts";
import { declareGlobal, isStorageBuffer } from "../declare/variables.ts";
import { lacking } from "../lacking.ts";
import { originOf } from "../prepare/survey.ts";
import { atom, type Code, call, Rank, range, tight } from "../syntax.ts";
import type { Writer } from "../writer.ts";
import { atRunTime, bind, hoist, nameFor, repeatable, settle, use } from "./values.ts";

/** A constant, or the text of an expression. */
export type Index = number | string;

export interface Place {
  readonly text: string;
  /** Of the value that it holds. */
  readonly type: Type;
  /** Present where the value's type is not the memory's, so that it must be taken part by part. */
  readonly part: ((index: Index) => Place) | undefined;
  /** A shorter way to read all the parts. */
  readonly whole: string | undefined;
  readonly isAtomic: boolean;
  /** Its parts can only be chosen by constants. */
  readonly isScattered: boolean;
}

/** The regions of memory are bits, so that one test tells whether a write can change a value. */
export enum Region {
  /** Buffers, images and workgroup memory. */
  Shared = 1,
  Globals = 0x7ff,
  Parameters = 0x800,
  /** The other fragments of the quad, which a derivative reads and nothing writes. */
  Neighbours = 1 << 30,
}

/** Arrays that are longer than this are copied by a loop. */
const MAX_SPELLED_OUT = 4;

export function place(text: string, type: Type, part?: Place["part"]): Place {
  return { text, type, part, whole: undefined, isAtomic: false, isScattered: false };
}

export function partOf({ text, type, part }: Place, index: Index): Place {
  if (part !== undefined) return part(index);
  const isFixed = typeof index === "number";
  const member =
    type.op === Op.TypeStruct
      ? memberNames(type)[index as number]
      : type.op === Op.TypeVector && isFixed
        ? "xyzw"[index]
        : undefined;
  const base = text[0] === "*" ? `(${text})` : text;
  return place(member === undefined ? `${base}[${index}]` : `${base}.${member}`, partType(type, isFixed ? index : 0));
}

/** 0 for what cannot change. Variables share bits, which at worst costs a `let`. */
export function regionOf(w: Writer, pointer: Instruction): number {
  const root = originOf(pointer);
  const storage = storageOf(root.type);
  if (root.op !== Op.Variable && !w.survey.byValue.has(root)) return Region.Parameters;
  if (storage === StorageClass.Workgroup || isStorageBuffer(root)) return Region.Shared;
  if (w.survey.writes[root.id] === 0) return 0;
  return storage === StorageClass.Function ? 0x1000 << (root.id % 18) : 2 << (root.id % 10);
}

/** WGSL refuses a constant index that is out of bounds, where SPIR-V only minds if the code runs. */
export function indexOf(w: Writer, index: Instruction, type: Type): Index {
  const fixed = integerOf(index);
  if (fixed !== undefined && fixed >= 0 && fixed < (partCount(type) || (type.op === Op.TypeRuntimeArray ? 2 ** 31 : 1)))
    return fixed;
  const value = use(w, index);
  return (value.isConstant ? atRunTime(w, value) : value).text;
}

export function placeOf(w: Writer, pointer: Instruction): Place {
  const known = w.places[pointer.id];
  if (known !== undefined) return known;
  const { op, args } = pointer;
  if (op === Op.CopyObject) return placeOf(w, args[0]);
  if (op === Op.Variable) {
    const declared =
      storageOf(pointer.type) === StorageClass.Function ? declareLocal(w, pointer) : declareGlobal(w, pointer);
    w.places[pointer.id] = declared;
    return declared;
  }
  if (!isAccessChain(pointer))
    return op === Op.ImageTexelPointer
      ? lacking(w, op)
      : w.refuse("WGSL has no pointers into buffers, and cannot choose a pointer as the shader runs");
  let at = placeOf(w, args[0]);
  for (let i = 1; i < args.length; i++) {
    const index = indexOf(w, args[i], at.type);
    if (typeof index === "number" || at.part === undefined) at = partOf(at, index);
    else if (!at.isScattered) at = partOf(at, repeatable(w, atom(index)).text);
    else if (w.current.op === Op.Load) at = partOf(place(read(w, at).text, at.type), index);
    else w.refuse("WGSL cannot write to a varying component of a vector that is off its alignment");
  }
  return at;
}

/** In a loop it may keep its value from one trip to the next, and so must be declared outside. */
function declareLocal(w: Writer, variable: Instruction): Place {
  const { block, scopeEnd, hoisted } = w.f;
  const type = pointeeOf(variable.type);
  const [initial] = variable.args;
  if (initial !== undefined) {
    const { text } = use(w, initial);
    const name = nameFor(w, variable);
    hoisted.push(`var ${name} = ${text};`);
    return place(name, type);
  }
  const isInLoop = block.loop !== undefined || block.continuing !== undefined;
  if (isInLoop || w.chosen.size > 0 || w.survey.lastUse[variable.id] >= scopeEnd)
    return place(hoist(w, variable, type), type);
  const name = nameFor(w, variable);
  w.add(`var ${name}: ${typeName(w, type)};`);
  return place(name, type);
}

export function load(w: Writer, pointer: Instruction): Code {
  const code = read(w, placeOf(w, pointer));
  w.reads |= regionOf(w, pointer);
  w.isConstant = false;
  return code;
}

export function read(w: Writer, at: Place): Code {
  const { text, type } = at;
  if (at.isAtomic) return atom(`atomicLoad(&${text})`);
  if (at.part === undefined || at.whole !== undefined)
    return atom(at.whole ?? text, text[0] === "*" ? Rank.Unary : Rank.Primary);
  const name = typeName(w, type);
  if (type.op !== Op.TypeArray || partCount(type) <= MAX_SPELLED_OUT) {
    return call(
      name,
      range(partCount(type)).map((i) => read(w, partOf(at, i))),
    );
  }
  const copy = w.f.names.temporary();
  w.add(`var ${copy}: ${name};`);
  forEachPart(w, type, (i) => w.add(`${copy}[${i}] = ${read(w, partOf(at, i)).text};`));
  return atom(copy);
}

function forEachPart(w: Writer, type: Type, write: (index: Index) => void): void {
  if (type.op !== Op.TypeArray || lengthOf(w, type) <= MAX_SPELLED_OUT) {
    for (const i of range(partCount(type))) write(i);
    return;
  }
  const i = w.f.names.claim("i");
  w.add({ head: `for (var ${i} = 0; ${i} < ${partCount(type)}; ${i}++)`, body: w.nested(() => write(i)) });
}

export function store(w: Writer, pointer: Instruction, value: Code): void {
  const { f, survey } = w;
  const isFirst = pointer.op === Op.Variable && w.places[pointer.id] === undefined && pointer.args.length === 0;
  if (isFirst && storageOf(pointer.type) === StorageClass.Function && survey.lastUse[pointer.id] < f.scopeEnd) {
    const name = nameFor(w, pointer);
    const statement = `${survey.writes[pointer.id] > 1 ? "var" : "let"} ${name} = ${value.text};`;
    w.places[pointer.id] = place(name, pointeeOf(pointer.type));
    f.declared = [pointer, statement];
    w.add(statement);
    return;
  }
  const at = placeOf(w, pointer);
  settle(w, regionOf(w, pointer));
  write(w, at, at.part === undefined ? value : bind(w, value));
}

/** Indexes a table of constants itself, where GLSL's compilers index a copy. Says whether this store made that copy. */
export function aliasesTable(w: Writer, { args: [pointer, value] }: Instruction): boolean {
  if (value.op !== Op.ConstantComposite || value.type.op !== Op.TypeArray || w.places[pointer.id] !== undefined)
    return false;
  if (
    w.survey.writes[pointer.id] !== 1 ||
    nameOf(pointer) !== "indexable" ||
    storageOf(pointer.type) !== StorageClass.Function
  )
    return false;
  w.places[pointer.id] = place(use(w, value).text, value.type);
  return true;
}

function write(w: Writer, at: Place, value: Code): void {
  const { text, type } = at;
  const { left, operator, right, rank } = value;
  if (at.isAtomic) w.add(`atomicStore(&${text}, ${value.text});`);
  else if (at.part !== undefined) {
    forEachPart(w, type, (i) => write(w, partOf(at, i), atom(partOf(place(tight(value), type), i).text)));
  } else if (type.op === Op.TypeInt && left === text && /^[-+]1u?$/.test(operator + right)) {
    w.add(`${text}${operator}${operator};`);
  } else if (left === text && rank !== Rank.Logical && rank !== Rank.Relation) {
    w.add(`${text} ${operator}= ${right};`);
  } else w.add(`${text} = ${value.text};`);
}
