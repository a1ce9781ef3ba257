// The public module "shadewright/plugin". Whatever is exported here is a promise to users, and stays.
//
// The results have the least types that each bundler accepts, so that the types of the other three are not needed.

import { createUnplugin } from "unplugin";
import { hooksFor } from "./hooks.ts";
import type { PluginOptions } from "./options.ts";

export type { PluginOptions };

const plugin = createUnplugin<PluginOptions | undefined, false>((options = {}) =>
  hooksFor(options, () => vite(options)),
);

/** In the place of vite-plugin-glsl, which checks nothing. So a mistake in text is only a warning here. */
export default function glsl(options?: PluginOptions): { name: string } {
  return vite({ check: "warning", warnDuplicatedImports: true, ...options });
}

export function vite(options?: PluginOptions): { name: string } {
  return plugin.vite(options) as { name: string };
}

export function rollup(options?: PluginOptions): { name: string } {
  return plugin.rollup(options) as { name: string };
}

export function webpack(options?: PluginOptions): { apply(compiler: unknown): void } {
  return plugin.webpack(options);
}

export function esbuild(options?: PluginOptions): { name: string; setup(build: unknown): void } {
  return plugin.esbuild(options);
}
