// What holds only for the code that the entry point reaches. One file often has the shaders of several stages.

import type { Position } from "../../../core/source/sources.ts";
import { isAmong, type Stages, stageNames } from "../../../core/source/stage.ts";
import { SpirvVersion } from "../../../core/source/target.ts";
import type { FunctionNode } from "../../../core/tree/nodes.ts";
import { NodeKind } from "../../../core/tree/nodes.ts";
import type { Context } from "./context.ts";

export function whenReached({ whenReached: actions, function: current }: Context, action: () => void): void {
  const list = actions.get(current) ?? [];
  actions.set(current, list);
  list.push(action);
}

export function finishReached({ whenReached: actions, module, stage }: Context): void {
  if (actions.size === 0) return;
  const definitions = new Map<unknown, FunctionNode>();
  for (const item of module.items) if (item.kind === NodeKind.Function) definitions.set(item.signature, item);
  const reached = new Set([undefined, stage.entryPoint?.wrapper]);
  for (const caller of reached) {
    for (const { callee } of caller?.calls ?? module.initializerCalls) reached.add(definitions.get(callee));
    for (const action of actions.get(caller) ?? []) action();
  }
}

export function requireStage(context: Context, position: Position, name: string, stages: Stages): void {
  const { stage } = context.options;
  if (isAmong(stage, stages) || context.module.quirks.keepsIllegalForms) return;
  const message = `'${name}' cannot be used in the ${stageNames[stage].prose} stage`;
  whenReached(context, () => context.diagnostics.error(position, "wrong-stage", message));
}

/** Raises the target if it was not given, and otherwise reports one that is too old. */
export function requireSpirv(context: Context, position: Position, subject: string, least: SpirvVersion): void {
  const { module, options, diagnostics } = context;
  whenReached(context, () => {
    const { target } = module;
    if (target.spirv >= least || target.client === "none") return;
    const [vulkanMinor, spirv] = least > SpirvVersion.V1_3 ? [2, SpirvVersion.V1_5] : [1, SpirvVersion.V1_3];
    if (options.raisesTarget) module.target = { ...target, vulkanMinor, spirv };
    else if (!module.quirks.keepsIllegalForms || least > SpirvVersion.V1_3) {
      const message = `${subject} needs SPIR-V 1.${(least >> 8) & 0xff}`;
      diagnostics.fatal(position, "wrong-target", message, { hint: `compile for vulkan1.${vulkanMinor}` });
    }
  });
}
