// Every place in the workspace that names an entity, which takes a check of each shader that can see it.

import type { Occurrence } from "../ide/entity.ts";
import { definitionsOf, renameObstacle } from "../ide/navigation.ts";
import { counterpartOf } from "../ide/program.ts";
import type { View } from "./view.ts";
import type { Workspace } from "./workspace.ts";

interface Sighting {
  readonly view: View;
  readonly found: Occurrence;
}

export function referencesTo(workspace: Workspace, view: View, found: Occurrence): Occurrence[] {
  const all = sightings(workspace, view, found).flatMap((each) =>
    each.view.analysis.names.occurrencesOf(each.found.entity),
  );
  const byPlace = new Map(all.map((each) => [`${each.start} ${each.path}`, each]));
  return [...byPlace.values()].filter(({ path }) => !path.startsWith("<"));
}

/** Why it cannot be given the name, in any of those shaders. Without a name, why it cannot be given any. */
export function whyNotRename(workspace: Workspace, view: View, found: Occurrence, name?: string): string | undefined {
  const { entity } = found;
  if (entity.name.startsWith("gl_") || definitionsOf(view.analysis.names, entity).length === 0) {
    return `'${entity.name}' is not declared in these files`;
  }
  if (name === undefined) return undefined;
  const obstacles = sightings(workspace, view, found).map((each) =>
    renameObstacle(each.view.analysis, each.found.entity, name),
  );
  return obstacles.find((obstacle) => obstacle !== undefined);
}

/** The entity in each shader that has one of its declarations, and what stands for it in the other stages of those. */
function sightings(workspace: Workspace, view: View, found: Occurrence): Sighting[] {
  const all = inIncluders(workspace, view, found);
  const roots = new Set(all.map((each) => each.view.root));
  for (const {
    view: { staged, partners },
    found: { entity },
  } of all) {
    for (const root of partners.filter((each) => !roots.has(each))) {
      const other = workspace.viewOf(root);
      const same = staged && other.staged && counterpartOf(entity, staged, other.staged);
      if (same === undefined) continue;
      const more = inIncluders(workspace, other, other.analysis.names.declarationsOf(same)[0]);
      for (const each of more) roots.add(each.view.root);
      all.push(...more);
    }
  }
  return all;
}

function inIncluders(workspace: Workspace, view: View, found: Occurrence): Sighting[] {
  const { names } = view.analysis;
  const declarations = names.declarationsOf(found.entity).filter(({ path }) => !path.startsWith("<"));
  const all = [{ view, found }];
  const isLocal = !found.entity.isGlobal && ["variable", "parameter"].includes(found.entity.kind);
  if (declarations.length === 0 || isLocal) return all;
  for (const other of workspace.viewsThrough(declarations.map(({ path }) => path))) {
    for (const { path, start } of declarations) {
      const same = other.analysis.reads(path) ? other.analysis.names.at(path, start) : undefined;
      if (same?.isDeclaration) all.push({ view: other, found: same });
    }
  }
  return all;
}
