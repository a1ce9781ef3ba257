// The editor's answers in the protocol's forms.

import { isAbsolute } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import {
  type CompletionItem,
  CompletionItemKind,
  type Diagnostic,
  DiagnosticSeverity,
  DiagnosticTag,
  type DocumentSymbol,
  type Location,
  type MarkupContent,
  type MarkupKind,
  type Range,
  type SignatureInformation,
  type SymbolInformation,
  SymbolKind,
} from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { Problem } from "../ide/analysis.ts";
import type { Documented } from "../ide/documented.ts";
import type { Entity, EntityKind, Span } from "../ide/entity.ts";
import type { Hover } from "../ide/hover.ts";
import type { OutlineItem } from "../ide/navigation.ts";
import type { Abilities } from "./abilities.ts";
import type { Files } from "./files.ts";

const KINDS: Readonly<Record<EntityKind, readonly [CompletionItemKind, SymbolKind]>> = {
  variable: [CompletionItemKind.Variable, SymbolKind.Variable],
  constant: [CompletionItemKind.Constant, SymbolKind.Constant],
  parameter: [CompletionItemKind.Variable, SymbolKind.Variable],
  member: [CompletionItemKind.Field, SymbolKind.Field],
  function: [CompletionItemKind.Function, SymbolKind.Function],
  type: [CompletionItemKind.Struct, SymbolKind.Struct],
  block: [CompletionItemKind.Interface, SymbolKind.Interface],
  namespace: [CompletionItemKind.Module, SymbolKind.Namespace],
  macro: [CompletionItemKind.Constant, SymbolKind.Constant],
  keyword: [CompletionItemKind.Keyword, SymbolKind.Key],
};

export const SOURCE = "shadewright";

/** A buffer that is no file keeps its URI as its path. */
export function pathOf(uri: string): string {
  try {
    return fileURLToPath(uri);
  } catch {
    return uri;
  }
}

/** Turns offsets into lines and columns, for the time of one answer. */
export class Places {
  private readonly documents = new Map<string, TextDocument>();

  /** `uris` has the editor's own spelling for each open file. */
  constructor(
    private readonly files: Files,
    private readonly uris: ReadonlyMap<string, string>,
    private readonly abilities: Abilities,
  ) {}

  uri(path: string): string {
    const host = this.files.hostOf(path);
    return this.uris.get(host) ?? pathToFileURL(host).href;
  }

  range({ path, start, end }: Span): Range {
    const { files } = this;
    const document = this.documents.get(path) ?? TextDocument.create(path, "", 0, files.textOf(files.hostOf(path)));
    this.documents.set(path, document);
    return { start: document.positionAt(start), end: document.positionAt(end) };
  }

  location(span: Span): Location {
    return { uri: this.uri(span.path), range: this.range(span) };
  }

  diagnostic(problem: Problem): Diagnostic {
    const { severity, code, message, related } = problem;
    const inFiles = related.filter(({ path }) => isAbsolute(path) || this.uris.has(path));
    const relatedInformation = inFiles.map((each) => ({ location: this.location(each), message: each.message }));
    const { takesTags, takesRelatedPlaces } = this.abilities;
    return {
      range: this.range(problem),
      severity: severity === "error" ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
      code,
      source: SOURCE,
      message,
      ...(code === "unused-variable" && takesTags && { tags: [DiagnosticTag.Unnecessary] }),
      ...(takesRelatedPlaces && { relatedInformation }),
    };
  }

  /** For an editor that has no semantic tokens. */
  inactiveHint(span: Span): Diagnostic {
    const hint = { severity: DiagnosticSeverity.Hint, tags: [DiagnosticTag.Unnecessary], source: SOURCE };
    return { ...hint, range: this.range({ ...span, end: span.end - 1 }), message: "left out by the preprocessor" };
  }

  flatSymbols(items: readonly OutlineItem[], containerName?: string): SymbolInformation[] {
    return items.flatMap(({ name: { entity }, extent, children }) => [
      { name: entity.name, kind: KINDS[entity.kind][1], location: this.location(extent), containerName },
      ...this.flatSymbols(children, entity.name),
    ]);
  }

  symbol({ name, extent, children }: OutlineItem): DocumentSymbol {
    const { entity } = name;
    return {
      name: entity.name,
      detail: firstLine(entity.describe().code),
      kind: KINDS[entity.kind][1],
      range: this.range(extent),
      selectionRange: this.range(name),
      children: children.map((child) => this.symbol(child)),
    };
  }
}

export function completionItem({ name, kind }: Entity, { code, comment }: Documented, index: number): CompletionItem {
  const sortText = `${index}`.padStart(5, "0");
  return { label: name, kind: KINDS[kind][0], detail: firstLine(code), documentation: comment || undefined, sortText };
}

/** `typed` is the part of a path that it takes the place of. */
export function pathItem(name: string, typed: Range): CompletionItem {
  const kind = name.endsWith("/") ? CompletionItemKind.Folder : CompletionItemKind.File;
  return { label: name, kind, textEdit: { range: typed, newText: name } };
}

export function hoverContent({ code, facts, comment }: Hover, language: string, kind: MarkupKind): MarkupContent {
  const paragraphs = [kind === "markdown" ? `\`\`\`${language}\n${code}\n\`\`\`` : code, facts.join("; "), comment];
  return { kind, value: paragraphs.filter((text) => text !== "").join("\n\n") };
}

/** Parameters go by their offsets if they may, since two may have one text. */
export function signatureInformation(
  { code, parameters = [], comment }: Documented,
  byOffsets: boolean,
): SignatureInformation {
  let end = code.indexOf("(");
  const labels = parameters.map((text): string | [number, number] => {
    const start = code.indexOf(text, end);
    end = start + text.length;
    return byOffsets ? [start, end] : text;
  });
  return { label: code, documentation: comment || undefined, parameters: labels.map((label) => ({ label })) };
}

function firstLine(code: string): string {
  return code.replace(/\s*[{\\]?\r?\n[\s\S]*/, "");
}
