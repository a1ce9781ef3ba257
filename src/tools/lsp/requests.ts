// Answers the requests about a place or a file, each by one query of `ide`.

import {
  type Connection,
  type Location,
  LSPErrorCodes,
  ResponseError,
  type TextDocumentPositionParams,
  type TextEdit,
} from "vscode-languageserver/node";
import { withoutLanguageSuffix } from "../../core/source/languages.ts";
import type { Analysis } from "../ide/analysis.ts";
import { complete, type Recheck, signatureHelp } from "../ide/completion.ts";
import type { Occurrence } from "../ide/entity.ts";
import { hover } from "../ide/hover.ts";
import { definitionsOf, fileNamedAt, outline } from "../ide/navigation.ts";
import type { Editor } from "./editor.ts";
import { completionItem, hoverContent, type Places, pathOf, signatureInformation } from "./protocol.ts";
import { referencesTo, whyNotRename } from "./references.ts";
import type { View } from "./workspace.ts";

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
  const atCursor =
    <Params extends TextDocumentPositionParams, Result>(answer: (cursor: Cursor, params: Params) => Result) =>
    (params: Params): Result => {
      const path = pathOf(params.textDocument.uri);
      const view = workspace.viewOf(path);
      const offset = editor.offsetOf(params);
      const recheck: Recheck = (text) => workspace.recheck(view, path, text);
      return answer({ path, offset, view, analysis: view.analysis, recheck, places: editor.places() }, params);
    };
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
      return found && { contents: hoverContent(found, analysis.recording.language), range: places.range(found) };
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
  connection.onCompletion(
    atCursor(({ analysis, path, offset, recheck }) => {
      const entities = complete(analysis, path, offset, recheck);
      // Each letter of a swizzle has others after it.
      const isIncomplete = entities.some(({ kind, owner }) => kind === "member" && owner === undefined);
      return { isIncomplete, items: entities.map(completionItem) };
    }),
  );
  connection.onSignatureHelp(
    atCursor(({ analysis, path, offset, recheck }) => {
      const help = signatureHelp(analysis, path, offset, recheck);
      return help && { ...help, signatures: help.signatures.map(signatureInformation) };
    }),
  );
  connection.onDocumentSymbol(({ textDocument }) => {
    const [path, places] = [pathOf(textDocument.uri), editor.places()];
    return outline(workspace.viewOf(path).analysis, path).map((item) => places.symbol(item));
  });
  connection.languages.semanticTokens.on(({ textDocument }) => {
    const path = pathOf(textDocument.uri);
    return { data: editor.places().inactiveTokens(workspace.viewOf(path).analysis.inactiveIn(path)) };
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
