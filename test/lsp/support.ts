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
    async outline(name) {
      const text = ({ name, children }) => (children.length > 0 ? `${name}{${children.map(text).join(" ")}}` : name);
      return (await client.ask("documentSymbol", name)).map(text).join(" ");
    },
  });
}
