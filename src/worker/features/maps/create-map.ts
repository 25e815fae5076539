import { checkIsObject, checkNumber, checkType } from '../../../shared/checks.js';
import { deepCopy } from '../../../shared/deep-copy.js';
import { invalid } from '../../../shared/errors.js';
import { checkLimit } from '../../../shared/limits.js';
import { Grid } from '../../../shared/maps/grid.js';
import type { PartData } from '../../../shared/maps/map-part.js';
import { describePlan, type MapPlan } from '../../../shared/maps/plan.js';
import type { MapProperties, TileOptions } from '../../../shared/maps/types.js';
import { isFrame } from '../../../shared/props.js';
import { warnOfUnknownOptions } from '../../../shared/warnings.js';
import { type Frame, frameOf } from '../../assets/frame.js';
import type { Loader } from '../images/loader.js';
import { MapLimit } from './limits.js';
import { TileLayer } from './model/layers.js';
import { MapModel } from './model/map-model.js';
import { Section } from './model/section.js';
import { Tile } from './model/tile.js';
import { checkInteger, writeRows } from './tile-values.js';
import { type Tilemap, TilemapOf } from './tilemap.js';

export function createMap(loader: Loader, id: string, plan: MapPlan): Tilemap {
  const { frames: handles, layers, ...options } = plan;
  warnOfUnknownOptions('createMap', options, ['atlas', 'rows', 'layers', 'cellWidth', 'cellHeight', 'tiles']);
  const data = describePlan(id, plan);
  checkNumber('cellWidth', data.cellWidth, 1e-6);
  checkNumber('cellHeight', data.cellHeight, 1e-6);
  checkLimit('The number of layers', layers.length, MapLimit.Layers, 'Use fewer.');
  const map = new MapModel(data.width, data.height);
  const frames = Array.from(handles, (each) =>
    isFrame(each) ? frameOf(each) : invalid('atlas', 'frames alone', each),
  );
  for (const [at, frame] of frames.entries()) map.tiles.push(new Tile(at, frame, frame.width, frame.height));
  const { tiles = {} } = options;
  checkIsObject('tiles', tiles);
  for (const [key, given] of Object.entries(tiles)) {
    checkInteger('A key of tiles', Number(key), 0, frames.length - 1);
    describeTile(map.tiles[Number(key) + 1] as Tile, given as TileOptions, frames);
  }
  const { orientation, cellWidth, cellHeight, columns, rows } = data;
  const grid = new Grid({ orientation, cellWidth, cellHeight, columns, rows });
  const whole = new Section(map, grid, true);
  const sections = new Map<PartData<Frame>, Section>([[data, whole]]);
  for (const [at, [name, cells]] of layers.entries()) {
    const layer = new TileLayer(name, grid);
    layer.firstId = 1;
    writeRows(map, layer, 0, 0, cells);
    const section = new Section(map, grid);
    map.layers.push(layer);
    section.layers.push(layer);
    section.cellLayers.push(layer);
    whole.include(section);
    sections.set(data.layers[at], section);
  }
  return new TilemapOf(loader.scopeFor(id), data, sections);
}

function describeTile(tile: Tile, options: TileOptions, frames: readonly Frame[]): void {
  const what = `tiles[${tile.id}]`;
  checkIsObject(what, options as unknown);
  warnOfUnknownOptions('A tile', options, ['type', 'properties', 'animation']);
  const { type = '', properties = {}, animation } = options;
  checkType(`${what}.type`, type, 'string');
  checkIsObject(`${what}.properties`, properties);
  tile.type = type;
  tile.properties = deepCopy(
    properties,
    (each) => (isFrame(each) ? each : undefined),
    false,
  ) as MapProperties;
  if (!animation) return;
  checkNumber(`${what}.animation.duration`, animation.duration, 1);
  if (!Array.isArray(animation.frames) || animation.frames.length === 0)
    invalid(`${what}.animation.frames`, 'an array of numbers', animation.frames);
  tile.animation = Array.from(animation.frames, (index) => {
    checkInteger(`A frame of ${what}.animation`, index, 0, frames.length - 1);
    return { frame: frames[index], ms: animation.duration };
  });
}
