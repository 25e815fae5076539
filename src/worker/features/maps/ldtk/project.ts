import { fail, type SpriteThreadError } from '../../../../shared/errors.js';
import { Limit } from '../../../../shared/limits.js';
import { warnOnce } from '../../../../shared/warnings.js';
import type { MapBuilder, Part } from '../files/builder.js';
import { Fields, type Json } from '../files/fields.js';
import { parseJson } from '../files/map-files.js';
import { ImageLayer } from '../model/layers.js';
import { MapModel } from '../model/map-model.js';
import { Section } from '../model/section.js';
import type { Tilemap } from '../tilemap.js';
import { readFieldValues } from './field-values.js';
import { gridOf, LayerReader } from './layers.js';
import { chooseLevel, listLevels } from './levels.js';

export async function readLdtkLevel(builder: MapBuilder, json: Json, wanted: unknown): Promise<Tilemap> {
  const { label } = builder.file;
  const project = new Fields(json, label, 'the project');
  if ('layerInstances' in json)
    fail('bad-map', `${label} is one level, which has no tilesets. Load its .ldtk project with { level }.`);
  const listed = listLevels(project);
  const { level, fields: entry } = chooseLevel(project, listed, wanted);
  const fields = entry.has('layerInstances')
    ? entry
    : await openLevel(builder, entry.text('externalRelPath'));
  const map = new MapModel(level.width, level.height);
  const background = fields.color('__bgColor');
  map.background = background === null ? null : background & 0xffffff;
  const side = project.integer('defaultGridSize', 1, Limit.Side, 16);
  const whole = new Section(
    map,
    gridOf(Math.ceil(map.width / side), Math.ceil(map.height / side), side),
    true,
  );
  const pictures = await readBackground(builder, fields, whole);
  const layers = await new LayerReader(builder, map, project.child('defs', 'the definitions')).readAll(
    fields,
  );
  const own = { name: level.name, properties: readFieldValues(fields), layers: [...pictures, ...layers] };
  const part = builder.describe(whole, { kind: 'map', ...own });
  return builder.finish(
    part,
    listed.map((each) => each.level),
    level,
  );
}

async function openLevel({ files, file: project }: MapBuilder, path: string): Promise<Fields> {
  const file = await files.find(path, project, 'level', (source) => files.open(source));
  const level = new Fields(parseJson(file), file.label, 'the level');
  return level.has('layerInstances') ? level : level.fail('has no layerInstances');
}

/** Authors often trace over a picture that they do not ship, so a level loads without it. */
async function readBackground(builder: MapBuilder, level: Fields, { map, grid }: Section): Promise<Part[]> {
  const path = level.text('bgRelPath', '');
  if (!path || !level.has('__bgPos')) return [];
  const image = await builder.loadImage(path, builder.file).catch((error: SpriteThreadError) => {
    if (/limit-exceeded|aborted/.test(error.code)) throw error;
    warnOnce(`The level has no background. ${error.message}`);
  });
  if (!image) return [];
  const place = level.child('__bgPos', "the background's place");
  const [x, y, width, height] = place.numbers('cropRect', 4).map((value) => Math.max(0, value));
  const [scaleX, scaleY] = place.numbers('scale', 2);
  const layer = new ImageLayer('background');
  [layer.offsetX, layer.offsetY] = place.numbers('topLeftPx', 2);
  layer.width = width * scaleX;
  layer.height = height * scaleY;
  const [across, down] = [width, height].map((side) => Math.max(1, Math.round(side)));
  [layer.frame] = builder.cut(image, [[layer.name, Math.round(x), Math.round(y), across, down]]);
  const section = new Section(map, grid);
  builder.addLayer(section, layer);
  return [builder.describe(section, { name: layer.name, kind: 'image' })];
}
