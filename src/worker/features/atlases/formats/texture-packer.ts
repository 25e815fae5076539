import { readFrameTags } from './aseprite.js';
import { entriesOf, type Json, parseJson, textOf } from './json.js';
import { badAtlas, type Cell, checkFrameCount, isTrue, numberReader, type Sheet } from './sheet.js';

/** TexturePacker's JSON as a hash, an array or Phaser's list of textures. Aseprite's is the same, with tags. */
export function parseTexturePacker(text: string, file: string): Sheet {
  const root = parseJson(text, file);
  const meta = root?.meta;
  let count = 0;
  const pages = entriesOf(root?.textures ?? { root }).map(([, page]) => {
    const image = textOf(page?.image ?? meta?.image);
    const frames = entriesOf(page?.frames);
    count += frames.length;
    checkFrameCount(file, count);
    const scale = numberReader(file, image)('scale', page?.scale ?? meta?.scale, 1);
    if (scale < 1e-6) badAtlas(file, `has a scale of ${scale}`);
    const listed = Array.isArray(page?.frames);
    const cells = frames.map(([key, frame]) =>
      readCell(listed ? textOf(frame?.filename ?? frame?.name, key) : key, frame, file),
    );
    return { image, scale, cells };
  });
  const namesIn = (list: Json) => entriesOf(list).map(([, name]) => textOf(name));
  return {
    pages,
    tags: readFrameTags(meta?.frameTags, count, file),
    lists: entriesOf(root?.animations).map(([name, list]) => [name, namesIn(list)]),
    related: namesIn(meta?.related_multi_packs),
  };
}

function readCell(name: string, entry: Json, file: string): Cell {
  const read = numberReader(file, name);
  const { frame, rotated, spriteSourceSize, sourceSize, anchor, pivot, duration } = entry ?? {};
  const width = read('frame.w', frame?.w);
  const height = read('frame.h', frame?.h);
  const origin = anchor ?? pivot;
  return {
    name,
    x: read('frame.x', frame?.x),
    y: read('frame.y', frame?.y),
    width,
    height,
    turns: isTrue(rotated) ? 1 : 0,
    left: read('spriteSourceSize.x', spriteSourceSize?.x, 0),
    top: read('spriteSourceSize.y', spriteSourceSize?.y, 0),
    fullWidth: read('sourceSize.w', sourceSize?.w, width),
    fullHeight: read('sourceSize.h', sourceSize?.h, height),
    pivotX: read('pivot', origin?.x, 0),
    pivotY: read('pivot', origin?.y, 0),
    duration: Math.max(0, read('duration', duration, 0)),
  };
}
