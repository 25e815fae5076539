// Browsers give a file's pixels only through a canvas, which multiplies them by alpha or, for privacy, falsifies them.

import { headOf } from '../../images/formats/sniff.js';

export type Pixels = Pick<ImageData, 'data' | 'width' | 'height'>;

const enum ColorType {
  Grey = 0,
  Rgb = 2,
  Palette = 3,
  GreyAlpha = 4,
  Rgba = 6,
}
/** In a pixel, by colour type. */
const SAMPLES = [1, 0, 3, 1, 2, 0, 4];

/** The exact pixels of a file that the browser has found sound; null if it is no PNG, or is interlaced. */
export async function decodePng(bytes: Uint8Array<ArrayBuffer>): Promise<Pixels | null> {
  const [depth, type, , , interlaced] = bytes.subarray(24, 29);
  if (headOf(bytes, 4) !== '\x89PNG' || interlaced || typeof DecompressionStream === 'undefined') return null;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const chunks = new Map<string, Uint8Array<ArrayBuffer>[]>();
  for (let at = 8; at + 12 <= bytes.length; at += 12 + view.getUint32(at)) {
    const name = headOf(bytes.subarray(at + 4), 4);
    if (!chunks.has(name)) chunks.set(name, []);
    chunks.get(name)?.push(bytes.subarray(at + 8, at + 8 + view.getUint32(at)));
  }
  const width = view.getUint32(16);
  const height = view.getUint32(20);
  const bits = depth * SAMPLES[type];
  const stride = 1 + Math.ceil((width * bits) / 8);
  const rows = await inflate(chunks.get('IDAT') ?? [], stride * height);
  if (!rows) return null;
  unfilter(rows, stride, Math.ceil(bits / 8));

  const palette = chunks.get('PLTE')?.[0] ?? [];
  const transparency = chunks.get('tRNS')?.[0] ?? [];
  const shown = Math.min(depth, 8);
  const most = 2 ** shown - 1;
  const data = new Uint8ClampedArray(width * height * 4);
  const pixel = [0, 0, 0, 0];
  for (let y = 0, out = 0; y < height; y++) {
    for (let x = 0, bit = 0; x < width; x++) {
      // Of 16 bits, the higher 8 are kept.
      let isKey = transparency.length > 0;
      for (let i = 0; i < SAMPLES[type]; i++, bit += depth) {
        pixel[i] = (rows[y * stride + 1 + (bit >> 3)] >> (8 - shown - (bit & 7))) & most;
        isKey &&= pixel[i] === transparency[2 * i + (depth > 8 ? 0 : 1)];
      }
      for (let i = 0; i < 3; i++) {
        if (type === ColorType.Palette) data[out++] = palette[pixel[0] * 3 + i];
        else data[out++] = (pixel[type & ColorType.Rgb ? i : 0] * 255) / most;
      }
      if (type === ColorType.Palette) data[out++] = transparency[pixel[0]] ?? 255;
      else data[out++] = type >= ColorType.GreyAlpha ? pixel[SAMPLES[type] - 1] : isKey ? 0 : 255;
    }
  }
  return { data, width, height };
}

/** Reads no more than `length` bytes, whatever the file holds. */
async function inflate(chunks: Uint8Array<ArrayBuffer>[], length: number): Promise<Uint8Array | null> {
  const bytes = new Uint8Array(length);
  const reader = new Blob(chunks).stream().pipeThrough(new DecompressionStream('deflate')).getReader();
  for (let at = 0; at < length; ) {
    const chunk = (await reader.read().catch(() => null))?.value;
    if (!chunk) return null;
    bytes.set(chunk.subarray(0, length - at), at);
    at += chunk.length;
  }
  reader.cancel().catch(() => {});
  return bytes;
}

/** Each row starts with the number of its filter, which predicts a byte from its neighbours. */
function unfilter(rows: Uint8Array, stride: number, step: number): void {
  for (let start = 0; start < rows.length; start += stride) {
    const filter = rows[start];
    for (let at = start + 1; filter > 0 && at < start + stride; at++) {
      const hasLeft = at - step > start;
      const left = hasLeft ? rows[at - step] : 0;
      const above = start > 0 ? rows[at - stride] : 0;
      if (filter < 4) rows[at] += filter === 1 ? left : filter === 2 ? above : (left + above) >> 1;
      else rows[at] += paeth(left, above, hasLeft && start > 0 ? rows[at - stride - step] : 0);
    }
  }
}

function paeth(left: number, above: number, corner: number): number {
  const toLeft = Math.abs(above - corner);
  const toAbove = Math.abs(left - corner);
  const toCorner = Math.abs(left + above - 2 * corner);
  return toLeft <= toAbove && toLeft <= toCorner ? left : toAbove <= toCorner ? above : corner;
}
