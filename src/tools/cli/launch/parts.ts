// The command is built as a list of parts, each a function that gives its exports. This runs each when it is first needed.

type Exports = Record<string | number, (...args: unknown[]) => unknown>;

/** `onDemand` stands in for a function that a part exports, and loads the part at the first call. */
export type Part = (
  load: (index: number) => Exports,
  onDemand: (index: number, name: string) => Exports[string],
  requireModule: NodeJS.Require,
) => Exports;

/** Gives the exports of the first part, which is process.ts. */
export function loadCommand(partAt: (index: number) => Part): object {
  const loaded: Exports[] = [];
  const load = (index: number): Exports => (loaded[index] ??= partAt(index)(load, onDemand, require));
  const onDemand = (index: number, name: string): Exports[string] => {
    return (...args) => load(index)[name](...args);
  };
  return load(0);
}
