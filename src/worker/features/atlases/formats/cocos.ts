import { entriesOf, type Json, textOf } from './json.js';
import {
  type Cell,
  checkFrameCount,
  isTrue,
  numberReader,
  type Sheet,
  sizeOf,
  unknownFormat,
} from './sheet.js';

/** The property list of Cocos2d and Zwoptex, in each of its formats, 0 to 3. */
export function readCocos(root: Json, file: string): Sheet {
  const { frames, metadata, texture } = root ?? {};
  if (typeof frames !== 'object') unknownFormat(file, 'a plist, but not one of sprite frames');
  const cells: Cell[] = [];
  for (const [name, entry] of entriesOf(frames)) {
    const cell = readCell(name, entry, file);
    cells.push(cell);
    for (const [, alias] of entriesOf(entry?.aliases)) cells.push({ ...cell, name: textOf(alias) });
    checkFrameCount(file, cells.length);
  }
  const { realTextureFileName, textureFileName, target, premultiplyAlpha, size } = metadata ?? {};
  const named = textOf(textureFileName) || textOf(realTextureFileName);
  const image = named || textOf(target?.textureFileName) + textOf(target?.textureFileExtension);
  const [width, height] = size ? valuesIn(size) : [texture?.width, texture?.height];
  const premultiplied = isTrue(premultiplyAlpha ?? target?.premultipliedAlpha);
  return { pages: [{ image, cells, size: sizeOf(width, height), premultiplied }] };
}

/** The numbers in a point, a size or a rectangle, such as "{{1,2},{3,4}}". */
const valuesIn = (value: Json): string[] => textOf(value).match(/[^\s{},]+/g) ?? [];

function readCell(name: string, entry: Json, file: string): Cell {
  const toNumber = numberReader(file, name);
  /** Format 3 and formats 1 and 2 each have a key for these numbers. Format 0 has one for each. */
  const read = (keys: string[], singleKeys: string[], fallback: number[] = []): number[] => {
    const key = keys.find((each) => entry?.[each] !== undefined);
    return singleKeys.map((single, at) =>
      key ? toNumber(key, valuesIn(entry?.[key])[at]) : toNumber(single, entry?.[single], fallback[at]),
    );
  };
  const [x, y, ...stored] = read(['textureRect', 'frame'], ['x', 'y', 'width', 'height']);
  const [width, height] = read(['spriteSize'], ['width', 'height'], stored);
  const [right, up] = read(['spriteOffset', 'offset'], ['offsetX', 'offsetY'], [0, 0]);
  const original = read(['spriteSourceSize', 'sourceSize'], ['originalWidth', 'originalHeight'], [0, 0]);
  // Format 0 may have these negative.
  const fullWidth = Math.abs(original[0]) || width;
  const fullHeight = Math.abs(original[1]) || height;
  const [anchorX, anchorY] = read(['anchor'], ['anchorX', 'anchorY'], [0, 1]);
  return {
    name,
    x,
    y,
    width,
    height,
    turns: isTrue(entry?.textureRotated ?? entry?.rotated) ? 1 : 0,
    // The offset is from centre to centre, and as in the anchor, y goes up.
    left: (fullWidth - width) / 2 + right,
    top: (fullHeight - height) / 2 - up,
    fullWidth,
    fullHeight,
    pivotX: anchorX,
    pivotY: 1 - anchorY,
  };
}
