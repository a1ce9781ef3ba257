// Declaring: giving each declaration an identity, an owner and a scope. It looks at no type and no body.

import type { Position } from "../../../core/source/sources.ts";
import {
  type BufferDecl,
  commonFields,
  type Decl,
  DeclKind,
  type DirectiveDecl,
  type EnumDecl,
  type ExtensionDecl,
  type FunctionDecl,
  functionDecl,
  type GenericParameterDecl,
  Home,
  type NamespaceDecl,
  NO_ANNOTATIONS,
  type OwnerDecl,
  type PropertyDecl,
  type StructDecl,
  type TemplateDecl,
  variableDecl,
  written,
} from "../program/declarations.ts";
import type { HlslObserver } from "../program/observer.ts";
import { LIBRARY_PATH, moduleOf, Scope, type Symbols, type Unit } from "../program/scope.ts";
import { ERROR_TY, INT_TY } from "../program/terms.ts";
import { Modifier } from "../syntax/modifiers.ts";
import {
  type BufferSyntax,
  type DeclarationSyntax,
  type DeclaratorSyntax,
  type EnumSyntax,
  type ExtensionSyntax,
  type FunctionSyntax,
  type GenericParameterSyntax,
  type GenericsSyntax,
  type ImportSyntax,
  type Named,
  NO_GENERICS,
  NONE,
  type PropertySyntax,
  pathOf,
  plainDeclarator,
  type StructSyntax,
  Syntax,
  type TemplateSyntax,
  type UnitSyntax,
  type VariablesSyntax,
} from "../syntax/nodes.ts";
import { numericNamed } from "../syntax/type-names.ts";

/** What describes a Direct3D 12 ray tracing pipeline, and means nothing in SPIR-V. */
const SUBOBJECT =
  /^((Global|Local)RootSignature|(Triangle|ProceduralPrimitive)HitGroup|Raytracing(Shader|Pipeline)Config1?|SubobjectToExportsAssociation|StateObjectConfig)$/;

export class Declarer {
  /** The names at the top of all the files. A lookup keeps those that its own module can see. */
  readonly globals: Symbols = new Map();
  readonly units = new Map<UnitSyntax, Unit>();
  /** The extensions that the checker has yet to take up. */
  readonly extensions: ExtensionDecl[] = [];
  /** Whether any operator is declared outside a struct, which could be one for built-in operands. */
  hasOperators = false;

  /** Whether a type or a function has a name such as `half`. Otherwise those names need no search. */
  hidesNumericTypes = false;
  private count = 0;
  /** By name, the namespaces that declare it. So a lookup need not search every namespace that is in use. */
  private readonly holders = new Map<string, Set<Symbols>>();
  private readonly namespaces = new Set<Symbols | undefined>();

  constructor(private readonly observer: HlslObserver | undefined) {}

  /** Adds to `into`, in the order of the text. What a file imports comes before it. */
  declareUnit(syntax: UnitSyntax, into: Decl[], symbols = this.globals, module?: Unit): Scope {
    const unit: Unit = { syntax, module, imported: new Set(), exported: new Set(), openings: new Map() };
    this.units.set(syntax, unit);
    const scope = new Scope(undefined, unit);
    scope.symbols = symbols;
    for (const each of syntax.declarations) this.declare(scope, each, into);
    return scope;
  }

