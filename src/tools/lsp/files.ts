// The texts that an editor works on: its buffers over the disk, and the shaders that are embedded in its scripts.

import { sourceText } from "../../core/source/decode.ts";
import { type Embedded, embeddedIn, shaderText } from "../ide/embedded.ts";
import { canonicalPath, type Disk, REAL_DISK } from "../project/disk.ts";

interface OpenBuffer {
  readonly text: string;
  /** What the editor takes it for. */
  readonly languageId: string;
  /** Present for a script. */
  readonly shaders: readonly Embedded[] | undefined;
}

const SCRIPT_LANGUAGES = /^(javascript|typescript)(react)?$|^[jt]sx$|^(vue|svelte|astro|html)$/;
/** An embedded shader has a path of its own, and its offsets are those of the script. */
const EMBEDDED_PATH = /^(.*)#(\d+)\.[gw][lg]sl$/s;

export class Files {
  private readonly buffers = new Map<string, OpenBuffer>();

  get openPaths(): string[] {
    return [...this.buffers.keys()];
  }

  open(path: string, text: string, languageId: string): void {
    const isScript = SCRIPT_LANGUAGES.test(languageId) || /\.[cm]?[jt]sx?$/.test(path);
    this.buffers.set(path, { text, languageId, shaders: isScript ? embeddedIn(text) : undefined });
  }

  close(path: string): void {
    this.buffers.delete(path);
  }

  languageIdOf(path: string): string | undefined {
    return this.buffers.get(path)?.languageId;
  }

  /** The file itself or, for a script, the shaders in it. */
  shadersIn(path: string): string[] {
    return this.buffers.get(path)?.shaders?.map(({ language }, i) => `${path}#${i}.${language}`) ?? [path];
  }

  /** Undefined in the code of a script. */
  shaderAt(path: string, offset: number): string | undefined {
    const index = this.buffers.get(path)?.shaders?.findIndex(({ start, end }) => start <= offset && offset <= end);
    return this.shadersIn(path)[index ?? 0];
  }

  /** The file that a shader's text is in. */
  hostOf(path: string): string {
    const host = EMBEDDED_PATH.exec(path)?.[1];
    return host !== undefined && this.buffers.get(host)?.shaders ? host : path;
  }

  embeddingOf(path: string): Embedded | undefined {
    const [, host, index] = EMBEDDED_PATH.exec(path) ?? [];
    return this.buffers.get(host)?.shaders?.[Number(index)];
  }

  /** Empty for a file that cannot be read. */
  textOf(path: string): string {
    const embedded = this.embeddingOf(path);
    if (embedded !== undefined) return shaderText(this.textOf(this.hostOf(path)), embedded);
    try {
      return this.buffers.get(path)?.text ?? sourceText(REAL_DISK.read(path));
    } catch {
      return "";
    }
  }

  /** `inputs` is given every path that is tried, and `replaced` has texts that come before the buffers'. */
  disk(inputs?: Set<string>, replaced?: ReadonlyMap<string, string>): Disk {
    // A shader may include an open file by another of its names.
    const open = [...[...this.buffers].map(([path, { text }]) => [path, text]), ...(replaced ?? [])];
    const texts = new Map(open.map(([path, text]) => [canonicalPath(path), text]));
    return {
      ...REAL_DISK,
      isFile: (path) => {
        const real = canonicalPath(path);
        inputs?.add(real);
        return texts.has(real) || REAL_DISK.isFile(path);
      },
      read: (path) => texts.get(canonicalPath(path)) ?? REAL_DISK.read(path),
    };
  }
}
