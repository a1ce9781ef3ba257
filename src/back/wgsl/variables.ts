// Declares global variables as they are first used: private and shared ones, buffers, textures and samplers.

import { isDecorated, nameOf } from "../../middle/ir/annotations.ts";
import type { Instruction, Type } from "../../middle/ir/module.ts";
import { elementCount, elementOf, pointeeOf, storageOf } from "../../middle/ir/types.ts";
import { Decoration, ExecutionModel, Op, StorageClass } from "../../spirv/generated/enums.ts";
import { type Place, place, variableNamed } from "../structure/places.ts";
import { print } from "../structure/print.ts";
import { isQualified, isStorageBuffer, Mark, resourceName } from "../structure/survey.ts";
import { NOTHING, range } from "../structure/tree.ts";
import { use } from "../structure/values.ts";
import { TARGET_SIZE_BLOCK } from "../transforms/lower-left-origin.ts";
import { bindingLayoutOf, requireFormat } from "./binding-layouts.ts";
import { MAX_ELEMENTS, type Slot } from "./bindings.ts";
import type { Half, Handle } from "./handles.ts";
import { declarePort } from "./interface.ts";
import { shapeOfVariable } from "./layouts.ts";
import type { WgslBinding } from "./result.ts";
import { textureTypeName } from "./texture-types.ts";
import type { WgslWriter } from "./writer.ts";

export function declareGlobal(w: WgslWriter, variable: Instruction): Place {
  const type = pointeeOf(variable.type);
  switch (storageOf(variable.type)) {
    case StorageClass.Input:
    case StorageClass.Output:
      return declarePort(w, variable);
    case StorageClass.Private:
      return declarePrivate(w, variable, nameOf(variable) || "global", type, variable.args[0]);
    case StorageClass.Workgroup: {
      if (isDecorated(type, Decoration.Block)) w.refuse("WGSL has no 'shared' blocks");
      const shape = shapeOfVariable(w, variable, type);
      const name = w.names.claim(nameOf(variable) || "global");
      w.globals.push(`var<workgroup> ${name}: ${shape.text};\n`);
      return shape.at(variableNamed(w, variable, name));
    }
    case StorageClass.Uniform:
    case StorageClass.StorageBuffer:
    case StorageClass.PushConstant:
      return declareBuffers(w, variable, type, 0);
    case StorageClass.UniformConstant:
      return w.refuse("in WGSL a uniform must be in a block", "compile for Vulkan, which gathers loose uniforms");
    default:
      return w.refuse(`WGSL has no kind of memory for '${resourceName(variable)}'`);
  }
}

export function declarePrivate(
  w: WgslWriter,
  variable: Instruction,
  written: string,
  type: Type,
  initial?: Instruction,
): Place {
  const rest = `: ${w.typeName(type)}${initial ? ` = ${print(w.outsideFunctions(() => use(w, initial)))}` : ""}`;
  const name = w.names.claim(written);
  w.globals.push(`var<private> ${name}${rest};\n`);
  return place(variableNamed(w, variable, name), type);
}

/** It follows the declaration, as a bind group's layout will. A vertex shader can only read. */
export function isWritableBuffer(w: WgslWriter, variable: Instruction): boolean {
  if (!isStorageBuffer(variable)) return false;
  if (w.survey.writes[variable.id] > 0) return true;
  return w.entry.model !== ExecutionModel.Vertex && !isQualified(variable, Decoration.NonWritable);
}

function checkCount(w: WgslWriter, variable: Instruction): number {
  const count = elementCount(pointeeOf(variable.type));
  if (count > 0 && count <= MAX_ELEMENTS) return count;
  return w.refuse(
    `WGSL has no arrays of resources, and only one with a fixed length of at most ${MAX_ELEMENTS} can be split`,
  );
}

/** An array of blocks is split. `first` is the number of its first element among all of the variable's. */
function declareBuffers(w: WgslWriter, variable: Instruction, type: Type, first: number): Place {
  if (type.op === Op.TypeStruct) return declareBuffer(w, variable, type, first);
  const count = checkCount(w, variable);
  const [element] = type.args;
  const parts: Place[] = [];
  return place(NOTHING, type, (i) => {
    if (typeof i !== "number" || first + i * elementCount(element) >= count)
      w.refuse("in WGSL an array of blocks takes only constant indices");
    parts[i] ??= declareBuffers(w, variable, element, first + i * elementCount(element));
    return parts[i];
  });
}

