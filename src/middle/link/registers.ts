import type { Module } from "../../core/tree/module.ts";
import type { Variable } from "../../core/tree/symbols.ts";
import { UNSET } from "../../core/types/layout.ts";
import { withLayout } from "../../core/types/qualifier.ts";
import { innermost } from "../../core/types/queries.ts";
import { Dimension, SamplerForm } from "../../core/types/sampler.ts";
import { type Type, TypeKind } from "../../core/types/type.ts";
import { type Claim, collidingClaims, SlotPool, warnOfMove } from "../layout/slots.ts";
import { type Binder, type Resource, resourcesIn } from "./bindings.ts";
import { interfaceName, isBound, keyInProgram } from "./declarations.ts";
import { liveInAny } from "./live.ts";

const HEAPS = ["resources", "samplers", "counters"] as const;

/** `Binder.bindInTurn`, for any language. */
export function assignRegisters(stages: readonly Module[], binder: Binder): void {
  const resources = resourcesIn(stages);
  if (resources.length === 0) return;
  const variables = resources.map(({ variable }) => variable);
  placeParameterBlocks(variables);
  const keepsCollisions = binder.options.keepsCollisions || stages[0]?.quirks.overlapsRegisters;
  const moves = keepsCollisions ? undefined : collisionsAmong(resources, stages);
  const moving = new Set([...(moves?.keys() ?? [])].map(({ key }) => key));
  const isLate = (variable: Variable): boolean =>
    variable.origin?.heap !== undefined || (moving.size > 0 && moving.has(keyInProgram(variable)));
  const inTurn = resources.filter(({ variable }) => !isLate(variable));
  binder.bindInTurn(inTurn);
  if (inTurn.length === resources.length) return;

  // These take what is left, so that nothing else has to move for them.
  const late = variables.filter(isLate);
  placeHandleHeap(variables);
  const withUnbound = new Set(
    inTurn.flatMap(
      ({
        variable: {
          qualifier: { layout },
        },
      }) => (layout.binding === UNSET ? layout.set : []),
    ),
  );
  const bindTogether = (group: readonly Variable[], set: number): number => {
    if (group.length === 0) return UNSET;
    // A resource that is left without a binding is at 0.
    const binding = binder.slots.pool("", set).take(withUnbound.has(set) ? 1 : 0, 1);
    for (const variable of group) variable.qualifier = withLayout(variable.qualifier, { set, binding });
    return binding;
  };
  for (const heap of HEAPS)
    bindTogether(
      late.filter(({ origin }) => origin?.heap === heap),
      0,
    );
  const byKey = new Map<string, Variable[]>();
  for (const variable of late)
    byKey.set(keyInProgram(variable), [...(byKey.get(keyInProgram(variable)) ?? []), variable]);
  for (const [claim, rival] of moves ?? [])
    warnOfMove(binder.diagnostics, claim, rival, bindTogether(byKey.get(claim.key) ?? [], claim.set));
}

/** Each block that names no set takes the first that nothing else is in. */
function placeParameterBlocks(variables: readonly Variable[]): void {
  const inBlocks = variables.filter(({ origin }) => origin?.parameterBlock !== undefined);
  if (inBlocks.length === 0) return;
  const taken = new SlotPool();
  // Slang's layout has placed all of a block but its counters.
  const sets = new Map<number | undefined, number>();
  for (const {
    qualifier: { layout },
    origin,
  } of variables) {
    if (layout.set !== UNSET) sets.set(origin?.parameterBlock, layout.set);
    if (layout.set !== UNSET || (origin?.parameterBlock === undefined && origin?.heap === undefined))
      taken.reserve(Math.max(layout.set, 0), 1);
  }
  const numberOf = ({ origin }: Variable): number => origin?.parameterBlock ?? 0;
  for (const variable of inBlocks.sort((a, b) => numberOf(a) - numberOf(b))) {
    if (variable.qualifier.layout.set !== UNSET) continue;
    const set = sets.get(numberOf(variable)) ?? taken.take(0, 1);
    sets.set(numberOf(variable), set);
    variable.qualifier = withLayout(variable.qualifier, { set });
  }
}

function placeHandleHeap(variables: readonly Variable[]): void {
  const views = variables.filter(({ origin }) => origin?.heap === "handles");
  if (views.length === 0) return;
  const taken = new SlotPool();
  for (const { qualifier, origin } of variables)
    if (origin?.heap !== "handles") taken.reserve(Math.max(qualifier.layout.set, 0), 1);
  const set = taken.take(views[0].origin?.leastSet ?? 0, 1);
  for (const view of views) view.qualifier = withLayout(view.qualifier, { set });
}

/** The stages of a program may each declare a resource, and it moves in all of them. */
type KeyedClaim = Claim & { readonly key: string };

function collisionsAmong(
  resources: readonly Resource[],
  modules: readonly Module[],
): Map<KeyedClaim, KeyedClaim> | undefined {
  if (!resources.some(({ variable }) => variable.origin?.register !== undefined)) return undefined;
  const claims = new Map<string, KeyedClaim>();
  for (const { variable } of resources) {
    const { set, binding } = variable.qualifier.layout;
    const key = keyInProgram(variable);
    if (binding === UNSET || claims.has(key)) continue;
    const { position, origin, type } = variable;
    claims.set(key, {
      key,
      name: interfaceName(variable),
      position,
      set: Math.max(set, 0),
      binding,
      register: origin?.register,
      role: roleOfType(innermost(type)),
    });
  }
  let used: ReadonlySet<string> | undefined;
  return collidingClaims([...claims.values()], ({ key }) => {
    used ??= new Set([...liveInAny(modules)].filter(isBound).map(keyInProgram));
    return used.has(key);
  });
}

function roleOfType(type: Type): Claim["role"] {
  if (type.kind !== TypeKind.Sampler || type.dimension === Dimension.Buffer) return "other";
  if (type.form === SamplerForm.Sampler) return "sampler";
  return type.form === SamplerForm.Texture ? "texture" : "other";
}
