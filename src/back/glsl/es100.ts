// Keeps statements to the little that GLSL ES 1.00 is sure to have, which is all that WebGL 1 allows: loops that count
// between constants, no `switch`, and indices that are made of constants and the counters of loops.

import type { Instruction } from "../../middle/ir/module.ts";
import { isScalar } from "../../middle/ir/types.ts";
import { ExecutionModel } from "../../spirv/generated/enums.ts";
import { hasJump, mapStatements } from "../c-family/statements.ts";
import type { Scope } from "../structure/names.ts";
import { hasCompoundForm } from "../structure/print.ts";
import { refuse } from "../structure/problems.ts";
import {
  assignment,
  binary,
  type Case,
  contains,
  countedLoop,
  declaration,
  type Expression,
  Form,
  ifThen,
  indexed,
  type Loop,
  literal,
  NOTHING,
  named,
  type Statement,
} from "../structure/tree.ts";
import type { GlslWriter } from "./writer.ts";

export function lowerForEs100(w: GlslWriter, statements: readonly Statement[], names: Scope): readonly Statement[] {
  const once = (body: readonly Statement[]): Statement => countedLoop(names.claim("once"), w.int(), literal(1), body);
  const lowered = mapStatements(statements, (each) => {
    if (each.kind === "loop") return each.until?.text === "true" ? once(each.body) : each;
    if (each.kind !== "switch") return each;
    const selector = named(names.temporary());
    const test = ({ labels }: Case): Expression =>
      labels.map((label) => binary(selector, "==", label)).reduce((either, next) => binary(either, "||", next));
    const chain = each.cases
      .filter(({ labels }) => labels.length > 0)
      .reduceRight(
        (rest, one) => [ifThen(test(one), one.body, rest)],
        each.cases.find(({ labels }) => labels.length === 0)?.body ?? [],
      );
    return [
      declaration(selector.text, w.int(), each.selector, false),
      ...(hasJump(chain, "break") ? [once(chain)] : chain),
    ];
  });
  return new Checker(w).block(lowered);
}

class Checker {
  /** Of the loops around the statement. */
  private readonly counters = new Set<string>();

  constructor(private readonly w: GlslWriter) {}

  /** It also spells out the copying of a table. */
  block(statements: readonly Statement[]): Statement[] {
    return statements.flatMap((each): Statement | Statement[] => {
      if (each.kind === "loop") return this.#loop(each);
      if (each.kind === "if") {
        this.#expression(each.condition, each.origin);
        return ifThen(each.condition, this.block(each.body), this.block(each.otherwise));
      }
      if (each.kind === "assign") {
        if (this.counters.has(each.target.text) && each.target.form === Form.Name) this.#refuseLoop(undefined);
        this.#expression(each.target);
      }
      if (!("value" in each) || each.value === undefined) return each;
      this.#expression(each.value);
      const table = each.value.form === Form.Name ? this.w.tables.get(each.value.text) : undefined;
      if (table === undefined) return each;
      const target = each.kind === "declare" ? named(each.name) : each.kind === "assign" ? each.target : undefined;
      if (target === undefined) return this.w.refuse("GLSL ES 1.00 has no arrays as values");
      const copies = table.map((part, i) => assignment(indexed(target, i), part));
      return each.kind === "declare" ? [declaration(each.name, each.type, undefined, true), ...copies] : copies;
    });
  }

  #loop(each: Loop): Loop {
    const { start, condition, step, origin } = each;
    const [update] = step;
    const isCounter = (operand: Expression): boolean => operand.form === Form.Name && operand.text === start?.name;
    const counts =
      start?.value?.isConstant &&
      isScalar(start.type) &&
      condition?.form === Form.Binary &&
      !hasCompoundForm(condition.text) &&
      isCounter(condition.operands[0]) &&
      condition.operands[1].isConstant &&
      update?.kind === "assign" &&
      isCounter(update.target) &&
      /^[-+]/.test(update.operator) &&
      update.value?.isConstant !== false;
    if (!counts) this.#refuseLoop(origin);
    this.counters.add(start.name);
    const { current } = this.w;
    this.w.current = origin ?? current;
    const body = this.block(each.body);
    this.w.current = current;
    this.counters.delete(start.name);
    return { ...each, body };
  }

  #refuseLoop(origin: Instruction | undefined): never {
    const message = "GLSL ES 1.00 has only 'for' loops that count from a constant to a constant";
    return refuse(
      origin ?? this.w.current,
      message,
      "count to a constant and leave early with 'break', or choose the version 300es",
    );
  }

  #expression(whole: Expression, origin = this.w.current): void {
    const { w, counters } = this;
    const isFixed = (each: Expression): boolean =>
      each.isConstant ||
      (each.form === Form.Name ? counters.has(each.text) : each.operands.length > 0 && each.operands.every(isFixed));
    const isOfUniform = (each: Expression): boolean =>
      each.form === Form.Name ? w.uniformNames.has(each.text) : isOfUniform(each.operands[0] ?? NOTHING);
    const isWrong = ({ form, operands }: Expression): boolean =>
      form === Form.Index &&
      !isFixed(operands[1]) &&
      !(w.entry.model === ExecutionModel.Vertex && isOfUniform(operands[0]));
    if (contains(whole, isWrong))
      refuse(
        origin,
        "in GLSL ES 1.00 an index is made of constants and the counters of loops",
        "choose the version 300es",
      );
  }
}
