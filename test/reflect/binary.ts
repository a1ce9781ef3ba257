// What a SPIR-V module and a reflection each say of the interface, in one form that can be compared.

import { disassemble } from "../../src/api/index.ts";

/** A fact is a line such as "light.color offset 16". Arrays add nothing to a path. */
export function factsOfBinary(spirv) {
  const lines = disassemble(spirv)
    .split("\n")
    .map((line) => line.trim().replaceAll('"', "").split(/\s+/));
  const definitions = new Map(lines.filter((words) => words[1] === "=").map(([id, , ...rest]) => [id, rest]));
  const find = (...start) => lines.find((words) => start.every((word, i) => words[i] === String(word)));
  const last = (...start) => find(...start)?.at(-1);
  const facts = [];

  const addType = (path, id, member) => {
    const [op, ...operands] = definitions.get(id);
    if (op === "OpTypeArray" || op === "OpTypeRuntimeArray") {
      const stride = last("OpDecorate", id, "ArrayStride");
      if (stride) facts.push(`${path} stride ${stride}`);
      addType(path, operands[0], member);
    } else if (op === "OpTypeMatrix") {
      facts.push(`${path} matrix ${last("OpMemberDecorate", ...member, "MatrixStride")}`);
      facts.push(`${path} ${find("OpMemberDecorate", ...member, "RowMajor") ? "RowMajor" : "ColMajor"}`);
    } else if (op === "OpTypeStruct") {
      for (const [i, type] of operands.entries()) {
        const name = last("OpMemberName", id, i);
        const own = name.startsWith("@") ? path : join(path, name);
        if (!name.startsWith("@")) facts.push(`${own} offset ${last("OpMemberDecorate", id, i, "Offset")}`);
        addType(own, type, [id, i]);
      }
    }
  };

  for (const [id, [op, pointer, storage]] of definitions) {
    if (op !== "OpVariable" || storage === "Function" || storage === "Private") continue;
    const type = definitions.get(pointer)[2];
    const path = find("OpName", id)[2] || last("OpName", type);
    const [location, binding] = ["Location", "Binding"].map((decoration) => last("OpDecorate", id, decoration));
    if (location) facts.push(`${path} location ${location}`);
    if (binding)
      facts.push(`${isLoose(path) ? "" : path} binding ${last("OpDecorate", id, "DescriptorSet")}.${binding}`);
    if (binding || storage === "PushConstant") addType(isLoose(path) ? "" : path, type);
  }
  return new Set(facts);
}

function isLoose(name) {
  return ["$Global", "gl_DefaultUniformBlock", "entryPointParams"].includes(name);
}

function join(path, name) {
  return [path, name].filter(Boolean).join(".");
}

/** It reads the JSON as docs/reflection.md says to, and shares no code with the compiler. */
export function factsOfReflection(reflection, isHlsl) {
  const facts = [];
  const bindingsOf = (placed) => placed.bindings ?? (placed.binding ? [placed.binding] : []);

  const addBytes = (path, type) => {
    if (type.kind === "array") {
      if (type.uniformStride) facts.push(`${path} stride ${type.uniformStride}`);
      addBytes(path, type.elementType);
    } else if (type.kind === "matrix" && type.matrixStride) {
      facts.push(
        `${path} matrix ${type.matrixStride}`,
        `${path} ${type.rowMajor === isHlsl ? "ColMajor" : "RowMajor"}`,
      );
    } else if (type.kind === "struct") {
      for (const field of type.fields) addField(path, field);
    }
  };
  const addField = (path, field) => {
    const bytes = bindingsOf(field).find(({ kind }) => kind === "uniform");
    if (bytes === undefined) return;
    facts.push(`${join(path, field.name)} offset ${bytes.offset}`);
    addBytes(join(path, field.name), field.type);
  };

  const addType = (path, type, starts) => {
    const slot = starts.descriptorTableSlot;
    if (type.kind === "array") return addType(path, type.elementType, starts);
    if (type.kind === "struct") return type.fields.map((field) => addVariable(path, field, starts));
    if (type.elementVarLayout) {
      const { subElementRegisterSpace: own } = starts;
      const inner =
        type.kind === "parameterBlock" ? { ...starts, descriptorTableSlot: { index: 0, space: own?.index } } : starts;
      const isBound = bindingsOf(type.containerVarLayout).some(({ kind }) => kind === "descriptorTableSlot");
      if (isBound) facts.push(`${path} binding ${inner.descriptorTableSlot.space}.${inner.descriptorTableSlot.index}`);
      addBytes(path, type.elementType);
      return addVariable(path, type.elementVarLayout, inner);
    }
    if (slot) facts.push(`${path} binding ${slot.space}.${slot.index}`);
    const location = starts.varyingInput ?? starts.varyingOutput;
    if (location) facts.push(`${path} location ${location.index}`);
    if (type.kind === "shaderStorageBuffer") addBytes(path, type.elementType);
    if (type.baseShape === "byteAddressBuffer") facts.push(`${path} stride 4`);
    if (type.baseShape !== "structuredBuffer") return;
    const [{ value, alignment }] = type.resultType.sizes;
    facts.push(`${path} stride ${Math.ceil(value / alignment) * alignment}`);
    addBytes(path, type.resultType);
  };
  const addVariable = (path, variable, outer) => {
    const sums = bindingsOf(variable).map(({ kind, index, space = 0 }) => [
      kind,
      { index: index + (outer[kind]?.index ?? 0), space: space + (outer[kind]?.space ?? 0) },
    ]);
    addType(join(path, variable.name), variable.type, Object.fromEntries(sums));
  };

  for (const { binding, parameters } of [reflection.globalScope, ...reflection.entryPoints.map(({ scope }) => scope)]) {
    if (binding?.kind === "descriptorTableSlot") facts.push(` binding ${binding.space ?? 0}.${binding.index}`);
    for (const parameter of parameters) {
      addField("", parameter);
      addVariable("", parameter, {});
    }
  }
  for (const { result } of reflection.entryPoints) if (result) addVariable("@entryPointOutput", result, {});
  return new Set(facts);
}
