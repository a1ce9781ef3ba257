// Diagnostics, at their places in the editor.

import type { Diagnostic } from "../../../src/api/index.ts";
import type { Project } from "../project/project.ts";
import type { Problem } from "./protocol.ts";

const LINE_DIRECTIVE = /^[ \t]*#[ \t]*line\b.*/gm;

/** Diagnostics follow `#line`. So where there is one, `diagnose` tells where they are without it. */
export function problemsOf(
  project: Project,
  diagnostics: readonly Diagnostic[],
  diagnose: (project: Project) => readonly Diagnostic[],
): Problem[] {
  const files = project.files.map(({ name, text }) => ({ name, text: text.replace(LINE_DIRECTIVE, "") }));
  const isRenumbered = files.some(({ text }, i) => text !== project.files[i].text);
  const places = isRenumbered && diagnostics.length > 0 ? [...diagnose({ ...project, files })] : [];
  return diagnostics.map((each) => {
    const twin = places.findIndex(({ code, sourceLine }) => code === each.code && sourceLine === each.sourceLine);
    const { file, line, column, end } = twin < 0 ? each : places.splice(twin, 1)[0];
    const { severity, message, hint } = each;
    const start = { line: 1, column: 1 };
    // A prelude is not to be seen.
    const isSeen = files.some(({ name }) => name === file);
    const place = isSeen ? { file, line, column, end } : { file: project.main, ...start, end: start };
    return { ...place, severity, message, hint };
  });
}

/** What a target lacks is no mistake in the source, so it is told of in the target's place. */
export function reasonIn(problems: readonly Problem[]): string {
  const errors = problems.filter(({ severity }) => severity === "error");
  return errors
    .map(({ file, line, message, hint }) => `${file}:${line}: ${message}${hint ? `; ${hint}` : ""}`)
    .join("\n");
}
