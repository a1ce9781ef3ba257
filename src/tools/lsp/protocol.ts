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
  type Range,
  type SignatureInformation,
  SymbolKind,
} from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { Problem } from "../ide/analysis.ts";
import type { Description, Entity, EntityKind, Span } from "../ide/entity.ts";
import type { Hover } from "../ide/hover.ts";
import type { OutlineItem } from "../ide/navigation.ts";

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
    private readonly textOf: (path: string) => string,
    private readonly uris: ReadonlyMap<string, string>,
  ) {}

  uri(path: string): string {
    return this.uris.get(path) ?? pathToFileURL(path).href;
  }

  range({ path, start, end }: Span): Range {
    const document = this.documents.get(path) ?? TextDocument.create(path, "", 0, this.textOf(path));
    this.documents.set(path, document);
    return { start: document.positionAt(start), end: document.positionAt(end) };
  }

  location(span: Span): Location {
    return { uri: this.uri(span.path), range: this.range(span) };
  }

  diagnostic(problem: Problem): Diagnostic {
    const { severity, code, message, related } = problem;
    const inFiles = related.filter(({ path }) => isAbsolute(path) || this.uris.has(path));
    return {
      range: this.range(problem),
      severity: severity === "error" ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
      code,
      source: SOURCE,
      message,
      ...(code === "unused-variable" && { tags: [DiagnosticTag.Unnecessary] }),
      relatedInformation: inFiles.map((each) => ({ location: this.location(each), message: each.message })),
    };
  }

  /** For an editor that has no semantic tokens. */
  inactiveHint(span: Span): Diagnostic {
    const hint = { severity: DiagnosticSeverity.Hint, tags: [DiagnosticTag.Unnecessary], source: SOURCE };
    return { ...hint, range: this.range({ ...span, end: span.end - 1 }), message: "left out by the preprocessor" };
  }

  /** One token of the only type for each line that is not empty. */
  inactiveTokens(spans: readonly Span[]): number[] {
    let previous = 0;
    return spans.flatMap((span) => {
      const first = this.range(span).start.line;
      const lines = this.textOf(span.path)
        .slice(span.start, span.end)
        .split(/\r\n?|\n/);
      return lines.flatMap(({ length }, i) => {
        if (length === 0) return [];
        const token = [first + i - previous, 0, length, 0, 0];
        previous = first + i;
        return token;
      });
    });
  }

  symbol({ name, extent, children }: OutlineItem): DocumentSymbol {
    const { entity } = name;
    return {
      name: entity.name,
      detail: firstLine(entity),
      kind: KINDS[entity.kind][1],
      range: this.range(extent),
      selectionRange: this.range(name),
      children: children.map((child) => this.symbol(child)),
    };
  }
}

export function completionItem(entity: Entity, index: number): CompletionItem {
  const sortText = `${index}`.padStart(5, "0");
  return { label: entity.name, kind: KINDS[entity.kind][0], detail: firstLine(entity), sortText };
}

export function hoverContent({ code, facts, comment }: Hover, language: string): MarkupContent {
  const paragraphs = [`\`\`\`${language}\n${code}\n\`\`\``, facts.join("; "), comment];
  return { kind: "markdown", value: paragraphs.filter((text) => text !== "").join("\n\n") };
}

/** Parameters go by their offsets, since two may have one text. */
export function signatureInformation({ code, parameters = [] }: Description): SignatureInformation {
  let end = code.indexOf("(");
  const labels = parameters.map((text): [number, number] => {
    const start = code.indexOf(text, end);
    end = start + text.length;
    return [start, end];
  });
  return { label: code, parameters: labels.map((label) => ({ label })) };
}

function firstLine(entity: Entity): string {
  return entity.describe().code.replace(/\s*[{\\]?\r?\n[\s\S]*/, "");
}
