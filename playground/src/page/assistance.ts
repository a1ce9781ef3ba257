// Hover, completion and go to definition in the editor.

import { autocompletion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap, type Tooltip } from "@codemirror/view";
import type { EntityKind, Span } from "../../../src/tools/ide/entity.ts";
import type { Cursor } from "../worker/protocol.ts";
import type { Compiler } from "./compiler.ts";
import { make } from "./dom.ts";

/** Where CodeMirror has another word for its icon. */
const ICONS: Partial<Record<EntityKind, string>> = {
  parameter: "variable",
  member: "property",
  block: "type",
  macro: "constant",
};

export function assistance(
  compiler: Compiler,
  cursorAt: (offset: number) => Cursor,
  goTo: (span: Span) => void,
): Extension {
  async function describe(_view: EditorView, offset: number): Promise<Tooltip | null> {
    const found = await compiler.ask("hover", cursorAt(offset));
    if (found === undefined) return null;
    const notes = [...found.facts, found.comment].filter(Boolean).map((text) => make("p", {}, text));
    const dom = make("div", { className: "hover" }, make("code", {}, found.code), ...notes);
    return { pos: found.start, end: found.end, above: true, create: () => ({ dom }) };
  }

  async function suggest(context: CompletionContext): Promise<CompletionResult | null> {
    if (!context.explicit && context.matchBefore(/\b[A-Za-z_]\w*\.?|[)\]]\./) === null) return null;
    const suggestions = (await compiler.ask("complete", cursorAt(context.pos))) ?? [];
    const options = suggestions.map(({ name, kind, detail }) => ({
      label: name,
      type: ICONS[kind] ?? kind,
      info: detail,
    }));
    // Each letter of a swizzle has others after it.
    const isLasting = suggestions.every(({ kind }) => kind !== "member");
    return { from: context.matchBefore(/\w*/)?.from ?? context.pos, options, ...(isLasting && { validFor: /^\w*$/ }) };
  }

  function define(offset: number | null): boolean {
    if (offset !== null) compiler.ask("define", cursorAt(offset)).then((span) => span && goTo(span));
    return true;
  }

  return [
    hoverTooltip(describe, { hideOnChange: true }),
    autocompletion({ override: [suggest] }),
    keymap.of([{ key: "F12", run: ({ state }) => define(state.selection.main.head) }]),
    EditorView.domEventHandlers({
      mousedown: (event, view) => (event.ctrlKey || event.metaKey) && define(view.posAtCoords(event)),
    }),
  ];
}
