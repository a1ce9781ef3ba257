// After several units are merged, leaves one Variable for each global and one type for each struct that they share.

import type { Module } from "../../core/tree/module.ts";
import { type FunctionNode, isExpression, NodeKind } from "../../core/tree/nodes.ts";
import type { Variable } from "../../core/tree/symbols.ts";
import { walk } from "../../core/tree/walk.ts";
import { innermost } from "../../core/types/queries.ts";
import { type ArrayLength, arrayType, type StructType, type Type, TypeKind } from "../../core/types/type.ts";
import { definitionsOf } from "./calls.ts";
import { isBuiltIn, keyInStage } from "./declarations.ts";
import type { Aliases } from "./merge-units.ts";

export function unifyUnits(module: Module, aliases: Aliases): void {
  const types = new TypeUnifier();
  aliasBuiltIns(module, aliases);
  for (const [alias, original] of aliases) types.join(alias.type, original.type);
  joinSignatures(module, types);

  // A global goes by the name that the code first calls it, as in glslang's SPIR-V.
  const survivors = new Map<Variable, Variable>();
  const survivorOf = (variable: Variable): Variable => {
    const original = aliases.get(variable) ?? variable;
    let survivor = survivors.get(original);
    if (survivor === undefined) {
      survivor = original.name === variable.name ? original : { ...original, name: variable.name };
      survivor.type = types.unified(survivor.type);
      survivors.set(original, survivor);
    }
    return survivor;
  };
  module.items = module.items.map((item) => (item.kind === NodeKind.Function ? retyped(item, types) : item));
  for (const item of module.items) {
    walk(item, (node) => {
      if (isExpression(node)) node.type = types.unified(node.type);
      if (node.kind === NodeKind.Variable) node.variable = survivorOf(node.variable);
    });
  }
  module.globals = module.globals.map(survivorOf);
}

/** Each unit has its own copy of every built-in that it uses, and only the redeclared ones are among its globals. */
function aliasBuiltIns({ globals, items }: Module, aliases: Aliases): void {
  const known = new Map(globals.filter(isBuiltIn).map((variable) => [keyInStage(variable), variable]));
  for (const item of items) {
    walk(item, (node) => {
      if (node.kind !== NodeKind.Variable || aliases.has(node.variable) || !isBuiltIn(node.variable)) return;
      const original = known.get(keyInStage(node.variable));
      if (original === undefined) known.set(keyInStage(node.variable), node.variable);
      else if (original !== node.variable) aliases.set(node.variable, original);
    });
  }
}

/** A call in one unit must pass the very types that the definition in another takes. */
function joinSignatures(module: Module, types: TypeUnifier): void {
  const definitions = definitionsOf(module);
  const calls = [...definitions.values()].flatMap((definition) => definition.calls);
  for (const { callee } of calls.concat(module.initializerCalls)) {
    const signature = definitions.get(callee.mangledName)?.signature;
    if (signature === undefined) continue;
    types.join(callee.returnType, signature.returnType);
    for (const [i, { type }] of callee.parameters.entries()) types.join(type, signature.parameters[i].type);
  }
}

function retyped(definition: FunctionNode, types: TypeUnifier): FunctionNode {
  const { signature } = definition;
  for (const parameter of definition.parameters) parameter.type = types.unified(parameter.type);
  const parameters = signature.parameters.map((each) => ({ ...each, type: types.unified(each.type) }));
  return { ...definition, signature: { ...signature, parameters, returnType: types.unified(signature.returnType) } };
}

class TypeUnifier {
  private readonly structs = new Map<StructType, StructType>();
  private readonly lengths = new Map<ArrayLength, ArrayLength>();
  private readonly rewritten = new Set<StructType>();

  /** Makes `original` stand for `alias`, part by part. They have been found to agree. */
  join(alias: Type, original: Type): void {
    if (alias.kind === TypeKind.Array && original.kind === TypeKind.Array) {
      if (alias.length.count !== original.length.count) this.lengths.set(alias.length, original.length);
      this.join(alias.element, original.element);
    } else if (alias.kind === TypeKind.Struct && original.kind === TypeKind.Struct) {
      const [from, to] = [this.#representative(alias), this.#representative(original)];
      if (from === to || from.members.length !== to.members.length) return;
      this.structs.set(from, to);
      for (const [i, { type }] of from.members.entries()) this.join(type, to.members[i].type);
    }
  }

  unified(type: Type): Type {
    if (type.kind === TypeKind.Array) {
      const length = this.lengths.get(type.length) ?? type.length;
      const element = innermost(type).kind === TypeKind.Struct ? this.unified(type.element) : type.element;
      return length === type.length && element === type.element ? type : arrayType(element, length);
    }
    if (type.kind !== TypeKind.Struct) return type;
    const struct = this.#representative(type);
    if (!this.rewritten.has(struct)) {
      this.rewritten.add(struct);
      for (const member of struct.members) member.type = this.unified(member.type);
    }
    return struct;
  }

  #representative(type: StructType): StructType {
    let last = type;
    for (let next = this.structs.get(last); next !== undefined; next = this.structs.get(last)) last = next;
    return last;
  }
}
