// Pointers as the expressions that name their memory, and reading and writing through them.

import { nameOf } from "../../middle/ir/annotations.ts";
import type { Instruction, Type } from "../../middle/ir/module.ts";
import {
  bitsIn,
  integerOf,
  isAccessChain,
  isScalar,
  isSigned,
  partCount,
  partType,
  pointeeOf,
  storageOf,
} from "../../middle/ir/types.ts";
import { Op, StorageClass } from "../../spirv/generated/enums.ts";
import { hasCompoundForm } from "./print.ts";
import { isStorageBuffer, originOf } from "./survey.ts";
import {
  areSame,
  assignment,
  countedLoop,
  type Expression,
  Form,
  indexed,
  isSimple,
  literal,
  member,
  named,
  Region,
  range,
  switchOn,
} from "./tree.ts";
import { atRunTime, bind, declare, hoist, nameFor, scratch, settle, use, useAs } from "./values.ts";
import type { Writer } from "./writer.ts";

export type Index = number | Expression;

/** Most places are an expression to read and to assign to. The functions are for memory that has another form. */
export interface Place {
  readonly code: Expression;
  /** Of the value that it holds. */
  readonly type: Type;
  /** Finds a part. Without `read` and `write`, the whole is then taken part by part. */
  readonly part: ((index: Index) => Place) | undefined;
  readonly read: (() => Expression) | undefined;
  readonly write: ((value: Expression) => void) | undefined;
  /** Its parts can only be chosen by constants. */
  readonly isScattered: boolean;
  /** It is declared with a type that only atomics can read and write. */
  readonly isAtomic: boolean;
  /** For memory that is addressed by bytes: the buffer, in which `code` is the offset. */
  readonly buffer: Expression | undefined;
}

/** Arrays that are longer than this are copied by a loop. */
const MAX_SPELLED_OUT = 4;

export function place(code: Expression, type: Type, part?: Place["part"]): Place {
  return {
    code,
    type,
    part,
    read: undefined,
    write: undefined,
    isScattered: false,
    isAtomic: false,
    buffer: undefined,
  };
}

/** A place that is not read and written as its expression is. */
export function specialPlace(code: Expression, type: Type, how: Partial<Omit<Place, "code" | "type">>): Place {
  const { part, read, write, isScattered = false, isAtomic = false, buffer } = how;
  return { code, type, part, read, write, isScattered, isAtomic, buffer };
}

export function partOf(w: Writer, { code, type, part }: Place, index: Index): Place {
  if (part !== undefined) return part(index);
  return place(partOfValue(w, code, type, index), partType(type, typeof index === "number" ? index : 0));
}

export function partOfValue(w: Writer, value: Expression, type: Type, index: Index): Expression {
  if (typeof index !== "number") return indexed(value, index);
  if (type.op === Op.TypeStruct) return member(value, w.memberNames(type)[index]);
  return type.op === Op.TypeVector ? member(value, "xyzw"[index]) : indexed(value, index);
}

/** The `Region` of a variable or a pointer parameter, or 0 if it cannot change. Variables share bits. */
export function regionOf(w: Writer, root: Instruction): number {
  if (root.op !== Op.Variable && !w.stage.byValue.has(root)) return Region.Parameters;
  const storage = storageOf(root.type);
  if (storage === StorageClass.Workgroup || isStorageBuffer(root)) return Region.Shared;
  if (w.survey.writes[root.id] === 0) return 0;
  return storage === StorageClass.Function ? 0x1000 << (root.id % 16) : 2 << (root.id % 10);
}

/** The expression for a variable that has been declared with this name. */
export function variableNamed(w: Writer, variable: Instruction, name: string): Expression {
  return named(name, regionOf(w, variable));
}

/**
 * Compilers refuse a constant index that is out of bounds, where SPIR-V only minds if the code runs. A variable hides it
 * from most, but not from HLSL's. So in an invocation's own memory, where nothing lies past the end as it may in a buffer,
 * the nearest element stands in.
 */
