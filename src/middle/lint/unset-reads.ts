// Finds the reads of local variables that no assignment can have reached.

import { accessRoot } from "../../core/semantics/access.ts";
import type { Diagnostics } from "../../core/source/diagnostics.ts";
import { writtenBy } from "../../core/tree/effects.ts";
import { type Expression, type FunctionNode, type LoopNode, type Node, NodeKind } from "../../core/tree/nodes.ts";
import { Operator } from "../../core/tree/operators.ts";
import type { Variable } from "../../core/tree/symbols.ts";
import { walk } from "../../core/tree/walk.ts";
import { contains, isOpaque } from "../../core/types/queries.ts";
import { TypeKind } from "../../core/types/type.ts";

export function findUnsetReads({ locals, body }: FunctionNode, diagnostics: Diagnostics): void {
  const unset = locals.filter(({ variable, isInitialized }) => !isInitialized && variable.isNamed && isData(variable));
  if (unset.length === 0 || body === undefined) return;
  new Search(new Set(unset.map(({ variable }) => variable)), diagnostics).run(body);
}

function isData({ type }: Variable): boolean {
  return !contains(type, (part) => part.kind > TypeKind.Struct && (isOpaque(part) || part.kind === TypeKind.Extended));
}

/** The variable of which the expression is a part, if it is one. */
function rootOf(node: Expression): Variable | undefined {
  const root = accessRoot(node);
  return root.kind === NodeKind.Variable ? root.variable : undefined;
}

/** The arguments that a call may write. An intrinsic that can be folded writes none. */
function outputsOf(node: Node): readonly Expression[] {
  if (node.kind === NodeKind.Intrinsic) return node.intrinsic.fold === undefined ? node.args : [];
  return node.kind === NodeKind.Call ? writtenBy(node) : [];
}

/** Whether the value is computed from the variable, whatever a condition in it gives. */
function dependsOn(value: Expression, variable: Variable): boolean {
  let depends = false;
  walk(value, (node) => {
    depends ||= node.kind === NodeKind.Variable && node.variable === variable;
    return node.kind !== NodeKind.Conditional;
  });
  return depends;
}

/** Goes through the code in the order of its text. To set any part of a variable, on any path, sets it. */
class Search {
  private isInLoop = false;

  constructor(
    private readonly unset: Set<Variable>,
    private readonly diagnostics: Diagnostics,
  ) {}

  run(root: Node): void {
    walk(root, (node) => this.unset.size > 0 && this.#visit(node));
  }

  /** Says whether the children are still to be visited. */
  #visit(node: Node): boolean {
    switch (node.kind) {
      case NodeKind.Variable:
        if (this.unset.delete(node.variable)) {
          this.diagnostics.warn(node.position, "uninitialized", `'${node.variable.name}' is read before it is set`);
        }
        return false;
      case NodeKind.Assign:
        if (node.operator !== Operator.Assign) return true;
        if (node.right.kind !== NodeKind.Constant) this.run(node.right);
        this.#set(node.left);
        if (node.left.kind !== NodeKind.Variable) this.run(node.left);
        return false;
      case NodeKind.Loop:
        if (this.isInLoop) return true;
        this.#runLoop(node);
        return false;
      case NodeKind.Call:
      case NodeKind.Intrinsic:
        for (const output of outputsOf(node)) this.#set(output);
        return true;
      default:
        return true;
    }
  }

  /** What one trip sets, the next may read earlier in the text. `sum = sum + x` sets nothing by itself. */
  #runLoop(loop: LoopNode): void {
    walk(loop, (node) => {
      for (const output of outputsOf(node)) this.#set(output);
      if (node.kind !== NodeKind.Assign || node.operator !== Operator.Assign) return;
      const target = rootOf(node.left);
      if (target !== undefined && this.unset.has(target) && !dependsOn(node.right, target)) this.unset.delete(target);
    });
    this.isInLoop = true;
    this.run(loop);
    this.isInLoop = false;
  }

  #set(target: Expression): void {
    const variable = rootOf(target);
    if (variable !== undefined) this.unset.delete(variable);
  }
}
