import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { eventually, openTab, paste, pixels, press, servePlayground, start, textOf } from "./support.ts";

const test = servePlayground();

const PLAIN = "#version 450\nout vec4 color;\nvoid main() { color = vec4(1, 0, 0, 1); }\n";
const FIRST_FORMAT =
  "#1.JcxNCsJADEDhq4SsWgj9Ed2Mx1BcFSTIdCxO05JmXFh6Fm_hBXox0S4fPL4ZpyHpzaPDsoSg62d9-0baOLDtoedOshwcnC7XM2vwBjOot6QC25LVBFVxIKgI6vwISyNIGFlC4vBT73GKSDjZlq1y6L0YEtofRIfPFB8sdbFDwmG0ru9eHp1p8ssX";

const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
const focused = (page) => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);

async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return [download.suggestedFilename(), readFileSync(await download.path())];
}

test("a mistake is marked where it is, and once it is mended each target can be taken away", async (page, address) => {
  const requests = [];
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await start(page, address);
  page.on("request", (request) => request.url().startsWith("blob:") || requests.push(request.url()));

  const head = "#version 450\nuniform F { float time; vec3 resolution; };\n#line 1\nin vec2 uv;\nout vec4 color;\n";
  await paste(page, `${head}void main() { color = vec4(step(0.25, uv.y), 0.2, resolution.z, 1);\ncolr.r -= 0.2; }`);
  await textOf(page, "#problems").toMatch(/^7:1'colr' is not declareddid you mean 'color'\?$/);
  expect(await page.locator(".cm-lintRange-error").innerText()).toBe("colr");

  await page.locator("#problems button").click();
  for (const key of ["ArrowRight", "ArrowRight", "ArrowRight", "o"]) await page.keyboard.press(key);
  await textOf(page, "#status").toMatch(/^\d+ bytes of SPIR-V in [\d.]+ ms$/);
  expect(await page.locator(".cm-lintRange-error").count()).toBe(0);
  await eventually(() => pixels(page)).toBe("c3f");

  for (const [tab, text, suffix] of [
    ["WGSL", "struct F", "wgsl"],
    ["GLSL", "#version 460", "glsl"],
    ["HLSL", "cbuffer", "hlsl"],
    ["Metal", "metal_stdlib", "metal"],
    ["TypeScript", "export", "ts"],
    ["Tree", "function main", "txt"],
    ["Reflection", '"parameters"', "json"],
  ]) {
    await openTab(page, tab);
    await textOf(page, "#code").toContain(text);
    const [name, bytes] = await downloaded(page, "Download");
    await page.locator("#copy").click();
    await eventually(() => page.evaluate(() => navigator.clipboard.readText())).toBe(`${bytes}`);
    expect(name).toBe(`main.glsl.${suffix}`);
  }
  expect(await page.locator(".padding").first().getAttribute("title")).toBe("padding: offset 4, size 12");
  await openTab(page, "SPIR-V");
  await textOf(page, "#code").toContain("OpEntryPoint Fragment");
  expect((await downloaded(page, "Download"))[1].readUInt32LE()).toBe(0x07230203);
  expect(requests).toEqual([]);
});

test("no step loses the source", async (page, address) => {
  await start(page, address + FIRST_FORMAT);
  await textOf(page, "#source").toContain("SV_Target");
  await page.getByLabel("Shader source").press("ControlOrMeta+Z");
  await textOf(page, "#source").toContain("SV_Target");
  expect(page.url()).toBe(address + FIRST_FORMAT);

  await paste(page, PLAIN);
  await page.keyboard.insertText("// at once");
  await page.reload();
  await textOf(page, "#source").toContain("// at once");

  await page.getByLabel("Shader source").press("ControlOrMeta+End");
  await page.keyboard.insertText(", and more");
  const steps = await page.evaluate(() => history.length);
  await page.selectOption("#example", "Sphere (HLSL)");
  await eventually(() => page.evaluate(() => history.length)).toBe(steps + 1);
  await page.goBack();
  await textOf(page, "#source").toContain("// at once, and more");
  await page.goForward();
  await textOf(page, "#source").toContain("struct Sphere");

  const link = page.url();
  await page.goto(link.slice(0, -30) + (link.at(-30) === "A" ? "B" : "A") + link.slice(-29));
  await textOf(page, "#alert").toContain("The link is damaged");
});

