// The output streams of geometry shaders.

import { Stage } from "../../../core/source/stage.ts";
import { compoundNode } from "../../../core/tree/build.ts";
import type { Expression } from "../../../core/tree/nodes.ts";
import { sameType } from "../../../core/types/queries.ts";
import { VOID } from "../../../core/types/type.ts";
import type { MethodCall } from "../check/calls.ts";
import type { Context } from "../check/context.ts";
import { convertTo, reportMismatch } from "../check/conversions.ts";
import { callIntrinsic, float } from "./build.ts";
import { copy } from "./entry-point.ts";

export function callStreamMethod({ context, position, name, object, args }: MethodCall): Expression | undefined {
  const appends = name === "Append" && args.length === 1;
  if (!appends && !(name === "RestartStrip" && args.length === 0)) return undefined;
  // One file may hold the shaders of several stages. glslang's tree has a zero in place of the call.
  if (context.options.stage !== Stage.Geometry) return float(position, 0);
  if (!appends) return callIntrinsic(position, VOID, "EndPrimitive", []);
  const node = compoundNode(position, VOID, [callIntrinsic(position, VOID, "EmitVertex", [])]);
  const vertex = convertTo(context, args[0], object);
  if (vertex === undefined) reportMismatch(context, position, object, args[0]);
  else context.stage.appends.set(node, vertex);
  return node;
}

/** Puts the copy to the outputs before each vertex is emitted. Appends to the streams of other shaders are never run. */
export function fillAppends(context: Context, stream: Expression | undefined): void {
  for (const [{ position, steps }, vertex] of context.stage.appends) {
    if (stream !== undefined && sameType(stream.type, vertex.type))
      steps.unshift(...copy(context, position, stream, vertex));
  }
}
