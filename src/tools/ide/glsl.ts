// Records the names of a GLSL shader, and lists the built-ins that its version, stage and extensions have.

import { NOWHERE, type Position } from "../../core/source/sources.ts";
import {
  type NamedSymbol,
  type Signature,
  SymbolKind,
  type UserFunction,
  type Variable,
} from "../../core/tree/symbols.ts";
import { Basic } from "../../core/types/basic.ts";
import { Storage } from "../../core/types/qualifier.ts";
import { innermost, selectableMembers, typeName } from "../../core/types/queries.ts";
import { type Member, scalarOrVectorType, type Type, TypeKind } from "../../core/types/type.ts";
import { builtInFunctionNames, builtInFunctions } from "../../front/glsl/builtins/functions/index.ts";
import { SIMPLE_GATHER } from "../../front/glsl/builtins/rules/textures.ts";
import { builtInVariableNames } from "../../front/glsl/builtins/variables/index.ts";
import type { Context } from "../../front/glsl/check/context.ts";
import type { Observer } from "../../front/glsl/check/observer.ts";
import type { Feature } from "../../front/glsl/language/dialect.ts";
import { classify, keywordNames, keywords, Word } from "../../front/glsl/language/keywords.ts";
import { declarationText, describeFunction, describeType, describeVariable, slotFacts } from "./describe.ts";
import { callable, type Description, type Entity, type EntityKind, plainEntity } from "./entity.ts";
import { Recording, swizzles } from "./recording.ts";

const LENGTH: Entity = { name: "length", kind: "function", describe: () => callable("int length", []) };

export class GlslRecording extends Recording implements Observer {
  readonly language = "glsl";
  private readonly spell = typeName;
  private readonly swizzleSets = ["xyzw", "rgba", "stpq"];

  private context: Context | undefined;
  private readonly declarations = new Map<NamedSymbol | Signature | Type, Entity>();
  private readonly types: Type[] = [];

  opened(context: Context): void {
    this.context = context;
  }

  declared(position: Position, name: string, symbol: NamedSymbol): void {
    const entity = this.#entityOf(position, name, symbol);
    if (entity === undefined) return;
    this.declarations.set(symbol.kind === SymbolKind.Type ? symbol.type : symbol, entity);
    this.mention(position, entity, true);
    if (symbol.kind === SymbolKind.Type) this.types.push(symbol.type);
    if (symbol.kind === SymbolKind.Variable && isInlineType(symbol.variable.type))
      this.#declareMembers(symbol.variable.type);
  }

  declaredFunction(position: Position, name: string, signature: UserFunction, parameters: readonly Variable[]): void {
    const describe = (): Description => describeFunction(typeName, name, signature.returnType, parameters);
    const entity = this.entity(signature.position, name, () => ({ name, kind: "function", isGlobal: true, describe }));
    // A prototype may leave its parameters without names.
    entity.describe = describe;
    this.declarations.set(signature, entity);
    this.mention(position, entity, true);
  }

  used(position: Position, name: string, symbol: NamedSymbol): void {
    const builtIn = name.startsWith("gl_") ? this.#entityOf(NOWHERE, name, symbol) : undefined;
    this.mention(position, this.declarations.get(symbol) ?? builtIn, false);
  }

  typeUsed(position: Position, type: Type): void {
    this.mention(position, this.declarations.get(type), false);
  }

  called(position: Position, name: string, signature: Signature): void {
    this.mention(position, this.declarations.get(signature) ?? builtInFunction(name, signature), false);
  }

  /** A reference is declared before its block has members, so they are told of last. */
  override finish(): void {
    for (const type of this.types) this.#declareMembers(type);
  }

