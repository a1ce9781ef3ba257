// What reading a project asks of the file system. An editor answers from its unsaved buffers first.

import { readdirSync, readFileSync, statSync } from "node:fs";

import { extname } from "node:path";

import type { Source } from "../../api/options.ts";

export interface Disk {
  isFile(path: string): boolean;
  /** Throws an `Error` that says why, if it cannot. */
  read(path: string): Source;
  /** The names in a folder. Throws if it cannot. */
  list?(folder: string): string[];
}

export const REAL_DISK: Disk = {
  isFile(path: string): boolean {
    try {
      return statSync(path, { throwIfNoEntry: false })?.isFile() === true;
    } catch {
      return false;
    }
  },
  read: (path) => readFileSync(path),
  list: (folder) => readdirSync(folder),
};

/** Those that the server and the plugin take for shaders. */
export const SHADER_SUFFIXES =
  "glsl,hlsl,hlsli,fx,slang,vert,frag,comp,geom,tesc,tese,mesh,task,rgen,rint,rahit,rchit,rmiss,rcall,vs,fs,vsh,fsh";

export function isShaderPath(path: string): boolean {
  return SHADER_SUFFIXES.split(",").includes(extname(path).slice(1).toLowerCase());
}
