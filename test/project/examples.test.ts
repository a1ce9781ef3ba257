import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect } from "vitest";
import { run, testWithValidator, validationError } from "../support.ts";

const folder = fileURLToPath(new URL("../../examples/", import.meta.url));

for (const name of readdirSync(folder).filter((each) => /\.(vert|frag|comp)$/.test(each))) {
  testWithValidator(`examples/${name} compiles to valid SPIR-V without a warning`, () => {
    const { status, stderr, output } = run(["compile", folder + name, "-o", "-"]);
    expect([status, stderr]).toEqual([0, ""]);
    expect(validationError(new Uint32Array(Uint8Array.from(output).buffer))).toBe("");
  });
}
