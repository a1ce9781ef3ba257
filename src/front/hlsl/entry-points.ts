// Choosing the entry points of a file, and their stages, by `[shader("…")]`.

import type { Diagnostics } from "../../core/source/diagnostics.ts";
import { NOWHERE } from "../../core/source/sources.ts";
import { Stage } from "../../core/source/stage.ts";
import type { HlslOptions } from "./options.ts";
import type { DeclarationSyntax, FunctionSyntax, UnitSyntax } from "./syntax.ts";

const STAGES = new Map([
  ["vertex", Stage.Vertex],
  ["hull", Stage.TessControl],
  ["domain", Stage.TessEvaluation],
  ["geometry", Stage.Geometry],
  ["pixel", Stage.Fragment],
  ["fragment", Stage.Fragment],
  ["compute", Stage.Compute],
  ["raygeneration", Stage.RayGeneration],
  ["intersection", Stage.Intersection],
  ["anyhit", Stage.AnyHit],
  ["closesthit", Stage.ClosestHit],
  ["miss", Stage.Miss],
  ["callable", Stage.Callable],
  ["amplification", Stage.Task],
  ["task", Stage.Task],
  ["mesh", Stage.Mesh],
]);

/** The options for each entry point. */
export function chooseEntryPoints(unit: UnitSyntax, options: HlslOptions, diagnostics: Diagnostics): HlslOptions[] {
  const { open = { stage: false, entry: false }, sourceEntryPoint } = options;
  if (!open.stage && !open.entry) return [options];
  const functions = functionsOf(unit.declarations, "");
  const marked = functions.flatMap(([name, syntax]) => {
    const stage = markedStage(syntax, diagnostics);
    const isWanted = (open.stage || stage === options.stage) && (open.entry || name === sourceEntryPoint);
    return stage !== undefined && isWanted
      ? [{ ...options, stage, entryPoint: syntax.name, sourceEntryPoint: name }]
      : [];
  });
  const named = functions.find(([name]) => name === sourceEntryPoint)?.[1];
  const prefersNamed = !open.stage && named !== undefined && markedStage(named, diagnostics) === undefined;
  if (marked.length > 0 && !prefersNamed) return marked;
  // A syntax error may have hidden it.
  if (!open.stage || (diagnostics.errorCount > 0 && named === undefined)) return [options];
  const stage = named && impliedStage(named);
  if (stage !== undefined) return [{ ...options, stage }];
  const hint = `give a stage, or mark an entry point as in [shader("fragment")]`;
  return diagnostics.fatal(named?.position ?? NOWHERE, "entry-point", "nothing says which stage this shader is for", {
    hint,
  });
}

/** The same for reflection. A file that has none of them is checked once, without any. */
export function reflectedEntryPoints(unit: UnitSyntax, options: HlslOptions, diagnostics: Diagnostics): HlslOptions[] {
  const functions = functionsOf(unit.declarations, "");
  const has = (wanted: string): boolean => functions.some(([name]) => name === wanted);
  const asked = options.sought?.map(({ name, stage }) => ({
    ...options,
    stage: stage ?? options.stage,
    entryPoint: name.slice(name.lastIndexOf(":") + 1),
    sourceEntryPoint: name,
    open: { stage: stage === undefined && options.open?.stage === true, entry: false },
  }));
  const hasMarked = functions.some(([, syntax]) => syntax.attributes.some(({ name }) => name === "shader"));
  const present = (asked ?? [options]).filter((own) => has(own.sourceEntryPoint) || (own.open?.entry && hasMarked));
  return present.length > 0
    ? present.flatMap((own) => chooseEntryPoints(unit, own, diagnostics))
    : [{ ...options, sourceEntryPoint: "" }];
}

/** Those that have a body, with their qualified names. */
function functionsOf(declarations: readonly DeclarationSyntax[], prefix: string): [string, FunctionSyntax][] {
  return declarations.flatMap((each): [string, FunctionSyntax][] => {
    if (each.kind === "namespace") return functionsOf(each.declarations, `${prefix}${each.name}::`);
    return each.kind === "function" && each.body !== undefined ? [[prefix + each.name, each]] : [];
  });
}

export function markedStage({ attributes }: FunctionSyntax, diagnostics: Diagnostics): Stage | undefined {
  const attribute = attributes.find(({ name }) => name === "shader");
  if (attribute === undefined) return undefined;
  const word = attribute.args[0]?.kind === "string" ? attribute.args[0].text.toLowerCase() : "";
  if (word === "node") diagnostics.fatal(attribute.position, "unsupported", "work graphs are not supported");
  const message = `'shader' takes one of "${[...STAGES.keys()].join('", "')}"`;
  return STAGES.get(word) ?? diagnostics.fatal(attribute.position, "bad-attribute", message);
}

/** The attributes that only one stage has, of those that are left. */
const TELLING_ATTRIBUTES = [
  ["patchconstantfunc", Stage.TessControl],
  ["domain", Stage.TessEvaluation],
  ["maxvertexcount", Stage.Geometry],
  ["outputtopology", Stage.Mesh],
  ["numthreads", Stage.Compute],
] as const;

function impliedStage({ attributes, suffixes }: FunctionSyntax): Stage | undefined {
  if (/^sv_target/i.test(suffixes.semantic?.name ?? "")) return Stage.Fragment;
  return TELLING_ATTRIBUTES.find(([telling]) => attributes.some(({ name }) => name === telling))?.[1];
}
