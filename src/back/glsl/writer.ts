// The state of one translation to GLSL, and GLSL's types.

import { nameOf } from "../../middle/ir/annotations.ts";
import type { Instruction, Type } from "../../middle/ir/module.ts";
import { bitsIn, integerOf, isSigned, scalarOf } from "../../middle/ir/types.ts";
import { Op, type Std450 } from "../../spirv/generated/enums.ts";
import { comparesDepths } from "../c-family/handles.ts";
import { transposed } from "../c-family/operations.ts";
import type { Slots } from "../c-family/resources.ts";
import { CWriter } from "../c-family/writer.ts";
import type { Scope } from "../structure/names.ts";
import type { Place } from "../structure/places.ts";
import { print } from "../structure/print.ts";
import { originOf, type Survey } from "../structure/survey.ts";
import {
  assignment,
  binary,
  call,
  type Expression,
  indexed,
  literal,
  named,
  namedConstant,
  type Statement,
} from "../structure/tree.ts";
import { nameFor } from "../structure/values.ts";
import type { Corrections } from "../transforms/lower-left-origin.ts";
import { declareGlobal } from "./buffers.ts";
import { lowerForEs100 } from "./es100.ts";
import { unreserve } from "./names.ts";
import { evaluateOwn, LIBRARY, ruleByVersion } from "./operations.ts";
import { GLSL_VERSIONS, type GlslBinding, type GlslVersion } from "./result.ts";
import { type Combination, declareHandle, handleTypeName, textureCode } from "./textures.ts";

export interface GlslSettings extends Corrections {
  readonly version: GlslVersion;
  /** A uniform block becomes an array of `vec4`. */
  readonly flattensBlocks: boolean;
  /** The source's stages match by the names of their varyings, and not by locations. */
  readonly matchesByName: boolean;
}

/** What the stages of a program must agree on. */
export interface Program {
  /** The stages, from first to last. */
  readonly order: readonly Survey[];
  /** The names that OpenGL matches between stages, by what they are of. */
  readonly names: Map<string, string>;
  /** By the same keys: the slots that have been chosen, and the qualifiers of varyings. */
  readonly slots: Map<string, number>;
  readonly qualifiers: Map<string, string>;
  readonly tables: Map<string, Slots>;
  /** See booleans.ts. Found when it is first needed. */
  numbers?: ReadonlySet<string>;
}

/** The first desktop and ES versions that have a feature, and the extensions that bring it to earlier ones. */
export type Since = readonly [desktop: number, es: number, desktopExtension?: string, esExtension?: string];

export const NEVER = 999;

const EXPLICIT_TYPES = "GL_EXT_shader_explicit_arithmetic_types_";

export class GlslWriter extends CWriter {
  readonly library = LIBRARY;
  readonly constantKeyword = "const";
  readonly discardText = "discard;";
  private readonly specializedLengths = new Map<Type, boolean>();

  readonly version: number;
  readonly isEs: boolean;
  readonly isVulkan: boolean;
  readonly extensions = new Set<string>();
  readonly bindings: GlslBinding[] = [];
  /** The name of each texture, sampler and image, and of each parameter that is one. */
  readonly handleNames = new Map<Instruction, string>();
  /** For OpenGL, what each texture that came without a sampler has been declared as. */
  readonly combinations = new Map<Instruction, Combination[]>();
  /** For GLSL ES 1.00: the names of uniforms, the elements of each table, and the statements that fill the tables. */
  readonly uniformNames = new Set<string>();
  readonly tables = new Map<string, readonly Expression[]>();
  readonly prologue: Statement[] = [];

  constructor(
    survey: Survey,
    readonly settings: GlslSettings,
    readonly program: Program,
  ) {
    const { version } = settings;
    const traits = {
      infersTypes: false,
      discardEnds: true,
      continuesFromSwitch: version !== "100",
      storesToAnyComponent: true,
      hasConditional: true,
      hasEndlessLoops: true,
    };
    super(survey, traits, unreserve);
    this.isVulkan = version === "vulkan";
    this.version = this.isVulkan ? 460 : Number.parseInt(version, 10);
    this.isEs = this.version < 330;
    for (const name of program.names.values()) this.names.take(name);
  }

  /** As messages name it. */
  get title(): string {
    const number = (this.version / 100).toFixed(2);
    return this.isVulkan ? "GLSL" : `GLSL${this.isEs ? " ES" : ""} ${number}`;
  }

