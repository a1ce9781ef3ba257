// Where the pointer is over the preview.

import type { Moment } from "./inputs.ts";

type Place = readonly [x: number, y: number];

export class Pointer {
  /** From the top left of the screen, in its pixels. */
  private over: Place | undefined;
  private pressed: Place | undefined;
  private dragged: Place | undefined;
  private isDown = false;
  private isNew = false;

  constructor(private readonly screen: HTMLElement) {
    const move = ({ clientX, clientY }: PointerEvent): void => {
      const { left, top } = screen.getBoundingClientRect();
      this.over = [clientX - left, clientY - top];
      if (this.isDown) this.dragged = this.over;
    };
    screen.addEventListener("pointermove", move);
    screen.addEventListener("pointerdown", (event) => {
      this.isDown = this.isNew = true;
      move(event);
      this.pressed = this.over;
      screen.setPointerCapture(event.pointerId);
    });
    screen.addEventListener("lostpointercapture", () => {
      this.isDown = false;
    });
  }

  /** For one frame of a picture of that size, which is fitted into the middle of the screen. */
  placesIn([width, height]: readonly number[], countsUp: boolean): Pick<Moment, "pointer" | "drag"> {
    const { clientWidth, clientHeight } = this.screen;
    const scale = Math.max(width / clientWidth, height / clientHeight);
    const inPicture = (place: Place | undefined): Place => {
      if (place === undefined) return [0, 0];
      const [x, y] = [(place[0] - clientWidth / 2) * scale, (place[1] - clientHeight / 2) * scale];
      return [width / 2 + x, height / 2 + (countsUp ? -y : y)];
    };
    const [x, y] = inPicture(this.pressed);
    const drag = [...inPicture(this.dragged), this.isDown ? x : -x, this.isNew ? y : -y];
    this.isNew = false;
    return { pointer: inPicture(this.over), drag };
  }
}
