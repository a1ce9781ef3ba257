// Puts the body of a formula in the place of a call to it. A formula is a function such as `isNumeric`, which returns
// one short expression over its parameters and their fields, and calls nothing.
import { childrenOf, rewriting } from "./syntax.mjs";

const MOST_NODES = 24;
const OPERATIONS = [
  "MemberExpression",
  "BinaryExpression",
  "LogicalExpression",
  "ConditionalExpression",
  "UnaryExpression",
];

/** Gives a function from the texts of the arguments to that of the call; undefined if this is no formula. */
export function formulaOf({ params, body, async, generator }, text) {
  const [{ type, argument: result } = {}] = body.body;
  const inputs = inputsOf(params);
  if (type !== "ReturnStatement" || !result || async || generator || inputs === undefined) return undefined;
  if (!isPure(result, (name) => inputs.has(name)) || sizeOf(result) > MOST_NODES) return undefined;
  return (args) => {
    if (args.length !== params.length) return undefined;
    const Identifier = (node, parent) => (isFieldName(node, parent) ? undefined : inputs.get(node.name)(args));
    return rewriting(text, { Identifier })(result);
  };
}

/** `formulas` has them by the names that the module calls them by, which esbuild lets no inner name hide. */
export function inlineCall(node, formulas, print) {
  if (node.callee.type !== "Identifier") return undefined;
  const formula = formulas.get(node.callee.name);
  // An argument may come to be evaluated later, twice or never.
  if (formula === undefined || !node.arguments.every((argument) => isPure(argument, () => true))) return undefined;
  const inlined = formula(node.arguments.map((each) => (each.type === "Identifier" ? each.name : `(${print(each)})`)));
  return inlined && `(${inlined})`;
}

/** By each name that the parameters bind, how to get it from the arguments. Undefined unless all are plain. */
function inputsOf(params) {
  const inputs = new Map();
  for (const [i, { type, name, properties }] of params.entries()) {
    if (type === "Identifier") inputs.set(name, (args) => args[i]);
    else if (type !== "ObjectPattern" || !properties.every(isPlainField)) return undefined;
    else for (const { key, value } of properties) inputs.set(value.name, (args) => `${args[i]}.${key.name}`);
  }
  return inputs;
}

function isPlainField({ key, value, computed }) {
  return key?.type === "Identifier" && value.type === "Identifier" && !computed;
}

/** Whether it only reads fields, and the variables that `mayRead`. No getter of the compiler has an effect. */
function isPure(node, mayRead) {
  if (node.type === "Literal") return node.regex === undefined;
  if (node.type === "Identifier") return mayRead(node.name);
  if (node.type === "MemberExpression" && !node.computed) return isPure(node.object, mayRead);
  const isOperation = OPERATIONS.includes(node.type) && node.operator !== "delete";
  return isOperation && childrenOf(node).every((child) => isPure(child, mayRead));
}

function isFieldName(node, parent) {
  return parent?.property === node && !parent.computed;
}

function sizeOf(node) {
  return childrenOf(node).reduce((size, child) => size + sizeOf(child), 1);
}
