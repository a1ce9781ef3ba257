// Passing arguments, to the user's functions and to built-in ones.

import { accessRoot } from "../../../core/semantics/access.ts";
import type { Position } from "../../../core/source/sources.ts";
import type { Expression } from "../../../core/tree/nodes.ts";
import { NodeKind } from "../../../core/tree/nodes.ts";
import { Operator } from "../../../core/tree/operators.ts";
import type { UserFunction } from "../../../core/tree/symbols.ts";
import { isOutputParameter, type Qualifier, Storage } from "../../../core/types/qualifier.ts";
import { TypeKind, VOID } from "../../../core/types/type.ts";
import { Steps } from "../lower/build.ts";
import { copyParts, gather, isFlattened } from "../lower/copies.ts";
import { texelWrittenBy } from "../lower/texel-stores.ts";
import { spellType } from "../type-text.ts";
import { assign, checkAssignment, noteWrite, requireAssignable } from "./assignments.ts";
import type { Context } from "./context.ts";
import { convertTo, type Destination, isSameObject } from "./conversions.ts";
import { type Candidate, chooseOverload } from "./overloads.ts";

export function directionOf(qualifier: Qualifier): { isInput: boolean; isOutput: boolean } {
  return { isInput: qualifier.storage !== Storage.ParameterOut, isOutput: isOutputParameter(qualifier) };
}

const CANDIDATES_SHOWN = 8;

/** Undefined after an error. */
export function resolveOverload<Overload extends Candidate>(
  context: Context,
  position: Position,
  name: string,
  overloads: readonly Overload[],
  args: readonly Destination[],
): Overload | undefined {
  const choice = chooseOverload(context, overloads, args);
  if (choice !== undefined && choice.rival === undefined) return choice.best;
  const spell = (list: readonly Destination[]): string =>
    `${name}(${list.map(({ type }) => spellType(type)).join(", ")})`;
  const candidates = choice?.rival ? [choice.best, choice.rival] : overloads;
  const shown = candidates.slice(0, CANDIDATES_SHOWN).map(({ parameters }) => spell(parameters));
  const hint = `the candidates are ${shown.join(", ")}${candidates.length > shown.length ? ` and ${candidates.length - shown.length} more` : ""}`;
  if (choice === undefined)
    context.diagnostics.error(position, "no-overload", `no overload fits '${spell(args)}'`, { hint });
  else context.diagnostics.error(position, "ambiguous-call", `'${spell(args)}' is ambiguous`, { hint });
  return choice?.best;
}

/**
 * Converts the arguments and makes the call. An output that cannot be written in place goes through a temporary:
 * `f(x)` becomes `(tempReturn = f(tempArg), x = tempArg, tempReturn)`.
 */
export function passArguments(
  context: Context,
  position: Position,
  parameters: Candidate["parameters"],
  args: readonly Expression[],
  makeCall: (passed: Expression[]) => Expression,
): Expression {
  const steps = new Steps(position);
  const copiesBack: Expression[] = [];
  const passed = args.map((argument, i) => {
    const parameter = parameters[i];
    if (!parameter.isOutput) {
      return isFlattened(context, argument)
        ? gather(context, argument, parameter.type)
        : (convertTo(context, argument, parameter) ?? argument);
    }
    const isInPlace =
      isSameObject(argument.type, parameter.type) &&
      !context.matrixSwizzles.has(argument) &&
      !context.bitfieldReads.has(argument) &&
      !isFlattened(context, argument) &&
      texelWrittenBy(argument) === undefined;
    if (!requireAssignable(context, argument.position, argument) || isInPlace) return argument;
    if (isFlattened(context, argument) && argument.type.kind === TypeKind.Array) {
      const hint = "pass its elements one by one";
      context.diagnostics.error(
        argument.position || position,
        "unsupported",
        "a whole output of a mesh shader cannot be passed on",
        { hint },
      );
    }
    const temporary = steps.temporary("tempArg", parameter.type);
    const target = parameter.isInput ? steps.stablePlace(argument) : argument;
    if (parameter.isInput) steps.add(assign(context, position, Operator.Assign, temporary, target));
    copiesBack.push(checkAssignment(context, argument.position, Operator.Assign, target, temporary));
    return temporary;
  });
  const call = makeCall(passed);
  if (copiesBack.length === 0) return call;
  const result = call.type === VOID ? undefined : steps.named("tempReturn", call);
  for (const step of result ? [...copiesBack, result] : [call, ...copiesBack]) steps.add(step);
  return steps.asCommas(call.type);
}

/** A method is given its object itself if that is a local of its own struct, and otherwise a copy. */
export function passObject(
  context: Context,
  position: Position,
  method: UserFunction,
  object: Expression,
  makeCall: (self: Expression) => Expression,
): Expression {
  const { type } = method.parameters[0];
  const root = accessRoot(object);
  const mutates = context.mutating.has(method);
  if (mutates) noteWrite(context, object);
  const isLocal = root.kind !== NodeKind.Variable || LOCAL_STORAGE.includes(root.qualifier.storage);
  if (object.type === type && (context.module.quirks.keepsIllegalForms || (isLocal && !isFlattened(context, object))))
    return makeCall(object);
  const steps = new Steps(position);
  const place = steps.stablePlace(object);
  const copy = steps.temporary("@object", type);
  steps.add(copyParts(context, position, copy, place));
  const call = makeCall(copy);
  if (!mutates || !requireAssignable(context, position, object)) return steps.yielding(call);
  const result = call.type === VOID ? undefined : steps.save("tempReturn", call);
  if (result === undefined) steps.add(call);
  steps.add(copyParts(context, position, place, copy));
  return result ? steps.yielding(result) : steps.finish();
}

const LOCAL_STORAGE = [Storage.Temporary, Storage.ParameterIn, Storage.ParameterOut, Storage.ParameterInOut];
