// Times each pass of the optimizer on modules of some size and of ten times that. Linear time gives a ratio near 10.
// usage: npm run bench:growth -- [SHAPE]...
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { SHAPES } from "./growth-shapes.mjs";

const SIZE = 400;
const ROUNDS = 3;
/** A pass that takes less than this at the larger size is lost in the noise. */
const LEAST_MILLISECONDS = 5;

/** Puts a clock around each function that the pipeline imports from a pass, so that the product needs no hook. */
const clocks = {
  name: "clocks",
  setup({ onLoad }) {
    onLoad({ filter: /opt[\\/]index\.ts$/ }, ({ path }) => ({
      loader: "ts",
      contents: readFileSync(path, "utf8").replace(
        /^import \{([^}]+)\} from ("(?:\.\/passes|\.\/legalize|\.\.\/ir\/(?:read|write))[^"]+");/gm,
        (_, list, from) =>
          list
            .split(",")
            .map((name) => name.trim())
            .filter((name) => /^\w+$/.test(name))
            .map((name) => `import { ${name} as _${name} } from ${from}; const ${name} = timed("${name}", _${name});`)
            .join("\n"),
      ),
    }));
  },
};

/** Milliseconds of the processor, which other programs disturb less than they do the clock. */
function now() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

let spent = {};
globalThis.timed =
  (name, work) =>
  (...args) => {
    const start = now();
    const result = work(...args);
    spent[name] = (spent[name] ?? 0) + now() - start;
    return result;
  };

const entryPoints = [fileURLToPath(new URL("../src/api/index.ts", import.meta.url))];
const { outputFiles } = await build({ entryPoints, bundle: true, format: "esm", write: false, plugins: [clocks] });
const { compile } = await import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].text).toString("base64")}`);

/** The small module is compiled ten times a round, so that it pays for its garbage as the large one does. */
function measure(source, repeats) {
  const language = source.startsWith("#version") ? "glsl" : "hlsl";
  const best = {};
  for (let round = 0; round < ROUNDS; round++) {
    spent = {};
    globalThis.gc?.();
    for (let i = 0; i < repeats; i++) {
      const { ok, diagnostics } = compile(source, { stage: "fragment", language, optimize: true });
      if (!ok) throw new Error(diagnostics[0].message);
    }
    spent.all = Object.values(spent).reduce((sum, time) => sum + time);
    for (const [name, time] of Object.entries(spent)) best[name] = Math.min(best[name] ?? time, time);
  }
  return best;
}

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SHAPES)) {
  const [small, large] = [measure(SHAPES[name](SIZE), 10), measure(SHAPES[name](10 * SIZE), 1)];
  const ratio = (pass) => (10 * large[pass]) / small[pass];
  const show = (pass) => `${pass} ${large[pass].toFixed(0)} ms, x${ratio(pass).toFixed(1)}`;
  const passes = Object.keys(large).filter((pass) => pass !== "all" && large[pass] >= LEAST_MILLISECONDS);
  const steepest = passes.sort((a, b) => ratio(b) - ratio(a)).slice(0, 2);
  console.log(`${name.padEnd(14)}${show("all").padEnd(22)}steepest: ${steepest.map(show).join("; ")}`);
}
