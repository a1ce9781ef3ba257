// Wraps an entry point as SPIR-V has one: a function without parameters that reads the stage's input variables, zeroes
// workgroup memory, calls the source's function and writes its result to the output variables.

import { Stage } from "../../../core/source/stage.ts";
import { callNode, functionNode, sequenceNode, variableNode } from "../../../core/tree/build.ts";
import type { Module } from "../../../core/tree/module.ts";
import { type Expression, type FunctionNode, NodeKind } from "../../../core/tree/nodes.ts";
import { Operator } from "../../../core/tree/operators.ts";
import { variable } from "../../../core/tree/symbols.ts";
import { Basic, isIntegral } from "../../../core/types/basic.ts";
import type { BuiltInName } from "../../../core/types/built-ins.ts";
import { UNSET } from "../../../core/types/layout.ts";
import {
  Flag,
  Memory,
  Precision,
  type Qualifier,
  qualifier,
  Storage,
  withLayout,
} from "../../../core/types/qualifier.ts";
import {
  arrayLength,
  arrayType,
  FLOAT,
  type Type as TreeType,
  UINT,
  VOID,
  vectorType,
} from "../../../core/types/type.ts";
import { reachedFrom } from "../index/order.ts";
import { AddressSpace } from "../model/enumerants.ts";
import { DeclarationKind, type FunctionDeclaration, Phase, type ValueDeclaration } from "../model/syntax.ts";
import { type Io, Kind, type Type } from "../model/types.ts";
import { apply, assign, constant, construct, convert, element, intrinsic, member, uint } from "./build.ts";
import { functionItem, signatureOf } from "./functions.ts";
import { globalView } from "./globals.ts";
import type { Item, Lowering } from "./lowering.ts";
import { lowerSize } from "./overrides.ts";
import { lowerType } from "./types.ts";
import { zero } from "./zeroing.ts";

const BUILT_INS: Readonly<Record<string, BuiltInName>> = {
  vertex_index: "VertexIndex",
  instance_index: "InstanceIndex",
  position: "Position",
  clip_distances: "ClipDistance",
  front_facing: "Face",
  frag_depth: "FragDepth",
  primitive_index: "PrimitiveID",
  sample_index: "SampleId",
  sample_mask: "SampleMaskIn",
  local_invocation_id: "LocalInvocationID",
  local_invocation_index: "LocalInvocationIndex",
  global_invocation_id: "GlobalInvocationID",
  workgroup_id: "WorkGroupID",
  num_workgroups: "NumWorkGroups",
  subgroup_invocation_id: "SubgroupInvocationID",
  subgroup_size: "SubgroupSize",
  subgroup_id: "SubgroupID",
  num_subgroups: "NumSubgroups",
  point_size: "PointSize",
};

const FLAGS: Readonly<Partial<Record<string, Flag>>> = {
  flat: Flag.Flat,
  linear: Flag.NoPerspective,
  centroid: Flag.Centroid,
  sample: Flag.Sample,
};

const UVEC3 = vectorType(Basic.Uint, 3);

/** Adds the inputs and outputs to the module's globals, and sets its modes. */
export function lowerEntryPoint(l: Lowering, entry: FunctionDeclaration, module: Module): Item {
  const { name, position } = entry;
  const node = functionNode(position, signatureOf(name.text, `${name.text}(`, [], VOID, position), []);
  const item: Item = { uses: new Set(), node, global: undefined, rank: Infinity };
  l.item = item;
  node.body = sequenceNode(
    position,
    l.statementsOf(() => new Wrapper(l, entry, module).write()),
  );
  return item;
}

class Wrapper {
  private readonly builtInInputs = new Map<string, Expression>();
  /** Of a workgroup, as `uint`. */
  private sizes: Expression[] = [];

  constructor(
    private readonly l: Lowering,
    private readonly entry: FunctionDeclaration,
    private readonly module: Module,
  ) {}

