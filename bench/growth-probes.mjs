// Builds the optimizer with a probe around each pass, so that the product needs no hook, and measures with it.
import { readFileSync } from "node:fs";
import { Session } from "node:inspector";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

/** The imports of the pipeline that are passes. */
const PASS_IMPORT =
  /^import \{([^}]+)\} from ("(?:\.\/passes|\.\/legalize|\.\/inlining|\.\/rebuild|\.\.\/ir\/(?:flow|read|write))[^"]*");/gm;
/** These only answer a question about one block, or are no functions. */
const NOT_PASSES = /^(type |asksToBeUnrolled$|rebuilderFor$|Inlining$)/;
/** More than the processor's last cache holds. */
const SCRATCH = new Uint8Array(64 << 20);
const CACHE_LINE = 64;

function probeImports(_, list, from) {
  const probeImport = (name) =>
    NOT_PASSES.test(name)
      ? `import { ${name} } from ${from};`
      : `import { ${name} as _${name} } from ${from}; const ${name} = (...args) => probe("${name}", _${name}, args);`;
  return list.trim().split(/,\s*/).map(probeImport).join("\n");
}

const probes = {
  name: "probes",
  setup({ onLoad }) {
    onLoad({ filter: /opt[\\/]index\.ts$/ }, ({ path }) => ({
      loader: "ts",
      contents: readFileSync(path, "utf8").replace(PASS_IMPORT, probeImports),
    }));
  },
};

/** Each call gives a copy of its own, which the engine compiles afresh. */
async function load(copy) {
  const contents = 'export { compile } from "./api/index.ts"; export { optimizeSpirv } from "./middle/opt/index.ts";';
  const stdin = { contents, resolveDir: fileURLToPath(new URL("../src", import.meta.url)) };
  const { outputFiles } = await build({
    stdin,
    bundle: true,
    format: "iife",
    globalName: "library",
    write: false,
    plugins: [probes],
  });
  return new Function(`${outputFiles[0].text}; return library;\n//# sourceURL=${copy}`)();
}

const library = await load("timed");

/** What a compile hands to the optimizer. */
export function jobFor(source) {
  const language = source.startsWith("#version") ? "glsl" : "hlsl";
  let binary;
  globalThis.probe = (name, pass, args) => {
    if (name === "readModule") [binary] = args;
    return pass(...args);
  };
  const { ok, diagnostics } = library.compile(source, { stage: "fragment", language, optimize: true });
  if (!ok) throw new Error(diagnostics[0].message);
  return { binary, plan: { goal: "performance", legalize: language === "hlsl" } };
}

/**
 * What each pass costs, with the pipeline's own code up to the next, and `all` of them. `start` is called before a pass,
 * and gives what reads the cost after it.
 */
function measure({ optimizeSpirv }, { binary, plan }, start) {
  const costs = { all: 0 };
  let running;
  const finish = () => {
    if (running === undefined) return;
    const cost = running.stop();
    costs[running.name] = (costs[running.name] ?? 0) + cost;
    costs.all += cost;
  };
  globalThis.probe = (name, pass, args) => {
    if (name !== running?.name) {
      finish();
      running = { name, stop: start() };
    }
    return pass(...args);
  };
  optimizeSpirv({ words: binary, positions: [] }, plan);
  finish();
  return costs;
}

/**
 * Milliseconds of the processor, which other programs disturb less than they do the clock. Each pass starts with cold
 * caches: otherwise a small module is still in them from the pass before, and a large one is not.
 */
export function timePasses(job) {
  globalThis.gc({ type: "minor" });
  return measure(library, job, () => {
    for (let i = 0; i < SCRATCH.length; i += CACHE_LINE) SCRATCH[i]++;
    const before = process.cpuUsage();
    return () => {
      const { user, system } = process.cpuUsage(before);
      return (user + system) / 1000;
    };
  });
}

/**
 * Gives a function that counts the blocks of JavaScript that each pass runs, by V8's coverage. That slows all code down
 * for good, so time the passes first.
 */
export async function startCounting() {
  const session = new Session();
  session.connect();
  session.post("Profiler.enable");
  session.post("Profiler.startPreciseCoverage", { callCount: true, detailed: true });
  const counted = await load("counted");
  const takeSteps = () => {
    let ranges;
    // A session in the same thread answers at once.
    session.post("Profiler.takePreciseCoverage", (_, { result }) => {
      const scripts = result.filter(({ url }) => url === "counted");
      ranges = scripts.flatMap(({ functions }) => functions).flatMap((each) => each.ranges);
    });
    return ranges.reduce((sum, { count }) => sum + count, 0);
  };
  return (job) =>
    measure(counted, job, () => {
      takeSteps();
      return takeSteps;
    });
}
