// Improves the order of a module's declarations for gzip, and writes it to build/orders. See build/order.mjs.
// usage: find-order.mjs MODULE [PASSES]   as in `find-order.mjs index 300`. Without a file it starts afresh.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { minifySync } from "oxc-minify";
import { bundled, libraryModules } from "./build/library.mjs";
import { declarationsOf, keysOf, orderFile, sortedAsListed } from "./build/order.mjs";

const WINDOW = 32_000;
/** Beyond the window a phrase must be spelt out, which takes about this many bits. */
const MISS_BITS = 24;
const PHRASE_LENGTH = 7;
/** A phrase that more declarations than this have is always in the window. */
const COMMON = 150;
/** In each pass, a declaration is tried beside this many that share a phrase with it. */
const TRIES = 4;

const [name, passes = 100] = process.argv.slice(2);
const root = fileURLToPath(new URL("..", import.meta.url));
const modules = libraryModules(JSON.parse(readFileSync(`${root}/package.json`, "utf8")));
const module = modules.find((each) => each.name === name);
if (module === undefined) throw new Error(`name one of ${modules.map((each) => each.name).join(", ")}`);

const text = await bundled(root, module, true);
const declarations = declarationsOf(text);
const minified = declarationsOf(minifySync("module.js", text, { module: true, compress: false }).code);
declarations.forEach((each, i) => {
  Object.assign(each, { index: i, text: minified[i].text });
});
/** Where the middle of each declaration is, by its index. */
const places = new Float64Array(declarations.length);

const isFresh = !existsSync(orderFile(name));
const order = sortedAsListed(declarations, isFresh ? declarations.map(({ key }) => key) : keysOf(name));
findSharedPhrases();
let least = Infinity;
for (let pass = 0; pass <= passes; pass++) {
  const size = gzipSync(order.map((each) => each.text).join(";")).length;
  if (size < least) writeFileSync(orderFile(name), order.map(({ key }) => `${key}\n`).join(""));
  least = Math.min(least, size);
  if (pass % 25 === 0) console.log(`pass ${pass}: about ${least} bytes`);
  // A wider window at first lets groups that are far apart find each other.
  const heat = 1 - pass / passes;
  improve(Math.round(WINDOW * (isFresh ? Math.max(1, 3 * heat) : 1)), (isFresh ? 2 : 0.7) * heat);
}

/** Gives each declaration its `phrases`, each with its weight and the indices of the others that have it. */
function findSharedPhrases() {
  const phrases = new Map();
  for (const each of declarations) {
    const starts = [...each.text.matchAll(/\b\w|[A-Z](?=[a-z]{2})|[^\w\s]/g)];
    const stretches = starts.map(({ index }) => ` ${each.text.slice(index, index + PHRASE_LENGTH)}`);
    for (const phrase of new Set([...(each.text.match(/[A-Za-z_$][\w$]+/g) ?? []), ...stretches])) {
      if (!phrases.has(phrase)) phrases.set(phrase, []);
      phrases.get(phrase).push(each.index);
    }
    each.phrases = [];
  }
  for (const [phrase, owners] of phrases) {
    if (owners.length < 2 || owners.length > COMMON) continue;
    // A whole word counts for more than one of the stretches that overlap.
    const shared = { weight: (phrase[0] === " " ? 1 : 2) * owners.length ** 0.15, owners: Int32Array.from(owners) };
    for (const index of owners) declarations[index].phrases.push(shared);
  }
}

/** Moves each declaration in turn to where it is cheaper, or no more than `slack` dearer. */
function improve(window, slack) {
  const bits = Float32Array.from({ length: window + 1 }, (_, i) => (i === window ? MISS_BITS : Math.log2(i + 400)));
  let end = 0;
  for (const { index, text } of order) {
    places[index] = end + text.length / 2;
    end += text.length;
  }
  const firstCode = places[order.find(({ kind }) => kind === "code").index];
  for (const each of order) {
    if (each.kind === "code" || each.phrases.length === 0) continue;
    let best = costAt(each, places[each.index], bits) + slack * Math.sqrt(each.phrases.length);
    for (let i = 0; i < TRIES; i++) {
      const neighbour = oneOf(oneOf(each.phrases).owners);
      const place = places[neighbour] + declarations[neighbour].text.length / 2;
      const cost = each.kind === "data" && place >= firstCode ? Infinity : costAt(each, place, bits);
      if (cost < best) [best, places[each.index]] = [cost, place];
    }
  }
  order.sort((a, b) => places[a.index] - places[b.index]);
}

/** The bits that a declaration adds there: for each phrase, two references take the place of one. */
function costAt({ index, text, phrases }, place, bits) {
  const window = bits.length - 1;
  const bitsFor = (distance) => bits[Math.min(window, distance) | 0];
  let cost = 0;
  for (const { weight, owners } of phrases) {
    let before = window;
    let after = window;
    for (let i = 0; i < owners.length; i++) {
      if (owners[i] === index) continue;
      const distance = places[owners[i]] - place;
      if (distance < 0) before = Math.min(before, -distance);
      else after = Math.min(after, distance);
    }
    cost += weight * (bitsFor(before + text.length / 2) + bitsFor(after + text.length / 2) - bitsFor(before + after));
  }
  return cost;
}

function oneOf(items) {
  return items[Math.floor(Math.random() * items.length)];
}
