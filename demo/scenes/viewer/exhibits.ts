import type { AtlasOptions, Props, Tilemap } from 'spritethread';
import type { Files } from './files.js';
import { type Exhibit, fromFirstOf, type Loader } from './open.js';

const MOST_LEVELS = 30;
const SPECIMEN = [
  'The quick brown fox jumps',
  'over the lazy dog.',
  'THE QUICK BROWN FOX JUMPS',
  'OVER THE LAZY DOG!',
  '0123456789 (+-?)',
].join('\n');

let fontCount = 0;

/** Small tiles are pixel art. */
const crisp = (tilemap: Tilemap): Props => ({
  tilemap,
  sampling: tilemap.cellHeight <= 24 ? 'nearest' : 'linear',
});

/** A map of Tiled's, layer by layer, or a project of LDtk's, level by level. */
export async function openMap(
  stage: Loader,
  file: File,
  all: Files,
  signal: AbortSignal,
): Promise<Exhibit> {
  const options = { files: Object.fromEntries(all), signal };
  const first = await stage.loadMap(file, options);
  const maps: Tilemap[] = [first];
  const faults: string[] = [];
  for (const { id } of first.levels.slice(1, MOST_LEVELS)) {
    try {
      maps.push(await stage.loadMap(file, { ...options, level: id }));
    } catch (error) {
      faults.push((error as Error).message);
    }
  }
  if (first.levels.length > MOST_LEVELS)
    faults.push(`Only the first ${MOST_LEVELS} levels are in the menu.`);

  const views = new Map<string, Props>();
  for (const [at, tilemap] of maps.entries()) {
    const { level } = tilemap;
    views.set(
      level ? `${at + 1}. ${level.name}` : 'All layers',
      crisp(tilemap),
    );
  }
  if (maps.length === 1) {
    for (const name of first.layerNames)
      views.set(name, crisp(first.layer(name)));
  }
  const title = `${file.name}: ${first.columns} × ${first.rows} cells`;
  return { title, assets: maps, views, faults };
}

export async function openFont(
  stage: Loader,
  file: File,
  places: AtlasOptions['image'][],
  signal: AbortSignal,
): Promise<Exhibit> {
  const family = `Yours${++fontCount}`;
  const loaded = await fromFirstOf(places, (image) =>
    stage.loadFont(family, file, { image, signal }),
  );
  const specimen = { text: SPECIMEN, font: `32px ${family}` };
  const views = new Map<string, Props>([
    ['Its own colours', { ...specimen, fill: 'white' }],
    ['Tinted', { ...specimen, fill: 'gold' }],
  ]);
  const title = `${file.name}: a bitmap font`;
  return { title, assets: [loaded], views, faults: [] };
}