export function indexOf(w: Writer, index: Instruction, type: Type, isOwnMemory = false): Index {
  const fixed = integerOf(index);
  if (fixed !== undefined) {
    const count = partCount(type);
    if (isOwnMemory && count > 0) return Math.max(0, Math.min(fixed, count - 1));
    if (fixed >= 0 && fixed < (count || (type.op === Op.TypeRuntimeArray ? 2 ** 31 : 1))) return fixed;
  }
  const own = indexTypeOf(w, index);
  const value = own === index.type ? use(w, index) : w.convert(own, use(w, index));
  return value.isConstant ? atRunTime(w, value, own) : value;
}

function indexTypeOf({ factory }: Writer, { type }: Instruction): Type {
  return bitsIn(type) === 32 ? type : factory.intType(isSigned(type));
}

export function placeOf(w: Writer, pointer: Instruction): Place {
  const known = w.places[pointer.id];
  if (known !== undefined) return known;
  const { op, args } = pointer;
  if (op === Op.CopyObject) return placeOf(w, args[0]);
  if (op === Op.Variable) {
    const declared =
      storageOf(pointer.type) === StorageClass.Function ? declareLocal(w, pointer) : w.declareGlobal(pointer);
    w.places[pointer.id] = declared;
    return declared;
  }
  if (op === Op.ImageTexelPointer) w.lacks(op);
  if (!isAccessChain(pointer)) w.lacks("pointers into buffers, and cannot choose a pointer as the shader runs");
  const storage = storageOf(pointer.type);
  const isOwnMemory = storage === StorageClass.Function || storage === StorageClass.Private;
  let at = placeOf(w, args[0]);
  for (let i = 1; i < args.length; i++) {
    const index = indexOf(w, args[i], at.type, isOwnMemory);
    if (typeof index === "number") at = partOf(w, at, index);
    else if (at.isScattered || (at.type.op === Op.TypeVector && !at.part && !w.traits.storesToAnyComponent))
      at = anyComponent(w, at, index, args[i]);
    else {
      // What is taken part by part names the index each time, and may change what it reads in between.
      const isRepeated = at.part !== undefined && !isScalar(pointeeOf(pointer.type));
      const mustBind = isRepeated && (!isSimple(index) || (index.reads & Region.Shared) !== 0);
      at = partOf(w, at, mustBind ? bind(w, index, indexTypeOf(w, args[i])) : index);
    }
  }
  return at;
}

/** A component that is chosen as the shader runs, of a vector that cannot be assigned by index. */
function anyComponent(w: Writer, vector: Place, index: Expression, given: Instruction): Place {
  const last = partCount(vector.type) - 1;
  const writeCases = (value: Expression): void => {
    const held = bind(w, value, vector.type.args[0]);
    const cases = range(last + 1).map((i) => ({
      labels: i < last ? [literal(i)] : [],
      body: w.nested(() => write(w, partOf(w, vector, i), held)),
    }));
    w.add(switchOn(index === use(w, given) ? useAs(w, given, true) : index, cases));
  };
  const code = indexed(vector.code, index);
  return specialPlace(code, vector.type.args[0], { read: () => indexed(read(w, vector), index), write: writeCases });
}

/** In a loop it may keep its value from one trip to the next, and so must be declared outside. */
function declareLocal(w: Writer, variable: Instruction): Place {
  const { block, scopeEnd, hoisted } = w.f;
  const type = pointeeOf(variable.type);
  const [initial] = variable.args;
  const isInLoop = block.loop !== undefined || block.continuing !== undefined;
  let name: string;
  if (initial !== undefined) {
    const value = use(w, initial);
    name = nameFor(w, variable);
    hoisted.push(declare(w, name, type, value));
  } else if (isInLoop || w.survey.lastUse[variable.id] >= scopeEnd) name = hoist(w, variable, type);
  else {
    name = nameFor(w, variable);
    w.add(declare(w, name, type));
  }
  return place(variableNamed(w, variable, name), type);
}

