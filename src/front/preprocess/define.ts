// `#define` and `#undef`.

import { type Context, expectLineEnd, reportExpected } from "./context.ts";
import { copyLexeme, endsLine, type Lexeme } from "./lexeme.ts";
import { type Macro, macro, sameDefinition } from "./macro.ts";
import { type Name, Token } from "./tokens.ts";

interface Parameters {
  readonly names: Name[];
  readonly isVariadic: boolean;
}

export function define(context: Context): void {
  const { token, diagnostics } = context;
  const name = readMacroName(context);
  if (name === undefined) return;
  const { position } = token;
  const definition = readDefinition(context);
  if (definition === undefined) return;
  if (name.macro !== undefined && !name.text.startsWith("__") && !sameDefinition(name.macro, definition)) {
    const hint = `write '#undef ${name.text}' first`;
    diagnostics.error(position, "bad-macro", `the macro '${name.text}' is already defined differently`, { hint });
  }
  definition.trace = { name: name.text, position };
  name.macro = definition;
}

export function undefine(context: Context): void {
  const name = readMacroName(context);
  if (name === undefined) return;
  name.macro = undefined;
  context.scanner.scan();
  expectLineEnd(context, "undef");
}

function readMacroName(context: Context): Name | undefined {
  const { token, scanner, host } = context;
  if (scanner.scan() !== Token.Word) {
    reportExpected(context, "bad-directive", "the name of a macro");
    return undefined;
  }
  host.checkMacroName(token.position, token.name.text);
  return token.name;
}

function readDefinition(context: Context): Macro | undefined {
  const { token, scanner, diagnostics } = context;
  let parameters: Parameters | undefined;
  const kind = scanner.scanLexeme();
  if (kind === Token.LeftParen && !token.isSpaced) {
    parameters = readParameters(context);
    if (parameters === undefined) return undefined;
    scanner.scanLexeme();
  } else if (!endsLine(kind) && !token.isSpaced) {
    // glslang drops such a definition, where C keeps it.
    const outcome = context.options.followsC ? "" : ", so the definition is ignored";
    diagnostics.warn(token.position, "bad-macro", `there is no space after the name of this macro${outcome}`);
    if (!context.options.followsC) return undefined;
  }
  const body = readBody(context, parameters?.names ?? []);
  return body && macro(body, parameters?.names, parameters?.isVariadic);
}

/** From the opening parenthesis to the closing one. */
function readParameters(context: Context): Parameters | undefined {
  const { token, scanner, diagnostics } = context;
  const names = new Set<Name>();
  let isVariadic = false;
  let kind = scanner.scan();
  while (kind !== Token.RightParen || names.size > 0) {
    isVariadic = kind === Token.Dot && context.options.followsC === true && readsEllipsis(context);
    if (kind !== Token.Word && !isVariadic) {
      reportExpected(context, "bad-macro", "the name of a parameter");
      return undefined;
    }
    const name = isVariadic ? context.names.intern("__VA_ARGS__") : token.name;
    if (names.has(name))
      diagnostics.error(token.position, "bad-macro", `there are two parameters named '${name.text}'`);
    if (isVariadic) context.host.noteUse?.(token.position, "a macro with '...'");
    names.add(name);
    kind = scanner.scan();
    if (kind === Token.RightParen) break;
    if (kind !== Token.Comma || isVariadic) {
      reportExpected(context, "bad-macro", isVariadic ? "')'" : "',' or ')'");
      return undefined;
    }
    kind = scanner.scan();
  }
  return { names: [...names], isVariadic };
}

/** The first dot has been read. */
function readsEllipsis({ scanner }: Context): boolean {
  return scanner.scan() === Token.Dot && scanner.scan() === Token.Dot;
}

/** From the current token to the end of the line. */
function readBody(context: Context, parameters: readonly Name[]): Lexeme[] | undefined {
  const { token, scanner, host, diagnostics } = context;
  const body: Lexeme[] = [];
  let kind = token.kind;
  for (let previous = Token.End; !endsLine(kind); previous = body[body.length - 1].kind) {
    if (kind !== Token.HashHash || previous !== Token.HashHash) {
      body.push(copyLexeme(token, body.length > 0 && token.isSpaced));
    }
    if (kind === Token.HashHash) host.require(token.position, "pasting");
    const isHash = kind === Token.Hash;
    const { position, isSpaced } = token;
    kind = scanner.scanLexeme();
    if (!isHash) continue;
    host.require(position, "stringizing");
    if (previous === Token.HashHash && !isSpaced) {
      diagnostics.error(position, "bad-macro", "'###' is not an operator");
      return undefined;
    }
    if (kind !== Token.Word || !parameters.includes(token.name)) {
      diagnostics.error(position, "bad-macro", "'#' must be followed by a parameter of the macro");
      return undefined;
    }
  }
  return body;
}
