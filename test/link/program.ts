// Links tiny programs for the linker's tests.

import { DEFAULT_RESOURCES } from "../../src/core/source/resources.ts";
import { Compilation } from "../../src/driver/compilation.ts";
import { ALL_PARTS } from "../../src/driver/parts/all.ts";
import { interfaceName } from "../../src/middle/link/declarations.ts";
import { unitOf } from "../support.ts";

export const MAIN = "void main() {}";

/** Each unit is a stage's suffix and a source. The options are those of the front end and the linker together. */
export function link(units, options = {}) {
  const compilation = new Compilation(ALL_PARTS);
  const modules = units.flatMap(([stage, source]) => compilation.parse(unitOf(source, stage, options)));
  if (compilation.hasErrors) throw new Error(compilation.diagnostics.all.map(({ message }) => message).join("\n"));
  const stages = compilation.link(modules, { resources: DEFAULT_RESOURCES, keepUncalled: false, ...options });
  const messages = (wanted) =>
    compilation.diagnostics.all.filter(({ severity }) => severity === wanted).map(({ message }) => message);
  return { compilation, stages, errors: messages("error"), warnings: messages("warning") };
}

export function linkErrors(units, options) {
  return link(units, options).errors;
}

/** A block goes by its own name, not its instance's. */
export function globalNamed(module, name) {
  return module.globals.find((variable) => interfaceName(variable) === name);
}
