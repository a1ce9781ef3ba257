// Writes small SPIR-V modules for tests, word by word.

function stringWords(text) {
  const bytes = new TextEncoder().encode(text);
  const padded = new Uint8Array(4 * (Math.floor(bytes.length / 4) + 1));
  padded.set(bytes);
  return [...new Uint32Array(padded.buffer)];
}

/** Each instruction is an opcode and its operands, which are words or strings. */
export function assemble(...instructions) {
  const body = instructions.flatMap(([opcode, ...operands]) => {
    const words = operands.flatMap((operand) => (typeof operand === "string" ? stringWords(operand) : operand));
    return [((words.length + 1) << 16) | opcode, ...words];
  });
  return Uint32Array.from([0x07230203, 0x10300, 0x8000b, 100, 0, ...body]);
}
