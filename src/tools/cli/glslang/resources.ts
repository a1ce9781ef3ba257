// The `.conf` files that give the limits of a device: names and numbers, with white space between.

import { DEFAULT_RESOURCES, type Resources } from "../../../core/source/resources.ts";
import { CommandError } from "../shared/io.ts";

export function printResources(resources = DEFAULT_RESOURCES): string {
  return Object.entries(resources)
    .map(([name, value]) => `${name} ${value}\n`)
    .join("");
}

/** A limit that the file leaves out keeps its default. */
export function parseResources(path: string, text: string, defaults = DEFAULT_RESOURCES): Resources {
  const words = text.match(/\S+/g) ?? [];
  const given: Record<string, number> = {};
  for (let i = 0; i < words.length; i += 2) {
    const [name, value = ""] = words.slice(i, i + 2);
    if (!Object.hasOwn(DEFAULT_RESOURCES, name)) throw new CommandError(`${path}: there is no limit named '${name}'`);
    if (!/^-?\d+$/.test(value)) throw new CommandError(`${path}: '${name}' must be followed by a number`);
    given[name] = Number(value);
  }
  return { ...defaults, ...given };
}
