import { headOf, type Kind } from './sniff.js';

/** The size that a file declares, so that a huge image is refused before it is decoded. Zeros if unknown. */
export function declaredSize(bytes: Uint8Array, kind: Kind): [width: number, height: number] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  try {
    if (kind === 'png') return [view.getUint32(16), view.getUint32(20)];
    if (kind === 'gif') return [view.getUint16(6, true), view.getUint16(8, true)];
    if (kind === 'webp' && headOf(bytes, 16).endsWith('X')) {
      return [(view.getUint32(23, true) >>> 8) + 1, (view.getUint32(26, true) >>> 8) + 1];
    }
    for (let at = 2; kind === 'jpeg' && bytes[at] === 0xff; at += 2 + view.getUint16(at + 2)) {
      const isFrameHeader = bytes[at + 1] >> 2 === 0xc0 >> 2;
      if (isFrameHeader) return [view.getUint16(at + 7), view.getUint16(at + 5)];
    }
  } catch {
    // The header is cut off, which the decoder will say.
  }
  return [0, 0];
}

const END_MARKS: Partial<Record<Kind, number[]>> = { png: [0x49, 0x45, 0x4e, 0x44], jpeg: [0xff, 0xd9] };

/** Firefox would decode the part that is there, and say nothing. Other data may follow the end mark. */
export function isCutOff(bytes: Uint8Array, kind: Kind): boolean {
  const mark = END_MARKS[kind];
  return !!mark && bytes.findLastIndex((_, at) => mark.every((byte, i) => bytes[at + i] === byte)) < 0;
}
