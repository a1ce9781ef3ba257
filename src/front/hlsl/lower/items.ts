// The functions and initializers of a file, and which of them each entry point reaches.

import { isAmong, Stages } from "../../../core/source/stage.ts";
import type { Module } from "../../../core/tree/module.ts";
import { type FunctionNode, type Node, NodeKind, type SequenceNode } from "../../../core/tree/nodes.ts";
import type { Variable } from "../../../core/tree/symbols.ts";
import { walk } from "../../../core/tree/walk.ts";
import { Storage } from "../../../core/types/qualifier.ts";
import { NONE, type TypeSyntax } from "../syntax/nodes.ts";
import { lowerBody } from "./code/functions.ts";
import type { Frame, Initializer, Instance, Lowering } from "./values/state.ts";

export class Items {
  /** In the order of their lowering, which for glslang is that of the text. */
  readonly list: (FunctionNode | SequenceNode)[] = [];

  private initializerCount = 0;
  /** The declaration that the last item initializes a part of. */
  private lastDeclaration: TypeSyntax | undefined = undefined;
  /** For several entry points: the globals that each function or initializer names. */
  private readonly named = new Map<Node, readonly Variable[]>();
  private order: Map<Variable | Node, number> | undefined = undefined;
  private initializers: Map<Variable, Initializer> | undefined = undefined;

  constructor(private readonly context: Lowering) {}

  addFunction(instance: Instance): void {
    const node = lowerBody(this.context, instance);
    this.addInitializers(undefined);
    if (node !== undefined) this.list.push(node);
  }

  /** Those that have been lowered since the last call. In glslang's tree, those of one declaration are one sequence. */
  addInitializers(declaration: TypeSyntax | undefined): void {
    const all = this.context.initializers;
    for (const { node } of all.slice(this.initializerCount)) {
      const last = this.list.at(-1);
      const joins =
        declaration !== undefined &&
        declaration === this.lastDeclaration &&
        this.context.program.entryPoints.length === 1;
      if (joins && last?.kind === NodeKind.Sequence) {
        last.statements.push(...node.statements);
        last.position = node.position;
      } else this.list.push(node);
      this.lastDeclaration = declaration;
    }
    this.initializerCount = all.length;
  }

  /** Gives a module its items and its globals, and carries out what the code that it reaches requires of it. */
  fill(module: Module, wrapper: Frame, globals: readonly Variable[], isAlone: boolean): void {
    const { context } = this;
    const { nodes } = context.functions;
    const own = context.stage.wrapper?.node;
    const frames = new Set([wrapper]);
    const items = new Set<FunctionNode | SequenceNode>(own ? [own] : NONE);
    const variables = new Set<Variable>();
    const addInitializer = ({ node, frame }: Initializer): void => {
      if (frames.has(frame)) return;
      frames.add(frame);
      items.add(node);
      for (const call of frame.calls) module.initializerCalls.push(call);
    };
    // One that calls a function may have effects, whoever names its variable.
    for (const each of context.initializers) if (isAlone || each.frame.calls.length > 0) addInitializer(each);
    const walked = items.values();
    let walkedCount = 0;
    for (const frame of frames) {
      if (frame.node !== undefined) items.add(frame.node);
      for (const { callee } of frame === wrapper ? (own?.calls ?? NONE) : frame.calls) {
        const instance = nodes.get(callee);
        if (instance?.isLowered) frames.add(instance.frame);
      }
      for (const action of frame.requirements) action();
      for (; !isAlone && walkedCount < items.size; walkedCount++) {
        for (const each of this.#globalsNamedIn(walked.next().value as Node)) {
          variables.add(each);
          const initializer = this.#initializerOf(each);
          if (initializer !== undefined) addInitializer(initializer);
        }
      }
    }

    const hasPlace = ({ qualifier }: Variable): boolean =>
      !qualifier.layout.isShaderRecord || isAmong(module.stage, Stages.RayTracing);
    if (isAlone) {
      module.items = this.list;
      const idle = this.#idlePushConstants(globals, items);
      module.globals = globals.filter((each) => hasPlace(each) && !idle.includes(each));
      return;
    }
    this.order ??= new Map([...globals, ...this.list].map((each, i) => [each, i]));
    const { order } = this;
    const inOrder = <Item extends Variable | Node>(all: Iterable<Item>): Item[] =>
      [...all].filter((each) => order.has(each)).sort((a, b) => (order.get(a) ?? 0) - (order.get(b) ?? 0));
    module.items = inOrder(items);
    module.globals = [...new Set([...inOrder(variables), ...module.globals])].filter(hasPlace);
  }

  /** A stage has one block of push constants, but a file may declare more. */
  #idlePushConstants(globals: readonly Variable[], reached: ReadonlySet<Node>): readonly Variable[] {
    const blocks = globals.filter(({ qualifier }) => qualifier.layout.isPushConstant);
    if (blocks.length < 2 || this.context.quirks.keepsIllegalForms) return NONE;
    const named = new Set([...reached].flatMap((each) => this.#globalsNamedIn(each)));
    return blocks.filter((each) => !named.has(each));
  }

  #initializerOf(variable: Variable): Initializer | undefined {
    this.initializers ??= new Map(this.context.initializers.map((each) => [each.variable, each]));
    return this.initializers.get(variable);
  }

  #globalsNamedIn(item: Node): readonly Variable[] {
    let known = this.named.get(item);
    if (known === undefined) {
      const found = new Set<Variable>();
      walk(item, (node) => {
        if (
          node.kind === NodeKind.Variable &&
          node.qualifier.storage !== Storage.Temporary &&
          node.qualifier.storage < Storage.ParameterIn
        )
          found.add(node.variable);
      });
      known = [...found];
      this.named.set(item, known);
    }
    return known;
  }
}
