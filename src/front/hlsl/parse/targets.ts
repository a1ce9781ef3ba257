// Reading the statements with which Slang says one thing for one target or stage, and another for the next.

import { Token } from "../../preprocess/tokens.ts";
import {
  type BlockSyntax,
  type ExpressionSyntax,
  NONE,
  nameSyntax,
  type StatementSyntax,
  Syntax,
} from "../syntax/nodes.ts";
import { parseAssembly } from "./assembly.ts";
import type { Parser } from "./parser.ts";
import { parseBody } from "./statements.ts";
import { Keyword } from "./tokens.ts";

/** They ask for what only a target that is text needs, or for what the instructions themselves declare. */
const REQUIREMENT = /^__require(Prelude|Capability|GLSLExtension|TargetExtension)$/;

/** Undefined if it is none of them. */
export function parseTargetStatement(parser: Parser): StatementSyntax | undefined {
  const { position, text } = parser;
  // As a statement it needs no semicolon.
  if (text === "spirv_asm" && parser.kindAt(1) === Token.LeftBrace) {
    const block = parseAssembly(parser);
    parser.accept(Token.Semicolon);
    return block;
  }
  if (!text.startsWith("__")) return undefined;
  if (parser.acceptWord("__stage_switch")) return parseStageSwitch(parser);
  if (parser.acceptWord("__target_switch")) {
    const cases = parseCases(parser, (label) => isSpirv(label) || label === "default");
    return {
      kind: Syntax.TargetSwitch,
      position,
      body: (cases.find(({ labels }) => labels.some(isSpirv)) ?? cases[0])?.body,
    };
  }
  if (text !== "__intrinsic_asm" && !REQUIREMENT.test(text)) return undefined;
  while (!parser.at(Token.Semicolon) && !parser.at(Token.End)) parser.advance();
  parser.expect(Token.Semicolon);
  return text === "__intrinsic_asm"
    ? { kind: Syntax.TargetSwitch, position, body: undefined }
    : { kind: Syntax.Block, position, statements: NONE };
}

function isSpirv(label: string): boolean {
  return /^(glsl_)?spirv/.test(label);
}

/** It becomes a chain of `if`, of which lowering keeps one branch. */
function parseStageSwitch(parser: Parser): StatementSyntax {
  const { position } = parser;
  const cases = parseCases(parser, () => true);
  const otherwise = cases.find(({ labels }) => labels.includes("default"))?.body;
  return cases.reduceRight((whenFalse: StatementSyntax, { labels, body }) => {
    if (body === otherwise) return whenFalse;
    const args = labels.map((text): ExpressionSyntax => ({ kind: Syntax.String, position, text }));
    const condition: ExpressionSyntax = {
      kind: Syntax.Call,
      position,
      base: nameSyntax(position, "@isStage"),
      args,
      end: position,
    };
    return { kind: Syntax.If, position, attributes: NONE, condition, whenTrue: body, whenFalse };
  }, otherwise ?? { kind: Syntax.TargetSwitch, position, body: undefined });
}

/** Only those with a label that is wanted are read: the others are in terms of other compilers. */
function parseCases(parser: Parser, isWanted: (label: string) => boolean): { labels: string[]; body: BlockSyntax }[] {
  const position = parser.expect(Token.LeftBrace);
  const atLabel = (): boolean => parser.keyword === Keyword.Case || parser.keyword === Keyword.Default;
  const cases = [];
  while (!parser.accept(Token.RightBrace)) {
    const labels: string[] = [];
    do {
      if (!parser.acceptWord("case") && parser.keyword !== Keyword.Default) parser.fail("'case'");
      labels.push(parser.expectName());
      parser.expect(Token.Colon);
    } while (atLabel());
    const statements: StatementSyntax[] = [];
    const isRead = labels.some(isWanted);
    while (!atLabel() && !parser.at(Token.RightBrace) && !parser.at(Token.End)) {
      if (isRead && parser.keyword !== Keyword.Break) statements.push(parseBody(parser));
      else if (parser.at(Token.LeftBrace)) parser.skipBrackets(Token.LeftBrace, Token.RightBrace);
      else parser.advance();
    }
    if (isRead) cases.push({ labels, body: { kind: Syntax.Block, position, statements } as const });
  }
  return cases;
}
