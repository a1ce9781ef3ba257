// Reading what GL_EXT_spirv_intrinsics adds: `spirv_decorate(extensions = ["..."], 11, 5014)` and its like.

import { integerValue, isConstant } from "../../../core/semantics/constness.ts";
import type { Position } from "../../../core/source/sources.ts";
import { type Expression, NodeKind } from "../../../core/tree/nodes.ts";
import { stringValue } from "../../../core/types/constant.ts";
import { extendedType } from "../../../core/types/extended.ts";
import { withLayout } from "../../../core/types/qualifier.ts";
import { typeName } from "../../../core/types/queries.ts";
import type { RawAnnotation, RawQualifiers } from "../../../core/types/raw.ts";
import { arrayLength, STRING, type Type, TypeKind, VOID } from "../../../core/types/type.ts";
import { Token } from "../../preprocess/tokens.ts";
import type { Qualifiers } from "../check/declared.ts";
import { Word } from "../language/keywords.ts";
import { parseConditional, parseConstructor } from "./expressions.ts";
import type { Parser } from "./parser.ts";
import { atType, parseType } from "./types.ts";

interface Clause {
  readonly position: Position;
  readonly set: string | undefined;
  /** Given as `id = ...`, or else the first operand. */
  readonly id: number;
  readonly operands: (Expression | Type)[];
}

/** The keyword, and its parentheses up to the closing one. What it requires goes to the module at once. */
function parseClause(parser: Parser, namesId: boolean): Clause {
  const { diagnostics, module } = parser.context;
  const position = parser.advance();
  const operands: (Expression | Type)[] = [];
  const given = new Map<string, Expression>();
  parser.expect(Token.LeftParen);
  parser.enter();
  do {
    const key = parser.atName() ? parser.tokens.name.text : "";
    const isList = key === "extensions" || key === "capabilities";
    if (!isList && !(namesId && operands.length === 0 && (key === "id" || key === "set"))) {
      operands.push(parseOperand(parser));
      continue;
    }
    if (given.has(key)) diagnostics.error(parser.position, "bad-qualifier", `'${key}' is given twice`);
    parser.advance();
    parser.expect(Token.Equal);
    if (isList) parser.expect(Token.LeftBracket);
    do {
      const value = parseConditional(parser);
      const isText = key === "extensions" || key === "set";
      given.set(key, value);
      if (isText ? value.type !== STRING : integerValue(value) === undefined) {
        diagnostics.error(
          value.position,
          "bad-qualifier",
          `'${key}' takes ${isText ? "strings" : "constant integers"}`,
        );
      } else if (isList) module.modes.raw.push(textOf(value) ?? integerValue(value) ?? 0);
    } while (isList && parser.accept(Token.Comma));
    if (isList) parser.expect(Token.RightBracket);
  } while (parser.accept(Token.Comma));
  parser.leave();
  parser.expect(Token.RightParen);
  const first = namesId ? given.get("id") : operands.shift();
  const id = first && "position" in first ? integerValue(first) : undefined;
  if (id === undefined || id < 0)
    diagnostics.error(position, "bad-qualifier", "this needs the number that SPIR-V has for it");
  return { position, set: textOf(given.get("set")), id: id ?? 0, operands };
}

function textOf(node: Expression | undefined): string | undefined {
  return node?.kind === NodeKind.Constant && node.type === STRING ? stringValue(node.value) : undefined;
}

function parseOperand(parser: Parser): Expression | Type {
  if (atType(parser)) {
    const type = parseType(parser);
    if (!parser.at(Token.LeftParen)) return type;
    parser.pending = parseConstructor(parser, type);
  }
  return parseConditional(parser);
}

/** A mode or a decoration, by the ending of its keyword. */
function parseAnnotation(parser: Parser): RawAnnotation {
  const keyword = parser.tokens.name.text;
  const form = keyword.endsWith("_id") ? "ids" : keyword.endsWith("_string") ? "strings" : "literals";
  const { position, id, operands } = parseClause(parser, false);
  const suits = (operand: Expression | Type): operand is Expression => {
    if (!("position" in operand)) return false;
    if (form === "ids") return operand.type !== STRING && (isConstant(operand) || operand.kind === NodeKind.Variable);
    const isText = operand.type === STRING;
    return (
      operand.kind === NodeKind.Constant && (isText || (form === "literals" && operand.type.kind === TypeKind.Scalar))
    );
  };
  if (!operands.every(suits) || (form !== "literals" && operands.length === 0)) {
    parser.context.diagnostics.error(position, "bad-qualifier", `the operands of '${keyword}' must be ${form}`);
  }
  return { id, form, operands: operands.filter(suits) };
}

export function atExecutionMode(parser: Parser): boolean {
  return parser.atWord(Word.Spirv) && parser.tokens.name.text.startsWith("spirv_execution_mode");
}

export function parseExecutionMode(parser: Parser): void {
  const mode = parseAnnotation(parser);
  parser.context.module.modes.raw.push(mode);
  parser.expect(Token.Semicolon);
}

export function parseSpirvQualifier(parser: Parser, qualifiers: Qualifiers): void {
  const { text } = parser.tokens.name;
  const before = qualifiers.qualifier.layout.raw;
  let added: RawQualifiers;
  if (text.startsWith("spirv_decorate")) {
    added = { decorations: [...(before?.decorations ?? []), parseAnnotation(parser)] };
  } else if (text === "spirv_instruction" || text === "spirv_storage_class") {
    const { position, set, id, operands } = parseClause(parser, text === "spirv_instruction");
    if (operands.length > 0 || (text === "spirv_storage_class" && !parser.context.scopes.isGlobal)) {
      parser.context.diagnostics.error(position, "bad-qualifier", `'${text}' is global, and takes no further operands`);
    }
    added = text === "spirv_instruction" ? { instruction: { set, id } } : { storageClass: id };
  } else {
    if (atExecutionMode(parser)) parser.fail("a qualifier");
    parser.advance();
    added = { passing: text === "spirv_literal" ? "literal" : "reference" };
  }
  qualifiers.qualifier = withLayout(qualifiers.qualifier, { raw: { ...before, ...added } });
}

export function parseSpirvType(parser: Parser): Type {
  const { position, id, operands } = parseClause(parser, true);
  const words = operands.map((operand) => {
    if (!("position" in operand)) return typeName(operand);
    if (operand.kind === NodeKind.Constant) return `${operand.isLiteral} ${typeName(operand.type)} ${operand.value}`;
    if (!isConstant(operand))
      parser.context.diagnostics.error(position, "not-constant", "the operands of a type must be constants or types");
    return operand.kind === NodeKind.Variable ? operand.variable.name : operand.position;
  });
  return { ...extendedType("spirv_type", VOID, [arrayLength(id)]), raw: { id, operands, key: words.join() } };
}
