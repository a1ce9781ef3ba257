// The state of one translation to Metal, and Metal's types.
//
// Metal has no variables outside functions. The entry point has them all, as its parameters and its locals, and each
// function takes those that it needs after its own parameters.

import { addTo } from "../../core/lists.ts";
import { decorationValue, nameOf } from "../../middle/ir/annotations.ts";
import { EMPTY, type Func, type Instruction, type Type } from "../../middle/ir/module.ts";
import { bitsIn, isScalar, isSigned } from "../../middle/ir/types.ts";
import { Decoration, Op, Std450 } from "../../spirv/generated/enums.ts";
import type { Parameter } from "../c-family/functions.ts";
import { type Halves, halfCount, halvesOf } from "../c-family/handles.ts";
import { SCALAR_GEOMETRY } from "../c-family/operations.ts";
import { CWriter } from "../c-family/writer.ts";
import type { Place } from "../structure/places.ts";
import type { Survey } from "../structure/survey.ts";
import { call, conditional, type Expression, list, named, namedConstant } from "../structure/tree.ts";
import { nameFor } from "../structure/values.ts";
import type { Traits } from "../structure/writer.ts";
import type { Corrections } from "../transforms/lower-left-origin.ts";
import { declareGlobal, Indices } from "./buffers.ts";
import { unreserve } from "./names.ts";
import { evaluateOwn, LIBRARY } from "./operations.ts";
import type { MetalBinding, MetalPlacement, MetalVersion } from "./result.ts";
import { declareHandle, textureTypeName } from "./textures.ts";

export interface MetalSettings extends Corrections {
  /** Undefined for the lowest that the shader allows. */
  readonly version: MetalVersion | undefined;
  readonly bindings: readonly MetalPlacement[];
  readonly pushConstantIndex: number | undefined;
}

/** What the stages of a program must agree on. */
export interface Program {
  /** The number of components that the fragment shader reads of each varying, by its attribute. */
  readonly widths: Map<string, number>;
}

const TRAITS: Traits = {
  infersTypes: false,
  discardEnds: false,
  continuesFromSwitch: true,
  storesToAnyComponent: true,
  hasConditional: true,
  hasEndlessLoops: true,
};

/** Indexed by the number of bytes. */
const INTEGERS: Readonly<Record<number, string>> = { 1: "char", 2: "short", 4: "int", 8: "long" };

export class MetalWriter extends CWriter {
  readonly library = LIBRARY;
  readonly constantKeyword = "constant";
  readonly discardText = "discard_fragment();";
  override readonly promotesIntegers = true;

  /** The lowest that the code allows so far. */
  version: MetalVersion = "2.0";
  isPrecise = false;
  readonly indices: Indices;
  readonly bindings: MetalBinding[] = [];
  readonly handles = new Map<Instruction, Halves>();
  /** The entry point's parameters that are resources, and the declarations that open it. */
  readonly entryParameters: string[] = [];
  readonly locals = new Map<string, string>();
  /** How each global variable is passed down. */
  readonly passed = new Map<Instruction, Parameter[]>();
  /** The index of the invocation in its subgroup, once an operation has needed it, and the functions that do. */
  lane: Parameter | undefined = undefined;
  private readonly takesLane = new Set<Func>();
  private readonly globalsOf: ReadonlyMap<Func, readonly Instruction[]>;
  private readonly extras = new Map<Func, readonly Parameter[]>();
  private lengths: Set<Instruction> | undefined = undefined;

  constructor(
    survey: Survey,
    readonly settings: MetalSettings,
    readonly program: Program,
  ) {
    super(survey, TRAITS, unreserve);
    this.indices = new Indices(settings);
    this.globalsOf = survey.globalsByFunction(() => true);
  }

  needs(feature: string, version: MetalVersion): void {
    const { version: given = version } = this.settings;
    if (given < version) this.refuse(`Metal ${given} has no ${feature}`, `choose ${version} or later`);
    if (version > this.version) this.version = version;
  }

  pass(variable: Instruction, name: string, declaration: string): void {
    addTo(this.passed, variable, { name, declaration });
  }

  laneIndex(): Expression {
    this.needs("index within a SIMD-group", "2.2");
    const name = this.lane?.name ?? this.names.claim("lane_index");
    this.lane = { name, declaration: `uint ${name}` };
    this.takesLane.add(this.f.func);
    return named(name);
  }

