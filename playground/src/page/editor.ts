// The editor of the source. Each file has its own text, cursor and history.

import { indentWithTab } from "@codemirror/commands";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension, type Text, type Transaction } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import { basicSetup, EditorView } from "codemirror";
import type { SourceFile } from "../project/project.ts";
import type { Problem } from "../worker/protocol.ts";
import { COLOURING } from "./colouring.ts";

export class Editor {
  /** The name of the file that is shown. */
  shown = "";
  private readonly view: EditorView;
  private readonly extensions: Extension;
  /** In the order of the files. That of the one that is shown is out of date. */
  private states = new Map<string, EditorState>();
  private problems: readonly Problem[] = [];

  /** `isAnother` says that a paste took the place of the whole text, or that was undone. */
  constructor(parent: Element, more: Extension, onChange: (isAnother: boolean) => void) {
    this.view = new EditorView({ parent });
    this.extensions = [
      more,
      basicSetup,
      EditorView.lineWrapping,
      keymap.of([indentWithTab]),
      lintGutter(),
      COLOURING,
      EditorView.contentAttributes.of({ "aria-label": "Shader source", "aria-describedby": "way-out" }),
      EditorView.updateListener.of(
        ({ docChanged, transactions }) => docChanged && onChange(transactions.some(replacesAll)),
      ),
    ];
  }

  get files(): SourceFile[] {
    return [...this.states].map(([name, { doc }]) => ({
      name,
      text: `${name === this.shown ? this.view.state.doc : doc}`,
    }));
  }

  /** Nothing of what was there can be brought back by undoing. */
  load(files: readonly SourceFile[], shown: string): void {
    [this.states, this.shown, this.problems] = [new Map(), "", []];
    for (const file of files) this.put(file);
    this.show(shown);
  }

  /** In the place of any file of that name. */
  put({ name, text }: SourceFile): void {
    const state = EditorState.create({ doc: text, extensions: this.extensions });
    this.states.set(name, state);
    if (name === this.shown) this.view.setState(state);
  }

  rename(old: string, name: string): void {
    this.states = new Map([...this.states].map(([key, state]) => [key === old ? name : key, state]));
    if (this.shown === old) this.shown = name;
  }

  /** It must not be the one that is shown. */
  remove(name: string): void {
    this.states.delete(name);
  }

  show(name: string): void {
    const state = this.states.get(name);
    if (state === undefined || name === this.shown) return;
    if (this.states.has(this.shown)) this.states.set(this.shown, this.view.state);
    this.shown = name;
    this.view.setState(state);
    this.mark(this.problems);
  }

  mark(problems: readonly Problem[]): void {
    const { state } = this.view;
    this.problems = problems;
    const marks = problems
      .filter(({ file }) => file === this.shown)
      .map((each) => ({
        from: offsetOf(state.doc, each),
        to: Math.max(offsetOf(state.doc, each), offsetOf(state.doc, each.end)),
        severity: each.severity,
        message: each.hint === undefined ? each.message : `${each.message}: ${each.hint}`,
      }));
    this.view.dispatch(setDiagnostics(state, marks));
  }

  /** In the file that is shown. */
  goTo(place: number | Problem["end"]): void {
    const { doc } = this.view.state;
    const anchor = typeof place === "number" ? Math.min(place, doc.length) : offsetOf(doc, place);
    this.view.dispatch({ selection: { anchor }, scrollIntoView: true });
    this.view.focus();
  }
}

/** More than a key can type has come, and little of the old text is left. */
function replacesAll({ changes, newDoc }: Transaction): boolean {
  let inserted = 0;
  changes.iterChangedRanges((_from, _to, from, to) => {
    inserted += to - from;
  });
  return inserted > 10 && inserted > 0.9 * newDoc.length;
}

/** A line may be past the end, in what was added to the source. */
function offsetOf(doc: Text, { line, column }: Problem["end"]): number {
  if (line > doc.lines) return doc.length;
  const { from, to } = doc.line(Math.max(line, 1));
  return Math.min(from + column - 1, to);
}
