// Finds how an intrinsic function or a built-in method is lowered.

import { isConstant } from "../../../../core/semantics/constness.ts";
import { Stage } from "../../../../core/source/stage.ts";
import { compoundNode } from "../../../../core/tree/build.ts";
import type { Expression } from "../../../../core/tree/nodes.ts";
import { TypeKind, VOID } from "../../../../core/types/type.ts";
import { SpirvVersion } from "../../../../spirv/version.ts";
import { intrinsicRow } from "../../library/intrinsics.ts";
import { callIntrinsic, float } from "../values/build.ts";
import { toType } from "../values/conversions.ts";
import { requireSpirv, requireStage } from "../values/state.ts";
import { lowerAtomic } from "./atomics.ts";
import { callBufferMethod } from "./buffer-methods.ts";
import { type Call, type Lowerings, lowerShared, type MethodCall } from "./calls.ts";
import { directX9Lowerings } from "./directx9.ts";
import { callHitMethod, hitObjectLowerings } from "./hit-objects.ts";
import { mathLowerings } from "./math.ts";
import { callQueryMethod } from "./ray-queries.ts";
import { rayLowerings } from "./rays.ts";
import { formQuads, stageLowerings } from "./stages.ts";
import { callTextureMethod } from "./texture-methods.ts";

const unbuilt = [mathLowerings, stageLowerings, rayLowerings, directX9Lowerings, hitObjectLowerings];
const built = new Map<string, Lowerings[string]>();

/** A family is built when a search first reaches it, so the commonest come first. */
function loweringNamed(name: string): Lowerings[string] | undefined {
  for (;;) {
    const known = built.get(name);
    const family = known === undefined ? unbuilt.shift()?.() : undefined;
    if (family === undefined) return known;
    for (const each in family) built.set(each, family[each]);
  }
}

export function lowerIntrinsic(call: Call): Expression {
  const { context, position, name, args, source } = call;
  if (source.receiver !== "none")
    return lowerMethod({ context, position, name, args: args.slice(1), result: call.result, source, object: args[0] });
  const row = intrinsicRow(name, false) ?? intrinsicRow(name, true);
  if (row?.stages !== undefined) requireStage(context, position, name, row.stages);
  if (row?.spirv !== undefined) requireSpirv(context, position, `'${name}'`, row.spirv);
  if (name === "QuadReadLaneAt" && !isConstant(args[1]))
    requireSpirv(context, position, `'${name}' of a lane that is not constant`, SpirvVersion.V1_5);
  if (row?.shared === undefined) return (loweringNamed(name) ?? lowerAtomic)(call);
  if (row.signature === "SVM F T(T)" && row.stages !== undefined) formQuads(call);
  return lowerShared(call, row.shared);
}

function lowerMethod(call: MethodCall): Expression {
  const { context, object, source } = call;
  const traits = context.buffers.traitsOf(object.type);
  if (object.type.kind === TypeKind.Sampler) return callTextureMethod(call, object.type);
  if (traits !== undefined) return callBufferMethod(call, traits);
  if (source.receiver === "hit-object") return callHitMethod(call);
  return source.receiver === "stream" ? callStreamMethod(call) : callQueryMethod(call);
}

function callStreamMethod({ context, position, name, object, args }: MethodCall): Expression {
  // One file may hold the shaders of several stages. glslang's tree has a zero in place of the call.
  if (context.module.stage !== Stage.Geometry) return float(position, 0);
  if (name !== "Append") return callIntrinsic(position, VOID, "EndPrimitive", []);
  const node = compoundNode(position, VOID, [callIntrinsic(position, VOID, "EmitVertex", [])]);
  context.stage.appends.set(node, toType(context, args[0], object.type));
  return node;
}
