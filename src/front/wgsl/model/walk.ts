// Goes through the syntax of a declaration, for the tools that look at every name.

import {
  type Attribute,
  type Declaration,
  DeclarationKind,
  type Expression,
  ExpressionKind,
  type Statement,
  StatementKind,
} from "./syntax.ts";

type Parts<Node> = readonly (Node | undefined)[];

/** Visits every expression in it, types and callees too, in no particular order. */
export function forEachExpression(declaration: Declaration, visit: (node: Expression) => void): void {
  const pending = [...expressionsOf(declaration)];
  const statements: (Statement | undefined)[] = declaration.kind === DeclarationKind.Function ? [declaration.body] : [];
  for (const statement of statements) {
    if (statement === undefined) continue;
    const [expressions, children] = partsOf(statement);
    for (const expression of expressions) pending.push(expression);
    for (const child of children) statements.push(child);
  }
  for (const node of pending) {
    if (node === undefined) continue;
    visit(node);
    if (node.kind !== ExpressionKind.Literal && node.kind !== ExpressionKind.Identifier) pending.push(node.left);
    if (node.kind === ExpressionKind.Binary || node.kind === ExpressionKind.Index) pending.push(node.right);
    if (node.kind === ExpressionKind.Identifier || node.kind === ExpressionKind.Call) {
      for (const arg of node.args) pending.push(arg);
    }
  }
}

function argumentsOf(attributes: readonly Attribute[]): Expression[] {
  return attributes.flatMap(({ args }) => args);
}

function expressionsOf(declaration: Declaration): Parts<Expression> {
  const own = argumentsOf(declaration.attributes);
  switch (declaration.kind) {
    case DeclarationKind.Assertion:
      return [declaration.condition];
    case DeclarationKind.Alias:
      return [declaration.declaredType];
    case DeclarationKind.Struct:
      return declaration.members.flatMap((member) => [...argumentsOf(member.attributes), member.declaredType]);
    case DeclarationKind.Function: {
      const { parameters, resultAttributes, declaredType } = declaration;
      return [...own, ...parameters.flatMap(expressionsOf), ...argumentsOf(resultAttributes), declaredType];
    }
    default:
      return [...own, ...declaration.template, declaration.declaredType, declaration.initializer];
  }
}

function partsOf(node: Statement): [Parts<Expression>, Parts<Statement>] {
  switch (node.kind) {
    case StatementKind.Block:
      return [[], node.statements];
    case StatementKind.Declare:
      return [expressionsOf(node.declaration), []];
    case StatementKind.Assign:
      return [[node.target, node.value], []];
    case StatementKind.If:
      return [node.branches.map(({ condition }) => condition), node.branches.map(({ body }) => body)];
    case StatementKind.Switch:
      return [
        [node.selector, ...node.clauses.flatMap(({ selectors }) => selectors)],
        node.clauses.map(({ body }) => body),
      ];
    case StatementKind.Loop:
      return [
        [node.condition, node.breakCondition],
        [node.initializer, node.body, node.continuing],
      ];
    default:
      return [[node.value], []];
  }
}
