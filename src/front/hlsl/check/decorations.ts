// What attributes, registers and layouts say of a declaration.

import { integerValue } from "../../../core/semantics/constness.ts";
import type { Position } from "../../../core/source/sources.ts";
import { registerShift } from "../../../core/tree/hlsl-layout.ts";
import { type ImageFormatName, imageFormats } from "../../../core/types/image-format.ts";
import { type Layout, UNSET } from "../../../core/types/layout.ts";
import { Flag, Memory, type Qualifier, withFlags, withLayout, withMemory } from "../../../core/types/qualifier.ts";
import { namedValues, noteSemantic } from "../lower/semantics.ts";
import type {
  AttributeSyntax,
  DeclaratorSyntax,
  ExpressionSyntax,
  LayoutSyntax,
  RegisterSyntax,
  Suffixes,
} from "../syntax.ts";
import type { Context } from "./context.ts";
import type { Declaration, DeclaredType } from "./declared.ts";
import { checkExpression } from "./expressions.ts";
import { withDimensions } from "./types.ts";

type Declarator = Pick<DeclaratorSyntax, "name" | "position" | "dimensions" | "suffixes">;

export function declarationOf(
  context: Context,
  declared: DeclaredType,
  attributes: readonly AttributeSyntax[],
  declarator: Declarator,
): Declaration {
  const { name, position, suffixes } = declarator;
  const { semantic, register, packOffset, layout = [] } = suffixes;
  let qualifier = applyLayout(context, declared.qualifier, layout);
  for (const attribute of attributes) qualifier = applyAttribute(context, qualifier, attribute);
  const vulkanLayout = qualifier.layout;
  if (register !== undefined) qualifier = applyRegister(context, qualifier, register);
  if (packOffset !== undefined) qualifier = applyPackOffset(context, qualifier, packOffset);
  if (semantic !== undefined) noteSemantic(context, semantic);
  const type = withDimensions(context, declared.type, declarator.dimensions);
  return { ...declared, name, position, type, qualifier, semantic, register, attributes, vulkanLayout };
}

/** 0, after an error, for anything but a constant integer that is not negative. */
export function checkCount(
  context: Context,
  position: Position,
  subject: string,
  syntax: ExpressionSyntax | undefined,
): number {
  const value = syntax && integerValue(checkExpression(context, syntax));
  if (value !== undefined && value >= 0) return value;
  context.diagnostics.error(position, "bad-attribute", `'${subject}' needs a constant integer that is not negative`);
  return 0;
}

type NumberField =
  "location" | "component" | "index" | "set" | "binding" | "offset" | "align" | "constantId" | "attachmentIndex";

/** The field that each argument sets. Only the first argument must be given. */
const numberedAttributes: Readonly<Record<string, readonly NumberField[]>> = {
  "vk::location": ["location"],
  "vk::index": ["index"],
  "vk::offset": ["offset"],
  "vk::binding": ["binding", "set"],
  "gl::binding": ["binding", "set"],
  "vk::constant_id": ["constantId"],
  "vk::input_attachment_index": ["attachmentIndex"],
};

function applyAttribute(context: Context, base: Qualifier, { name, position, args }: AttributeSyntax): Qualifier {
  if (Object.hasOwn(numberedAttributes, name)) {
    const fields = numberedAttributes[name].slice(0, Math.max(args.length, 1));
    const changes: Partial<Layout> = Object.fromEntries(
      fields.map((field, i) => [field, checkCount(context, position, name, args[i])]),
    );
    return withNumbers(base, name.endsWith("::binding") ? { set: 0, ...changes } : changes);
  }
  const format = Object.keys(imageFormats).find((each) => name === `spv::format_${each.replaceAll("_", "")}`);
  if (format !== undefined) return withLayout(base, { format: format as ImageFormatName });
  const word = args[0]?.kind === "string" ? args[0].text : "";
  switch (name) {
    case "push_constant":
    case "vk::push_constant":
      return withLayout(base, { isPushConstant: true });
    case "vk::global_cbuffer_binding":
      context.buffers.placeGlobals(args.map((argument) => checkCount(context, position, name, argument)));
      return base;
    case "vk::shader_record_ext":
    case "vk::shader_record_nv":
    case "vk::shader_record":
      return withLayout(base, { isShaderRecord: true });
    case "specializationconstant":
    case "vk::specialization_constant":
      return withNumbers(base, { constantId: freeConstantId(context) });
    case "vk::builtin": {
      const builtIn = Object.hasOwn(namedValues, word) ? namedValues[word]?.builtIn : undefined;
      if (builtIn === undefined && !context.module.quirks.keepsIllegalForms) {
        context.diagnostics.error(
          position,
          "bad-attribute",
          `'${name}' takes one of ${Object.keys(namedValues).join(", ")}`,
        );
      }
      return { ...base, builtIn };
    }
    case "vk::image_format":
    case "format":
      return withLayout(base, { format: formatNamed(context, position, word) });
    case "spv::format_unknown":
      return withLayout(base, { format: undefined });
    case "spv::nonwritable":
      return withMemory(base, base.memory | Memory.ReadOnly);
    case "spv::nonreadable":
      return withMemory(base, base.memory | Memory.WriteOnly);
    default:
      return base;
  }
}

