import { countLeading } from './aseprite.js';
import { entriesOf, type Json, readBox, textOf } from './json.js';
import { type Box, bordersAround, type Cell, checkFrameCount, numberReader } from './sheet.js';

/** What a slice is from one frame of the document on. The centre and the pivot count from its corner. */
interface Key {
  frame: number;
  bounds: Box;
  center: Box | undefined;
  pivot: number[];
}

/**
 * Each of Aseprite's slices as a cell, cut from the first frame that has it. If just one has a centre, the frames
 * that have that slice get their borders from it. `numbers` are those of the cells in the document.
 */
export function readSlices(list: Json, cells: Cell[], numbers: number[] | undefined, file: string): Cell[] {
  const slices = entriesOf(list).map(([key, slice]) => {
    const name = textOf(slice?.name, key);
    const keys = entriesOf(slice?.keys).flatMap(([, each]) =>
      each?.bounds ? readKey(each, name, file) : [],
    );
    return { name, keys: keys.sort((a, b) => a.frame - b.frame) };
  });
  const numberOf = (at: number): number => numbers?.[at] ?? 0;
  const keyAt = (keys: Key[], at: number): Key | undefined => {
    const key = keys[countLeading(keys.length, (index) => keys[index].frame <= numberOf(at)) - 1];
    // A width of 0 hides it.
    return key?.bounds.w > 0 && key.bounds.h > 0 ? key : undefined;
  };
  checkFrameCount(file, cells.length + slices.length);

  const panels = slices.filter(({ keys }) => keys.some(({ center }) => center));
  cells.forEach((cell, at) => {
    const { bounds, center } = (panels.length === 1 && keyAt(panels[0].keys, at)) || {};
    if (!bounds || !center) return;
    const middle = { ...center, x: bounds.x + center.x, y: bounds.y + center.y };
    cell.borders = bordersAround(middle, cell.fullWidth, cell.fullHeight);
  });
  return slices.flatMap(({ name, keys }) => {
    const start = keys.find(({ bounds }) => bounds.w > 0)?.frame ?? 0;
    const at = countLeading(cells.length, (index) => numberOf(index) < start);
    const key = cells[at]?.turns === 0 && keyAt(keys, at);
    return key ? [cutSlice(name, cells[at], key)] : [];
  });
}

function readKey(key: Json, name: string, file: string): Key {
  const read = numberReader(file, name);
  return {
    frame: read('frame', key?.frame, 0),
    bounds: readBox(read, 'bounds', key?.bounds),
    center: key?.center ? readBox(read, 'center', key.center) : undefined,
    pivot: [read('pivot', key?.pivot?.x, 0), read('pivot', key?.pivot?.y, 0)],
  };
}

/** The slice is in the untrimmed frame, so it has only the stored pixels that fall inside it. */
function cutSlice(name: string, cell: Cell, { bounds, center, pivot }: Key): Cell {
  const overlap = (from: number, length: number, storedFrom: number, storedLength: number) => {
    const start = Math.min(Math.max(from, storedFrom), storedFrom + storedLength);
    return [start, Math.max(0, Math.min(from + length, storedFrom + storedLength) - start)];
  };
  const [left, width] = overlap(bounds.x, bounds.w, cell.left, cell.width);
  const [top, height] = overlap(bounds.y, bounds.h, cell.top, cell.height);
  return {
    name,
    x: cell.x + left - cell.left,
    y: cell.y + top - cell.top,
    width,
    height,
    turns: 0,
    left: left - bounds.x,
    top: top - bounds.y,
    fullWidth: bounds.w,
    fullHeight: bounds.h,
    pivotX: pivot[0] / bounds.w,
    pivotY: pivot[1] / bounds.h,
    borders: center && bordersAround(center, bounds.w, bounds.h),
  };
}
