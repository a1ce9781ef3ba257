// The public library.

export type { SpirvVersionName, StageName, TargetName } from "./names.ts";
