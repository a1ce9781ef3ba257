import { Op } from "../../spirv/generated/enums.ts";
import type { Block, Func, Instruction } from "../ir/module.ts";

/** Says what is wrong with an instruction. */
export type Report = (culprit: Instruction, complaint: string) => void;

export interface FlowNode {
  readonly block: Block;
  /** Its place in the function's `blocks`. */
  readonly index: number;
  readonly predecessors: FlowNode[];
  /** Those of the targets of its exit, of its merge block and of its continue target. */
  readonly targets: FlowNode[];
  merge: FlowNode | undefined;
  continuing: FlowNode | undefined;
  /** Its place in reverse postorder, or -1 if it cannot be reached. */
  order: number;
  dominator: FlowNode | undefined;
  /** Its number in a preorder walk of the dominator tree, and how many nodes it dominates. */
  first: number;
  size: number;
  /** The headers whose merge block and whose continue target it is. */
  mergeOf: FlowNode | undefined;
  continueOf: FlowNode | undefined;
  /** It starts in the constructs that are around the exit of this node. */
  outer: FlowNode | undefined;
  /** The innermost header around its exit, the innermost loop, and the innermost switch within that loop. */
  construct: FlowNode | undefined;
  loop: FlowNode | undefined;
  switch: FlowNode | undefined;
}

export interface Flow {
  /** In the order of the blocks. */
  readonly nodes: readonly FlowNode[];
  readonly byBlock: ReadonlyMap<Block, FlowNode>;
}

function nodeFor(block: Block, index: number): FlowNode {
  return {
    block,
    index,
    predecessors: [],
    targets: [],
    merge: undefined,
    continuing: undefined,
    order: -1,
    dominator: undefined,
    first: 0,
    size: 1,
    mergeOf: undefined,
    continueOf: undefined,
    outer: undefined,
    construct: undefined,
    loop: undefined,
    switch: undefined,
  };
}

export function isDominated(node: FlowNode, by: FlowNode): boolean {
  return by.order >= 0 && by.first <= node.first && node.first < by.first + by.size;
}

/** Undefined if a label is of no block of the function. */
export function checkFlow({ blocks }: Func, report: Report): Flow | undefined {
  const nodes: FlowNode[] = [];
  const byBlock = new Map<Block, FlowNode>();
  for (let i = 0; i < blocks.length; i++) {
    nodes.push(nodeFor(blocks[i], i));
    byBlock.set(blocks[i], nodes[i]);
  }
  for (let i = 0; i < nodes.length; i++) {
    if (link(nodes[i], byBlock, report)) continue;
    report(blocks[i].exit, "names a block that is not in its function");
    return undefined;
  }
  const entry = nodes[0];
  if (entry.predecessors.length > 0) report(entry.predecessors[0].block.exit, "branches to the first block");
  const order = reversePostorder(entry);
  findDominators(order);
  for (const node of order) {
    if (node.dominator !== undefined && node.dominator.index > node.index)
      report(node.block.exit, "ends a block that comes before its dominator");
    placeInConstruct(node);
  }
  for (const node of order) {
    const complaint = checkExit(node);
    if (complaint !== undefined) report(node.block.exit, complaint);
  }
  return { nodes, byBlock };
}

function link(node: FlowNode, byBlock: Flow["byBlock"], report: Report): boolean {
  const { exit, merge, continuing } = node.block;
  for (let i = 0; i < exit.blocks.length; i++) {
    const target = byBlock.get(exit.blocks[i]);
    if (target === undefined) return false;
    node.targets.push(target);
    if (target.predecessors.at(-1) !== node) target.predecessors.push(node);
  }
  if (merge === undefined) return true;
  const end = byBlock.get(merge);
  const step = continuing && byBlock.get(continuing);
  if (end === undefined || (continuing !== undefined && step === undefined)) return false;
  if (end.mergeOf !== undefined) report(exit, "has the merge block of another construct");
  node.merge = end;
  node.continuing = step;
  end.mergeOf = node;
  if (step !== undefined) step.continueOf = node;
  return true;
}

