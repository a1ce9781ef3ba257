// Moving text and files between the page and the user's machine.

import { sourceText } from "../../../src/core/source/decode.ts";
import type { SourceFile } from "../project/project.ts";
import { find, make, onClick } from "./dom.ts";

/** In milliseconds. */
const ANSWER_TIME = 1500;
const LARGEST_FILE = 4_000_000;

/** The button says for a moment whether it could. */
export function copyOnClick(selector: string, text: () => string | Promise<string>): HTMLButtonElement {
  const label = find(selector, HTMLButtonElement).textContent;
  return onClick(selector, async (button) => {
    try {
      await navigator.clipboard.writeText(await text());
      button.textContent = "Copied";
    } catch {
      button.textContent = "Not allowed";
    }
    setTimeout(() => button.replaceChildren(label), ANSWER_TIME);
  });
}

export function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content]));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), ANSWER_TIME);
}

/** Files come from the button, or are dropped anywhere. `refused` are those that are no source. */
export function onFiles(take: (files: SourceFile[], refused: string[]) => void): void {
  const read = async (given: readonly File[]): Promise<void> => {
    const all = await Promise.all(given.map(async (file) => ({ name: file.name, text: await textOf(file) })));
    const files = all.filter((file): file is SourceFile => file.text !== undefined);
    take(
      files,
      all.flatMap(({ name, text }) => (text === undefined ? name : [])),
    );
  };
  const picker = find("#picker", HTMLInputElement);
  onClick("#open", () => picker.click());
  picker.addEventListener("change", () => {
    read([...(picker.files ?? [])]);
    picker.value = "";
  });
  const catchFiles = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    // The editor would put their text at the cursor.
    event.stopPropagation();
    if (event.type === "drop") read([...event.dataTransfer.files]);
  };
  for (const type of ["dragover", "drop"] as const) addEventListener(type, catchFiles, { capture: true });
}

/** A folder cannot be read. */
async function textOf(file: File): Promise<string | undefined> {
  const bytes = file.size > LARGEST_FILE ? undefined : await file.arrayBuffer().catch(() => undefined);
  const text = bytes && sourceText(new Uint8Array(bytes));
  return text?.includes("\0") ? undefined : text?.replace(/\r\n?/g, "\n");
}
