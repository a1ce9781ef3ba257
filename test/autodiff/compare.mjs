// Runs a random program and its derivatives, and compares them with finite differences.

import { generate, INPUT_COUNT, randomNumbers } from "./generator.mjs";

const POINTS = 4;
const STEP = 1e-6;
const SECOND_STEP = 1e-4;
const LEAST_MARGIN = 3e-3;
/** Of the largest of the derivatives, or of 1. The driver's sines and powers are not exact. */
const TOLERANCE = 2e-3;

/** For each point: the value, the gradient by each mode, and then perhaps the gradient of the first derivative. */
const WIDTH = 1 + 3 * INPUT_COUNT;

function shaderFor(slang, hasSecondOrder) {
  return `${slang}
    [[vk::binding(0)]] RWStructuredBuffer<float> results;
    [[vk::binding(1)]] StructuredBuffer<float> points;
    typealias Point = float[${INPUT_COUNT}];
    [Differentiable] float slopeOfF(Point x, int n) { Point along = { 1 }; return fwd_diff(f)(diffPair(x, along), n).d; }
    [numthreads(${POINTS}, 1, 1)] void main(uint n : SV_GroupIndex) {
      Point x;
      for (int i = 0; i < ${INPUT_COUNT}; i++) x[i] = points[n * ${INPUT_COUNT} + i];
      var first = diffPair(x), second = diffPair(x);
      bwd_diff(f)(first, n, 1.0);
      ${hasSecondOrder ? "bwd_diff(slopeOfF)(second, n, 1.0);" : ""}
      [loop] for (int i = 0; i < ${INPUT_COUNT}; i++) {
        Point along = {};
        along[i] = 1;
        let result = fwd_diff(f)(diffPair(x, along), n);
        results[n * ${WIDTH}] = result.p;
        results[n * ${WIDTH} + 1 + i] = result.d;
        results[n * ${WIDTH} + ${1 + INPUT_COUNT} + i] = first.d[i];
        results[n * ${WIDTH} + ${1 + 2 * INPUT_COUNT} + i] = second.d[i];
      }
    }`;
}

/** Central differences. */
function gradientOf(value, point, step) {
  return point.map((x, i) => (value(point.with(i, x + step)) - value(point.with(i, x - step))) / (2 * step));
}

/** One that is well away from any jump or corner, and where the function is not steep. Undefined if none turns up. */
function smoothPoint(evaluate, n, random) {
  for (let attempt = 0; attempt < 1000; attempt++) {
    const point = Array.from({ length: INPUT_COUNT }, () => Math.fround(random() * 2 - 1));
    if (evaluate(point, n).margin < LEAST_MARGIN) continue;
    if (Math.hypot(...gradientOf((x) => evaluate(x, n).value, point, STEP)) < 20) return point;
  }
}

/** By point that could be compared, what differs there. `run` is that of the harness. */
export function differencesFor(seed, run) {
  const { slang, evaluate } = generate(seed);
  const hasSecondOrder = seed % 9 === 0;
  const random = randomNumbers(-seed);
  const points = Array.from({ length: POINTS }, (_, n) => smoothPoint(evaluate, n, random));
  const given = Float32Array.from(points.flatMap((point) => point ?? new Array(INPUT_COUNT).fill(0)));
  const options = { language: "slang", optimize: seed % 2 === 0 ? "none" : "performance", validate: true };
  const [results] = run(shaderFor(slang, hasSecondOrder), options, [new Float32Array(POINTS * WIDTH), given]);
  return points.flatMap((point, n) => {
    if (point === undefined) return [];
    const value = (x) => evaluate(x, n).value;
    const gradient = gradientOf(value, point, STEP);
    const wanted = { value: [value(point)], forward: gradient, backward: gradient };
    if (hasSecondOrder) wanted.second = gradientOf((x) => gradientOf(value, x, STEP)[0], point, SECOND_STEP);
    const rest = [...results.subarray(n * WIDTH)];
    const differences = Object.entries(wanted).flatMap(([name, expected]) => {
      const found = rest.splice(0, expected.length);
      const most = TOLERANCE * Math.max(1, ...expected.map(Math.abs));
      const agrees = found.every((each, i) => Math.abs(each - expected[i]) <= most);
      return agrees ? [] : `seed ${seed}, point ${n}, ${name}: ${found} is not ${expected}`;
    });
    return [differences];
  });
}
