// A long run of the fuzzer. It prints one finding of each kind, and saves its shortest input under the folder `findings`.
// usage: npm run fuzz -- FIRST-LAST [FOLDER]...
import { mkdirSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { corpus } from "../test/fuzz/corpus.mjs";
import { Fuzzer } from "../test/fuzz/fuzzer.mjs";

const BATCH = 1000;
const SLOW_MILLISECONDS = 5000;

const [range = "1-100000", ...folders] = process.argv.slice(2);
const [first, last] = range.split("-").map(Number);
const fuzzer = new Fuzzer(corpus(folders));
const kinds = new Map();
let compiledCount = 0;

function record({ seed, source, options, fault }) {
  const kind = fault.replace(/'[^']*'|%\w+|\b\d+\b/g, "_").slice(0, 160);
  const known = kinds.get(kind) ?? { count: 0, length: Infinity, name: `findings/${seed}-${basename(options.path)}` };
  if (known.count++ === 0) console.log(`${known.name} ${options.target}${options.optimize ? " -O" : ""}: ${fault}`);
  kinds.set(kind, known);
  if (source.length >= known.length) return;
  known.length = source.length;
  mkdirSync("findings", { recursive: true });
  writeFileSync(known.name, source);
}

for (let seed = first; seed <= last; seed++) {
  const start = performance.now();
  fuzzer.run(seed).forEach(record);
  if (performance.now() - start > SLOW_MILLISECONDS) record({ ...fuzzer.inputFor(seed), fault: "slow" });
  if (seed % BATCH !== 0 && seed !== last) continue;
  compiledCount += fuzzer.compiled.length;
  fuzzer.validate().forEach(record);
}
console.log(`${last - first + 1} inputs, of which ${compiledCount} compiled; ${kinds.size} kinds of finding`);
process.exitCode = kinds.size > 0 ? 1 : 0;
