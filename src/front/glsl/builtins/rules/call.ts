// A call of a built-in function, as the rules on its arguments see it.

import type { Code } from "../../../../core/source/codes.ts";
import type { Diagnostics } from "../../../../core/source/diagnostics.ts";
import type { Position } from "../../../../core/source/sources.ts";
import type { Module } from "../../../../core/tree/module.ts";
import { type Expression, type FunctionNode, type IntrinsicNode, NodeKind } from "../../../../core/tree/nodes.ts";
import type { Dialect, Feature } from "../../language/dialect.ts";
import type { Extension } from "../../language/extensions.ts";
import type { GlslOptions } from "../../language/options.ts";
import type { BuiltInSignature } from "../functions/family.ts";

export type Rule = (call: Call) => void;

/** What the rules see of the checker's state. */
export interface CallSite {
  readonly options: GlslOptions;
  readonly dialect: Dialect;
  readonly diagnostics: Diagnostics;
  readonly module: Module;
  readonly function: FunctionNode | undefined;
  readonly entryPointHasReturned: boolean;
  readonly controlFlowDepth: number;
}

export class Call {
  /** The arguments that the call writes to, though its signature cannot say so. The checker sees that they allow it. */
  readonly written: Expression[] = [];
  readonly args: readonly Expression[];
  /** The intrinsic's name, which may not be the one in the source. */
  readonly operation: string;

  constructor(
    readonly context: CallSite,
    private readonly position: Position,
    readonly signature: BuiltInSignature,
    node: IntrinsicNode,
  ) {
    this.args = node.args;
    this.operation = node.intrinsic.name;
  }

  /** The complaint follows the function's name. */
  refuse(complaint: string, code: Code = "bad-argument"): void {
    this.context.diagnostics.error(this.position, code, `'${this.signature.name}' ${complaint}`);
  }

  /** `how` says what it is about the call that needs the feature, as in "with a bias". */
  require(feature: Feature, how?: string): void {
    const subject = `'${this.signature.name}'`;
    this.context.dialect.require(this.position, feature, how === undefined ? subject : `${subject} ${how}`);
  }

  requireExtension(extension: Extension, how?: string): void {
    this.require({ extensions: [extension] }, how);
  }

  /** The value of an integer argument, if it is known. */
  integerAt(index: number): number | undefined {
    const argument = this.args[index];
    return argument.kind === NodeKind.Constant ? Number(argument.value[0]) : undefined;
  }

  /** The same, for an argument that must be known. */
  constantAt(index: number, what: string): number | undefined {
    const value = this.integerAt(index);
    if (value === undefined) this.refuse(`needs a constant expression for ${what}`, "not-constant");
    return value;
  }
}

/** The steps from a variable to a part of it, the last one first; the variable itself ends the list. */
export function accessPath(node: Expression): Expression[] {
  const path = [node];
  for (let step = node; "base" in step; step = step.base) path.push(step.base);
  return path;
}
