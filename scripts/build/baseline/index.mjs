// Does for the command's modules two things that V8's optimizer would do, since a cold compile ends before that starts.
import { basename } from "node:path";
import { parseAst } from "rollup/parseAst";
import { exportsOf } from "../module-text.mjs";
import { formulaOf, inlineCall } from "./inlining.mjs";
import { ITERATION_RULES } from "./iteration.mjs";
import { rewriting } from "./syntax.mjs";

export { ITERATION_HELPERS } from "./iteration.mjs";

/** Takes and gives the texts of esbuild's modules, by name. They then need `ITERATION_HELPERS` in scope. */
export function rewriteForBaseline(texts) {
  const modules = new Map([...texts].map(([name, text]) => [name, readModule(text)]));
  return new Map([...modules].map(([name, module]) => [name, rewrite(module, modules)]));
}

function readModule(text) {
  const tree = parseAst(text);
  const functions = tree.body.filter(({ type }) => type === "FunctionDeclaration");
  const own = new Map(functions.map((node) => [node.id.name, formulaOf(node, text)]));
  const exported = new Map(exportsOf(text).map(([local, name]) => [name, own.get(local)]));
  return { text, tree, own, exported };
}

function rewrite({ text, tree, own }, modules) {
  const formulas = new Map(own);
  for (const { source, specifiers } of tree.body.filter(({ type }) => type === "ImportDeclaration")) {
    const exported = modules.get(basename(source.value, ".js"))?.exported;
    for (const { local, imported } of specifiers) formulas.set(local.name, exported?.get(imported.name));
  }
  const CallExpression = (node, _, print) => inlineCall(node, formulas, print);
  return rewriting(text, { ...ITERATION_RULES, CallExpression })(tree);
}
