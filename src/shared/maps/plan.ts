// What `createMap` is given. The page reads no more of it than its handle needs, and the worker checks the rest.

import type { FrameHandle } from '../assets.js';
import type { Atlas } from '../atlas.js';
import { checkIsObject } from '../checks.js';
import { invalid } from '../errors.js';
import type { PartData } from './map-part.js';
import type { CreateMapOptionsOf, TileRows, TileValue } from './types.js';

export type CreateMapOptions = CreateMapOptionsOf<Atlas<FrameHandle> | readonly FrameHandle[]>;

/** The same options, in the one form that crosses between the threads. */
export interface MapPlan extends Omit<CreateMapOptions, 'atlas' | 'rows' | 'layers'> {
  frames: readonly FrameHandle[];
  layers: [name: string, rows: TileRows][];
}

export function checkRows(rows: TileRows | undefined): asserts rows is TileRows {
  if (!Array.isArray(rows)) invalid('rows', 'an array of arrays', rows);
  const at = rows.findIndex((row) => !(Array.isArray(row) || ArrayBuffer.isView(row)));
  if (at >= 0) invalid(`rows[${at}]`, 'an array of tiles', rows[at]);
}

/** A clone of a view would bring the whole of its buffer, once for each row. */
export function ownRows(rows: TileRows | undefined): TileRows {
  checkRows(rows);
  return rows.map((row) => (row as readonly TileValue[]).slice());
}

export function planMap(options: CreateMapOptions): MapPlan {
  checkIsObject('options', options as unknown);
  const { atlas, rows, layers = { tiles: rows }, ...rest } = options;
  const frames = (atlas as Atlas<FrameHandle>)?.data?.frames ?? atlas;
  if (!frames?.[0]?.$frame) invalid('atlas', 'an atlas or an array of frames', atlas);
  if (rows && options.layers) invalid('rows', 'left out where there are layers', rows);
  return { ...rest, frames, layers: Object.entries(layers).map(([name, each]) => [name, ownRows(each)]) };
}

export function describePlan(id: string, plan: MapPlan): PartData<never> {
  const { frames, layers, cellWidth = frames[0].width, cellHeight = frames[0].height } = plan;
  let columns = 0;
  let rows = 0;
  for (const [, each] of layers) {
    rows = Math.max(rows, each.length);
    for (const row of each) columns = Math.max(columns, row.length);
  }
  const describe = ($tilemap: string, name: string, parts?: PartData<never>[]): PartData<never> => ({
    $tilemap,
    name,
    kind: parts ? 'map' : 'tiles',
    type: '',
    properties: {},
    visible: true,
    width: columns * cellWidth,
    height: rows * cellHeight,
    orientation: 'orthogonal',
    columns,
    rows,
    cellWidth,
    cellHeight,
    area: { column: 0, row: 0, columns, rows },
    layers: parts ?? [],
    layerNames: parts?.map((part) => part.name) ?? [],
    objects: [],
    levels: [],
    level: null,
  });
  return describe(
    id,
    'The map',
    layers.map(([name], at) => describe(`${id}/${at}`, name)),
  );
}
