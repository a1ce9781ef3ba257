// What attributes, registers and layouts say of a declaration.

import type { Position } from "../../../core/source/sources.ts";
import { didYouMean } from "../../../core/source/suggest.ts";
import { floatValue } from "../../../core/types/constant.ts";
import { type ImageFormatName, imageFormats } from "../../../core/types/image-format.ts";
import { changeLayout, type Layout, takesDescriptor, UNSET } from "../../../core/types/layout.ts";
import { REGISTER_BYTES } from "../../../core/types/packing.ts";
import { Memory } from "../../../core/types/qualifier.ts";
import { SamplerForm } from "../../../core/types/sampler.ts";
import {
  type Annotations,
  type Decl,
  emptyAnnotations,
  emptyCode,
  Home,
  type VariableDecl,
  type WrittenType,
} from "../program/declarations.ts";
import type { AttributeValue } from "../program/program.ts";
import { ERROR_TY, innermostTy, isParameterGroup, Kind, LIST_TY } from "../program/terms.ts";
import {
  type AttributeSyntax,
  type ExpressionSyntax,
  type LayoutSyntax,
  NO_SUFFIXES,
  NONE,
  type RegisterSyntax,
  type Suffixes,
  Syntax,
} from "../syntax/nodes.ts";
import { evaluate, integerOf, termOf } from "./constants.ts";
import type { Checker, Context } from "./context.ts";
import { checkValue } from "./expressions.ts";
import { applyInlineSpirv } from "./inline-spirv.ts";

type NumberField =
  "location" | "component" | "index" | "set" | "binding" | "offset" | "align" | "constantId" | "attachmentIndex";

/** The field that each argument sets. Only the first argument must be given. */
const NUMBERED_ATTRIBUTES: ReadonlyMap<string, readonly NumberField[]> = new Map([
  ["vk::location", ["location"]],
  ["vk::index", ["index"]],
  ["vk::offset", ["offset"]],
  ["vk::binding", ["binding", "set"]],
  ["gl::binding", ["binding", "set"]],
  ["vk::constant_id", ["constantId"]],
  ["vk::input_attachment_index", ["attachmentIndex"]],
]);