export function load(w: Writer, pointer: Instruction): Expression {
  return read(w, placeOf(w, pointer));
}

export function read(w: Writer, at: Place): Expression {
  if (at.read !== undefined) return at.read();
  if (at.part === undefined) return at.code;
  const { type } = at;
  w.typeName(type);
  if (isSpelledOut(type)) {
    const parts = range(partCount(type)).map((i) => read(w, partOf(w, at, i)));
    return w.construct(type, parts);
  }
  const copy = scratch(w, type);
  forEachPart(w, type, (i) => w.add(assignment(indexed(copy, i), read(w, partOf(w, at, i)))));
  return copy;
}

function isSpelledOut(type: Type): boolean {
  return type.op !== Op.TypeArray || (partCount(type) || Infinity) <= MAX_SPELLED_OUT;
}

export function forEachPart(w: Writer, type: Type, visit: (index: Index) => void): void {
  if (isSpelledOut(type)) {
    for (const i of range(partCount(type))) visit(i);
    return;
  }
  w.typeName(type);
  const name = w.f.names.claim("i");
  const body = w.nested(() => visit(named(name)));
  w.add(countedLoop(name, w.factory.intType(true), useAs(w, type.args[1], true), body));
}

export function store(w: Writer, pointer: Instruction, value: Expression): void {
  const { f, survey } = w;
  const isFirst = pointer.op === Op.Variable && w.places[pointer.id] === undefined && pointer.args.length === 0;
  const type = pointeeOf(pointer.type);
  const isLocal = storageOf(pointer.type) === StorageClass.Function && survey.lastUse[pointer.id] < f.scopeEnd;
  if (isFirst && isLocal && w.copiesWhole(type)) {
    const isMutable = survey.writes[pointer.id] > 1;
    const statement = declare(w, nameFor(w, pointer), type, value, isMutable);
    w.places[pointer.id] = place(named(statement.name, isMutable ? regionOf(w, pointer) : 0), type);
    f.declared = [pointer, statement];
    w.add(statement);
    return;
  }
  const at = placeOf(w, pointer);
  const region = regionOf(w, originOf(pointer));
  settle(w, region);
  const isTakenApart = at.part !== undefined && at.write === undefined;
  // A call that stands in the store may have effects, and a copy by parts would repeat them.
  if (!isSimple(value)) w.requireCopy(type);
  const mustBind = isTakenApart && (!isSimple(value) || (value.reads & region) !== 0);
  write(w, at, mustBind ? bind(w, value, type) : value);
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
  w.places[pointer.id] = place(use(w, value), value.type);
  return true;
}

/** The value is named once for each part, if the place is written so. */
export function write(w: Writer, at: Place, value: Expression): void {
  const { code, type } = at;
  if (at.write !== undefined) at.write(value);
  else if (at.part === undefined && w.copiesWhole(type)) assign(w, code, type, value);
  else forEachPart(w, type, (i) => write(w, partOf(w, at, i), partOfValue(w, value, type, i)));
}

/** Writes `a = a + b` as `a += b`, and `i = i + 1` as `i++`. */
export function assign(w: Writer, target: Expression, type: Type, value: Expression): void {
  const { form, text, operands } = value;
  if (form !== Form.Binary || !areSame(operands[0], target) || !hasCompoundForm(text)) {
    w.add(assignment(target, value));
    return;
  }
  const step = operands[1];
  const isOne = step.form === Form.Literal && (step.text === "1" || step.text === "1u");
  if (type.op === Op.TypeInt && isOne && (text === "+" || text === "-"))
    w.add(assignment(target, undefined, text + text));
  else w.add(assignment(target, step, `${text}=`));
}
