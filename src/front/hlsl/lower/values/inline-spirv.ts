// What the `vk::ext_` attributes ask of the module, and the calls of functions that are instructions.

import type { Position } from "../../../../core/source/sources.ts";
import { intrinsicNode } from "../../../../core/tree/build.ts";
import { type Expression, NodeKind } from "../../../../core/tree/nodes.ts";
import { TEMPORARY, withLayout } from "../../../../core/types/qualifier.ts";
import type { RawDeclaration, RawInstruction } from "../../../../core/types/raw.ts";
import type { Type } from "../../../../core/types/type.ts";
import type { FunctionDecl } from "../../program/declarations.ts";
import type { Lowering } from "./state.ts";

/** The entry points that come to the code at hand declare them. */
export function declareWhenReached(context: Lowering, declarations: readonly RawDeclaration[]): void {
  if (declarations.length > 0) context.whenReached(() => void context.module.modes.raw.push(...declarations));
}

export function callInstruction(
  { diagnostics }: Lowering,
  position: Position,
  declared: FunctionDecl,
  instruction: RawInstruction,
  result: Type,
  args: Expression[],
): Expression {
  const parameters = declared.parameters.map(({ name, annotations }, i) => {
    const { raw } = annotations.layout;
    if (raw?.passing === "literal" && args[i].kind !== NodeKind.Constant)
      diagnostics.error(position, "not-constant", `'${name}' is a 'vk::ext_literal', and must be given a constant`);
    return { type: args[i].type, qualifier: withLayout(TEMPORARY, { raw }) };
  });
  const lowering = { form: "raw", ...instruction, parameters } as const;
  const intrinsic = { name: `@${declared.name}`, lowering, fold: undefined };
  return intrinsicNode(position, result, intrinsic, args);
}
