// The linker, as a part of the driver.

import { assignEntryPointSlots, assignSlots, linkEntryPoints, linkProgram } from "../../middle/link/index.ts";
import type { Linker } from "../interfaces.ts";

export const LINKER: Linker = { linkProgram, linkEntryPoints, assignSlots, assignEntryPointSlots };
