import { entriesOf, type Json, textOf } from './json.js';
import { badAtlas, type Cell, checkFrameCount, isTrue, numberReader, type Sheet, sizeOf } from './sheet.js';

/** The spritemap of Adobe Animate's "texture atlas". It has the images alone, and another file their timeline. */
export function readSpritemap(root: Json, file: string): Sheet {
  const sprites = entriesOf(root?.ATLAS?.SPRITES);
  checkFrameCount(file, sprites.length);
  const { image, resolution, size } = root?.meta ?? {};
  const scale = numberReader(file, textOf(image))('resolution', resolution, 1);
  if (scale < 1e-6) badAtlas(file, `has a resolution of ${scale}`);
  const cells = sprites.map(([key, entry]): Cell => {
    const sprite = entry?.SPRITE;
    const name = textOf(sprite?.name, key);
    const toNumber = numberReader(file, name);
    const read = (key: string) => toNumber(key, sprite?.[key]);
    const rotated = isTrue(sprite?.rotated);
    const width = read(rotated ? 'h' : 'w');
    const height = read(rotated ? 'w' : 'h');
    const turns = rotated ? 1 : 0;
    return {
      name,
      x: read('x'),
      y: read('y'),
      width,
      height,
      turns,
      left: 0,
      top: 0,
      fullWidth: width,
      fullHeight: height,
    };
  });
  return { pages: [{ image: textOf(image), scale, cells, size: sizeOf(size?.w, size?.h) }] };
}
