// The call graph: the entry point, recursion, missing bodies, and functions that nothing calls.

import { SpirvVersion } from "../../core/source/target.ts";
import type { Module } from "../../core/tree/module.ts";
import { type CallNode, type FunctionNode, NodeKind } from "../../core/tree/nodes.ts";
import type { LinkReport } from "./report.ts";

/** By mangled name. */
export type Definitions = ReadonlyMap<string, FunctionNode>;

export function definitionsOf({ items }: Module): Definitions {
  const definitions = new Map<string, FunctionNode>();
  for (const item of items) if (item.kind === NodeKind.Function) definitions.set(item.signature.mangledName, item);
  return definitions;
}

/** One with parameters counts too: the front end has reported it, and it is not missing. */
export function entryPointOf({ entryPointName }: Module, definitions: Definitions): FunctionNode | undefined {
  return (
    definitions.get(`${entryPointName}(`) ??
    [...definitions.values()].find(({ signature }) => signature.name === entryPointName)
  );
}

export function linkCalls(module: Module, keepUncalled: boolean, report: LinkReport): void {
  const definitions = definitionsOf(module);
  const entryPoint = entryPointOf(module, definitions);
  if (entryPoint === undefined) reportMissingEntryPoint(module, definitions, report);

  const graph = new CallGraph(definitions, report);
  graph.explore(entryPoint, true);
  for (const call of module.initializerCalls) graph.explore(graph.resolve(call, true), true);
  if (graph.size === definitions.size) return;

  if (!keepUncalled) module.items = module.items.filter((item) => item.kind !== NodeKind.Function || graph.has(item));
  // Recursion is an error even where nothing reaches it. A missing body matters only in code that is emitted.
  const isEmitted = keepUncalled && module.target.spirv !== SpirvVersion.None;
  for (const definition of definitions.values()) graph.explore(definition, isEmitted);
}

/** `linkCalls` for entry points that list only what they reach. The calls of a function that they share are gone through once. */
export class SharedCalls {
  private readonly definitions = new Map<string, FunctionNode>();
  private graph: CallGraph | undefined;

  link(module: Module, report: LinkReport): void {
    const { definitions } = this;
    this.graph ??= new CallGraph(definitions, report);
    const { graph } = this;
    const unexplored: FunctionNode[] = [];
    for (const item of module.items) if (item.kind === NodeKind.Function && !graph.has(item)) unexplored.push(item);
    for (const each of unexplored) definitions.set(each.signature.mangledName, each);
    if (entryPointOf(module, definitions) === undefined) reportMissingEntryPoint(module, definitions, report);
    for (const each of unexplored) graph.explore(each, true);
    for (const call of module.initializerCalls) graph.resolve(call, true);
  }
}

export function linkLibrary(module: Module, report: LinkReport): void {
  const definitions = definitionsOf(module);
  // A front end that has found no entry point has no use for initializers either.
  if (module.isLibrary) module.items = [...definitions.values()];
  else checkLibrary(module, definitions, report);
  module.isLibrary = true;
  const graph = new CallGraph(definitions, report);
  for (const definition of definitions.values()) graph.explore(definition, true);
}

function checkLibrary(module: Module, definitions: Definitions, report: LinkReport): void {
  const entryPoint = entryPointOf(module, definitions);
  if (entryPoint !== undefined) {
    report.error(
      "entry-point",
      "a library cannot have an entry point",
      `'${module.entryPointName}'`,
      entryPoint.position,
    );
  }
  const initializer = module.items.find((item) => item.kind === NodeKind.Sequence);
  if (initializer !== undefined) {
    report.error(
      "unsupported",
      "a library has no entry point to run the initializers of globals",
      "",
      initializer.position,
    );
  }
}

function reportMissingEntryPoint(
  { conventions, entryPointName }: Module,
  definitions: Definitions,
  report: LinkReport,
): void {
  const names = [...new Set([...definitions.values()].map(({ signature }) => `'${signature.name}'`))];
  const others =
    names.length > 0
      ? `; there are ${names.slice(0, NAMES_SHOWN).join(", ")}${names.length > NAMES_SHOWN ? " and more" : ""}`
      : "";
  const code = conventions.namesEntryPoint ? "unknown-entry-point" : "entry-point";
  report.error(code, "the stage has no entry point", `no function is named '${entryPointName}'${others}`);
}

const NAMES_SHOWN = 20;

class CallGraph {
  /** For each function met, whether all of its calls have been explored. */
  private readonly isFinished = new Map<FunctionNode, boolean>();
  private readonly reported = new Set<string>();

  constructor(
    private readonly definitions: Definitions,
    private readonly report: LinkReport,
  ) {}

  get size(): number {
    return this.isFinished.size;
  }

  has(definition: FunctionNode): boolean {
    return this.isFinished.has(definition);
  }

  resolve({ callee, position }: CallNode, needsBody: boolean): FunctionNode | undefined {
    const definition = this.definitions.get(callee.mangledName);
    if (definition === undefined && needsBody && this.#isNews(callee.mangledName)) {
      this.report.error("missing-body", "a function is called but never defined", `'${callee.name}'`, position);
    }
    return definition;
  }

  /** Depth first, with its own stack: a chain of calls has no bound on its length. */
  explore(root: FunctionNode | undefined, needsBodies: boolean): void {
    if (root === undefined || this.has(root)) return;
    this.isFinished.set(root, false);
    const path = [{ caller: root, next: 0 }];
    while (path.length > 0) {
      const top = path[path.length - 1];
      if (top.next === top.caller.calls.length) {
        this.isFinished.set(top.caller, true);
        path.pop();
        continue;
      }
      const call = top.caller.calls[top.next++];
      const callee = this.resolve(call, needsBodies);
      if (callee === undefined) continue;
      const isFinished = this.isFinished.get(callee);
      if (isFinished === undefined) {
        this.isFinished.set(callee, false);
        path.push({ caller: callee, next: 0 });
      } else if (!isFinished) this.#reportRecursion(top.caller, call);
    }
  }

  #reportRecursion({ signature }: FunctionNode, { callee, position }: CallNode): void {
    if (!this.#isNews(`${signature.mangledName} ${callee.mangledName}`)) return;
    const particulars =
      signature.mangledName === callee.mangledName
        ? `'${callee.name}' calls itself`
        : `'${signature.name}' calls '${callee.name}', which leads back to it`;
    this.report.error("recursion", "recursion is not allowed", particulars, position);
  }

  #isNews(key: string): boolean {
    const isNews = !this.reported.has(key);
    this.reported.add(key);
    return isNews;
  }
}
