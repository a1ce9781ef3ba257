// The editor of the source, and the read-only views of what it becomes.

import { indentWithTab } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Text } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { basicSetup, EditorView, minimalSetup } from "codemirror";
import type { Diagnostic } from "../../src/api/index.ts";

/** One table serves GLSL, HLSL, WGSL and SPIR-V's text, since colour needs no more. */
const TOKENS: readonly (readonly [RegExp, string | null])[] = [
  [/^\/\/.*/, "comment"],
  [/^"[^"]*"?/, "string"],
  [/^[#@]\s*\w+/, "meta"],
  [/^%\w+/, null],
  [/^\.?\d[\w.]*/, "number"],
  [
    /^(break|buffer|case|cbuffer|const|continue|continuing|default|discard|do|else|false|flat|fn|for|highp|if|import|in|inout|layout|let|loop|lowp|mediump|namespace|out|precision|readonly|register|return|shared|static|struct|switch|template|true|uniform|var|while|Op[A-Z]\w*)\b/,
    "keyword",
  ],
  [
    /^(void|(bool|u?int|float|half|double|[biud]?vec|d?mat)(\d(x\d)?[fiuh]?)?|[fiu](16|32)|array|[iu]?(sampler|image)\w*|(RW)?(Texture|StructuredBuffer)\w*|Sampler\w*State)\b/,
    "typeName",
  ],
  [/^[A-Za-z_]\w*(?=\()/, "variableName.function"],
  [/^\w+/, null],
];

function token(stream: StringStream, state: { isInComment: boolean }): string | null {
  if (state.isInComment || stream.match("/*")) {
    state.isInComment = !stream.match(/^.*?\*\//);
    if (state.isInComment) stream.skipToEnd();
    return "comment";
  }
  if (stream.sol() && stream.match(/^; .*/)) return "comment";
  const row = TOKENS.find(([pattern]) => stream.match(pattern));
  if (row === undefined) stream.next();
  return row?.[1] ?? null;
}

const COLOURING = [
  StreamLanguage.define({
    token,
    startState: () => ({ isInComment: false }),
    languageData: { commentTokens: { line: "//" } },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.comment, color: "var(--faint)" },
      { tag: [tags.keyword, tags.meta], color: "var(--keyword)" },
      { tag: tags.typeName, color: "var(--type)" },
      { tag: [tags.number, tags.string], color: "var(--literal)" },
      { tag: tags.function(tags.variableName), color: "var(--accent)" },
    ]),
  ),
  EditorView.theme({}, { dark: true }),
];

export function sourceEditor(parent: Element, onChange: () => void): EditorView {
  const listener = EditorView.updateListener.of(({ docChanged }) => docChanged && onChange());
  const label = EditorView.contentAttributes.of({ "aria-label": "Shader source" });
  return new EditorView({
    parent,
    extensions: [
      basicSetup,
      EditorView.lineWrapping,
      keymap.of([indentWithTab]),
      lintGutter(),
      COLOURING,
      listener,
      label,
    ],
  });
}

export function viewer(parent: Element): EditorView {
  return new EditorView({ parent, extensions: [minimalSetup, COLOURING, EditorState.readOnly.of(true)] });
}

export function setText(view: EditorView, text: string): void {
  if (view.state.doc.toString() !== text)
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
}

export function mark(view: EditorView, diagnostics: readonly Diagnostic[]): void {
  const { doc } = view.state;
  const marks = diagnostics.map((each) => ({
    from: offsetOf(doc, each),
    to: Math.max(offsetOf(doc, each), offsetOf(doc, each.end)),
    severity: each.severity,
    message: each.hint === undefined ? each.message : `${each.message}: ${each.hint}`,
  }));
  view.dispatch(setDiagnostics(view.state, marks));
}

export function goTo(view: EditorView, diagnostic: Diagnostic): void {
  view.dispatch({ selection: { anchor: offsetOf(view.state.doc, diagnostic) }, scrollIntoView: true });
  view.focus();
}

/** After `#line`, a line may be past the end. */
function offsetOf(doc: Text, { line, column }: Diagnostic["end"]): number {
  const { from, to } = doc.line(Math.min(Math.max(line, 1), doc.lines));
  return Math.min(from + column - 1, to);
}
