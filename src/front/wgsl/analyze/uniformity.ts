// Uniformity analysis: proves that derivatives, barriers and subgroup operations are reached by all invocations together.
//
// Each function becomes a graph (graph.ts) in which an edge says "this is uniform only if that is". A requirement from
// which something non-uniform can be reached is a failure. One from which the function's start or a parameter can be
// reached goes into the function's summary, and is passed on to its callers.

import type { Diagnostics } from "../../../core/source/diagnostics.ts";
import type { Program, Severity } from "../model/program.ts";
import { Collective } from "../model/signatures.ts";
import { DeclarationKind, type FunctionDeclaration } from "../model/syntax.ts";
import { FunctionGraph, type Need, type Requirement, type Summary } from "./graph.ts";
import type { Node } from "./variables.ts";

const SEVERITIES: readonly Severity[] = ["error", "warning", "info"];

/** The program must have no errors. */
export function checkUniformity(program: Program, diagnostics: Diagnostics): void {
  const scopes = new Set<boolean>();
  for (const [{ overload }, severity] of program.collectiveCalls) {
    if (severity !== "off") scopes.add(overload?.builtIn.collective === Collective.Subgroup);
  }
  for (const isOfSubgroup of scopes) {
    const summaries = new Map<FunctionDeclaration, Summary>();
    for (const declaration of program.ordered) {
      if (declaration.kind !== DeclarationKind.Function) continue;
      summaries.set(
        declaration,
        summarize(new FunctionGraph(program, isOfSubgroup, summaries, declaration), diagnostics),
      );
    }
  }
}

function summarize(graph: FunctionGraph, diagnostics: Diagnostics): Summary {
  const { start, values, contents, requirements } = graph;
  const needs = new Map<Node, Need>();
  let walk = 1;
  for (const severity of SEVERITIES) {
    for (const requirement of requirements) {
      if (requirement.need.severity !== severity) continue;
      const sources = sourcesOf(requirement.node, walk);
      const varying = sources.find(({ cause }) => cause !== undefined);
      if (varying !== undefined) report(requirement, varying, diagnostics);
      else for (const source of sources) needs.set(source, requirement.need);
    }
  }
  const dependenciesOf = (node: Node | undefined): Node[] => (node === undefined ? [] : sourcesOf(node, ++walk));
  return {
    values,
    contents,
    control: needs.get(start),
    needs,
    result: dependenciesOf(graph.result),
    finalContents: graph.finalContents.map(dependenciesOf),
  };
}

/** The nodes without edges that can be reached, leaving out all that this walk has come to before. */
function sourcesOf(root: Node, walk: number): Node[] {
  const sources: Node[] = [];
  const pending = [root];
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    if (node.walk === walk) continue;
    node.walk = walk;
    if (node.edges.length === 0) sources.push(node);
    for (const next of node.edges) pending.push(next);
  }
  return sources;
}

function report({ need, call, argument }: Requirement, { cause }: Node, diagnostics: Diagnostics): void {
  const callee = `'${call.left.name.text}'`;
  const builtIn = `'${need.call.left.name.text}'`;
  const reason = call === need.call ? "" : `, since it leads to ${builtIn}`;
  const message =
    argument === undefined
      ? `${callee} must be called in uniform control flow${reason}`
      : `this argument of ${callee} must be uniform${reason}`;
  const remedy = REMEDIES[need.call.overload?.builtIn.collective ?? Collective.None];
  const { start, end } = argument ?? call;
  const details = { start, end, hint: `it depends on ${cause}, which may differ between invocations${remedy}` };
  if (need.severity === "error") diagnostics.error(start, "uniformity", message, details);
  else diagnostics.warn(start, "uniformity", message, details);
}

const REMEDIES: Readonly<Record<Collective, string>> = {
  [Collective.None]: "",
  [Collective.Derivative]: "; call it before the branch, or allow this with 'diagnostic(off, derivative_uniformity);'",
  [Collective.Barrier]: "",
  [Collective.Subgroup]: "; 'diagnostic(off, subgroup_uniformity);' allows this",
};
