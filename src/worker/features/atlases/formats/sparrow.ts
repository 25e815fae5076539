import { show } from '../../../../shared/errors.js';
import { readTags } from '../../images/formats/xml.js';
import { splitNumber, symbolOf } from './numbered.js';
import {
  badAtlas,
  type Cell,
  checkFrameCount,
  isTrue,
  numberReader,
  type Sheet,
  sizeOf,
  unknownFormat,
} from './sheet.js';

/** Sparrow and Starling XML, which Kenney and Adobe Animate write too. */
export function parseSparrow(xml: string, file: string): Sheet {
  const cells: Cell[] = [];
  // Adobe Animate gives the pivot on an animation's first frame only.
  const pivots = new Map<string, number[]>();
  let image = '';
  let size: number[] | undefined;
  for (const { name: tag, attributes, text } of readTags(xml)) {
    if (!attributes) badAtlas(file, `is cut off or malformed at ${show(text)}`);
    if (tag === 'TextureAtlas') {
      image = attributes.get('imagePath') ?? '';
      size = sizeOf(attributes.get('width'), attributes.get('height'));
    }
    if (tag === '/TextureAtlas') return { pages: [{ image, size, cells }] };
    if (tag === 'sprite') unknownFormat(file, "TexturePacker's generic XML, which cannot be read");
    if (tag !== 'SubTexture') continue;

    const name = attributes.get('name') ?? badAtlas(file, `has no name in ${show(text)}`);
    const toNumber = numberReader(file, name);
    const read = (key: string, fallback?: number) => toNumber(key, attributes.get(key), fallback);
    const rotated = isTrue(attributes.get('rotated'));
    const width = read(rotated ? 'height' : 'width');
    const height = read(rotated ? 'width' : 'height');
    const trimmed = read('frameWidth', 0) > 0 && read('frameHeight', 0) > 0;
    const fullWidth = trimmed ? read('frameWidth') : width;
    const fullHeight = trimmed ? read('frameHeight') : height;
    const stem = symbolOf(name) ?? splitNumber(name)?.[0] ?? name;
    if (attributes.has('pivotX') || attributes.has('pivotY')) {
      pivots.set(stem, [read('pivotX', 0), read('pivotY', 0)]);
    }
    const pivot = pivots.get(stem);
    const count = cells.push({
      name,
      x: read('x', 0),
      y: read('y', 0),
      width,
      height,
      turns: rotated ? 1 : 0,
      left: trimmed ? 0 - read('frameX', 0) : 0,
      top: trimmed ? 0 - read('frameY', 0) : 0,
      fullWidth,
      fullHeight,
      pivotX: pivot && pivot[0] / (fullWidth || 1),
      pivotY: pivot && pivot[1] / (fullHeight || 1),
    });
    checkFrameCount(file, count);
  }
  badAtlas(file, 'is cut off');
}