  builtIns(): Entity[] {
    const variables = builtInVariableNames().flatMap((name) => {
      const symbol = this.context?.builtIns.lookUp(name);
      const isThere = symbol && symbol.kind !== SymbolKind.BlockName && this.#has(this.context?.builtIns.needs(name));
      return (isThere && this.#entityOf(NOWHERE, name, symbol)) || [];
    });
    const words = [...keywordNames(), ...typeNames()].flatMap((name) => {
      const { word, available, needs, type } = keywords[classify(name)];
      const isThere = word !== Word.Name && word !== Word.Reserved && this.#has(available) && this.#has(needs);
      return isThere ? plainEntity(name, type ? "type" : "keyword") : [];
    });
    return [...variables, ...builtInFunctionNames().flatMap((name) => this.builtInOverloads(name)[0] ?? []), ...words];
  }

  builtInOverloads(name: string): Entity[] {
    // A gather is declared in more versions than may call it.
    if (name.startsWith("textureGather") && !this.#has(SIMPLE_GATHER)) return [];
    const overloads = (this.context && builtInFunctions(name, this.context.dialect)) ?? [];
    const canBeWritten = ({ type }: { type: Type }): boolean => {
      const { available, needs } = keywords[classify(typeName(innermost(type)))];
      return this.#has(available) && this.#has(needs);
    };
    return overloads
      .filter(({ needs, parameters }) => this.#has(needs) && parameters.every(canBeWritten))
      .map((signature) => builtInFunction(name, signature));
  }

  isReserved(name: string): boolean {
    const { word, available, reserved } = keywords[classify(name)];
    const isKeyword = word !== Word.Name && (this.#has(available) || (reserved !== undefined && this.#has(reserved)));
    return isKeyword || /^gl_|__/.test(name);
  }

  #has(feature: Feature | undefined): boolean {
    return feature === undefined || this.context?.dialect.has(feature) === true;
  }

  #entityOf(position: Position, name: string, symbol: NamedSymbol): Entity | undefined {
    const isGlobal = this.context?.scopes.isGlobal ?? true;
    switch (symbol.kind) {
      case SymbolKind.Variable:
        return this.#variable(name, symbol.variable, isGlobal);
      case SymbolKind.BlockMember: {
        const { type } = symbol.variable;
        // A loose uniform is declared just before it joins the block that gathers them.
        const member = selectableMembers(type)[symbol.index];
        return member ? this.#member(type, member, symbol.variable) : this.#looseUniform(name, symbol);
      }
      case SymbolKind.Type:
        return { name, kind: "type", isGlobal, describe: () => describeType(typeName, name, symbol.type) };
      case SymbolKind.BlockName:
        return this.entity(position, name, () => ({ name, kind: "block", describe: () => this.#describeBlock(name) }));
      case SymbolKind.Functions:
        return undefined;
    }
  }

  #looseUniform(name: string, { variable, index }: NamedSymbol & { kind: SymbolKind.BlockMember }): Entity {
    const member = (): Entity => this.#member(variable.type, selectableMembers(variable.type)[index], variable);
    const describe = (): Description => ({ ...member().describe(), code: `uniform ${member().describe().code}` });
    return { name, kind: "variable", isGlobal: true, owner: typeName(variable.type), describe };
  }

  #describeBlock(name: string): Description {
    const block = this.context?.module.globals.find(({ type }) => typeName(innermost(type)) === name);
    if (block === undefined) return { code: name };
    const { code } = describeType(typeName, name, innermost(block.type));
    return { code: code.replace(/^struct /, ""), facts: slotFacts(block.qualifier) };
  }

  selected(position: Position, name: string, type: Type): void {
    this.selections.push({ position, name, parts: (typed) => this.#partsOf(type, typed) });
  }

  /** What may follow a dot. `typed` is as much of it as has been written. */
  #partsOf(type: Type, typed: string): Entity[] {
    if (type.kind === TypeKind.Array || type.kind === TypeKind.Matrix) return [LENGTH];
    if (type.kind > TypeKind.Vector) {
      const members = selectableMembers(type).filter(({ isHidden }) => !isHidden);
      return members.map((member) => this.#member(type, member));
    }
    const names = this.swizzleSets.flatMap((set) => swizzles(set.slice(0, type.size), typed));
    return [...new Set(names)].map((name) => ({
      name,
      kind: "member",
      describe: () => ({ code: `${this.spell(scalarOrVectorType(type.basic, name.length))} ${name}` }),
    }));
  }

  #variable(name: string, variable: Variable, isGlobal: boolean): Entity {
    const describe: Entity["describe"] = () => describeVariable(this.spell, name, variable);
    return this.entity(variable.position, name, () => ({ name, kind: kindOf(variable), isGlobal, describe }));
  }

  /** `block` is given if the member is a name by itself. */
  #member(owner: Type, member: Member, block?: Variable): Entity {
    // For Vulkan, a sampler in a struct leaves a placeholder, whose name is its own within a comment.
    const name = member.name.replace(/^\/\*\s*|\s*\*\/$/g, "");
    return this.entity(member.position, name, () => ({
      name,
      kind: "member",
      isGlobal: block !== undefined,
      owner: this.spell(owner),
      describe: () => ({
        code: declarationText(this.spell, member.type, name),
        facts: [member, block].flatMap((each) => (each ? slotFacts(each.qualifier) : [])),
      }),
    }));
  }

  #declareMembers(type: Type): void {
    const owner = innermost(type);
    for (const member of selectableMembers(owner)) this.mention(member.position, this.#member(owner, member), true);
  }
}

function builtInFunction(name: string, { returnType, parameters }: Signature): Entity {
  return { name, kind: "function", describe: () => describeFunction(typeName, name, returnType, parameters) };
}

/** The keywords for types are made by rule, and these are all that the usual rules might make. */
function typeNames(): string[] {
  const join = (...lists: string[]): string[] =>
    lists.reduce((heads, list) => heads.flatMap((head) => list.split("|").map((tail) => head + tail)), [""]);
  return [
    ...join("void|bool|int|uint|float|double|atomic_uint|sampler|samplerShadow|accelerationStructureEXT|rayQueryEXT"),
    ...join("int|uint|float", "8_t|16_t|32_t|64_t"),
    ...join("|b|i|u|d|f16|i8|u8|i16|u16|i64|u64", "vec2|vec3|vec4"),
    ...join("|d|f16", "mat2|mat3|mat4", "|x2|x3|x4"),
    ...join("|i|u", "sampler|texture|image", "1D|2D|3D|Cube|2DRect|2DMS|Buffer", "|Array", "|Shadow"),
    ...join("|i|u", "subpassInput", "|MS"),
  ];
}

/** Whether the type is declared along with its variable, and so has no symbol to tell of its members. */
function isInlineType(type: Type): boolean {
  const inner = innermost(type);
  return inner.kind === TypeKind.Struct && (inner.basic === Basic.Block || inner.name === "");
}

function kindOf({ qualifier: { storage } }: Variable): EntityKind {
  if (storage === Storage.Const) return "constant";
  return storage >= Storage.ParameterIn && storage <= Storage.ParameterInOut ? "parameter" : "variable";
}
