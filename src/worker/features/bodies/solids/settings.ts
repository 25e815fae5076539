import type { Slope, Solid, TileChoice } from '../../../../shared/bodies.js';
import { checkIsObject, checkType } from '../../../../shared/checks.js';
import { invalid, suggest } from '../../../../shared/errors.js';
import { warnOfUnknownOptions, warnOnce } from '../../../../shared/warnings.js';
import type { TileLayer } from '../../maps/model/layers.js';
import type { Section } from '../../maps/model/section.js';
import type { Tile } from '../../maps/model/tile.js';

const FIELDS = ['oneWay', 'slope', 'tiles', 'slopes', 'layers', 'outlines'];

/** A copy of a `solid` that is more than true or false. */
export function checkedSolid(given: Solid): Solid {
  warnOfUnknownOptions('A solid', given, FIELDS);
  const { oneWay, slope, tiles, slopes, layers, outlines } = given;
  const solid: Solid = {};
  if (oneWay !== undefined)
    solid.oneWay = oneWay === !!oneWay ? oneWay : checkedChoice('solid.oneWay', oneWay as TileChoice);
  if (slope !== undefined) solid.slope = checkedSlope('solid.slope', slope);
  if (tiles !== undefined) solid.tiles = checkedChoice('solid.tiles', tiles);
  if (slopes !== undefined) {
    checkIsObject('solid.slopes', slopes as unknown);
    const entries = Object.entries(slopes).map(([key, each]) => [
      key,
      checkedSlope(`solid.slopes[${key}]`, each),
    ]);
    solid.slopes = Object.freeze(Object.fromEntries(entries));
  }
  if (layers !== undefined) {
    if (!Array.isArray(layers) || [...layers].some((name) => typeof name !== 'string'))
      invalid('solid.layers', 'an array of names', layers);
    solid.layers = Object.freeze([...layers]);
  }
  if (outlines !== undefined) {
    checkType('solid.outlines', outlines, 'boolean');
    solid.outlines = outlines;
  }
  return Object.freeze(solid);
}

function checkedSlope(what: string, slope: Slope): Slope {
  const isHeight = (height: number): boolean => typeof height === 'number' && height >= 0 && height <= 1;
  if (!Array.isArray(slope) || slope.length !== 2 || !isHeight(slope[0]) || !isHeight(slope[1]))
    invalid(what, '[left, right], each from 0 to 1', slope);
  return Object.freeze([slope[0], slope[1]]);
}

function checkedChoice(what: string, choice: TileChoice): TileChoice {
  const checked = (entry: unknown): unknown => {
    if (Number.isInteger(entry) || typeof entry === 'string') return entry;
    const isRecord = typeof entry === 'object' && entry !== null && !Array.isArray(entry);
    if (isRecord && Object.values(entry).every((value) => Object(value) !== value))
      return Object.freeze({ ...entry });
    return invalid(what, "tiles' ids, their classes, or properties such as { solid: true }", entry);
  };
  return (Array.isArray(choice) ? Object.freeze(Array.from(choice, checked)) : checked(choice)) as TileChoice;
}

export function isChosen(tile: Tile, choice: TileChoice): boolean {
  if (Array.isArray(choice)) return choice.some((entry) => isChosen(tile, entry));
  if (typeof choice === 'object')
    return Object.entries(choice).every(([name, value]) => tile.properties[name] === value);
  return choice === tile.id || choice === tile.type;
}

/** A section leaves out the layers that are hidden, so those are sought in its map. */
export function layersNamed(name: string, { map, cellLayers }: Section): TileLayer[] {
  const own = cellLayers.filter((layer) => layer.name === name);
  // A map that has been unloaded has none.
  if (own.length > 0 || map.layers.length === 0) return own;
  const all = map.layers.filter((layer) => 'planes' in layer);
  // An IntGrid's values come after the tiles that are drawn for them.
  const hidden = all.findLast((layer) => layer.name === name);
  const names = all.map((layer) => layer.name);
  if (!hidden) warnOnce(`A solid map has no layer of tiles named "${name}". ${suggest(name, names)}`);
  return hidden ? [hidden] : [];
}
