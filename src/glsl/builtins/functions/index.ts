// Finds the overloads that a dialect has for a name, and keeps them for later compiles.

import { intrinsicNamed } from "../../../intrinsics/index.ts";
import type { Basic } from "../../../types/basic.ts";
import { GLOBAL } from "../../../types/qualifier.ts";
import type { Dialect } from "../../dialect.ts";
import { bitFunctions } from "./bits.ts";
import { extensionFunctions } from "./extensions.ts";
import type { BuiltInSignature, Components, Family, Overloads, Prototype } from "./family.ts";
import { imageProcessingFunctions } from "./image-processing.ts";
import { imageFunctions } from "./images.ts";
import { legacyTextureFunctions } from "./legacy-textures.ts";
import { mathFunctions } from "./math.ts";
import { memoryFunctions } from "./memory.ts";
import { expandSignatures } from "./signatures.ts";
import { stageFunctions } from "./stages.ts";
import { subgroupFunctions } from "./subgroups.ts";
import { textureFunctions } from "./textures.ts";
import { vectorFunctions } from "./vectors.ts";

const FAMILIES = [
  mathFunctions,
  vectorFunctions,
  bitFunctions,
  textureFunctions,
  legacyTextureFunctions,
  imageFunctions,
  memoryFunctions,
  stageFunctions,
  subgroupFunctions,
  extensionFunctions,
  imageProcessingFunctions,
];

let rows: Family | undefined;

/** By name, then by `dialectKey`. */
const expansions = new Map<string, Map<number, readonly BuiltInSignature[]>>();

function allRows(): Family {
  rows ??= Object.assign(Object.create(null) as Family, ...FAMILIES.map((family) => family())) as Family;
  return rows;
}

/** The names that some dialect has. */
export function builtInFunctionNames(): string[] {
  return Object.keys(allRows());
}

/** Undefined where the name is no built-in function's. */
export function builtInFunctions(name: string, dialect: Dialect): readonly BuiltInSignature[] | undefined {
  let byDialect = expansions.get(name);
  if (byDialect === undefined) {
    if (!(name in allRows())) return undefined;
    byDialect = new Map();
    expansions.set(name, byDialect);
  }
  const key = dialectKey(dialect);
  let signatures = byDialect.get(key);
  if (signatures === undefined) {
    signatures = expand(name, dialect);
    byDialect.set(key, signatures);
  }
  return signatures.length > 0 ? signatures : undefined;
}

/** All that a `where` may depend on. */
function dialectKey({ version, stage, profile, isEs, isVulkan, makesSpirv }: Dialect): number {
  const traits = (isEs ? 1 : 0) | (profile === "compatibility" ? 2 : 0) | (isVulkan ? 4 : 0) | (makesSpirv ? 8 : 0);
  return (version << 8) | (stage << 4) | traits;
}

function expand(name: string, dialect: Dialect): BuiltInSignature[] {
  const signatures: BuiltInSignature[] = [];
  for (const overloads of [allRows()[name]].flat()) {
    if (overloads.where !== undefined && !dialect.has(overloads.where)) continue;
    const intrinsic = intrinsicNamed(overloads.intrinsic ?? name);
    const { needs, isVariadic = false } = overloads;
    for (const { parameters, returnType, returnPrecision } of prototypesOf(overloads, dialect)) {
      signatures.push({
        name,
        parameters,
        returnType,
        returnQualifier: GLOBAL,
        returnPrecision,
        intrinsic,
        needs,
        isVariadic,
      });
    }
  }
  return signatures;
}

function prototypesOf({ signatures, over }: Overloads, dialect: Dialect): Prototype[] {
  if (typeof signatures !== "string") return signatures(dialect);
  return expandSignatures(signatures, dialect, over && componentsIn(over, dialect));
}

function componentsIn(components: Components, dialect: Dialect): Basic[] {
  return components.flatMap(([where, ...basics]) => (dialect.has(where) ? basics : []));
}