  declare(scope: Scope, syntax: DeclarationSyntax, into: Decl[]): void {
    switch (syntax.kind) {
      case Syntax.Variables:
        this.#declareVariables(scope, syntax, into);
        break;
      case Syntax.Function:
        into.push(syntax.owner ? this.#directive(scope, syntax) : this.bind(this.makeFunction(scope, syntax)));
        break;
      case Syntax.Property:
        into.push(this.bind(this.#makeProperty(scope, syntax)));
        break;
      case Syntax.Struct:
      case Syntax.Enum:
        into.push(this.declareType(scope, syntax));
        break;
      case Syntax.Extension:
        into.push(this.#declareExtension(scope, syntax));
        break;
      case Syntax.AssociatedType:
      case Syntax.TypeParameter:
        into.push(
          this.bind({
            ...commonFields(
              DeclKind.AbstractType,
              scope,
              this.#withGenerics(scope, syntax.generics),
              this.count++,
              syntax,
              syntax,
            ),
            // It is a type that is left to be given.
            modifiers: syntax.modifiers | (syntax.kind === Syntax.TypeParameter ? Modifier.Extern : Modifier.None),
            bases: NONE,
          }),
        );
        break;
      case Syntax.Buffer:
        this.#declareBuffer(scope, syntax, into);
        break;
      case Syntax.Namespace: {
        const inner = syntax.name === "" ? scope : this.openNamespace(scope, syntax);
        for (const each of syntax.members) this.declare(inner, each, into);
        break;
      }
      case Syntax.Template:
        into.push(this.#declareTemplate(scope, syntax));
        break;
      case Syntax.Import:
        this.#declareImport(scope.unit, syntax, into);
        break;
      default:
        into.push(this.#directive(scope, syntax));
    }
  }

  bind<Made extends Decl>(declaration: Made): Made {
    if (declaration.name !== "") this.add(declaration.scope, declaration);
    this.observer?.declared(declaration);
    return declaration;
  }

  add(scope: Scope, declaration: Decl): void {
    const { name } = declaration;
    scope.add(name, declaration);
    if (scope.prefix !== "" && scope.symbols !== undefined && this.namespaces.has(scope.symbols))
      this.holders.set(name, this.namespacesWith(name).add(scope.symbols));
    if (declaration.kind === DeclKind.Variable) return;
    this.hidesNumericTypes ||= numericNamed(name) !== undefined;
    this.hasOperators ||=
      name.startsWith("operator") && !scope.owner && !scope.function && scope.unit.syntax.path !== LIBRARY_PATH;
  }

  namespacesWith(name: string): Set<Symbols> {
    return this.holders.get(name) ?? new Set();
  }

  #directive(scope: Scope, syntax: DirectiveDecl["syntax"]): DirectiveDecl {
    return commonFields(
      DeclKind.Directive,
      scope,
      scope,
      this.count++,
      { name: "", position: syntax.position },
      syntax,
    );
  }

  #declareImport(importer: Unit, { unit: syntax, isExported, isPart }: ImportSyntax, into: Decl[]): void {
    const head = moduleOf(importer);
    const other = moduleOf(
      this.units.get(syntax) ?? this.declareUnit(syntax, into, this.globals, isPart ? head : undefined).unit,
    );
    for (const each of [other, ...other.exported]) {
      head.imported.add(each);
      if (isExported) head.exported.add(each);
    }
  }

  /** A namespace may be opened any number of times, by any module. */
  openNamespace(scope: Scope, named: Named): Scope {
    const earlier = scope.symbols?.get(named.name)?.find((each) => each.kind === DeclKind.Namespace);
    const namespace =
      earlier ??
      this.bind<NamespaceDecl>({
        ...commonFields(DeclKind.Namespace, scope, scope, this.count++, named, undefined),
        symbols: new Map(),
        used: new Set(),
      });
    const inner = scope.unit.openings.get(namespace) ?? scope.nested();
    this.namespaces.add(namespace.symbols);
    inner.symbols = namespace.symbols;
    inner.used = namespace.used;
    inner.prefix = `${scope.prefix}${named.name}::`;
    scope.unit.openings.set(namespace, inner);
    return inner;
  }

  #declareVariables(scope: Scope, syntax: VariablesSyntax, into: Decl[], buffer?: BufferDecl): void {
    const { type, attributes, declarators } = syntax;
    const { base } = type;
    if (base.kind === Syntax.Name) {
      const isAtTop = scope.owner === undefined && buffer === undefined;
      if (isAtTop && SUBOBJECT.test(base.name) && !this.globals.has(base.name)) return;
    } else if (base.kind === Syntax.Enum) into.push(this.declareType(scope, base));
    else if (base.kind === Syntax.Struct && (base.members !== undefined || type.modifiers & Modifier.Extern))
      into.push(this.declareType(scope, base));
    let hasOwners = false;
    for (let i = 0; i < declarators.length; i++) {
      const declarator = declarators[i];
      if (declarator.owner !== undefined) hasOwners = true;
      else if (syntax.isAlias) into.push(this.#declareAlias(scope, syntax, declarator));
      else {
        const home = homeOf(scope, type.modifiers, buffer);
        const made = variableDecl(scope, this.count++, declarator, home, type, declarator, attributes);
        if (buffer === undefined || home !== Home.Uniform) into.push(made);
        else {
          made.buffer = buffer;
          made.index = buffer.members.push(made) - 1;
        }
        this.bind(made);
      }
    }
    if (hasOwners) into.push(this.#directive(scope, syntax));
  }

  #declareAlias(scope: Scope, { type, attributes, generics }: VariablesSyntax, declarator: DeclaratorSyntax): Decl {
    const head = {
      name: declarator.name,
      position: declarator.position,
      attributes,
      modifiers: type.modifiers,
      generics,
    };
    const inner = this.#withGenerics(scope, generics);
    return this.bind(
      Object.assign(commonFields(DeclKind.Alias, scope, inner, this.count++, head, { type, declarator }), {
        target: written(ERROR_TY),
      }),
    );
  }

  #declareBuffer(scope: Scope, syntax: BufferSyntax, into: Decl[]): void {
    const buffer: BufferDecl = Object.assign(
      commonFields(DeclKind.Buffer, scope, scope, this.count++, syntax, syntax),
      {
        members: [],
        annotations: NO_ANNOTATIONS,
      },
    );
    for (const each of syntax.members) {
      if (each.kind === Syntax.Variables) this.#declareVariables(scope, each, into, buffer);
      else this.declare(scope, each, into);
    }
    into.push(buffer);
  }

  /** `name` is for the instance of a template, which is known by its arguments. */
  makeFunction(scope: Scope, syntax: FunctionSyntax, name = syntax.name): FunctionDecl {
    const inner = this.#withGenerics(scope, syntax.generics);
    return functionDecl(
      scope,
      inner === scope ? scope.nested() : inner,
      this.count++,
      name === syntax.name ? syntax : { name, position: syntax.position },
      syntax,
    );
  }

  #makeProperty(scope: Scope, syntax: PropertySyntax): PropertyDecl {
    const [getter, setter] = [syntax.getter, syntax.setter].map((each) => each && this.makeFunction(scope, each));
    return { ...commonFields(DeclKind.Property, scope, scope, this.count++, syntax, syntax), getter, setter };
  }

  declareType(scope: Scope, syntax: StructSyntax | EnumSyntax): Decl {
    const made =
      syntax.kind === Syntax.Struct ? this.bind(this.makeStruct(scope, syntax)) : this.#declareEnum(scope, syntax);
    scope.definitions ??= new Map();
    scope.definitions.set(syntax, made);
    return made;
  }

  makeStruct(scope: Scope, syntax: StructSyntax, name = syntax.name): StructDecl {
    const { isInterface } = syntax;
    const applied = this.#withGenerics(scope, syntax.generics);
    const inner = (isInterface ? this.#withThis(applied, syntax.position) : applied).nested();
    const made: StructDecl = Object.assign(commonFields(DeclKind.Struct, scope, inner, this.count++, syntax, syntax), {
      name,
      members: [],
      bases: NONE,
      isInterface,
      origin: undefined,
    });
    this.#declareMembers(made, syntax.members ?? NONE);
    return made;
  }

  #declareMembers(owner: OwnerDecl, members: readonly DeclarationSyntax[]): void {
    const { inner } = owner;
    inner.owner = owner;
    inner.function = undefined;
    inner.prefix += `${owner.name}::`;
    for (const each of members) this.declare(inner, each, owner.members);
  }

  #declareEnum(scope: Scope, syntax: EnumSyntax): EnumDecl {
    const made = this.bind<EnumDecl>({
      ...commonFields(DeclKind.Enum, scope, scope.nested(), this.count++, syntax, syntax),
      members: [],
      bases: NONE,
      underlying: INT_TY,
    });
    this.#declareMembers(made, NONE);
    for (const { position, name, value } of syntax.cases) {
      const each = this.bind(
        variableDecl(
          made.inner,
          made.order,
          { position, name },
          Home.Case,
          undefined,
          plainDeclarator(position, name, value),
        ),
      );
      each.index = made.members.push(each) - 1;
      // Slang wants `[UnscopedEnum]` for this. Its cases give way to any other name, so nothing is lost by allowing it.
      if (!syntax.isScoped) this.add(scope, each);
    }
    return made;
  }

  #declareExtension(scope: Scope, syntax: ExtensionSyntax): ExtensionDecl {
    const inner = this.#withThis(this.#withGenerics(scope, syntax.generics), syntax.position).nested();
    const made: ExtensionDecl = {
      ...commonFields(DeclKind.Extension, scope, inner, this.count++, syntax, syntax),
      name: pathOf(syntax.target),
      members: [],
      bases: NONE,
      target: ERROR_TY,
    };
    this.#declareMembers(made, syntax.members);
    this.extensions.push(made);
    return made;
  }

