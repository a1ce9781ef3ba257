// Finds the members whose names a minifier may shorten. It shortens a name wherever it stands, so each use must be safe.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** A member that is declared, or used through `this`. */
const SAFE_USE = /(?:\bprivate (?:readonly |get |\*)?|\bthis\.)(\w+)/g;
const DECLARATION = /\bprivate (?:readonly |get |\*)?(\w+)/g;

/** Matches the private members whose names are used in no other way anywhere in the folder. */
export function privateNames(folder) {
  const text = readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(".ts"))
    .map((name) => readFileSync(join(folder, name), "utf8").replace(/^ *(\/\/|\/?\*).*/gm, ""))
    .join("\n");
  const otherWords = new Set(text.replace(SAFE_USE, "").match(/\w+/g));
  const names = [...text.matchAll(DECLARATION)].map(([, name]) => name).filter((name) => !otherWords.has(name));
  return new RegExp(`^(${[...new Set(names)].sort().join("|")})$`);
}
