// The state of one translation to WGSL.

import type { Func, Instruction, Type } from "../../middle/ir/module.ts";
import type { Place } from "../structure/places.ts";
import type { Survey } from "../structure/survey.ts";
import { call, type Expression, varying } from "../structure/tree.ts";
import { type Traits, Writer } from "../structure/writer.ts";
import type { BindingPlan } from "./bindings.ts";
import { constantCode } from "./constants.ts";
import { type Handle, openChoice, switchOnHandles } from "./handles.ts";
import type { Port } from "./interface.ts";
import { unreserve } from "./names.ts";
import { evaluate } from "./operations.ts";
import type { WgslBinding } from "./result.ts";
import { spellType } from "./types.ts";
import { isGroupId } from "./uniformity.ts";
import { declareGlobal } from "./variables.ts";
import type { Field, Varying } from "./varyings.ts";

/** A function as it is written for one choice of texture and sampler types. */
export interface Instance {
  readonly func: Func;
  readonly name: string;
  /** What the first call passed, by parameter. */
  readonly handles: readonly (Handle | undefined)[];
  text: string;
}

/** What the stages of a program must agree on. */
export interface Program {
  readonly plan: BindingPlan;
  readonly hasVertexStage: boolean;
  /** How many locations between the stages its clip distances take. */
  readonly clipLocations: number;
  /** What the fragment shader takes, once that has been written. */
  varyings: { readonly fields: readonly Field[]; readonly isPacked: boolean } | undefined;
}

const TRAITS: Traits = {
  infersTypes: true,
  discardEnds: false,
  continuesFromSwitch: true,
  storesToAnyComponent: true,
  hasConditional: false,
  hasEndlessLoops: false,
};

export class WgslWriter extends Writer {
  readonly bindings: WgslBinding[] = [];
  /** WGSL's extensions. */
  readonly enables = new Set<string>();
  /** Those of the device that no extension stands for. */
  readonly features = new Set<string>();
  readonly overrides: number[] = [];
  usesDerivatives = false;
  switchesHandles = false;

  readonly instances = new Map<string, Instance>();
  readonly ports: Port[] = [];
  /** The inputs or outputs that pass between the vertex and the fragment stage. */
  readonly varyings: Varying[] = [];
  readonly handles = new Map<Instruction, Handle>();
  /** The element that is being written for each index that chooses a texture as the shader runs. */
  readonly chosen = new Map<Instruction, number>();
  /** Filled in by the check of uniformity. */
  readonly uniformLoads = new Set<Instruction>();
  /** The built-in inputs that each function takes after its own parameters, if the shader has a barrier. */
  readonly groupIds: ReadonlyMap<Func, readonly Instruction[]> | undefined;

  constructor(
    survey: Survey,
    readonly program: Program,
  ) {
    super(survey, TRAITS, unreserve);
    this.groupIds = survey.hasBarrier ? survey.globalsByFunction(isGroupId) : undefined;
  }

  protected spell(type: Type): string {
    return spellType(this, type);
  }

  constant(constant: Instruction): Expression {
    return constantCode(this, constant);
  }

  declareGlobal(variable: Instruction): Place {
    return declareGlobal(this, variable);
  }

  evaluate(each: Instruction): Expression {
    return openChoice(this, each.args) === undefined ? evaluate(this, each) : switchOnHandles(this, each);
  }

  override staysInPlace(each: Instruction): boolean {
    return super.staysInPlace(each) || this.uniformLoads.has(each) || openChoice(this, each.args) !== undefined;
  }

  /** Declares a function once, and calls it. `rest` is what follows its name. */
  callShared(name: string, rest: string, args: readonly Expression[]): Expression {
    return varying(call(this.share(this.helpers, "fn ", name, rest), args));
  }
}
