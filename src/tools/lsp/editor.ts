// Follows the editor's buffers, and keeps their diagnostics current.

import {
  type Connection,
  type Diagnostic,
  DiagnosticSeverity,
  type TextDocumentPositionParams,
  TextDocuments,
} from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { abilitiesOf } from "./abilities.ts";
import { Places, pathOf, SOURCE } from "./protocol.ts";
import { problemsOf, type View } from "./view.ts";
import { Workspace } from "./workspace.ts";

export class Editor {
  readonly workspace = new Workspace();
  abilities = abilitiesOf({});

  private readonly documents = new TextDocuments(TextDocument);
  private readonly uris = new Map<string, string>();
  /** By path, the views that the editor's diagnostics are from: one for each shader in the file. */
  private readonly published = new Map<string, readonly View[]>();
  /** Since they were last checked. */
  private readonly edited = new Set<string>();
  private isScheduled = false;

  constructor(private readonly connection: Connection) {
    const { documents, workspace } = this;
    documents.onDidChangeContent(({ document }) => {
      const path = pathOf(document.uri);
      this.uris.set(path, document.uri);
      workspace.files.open(path, document.getText(), document.languageId);
      this.published.delete(path);
      workspace.changed(path);
      this.edited.add(path);
      this.#schedule();
    });
    documents.onDidClose(({ document: { uri } }) => {
      for (const map of [this.uris, this.published]) map.delete(pathOf(uri));
      workspace.files.close(pathOf(uri));
      connection.sendDiagnostics({ uri, diagnostics: [] });
      this.refresh();
    });
    // Not every editor watches files, so a save is taken as a sign that others may have changed too.
    documents.onDidSave(() => this.refresh());
    connection.onDidChangeWatchedFiles(() => this.refresh());
    documents.listen(connection);
  }

  places(): Places {
    return new Places(this.workspace.files, this.uris, this.abilities);
  }

  offsetOf({ textDocument: { uri }, position }: TextDocumentPositionParams): number {
    const document =
      this.documents.get(uri) ?? TextDocument.create(uri, "", 0, this.workspace.files.textOf(pathOf(uri)));
    return document.offsetAt(position);
  }

  refresh(): void {
    this.workspace.reset();
    this.#schedule();
  }

  #schedule(): void {
    if (this.isScheduled) return;
    this.isScheduled = true;
    // A timer lets the edits that have already arrived be read first.
    setTimeout(() => {
      this.isScheduled = false;
      this.#publishNext();
    });
  }

  /** One file at a turn and the edited one first, so that a header with many open includers does not hold up typing. */
  #publishNext(): void {
    const { workspace, published } = this;
    const open = [...this.edited, ...this.uris.keys()].filter((path) => this.uris.has(path));
    const path = open.find((each) => !this.#isPublished(each));
    if (path === undefined) return;
    const uri = this.places().uri(path);
    const isEdited = this.edited.delete(path);
    try {
      const shaders = workspace.files.shadersIn(path);
      const views = shaders.map((each) => workspace.viewOf(each));
      published.set(path, views);
      const diagnostics = views.flatMap((view, i) => this.#diagnosticsOf(view, shaders[i]));
      this.connection.sendDiagnostics({ uri, version: this.documents.get(uri)?.version, diagnostics });
      if (this.abilities.refreshesTokens && !isEdited) this.#refreshTokens();
      this.#schedule();
    } catch (error) {
      this.connection.console.error(`cannot check ${path}: ${error}`);
    }
  }

  #isPublished(path: string): boolean {
    const { workspace } = this;
    const views = this.published.get(path);
    return (
      views !== undefined && workspace.files.shadersIn(path).every((each, i) => workspace.isCurrent(each, views[i]))
    );
  }

  /** An editor asks for tokens after an edit, but cannot know that another file has changed which lines are read. */
  #refreshTokens(): void {
    const { languages, console } = this.connection;
    languages.semanticTokens.refresh().catch((error) => console.warn(`the editor keeps its tokens: ${error}`));
  }

  #diagnosticsOf(view: View, path: string): Diagnostic[] {
    const { analysis, projectFault } = view;
    const places = this.places();
    const range = places.range({ path, start: 0, end: 0 });
    return [
      ...(projectFault ? [{ range, severity: DiagnosticSeverity.Error, source: SOURCE, message: projectFault }] : []),
      ...problemsOf(view, path, this.workspace.files).map((problem) => places.diagnostic(problem)),
      ...(this.abilities.hasSemanticTokens ? [] : analysis.inactiveIn(path).map((span) => places.inactiveHint(span))),
    ];
  }
}
