// Times the language server on one shader, over standard input and output, as an editor sees it.
// usage: npm run bench:lsp -- FILE
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { Client } from "../test/lsp/client.mjs";

const EDITS = 60;

const [path] = process.argv.slice(2);
if (path === undefined) {
  console.error("usage: npm run bench:lsp -- FILE");
  process.exit(1);
}
const [name, text] = [basename(path), readFileSync(path, "utf8")];
const [head] = /void\s+main\s*\([^)]*\)\s*\{/.exec(text);
const client = await Client.start({ [name]: text });
const times = new Map();

async function timed(label, action) {
  const start = performance.now();
  const result = await action();
  times.set(label, [...(times.get(label) ?? []), performance.now() - start]);
  return result;
}

await timed("opening, to diagnostics", () => client.open(name));
for (let i = 0; i < EDITS / 2; i++) {
  const broken = `${head} gl_FragCoord.`;
  const errors = await timed("an edit, to diagnostics", () => client.edit(name, head, broken));
  if (!errors.some(({ severity }) => severity === 1)) throw new Error("the mistake was not reported");
  await timed("completing a member", () => client.ask("completion", name, `${broken}|`));
  await timed("an edit, to diagnostics", () => client.edit(name, broken, head));
  await timed("completing a name", () => client.ask("completion", name, `${head}|`));
  await timed("hover", () => client.ask("hover", name, head.replace("main", "|main")));
}
await client.stop();

console.log(`${name}, ${text.trimEnd().split("\n").length} lines; milliseconds`);
console.log(`${"".padEnd(26)}  median     90%   worst`);
for (const [label, all] of times) {
  all.sort((a, b) => a - b);
  const figures = [0.5, 0.9, 1].map((share) => all[Math.ceil(share * all.length) - 1].toFixed(1).padStart(8));
  console.log(label.padEnd(26) + figures.join(""));
}
