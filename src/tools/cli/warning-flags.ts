// `-W` flags, as C compilers spell them.

import type { WarningLevel, WarningLevels } from "../../core/source/diagnostics.ts";

/** `settings` are what follows each `-W`. Undefined if there are none. The library checks the names. */
export function warningLevels(settings: readonly string[]): WarningLevels | undefined {
  if (settings.length === 0) return undefined;
  const levels = new Map<string, WarningLevel>();
  for (const setting of settings) {
    const [, prefix = "", name] = /^(error=|no-error=|no-)?(.*)$/s.exec(setting) ?? [];
    if (name === "error") levels.set("all", prefix === "" ? "error" : "warning");
    else if (prefix === "error=") levels.set(name, "error");
    else if (prefix === "no-") levels.set(name, "off");
    else if (prefix === "no-error=" || levels.get("all") !== "error") levels.set(name, "warning");
    else levels.set(name, "error");
  }
  return Object.fromEntries(levels);
}
