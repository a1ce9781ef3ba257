// The verifier, as a part of the driver.

import type { Diagnostics } from "../../core/source/diagnostics.ts";
import { readModule } from "../../middle/ir/read.ts";
import type { Plan } from "../../middle/opt/index.ts";
import { type Fault, Verifier, verifyModule } from "../../middle/verify/index.ts";
import type { Generated } from "../interfaces.ts";

const HINT = "this is a fault of Shadewright's; please report it with the shader";

export function verify({ words, positions, ir }: Generated, isForVulkan: boolean, diagnostics: Diagnostics): void {
  const [fault] = verifyModule(ir ?? readModule(words, positions), isForVulkan);
  if (fault !== undefined) report(fault, "", diagnostics);
}

/** Checks each function that a pass has changed, until one has a fault. What legalizing is still to mend is none. */
export function watchPasses(diagnostics: Diagnostics): NonNullable<Plan["afterPass"]> {
  let verifier: Verifier | undefined;
  return (module, func, pass) => {
    if (diagnostics.errorCount > 0) return;
    if (verifier?.module !== module) verifier = new Verifier(module);
    verifier.checkFunction(func);
    const fault = verifier.faults.splice(0).find(({ isLegalizable }) => !isLegalizable);
    if (fault !== undefined) report(fault, ` after ${pass}`, diagnostics);
  };
}

function report({ culprit, message }: Fault, when: string, diagnostics: Diagnostics): void {
  diagnostics.error(culprit.position, "invalid-spirv", `the SPIR-V is invalid${when}: ${message}`, { hint: HINT });
}
