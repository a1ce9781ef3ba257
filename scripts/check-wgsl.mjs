// Translates the shaders of the conformance cases to WGSL, plain and optimized, and has Dawn judge each result.
// usage: node scripts/check-wgsl.mjs [--list] [SUITE]...   (after a build; --list prints the refusals)
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { main } from "../dist/cli.cjs";
import { optimize } from "../dist/index.js";
import { spirvToWgsl } from "../dist/wgsl.js";
import { complaintAbout } from "../test/wgsl/dawn.mjs";

const SETS = fileURLToPath(new URL("../../shared/conformance/sets", import.meta.url));
/** Shaders from the web must all be translated. Those of other suites may be refused. */
const COMPLETE_SUITES = ["engines", "webgl"];
const USUAL_SUITES = [...COMPLETE_SUITES, "spirv-core", "hlsl-legal"];
const OTHER_STAGE = /only vertex, fragment and compute/;

function casesOf(suite) {
  return readdirSync(SETS).flatMap((set) =>
    JSON.parse(readFileSync(join(SETS, set, "cases.json"), "utf8"))
      .filter(({ id }) => id.startsWith(`${suite}/`))
      .map(({ id, args, cwd = "" }) => ({ id, args, cwd: join(SETS, set, "inputs", cwd) })),
  );
}

/** Undefined if the case makes no single module. */
function spirvOf({ args, cwd }, file) {
  const words = args.filter((word, i) => word !== "-o" && args[i - 1] !== "-o");
  const silent = { write: () => true };
  rmSync(file, { force: true });
  main([...words, "-o", file], { cwd, stdout: silent, stderr: silent });
  return existsSync(file) ? readFileSync(file) : undefined;
}

async function judge(makeSpirv) {
  try {
    const { wgsl, diagnostics } = spirvToWgsl(makeSpirv());
    if (wgsl === undefined) return { grade: "refused", why: diagnostics.at(-1).message };
    const why = await complaintAbout(wgsl.code);
    return { grade: why === "" ? "accepted" : "wrong", why };
  } catch (error) {
    return { grade: "wrong", why: (error.cause ?? error).stack };
  }
}

async function checkSuite(suite, file, listsRefusals) {
  const counts = { accepted: 0, refused: 0, wrong: 0 };
  for (const each of casesOf(suite)) {
    const spirv = spirvOf(each, file);
    const plain = spirv === undefined ? { grade: "refused", why: "it has no SPIR-V" } : await judge(() => spirv);
    if (OTHER_STAGE.test(plain.why) || (spirv === undefined && !COMPLETE_SUITES.includes(suite))) continue;
    const optimized = plain.grade === "accepted" ? await judge(() => optimize(spirv)) : plain;
    const { grade, why } = optimized;
    const isWrong = grade === "wrong" || (grade === "refused" && COMPLETE_SUITES.includes(suite));
    counts[isWrong ? "wrong" : grade]++;
    if (isWrong || (listsRefusals && grade === "refused")) {
      const shown = why.split("\n").slice(0, 3).join("\n  ");
      console.log(`${isWrong ? "WRONG" : "refused"} ${each.id}${optimized === plain ? "" : ", optimized"}: ${shown}`);
    }
  }
  console.log(`${suite}: ${counts.accepted} accepted by Dawn, ${counts.refused} refused by us, ${counts.wrong} wrong`);
  return counts.wrong === 0 && counts.accepted > 0;
}

const words = process.argv.slice(2);
const named = words.filter((word) => word !== "--list");
const scratch = mkdtempSync(join(tmpdir(), "shadewright-wgsl-"));
let passes = true;
for (const suite of named.length > 0 ? named : USUAL_SUITES) {
  passes = (await checkSuite(suite, join(scratch, "out.spv"), words.includes("--list"))) && passes;
}
rmSync(scratch, { recursive: true });
// Dawn keeps the event loop alive.
process.exit(passes ? 0 : 1);
