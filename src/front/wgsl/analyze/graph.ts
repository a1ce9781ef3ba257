// Builds the graph of one function for the uniformity analysis.

import { Stages } from "../../../core/source/stage.ts";
import { Access, AddressSpace } from "../model/enumerants.ts";
import { calleeOf, isReference, rootOf } from "../model/memory.ts";
import type { Program, Severity } from "../model/program.ts";
import { Collective, type Overload } from "../model/signatures.ts";
import {
  type AssignStatement,
  Behavior,
  type Binary,
  type Block,
  type Call,
  DeclarationKind,
  type Expression,
  ExpressionKind,
  type FunctionDeclaration,
  type IfStatement,
  type LoopStatement,
  Operator,
  Phase,
  type Statement,
  StatementKind,
  type SwitchStatement,
  type ValueDeclaration,
  type WriteRange,
} from "../model/syntax.ts";
import { type Io, Kind, type Type } from "../model/types.ts";
import { type Join, joinOf, Node, Variables } from "./variables.ts";

/** Why something must be uniform: the call of a built-in that it comes down to. */
export interface Need {
  readonly severity: Severity;
  readonly call: Call;
}

export interface Requirement {
  readonly node: Node;
  readonly need: Need;
  /** The call in this function, and the argument unless it is the control flow that must be uniform. */
  readonly call: Call;
  readonly argument: Expression | undefined;
}

/** All that a caller must know of a function. Its nodes are sources in the function's own graph. */
export interface Summary {
  /** By parameter: its value, and what it points to if that is in the function address space. */
  readonly values: readonly Node[];
  readonly contents: readonly (Node | undefined)[];
  readonly control: Need | undefined;
  readonly needs: ReadonlyMap<Node, Need>;
  /** What the result depends on, and by parameter what the memory behind it does afterwards. */
  readonly result: readonly Node[];
  readonly finalContents: readonly (readonly Node[])[];
}

const UNIFORM_INPUTS = ["workgroup_id", "num_workgroups", "num_subgroups", "subgroup_size"];
/** The subgroup operations that give every invocation of the subgroup the same result. */
const SHARED_RESULT = /^subgroup(Add|All|And|Any|Ballot|Broadcast|BroadcastFirst|Max|Min|Mul|Or|Xor)$/;

function both(a: Node, b: Node): Node {
  return a === b ? a : new Node([a, b]);
}

export class FunctionGraph {
  /** The control flow at the function's start. */
  readonly start = new Node([]);
  readonly values: Node[];
  readonly contents: (Node | undefined)[];
  readonly result = new Node([]);
  readonly finalContents: (Node | undefined)[];
  readonly requirements: Requirement[] = [];

  /** By slot: the value of each `let` and parameter, and what each variable, or pointer parameter's memory, holds now. */
  private readonly named: Node[];
  private readonly stored: Variables;
  /** The slots of the `let` pointers that lead to a whole variable. */
  private readonly wholePointers = new Set<number>();
  private breakJoin: Join | undefined = undefined;
  private continueJoin: Join | undefined = undefined;

  constructor(
    private readonly program: Program,
    /** Whether values need only be the same within a subgroup. */
    private readonly isOfSubgroup: boolean,
    private readonly summaries: ReadonlyMap<FunctionDeclaration, Summary>,
    private readonly owner: FunctionDeclaration,
  ) {
    const { parameters, locals, stage } = owner;
    this.values = parameters.map(({ name, type, io }) =>
      stage === Stages.None || this.#isUniformInput(type, io) ? new Node([]) : new Node([], `the input '${name.text}'`),
    );
    this.contents = parameters.map(({ type }) => (type.space === AddressSpace.Function ? new Node([]) : undefined));
    this.finalContents = this.contents.map((node) => node && new Node([]));
    this.named = locals.map((_, slot) => (slot < parameters.length ? this.values[slot] : this.start));
    this.stored = new Variables(
      locals.map((_, slot) => (slot < parameters.length && this.contents[slot]) || this.start),
    );
    const body = owner.body as Block;
    this.#statement(this.start, body);
    if (body.behaviors & Behavior.Next) this.#leaveFunction();
  }

  #isUniformInput(type: Type, io: Io | undefined): boolean {
    if (type.kind === Kind.Struct) return type.members.every((member) => this.#isUniformInput(member.type, member.io));
    const name = io?.builtIn ?? "";
    if (this.isOfSubgroup && (name === "subgroup_id" || name === "subgroup_size")) return true;
    return this.owner.stage === Stages.Compute && UNIFORM_INPUTS.includes(name);
  }

