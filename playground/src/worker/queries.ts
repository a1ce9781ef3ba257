// Hover, completion and definitions, by the language server's own queries.

import type { Analysis } from "../../../src/tools/ide/analysis.ts";
import { analyze } from "../../../src/tools/ide/analyze.ts";
import { complete } from "../../../src/tools/ide/completion.ts";
import { hover } from "../../../src/tools/ide/hover.ts";
import { definitionsOf, fileNamedAt } from "../../../src/tools/ide/navigation.ts";
import { chosenOf, entryPointsOf } from "../project/entry-points.ts";
import { fileNamed, type Project, textOf } from "../project/project.ts";
import type { Services } from "./protocol.ts";
import { sourceOptions } from "./shader.ts";

export const queries: Omit<Services, "build"> = {
  hover: ({ project, file, offset }) => hover(analysisOf(project, file), file, offset),

  complete({ project, file, offset }) {
    const recheck = (text: string): Analysis => {
      const files = project.files.map((each) => (each.name === file ? { name: file, text } : each));
      return analysisOf({ ...project, files }, file);
    };
    const entities = complete(analysisOf(project, file), file, offset, recheck);
    return entities.map((each) => ({ name: each.name, kind: each.kind, detail: each.describe().code }));
  },

  define({ project, file, offset }) {
    const { names } = analysisOf(project, file);
    const named = fileNamedAt(names, file, offset);
    const other = named && (fileNamed(project, named) ?? fileNamed(project, `${named}.${project.language}`));
    if (other) return { path: other.name, start: 0, end: 0 };
    const found = names.at(file, offset);
    const definition = found && definitionsOf(names, found.entity).at(0);
    return definition && { path: definition.path, start: definition.start, end: definition.end };
  },
};

/** A file is read as a part of the main one, if it is that. */
function analysisOf(project: Project, file: string): Analysis {
  const entryPoint = chosenOf(entryPointsOf(textOf(project), project.language), project);
  const whole = analyze(textOf(project), sourceOptions(project, entryPoint));
  return whole.reads(file) ? whole : analyze(textOf(project, file), { ...sourceOptions(project), path: file });
}