test("the keyboard reaches everything, and the editor knows the source", async (page, address) => {
  await start(page, address);
  await page.selectOption("#example", "Clouds (Shadertoy)");
  await textOf(page, "#controls").toContain("cover");
  const word = await page.getByText("layers", { exact: true }).first();
  await word.hover();
  await textOf(page, ".hover").toMatch(/float layers\(.*vec2 p\)\s+Noise at five scales\./);
  await word.click({ modifiers: ["ControlOrMeta"] });
  await textOf(page, "#files [aria-selected=true]").toBe("noise.glsl");
  await textOf(page, ".cm-activeLine >> nth=0").toBe("float layers(vec2 p) {");
  for (const key of ["End", "Enter"]) await page.keyboard.press(key);
  await page.keyboard.type("iResol");
  await textOf(page, ".cm-tooltip-autocomplete").toContain("iResolution");
  await page.keyboard.press("Escape");

  await textOf(page, "#way-out").toBe("Esc, then Tab, leaves the editor");
  await textOf(page, "#problems").toContain("noise.glsl:9:");
  for (const key of ["Escape", "Tab"]) await page.keyboard.press(key);
  expect(await focused(page)).toContain("iResol");
  await page.getByRole("tab", { name: "Preview" }).press("ArrowRight");
  expect(await focused(page)).toBe("SPIR-V");
  for (const key of ["ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
  await textOf(page, "#views [aria-selected=true]").toBe("Tree");
});

test("files are opened, dropped, made and saved, and entry points are chosen", async (page, address) => {
  await start(page, address);
  const entry = (name, colour) => `[shader("fragment")] float4 ${name}() : SV_Target { return ${colour}; }\n`;
  const source = `import paint;\n${entry("first", "red()")}${entry("second", "red().gbra")}`;
  await page.locator("#picker").setInputFiles([file("two.slang", source), file("a.spv", "\x03\x02\x23\x07\0\0\x01\0")]);
  await textOf(page, "#alert").toContain("a.spv");
  await textOf(page, "#problems").toContain("paint");
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["public float4 red() { return float4(1, 0, 0, 1); }"], "paint.slang"));
    return transfer;
  });
  await page.getByLabel("Shader source").dispatchEvent("drop", { dataTransfer });
  await eventually(() => pixels(page)).toBe("f00");
  await page.selectOption("#entry", "second");
  await eventually(() => pixels(page)).toBe("00f");

  page.once("dialog", (dialog) => dialog.accept("more.slang"));
  await press(page, "New");
  await paste(page, "// nothing yet");
  expect((await downloaded(page, "Save")).join(": ")).toBe("more.slang: // nothing yet");
  await page.reload();
  await textOf(page, "#files").toMatch(/^two\.slang\s+paint\.slang\s+more\.slang$/);
  await eventually(() => pixels(page)).toBe("00f");

  await paste(
    page,
    `struct V { float4 at : SV_Position; float2 uv : UV; };
     V VSMain(float4 at : POSITION) { V v; v.at = at; v.uv = at.xy; return v; }
     float4 PSMain(V v) : SV_Target { return float4(0, 1, 0, 1); }`,
  );
  await textOf(page, "#entry").toMatch(/^VSMain \(vertex\)\s+PSMain \(fragment\)$/);
  await eventually(() => pixels(page)).toBe("0f0");
  await page.selectOption("#entry", "VSMain");
  await openTab(page, "SPIR-V");
  await textOf(page, "#code").toContain("OpEntryPoint Vertex");
});

test("a block alone is laid out, and can be read on a phone", async (page, address) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await start(page, address);
  for (const source of [
    "uniform Light { float shadowBiasNear; float shadowBiasFar; };",
    "cbuffer Light { float shadowBiasNear; float shadowBiasFar; float2 more; };",
    "struct L { shadowBiasNear: f32, shadowBiasFar: f32, most: f32 }\n@group(0) @binding(0) var<uniform> light: L;",
  ]) {
    await paste(page, source);
    await textOf(page, "#blocks").toMatch(
      new RegExp(`0\\s+shadowBiasNear\\s+4\\s+shadowBiasFar.*${/mo\w+/.exec(source) ?? ""}`, "s"),
    );
    expect(await page.locator("#problems li").count()).toBe(0);
  }
  const cut = () =>
    [...document.querySelectorAll(".field, html")].filter((each) => each.scrollWidth > each.clientWidth).length;
  expect(await page.evaluate(cut)).toBe(0);
});

test("a worker that does not load, or does not answer, leaves a way on", async (page, address) => {
  let answer = (route) => route.abort();
  await page.route("**/worker-*.js", (route) => answer(route));
  await page.goto(address);
  await eventually(() => page.locator("#api").isEnabled()).toBe(true);
  await textOf(page, "#status").toContain("The compiler failed: it did not load");
  const body = "postMessage('ready'); onmessage = () => { for (;;); };";
  answer = (route) => route.fulfill({ body, contentType: "text/javascript" });
  await press(page, "Try again");
  await textOf(page, "#status").toContain("The compile is taking long");
  await press(page, "Stop");
  answer = (route) => route.continue();
  await press(page, "Try again");
  await textOf(page, "#status").toContain("bytes of SPIR-V");
});
