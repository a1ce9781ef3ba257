// What the page asks of the worker, and what comes back.

import type { GlslVersion } from "../../../src/back/glsl/result.ts";
import type { EntityKind, Span } from "../../../src/tools/ide/entity.ts";
import type { Hover } from "../../../src/tools/ide/hover.ts";
import type { EntryPoint } from "../project/entry-points.ts";
import type { Project } from "../project/project.ts";
import type { Block } from "./blocks.ts";
import type { Api, Scene } from "./scene.ts";

export type TextView = "spirv" | "wgsl" | "glsl" | "hlsl" | "metal" | "typescript" | "reflection" | "tree";
export type View = "preview" | TextView;

/** Only what is to be seen is made. */
export interface Job {
  readonly project: Project;
  readonly view: View;
  readonly glslVersion: GlslVersion;
  /** Undefined while the preview has none. */
  readonly api: Api | undefined;
}

/** Lines and columns are the editor's, whatever `#line` says. */
export interface Problem {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly end: { readonly line: number; readonly column: number };
  readonly severity: "error" | "warning";
  readonly message: string;
  readonly hint: string | undefined;
}

export interface Outcome {
  readonly view: View;
  readonly problems: readonly Problem[];
  readonly entryPoints: readonly EntryPoint[];
  /** Undefined for source that only declares things. */
  readonly entryPoint: EntryPoint | undefined;
  /** Of the compile to SPIR-V alone. */
  readonly milliseconds: number;
  /** Absent after an error. */
  readonly products?: Products;
}

export interface Products {
  readonly spirv: Uint32Array<ArrayBuffer> | undefined;
  readonly blocks: readonly Block[];
  readonly shown: Shown;
}

export type Shown = { readonly text: string } | { readonly scene: Scene } | { readonly reason: string };

export interface Cursor {
  readonly project: Project;
  readonly file: string;
  readonly offset: number;
}

export interface Suggestion {
  readonly name: string;
  readonly kind: EntityKind;
  readonly detail: string;
}

export interface Services {
  build(job: Job): Outcome;
  hover(cursor: Cursor): Hover | undefined;
  complete(cursor: Cursor): Suggestion[];
  define(cursor: Cursor): Span | undefined;
}

export interface Request {
  readonly service: keyof Services;
  readonly argument: Job | Cursor;
}

/** The worker says "ready" once, and then answers each request in turn. */
export type Reply = "ready" | { readonly result: unknown } | { readonly failure: string };
