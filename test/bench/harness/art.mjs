import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { corpusRoot, hasCorpus } from '../../browser/support/server.mjs';
import { Skip } from './skip.mjs';

const COLOURS = [
  [240, 80, 70],
  [250, 190, 60],
  [90, 200, 110],
  [70, 160, 250],
];

/** A row of frames, each painted by `paint(x, y, index)`, which gives straight RGBA. */
function paintSheet(width, height, count, paint) {
  const image = new PNG({ width: width * count, height });
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < image.width; x++) {
      image.data.set(paint((x % width) + 0.5, y + 0.5, Math.floor(x / width)), 4 * (y * image.width + x));
    }
  }
  const frames = Array.from({ length: count }, (_, i) => ({ x: i * width, y: 0, width, height }));
  return { image, frames };
}

/** Checked, so that a screenshot tells bilinear from nearest sampling and shows the rotation. */
function checked(x, y, index) {
  const shade = ((x >> 2) + (y >> 3)) % 2 ? 1 : 0.6;
  return COLOURS[index].map((channel) => channel * shade);
}

function discs(size, count) {
  const centre = size / 2;
  return paintSheet(size, size, count, (x, y, index) => {
    const coverage = centre - 0.5 - Math.hypot(x - centre, y - centre);
    return [...checked(x, y, index), 255 * Math.min(1, Math.max(0, coverage))];
  });
}

function ships() {
  if (!hasCorpus) throw new Skip('the corpus of real art is not at ../shared/corpus');
  const folder = join(corpusRoot, 'kenney-xml/space-shooter-redux');
  const entries = readFileSync(join(folder, 'sheet.xml'), 'utf8').matchAll(
    /name="(?:playerShip\d_[a-z]+|enemy\w+|ufo\w+|meteor\w+)\.png" x="(\d+)" y="(\d+)" width="(\d+)" height="(\d+)"/g,
  );
  return {
    image: PNG.sync.read(readFileSync(join(folder, 'sheet.png'))),
    frames: [...entries].map(([, x, y, width, height]) => ({ x: +x, y: +y, width: +width, height: +height })),
  };
}

const SHEETS = {
  discs: () => discs(32, 4),
  large: () => discs(512, 2),
  tiles: () => paintSheet(256, 256, 1, (x, y) => [...checked(x, y, 3), 255]),
  // Four that fill their cell, then four that do not.
  terrain: () =>
    paintSheet(32, 32, 8, (x, y, index) => [
      ...checked(x, y, index % 4),
      index < 4 || Math.hypot(x - 16, y - 16) < 12 ? 255 : 0,
    ]),
  marker: () => paintSheet(16, 1280, 1, () => [255, 0, 255, 255]),
  ships,
};

const sheets = new Map();

/** A sheet's pixels as `image`, its `frames`, and its `png` file. */
export function loadSheet(name) {
  if (!sheets.has(name)) {
    const sheet = SHEETS[name]();
    sheets.set(name, { ...sheet, png: PNG.sync.write(sheet.image) });
  }
  return sheets.get(name);
}
