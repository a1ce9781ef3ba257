// The definition of a macro.

export interface Macro {
  readonly parameters: readonly string[] | undefined;
}
