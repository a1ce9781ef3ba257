// Puts the declarations of a bundle in the order that a file lists, as a linker does with an order file. Gzip sees only
// the last 32 KB, so a module is 5% smaller when declarations that have words in common are near each other.
//
// No declaration is changed, and only those move for which the order cannot matter. ../find-order.mjs writes the files.
import { existsSync, readFileSync } from "node:fs";
import { parseAst } from "rollup/parseAst";
import { EXPORTS } from "./module-text.mjs";

export function orderFile(moduleName) {
  return new URL(`orders/${moduleName}.txt`, import.meta.url);
}

export function keysOf(moduleName) {
  return readFileSync(orderFile(moduleName), "utf8").split(/\r?\n/);
}

/** `text` is esbuild's, with its names and its comments. A module without a file stays as it is. */
export function inListedOrder(text, moduleName) {
  if (!existsSync(orderFile(moduleName))) return text;
  const declarations = sortedAsListed(declarationsOf(text), keysOf(moduleName));
  return declarations.map((each) => `${each.text};\n`).join("") + EXPORTS.exec(text)[0];
}

/**
 * Each has its `text`, a `key` that outlasts changes to other files, and a `kind`: a "function" may stand anywhere, and
 * "data" anywhere after the data that it `names` and before all "code", which runs at import and so keeps its order.
 */
export function declarationsOf(text) {
  const statements = parseAst(text).body.filter(({ type }) => type !== "ExportNamedDeclaration");
  const functions = new Set(statements.flatMap(({ type, id }) => (type === "FunctionDeclaration" ? id.name : [])));
  const files = [...text.matchAll(/^\/\/ .*\/(.+)\.ts$/gm)];
  const counts = new Map();
  const declaration = ({ start, end, id }, keyword, kind) => {
    // esbuild numbers the names that several files have.
    const name = `${files.findLast(({ index }) => index < start)?.[1]} ${id?.name?.replace(/\d+$/, "")}`;
    counts.set(name, (counts.get(name) ?? 0) + 1);
    return { text: keyword + text.slice(start, end), key: name + "'".repeat(counts.get(name) - 1), kind };
  };
  /** Only a constant or a class has a name that starts with a capital. */
  const constants = new Map();
  const variable = (node) => {
    const names = [];
    const isKnown = (name) => functions.has(name) || (constants.has(name) && names.push(constants.get(name)) > 0);
    const made = { ...declaration(node, "var ", isInert(node.init, isKnown) ? "data" : "code"), names };
    if (made.kind === "data" && /^[A-Z]/.test(node.id.name)) constants.set(node.id.name, made);
    return made;
  };
  return statements.flatMap((statement) =>
    statement.kind === "var"
      ? statement.declarations.map(variable)
      : declaration(statement, "", statement.type === "FunctionDeclaration" ? "function" : "code"),
  );
}

/** A declaration that is not listed goes after the one that it follows in the source. */
export function sortedAsListed(declarations, keys) {
  const listed = new Map(keys.map((key, i) => [key, i]));
  const ranks = new Map();
  declarations.forEach((each, i) => {
    ranks.set(each, listed.get(each.key) ?? ranks.get(declarations[i - 1]) ?? 0);
  });
  const sorted = declarations.toSorted((a, b) => ranks.get(a) - ranks.get(b));

  // However stale the list is, the code runs in the order of the source, after all the data.
  const isCode = ({ kind }) => kind === "code";
  const dataEnd = sorted.findLastIndex((each) => each.kind === "data" && listed.has(each.key)) + 1;
  const isLate = (each, i) => isCode(each) || (each.kind === "function" && i >= dataEnd);
  const code = declarations.filter(isCode);
  const afterNamed = (each) => [...(each.names ?? []).flatMap(afterNamed), each];
  return [
    ...new Set(sorted.filter((each, i) => !isLate(each, i)).flatMap(afterNamed)),
    ...sorted.filter(isLate).map((each) => (isCode(each) ? code.shift() : each)),
  ];
}

/** Whether evaluating it runs none of the module's code, and reads only variables for which `isKnown` holds. */
function isInert(node, isKnown) {
  const all = (nodes) => nodes.every((each) => isInert(each, isKnown));
  // What a constant holds may have changed since it was made.
  const allWritten = (nodes) => nodes.every(({ type }) => type !== "Identifier") && all(nodes);
  if (!node) return true;
  switch (node.type) {
    case "Literal":
    case "FunctionExpression":
    case "ArrowFunctionExpression":
      return true;
    case "Identifier":
      return isKnown(node.name);
    case "TemplateLiteral":
      return node.expressions.length === 0;
    case "UnaryExpression":
      return all([node.argument]);
    case "ArrayExpression":
      return all(node.elements);
    case "ObjectExpression":
      return all(node.properties);
    case "ClassExpression":
      return all([node.superClass, ...node.body.body]);
    case "Property":
    case "MethodDefinition":
      return all([node.computed && node.key, node.value]);
    case "NewExpression":
      return ["Map", "Set"].includes(node.callee.name) && allWritten(node.arguments);
    case "CallExpression":
      return (
        node.callee.object?.name === "Object" && node.callee.property.name === "entries" && allWritten(node.arguments)
      );
    default:
      return false;
  }
}
