// Keeps what the checker learns of a shader's interface, for reflection. There is one only where that is asked for.

import { Abandoned } from "../../../core/source/diagnostics.ts";
import {
  type Declared,
  type DeclaredEntryPoint,
  type DeclaredInterface,
  type DeclaredParameter,
  type DeclaredUnit,
  defaultOf,
  inOrder,
  isBufferBody,
  type Shape,
} from "../../../core/tree/interface.ts";
import type { Module } from "../../../core/tree/module.ts";
import { isAnonymous, type Variable } from "../../../core/tree/symbols.ts";
import { isStageInterface } from "../../../core/types/qualifier.ts";
import { contains } from "../../../core/types/queries.ts";
import type { Member, Type } from "../../../core/types/type.ts";
import { TypeKind, VOID } from "../../../core/types/type.ts";
import type { Context } from "../check/context.ts";
import type { Declaration } from "../check/declared.ts";
import type { HlslFunction, HlslSymbol, Scope } from "../check/scope.ts";
import { isUniformParameter } from "../lower/entry-point.ts";
import type {
  BufferSyntax,
  DeclarationSyntax,
  DeclaratorSyntax,
  FunctionSyntax,
  TypeParameterSyntax,
  UnitSyntax,
} from "../syntax.ts";
import { spellType } from "../type-text.ts";
import { UserAttributes } from "./attributes.ts";
import { namesIn, namesReached } from "./mentions.ts";
import { Shapes } from "./shapes.ts";

export class Recorder {
  readonly uncompiled = new Map<Type, Shape>();
  readonly attributes: UserAttributes;
  readonly hashedStrings = new Set<string>();
  private readonly shapes: Shapes;
  /** Shapes are made at the end, when every struct is complete. */
  private readonly globals = new Map<DeclaratorSyntax | BufferSyntax, () => Declared>();
  private readonly typeParameters = new Map<TypeParameterSyntax, readonly Type[]>();
  private readonly functions: FunctionSyntax[] = [];
  private readonly units = new Map<UnitSyntax, DeclaredUnit>();
  private entryPoint: (() => DeclaredEntryPoint) | undefined;
  private hasSkipped = false;

  constructor(
    private readonly context: Context,
    private readonly root: UnitSyntax,
  ) {
    this.attributes = new UserAttributes(context);
    this.shapes = new Shapes(context, this.attributes);
  }

  /** A uniform or, with its variable, a specialization constant. */
  noteGlobal(syntax: DeclaratorSyntax, declaration: Declaration, constant?: Variable): void {
    const { scope } = this.context;
    this.globals.set(syntax, () => ({
      ...this.shapes.declared(declaration, scope),
      prefix: scope.prefix,
      defaultValue: constant && defaultOf(constant),
    }));
  }

  noteBuffer(syntax: BufferSyntax, declaration: Declaration, members: readonly Member[]): void {
    const { scope } = this.context;
    this.globals.set(syntax, () => {
      const fields = this.shapes.fields(members, scope, declaration.qualifier.layout.matrixOrder);
      const kind = syntax.type.name === "tbuffer" ? "textureBuffer" : "constantBuffer";
      return {
        ...this.shapes.declared(declaration, scope),
        shape: { kind, element: { kind: "struct", name: "", fields } },
      };
    });
  }

  noteTypeParameter(syntax: TypeParameterSyntax, constraints: readonly Type[]): void {
    this.typeParameters.set(syntax, constraints);
  }

  noteEntryPoint({ parameters, result }: HlslFunction): void {
    const { scope, options, module } = this.context;
    this.entryPoint = () => ({
      name: result.name,
      stage: options.stage,
      parameters: parameters.map((each) => this.parameter(each, scope)),
      result: result.type === VOID ? undefined : { ...this.shapes.declared(result, scope), name: "", attributes: [] },
      attributes: this.attributes.among(result.attributes ?? [], scope),
      groupSize: module.modes.localSize.map((size) => Math.max(size, 1)),
    });
  }

  /** Checks a body. Where the shader is only reflected, one that cannot be compiled is passed over. */
  checkBody(syntax: FunctionSyntax, check: () => void): void {
    this.functions.push(syntax);
    const isChecked = this.tolerate(
      () => {
        check();
        return true;
      },
      () => Boolean(this.root.passed?.size) || this.needsUncompiled(syntax),
    );
    if (isChecked || this.context.diagnostics.errorCount > 0) return;
    const message = `'${syntax.name}' uses what cannot be compiled, so its body is not checked`;
    this.context.diagnostics.warn(syntax.position, "ignored", message);
  }

  /** Undefined if the step met what cannot be compiled, in a shader that is only reflected. Its errors are dropped. */
  tolerate<Result>(step: () => Result, isExcused = (): boolean => false): Result | undefined {
    const { context } = this;
    if (context.options.reflection !== "only") return step();
    const { diagnostics } = context;
    const before = { ...context, doubtful: new Set(context.doubtful) };
    const [errorCount, start] = [diagnostics.errorCount, diagnostics.all.length];
    const finished = diagnostics.attempt(() => ({ result: step() }));
    if (diagnostics.errorCount === errorCount) return finished?.result;
    const first = diagnostics.all.slice(start).find(({ severity }) => severity === "error");
    if (first?.code !== "unsupported" && !isExcused()) {
      if (finished === undefined) throw new Abandoned();
      return finished.result;
    }
    Object.assign(context, before);
    diagnostics.clearPoison();
    diagnostics.all.length = start;
    diagnostics.errorCount = errorCount;
    this.hasSkipped = true;
    return undefined;
  }

