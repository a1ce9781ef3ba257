// The project as it is edited: its files, and the settings above them.

import type { Extension } from "@codemirror/state";
import { STAGE_NAMES, TARGET_NAMES } from "../../../src/api/names.ts";
import {
  LANGUAGES,
  type Language,
  languageOfSuffix,
  withoutLanguageSuffix,
} from "../../../src/core/source/languages.ts";
import { hasEntryPoint, languageOf, settingsFor, stageOf } from "../project/guess.ts";
import { type Project, type Settings, type SourceFile, textOf, USUAL_SETTINGS } from "../project/project.ts";
import type { Outcome, Problem } from "../worker/protocol.ts";
import { find, menu, onClick, showIf } from "./dom.ts";
import { Editor } from "./editor.ts";
import { Tabs } from "./tabs.ts";
import { download } from "./transfer.ts";

export class Workspace {
  private settings: Settings = { ...USUAL_SETTINGS, main: "", language: "glsl" };
  private readonly editor: Editor;
  private readonly tabs = new Tabs(find("#files", HTMLElement), (name) => this.choose(name));
  private readonly language = menu("#language", LANGUAGES, (language) => this.change(this.inLanguage(language)));
  private readonly stage = menu("#stage", STAGE_NAMES, (stage) => this.change({ stage }));
  private readonly entry = menu<string>("#entry", [], (entry) => this.change({ entry }));
  private readonly target = menu("#target", TARGET_NAMES, (target) => this.change({ target }));
  private readonly optimize = find("#optimize", HTMLInputElement);
  private readonly remover = onClick("#remove", () => this.remove());

  constructor(
    extension: Extension,
    private readonly onChange: () => void,
  ) {
    this.editor = new Editor(find("#source", HTMLElement), extension, (isAnother) => this.edited(isAnother));
    this.optimize.addEventListener("change", () => this.change({ optimize: this.optimize.checked }));
    onClick("#add", () => {
      const name = this.askName("The name of the new file", `part.${this.settings.language}`);
      if (name !== undefined) this.add([{ name, text: "" }]);
    });
    onClick("#rename", () => this.rename());
    onClick("#save", () => download(this.shown, textOf(this.project, this.shown)));
  }

  get project(): Project {
    return { ...this.settings, files: this.editor.files };
  }

  get shown(): string {
    return this.editor.shown;
  }

  load({ files, ...settings }: Project): void {
    this.settings = settings;
    this.editor.load(files, settings.main);
    this.showSettings();
  }

  add(files: readonly SourceFile[]): void {
    for (const file of files) this.editor.put(file);
    this.editor.show(files[0].name);
    this.change({});
  }

  /** For what does not change the compile, and so does not call `onChange`. */
  setValues(values: Settings["values"]): void {
    this.settings = { ...this.settings, values };
  }

  show({ problems, entryPoints, entryPoint }: Outcome): void {
    this.editor.mark(problems);
    const options = entryPoints.map(({ name, stage }) => new Option(stage ? `${name} (${stage})` : name, name));
    this.entry.replaceChildren(...options);
    this.entry.value = entryPoint?.name ?? "";
    const isNamed = this.settings.language !== "glsl" && entryPoint !== undefined;
    showIf(isNamed, this.entry);
    showIf(!isNamed || entryPoint.stage === undefined, this.stage);
  }

  goTo(file: string, place: number | Problem["end"]): void {
    this.editor.show(file);
    this.showSettings();
    this.editor.goTo(place);
  }

  private change(settings: Partial<Settings>): void {
    this.settings = { ...this.settings, ...settings };
    this.showSettings();
    this.onChange();
  }

  private showSettings(): void {
    const { files, language, stage, target, optimize } = this.project;
    [this.language.value, this.stage.value, this.target.value, this.optimize.checked] = [
      language,
      stage,
      target,
      optimize,
    ];
    this.tabs.show(
      files.map(({ name }) => [name, name]),
      this.shown,
    );
    this.remover.hidden = files.length < 2;
  }

  /** Another shader is not the file that was there, and so loses its name. */
  private edited(isAnother: boolean): void {
    const { main, language } = this.settings;
    if (isAnother && this.shown === main) {
      const text = textOf(this.project);
      const settings = this.inLanguage(languageOf(text, language), this.editor.files.length === 1 ? "main" : undefined);
      this.change({ ...settings, stage: stageOf({ name: "", text }), entry: "", values: {} });
    } else this.onChange();
  }

  /** The main file's suffix follows the language. */
  private inLanguage(language: Language, stem?: string): Partial<Settings> {
    const { main, files } = this.project;
    const name = `${stem ?? withoutLanguageSuffix(main)}.${language}`;
    const isRenamed = (stem ?? languageOfSuffix(main)) !== undefined && files.every((file) => file.name !== name);
    if (isRenamed) this.editor.rename(main, name);
    return { language, main: isRenamed ? name : main };
  }

  /** A file that is a shader itself becomes the one that is compiled. */
  private choose(name: string): void {
    const file = { name, text: textOf(this.project, name) };
    this.editor.show(name);
    if (name !== this.settings.main && hasEntryPoint(file)) this.change(settingsFor(file));
    else this.showSettings();
  }

  private rename(): void {
    const [old, { main, language }] = [this.shown, this.settings];
    const name = this.askName("Its new name", old);
    if (name === undefined) return;
    this.editor.rename(old, name);
    this.change(old === main ? { main: name, language: languageOfSuffix(name) ?? language } : {});
  }

  private remove(): void {
    const [{ shown }, { files, main }] = [this, this.project];
    if (textOf(this.project, shown).trim() !== "" && !confirm(`Remove ${shown}?`)) return;
    const others = files.filter(({ name }) => name !== shown);
    const next = others.find(({ name }) => name === main) ?? others.find(hasEntryPoint) ?? others[0];
    this.editor.show(next.name);
    this.editor.remove(shown);
    this.change(shown === main ? settingsFor(next) : {});
  }

  private askName(question: string, suggestion: string): string | undefined {
    const name = prompt(question, suggestion)
      ?.replace(/.*[\\/]/, "")
      .trim();
    if (!name || (name === suggestion && name === this.shown)) return undefined;
    const isTaken = this.editor.files.some((file) => file.name === name);
    return isTaken ? this.askName(`There is a file named ${name}. Choose another name.`, name) : name;
  }
}
