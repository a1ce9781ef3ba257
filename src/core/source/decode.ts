// Text as people save it.

/** As a number, since one such character in a bundle makes an engine keep all its text in two bytes each. */
const BYTE_ORDER_MARK = 0xfeff;

const CONTROL_Z = 0x1a;

/** Drops a byte order mark, and the NULs or Ctrl-Z that some programs leave at the end. */
export function sourceText(content: string | Uint8Array): string {
  const text = typeof content === "string" ? content : new TextDecoder(encodingOf(content)).decode(content);
  let end = text.length;
  while (end > 0 && (text.charCodeAt(end - 1) === 0 || text.charCodeAt(end - 1) === CONTROL_Z)) end--;
  return text.slice(text.charCodeAt(0) === BYTE_ORDER_MARK ? 1 : 0, end);
}

/** Any other encoding may be read as UTF-8, since outside ASCII a shader has only comments. */
export function encodingOf([first, second]: Uint8Array): "utf-8" | "utf-16le" | "utf-16be" {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  return first === 0xfe && second === 0xff ? "utf-16be" : "utf-8";
}
