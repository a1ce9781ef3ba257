// The extensions' built-in functions, with those that only HLSL and Slang have.

import type { IntrinsicNode } from "../../../core/tree/nodes.ts";
import type { Id } from "../../../spirv/builder/words.ts";
import type { Emitter } from "../state/emitter.ts";
import { emitAssembly } from "./assembly.ts";
import { emitExtension } from "./extensions.ts";
import { pointerRules } from "./pointers.ts";

export function emitAnyExtension(e: Emitter, node: IntrinsicNode): Id {
  const { lowering, name } = node.intrinsic;
  if (lowering.form === "assembly") return emitAssembly(e, node, lowering);
  return (pointerRules[name] ?? emitExtension)(e, node);
}
