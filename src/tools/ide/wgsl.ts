// WGSL for an editor. Its checked syntax tree keeps every name, so the findings are read from that when first asked for.

import type { Position } from "../../core/source/sources.ts";
import { overloadText } from "../../front/wgsl/builtins/patterns.ts";
import { Meaning, predeclaredNames } from "../../front/wgsl/builtins/predeclared.ts";
import { BUILT_IN_VALUES } from "../../front/wgsl/builtins/values.ts";
import { ATTRIBUTES } from "../../front/wgsl/check/attributes.ts";
import {
  Access,
  AddressSpace,
  accessNames,
  addressSpaceNames,
  EXTENSIONS,
  LANGUAGE_FEATURES,
} from "../../front/wgsl/model/enumerants.ts";
import {
  plainTextureType,
  sampledTextureType,
  storageTextureType,
  TEXTURE_NAMES,
  textureForm,
} from "../../front/wgsl/model/handles.ts";
import type { Program } from "../../front/wgsl/model/program.ts";
import type { BuiltIn, Overload } from "../../front/wgsl/model/signatures.ts";
import {
  type Declaration,
  DeclarationKind,
  type Expression,
  ExpressionKind,
  type ValueDeclaration,
} from "../../front/wgsl/model/syntax.ts";
import {
  F32,
  has,
  type Io,
  isFloat,
  Kind,
  type Member,
  partType,
  Scalar,
  strideOf,
  Trait,
  type Type,
  typeName,
  VOID,
  vectorType,
} from "../../front/wgsl/model/types.ts";
import type { Value } from "../../front/wgsl/model/values.ts";
import { forEachExpression } from "../../front/wgsl/model/walk.ts";
import { classify, KEYWORDS, Token } from "../../front/wgsl/parse/tokens.ts";
import { floatText, PARTS_SHOWN } from "./describe.ts";
import { callable, type Description, type Entity, type EntityKind, plainEntity } from "./entity.ts";
import { type Findings, type Mention, type Selection, swizzles } from "./recording.ts";

const KINDS: Readonly<Record<DeclarationKind, readonly [EntityKind, keyword: string]>> = {
  [DeclarationKind.Const]: ["constant", "const "],
  [DeclarationKind.Override]: ["constant", "override "],
  [DeclarationKind.Let]: ["variable", "let "],
  [DeclarationKind.Var]: ["variable", "var "],
  [DeclarationKind.Parameter]: ["parameter", ""],
  [DeclarationKind.Alias]: ["type", "alias "],
  [DeclarationKind.Struct]: ["type", "struct "],
  [DeclarationKind.Function]: ["function", "fn "],
  [DeclarationKind.Assertion]: ["keyword", ""],
};

