// Prints statements as WGSL.

import type { Instruction } from "../../middle/ir/module.ts";
import { print, printAssignment } from "../structure/print.ts";
import { refuse } from "../structure/problems.ts";
import type { If, Loop, Statement } from "../structure/tree.ts";
import type { Writer } from "../structure/writer.ts";

/** What WGSL asks every implementation to allow. A construct counts once, and its block once more. */
const MAX_DEPTH = 127;

export function printFunction(w: Writer, head: string, body: readonly Statement[]): string {
  return `${head} ${new Printer(w).block(body, "", 2, undefined)}\n`;
}

class Printer {
  constructor(private readonly w: Writer) {}

  /** From its opening brace to its closing one. `last` is text that ends it. */
  block(body: readonly Statement[], indent: string, depth: number, origin: Instruction | undefined, last = ""): string {
    if (depth > MAX_DEPTH) refuse(origin ?? this.w.current, "the code is nested more deeply than WGSL allows");
    const inner = `${indent}  `;
    let text = "{\n";
    for (const statement of body) text += `${inner}${this.#statement(statement, inner, depth + 2)}\n`;
    return `${text}${last && `${inner}${last}\n`}${indent}}`;
  }

  #statement(statement: Statement, indent: string, depth: number): string {
    switch (statement.kind) {
      case "declare": {
        const { name, type, value, isMutable } = statement;
        if (value === undefined) return `var ${name}: ${this.w.typeName(type)};`;
        return `${isMutable ? "var" : "let"} ${name} = ${print(value)};`;
      }
      case "assign":
        return `${printAssignment(statement)};`;
      case "evaluate":
        return `${print(statement.value)};`;
      case "if":
        return this.#ifChain(statement, indent, depth);
      case "loop":
        return this.#loop(statement, indent, depth);
      case "switch": {
        const inner = `${indent}  `;
        const cases = statement.cases.map(({ labels, body }) => {
          const head = labels.length === 0 ? "default" : `case ${labels.map(print).join(", ")}`;
          return `${inner}${head}: ${this.block(body, inner, depth + 2, statement.origin)}\n`;
        });
        return `switch ${print(statement.selector)} {\n${cases.join("")}${indent}}`;
      }
      case "return":
        return statement.value === undefined ? "return;" : `return ${print(statement.value)};`;
      default:
        return `${statement.kind};`;
    }
  }

  #ifChain({ condition, body, otherwise, origin }: If, indent: string, depth: number): string {
    const text = `if ${print(condition)} ${this.block(body, indent, depth, origin)}`;
    if (otherwise.length === 0) return text;
    const [first] = otherwise;
    const isChain = otherwise.length === 1 && first.kind === "if";
    return `${text} else ${isChain ? this.#ifChain(first, indent, depth + 1) : this.block(otherwise, indent, depth, origin)}`;
  }

  #loop({ start, condition, body, step, until, origin }: Loop, indent: string, depth: number): string {
    if (condition === undefined) {
      const test = until === undefined ? "" : `break if ${print(until)};`;
      const hasStep = step.length > 0 || until !== undefined;
      const continuing = hasStep ? `continuing ${this.block(step, `${indent}  `, depth + 2, origin, test)}` : "";
      return `loop ${this.block(body, indent, depth, origin, continuing)}`;
    }
    const [update] = step;
    const head =
      update?.kind === "assign"
        ? `for (${start ? this.#statement(start, indent, depth) : ";"} ${print(condition)}; ${printAssignment(update)})`
        : `while ${print(condition)}`;
    return `${head} ${this.block(body, indent, depth, origin)}`;
  }
}
