// Answers the requests about a place or a file, each by one query of `ide`.

import {
  type CodeAction,
  CodeActionKind,
  type CompletionList,
  type Connection,
  type Location,
  LSPErrorCodes,
  ResponseError,
  type TextDocumentPositionParams,
  type TextEdit,
} from "vscode-languageserver/node";
import { withoutLanguageSuffix } from "../../core/source/languages.ts";
import { format } from "../format/index.ts";
import type { Analysis } from "../ide/analysis.ts";
import { complete, type Recheck, signatureHelp } from "../ide/completion.ts";
import { documented } from "../ide/documented.ts";
import type { Occurrence, Span } from "../ide/entity.ts";
import { fixesFor } from "../ide/fixes.ts";
import { hover } from "../ide/hover.ts";
import { definitionsOf, fileNamedAt, outline } from "../ide/navigation.ts";
import type { Editor } from "./editor.ts";
import { includePaths } from "./include-paths.ts";
import { completionItem, hoverContent, type Places, pathItem, pathOf, signatureInformation } from "./protocol.ts";
import { referencesTo, whyNotRename } from "./references.ts";
import { semanticTokens } from "./tokens.ts";
import { problemsOf, type View } from "./view.ts";

/** They start a completion only in the name of an included file. */
export const PATH_TRIGGERS = ['"', "<", "/"];

interface Cursor {
  readonly path: string;
  readonly offset: number;
  readonly view: View;
  readonly analysis: Analysis;
  readonly recheck: Recheck;
  readonly places: Places;
}

export function answerRequests(connection: Connection, editor: Editor): void {
  const { workspace } = editor;
  const { files } = workspace;
  /** In the code of a script there is no answer. */
  const atCursor =
    <Params extends TextDocumentPositionParams, Result>(answer: (cursor: Cursor, params: Params) => Result) =>
    (params: Params): Result | null => {
      const offset = editor.offsetOf(params);
      const path = files.shaderAt(pathOf(params.textDocument.uri), offset);
      if (path === undefined) return null;
      const view = workspace.viewOf(path);
      const recheck: Recheck = (text) => workspace.recheck(view, path, text);
      return answer({ path, offset, view, analysis: view.analysis, recheck, places: editor.places() }, params);
    };
  const shadersIn = (uri: string): [path: string, Analysis][] =>
    files.shadersIn(pathOf(uri)).map((path) => [path, workspace.viewOf(path).analysis]);
  const renamable = (cursor: Cursor, name?: string): Occurrence => {
    const found = nameAt(cursor);
    const obstacle = found ? whyNotRename(workspace, cursor.view, found, name) : "there is no name here";
    if (found === undefined || obstacle !== undefined)
      throw new ResponseError(LSPErrorCodes.RequestFailed, `${obstacle}`);
    return found;
  };

  connection.onHover(
    atCursor(({ analysis, path, offset, places }) => {
      const found = hover(analysis, path, offset);
      return (
        found && {
          contents: hoverContent(found, analysis.recording.language, editor.abilities.hoverFormat),
          range: places.range(found),
        }
      );
    }),
  );
  connection.onDefinition(atCursor(definitions));
  connection.onReferences(
    atCursor((cursor, { context }) => {
      const found = nameAt(cursor);
      return (found ? referencesTo(workspace, cursor.view, found) : [])
        .filter(({ isDeclaration }) => context.includeDeclaration || !isDeclaration)
        .map((each) => cursor.places.location(each));
    }),
  );
  connection.onDocumentHighlight(
    atCursor((cursor) => {
      const found = nameAt(cursor);
      const all = found ? cursor.analysis.names.occurrencesOf(found.entity) : [];
      return all.filter(({ path }) => path === cursor.path).map((each) => ({ range: cursor.places.range(each) }));
    }),
  );
  connection.onPrepareRename(atCursor((cursor) => cursor.places.range(renamable(cursor))));
  connection.onRenameRequest(
    atCursor((cursor, { newName }) => {
      const changes: Record<string, TextEdit[]> = {};
      for (const each of referencesTo(workspace, cursor.view, renamable(cursor, newName))) {
        const { uri, range } = cursor.places.location(each);
        changes[uri] ??= [];
        changes[uri].push({ range, newText: newName });
      }
      return { changes };
    }),
  );
  connection.onCompletion(atCursor((cursor, { context }) => completions(cursor, context?.triggerCharacter)));
  connection.onSignatureHelp(
    atCursor(({ analysis, path, offset, recheck }) => {
      const help = signatureHelp(analysis, path, offset, recheck);
      const { takesLabelOffsets } = editor.abilities;
      return (
        help && { ...help, signatures: help.signatures.map((each) => signatureInformation(each, takesLabelOffsets)) }
      );
    }),
  );
  connection.onDocumentSymbol(({ textDocument }) => {
    const places = editor.places();
    const items = shadersIn(textDocument.uri).flatMap(([path, analysis]) => outline(analysis, path));
    return editor.abilities.nestsSymbols ? items.map((item) => places.symbol(item)) : places.flatSymbols(items);
  });
  connection.languages.semanticTokens.on(({ textDocument }) => ({
    data: semanticTokens(shadersIn(textDocument.uri), editor.places()),
  }));
  connection.onCodeAction(({ textDocument, range }) => {
    const [first, last] = [range.start, range.end].map((position) => editor.offsetOf({ textDocument, position }));
    const path = files.shaderAt(pathOf(textDocument.uri), first);
    return path === undefined ? [] : quickFixes(editor, { path, start: first, end: last });
  });
  connection.onDocumentFormatting(({ textDocument, options: { insertSpaces, tabSize } }) => {
    const path = pathOf(textDocument.uri);
    if (files.shadersIn(path)[0] !== path) return null;
    const [text, language] = [files.textOf(path), workspace.languageOf(path)];
    const newText = format(text, { language, indent: insertSpaces ? " ".repeat(tabSize) : "\t" });
    return newText === text ? [] : [{ range: editor.places().range({ path, start: 0, end: text.length }), newText }];
  });
}

