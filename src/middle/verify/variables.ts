// Which types and decorations each storage class may have, and the layouts of buffers.

import { mapped } from "../../core/lists.ts";
import { Decoration, ExecutionModel, Op, StorageClass } from "../../spirv/generated/enums.ts";
import { nameIn } from "../../spirv/grammar.ts";
import { decorationValue, isDecorated, memberLayoutsOf } from "../ir/annotations.ts";
import type { Instruction, Type } from "../ir/module.ts";
import {
  bitsIn,
  elementOf,
  isArray,
  isOpaque,
  isPointer,
  isScalar,
  partCount,
  pointeeOf,
  scalarOf,
  storageOf,
} from "../ir/types.ts";
import type { Complaint } from "./operands.ts";

const BOUND = [StorageClass.UniformConstant, StorageClass.Uniform, StorageClass.StorageBuffer];
const BUFFERS = [StorageClass.Uniform, StorageClass.StorageBuffer, StorageClass.PushConstant];
const VARYING = [StorageClass.Input, StorageClass.Output];

/** The storage classes of the core that a decoration is for. */
const CLASSES: Readonly<Partial<Record<Decoration, readonly StorageClass[]>>> = {
  [Decoration.Binding]: BOUND,
  [Decoration.DescriptorSet]: BOUND,
  [Decoration.InputAttachmentIndex]: [StorageClass.UniformConstant],
  [Decoration.Location]: VARYING,
  [Decoration.Component]: VARYING,
  [Decoration.BuiltIn]: VARYING,
  [Decoration.Flat]: VARYING,
  [Decoration.NoPerspective]: VARYING,
  [Decoration.Centroid]: VARYING,
  [Decoration.Sample]: VARYING,
  [Decoration.Patch]: VARYING,
  [Decoration.Invariant]: VARYING,
  [Decoration.Index]: [StorageClass.Output],
};

export function checkVariable({ type, args, literals }: Instruction, isLocal: boolean): Complaint {
  const storage = literals[0];
  if (!isPointer(type) || storageOf(type) !== storage) return "must give a pointer of its storage class";
  if (isLocal !== (storage === StorageClass.Function)) return "is in the wrong place for its storage class";
  return args.length > 0 && args[0].type !== pointeeOf(type) ? "has an initializer of the wrong type" : undefined;
}

/** Checks what Vulkan asks of global variables. It remembers the types that it has seen. */
export class VariableRules {
  private readonly sizes = new Map<Type, number>();
  private complaint: Complaint = undefined;

  /** For any variable. */
  checkDeclared(variable: Instruction): Complaint {
    const storage = storageOf(variable.type);
    // The storage classes of extensions have rules of their own.
    if (storage > StorageClass.StorageBuffer) return undefined;
    const stray = variable.decorations.find(({ kind }) => CLASSES[kind]?.includes(storage) === false);
    if (stray !== undefined) {
      return `of the storage class ${nameIn("StorageClass", storage)} cannot have the decoration ${nameIn("Decoration", stray.kind)}`;
    }
    const content = elementOf(pointeeOf(variable.type));
    if (storage === StorageClass.UniformConstant && content.op <= Op.TypeFunction && !isOpaque(content))
      return "outside a block must be a texture or sampler";
    if (!BUFFERS.includes(storage)) return undefined;
    const isOld = storage === StorageClass.Uniform && isDecorated(content, Decoration.BufferBlock);
    if (content.op !== Op.TypeStruct || !(isOld || isDecorated(content, Decoration.Block))) return "must be a block";
    this.complaint = undefined;
    this.#sizeOf(content, undefined, false);
    return this.complaint;
  }

  /** For a variable that an entry point of that kind uses. */
  checkUsed(variable: Instruction, model: ExecutionModel): Complaint {
    const storage = storageOf(variable.type);
    const content = elementOf(pointeeOf(variable.type));
    const has = (kind: Decoration): boolean => isDecorated(variable, kind) || isDecorated(content, kind, 0);
    if (has(Decoration.BuiltIn)) return undefined;
    if (BOUND.includes(storage))
      return has(Decoration.Binding) && has(Decoration.DescriptorSet) ? undefined : "needs a set and a binding";
    if (storage === StorageClass.Workgroup) return model < ExecutionModel.GLCompute ? "needs a workgroup" : undefined;
    if (!VARYING.includes(storage)) return undefined;
    if (!has(Decoration.Location) && (content.op !== Op.TypeStruct || content.args.length > 0))
      return "needs a location";
    const scalar = scalarOf(content);
    if (scalar.op === Op.TypeBool) return "cannot pass booleans between stages";
    const isInterpolated = storage === StorageClass.Input && model === ExecutionModel.Fragment && !has(Decoration.Flat);
    const mustBeFlat = scalar.op === Op.TypeInt || (scalar.op === Op.TypeFloat && bitsIn(scalar) === 64);
    return isInterpolated && mustBeFlat && !has(Decoration.PerVertexKHR) ? "must be flat" : undefined;
  }

  /** The bytes from its start to the end of its last scalar. The rules are the loosest that Vulkan has: scalar layout. */
  #sizeOf(type: Type, matrixStride: number | undefined, isRowMajor: boolean): number {
    const { op, args } = type;
    if (op === Op.TypeFloat || op === Op.TypeInt) return bitsIn(type) >> 3;
    if (op === Op.TypeVector) return partCount(type) * this.#sizeOf(args[0], undefined, false);
    if (op === Op.TypeBool) return this.#fail("has a boolean in a buffer");
    if (isOpaque(type)) return this.#fail("has a texture or sampler in a buffer");
    if (op === Op.TypeStruct) return this.sizes.get(type) ?? this.#sizeOfStruct(type);
    if (op === Op.TypeMatrix) {
      const count = partCount(isRowMajor ? args[0] : type);
      const width = partCount(isRowMajor ? type : args[0]);
      return this.#sizeOfRow(count, (width * bitsIn(scalarOf(type))) >> 3, matrixStride);
    }
    if (!isArray(type)) return 0;
    const size = this.#sizeOf(args[0], matrixStride, isRowMajor);
    return this.#sizeOfRow(partCount(type) || 1, size, decorationValue(type, Decoration.ArrayStride));
  }

  #sizeOfRow(count: number, size: number, stride: number | undefined): number {
    if (stride === undefined) return this.#fail("has an array or a matrix without a stride");
    return stride < size ? this.#fail("has elements that overlap") : (count - 1) * stride + size;
  }

  #sizeOfStruct(struct: Type): number {
    const layouts = memberLayoutsOf(struct);
    const order = mapped(layouts, (_, i) => i).sort((a, b) => (layouts[a].offset ?? -1) - (layouts[b].offset ?? -1));
    let end = 0;
    for (const index of order) {
      const type = struct.args[index];
      const { offset = -1, matrixStride, isRowMajor } = layouts[index];
      const scalar = scalarOf(elementOf(type));
      const size = this.#sizeOf(type, matrixStride, isRowMajor);
      if (offset < 0) this.#fail("has a member without an offset");
      else if (offset < end && size > 0) this.#fail("has members that overlap");
      else if (isScalar(scalar) && offset % (bitsIn(scalar) >> 3) > 0) this.#fail("has a member that is not aligned");
      end = Math.max(end, offset + size);
    }
    this.sizes.set(struct, end);
    return end;
  }

  #fail(complaint: string): number {
    this.complaint ??= complaint;
    return 0;
  }
}
