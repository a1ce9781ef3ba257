// Automatic differentiation, from specialized code to specialized code. Only a shader that asks for a derivative loads it.

import type { Specializer } from "../specialize/specializer.ts";
import { Differentiator } from "./differentiator.ts";

/** Gives a body to each function that `fwd_diff` or `bwd_diff` has made. */
export function differentiate(specializer: Specializer): void {
  new Differentiator(specializer).deriveAll();
}
