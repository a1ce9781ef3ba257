// The language server: the greeting, in which each side says what it can do.

import {
  CodeActionKind,
  createConnection,
  DidChangeWatchedFilesNotification,
  DocumentFormattingRequest,
  type InitializeParams,
  type ServerCapabilities,
  TextDocumentSyncKind,
} from "vscode-languageserver/node";
import { LANGUAGES, shaderSuffixes } from "../../core/source/languages.ts";
import { PROJECT_FILE } from "../project/settings.ts";
import { VERSION } from "../shared/version.ts";
import { type Abilities, abilitiesOf } from "./abilities.ts";
import { Editor } from "./editor.ts";
import { pathOf, SOURCE } from "./protocol.ts";
import { answerRequests, PATH_TRIGGERS } from "./requests.ts";
import { LEGEND } from "./tokens.ts";
import { NEUTRAL_SUFFIXES } from "./workspace.ts";

const capabilitiesFor = (client: Abilities): ServerCapabilities => ({
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  hoverProvider: true,
  definitionProvider: true,
  referencesProvider: true,
  documentHighlightProvider: true,
  renameProvider: client.preparesRenames ? { prepareProvider: true } : true,
  completionProvider: { triggerCharacters: [".", "#", "@", ...PATH_TRIGGERS] },
  signatureHelpProvider: { triggerCharacters: ["(", ","] },
  documentSymbolProvider: true,
  semanticTokensProvider: { legend: LEGEND, full: true },
  documentFormattingProvider: !client.registersFormatter,
  ...(client.takesCodeActions && { codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] } }),
});

/** Serves on the process's standard input and output, and ends the process when the editor says so. */
export function serve(): void {
  const connection = createConnection(process.stdin, process.stdout);
  const editor = new Editor(connection);
  connection.onInitialize((params) => {
    editor.abilities = abilitiesOf(params.capabilities);
    editor.workspace.folders = foldersOf(params);
    return { capabilities: capabilitiesFor(editor.abilities), serverInfo: { name: SOURCE, version: VERSION } };
  });
  connection.onInitialized(() => {
    const { client, console } = connection;
    const warn = (error: unknown): void => console.warn(`the editor refuses a feature: ${error}`);
    // So that it is not offered as a formatter for scripts.
    const documentSelector = [...LANGUAGES, "shaderslang"].map((language) => ({ language }));
    if (editor.abilities.registersFormatter)
      client.register(DocumentFormattingRequest.type, { documentSelector }).catch(warn);
    if (!editor.abilities.watchesFiles) return;
    const watchers = [PROJECT_FILE, `*.{${shaderSuffixes()},${NEUTRAL_SUFFIXES}}`].map((name) => ({
      globPattern: `**/${name}`,
    }));
    client.register(DidChangeWatchedFilesNotification.type, { watchers }).catch(warn);
  });
  answerRequests(connection, editor);
  connection.listen();
}

function foldersOf({ workspaceFolders, rootUri }: InitializeParams): string[] {
  return (workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : [])).map(pathOf);
}
