// Compares our built-in functions and variables with `glslang --dump-builtin-symbols` across versions, stages and
// targets. It fails on any difference that builtin-differences.mjs gives no reason for.
// usage: compare-builtins.mjs [PATTERN]   where the pattern picks dialects by names such as "310 es frag vulkan1.2"
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { DIFFERENCES } from "./builtin-differences.mjs";

const CLASSIC = ["vert", "tesc", "tese", "geom", "frag", "comp"];
const LATER = ["rgen", "rint", "rahit", "rchit", "rmiss", "rcall", "task", "mesh"];
const MATRIX = [
  ["none", ["100", "300 es", "110", "120", "130", "140"], ["vert", "frag"]],
  ["none", ["150", "150 compatibility", "330", "400", "410"], CLASSIC.slice(0, -1)],
  ["none", ["310 es", "320 es", "420", "430", "440", "450", "460", "460 compatibility"], CLASSIC],
  ["opengl", ["330", "460"], ["vert", "frag"]],
  ["vulkan1.2", ["140", "400"], ["vert", "frag"]],
  ["vulkan1.2", ["320 es", "450"], CLASSIC],
  ["vulkan1.2", ["460"], LATER],
];

async function importSource() {
  const contents = `
    export { TARGETS } from "./api/names.ts";
    export { stageOfSuffix } from "./core/source/languages.ts";
    export { TypeText } from "./compat/type-text.ts";
    export { builtInFunctionNames, builtInFunctions } from "./front/glsl/builtins/functions/index.ts";
    export { BuiltInVariables, builtInVariableNames } from "./front/glsl/builtins/variables/index.ts";
    export { Dialect } from "./front/glsl/language/dialect.ts";
    export { DEFAULT_RESOURCES } from "./core/source/resources.ts";
    export { SymbolKind } from "./core/tree/symbols.ts";
    export { TEMPORARY } from "./core/types/qualifier.ts";`;
  const resolveDir = fileURLToPath(new URL("../src", import.meta.url));
  const { outputFiles } = await build({ stdin: { contents, resolveDir }, bundle: true, format: "esm", write: false });
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].text).toString("base64")}`);
}

/** A declaration in a form that both sides can give, and short enough to read. */
function normalized(text) {
  return text
    .replace(/ (\d)-component vector of (\w+)/g, " $2$1")
    .replace(/ (global|nontemporal)\b| lowp(?= (sampler|texture|__))| highp(?= atomic_uint)/g, "")
    .replace(/ (\w+coherent|nonprivate)\b/g, "")
    .replace(/\s+/g, " ")
    .replace(/ (?=[,)])|(?<=\() /g, "")
    .trim();
}

function needsLine(name, extensions) {
  return extensions.length === 0 ? [] : [`${name} needs ${[...new Set(extensions)].sort().join(" ")}`];
}

function theirLines(dump) {
  // The members of blocks without an instance name have no names in the dump, so the tests cover those.
  return [...dump.matchAll(/^(\w+): (.*?)(?: <(.*),>)?$/gm)].flatMap(([, name, text, extensions]) => {
    if (name === "ERROR" || name === "WARNING" || text.endsWith(" block")) return [];
    // Drops the names of parameters and of their structs, but not those of members.
    const unnamed = text.endsWith(")") ? text.replace(/( of gl_\w+)? \w*(?=[,)](?![^{]*\}))/g, "") : text;
    return [normalized(`${name}: ${unnamed}`), ...needsLine(name, extensions?.split(",") ?? [])];
  });
}

function ourLines(ours, { version, stage, target }) {
  const [number, word] = version.split(" ");
  const profile = number === "100" ? "es" : (word ?? (number < 150 ? "none" : "core"));
  const dialect = new ours.Dialect(Number(number), profile, ours.stageOfSuffix(stage), ours.TARGETS[target]);
  const extensionsOf = (needs) =>
    needs === undefined || dialect.has(needs)
      ? []
      : [needs.extensions ?? [], (dialect.isEs ? needs.esExtensions : needs.desktopExtensions) ?? []].flat();
  const text = new ours.TypeText();
  const functions = ours.builtInFunctionNames().flatMap((name) => {
    const overloads = ours.builtInFunctions(name, dialect) ?? [];
    const lines = overloads.map(({ returnType, returnQualifier, returnPrecision, parameters }) => {
      const result = text.of({ type: returnType, qualifier: returnQualifier, precision: returnPrecision });
      return normalized(`${name}: ${result} ${name}(${parameters.map((parameter) => text.of(parameter))})`);
    });
    return [
      ...lines,
      ...needsLine(
        name,
        overloads.flatMap(({ needs }) => extensionsOf(needs)),
      ),
    ];
  });
  const builtIns = new ours.BuiltInVariables(dialect, ours.DEFAULT_RESOURCES);
  const variables = ours.builtInVariableNames().flatMap((name) => {
    const symbol = builtIns.lookUp(name);
    if (symbol?.kind === ours.SymbolKind.Type) {
      return [normalized(`${name}: ${text.of({ type: symbol.type, qualifier: ours.TEMPORARY, precision: 0 })}`)];
    }
    if (symbol?.kind !== ours.SymbolKind.Variable) return [];
    return [normalized(`${name}: ${text.of(symbol.variable)}`), ...needsLine(name, extensionsOf(builtIns.needs(name)))];
  });
  return [...functions, ...variables];
}

function dumpOf(folder, { name, version, stage, target }) {
  const file = `${name.replaceAll(" ", "-")}.${stage}`;
  writeFileSync(join(folder, file), `#version ${version}\nvoid main() {}\n`);
  const flags = target === "none" ? [] : ["--target-env", target];
  const options = { cwd: folder, maxBuffer: 1 << 26 };
  return new Promise((resolve, reject) => {
    // The empty shader fails in some stages, which does not affect the dump.
    execFile("glslang", [...flags, "--dump-builtin-symbols", file], options, (error, out, err) =>
      `${out}${err}`.includes("BuiltinSymbolTable") ? resolve(out + err) : reject(error ?? new Error(out + err)),
    );
  });
}

