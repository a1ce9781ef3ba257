// The entry point of a linked module, with its inputs and outputs.

import { Stage } from "../../../core/source/stage.ts";
import type { Declared, DeclaredEntryPoint } from "../../../core/tree/interface.ts";
import type { Module } from "../../../core/tree/module.ts";
import type { Variable } from "../../../core/tree/symbols.ts";
import { isAnonymous } from "../../../core/tree/symbols.ts";
import { UNSET } from "../../../core/types/layout.ts";
import { locationCount } from "../../../core/types/locations.ts";
import { Flag, hasFlag, isStageInterface, Storage } from "../../../core/types/qualifier.ts";
import { TypeKind } from "../../../core/types/type.ts";
import type { BindingKind, EntryPointLayout, VariableLayout } from "../../layout/model.ts";
import { slot } from "../../layout/model.ts";
import type { Locator } from "../../layout/varyings.ts";
import { layOutVaryings } from "../../layout/varyings.ts";
import { globalsIn, interfaceName, isBuiltIn, membersOf, perVertexType } from "../../link/declarations.ts";
import { arrayOf, firstLocation, ModuleTypes } from "./types.ts";

type Interface = Pick<EntryPointLayout, "name" | "parameters" | "result" | "attributes" | "isPerSample">;

const KINDS: Readonly<Partial<Record<Storage, BindingKind>>> = {
  [Storage.In]: "varyingInput",
  [Storage.Out]: "varyingOutput",
  [Storage.RayPayload]: "rayPayload",
  [Storage.IncomingRayPayload]: "rayPayload",
  [Storage.CallableData]: "callablePayload",
  [Storage.IncomingCallableData]: "callablePayload",
  [Storage.HitAttribute]: "hitAttributes",
};

const PER_SAMPLE_INPUTS = ["gl_SampleID", "gl_SamplePosition"];

export function entryPointIn(module: Module, uses: EntryPointLayout["uses"]): EntryPointLayout {
  const { stage, modes, declared } = module;
  return {
    ...(declared?.entryPoint ? declaredInterface(module, declared.entryPoint) : globalInterface(module)),
    stage,
    buffer: undefined,
    groupSize: modes.localSize.map((size) => Math.max(size, 1)),
    groupSizeIds: modes.localSizeIds,
    uses,
  };
}

/** Finds the parts of HLSL's parameters, which lowering has made globals of. */
export function locatorFor(module: Module): Locator {
  const byRoot = new Map<Declared | undefined, Map<string, number>>();
  for (const { qualifier, origin } of module.globals) {
    const { location } = qualifier.layout;
    const locations = byRoot.get(origin?.root) ?? new Map<string, number>();
    const key = `${KINDS[qualifier.storage]} ${origin?.fields ?? ""}`;
    if (location !== UNSET && !locations.has(key)) byRoot.set(origin?.root, locations.set(key, location));
  }
  return (root, fields, kind) => byRoot.get(root)?.get(`${kind} ${fields}`) ?? UNSET;
}

/** The uniform parameters are among the globals of the module. */
function declaredInterface(module: Module, entryPoint: DeclaredEntryPoint): Interface {
  const varyings = layOutVaryings(entryPoint, { name: "vulkan", shifts: [] }, locatorFor(module));
  const parameters = [...varyings.parameters.filter((each) => each !== undefined), ...otherOutputs(module)];
  return { ...varyings, parameters, name: module.entryPointName, attributes: entryPoint.attributes };
}

/** What the parameters do not show: the outputs of a hull shader's patch constant function, and those of a mesh shader. */
export function otherOutputs(module: Module): VariableLayout[] {
  const isOther = ({ qualifier }: Variable): boolean => module.stage === Stage.Mesh || hasFlag(qualifier, Flag.Patch);
  return varyingsAmong(module, globalsIn(module, Storage.Out).filter(isOther));
}

/** A built-in counts only where it has a location, as `gl_FragColor` has. */
function varyingsAmong(module: Module, variables: readonly Variable[]): VariableLayout[] {
  const types = new ModuleTypes(module);
  return variables.flatMap((variable) => {
    const { storage, layout } = variable.qualifier;
    const kind = KINDS[storage];
    const isListed = kind !== undefined && (!isBuiltIn(variable) || layout.location !== UNSET);
    return isListed ? varying(types, variable, kind, module.stage) : [];
  });
}

function globalInterface(module: Module): Interface {
  const parameters = varyingsAmong(module, module.globals);
  const isPerSample = module.stage === Stage.Fragment && readsPerSample(module);
  return { name: module.entryPointName, parameters, result: undefined, attributes: [], isPerSample };
}

function readsPerSample(module: Module): boolean {
  if (PER_SAMPLE_INPUTS.some((name) => module.accessedInterface.has(name))) return true;
  const inputs = globalsIn(module, Storage.In).flatMap((input) => [input, ...membersOf(input.type)]);
  return inputs.some(({ qualifier }) => hasFlag(qualifier, Flag.Sample));
}

function varying(types: ModuleTypes, variable: Variable, kind: BindingKind, stage: Stage): VariableLayout {
  const { type: whole, qualifier } = variable;
  const { layout } = qualifier;
  const name = isAnonymous(variable) ? interfaceName(variable) : variable.name;
  if (!isStageInterface(qualifier)) {
    const type = { ...types.inLocations(whole, undefined, () => 0), sizes: [{ kind, count: 1 }] };
    return { declared: { name, shape: type.shape, layout }, type, slots: [slot(kind, Math.max(layout.location, 0))] };
  }
  const single = perVertexType({ variable, stage });
  const each = types.inLocations(single, kind, (part) => locationCount(part, false));
  const type = whole !== single && whole.kind === TypeKind.Array ? arrayOf(each, whole) : each;
  const ofMembers = firstLocation(whole);
  const location = Number.isFinite(ofMembers) ? ofMembers : layout.location;
  const slots = [slot(kind, location, Math.max(layout.index, 0))];
  return { declared: { name, shape: type.shape, layout }, type, slots, stage };
}
