// Building, taking apart and choosing between vectors, matrices, arrays and structs.

import type { Instruction, Type } from "../../../middle/ir/module.ts";
import { partCount, partType } from "../../../middle/ir/types.ts";
import { Op } from "../../../spirv/generated/enums.ts";
import { constantCode } from "../declare/constants.ts";
import { typeName } from "../declare/types.ts";
import { atom, type Code, call, swizzle, tight } from "../syntax.ts";
import type { Writer } from "../writer.ts";
import { type Index, indexOf, type Place, partOf, place, read } from "./places.ts";
import { repeatable, use } from "./values.ts";

export function compositeCode(w: Writer, each: Instruction): Code {
  const { op, type, args, literals } = each;
  const [first, second, third] = args;
  switch (op) {
    case Op.CompositeConstruct:
      return call(
        typeName(w, type),
        args.map((part) => use(w, part)),
      );
    case Op.CompositeExtract:
      return atom(pathIn(tight(use(w, first)), first.type, literals));
    case Op.VectorExtractDynamic: {
      const index = indexOf(w, second, first.type);
      return atom(pathIn(tight(use(w, first)), first.type, [index]));
    }
    case Op.CompositeInsert:
      return inserted(w, second, first, literals);
    case Op.VectorInsertDynamic:
      return inserted(w, first, second, [indexOf(w, third, type)]);
    case Op.VectorShuffle:
      return shuffled(w, each);
    case Op.Select:
      return selected(w, each);
    case Op.CopyLogical:
      return read(w, converted(w, place(repeatable(w, use(w, first)).text, first.type), type));
    case Op.Undef:
      return constantCode(w, each);
    default:
      return use(w, first);
  }
}

function pathIn(text: string, type: Type, path: readonly Index[]): string {
  return path.reduce(partOf, place(text, type)).text;
}

function inserted(w: Writer, whole: Instruction, part: Instruction, path: readonly Index[]): Code {
  const [initial, value] = [use(w, whole), use(w, part)];
  const name = w.f.names.temporary();
  w.add(`var ${name} = ${initial.text};`);
  w.add(`${pathIn(name, whole.type, path)} = ${value.text};`);
  w.reads = 0;
  w.isConstant = false;
  return atom(name);
}

function shuffled(w: Writer, { type, args, literals }: Instruction): Code {
  if (args.length === 1) return swizzle(use(w, args[0]), literals);
  const count = partCount(args[0].type);
  const vectors = args.map((vector) => repeatable(w, use(w, vector)));
  // All bits set stands for a component that does not matter.
  const parts = literals.map((i) =>
    i < count ? swizzle(vectors[0], [i]) : swizzle(vectors[1], [i > 7 ? 0 : i - count]),
  );
  return call(typeName(w, type), parts);
}

function selected(w: Writer, { type, args }: Instruction): Code {
  const [condition, whenTrue, whenFalse] = args.map((operand) => use(w, operand));
  if (type.op <= Op.TypeVector) return call("select", [whenFalse, whenTrue, condition]);
  const name = w.f.names.temporary();
  w.add(`var ${name} = ${whenFalse.text};`);
  w.add({ head: `if ${condition.text}`, body: [`${name} = ${whenTrue.text};`] });
  w.isConstant = false;
  return atom(name);
}

/** A value, seen as another type with the same members. */
function converted(w: Writer, from: Place, type: Type): Place {
  if (typeName(w, from.type) === typeName(w, type)) return from;
  return place("", type, (i) => converted(w, partOf(from, i), partType(type, i as number)));
}
