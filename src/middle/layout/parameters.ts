// Laying out the uniforms that HLSL declares, by Slang's rules. It is done once in a compile, and the module and the
// reflection both read the result.

import type { Diagnostics } from "../../core/source/diagnostics.ts";
import { isAmong, Stages } from "../../core/source/stage.ts";
import {
  type Declared,
  type DeclaredEntryPoint,
  type DeclaredInterface,
  type DeclaredUnit,
  inOrder,
} from "../../core/tree/interface.ts";
import type { Module } from "../../core/tree/module.ts";
import type { Variable } from "../../core/tree/symbols.ts";
import { allocate, type UniformScope } from "./allocate.ts";
import { type ScopeLayout, slot } from "./model.ts";
import { warnOfOverlaps } from "./overlaps.ts";
import { type Resource, resourcesOf } from "./resources.ts";
import { kindFor, type LayoutRules, packingFor } from "./rules.ts";
import { layOutVaryings } from "./varyings.ts";

/** A module of HLSL that has kept its declarations. Without an entry point it has only those. */
export type RecordedModule = Module & { readonly declared: DeclaredInterface };

export function isRecorded(module: Module): module is RecordedModule {
  return module.declared !== undefined;
}

export class ParameterLayout {
  readonly units: readonly DeclaredUnit[];
  readonly globals: ScopeLayout;
  /** The uniform parameters of each entry point. */
  readonly entryPoints = new Map<DeclaredEntryPoint, ScopeLayout>();
  /** By a global that several files declare, the declaration that stands for it. */
  private readonly firsts: ReadonlyMap<Declared, Declared>;
  /** By root, and then by the fields on the way. */
  private readonly resources = new Map<Declared, Map<string, Resource[]>>();

  /** `usedVariables` is called only if registers collide. */
  constructor(
    modules: readonly RecordedModule[],
    readonly rules: LayoutRules,
    usedVariables: () => Iterable<Variable>,
    diagnostics: Diagnostics,
  ) {
    const given = [...new Set(modules.map(({ declared }) => declared.unit))];
    const entryPoints = modules.map(({ declared }) => declared.entryPoint).filter((each) => each !== undefined);
    this.units = inOrder(given);
    this.firsts = firstDeclarations(given, this.units);
    let used: ReadonlySet<Declared | undefined> | undefined;
    const isUsed = (declared: Declared): boolean => {
      used ??= new Set([...usedVariables()].map((each) => this.#rootOf(each)));
      return used.has(declared);
    };
    // Direct3D 11 counts render targets and unordered views together.
    const targets = rules.name === "d3d11" ? entryPoints.flatMap((each) => layOutVaryings(each, rules).targets) : [];
    const scopes = allocate(
      rules,
      [globalScope([...new Set(this.firsts.values())], rules), ...entryPoints.map((each) => entryScope(each, rules))],
      { reserved: targets.map((index) => slot("unorderedAccess", index)), isUsed, diagnostics },
    );
    [this.globals] = scopes;
    for (const [i, entryPoint] of entryPoints.entries()) this.entryPoints.set(entryPoint, scopes[i + 1]);
    const resources = resourcesOf(scopes);
    for (const resource of resources) this.#index(resource);
    warnOfOverlaps(resources, rules.name === "vulkan", diagnostics);
  }

  /** What a variable of a lowered module stands for. Only Direct3D gives two: a texture's register and its sampler's. */
  find(variable: Variable): readonly Resource[] {
    const root = this.#rootOf(variable);
    return (root && this.resources.get(root)?.get(variable.origin?.fields?.join() ?? "")) ?? [];
  }

  #rootOf({ origin }: Variable): Declared | undefined {
    return origin?.root && (this.firsts.get(origin.root) ?? origin.root);
  }

  #index(resource: Resource): void {
    const byFields = this.resources.get(resource.root.declared) ?? new Map<string, Resource[]>();
    const key = resource.fields.join();
    this.resources.set(resource.root.declared, byFields.set(key, [...(byFields.get(key) ?? []), resource]));
  }
}

/** The files that were given share a global of one name, as linked stages do. An imported module has its own. */
function firstDeclarations(given: readonly DeclaredUnit[], inTurn: readonly DeclaredUnit[]): Map<Declared, Declared> {
  const givenPaths = new Set(given.map(({ path }) => path));
  const byKey = new Map<string, Declared>();
  const firsts = new Map<Declared, Declared>();
  // Each file that was given has read its imports for itself.
  for (const unit of new Set([...inTurn, ...given.flatMap((each) => inOrder([each]))])) {
    for (const each of unit.parameters) {
      const name = each.name === "" ? each.position : `${each.prefix}${each.name} ${each.shape.kind}`;
      const key = `${givenPaths.has(unit.path) ? "" : unit.path} ${name}`;
      const first = byKey.get(key) ?? each;
      byKey.set(key, first);
      firsts.set(each, first);
    }
  }
  return firsts;
}

function globalScope(parameters: readonly Declared[], rules: LayoutRules): UniformScope {
  const bufferKind = kindFor(rules, "b");
  const place = rules.name === "vulkan" ? rules.globals : undefined;
  return {
    parameters,
    bufferKind,
    packing: packingFor(rules, "constants"),
    givenBuffer: place && slot(bufferKind, place.binding, place.set),
  };
}

function entryScope({ parameters, stage }: DeclaredEntryPoint, rules: LayoutRules): UniformScope {
  const pushed = isAmong(stage, Stages.RayTracing) ? "shaderRecord" : "pushConstantBuffer";
  return {
    parameters: parameters.filter(({ direction }) => direction === "uniform"),
    bufferKind: rules.name === "vulkan" ? pushed : "constantBuffer",
    packing: packingFor(rules, "pushed"),
  };
}
