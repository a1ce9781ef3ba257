// Slang's JSON as it was in 2022, made from the present form.

import { Stage } from "../../core/source/stage.ts";
import { SPACES } from "../layout/model.ts";
import { SLANG_STAGES } from "./json.ts";
import type { Reflection, Reflection2022 } from "./schema.ts";

const LATER_KEYS = new Set([
  "version",
  "globalScope",
  "scope",
  "sizes",
  "elementStride",
  "format",
  "combined",
  "bindlessSpaceIndex",
]);

const LATER_STAGES: readonly unknown[] = SLANG_STAGES.slice(Stage.Compute + 1);

/** The keys of an entry point that were spelt with a colon inside. */
const WITH_COLON = ["stage", "result"];

export function to2022(program: Reflection): Reflection2022 {
  return convertObject(program, "");
}

/** `owner` is the key that the value stands under. */
function convert(value: unknown, owner: string): unknown {
  if (Array.isArray(value)) return value.map((item) => convert(item, owner));
  if (owner === "kind" && value === SPACES) return "registerSpace";
  return typeof value === "object" && value !== null && owner !== "hashedStrings" ? convertObject(value, owner) : value;
}

function convertObject(value: object, owner: string): Record<string, unknown> {
  const { userAttribs, ...rest }: Record<string, unknown> = { ...value };
  const hasResult = rest.baseShape === "structuredBuffer" || rest.feedback === true;
  const result: Record<string, unknown> = {};
  for (const [key, each] of Object.entries(rest)) {
    const isLater = LATER_KEYS.has(key) || (key === "stage" && LATER_STAGES.includes(each));
    if (isLater || (key === "resultType" && !hasResult)) continue;
    result[owner === "entryPoints" && WITH_COLON.includes(key) ? `${key}:` : key] = convert(each, key);
  }
  if (userAttribs !== undefined && (owner === "fields" || rest.kind === "struct")) result.userAttribs = userAttribs;
  return result;
}
