// Finds a function that has a result, and a path that ends without `return`.

import type { Diagnostics } from "../../core/source/diagnostics.ts";
import {
  type Expression,
  type FunctionNode,
  type IfNode,
  Jump,
  type LoopNode,
  NodeKind,
  type Statement,
  type SwitchNode,
} from "../../core/tree/nodes.ts";
import { Basic } from "../../core/types/basic.ts";

/** The ways in which control can leave a statement and stay in its function. */
enum Exits {
  None = 0,
  End = 1,
  Break = 2,
  Continue = 4,
}

const JUMP_EXITS: Readonly<Partial<Record<Jump, Exits>>> = {
  [Jump.Break]: Exits.Break,
  [Jump.Continue]: Exits.Continue,
  [Jump.Demote]: Exits.End,
};

export function findMissingReturn({ signature, position, body }: FunctionNode, diagnostics: Diagnostics): void {
  if (signature.returnType.basic === Basic.Void || body?.statements.at(-1)?.kind === NodeKind.Jump) return;
  if (!(exitsOf(body) & Exits.End)) return;
  const message = `'${signature.name.replace("@", "")}' can reach its end without returning a value`;
  diagnostics.warn(signature.isPrototyped ? position : signature.position, "missing-return", message);
}

function exitsOf(node: Statement | undefined): Exits {
  switch (node?.kind) {
    case NodeKind.Jump:
      return JUMP_EXITS[node.jump] ?? Exits.None;
    case NodeKind.Sequence:
      return exitsOfSequence(node.statements);
    case NodeKind.If:
      return exitsOfIf(node);
    case NodeKind.Loop:
      return exitsOfLoop(node);
    case NodeKind.Switch:
      return exitsOfSwitch(node);
    default:
      return Exits.End;
  }
}

function exitsOfSequence(statements: readonly Statement[]): Exits {
  let exits = Exits.End;
  for (const statement of statements) {
    if (statement.kind === NodeKind.Case) exits |= Exits.End;
    else if (exits & Exits.End) exits = (exits & ~Exits.End) | exitsOf(statement);
  }
  return exits;
}

function exitsOfIf({ condition, whenTrue, whenFalse }: IfNode): Exits {
  if (condition.kind === NodeKind.Constant) return exitsOf(isTrue(condition) ? whenTrue : whenFalse);
  return exitsOf(whenTrue) | exitsOf(whenFalse);
}

function exitsOfLoop({ condition, body, testsFirst }: LoopNode): Exits {
  const inner = exitsOf(body);
  const isTested = testsFirst || (inner & (Exits.End | Exits.Continue)) !== 0;
  const mayFail = isTested && condition !== undefined && !isTrue(condition);
  return mayFail || inner & Exits.Break ? Exits.End : Exits.None;
}

function exitsOfSwitch({ body }: SwitchNode): Exits {
  const inner = exitsOfSequence(body.statements);
  const hasDefault = body.statements.some((each) => each.kind === NodeKind.Case && each.label === undefined);
  return (inner & ~Exits.Break) | (hasDefault && !(inner & Exits.Break) ? Exits.None : Exits.End);
}

function isTrue(condition: Expression): boolean {
  return condition.kind === NodeKind.Constant && Boolean(condition.value[0]);
}
