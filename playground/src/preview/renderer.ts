// What the preview needs of WebGPU or WebGL.

import type { Value } from "../project/project.ts";
import type { Block } from "../worker/blocks.ts";
import type { Api, Scene } from "../worker/scene.ts";
import type { Moment } from "./inputs.ts";

/** Of an image that a shader writes, in each direction. */
export const IMAGE_SIZE = 512;
/** How many elements an array without a length has, and how many invocations run where there is no image. */
export const ELEMENTS = 256;

export interface Renderer {
  readonly api: Api;
  /** Rejects with the API's own words. */
  load(scene: Scene, values: Readonly<Record<string, Value>>): Promise<Drawing>;
  close(): void;
}

export interface Drawing {
  /** Resolves when the device has done it, so that a slow shader does not pile frames up. It may reject too. */
  draw(moment: Moment): Promise<void>;
  /** What the buffers that can be written hold now. */
  read(): Promise<(readonly [Block, ArrayBuffer])[]>;
  dispose(): void;
}

/** Gives undefined if the browser lacks the API. */
export type Opener = (canvas: HTMLCanvasElement, onLost: () => void) => Promise<Renderer | undefined>;
