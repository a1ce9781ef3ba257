// The built-in variables of one unit. Each is made when first named, since a shader may resize or redeclare it.

import type { Resources } from "../../../../core/source/resources.ts";
import { NOWHERE } from "../../../../core/source/sources.ts";
import { isAmong, Stages } from "../../../../core/source/stage.ts";
import {
  ANONYMOUS_PREFIX,
  type NamedSymbol,
  SymbolKind,
  type Variable,
  variable,
} from "../../../../core/tree/symbols.ts";
import { Basic } from "../../../../core/types/basic.ts";
import { Storage } from "../../../../core/types/qualifier.ts";
import { type Member, member, structType, type Type } from "../../../../core/types/type.ts";
import type { Dialect, Feature } from "../../language/dialect.ts";
import { typeNamed } from "../words.ts";
import { blockDeclarations } from "./blocks.ts";
import { constantDeclarations } from "./constants.ts";
import { cooperativeConstants } from "./cooperative.ts";
import { type Declared, readDeclaration } from "./declarations.ts";
import type { BlockDeclaration, Declaration, Family } from "./family.ts";
import { fragmentVariables } from "./fragment.ts";
import { invocationVariables } from "./invocations.ts";
import { ALIASES, rayVariables, WITH_ALIASES } from "./rays.ts";
import { STRUCTS, stateVariables } from "./state.ts";
import { vertexVariables } from "./vertex.ts";

const PREFIX = "gl_";

/** What glslang's tree calls a built-in block until the unit has to change it. */
const ANONYMOUS_BLOCK = `${ANONYMOUS_PREFIX}1`;

/** In the order of search, each with the stages that it has something for. */
const FAMILIES: readonly (readonly [build: () => Family, stages: Stages])[] = [
  [fragmentVariables, Stages.Fragment],
  [vertexVariables, Stages.Vertex | Stages.Tessellation | Stages.Geometry | Stages.Task | Stages.Mesh],
  [invocationVariables, Stages.All],
  [constantDeclarations, Stages.All],
  [rayVariables, Stages.All],
  [stateVariables, Stages.All],
  [cooperativeConstants, Stages.All],
];
const builtFamilies: Family[] = [];
let allNames: readonly string[] | undefined;
let builtBlocks: readonly BlockDeclaration[] | undefined;

function familyAt(index: number): Family {
  builtFamilies[index] ??= FAMILIES[index][0]();
  return builtFamilies[index];
}

function allBlocks(): readonly BlockDeclaration[] {
  builtBlocks ??= blockDeclarations();
  return builtBlocks;
}

/** The names that some dialect has. */
export function builtInVariableNames(): readonly string[] {
  if (allNames !== undefined) return allNames;
  const names = [
    ...FAMILIES.flatMap((_, index) => Object.keys(familyAt(index))),
    ...allBlocks().flatMap((block) => [block.blockName, block.instanceName ?? Object.keys(block.members)].flat()),
    ...Object.keys(STRUCTS),
  ];
  allNames = [...new Set(names)].map((name) => PREFIX + name);
  return allNames;
}

/** Where the variable exists, whatever the dialect. */
export function variableAvailability(name: string): Feature[] {
  const bare = name.slice(PREFIX.length);
  const families = FAMILIES.map((_, index) => familyAt(index)).filter((family) => Object.hasOwn(family, bare));
  const blocks = allBlocks().filter(({ instanceName, members }) =>
    instanceName === undefined ? Object.hasOwn(members, bare) : instanceName === bare,
  );
  return name.startsWith(PREFIX)
    ? [...families.flatMap((family) => family[bare]), ...blocks].map(({ where }) => where)
    : [];
}

interface Entry {
  readonly symbol: NamedSymbol;
  readonly needs: Feature | undefined;
}

export class BuiltInVariables {
  private readonly entries = new Map<string, Entry | undefined>();
  private readonly blocks = new Map<BlockDeclaration, Variable>();
  private readonly structs = new Map<string, Type>();
  private visibleBlocks: BlockDeclaration[] | undefined = undefined;

  constructor(
    private readonly dialect: Dialect,
    private readonly resources: Resources,
  ) {}

  /** Gives the same symbol for a name each time. */
  lookUp(name: string): NamedSymbol | undefined {
    return this.#entry(name)?.symbol;
  }

  /** What each use of the name demands. */
  needs(name: string): Feature | undefined {
    return this.#entry(name)?.needs;
  }

  /** What selecting this member of a built-in block demands. */
  memberNeeds(memberName: string): Feature | undefined {
    if (!memberName.startsWith(PREFIX)) return undefined;
    const name = memberName.slice(PREFIX.length);
    for (const block of this.#blocksHere()) {
      const declaration = this.#choose(block.members, name);
      if (declaration !== undefined) return declaration.needs;
    }
    return undefined;
  }

