// The state of one translation, and what the shared code asks of a target as it builds the tree.

import { memberNamesOf } from "../../middle/ir/annotations.ts";
import type { Factory } from "../../middle/ir/factory.ts";
import {
  type Block,
  type EntryPoint,
  type Func,
  type Instruction,
  type IrModule,
  NONE,
  type Type,
} from "../../middle/ir/module.ts";
import { widthOf } from "../../middle/ir/types.ts";
import type { Op } from "../../spirv/generated/enums.ts";
import { Scope, type Unreserve } from "./names.ts";
import type { Place } from "./places.ts";
import { featureOf, problemAt, refuse } from "./problems.ts";
import type { Stage } from "./stage.ts";
import type { Survey } from "./survey.ts";
import { call, type Declaration, type Expression, type Statement, splat } from "./tree.ts";

/** Where the languages differ in their statements. */
export interface Traits {
  /** A declaration with a value needs no type. */
  readonly infersTypes: boolean;
  /** Otherwise the code after `discard` still runs, so a `return` follows it. */
  readonly discardEnds: boolean;
  /** `continue` may stand inside a `switch`. */
  readonly continuesFromSwitch: boolean;
  /** `v[i] = x` is allowed where `i` is not constant. */
  readonly storesToAnyComponent: boolean;
  /** There is a `?:`. */
  readonly hasConditional: boolean;
  /** A loop may have no way out. */
  readonly hasEndlessLoops: boolean;
}

/** The function being written. */
export interface Body {
  readonly func: Func;
  readonly names: Scope;
  /** Declarations that open the function. */
  readonly hoisted: Statement[];
  /** Where statements go. */
  out: Statement[];
  block: Block;
  /** The survey's number of the instruction being written, and the first that is out of the present scope. */
  now: number;
  scopeEnd: number;
  /** Values that read memory, and have not been written yet. */
  readonly pending: Instruction[];
  /** The variable or phi that was declared last, and the statement that did so. A loop may take it as its counter. */
  declared: readonly [Instruction, Declaration] | undefined;
  /** What the last of `hoisted` is for. */
  lastHoisted: Instruction;
  returnCount: number;
}

export abstract class Writer {
  readonly language: string;
  readonly module: IrModule;
  readonly entry: EntryPoint;
  readonly factory: Factory;
  readonly stage: Stage;
  readonly names: Scope;

  // The output, by section. Things are declared as they are first needed, which is after what they need.
  readonly structs: string[] = [];
  readonly globals: string[] = [];
  readonly helpers: string[] = [];

  readonly typeNames = new Map<Type, string>();
  // By id.
  readonly values: (Expression | undefined)[];
  readonly places: (Place | undefined)[];

  /** Undefined outside functions. */
  body: Body | undefined = undefined;
  /** The instruction being written. */
  current: Instruction = NONE;

  private readonly members = new Map<Type, readonly string[]>();
  /** The names of structs and helpers, by their text. */
  private readonly shared = new Map<string, string>();

  constructor(
    readonly survey: Survey,
    readonly traits: Traits,
    unreserve: Unreserve,
  ) {
    this.stage = survey.stage;
    this.language = this.stage.language;
    this.module = this.stage.module;
    this.entry = this.stage.entry;
    this.factory = this.stage.factory;
    this.names = new Scope(unreserve);
    this.values = new Array(this.module.bound);
    this.places = new Array(this.module.bound);
  }

  /** Names a type, which it may have to declare, or refuses it. */
  protected abstract spell(type: Type): string;

  /** The expression for a constant, at its first use. */
  abstract constant(constant: Instruction): Expression;

  /** Declares a global variable that is no texture or sampler, at its first use. */
  abstract declareGlobal(variable: Instruction): Place;

  /** The expression for any instruction but a store. It may add statements that have to come first. */
  abstract evaluate(each: Instruction): Expression;

  /** Whether one assignment can copy a value of the type. */
  copiesWhole(_type: Type): boolean {
    return true;
  }

  /** Refuses, with the language's reason, a type that `copiesWhole` denies. */
  requireCopy(_type: Type): void {}

  /** Whether the instruction must be written where it stands, and not folded into its user. */
  staysInPlace(each: Instruction): boolean {
    return this.survey.hasEffects(each);
  }

  /** A composite of these parts. */
  construct(type: Type, parts: readonly Expression[]): Expression {
    return call(this.typeName(type), parts);
  }

  /** A vector with the scalar in each component, or the scalar itself for a scalar type. */
  splat(type: Type, scalar: Expression): Expression {
    return widthOf(type) === 1 ? scalar : splat(this.typeName(type), scalar);
  }

  /** Converts the numbers of a scalar or vector to those of another of the same width. */
  convert(type: Type, value: Expression): Expression {
    return call(this.typeName(type), [value]);
  }

  typeName(type: Type): string {
    let name = this.typeNames.get(type);
    if (name === undefined) {
      name = this.spell(type);
      this.typeNames.set(type, name);
    }
    return name;
  }

  memberNames(struct: Type): readonly string[] {
    let names = this.members.get(struct);
    if (names === undefined) {
      const scope = this.names.apart();
      names = memberNamesOf(struct).map((name, i) => scope.claim(name || `member${i}`));
      this.members.set(struct, names);
    }
    return names;
  }

  /** The scalar or vector type of that width. */
  vectorOf(scalar: Type, width: number): Type {
    return width === 1 ? scalar : this.factory.vectorType(scalar, width);
  }

  get f(): Body {
    return this.body ?? this.refuse(`${this.language} cannot compute this outside a function`);
  }

  add(statement: Statement): void {
    this.f.out.push(statement);
  }

  /** The statements that `write` adds. They are a block that the IR lacks, so no variable is declared in it. */
  nested(write: () => void): Statement[] {
    const { f } = this;
    const { out, scopeEnd } = f;
    const inner: Statement[] = [];
    f.out = inner;
    f.scopeEnd = 0;
    write();
    f.out = out;
    f.scopeEnd = scopeEnd;
    return inner;
  }

  outsideFunctions<Result>(write: () => Result): Result {
    const { body } = this;
    this.body = undefined;
    const result = write();
    this.body = body;
    return result;
  }

  /** Declares a struct or a helper function once in a section, and names it. The name goes between the two texts. */
  share(section: string[], before: string, name: string, after: string): string {
    const key = before + name + after;
    let claimed = this.shared.get(key);
    if (claimed === undefined) {
      claimed = this.names.claim(name);
      this.shared.set(key, claimed);
      section.push(`${before}${claimed}${after}\n`);
    }
    return claimed;
  }

  refuse(message: string, hint?: string): never {
    return refuse(this.current, message, hint);
  }

  /** Refuses with "WGSL has no ...": a feature in words, or that of an instruction. */
  lacks(feature: string | Op, hint?: string): never {
    return this.refuse(`${this.language} has no ${typeof feature === "string" ? feature : featureOf(feature)}`, hint);
  }

  warn(message: string, hint?: string): void {
    const { warnings } = this.stage;
    if (warnings.every((each) => each.message !== message))
      warnings.push(problemAt(this.current, "warning", message, hint));
  }
}
