// "Did you mean": the known name that a misspelt one is nearest to.

/** A hint that names the candidate nearest to a misspelt word, if any is near enough. Of equals, the first wins. */
export function didYouMean(
  written: string,
  candidates: Iterable<string>,
  isUsable: (candidate: string) => boolean = () => true,
): string | undefined {
  const lower = written.toLowerCase();
  let allowed = Math.min(Math.floor(written.length / 3), 3);
  let best: string | undefined;
  for (const candidate of candidates) {
    if (candidate === written || Math.abs(candidate.length - written.length) > allowed) continue;
    const distance = editDistance(lower, candidate.toLowerCase(), allowed);
    if (distance > allowed || !isUsable(candidate)) continue;
    best = candidate;
    allowed = distance - 1;
  }
  return best && `did you mean '${best}'?`;
}

/** Counts insertions, deletions, replacements and swaps of neighbours. Past `allowed` it gives up. */
function editDistance(a: string, b: string, allowed: number): number {
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  const [x, y] = [a.slice(same), b.slice(same)];
  if (x === "" || y === "") return x.length + y.length;
  if (allowed === 0) return 1;
  const after = (i: number, j: number): number => editDistance(x.slice(i), y.slice(j), allowed - 1);
  const swapped = x[0] === y[1] && x[1] === y[0] ? after(2, 2) : Infinity;
  return 1 + Math.min(after(1, 0), after(0, 1), after(1, 1), swapped);
}
