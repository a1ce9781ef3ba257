// Files as people save them give the same module, whether they are the main file or an included one.

import { describe, expect, test } from "vitest";
import { compile } from "../../src/api/index.ts";

const BODY = "// Zoë's\n#define TWICE(x) \\\n  (2 * x)\n/* two\nlines */ int f() { return TWICE(__LINE__); } // end\n";
const FORMS = [
  ["CR LF", (text) => text.replaceAll("\n", "\r\n")],
  ["CR", (text) => text.replaceAll("\n", "\r")],
  ["no last line end", (text) => text.trimEnd()],
  ["a byte order mark", (text) => Buffer.from(`\ufeff${text}`)],
  ["a byte order mark in a string", (text) => `\ufeff${text}`],
  ["UTF-16 LE", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["UTF-16 BE", (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
  ["Latin-1", (text) => Buffer.from(text, "latin1")],
];

describe.each([
  ["glsl", "#version 450\n", "out int o; void main() { o = f(); }\n"],
  ["hlsl", "", "int main() : SV_Target { return f(); }\n"],
])("%s", (language, head, main) => {
  const asMain = (save) => compile(save(head + BODY + main), { language, stage: "fragment" });
  const asHeader = (save) =>
    compile(`${head}#include "h"\n${main}`, { language, stage: "fragment", include: () => save(BODY) });

  test.each(FORMS)("%s", (_, save) => {
    for (const compileAs of [asMain, asHeader]) {
      expect(compileAs(save)).toMatchObject({ ok: true, spirv: compileAs((text) => text).spirv });
    }
  });

  test("a stray character is named by its code point", () => {
    const [{ message, line }] = asHeader((text) => text.replace("int f", "int\u00a0f")).diagnostics;
    expect([message, line]).toEqual([expect.stringContaining("U+00A0"), 5]);
  });
});
