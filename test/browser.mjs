// Finds and launches Chromium. It draws with SwiftShader, and so needs no GPU.

import { existsSync } from "node:fs";
import { delimiter, extname, join } from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const FLAGS = [
  "--enable-unsafe-webgpu",
  "--enable-unsafe-swiftshader",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
  "--use-webgpu-adapter=swiftshader",
];

export function findChromium() {
  const { SHADEWRIGHT_CHROMIUM, PATH = "" } = process.env;
  const candidates = PATH.split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
  return SHADEWRIGHT_CHROMIUM || candidates.find((path) => existsSync(path));
}

export function launchChromium() {
  // The driver that other tests use would hide Chromium's own.
  const { VK_ICD_FILENAMES, LD_LIBRARY_PATH, ...env } = process.env;
  return chromium.launch({ executablePath: findChromium(), args: FLAGS, env });
}

/**
 * Opens a page on localhost whose only files are these, by path; no request leaves the browser. Returns a list that
 * gets the URL of every request.
 */
export async function openFiles(page, files) {
  const requests = [];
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
