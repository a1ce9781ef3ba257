// The plugin, in the hooks that `unplugin` fits to each bundler.

import { normalize } from "node:path";
import type { UnpluginBuildContext, UnpluginContext, UnpluginMessage, UnpluginOptions } from "unplugin";
import type { Diagnostic } from "../../api/index.ts";
import { shaderSuffixes } from "../../core/source/languages.ts";
import { type Disk, REAL_DISK } from "../project/disk.ts";
import { printDiagnostics } from "../shared/pretty.ts";
import { checkOptions, OUTPUTS, type PluginOptions } from "./options.ts";
import { buildShader } from "./shader.ts";

/** Another query, such as Vite's `?raw`, is left to whoever knows it. */
const SHADER_ID = new RegExp(`\\.(${shaderSuffixes().join("|")})(\\?(${OUTPUTS.join("|")}))?$`, "i");

export function hooksFor(options: PluginOptions = {}): UnpluginOptions {
  checkOptions(options);
  /** For each shader that has failed, the paths that it read or sought. */
  const failures = new Map<string, ReadonlySet<string>>();

  function load(this: UnpluginBuildContext & UnpluginContext, id: string): string | undefined {
    const [, path, query] = /^(.*?)(?:\?(\w+))?$/s.exec(id) ?? [];
    const output = OUTPUTS.find((each) => each === query) ?? options.output ?? "glsl";
    const sought = new Set<string>();
    const disk: Disk = {
      ...REAL_DISK,
      isFile: (each) => sought.add(each) && REAL_DISK.isFile(each),
      read: (each) => {
        sought.add(each);
        this.addWatchFile(each);
        return REAL_DISK.read(each);
      },
    };
    failures.set(id, sought);
    let fault: UnpluginMessage;
    try {
      const { code, diagnostics } = buildShader(normalize(path), output, options, disk);
      if (code !== undefined) {
        failures.delete(id);
        if (diagnostics.length > 0) this.warn(messageOf(diagnostics));
        return code;
      }
      fault = messageOf(diagnostics);
    } catch (error) {
      fault = { message: error instanceof Error ? error.message : `${error}` };
    }
    // The plugin's own stack would only bury the shader's line. Some bundlers throw here, and others go on.
    this.error({ ...fault, stack: "" });
    return "export default undefined;";
  }

  return {
    name: "shadewright",
    enforce: "pre",
    load: { filter: { id: SHADER_ID }, handler: load },
    rollup: {
      // Rollup alone takes a query for a part of the file's name.
      async resolveId(id, importer) {
        const [, path, query] = (SHADER_ID.test(id) && /^(.*)(\?\w+)$/.exec(id)) || [];
        const found = query === undefined ? null : await this.resolve(path, importer);
        return found && found.id + query;
      },
    },
    vite: {
      // Vite learns what a module depends on only when it loads, so it cannot tell what would mend one that failed.
      hotUpdate({ file }) {
        const isAwaited = [...failures.values()].some((sought) => sought.has(normalize(file)));
        if (isAwaited) this.environment.hot.send({ type: "full-reload" });
      },
    },
  };
}

/** As the command prints them, at the place of the first error. */
function messageOf(diagnostics: readonly Diagnostic[]): UnpluginMessage {
  let message = "";
  printDiagnostics(diagnostics, { write: (text) => (message += text) });
  const { file, line, column } = diagnostics.find(({ severity }) => severity === "error") ?? diagnostics[0];
  return { message: message.trimEnd(), id: file, loc: { file, line, column: column - 1 } };
}
