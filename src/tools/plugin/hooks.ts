// The plugin, in the hooks that `unplugin` fits to each bundler.

import { readFileSync } from "node:fs";
import { join, normalize, resolve } from "node:path";
import type { UnpluginBuildContext, UnpluginContext, UnpluginMessage, UnpluginOptions } from "unplugin";
import type { Diagnostic } from "../../api/index.ts";
import { type Disk, REAL_DISK, upwardsFrom } from "../project/disk.ts";
import { printDiagnostics } from "../shared/pretty.ts";
import { buildProgram, buildStage } from "./compiled.ts";
import { Declarations } from "./declarations.ts";
import { importReader, type ShaderImport } from "./imports.ts";
import { checkOptions, type PluginOptions } from "./options.ts";
import type { Built, Job } from "./shader.ts";
import { buildText } from "./text.ts";

type Context = UnpluginBuildContext & UnpluginContext;

/** `forWorkers` makes the plugin again, for the builds that Vite runs apart. */
export function hooksFor(options: PluginOptions, forWorkers: () => { name: string }): UnpluginOptions {
  checkOptions(options);
  const importOf = importReader(options);
  const declarations = new Declarations(options.types);
  /** For each shader, the paths that it sought in vain and, if it has failed, those that it read. */
  const awaited = new Map<string, ReadonlySet<string>>();
  let root: string | undefined;

  async function load(this: Context, id: string): Promise<string | undefined> {
    const request = importOf(id);
    if (request === undefined) return undefined;
    const [read, missing] = [new Set<string>(), new Set<string>()];
    const disk = watchedDisk(this, read, missing, (path) => options.watch !== false || path === request.path);
    let fault: UnpluginMessage;
    try {
      const built = await build({ request, given: options, disk, root });
      if (built.code !== undefined) {
        awaited.set(id, missing);
        const remarks = [
          ...(built.remarks ?? []),
          ...(built.declarations ? declarations.write(request, built.declarations) : []),
        ];
        for (const message of remarks) this.warn({ message, id: request.path });
        if (built.diagnostics.length > 0) this.warn(messageOf(built.diagnostics));
        return built.code;
      }
      fault = messageOf(built.diagnostics);
    } catch (error) {
      fault = { message: error instanceof Error ? error.message : `${error}` };
    }
    awaited.set(id, new Set([...read, ...missing]));
    // The plugin's own stack would only bury the shader's line. Some bundlers throw here, and others go on.
    this.error({ ...fault, stack: "" });
    return "export default undefined;";
  }

  /** The file that an import with one of the plugin's queries names, if it is a shader. */
  async function resolveQuery(
    id: string,
    find: (path: string) => Promise<{ id: string } | null>,
  ): Promise<string | null> {
    const [, written, query] = /^(.*?)(\?(?:glsl|spirv|wgsl|program)\b.*)$/s.exec(id) ?? [];
    const found = query === undefined ? null : await find(written);
    const request: ShaderImport | undefined = found ? importOf(found.id + query) : undefined;
    if (!found || request === undefined) return null;
    if (!written.startsWith("/")) declarations.noteImport(request, written);
    return found.id + query;
  }

  return {
    name: "shadewright",
    enforce: "pre",
    loadInclude: (id) => importOf(id) !== undefined,
    load,
    rollup: {
      resolveId(id, importer) {
        return resolveQuery(id, (path) => this.resolve(path, importer));
      },
    },
    vite: {
      config({ root: given = "." }) {
        const plugins = (): { name: string }[] => [forWorkers()];
        return { worker: { plugins: viteVersion(given) < 5 ? (plugins() as never) : plugins } };
      },
      configResolved(config) {
        root = config.root;
      },
      resolveId(id, importer) {
        return id.includes("?program") ? resolveQuery(id, (path) => this.resolve(path, importer)) : null;
      },
      // Vite watches only what a module has read, and only once that has loaded.
      hotUpdate({ file }) {
        const { moduleGraph, hot } = this.environment;
        const ids = [...awaited].flatMap(([id, paths]) => (paths.has(normalize(file)) ? id : []));
        for (const module of ids.map((id) => moduleGraph.getModuleById(id)))
          if (module) moduleGraph.invalidateModule(module);
        if (ids.length > 0) hot.send({ type: "full-reload" });
      },
    },
    webpack({ options: { module } }) {
      // unplugin has just put its rule first. `new URL("./a.frag", import.meta.url)` asks for the file itself.
      Object.assign(module.rules[0] ?? {}, { dependency: { not: ["url"] } });
    },
  };
}

/** Before its version 5 Vite takes the plugins of workers as a list, and after that from a function. */
function viteVersion(root: string): number {
  const manifests = upwardsFrom(resolve(root)).map((folder) => join(folder, "node_modules/vite/package.json"));
  const found = manifests.find(REAL_DISK.isFile);
  return found === undefined ? Infinity : Number.parseInt(JSON.parse(readFileSync(found, "utf8")).version, 10);
}

function build(job: Job): Built | Promise<Built> {
  const output = job.request.output ?? (/\.wgsl$/i.test(job.request.path) ? "glsl" : job.given.output) ?? "glsl";
  if (output === "glsl" && job.request.version === undefined) return buildText(job);
  return output === "program" ? buildProgram(job) : buildStage(job, output);
}

/** Tells the bundler of each file that a shader reads, and webpack of each that it seeks in vain. */
function watchedDisk(
  context: Context,
  read: Set<string>,
  missing: Set<string>,
  isWatched: (path: string) => boolean,
): Disk {
  const native = context.getNativeBuildContext?.();
  return {
    ...REAL_DISK,
    isFile(path) {
      if (REAL_DISK.isFile(path)) return true;
      missing.add(normalize(path));
      if (native?.framework === "webpack") native.loaderContext?.addMissingDependency(normalize(path));
      return false;
    },
    read(path) {
      read.add(path);
      if (isWatched(path)) context.addWatchFile(path);
      return REAL_DISK.read(path);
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
