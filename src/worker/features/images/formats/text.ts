/** Reads text however it was saved: UTF-8 or UTF-16, with or without a mark, or else as Windows would. */
export function decodeText(bytes: Uint8Array): string {
  const [first, second] = bytes;
  // Without a mark, UTF-16 shows by the zero byte of an ASCII character.
  const zero = bytes.subarray(0, 256).indexOf(0);
  let encoding = zero < 0 ? 'utf-8' : zero % 2 ? 'utf-16le' : 'utf-16be';
  if (first + second === 0xfe + 0xff) encoding = first > second ? 'utf-16le' : 'utf-16be';
  try {
    // Streaming forgives a last character that was cut in half.
    return new TextDecoder(encoding, { fatal: true }).decode(bytes, { stream: true });
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}
