// Choosing the entry points of a file, and their stages, by `[shader("…")]`.

import type { Diagnostics } from "../../../core/source/diagnostics.ts";
import { NOWHERE } from "../../../core/source/sources.ts";
import { Stage } from "../../../core/source/stage.ts";
import { attributeValues } from "../check/annotations.ts";
import { type Checker, Context } from "../check/context.ts";
import { lookUp, Want } from "../check/lookup.ts";
import { DeclKind, emptyCode, type FunctionDecl } from "../program/declarations.ts";
import type { Attribute, EntryPoint } from "../program/program.ts";
import { moduleOf, type Scope } from "../program/scope.ts";
import { hasAttribute, NONE, Syntax } from "../syntax/nodes.ts";
import { STAGE_WORDS } from "../syntax/stages.ts";

/** The attributes that only one stage has, of those that are left. */
const TELLING_ATTRIBUTES = [
  ["patchconstantfunc", Stage.TessControl],
  ["domain", Stage.TessEvaluation],
  ["maxvertexcount", Stage.Geometry],
  ["outputtopology", Stage.Mesh],
  ["numthreads", Stage.Compute],
] as const;

/** The attributes whose arguments lowering reads. */
const WITH_VALUES =
  "numthreads maxvertexcount outputcontrolpoints instance domain partitioning outputtopology patchconstantfunc".split(
    " ",
  );

/** What is asked for: a function by its name, or all that are marked; in a stage, or in the one that it shows. */
interface Wish {
  readonly sourceName: string;
  readonly name: string;
  readonly stage: Stage | undefined;
  readonly takesMarked: boolean;
}

/** At least one, which may have no function. */
export function chooseEntryPoints(checker: Checker, root: Scope): EntryPoint[] {
  const { options, diagnostics } = checker;
  const { infersStage = false, infersEntryPoints = false, needsNoEntryPoint } = options;
  // What a module imports has no entry point of its own.
  const functions = checker.declarations
    .filter((each) => each.kind === DeclKind.Function)
    .filter(({ scope }) => moduleOf(scope.unit) === root.unit && scope.owner === undefined);
  const byName = new Map(functions.toReversed().map((each) => [each.scope.prefix + each.name, each]));
  const stage = infersStage ? undefined : options.stage;
  const wishes: Wish[] = options.entryPoints?.map((each) => ({
    sourceName: each.name,
    name: each.name.slice(each.name.lastIndexOf(":") + 1),
    stage: each.stage ?? stage,
    takesMarked: false,
  })) ?? [{ sourceName: options.sourceEntryPoint, name: options.entryPoint, stage, takesMarked: infersEntryPoints }];

  const choose = (wish: Wish): EntryPoint[] => {
    const named = byName.get(wish.sourceName);
    const candidates = wish.takesMarked ? functions : named && wish.stage === undefined ? [named] : NONE;
    const marked = candidates.flatMap((each) => {
      const own = markedStage(each, diagnostics);
      return own !== undefined && own === (wish.stage ?? own) ? entryPoint(checker, own, each.name, each) : NONE;
    });
    const prefersNamed =
      wish.stage !== undefined && named !== undefined && markedStage(named, diagnostics) === undefined;
    if (marked.length > 0 && !prefersNamed) return marked;
    if (named === undefined && needsNoEntryPoint) return [];
    const own = wish.stage ?? (named && impliedStage(named));
    // An error may have hidden it.
    if (own === undefined && (named !== undefined || diagnostics.errorCount === 0)) {
      const hint = `give a stage, or mark an entry point as in [shader("fragment")]`;
      diagnostics.error(named?.position ?? NOWHERE, "entry-point", "nothing says which stage this shader is for", {
        hint,
      });
    }
    return [entryPoint(checker, own ?? options.stage, wish.name, named)];
  };
  for (const generic of checker.genericEntryPoints) {
    const isWanted = wishes.some(({ takesMarked, sourceName }) => takesMarked || sourceName === generic.name);
    if (isWanted && !byName.has(generic.name) && !needsNoEntryPoint)
      diagnostics.error(
        generic.position,
        "entry-point",
        `the entry point '${generic.name}' is generic, and needs its arguments`,
        {
          hint: `specialize it, as in -specialize ${generic.syntax.generics.parameters[0].name}=...`,
        },
      );
  }
  const chosen = wishes.flatMap(choose);
  return chosen.length > 0 ? chosen : [entryPoint(checker, options.stage, options.entryPoint, undefined)];
}

function entryPoint(checker: Checker, stage: Stage, name: string, declared: FunctionDecl | undefined): EntryPoint {
  const attributes = (declared?.attributes ?? NONE).map(
    (each): Attribute => ({
      name: each.name,
      position: each.position,
      values: declared && WITH_VALUES.includes(each.name) ? attributeValues(checker, declared, each) : NONE,
    }),
  );
  const patch = stage === Stage.TessControl ? attributes.find((each) => each.name === "patchconstantfunc") : undefined;
  return {
    stage,
    name,
    function: declared,
    attributes,
    patchFunction: declared && patch && patchFunctionOf(checker, declared, patch),
  };
}

function patchFunctionOf(
  checker: Checker,
  { scope }: FunctionDecl,
  { position, values: [name] }: Attribute,
): FunctionDecl | undefined {
  const found = lookUp(
    new Context(checker, scope, Infinity, emptyCode(), checker.diagnostics),
    String(name),
    Want.Any,
  ).map(({ declared }) => declared);
  const functions = found.filter((each) => each.kind === DeclKind.Function).filter(({ first }) => first === undefined);
  if (functions.length === 1) return functions[0];
  checker.diagnostics.error(
    position,
    "entry-point",
    `there must be exactly one function '${name}' for the patch constants`,
  );
  return undefined;
}

function markedStage({ attributes }: FunctionDecl, diagnostics: Diagnostics): Stage | undefined {
  const attribute = attributes.find(({ name }) => name === "shader");
  if (attribute === undefined) return undefined;
  const word = attribute.args[0]?.kind === Syntax.String ? attribute.args[0].text.toLowerCase() : "";
  if (word === "node") diagnostics.fatal(attribute.position, "unsupported", "work graphs are not supported");
  return (
    STAGE_WORDS.get(word) ??
    diagnostics.fatal(
      attribute.position,
      "bad-attribute",
      `'shader' takes one of "${[...STAGE_WORDS.keys()].join('", "')}"`,
    )
  );
}

function impliedStage({ attributes, result }: FunctionDecl): Stage | undefined {
  if (/^sv_target/i.test(result.annotations.semantic?.name ?? "")) return Stage.Fragment;
  return TELLING_ATTRIBUTES.find(([telling]) => hasAttribute(attributes, telling))?.[1];
}