/** What may be written where no scope has a say, by the text before the cursor. */
const CONTEXT_WORDS: readonly (readonly [RegExp, () => Iterable<string>])[] = [
  [/@\s*$/, () => ATTRIBUTES.keys()],
  [/@builtin\s*\(\s*$/, () => BUILT_IN_VALUES.keys()],
  [/@interpolate\s*\(\s*$/, () => ["perspective", "linear", "flat"]],
  [/@interpolate\s*\(\s*flat\s*,\s*$/, () => ["first", "either"]],
  [/@interpolate\s*\(\s*\w+\s*,\s*$/, () => ["center", "centroid", "sample"]],
  [/\bdiagnostic\s*\(\s*$/, () => ["error", "warning", "info", "off"]],
  [/\bdiagnostic\s*\(\s*\w+\s*,\s*$/, () => ["derivative_uniformity", "subgroup_uniformity"]],
  [/\benable\s[\w\s,]*$/, () => EXTENSIONS],
  [/\brequires\s[\w\s,]*$/, () => LANGUAGE_FEATURES],
];

export class WgslFindings implements Findings {
  readonly language = "wgsl";
  readonly mentions: Mention[] = [];
  readonly selections: Selection[] = [];
  readonly skipped: [start: Position, end: Position][] = [];
  program: Program | undefined = undefined;

  private readonly entities = new Map<Declaration | Member, Entity>();
  private isFinished = false;

  finish(): void {
    if (this.isFinished) return;
    this.isFinished = true;
    for (const declaration of this.program?.unit.declarations ?? []) {
      const { kind, type } = declaration;
      const locals = kind === DeclarationKind.Function ? declaration.locals : [];
      for (const each of kind === DeclarationKind.Assertion ? [] : [declaration, ...locals]) {
        this.mentions.push({ position: each.position, entity: this.#declared(each), isDeclaration: true });
      }
      for (const member of kind === DeclarationKind.Struct ? type.members : []) {
        this.mentions.push({ position: member.position, entity: this.#member(type, member), isDeclaration: true });
      }
      forEachExpression(declaration, (node) => this.#note(node));
    }
  }

  builtIns(): Entity[] {
    const keywords = KEYWORDS.split(" ").map((word) => plainEntity(word, "keyword"));
    const predeclared = [...predeclaredNames()].map(([name, { meaning, builtIn }]): Entity => {
      if (builtIn === undefined) return plainEntity(name, meaning < Meaning.Function ? "type" : "keyword");
      return { name, kind: "function", describe: () => describeOverload(overloadsOf(builtIn)[0]) };
    });
    return [...predeclared, ...keywords];
  }

  builtInOverloads(name: string): Entity[] {
    const builtIn = predeclaredNames().get(name)?.builtIn;
    return builtIn === undefined ? [] : overloadsOf(builtIn).map(overloadEntity);
  }

  wordsAfter(before: string): Entity[] | undefined {
    const words = CONTEXT_WORDS.find(([pattern]) => pattern.test(before))?.[1]();
    return words && [...words].map((word) => plainEntity(word, "keyword"));
  }

  isReserved(name: string): boolean {
    return classify(name) !== Token.Identifier || name.startsWith("__");
  }

  #note(node: Expression): void {
    const { position } = node;
    if (node.kind === ExpressionKind.Member) {
      const { type } = node.left;
      const parts = (typed: string): Entity[] => this.#partsOf(type.kind === Kind.Pointer ? type.element : type, typed);
      this.selections.push({ position, name: node.name.text, parts });
    } else if (node.kind === ExpressionKind.Call && node.overload !== undefined) {
      this.mentions.push({ position, entity: overloadEntity(node.overload), isDeclaration: false });
    } else if (node.kind === ExpressionKind.Identifier && node.declaration !== undefined) {
      this.mentions.push({ position, entity: this.#declared(node.declaration), isDeclaration: false });
    } else if (node.kind === ExpressionKind.Identifier && node.type.kind > Kind.Void) {
      const { type, name } = node;
      const describe = (): Description => ({ code: typeName(type), facts: sizeFacts(type) });
      this.mentions.push({ position, entity: { name: name.text, kind: "type", describe }, isDeclaration: false });
    }
  }

  #partsOf(type: Type, typed: string): Entity[] {
    if (type.kind !== Kind.Vector) return type.members.map((member) => this.#member(type, member));
    const names = ["xyzw", "rgba"].flatMap((letters) => swizzles(letters.slice(0, type.count), typed));
    return [...new Set(names)].map((name) =>
      plainEntity(name, "member", `${name}: ${typeName(vectorType(type.scalar, name.length))}`),
    );
  }

  #declared(declaration: Declaration): Entity {
    const { name, kind, isGlobal } = declaration;
    const entity = this.entities.get(declaration) ?? {
      name: name.text,
      kind: KINDS[kind][0],
      isGlobal,
      describe: () => describe(declaration),
    };
    this.entities.set(declaration, entity);
    return entity;
  }

  #member(owner: Type, member: Member): Entity {
    const { name, type, offset, io } = member;
    const size = has(type, Trait.FixedSize) ? `, size ${type.size}` : "";
    const stride = type.kind === Kind.Array ? `, stride ${strideOf(type)}` : "";
    const facts = io === undefined ? [`offset ${offset}${size}${stride}`] : ioFacts(io);
    const entity = this.entities.get(member) ?? {
      name,
      kind: "member",
      owner: owner.name,
      describe: () => ({ code: `${name}: ${typeName(type)}`, facts }),
    };
    this.entities.set(member, entity);
    return entity;
  }
}

/** For a function of textures, with one texture of each kind. */
function overloadsOf(builtIn: BuiltIn): readonly Overload[] {
  const plain = builtIn.overloads(undefined);
  if (plain.length > 0) return plain;
  const names = ["texture_2d", ...TEXTURE_NAMES.filter((name) => name !== "texture_2d")];
  return names.flatMap((name) => {
    const form = textureForm(name);
    if (form === "storage") return builtIn.overloads(storageTextureType(name, "r32float", Access.ReadWrite));
    return builtIn.overloads(form === "sampled" ? sampledTextureType(name, F32) : plainTextureType(name));
  });
}

function overloadEntity(overload: Overload): Entity {
  return { name: overload.builtIn.name, kind: "function", describe: () => describeOverload(overload) };
}

function describeOverload(overload: Overload): Description {
  return {
    code: `fn ${overloadText(overload)}`,
    parameters: overload.parameters.map(({ name, text }) => `${name}: ${text}`),
  };
}

function describe(declaration: Declaration): Description {
  const { name, kind, type } = declaration;
  const head = KINDS[kind][1] + name.text;
  switch (kind) {
    case DeclarationKind.Function: {
      const { code, parameters } = callable(
        head,
        declaration.parameters.map((each) => describe(each).code),
      );
      return { code: type === VOID ? code : `${code} -> ${typeName(type)}`, parameters };
    }
    case DeclarationKind.Struct: {
      const parameters = type.members.map((member) => `${member.name}: ${typeName(member.type)}`);
      const code = `${head} {\n${parameters.map((text) => `    ${text},\n`).join("")}}`;
      return { code, parameters, facts: sizeFacts(type) };
    }
    case DeclarationKind.Alias:
    case DeclarationKind.Assertion:
      return { code: `${head} = ${typeName(type)}`, facts: sizeFacts(type) };
    default:
      return describeValue(declaration);
  }
}

function describeValue({
  kind,
  name,
  type,
  space,
  access,
  value,
  initializer,
  group,
  binding,
  id,
  io,
}: ValueDeclaration): Description {
  const mode = space === AddressSpace.Storage ? `, ${accessNames[access]}` : "";
  const showsSpace = space > AddressSpace.Function && space < AddressSpace.Handle;
  const keyword = showsSpace ? `var<${addressSpaceNames[space]}${mode}> ` : KINDS[kind][1];
  const known = kind === DeclarationKind.Override ? initializer?.value : value;
  const facts = [
    ...(binding === undefined ? [] : [`group ${group}, binding ${binding}`, ...sizeFacts(type)]),
    ...(id === undefined ? [] : [`id ${id}`]),
    ...(io === undefined ? [] : ioFacts(io)),
  ];
  return {
    code: `${keyword}${name.text}: ${typeName(type)}${known === undefined ? "" : ` = ${valueText(type, known)}`}`,
    facts,
  };
}

function sizeFacts(type: Type): string[] {
  const isLaidOut = type.kind > Kind.Void && has(type, Trait.HostShareable) && has(type, Trait.FixedSize);
  return isLaidOut ? [`size ${type.size}, alignment ${type.alignment}`] : [];
}

function ioFacts({ builtIn, location }: Io): string[] {
  return builtIn !== undefined ? [`built-in '${builtIn}'`] : location === undefined ? [] : [`location ${location}`];
}

function valueText(type: Type, value: Value): string {
  if (typeof value !== "object") {
    if (isFloat(type.scalar)) return floatText(Number(value), type.scalar !== Scalar.AbstractFloat);
    return type.scalar === Scalar.Bool ? `${value === 1}` : `${value}`;
  }
  const parts = value.slice(0, type.depth > 3 ? 0 : PARTS_SHOWN).map((part, i) => valueText(partType(type, i), part));
  const name = type.kind === Kind.Struct ? type.name : typeName(type).replace(/<.*/, "");
  return `${name}(${[...parts, ...(value.length > parts.length ? ["…"] : [])].join(", ")})`;
}
