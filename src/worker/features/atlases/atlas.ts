import { AssetLimit } from '../../../shared/asset-limits.js';
import type { Borders, GridOptions, LoadSettings } from '../../../shared/assets.js';
import { isCollection } from '../../../shared/assets.js';
import { Atlas } from '../../../shared/atlas.js';
import { show } from '../../../shared/errors.js';
import { checkLimit } from '../../../shared/limits.js';
import { Frame } from '../../assets/frame.js';
import type { LoadScope } from '../../assets/load-scope.js';
import { Region } from '../../assets/texture.js';
import { resolve } from '../../assets/urls.js';
import { labelOf } from '../images/file.js';
import { decodeImage } from '../images/image.js';
import { keepFrames, newAssetId } from '../images/keep-frames.js';
import { animationsOf } from './formats/animations.js';
import { cutGrid, readGrid } from './formats/grid.js';
import { badAtlas, type Cell, type Sheet } from './formats/sheet.js';
import { checkPageSize, findImage, readSheets } from './sheet-files.js';

export function loadAtlas(
  scope: LoadScope,
  source: unknown,
  { image, strict = false, base }: LoadSettings & { base: string },
): Promise<Atlas<Frame>> {
  // What replaces the sheet's own images, by page number or file name.
  const images = new Map<string, unknown>();
  const given = image ?? [];
  for (const [key, each] of Object.entries(isCollection(given) ? given : [given]))
    images.set(key, resolve(each, base));
  const shareable = [...images.values()].every((image) => typeof image === 'string');
  return scope.share(
    `atlas ${strict} ${shareable && JSON.stringify([...images])}`,
    shareable && source,
    async (scope) => {
      const file = isCollection(source) ? new File([JSON.stringify(source)], 'The atlas') : source;
      const label = labelOf(file);
      const sheet = await readSheets(scope, file, { images, pageUrl: base, strict });
      let pixels = 0;
      const regions = sheet.pages.map(async (page, at) => {
        const region = await findImage(scope, page, images.get(`${at}`));
        checkPageSize(page, region, strict);
        pixels += region.width * region.height;
        checkLimit(`The number of pixels in ${label}`, pixels, AssetLimit.Pixels, 'Split it.');
        return region;
      });
      return cutAtlas(scope, sheet, await Promise.all(regions), label);
    },
  );
}

export function loadGrid(scope: LoadScope, source: unknown, settings: LoadSettings): Promise<Atlas<Frame>> {
  const axes = readGrid(settings as GridOptions);
  return scope.share(`grid ${axes}`, source, async (scope) => {
    const label = labelOf(source);
    const { region } = await decodeImage(scope, source);
    const cells = cutGrid(axes, region.width, region.height, label);
    return cutAtlas(scope, { pages: [{ image: '', cells }] }, [region], label);
  });
}

function cutAtlas(scope: LoadScope, sheet: Sheet, regions: Region[], file: string): Atlas<Frame> {
  const animations = animationsOf(sheet, file);
  const frames: Frame[] = [];
  const slices: Frame[] = [];
  try {
    sheet.pages.forEach((page, at) => {
      const cut = (cell: Cell) => cutFrame(cell, regions[at], page.scale ?? 1, file);
      for (const cell of page.cells) frames.push(cut(cell));
      for (const cell of page.slices ?? []) slices.push(cut(cell));
    });
  } finally {
    // After a bad frame too, so that those before it are freed.
    keepFrames(scope, [...frames, ...slices]);
  }
  return new Atlas({ $asset: newAssetId(), file, frames, slices, animations });
}

function cutFrame(cell: Cell, page: Region, scale: number, file: string): Frame {
  const { name, turns, fullWidth, fullHeight } = cell;
  const sideways = turns % 2;
  const x = Math.round(cell.x);
  const y = Math.round(cell.y);
  const width = Math.round(cell.x + (sideways ? cell.height : cell.width)) - x;
  const height = Math.round(cell.y + (sideways ? cell.width : cell.height)) - y;
  if (
    Math.min(x, y, width, height, fullWidth, fullHeight, page.width - x - width, page.height - y - height) < 0
  ) {
    const place = `${width}×${height} at ${x}, ${y}`;
    badAtlas(file, `puts the frame ${show(name)} (${place}) outside its ${page.width}×${page.height} image`);
  }
  const frame = new Frame(name, fullWidth / scale, fullHeight / scale);
  frame.turns = turns;
  frame.pivotX = cell.pivotX ?? 0;
  frame.pivotY = cell.pivotY ?? 0;
  if (cell.borders)
    frame.nineSlice = cell.borders.map((border) => Math.max(0, border) / scale) as [...Borders];
  if (width && height && fullWidth && fullHeight) {
    frame.trimX = cell.left / fullWidth;
    frame.trimY = cell.top / fullHeight;
    frame.trimWidth = cell.width / fullWidth;
    frame.trimHeight = cell.height / fullHeight;
    frame.region = new Region(page.texture, page.x + x, page.y + y, width, height);
  }
  return frame;
}
