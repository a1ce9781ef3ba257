// What differentiating knows of functions: their bodies, their effects, their derivatives, and which to inline.
//
// Inlining lets the backward sweep use what the forward one computed. A call that stays has its derivative compute all
// that again, which saves memory and code.

import type { Code } from "../../../core/source/codes.ts";
import { Limit } from "../../../core/source/limits.ts";
import type { Position } from "../../../core/source/sources.ts";
import type { Context } from "../check/context.ts";
import { derivedSignature } from "../check/derivatives.ts";
import { isInLibrary } from "../check/library.ts";
import { type BlockStmt, blockStmt, type Callee } from "../program/code.ts";
import { type Decl, definitionOf, type FunctionDecl } from "../program/declarations.ts";
import { type DerivativeMode, formalsOf, type Replacements } from "../program/derivatives.ts";
import { NOT_GENERIC } from "../program/scope.ts";
import { instanceLike } from "../specialize/derivatives.ts";
import { Rewriter } from "../specialize/rewriter.ts";
import type { Specializer } from "../specialize/specializer.ts";
import { hasAttribute, NONE } from "../syntax/nodes.ts";
import { Builder } from "./builder.ts";
import { deriveBody, normalize } from "./derive.ts";
import { Formulas } from "./formulas.ts";
import { isSharedMemory } from "./normalize-calls.ts";
import type { Normalizing } from "./normalize-expressions.ts";
import { Action, allSteps, Effect, effectOf, type Preference, type Treatment } from "./steps.ts";

/** What to do at a call. */
export interface Plan {
  /** The function itself, or its substitute. */
  readonly callee: FunctionDecl;
  readonly treatment: Treatment | "inlined";
  readonly effect: Effect;
  readonly preference?: Preference;
  readonly isCheap?: boolean;
  readonly warning?: string;
}

interface Summary {
  readonly effect: Effect;
  readonly size: number;
  readonly hasLoop: boolean;
  readonly hasCustom: boolean;
  readonly hasSubstitutes: boolean;
}

/** Larger functions are inlined only if they must be. */
const MOST_INLINED_STEPS = 200;
const MOST_CHEAP_STEPS = 16;
const MOST_INLINED_CALLS = 1 << 16;

const UNKNOWN: Summary = {
  effect: Effect.Writes,
  size: Infinity,
  hasLoop: true,
  hasCustom: false,
  hasSubstitutes: false,
};
const MARKS = ["differentiable", "backwarddifferentiable", "forwarddifferentiable"];

export class Differentiator {
  readonly formulas: Formulas;
  private readonly cx: Context;
  private readonly summaries = {
    forward: new Map<FunctionDecl, Summary>(),
    backward: new Map<FunctionDecl, Summary>(),
    none: new Map<FunctionDecl, Summary>(),
  };
  private readonly derivatives = {
    forward: new Map<FunctionDecl, FunctionDecl>(),
    backward: new Map<FunctionDecl, FunctionDecl>(),
  };
  private readonly derived = new Set<FunctionDecl>();
  /** The bodies that derivatives have been made from. */
  private readonly bodiesRead = new Map<FunctionDecl, BlockStmt | undefined>();
  private readonly reported = new Set<string>();
  private inlinedCalls = 0;

  constructor(readonly specializer: Specializer) {
    this.cx = specializer.newContext();
    this.formulas = new Formulas(specializer);
  }

  /** Gives a body to each derivative that has been asked for, and to those that they ask for. */
  deriveAll(): void {
    const { specializer } = this;
    do {
      for (const each of specializer.derivations.keys()) this.bodyOf(each);
      this.#catchUp();
      // A custom derivative may have put a new type into a value of an interface, and so given a dispatcher a new case.
      if ([...this.bodiesRead].some(([each, body]) => (specializer.bodies.get(each) ?? each.body) !== body)) {
        for (const known of [this.derived, this.bodiesRead, ...Object.values(this.summaries)]) known.clear();
      }
    } while (this.derived.size < specializer.derivations.size);
  }

