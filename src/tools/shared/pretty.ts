// Diagnostics for people, as a C compiler prints them: the place, the message, and the line with its span marked.

import type { Diagnostic, Place } from "../../api/diagnostics.ts";
import { Limit } from "../../core/source/limits.ts";

export interface Stream {
  write(chunk: string | Uint8Array): unknown;
  readonly isTTY?: boolean;
}

const STYLES = { error: "1;31", warning: "1;35", hint: "1;36", mark: "1;32", strong: "1" };

type Paint = (style: keyof typeof STYLES, text: string) => string;

/** Of a longer line, only the part around the span is shown. */
const SHOWN_COLUMNS = 160;
const SHOWN_LINKS = 8;
const TAB = "    ";

export function printDiagnostics(diagnostics: readonly Diagnostic[], stream: Stream): void {
  if (diagnostics.length === 0) return;
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  const isColoured = !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== "0" : stream.isTTY === true && TERM !== "dumb");
  const paint: Paint = (style, text) => (isColoured ? `\x1b[${STYLES[style]}m${text}\x1b[0m` : text);
  const counts = { error: 0, warning: 0 };
  const shown = diagnostics.filter(({ severity }) => ++counts[severity] <= Limit.PrintedErrors);
  const totals = Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([severity, count]) => `${count} ${severity}${count === 1 ? "" : "s"}`);
  const hidden = diagnostics.length - shown.length;
  const summary = `${totals.join(" and ")}${hidden > 0 ? `, of which ${hidden} are not shown` : ""}.\n`;
  stream.write(shown.map((diagnostic) => format(diagnostic, paint)).join("") + summary);
}

function format(diagnostic: Diagnostic, paint: Paint): string {
  const { file, code, severity, message, hint, sourceLine, includedFrom, expandedFrom = [] } = diagnostic;
  const flag = severity === "warning" ? ` [-W${code}]` : "";
  const place = sourceLine === undefined ? printable(file) : placeText(diagnostic);
  const lines = includedFrom
    .slice(0, SHOWN_LINKS)
    .map((from) => `In the file included from ${placeText(from)}:`)
    .reverse();
  lines.push(
    `${paint("strong", `${place}:`)} ${paint(severity, `${severity}:`)} ${paint("strong", printable(message))}${flag}`,
  );
  if (sourceLine !== undefined) lines.push(...excerpt(diagnostic, sourceLine, paint));
  for (const macro of expandedFrom.slice(0, SHOWN_LINKS)) {
    lines.push(`  ${paint("hint", "note:")} in the macro '${macro.name}', defined at ${placeText(macro)}`);
  }
  if (hint !== undefined) lines.push(`  ${paint("hint", "hint:")} ${printable(hint)}`);
  return `${lines.join("\n")}\n`;
}

function placeText({ file, line, column }: Place): string {
  return `${printable(file)}:${line}:${column}`;
}

function excerpt({ line, column, end }: Diagnostic, text: string, paint: Paint): string[] {
  const start = column - 1;
  const first = text.length > SHOWN_COLUMNS ? Math.max(start - SHOWN_COLUMNS / 2, 0) : 0;
  const last = Math.min(first + SHOWN_COLUMNS, text.length);
  const stop = Math.min(end.line > line ? last : end.column - 1, last);
  const before = (first > 0 ? "..." : "") + printable(text.slice(first, start));
  const marked = printable(text.slice(start, stop));
  const after = printable(text.slice(stop, last)) + (last < text.length ? "..." : "");
  const gutter = `${line}`.padStart(5);
  const marks = "^".padEnd(widthOf(marked), "~");
  return [
    `${gutter} | ${before}${marked}${after}`,
    `${" ".repeat(gutter.length)} | ${" ".repeat(widthOf(before))}${paint("mark", marks)}`,
  ];
}

/** Source text must not be able to steer the terminal. */
export function printable(text: string): string {
  return text.replaceAll("\t", TAB).replace(/[\p{Cc}\p{Cf}]/gu, "\ufffd");
}

/** In a terminal's columns: East Asian characters and emoji take two, and combining marks none. */
function widthOf(text: string): number {
  const wide =
    /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff00-\uff60\u{20000}-\u{3fffd}\p{Emoji_Presentation}]/gu;
  return [...text.replace(/\p{Mn}/gu, "").replace(wide, "  ")].length;
}