const LAYOUT_FIELDS: ReadonlyMap<string, NumberField> = new Map([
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

/** In the tree's terms, where a row of HLSL is a column. */
const LAYOUT_WORDS: ReadonlyMap<string, Partial<Layout>> = new Map([
  ["push_constant", { isPushConstant: true }],
  ["row_major", { matrixOrder: "column_major" }],
  ["column_major", { matrixOrder: "row_major" }],
  ["std140", { packing: "std140" }],
  ["std430", { packing: "std430" }],
  ["scalar", { packing: "scalar" }],
]);

/** The other `vk::` attributes. Those of an entry point are read when it is lowered. */
const VULKAN_ATTRIBUTES =
  `push_constant shader_record shader_record_ext shader_record_nv specialization_constant builtin image_format counter_binding
  global_cbuffer_binding post_depth_coverage early_and_late_tests depth_unchanged combinedimagesampler aliased_pointer restrict_pointer
  stencil_ref_unchanged_front stencil_ref_greater_equal_front stencil_ref_less_equal_front
  stencil_ref_unchanged_back stencil_ref_greater_equal_back stencil_ref_less_equal_back`
    .split(/\s+/)
    .map((name) => `vk::${name}`);

/** HLSL's own, on a function or a variable. Those from `rootsignature` on mean nothing to Vulkan. */
const PLAIN_ATTRIBUTES =
  `shader numthreads maxvertexcount instance domain partitioning outputtopology outputcontrolpoints patchconstantfunc
  earlydepthstencil waveopsincludehelperlanes maximallyreconverges quadderivatives requirefullquads derivativegrouplinear
  derivativegroupquad rootsignature maxtessfactor noinline nodiscard deprecated maybe_unused`.split(/\s+/);

export function needsAnnotations(
  type: WrittenType,
  attributes: readonly AttributeSyntax[],
  suffixes: Readonly<Suffixes>,
): boolean {
  return (
    attributes.length > 0 ||
    suffixes !== NO_SUFFIXES ||
    type.layout.length > 0 ||
    type.primitive !== undefined ||
    type.patch !== undefined
  );
}

export function annotationsOf(
  cx: Context,
  type: WrittenType,
  attributes: readonly AttributeSyntax[],
  suffixes: Readonly<Suffixes>,
): Annotations {
  const annotations = emptyAnnotations();
  annotations.primitive = type.primitive;
  annotations.patch = type.patch;
  annotations.semantic = suffixes.semantic;
  if (suffixes.semantic && /^(sv_target|color)/i.test(suffixes.semantic.name))
    cx.checker.targets.push(suffixes.semantic);
  if (type.layout !== NONE || suffixes.layout !== NONE)
    for (const each of [...type.layout, ...suffixes.layout]) applyLayout(cx, annotations, each);
  for (let i = 0; i < attributes.length; i++) applyAttribute(cx, annotations, attributes[i]);
  annotations.register = suffixes.register && checkRegister(cx, suffixes.register);
  if (annotations.register?.letter === "c")
    annotations.packOffset = Math.max(annotations.register.index, 0) * REGISTER_BYTES;
  if (suffixes.packOffset !== undefined) annotations.packOffset = checkPackOffset(cx, suffixes.packOffset);
  if (annotations.layout.constantId !== UNSET) cx.checker.constantIds.add(annotations.layout.constantId);
  return annotations;
}

/** 0, after an error, for anything but a constant integer that is not negative. */
export function checkCount(
  cx: Context,
  position: Position,
  subject: string,
  syntax: ExpressionSyntax | undefined,
): number {
  const node = syntax && checkValue(cx, syntax);
  const value = node && integerOf(cx, node);
  if (value !== undefined && value >= 0) return value;
  if (node?.type !== ERROR_TY)
    cx.error(position, "bad-attribute", `'${subject}' needs a constant integer that is not negative`);
  return 0;
}

function applyLayout(cx: Context, annotations: Annotations, { name, position, value }: LayoutSyntax): void {
  const field = LAYOUT_FIELDS.get(name.toLowerCase());
  const isFormat = Object.hasOwn(imageFormats, name);
  const changes = field
    ? { [field]: checkCount(cx, position, name, value) }
    : isFormat
      ? { format: name as ImageFormatName }
      : LAYOUT_WORDS.get(name.toLowerCase());
  if (changes === undefined) cx.error(position, "unknown-layout", `'${name}' is not a layout qualifier of HLSL`);
  else annotations.layout = changeLayout(annotations.layout, changes);
  annotations.hasFormat ||= isFormat;
}

function applyAttribute(cx: Context, annotations: Annotations, attribute: AttributeSyntax): void {
  const { name, position, args } = attribute;
  const change = (changes: Partial<Layout>): void => {
    annotations.layout = changeLayout(annotations.layout, changes);
  };
  const fields = NUMBERED_ATTRIBUTES.get(name)?.slice(0, Math.max(args.length, 1));
  const word = args[0]?.kind === Syntax.String ? args[0].text : "";
  if (fields !== undefined) {
    if (name.endsWith("::binding")) change({ set: 0 });
    for (const [i, field] of fields.entries()) change({ [field]: checkCount(cx, position, name, args[i]) });
  } else if (name === "format" || name === "vk::image_format" || name.startsWith("spv::format_")) {
    annotations.hasFormat = true;
    change({ format: formatNamed(cx, position, name.startsWith("spv") ? name.slice("spv::format_".length) : word) });
  } else if (name === "push_constant" || name === "vk::push_constant") change({ isPushConstant: true });
  else if (/^(vk::)?shader_record(_ext|_nv)?$/.test(name)) change({ isShaderRecord: true });
  else if (name === "specializationconstant" || name === "vk::specialization_constant") {
    let constantId = 0;
    while (cx.checker.constantIds.has(constantId)) constantId++;
    change({ constantId });
  } else if (name === "vk::global_cbuffer_binding") {
    const [binding = UNSET, set = UNSET] = args.map((each) => checkCount(cx, position, name, each));
    cx.checker.globalsSlot = { binding, set };
  } else if (name === "vk::counter_binding") annotations.counterBinding = checkCount(cx, position, name, args[0]);
  else if (name === "vk::builtin") annotations.builtIn = { name: word, position };
  else if (name === "vk::combinedimagesampler") annotations.isCombined = true;
  else if (name === "spv::nonwritable") annotations.memory |= Memory.ReadOnly;
  else if (name === "spv::nonreadable") annotations.memory |= Memory.WriteOnly;
  else if (cx.dialect.quirks.ignoresUnknownAttributes) return;
  else if (!applyInlineSpirv(cx, annotations, attribute, (i) => checkCount(cx, position, name, args[i])))
    checkKnown(cx, attribute);
}

function checkKnown(cx: Context, { name, spelling, position }: AttributeSyntax): void {
  if (name.startsWith("vk::")) {
    if (VULKAN_ATTRIBUTES.includes(name)) return;
    const hint = didYouMean(name, [...NUMBERED_ATTRIBUTES.keys(), ...VULKAN_ATTRIBUTES]);
    const lack = name.startsWith("vk::ext_") ? "supported" : "known";
    cx.error(position, "bad-attribute", `the attribute '${spelling}' is not ${lack}`, { hint });
  } else if (!cx.dialect.isSlang && !cx.checker.options.hasSlangLayout && !PLAIN_ATTRIBUTES.includes(name)) {
    // Slang has many more, and lets a program declare its own.
    const hint =
      name === "wavesize" ? "in Vulkan the pipeline says how large a subgroup is" : didYouMean(name, PLAIN_ATTRIBUTES);
    cx.diagnostics.warn(position, "ignored", `the attribute '${spelling}' is ignored`, { hint });
  }
}

/** Reports the attributes that mean nothing on a variable of its kind. */
export function checkPlacement(cx: Context, { annotations, type, home, position, name }: VariableDecl): void {
  const inner = innermostTy(type);
  if (cx.dialect.quirks.ignoresUnknownAttributes || inner === ERROR_TY || inner === LIST_TY || type.isDependent) return;
  const { layout, hasFormat } = annotations;
  const row = inner.kind === Kind.Object ? inner.head : undefined;
  const isTexture = row?.family === "texture";
  const refuse = (attribute: string, what: string): void =>
    void cx.error(position, "bad-attribute", `'${attribute}' is for ${what}, which '${name}' is not`);
  const ignore = (attribute: string): void =>
    cx.diagnostics.warn(position, "ignored", `'${attribute}' is ignored on '${name}'`);

  if (layout.constantId !== UNSET && type.kind !== Kind.Scalar && type.kind !== Kind.Enum)
    refuse("vk::constant_id", "a scalar");
  if (layout.attachmentIndex !== UNSET && !(isTexture && row.form === SamplerForm.Subpass))
    refuse("vk::input_attachment_index", "a 'SubpassInput'");
  if (!takesDescriptor(layout) && row !== undefined && !isParameterGroup(inner) && row.family !== "pointer")
    refuse(layout.isPushConstant ? "vk::push_constant" : "vk::shader_record", "a struct or a constant buffer");
  if (layout.binding !== UNSET && (home === Home.Local || home === Home.Static || home === Home.Shared))
    ignore("vk::binding");
  if (layout.location !== UNSET && (home === Home.Local || home === Home.Uniform)) ignore("vk::location");
  if (hasFormat && (row ? !isTexture : inner.numeric !== undefined)) ignore("vk::image_format");
}

function formatNamed(cx: Context, position: Position, word: string): ImageFormatName | undefined {
  const bare = word.replaceAll("_", "").toLowerCase().replace("r11g11", "r11fg11f");
  const format = Object.keys(imageFormats).find((each) => each.replaceAll("_", "") === bare);
  if (format === undefined && bare !== "unknown")
    cx.error(position, "bad-attribute", `'${word}' is not an image format`);
  return format as ImageFormatName | undefined;
}

function checkRegister(
  cx: Context,
  { name, position, profile, subscript, space }: RegisterSyntax,
): Annotations["register"] {
  const [, written = "", digits] = /^([a-z]?)(\d*)$/i.exec(name) ?? [];
  const letter = written.toLowerCase();
  if (profile !== undefined)
    cx.diagnostics.warn(position, "ignored", `the profile '${profile}' is ignored`, { facts: ["register"] });
  if (digits === undefined || (space !== undefined && !/^space\d+$/.test(space))) {
    cx.error(position, "bad-layout", "a register is written as 't3' or 't3, space1'");
    return undefined;
  }
  if (!"btsuc".includes(letter))
    cx.diagnostics.warn(position, "bad-layout", `the register '${name}' is of no known kind, and is ignored`);
  return {
    name,
    position,
    letter,
    index: digits === "" ? UNSET : Number(digits) + subscript,
    space: space === undefined ? UNSET : Number(space.slice("space".length)),
  };
}

function checkPackOffset(
  cx: Context,
  { name, position, component = "x" }: NonNullable<Suffixes["packOffset"]>,
): number | undefined {
  const index = component.length === 1 ? "xyzw".indexOf(component) : -1;
  if (/^c\d*$/.test(name) && index >= 0)
    return name === "c" ? undefined : Number(name.slice(1)) * REGISTER_BYTES + index * 4;
  cx.error(position, "bad-layout", "'packoffset' is written as 'c3' or 'c3.y'");
  return undefined;
}

/** Only some attributes have arguments that are expressions, so they are checked when they are asked for. */
export function attributeValues(checker: Checker, declared: Decl, { args }: AttributeSyntax): AttributeValue[] {
  const cx = checker.contextOf(declared, emptyCode(), declared.scope);
  return args.map((syntax) => {
    if (syntax.kind === Syntax.String) return syntax.text;
    const node = checkValue(cx, syntax);
    const term = termOf(cx, node);
    if (term === undefined) return node.type.kind === Kind.Scalar ? evaluate(cx, node)?.map(floatValue)[0] : undefined;
    return term.kind === Kind.Specialized ? term.head : term.kind === Kind.Constant ? Number(term.head) : undefined;
  });
}
