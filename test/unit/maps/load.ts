import '../../../src/worker/entries/maps';
import { createScene } from '../../../src/worker/public';
import { png } from '../../fixtures/maps/write.js';

const LAND = png(32, 16);

const asFile = (name, content) =>
  new File(
    [typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content)],
    name,
  );

/** Loads a map as a dropped file, with `land.png` and these companions. */
export function load(content, companions = {}, { scene = createScene(), ...options } = {}) {
  const entries = Object.entries({ 'land.png': LAND, ...companions });
  const files = Object.fromEntries(entries.map(([path, each]) => [path, asFile(path, each)]));
  return scene.loadMap(asFile('level.map', content), { files, ...options });
}

export const idsOf = (part, area?) => part.getTiles(area).map((row) => [...row]);

/** All that a map says, but for what tells one load from another. */
export function summaryOf(part) {
  const { $tilemap, name, layers, objects, ...rest } = part;
  const planes = part.section.layers.flatMap((layer) => layer.planes ?? []);
  const { column, row, columns, rows } = part.area;
  const cellsOf = (plane) =>
    Array.from({ length: columns * rows }, (_, at) =>
      plane.get(column + (at % columns), row + Math.floor(at / columns)),
    );
  return {
    ...rest,
    objects: objects.map((object) => ({ ...object, image: object.image?.name })),
    cells: layers.length ? [] : planes.map((plane) => cellsOf(plane).join()),
    layers: layers.map((layer) => [layer.name, summaryOf(layer)]),
  };
}
