// A control for each uniform and texture that the preview does not fill itself.

import { inputFor, keyOf } from "../preview/inputs.ts";
import { PATTERN_NAMES, patternFor } from "../preview/patterns.ts";
import type { Settings, Value } from "../project/project.ts";
import type { Run } from "../worker/blocks.ts";
import type { Scene } from "../worker/scene.ts";
import { make } from "./dom.ts";

const MOST_CONTROLS = 64;

export function controlsFor(
  scene: Scene,
  values: Settings["values"],
  set: (key: string, value: Value) => void,
): HTMLElement[] {
  const controls = new Map<string, HTMLElement>();
  for (const { name, block, isTexture } of scene.passes.flatMap(({ resources }) => resources)) {
    if (isTexture) controls.set(name, row(name, [patternMenu(name, values, set)]));
    for (const run of block?.isUniform ? block.runs : []) {
      if (block === undefined || run.isInMatrix || run.size !== 4 * run.initial.length || inputFor(run)) continue;
      const key = keyOf(block, run);
      const given = values[key];
      const numbers = run.initial.map((initial, i) => (typeof given === "object" ? (given[i] ?? initial) : initial));
      controls.set(
        key,
        row(
          run.path,
          inputsFor(run, numbers, () => set(key, [...numbers])),
        ),
      );
    }
  }
  return [...controls.values()].slice(0, MOST_CONTROLS);
}

function row(name: string, inputs: readonly HTMLElement[]): HTMLElement {
  return make("div", { className: "control" }, make("span", {}, name), make("div", {}, ...inputs));
}

function patternMenu(name: string, values: Settings["values"], set: (key: string, value: Value) => void): HTMLElement {
  const options = PATTERN_NAMES.map(
    (pattern) => new Option(pattern, pattern, false, pattern === patternFor(name, values)),
  );
  const select = make("select", { ariaLabel: name, onchange: () => set(name, select.value) }, ...options);
  return select;
}

/** They change `numbers`, and each other. */
function inputsFor({ path, scalarType, range }: Run, numbers: number[], changed: () => void): HTMLElement[] {
  const shows: (() => void)[] = [];
  const input = (
    properties: Partial<HTMLInputElement>,
    show: (own: HTMLInputElement) => void,
    take: (own: HTMLInputElement) => void,
  ): HTMLElement => {
    const own = make("input", properties);
    show(own);
    shows.push(() => document.activeElement !== own && show(own));
    own.addEventListener("input", () => {
      take(own);
      for (const each of shows) each();
      changed();
    });
    return own;
  };
  const step = scalarType === "float32" ? "any" : "1";
  const component = (i: number, properties: Partial<HTMLInputElement>): HTMLElement =>
    input(
      properties,
      (own) =>
        Object.assign(
          own,
          own.type === "checkbox" ? { checked: numbers[i] !== 0 } : { value: `${rounded(numbers[i])}` },
        ),
      (own) => numbers.splice(i, 1, own.type === "checkbox" ? Number(own.checked) : own.valueAsNumber || 0),
    );
  const type = scalarType === "bool" ? "checkbox" : "number";
  const fields = numbers.map((_, i) =>
    component(i, { type, step, ariaLabel: numbers.length > 1 ? `${path}.${"xyzw"[i]}` : path }),
  );
  if (numbers.length === 1 && type === "number") {
    const [min = 0, max = Math.max(step === "1" ? 16 : 1, 2 * numbers[0])] = range ?? [];
    return [
      component(0, { type: "range", min: `${min}`, max: `${max}`, step, ariaLabel: `${path}, as a slider` }),
      ...fields,
    ];
  }
  if (numbers.length < 3 || step === "1" || !/colou?r|tint|albedo/i.test(path)) return fields;
  const colour = input(
    { type: "color", ariaLabel: `${path}, as a colour` },
    (own) => Object.assign(own, { value: `#${numbers.slice(0, 3).map(hexOf).join("")}` }),
    ({ value }) => numbers.splice(0, 3, ...[1, 3, 5].map((at) => Number.parseInt(value.slice(at, at + 2), 16) / 255)),
  );
  return [colour, ...fields];
}

function rounded(number: number): number {
  return Number.isInteger(number) ? number : Number(number.toPrecision(4));
}

function hexOf(channel: number): string {
  return Math.round(255 * Math.min(Math.max(channel, 0), 1))
    .toString(16)
    .padStart(2, "0");
}
