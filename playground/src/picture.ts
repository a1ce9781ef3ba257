// Draws a block as rows of sixteen bytes.

import { type Block, BYTES_SHOWN } from "./blocks.ts";
import { make } from "./dom.ts";

const ROW = 16;
/** Neighbouring fields get hues that are far apart. */
const HUE_STEP = 137;

export function pictureOf({ name, slot, size, runs }: Block): HTMLElement {
  const grid = make("div", "bytes");
  const shown = Math.min(size, BYTES_SHOWN);
  let [end, padding] = [0, 0];
  const fill = (until: number, label: string, field?: number): void => {
    for (const start = end; end < until; ) {
      if (end % ROW === 0) grid.append(make("span", "offset", `${end}`));
      const width = Math.min(until - end, ROW - (end % ROW));
      const cell = make("span", field === undefined ? "padding" : "field", label);
      cell.title = `${label || "padding"}: offset ${start}, size ${until - start}`;
      cell.style.cssText = `grid-column: span ${width}; --hue: ${200 + (field ?? 0) * HUE_STEP}`;
      grid.append(cell);
      end += width;
      if (field === undefined) padding += width;
    }
  };
  for (const { path, offset, size, field } of runs) {
    fill(offset, "");
    fill(offset + size, path, field);
  }
  fill(shown, "");

  const facts = [
    slot && `set ${slot.set}, binding ${slot.binding}`,
    `${size} bytes`,
    size > shown ? `the first ${shown} are shown` : `${padding} of padding`,
  ];
  return make("figure", "", make("figcaption", "", make("b", "name", name), facts.filter(Boolean).join(" · ")), grid);
}
