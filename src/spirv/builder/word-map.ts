// A map whose keys are lists of words, as types and constants are told apart by their operands.

interface Entry<Value> {
  readonly tag: number;
  readonly words: readonly number[];
  readonly value: Value;
  /** The one before it with the same hash. */
  readonly next: Entry<Value> | undefined;
}

export class WordMap<Value> {
  private readonly entries = new Map<number, Entry<Value>>();

  /** The key is `tag`, which is an opcode or a type, and then `words`. */
  get(tag: number, words: readonly number[]): Value | undefined {
    for (let entry = this.entries.get(hashOf(tag, words)); entry !== undefined; entry = entry.next) {
      const known = entry.words;
      let i = 0;
      while (i < words.length && known[i] === words[i]) i++;
      if (i === words.length && i === known.length && entry.tag === tag) return entry.value;
    }
    return undefined;
  }

  /** The words must not be changed afterwards. */
  add(tag: number, words: readonly number[], value: Value): Value {
    const hash = hashOf(tag, words);
    this.entries.set(hash, { tag, words, value, next: this.entries.get(hash) });
    return value;
  }
}

function hashOf(tag: number, words: readonly number[]): number {
  let hash = tag;
  for (let i = 0; i < words.length; i++) hash = (Math.imul(hash, 0x01000193) + words[i]) & 0x3fff_ffff;
  return hash;
}