function completions({ analysis, view, path, offset, recheck, places }: Cursor, trigger = ""): CompletionList {
  const paths = includePaths(path, analysis.names.textOf(path).content, offset, view.folders);
  if (paths !== undefined || PATH_TRIGGERS.includes(trigger)) {
    const typed = places.range({ path, start: paths?.start ?? offset, end: offset });
    return { isIncomplete: false, items: (paths?.names ?? []).map((name) => pathItem(name, typed)) };
  }
  const entities = complete(analysis, path, offset, recheck);
  // Each letter of a swizzle has others after it.
  const isIncomplete = entities.some(({ kind, owner }) => kind === "member" && owner === undefined);
  return { isIncomplete, items: entities.map((each, i) => completionItem(each, documented(analysis, each), i)) };
}

/** For the problems on the lines of the span. */
function quickFixes(editor: Editor, span: Span): CodeAction[] {
  const { workspace } = editor;
  const [view, places] = [workspace.viewOf(span.path), editor.places()];
  const { start, end } = places.range(span);
  return problemsOf(view, span.path, workspace.files).flatMap((problem) => {
    const diagnostic = places.diagnostic(problem);
    if (diagnostic.range.end.line < start.line || diagnostic.range.start.line > end.line) return [];
    return fixesFor(problem, view.analysis.names.textOf(span.path)).map((fix) => ({
      title: fix.title,
      kind: CodeActionKind.QuickFix,
      diagnostics: [diagnostic],
      edit: { changes: { [places.uri(fix.path)]: [{ range: places.range(fix), newText: fix.text }] } },
    }));
  });
}

function nameAt({ analysis, path, offset }: Cursor): Occurrence | undefined {
  return analysis.names.at(path, offset);
}

function definitions(cursor: Cursor): Location[] {
  const { analysis, view, path, offset, places } = cursor;
  const named = fileNamedAt(analysis.names, path, offset);
  if (named !== undefined) {
    // `import a.b_c` is asked for as `a/b-c.slang`, among others.
    const bare = (name: string): string => withoutLanguageSuffix(name).replace(/\W/g, "_");
    const links = view.links.get(path);
    const file = links?.get(named) ?? [...(links ?? [])].find(([name]) => bare(name) === bare(named))?.[1];
    return file === undefined ? [] : [places.location({ path: file, start: 0, end: 0 })];
  }
  const found = nameAt(cursor);
  return (found ? definitionsOf(analysis.names, found.entity) : []).map((each) => places.location(each));
}
