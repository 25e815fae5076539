import { SpriteThreadError, show } from '../../../../shared/errors.js';
import type { Fields } from '../files/fields.js';
import { readerOf } from '../files/load-map.js';

/** The cells of a layer or of one of its chunks, in any encoding. There must be exactly `count`. */
export async function readCells(layer: Fields, data: unknown, count: number): Promise<Uint32Array> {
  if (Array.isArray(data)) return fromList(layer, data, count);
  if (typeof data !== 'string') layer.fail('has no data');
  if (layer.choice('encoding', 'csv', 'base64') === 'csv') return fromCsv(layer, data, count);
  const bytes = await unpack(layer, fromBase64(layer, data), count * 4);
  checkCount(layer, bytes.length / 4, count);
  // They are little-endian, as is every machine that runs a browser.
  return new Uint32Array(bytes.buffer, 0, count);
}

function checkCount(layer: Fields, found: number, count: number): void {
  if (found > count) layer.fail(`holds more than the ${count} cells that its size calls for`);
  if (found < count) layer.fail(`is cut off: it holds ${Math.floor(found)} of its ${count} cells`);
}

/** Some tools write cells with a sign. */
function checkCell(layer: Fields, cell: unknown, written: unknown): number {
  const isValid = Number.isInteger(cell) && (cell as number) >= -(2 ** 31) && (cell as number) < 2 ** 32;
  return isValid ? (cell as number) : layer.fail(`has ${show(written)} in place of a tile's number`);
}

function fromList(layer: Fields, list: unknown[], count: number): Uint32Array {
  checkCount(layer, list.length, count);
  const cells = new Uint32Array(count);
  for (let i = 0; i < count; i++) cells[i] = checkCell(layer, list[i], list[i]);
  return cells;
}

function fromCsv(layer: Fields, text: string, count: number): Uint32Array {
  const cells = new Uint32Array(count);
  const word = /[^\s,]+/g;
  let found = 0;
  for (let match = word.exec(text); match && found <= count; match = word.exec(text))
    cells[found++] = checkCell(layer, Number(match[0]), match[0]);
  checkCount(layer, found, count);
  return cells;
}

function fromBase64(layer: Fields, text: string): Uint8Array<ArrayBuffer> {
  try {
    const binary = atob(text);
    const bytes = new Uint8Array(binary.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
    return bytes;
  } catch (error) {
    layer.fail('has data that is cut off or not base64', error);
  }
}

/** Stops at the first piece that passes `size`, however much more the data would give. */
async function unpack(layer: Fields, packed: Uint8Array<ArrayBuffer>, size: number): Promise<Uint8Array> {
  const compression = layer.choice('compression', 'none', 'zlib', 'gzip', 'zstd');
  if (compression === 'none') return packed;
  const bytes = new Uint8Array(size);
  let length = 0;
  const onData = (piece: Uint8Array): void => {
    if (length + piece.length > size) checkCount(layer, Infinity, size / 4);
    bytes.set(piece, length);
    length += piece.length;
  };
  try {
    if (compression === 'zstd') (await readerOf('zstd'))(packed, onData);
    else await inflate(packed, onData);
  } catch (error) {
    if (error instanceof SpriteThreadError) throw error;
    layer.fail(`has ${compression} data that is cut off or damaged (${(error as Error).message})`, error);
  }
  return bytes.subarray(0, length);
}

/** A browser unpacks all that it is given at once, and this much gives 16 MB at most. */
const PACKED_PIECE = 16_384;

async function inflate(packed: Uint8Array<ArrayBuffer>, onData: (piece: Uint8Array) => void): Promise<void> {
  let at = 0;
  const pieces = new ReadableStream<BufferSource>({
    pull(controller) {
      if (at < packed.length) controller.enqueue(packed.subarray(at, at + PACKED_PIECE));
      else controller.close();
      at += PACKED_PIECE;
    },
  });
  // Like Tiled, it goes by the header and not by what the layer says.
  const format = packed[0] === 0x1f ? 'gzip' : 'deflate';
  await pieces.pipeThrough(new DecompressionStream(format)).pipeTo(new WritableStream({ write: onData }));
}
