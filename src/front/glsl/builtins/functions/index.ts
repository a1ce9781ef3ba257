// Finds the overloads that a dialect has for a name, and keeps them for later compiles.

import { intrinsicNamed } from "../../../../core/intrinsics/index.ts";
import type { Basic } from "../../../../core/types/basic.ts";
import { GLOBAL } from "../../../../core/types/qualifier.ts";
import { isNumeric } from "../../../../core/types/queries.ts";
import { scalarType, type Type, TypeKind } from "../../../../core/types/type.ts";
import type { Dialect, Feature } from "../../language/dialect.ts";
import { since } from "../versions.ts";
import { bitFunctions } from "./bits.ts";
import { cooperativeFunctions } from "./cooperative.ts";
import { encodedFloatFunctions } from "./encoded-floats.ts";
import { extensionFunctions } from "./extensions.ts";
import {
  type BuiltInSignature,
  type Components,
  type Family,
  type Focus,
  type Overloads,
  type Prototype,
  WITH_SIZED_TYPES,
} from "./family.ts";
import { hitObjectFunctions } from "./hit-objects.ts";
import { imageProcessingFunctions } from "./image-processing.ts";
import { imageFunctions } from "./images.ts";
import { legacyTextureFunctions } from "./legacy-textures.ts";
import { mathFunctions } from "./math.ts";
import { memoryFunctions } from "./memory.ts";
import { rayFunctions } from "./rays.ts";
import { expandSignatures } from "./signatures.ts";
import { stageFunctions } from "./stages.ts";
import { subgroupFunctions } from "./subgroups.ts";
import { textureFunctions } from "./textures.ts";
import { vectorFunctions } from "./vectors.ts";

/** A family is built only for a name that it might have, so that most shaders build two or three. */
const FAMILIES: readonly (readonly [build: () => Family, mightHave?: RegExp])[] = [
  [mathFunctions],
  [vectorFunctions],
  [textureFunctions, /^(tex|sparseTex|subpass)/],
  [stageFunctions, /^(dFd|fwidth|interpolateAt|Emit|End|ftransform)/],
  [bitFunctions, /^(bit|find|pack|unpack)|BitsTo|Carry|Borrow|Extended/],
  [imageFunctions, /^(image|sparseImage)/],
  [memoryFunctions, /^atomic|arrier/],
  [legacyTextureFunctions, /^(texture|shadow)([123]D|Cube)/],
  [rayFunctions, /^(rayQuery|trace|executeCallable|fetchMicro|terminateRay)|Intersection/],
  [subgroupFunctions, /^subgroup|Invocation|(ARB|AMD|NV)$/],
  [extensionFunctions, /(EXT|ARB|AMD|NV|3|Zeros|Saturate|32x16)$|^(average|absoluteDifference|controlBarrier)/],
  [imageProcessingFunctions, /(AMD|NV|QCOM)$/],
  [cooperativeFunctions, /^coop|Tensor|(QCOM|ARM)$/],
  [hitObjectFunctions, /^(hitObject|reorderThread)/],
  [encodedFloatFunctions, /EXT$/],
];
const builtFamilies: Family[] = [];
let allNames: readonly string[] | undefined;

interface Expansions {
  readonly rows: readonly Overloads[];
  /** By `dialectKey`. */
  readonly signatures: Map<number, Map<Focus, readonly BuiltInSignature[]>>;
}

const expansions = new Map<string, Expansions>();

function rowsNamed(name: string): Overloads[] | undefined {
  for (let i = 0; i < FAMILIES.length; i++) {
    const [build, mightHave] = FAMILIES[i];
    if (mightHave?.test(name) === false) continue;
    builtFamilies[i] ??= build();
    if (Object.hasOwn(builtFamilies[i], name)) return [builtFamilies[i][name], laterOverloads(name)].flat();
  }
  return undefined;
}

/** The names that some dialect has. */
export function builtInFunctionNames(): readonly string[] {
  allNames ??= FAMILIES.flatMap(([build]) => Object.keys(build()));
  return allNames;
}

/** Where the function's overloads exist, whatever the dialect. */
export function functionAvailability(name: string): Feature[] {
  return (rowsNamed(name) ?? []).flatMap(({ where }) => where ?? []);
}

/** The overloads that the dialect has of a built-in function, if the name is one's. */
export function builtInFunctions(name: string, dialect: Dialect): readonly BuiltInSignature[] | undefined {
  const signatures = signaturesOf(name, dialect, undefined);
  return signatures.length > 0 ? signatures : undefined;
}

