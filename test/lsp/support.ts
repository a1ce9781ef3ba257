import { expect, onTestFinished } from "vitest";
import { Client } from "./client.mjs";

/** A server for the length of one test, with short forms of its answers. */
export async function editorOn(files, capabilities?) {
  const client = await Client.start(files, capabilities);
  onTestFinished(async () => expect(await client.stop()).toBe(0));
  const places = (locations) => locations.map((each) => client.shown(each));
  return Object.assign(client, {
    marks: (name, diagnostics) => diagnostics.map(({ range }) => client.shown({ uri: client.uri(name), range })),
    hover: async (name, marked) =>
      (await client.ask("hover", name, marked))?.contents.value
        .replace(/^```\w*\n|\n```/g, "")
        .replaceAll("\n\n", " | "),
    definition: async (name, marked) => places(await client.ask("definition", name, marked)),
    references: async (name, marked) =>
      places(await client.ask("references", name, marked, { context: { includeDeclaration: true } })).sort(),
    labels: async (name, marked) => (await client.ask("completion", name, marked)).items.map(({ label }) => label),
    async signature(name, marked) {
      const { signatures, activeSignature, activeParameter } = await client.ask("signatureHelp", name, marked);
      const { label, parameters } = signatures[activeSignature];
      return [label, label.slice(...parameters[activeParameter].label)];
    },
    /** As in `total:variable:declaration`. */
    async tokens(name) {
      const { data } = await client.ask("semanticTokens/full", name);
      const { tokenTypes, tokenModifiers } = client.capabilities.semanticTokensProvider.legend;
      const lines = client.texts.get(name).split("\n");
      const tokens = [];
      for (let i = 0, line = 0, start = 0; i < data.length; i += 5) {
        line += data[i];
        start = (data[i] > 0 ? 0 : start) + data[i + 1];
        const modifiers = tokenModifiers.filter((_, bit) => data[i + 4] & (1 << bit));
        tokens.push([lines[line].slice(start, start + data[i + 2]), tokenTypes[data[i + 3]], ...modifiers].join(":"));
      }
      return tokens;
    },
    async rename(name, marked, newName) {
      client.apply(await client.ask("rename", name, marked, { newName }));
    },
    async outline(name) {
      const text = ({ name, children }) => (children.length > 0 ? `${name}{${children.map(text).join(" ")}}` : name);
      return (await client.ask("documentSymbol", name)).map(text).join(" ");
    },
  });
}
