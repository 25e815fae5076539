import type { Frame } from '../../../assets/frame.js';
import type { Fields } from '../files/fields.js';
import type { ObjectLayer, TileObject } from '../model/layers.js';
import { type MapObject, tileObjects } from '../model/section.js';
import { Tile } from '../model/tile.js';
import { readFieldValues } from './field-values.js';

/** `renderMode` is how its definition says to fit `image` to it. */
export function readEntity(
  entity: Fields,
  layer: ObjectLayer,
  grid: number,
  image: Frame | null,
  renderMode: string,
): MapObject {
  const { offsetX, offsetY, scale } = layer;
  const [x, y] = entity.numbers('px', 2);
  const [anchorX, anchorY] = entity.numbers('__pivot', 2);
  const width = entity.number('width');
  const height = entity.number('height');
  const type = entity.text('__identifier');
  const centerOf = (column: number, row: number) => ({
    x: offsetX + (column + 0.5) * grid * scale,
    y: offsetY + (row + 0.5) * grid * scale,
  });
  const upright = { rotation: 0, flipX: false, flipY: false, visible: true };
  const object: MapObject = {
    id: entity.text('iid', ''),
    name: type,
    type,
    layer: layer.name,
    shape: image ? 'tile' : 'rect',
    x: offsetX + x * scale,
    y: offsetY + y * scale,
    width: width * scale,
    height: height * scale,
    anchorX,
    anchorY,
    ...upright,
    points: null,
    text: null,
    image,
    properties: readFieldValues(entity, centerOf),
  };
  if (!image) return object;
  const fit = renderMode === 'FitInside' ? Math.min(width / image.width, height / image.height) : 1;
  const keepsAspect = renderMode === 'FitInside' || renderMode.startsWith('FullSize');
  const size = keepsAspect ? { width: image.width * fit, height: image.height * fit } : { width, height };
  const tile = new Tile(0, image, image.width, image.height);
  const corner = { left: -anchorX * size.width, top: -anchorY * size.height };
  const tileObject: TileObject = { tile, x, y, ...corner, ...size, ...upright, alpha: 1 };
  layer.tileObjects.push(tileObject);
  tileObjects.set(object, tileObject);
  return object;
}
