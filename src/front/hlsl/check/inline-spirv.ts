// The `vk::ext_` attributes, by which a shader spells out SPIR-V in its own numbers.

import { constantNode } from "../../../core/tree/build.ts";
import type { Expression } from "../../../core/tree/nodes.ts";
import { stringConstant } from "../../../core/types/constant.ts";
import { changeLayout } from "../../../core/types/layout.ts";
import type { RawAnnotation, RawQualifiers } from "../../../core/types/raw.ts";
import { STRING, UINT } from "../../../core/types/type.ts";
import { Decoration, StorageClass } from "../../../spirv/generated/enums.ts";
import type { Annotations } from "../program/declarations.ts";
import { ERROR_TY } from "../program/terms.ts";
import { type AttributeSyntax, type ExpressionSyntax, Syntax } from "../syntax/nodes.ts";
import { evaluate } from "./constants.ts";
import type { Context } from "./context.ts";
import { checkValue } from "./expressions.ts";

/** False if it is none of those that are supported. `count` gives an argument that must be a number. */
export function applyInlineSpirv(
  cx: Context,
  annotations: Annotations,
  { name, spelling, position, args }: AttributeSyntax,
  count: (index: number) => number,
): boolean {
  const text = (index: number): string => {
    const syntax = args[index];
    if (syntax?.kind === Syntax.String) return syntax.text;
    cx.error(position, "bad-attribute", `'${spelling}' needs a string`);
    return "";
  };
  const set = (changes: RawQualifiers): void => {
    annotations.layout = changeLayout(annotations.layout, { raw: { ...annotations.layout.raw, ...changes } });
  };
  const decorate = (decoration: RawAnnotation): void =>
    set({ decorations: [...(annotations.layout.raw?.decorations ?? []), decoration] });
  const operands = (): Expression[] => args.slice(1).flatMap((each) => literalOf(cx, spelling, each) ?? []);

  switch (name) {
    case "vk::ext_capability":
      annotations.needs = [...annotations.needs, count(0)];
      break;
    case "vk::ext_extension":
      annotations.needs = [...annotations.needs, text(0)];
      break;
    case "vk::ext_instruction":
      set({ instruction: { id: count(0), set: (args.length > 1 && text(1)) || undefined } });
      break;
    case "vk::ext_reference":
      set({ passing: "reference" });
      break;
    case "vk::ext_literal":
      set({ passing: "literal" });
      break;
    case "vk::ext_storage_class":
      set({ storageClass: count(0) });
      break;
    case "vk::ext_decorate":
    case "vk::ext_decorate_string":
      decorate({ id: count(0), form: name.endsWith("string") ? "strings" : "literals", operands: operands() });
      break;
    case "vk::ext_builtin_input":
    case "vk::ext_builtin_output":
      set({ storageClass: name.endsWith("input") ? StorageClass.Input : StorageClass.Output });
      decorate({ id: Decoration.BuiltIn, form: "literals", operands: [constantNode(position, UINT, [count(0)])] });
      break;
    default:
      return false;
  }
  return true;
}

function literalOf(cx: Context, subject: string, syntax: ExpressionSyntax): Expression | undefined {
  if (syntax.kind === Syntax.String) return constantNode(syntax.position, STRING, stringConstant(syntax.text));
  const node = checkValue(cx, syntax);
  const value = node.type.numeric && evaluate(cx, node);
  if (node.type.numeric && value) return constantNode(node.position, node.type.numeric, value);
  if (node.type !== ERROR_TY) cx.error(node.position, "bad-attribute", `'${subject}' takes only constants`);
  return undefined;
}