  has([desktop, es]: Since): boolean {
    return this.version >= (this.isEs ? es : desktop);
  }

  /** Asks for the extension that brings a feature, if the version lacks it, or else refuses. */
  needs(feature: string, since: Since): void {
    if (this.has(since)) return;
    const [desktop, es] = since;
    const extension = since[this.isEs ? 3 : 2];
    if (extension) {
      this.extensions.add(extension);
      return;
    }
    const later = GLSL_VERSIONS.find(
      (each) => Number.parseInt(each, 10) >= (each.endsWith("es") ? es : Math.max(desktop, 330)),
    );
    this.refuse(`${this.title} has no ${feature}`, later && `choose the version ${later}`);
  }

  /** For what only Vulkan's GLSL has, by an extension. */
  needsVulkan(feature: string, ...extensions: string[]): void {
    if (!this.isVulkan) this.refuse(`${this.title} has no ${feature}`, "choose the version vulkan");
    for (const extension of extensions) this.extensions.add(extension);
  }

  /** The name of something that OpenGL matches between stages. */
  sharedName(key: string, written: string): string {
    if (this.isVulkan) return this.names.claim(written);
    const name = this.program.names.get(key) ?? this.names.claim(written);
    this.program.names.set(key, name);
    return name;
  }

  protected scalarName(type: Type): string {
    if (type.op === Op.TypeBool) return "bool";
    const bits = bitsIn(type);
    const isFloat = type.op === Op.TypeFloat;
    // The integers of GLSL ES 1.00 may have only 17 bits and have no operations on them, so none tells the two apart.
    const name = isFloat ? "float" : isSigned(type) || this.version === 100 ? "int" : "uint";
    if (bits === 32) return name;
    const feature = `${bits}-bit ${isFloat ? "floats" : "integers"}`;
    if (isFloat && bits === 64) {
      this.needs(feature, [400, NEVER]);
      return "double";
    }
    if (bits === 64 && !this.isVulkan && this.has([450, NEVER])) this.extensions.add("GL_ARB_gpu_shader_int64");
    else this.needsVulkan(feature, `${EXPLICIT_TYPES}${isFloat ? "float" : "int"}${bits}`);
    if (bits < 32) this.extensions.add(`GL_EXT_shader_${bits}bit_storage`);
    return `${name}${bits}_t`;
  }

  /** What the names of its vectors and matrices start with. */
  prefixOf(scalar: Type): string {
    const name = this.typeName(scalar);
    return name === "float" ? "" : name[0] + (name.endsWith("_t") ? bitsIn(scalar) : "");
  }

  protected vectorName(scalar: Type, count: number): string {
    return `${this.prefixOf(scalar)}vec${count}`;
  }

  protected matrixName(scalar: Type, columns: number, rows: number): string {
    if (columns !== rows) this.needs("matrices that are not square", [330, 300]);
    return `${this.prefixOf(scalar)}mat${columns}${columns === rows ? "" : `x${rows}`}`;
  }

  arrayName(element: string, length: string): string {
    const at = element.indexOf("[");
    if (at < 0) return `${element}[${length}]`;
    this.needs("arrays of arrays", [430, 310]);
    return `${element.slice(0, at)}[${length}]${element.slice(at)}`;
  }

  suffixOf(scalar: Type): string | undefined {
    const bits = bitsIn(scalar);
    if (scalar.op === Op.TypeFloat) return bits === 32 ? "" : bits === 64 ? "lf" : "hf";
    const sign = isSigned(scalar) || this.version === 100 ? "" : "u";
    return bits === 8 ? undefined : sign + (bits === 64 ? "l" : bits === 16 ? "s" : "");
  }

  reinterpret(to: Type, from: Type, value: Expression): Expression {
    this.needs("way to read a number's bits, and no infinity or NaN", [330, 300]);
    const [target, source] = [to, from].map((type) => this.typeName(scalarOf(type)).replace("_t", ""));
    return call(`${source}BitsTo${target[0].toUpperCase()}${target.slice(1)}`, [value]);
  }

  declareGlobal(variable: Instruction): Place {
    return declareGlobal(this, variable);
  }

  declareHandle(variable: Instruction): void {
    declareHandle(this, variable);
  }

  handleParameters(parameter: Instruction): string[] {
    const name = nameFor(this, parameter);
    this.handleNames.set(parameter, name);
    return [`${this.isEs ? "highp " : ""}${handleTypeName(this, parameter)} ${name}`];
  }

