// An editor, as far as the tests and the benchmark need one: it drives the built server over standard input and output.
import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { createMessageConnection } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";

const COMMAND = fileURLToPath(new URL("../../dist/bin.cjs", import.meta.url));

/** As a present-day editor has them. */
const ABLE = {
  textDocument: {
    semanticTokens: {},
    hover: { contentFormat: ["markdown", "plaintext"] },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
    signatureHelp: { signatureInformation: { parameterInformation: { labelOffsetSupport: true } } },
    rename: { prepareSupport: true },
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: ["quickfix"] } } },
    publishDiagnostics: { relatedInformation: true, tagSupport: { valueSet: [1] } },
  },
};

export class Client {
  root = realpathSync(mkdtempSync(join(tmpdir(), "shadewright lsp é-")));
  texts = new Map();
  waiting = new Map();
  version = 0;

  /** `files` are put on the disk, in the folder that the editor opens. */
  static async start(files = {}, capabilities = ABLE) {
    const client = new Client();
    for (const [name, text] of Object.entries(files)) client.write(name, text);
    client.server = spawn(process.execPath, [COMMAND, "lsp", "--stdio"], { stdio: ["pipe", "pipe", "inherit"] });
    client.connection = createMessageConnection(client.server.stdout, client.server.stdin);
    client.connection.onNotification("textDocument/publishDiagnostics", ({ uri, version, diagnostics }) => {
      const waiter = client.waiting.get(uri);
      if (waiter && (waiter.version ?? version) === version) waiter.resolve(diagnostics);
    });
    // A request to a server that has ended fails at once.
    client.connection.onClose(() => client.connection.dispose());
    client.connection.listen();
    const greeting = { processId: null, rootUri: client.uri(""), capabilities };
    client.capabilities = (await client.connection.sendRequest("initialize", greeting)).capabilities;
    client.connection.sendNotification("initialized", {});
    return client;
  }

  /** Gives the server's exit status. */
  async stop() {
    const status = new Promise((resolve) => this.server.on("exit", resolve));
    await this.connection.sendRequest("shutdown");
    await this.connection.sendNotification("exit");
    await status;
    rmSync(this.root, { recursive: true });
    return status;
  }

  uri(name) {
    return name.includes(":") ? name : pathToFileURL(join(this.root, name)).href;
  }

  nameOf(uri) {
    return decodeURIComponent(uri.slice(this.uri("").length + 1));
  }

  write(name, text) {
    mkdirSync(dirname(join(this.root, name)), { recursive: true });
    writeFileSync(join(this.root, name), text);
    this.texts.set(name, text);
  }

  /** The next that are published for the file. */
  diagnostics(name, version) {
    return new Promise((resolve) => this.waiting.set(this.uri(name), { version, resolve }));
  }

  /** Gives its diagnostics. */
  open(name, text = this.texts.get(name), languageId = "glsl") {
    this.texts.set(name, text);
    const textDocument = { uri: this.uri(name), languageId, version: ++this.version, text };
    this.connection.sendNotification("textDocument/didOpen", { textDocument });
    return this.diagnostics(name, this.version);
  }

  /** Replaces the first `before` in the buffer, and gives the diagnostics. */
  edit(name, before, after) {
    const range = { start: this.position(name, `|${before}`), end: this.position(name, `${before}|`) };
    this.texts.set(name, this.texts.get(name).replace(before, after));
    const textDocument = { uri: this.uri(name), version: ++this.version };
    this.connection.sendNotification("textDocument/didChange", {
      textDocument,
      contentChanges: [{ range, text: after }],
    });
    return this.diagnostics(name, this.version);
  }

  /** `marked` is a piece of the file, with a `|` where the cursor is. */
  position(name, marked) {
    const text = this.texts.get(name);
    const start = text.indexOf(marked.replace("|", ""));
    if (start < 0) throw new Error(`${name} has no '${marked}'`);
    return TextDocument.create("", "", 0, text).positionAt(start + marked.indexOf("|"));
  }

  ask(method, name, marked, more = {}) {
    const position = marked && this.position(name, marked);
    return this.connection.sendRequest(`textDocument/${method}`, {
      textDocument: { uri: this.uri(name) },
      position,
      ...more,
    });
  }

  /** As in `a.frag:3 total`. */
  shown({ uri, range }) {
    const name = this.nameOf(uri);
    return `${name}:${range.start.line + 1} ${TextDocument.create("", "", 0, this.texts.get(name)).getText(range)}`;
  }

  /** Carries out a rename in the client's own copies of the files. */
  apply({ changes }) {
    for (const [uri, edits] of Object.entries(changes)) {
      const name = this.nameOf(uri);
      this.texts.set(name, TextDocument.applyEdits(TextDocument.create("", "", 0, this.texts.get(name)), edits));
    }
  }
}
