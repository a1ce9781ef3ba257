// The WGSL front end, as a part of the driver.

import { checkWgsl, expandWgsl, parseWgsl } from "../../front/wgsl/index.ts";
import type { FrontEnd, FrontEndOptions } from "../interfaces.ts";

export const WGSL: FrontEnd<FrontEndOptions["wgsl"]> = {
  parse: parseWgsl,
  check: checkWgsl,
  expand: expandWgsl,
  needsLegalizing: false,
};
