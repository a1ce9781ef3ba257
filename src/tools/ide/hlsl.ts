// Records the names of an HLSL or Slang shader, and lists the built-ins that its stage has.

import type { Position } from "../../core/source/sources.ts";
import { isAmong } from "../../core/source/stage.ts";
import { Basic } from "../../core/types/basic.ts";
import { selectableMembers } from "../../core/types/queries.ts";
import { type Type, TypeKind } from "../../core/types/type.ts";
import type { Context } from "../../front/hlsl/check/context.ts";
import type { HlslFunction, HlslSymbol } from "../../front/hlsl/check/scope.ts";
import { builtInFunctionNames, builtInRow } from "../../front/hlsl/intrinsics/index.ts";
import { expand } from "../../front/hlsl/intrinsics/signatures.ts";
import { modifiers } from "../../front/hlsl/modifiers.ts";
import type { HlslObserver } from "../../front/hlsl/observer.ts";
import { commonTypeNames, isBuiltInTypeName } from "../../front/hlsl/type-names.ts";
import { spellType } from "../../front/hlsl/type-text.ts";
import { describeFunction, describeType } from "./describe.ts";
import { callable, type Description, type Entity, plainEntity } from "./entity.ts";
import { bufferMethods, textureMethods } from "./hlsl-methods.ts";
import { Recording } from "./recording.ts";

const KEYWORDS =
  "break case cbuffer continue default discard do else enum false for if namespace packoffset register return " +
  "struct switch tbuffer template true typedef typename using void while";

export class HlslRecording extends Recording implements HlslObserver {
  readonly language = "hlsl";
  protected readonly spell = (type: Type): string => this.spellBuffer(type) ?? spellType(type);
  protected readonly swizzleSets = ["xyzw", "rgba"];

  /** One for each entry point. */
  private readonly contexts: Context[] = [];
  private readonly declarations = new Map<HlslSymbol, Entity>();

  opened(context: Context): void {
    this.isOpened = true;
    this.contexts.push(context);
  }

  declared(position: Position, name: string, symbol: HlslSymbol): void {
    // `using` declares a symbol again.
    const known = this.declarations.get(symbol);
    const entity = known ?? this.entityOf(position, name, symbol);
    if (entity === undefined) return;
    this.declarations.set(symbol, entity);
    this.mention(position, entity, known === undefined);
  }

  declaredFunction(position: Position, name: string, declared: HlslFunction): void {
    this.mention(position, this.function(name, declared), true);
  }

  used(position: Position, name: string, symbol: HlslSymbol): void {
    const member = symbol.kind === "member" ? this.entityOf(position, name, symbol) : undefined;
    this.mention(position, this.declarations.get(symbol) ?? member, false);
  }

  called(position: Position, name: string, callee: HlslFunction): void {
    this.mention(position, this.function(name.slice(name.lastIndexOf(":") + 1), callee), false);
  }

  /** A struct is declared before it has members, so they are told of last. */
  override finish(): void {
    for (const { structs } of this.contexts) for (const type of structs.keys()) this.declareMembers(type);
  }

  override partsOf(type: Type, typed: string): Entity[] {
    if (type.kind === TypeKind.Sampler) return textureMethods(type);
    if (type.kind !== TypeKind.Struct) return super.partsOf(type, typed);
    const traits = this.firstOf(({ buffers }) => buffers.traitsOf(type));
    if (traits !== undefined) return bufferMethods(traits);
    const origin = this.firstOf(({ buffers }) => buffers.origins.get(type)) ?? type;
    const scope =
      origin.kind === TypeKind.Struct ? this.firstOf(({ structs }) => structs.get(origin))?.scope : undefined;
    const shared = [...(scope?.symbols ?? [])].flatMap(([name, symbol]) =>
      symbol.kind === "functions"
        ? symbol.overloads.map((each) => this.function(name, each))
        : (this.declarations.get(symbol) ?? []),
    );
    return [...super.partsOf(type, typed), ...shared];
  }

