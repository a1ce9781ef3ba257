// What the tests of GLSL share.

import { runEveryWay } from "../run/harness.ts";

/** Runs `body` once. It reads `n[i]` and `x[i]`, which the compiler cannot know, and gives what it `put`s. */
export function outputOf(body, declarations = "", more = []) {
  const source = `#version 450
    #extension GL_EXT_control_flow_attributes : enable
    layout(binding = 0) buffer Results { float results[]; };
    layout(binding = 1) readonly buffer Integers { int n[]; };
    layout(binding = 2) readonly buffer Floats { float x[]; };
    int count = 0;
    void put(float value) { results[++count] = value; results[0] = count; }
    void put(bool value) { put(float(value)); }
    void put(vec2 v) { put(v.x); put(v.y); }
    void put(vec3 v) { put(v.xy); put(v.z); }
    ${declarations}
    void main() { ${body} }`;
  const [results] = runEveryWay(source, {}, [
    new Float32Array(64),
    counting(Int32Array),
    counting(Float32Array),
    ...more,
  ]);
  return [...results.subarray(1, 1 + results[0])];
}

export const counting = (Kind) => Kind.from(Array(64).keys());