  finish(): DeclaredInterface {
    const { root, functions } = this;
    const passed = [...(root.passed ?? [])];
    const isWhole = !this.hasSkipped && passed.length === 0;
    return {
      unit: this.unit(root),
      entryPoint: this.entryPoint?.(),
      hashedStrings: [...this.hashedStrings],
      canBeCompiled: isWhole && this.uncompiled.size === 0,
      mentions: this.hasSkipped
        ? namesReached([this.context.options.sourceEntryPoint, ...passed], functions)
        : undefined,
    };
  }

  private needsUncompiled(syntax: FunctionSyntax): boolean {
    const { units, interfaces } = this.context;
    const isUncompiled = (part: Type): boolean => this.uncompiled.has(part) || interfaces.has(part);
    const holdsOne = (symbol: HlslSymbol | undefined): boolean => {
      if (symbol?.kind === "type") return contains(symbol.declared.type, isUncompiled);
      return symbol !== undefined && "variable" in symbol && contains(symbol.variable.type, isUncompiled);
    };
    const words = new Set([...this.uncompiled.keys()].map((type) => spellType(type)));
    const scopes = [this.context.scope, ...units.values()];
    return [...namesIn(syntax)].some((name) => words.has(name) || scopes.some((scope) => holdsOne(scope.find(name))));
  }

  private parameter(declaration: Declaration, scope: Scope): DeclaredParameter {
    const { words, role, primitive, type } = declaration;
    const declared = this.shapes.declared(declaration, scope);
    const isPerVertex = type.kind === TypeKind.Array && (primitive !== undefined || role?.endsWith("patch") === true);
    if (words.some((word) => MESH_WORDS.includes(word))) {
      return { ...declared, shape: { kind: "MeshOutput" }, direction: "out", isPerVertex };
    }
    const [isIn, isOut] = ["in", "out"].map((word) => words.includes(word) || words.includes("inout"));
    const varying = isOut ? (isIn ? "inout" : "out") : "in";
    return { ...declared, direction: isUniformParameter(this.context, declaration) ? "uniform" : varying, isPerVertex };
  }

  private unit(syntax: UnitSyntax): DeclaredUnit {
    const known = this.units.get(syntax);
    if (known !== undefined) return known;
    const unit: DeclaredUnit = { path: syntax.path, imports: [], parameters: [], typeParameters: [] };
    this.units.set(syntax, unit);
    this.gather(syntax.declarations, unit);
    return unit;
  }

  /** In the order of the text, which is not that of checking, with the contents of namespaces last. */
  private gather(declarations: readonly DeclarationSyntax[], unit: DeclaredUnit): void {
    for (const syntax of declarations) {
      if (syntax.kind === "import") unit.imports.push(this.unit(syntax.unit));
      if (syntax.kind === "type-parameter") {
        const constraints = this.typeParameters.get(syntax)?.map((type) => this.shapes.of(type)) ?? [];
        unit.typeParameters.push({ name: syntax.name, constraints });
      }
      const named = syntax.kind === "buffer" ? [syntax] : syntax.kind === "variables" ? syntax.declarators : [];
      for (const each of named) unit.parameters.push(...[this.globals.get(each)?.() ?? []].flat());
    }
    for (const syntax of declarations) if (syntax.kind === "namespace") this.gather(syntax.declarations, unit);
  }
}

const MESH_WORDS = ["vertices", "indices", "primitives", "payload"];

/** Points each variable at its declaration. This checker keeps the way there only in the variable's name. */
export function linkOrigins({ globals }: Module, { unit, entryPoint }: DeclaredInterface): void {
  const uniforms = [...(entryPoint?.parameters ?? []), ...inOrder([unit]).flatMap(({ parameters }) => parameters)];
  for (const variable of globals) {
    const name = isAnonymous(variable) && variable.type.kind === TypeKind.Struct ? variable.type.name : variable.name;
    const elements = [...name.matchAll(/\[(\d+)\]/g)].map(([, index]) => Number(index));
    let [first, ...fields] = name.replace(/\[\d+\]/g, "").split(".");
    const candidates = isStageInterface(variable.qualifier) ? (entryPoint?.parameters ?? []) : uniforms;
    const named = candidates.filter((each) => (each.prefix ?? "") + each.name === first);
    let root =
      first === "@entryPointOutput"
        ? entryPoint?.result
        : (named.find(({ position }) => position === variable.position) ?? named[0]);
    if (root === undefined) {
      root = candidates.find(
        ({ shape }) => isBufferBody(shape) && shape.element.fields.some((each) => each.name === first),
      );
      fields = [first, ...fields];
    }
    variable.origin = { ...variable.origin, root, fields, elements };
  }
}
