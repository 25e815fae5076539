import type { Borders } from '../../../../shared/assets.js';
import { show } from '../../../../shared/errors.js';
import type { Turns } from '../../../assets/frame.js';
import { badAtlas, type Cell, checkFrameCount, isTrue, numberReader, type Sheet, sizeOf } from './sheet.js';

/** A page or a region: a name, then its `key: value, value` lines. */
interface Block {
  name: string;
  fields: Map<string, string[]>;
}

/** The .atlas of libGDX and Spine, in the old syntax or the new. */
export function parseLibgdx(text: string, file: string): Sheet {
  const pages: Sheet['pages'] = [];
  let count = 0;
  let indexed = false;
  let cutOff = false;
  for (const block of readBlocks(text)) {
    const { name, fields } = block;
    // Telling pages from regions by their keys survives blank lines that were lost or added.
    if (['xy', 'bounds', 'rotate', 'index'].some((key) => fields.has(key))) {
      const page = pages.at(-1) ?? badAtlas(file, `names no image before ${show(name)}`);
      page.cells.push(readCell(block, file));
      checkFrameCount(file, ++count);
      indexed ||= fields.has('index');
      // The old syntax leaves out no default and ends each region with its index, so a cut shows.
      cutOff = indexed && fields.has('xy') && !fields.has('index');
    } else {
      if (pages.at(-1)?.cells.length === 0) break;
      const [width, height] = fields.get('size') ?? [];
      const premultiplied = isTrue(fields.get('pma')?.[0]);
      pages.push({ image: name, cells: [], size: sizeOf(width, height), premultiplied });
    }
  }
  const last = pages.at(-1);
  if (cutOff || !last?.cells.length) badAtlas(file, `is cut off or malformed after ${show(last?.image)}`);
  return { pages };
}

function* readBlocks(text: string): Generator<Block> {
  let block: Block | undefined;
  for (const [match] of text.matchAll(/\S.*/g)) {
    const line = match.trim();
    if (/^(#(\s|#|$)|\/\/)/.test(line)) continue;
    // One letter before a colon is a Windows drive.
    const field = /^(\w[\w-]+)\s*:(.*)/.exec(line);
    if (field) block?.fields.set(field[1], field[2].split(',', 4));
    else {
      if (block) yield block;
      block = { name: line, fields: new Map() };
    }
  }
  if (block) yield block;
}

function readCell({ name, fields }: Block, file: string): Cell {
  const toNumber = numberReader(file, name);
  /** The new syntax joins two of the old one's pairs in a line. */
  const pair = (old: string, joined: string, at: number, fallback: number[] = []) => {
    const key = fields.has(joined) ? joined : old;
    const values = fields.get(key)?.slice(key === old ? 0 : at) ?? fallback;
    return [toNumber(key, values[0]), toNumber(key, values[1])];
  };
  const [x, y] = pair('xy', 'bounds', 0);
  const [width, height] = pair('size', 'bounds', 2);
  const [left, bottom] = pair('offset', 'offsets', 0, [0, 0]);
  const [originalWidth, originalHeight] = pair('orig', 'offsets', 2, [0, 0]);
  const fullWidth = originalWidth || width;
  const fullHeight = originalHeight || height;
  // A packer that scales may round the three apart by a pixel.
  if (left + width > fullWidth + 1 || bottom + height > fullHeight + 1) {
    const place = `${width}×${height} at ${left}, ${bottom}`;
    badAtlas(
      file,
      `is cut off or malformed: ${show(name)} (${place}) does not fit its own size, ${fullWidth}×${fullHeight}`,
    );
  }
  const split = fields.get('split');
  // The order is left, right, top, bottom.
  const borders = split && ([0, 2, 1, 3].map((at) => toNumber('split', split[at])) as [...Borders]);
  const rotate = fields.get('rotate')?.[0] ?? '0';
  const degrees = isTrue(rotate) ? 90 : /false/i.test(rotate) ? 0 : toNumber('rotate', rotate);
  if (degrees % 90) badAtlas(file, `turns ${show(name)} by ${degrees}°, which is no quarter turn`);
  const index = toNumber('index', fields.get('index')?.[0], -1);
  return {
    // The packer took the index from the end of the image's name.
    name: index < 0 ? name : `${name}_${index}`,
    x,
    y,
    width,
    height,
    turns: ((-degrees / 90) & 3) as Turns,
    left,
    top: fullHeight - height - bottom,
    fullWidth,
    fullHeight,
    borders,
  };
}
