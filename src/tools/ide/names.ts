// What each word of a checked shader stands for. The front end's word is taken where it gave one; in macros, in inactive
// lines and in broken statements, which it does not see, a word is looked up by the braces around it.

import { NOWHERE, type Position, type Sources } from "../../core/source/sources.ts";
import type { Entity, Occurrence, Span } from "./entity.ts";
import { definitionAt, macroEntity } from "./macros.ts";
import type { Findings } from "./recording.ts";
import { type Piece, Text } from "./text.ts";

/** What may stand between the position of a mention and its name. */
const BEFORE_NAME = /(?:\.|->|(?:\w*\s*::\s*)+)\s*/y;
/** The words of other directives are no names. */
const NAMING_DIRECTIVES = ["define", "undef", "if", "ifdef", "ifndef", "elif"];

const SETTINGS = /^(layout|register|packoffset|builtin|interpolate|diagnostic)$/;

/** `files` are the shader's own, while a position may also be in another stage of its program. */
export type ShaderFiles = Pick<Sources, "files" | "fileAt">;

export class Names {
  /** In the order in which they were read. */
  readonly declarations: Occurrence[] = [];

  private readonly texts = new Map<string, Text>();
  /** By path, and then by offset. */
  private readonly known = new Map<string, Map<number, Occurrence>>();
  private readonly byEntity = new Map<Entity, Occurrence[]>();
  private readonly macros = new Map<string, Entity>();
  /** What the front end met within macros or their arguments. */
  private readonly namedInMacros = new Set<Entity>();

  constructor(
    private readonly recording: Findings,
    private readonly sources: ShaderFiles,
  ) {
    recording.finish();
    for (const { path, text } of sources.files) {
      if (!this.texts.has(path)) this.texts.set(path, new Text(text));
      this.known.set(path, new Map());
    }
    for (const { position, entity, isDeclaration } of recording.mentions) {
      if (!this.#note(position, entity, isDeclaration) && !isDeclaration) this.namedInMacros.add(entity);
    }
    for (const { position, name, parts } of recording.selections) {
      const part = parts(name).find((each) => each.name === name);
      if (part !== undefined && !this.#note(position, part, false)) this.namedInMacros.add(part);
    }
    for (const [path, text] of this.texts) this.#noteUnchecked(path, text);
  }

  get paths(): string[] {
    return [...this.texts.keys()];
  }

  textOf(path: string): Text {
    return this.texts.get(path) ?? new Text("");
  }

  at(path: string, offset: number): Occurrence | undefined {
    const index = this.textOf(path).wordAt(offset);
    return index < 0 ? undefined : this.#resolve(path, index);
  }

  declarationsOf(entity: Entity): readonly Occurrence[] {
    return this.byEntity.get(entity) ?? [];
  }

  /** The words of a file whose meaning is sure, and its macros with their arguments, in order. */
  knownIn(path: string): Occurrence[] {
    const known = this.known.get(path);
    let lastOfMacro = -1;
    return this.textOf(path).pieces.flatMap(({ text, start, isWord }, index, pieces) => {
      const next: Piece | undefined = pieces[index + 1];
      if (this.macros.has(text)) lastOfMacro = Math.max(lastOfMacro, next?.text === "(" ? next.partner : index);
      return (isWord && index <= lastOfMacro ? this.#resolve(path, index) : known?.get(start)) ?? [];
    });
  }

  occurrencesOf(entity: Entity): Occurrence[] {
    return [...this.texts].flatMap(([path, { pieces }]) =>
      pieces.flatMap(({ text }, index) => {
        const found = text === entity.name ? this.#resolve(path, index) : undefined;
        return found?.entity === entity ? found : [];
      }),
    );
  }

  /** The declarations that are in scope at a place, the innermost first. Globals count wherever they stand. */
  visibleAt(path: string, offset: number, name?: string): Occurrence[] {
    const text = this.textOf(path);
    const named = this.declarations.filter(({ entity }) => name === undefined || entity.name === name);
    const locals = named.filter(
      (each) =>
        !each.entity.isGlobal &&
        each.path === path &&
        each.start <= offset &&
        offset <= text.scopeEnd(text.wordAt(each.start)),
    );
    return [...locals.sort((a, b) => b.start - a.start), ...named.filter(({ entity }) => entity.isGlobal)];
  }

  /** Whether the body of a macro names the entity at one use, and another of its name at another. */
  sharesMacro(entity: Entity): boolean {
    const isInBody = (text: Text, { text: name, directive }: Piece): boolean => {
      const definition = name === entity.name ? definitionAt(text, directive) : undefined;
      return definition !== undefined && !definition.parameters?.includes(name);
    };
    const alike = this.#meantInMacros(entity.name).filter(
      ({ kind }) => (kind === "member") === (entity.kind === "member"),
    );
    const isShared = alike.length > 1 && alike.includes(entity);
    return isShared && [...this.texts.values()].some((text) => text.pieces.some((piece) => isInBody(text, piece)));
  }

  #meantInMacros(name: string): Entity[] {
    return [...this.namedInMacros].filter((entity) => entity.name === name);
  }

  /** Whole lines, without the directives around them. */
  inactiveIn(path: string): Span[] {
    return inactiveSpans(this.recording, this.sources, path);
  }

  /** False if the name is not written there, as when a macro made it. */
  #note(position: Position, entity: Entity, isDeclaration: boolean): boolean {
    if (position === NOWHERE) return false;
    const { path, text, base } = this.sources.fileAt(position);
    BEFORE_NAME.lastIndex = position - base;
    const start = position - base + (BEFORE_NAME.exec(text)?.[0].length ?? 0);
    const end = start + entity.name.length;
    if (!text.startsWith(entity.name, start) || /\p{XID_Continue}/u.test(text[end] ?? "")) {
      if (isDeclaration) this.#noteFurtherOn(path, position - base, entity);
      return false;
    }
    this.#add({ path, start, end, entity, isDeclaration });
    return true;
  }

