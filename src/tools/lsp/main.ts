// The language server: the greeting, in which each side says what it can do.

import {
  createConnection,
  DidChangeWatchedFilesNotification,
  type InitializeParams,
  type ServerCapabilities,
  TextDocumentSyncKind,
} from "vscode-languageserver/node";
import { shaderSuffixes } from "../../core/source/languages.ts";
import { PROJECT_FILE } from "../project/settings.ts";
import { VERSION } from "../shared/version.ts";
import { Editor } from "./editor.ts";
import { pathOf, SOURCE } from "./protocol.ts";
import { answerRequests } from "./requests.ts";

const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  hoverProvider: true,
  definitionProvider: true,
  referencesProvider: true,
  documentHighlightProvider: true,
  renameProvider: { prepareProvider: true },
  completionProvider: { triggerCharacters: [".", "#"] },
  signatureHelpProvider: { triggerCharacters: ["(", ","] },
  documentSymbolProvider: true,
  semanticTokensProvider: { legend: { tokenTypes: ["comment"], tokenModifiers: [] }, full: true },
};

/** Serves on the process's standard input and output, and ends the process when the editor says so. */
export function serve(): void {
  const connection = createConnection(process.stdin, process.stdout);
  const editor = new Editor(connection);
  let canWatch = false;
  connection.onInitialize((params) => {
    const { workspace, textDocument } = params.capabilities;
    canWatch = workspace?.didChangeWatchedFiles?.dynamicRegistration === true;
    editor.hasSemanticTokens = textDocument?.semanticTokens !== undefined;
    editor.canRefreshTokens = workspace?.semanticTokens?.refreshSupport === true;
    editor.workspace.folders = foldersOf(params);
    return { capabilities: CAPABILITIES, serverInfo: { name: SOURCE, version: VERSION } };
  });
  connection.onInitialized(() => {
    if (!canWatch) return;
    const watchers = [PROJECT_FILE, `*.{${shaderSuffixes()},h,inc}`].map((name) => ({ globPattern: `**/${name}` }));
    connection.client
      .register(DidChangeWatchedFilesNotification.type, { watchers })
      .catch((error) => connection.console.warn(`the editor does not watch files: ${error}`));
  });
  answerRequests(connection, editor);
  connection.listen();
}

function foldersOf({ workspaceFolders, rootUri }: InitializeParams): string[] {
  return (workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : [])).map(pathOf);
}
