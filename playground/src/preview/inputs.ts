// What the preview puts in a shader's uniforms.

import type { Value } from "../project/project.ts";
import type { Block, Run } from "../worker/blocks.ts";
import { PATTERN_SIZE } from "./patterns.ts";

/** One frame. Places are in pixels, and count as the shader's own position does. */
export interface Moment {
  readonly time: number;
  readonly timeDelta: number;
  readonly frame: number;
  readonly size: readonly number[];
  readonly pointer: readonly number[];
  /** Where the pointer was last dragged to, and where that began: negative once the button is up, or after one frame. */
  readonly drag: readonly number[];
  readonly values: Readonly<Record<string, Value>>;
}

type Input = (moment: Moment) => readonly number[];

const INPUTS = new Map<string, Input>([
  ["time", ({ time }) => [time]],
  ["timedelta", ({ timeDelta }) => [timeDelta]],
  ["frame", ({ frame }) => [frame]],
  ["framerate", ({ timeDelta }) => [timeDelta > 0 ? 1 / timeDelta : 60]],
  ["resolution", ({ size }) => [...size, 1]],
  ["mouse", ({ pointer }) => pointer],
  ["date", () => dateNow()],
  ["samplerate", () => [44_100]],
  ["channeltime", ({ time }) => [time]],
  ["channelresolution", () => [PATTERN_SIZE, PATTERN_SIZE, 1]],
]);

/** `time` may be spelt `iTime`, `uTime` or `u_time`, and so may the others. */
export function inputFor({ path }: Run): Input | undefined {
  const name = path.replace(/.*\.|\[\d+\]$/g, "");
  if (name === "iMouse") return ({ drag }) => drag;
  const plain = name.toLowerCase().replaceAll("_", "");
  return INPUTS.get(plain) ?? INPUTS.get(plain.replace(/^[iug]/, ""));
}

/** By which a control's value is kept. */
export function keyOf(block: Block, run: Run): string {
  return `${block.name}/${run.path}`;
}

export function numbersFor(block: Block, run: Run, moment: Moment): number[] {
  const given = inputFor(run)?.(moment) ?? moment.values[keyOf(block, run)];
  return run.initial.map((initial, i) => (typeof given === "object" ? (given[i] ?? initial) : initial));
}

/** Half floats stay zero. */
export function bytesOf(block: Block, moment: Moment): ArrayBuffer {
  const view = new DataView(new ArrayBuffer(Math.ceil(block.size / 16) * 16));
  for (const run of block.runs) {
    if (run.size !== 4 * run.initial.length || run.offset + run.size > view.byteLength) continue;
    const write = run.scalarType === "float32" ? view.setFloat32 : view.setInt32;
    for (const [i, number] of numbersFor(block, run, moment).entries())
      write.call(view, run.offset + 4 * i, number, true);
  }
  return view.buffer;
}

function dateNow(): number[] {
  const now = new Date();
  const seconds = (now.getTime() - new Date(now).setHours(0, 0, 0, 0)) / 1000;
  return [now.getFullYear(), now.getMonth(), now.getDate(), seconds];
}
