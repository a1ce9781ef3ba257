// Text as people save it.

const CONTROL_Z = 0x1a;

/**
 * Without a byte order mark, the first of these in which the bytes are valid. Outside ASCII there can only be comments,
 * so a wrong guess does no harm. The double-byte ones matter because their second byte can look like a backslash,
 * which would carry a comment on to the next line.
 */
const GUESSES = ["utf-8", "shift_jis", "gb18030"];

/** Drops a byte order mark, and the NULs or Ctrl-Z that some programs leave at the end. */
export function sourceText(content: string | Uint8Array): string {
  const text = typeof content === "string" ? content : decode(content);
  let end = text.length;
  while (end > 0 && (text.charCodeAt(end - 1) === 0 || text.charCodeAt(end - 1) === CONTROL_Z)) end--;
  return text.slice(text.startsWith("\ufeff") ? 1 : 0, end);
}

function decode(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first > 0 && second === 0)) {
    return new TextDecoder("utf-16le").decode(bytes);
  }
  if ((first === 0xfe && second === 0xff) || (first === 0 && second > 0)) {
    return new TextDecoder("utf-16be").decode(bytes);
  }
  for (const encoding of GUESSES) {
    try {
      return new TextDecoder(encoding, { fatal: true }).decode(bytes);
    } catch {
      // On to the next guess.
    }
  }
  return new TextDecoder("latin1").decode(bytes);
}
