// What to tell the author of a name that means nothing: where it does exist, or what it may be a misspelling of.

import { didYouMean } from "../../../core/source/suggest.ts";
import { SymbolKind } from "../../../core/tree/symbols.ts";
import { builtInFunctionNames, builtInFunctions, functionAvailability } from "../builtins/functions/index.ts";
import { builtInVariableNames, variableAvailability } from "../builtins/variables/index.ts";
import type { Feature } from "../language/dialect.ts";
import { classify, keywordNames, keywords } from "../language/keywords.ts";
import type { Context } from "./context.ts";

export type Expected = "value" | "function" | "type";

const COMMON_TYPES =
  "void bool int uint float double vec2 vec3 vec4 ivec2 ivec3 ivec4 uvec2 uvec3 uvec4 bvec2 bvec3 bvec4 mat2 mat3 mat4 " +
  "sampler2D sampler3D samplerCube sampler2DArray sampler2DShadow texture2D image2D";

/** Habits from HLSL. */
const HLSL_NAMES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    lerp: "mix",
    frac: "fract",
    rsqrt: "inversesqrt",
    atan2: "atan",
    ddx: "dFdx",
    ddy: "dFdy",
    float2: "vec2",
    float3: "vec3",
    float4: "vec4",
    float3x3: "mat3",
    float4x4: "mat4",
  }),
);

const SYMBOL_KINDS: Readonly<Record<Expected, readonly SymbolKind[]>> = {
  value: [SymbolKind.Variable, SymbolKind.BlockMember],
  function: [SymbolKind.Functions, SymbolKind.Type],
  type: [SymbolKind.Type],
};

export function hintFor(context: Context, text: string, expected: Expected): string | undefined {
  // glslang's log has no place for one.
  if (context.options.onError !== "recover") return undefined;
  const features = availabilityOf(text, expected).filter((feature) => !context.dialect.has(feature));
  if (features.length > 0) {
    // The rows of this family of versions say more than those of the other.
    const own = features.filter(({ es, desktop }) => (context.dialect.isEs ? es : desktop) !== undefined);
    const obstacles = [...own, ...features].map((feature) => context.dialect.obstacle(feature));
    const telling = ["needs", "was removed"].map((start) => obstacles.find((each) => each.startsWith(start)));
    return `'${text}' ${telling[0] ?? telling[1] ?? obstacles[0]}`;
  }
  const renamed = expected === "value" ? undefined : HLSL_NAMES.get(text);
  return renamed
    ? `GLSL calls it '${renamed}'`
    : didYouMean(text, candidates(context, expected), (name) => isHere(context, name));
}

/** A keyword of an extension that is off is read as a name, and it is the next token that makes no sense. */
export function absentKeywordHint({ dialect }: Context, text: string): string | undefined {
  const { available } = keywords[classify(text)];
  return available === undefined || dialect.has(available) ? undefined : `'${text}' ${dialect.obstacle(available)}`;
}

function availabilityOf(text: string, expected: Expected): Feature[] {
  const builtIn = expected === "function" ? functionAvailability(text) : variableAvailability(text);
  const { available } = keywords[classify(text)];
  return builtIn.length > 0 || available === undefined ? builtIn : [available];
}

/** False for a built-in that this version or stage lacks. */
function isHere({ builtIns, dialect, intern }: Context, name: string): boolean {
  if (name.startsWith("gl_")) return builtIns.lookUp(name) !== undefined;
  const isOwn = intern(name).binding !== undefined || functionAvailability(name).length === 0;
  return isOwn || builtInFunctions(name, dialect) !== undefined;
}

/** The shader's own names come first. */
function* candidates(context: Context, expected: Expected): Iterable<string> {
  for (const { text, macro, binding } of context.names()) {
    const symbol = binding?.symbol;
    const isMeant = symbol && SYMBOL_KINDS[expected].includes(symbol.kind) && !context.recovery.isStandIn(symbol);
    if (isMeant || macro?.trace !== undefined) yield text;
  }
  if (expected === "value") yield* builtInVariableNames();
  if (expected === "function") yield* builtInFunctionNames();
  if (expected !== "value") yield* COMMON_TYPES.split(" ");
  yield* keywordNames();
}
