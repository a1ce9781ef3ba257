// The state of lowering one checked module to the shared tree.

import type { Diagnostics } from "../../../core/source/diagnostics.ts";
import type { Position } from "../../../core/source/sources.ts";
import { compoundNode, variableNode } from "../../../core/tree/build.ts";
import {
  type CallNode,
  type Expression,
  type FunctionNode,
  NodeKind,
  type SequenceNode,
  type Statement,
} from "../../../core/tree/nodes.ts";
import { type Variable, variable } from "../../../core/tree/symbols.ts";
import type { Constant } from "../../../core/types/constant.ts";
import { Precision, type Qualifier, qualifier, Storage, TEMPORARY } from "../../../core/types/qualifier.ts";
import type { ArrayLength, Type as TreeType } from "../../../core/types/type.ts";
import type { Program } from "../model/program.ts";
import type { FunctionDeclaration, ValueDeclaration } from "../model/syntax.ts";
import type { OverrideCount, Type } from "../model/types.ts";
import type { Value } from "../model/values.ts";
import { assign } from "./build.ts";

/** Memory, as a reference or a pointer of the source leads to it. No pointer is left in the tree. */
export interface View {
  /** What the source finds there. */
  readonly type: Type;
  /** An access into a variable. Within a `buffer`, it is that buffer's array of words. */
  readonly place: Expression;
  readonly bytes: ByteRange | undefined;
}

/** Where a view within a `buffer` starts, and where what it may reach ends. */
export interface ByteRange {
  readonly offset: Expression;
  readonly end: Expression;
  /** Of a swizzle: which components of the vector at `offset` it has. */
  readonly components?: readonly number[];
}

/** A function or a global in the tree, with the others that it needs. */
export interface Item {
  readonly uses: Set<Item>;
  /** The function, or the global's initializer if it has one. */
  node: FunctionNode | SequenceNode | undefined;
  global: Variable | undefined;
  /** Whatever it uses has a lower rank. */
  readonly rank: number;
}

/** Of a `let`, a parameter that is passed by value, and a temporary: none of them changes once it is set. */
export const IMMUTABLE = qualifier(Storage.ReadOnly);

export class Lowering {
  readonly types = new Map<Type, TreeType>();
  readonly lengths = new Map<OverrideCount, ArrayLength>();
  readonly tables = new Map<Value, Constant>();
  readonly globals = new Map<ValueDeclaration, Item>();
  readonly computed = new Map<ValueDeclaration, Item>();
  /** By function, and then by what its pointers and textures lead to. */
  readonly instances = new Map<FunctionDeclaration, Map<string, Item>>();
  /** Lowers the bodies of the functions that have been asked for. A list, since a chain of calls may be of any length. */
  readonly pending: (() => void)[] = [];
  overrideIds: ReadonlyMap<ValueDeclaration, number> | undefined = undefined;
  /** Before SPIR-V 1.6, a module has one constant for the sizes of workgroups that can be specialized. */
  workgroupSize: Variable | undefined = undefined;
  readonly ranks: ReadonlyMap<object, number>;

  /** What is being lowered. */
  item: Item = { uses: new Set(), node: undefined, global: undefined, rank: 0 };
  /** By slot: the view of each variable and pointer of the function, and the value of each `let` and parameter. */
  locals: View[] = [];
  /** Within an override-expression that SPIR-V is to compute when it specializes the shader. */
  isSpecializing = false;
  /** How many calls have been lowered that may write to memory. */
  effects = 0;
  /** What must run before the expression or statement being lowered. */
  private steps: Statement[] | undefined = undefined;

  constructor(
    readonly program: Program,
    readonly diagnostics: Diagnostics,
    /** False if the tree is only to be shown or reflected. */
    readonly makesCode: boolean,
  ) {
    this.ranks = new Map(program.ordered.map((declaration, rank) => [declaration, rank]));
  }

  /** Gives what `leave` needs. */
  enter(): Statement[] | undefined {
    const outer = this.steps;
    this.steps = undefined;
    return outer;
  }

  /** The value, after the steps that were added since `enter`. */
  leave(outer: Statement[] | undefined, value: Expression): Expression {
    const { steps } = this;
    this.steps = outer;
    return steps === undefined ? value : compoundNode(value.position, value.type, [...steps, value]);
  }

  /** The steps that `work` adds. */
  statementsOf(work: () => void): Statement[] {
    const outer = this.enter();
    work();
    const { steps = [] } = this;
    this.steps = outer;
    return steps;
  }

  add(step: Statement): void {
    this.steps ??= [];
    this.steps.push(step);
  }

  /** Evaluates it now, and gives what may be read in its place any number of times. */
  hold(value: Expression, name = "held"): Expression {
    const isImmutable = value.kind === NodeKind.Variable && isNeverAssigned(value.variable.qualifier);
    if (isImmutable || value.kind === NodeKind.Constant || this.isSpecializing) return value;
    const held = this.local(name, value.type, value.position, IMMUTABLE);
    this.add(assign(held, value));
    return held;
  }

  holdAll(values: readonly Expression[]): Expression[] {
    return values.map((value) => this.hold(value));
  }

  local(name: string, type: TreeType, position: Position, kind: Qualifier = TEMPORARY): Expression {
    return variableNode(position, variable(name, type, kind, Precision.None, position));
  }

  noteCall(call: CallNode, callee: Item): void {
    this.item.uses.add(callee);
    this.effects++;
    if (this.item.node?.kind === NodeKind.Function) this.item.node.calls.push(call);
  }
}

function isNeverAssigned({ storage }: Qualifier): boolean {
  return storage === Storage.ReadOnly || storage === Storage.Const;
}