function reversePostorder(entry: FlowNode): FlowNode[] {
  const order: FlowNode[] = [];
  const path = [entry];
  const steps = [0];
  entry.order = 0;
  for (let top = 0; top >= 0; ) {
    const node = path[top];
    const step = steps[top]++;
    if (step === node.targets.length) {
      order.push(node);
      top--;
    } else if (node.targets[step].order < 0) {
      path[++top] = node.targets[step];
      path[top].order = steps[top] = 0;
    }
  }
  order.reverse();
  for (let i = 0; i < order.length; i++) order[i].order = i;
  return order;
}

/** One round does if every cycle is a loop with one way in. `checkExit` finds any other. */
function findDominators(order: readonly FlowNode[]): void {
  for (let i = 1; i < order.length; i++) {
    const node = order[i];
    // Meeting neighbours in pairs climbs no chain of blocks more than twice.
    let previous: FlowNode | undefined;
    for (let j = 0; j < node.predecessors.length; j++) {
      const from = node.predecessors[j];
      if (from.order < 0 || from.order >= node.order) continue;
      let a = previous ?? from;
      for (let b = from; a !== b; ) {
        if (a.order > b.order) a = a.dominator as FlowNode;
        else b = b.dominator as FlowNode;
      }
      if (node.dominator === undefined || a.order < node.dominator.order) node.dominator = a;
      previous = from;
    }
  }
  for (let i = order.length - 1; i > 0; i--) (order[i].dominator as FlowNode).size += order[i].size;
  const free = new Array<number>(order.length).fill(1);
  for (let i = 1; i < order.length; i++) {
    const node = order[i];
    const dominator = node.dominator as FlowNode;
    node.first = dominator.first + free[dominator.order];
    free[dominator.order] += node.size;
  }
}

function placeInConstruct(node: FlowNode): void {
  const { mergeOf, continueOf, block } = node;
  const { merge, continuing, exit } = block;
  const continues = continueOf !== undefined && continueOf !== node;
  const outer = continues ? continueOf : mergeOf === undefined ? node.dominator : mergeOf.outer;
  node.outer = outer;
  node.construct = merge === undefined ? outer?.construct : node;
  node.loop = continuing === undefined ? outer?.loop : node;
  node.switch = exit.op === Op.Switch ? node : continuing === undefined ? outer?.switch : undefined;
}

function checkExit(node: FlowNode): string | undefined {
  const { merge, continuing, targets } = node;
  const { op } = node.block.exit;
  if (merge === undefined) {
    if (op === Op.Switch) return "has no merge block";
    if (targets.length === 2 && targets[0] !== targets[1] && targets.every(isPlain))
      return "has no merge block, and leaves no construct";
  } else {
    if (continuing === undefined ? op === Op.Branch : op === Op.Switch) return "cannot head such a construct";
    if (escapes(merge, node) || (continuing !== undefined && escapes(continuing, node)))
      return "does not dominate the end of its construct";
    if (merge === node || merge === continuing) return "needs a merge block of its own";
  }
  for (const target of targets) {
    const complaint = checkEdge(node, target);
    if (complaint !== undefined) return complaint;
  }
  return undefined;
}

function isPlain({ mergeOf, continueOf, predecessors }: FlowNode): boolean {
  return mergeOf === undefined && continueOf === undefined && predecessors.length === 1;
}

/** Whether it can be reached without passing the header. */
function escapes(inner: FlowNode, header: FlowNode): boolean {
  return inner.order >= 0 && !isDominated(inner, header);
}

function checkEdge(from: FlowNode, to: FlowNode): string | undefined {
  const { construct, loop } = from;
  if (to.order <= from.order) {
    const { continuing } = to;
    if (continuing === undefined || !isDominated(from, to))
      return "branches back to a block that heads no loop around it";
    const isOnly = to.predecessors.every((other) => other === from || other.order < to.order);
    return isOnly && isDominated(from, continuing) ? undefined : "is not the one way back of its loop";
  }
  if (to.continueOf !== undefined && to.continueOf === loop) return undefined;
  const header = to.mergeOf;
  const isAllowed =
    header === undefined
      ? (to.continueOf ?? to) === to && to.outer?.construct === construct
      : header === construct || header === loop || header === from.switch;
  return isAllowed ? undefined : "leaves a construct by another way than its end, a 'break' or a 'continue'";
}
