// What an editor says that it can take. Without a word from it, answers have the protocol's oldest forms.

import type { ClientCapabilities, MarkupKind } from "vscode-languageserver/node";

export type Abilities = Readonly<ReturnType<typeof abilitiesOf>>;

export function abilitiesOf({ workspace, textDocument = {} }: ClientCapabilities) {
  const { hover, documentSymbol, signatureHelp, rename, semanticTokens, codeAction, publishDiagnostics } = textDocument;
  const hoverFormat: MarkupKind = hover?.contentFormat?.[0] === "markdown" ? "markdown" : "plaintext";
  return {
    hoverFormat,
    nestsSymbols: documentSymbol?.hierarchicalDocumentSymbolSupport === true,
    takesLabelOffsets: signatureHelp?.signatureInformation?.parameterInformation?.labelOffsetSupport === true,
    preparesRenames: rename?.prepareSupport === true,
    takesCodeActions: codeAction?.codeActionLiteralSupport !== undefined,
    takesRelatedPlaces: publishDiagnostics?.relatedInformation === true,
    takesTags: publishDiagnostics?.tagSupport !== undefined,
    /** Without them, inactive lines are told of as hints. */
    hasSemanticTokens: semanticTokens !== undefined,
    refreshesTokens: workspace?.semanticTokens?.refreshSupport === true,
    registersFormatter: textDocument.formatting?.dynamicRegistration === true,
    watchesFiles: workspace?.didChangeWatchedFiles?.dynamicRegistration === true,
  };
}
