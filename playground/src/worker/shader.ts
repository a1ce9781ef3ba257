// A project as the library takes it.

import {
  type CheckOptions,
  type CompileOptions,
  type CompileResult,
  compile,
  type ReflectResult,
  reflect,
} from "../../../src/api/index.ts";
import type { EntryPoint } from "../project/entry-points.ts";
import { fileNamed, type Project, textOf } from "../project/project.ts";

export function sourceOptions(
  project: Project,
  entryPoint?: EntryPoint,
): CheckOptions & CompileOptions & { path: string } {
  const { main: path, language, target } = project;
  const include = (name: string): { path: string; source: string } | undefined => {
    const file = fileNamed(project, name);
    return file && { path: file.name, source: file.text };
  };
  const chosen = entryPoint && { stage: entryPoint.stage ?? project.stage, entry: entryPoint.name };
  return { path, language, target, include, ...chosen };
}

/** Every view comes from here, and so they all have the same bindings. */
export function compileEntry(project: Project, entryPoint: EntryPoint, more: CompileOptions = {}): CompileResult {
  const options = { ...sourceOptions(project, entryPoint), optimize: project.optimize || undefined, reflect: true };
  return compile(textOf(project), { ...options, ...more });
}

/** For source without an entry point. GLSL is given one, and a version that has every kind of block. */
export function reflectDeclarations(project: Project): ReflectResult {
  const options = { ...sourceOptions(project), warnings: { all: "off" } as const };
  if (project.language !== "glsl") return reflect(textOf(project), options);
  const prelude = { path: "<version>", source: "#version 460" };
  return reflect(`${textOf(project)}\nvoid main() {}`, { ...options, stage: project.stage, prelude });
}
