// Makes the replacement for one use of a macro: puts the arguments into its body, and carries out `#` and `##`.

import { Limit } from "../../core/source/limits.ts";
import type { Position } from "../../core/source/sources.ts";
import type { Context } from "./context.ts";
import { copyLexeme, type Lexeme, textOf } from "./lexeme.ts";
import type { Macro } from "./macro.ts";
import { Scanner } from "./scanner.ts";
import { Token } from "./tokens.ts";

export interface Call {
  readonly macro: Macro;
  readonly position: Position;
  /** As they were written. */
  readonly args: readonly (readonly Lexeme[])[];
  /** An argument with its own macros expanded. */
  expanded(index: number): readonly Lexeme[];
}

export function substitute(context: Context, call: Call): Lexeme[] {
  const { body } = call.macro;
  const result: Lexeme[] = [];
  // Where the operand on the left of a `##` starts. It may be empty, and is then not pasted to.
  let operandStart = 0;
  for (let i = 0; i < body.length; i++) {
    if (body[i].kind === Token.HashHash) {
      if (i === 0 || i === body.length - 1) {
        context.diagnostics.error(call.position, "bad-macro", "'##' cannot start or end the body of a macro");
      }
      continue;
    }
    const { isSpaced } = body[i];
    const followsPaste = i > 0 && body[i - 1].kind === Token.HashHash;
    const isQuoted = body[i].kind === Token.Hash;
    const token = isQuoted ? body[++i] : body[i];
    const parameter = token.kind === Token.Word ? (call.macro.parameters?.indexOf(token.name) ?? -1) : -1;
    const isPasted = followsPaste || (i + 1 < body.length && body[i + 1].kind === Token.HashHash);
    if (parameter < 0 && !isPasted) {
      result.push(token);
      continue;
    }

    let operand: readonly Lexeme[];
    if (isQuoted) operand = [quoted(token, call.expanded(parameter))];
    else if (parameter >= 0)
      operand = isPasted && !context.host.pastesExpanded ? call.args[parameter] : call.expanded(parameter);
    else {
      const end = followsPaste ? endOfRun(body, i) : i + 1;
      operand = body.slice(i, end);
      i = end - 1;
    }

    if (!followsPaste) operandStart = result.length;
    const pasted = result.length > operandStart && operand.length > 0 ? paste(context, call, result, operand) : 0;
    for (let k = pasted; k < operand.length; k++) {
      const part = operand[k];
      if (k === 0) result.push(part.isSpaced === isSpaced ? part : copyLexeme(part, isSpaced));
      else if (isPasted || context.options.followsC || !isWordOrNumber(operand[k - 1])) result.push(part);
      else result.push(isWordOrNumber(part) ? copyLexeme(part, part.isSpaced, true) : part);
    }
  }
  return result;
}

/** As in glslang and unlike C, the argument of `#` is expanded first, and a string in it gains no second quotes. */
function quoted(parameter: Lexeme, argument: readonly Lexeme[]): Lexeme {
  const text = argument.map((token, i) => (i > 0 && token.isSpaced ? " " : "") + textOf(token)).join("");
  return { ...parameter, kind: Token.String, text };
}

/** C reads `2D` as one token, and the scanner as two. This is the index after the token at `start`, as C reads it. */
function endOfRun(tokens: readonly Lexeme[], start: number): number {
  let end = start + 1;
  const isNumber = tokens[start].kind === Token.Number;
  for (; end < tokens.length && isWordOrNumber(tokens[end]); end++) {
    if (!tokens[end].isForwarded && (tokens[end].isSpaced || !isNumber)) break;
  }
  return end;
}

function isWordOrNumber({ kind }: Lexeme): boolean {
  return kind === Token.Word || kind === Token.Number;
}

/** Joins the last token of `result` to the start of `operand`, and says how many of its tokens that took. */
function paste(context: Context, { position }: Call, result: Lexeme[], operand: readonly Lexeme[]): number {
  const { diagnostics, options } = context;
  const left = result[result.length - 1];
  context.host.noteUse?.(position, "pasting with '##'");
  const taken = endOfRun(operand, 0);
  const right = operand.slice(0, taken).map(textOf).join("");
  const text = textOf(left) + right;
  if (text.length > Limit.TokenLength) {
    diagnostics.error(position, "limit", `'##' cannot make a token longer than ${Limit.TokenLength} characters`);
    return taken;
  }
  if (left.kind === Token.Number && !options.followsC) {
    diagnostics.error(position, "bad-macro", `'##' cannot add to the number '${left.text}'`);
    return taken;
  }
  const isString = left.kind === Token.String || operand[0].kind === Token.String;
  const joined = isString ? undefined : soleToken(context, text, position);
  if (joined === undefined) {
    diagnostics.error(position, "bad-macro", `pasting '${textOf(left)}' and '${right}' does not make one token`);
    return 0;
  }
  result[result.length - 1] = copyLexeme(joined, left.isSpaced);
  return taken;
}

/** The token that the whole of `text` spells, if there is one. */
function soleToken(context: Context, text: string, position: Position): Lexeme | undefined {
  if (text.startsWith("/*")) return undefined;
  const { token, scanner } = context;
  const kind = new Scanner({ ...scanner.file, text, base: position }, context).scanLexeme();
  return kind !== Token.End && token.end === position + text.length ? token : undefined;
}
