// Asks the tables of built-ins directly, for a dialect named as in `#version`.

import { TARGETS } from "../../src/api/names.ts";
import { Diagnostics } from "../../src/core/source/diagnostics.ts";
import { stageOfSuffix } from "../../src/core/source/languages.ts";
import { DEFAULT_RESOURCES } from "../../src/core/source/resources.ts";
import type { Stage } from "../../src/core/source/stage.ts";
import type { Profile } from "../../src/core/tree/module.ts";
import { typeName } from "../../src/core/types/queries.ts";
import { builtInFunctions } from "../../src/front/glsl/builtins/functions/index.ts";
import { BuiltInVariables } from "../../src/front/glsl/builtins/variables/index.ts";
import { Dialect } from "../../src/front/glsl/language/dialect.ts";

type TargetName = keyof typeof TARGETS;

export function dialectOf(version: string, stage = "frag", target: TargetName = "none") {
  const [number, word] = version.split(" ");
  const profile = number === "100" ? "es" : (word ?? (Number(number) < 150 ? "none" : "core"));
  const known = stageOfSuffix(stage) as Stage;
  return new Dialect(Number(number), profile as Profile, known, TARGETS[target], new Diagnostics(), false);
}

/** Each overload, as in "vec2(vec2, float)". */
export function overloadsOf(name: string, version: string, stage?: string, target?: TargetName) {
  return (builtInFunctions(name, dialectOf(version, stage, target)) ?? []).map(
    ({ returnType, parameters }) =>
      `${typeName(returnType)}(${parameters.map(({ type }) => typeName(type)).join(", ")})`,
  );
}

export function variablesOf(version: string, stage?: string, target?: TargetName) {
  return new BuiltInVariables(dialectOf(version, stage, target), DEFAULT_RESOURCES);
}

/** A shader with each statement on a line of its own, from line 1. */
export function shader(version: string, extensions: string[], declarations: string, statements: string[]) {
  const directives = extensions.map((name) => `#extension GL_${name} : enable\n`).join("");
  return `#version ${version}\n${directives}${declarations} void main() {\n#line 1\n${statements.join(";\n")}; }`;
}
