// Gives each declaration a name that is as near to the source's as the target allows.

/** Makes a name of letters, digits and single underscores one that the target does not reserve. */
export type Unreserve = (name: string) => string;

/** For a target that reserves these words, which white space parts, and whatever matches the pattern. */
export function reserving(words: string, families: RegExp): Unreserve {
  let reserved: Set<string> | undefined;
  return (name) => {
    reserved ??= new Set(words.split(/\s/));
    return reserved.has(name) || families.test(name) ? `${name}_` : name;
  };
}

/** A function's mangled name loses its parameters, and `light.maps[1]` becomes `light_maps_1`. */
function plain(written: string): string {
  const end = written.indexOf("(");
  const name = end < 0 ? written : written.slice(0, end);
  if (/^[A-Za-z][A-Za-z\d]*(?:_[A-Za-z\d]+)*$/.test(name)) return name;
  return name
    .replace(/[\W_]+/g, "_")
    .replace(/^_|_$/g, "")
    .replace(/^(?=\d|$)/, "v");
}

/** The names of a module, a function or a struct. */
export class Scope {
  /** With the last number that was tried after each. */
  private readonly taken = new Map<string, number>();
  /** A module's names are chosen as they are needed, so they must also keep clear of those in its functions. */
  private inner: Set<string> | undefined = undefined;
  private temporaries = 0;

  constructor(
    private readonly unreserve: Unreserve,
    private readonly outer?: Scope,
    /** What each written name becomes before it is numbered. The same few come again and again. */
    private readonly legal = new Map<string, string>(),
  ) {}

  /** A scope inside this one, whose names hide none of this one's. */
  nested(): Scope {
    return new Scope(this.unreserve, this, this.legal);
  }

  /** A scope for the members of a struct. */
  apart(): Scope {
    return new Scope(this.unreserve, undefined, this.legal);
  }

  claim(written: string): string {
    let base = this.legal.get(written);
    if (base === undefined) {
      base = this.unreserve(plain(written));
      this.legal.set(written, base);
    }
    if (!this.#isTaken(base)) return this.take(base);
    // GLSL and C++ reserve names with two underscores in a row.
    const stem = base.endsWith("_") ? base : `${base}_`;
    let number = this.taken.get(base) ?? 0;
    while (this.#isTaken(stem + ++number));
    this.taken.set(base, number);
    return this.take(stem + number);
  }

  /** For a value that has no name in the source. */
  temporary(): string {
    while (this.#isTaken(`t${++this.temporaries}`));
    return this.take(`t${this.temporaries}`);
  }

  /** Keeps a name that was chosen elsewhere from being given out. */
  take(name: string): string {
    this.taken.set(name, 0);
    if (this.outer !== undefined) {
      this.outer.inner ??= new Set();
      this.outer.inner.add(name);
    }
    return name;
  }

  #isTaken(name: string): boolean {
    return this.taken.has(name) || this.inner?.has(name) === true || this.outer?.taken.has(name) === true;
  }
}
