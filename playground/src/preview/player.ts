// Runs a scene on a canvas, frame after frame, for as long as it can be seen.

import type { Value } from "../project/project.ts";
import type { Block } from "../worker/blocks.ts";
import type { Api, Scene } from "../worker/scene.ts";
import { Pointer } from "./pointer.ts";
import { type Drawing, IMAGE_SIZE, type Opener, type Renderer } from "./renderer.ts";
import { openWebGl } from "./webgl.ts";
import { openWebGpu } from "./webgpu.ts";

export const OPENERS: Readonly<Record<Api, Opener>> = { WebGPU: openWebGpu, "WebGL 2": openWebGl };

export interface Listener {
  onLost(): void;
  /** With the API's own words. */
  onFault(message: string): void;
  /** For a scene that draws nothing. */
  onContents(contents: readonly (readonly [Block, ArrayBuffer])[]): void;
}

/** In seconds. A longer wait, as in a hidden tab, counts as this much. */
const LONGEST_STEP = 0.5;

export class Player {
  isPaused = false;
  values: Readonly<Record<string, Value>> = {};
  private renderer: Renderer | undefined;
  private canvas = document.createElement("canvas");
  private playing: { readonly scene: Scene; readonly drawing: Drawing } | undefined;
  private readonly pointer: Pointer;
  /** What was last drawn from, so that a paused picture is drawn again only when that changes. */
  private drawn: unknown[] = [];
  private loads = 0;
  private time = 0;
  private frame = 0;

  constructor(
    private readonly screen: HTMLElement,
    private readonly listener: Listener,
  ) {
    this.pointer = new Pointer(screen);
    this.animate();
  }

  /** Takes the first that the browser has. A canvas serves only one API, and only until that is lost. */
  async open(apis: readonly Api[]): Promise<Api | undefined> {
    const old = this.renderer;
    this.stop();
    this.renderer = undefined;
    old?.close();
    for (const api of apis) {
      const canvas = Object.assign(document.createElement("canvas"), { hidden: true });
      const onLost = (): void => {
        if (this.renderer !== renderer) return;
        this.stop();
        this.renderer = undefined;
        this.listener.onLost();
      };
      const renderer = await OPENERS[api](canvas, onLost).catch(() => undefined);
      if (renderer === undefined) continue;
      this.screen.replaceChildren(canvas);
      [this.renderer, this.canvas] = [renderer, canvas];
      return api;
    }
    return undefined;
  }

  /** Its buffers start at zero, and its frames too. */
  async play(scene: Scene): Promise<void> {
    if (this.renderer?.api !== scene.api) return;
    const own = ++this.loads;
    try {
      const drawing = await this.renderer.load(scene, this.values);
      if (own !== this.loads) return drawing.dispose();
      this.stop();
      [this.playing, this.frame] = [{ scene, drawing }, 0];
      this.canvas.hidden = scene.passes.every((pass) => "workgroupSize" in pass);
      this.canvas.classList.toggle("turned-over", scene.isTurnedOver);
    } catch (error) {
      if (own !== this.loads) return;
      this.stop();
      this.listener.onFault((error as Error).message);
    }
  }

  stop(): void {
    this.loads++;
    this.playing?.drawing.dispose();
    this.playing = undefined;
    this.canvas.hidden = true;
    this.listener.onContents([]);
  }

  rewind(): void {
    this.time = 0;
  }

  private async animate(): Promise<never> {
    for (let before = performance.now(); ; ) {
      const now = await new Promise(requestAnimationFrame);
      const { playing } = this;
      await this.step(Math.min(Math.max(now - before, 0) / 1000, LONGEST_STEP)).catch((error: Error) => {
        if (this.playing !== playing) return;
        this.stop();
        this.listener.onFault(error.message);
      });
      before = now;
    }
  }

  private async step(elapsed: number): Promise<void> {
    const { playing, canvas, screen, values } = this;
    if (playing === undefined || !screen.checkVisibility()) return;
    const { scene, drawing } = playing;
    const size =
      scene.showsImage || canvas.hidden ? [IMAGE_SIZE, IMAGE_SIZE] : [screen.clientWidth, screen.clientHeight];
    const places = this.pointer.placesIn(size, scene.countsUp);
    const state = [playing, values, ...size, ...places.pointer, ...places.drag];
    if (size.includes(0) || (this.isPaused && state.every((each, i) => each === this.drawn[i]))) return;
    this.drawn = state;
    const [width, height] = size;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const timeDelta = this.isPaused ? 0 : elapsed;
    this.time += timeDelta;
    await drawing.draw({ time: this.time, timeDelta, frame: this.frame++, size, values, ...places });
    const contents = canvas.hidden && this.playing === playing ? await drawing.read() : undefined;
    if (contents && this.playing === playing) this.listener.onContents(contents);
  }
}
