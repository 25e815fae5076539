import type { Borders } from '../../../../shared/assets.js';
import { readFrameTags } from './aseprite.js';
import { readSlices } from './aseprite-slices.js';
import { entriesOf, type Json, readBox, textOf } from './json.js';
import {
  badAtlas,
  bordersAround,
  type Cell,
  checkFrameCount,
  isTrue,
  type NumberReader,
  numberReader,
  type Sheet,
  type SheetPage,
  sizeOf,
} from './sheet.js';

const pagesOf = (root: Json): Json[] => entriesOf(root?.textures ?? { root }).map(([, page]) => page);

/** Other tools have a list of `frames` too, with other members. */
export function isTexturePacker(root: Json): boolean {
  return pagesOf(root).some((page) => {
    const frames = entriesOf(page?.frames);
    return frames.length
      ? frames.some(([, entry]) => typeof entry !== 'object' || entry?.frame)
      : page?.frames;
  });
}

/** TexturePacker's JSON as a hash, an array or Phaser's list of textures. Aseprite's is the same, with tags. */
export function readTexturePacker(root: Json, file: string): Sheet {
  const meta = root?.meta;
  let count = 0;
  const pages = pagesOf(root).map((page): SheetPage => {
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
    const size = page?.size ?? meta?.size;
    return { image, scale, cells, size: sizeOf(size?.w, size?.h) };
  });
  const { tags, numbers } = readFrameTags(
    meta?.frameTags,
    pages.flatMap(({ cells }) => cells),
    file,
  );
  pages[0].slices = readSlices(meta?.slices, pages[0].cells, numbers, file);
  const namesIn = (list: Json) => entriesOf(list).map(([, name]) => textOf(name));
  return {
    pages,
    tags,
    lists: entriesOf(root?.animations).map(([name, list]) => [name, namesIn(list)]),
    related: namesIn(meta?.related_multi_packs),
  };
}

function readCell(name: string, entry: Json, file: string): Cell {
  const read = numberReader(file, name);
  const { frame, rotated, spriteSourceSize, sourceSize, anchor, pivot, duration } = entry ?? {};
  const { x, y, w: width, h: height } = readBox(read, 'frame', frame);
  const fullWidth = read('sourceSize.w', sourceSize?.w, width);
  const fullHeight = read('sourceSize.h', sourceSize?.h, height);
  const origin = anchor ?? pivot;
  return {
    name,
    x,
    y,
    width,
    height,
    turns: isTrue(rotated) ? 1 : 0,
    left: read('spriteSourceSize.x', spriteSourceSize?.x, 0),
    top: read('spriteSourceSize.y', spriteSourceSize?.y, 0),
    fullWidth,
    fullHeight,
    pivotX: read('pivot', origin?.x, 0),
    pivotY: read('pivot', origin?.y, 0),
    duration: Math.max(0, read('duration', duration, 0)),
    borders: readBorders(entry, read, fullWidth, fullHeight),
  };
}

/** For PixiJS the borders themselves are written, and for Phaser the part between them. */
function readBorders(entry: Json, read: NumberReader, width: number, height: number): Borders | undefined {
  const { borders, scale9Borders } = entry ?? {};
  if (scale9Borders) return bordersAround(readBox(read, 'scale9Borders', scale9Borders), width, height);
  if (!borders) return undefined;
  const border = (side: string) => read(`borders.${side}`, borders[side], 0);
  return [border('left'), border('top'), border('right'), border('bottom')];
}
