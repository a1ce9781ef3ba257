// The preview's panel: the picture, its controls, and what to do when there is none.

import { OPENERS, Player } from "../preview/player.ts";
import type { Settings, Value } from "../project/project.ts";
import type { Block } from "../worker/blocks.ts";
import type { Api, Scene } from "../worker/scene.ts";
import { controlsFor } from "./controls.ts";
import { find, menu, onClick } from "./dom.ts";

export interface Listener {
  /** The API has changed, and needs a scene of its own. */
  onOpen(): void;
  onValues(values: Settings["values"]): void;
}

const APIS = Object.keys(OPENERS) as Api[];

export class Preview {
  api: Api | undefined;
  private scene: Scene | undefined;
  private readonly panel = find("#preview", HTMLElement);
  private readonly contents = find("#contents", HTMLElement);
  private readonly chosen = menu("#api", APIS, () => this.open());
  private readonly player = new Player(find("#screen", HTMLElement), {
    onLost: () =>
      this.fail("The graphics device was lost, as it is when a shader runs too long. Press Restart to go on."),
    onFault: (message) => this.tell(`${this.api} cannot run this: ${message}`),
    onContents: (contents) => {
      this.contents.textContent = contents.map(([block, bytes]) => listing(block, bytes)).join("\n\n");
    },
  });

  constructor(private readonly listener: Listener) {
    onClick("#pause", () => this.pause(!this.player.isPaused));
    this.pause(matchMedia("(prefers-reduced-motion: reduce)").matches);
    onClick("#restart", () => {
      this.player.rewind();
      return this.api === undefined ? this.open() : this.play();
    });
    this.open();
  }

  show(scene: Scene | undefined, values: Settings["values"]): void {
    this.panel.classList.toggle("empty", scene === undefined && this.api !== undefined);
    [this.scene, this.player.values] = [scene, values];
    const controls = scene ? controlsFor(scene, values, (key, value) => this.set(key, value)) : [];
    find("#controls", HTMLElement).replaceChildren(...controls);
    this.play();
  }

  private async open(): Promise<void> {
    const wanted = APIS[this.chosen.selectedIndex];
    [this.api, this.chosen.disabled] = [undefined, true];
    this.api = await this.player.open([wanted, ...APIS.filter((api) => api !== wanted)]);
    [this.chosen.value, this.chosen.disabled] = [this.api ?? wanted, false];
    if (this.api === undefined)
      return this.fail("This browser has neither WebGPU nor WebGL 2, which only the preview needs.");
    this.tell("");
    this.listener.onOpen();
  }

  private play(): void {
    if (this.api === undefined) return;
    this.tell("");
    if (this.scene === undefined) this.player.stop();
    else this.player.play(this.scene);
  }

  private pause(isPaused: boolean): void {
    this.player.isPaused = isPaused;
    find("#pause", HTMLElement).textContent = isPaused ? "Play" : "Pause";
  }

  private set(key: string, value: Value): void {
    this.player.values = { ...this.player.values, [key]: value };
    this.listener.onValues(this.player.values);
    // A texture is filled as it is made.
    if (typeof value === "string") this.play();
  }

  private fail(reason: string): void {
    this.api = undefined;
    this.panel.classList.remove("empty");
    this.tell(reason);
  }

  private tell(text: string): void {
    find("#notice", HTMLElement).textContent = text;
  }
}

/** The first values of a buffer, one run to a line. */
function listing({ runs }: Block, bytes: ArrayBuffer): string {
  const shown = runs.filter(
    ({ offset, size, initial }) => size === 4 * initial.length && offset + size <= bytes.byteLength,
  );
  const lines = shown.map(({ path, offset, scalarType, initial: { length } }) => {
    const kind = scalarType === "float32" ? Float32Array : scalarType === "int32" ? Int32Array : Uint32Array;
    const numbers = [...new kind(bytes, offset, length)];
    return `${path} = ${numbers.map((each) => (Number.isInteger(each) ? each : each.toPrecision(5))).join(", ")}`;
  });
  return lines.join("\n");
}
