// The state of one translation.

import { textOf } from "../../middle/ir/annotations.ts";
import type { Block, EntryPoint, Func, Instruction, IrModule, Type } from "../../middle/ir/module.ts";
import { NONE } from "../../middle/ir/module.ts";
import type { BindingPlan } from "./bindings.ts";
import type { Handle } from "./code/handles.ts";
import type { Place } from "./code/places.ts";
import type { Value } from "./code/values.ts";
import type { Port } from "./declare/interface.ts";
import { Scope } from "./names.ts";
import type { Survey } from "./prepare/survey.ts";
import type { Problem, WgslBinding } from "./result.ts";
import type { Statement } from "./syntax.ts";

/** Ends a translation with what WGSL cannot express. */
export class Refusal extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }
}

/** `culprit` is the instruction that it is about, or `NONE` for the whole module. */
export function refuse(culprit: Instruction, message: string, hint?: string): never {
  throw new Refusal({ severity: "error", message, hint, place: placeIn(culprit) });
}

function placeIn({ line }: Instruction): Problem["place"] {
  return line && { file: textOf(line.file), line: line.line, column: line.column };
}

/** A function as it is written for one choice of texture and sampler types. */
export interface Instance {
  readonly func: Func;
  readonly name: string;
  /** What the first call passed, by parameter. */
  readonly handles: readonly (Handle | undefined)[];
  text: string;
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
  pending: Instruction[];
  /** The variable that was declared last, and the statement that did so. */
  declared: readonly [Instruction, Statement] | undefined;
  returnCount: number;
}

/** What the stages of a program must agree on. */
export interface Program {
  readonly plan: BindingPlan;
  /** The `@interpolate` of each location that the fragment shader reads. Vulkan lets the vertex shader leave it out. */
  readonly interpolations: Map<number, string>;
}

export class Writer {
  readonly entry: EntryPoint;
  readonly names = new Scope();
  readonly warnings: Problem[] = [];
  readonly bindings: WgslBinding[] = [];
  /** WGSL's extensions. */
  readonly enables = new Set<string>();
  usesDerivatives = false;
  switchesHandles = false;

  // The output, by section. Things are declared as they are first needed.
  readonly structs: string[] = [];
  readonly globals: string[] = [];
  readonly helpers: string[] = [];
  readonly instances = new Map<string, Instance>();
  readonly ports: Port[] = [];

  /** The names of structs and helpers, by their text. */
  readonly shared = new Map<string, string>();
  readonly typeNames = new Map<Type, string>();
  // By id.
  readonly values: (Value | undefined)[];
  readonly places: (Place | undefined)[];
  readonly handles: (Handle | undefined)[];
  /** The element that is being written for each index that chooses a texture as the shader runs. */
  readonly chosen = new Map<Instruction, number>();

  /** Undefined outside functions. */
  body: Body | undefined = undefined;
  /** The instruction being written. */
  current: Instruction = NONE;
  /** What the operands taken so far read, and whether WGSL would compute them all before the shader runs. */
  reads = 0;
  isConstant = true;

  constructor(
    readonly module: IrModule,
    readonly survey: Survey,
    readonly program: Program,
  ) {
    [this.entry] = module.entryPoints;
    this.values = new Array(module.bound);
    this.places = new Array(module.bound);
    this.handles = new Array(module.bound);
  }

  get f(): Body {
    return this.body ?? this.refuse("WGSL cannot compute this outside a function");
  }

  add(statement: Statement): void {
    this.f.out.push(statement);
  }

  /** The statements that `write` adds. */
  nested(write: () => void): Statement[] {
    const { f } = this;
    const { out, scopeEnd } = f;
    const inner: Statement[] = [];
    f.out = inner;
    write();
    f.out = out;
    f.scopeEnd = scopeEnd;
    return inner;
  }

  /** Declares a struct or a helper function once. `rest` is what follows its name. */
  share(keyword: "struct" | "fn", name: string, rest: string): string {
    let claimed = this.shared.get(name + rest);
    if (claimed === undefined) {
      claimed = this.names.claim(name);
      this.shared.set(name + rest, claimed);
      (keyword === "fn" ? this.helpers : this.structs).push(`${keyword} ${claimed}${rest}\n`);
    }
    return claimed;
  }

  refuse(message: string, hint?: string): never {
    return refuse(this.current, message, hint);
  }

  warn(message: string, hint?: string): void {
    if (this.warnings.some((each) => each.message === message)) return;
    this.warnings.push({ severity: "warning", message, hint, place: placeIn(this.current) });
  }
}
