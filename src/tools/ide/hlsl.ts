// Records the names of an HLSL or Slang shader, and lists the built-ins that its stages have.

import { NOWHERE, type Position } from "../../core/source/sources.ts";
import { isAmong } from "../../core/source/stage.ts";
import type { Qualifier } from "../../core/types/qualifier.ts";
import { intrinsicNames, intrinsicRow } from "../../front/hlsl/library/intrinsics.ts";
import { methodsOf, prototypeOf } from "../../front/hlsl/library/prototypes.ts";
import { expand } from "../../front/hlsl/library/signatures.ts";
import { type Decl, DeclKind, Home, isCallable, isOutput, isTypeDecl } from "../../front/hlsl/program/declarations.ts";
import type { HlslObserver, Questions } from "../../front/hlsl/program/observer.ts";
import { LIBRARY_PATH } from "../../front/hlsl/program/scope.ts";
import { spell } from "../../front/hlsl/program/spelling.ts";
import { componentOf, Kind, type Ty } from "../../front/hlsl/program/terms.ts";
import { MODIFIER_WORDS, Modifier } from "../../front/hlsl/syntax/modifiers.ts";
import { NONE } from "../../front/hlsl/syntax/nodes.ts";
import { commonTypeNames, isBuiltInTypeName } from "../../front/hlsl/syntax/type-names.ts";
import { slotFacts } from "./describe.ts";
import { callable, type Description, type Entity, type EntityKind, plainEntity } from "./entity.ts";
import { describeDeclaration, describePrototype } from "./hlsl-text.ts";
import { Recording, swizzles } from "./recording.ts";

const KEYWORDS = `break case cbuffer continue default discard do else enum false for if namespace packoffset register
  return struct switch tbuffer template true typedef typename using void while`.split(/\s+/);

export class HlslRecording extends Recording implements HlslObserver {
  readonly language = "hlsl";
  private questions: Questions | undefined = undefined;
  private readonly slots = new Map<Decl, { readonly qualifier: Qualifier }>();

  opened(questions: Questions): void {
    this.questions = questions;
  }

  declared(declaration: Decl): void {
    this.mention(declaration.position, this.#entityOf(declaration), true);
  }

  used(position: Position, declaration: Decl): void {
    this.mention(position, this.#entityOf(declaration), false);
  }

  selected(position: Position, name: string, type: Ty): void {
    this.selections.push({ position, name, parts: (typed) => this.#partsOf(type, typed) });
  }

  lowered(declaration: Decl, made: { readonly qualifier: Qualifier }): void {
    this.slots.set(declaration, made);
  }

  builtIns(): Entity[] {
    return [
      ...intrinsicNames().flatMap((name) => this.builtInOverloads(name)[0] ?? []),
      ...commonTypeNames().map((name) => plainEntity(name, "type")),
      ...[...KEYWORDS, ...MODIFIER_WORDS.keys()]
        .filter((name) => !name.startsWith("__"))
        .map((name) => plainEntity(name, "keyword")),
    ];
  }

  builtInOverloads(name: string): Entity[] {
    const row = intrinsicRow(name, false);
    // A file without an entry point may serve any stage.
    const stages = this.questions?.stages() ?? NONE;
    const fits = stages.length === 0 || stages.some((stage) => row?.stages === undefined || isAmong(stage, row.stages));
    if (row === undefined || !fits) return [];
    if (row.prototypes !== undefined) return row.prototypes.map((text) => prototypeEntity(text, name));
    if (row.signature === undefined) return [{ name, kind: "function", describe: () => callable(name, ["…"]) }];
    return expand(row.signature, true)
      .filter(({ parameters }) => parameters.every(({ type }) => isUsualShape(type)))
      .map(({ result, parameters }) => ({
        name,
        kind: "function",
        describe: () =>
          callable(
            `${spell(result)} ${name}`,
            parameters.map((each) => (isOutput(each) ? "out " : "") + spell(each.type)),
          ),
      }));
  }

  isReserved(name: string): boolean {
    return KEYWORDS.includes(name) || MODIFIER_WORDS.has(name) || isBuiltInTypeName(name);
  }

  /** What may follow a dot. `typed` is as much of it as has been written. */
  #partsOf(type: Ty, typed: string): Entity[] {
    const { numeric } = type;
    const names =
      numeric === undefined || type.kind === Kind.Matrix
        ? NONE
        : ["xyzw", "rgba"].flatMap((set) => swizzles(set.slice(0, numeric.size), typed));
    return [
      ...[...new Set(names)].map((name) =>
        plainEntity(name, "member", `${spell(componentOf(type))}${name.length > 1 ? name.length : ""} ${name}`),
      ),
      ...(type.kind === Kind.Object ? methodsOf(type.head) : NONE).map((text) => prototypeEntity(text)),
      ...(this.questions?.membersOf(type) ?? NONE).flatMap((each) => this.#entityOf(each) ?? []),
    ];
  }

  #entityOf(given: Decl): Entity | undefined {
    const declared = (given.kind === DeclKind.Function && given.first) || given;
    const { name, position, scope } = declared;
    if (name === "" || name === "this") return undefined;
    const describe = (): Description => {
      const slot = this.slots.get(declared);
      const value = declared.kind === DeclKind.Variable ? this.questions?.valueOf(declared) : undefined;
      return { ...describeDeclaration(declared, value), facts: slot && slotFacts(slot.qualifier) };
    };
    const buffer = declared.kind === DeclKind.Variable ? declared.buffer : undefined;
    return this.entity(scope.unit.syntax.path === LIBRARY_PATH ? NOWHERE : position, name, () => ({
      name,
      get kind(): EntityKind {
        return kindOf(declared);
      },
      isGlobal: scope.parent === undefined,
      owner: (scope.owner ?? buffer)?.name,
      describe,
    }));
  }
}

function kindOf(declared: Decl): EntityKind {
  if (declared.kind === DeclKind.Namespace) return "namespace";
  if (isCallable(declared)) return "function";
  if (isTypeDecl(declared)) return "type";
  if (declared.kind !== DeclKind.Variable) return declared.kind === DeclKind.Property ? "member" : "constant";
  const { home, buffer, modifiers } = declared;
  if (home === Home.Field || buffer !== undefined) return "member";
  if (home === Home.Parameter) return "parameter";
  return home === Home.Case || (modifiers & Modifier.Const && home !== Home.Uniform) ? "constant" : "variable";
}

function prototypeEntity(text: string, name = prototypeOf(text).name): Entity {
  return { name, kind: "function", describe: () => describePrototype(name, prototypeOf(text)) };
}

/** Vectors of one, and matrices that are not square, would only lengthen a list of overloads. */
function isUsualShape({ kind, numeric }: Ty): boolean {
  if (numeric === undefined || kind === Kind.Scalar) return true;
  return numeric.size > 1 && (kind === Kind.Vector || numeric.size === numeric.columns);
}
