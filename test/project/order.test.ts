// The build may put a module's declarations in any listed order, and it must do the same in each.

import fc from "fast-check";
import { expect, test } from "vitest";
import { declarationsOf, sortedAsListed } from "../../scripts/build/order.mjs";

const TEXT = `// src/a.ts
var log = [], table = { twice }, Base = class { size() { return table.twice(2); } };
function twice(x) { return log.push(x) + x * 2; }
var first = twice(1), holder = { log, count: log.length };
// src/b.ts
var Derived = class extends Base {}, names = new Map(Object.entries({ a: 1 })), SEEN = [], ALL = { SEEN, Derived };
SEEN.push(1);
var copy = new Set(SEEN);
function twice2(x) { return twice(x) + names.get("a"); }
log.push(twice2(5));
var result = [first, holder, new ALL.Derived().size(), ALL.SEEN, copy];`;

test("only functions and plain data may move", () => {
  const movable = declarationsOf(TEXT).filter(({ kind }) => kind !== "code");
  expect(movable.map(({ key }) => key)).toEqual([
    "a log",
    "a table",
    "a Base",
    "a twice",
    "b Derived",
    "b names",
    "b SEEN",
    "b ALL",
    "b twice",
  ]);
});

test("no list changes what a module computes", () => {
  const declarations = declarationsOf(TEXT);
  const resultOf = (text) => new Function(`${text}; return result;`)();
  const lists = fc.shuffledSubarray([...declarations.map(({ key }) => key), "a gone"]);
  const keepsResult = fc.property(lists, (keys) => {
    const sorted = sortedAsListed(declarations, keys);
    expect(resultOf(sorted.map(({ text }) => text).join(";"))).toEqual(resultOf(TEXT));
  });
  fc.assert(keepsResult, { seed: 1, numRuns: 300 });
});
