// Starts `shadewright lsp`: the workspace's own if it has one, and otherwise the one on the PATH.
const { existsSync } = require("node:fs");
const { join } = require("node:path");
const { workspace } = require("vscode");
const { LanguageClient, TransportKind } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const module = (workspace.workspaceFolders ?? [])
    .map(({ uri }) => join(uri.fsPath, "node_modules/shadewright/dist/bin.cjs"))
    .find((path) => existsSync(path));
  // On Windows npm's command is a script, which only a shell can run.
  const onPath = { command: "shadewright", args: ["lsp"], options: { shell: process.platform === "win32" } };
  const server = module ? { module, args: ["lsp"], transport: TransportKind.stdio } : onPath;
  const scripts = ["javascript", "javascriptreact", "typescript", "typescriptreact"];
  const documentSelector = ["glsl", "hlsl", "slang", "wgsl", ...scripts].map((language) => ({ language }));
  client = new LanguageClient("shadewright", "Shadewright", server, { documentSelector });
  return client.start();
};

exports.deactivate = () => client?.stop();
