import { badFont, type Tag } from './description.js';

type Field = [name: string, offset: number, type: 'Uint8' | 'Uint16' | 'Int16' | 'Uint32'];

/** By the block's type: its tag, the size of one of them, and the fields that matter. */
const BLOCKS: Record<number, { name: string; size: number; repeats?: true; fields: Field[] }> = {
  1: {
    name: 'info',
    size: 14,
    fields: [
      ['size', 0, 'Int16'],
      ['smooth', 2, 'Uint8'],
    ],
  },
  2: {
    name: 'common',
    size: 15,
    fields: [
      ['lineheight', 0, 'Uint16'],
      ['base', 2, 'Uint16'],
      ['packed', 10, 'Uint8'],
      ['alphachnl', 11, 'Uint8'],
      ['redchnl', 12, 'Uint8'],
      ['greenchnl', 13, 'Uint8'],
      ['bluechnl', 14, 'Uint8'],
    ],
  },
  4: {
    name: 'char',
    size: 20,
    repeats: true,
    fields: [
      ['id', 0, 'Uint32'],
      ['x', 4, 'Uint16'],
      ['y', 6, 'Uint16'],
      ['width', 8, 'Uint16'],
      ['height', 10, 'Uint16'],
      ['xoffset', 12, 'Int16'],
      ['yoffset', 14, 'Int16'],
      ['xadvance', 16, 'Int16'],
      ['page', 18, 'Uint8'],
      ['chnl', 19, 'Uint8'],
    ],
  },
  5: {
    name: 'kerning',
    size: 10,
    repeats: true,
    fields: [
      ['first', 0, 'Uint32'],
      ['second', 4, 'Uint32'],
      ['amount', 8, 'Int16'],
    ],
  },
};
const PAGES = 3;
const VERSION = 3;
/** The format numbers the bits of a byte from the highest. */
const SMOOTH = 0x80;

export function* binaryTags(bytes: Uint8Array, file: string): Generator<Tag> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length > 3 && bytes[3] !== VERSION)
    badFont(file, `is a binary BMFont of version ${bytes[3]}, and only version ${VERSION} can be read`);
  for (let at = 4; at < bytes.length; ) {
    const type = bytes[at];
    const start = at + 5;
    at = start > bytes.length ? Infinity : start + view.getUint32(at + 1, true);
    if (at > bytes.length) badFont(file, 'is cut off');
    if (type === PAGES) {
      for (const [name] of new TextDecoder().decode(bytes.subarray(start, at)).matchAll(/[^\0]+/g))
        yield { name: 'page', attributes: new Map([['file', name]]) };
    }
    if (!BLOCKS[type]) continue;
    const { name, size, repeats, fields } = BLOCKS[type];
    if (repeats ? (at - start) % size : at - start < size) badFont(file, `has a damaged block of ${name}`);
    for (let record = start; record < at; record += repeats ? size : Infinity) {
      const attributes = new Map(
        fields.map(([key, offset, type]) => [key, view[`get${type}`](record + offset, true)]),
      );
      if (name === 'info') attributes.set('smooth', (attributes.get('smooth') as number) & SMOOTH);
      yield { name, attributes };
    }
  }
}
