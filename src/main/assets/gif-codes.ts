const MOST_CODES = 4096;

/**
 * Expands a frame's LZW codes into palette indices, as many as it has room for or the codes give. Each code stands for
 * a run that has been written before, so the table need only say where.
 */
export function expandCodes(data: Uint8Array, literalBits: number, indices: Uint8Array): number {
  if (literalBits > 8) throw new Error(`Its codes begin at ${literalBits} bits.`);
  const clear = 1 << literalBits;
  const starts = new Uint32Array(MOST_CODES);
  const lengths = new Uint16Array(MOST_CODES);
  let next = clear + 2;
  let codeBits = literalBits + 1;
  let lastLength = 0;
  let bits = 0;
  let bitCount = 0;
  let written = 0;
  for (let at = 0; written < indices.length; ) {
    for (; bitCount < codeBits; bitCount += 8) {
      if (at === data.length) return written;
      bits |= data[at++] << bitCount;
    }
    const code = bits & ((1 << codeBits) - 1);
    bits >>= codeBits;
    bitCount -= codeBits;
    if (code === clear + 1) break;
    if (code === clear) {
      next = clear + 2;
      codeBits = literalBits + 1;
      lastLength = 0;
      continue;
    }
    // The last run, and the index that is about to follow it.
    if (lastLength && next < MOST_CODES) {
      starts[next] = written - lastLength;
      lengths[next++] = lastLength + 1;
      if (next >= 1 << codeBits && next < MOST_CODES) codeBits++;
    }
    if (code >= next) throw new Error('It does not decompress.');
    lastLength = code < clear ? 1 : lengths[code];
    if (code < clear) indices[written] = code;
    // One at a time, since a run may end in its own first index.
    else for (let i = 0; i < lastLength; i++) indices[written + i] = indices[starts[code] + i];
    written += lastLength;
  }
  return Math.min(written, indices.length);
}
