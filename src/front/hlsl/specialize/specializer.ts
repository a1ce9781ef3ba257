// Specializing: finding the code that the entry points reach, and giving each generic in it an instance with concrete
// types. Code that needs no change, as nearly all HLSL and much Slang does not, is only walked for what it names.

import type { Diagnostics } from "../../../core/source/diagnostics.ts";
import { Limit } from "../../../core/source/limits.ts";
import { type Checker, Context } from "../check/context.ts";
import { finishChecking } from "../check/declarations.ts";
import { checkFunction } from "../check/functions.ts";
import { substitute } from "../check/substitution.ts";
import { countInstance } from "../check/templates.ts";
import { initializerOf } from "../check/variables.ts";
import type { BlockStmt, Callee, Expr } from "../program/code.ts";
import {
  CONSTRUCTOR,
  type Decl,
  DeclKind,
  type Dependencies,
  definitionOf,
  dialectAt,
  emptyCode,
  type FunctionDecl,
  functionDecl,
  Home,
  type VariableDecl,
} from "../program/declarations.ts";
import { NOT_GENERIC, type Scope } from "../program/scope.ts";
import { applied } from "../program/spelling.ts";
import { keyOfTerms, type Term, type Ty, VOID_TY } from "../program/terms.ts";
import { NONE } from "../syntax/nodes.ts";
import type { Derivation } from "./derivatives.ts";
import { Rewriter } from "./rewriter.ts";
import { Unions } from "./unions.ts";

export class Specializer {
  readonly reached = new Set<Decl>();
  readonly bodies = new Map<FunctionDecl, BlockStmt>();
  readonly initializers = new Map<VariableDecl, Expr | undefined>();
  /** By what is named, what names it. */
  readonly users = new Map<Decl, Decl[]>();
  /** What itself has something that depends on the entry point. */
  readonly entryReaders: Decl[] = [];
  /** By instance, what it is an instance of. */
  readonly origins = new Map<FunctionDecl, Callee>();
  readonly derivations = new Map<FunctionDecl, Derivation>();
  readonly unions: Unions;

  private readonly work: (() => void)[] = [];
  private readonly instances = new Map<Decl, Map<string | number, Decl>>();

  /** `scope` is one of Slang's, so that its library is in reach. `tracksUsers` is for several entry points. */
  constructor(
    readonly checker: Checker,
    readonly scope: Scope,
    readonly diagnostics: Diagnostics,
    private readonly tracksUsers: boolean,
  ) {
    this.unions = new Unions(this);
  }

  /** For building code that the source does not have. */
  newContext(): Context {
    const cx = new Context(this.checker, this.scope, Infinity, emptyCode(), this.diagnostics);
    cx.ignoresAccess = true;
    return cx;
  }

  later(step: () => void): void {
    this.work.push(step);
  }

  /** Goes on until nothing new is reached. */
  run(): void {
    for (const step of this.work) step();
    this.work.length = 0;
  }

  /** For what is not generic. `user` is the function or the global that names it. */
  reach(declared: Decl, user: Decl | undefined): void {
    this.noteUser(declared, user);
    if (this.reached.has(declared)) return;
    this.reached.add(declared);
    if (declared.kind === DeclKind.Function) this.later(() => this.#visitFunction(declared));
    // A `static` in a function is set where it stands.
    else if (declared.kind === DeclKind.Variable && declared.scope.function === undefined)
      this.later(() => this.#visitGlobal(declared));
  }

  noteUser(declared: Decl, user: Decl | undefined): void {
    if (!this.tracksUsers || user === undefined) return;
    const users = this.users.get(declared);
    if (users === undefined) this.users.set(declared, [user]);
    else if (users.at(-1) !== user) users.push(user);
  }

  #visitFunction(declared: FunctionDecl): void {
    const definition = this.#checked(declared);
    const { body, code } = definition;
    if (body === undefined) return;
    if (code.readsEntryPoint) this.entryReaders.push(declared);
    if (this.#needsRewriting(definition, code))
      this.bodies.set(definition, new Rewriter(this, declared, NOT_GENERIC, NONE).body(body));
    else for (const each of code.references) this.reach(each, declared);
  }

  /** The checker does not tell which code has values of interfaces, so once there are any, all Slang is taken to. */
  #needsRewriting(declared: Decl, code: Dependencies | undefined): boolean {
    return code?.needsSpecializing || (this.checker.terms.hasInterfaces && dialectAt(declared).isSlang);
  }

  #checked(declared: FunctionDecl): FunctionDecl {
    const definition = definitionOf(declared);
    checkFunction(this.checker, definition);
    finishChecking(this.checker);
    return definition;
  }

