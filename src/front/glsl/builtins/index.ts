// The built-in functions and variables of GLSL. They are kept as text, and expanded when a shader first names them.

export type { BuiltInSignature } from "./functions/family.ts";
export { builtInFunctions } from "./functions/index.ts";
export { BuiltInVariables } from "./variables/index.ts";
