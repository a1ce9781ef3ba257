// The interface of a shader as its source declares it, for reflection and for Slang's layout.

import { mapped } from "../../../core/lists.ts";
import type { Stage } from "../../../core/source/stage.ts";
import type {
  Declared,
  DeclaredEntryPoint,
  DeclaredParameter,
  DeclaredUnit,
  Shape,
} from "../../../core/tree/interface.ts";
import { Basic, isFloating } from "../../../core/types/basic.ts";
import { floatValue } from "../../../core/types/constant.ts";
import { UNSET } from "../../../core/types/layout.ts";
import { evaluate, integerOf } from "../check/constants.ts";
import type { Checker } from "../check/context.ts";
import { fieldsOf } from "../check/types.ts";
import {
  type BufferDecl,
  type Decl,
  DeclKind,
  definitionOf,
  type FunctionDecl,
  Home,
  isInput,
  isOutput,
  type VariableDecl,
} from "../program/declarations.ts";
import { isUniformParameter } from "../program/parameters.ts";
import type { AttributeValue, EntryPoint, Program } from "../program/program.ts";
import { moduleOf, type Scope, type Unit } from "../program/scope.ts";
import { familyOf, Kind, VOID_TY } from "../program/terms.ts";
import { Modifier } from "../syntax/modifiers.ts";
import { NONE, Syntax } from "../syntax/nodes.ts";
import { Shapes } from "./shapes.ts";

export class InterfaceRecord {
  /** By declaration, its record, which the variables that are lowered from it point back to. */
  readonly roots = new Map<Decl, Declared>();
  readonly unit: DeclaredUnit;
  readonly entryPoints: readonly (DeclaredEntryPoint | undefined)[];
  readonly shapes: Shapes;

  constructor(
    private readonly checker: Checker,
    root: Scope,
    entryPoints: readonly EntryPoint[],
    program: Program | undefined,
  ) {
    this.shapes = new Shapes(checker, program);
    const units = new Map<Unit, DeclaredUnit>();
    const recordOf = (unit: Unit): DeclaredUnit => {
      const module = moduleOf(unit);
      const record = units.get(module) ?? { path: module.syntax.path, imports: [], parameters: [], typeParameters: [] };
      units.set(module, record);
      return record;
    };
    for (const [syntax, unit] of checker.declarer.units) {
      for (const each of syntax.declarations) {
        const other = each.kind === Syntax.Import && !each.isPart ? checker.declarer.units.get(each.unit) : undefined;
        if (other !== undefined) recordOf(unit).imports.push(recordOf(other));
      }
    }
    // The contents of namespaces come last.
    const depthOf = ({ scope: { prefix } }: Decl): number => (prefix === "" ? 1 : prefix.split("::").length);
    const listed = checker.declarations.filter(({ kind }) => kind !== DeclKind.Function);
    for (const each of listed.sort((a, b) => depthOf(a) - depthOf(b))) this.#add(recordOf(each.scope.unit), each);
    this.unit = recordOf(root.unit);
    this.entryPoints = entryPoints.map((each) => this.#entryPoint(each));
  }

  #add({ parameters, typeParameters }: DeclaredUnit, declared: Decl): void {
    const { shapes, checker } = this;
    if (declared.kind === DeclKind.AbstractType)
      typeParameters.push({ name: declared.name, constraints: declared.bases.map((each) => shapes.of(each)) });
    else if (declared.kind === DeclKind.Buffer) parameters.push(this.#note(declared, this.#buffer(declared)));
    else if (
      declared.kind === DeclKind.Variable &&
      (declared.home === Home.Uniform || declared.annotations.layout.constantId !== UNSET)
    ) {
      const [value] =
        (declared.home !== Home.Uniform &&
          declared.initializer &&
          evaluate(checker.contextOf(declared), declared.initializer)) ||
        NONE;
      const basic = declared.type.numeric?.basic ?? Basic.Int;
      const defaultValue =
        value === undefined
          ? undefined
          : basic === Basic.Bool
            ? Boolean(value)
            : isFloating(basic)
              ? floatValue(value)
              : Number(value);
      parameters.push(
        this.#note(declared, Object.assign(shapes.declared(declared), { prefix: declared.scope.prefix, defaultValue })),
      );
    }
  }

  #note<Record extends Declared>(declared: Decl, record: Record): Record {
    this.roots.set(declared, record);
    return record;
  }

  #buffer(buffer: BufferDecl): Declared {
    const { name, position, annotations, members, modifiers, syntax } = buffer;
    const fields = mapped(members, (each) => ({ name: each.name, type: each.type, declared: each }));
    const isByRows = (modifiers & Modifier.RowMajor) !== 0 || annotations.layout.matrixOrder === "column_major";
    const element: Shape = { kind: "struct", name: "", fields: this.shapes.fields(fields, isByRows) };
    return {
      name,
      position,
      shape: { kind: syntax.isTextureBuffer ? "textureBuffer" : "constantBuffer", element },
      layout: annotations.layout,
      register: annotations.register,
      attributes: this.shapes.userAttributes(buffer),
      isShared: (modifiers & Modifier.Shared) !== 0,
    };
  }

  #entryPoint({ function: declared, stage, attributes }: EntryPoint): DeclaredEntryPoint | undefined {
    if (declared === undefined) return undefined;
    const { shapes } = this;
    const { result } = declared;
    const sizes = attributes.findLast(({ name }) => name === "numthreads")?.values ?? NONE;
    const sizeOf = (value: AttributeValue): number =>
      (typeof value === "object"
        ? value.initializer && integerOf(this.checker.contextOf(value), value.initializer)
        : Number(value)) || 1;
    return {
      name: declared.name,
      stage,
      parameters: declared.parameters.map((each) => this.#note(each, this.#parameter(each, stage))),
      result:
        result.type === VOID_TY
          ? undefined
          : this.#note(result, Object.assign(shapes.declared(result), { name: "", attributes: NONE })),
      attributes: shapes.userAttributes(declared),
      groupSize: [0, 1, 2].map((axis) => sizeOf(sizes[axis])),
    };
  }

  #parameter(parameter: VariableDecl, stage: Stage): DeclaredParameter {
    const { checker } = this;
    const { modifiers, annotations, type } = parameter;
    const declared = this.shapes.declared(parameter);
    const isPerVertex =
      type.kind === Kind.Array && (annotations.primitive !== undefined || annotations.patch !== undefined);
    if (modifiers & Modifier.MeshData)
      return { ...declared, shape: { kind: "MeshOutput" }, direction: "out", isPerVertex };
    const isUniform = isUniformParameter(parameter, stage, checker.options, (each) => fieldsOf(checker, each));
    return Object.assign(declared, {
      direction: isUniform ? ("uniform" as const) : directionOf(parameter),
      isPerVertex,
    });
  }
}

function directionOf(parameter: VariableDecl): DeclaredParameter["direction"] {
  if (!isOutput(parameter)) return "in";
  return isInput(parameter) || familyOf(parameter.type) === "stream" ? "inout" : "out";
}

/** The names of the globals that a function may come to. They stand in for the usage of code that cannot be compiled. */
export function namesReached(start: FunctionDecl | undefined): Set<string> {
  const reached = new Set<Decl>(start ? [start] : NONE);
  for (const each of reached) {
    const code =
      each.kind === DeclKind.Function
        ? definitionOf(each).code
        : each.kind === DeclKind.Variable
          ? each.code
          : undefined;
    for (const other of code?.references ?? NONE) reached.add(other);
  }
  return new Set([...reached].map(({ name }) => name));
}
