// What GLSL, HLSL and Metal have in common as targets, and what each must say for itself.

import { hasCapability, isDecorated, nameOf } from "../../middle/ir/annotations.ts";
import { EMPTY, type Func, type Instruction, NONE, type Type } from "../../middle/ir/module.ts";
import { integerOf, isScalar, partCount, partType, scalarOf } from "../../middle/ir/types.ts";
import { Capability, Decoration, Op, type Std450 } from "../../spirv/generated/enums.ts";
import type { Scope } from "../structure/names.ts";
import type { Rules } from "../structure/operators.ts";
import { print } from "../structure/print.ts";
import { featureOf } from "../structure/problems.ts";
import {
  binary,
  call,
  type Expression,
  literal,
  named,
  namedConstant,
  range,
  type Statement,
} from "../structure/tree.ts";
import { use } from "../structure/values.ts";
import { Writer } from "../structure/writer.ts";
import { constantCode } from "./constants.ts";
import type { Parameter } from "./functions.ts";
import { evaluateCommon, standardRule } from "./operations.ts";
import type { Port } from "./ports.ts";
import { INDENT } from "./printer.ts";
import type { SpecializedConstant, VertexInput } from "./result.ts";
import { lowerLoops } from "./statements.ts";

/** How a target writes the operations that have no operator. */
export interface Library {
  readonly core: Rules;
  /** By `Std450`, where it differs from GLSL's name. */
  readonly standard: Readonly<Partial<Record<Std450, string>>>;
  /** The target's own helper functions, beside the shared ones. */
  readonly helpers: Readonly<Record<string, string>>;
}

export abstract class CWriter extends Writer {
  readonly constants: SpecializedConstant[] = [];
  readonly inputs: VertexInput[] = [];
  /** The text of each function that has been written, callees first, and its name. */
  readonly functions: string[] = [];
  readonly functionNames = new Map<Func, string>();
  /** The inputs and outputs that pass through the entry point's parameters and result. */
  readonly ports: Port[] = [];

  abstract readonly library: Library;
  /** What stands before a constant that is declared outside functions. */
  abstract readonly constantKeyword: string;
  abstract readonly discardText: string;
  /** Scalars of fewer than 32 bits become `int` in arithmetic, as in C++. */
  readonly promotesIntegers: boolean = false;

  protected abstract scalarName(type: Type): string;
  protected abstract vectorName(scalar: Type, count: number): string;
  protected abstract matrixName(scalar: Type, columns: number, rows: number): string;
  abstract arrayName(element: string, length: string): string;
  /** What follows the digits of a literal. Undefined if the type has no literals, and is converted from a wider one. */
  abstract suffixOf(scalar: Type): string | undefined;

  /** Reads the bits of floats as integers of their size, or the other way round. */
  abstract reinterpret(to: Type, from: Type, value: Expression): Expression;
  /** The expression for an instruction that the target writes in a way of its own, if this is one. */
  abstract evaluateOwn(each: Instruction): Expression | undefined;
  /** Declares a global texture or sampler, or an array of them. */
  abstract declareHandle(variable: Instruction): void;
  /** The declarations of the parameters that stand for a combined sampler, and the arguments for them. */
  abstract handleParameters(parameter: Instruction): string[];
  abstract handleArguments(handle: Instruction): Expression[];
  abstract referenceParameter(type: Type, name: string): string;

  protected spell(type: Type): string {
    const { op, args, literals } = type;
    if (op === Op.TypeFloat && literals.length > 1) this.omits("floats but IEEE 754's");
    if (isScalar(type)) return this.scalarName(type);
    switch (op) {
      case Op.TypeVoid:
        return "void";
      case Op.TypeVector:
        if (literals[0] > 4 || literals[0] < 2) this.omits("vectors but of two to four components");
        return this.vectorName(args[0], literals[0]);
      case Op.TypeMatrix:
        return this.matrixName(scalarOf(type), literals[0], partCount(args[0]));
      case Op.TypeArray:
        return this.arrayName(this.typeName(args[0]), this.lengthText(type));
      case Op.TypeStruct: {
        const names = this.memberNames(type);
        const members = args.map((each, i) => this.declarator(this.typeName(each), names[i]));
        return this.declareStruct(nameOf(type), members);
      }
      case Op.TypePointer:
        return this.omits("pointers into buffers");
      default:
        return this.lacks(op);
    }
  }

  lengthText({ args: [, length] }: Type): string {
    return length === undefined ? "" : `${integerOf(length) ?? print(this.outsideFunctions(() => use(this, length)))}`;
  }

  /** `float a[3]`, from the type `float[3]`. */
  declarator(type: string, name: string): string {
    const at = type.indexOf("[");
    return at < 0 ? `${type} ${name}` : `${type.slice(0, at)} ${name}${type.slice(at)}`;
  }

  /** Structs that are spelled alike are one. Not every target has empty ones. */
  declareStruct(name: string | undefined, members: readonly string[]): string {
    const lines = (members.length > 0 ? members : ["int unused"]).map((each) => `${INDENT}${each};\n`);
    return this.share(this.structs, "struct ", name || "Struct", ` {\n${lines.join("")}};`);
  }

