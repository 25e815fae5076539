import type { Point } from '../../../../shared/events.js';
import type { MapProperties } from '../../../../shared/maps/types.js';
import { Fields, isRecord } from '../files/fields.js';

/** The fields of an entity or a level. `centerOf` places the cells that its points count. */
export function readFieldValues(
  owner: Fields,
  centerOf?: (column: number, row: number) => Point,
): MapProperties {
  const read = (value: unknown, isPoint: boolean, depth: number): unknown => {
    owner.checkDepth(depth);
    if (Array.isArray(value)) return value.map((item) => read(item, isPoint, depth + 1));
    if (!isRecord(value)) return value ?? null;
    if (!isPoint)
      return Object.fromEntries(
        Object.entries(value).map(([name, each]) => [name, read(each, false, depth + 1)]),
      );
    const point = new Fields(value, owner.file, 'a point');
    const column = point.number('cx');
    const row = point.number('cy');
    return { column, row, ...centerOf?.(column, row) };
  };
  return Object.fromEntries(
    owner
      .list('fieldInstances', 'the field')
      .map((field) => [
        field.text('__identifier'),
        read(field.json.__value, /^(Array<)?Point>?$/.test(field.text('__type')), 0),
      ]),
  );
}