  /** The name is further on in `DECLARE(albedo)`, in `struct Light` and in `Scene { … } scene`. */
  #noteFurtherOn(path: string, offset: number, entity: Entity): void {
    const text = this.textOf(path);
    const first = text.indexBefore(offset + 1);
    const next: Piece | undefined = text.pieces[first + 1];
    const isCall = next?.text === "(";
    const word = text.pieces
      .slice(first, isCall ? next.partner : text.lastOfStatement(first) + 2)
      .find(({ text: name, parent }) => name === entity.name && (isCall || parent === text.pieces[first].parent));
    if (word !== undefined) this.#add({ path, start: word.start, end: word.end, entity, isDeclaration: true });
  }

  #add(occurrence: Occurrence): void {
    const known = this.known.get(occurrence.path);
    const earlier = known?.get(occurrence.start);
    if (earlier !== undefined && (earlier.isDeclaration || !occurrence.isDeclaration)) return;
    known?.set(occurrence.start, occurrence);
    if (!occurrence.isDeclaration) return;
    const { entity } = occurrence;
    this.declarations.push(occurrence);
    this.byEntity.set(entity, [...this.declarationsOf(entity), occurrence]);
    if (entity.kind === "macro") this.macros.set(entity.name, entity);
  }

  /** Macros and the names of HLSL's constant buffers are no symbols of a front end. */
  #noteUnchecked(path: string, text: Text): void {
    const inactive = this.inactiveIn(path);
    text.pieces.forEach((piece, index) => {
      const definition = definitionAt(text, index);
      const isBuffer = piece.isWord && /^[ct]buffer$/.test(text.pieces[index - 1]?.text ?? "");
      const { start, end, text: name } = definition?.name ?? piece;
      if (!(definition || isBuffer) || inactive.some((span) => span.start <= start && start < span.end)) return;
      const entity: Entity = definition
        ? (this.macros.get(name) ?? macroEntity(definition))
        : { name, kind: "block", describe: () => ({ code: `${text.pieces[index - 1].text} ${name}` }) };
      this.#add({ path, start, end, entity, isDeclaration: true });
    });
  }

  #resolve(path: string, index: number): Occurrence | undefined {
    const { start, end } = this.textOf(path).pieces[index];
    const known = this.known.get(path)?.get(start);
    if (known !== undefined) return known;
    const entity = this.#guess(path, index);
    return entity && { path, start, end, entity, isDeclaration: false };
  }

  #guess(path: string, index: number): Entity | undefined {
    const text = this.textOf(path);
    const { text: name, start, directive, parent } = text.pieces[index];
    const definition = definitionAt(text, directive);
    const isInDirective = directive >= 0;
    if (isInDirective && (index === directive + 1 || !NAMING_DIRECTIVES.includes(text.pieces[directive + 1].text)))
      return undefined;
    if (definition?.parameters?.includes(name)) return undefined;
    const [before, after] = [text.pieces[index - 1]?.text, text.pieces[index + 1]?.text];
    const macro = this.macros.get(name);
    const isCalled = after === "(" || macro?.describe().parameters === undefined;
    if (macro !== undefined && (isCalled || isInDirective)) return macro;
    if (isInDirective && definition === undefined) return undefined;
    if (before === "." || before === "::") return this.#guessMember(name);
    // In `layout(binding = N)` and `register(t0)`, the words before an `=` or `,` are the language's own.
    const isSetting = SETTINGS.test(text.pieces[parent - 1]?.text ?? "");
    if ((isSetting && (before === "(" || before === ",")) || before === "@") return undefined;
    const visible = this.visibleAt(path, start, name).find(({ entity }) => entity !== macro)?.entity;
    // A macro may name what is declared where it is used.
    const meant = definition ? this.#meantInMacros(name).find(({ kind }) => kind !== "member") : undefined;
    return visible ?? meant ?? (after === "(" ? this.recording.builtInOverloads(name)[0] : undefined);
  }

  /** Undefined unless only one can be meant. */
  #guessMember(name: string): Entity | undefined {
    const declared = this.declarations
      .map(({ entity }) => entity)
      .filter(
        ({ kind, isGlobal }) =>
          !isGlobal && (kind === "member" || kind === "function" || kind === "type" || kind === "namespace"),
      );
    const selected = this.#meantInMacros(name).filter(({ kind }) => kind === "member");
    const isSwizzle = /^([xyzw]{1,4}|[rgba]{1,4}|[stpq]{1,4})$/.test(name);
    const candidates = selected.length > 0 || isSwizzle ? selected : declared.filter((entity) => entity.name === name);
    return new Set(candidates).size === 1 ? candidates[0] : undefined;
  }
}

/** A file that is read twice, as one with a guard is, is shown as it was read first. */
export function inactiveSpans({ skipped }: Findings, sources: ShaderFiles, path: string): Span[] {
  const file = sources.files.find((each) => each.path === path);
  if (file === undefined) return [];
  const { text, base } = file;
  return skipped
    .filter(([first]) => sources.fileAt(first) === file)
    .map(([first, last]) => {
      const line = /(?:\\\r?\n|.)*(?:\r\n?|\n)?/y;
      line.lastIndex = first - base;
      line.test(text);
      const end = last - base >= text.length ? text.length : text.lastIndexOf("\n", last - base) + 1;
      return { path, start: line.lastIndex, end };
    })
    .filter(({ start, end }) => start < end);
}