  write(): void {
    const { l, entry, module } = this;
    if (module.stage === Stage.Compute) {
      this.#declareWorkgroupSize();
      this.#zeroWorkgroupMemory();
    }
    const args = entry.parameters.map(({ name, type, io }) => this.#read(name.text, type, io));
    const callee = functionItem(l, entry);
    const call = callNode(entry.position, (callee.node as FunctionNode).signature, args);
    l.noteCall(call, callee);
    if (entry.type.kind === Kind.Void) l.add(call);
    else this.#writeOutput("result", entry.type, entry.resultIo, entry.resultIo ? call : l.hold(call, "result"));
    // WebGPU's points are one pixel wide, while in Vulkan and WebGL their size is undefined unless it is written.
    if (module.stage === Stage.Vertex)
      l.add(assign(this.#builtIn("point_size", FLOAT, Storage.Out), constant(FLOAT, 1)));
  }

  #declareWorkgroupSize(): void {
    const { l, entry, module } = this;
    const { modes } = module;
    this.sizes = [0, 1, 2].map((axis) => {
      if (axis >= entry.workgroupSize.length) return uint(1);
      const [usual, size] = lowerSize(l, entry.workgroupSize[axis]);
      modes.localSize[axis] = usual;
      if (size.kind === NodeKind.Variable) modes.localSizeIds[axis] = size.variable.qualifier.layout.constantId;
      return convert(size, Basic.Uint);
    });
    if (entry.workgroupSize.every(({ phase }) => phase === Phase.Const)) return;
    modes.localSizeValues = this.sizes;
    const kind = qualifier(Storage.Const, Flag.SpecConstant, Memory.None, "WorkGroupSize");
    l.workgroupSize ??= variable("workgroup_size", UVEC3, kind, Precision.None, entry.position);
    module.globals.push(l.workgroupSize);
  }

  #zeroWorkgroupMemory(): void {
    const { l, entry, sizes } = this;
    const shared = reachedFrom([entry]).filter(
      (each): each is ValueDeclaration => each.kind === DeclarationKind.Var && each.space === AddressSpace.Workgroup,
    );
    if (shared.length === 0) return;
    const { localSize, localSizeValues } = this.module.modes;
    const size = localSizeValues
      ? l.hold(
          sizes.reduce((product, each) => apply(product, Operator.Multiply, each)),
          "invocations",
        )
      : uint(localSize.reduce((product, each) => product * Math.max(each, 1), 1));
    const index = this.#readBuiltIn("local_invocation_index", UINT);
    for (const each of shared) zero(l, each.type, globalView(l, each, entry.position).place, { index, size });
    l.add(intrinsic("barrier", VOID));
  }

  #read(name: string, type: Type, io: Io | undefined): Expression {
    const lowered = lowerType(this.l, type);
    if (io === undefined)
      return construct(lowered, ...type.members.map((each) => this.#read(each.name, each.type, each.io)));
    return io.builtIn ? this.#readBuiltIn(io.builtIn, lowered) : this.#located(name, lowered, Storage.In, io);
  }

  #readBuiltIn(name: string, type: TreeType): Expression {
    if (name === "workgroup_index") return this.#linearIndex("workgroup_id", () => uint(1));
    if (name === "global_invocation_index")
      return this.#linearIndex("global_invocation_id", (axis) => this.sizes[axis]);
    const input = this.builtInInputs.get(name) ?? this.#builtIn(name, type, Storage.In);
    this.builtInInputs.set(name, input);
    return input;
  }

  /** `x + width * (y + height * z)`, where a workgroup spans `span` along each axis. */
  #linearIndex(name: string, span: (axis: number) => Expression): Expression {
    const [id, groups] = [this.#readBuiltIn(name, UVEC3), this.#readBuiltIn("num_workgroups", UVEC3)];
    const outwards = (inner: Expression, axis: number): Expression => {
      const extent = apply(element(groups, axis), Operator.Multiply, span(axis));
      return apply(element(id, axis), Operator.Add, apply(extent, Operator.Multiply, inner));
    };
    return outwards(outwards(element(id, 2), 1), 0);
  }

  #writeOutput(name: string, type: Type, io: Io | undefined, value: Expression): void {
    const { l, module } = this;
    if (io === undefined) {
      type.members.forEach((each, i) => void this.#writeOutput(each.name, each.type, each.io, member(value, i)));
      return;
    }
    const { builtIn, isInvariant, depthMode } = io;
    if (builtIn === "frag_depth") module.modes.switches.add("depth_replacing");
    if (depthMode !== undefined) module.modes.depth = `depth_${depthMode}`;
    const output = builtIn
      ? this.#builtIn(builtIn, value.type, Storage.Out, isInvariant ? Flag.Invariant : Flag.None)
      : this.#located(name, value.type, Storage.Out, io);
    l.add(assign(output, value));
  }

  #builtIn(name: string, type: TreeType, storage: Storage, flags = Flag.None): Expression {
    const isFragmentInput = storage === Storage.In && this.module.stage === Stage.Fragment;
    const builtIn = isFragmentInput && name === "position" ? "FragCoord" : BUILT_INS[name];
    const kind = qualifier(
      storage,
      isFragmentInput && isIntegral(type.basic) ? Flag.Flat : flags,
      Memory.None,
      builtIn,
    );
    if (name !== "sample_mask") return this.#declare(name, type, kind, this.entry.position);
    return element(this.#declare(name, arrayType(type, arrayLength(1)), kind, this.entry.position), 0);
  }

  #located(name: string, type: TreeType, storage: Storage, io: Io): Expression {
    const { location, blendSource = UNSET, interpolation = "", sampling = "", position } = io;
    const isInterpolated = this.module.stage === (storage === Storage.In ? Stage.Fragment : Stage.Vertex);
    const flags = isInterpolated ? (FLAGS[interpolation] ?? 0) | (FLAGS[sampling] ?? 0) : Flag.None;
    return this.#declare(name, type, withLayout(qualifier(storage, flags), { location, index: blendSource }), position);
  }

  #declare(name: string, type: TreeType, kind: Qualifier, position: number): Expression {
    const declared = variable(name, type, kind, Precision.None, position);
    this.module.globals.push(declared);
    this.module.accessedInterface.add(name);
    return variableNode(position, declared);
  }
}