  #leaveFunction(): void {
    this.finalContents.forEach((node, slot) => void node?.edges.push(this.stored.get(slot)));
  }

  /** Each of these takes the control flow before a statement, and gives that after it. */
  #statement(flow: Node, node: Statement): Node {
    switch (node.kind) {
      case StatementKind.Block:
        return this.#block(flow, node);
      case StatementKind.If:
        return this.#branches(flow, node);
      case StatementKind.Switch:
        return this.#clauses(flow, node);
      case StatementKind.Loop:
        return this.#loop(flow, node);
      case StatementKind.Declare:
        if (node.declaration.kind !== DeclarationKind.Assertion) this.#declare(flow, node.declaration);
        break;
      case StatementKind.Assign:
        this.#assign(flow, node);
        break;
      case StatementKind.Evaluate:
        this.#value(flow, node.value);
        break;
      case StatementKind.Break:
        this.stored.flowInto(this.breakJoin);
        break;
      case StatementKind.Continue:
        this.stored.flowInto(this.continueJoin);
        break;
      case StatementKind.Return:
        if (node.value !== undefined) this.result.edges.push(this.#value(flow, node.value));
        this.#leaveFunction();
        break;
    }
    return flow;
  }

  #block(before: Node, { statements }: Block): Node {
    let flow = before;
    for (const statement of statements) {
      flow = this.#statement(flow, statement);
      if (!(statement.behaviors & Behavior.Next)) break;
    }
    return flow;
  }

  #declare(flow: Node, { kind, slot, type, initializer }: ValueDeclaration): void {
    const value = initializer === undefined ? flow : this.#value(flow, initializer);
    if (kind === DeclarationKind.Var) this.stored.set(slot, value);
    else this.named[slot] = value;
    if (type.kind === Kind.Pointer && this.#isWhole(initializer as Expression)) this.wholePointers.add(slot);
  }

  #assign(flow: Node, { target, value, operator }: AssignStatement): void {
    const address = this.#address(flow, target);
    const { slot } = rootOf(target);
    const before = target.space === AddressSpace.Function ? this.stored.get(slot) : flow;
    const assigned = value === undefined ? address : both(address, this.#value(flow, value));
    if (target.space !== AddressSpace.Function) return;
    const written = operator === Operator.None ? assigned : both(assigned, before);
    this.stored.set(slot, this.#isWhole(target) ? written : both(written, this.stored.get(slot)));
  }

  /** Whether a reference or pointer is to all of its variable, so that nothing is left of the value before a write. */
  #isWhole(view: Expression): boolean {
    if (view.kind === ExpressionKind.Unary) return this.#isWhole(view.left);
    if (view.kind !== ExpressionKind.Identifier) return false;
    const { kind, slot } = view.declaration as ValueDeclaration;
    return kind !== DeclarationKind.Let || this.wholePointers.has(slot);
  }

  #joinFor({ firstWrite, endOfWrites }: WriteRange): Join {
    return joinOf(this.owner.writes.slice(firstWrite, endOfWrites));
  }

  /** Walks one of several alternatives, and leaves the variables as they were before it. */
  #alternative(flow: Node, body: Block, join: Join): Node {
    const { mark } = this.stored;
    const after = this.#block(flow, body);
    if (body.behaviors & Behavior.Next) this.stored.flowInto(join);
    this.stored.restore(mark);
    return after;
  }

  #branches(before: Node, node: IfStatement): Node {
    const { branches } = node;
    const join = this.#joinFor(node);
    const ends: Node[] = [];
    let flow = before;
    for (const { condition, body } of branches) {
      if (condition !== undefined) flow = this.#value(flow, condition);
      ends.push(this.#alternative(flow, body, join));
    }
    if (branches[branches.length - 1].condition !== undefined) this.stored.flowInto(join);
    this.stored.resumeFrom(join);
    // Each `else if` is an `if` of its own, after which invocations meet again unless some can leave it another way.
    const last = branches.findLastIndex(({ body }) => body.behaviors !== Behavior.Next);
    return last < 0 ? before : new Node(ends.slice(0, last + 1));
  }

  #clauses(before: Node, node: SwitchStatement): Node {
    const selector = this.#value(before, node.selector);
    const { breakJoin } = this;
    const join = this.#joinFor(node);
    this.breakJoin = join;
    const ends = node.clauses.map(({ body }) => this.#alternative(selector, body, join));
    this.breakJoin = breakJoin;
    this.stored.resumeFrom(join);
    return node.behaviors === Behavior.Next ? before : new Node(ends);
  }

  #loop(before: Node, node: LoopStatement): Node {
    const { initializer, condition, body, continuing, breakCondition } = node;
    if (initializer !== undefined) this.#statement(before, initializer);
    const { breakJoin, continueJoin } = this;
    const [head, exit, latch] = [this.#joinFor(node), this.#joinFor(node), this.#joinFor(node)];
    const iteration = new Node([before]);
    this.stored.flowInto(head);
    this.stored.resumeFrom(head);
    let flow = iteration;
    if (condition !== undefined) {
      flow = this.#value(flow, condition);
      this.stored.flowInto(exit);
    }
    [this.breakJoin, this.continueJoin] = [exit, latch];
    flow = this.#block(flow, body);
    [this.breakJoin, this.continueJoin] = [breakJoin, continueJoin];
    if (body.behaviors & (Behavior.Next | Behavior.Continue)) {
      if (body.behaviors & Behavior.Next) this.stored.flowInto(latch);
      this.stored.resumeFrom(latch);
      if (continuing !== undefined) flow = this.#block(flow, continuing);
      if (breakCondition !== undefined) {
        flow = this.#value(flow, breakCondition);
        this.stored.flowInto(exit);
      }
      this.stored.flowInto(head);
      iteration.edges.push(flow);
    }
    this.stored.resumeFrom(exit);
    return node.behaviors === Behavior.Next ? before : flow;
  }

  /** The node of an expression's value, which always leads to `flow`. */
  #value(flow: Node, node: Expression): Node {
    if (node.phase !== Phase.Runtime) return flow;
    return isReference(node)
      ? this.#load(this.#address(flow, node), node, node.space, node.access)
      : this.#address(flow, node);
  }

  #load(address: Node, view: Expression, space: AddressSpace, access: Access): Node {
    if (access === Access.Read) return address;
    const { slot, name } = rootOf(view);
    if (space === AddressSpace.Function) return both(address, this.stored.get(slot));
    return new Node([], `what is read from '${name.text}'`);
  }

  /** The same as `value`, except that for a reference it is the node of where that leads, and not of what is there. */
  #address(flow: Node, node: Expression): Node {
    if (node.phase !== Phase.Runtime) return flow;
    switch (node.kind) {
      case ExpressionKind.Identifier: {
        const { kind, slot } = node.declaration as ValueDeclaration;
        return kind === DeclarationKind.Var ? flow : both(flow, this.named[slot]);
      }
      case ExpressionKind.Unary:
        return node.operator === Operator.AddressOf ? this.#address(flow, node.left) : this.#value(flow, node.left);
      case ExpressionKind.Member:
        return this.#address(flow, node.left);
      case ExpressionKind.Index:
        return both(this.#address(flow, node.left), this.#value(flow, node.right));
      case ExpressionKind.Binary:
        return this.#chain(flow, node);
      default:
        return this.#call(flow, node as Call);
    }
  }

  #chain(flow: Node, last: Binary): Node {
    const chain: Binary[] = [];
    let first: Expression = last;
    for (; first.kind === ExpressionKind.Binary; first = first.left) chain.push(first);
    let value = this.#value(flow, first);
    for (let i = chain.length - 1; i >= 0; i--) {
      const { operator, right } = chain[i];
      value = operator >= Operator.LogicalAnd ? this.#value(value, right) : both(value, this.#value(flow, right));
    }
    return value;
  }

  #call(flow: Node, node: Call): Node {
    const args = node.args.map((arg) => this.#value(flow, arg));
    const callee = calleeOf(node);
    if (callee !== undefined) return this.#userCall(flow, node, args, this.summaries.get(callee) as Summary);
    const special = node.overload && this.#builtInCall(flow, node, args, node.overload);
    return special ?? args.reduce(both, flow);
  }

  #require(node: Node, need: Need | undefined, call: Call, argument?: Expression): void {
    if (need !== undefined) this.requirements.push({ node, need, call, argument });
  }

  /** Undefined if the result is uniform when the arguments are. */
  #builtInCall(flow: Node, call: Call, args: readonly Node[], { builtIn, parameters }: Overload): Node | undefined {
    const { name, collective, hasEffects } = builtIn;
    let varies = hasEffects || (name === "textureLoad" && call.args[0].type.access === Access.ReadWrite);
    if (collective !== Collective.None) {
      const severity = this.program.collectiveCalls.get(call) ?? "off";
      const isInScope = this.isOfSubgroup === (collective === Collective.Subgroup);
      const need = isInScope && severity !== "off" ? { severity, call } : undefined;
      this.#require(flow, need, call);
      const shared = parameters.findIndex((each) => each.name === "p" || each.name === "delta" || each.name === "mask");
      if (shared >= 0) this.#require(args[shared], need, call, call.args[shared]);
      if (collective === Collective.Barrier) return flow;
      varies = !(isInScope && SHARED_RESULT.test(name));
    }
    return varies ? new Node([], `the result of '${name}'`) : undefined;
  }

  #userCall(flow: Node, call: Call, args: readonly Node[], summary: Summary): Node {
    // What each source of the callee's graph is here.
    const given = new Map<Node, Node>();
    this.#require(flow, summary.control, call);
    call.args.forEach((arg, i) => {
      const [value, contents] = [summary.values[i], summary.contents[i]];
      given.set(value, args[i]);
      this.#require(args[i], summary.needs.get(value), call, arg);
      if (contents === undefined) return;
      const pointee = this.#load(args[i], arg, AddressSpace.Function, Access.ReadWrite);
      given.set(contents, pointee);
      this.#require(pointee, summary.needs.get(contents), call, arg);
    });
    const from = (sources: readonly Node[], ...more: Node[]): Node =>
      new Node([
        flow,
        ...more,
        ...sources.map((source) => given.get(source) ?? (source.cause ? new Node([], source.cause) : flow)),
      ]);
    call.args.forEach((arg, i) => {
      if (summary.contents[i] === undefined) return;
      const { slot } = rootOf(arg);
      this.stored.set(slot, from(summary.finalContents[i], args[i], this.#isWhole(arg) ? flow : this.stored.get(slot)));
    });
    return from(summary.result);
  }
}
