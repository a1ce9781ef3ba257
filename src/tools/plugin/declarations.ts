// Writes the types of a `?program` import beside its shader. TypeScript finds the types of an import that has a query
// only by a pattern, so they are declared for the end of the path as it was written.

import { writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { sourceText } from "../../core/source/decode.ts";
import { REAL_DISK, upwardsFrom } from "../project/disk.ts";
import type { ShaderImport } from "./imports.ts";

export class Declarations {
  /** By an import's path and query, the endings of the paths by which it has been imported. */
  private readonly endings = new Map<string, Set<string>>();
  /** By pattern, the shader that has it. */
  private readonly owners = new Map<string, string>();

  constructor(private readonly isWanted: boolean | undefined) {}

  /** `written` is as in the source, without the query. Its first folder may be an alias. */
  noteImport({ path, query }: ShaderImport, written: string): void {
    const ending = written.replace(/^[^/]*\/(?:\.\.\/)*/, "");
    this.endings.set(path + query, (this.endings.get(path + query) ?? new Set()).add(ending));
  }

  /** Gives warnings. */
  write({ path, query }: ShaderImport, declarations: string): string[] {
    const hasConfig = (folder: string): boolean => REAL_DISK.isFile(join(folder, "tsconfig.json"));
    const isOwn = !path.includes("node_modules");
    if (!(this.isWanted ?? (isOwn && upwardsFrom(dirname(path)).some(hasConfig)))) return [];
    const patterns = [...(this.endings.get(path + query) ?? [basename(path)])]
      .sort()
      .map((ending) => `*/${ending}${query}`);
    const [heading, ...lines] = declarations.trimEnd().split("\n");
    const body = lines.map((line) => line && `  ${line}`).join("\n");
    const text = `${heading}\n${patterns.map((pattern) => `\ndeclare module ${JSON.stringify(pattern)} {${body}\n}\n`).join("")}`;
    const file = `${path}${(query || "?program").replace(/[?&]/g, ".").replace(/[^\w.=-]/g, "_")}.d.ts`;
    const earlier = REAL_DISK.isFile(file) ? sourceText(REAL_DISK.read(file)) : undefined;
    if (earlier !== undefined && !earlier.startsWith(heading))
      return [`'${file}' is not generated, so it is left as it is`];
    if (earlier !== text) writeFileSync(file, text);

    const shared = patterns.filter((pattern) => (this.owners.get(pattern) ?? path) !== path);
    for (const pattern of patterns) this.owners.set(pattern, this.owners.get(pattern) ?? path);
    return shared.map(
      (pattern) =>
        `'${path}' and '${this.owners.get(pattern)}' are imported alike, so TypeScript mixes their types; name a folder in one import`,
    );
  }
}