  constant(constant: Instruction): Expression {
    return constantCode(this, constant);
  }

  evaluate(each: Instruction): Expression {
    const value = this.evaluateOwn(each) ?? evaluateCommon(this, each);
    const isPrecise = each.decorations.length > 0 && isDecorated(each, Decoration.NoContraction);
    return isPrecise && this.body !== undefined && scalarOf(each.type).op === Op.TypeFloat
      ? this.precisely(value, each.type)
      : value;
  }

  /** Keeps an operation from being fused with another. */
  protected precisely(value: Expression, type: Type): Expression {
    const name = this.f.names.temporary();
    this.add({ kind: "declare", name, type, value, isMutable: false, isPrecise: true });
    return named(name);
  }

  /** The rule for a function of the core or of GLSL.std.450, which a version of the target may change. */
  ruleFor(each: Instruction, which: Std450 | undefined): string | undefined {
    return which === undefined ? this.library.core[each.op] : (this.library.standard[which] ?? standardRule(which));
  }

  /** The text of a helper, which is written with HLSL's names for types, in the target's. */
  localize(text: string): string {
    return text;
  }

  /** Compares scalars, or vectors component by component. */
  compare(_type: Type, left: Expression, operator: string, right: Expression): Expression {
    return binary(left, operator, right);
  }

  /** An array, a struct or a matrix that is all zeros. */
  zero(type: Type): Expression {
    const parts = range(partCount(type)).map((i) => use(this, this.factory.zero(partType(type, i))));
    return this.construct(type, parts);
  }

  /** How a constant array or struct is written where it is declared. */
  initializer(type: Type, parts: readonly Expression[]): Expression {
    return this.construct(type, parts);
  }

  /** Whether a constant of that type is declared once, and not written where it is used. */
  namesConstants(type: Type): boolean {
    return type.op === Op.TypeArray;
  }

  /** Declares a constant outside functions, and names it. */
  declareConstant(written: string, type: Type, value: Expression): Expression {
    const typeName = this.typeName(type);
    const name = this.names.claim(written);
    this.structs.push(`${this.constantKeyword} ${this.declarator(typeName, name)} = ${print(value)};\n`);
    return namedConstant(name);
  }

  /** Declares a constant that the host can set. A macro does that in any language. */
  declareSpecialized(constant: Instruction, id: number, initial: Expression): Expression {
    const macro = this.macroFor(constant, id, initial);
    return this.declareConstant(nameOf(constant) || `constant${id}`, constant.type, literal(macro));
  }

  macroFor(constant: Instruction, id: number, initial: Expression): string {
    const macro = `SPEC_CONSTANT_${id}`;
    if (this.constants.some((each) => each.id === id)) return macro;
    this.constants.push({ name: nameOf(constant) ?? "", id, macro });
    this.structs.push(`#ifndef ${macro}\n#define ${macro} ${print(initial)}\n#endif\n`);
    return macro;
  }

  /** What an uninitialized local variable starts with, if the target wants something. */
  localDefault(_type: Type): Expression | undefined {
    return undefined;
  }

  /** How a function's result is declared. */
  resultName(type: Type): string {
    return this.typeName(type);
  }

  /** What a function takes after its own parameters, once its body has been written. */
  extraParameters(_func: Func): readonly Parameter[] {
    return EMPTY;
  }

  /** Rewrites a function's statements into those that the target has. */
  lowerStatements(statements: readonly Statement[], names: Scope): readonly Statement[] {
    return lowerLoops(this, statements, names);
  }

  /** An instruction that is refused may well have a counterpart, which is not written. */
  override lacks(feature: string | Op, hint?: string): never {
    return typeof feature === "string" ? super.lacks(feature, hint) : this.omits(featureOf(feature));
  }

  /** Refuses what the language may have, and this back end does not write. */
  omits(feature: string): never {
    return this.refuse(`the ${this.language} back end has no ${feature}`);
  }

  /** Asks for derivatives in a stage that is no fragment shader. */
  needsQuads(): void {
    this.lacks("derivatives outside fragment shaders");
  }

  /** `from` is the type of the matrix that is given. */
  transpose(_type: Type, _from: Type, matrix: Expression): Expression {
    return call("transpose", [matrix]);
  }

  /** The index of an element in an array of resources. */
  resourceIndex(index: Expression): Expression {
    return index;
  }

  /** Whether some index into an array of resources is said to differ between invocations. */
  protected hasNonUniformIndices(): boolean {
    return hasCapability(this.module, Capability.ShaderNonUniform);
  }

  /** The 32-bit types. */
  int(width = 1): Type {
    return this.vectorOf(this.factory.intType(true), width);
  }

  uint(width = 1): Type {
    return this.vectorOf(this.factory.intType(false), width);
  }

  float(width = 1): Type {
    return this.vectorOf(this.factory.global(Op.TypeFloat, NONE, [], [32]), width);
  }
}
