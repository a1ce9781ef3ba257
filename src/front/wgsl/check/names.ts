// What to say of a name that is not declared, or is not the kind of thing that its place asks for.

import { didYouMean } from "../../../core/source/suggest.ts";
import { Meaning } from "../builtins/predeclared.ts";
import { DeclarationKind, type Identifier } from "../model/syntax.ts";
import { INVALID, type Type } from "../model/types.ts";
import type { Checker } from "./checker.ts";

/** What people write who come from GLSL or HLSL. */
const FOREIGN_NAMES: ReadonlyMap<string, string> = new Map(
  "float:f32 int:i32 uint:u32 half:f16 float2:vec2f float3:vec3f float4:vec4f ivec2:vec2i ivec3:vec3i ivec4:vec4i uvec2:vec2u uvec3:vec3u uvec4:vec4u mat2:mat2x2f mat3:mat3x3f mat4:mat4x4f float4x4:mat4x4f lerp:mix frac:fract rsqrt:inverseSqrt dFdx:dpdx dFdy:dpdy ddx:dpdx ddy:dpdy texture:textureSample texelFetch:textureLoad textureSize:textureDimensions"
    .split(" ")
    .map((pair) => pair.split(":") as [string, string]),
);

/** Looking for a near name takes time in proportion to the module. */
const MOST_SUGGESTIONS = 100;

/** Reports that the name is not `wanted`, which is such as "a type". */
export function refuseName(c: Checker, node: Identifier, wanted: string): Type {
  const { text } = node.name;
  if (node.declaration?.isDamaged) return INVALID;
  const found = describe(c, node);
  if (found !== undefined) return c.error(node.position, "type-mismatch", `'${text}' is ${found}, and not ${wanted}`);
  const hint = c.diagnostics.errorCount < MOST_SUGGESTIONS ? suggestion(c, node) : undefined;
  return c.error(node.position, "undeclared", `'${text}' is not declared`, hint);
}

function suggestion(c: Checker, { name: { text }, position }: Identifier): string | undefined {
  const foreign = FOREIGN_NAMES.get(text);
  if (foreign !== undefined) return `did you mean '${foreign}'?`;
  const locals = c.function?.locals.filter((local) => local.position < position && position <= local.scopeEnd) ?? [];
  const declared = [...locals, ...c.program.ordered].map(({ name }) => name.text);
  return didYouMean(text, [...declared, ...c.predeclared.keys()]);
}

const DECLARATIONS: Readonly<Record<DeclarationKind, string>> = {
  [DeclarationKind.Const]: "a 'const'",
  [DeclarationKind.Override]: "an 'override'",
  [DeclarationKind.Let]: "a 'let'",
  [DeclarationKind.Var]: "a variable",
  [DeclarationKind.Parameter]: "a parameter",
  [DeclarationKind.Alias]: "a type",
  [DeclarationKind.Struct]: "a type",
  [DeclarationKind.Function]: "a function",
  [DeclarationKind.Assertion]: "an assertion",
};

export const MEANINGS: Readonly<Partial<Record<Meaning, string>>> = {
  [Meaning.Function]: "a built-in function",
  [Meaning.AddressSpace]: "an address space",
  [Meaning.AccessMode]: "an access mode",
  [Meaning.TexelFormat]: "a texel format",
};

/** Such as "a parameter". Undefined if the name is not declared. */
export function describe(c: Checker, { declaration, name }: Identifier): string | undefined {
  if (declaration !== undefined) return DECLARATIONS[declaration.kind];
  const meaning = c.predeclared.get(name.text)?.meaning;
  return meaning === undefined ? undefined : (MEANINGS[meaning] ?? "a type");
}

export function refuseTemplate(c: Checker, node: Identifier): Type {
  return c.errorIn(node, "bad-type", `'${node.name.text}' takes no template list`);
}
