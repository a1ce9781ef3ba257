// Draws a block as rows of sixteen bytes.

import type { Block } from "../worker/blocks.ts";
import { make } from "./dom.ts";

const ROW = 16;
const RUNS_SHOWN = 512;
/** Neighbouring fields get hues that are far apart. */
const HUE_STEP = 137;

export function pictureOf({ name, slot, size, stride, runs }: Block): HTMLElement {
  const grid = make("div", { className: "bytes" });
  let [end, padding] = [0, 0];
  const fill = (until: number, label: string, field?: number): void => {
    for (const start = end; end < until; ) {
      if (end % ROW === 0) grid.append(make("span", { className: "offset" }, `${end}`));
      const width = Math.min(until - end, ROW - (end % ROW));
      const title = `${label || "padding"}: offset ${start}, size ${until - start}`;
      const content = field === undefined ? [] : [make("small", {}, `${end}`), ...breakable(label)];
      const cell = make("span", { className: field === undefined ? "padding" : "field", title }, ...content);
      cell.style.cssText = `grid-column: span ${width}; --hue: ${200 + (field ?? 0) * HUE_STEP}`;
      grid.append(cell);
      // One row stands for all the whole rows of a long stretch.
      end += width === ROW ? until - end - ((until - end) % ROW) : width;
    }
  };
  const skipTo = (offset: number): void => {
    padding += Math.max(offset - end, 0);
    fill(offset, "");
  };
  for (const { path, offset, size, field } of runs.slice(0, RUNS_SHOWN)) {
    skipTo(offset);
    fill(offset + size, path, field);
  }
  const isWhole = runs.length <= RUNS_SHOWN;
  if (isWhole) skipTo(size);

  const hasAllPadding = isWhole && stride === undefined && runs.every(({ scalarType }) => scalarType !== "");
  const facts = [
    slot ? `set ${slot.set}, binding ${slot.binding}` : "push constants",
    stride === undefined ? `${size} bytes` : `${size > 0 ? `${size} bytes, and ` : ""}${stride} bytes for each element`,
    hasAllPadding && `${padding} of padding`,
    !isWhole && `the first ${end} are shown`,
  ];
  const caption = make("figcaption", {}, make("b", { className: "name" }, name), facts.filter(Boolean).join(" · "));
  return make("figure", {}, caption, grid);
}

/** In a narrow cell it wraps before a field or a subscript. */
function breakable(path: string): (Node | string)[] {
  return path.split(/(?=[.[])/).flatMap((part) => [make("wbr", {}), part]);
}
