// What the tests of WGSL as a source language share.

import { expect, test } from "vitest";
import { type CheckOptions, check } from "../../src/api/index.ts";
import { complaintAbout, openDawn } from "../wgsl/dawn.mjs";

export const WGSL = { language: "wgsl" } as const;
export const BOUND = "@group(0) @binding(0)";

export function diagnosticsOf(source: string, options?: CheckOptions) {
  return check(source, { ...WGSL, ...options }).diagnostics;
}

/** As in `["undeclared@2"]`. */
export function errorsIn(source: string, options?: CheckOptions) {
  return diagnosticsOf(source, options).flatMap(({ severity, code, line }) =>
    severity === "error" ? `${code}@${line}` : [],
  );
}

/** Each row is a source and the code of its one error, or "" if it is valid. Dawn must agree, if it is there to ask. */
export function testVerdicts(
  rows: readonly (readonly [source: string, code: string])[],
  wrap = (text: string) => text,
) {
  test.each(rows)("%s: %s", async (text, code) => {
    const source = wrap(text);
    expect(errorsIn(source).map((error) => error.split("@")[0])).toEqual(code === "" ? [] : [code]);
    const { device } = await openDawn("null");
    if (device !== undefined || process.env.SHADEWRIGHT_REQUIRE_TOOLS) {
      expect((await complaintAbout(source)) === "", "Dawn accepts it").toBe(code === "");
    }
  });
}

export const inFunction = (statements: string) => `fn f() { ${statements} }`;