  #catchUp(): void {
    this.specializer.run();
    this.specializer.unions.closeSwitches();
  }

  bodyOf(declared: FunctionDecl): BlockStmt | undefined {
    const { bodies, derivations } = this.specializer;
    this.#catchUp();
    const definition = definitionOf(declared);
    const derivation = derivations.get(definition);
    if (derivation !== undefined && !this.derived.has(definition)) {
      this.derived.add(definition);
      bodies.set(definition, blockStmt(definition.position, NONE));
      bodies.set(definition, deriveBody(this, definition, derivation));
    }
    const body = bodies.get(definition) ?? definition.body;
    if (derivation === undefined && !this.bodiesRead.has(definition)) this.bodiesRead.set(definition, body);
    return body;
  }

  countInlining(position: Position, depth: number): void {
    if (depth > Limit.Nesting)
      this.cx.diagnostics.fatal(position, "limit", `calls are nested more than ${Limit.Nesting} deep`);
    if (++this.inlinedCalls > MOST_INLINED_CALLS)
      this.cx.diagnostics.fatal(
        position,
        "limit",
        `differentiating would inline more than ${MOST_INLINED_CALLS} calls`,
      );
  }

  planFor(callee: FunctionDecl, { mode, isStopped, loopDepth, builder }: Normalizing, isAskedFor: boolean): Plan {
    const { function: source } = this.#originOf(callee);
    const has = (name: string): boolean =>
      [source, definitionOf(source)].some(({ attributes }) => hasAttribute(attributes, name));
    const preference = has("prefercheckpoint") ? "store" : has("preferrecompute") ? "recompute" : undefined;
    const kept = (treatment: Treatment, warning?: string): Plan => {
      const { effect, size, hasLoop } = this.#summaryOf(callee, undefined);
      const isCheap = size <= MOST_CHEAP_STEPS && !hasLoop;
      // `bwd_diff(f)` is the custom derivative alone, and has none of the effects of `f`.
      const isSkipped = isAskedFor && mode === "backward";
      return {
        callee,
        treatment,
        effect: isSkipped ? Math.min(effect, Effect.Reads) : effect,
        preference,
        isCheap,
        warning,
      };
    };
    if (mode === undefined || isStopped) return kept("stopped");
    const substitute = this.#replacementOf(callee, "substitute", builder.rewriter.user);
    if (substitute !== undefined) return { callee: substitute, treatment: "inlined", effect: Effect.None, preference };
    const replacements = this.specializer.checker.derivatives.replacements.get(source);
    if (replacements?.[mode] !== undefined) return kept("custom");
    if (has("treatasdifferentiable")) return kept("stopped");
    // What the compiler makes needs no mark, and nor does what it calls to add derivatives.
    const isMarked = source.syntax === undefined || isInLibrary(source) || source.name === "dadd" || MARKS.some(has);
    if (!isMarked && replacements?.backward !== undefined)
      return kept("stopped", `'${source.name}' has only a backward derivative, so its forward one is zero`);
    if (!isMarked || this.bodyOf(callee) === undefined) return kept("lost");

    const { effect, size, hasLoop, hasCustom, hasSubstitutes } = this.#summaryOf(callee, mode);
    const isRepeatable =
      effect <= (preference === "recompute" ? Effect.Reads : Effect.None) &&
      !formalsOf(callee).some((each) => isSharedMemory(this.cx, each));
    const isBackward = mode === "backward";
    const mustInline = isAskedFor || hasSubstitutes || (isBackward && (!isRepeatable || preference === "store"));
    const isWorthCalling =
      size > MOST_INLINED_STEPS || (isBackward && (preference === "recompute" || (hasLoop && loopDepth > 0)));
    if (size === Infinity) this.cx.diagnostics.fatal(source.position, "recursion", `'${source.name}' calls itself`);
    if (mustInline || !isWorthCalling)
      return { callee, treatment: "inlined", effect, preference: preference === "store" ? preference : undefined };
    return { callee, treatment: hasCustom ? "custom" : "derived", effect, preference };
  }

  /** The custom one, or one that is yet to be given its body. */
  derivativeOf(primal: FunctionDecl, mode: DerivativeMode, user: Decl | undefined): FunctionDecl {
    const { specializer } = this;
    const custom = this.#replacementOf(primal, mode, user);
    if (custom !== undefined) return custom;
    let made = this.derivatives[mode].get(primal);
    if (made === undefined) {
      made = derivedSignature(this.cx, primal, mode, false);
      this.derivatives[mode].set(primal, made);
      specializer.derivations.set(made, { mode, primal, isThunk: false });
      specializer.noteUser(primal, made);
    }
    specializer.noteUser(made, user);
    return made;
  }

  #originOf(instance: FunctionDecl): Callee {
    return this.specializer.origins.get(instance) ?? { function: instance, typeArgs: NONE };
  }

  #replacementOf(instance: FunctionDecl, role: keyof Replacements, user: Decl | undefined): FunctionDecl | undefined {
    const { specializer } = this;
    const { function: source, typeArgs } = this.#originOf(instance);
    const adapter = specializer.checker.derivatives.replacements.get(source)?.[role];
    return adapter && instanceLike(specializer, adapter, typeArgs, instance, user);
  }

  /** While it is being worked out, it is that of a function that calls itself. */
  #summaryOf(declared: FunctionDecl, mode: DerivativeMode | undefined): Summary {
    const known = this.summaries[mode ?? "none"];
    const earlier = known.get(declared);
    if (earlier !== undefined || this.bodyOf(declared) === undefined) return earlier ?? UNKNOWN;
    known.set(declared, UNKNOWN);
    const builder = new Builder(new Rewriter(this.specializer, declared, NOT_GENERIC, NONE));
    const inputs = formalsOf(declared).map(({ position, type }) => builder.newValue(position, type));
    const form = normalize(this, builder, declared, mode, inputs, false);
    const steps = allSteps(form.steps);
    const summary = {
      effect: steps.reduce((most: Effect, step) => Math.max(most, effectOf(step)), Effect.None),
      size: steps.reduce((sum, step) => sum + (step.kind === Action.Call && !step.isCheap ? MOST_CHEAP_STEPS : 1), 0),
      hasLoop: steps.some(({ kind }) => kind === Action.Loop),
      hasCustom: steps.some((step) => step.kind === Action.Call && step.treatment === "custom"),
      hasSubstitutes: form.hasSubstitutes,
    };
    known.set(declared, summary);
    return summary;
  }

  /** Code that is inlined several times is reported once. */
  error(position: Position, code: Code, message: string, hint: string): void {
    if (this.#isNew(position, message)) this.cx.diagnostics.error(position, code, message, { hint });
  }

  warn(position: Position, message: string): void {
    if (this.#isNew(position, message)) this.cx.diagnostics.warn(position, "lost-derivative", message);
  }

  #isNew(position: Position, message: string): boolean {
    const { size } = this.reported;
    return this.reported.add(`${position} ${message}`).size > size;
  }
}
