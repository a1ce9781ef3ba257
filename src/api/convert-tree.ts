// Copies the compiler's tree into its public form.

import type { Intrinsic } from "../core/intrinsics/intrinsic.ts";
import type { Module } from "../core/tree/module.ts";
import {
  type Expression,
  type FunctionNode,
  isExpression,
  Jump,
  NodeKind,
  type SequenceNode,
  type Statement,
} from "../core/tree/nodes.ts";
import { Operator, spellings } from "../core/tree/operators.ts";
import type { Signature } from "../core/tree/symbols.ts";
import { walk } from "../core/tree/walk.ts";
import { selectableMembers, typeName } from "../core/types/queries.ts";
import { Declarations, PRECISIONS } from "./convert-declarations.ts";
import { STAGE_NAMES } from "./names.ts";
import type * as Tree from "./tree.ts";

const JUMPS: Readonly<Record<Jump, Tree.Jump["kind"]>> = {
  [Jump.Break]: "break",
  [Jump.Continue]: "continue",
  [Jump.Return]: "return",
  [Jump.Discard]: "discard",
  [Jump.Demote]: "demote",
  [Jump.TerminateInvocation]: "terminateInvocation",
  [Jump.TerminateRay]: "terminateRay",
  [Jump.IgnoreIntersection]: "ignoreIntersection",
};

export function convertShader(module: Module): Tree.Shader {
  const { stage, version, profile, extensions, globals, items, sources } = module;
  const declarations = new Declarations(sources);
  return {
    kind: "shader",
    stage: STAGE_NAMES[stage],
    version,
    profile: profile === "none" ? null : profile,
    extensions: [...extensions].sort(),
    globals: globals.map((variable) => declarations.variable(variable)),
    body: items.map((item) => new Converter(declarations).item(item)),
  };
}

/** An overload that is an intrinsic of its own has another name in the table. */
function glslName({ name }: Intrinsic): string {
  return name === "atan2" ? "atan" : name === "scopedMemoryBarrier" ? "memoryBarrier" : name;
}

function signatureOf({ name, parameters }: Signature): string {
  return `${name}(${parameters.map(({ type }) => typeName(type)).join(", ")})`;
}

class Converter {
  private readonly expressions = new Map<Expression, Tree.Expression>();

  constructor(private readonly declarations: Declarations) {}

  item(node: FunctionNode | SequenceNode): Tree.FunctionDefinition | Tree.Block {
    const { declarations } = this;
    // Expressions have no bound on their depth, so they are copied beforehand, from the leaves up.
    const all: Expression[] = [];
    walk(node, (part) => void (isExpression(part) && all.push(part)));
    for (const expression of all.reverse()) this.#expression(expression);

    if (node.kind === NodeKind.Sequence) return this.#block(node);
    const at = declarations.place(node.position);
    return {
      kind: "function",
      at,
      name: node.signature.name,
      signature: signatureOf(node.signature),
      returnType: declarations.type(node.signature.returnType),
      parameters: node.parameters.map((parameter) => declarations.variable(parameter)),
      body: node.body === undefined ? { kind: "block", at, statements: [] } : this.#block(node.body),
    };
  }

  #block({ position, statements }: SequenceNode): Tree.Block {
    const at = this.declarations.place(position);
    return { kind: "block", at, statements: statements.map((statement) => this.#statement(statement)) };
  }

  #statement(node: Statement): Tree.Statement {
    if (isExpression(node)) return this.#expression(node);
    const at = this.declarations.place(node.position);
    const inner = (part: Statement | undefined): Tree.Statement | null => (part ? this.#statement(part) : null);
    const value = (part: Expression | undefined): Tree.Expression | null => (part ? this.#expression(part) : null);
    switch (node.kind) {
      case NodeKind.Sequence:
        return this.#block(node);
      case NodeKind.If: {
        const condition = this.#expression(node.condition);
        return { kind: "if", at, condition, whenTrue: inner(node.whenTrue), whenFalse: inner(node.whenFalse) };
      }
      case NodeKind.Switch:
        return { kind: "switch", at, selector: this.#expression(node.selector), body: this.#block(node.body) };
      case NodeKind.Case:
        return { kind: "case", at, label: value(node.label) };
      case NodeKind.Loop: {
        const { testsFirst, condition, body, step } = node;
        return { kind: "loop", at, testsFirst, condition: value(condition), body: inner(body), step: value(step) };
      }
      case NodeKind.Jump:
        return { kind: JUMPS[node.jump], at, value: value(node.value) };
    }
  }

  #expression(node: Expression): Tree.Expression {
    const copy = this.expressions.get(node) ?? this.#newExpression(node);
    this.expressions.set(node, copy);
    return copy;
  }

  #newExpression(node: Expression): Tree.Expression {
    const { declarations } = this;
    const of = (part: Expression): Tree.Expression => this.#expression(part);
    const typed = {
      at: declarations.place(node.position),
      type: declarations.type(node.type),
      precision: PRECISIONS[node.precision],
    };
    switch (node.kind) {
      case NodeKind.Constant:
        return { kind: "constant", ...typed, values: declarations.values(node.type, node.value) };
      case NodeKind.Variable: {
        const variable = declarations.variable(node.variable);
        return { kind: "variable", ...typed, name: variable.name, variable };
      }
      case NodeKind.Index:
        return { kind: "index", ...typed, base: of(node.base), index: of(node.index) };
      case NodeKind.Member: {
        const { name } = selectableMembers(node.base.type)[node.index];
        return { kind: "member", ...typed, base: of(node.base), name };
      }
      case NodeKind.Swizzle:
        return { kind: "swizzle", ...typed, base: of(node.base), components: [...node.components] };
      case NodeKind.Unary: {
        const operand = of(node.operand);
        if (node.operator === Operator.Convert) return { kind: "convert", ...typed, operand };
        const isPostfix = node.operator === Operator.PostIncrement || node.operator === Operator.PostDecrement;
        return { kind: "unary", ...typed, operator: spellings[node.operator], isPostfix, operand };
      }
      case NodeKind.Binary: {
        const operator = spellings[node.operator];
        return { kind: "binary", ...typed, operator, left: of(node.left), right: of(node.right) };
      }
      case NodeKind.Assign: {
        const operator = node.operator === Operator.Assign ? "=" : `${spellings[node.operator]}=`;
        return { kind: "assign", ...typed, operator, left: of(node.left), right: of(node.right) };
      }
      case NodeKind.Conditional: {
        const [condition, whenTrue, whenFalse] = [node.condition, node.whenTrue, node.whenFalse].map(of);
        return { kind: "conditional", ...typed, condition, whenTrue, whenFalse };
      }
      case NodeKind.Compound:
        return { kind: "compound", ...typed, statements: node.steps.map((step) => this.#statement(step)) };
      case NodeKind.Construct:
        return { kind: "construct", ...typed, args: node.args.map(of) };
      case NodeKind.Call:
        return {
          kind: "call",
          ...typed,
          name: node.callee.name,
          signature: signatureOf(node.callee),
          args: node.args.map(of),
        };
      case NodeKind.Intrinsic:
        return { kind: "call", ...typed, name: glslName(node.intrinsic), signature: null, args: node.args.map(of) };
    }
  }
}
