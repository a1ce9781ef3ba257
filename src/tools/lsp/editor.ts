// Follows the editor's buffers, and keeps their diagnostics current.

import {
  type Connection,
  type Diagnostic,
  DiagnosticSeverity,
  type TextDocumentPositionParams,
  TextDocuments,
} from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { Places, pathOf, SOURCE } from "./protocol.ts";
import { type View, Workspace } from "./workspace.ts";

export class Editor {
  readonly workspace = new Workspace();
  /** Without them, inactive lines are told of as hints. */
  hasSemanticTokens = false;
  canRefreshTokens = false;

  private readonly documents = new TextDocuments(TextDocument);
  private readonly uris = new Map<string, string>();
  /** By path, the view that the editor's diagnostics are from. */
  private readonly published = new Map<string, View>();
  /** Since they were last checked. */
  private readonly edited = new Set<string>();
  private isScheduled = false;

  constructor(private readonly connection: Connection) {
    const { documents, workspace } = this;
    documents.onDidChangeContent(({ document }) => {
      const path = pathOf(document.uri);
      this.uris.set(path, document.uri);
      workspace.buffers.set(path, { text: document.getText(), languageId: document.languageId });
      workspace.changed(path);
      this.edited.add(path);
      this.schedule();
    });
    documents.onDidClose(({ document: { uri } }) => {
      for (const map of [this.uris, this.published, workspace.buffers]) map.delete(pathOf(uri));
      connection.sendDiagnostics({ uri, diagnostics: [] });
      this.refresh();
    });
    // Not every editor watches files, so a save is taken as a sign that others may have changed too.
    documents.onDidSave(() => this.refresh());
    connection.onDidChangeWatchedFiles(() => this.refresh());
    documents.listen(connection);
  }

  places(): Places {
    return new Places((path) => this.workspace.textOf(path), this.uris);
  }

  offsetOf({ textDocument: { uri }, position }: TextDocumentPositionParams): number {
    const document = this.documents.get(uri) ?? TextDocument.create(uri, "", 0, this.workspace.textOf(pathOf(uri)));
    return document.offsetAt(position);
  }

  refresh(): void {
    this.workspace.reset();
    this.schedule();
  }

  private schedule(): void {
    if (this.isScheduled) return;
    this.isScheduled = true;
    // A timer lets the edits that have already arrived be read first.
    setTimeout(() => {
      this.isScheduled = false;
      this.publishNext();
    });
  }

  /** One file at a turn and the edited one first, so that a header with many open includers does not hold up typing. */
  private publishNext(): void {
    const { workspace, published } = this;
    const open = [...this.edited, ...this.uris.keys()].filter((path) => this.uris.has(path));
    const path = open.find((each) => !workspace.isCurrent(each, published.get(each)));
    if (path === undefined) return;
    const uri = this.places().uri(path);
    const isEdited = this.edited.delete(path);
    try {
      const view = workspace.viewOf(path);
      published.set(path, view);
      const diagnostics = this.diagnosticsOf(view, path);
      this.connection.sendDiagnostics({ uri, version: this.documents.get(uri)?.version, diagnostics });
      if (this.canRefreshTokens && !isEdited) this.refreshTokens();
      this.schedule();
    } catch (error) {
      this.connection.console.error(`cannot check ${path}: ${error}`);
    }
  }

  /** An editor asks for tokens after an edit, but cannot know that another file has changed which lines are read. */
  private refreshTokens(): void {
    const { languages, console } = this.connection;
    languages.semanticTokens.refresh().catch((error) => console.warn(`the editor keeps its tokens: ${error}`));
  }

  private diagnosticsOf({ analysis, projectFault }: View, path: string): Diagnostic[] {
    const places = this.places();
    const range = places.range({ path, start: 0, end: 0 });
    return [
      ...(projectFault ? [{ range, severity: DiagnosticSeverity.Error, source: SOURCE, message: projectFault }] : []),
      ...analysis.problemsIn(path).map((problem) => places.diagnostic(problem)),
      ...(this.hasSemanticTokens ? [] : analysis.inactiveIn(path).map((span) => places.inactiveHint(span))),
    ];
  }
}