  #visitGlobal(global: VariableDecl): void {
    if (global.home === Home.Uniform) {
      this.unions.admitAllIn(global.type);
      return;
    }
    const initializer = initializerOf(this.checker, global);
    const needsRewriting = this.#needsRewriting(global, global.code);
    this.initializers.set(
      global,
      initializer && needsRewriting
        ? new Rewriter(this, global, NOT_GENERIC, NONE).expression(initializer)
        : initializer,
    );
    if (!needsRewriting) for (const each of global.code?.references ?? NONE) this.reach(each, global);
  }

  /** Makes it once for each key. */
  once<Made extends Decl>(source: Decl, key: string | number, user: Decl | undefined, make: () => Made): Made {
    const known = this.instances.get(source) ?? new Map<string | number, Decl>();
    let made = known.get(key) as Made | undefined;
    if (made === undefined) {
      countInstance(this.checker, source.position);
      made = make();
      this.instances.set(source, known.set(key, made));
      this.reached.add(made);
    }
    this.noteUser(made, user);
    return made;
  }

  /** `narrowed` gives, by parameter, the type that it is known to have where it is declared with an interface. */
  functionInstance(
    declared: FunctionDecl,
    typeArgs: readonly Term[],
    narrowed: readonly (Ty | undefined)[],
    user: Decl | undefined,
  ): FunctionDecl {
    if (typeArgs.length === 0 && narrowed.every((type) => type === undefined)) {
      this.reach(declared, user);
      return declared;
    }
    return this.once(declared, keyOfTerms([...typeArgs, ...narrowed.map((type) => type ?? VOID_TY)]), user, () => {
      const definition = this.#checked(declared);
      const instance = this.signatureLike(definition, typeArgs, narrowed);
      const depth = (user?.inner.depth ?? 0) + Number(typeArgs.some((each) => each.args.length > 0));
      if (depth > Limit.Instantiations * 10)
        this.diagnostics.fatal(declared.position, "limit", `'${declared.name}' asks for ever new instances of itself`);
      instance.inner.depth = depth;
      this.origins.set(instance, { function: declared, typeArgs });
      const rewriter = new Rewriter(this, instance, definition.inner.generics, typeArgs);
      for (const [i, each] of definition.parameters.entries()) rewriter.variables.set(each, instance.parameters[i]);
      if (definition.self && instance.self) rewriter.variables.set(definition.self, instance.self);
      if (definition.code.readsEntryPoint) this.entryReaders.push(instance);
      const { body } = definition;
      if (body !== undefined) this.later(() => this.bodies.set(instance, rewriter.body(body)));
      return instance;
    });
  }

  /** A function without a body, whose types are those of `generic` for the arguments. */
  signatureLike(
    generic: FunctionDecl,
    typeArgs: readonly Term[],
    narrowed: readonly (Ty | undefined)[] = NONE,
  ): FunctionDecl {
    const { scope, position, name, inner } = generic;
    const cx = this.newContext();
    const made = functionDecl(scope, scope.nested(), generic.order, {
      name: name === CONSTRUCTOR ? name : applied(name, typeArgs.slice(typeArgs.length - generic.arity)),
      position,
    });
    const copy = (variable: VariableDecl, type?: Ty): VariableDecl => ({
      ...variable,
      type: type ?? substitute(cx, variable.type, inner.generics, typeArgs),
    });
    made.self = generic.self && copy(generic.self);
    made.parameters = generic.parameters.map((each, i) => copy(each, narrowed[i]));
    made.result = copy(generic.result);
    return made;
  }

  /** A static member of a generic type. */
  globalInstance(global: VariableDecl, typeArgs: readonly Term[], user: Decl | undefined): VariableDecl {
    return this.once(global, keyOfTerms(typeArgs), user, () => {
      const { generics } = global.scope;
      const initializer = initializerOf(this.checker, global);
      const instance: VariableDecl = {
        ...global,
        type: substitute(this.newContext(), global.type, generics, typeArgs),
        value: undefined,
        initializer: undefined,
      };
      // At once, so that its value is known to what names it.
      this.checker.nest(global.position, () => {
        instance.initializer = initializer && new Rewriter(this, instance, generics, typeArgs).expression(initializer);
      });
      this.initializers.set(instance, instance.initializer);
      return instance;
    });
  }
}