  #declareTemplate(scope: Scope, syntax: TemplateSyntax): Decl {
    const { declaration, parameters } = syntax;
    if (declaration.kind === Syntax.Function && declaration.owner !== undefined) return this.#directive(scope, syntax);
    const specializes = declaration.kind === Syntax.Variables ? undefined : declaration.specializes;
    // `template <> float f(float)` is as good as an overload.
    if (declaration.kind === Syntax.Function && parameters.length === 0 && specializes === undefined)
      return this.bind(this.makeFunction(scope, declaration));
    const made: TemplateDecl = {
      ...commonFields(DeclKind.Template, scope, scope, this.count++, syntax, syntax),
      specializations: [],
      instances: new Map(),
      definition: undefined,
    };
    const earlier = (scope.symbols?.get(syntax.name) ?? NONE).filter((each) => each.kind === DeclKind.Template);
    const prototype = earlier.find((each) => each.definition === undefined && declaresAhead(each.syntax, syntax));
    if (specializes !== undefined && earlier.length > 0)
      for (const primary of earlier) primary.specializations.push(made);
    else if (prototype !== undefined) prototype.definition = made;
    else this.bind(made);
    return made;
  }

  /** The scope itself, if there is nothing to add to it. */
  #withGenerics(outer: Scope, syntax: GenericsSyntax): Scope {
    return syntax === NO_GENERICS ? outer : this.#withParameters(outer, syntax, syntax.parameters);
  }

  #withThis(outer: Scope, position: Position): Scope {
    return this.#withParameters(outer, NO_GENERICS, [
      { name: "This", position, type: undefined, fallback: undefined, isPack: false },
    ]);
  }

  #withParameters(outer: Scope, syntax: GenericsSyntax, own: readonly GenericParameterSyntax[]): Scope {
    const scope = outer.nested();
    const parameters = [...outer.generics.parameters];
    scope.generics = { parameters, outer: outer.generics, syntax, scope, constraints: undefined };
    for (const each of own) {
      const made: GenericParameterDecl = {
        ...commonFields(DeclKind.GenericParameter, scope, scope, 0, each, each),
        index: parameters.length,
      };
      parameters.push(syntax === NO_GENERICS ? made : this.bind(made));
    }
    return scope;
  }
}

function homeOf({ owner, unit }: Scope, modifiers: Modifier, buffer: BufferDecl | undefined): Home {
  if (buffer !== undefined && unit.syntax.dialect.quirks.leavesStaticsUndefined) return Home.Uniform;
  if (modifiers & Modifier.GroupShared) return Home.Shared;
  // Slang's inputs and outputs may be globals, which the entry point's wrapper copies.
  const isVarying = owner === undefined && unit.syntax.dialect.isSlang && modifiers & Modifier.InOut;
  if (modifiers & Modifier.Static || isVarying) return Home.Static;
  return owner === undefined ? Home.Uniform : Home.Field;
}

function declaresAhead(earlier: TemplateSyntax, later: TemplateSyntax): boolean {
  const [first, second] = [earlier.declaration, later.declaration];
  if (earlier.parameters.length !== later.parameters.length) return false;
  if (first.kind === Syntax.Struct) return first.members === undefined;
  return (
    first.kind === Syntax.Function &&
    second.kind === Syntax.Function &&
    first.body === undefined &&
    first.parameters.length === second.parameters.length
  );
}
