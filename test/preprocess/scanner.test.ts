import fc from "fast-check";
import { expect, test } from "vitest";
import { Basic } from "../../src/core/types/basic.ts";
import { expand, read } from "./read.ts";

const ALL_TYPES = "#extension GL_EXT_shader_explicit_arithmetic_types : enable\n";

test("the longest punctuator wins", () => {
  expect(expand("a<<=b>>c+++d^^e&&=f::g!=h===i")).toBe("a <<= b >> c ++ + d ^^ e && = f :: g != h == = i");
});

test("comments are white space", () => {
  expect(expand("a/**/b // c\nd /* // */ e /*/ f */ / g")).toBe("a b d e / g");
  expect(read("a\n/* b").errors).toEqual(["unterminated@2"]);
});

test.each([
  ["42", Basic.Int, 42],
  ["4294967295", Basic.Int, -1],
  ["017", Basic.Int, 15],
  ["0xfEu", Basic.Uint, 254],
  ["65535us", Basic.Uint16, 65535],
  ["9007199254740993l", Basic.Int64, 9007199254740993n],
  ["0xFFFFFFFFFFFFFFFFUL", Basic.Uint64, 2n ** 64n - 1n],
  ["1.", Basic.Float, 1],
  [".5f", Basic.Float, 0.5],
  ["09.5", Basic.Float, 9.5],
  ["1e-3", Basic.Float, 0.001],
  ["0.1LF", Basic.Double, 0.1],
  ["2.0hf", Basic.Float16, 2],
])("%s has its type and value", (text, basic, value) => {
  expect(read(ALL_TYPES + text)).toMatchObject({ tokens: [{ text, basic, value }], errors: [] });
});

test("a decimal fraction is rounded correctly", () => {
  const digits = fc.stringMatching(/^\d{1,11}$/);
  fc.assert(
    fc.property(
      digits,
      digits,
      (whole, part) => read(`${whole}.${part}`).tokens[0].value === Number(`${whole}.${part}`),
    ),
    { seed: 1, numRuns: 300 },
  );
});

test.each(["08", "0x", "4294967296", "0x100000000", "1e+", "5f"])("%s is refused", (text) => {
  expect(read(text).errors).toEqual(["bad-literal@1"]);
});

test("a suffix needs its version or extension", () => {
  expect(read("#version 110\n1u\n1.0f\n1.0").errors).toEqual(["needs-version@2", "needs-version@3"]);
  expect(read("1l\n1.0hf").errors).toEqual(["needs-extension@1", "needs-extension@2"]);
});

test("in ES a literal outside the range of a float is infinite or zero", () => {
  const values = read("#version 300 es\n1e39 1e-39 3e38").tokens.map(({ value }) => value);
  expect(values).toEqual([Infinity, 0, 3e38]);
});

test("a string needs an extension, and has escapes", () => {
  expect(read('"a"').errors).toEqual(["needs-extension@1"]);
  expect(expand('#extension GL_EXT_debug_printf : enable\n"a\\t\\x41\\101\\""')).toBe('"a\tAA""');
});

test("a stray character is named, and passed over", () => {
  const { text, messages } = read("a \u2212 b $ \u{1f600}\0c");
  expect(text).toBe("a b c");
  expect(messages.map((message) => message.split(" ")[2])).toEqual(["U+2212", "'$'", "U+1F600", "U+0000"]);
});

test.each(["\n", "\r\n", "\r"])("a backslash joins lines that end in %j, and places stay true", (end) => {
  const { text, places } = read("ab\\\ncd 1\\\n.5 +\\\n=\n  z".replaceAll("\n", end));
  expect(text).toBe("abcd 1.5 += z");
  expect(places().map(({ line, column }) => `${line}:${column}`)).toEqual(["1:1", "2:4", "3:4", "5:3"]);
});

test("a backslash continues a comment only in versions that continue lines", () => {
  expect(read("// a\\\nb\nc")).toMatchObject({ text: "c", warnings: ["line-continuation@1"] });
  expect(read("#version 100\n// a\\\nb\nc")).toMatchObject({ text: "b c", errors: [] });
  expect(read("#version 330\na\\\nb").errors).toEqual(["needs-version@2"]);
});

test("the second byte of a Shift JIS character is not a backslash", () => {
  expect(expand(new TextDecoder().decode(Uint8Array.of(47, 47, 0x95, 0x5c, 10, 97)))).toBe("a");
});

test("many different names stay different", () => {
  const text = Array.from({ length: 3000 }, (_, i) => `n${i % 1500}`).join(" ");
  expect(expand(text)).toBe(text);
  expect(read("a".repeat(1025)).errors).toEqual(["limit@1"]);
});

test("any text ends, without an internal error", () => {
  const pieces =
    '#define #if #else #endif #line #include #undef \n \n \\\n ( ) , ## # a b 1 . " /* */ // defined'.split(" ");
  const texts = fc.array(fc.constantFrom(...pieces, " ", " "), { maxLength: 40, size: "max" });
  fc.assert(
    fc.property(texts, fc.boolean(), (parts, followsC) => {
      const { errors } = read(`#define a(b, c) b ## c a\n#define b a(\n${parts.join("")}`, { followsC });
      return !errors.includes("internal");
    }),
    { seed: 1, numRuns: 2000 },
  );
});
