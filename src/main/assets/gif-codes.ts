/**
 * Whether the LZW codes at `at` give a frame all its pixels. The library trusts them, and a code from beyond
 * its table can send it round a loop for ever, on the page's thread.
 */
export function hasSoundCodes(bytes: Uint8Array, at: number, pixels: number): boolean {
  const literalBits = bytes[at++];
  if (literalBits > 11) return false;
  const clear = 1 << literalBits;
  /** How many pixels each code stands for. */
  const lengths = new Uint16Array(4097).fill(1);
  let next = clear + 2;
  let codeBits = literalBits + 1;
  let lastLength = 0;
  let bits = 0;
  let bitCount = 0;
  for (let blockLeft = 0; pixels > 0; ) {
    while (bitCount < codeBits) {
      blockLeft ||= bytes[at++];
      if (!blockLeft--) return false;
      bits |= bytes[at++] << bitCount;
      bitCount += 8;
    }
    const code = bits & ((1 << codeBits) - 1);
    bits >>= codeBits;
    bitCount -= codeBits;
    if (code === clear) {
      next = clear + 2;
      codeBits = literalBits + 1;
      lastLength = 0;
      continue;
    }
    if (lastLength && next < 4096) {
      lengths[next++] = lastLength + 1;
      if (next >= 1 << codeBits && codeBits < 12) codeBits++;
    }
    if (code >= next || code === clear + 1) return false;
    lastLength = lengths[code];
    pixels -= lastLength;
  }
  return true;
}
