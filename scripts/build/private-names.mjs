// Finds the members whose names a minifier may shorten. It shortens a name wherever it stands, so each use must be safe.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const KINDS = [
  // A private member, which is used through `this`.
  {
    declaration: /\bprivate (?:readonly |get |\*)?(\w+)/g,
    safeUse: /(?:\bprivate (?:readonly |get |\*)?|\bthis\.)\w+/g,
  },
  // A method of a class, which is only ever called.
  { declaration: /^ {2}([a-z]\w+)\(.*\): .* \{$/gm, safeUse: /^ {2}\w+(?=\(.*\): .* \{$)|\.\w+(?=\()/gm },
  // A yes-or-no field, unless a string names it. No word of a shading language looks like one.
  {
    declaration: /^ +(?:readonly )?((?:is|has)[A-Z]\w+)\??(?:: boolean| = false| = true)/gm,
    safeUse: /(?<!["\w])\w+/g,
  },
];

/** A call of one of their methods looks like a call of ours. */
const BUILT_INS = [Array, Map, Set, String, Number, RegExp, DataView, Uint8Array, Promise, TextEncoder, TextDecoder];
const OTHER_OWNERS = [
  ...BUILT_INS,
  ...BUILT_INS.map(({ prototype }) => prototype),
  Object,
  Math,
  JSON,
  BigInt,
  [].keys(),
];

/** What callers and the other modules see. */
const PUBLIC_FILES = /^(api|driver|middle.reflect|back)\b/;

/** Matches the members whose names are used in no other way anywhere in the folder. */
export function privateNames(folder) {
  const read = (names) =>
    names.map((name) => readFileSync(join(folder, name), "utf8").replace(/^ *(\/\/|\/?\*).*/gm, "")).join("\n");
  const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".ts"));
  const text = read(files);
  const publicWords = new Set(read(files.filter((name) => PUBLIC_FILES.test(name))).match(/\w+/g));
  const isOurs = (name) => !publicWords.has(name) && !OTHER_OWNERS.some((owner) => name in owner);
  const names = KINDS.flatMap(({ declaration, safeUse }) => {
    const otherWords = new Set(text.replace(safeUse, "").match(/\w+/g));
    return [...text.matchAll(declaration)]
      .map(([, name]) => name)
      .filter((name) => !otherWords.has(name) && isOurs(name));
  });
  return new RegExp(`^(${[...new Set(names)].sort().join("|")})$`);
}
