// The typed tree as `glslang -i` prints it. Where glslang has nodes that this tree does without, such as the constant
// that numbers a member, they are made up here.

import { Diagnostics } from "../core/source/diagnostics.ts";
import { Limit } from "../core/source/limits.ts";
import { NOWHERE, type Position } from "../core/source/sources.ts";
import type { Module } from "../core/tree/module.ts";
import {
  type ConditionalNode,
  type FunctionNode,
  type IfNode,
  type LoopNode,
  type Node,
  NodeKind,
  type SwitchNode,
} from "../core/tree/nodes.ts";
import type { Variable } from "../core/tree/symbols.ts";
import { childrenOf } from "../core/tree/walk.ts";
import type { Constant } from "../core/types/constant.ts";
import { Precision } from "../core/types/qualifier.ts";
import { FLOAT, type Type } from "../core/types/type.ts";
import { PREAMBLE_PATH } from "../front/preprocess/preprocessor.ts";
import { constantLines } from "./constant-text.ts";
import { precisionWords } from "./qualifier-text.ts";
import { headerLines } from "./tree-header.ts";
import {
  branchHintText,
  jumpLabel,
  loopLabel,
  type Operation,
  operationLabel,
  SELECTION_LABEL,
} from "./tree-labels.ts";
import { type Described, TypeText } from "./type-text.ts";

/** One line, and those that belong to it. */
interface Entry {
  readonly position: Position;
  readonly text: string;
  readonly children: Parts;
  /** How many levels further in the children stand. */
  readonly indent: number;
}

/** A bare string is a line at the position of the entry that holds it. */
type Part = Node | Entry | string | undefined;
type Parts = readonly Part[];

function entry(position: Position, text: string, children: Parts = [], indent = 1): Entry {
  return { position, text, children, indent };
}

/** From "Shader version:" to the last linker object. Every line ends in a newline. */
export function printTree(module: Module, diagnostics = new Diagnostics()): string {
  return new TreePrinter(module, diagnostics).print();
}

class TreePrinter {
  private readonly types = new TypeText();

  constructor(
    private readonly module: Module,
    private readonly diagnostics: Diagnostics,
  ) {}

  print(): string {
    const { module } = this;
    const lines = headerLines(module);
    lines.push(module.isValid ? `${this.#prefix(NOWHERE)}Sequence` : "ERROR: node is still EOpNull!");
    const globals = module.globals.map((variable) => this.#variable(NOWHERE, variable, variable));
    this.#appendAll([...module.items, entry(NOWHERE, "Linker Objects", globals)], lines);
    return `${lines.join("\n")}\n`;
  }

  /** Keeps its own stack, since a chain of operators is as deep as it is long. */
  #appendAll(roots: Parts, lines: string[]): void {
    const open = [{ holder: entry(NOWHERE, "", roots), depth: 0, next: 0 }];
    let length = 0;
    for (let top = open.at(-1); top !== undefined; top = open.at(-1)) {
      const { position, children } = top.holder;
      if (top.next === children.length) {
        open.pop();
        continue;
      }
      const part = children[top.next++];
      if (part === undefined) continue;
      const holder = typeof part === "string" ? entry(position, part) : "kind" in part ? this.#node(part) : part;
      const depth = top.depth + top.holder.indent;
      lines.push(this.#prefix(holder.position) + "  ".repeat(depth) + holder.text);
      length += lines[lines.length - 1].length;
      if (length > Limit.PrintedText)
        this.diagnostics.fatal(NOWHERE, "limit", `the tree comes to more than ${Limit.PrintedText >> 20} MiB of text`);
      open.push({ holder, depth, next: 0 });
    }
  }

  #prefix(position: Position): string {
    if (position === NOWHERE) return "0:? ";
    const { file, label, line } = this.module.sources.locate(position);
    const stringNumber = typeof label === "number" ? label : file.path === PREAMBLE_PATH ? -1 : 0;
    return `${stringNumber}:${line || "? "}`;
  }