function declareBuffer(w: WgslWriter, variable: Instruction, type: Type, element: number): Place {
  const shape = shapeOfVariable(w, variable, type);
  const isWritable = isWritableBuffer(w, variable);
  if (isWritable && w.entry.model === ExecutionModel.Vertex)
    w.refuse("in WGSL a vertex shader cannot write to a buffer");
  const isUniform = !isStorageBuffer(variable) && shape.suitsUniforms;
  if (!isUniform && !isStorageBuffer(variable)) {
    w.warn(
      `WGSL's uniform buffers cannot have the layout of '${resourceName(variable)}', so it is a read-only storage buffer`,
    );
  }
  const kind = isUniform ? "uniform" : isWritable ? "storage" : "read-only-storage";
  const block = resourceName(variable).replace(/^\W+/, "");
  const written =
    nameOf(variable) || (block === "gl_DefaultUniformBlock" ? "uniforms" : block[0].toLowerCase() + block.slice(1));
  return shape.at(variableNamed(w, variable, declareResource(w, variable, element, 0, written, shape.text, kind)));
}

/** Each texture and sampler is declared when it is first named. */
export function declareHandles(w: WgslWriter, variable: Instruction): Handle {
  const count = checkCount(w, variable);
  const type = elementOf(pointeeOf(variable.type));
  if (type.op === Op.TypeAccelerationStructureKHR) w.lacks(type.op);
  const isCombined = type.op === Op.TypeSampledImage;
  const image = isCombined ? type.args[0] : type.op === Op.TypeImage ? type : undefined;
  const texture = image && textureTypeName(w, image, variable);
  const compares = w.survey.has(variable, Mark.Compared) || (isCombined && image?.literals[1] === 1);
  const written = nameOf(variable) || "resource";
  const half = (element: number, offset: number, name: string, text: string, kind: WgslBinding["kind"]): Half => {
    let bound: string | undefined;
    return { type: text, name: () => (bound ??= declareResource(w, variable, element, offset, name, text, kind)) };
  };
  return range(count).map((i) => ({
    texture: texture
      ? half(i, 0, written, texture, texture.includes("storage") ? "storage-texture" : "texture")
      : undefined,
    sampler:
      type === image
        ? undefined
        : half(i, isCombined ? count : 0, written, compares ? "sampler_comparison" : "sampler", "sampler"),
  }));
}

const SPACES: Readonly<Record<string, string>> = {
  uniform: "<uniform>",
  storage: "<storage, read_write>",
  "read-only-storage": "<storage, read>",
};

/** `offset` leads from the slots of combined samplers' textures to those of their samplers. */
function declareResource(
  w: WgslWriter,
  resource: Instruction,
  element: number,
  offset: number,
  written: string,
  type: string,
  kind: WgslBinding["kind"],
): string {
  const slots = w.program.plan.get(resource) as readonly Slot[];
  const { group, wanted, binding } = slots[element + offset];
  const subscript = subscriptOf(pointeeOf(resource.type), element);
  const name = resourceName(resource) + subscript;
  const variable = w.names.claim(`${written}${subscript}${offset > 0 ? " sampler" : ""}`);
  if (binding !== wanted)
    w.warn(`binding ${wanted} of group ${group} is taken, so in WGSL '${variable}' has binding ${binding}`);
  w.globals.push(`@group(${group}) @binding(${binding}) var${SPACES[kind] ?? ""} ${variable}: ${type};\n`);
  const isPushConstant = storageOf(resource.type) === StorageClass.PushConstant;
  const layout = bindingLayoutOf(kind, type, w.survey.has(resource, Mark.Filtered));
  if ("storageTexture" in layout) requireFormat(w, variable, layout.storageTexture);
  w.bindings.push({
    name,
    variable,
    type,
    group,
    binding,
    spirvBinding: slots[0].wanted,
    kind,
    isPushConstant,
    isTargetSize: name === TARGET_SIZE_BLOCK,
    layout,
  });
  return variable;
}

function subscriptOf(type: Type, element: number): string {
  if (type.op !== Op.TypeArray) return "";
  const inner = elementCount(type.args[0]);
  return `[${Math.floor(element / inner)}]${subscriptOf(type.args[0], element % inner)}`;
}
