// The state of one translation to HLSL, and HLSL's types.
//
// A matrix keeps its indices: what SPIR-V calls a column is a row here, so products have their operands swapped.

import type { Instruction, Type } from "../../middle/ir/module.ts";
import { bitsIn, isScalar, isSigned, scalarOf, widthOf } from "../../middle/ir/types.ts";
import { ExecutionModel, Op, Std450 } from "../../spirv/generated/enums.ts";
import { type Halves, halfCount, halvesOf } from "../c-family/handles.ts";
import { callHelper } from "../c-family/helpers.ts";
import { SCALAR_GEOMETRY } from "../c-family/operations.ts";
import { CWriter } from "../c-family/writer.ts";
import type { Place } from "../structure/places.ts";
import type { Survey } from "../structure/survey.ts";
import { broadcast, call, cast, type Expression, list, literal, member } from "../structure/tree.ts";
import { nameFor, resultAs, scratch, use, withSign } from "../structure/values.ts";
import type { Traits } from "../structure/writer.ts";
import type { Corrections } from "../transforms/lower-left-origin.ts";
import { declareGlobal } from "./buffers.ts";
import type { Varying } from "./entry-point.ts";
import { unreserve } from "./names.ts";
import { evaluateOwn, LIBRARY } from "./operations.ts";
import type { Registers } from "./registers.ts";
import type { HlslBinding, ShaderModel } from "./result.ts";
import { declareHandle, samplerTypeName, textureTypeName } from "./textures.ts";

export interface HlslSettings extends Corrections {
  /** Undefined for the lowest that the shader allows. */
  readonly shaderModel: ShaderModel | undefined;
}

/** What the stages of a program must agree on. */
export interface Program {
  readonly registers: Registers;
  /** The inputs of the fragment shader. Direct3D wants the outputs before it to start with the same, in their order. */
  varyings: readonly Varying[];
}

const TRAITS: Traits = {
  infersTypes: false,
  discardEnds: false,
  // FXC has neither of these.
  continuesFromSwitch: false,
  storesToAnyComponent: false,
  hasConditional: true,
  hasEndlessLoops: true,
};

export class HlslWriter extends CWriter {
  readonly library = LIBRARY;
  readonly constantKeyword = "static const";
  readonly discardText = "discard;";

  /** The lowest that the code allows so far. */
  shaderModel: ShaderModel = "5.0";
  uses16BitTypes = false;
  readonly bindings: HlslBinding[] = [];
  readonly handles = new Map<Instruction, Halves>();
  /** The name of each declaration, by its register and its type, so that aliases share one. */
  readonly declared = new Map<string, string>();

  constructor(
    survey: Survey,
    readonly settings: HlslSettings,
    readonly program: Program,
  ) {
    super(survey, TRAITS, unreserve);
  }

  needs(feature: string, model: ShaderModel): void {
    const { shaderModel: given = model } = this.settings;
    if (given < model) this.refuse(`shader model ${given} has no ${feature}`, `choose ${model} or later`);
    if (model > this.shaderModel) this.shaderModel = model;
  }

  protected scalarName(type: Type): string {
    if (type.op === Op.TypeBool) return "bool";
    const bits = bitsIn(type);
    if (bits === 8) this.lacks("8-bit integers");
    if (bits === 16) this.needs("16-bit types", "6.2");
    this.uses16BitTypes ||= bits === 16;
    if (type.op === Op.TypeFloat) return bits === 16 ? "half" : bits === 32 ? "float" : "double";
    if (bits === 64) this.needs("64-bit integers", "6.0");
    return `${isSigned(type) ? "int" : "uint"}${bits === 32 ? "" : `${bits}_t`}`;
  }

  protected vectorName(scalar: Type, count: number): string {
    return this.typeName(scalar) + count;
  }

  protected matrixName(scalar: Type, columns: number, rows: number): string {
    return `${this.typeName(scalar)}${columns}x${rows}`;
  }