  #node(node: Node): Entry {
    const { position } = node;
    switch (node.kind) {
      case NodeKind.Constant:
        return entry(position, "Constant:", this.#scalars(node.type, node.value));
      case NodeKind.Variable:
        return this.#variable(position, node.variable, node);
      case NodeKind.Sequence:
        return entry(position, "Sequence", node.statements);
      case NodeKind.Compound:
        return entry(position, node.isComma ? `Comma (${this.types.of(node)})` : "Sequence", node.steps);
      case NodeKind.Conditional: {
        const manner = this.module.shortCircuits ? "" : ": no shortcircuit";
        return entry(position, `${SELECTION_LABEL} (${this.types.of(node)})${manner}`, branches(node));
      }
      case NodeKind.If:
        return entry(position, `${SELECTION_LABEL} ( temp void)${branchHintText(node.hint)}`, branches(node));
      case NodeKind.Switch:
        return entry(position, `switch${branchHintText(node.hint)}`, switchParts(node), 0);
      case NodeKind.Case:
        return entry(position, node.label ? "case:  with expression" : "default: ", [node.label]);
      case NodeKind.Loop:
        return entry(position, loopLabel(node), loopParts(node));
      case NodeKind.Jump:
        return entry(position, jumpLabel(node), [node.value]);
      case NodeKind.Function:
        return this.#definition(node);
      default:
        return entry(position, `${operationLabel(node)} (${this.#resultText(node)})`, operands(node));
    }
  }

  #resultText(node: Operation): string {
    // glslang's tree has HLSL's pair of levels as one float.
    const isLevels =
      node.position === NOWHERE && node.kind === NodeKind.Intrinsic && node.intrinsic.name === "textureQueryLod";
    const text = this.types.of(isLevels ? { ...node, type: FLOAT } : node);
    const precision = node.kind === NodeKind.Intrinsic ? node.operationPrecision : Precision.None;
    if (precision === Precision.None || precision === node.precision) return text;
    return `${text}, operation at ${precisionWords[precision]}`;
  }

  #variable(position: Position, { name, value, specialization }: Variable, seen: Described): Entry {
    const children = value === undefined ? [specialization] : this.#scalars(seen.type, value);
    return entry(position, `'${name}' (${this.types.of(seen)})`, children);
  }

  #scalars(type: Type, value: Constant): string[] {
    return constantLines(type, value, this.module.modes.switches.has("glslang_binary_double_output"));
  }

  #definition({ position, signature, parameters, body }: FunctionNode): Entry {
    const { mangledName, returnType: type, returnQualifier: qualifier, returnPrecision: precision } = signature;
    const list = parameters.map((parameter) => this.#variable(position, parameter, parameter));
    const text = `Function Definition: ${mangledName} (${this.types.of({ type, qualifier, precision })})`;
    return entry(position, text, [entry(position, "Function Parameters: ", list), body]);
  }
}

function operands(node: Operation): Parts {
  const { position } = node;
  switch (node.kind) {
    case NodeKind.Member:
      return [node.base, integer(position, node.index, node.isImplicit ? "uint" : "int")];
    case NodeKind.Swizzle: {
      const selectors = node.components.map((component) => integer(position, component, "int"));
      return [node.base, entry(position, "Sequence", selectors)];
    }

    default:
      return childrenOf(node);
  }
}

function integer(position: Position, value: number, type: string): Entry {
  return entry(position, "Constant:", [`${value} (const ${type})`]);
}

function branches({ condition, whenTrue, whenFalse }: IfNode | ConditionalNode): Parts {
  return [
    "Condition",
    condition,
    whenTrue ? "true case" : "true case is null",
    whenTrue,
    whenFalse && "false case",
    whenFalse,
  ];
}

function loopParts({ condition, body, step }: LoopNode): Parts {
  return [
    condition ? "Loop Condition" : "No loop condition",
    condition,
    body ? "Loop Body" : "No loop body",
    body,
    step && "Loop Terminal Expression",
    step,
  ];
}

function switchParts({ position, selector, body }: SwitchNode): Entry[] {
  return [entry(position, "condition", [selector]), entry(position, "body", [body])];
}
