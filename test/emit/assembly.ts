// Short views of the SPIR-V that a tiny shader compiles to.

import { printAssembly } from "../../src/spirv/disassemble.ts";
import { type Options, spirvOf } from "../support.ts";

export const SPIRV_1_5: Options = { target: "vulkan1.2" };
export const SPIRV_1_6: Options = { target: "vulkan1.3" };

/** A fragment shader that has `v`, `k` and `o`. */
export function fragment(body: string, globals = "") {
  return `${globals}\nin vec4 v; flat in int k; out vec4 o; void main() { ${body} }`;
}

/** The instructions in assembly, with `%_` for each id that has no name. */
export function linesOf(source: string, stage?: string, options?: Options) {
  return printAssembly(spirvOf(source, stage, options))
    .split("\n")
    .map((line) =>
      line
        .trim()
        .replace(/%\d+/g, "%_")
        .replace(/^%_ = /, ""),
    )
    .filter((line) => line !== "" && !line.startsWith(";"));
}

/** The operands of each instruction with this opcode. */
export function operandsOf(opcode: string, source: string, stage?: string, options?: Options) {
  return linesOf(source, stage, options).flatMap((line) => line.match(`(?:^|= )Op${opcode} (.*)`)?.[1] ?? []);
}

/** The opcodes of `main`, between its variables and its end. */
export function codeOf(source: string, stage?: string, options?: Options) {
  const opcodes = linesOf(source, stage, options).map((line) => line.match(/Op(\w+)/)?.[1]);
  return opcodes
    .slice(opcodes.indexOf("Label") + 1, opcodes.indexOf("FunctionEnd"))
    .filter((opcode) => opcode !== "Variable")
    .join(" ");
}
