// Helpers for lists.

export const NOTHING: readonly never[] = [];

/**
 * `items.map(make)`, for a result that is kept. V8 gives `map`'s arrays another kind of elements once the caller is
 * optimized, and all the optimized code that reads them is then thrown away and compiled again.
 */
export function mapped<Item, Made>(items: readonly Item[], make: (item: Item, index: number) => Made): Made[] {
  const made = new Array<Made>(items.length);
  for (let i = 0; i < items.length; i++) made[i] = make(items[i], i);
  return made;
}

/** Adds to the list that the map has under the key. */
export function addTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list === undefined) lists.set(key, [item]);
  else list.push(item);
}