const ours = await importSource();
const wanted = new RegExp(process.argv[2] ?? "");
const pending = MATRIX.flatMap(([target, versions, stages]) =>
  versions.flatMap((version) =>
    stages.map((stage) => ({ name: `${version} ${stage} ${target}`, version, stage, target })),
  ),
).filter(({ name }) => wanted.test(name));
const dialectCount = pending.length;
/** The dialects that have each difference, which starts with "-" for what we lack and "+" for what we add. */
const differences = new Map();
let sharedCount = 0;

async function work(folder) {
  for (let dialect = pending.shift(); dialect !== undefined; dialect = pending.shift()) {
    const theirs = new Set(theirLines(await dumpOf(folder, dialect)));
    const extra = [...new Set(ourLines(ours, dialect))].filter((line) => !(theirs.delete(line) && ++sharedCount));
    for (const line of [...[...theirs].map((text) => `- ${text}`), ...extra.map((text) => `+ ${text}`)]) {
      differences.set(line, [...(differences.get(line) ?? []), dialect.name]);
    }
  }
}

const folder = mkdtempSync(join(tmpdir(), "shadewright-"));
try {
  await Promise.all(Array.from({ length: availableParallelism() }, () => work(folder)));
} finally {
  rmSync(folder, { recursive: true });
}

const explains = ({ lines, dialects = /./ }, line, name) => lines.test(line) && dialects.test(name);
const unused = new Set(DIFFERENCES);
let unexplainedCount = 0;
for (const [line, names] of [...differences].sort(([a], [b]) => a.slice(1).localeCompare(b.slice(1)))) {
  const unexplained = names.filter((name) => {
    const known = DIFFERENCES.find((difference) => explains(difference, line, name));
    unused.delete(known);
    return known === undefined;
  });
  if (unexplained.length === 0) continue;
  unexplainedCount++;
  console.log(`${line}\n    in ${unexplained.length} dialects, such as ${unexplained[0]} and ${unexplained.at(-1)}`);
}
const stale = process.argv[2] === undefined ? [...unused] : [];
for (const { lines } of stale) console.log(`nothing differs as ${lines} says any more`);
console.log(
  `${dialectCount} dialects: ${sharedCount} declarations agree, and ${unexplainedCount} differ without a reason`,
);
process.exitCode = unexplainedCount + stale.length > 0 ? 1 : 0;
