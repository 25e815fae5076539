import { Decompress } from 'fzstd';

/** The reference decoder refuses a larger window too. */
const LARGEST_WINDOW = 2 ** 27;

/** How much memory the first frame asks for before it gives a byte (RFC 8878, 3.1.1.1). */
function windowOf(bytes: Uint8Array): number {
  const flags = bytes[4];
  if (!(flags & 0x20)) return 2 ** (10 + (bytes[5] >> 3)) * (1 + (bytes[5] & 7) / 8);
  const start = 5 + [0, 1, 2, 4][flags & 3];
  return bytes.subarray(start, start + (1 << (flags >> 6))).reduceRight((sum, byte) => sum * 256 + byte, 0);
}

export function readZstd(bytes: Uint8Array, onData: (piece: Uint8Array) => void): void {
  if (bytes[0] !== 0x28) throw new Error('it is not zstd');
  if (windowOf(bytes) > LARGEST_WINDOW) throw new Error('it asks for more memory than any layer needs');
  new Decompress(onData).push(bytes, true);
}
