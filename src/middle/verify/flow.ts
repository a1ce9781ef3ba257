import { Op } from "../../spirv/generated/enums.ts";
import type { Block, Func, Instruction } from "../ir/module.ts";

/** Says what is wrong with an instruction. */
export type Report = (culprit: Instruction, complaint: string) => void;

export interface FlowNode {
  readonly block: Block;
  readonly predecessors: FlowNode[];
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

function nodeFor(block: Block): FlowNode {
  return {
    block,
    predecessors: [],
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

/** Gives the node of each block, or undefined if a label is of no block of the function. */
export function checkFlow({ blocks }: Func, report: Report): Map<Block, FlowNode> | undefined {
  const nodes = new Map<Block, FlowNode>();
  for (const block of blocks) nodes.set(block, nodeFor(block));
  for (const node of nodes.values()) {
    if (link(node, nodes, report)) continue;
    report(node.block.exit, "names a block that is not in its function");
    return undefined;
  }
  const nodeOf = (block: Block): FlowNode => nodes.get(block) as FlowNode;
  const entry = nodeOf(blocks[0]);
  if (entry.predecessors.length > 0) report(entry.predecessors[0].block.exit, "branches to the first block");
  const order = reversePostorder(entry, nodeOf);
  findDominators(order);
  const seen = new Set<FlowNode>();
  for (const node of nodes.values()) {
    if (node.dominator !== undefined && !seen.has(node.dominator))
      report(node.block.exit, "ends a block that comes before its dominator");
    seen.add(node);
  }
  for (const node of order) placeInConstruct(node);
  for (const node of order) {
    const complaint = checkExit(node, nodeOf);
    if (complaint !== undefined) report(node.block.exit, complaint);
  }
  return nodes;
}

function link(node: FlowNode, nodes: ReadonlyMap<Block, FlowNode>, report: Report): boolean {
  const { exit, merge, continuing } = node.block;
  for (const block of exit.blocks) {
    const target = nodes.get(block);
    if (target === undefined) return false;
    if (target.predecessors.at(-1) !== node) target.predecessors.push(node);
  }
  if (merge === undefined) return true;
  const end = nodes.get(merge);
  const step = continuing && nodes.get(continuing);
  if (end === undefined || (continuing !== undefined && step === undefined)) return false;
  if (end.mergeOf !== undefined) report(exit, "has the merge block of another construct");
  end.mergeOf = node;
  if (step !== undefined) step.continueOf = node;
  return true;
}

function reversePostorder(entry: FlowNode, nodeOf: (block: Block) => FlowNode): FlowNode[] {
  const order: FlowNode[] = [];
  const path = [entry];
  const steps = [0];
  entry.order = 0;
  while (path.length > 0) {
    const node = path[path.length - 1];
    const step = steps[steps.length - 1]++;
    const { blocks } = node.block.exit;
    if (step === blocks.length) {
      order.push(node);
      path.pop();
      steps.pop();
    } else if (nodeOf(blocks[step]).order < 0) {
      nodeOf(blocks[step]).order = 0;
      path.push(nodeOf(blocks[step]));
      steps.push(0);
    }
  }
  order.reverse().forEach((node, i) => {
    node.order = i;
  });
  return order;
}

/** One round does if every cycle is a loop with one way in. `checkExit` finds any other. */
function findDominators(order: readonly FlowNode[]): void {
  for (const node of order) {
    // Meeting neighbours in pairs climbs no chain of blocks more than twice.
    let previous: FlowNode | undefined;
    for (const from of node.predecessors) {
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
  const free = order.map(() => 1);
  for (const node of order) {
    const { dominator } = node;
    if (dominator === undefined) continue;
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

function checkExit(node: FlowNode, nodeOf: (block: Block) => FlowNode): string | undefined {
  const { exit, merge, continuing } = node.block;
  if (merge === undefined) {
    if (exit.op === Op.Switch) return "has no merge block";
    const isPlain = ({ mergeOf, continueOf, predecessors }: FlowNode): boolean =>
      mergeOf === undefined && continueOf === undefined && predecessors.length === 1;
    if (exit.blocks.length === 2 && exit.blocks[0] !== exit.blocks[1] && exit.blocks.map(nodeOf).every(isPlain))
      return "has no merge block, and leaves no construct";
  } else {
    if (continuing === undefined ? exit.op === Op.Branch : exit.op === Op.Switch) return "cannot head such a construct";
    for (const block of continuing === undefined ? [merge] : [merge, continuing]) {
      const inner = nodeOf(block);
      if (inner.order >= 0 && !isDominated(inner, node)) return "does not dominate the end of its construct";
    }
    if (merge === node.block || merge === continuing) return "needs a merge block of its own";
  }
  for (const block of exit.blocks) {
    const complaint = checkEdge(node, nodeOf(block), nodeOf);
    if (complaint !== undefined) return complaint;
  }
  return undefined;
}

function checkEdge(from: FlowNode, to: FlowNode, nodeOf: (block: Block) => FlowNode): string | undefined {
  const { construct, loop } = from;
  if (to.order <= from.order) {
    const { continuing } = to.block;
    if (continuing === undefined || !isDominated(from, to))
      return "branches back to a block that heads no loop around it";
    const isOnly = to.predecessors.every((other) => other === from || other.order < to.order);
    return isOnly && isDominated(from, nodeOf(continuing)) ? undefined : "is not the one way back of its loop";
  }
  if (to.continueOf !== undefined && to.continueOf === loop) return undefined;
  const header = to.mergeOf;
  const isAllowed =
    header === undefined
      ? (to.continueOf ?? to) === to && to.outer?.construct === construct
      : header === construct || header === loop || header === from.switch;
  return isAllowed ? undefined : "leaves a construct by another way than its end, a 'break' or a 'continue'";
}