/**
 * Some of the overloads, among which a call whose first argument has this type nearly always finds an exact match. A
 * function has up to hundreds, and to make and search them all would take longer than the rest of a small compile.
 */
export function likelyOverloads(name: string, dialect: Dialect, first: Type): readonly BuiltInSignature[] {
  if (first.kind === TypeKind.Sampler) return signaturesOf(name, dialect, first);
  return isNumeric(first) ? signaturesOf(name, dialect, scalarType(first.basic)) : NO_SIGNATURES;
}

const NO_SIGNATURES: readonly BuiltInSignature[] = [];

function signaturesOf(name: string, dialect: Dialect, focus: Focus): readonly BuiltInSignature[] {
  let known = expansions.get(name);
  if (known === undefined) {
    const rows = rowsNamed(name);
    if (rows === undefined) return NO_SIGNATURES;
    known = { rows, signatures: new Map() };
    expansions.set(name, known);
  }
  const key = dialectKey(dialect);
  let byFocus = known.signatures.get(key);
  if (byFocus === undefined) {
    byFocus = new Map();
    known.signatures.set(key, byFocus);
  }
  let signatures = byFocus.get(focus);
  if (signatures === undefined) {
    signatures = expand(name, known.rows, dialect, focus);
    byFocus.set(focus, signatures);
  }
  return signatures;
}

/** All that a `where` may depend on. */
function dialectKey({ version, stage, profile, isEs, isVulkan, makesSpirv, takesOpenGl, isWebGl }: Dialect): number {
  const traits = (isEs ? 1 : 0) | (profile === "compatibility" ? 2 : 0) | (isVulkan ? 4 : 0) | (makesSpirv ? 8 : 0);
  return (version << 10) | (isWebGl ? 0x200 : 0) | (takesOpenGl ? 0x100 : 0) | (stage << 4) | traits;
}

function expand(name: string, rows: readonly Overloads[], dialect: Dialect, focus: Focus): BuiltInSignature[] {
  const signatures: BuiltInSignature[] = [];
  for (const overloads of rows) {
    if (overloads.where !== undefined && !dialect.has(overloads.where)) continue;
    const { needs, isVariadic = false, isGeneric = false } = overloads;
    // Such an overload is chosen by other rules, and hides those after it.
    if (focus !== undefined && (isVariadic || isGeneric)) break;
    const intrinsic = intrinsicNamed(overloads.intrinsic ?? name);
    for (const { parameters, returnType, returnPrecision } of prototypesOf(overloads, dialect, focus)) {
      signatures.push({
        name,
        parameters,
        returnType,
        returnQualifier: GLOBAL,
        returnPrecision,
        intrinsic,
        needs,
        isVariadic,
        isGeneric,
      });
    }
  }
  return signatures;
}

function prototypesOf({ signatures, over }: Overloads, dialect: Dialect, focus: Focus): Prototype[] {
  if (typeof signatures !== "string") return signatures(dialect, focus);
  if (over === undefined) return focus?.kind === TypeKind.Sampler ? [] : expandSignatures(signatures, dialect);
  const basics = componentsIn(over, dialect, focus);
  return basics.length > 0 ? expandSignatures(signatures, dialect, basics) : [];
}

function componentsIn(components: Components, dialect: Dialect, focus: Focus): Basic[] {
  if (focus === undefined) return components.flatMap(([where, ...basics]) => (dialect.has(where) ? basics : []));
  return components.some((row) => row.includes(focus.basic) && dialect.has(row[0])) ? [focus.basic] : [];
}

const VECTOR_OPERANDS: Readonly<Partial<Record<string, number>>> = {
  atan: 1,
  exp: 1,
  log: 1,
  tanh: 1,
  max: 2,
  min: 2,
  step: 2,
  clamp: 3,
  fma: 3,
};

function laterOverloads(name: string): Overloads[] {
  if (name === "dot") return [{ signatures: "bfloat16_t(gen<bfloat16_t>, gen<bfloat16_t>)", where: WITH_SIZED_TYPES }];
  const count = VECTOR_OPERANDS[name];
  if (count === undefined) return [];
  const signatures = `coopvecNV(coopvecNV${", coopvecNV".repeat(count - 1)})`;
  return [{ signatures, where: since(450), isGeneric: true }];
}