  #entry(name: string): Entry | undefined {
    if (!name.startsWith(PREFIX)) return undefined;
    if (!this.entries.has(name)) {
      const bare = name.slice(PREFIX.length);
      this.entries.set(
        name,
        this.#findInBlocks(bare) ?? this.#findVariable(bare) ?? this.#findStruct(bare) ?? this.#findAlias(bare),
      );
    }
    return this.entries.get(name);
  }

  #choose(family: Family, name: string): Declaration | undefined {
    if (!Object.hasOwn(family, name)) return undefined;
    const row = family[name];
    if ("where" in row) return this.dialect.has(row.where) ? row : undefined;
    return row.find(({ where }) => this.dialect.has(where));
  }

  #blocksHere(): BlockDeclaration[] {
    this.visibleBlocks ??= allBlocks().filter(({ where }) => this.dialect.has(where));
    return this.visibleBlocks;
  }

  #findVariable(name: string): Entry | undefined {
    for (let index = 0; index < FAMILIES.length; index++) {
      if (!isAmong(this.dialect.stage, FAMILIES[index][1])) continue;
      const declaration = this.#choose(familyAt(index), name);
      if (declaration === undefined) continue;
      const { type, qualifier, precision } = this.#read(declaration, Storage.Global);
      const made = variable(PREFIX + name, type, qualifier, precision, NOWHERE);
      made.value = declaration.value?.(this.resources);
      return { symbol: { kind: SymbolKind.Variable, variable: made }, needs: declaration.needs };
    }
    return undefined;
  }

  #findInBlocks(name: string): Entry | undefined {
    const blocks = this.#blocksHere();
    for (const block of blocks) {
      if (block.instanceName === name) {
        return { symbol: { kind: SymbolKind.Variable, variable: this.#blockVariable(block) }, needs: block.needs };
      }
      const declaration = block.instanceName === undefined ? this.#choose(block.members, name) : undefined;
      if (declaration === undefined) continue;
      const index = this.#membersOf(block.members).findIndex(([memberName]) => memberName === name);
      const symbol = { kind: SymbolKind.BlockMember, variable: this.#blockVariable(block), index } as const;
      return { symbol, needs: declaration.needs };
    }
    const qualifiers = blocks
      .filter(({ blockName }) => blockName === name)
      .map((block) => this.#blockVariable(block).qualifier);
    return qualifiers.length > 0 ? { symbol: { kind: SymbolKind.BlockName, qualifiers }, needs: undefined } : undefined;
  }

  #findStruct(name: string): Entry | undefined {
    if (!Object.hasOwn(STRUCTS, name) || !this.dialect.has(STRUCTS[name].where)) return undefined;
    return { symbol: { kind: SymbolKind.Type, type: this.#struct(name) }, needs: undefined };
  }

  #findAlias(name: string): Entry | undefined {
    const meant = ALIASES.get(name);
    return meant !== undefined && this.dialect.has(WITH_ALIASES) ? this.#entry(PREFIX + meant) : undefined;
  }

  #membersOf(members: Family): [string, Declaration][] {
    const chosen: [string, Declaration][] = [];
    for (const name of Object.keys(members)) {
      const declaration = this.#choose(members, name);
      if (declaration !== undefined) chosen.push([name, declaration]);
    }
    return chosen;
  }

  #blockVariable(block: BlockDeclaration): Variable {
    let made = this.blocks.get(block);
    if (made === undefined) {
      const members: Member[] = [];
      const blockType = structType(PREFIX + block.blockName, members, Basic.Block);
      const { type, qualifier, precision } = this.#read(block, Storage.Global, blockType);
      for (const [name, declaration] of this.#membersOf(block.members)) {
        members.push(this.#member(PREFIX + name, declaration, qualifier.storage));
      }
      const name = block.instanceName === undefined ? ANONYMOUS_BLOCK : PREFIX + block.instanceName;
      made = variable(name, type, qualifier, precision, NOWHERE);
      this.blocks.set(block, made);
    }
    return made;
  }

  #struct(name: string): Type {
    let type = this.structs.get(name);
    if (type === undefined) {
      const members = STRUCTS[name].members.split("; ").flatMap((group) => {
        const [text, names] = group.split(": ");
        return names.split(" ").map((memberName) => this.#member(memberName, { text }, Storage.Global));
      });
      type = structType(PREFIX + name, members, Basic.Struct);
      this.structs.set(name, type);
    }
    return type;
  }

  #member(name: string, declaration: Pick<Declaration, "text" | "builtIn">, storage: Storage): Member {
    const { type, qualifier, precision } = this.#read(declaration, storage);
    return member(name, type, qualifier, precision, NOWHERE);
  }

  #read(declaration: Pick<Declaration, "text" | "builtIn">, storage: Storage, block?: Type): Declared {
    return readDeclaration(declaration, {
      dialect: this.dialect,
      resources: this.resources,
      storage,
      typeNamed: (word) => block ?? (Object.hasOwn(STRUCTS, word) ? this.#struct(word) : typeNamed(word)),
    });
  }
}
