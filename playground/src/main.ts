// The page: its controls, the source with its problems, and the link that keeps them.

import type { Diagnostic } from "../../src/api/index.ts";
import { STAGE_NAMES, TARGET_NAMES } from "../../src/api/names.ts";
import { LANGUAGES } from "../../src/core/source/languages.ts";
import { Compiler } from "./compiler.ts";
import { find, make } from "./dom.ts";
import { goTo, mark, setText, sourceEditor } from "./editors.ts";
import { EXAMPLES } from "./examples.ts";
import type { Job, Outcome } from "./job.ts";
import { Output } from "./output.ts";
import { fragmentFor, jobIn } from "./share.ts";

/** Browsers limit how often a page may change its address. */
const SAVE_DELAY = 500;
const PROBLEMS_LISTED = 100;

const example = menu("#example", Object.keys(EXAMPLES));
const language = menu("#language", LANGUAGES);
const stage = menu("#stage", STAGE_NAMES);
const target = menu("#target", TARGET_NAMES);
const optimize = find("#optimize", HTMLInputElement);
const share = find("#share", HTMLButtonElement);
const status = find("#status", HTMLElement);
const editor = sourceEditor(find("#source", HTMLElement), changed);
const output = new Output();
const compiler = new Compiler(show, (reason) => status.replaceChildren(`The compiler failed: ${reason}`));
let saving: ReturnType<typeof setTimeout> | undefined;
let isLinkDamaged = false;

function menu(selector: string, names: readonly string[]): HTMLSelectElement {
  const select = find(selector, HTMLSelectElement);
  select.append(...names.map((name) => new Option(name)));
  return select;
}

function currentJob(): Job {
  return {
    source: editor.state.doc.toString(),
    language: LANGUAGES[language.selectedIndex],
    stage: STAGE_NAMES[stage.selectedIndex],
    target: TARGET_NAMES[target.selectedIndex],
    optimize: optimize.checked,
  };
}

function load(job: Job): void {
  [language.value, stage.value, target.value, optimize.checked] = [job.language, job.stage, job.target, job.optimize];
  setText(editor, job.source);
  changed();
}

function changed(): void {
  const job = currentJob();
  example.selectedIndex = Object.values(EXAMPLES).findIndex(({ source }) => source === job.source);
  share.textContent = "Copy link";
  compiler.submit(job);
  clearTimeout(saving);
  saving = setTimeout(save, SAVE_DELAY);
}

async function save(): Promise<void> {
  history.replaceState(null, "", await fragmentFor(currentJob()));
}

async function followLink(): Promise<void> {
  const job = await jobIn(location.hash);
  isLinkDamaged = job === undefined && location.hash !== "";
  load(job ?? Object.values(EXAMPLES)[0]);
  // Merely opening a link leaves it as it is.
  clearTimeout(saving);
}

function show({ diagnostics, milliseconds, products }: Outcome): void {
  mark(editor, diagnostics);
  output.show(products);
  find("#problems", HTMLElement).replaceChildren(...diagnostics.slice(0, PROBLEMS_LISTED).map(problemItem));
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  const result = products ? `${products.bytes} bytes of SPIR-V` : `${errors} error${errors === 1 ? "" : "s"}`;
  const apology = isLinkDamaged ? "The link is damaged, so this is an example. " : "";
  status.textContent = `${apology}${result} in ${milliseconds.toFixed(1)} ms`;
  isLinkDamaged = false;
}

function problemItem(diagnostic: Diagnostic): HTMLElement {
  const { severity, line, column, message, hint = "" } = diagnostic;
  const button = make("button", severity, make("b", "", `${line}:${column}`), message, make("i", "", hint));
  button.addEventListener("click", () => goTo(editor, diagnostic));
  return make("li", "", button);
}

example.addEventListener("change", () => load(EXAMPLES[example.value]));
for (const control of [language, stage, target, optimize]) control.addEventListener("change", changed);
share.addEventListener("click", async () => {
  await save();
  try {
    await navigator.clipboard.writeText(location.href);
    share.textContent = "Copied";
  } catch {
    share.textContent = "Copy the address";
  }
});
addEventListener("hashchange", followLink);
followLink();
