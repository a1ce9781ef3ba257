// Finds and launches Chromium for the tests that need a browser. It draws with SwiftShader, and so needs no GPU.

import { existsSync } from "node:fs";
import { delimiter, extname, join } from "node:path";
import { type Browser, chromium, type Page } from "playwright-core";
import { expect, test } from "vitest";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const FLAGS = [
  "--enable-unsafe-webgpu",
  "--enable-unsafe-swiftshader",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
  "--use-webgpu-adapter=swiftshader",
];
const MISSING = "Chromium is not on the PATH, and SHADEWRIGHT_CHROMIUM does not name it";
const TIMEOUT = 180_000;

export function findChromium() {
  const { SHADEWRIGHT_CHROMIUM, PATH = "" } = process.env;
  const candidates = PATH.split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
  return SHADEWRIGHT_CHROMIUM || candidates.find((path) => existsSync(path));
}

export function launchChromium(): Promise<Browser> {
  // The driver that other tests use would hide Chromium's own.
  const { VK_ICD_FILENAMES, LD_LIBRARY_PATH, ...env } = process.env;
  return chromium.launch({ executablePath: findChromium(), args: FLAGS, env });
}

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

/**
 * Opens a page on localhost whose only files are these, by path; no request leaves the browser. Returns a list that
 * gets the URL of every request.
 */
export async function openFiles(page: Page, files: Record<string, string | Buffer>) {
  const requests: string[] = [];
  await page.route("**/*", (route) => {
    const url = new URL(route.request().url());
    requests.push(url.href);
    const body = { "/": "<!doctype html><body>", ...files }[url.pathname];
    if (body === undefined || url.host !== "localhost") return route.abort();
    return route.fulfill({ body, contentType: extname(url.pathname) === "" ? "text/html" : "text/javascript" });
  });
  await page.goto("http://localhost/");
  return requests;
}
