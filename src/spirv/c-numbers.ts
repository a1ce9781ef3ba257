// Finite numbers as C's printf writes them. JavaScript's own methods round ties away from zero and drop the sign of
// zero, where C rounds ties to even and keeps the sign.

/** How far past the last digit to look before calling it a tie. */
const LOOKAHEAD = 60;
const TIE_AFTER_EVEN_DIGIT = /[02468]\.?50{59}$/;

function signOf(value: number): string {
  return value < 0 || Object.is(value, -0) ? "-" : "";
}

function withoutLookahead(digits: string): string {
  return digits.slice(0, -LOOKAHEAD).replace(/\.$/, "");
}

/** `%.Nf`, for a magnitude below 1e21. */
export function formatFixed(value: number, decimals: number): string {
  const magnitude = Math.abs(value);
  const long = magnitude.toFixed(decimals + LOOKAHEAD);
  return signOf(value) + (TIE_AFTER_EVEN_DIGIT.test(long) ? withoutLookahead(long) : magnitude.toFixed(decimals));
}

/** `%.Ne` */
export function formatExponential(value: number, decimals: number): string {
  const magnitude = Math.abs(value);
  const [long, exponent] = magnitude.toExponential(decimals + LOOKAHEAD).split("e");
  const text = TIE_AFTER_EVEN_DIGIT.test(long)
    ? `${withoutLookahead(long)}e${exponent}`
    : magnitude.toExponential(decimals);
  return signOf(value) + text.replace(/(e[+-])(\d)$/, "$10$2");
}

/** `%.Ng` */
export function formatGeneral(value: number, significant: number): string {
  const [digits, exponent] = formatExponential(value, significant - 1).split("e");
  const power = Number(exponent);
  const trim = (text: string): string => (text.includes(".") ? text.replace(/\.?0*$/, "") : text);
  if (power < -4 || power >= significant) return `${trim(digits)}e${exponent}`;
  return trim(formatFixed(value, significant - 1 - power));
}