  override extraParameters(func: Func): readonly Parameter[] {
    let extras = this.extras.get(func);
    if (extras === undefined) {
      if (this.stage.graph.calleesOf(func).some((callee) => this.takesLane.has(callee))) this.takesLane.add(func);
      const all = (this.globalsOf.get(func) ?? []).flatMap((variable) => this.passed.get(variable) ?? []);
      // Several buffers may bring the one that has their sizes.
      const globals = [...new Map(all.map((each) => [each.name, each])).values()];
      extras = this.lane && this.takesLane.has(func) ? [...globals, this.lane] : globals;
      this.extras.set(func, extras);
    }
    return extras;
  }

  protected scalarName(type: Type): string {
    if (type.op === Op.TypeBool) return "bool";
    const bits = bitsIn(type);
    if (type.op === Op.TypeFloat) return bits === 64 ? this.lacks("64-bit floats") : bits === 16 ? "half" : "float";
    if (bits === 64) this.needs("64-bit integers", "2.3");
    return (isSigned(type) ? "" : "u") + INTEGERS[bits / 8];
  }

  protected vectorName(scalar: Type, count: number): string {
    return this.typeName(scalar) + count;
  }

  protected matrixName(scalar: Type, columns: number, rows: number): string {
    return `${this.typeName(scalar)}${columns}x${rows}`;
  }

  /** An array without a length ends a buffer, and is read past its one element. */
  arrayName(element: string, length: string): string {
    return length === "" ? `${element}[1]` : `array<${element}, ${length}>`;
  }

  suffixOf(scalar: Type): string | undefined {
    const bits = bitsIn(scalar);
    if (scalar.op === Op.TypeFloat) return bits === 16 ? "h" : "";
    return bits < 32 ? undefined : (isSigned(scalar) ? "" : "u") + (bits === 64 ? "l" : "");
  }

  reinterpret(to: Type, _from: Type, value: Expression): Expression {
    return call(`as_type<${this.typeName(to)}>`, [value]);
  }

  declareGlobal(variable: Instruction): Place {
    return declareGlobal(this, variable);
  }

  declareHandle(variable: Instruction): void {
    declareHandle(this, variable);
  }

  handleParameters(parameter: Instruction): string[] {
    const texture = nameFor(this, parameter);
    const sampler = this.f.names.claim(`${texture}_sampler`);
    this.handles.set(parameter, { texture, sampler });
    return [`${textureTypeName(this, parameter)} ${texture}`, `sampler ${sampler}`].slice(0, halfCount(parameter));
  }

  handleArguments(handle: Instruction): Expression[] {
    return halvesOf(this, this.handles, handle).slice(0, halfCount(handle));
  }

  referenceParameter(type: Type, name: string): string {
    return `thread ${this.typeName(type)}& ${name}`;
  }

  evaluateOwn(each: Instruction): Expression | undefined {
    return evaluateOwn(this, each);
  }

  override ruleFor(each: Instruction, which: Std450 | undefined): string | undefined {
    if (which === Std450.PackDouble2x32 || which === Std450.UnpackDouble2x32) return undefined;
    const ofScalars = which !== undefined && which in SCALAR_GEOMETRY && isScalar(each.args[1].type);
    return ofScalars ? SCALAR_GEOMETRY[which] : super.ruleFor(each, which);
  }

  override construct(type: Type, parts: readonly Expression[]): Expression {
    return type.op > Op.TypeMatrix ? list(this.typeName(type), parts) : super.construct(type, parts);
  }

  override zero(type: Type): Expression {
    return type.op === Op.TypeMatrix ? super.zero(type) : list(this.typeName(type), EMPTY);
  }

  /** A function constant cannot be the length of an array, so one that is becomes a macro. */
  override declareSpecialized(constant: Instruction, id: number, initial: Expression): Expression {
    if (this.lengths === undefined) {
      this.lengths = new Set(this.module.globals.filter(({ op }) => op === Op.TypeArray).map(({ args }) => args[1]));
      for (const { args } of this.lengths) for (const operand of args) this.lengths.add(operand);
    }
    const isLength = [...this.lengths].some((each) => decorationValue(each, Decoration.SpecId) === id);
    if (isLength) return super.declareSpecialized(constant, id, initial);
    const written = nameOf(constant) || `constant${id}`;
    const given = namedConstant(this.names.claim(`${written}_given`));
    this.constants.push({ name: nameOf(constant) ?? "", id, macro: undefined });
    this.structs.push(`constant ${this.typeName(constant.type)} ${given.text} [[function_constant(${id})]];\n`);
    return this.declareConstant(
      written,
      constant.type,
      conditional(call("is_function_constant_defined", [given]), given, initial),
    );
  }

  /** Metal can only say it of a whole file. */
  protected override precisely(value: Expression): Expression {
    this.isPrecise = true;
    return value;
  }
}
