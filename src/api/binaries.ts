// The public functions that take a SPIR-V module from any compiler.

import { printListing } from "../compat/listing.ts";
import { optimizeBinary } from "../driver/parts/optimizer.ts";
import { GOALS } from "../driver/request.ts";
import { printAssembly } from "../spirv/disassemble.ts";
import { DISASSEMBLY_FORMATS, type DisassembleOptions, type OptimizeOptions } from "./options.ts";
import { checkBinary, checkNames, choice, flag } from "./validate.ts";

/** Gives a module as text. Throws an `Error` that says why, if it is not whole SPIR-V. */
export function disassemble(spirv: Uint32Array | Uint8Array, options: DisassembleOptions = {}): string {
  checkBinary(spirv);
  checkNames(options, ["format"]);
  const format = choice("format", DISASSEMBLY_FORMATS, options.format ?? "standard");
  return format === "glslang" ? printListing(spirv) : printAssembly(spirv);
}

/** Optimizes valid SPIR-V from any compiler. Throws an `Error` that says why, if it cannot. */
export function optimize(spirv: Uint32Array | Uint8Array, options: OptimizeOptions = {}): Uint32Array {
  checkBinary(spirv);
  checkNames(options, ["goal", "stripDebug"]);
  const { goal = "performance", stripDebug } = options;
  return optimizeBinary(spirv, { goal: choice("goal", GOALS, goal), stripDebug: flag("stripDebug", stripDebug) });
}