  handleArguments(handle: Instruction): Expression[] {
    return [textureCode(this, handle, comparesDepths(this, originOf(handle)))];
  }

  referenceParameter(type: Type, name: string): string {
    return `inout ${this.declarator(this.typeName(type), name)}`;
  }

  evaluateOwn(each: Instruction): Expression | undefined {
    return evaluateOwn(this, each);
  }

  override ruleFor(each: Instruction, which: Std450 | undefined): string | undefined {
    return ruleByVersion(this, each, which) ?? super.ruleFor(each, which);
  }

  override localize(text: string): string {
    return text.replace(
      /\b(float|int|uint)([234])\b/g,
      (_, name: string, count) => `${name === "float" ? "" : name[0]}vec${count}`,
    );
  }

  override compare(type: Type, left: Expression, operator: string, right: Expression): Expression {
    return type.op === Op.TypeVector ? call(COMPARISONS[operator], [left, right]) : binary(left, operator, right);
  }

  override construct(type: Type, parts: readonly Expression[]): Expression {
    if (type.op === Op.TypeArray && this.body !== undefined) this.needs("arrays as values", [330, 300]);
    return super.construct(type, parts.length === 0 ? [literal(0)] : parts);
  }

  override copiesWhole(type: Type): boolean {
    return !this.isVulkan || !this.#hasSpecializedLength(type);
  }

  override requireCopy(type: Type): void {
    if (!this.copiesWhole(type))
      this.refuse(`${this.language} has no temporary array whose length is a specialization constant`);
  }

  #hasSpecializedLength(type: Type): boolean {
    const { op, args } = type;
    if (op !== Op.TypeArray && op !== Op.TypeStruct) return false;
    const answer =
      this.specializedLengths.get(type) ??
      (op === Op.TypeArray
        ? integerOf(args[1]) === undefined || this.#hasSpecializedLength(args[0])
        : args.some((member) => this.#hasSpecializedLength(member)));
    this.specializedLengths.set(type, answer);
    return answer;
  }

  override declareConstant(written: string, type: Type, value: Expression): Expression {
    if (this.version > 100 || type.op !== Op.TypeArray) return super.declareConstant(written, type, value);
    const table = named(this.names.claim(written));
    this.globals.push(`${this.declarator(this.typeName(type), table.text)};\n`);
    this.tables.set(table.text, value.operands);
    this.prologue.push(...value.operands.map((part, i) => assignment(indexed(table, i), part)));
    return table;
  }

  override declareSpecialized(constant: Instruction, id: number, initial: Expression): Expression {
    if (!this.isVulkan) return super.declareSpecialized(constant, id, initial);
    const typeName = this.typeName(constant.type);
    const name = this.names.claim(nameOf(constant) || `constant${id}`);
    this.constants.push({ name: nameOf(constant) ?? "", id, macro: undefined });
    this.structs.push(`layout(constant_id = ${id}) const ${typeName} ${name} = ${print(initial)};\n`);
    return namedConstant(name);
  }

  protected override precisely(value: Expression, type: Type): Expression {
    if (this.has([400, NEVER])) return super.precisely(value, type);
    this.warn(`${this.title} has no 'precise', so a driver may fuse or reorder these operations`);
    return value;
  }

  override lowerStatements(statements: readonly Statement[], names: Scope): readonly Statement[] {
    const lowered = super.lowerStatements(statements, names);
    return this.version === 100 ? lowerForEs100(this, lowered, names) : lowered;
  }

  override needsQuads(): void {
    this.needs("derivatives outside fragment shaders", [450, NEVER]);
    this.extensions.add("GL_NV_compute_shader_derivatives");
  }

  override transpose(type: Type, from: Type, matrix: Expression): Expression {
    return this.version === 100 ? transposed(this, type, from, matrix) : super.transpose(type, from, matrix);
  }

  override resourceIndex(index: Expression): Expression {
    if (this.version > 100) this.needs("way to index an array of resources but by a constant", [400, NEVER]);
    if (!this.hasNonUniformIndices()) return index;
    this.needsVulkan("indices of resources that differ between invocations", "GL_EXT_nonuniform_qualifier");
    return call("nonuniformEXT", [index]);
  }
}

const COMPARISONS: Readonly<Record<string, string>> = {
  "==": "equal",
  "!=": "notEqual",
  "<": "lessThan",
  "<=": "lessThanEqual",
  ">": "greaterThan",
  ">=": "greaterThanEqual",
};
