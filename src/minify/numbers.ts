// The shortest spelling of a decimal float. Its digits are kept, so it has the same value at any precision.

/** "0.50" gives ".5", "1000.0" gives "1e3", and "2.0" gives "2.". Any other text is left as it is. */
export function shortestFloat(written: string): string {
  const [, whole = "", fraction = "", power = "0", suffix] =
    /^(\d*)(?:\.(\d*))?(?:e([+-]?\d{1,3}))?([a-z]*)$/i.exec(written) ?? [];
  if (suffix === undefined || !/[.e]/i.test(written) || /^x/i.test(suffix)) return written;
  const all = (whole + fraction).replace(/^0+/, "");
  const digits = all.replace(/0+$/, "");
  if (digits === "") return `0.${suffix}`;
  const exponent = Number(power) - fraction.length + all.length - digits.length;
  const padded = exponent >= 0 ? digits + "0".repeat(exponent) : digits.padStart(-exponent, "0");
  const point = padded.length + Math.min(exponent, 0);
  const plain = `${padded.slice(0, point)}.${padded.slice(point)}`;
  const scientific = `${digits}e${exponent}`;
  return (scientific.length < plain.length ? scientific : plain) + suffix;
}
