// Prints statements in C's syntax.

import { print, printAssignment } from "../structure/print.ts";
import { type Assignment, BREAK, type Loop, not, type Statement } from "../structure/tree.ts";
import { endsInJump } from "./statements.ts";
import type { CWriter } from "./writer.ts";

export const INDENT = "    ";

/** From its opening brace to its closing one. */
export function printBlock(w: CWriter, body: readonly Statement[], indent = ""): string {
  const inner = indent + INDENT;
  let text = "{\n";
  for (const statement of body) text += `${inner}${printStatement(w, statement, inner)}\n`;
  return `${text}${indent}}`;
}

function printStatement(w: CWriter, statement: Statement, indent: string): string {
  switch (statement.kind) {
    case "declare": {
      const { name, type, value = w.localDefault(type), isPrecise } = statement;
      const head = (isPrecise ? "precise " : "") + w.declarator(w.typeName(type), name);
      return value === undefined ? `${head};` : `${head} = ${print(value)};`;
    }
    case "assign":
      return `${printAssignment(statement)};`;
    case "evaluate":
      return `${print(statement.value)};`;
    case "if": {
      const { condition, body, otherwise } = statement;
      const text = `if (${print(condition)}) ${printBlock(w, body, indent)}`;
      if (otherwise.length === 0) return text;
      const isChain = otherwise.length === 1 && otherwise[0].kind === "if";
      return `${text} else ${isChain ? printStatement(w, otherwise[0], indent) : printBlock(w, otherwise, indent)}`;
    }
    case "loop":
      return printLoop(w, statement, indent);
    case "switch": {
      const inner = indent + INDENT;
      const cases = statement.cases.map(({ labels, body }) => {
        const heads = labels.length === 0 ? ["default:"] : labels.map((label) => `case ${print(label)}:`);
        return `${inner}${heads.join(`\n${inner}`)} ${printBlock(w, endsInJump(body) ? body : [...body, BREAK], inner)}\n`;
      });
      return `switch (${print(statement.selector)}) {\n${cases.join("")}${indent}}`;
    }
    case "return":
      return statement.value === undefined ? "return;" : `return ${print(statement.value)};`;
    case "discard":
      return w.discardText;
    default:
      return `${statement.kind};`;
  }
}

/** A step has only assignments by now, and a loop with an `until` has none. */
function printLoop(w: CWriter, { start, condition, body, step, until }: Loop, indent: string): string {
  const block = printBlock(w, body, indent);
  if (until !== undefined) return `do ${block} while (${until.text === "true" ? "false" : print(not(until))});`;
  if (step.length === 0) return `while (${condition === undefined ? "true" : print(condition)}) ${block}`;
  const updates = step.map((each) => printAssignment(each as Assignment)).join(", ");
  return `for (${start ? printStatement(w, start, indent) : ";"}${condition ? ` ${print(condition)}` : ""}; ${updates}) ${block}`;
}

/** Joins declarations, with a blank line around each that has several lines. */
export function printSections(sections: readonly (readonly string[])[]): string {
  let text = "";
  for (const section of sections) {
    let wasLong = true;
    for (const declared of section) {
      const isLong = declared.indexOf("\n") < declared.length - 1;
      text += text !== "" && (isLong || wasLong) ? `\n${declared}` : declared;
      wasLong = isLong;
    }
  }
  return text;
}
