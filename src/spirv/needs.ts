// What a module must declare to use something.

import type { Capability } from "./generated/enums.ts";

export interface Needs {
  readonly capabilities?: readonly Capability[];
  readonly extension?: string;
}