  builtIns(): Entity[] {
    return [
      ...[...builtInFunctionNames()].flatMap((name) => this.builtInOverloads(name)[0] ?? []),
      ...commonTypeNames().map((name) => plainEntity(name, "type")),
      ...[...KEYWORDS.split(" "), ...Object.keys(modifiers)].map((name) => plainEntity(name, "keyword")),
    ];
  }

  builtInOverloads(name: string): Entity[] {
    const row = builtInRow(name);
    // A file without an entry point may serve any stage.
    const fits = ({ options }: Context): boolean =>
      row?.stages === undefined || options.sourceEntryPoint === "" || isAmong(options.stage, row.stages);
    if (row === undefined || !this.contexts.some(fits)) return [];
    const entity = (describe: () => Description): Entity => ({ name, kind: "function", describe });
    if (row.signature === undefined) {
      return [entity(() => callable(name, row.count === undefined ? ["…"] : [..."abcdefghijkl"].slice(0, row.count)))];
    }
    return expand(row.more ? `${row.signature} | ${row.more}` : row.signature)
      .filter(({ parameters }) => parameters.every(({ type }) => isUsualShape(type)))
      .map(({ result, parameters }) => {
        const texts = (): string[] =>
          parameters.map(({ type, isOutput }) => (isOutput ? "out " : "") + spellType(type));
        return entity(() => callable(`${spellType(result)} ${name}`, texts()));
      });
  }

  isReserved(name: string): boolean {
    return KEYWORDS.split(" ").includes(name) || Object.hasOwn(modifiers, name) || isBuiltInTypeName(name);
  }

  private firstOf<Result>(find: (context: Context) => Result | undefined): Result | undefined {
    return this.contexts.map(find).find((found) => found !== undefined);
  }

  private get isGlobal(): boolean {
    return this.contexts.at(-1)?.scope.parent === undefined;
  }

  private function(name: string, { signature, variables }: HlslFunction): Entity {
    const describe = (): Description => describeFunction(this.spell, name, signature.returnType, variables);
    const isGlobal = !signature.name.includes("::");
    return this.entity(signature.position, name, () => ({ name, kind: "function", isGlobal, describe }));
  }

  private entityOf(position: Position, name: string, symbol: HlslSymbol): Entity | undefined {
    const { isGlobal } = this;
    const make = (kind: Entity["kind"], describe: () => Description): Entity =>
      this.entity(position, name, () => ({ name, kind, isGlobal, describe }));
    switch (symbol.kind) {
      case "variable":
        return this.variable(name, symbol.variable, isGlobal);
      case "member": {
        const { type } = symbol.variable;
        const member = selectableMembers(type)[symbol.index];
        return member && this.member(type, member, type.basic === Basic.Block ? symbol.variable : undefined);
      }
      case "type":
        return make("type", () => describeType(this.spell, name, symbol.declared.type));
      case "template":
        return make("type", () => ({ code: `template ${name}` }));
      case "namespace":
        return make("namespace", () => ({ code: `namespace ${name}` }));
      default:
        return undefined;
    }
  }

  /** In the tree a structured buffer is a block that holds one array. */
  private spellBuffer(type: Type): string | undefined {
    const traits = type.kind === TypeKind.Struct ? this.firstOf(({ buffers }) => buffers.traitsOf(type)) : undefined;
    if (traits === undefined) return undefined;
    const access = traits.isWritable ? "RW" : "";
    if (traits.buffer === "bytes") return `${access}ByteAddressBuffer`;
    const array = selectableMembers(type)[0].type;
    const prefix = { structured: access, append: "Append", consume: "Consume" }[traits.buffer];
    return `${prefix}StructuredBuffer<${spellType(array.kind === TypeKind.Array ? array.element : array)}>`;
  }
}

/** Vectors of one, and matrices that are not square, would only lengthen a list of overloads. */
function isUsualShape({ kind, size, columns }: Type): boolean {
  if (kind === TypeKind.Matrix) return size === columns && size > 1;
  return kind !== TypeKind.Vector || size > 1;
}
