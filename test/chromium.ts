// Tests that need a browser.

import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { findChromium, launchChromium } from "./browser.mjs";

export { findChromium, launchChromium, openFiles } from "./browser.mjs";

const MISSING = "Chromium is not on the PATH, and SHADEWRIGHT_CHROMIUM does not name it";
const TIMEOUT = 180_000;

/** A test with a page in a browser of its own. It skips without Chromium, unless SHADEWRIGHT_REQUIRE_TOOLS is set. */
export function testInChromium(name: string, body: (page: Page) => Promise<void>) {
  test(name, { timeout: TIMEOUT }, async ({ skip }) => {
    if (findChromium() === undefined) process.env.SHADEWRIGHT_REQUIRE_TOOLS ? expect.fail(MISSING) : skip(MISSING);
    const browser = await launchChromium();
    try {
      await body(await browser.newPage());
    } finally {
      await browser.close();
    }
  });
}