function formatNamed({ diagnostics }: Context, position: Position, word: string): ImageFormatName | undefined {
  const bare = word.replaceAll("_", "").toLowerCase().replace("r11g11", "r11fg11f");
  const format = Object.keys(imageFormats).find((each) => each.replaceAll("_", "") === bare);
  if (format === undefined && bare !== "unknown")
    diagnostics.error(position, "bad-attribute", `'${word}' is not an image format`);
  return format as ImageFormatName | undefined;
}

/** The first that no earlier constant has. */
function freeConstantId({ module }: Context): number {
  const taken = new Set(module.globals.map((each) => each.qualifier.layout.constantId));
  let id = 0;
  while (taken.has(id)) id++;
  return id;
}

function withNumbers(base: Qualifier, changes: Partial<Layout>): Qualifier {
  const changed = withLayout(base, changes);
  return changes.constantId === undefined ? changed : withFlags(changed, changed.flags | Flag.SpecConstant);
}

const layoutFields = new Map<string, NumberField>([
  ["location", "location"],
  ["component", "component"],
  ["index", "index"],
  ["set", "set"],
  ["binding", "binding"],
  ["offset", "offset"],
  ["align", "align"],
  ["constant_id", "constantId"],
  ["input_attachment_index", "attachmentIndex"],
]);

const layoutWords = new Map<string, Partial<Layout>>([
  ["push_constant", { isPushConstant: true }],
  ["row_major", { matrixOrder: "column_major" }],
  ["column_major", { matrixOrder: "row_major" }],
]);

export function applyLayout(context: Context, base: Qualifier, items: readonly LayoutSyntax[]): Qualifier {
  return items.reduce((qualifier, { name, position, value }) => {
    const field = layoutFields.get(name.toLowerCase());
    const changes = field
      ? { [field]: checkCount(context, position, name, value) }
      : layoutWords.get(name.toLowerCase());
    if (changes === undefined)
      context.diagnostics.error(position, "unknown-layout", `'${name}' is not a layout qualifier of HLSL`);
    return changes ? withNumbers(qualifier, changes) : qualifier;
  }, base);
}

/** The bytes in one constant register. */
const REGISTER_BYTES = 16;

/** An attribute's binding and set come before those of a register. */
function applyRegister(
  { diagnostics, options }: Context,
  base: Qualifier,
  { name, position, profile, subscript, space }: RegisterSyntax,
): Qualifier {
  const [, letter = "", digits] = /^([a-z]?)(\d*)$/i.exec(name) ?? [];
  const number = Number(digits);
  if (profile !== undefined)
    diagnostics.warn(position, "ignored", `the profile '${profile}' is ignored`, { facts: ["register"] });
  if (digits === undefined || (space !== undefined && !/^space\d+$/.test(space))) {
    diagnostics.error(position, "bad-layout", "a register is written as 't3' or 't3, space1'");
    return base;
  }
  let { binding, set, offset } = base.layout;
  const spaceNumber = Number(space?.slice("space".length) ?? 0);
  const shift = registerShift(options.shifts ?? [], letter.toLowerCase(), spaceNumber);
  if (binding === UNSET && number + subscript + shift < 0 && !options.hasSlangLayout) {
    diagnostics.error(position, "bad-layout", `the shift makes the binding of '${name}' negative`);
  }
  if (/c/i.test(letter)) offset = number * REGISTER_BYTES;
  else if (/[btsu]/i.test(letter)) binding = binding === UNSET ? number + subscript + shift : binding;
  else if (letter !== "")
    diagnostics.warn(position, "bad-layout", `the register '${name}' is of no known kind, and is ignored`);
  if (space !== undefined && set === UNSET) set = spaceNumber;
  return withLayout(base, { binding, set, offset, ...options.registerSlots?.get(name) });
}

function applyPackOffset(
  { diagnostics }: Context,
  base: Qualifier,
  { name, position, component = "x" }: NonNullable<Suffixes["packOffset"]>,
): Qualifier {
  const index = ["x", "y", "z", "w"].indexOf(component);
  if (/^c\d*$/.test(name) && index >= 0) {
    return name === "c" ? base : withLayout(base, { offset: Number(name.slice(1)) * REGISTER_BYTES + index * 4 });
  }
  diagnostics.error(position, "bad-layout", "'packoffset' is written as 'c3' or 'c3.y'");
  return base;
}
