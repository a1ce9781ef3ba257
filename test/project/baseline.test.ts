import { expect, test } from "vitest";
import { ITERATION_HELPERS, rewriteForBaseline } from "../../scripts/build/baseline/index.mjs";

const rewritten = (text) => rewriteForBaseline(new Map([["main", text]])).get("main");
const run = (text) => new Function(`"use strict"; ${ITERATION_HELPERS}; const out = []; ${text}; return out;`)();

test.each([
  ["an array that grows", "const a = [1, 2]; for (const x of a) if (out.push(x) < 4) a.push(x + 2);"],
  ["a set that grows", "const s = new Set([1]); for (const x of s) if (out.push(x) < 4) s.add(x + 1);"],
  ["a set that shrinks", "const s = new Set([1, 2, 3]); for (const x of s) s.delete(out.push(x) + 1);"],
  ["a map", "for (const [k, { v }] of new Map([[1, { v: 2 }]])) out.push(k, v);"],
  ["code points", 'for (const c of "a\\u{1f600}") out.push(c);'],
  ["an endless generator", "function* g() { for (;;) yield 1; } for (const x of g()) if (out.push(x) > 2) break;"],
  ["nested loops", "for (const a of [[1, 2], [3]]) for (let b of a) { if (b++ === 1) continue; out.push(b); }"],
  ["closures", "const fs = []; for (const x of [1, 2]) fs.push(() => x); out.push(fs[0](), fs[1]());"],
  ["a loop as a branch", "if (out.length) for (const x of [1]) out.push(x); else out.push(2);"],
  ["a label", "a: for (const x of [1, 2]) for (const y of [3, 4]) { out.push(x * y); continue a; }"],
  ["gaps and defaults", "const [, a, b = a, c] = [1, 2]; out.push(a, b, c);"],
  ["the start of a set", "const [a, b, c = 9] = new Set([4, 5]); out.push(a, b, c);"],
  ["the start of an iterator", "const i = [1, 2, 3].values(); const [a] = i; out.push(a, ...i);"],
  ["a parameter", "out.push([[1, 2]].map(([a, b]) => ({ a, b })), [new Set([3])].map(([a]) => { return a; }));"],
])("rewriting iteration keeps the meaning of %s", (_, text) => {
  expect(rewritten(text)).not.toBe(text);
  expect(run(rewritten(text))).toEqual(run(text));
});

test.each([
  ["precedence", "function f(a, b) { return a - b; } out.push(2 * f(5, 3 - 1));"],
  ["swapped names", "function f(a, b) { return a - b; } const a = 1, b = 5; out.push(f(b, a));"],
  ["fields", "function f({ a, b: c }, i) { return a.i + c[i]; } const o = { a: { i: 1 }, b: [2] }; out.push(f(o, 0));"],
])("a formula is inlined, with its %s", (_, text) => {
  expect(rewritten(text)).not.toMatch(/push\(.*f\(/);
  expect(run(rewritten(text))).toEqual(run(text));
});

test.each([
  ["an argument has an effect", "function f(a) { return a + a; } f(i++); f(g());"],
  ["an argument is missing or spread", "function f(a) { return a; } f(); f(...b);"],
  ["the body names something else", "function f(a) { return a + b; } f(1);"],
  ["the body has an effect", "function f(a) { return a.b++; } function g(a) { return delete a.b; } f(o); g(o);"],
  ["a parameter has a default", "function f(a = 1) { return a; } f(b);"],
])("a call stays if %s", (_, text) => {
  expect(rewritten(text)).toBe(text);
});

test("a formula is inlined in the modules that import it", () => {
  const texts = new Map([
    ["chunk", "function f(a){return a>1}export{f as x};"],
    ["main", 'import{x as g}from"./chunk.js";g(b);'],
  ]);
  expect(rewriteForBaseline(texts).get("main")).toBe('import{x as g}from"./chunk.js";(b>1);');
});
