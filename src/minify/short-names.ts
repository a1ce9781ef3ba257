// The shortest names that are free, for those that are written most often.

const FIRST = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const LATER = `${FIRST}0123456789`;

/** `counts` has how often each name is written. No new name is one that `isTaken`, and no two are the same. */
export function shortNames<Key>(
  counts: ReadonlyMap<Key, number>,
  isTaken: (name: string) => boolean,
): Map<Key, string> {
  const names = new Map<Key, string>();
  let next = 0;
  for (const [key] of [...counts].sort((a, b) => b[1] - a[1])) {
    while (isTaken(nameAt(next))) next++;
    names.set(key, nameAt(next++));
  }
  return names;
}

export function count<Key>(counts: Map<Key, number>, key: Key): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}

function nameAt(index: number): string {
  let name = FIRST[index % FIRST.length];
  for (let rest = Math.floor(index / FIRST.length); rest > 0; rest = Math.floor((rest - 1) / LATER.length)) {
    name += LATER[(rest - 1) % LATER.length];
  }
  return name;
}