  arrayName(element: string, length: string): string {
    const at = element.indexOf("[");
    return at < 0 ? `${element}[${length}]` : `${element.slice(0, at)}[${length}]${element.slice(at)}`;
  }

  suffixOf(scalar: Type): string | undefined {
    const bits = bitsIn(scalar);
    if (scalar.op === Op.TypeFloat) return bits === 16 ? "h" : bits === 32 ? "f" : "L";
    return bits === 16 ? undefined : (isSigned(scalar) ? "" : "u") + (bits === 64 ? "ll" : "");
  }

  reinterpret(to: Type, from: Type, value: Expression): Expression {
    const scalar = scalarOf(to);
    if (bitsIn(scalar) < 64) {
      const name = scalar.op === Op.TypeFloat ? "float" : isSigned(scalar) ? "int" : "uint";
      return call(`as${name}${bitsIn(scalar) === 16 ? 16 : ""}`, [value]);
    }
    if (scalar.op === Op.TypeFloat) return callHelper(this, "double_from_bits", to, [from], [value]);
    return resultAs(this, callHelper(this, "bits_of", withSign(this, to, false), [from], [value]), false, to);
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
    return [`${textureTypeName(this, parameter)} ${texture}`, `${samplerTypeName(this, parameter)} ${sampler}`].slice(
      0,
      halfCount(parameter),
    );
  }

  handleArguments(handle: Instruction): Expression[] {
    return halvesOf(this, this.handles, handle).slice(0, halfCount(handle));
  }

  referenceParameter(type: Type, name: string): string {
    return `inout ${this.declarator(this.typeName(type), name)}`;
  }

  evaluateOwn(each: Instruction): Expression | undefined {
    return evaluateOwn(this, each);
  }

  override ruleFor(each: Instruction, which: Std450 | undefined): string | undefined {
    if (which === Std450.Fma && bitsIn(scalarOf(each.type)) === 64) return "fma";
    const ofScalars = which !== undefined && which in SCALAR_GEOMETRY && isScalar(each.args[1].type);
    return ofScalars ? SCALAR_GEOMETRY[which] : super.ruleFor(each, which);
  }

  override splat(type: Type, scalar: Expression): Expression {
    return widthOf(type) === 1 ? scalar : broadcast(this.typeName(type), scalar);
  }

  /** Only a declaration can build an array or a struct. */
  override construct(type: Type, parts: readonly Expression[]): Expression {
    if (type.op <= Op.TypeMatrix) return super.construct(type, parts);
    return parts.length === 0 ? this.zero(type) : scratch(this, type, list("", parts));
  }

  override initializer(type: Type, parts: readonly Expression[]): Expression {
    return parts.length === 0 ? this.zero(type) : list("", parts);
  }

  override namesConstants(type: Type): boolean {
    return type.op > Op.TypeMatrix;
  }

  override zero(type: Type): Expression {
    const name = this.typeName(type);
    if (!name.includes("][")) return cast(name, literal(0));
    // Slang reads the lengths in `(int[3][2])0` the other way round, and has no `typedef` of an array.
    const holder = this.share(this.structs, "struct ", "Zeros", ` { ${name.replace("[", " all[")}; };`);
    return member(cast(holder, literal(0)), "all");
  }

  /** FXC refuses to pass on a variable that it cannot see to be set. */
  override localDefault(type: Type): Expression {
    return use(this, this.factory.zero(type));
  }

  override resultName(type: Type): string {
    const name = this.typeName(type);
    const at = name.indexOf("[");
    return at < 0
      ? name
      : this.share(this.structs, `typedef ${name.slice(0, at)} `, `${name}_array`, `${name.slice(at)};`);
  }

  override needsQuads(): void {
    if (this.entry.model !== ExecutionModel.GLCompute) super.needsQuads();
    this.needs("derivatives in compute shaders", "6.6");
  }

  override resourceIndex(index: Expression): Expression {
    this.needs("way to index an array of resources but by a constant", "5.1");
    return this.hasNonUniformIndices() ? call("NonUniformResourceIndex", [index]) : index;
  }
}
